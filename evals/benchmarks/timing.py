"""What a benchmark's case is, and how one process is timed."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

OUT = "{out}"
"""Stands for a path that does not exist yet, new for each run."""
_MOST_SECONDS = 150
# macOS counts peak memory in bytes, and Linux in kilobytes.
_PER_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


class FailedError(Exception):
    """The program did not do the work, so its time would mean nothing."""


class Cost(NamedTuple):
    cpu_seconds: float
    wall_seconds: float
    megabytes: float


@dataclass(frozen=True)
class Case:
    name: str
    run: Callable[[], Cost]
    rivals: Mapping[str, Callable[[], Cost]] = field(default_factory=dict)
    """By name, other programs that are timed on the same input."""


class Skipped(NamedTuple):
    name: str
    needs: str


class Program:
    def __init__(
        self, *words: object, stdin: str = "", env: Mapping[str, str] | None = None, exits: tuple[int, ...] = (0,)
    ) -> None:
        self._words, self._stdin, self._env, self._exits = list(map(str, words)), stdin, env or {}, exits

    def __call__(self) -> Cost:
        with tempfile.TemporaryDirectory() as folder:
            words = [word.replace(OUT, f"{folder}/out") for word in self._words]
            given, said = Path(folder, "input"), Path(folder, "output")
            given.write_text(self._stdin, encoding="utf-8")
            with given.open("rb") as stdin, said.open("wb") as output:
                began = time.perf_counter()
                env = {**os.environ, **self._env}
                process = subprocess.Popen(words, stdin=stdin, stdout=output, stderr=output, env=env)
                cost = cost_of(process, began)
            if process.returncode not in self._exits:
                ending = said.read_bytes()[-2000:].decode(errors="replace")
                raise FailedError(f"exit {process.returncode} after {cost.wall_seconds:.0f} s\n{ending}")
        return cost


def cost_of(process: subprocess.Popen, began: float) -> Cost:
    """Waits for it to end. The processes that it waited for are counted too."""
    limit = threading.Timer(_MOST_SECONDS, process.kill)
    limit.daemon = True
    limit.start()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    limit.cancel()
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - began, usage.ru_maxrss / _PER_MEGABYTE)


def recreplay(*arguments: object, **options: object) -> Program:
    return Program(Path(sys.executable).with_name("recreplay"), *arguments, **options)


def python(code: str, *arguments: object, **options: object) -> Program:
    return Program(sys.executable, "-c", code, *arguments, **options)


def api(code: str, *arguments: object) -> Program:
    """`code` finds its arguments in `given`."""
    return python(f"import sys\nfrom recreplay_core import api\ngiven = sys.argv[1:]\n{code}", *arguments)
