"""`recreplay record`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from recreplay_core.cli.output import show, tell, warn
from recreplay_core.errors import InputError

if TYPE_CHECKING:
    from recreplay_core.recorder import Status
    from recreplay_core.recorder.session import Options


def record(
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="A new folder for the recording.")] = None,
    shell: Annotated[bool, typer.Option("--shell", help="Also open a recorded terminal (bash or zsh).")] = False,
    narrate: Annotated[bool, typer.Option("--narrate", help="Also record the microphone.")] = False,
    frames: Annotated[bool, typer.Option("--frames", help="Also take pictures of the front window.")] = False,
    transcribe: Annotated[bool, typer.Option(help="Transcribe the narration at the end.")] = True,
    status: Annotated[bool, typer.Option("--status", help="Say whether a recording is running.")] = False,
    mark: Annotated[str | None, typer.Option(metavar="NOTE", help="Add a note to the running recording.")] = None,
    stop: Annotated[bool, typer.Option("--stop", help="End the running recording.")] = False,
    cancel: Annotated[bool, typer.Option("--cancel", help="End the running recording and discard it.")] = False,
) -> None:
    """Record the desktop until Stop, Ctrl-C, --stop or 30 minutes, then print the recording's folder."""
    from recreplay_core import recorder

    if sum([status, mark is not None, stop, cancel, bool(out or shell or narrate or frames)]) > 1:
        raise InputError("--status, --mark, --stop and --cancel each go alone. Run them one at a time.")
    if status:
        current = recorder.status()
        show(current.describe() if current else "Not recording.")
        for warning in current.warnings if current else ():
            warn(warning)
    elif mark is not None:
        recorder.mark(mark)
    elif stop:
        show(str(recorder.stop().folder))
    elif cancel:
        tell(recorder.cancel().describe())
    else:
        from recreplay_core.recorder.session import Options

        _record(Options(out, shell, narrate, frames), transcribe)


def _record(options: "Options", transcribe: bool) -> None:
    from recreplay_core.cli.transcribe import transcribe_folder
    from recreplay_core.recorder.session import Session
    from recreplay_core.recorder.state import EndReason

    progress = _Progress(options.shell)
    ended = Session(options).run(progress.show)
    progress.close(ended)
    if ended.end_reason is EndReason.CANCELLED:
        raise InputError("the recording was cancelled and discarded.")
    tell(ended.describe())
    show(str(ended.folder))
    if ended.end_reason is EndReason.ERROR:
        raise typer.Exit(2)
    if ended.narrated and transcribe:
        transcribe_folder(ended.folder)
    tell("Make it a scenario with: recreplay fixture add --name NAME")


class _Progress:
    """A line that counts up. A recorded shell has the terminal, so there it is the window's title."""

    def __init__(self, in_title: bool) -> None:
        self._in_title, self._is_live = in_title, sys.stderr.isatty()
        self._shown = ""
        self._warned = 0

    def show(self, status: "Status") -> None:
        self._warn(status)
        if not self._shown:
            from recreplay_core.recorder.indicator import STOP_KEY_NAME

            elsewhere = f"Stop with Ctrl-C here, {STOP_KEY_NAME} anywhere, or: recreplay record --stop"
            ending = "Type exit to stop." if self._in_title else elsewhere
            tell(f"Recording into {status.folder}\n{ending}")
        if self._shown != (line := f"● Recording {status.progress}"):
            self._shown = line
            self._draw(line)

    def close(self, status: "Status") -> None:
        self._draw("")
        self._warn(status)

    def _warn(self, status: "Status") -> None:
        for warning in status.warnings[self._warned :]:
            self._draw("")
            warn(warning)
        self._warned = len(status.warnings)

    def _draw(self, line: str) -> None:
        if self._is_live and sys.stderr.isatty():
            print(f"\x1b]2;{line}\a" if self._in_title else f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)
