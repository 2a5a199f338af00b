"""The driver of terminal and file steps. Values reach a command as arguments, never as part of its text."""

import asyncio
import re
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

import psutil

from recreplay_core.files import MEGABYTE
from recreplay_core.skills.command_line import refusal, sets_shell_state, shell_call
from recreplay_core.skills.placeholders import fill
from recreplay_core.skills.replay.driver import Found, Place, StopError
from recreplay_core.skills.replay.gate import Gate
from recreplay_core.skills.replay.script import Move
from recreplay_core.text import one_line, terminal_text

_OUTPUT_KEPT = MEGABYTE
_CAUSE_SHOWN = 300


class CommandDriver:
    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self._state: dict[int, str] = {}
        """By step, the commands such as `export` that each later command's shell must run first."""

    async def offers(self, move: Move) -> bool:
        return True

    async def find(self, move: Move) -> Found:
        # What an earlier step printed or copied was not known when the inputs were checked.
        if reason := refusal(move.skill, move.values):
            raise StopError(reason.partition(". ")[0])
        if not (folder := _folder(move)).is_dir():
            raise StopError(f"the folder {folder} does not exist")
        return Found()

    async def read_back(self, move: Move) -> str:
        return ""

    async def act(self, move: Move) -> str:
        template = move.template.value
        earlier = [command for number, command in self._state.items() if number < move.number]
        call = shell_call(template, move.values, earlier)
        if move.writes:
            self._gate.require("its command")
        code, output, errors = await _run(call, _folder(move))
        if code:
            said = one_line(errors or output)[-_CAUSE_SHOWN:]
            cause = f": {said}" if said else _silent_cause(move)
            raise StopError(f"the command ended with exit code {code}{cause}")
        if sets_shell_state(template):
            self._state[move.number] = template
        return _kept(move, output, errors) if move.template.output else output

    async def verify(self, move: Move) -> None:
        """A command's exit code has already said whether it worked."""

    async def place(self) -> Place:
        return Place("Terminal")

    async def finish(self) -> None:
        """Each command has ended before the next begins."""


def _folder(move: Move) -> Path:
    return Path(move.step.cwd or ".").expanduser()


def _silent_cause(move: Move) -> str:
    return ". Its destination may exist already" if move.template.value.startswith("test ! -e") else ""


async def _run(call: list[str], folder: Path) -> tuple[int, str, str]:
    # Files, as a pipe would be held open by anything that the command leaves running.
    with TemporaryFile() as output, TemporaryFile() as errors:
        try:
            process = await asyncio.create_subprocess_exec(
                *call, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=errors
            )
        except (OSError, ValueError) as error:
            raise StopError(f"the command did not start ({error})") from None
        try:
            code = await process.wait()
        except asyncio.CancelledError:
            with suppress(psutil.Error):
                shell = psutil.Process(process.pid)
                for each in [*shell.children(recursive=True), shell]:
                    each.terminate()
            raise
        texts = []
        for file in (output, errors):
            file.seek(max(0, file.seek(0, 2) - _OUTPUT_KEPT))
            texts.append(terminal_text(file.read().decode(errors="replace")).strip())
    return code, texts[0], texts[1]


def _kept(move: Move, output: str, errors: str) -> str:
    """The part of what was printed that later steps use."""
    step = move.template
    if not step.pattern:
        if not output:
            raise StopError("the command printed nothing, and a later step needs what it prints")
        return output
    head, _, tail = fill(step.pattern, {**move.values, step.output: "\0"}).partition("\0")

    def loosely(text: str) -> str:
        return ".*?".join(re.sub(r"\d+", r"\\d+", re.escape(piece)) for piece in text.split("…"))

    line = re.compile(rf"^\s*{loosely(head.lstrip())}(\S+?){loosely(tail.rstrip())}\s*$", re.MULTILINE)
    found = set(line.findall(f"{output}\n{errors}"))
    if len(found) != 1:
        raise StopError(f"the command printed {len(found)} different lines like “{step.pattern}”, and one is needed")
    return str(found.pop())
