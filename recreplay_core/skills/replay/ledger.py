"""Keeps, on disk, which rows of an unfinished batch have been sent, so that none is sent twice."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from recreplay_core import stored
from recreplay_core.errors import InputError
from recreplay_core.files import explaining_os_errors, home, read_text
from recreplay_core.skills.replay.inputs import Given
from recreplay_core.skills.replay.outcome import Status
from recreplay_core.skills.replay.script import RowId

_VERSION = 1


class _Entry(msgspec.Struct):
    version: int
    key: str
    status: Status


class Ledger:
    """Rows are known by their values, so the file of rows may be sorted or corrected between runs."""

    def __init__(self, path: Path, given: Given) -> None:
        self._path = path
        self._keys = dict(row_keys(given))
        self._statuses: dict[str, Status] = {}
        # What follows the last newline was cut off by a crash, before its change could leave.
        for number, line in enumerate(read_text(path).split("\n")[:-1] if path.exists() else [], 1):
            entry = stored.decode(line, f"{path}:{number}", _Entry, _VERSION, "Check the app, and delete the file.")
            self._statuses[entry.key] = entry.status
        if path.exists():
            with explaining_os_errors(path, "write"):
                os.truncate(path, path.read_bytes().rfind(b"\n") + 1)

    def sent_rows(self) -> dict[RowId, Status]:
        return {row: self._statuses[key] for row, key in self._keys.items() if key in self._statuses}

    def has_sent_step(self, number: int) -> bool:
        return self._statuses.get(f"step {number}", Status.REFUSED) is not Status.REFUSED

    def note_row(self, row: RowId, status: Status) -> None:
        self._note(self._keys[row], status)

    def note_step(self, number: int, status: Status) -> None:
        """For a write that belongs to no row."""
        self._note(f"step {number}", status)

    def forget(self) -> None:
        self._statuses.clear()
        stored.discard(self._path)

    def _note(self, key: str, status: Status) -> None:
        if self._statuses.get(key) is status:
            return
        self._statuses[key] = status
        with explaining_os_errors(self._path, "write"), self._path.open("ab") as file:
            file.write(stored.encode(_Entry(_VERSION, key, status)) + b"\n")
            if status is Status.UNKNOWN:
                # The change leaves next, so this line must outlast even a loss of power.
                file.flush()
                os.fsync(file.fileno())


@contextmanager
def open_ledger(given: Given) -> Iterator[Ledger]:
    """One for each skill and site. Only one run may hold it."""
    skill = given.skill
    sites = [given.once[item.name].rstrip("/") for item in skill.constants]
    path = home() / "batches" / f"{skill.name}-{_digest(sites)}.jsonl"
    with explaining_os_errors(path.parent, "write"):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        held = FileLock(path.with_suffix(".lock")).acquire(timeout=0)
    except Timeout:
        raise InputError(f"another batch of {skill.name} is running. Wait for it to end.") from None
    with held:
        yield Ledger(path, given)


def row_keys(given: Given) -> Iterator[tuple[RowId, str]]:
    secrets = {item.name for item in given.skill.inputs if item.type == "secret"}
    for name, rows in given.rows.items():
        seen = Counter[str]()
        for number, row in enumerate(rows, 1):
            digest = _digest([name, sorted(pair for pair in row.items() if pair[0] not in secrets)])
            seen[digest] += 1
            yield RowId(name, number), f"{digest}-{seen[digest]}"


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:20]
