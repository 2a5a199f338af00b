"""A recording's folder while it grows. Each event is appended at once, so that a crash loses none."""

import os
import shutil
import time
from bisect import bisect_right
from contextlib import suppress
from pathlib import Path

from recreplay_core.errors import InputError
from recreplay_core.files import explaining_os_errors, write_atomically
from recreplay_core.media.speech import AUDIO
from recreplay_core.privacy import Redactor
from recreplay_core.recorder.state import EndReason
from recreplay_core.recording import Event, Kind, Recording
from recreplay_core.recording.screens import RAW_FRAMES
from recreplay_core.recording.titles import steady_title
from recreplay_core.recording.wire import EVENTS_FILE, SESSION_FILE
from recreplay_core.recording.writer import encode_event, encode_session

# Without O_BINARY, which only Windows has, each line would be given a carriage return.
_APPENDING = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)


class Journal:
    def __init__(self, folder: Path) -> None:
        self.folder, self.count = folder, 0
        self.started_at = self._latest = time.time()
        self._size = 0
        self._events: list[Event] = []
        self._showing_secrets: set[tuple[str, str]] = set()
        with explaining_os_errors(folder, "write"):
            if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
                raise InputError(f"{folder}: already exists. Choose another folder, or remove it first.")
            folder.mkdir(parents=True, exist_ok=True)
            folder.chmod(0o700)
            self._file = os.open(folder / EVENTS_FILE, _APPENDING | os.O_CREAT | os.O_EXCL, 0o600)
        self._write_session()
        self.write(Event(0, Kind.STARTED, self.started_at))

    def write(self, event: Event) -> None:
        event.number = self.count + 1
        event.time = self._latest = max(event.time or 0, self._latest)
        unwritten = line = encode_event(event)
        with explaining_os_errors(self.folder / EVENTS_FILE, "write"):
            try:
                while unwritten:
                    unwritten = unwritten[os.write(self._file, unwritten) :]
            except OSError:
                # Half a line would spoil the next one.
                os.ftruncate(self._file, self._size)
                raise
        self.count, self._size = event.number, self._size + len(line)
        self._events.append(event)

    def redact(self, redactor: Redactor) -> None:
        """Takes secrets out of what is already written, and deletes the frames of the windows that held them."""
        written = list(map(encode_event, self._events))
        redactor.redact(self._events)
        lines = list(map(encode_event, self._events))
        if holders := [event for event, old, new in zip(self._events, written, lines, strict=True) if old != new]:
            self._replace_events(b"".join(lines))
            self._showing_secrets.update(map(_window_of, holders))
            self._discard_frames()

    def close(self, reason: EndReason) -> None:
        # On a full disk these two are lost, and the rest still loads.
        with suppress(InputError):
            self.write(Event(0, Kind.ENDED, time.time()))
        os.close(self._file)
        self._discard_frames()
        if reason is EndReason.CANCELLED:
            self._discard()
        with suppress(InputError):
            self._write_session(self._latest, reason.value)

    def _replace_events(self, content: bytes) -> None:
        file = self.folder / EVENTS_FILE
        # Windows cannot replace a file that is open.
        os.close(self._file)
        try:
            write_atomically(file, content, private=True)
            self._size = len(content)
        finally:
            with explaining_os_errors(file, "write"):
                self._file = os.open(file, _APPENDING)

    def _discard_frames(self) -> None:
        """Masking could not paint over a secret that the events no longer hold."""
        placed = [event for event in self._events if event.app] if self._showing_secrets else []
        for frame in (self.folder / RAW_FRAMES).glob("[0-9]*.png") if placed else ():
            after = bisect_right(placed, int(frame.stem) / 1000, key=lambda event: event.time or 0)
            # A window is on the screen a moment before its event.
            if not self._showing_secrets.isdisjoint(map(_window_of, placed[max(after - 1, 0) : after + 1])):
                frame.unlink(missing_ok=True)

    def _discard(self) -> None:
        """Only what the recorder wrote: the recorded task may have saved files in this folder too."""
        (self.folder / EVENTS_FILE).unlink(missing_ok=True)
        for media in (self.folder / RAW_FRAMES, self.folder / AUDIO):
            if media.is_dir():
                shutil.rmtree(media)

    def _write_session(self, ended_at: float | None = None, reason: str = "") -> None:
        session = Recording(self.folder.name, [], started_at=self.started_at, ended_at=ended_at, end_reason=reason)
        write_atomically(self.folder / SESSION_FILE, encode_session(session), private=True)


def _window_of(event: Event) -> tuple[str, str]:
    return event.app, steady_title(event.window)
