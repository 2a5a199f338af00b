"""Describers that are someone else's code: a command, or a Python function. Both run in their own process."""

import os
import shlex
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from recreplay_core.analysis import Analysis
from recreplay_core.describe.base import Describer, Tape, untaped
from recreplay_core.describe.sources import digest_of_recording, digests_of_sources
from recreplay_core.errors import EvaluationError, InputError
from recreplay_core.files import MEGABYTE, read_text
from recreplay_core.llm import Reply, Request, Usage
from recreplay_core.llm.exchange import digest
from recreplay_core.recording import Recording, write_recording
from recreplay_core.text import terminal_text
from recreplay_core.validation import parse_json, validate

MAX_ANSWER_BYTES = 16 * MEGABYTE
_COMPLAINT_BYTES = 4096
_COMPLAINT_LINES = 3
Process = subprocess.Popen[bytes]


class OutsideDescriber(Describer):
    def __init__(self, name: str, folder: Path, sources: list[str], timeout: float) -> None:
        self._name, self._folder, self._timeout = name, folder, timeout
        self._command = _split(name) if name.startswith("cmd:") else None
        module = name.partition(":")[0].replace(".", "/")
        named = self._command or [f"{up}{module}{end}" for up in ("", "../") for end in (".py", "/__init__.py")]
        self._sources = digests_of_sources(folder, sources, named) if sources else None
        self._started: set[Process] = set()
        self._closed = False
        self._thread = threading.local()

    def describe(self, recording: Recording, tape: Tape = untaped, keep: Path | None = None) -> Analysis:
        if self._sources is None:
            return self._parse(self._answer(recording, keep))

        def live(_: Request) -> Reply:
            return Reply(text=self._answer(recording, keep), model=self._name, usage=Usage())

        parts = {"sources": digest(self._sources), "recording": digest_of_recording(recording)}
        parts["settings"] = digest(self._name)
        return self._parse(tape(Request("describe", dict(parts), parts), live).text)

    def close(self) -> None:
        self._closed = True
        for process in list(self._started):
            self._stop(process)

    def _parse(self, text: str) -> Analysis:
        try:
            return validate(Analysis, parse_json(text, "its answer"), "its answer")
        except InputError as error:
            remedy = "It must give one analysis as JSON, and send its logs to standard error."
            raise EvaluationError(f'the describer "{self._name}" gave no analysis: {error} {remedy}') from None

    def _answer(self, recording: Recording, keep: Path | None) -> str:
        with TemporaryDirectory(prefix="recreplay-") as scratch:
            work = (keep or Path(scratch)).resolve()
            write_recording(recording, work / "recording")
            if failure := self._run_command(self._command, work) if self._command else self._call_function(work):
                said = _last_lines(work / "stderr.txt")
                raise EvaluationError(f'the describer "{self._name}" {failure}' + (f" It said: {said}" if said else ""))
            try:
                return read_text(work / "stdout.txt", MAX_ANSWER_BYTES)
            except InputError:
                limit = f"{MAX_ANSWER_BYTES // MEGABYTE} MB"
                raise EvaluationError(f'the describer "{self._name}" must answer in UTF-8, within {limit}.') from None

    def _run_command(self, command: list[str], work: Path) -> str:
        """Says what went wrong, if anything did."""
        # Files, not pipes: a helper that it leaves behind would hold a pipe open.
        with (work / "stdout.txt").open("wb") as out, (work / "stderr.txt").open("wb") as err:
            process = self._start([*command, str(work / "recording")], stdin=subprocess.DEVNULL, stdout=out, stderr=err)
        with self._time_limit(process) as late:
            code = process.wait()
        self._stop(process)
        if late.is_set():
            return self._too_slow()
        return f"exited with status {code}. Mend it; --keep saves what it was given." if code else ""

    def _call_function(self, work: Path) -> str:
        """Each thread has one worker, so the function's module is imported once and not for each recording."""
        worker: Process | None = getattr(self._thread, "worker", None)
        if worker not in self._started:
            # -B: cached bytecode would litter the suite, and can outlive an edit made within the same second.
            command = [sys.executable, "-BPm", "recreplay_core.describe.worker", self._name, str(Path.cwd())]
            worker = self._thread.worker = self._start(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert worker and worker.stdin and worker.stdout
        with self._time_limit(worker) as late, suppress(BrokenPipeError):
            worker.stdin.write(os.fsencode(work) + b"\n")
            if worker.stdout.readline() == b"done\n" and not late.is_set():
                return ""
        self._stop(worker)
        return self._too_slow() if late.is_set() else "did not return. Mend it; --keep saves what it was given."

    def _too_slow(self) -> str:
        return f"was stopped after {self._timeout:g} s. Raise timeout in its profile if it needs longer."

    def _start(self, command: list[str], **streams: Any) -> Process:
        if self._closed:
            raise EvaluationError("the run was stopped.")
        try:
            process = subprocess.Popen(command, cwd=self._folder, start_new_session=True, bufsize=0, **streams)
        except (OSError, ValueError) as error:
            cause = (getattr(error, "strerror", "") or str(error)).lower()
            where = f"It runs in {self._folder}, with no shell."
            raise EvaluationError(f'cannot start "{command[0]}" ({cause}). Check the command. {where}') from None
        self._started.add(process)
        return process

    def _stop(self, process: Process) -> None:
        _kill_group(process)
        with process:
            self._started.discard(process)

    @contextmanager
    def _time_limit(self, process: Process) -> Iterator[threading.Event]:
        late = threading.Event()

        def expire() -> None:
            late.set()
            _kill_group(process)

        timer = threading.Timer(self._timeout, expire)
        timer.start()
        try:
            yield late
        finally:
            timer.cancel()


def _kill_group(process: Process) -> None:
    # macOS reports a group of finished processes as not ours to signal.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)


def _split(name: str) -> list[str]:
    try:
        words = shlex.split(name.removeprefix("cmd:"))
    except ValueError as error:
        raise InputError(f'the describer "{name}" cannot be read: {str(error).lower()}. Check its quotes.') from None
    if not words:
        raise InputError('the describer "cmd:" names no program. Write, for example, "cmd:node describe.js".')
    return words


def _last_lines(path: Path) -> str:
    if not path.exists():
        return ""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _COMPLAINT_BYTES))
        lines = terminal_text(file.read().decode(errors="replace")).split("\n")
    return " | ".join([line.strip() for line in lines if line.strip()][-_COMPLAINT_LINES:])
