"""Finds the commands in a shell's output, by the marks that its hooks print."""

import os
import re
import time
from collections.abc import Callable

from recreplay_core.recording import Event, Kind, Terminal
from recreplay_core.text import terminal_text

OUTPUT_LIMIT = 4000
"""Bytes kept of each end of a command's output."""
_LONGEST_MARK = 1024 * 1024
_HISTORY_NUMBER = re.compile(r"^\s*\d+\*?\s+")
_LEAVING = re.compile(r"(?:exit|logout)(?:\s|$)")


class Commands:
    def __init__(self, report: Callable[[Event], None]) -> None:
        # Random, so that no program's output can pass for a command.
        self.mark = os.urandom(8).hex()
        self.has_prompted = False
        self._opening = f"\x1b]{self.mark};".encode()
        self._report = report
        self._unread = b""
        self._running: tuple[str, str] | None = None
        self._head, self._tail, self._length = b"", b"", 0

    def feed(self, output: bytes) -> bytes:
        """Takes the next piece of output, and returns it without the marks."""
        shown, self._unread = b"", self._unread + output
        while True:
            plain, opening, rest = self._unread.partition(self._opening)
            body, bell, after = rest.partition(b"\a")
            if not opening:
                plain, self._unread = self._without_half_mark(plain)
            elif not bell:
                self._unread = opening + rest if len(rest) < _LONGEST_MARK else b""
            shown += plain
            self._keep(plain)
            if not bell:
                return shown
            self._unread = after
            self._obey(body.decode(errors="replace").replace("\r\n", "\n"))

    def finish(self, exit_code: int | None = None) -> None:
        """Reports the running command. One that the recording's end cuts off has no exit code."""
        if self._running and self._running[0] and not (exit_code is None and _LEAVING.match(self._running[0])):
            command, folder = self._running
            end = Terminal(folder, exit_code, self._output())
            self._report(Event(0, Kind.COMMAND, time.time(), "Terminal", text=command, terminal=end))
        self._running = None

    def _obey(self, mark: str) -> None:
        kind, _, rest = mark.partition(";")
        if kind == "end":
            self.has_prompted = True
            self.finish(int(rest))
        elif self._running is None:
            folder, _, command = rest.partition("\x1f")
            self._running = (_HISTORY_NUMBER.sub("", command) if kind == "history" else command).strip(), folder
            self._head, self._tail, self._length = b"", b"", 0

    def _without_half_mark(self, output: bytes) -> tuple[bytes, bytes]:
        start = output.rfind(b"\x1b", -len(self._opening))
        return (
            (output[:start], output[start:])
            if start >= 0 and self._opening.startswith(output[start:])
            else (output, b"")
        )

    def _keep(self, output: bytes) -> None:
        room = OUTPUT_LIMIT - len(self._head)
        self._head, self._tail = self._head + output[:room], (self._tail + output[room:])[-OUTPUT_LIMIT:]
        self._length += len(output)

    def _output(self) -> str:
        output = self._head + self._tail
        if self._length > len(output):
            # Cut at line ends: masking could not recognise half a secret.
            output = b"\n".join([self._head.rpartition(b"\n")[0], "…".encode(), self._tail.partition(b"\n")[2]])
        return terminal_text(output.decode(errors="replace")).strip()
