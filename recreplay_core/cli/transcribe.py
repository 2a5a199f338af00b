"""`recreplay transcribe`."""

from pathlib import Path
from typing import Annotated

import typer

from recreplay_core.cli.output import tell, warn
from recreplay_core.errors import InputError
from recreplay_core.text import plural


def transcribe(
    folder: Annotated[Path, typer.Argument(help="A recording made with --narrate.")],
    model: Annotated[
        str | None, typer.Option(help="A Whisper model's name or folder. Default: $RECREPLAY_WHISPER_MODEL, or small.")
    ] = None,
    language: Annotated[str | None, typer.Option(help="Such as en or ja. Default: detected.")] = None,
) -> None:
    """Turn a recording's audio into narration events, on this machine."""
    refuse_while_recording(folder)
    transcribe_folder(folder, model, language)


def refuse_while_recording(folder: Path) -> None:
    from recreplay_core import recorder

    current = recorder.status()
    if current and current.recording and current.folder.resolve() == folder.resolve():
        raise InputError(f"{folder}: is still being recorded. End it first with: recreplay record --stop")


def transcribe_folder(folder: Path, model: str | None = None, language: str | None = None) -> None:
    from recreplay_core.media import speech

    tell("Transcribing. A model that is not on this machine yet is downloaded once.")
    if count := speech.transcribe(folder, model, language):
        tell(f"Added {plural(count, 'remark')} to {folder}")
    else:
        warn(f"{folder}: no speech was found in the audio.")
