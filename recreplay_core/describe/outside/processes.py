"""Starts a describer's processes, keeps them within limits, and leaves none behind."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from recreplay_core.describe.outside.reaper import kill_tree
from recreplay_core.errors import EvaluationError, InputError
from recreplay_core.files import MEGABYTE

Process = subprocess.Popen[bytes]
MAX_ANSWER_BYTES = 16 * MEGABYTE
MAX_LOG_BYTES = 64 * MEGABYTE
ANSWER_FILE, LOG_FILE = "stdout.txt", "stderr.txt"
_WATCH_SECONDS = 0.01


def split_command(name: str, *, windows: bool = os.name == "nt") -> list[str]:
    """As a shell splits it. On Windows a backslash is part of a path, and escapes nothing."""
    lexer = shlex.shlex(name.removeprefix("cmd:"), posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", "" if windows else "\\"
    try:
        words = list(lexer)
    except ValueError as error:
        raise InputError(f'the describer "{name}" cannot be read: {str(error).lower()}. Check its quotes.') from None
    if not words:
        raise InputError('the describer "cmd:" names no program. Write, for example, "cmd:node describe.js".')
    return words


class Processes:
    def __init__(self, folder: Path, timeout: float) -> None:
        self._folder, self._timeout = folder, timeout
        self._lock = threading.Lock()
        self._running: set[Process] = set()
        self._scratch: set[str] = set()
        self._reaper: Process | None = None
        self._closed = False

    def is_running(self, process: Process | None) -> bool:
        return process in self._running

    @contextmanager
    def work_folder(self, keep: Path | None) -> Iterator[Path]:
        """`keep`, or else a temporary folder, which the reaper removes if we are killed."""
        with TemporaryDirectory(prefix="recreplay-", ignore_cleanup_errors=True) as scratch:
            with self._lock:
                self._scratch.add(scratch)
                self._tell_reaper()
            try:
                yield (keep or Path(scratch)).resolve()
            finally:
                with self._lock:
                    self._scratch.remove(scratch)

    def start(self, command: list[str], **streams: Any) -> Process:
        program = command[0]
        # Windows would look for it in our own folder, and would not try the suffix of npx.cmd.
        found = shutil.which(self._folder.absolute() / program if Path(program).name != program else program)
        # Python on Windows would print in a code page, and the answer is read as UTF-8.
        environment = {"PYTHONIOENCODING": "utf-8", **os.environ}
        with self._lock:
            if self._closed:
                raise EvaluationError("the run was stopped.")
            self._reaper = self._reaper or _start_reaper()
            try:
                process = subprocess.Popen(
                    [found or program, *command[1:]],
                    cwd=self._folder,
                    env=environment,
                    start_new_session=True,
                    bufsize=0,
                    **streams,
                )
            except (OSError, ValueError) as error:
                cause = (getattr(error, "strerror", "") or str(error)).lower()
                where = f"It runs in {self._folder}, with no shell."
                raise EvaluationError(f'cannot start "{program}" ({cause}). Check the command. {where}') from None
            self._running.add(process)
            self._tell_reaper()
        return process

    def stop(self, process: Process) -> None:
        with self._lock:
            if process not in self._running:
                return
            kill_tree(process.pid)
            self._running.remove(process)
            self._tell_reaper()
        # Leaving the block closes its pipes, and waits for it.
        with suppress(OSError), process:
            pass

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for process in list(self._running):
            self.stop(process)
        if self._reaper:
            with suppress(OSError), self._reaper:
                self._reaper.kill()

    @contextmanager
    def limits(self, process: Process, work: Path) -> Iterator[list[str]]:
        """Kills the process if it takes too long or writes too much. The list then says which."""
        broken: list[str] = []
        done, deadline = threading.Event(), time.monotonic() + self._timeout

        def watch() -> None:
            while not done.wait(_WATCH_SECONDS):
                if limit := self._broken_limit(work, deadline):
                    broken.append(limit)
                    kill_tree(process.pid)
                    return

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield broken
        finally:
            done.set()
            watcher.join()

    def _broken_limit(self, work: Path, deadline: float) -> str:
        if time.monotonic() > deadline:
            return f"was stopped after {self._timeout:g} s. Raise timeout in its profile if it needs longer."
        for name, limit, what in ((ANSWER_FILE, MAX_ANSWER_BYTES, "answer"), (LOG_FILE, MAX_LOG_BYTES, "log")):
            with suppress(FileNotFoundError):
                if (work / name).stat().st_size > limit:
                    return f"was stopped, as its {what} passed the limit of {limit // MEGABYTE} MB. Have it print less."
        return ""

    def _tell_reaper(self) -> None:
        if self._reaper and self._reaper.stdin:
            line = json.dumps([[process.pid for process in self._running], list(self._scratch)])
            # ValueError is for a pipe that `close` has closed.
            with suppress(OSError, ValueError):
                self._reaper.stdin.write(f"{line}\n".encode())


def _start_reaper() -> Process:
    # Its own session, so that the signal that ends us does not end it first.
    command = [sys.executable, "-Pm", "recreplay_core.describe.outside.reaper"]
    quiet = subprocess.DEVNULL
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True, bufsize=0
    )
