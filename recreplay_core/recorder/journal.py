"""A recording's folder while it grows. Each event is appended at once, so that a crash loses none."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from recreplay_core.errors import InputError
from recreplay_core.files import explaining_os_errors, write_atomically
from recreplay_core.recording import Event, Kind, Recording
from recreplay_core.recording.wire import EVENTS_FILE, SESSION_FILE
from recreplay_core.recording.writer import encode_event, encode_session


class Journal:
    def __init__(self, folder: Path) -> None:
        self.folder, self.count = folder, 0
        self.started_at = self._latest = time.time()
        self._size = 0
        with explaining_os_errors(folder, "write"):
            if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
                raise InputError(f"{folder}: already exists. Choose another folder, or remove it first.")
            folder.mkdir(parents=True, exist_ok=True)
            folder.chmod(0o700)
            self._file = os.open(folder / EVENTS_FILE, os.O_WRONLY | os.O_CREAT | os.O_EXCL | os.O_APPEND, 0o600)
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

    def close(self, reason: str) -> None:
        # On a full disk these two are lost, and the rest still loads.
        with suppress(InputError):
            self.write(Event(0, Kind.ENDED, time.time()))
        os.close(self._file)
        if reason == "cancelled":
            self._discard()
        with suppress(InputError):
            self._write_session(self._latest, reason)

    def _discard(self) -> None:
        for entry in self.folder.iterdir():
            if entry.is_dir():
                shutil.rmtree(entry)
            else:
                entry.unlink()

    def _write_session(self, ended_at: float | None = None, reason: str = "") -> None:
        session = Recording(self.folder.name, [], started_at=self.started_at, ended_at=ended_at, end_reason=reason)
        write_atomically(self.folder / SESSION_FILE, encode_session(session), private=True)
