"""Gives a recording to an outside describer, and reads its answer."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from math import inf
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from recreplay_core.analysis import Analysis
from recreplay_core.describe.base import Describer, DescriberSettings, NativeWriter, Tape, untaped
from recreplay_core.describe.outside.processes import ANSWER_FILE, LOG_FILE, MAX_ANSWER_BYTES, Processes, split_command
from recreplay_core.describe.outside.sources import digest_of_folder, digest_of_recording, digests_of_sources
from recreplay_core.errors import EvaluationError, InputError
from recreplay_core.files import MEGABYTE, read_text
from recreplay_core.llm import Reply, Request, Usage
from recreplay_core.llm.budget import Budget
from recreplay_core.llm.exchange import digest
from recreplay_core.llm.prices import cost_of
from recreplay_core.recording import Recording, write_recording
from recreplay_core.text import terminal_text
from recreplay_core.validation import Model, parse_json, validate

_TIMEOUT = 120
_COMPLAINT_BYTES = 4096
_COMPLAINT_LINES = 3


class _Spent(BaseModel):
    model_config = ConfigDict(defer_build=True)

    model: str | None = None
    calls: int = Field(1, ge=0)
    input_tokens: int = Field(0, ge=0)
    output_tokens: int = Field(0, ge=0)
    cost: float | None = Field(None, ge=0, allow_inf_nan=False)


class _Report(BaseModel):
    """What an answer may hold beside its analysis."""

    model_config = ConfigDict(defer_build=True)

    usage: _Spent | None = None


class OutsideDescriber(Describer):
    def __init__(self, settings: DescriberSettings, folder: Path, budget: Budget) -> None:
        self._settings, self._name, self._budget = settings, settings.describer, budget
        self._command = split_command(self._name) if self._name.startswith("cmd:") else None
        module = self._name.partition(":")[0].replace(".", "/")
        named = self._command or [f"{up}{module}{end}" for up in ("", "../") for end in (".py", "/__init__.py")]
        self._sources = digests_of_sources(folder, settings.sources, named) if settings.sources else None
        self._processes = Processes(folder, settings.timeout or _TIMEOUT)
        self._thread = threading.local()
        self._tells_no_cost = False

    def describe(
        self, recording: Recording, tape: Tape = untaped, keep: Path | None = None, native: NativeWriter | None = None
    ) -> Analysis:
        if self._settings.input == "native":
            with self._processes.work_folder(keep) as work:
                given = _write_native(native, work / "native")
                reply = tape(self._request(digest_of_folder(work / "native")), lambda _: self._ask(work, given))
        else:
            request = self._request(digest_of_recording(recording) if self._sources else "")
            reply = tape(request, partial(self._ask_about, recording, keep))
        return self._parse(Analysis, reply.text)

    def close(self) -> None:
        self._processes.close()

    def _request(self, recording: str) -> Request:
        parts = {"sources": digest(self._sources), "recording": recording, "settings": digest(self._name)}
        return Request("describe", dict(parts), parts, is_stored=self._sources is not None)

    def _ask_about(self, recording: Recording, keep: Path | None, _: Request) -> Reply:
        with self._processes.work_folder(keep) as work:
            write_recording(recording, work / "recording")
            return self._ask(work, work / "recording")

    def _ask(self, work: Path, given: Path) -> Reply:
        # Nothing bounds what it will spend, so under --max-cost its calls go one at a time.
        with self._budget.turn(inf):
            self._check_cost_is_known()
            started = time.monotonic()
            text = self._answer(work, given)
            spent = self._parse(_Report, text).usage
            usage = self._usage(spent, time.monotonic() - started) if spent else Usage()
            self._budget.charge(usage)
            self._tells_no_cost = spent is None or usage.cost is None
            self._check_cost_is_known()
        return Reply(text=text, model=(spent and spent.model) or self._name, usage=usage)

    def _usage(self, spent: _Spent, seconds: float) -> Usage:
        priced = self._settings.model_copy(update={"model": spent.model or self._name})
        cost = cost_of(priced, spent.input_tokens, spent.output_tokens) if spent.cost is None else spent.cost
        counts = spent.model_dump(include={"calls", "input_tokens", "output_tokens"})
        return Usage(**counts, seconds=round(seconds, 2), cost=cost)

    def _check_cost_is_known(self) -> None:
        if self._budget.is_limited and self._tells_no_cost:
            raise InputError(
                f'--max-cost cannot be kept, as the describer "{self._name}" does not say what it spends. Add '
                '"usage": {"cost": 0.01} in US dollars to its answer (0 if it is free), or leave out --max-cost.'
            )

    def _parse(self, shape: type[Model], text: str) -> Model:
        try:
            return validate(shape, parse_json(text, "its answer"), "its answer")
        except InputError as error:
            remedy = "It must give one analysis as JSON, and send its logs to standard error."
            raise EvaluationError(f'the describer "{self._name}" gave no analysis: {error} {remedy}') from None

    def _answer(self, work: Path, given: Path) -> str:
        failure = self._run_command(self._command, work, given) if self._command else self._call_function(work, given)
        if failure:
            said = _last_lines(work / LOG_FILE)
            raise EvaluationError(f'the describer "{self._name}" {failure}' + (f" It said: {said}" if said else ""))
        try:
            return read_text(work / ANSWER_FILE, MAX_ANSWER_BYTES)
        except InputError:
            limit = f"{MAX_ANSWER_BYTES // MEGABYTE} MB"
            raise EvaluationError(f'the describer "{self._name}" must answer in UTF-8, within {limit}.') from None

    def _run_command(self, command: list[str], work: Path, given: Path) -> str:
        """Says what went wrong, if anything did."""
        # Files, not pipes: a helper that it leaves behind would hold a pipe open.
        with (work / ANSWER_FILE).open("wb") as out, (work / LOG_FILE).open("wb") as err:
            process = self._processes.start([*command, str(given)], stdin=subprocess.DEVNULL, stdout=out, stderr=err)
        with self._processes.limits(process, work) as broken:
            code = process.wait()
        self._processes.stop(process)
        if broken:
            return broken[0]
        return f"exited with status {code}. Mend it; --keep saves what it was given." if code else ""

    def _call_function(self, work: Path, given: Path) -> str:
        """Each thread has one worker, so the function's module is imported once and not for each recording."""
        worker = getattr(self._thread, "worker", None)
        if not self._processes.is_running(worker):
            # -B: cached bytecode would litter the suite, and can outlive an edit made within the same second.
            command = [sys.executable, "-BPm", "recreplay_core.describe.outside.worker"]
            command += [self._name, self._settings.input, str(Path.cwd())]
            worker = self._thread.worker = self._processes.start(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert worker
        with self._processes.limits(worker, work) as broken, suppress(OSError, ValueError):
            worker.stdin.write(os.fsencode(work) + b"\0" + os.fsencode(given) + b"\n")
            if worker.stdout.readline() == b"done\n" and not broken:
                return ""
        self._processes.stop(worker)
        return broken[0] if broken else "did not return. Mend it; --keep saves what it was given."


def _write_native(native: NativeWriter | None, folder: Path) -> Path:
    if native is None:
        raise InputError('input = "native" needs the recording\'s own files. Give its path, not a loaded recording.')
    folder.mkdir(parents=True)
    return native(folder)


def _last_lines(path: Path) -> str:
    if not path.exists():
        return ""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _COMPLAINT_BYTES))
        lines = terminal_text(file.read(_COMPLAINT_BYTES).decode(errors="replace")).split("\n")
    return " | ".join([line.strip() for line in lines if line.strip()][-_COMPLAINT_LINES:])
