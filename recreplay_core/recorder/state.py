"""What the recording process and the commands that steer it share: a lock, a status file and requests."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from typing import Literal, TypeVar

from filelock import FileLock, Timeout
from pydantic import BaseModel

from recreplay_core.errors import InputError
from recreplay_core.files import explaining_os_errors, home, write_atomically
from recreplay_core.text import plural
from recreplay_core.validation import load_json

T = TypeVar("T")
_RETRIES, _RETRY_SECONDS = 10, 0.01
_STARTING_WAIT_SECONDS, _ASKING_WAIT_SECONDS = 0.5, 0.05


class EndReason(StrEnum):
    NONE = ""
    """It is still running."""
    STOPPED = "stopped"
    TIMEOUT = "timeout"
    CANCELLED = "cancelled"
    ERROR = "error"
    CRASHED = "crashed"


_ENDINGS = {
    EndReason.STOPPED: "was stopped",
    EndReason.TIMEOUT: "reached its time limit",
    EndReason.ERROR: "ended on an error",
    EndReason.CRASHED: "was cut off",
}


class Status(BaseModel):
    """The current recording, or the last one."""

    version: Literal[1] = 1
    folder: Path
    pid: int
    started_at: float
    caught_up_at: float
    """All input before this time has been handled."""
    events: int = 0
    end_reason: EndReason = EndReason.NONE
    narrated: bool = False
    warnings: list[str] = []

    @property
    def recording(self) -> bool:
        return not self.end_reason

    @property
    def seconds(self) -> float:
        return max(0, (time.time() if self.recording else self.caught_up_at) - self.started_at)

    @property
    def elapsed(self) -> str:
        return f"{int(self.seconds) // 60}:{int(self.seconds) % 60:02}"

    @property
    def progress(self) -> str:
        return f"{self.elapsed}, {plural(self.events, 'event')}"

    def describe(self) -> str:
        if self.recording:
            return f"Recording ({self.progress}) into {self.folder}"
        if self.end_reason is EndReason.CANCELLED:
            return "Not recording. The last recording was cancelled and discarded."
        return (
            f"Not recording. The last recording {_ENDINGS[self.end_reason]} ({self.progress}) and is in {self.folder}"
        )


class Request(BaseModel):
    version: Literal[1] = 1
    action: Literal["stop", "cancel", "mark"]
    note: str = ""


@contextmanager
def only_recording(*, keep_last: bool = False) -> Iterator[None]:
    """Holds the lock that makes a recording the only one. The system frees it however the process ends."""
    with explaining_os_errors(home(), "write"):
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = _lock(_STARTING_WAIT_SECONDS)
    if lock is None:
        raise InputError("a recording is already running. End it with: recreplay record --stop")
    last = None
    try:
        with explaining_os_errors(home(), "write"):
            last = _status_file().read_bytes() if _status_file().exists() else None
            for stale in (_status_file(), *_request_files()):
                stale.unlink(missing_ok=True)
        yield
    finally:
        if keep_last:
            _status_file().unlink(missing_ok=True)
        # A start that was refused leaves the last recording as the last.
        if last and not _status_file().exists():
            with suppress(InputError):
                write_atomically(_status_file(), last, private=True)
        lock.release()


def is_recording() -> bool:
    with explaining_os_errors(home(), "read"):
        if not home().exists():
            return False
        # The wait outlasts another process that is only asking too.
        if lock := _lock(_ASKING_WAIT_SECONDS):
            lock.release()
    return lock is None


def save_status(status: Status) -> None:
    _patiently(lambda: write_atomically(_status_file(), status.model_dump_json(), private=True))


def load_status() -> Status | None:
    """As last saved, which a crash may have made untrue."""
    return _patiently(lambda: load_json(Status, _status_file()) if _status_file().exists() else None)


def send(request: Request) -> None:
    # Two can be sent within one tick of Windows's clock.
    name = f"request-{time.time_ns()}-{time.perf_counter_ns()}-{os.getpid()}.json"
    write_atomically(home() / name, request.model_dump_json(), private=True)


def take_requests() -> Iterator[Request]:
    for file in _request_files():
        request = load_json(Request, file)
        file.unlink()
        yield request


def _patiently(use_file: Callable[[], T]) -> T:
    """Windows lets no file be replaced while it is read, nor read while it is replaced."""
    for _ in range(_RETRIES):
        with suppress(InputError):
            return use_file()
        time.sleep(_RETRY_SECONDS)
    return use_file()


def _lock(wait: float) -> FileLock | None:
    lock = FileLock(home() / "recording.lock", mode=0o600)
    try:
        lock.acquire(wait, poll_interval=_RETRY_SECONDS)
    except Timeout:
        return None
    return lock


def _status_file() -> Path:
    return home() / "status.json"


def _request_files() -> list[Path]:
    return sorted(home().glob("request-*.json"))
