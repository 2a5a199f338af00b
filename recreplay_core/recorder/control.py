"""Starts, asks about and ends a recording from another process."""

import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

import psutil

from recreplay_core.errors import InputError
from recreplay_core.recorder import state
from recreplay_core.recorder.state import EndReason, Request, Status
from recreplay_core.recording.wire import EVENTS_FILE

_PATIENCE_SECONDS = 30
_POLL_SECONDS = 0.02
# Out of reach of the caller's Ctrl-C and of its terminal's closing.
_DETACHED: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    _DETACHED = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP}


def start(folder: Path | None = None, *, narrate: bool = False, frames: bool = False) -> Status:
    """Records in a process that outlives this one. Returns once capture is attached."""
    command = [sys.executable, "-P", "-m", "recreplay_core", "record", "--no-transcribe"]
    options = {f"--out={folder}": folder is not None, "--narrate": narrate, "--frames": frames}
    command += [option for option, is_wanted in options.items() if is_wanted]
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as said:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=said, stderr=said, **_DETACHED)
        # Collects the process when it ends, so that none is left behind.
        threading.Thread(target=process.wait, daemon=True).start()
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while process.returncode is None and time.monotonic() < deadline:
            if (current := state.load_status()) and _is_started_by(process.pid, current.pid):
                return current
            time.sleep(_POLL_SECONDS)
        process.kill()
        said.seek(0)
        lines = said.read().splitlines() or ["the recorder did not start. Run: recreplay doctor"]
    raise InputError(lines[-1].removeprefix("error: "))


def _is_started_by(launched: int, recorder: int) -> bool:
    """On Windows a virtual environment's python.exe only starts the real one."""
    try:
        return launched in (recorder, psutil.Process(recorder).ppid())
    except psutil.Error:
        return launched == recorder


def status() -> Status | None:
    """The current recording or the last one; None if there has been none."""
    # The lock is asked first: a recorder saves its end before it lets go.
    running, current = state.is_recording(), state.load_status()
    if current and current.recording and not running and not state.is_recording():
        current.end_reason = EndReason.CRASHED
        if (events := current.folder / EVENTS_FILE).is_file():
            current.events = events.read_bytes().count(b"\n")
    return current


def stop() -> Status:
    """Returns once everything is on disk."""
    return _end(Request(action="stop"))


def cancel() -> Status:
    """Stops, and deletes what was recorded."""
    return _end(Request(action="cancel"))


def mark(note: str) -> None:
    """Adds a note at this moment of the recording."""
    _running()
    state.send(Request(action="mark", note=note))


def _running() -> Status:
    current = status()
    if current is None or not current.recording:
        last = current.describe().removeprefix("Not recording. ") if current else "Start one with: recreplay record"
        raise InputError(f"no recording is running. {last}")
    return current


def _end(request: Request) -> Status:
    running = _running()
    state.send(request)
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while state.is_recording():
        if time.monotonic() > deadline:
            kill = "taskkill /F /PID" if sys.platform == "win32" else "kill -9"
            raise InputError(f"the recorder does not answer. Its events are on disk. End it: {kill} {running.pid}")
    return status() or running
