"""Does each task while the recorder runs, and judges its description and its replay.

Usage: python -m evals.testbed [PATTERN...]
"""

import shutil
import subprocess
import sys
import time
from collections import Counter, defaultdict
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from evals.testbed.burden import burden_on
from evals.testbed.desktop import Desktop
from evals.testbed.judge import judge
from evals.testbed.replay import replay_task
from evals.testbed.stage import Stage, Task, install
from evals.testbed.tasks import TASKS
from evals.testbed.verdict import Grade, Verdict
from evals.testbed.waiting import TestBedError
from recreplay_core import api

LEAST_RIGHT = 0.9
# Their programs have the largest trees.
_WEIGHED = ("calc-change-cells", "gnumeric-change-cells")
_FAILED, _BAD_INPUT, _NOT_EVALUATED = 1, 2, 3


def main(
    patterns: Annotated[list[str] | None, typer.Argument(help="Names of tasks, such as 'django-*'.")] = None,
    out: Annotated[Path, typer.Option(help="Where each task's recording is kept.")] = Path("reports/testbed"),
) -> None:
    """Record, describe and replay tasks in real apps."""
    tasks = [task for name, task in TASKS.items() if any(fnmatch(name, pattern) for pattern in patterns or ["*"])]
    if not tasks:
        print(f"No task has such a name. They are: {', '.join(TASKS)}", file=sys.stderr)
        raise typer.Exit(_BAD_INPUT)
    try:
        install(tasks)
    except TestBedError as error:
        print(f"Cannot start: {error}", file=sys.stderr)
        raise typer.Exit(_NOT_EVALUATED) from None
    grades, not_done = _run(tasks, out.absolute())
    for job, counts in grades.items():
        print(f"{job}: {_tally(counts)}")
    print(_tally(sum(grades.values(), Counter({Grade.SHORT: not_done}))))
    if any(counts[Grade.WRONG] or counts[Grade.RIGHT] < LEAST_RIGHT * counts.total() for counts in grades.values()):
        raise typer.Exit(_FAILED)
    raise typer.Exit(_NOT_EVALUATED if not_done else 0)


def _tally(counts: Counter[Grade]) -> str:
    return f"{counts[Grade.RIGHT]}/{counts.total()} right, {counts[Grade.WRONG]} wrong"


def _run(tasks: list[Task], out: Path) -> tuple[dict[str, Counter[Grade]], int]:
    """A task that the script could not do gets one more try, on a new desktop. A verdict is never tried again."""
    from playwright.sync_api import Error as BrowserError

    grades: dict[str, Counter[Grade]] = defaultdict(Counter)
    waiting, tried, not_done = list(tasks), set(), 0
    while waiting:
        try:
            with Desktop() as desktop:
                stage = Stage(desktop)
                while waiting:
                    for job, verdict in _try(stage, waiting[0], out / waiting[0].name).items():
                        # "replayed in a moved window" counts as "replayed".
                        grades[job.split()[0]][verdict.grade] += 1
                    waiting.pop(0)
        except (TestBedError, BrowserError, subprocess.SubprocessError, TimeoutError) as error:
            if not waiting:
                break
            print(f"{'not done':<8} {waiting[0].name}: {error}", flush=True)
            if waiting[0].name in tried:
                not_done += 1
                waiting.pop(0)
            else:
                tried.add(waiting[0].name)
    return grades, not_done


def _try(stage: Stage, task: Task, folder: Path) -> dict[str, Verdict]:
    started = time.monotonic()
    shutil.rmtree(folder, ignore_errors=True)
    writes = stage.record(task, folder)
    if (changes := stage.changes()) != task.changes(task.values):
        raise TestBedError(f"the input had another effect than planned: {changes}")
    recording = api.load_recording(folder)
    verdicts: dict[str, Verdict] = {"described": judge(task, recording, api.describe(recording), writes)}
    verdicts["replayed"] = replay_task(stage, task, folder)
    if task.document or task.in_shell:
        verdicts["replayed in a moved window"] = replay_task(stage, task, folder, moved=True)
    if task.name in _WEIGHED:
        with TemporaryDirectory() as scratch:
            verdicts["burden"] = burden_on(stage, task, Path(scratch, "recording"))
    for job, (grade, reason) in verdicts.items():
        print(f"{grade:<8} {task.name}, {job} ({time.monotonic() - started:.0f} s): {reason}", flush=True)
    return verdicts


if __name__ == "__main__":
    typer.run(main)
