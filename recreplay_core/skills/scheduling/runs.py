"""One run of a schedule, and the result that it leaves."""

import os
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec import Struct
from tabulate import tabulate

from recreplay_core.errors import InputError, RecreplayError
from recreplay_core.files import explaining_os_errors, write_atomically
from recreplay_core.skills import store
from recreplay_core.skills.model import WHOLE_SKILL, Skill
from recreplay_core.skills.render import plan_digest
from recreplay_core.skills.scheduling import keychain
from recreplay_core.skills.scheduling.schedules import (
    RECREPLAY,
    VERSION,
    Schedule,
    folder_of,
    load_schedule,
    schedule_names,
)
from recreplay_core.stored import encode, restore
from recreplay_core.text import one_line

_RESULT_FILE = "last-run.json"
_SENT_FILE = "sent.json"
_SENT_ROWS_FILE = "sent-rows.json"
# Listing takes the lock for a moment, which must not make a run give way.
_SECONDS_FOR_THE_LOCK = 1


class Ending(StrEnum):
    RUNNING = "running"
    DONE = "done"
    STOPPED = "stopped"
    NOT_RUN = "not run"


class Result(Struct, frozen=True):
    version: int
    started: str
    ending: Ending
    report: str = ""
    """What replay said, or why it was not run."""


class _Sent(Struct, frozen=True):
    version: int
    files: dict[str, int]
    """The files of rows that the last finished run sent, each with the time at which it had been saved."""


def run_schedule(name: str) -> Result:
    schedule, started = load_schedule(name), time.strftime("%Y-%m-%d %H:%M")
    with _lock(name, _SECONDS_FOR_THE_LOCK) as is_ours:
        if not is_ours:
            return Result(VERSION, started, Ending.NOT_RUN, "The run before this one has not ended.")
        _keep(name, Result(VERSION, started, Ending.RUNNING))
        try:
            result = Result(VERSION, started, *_replay(schedule))
        except RecreplayError as error:
            result = Result(VERSION, started, Ending.NOT_RUN, str(error))
        _keep(name, result)
    return result


def schedule_table(within: Path | None = None) -> str:
    """Each schedule with its last run; with `within`, only those of the skills in that folder. Empty if none."""
    rows, reports = [], []
    for name in schedule_names():
        try:
            schedule, result = load_schedule(name), _last_result(name)
        except InputError as error:
            reports.append(str(error))
            continue
        if within is None or Path(schedule.skill).parent == within.resolve():
            last = f"{result.started}, {result.ending}" if result else "not yet"
            rows.append((name, Path(schedule.skill).name, str(schedule.timetable), last))
            if result and result.report and result.ending != Ending.DONE:
                reports.append(f"{name}: {one_line(result.report, 600)}")
    table = tabulate(rows, ["schedule", "skill", "runs", "last run"], disable_numparse=True) if rows else ""
    return "\n\n".join(filter(None, [table, "\n".join(reports)]))


def _replay(schedule: Schedule) -> tuple[Ending, str]:
    skill = store.load(Path(schedule.skill))
    if plan_digest(skill) != schedule.agreed_plan:
        raise InputError("the skill has changed since you agreed to it. Remove the schedule, and make it again.")
    files, note = _rows_files(schedule, skill), folder_of(schedule.name) / _SENT_FILE
    if files and note.exists() and restore(note, _Sent, VERSION, "Delete it.").files == files:
        raise InputError(
            f"{', '.join(files)} has not changed since its rows were sent. To send it again, save it again."
        )
    secrets = {f"RECREPLAY_INPUT_{key.upper()}": keychain.fetch(schedule.name, key) for key in schedule.secrets}
    sent_rows = [f"--sent-rows={folder_of(schedule.name) / _SENT_ROWS_FILE}"] if files else []
    with explaining_os_errors(Path(schedule.cwd), "run in"):
        done = subprocess.run(
            [*RECREPLAY, "replay", schedule.skill, "--yes", *schedule.arguments, *sent_rows],
            cwd=schedule.cwd,
            env={**os.environ, "PATH": schedule.path, **secrets},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    if files and done.returncode == 0:
        write_atomically(note, encode(_Sent(VERSION, files)), private=True)
    report = done.stdout.strip() or done.stderr.strip().rpartition("\n")[2]
    return {0: Ending.DONE, InputError.exit_code: Ending.NOT_RUN}.get(done.returncode, Ending.STOPPED), report


def _rows_files(schedule: Schedule, skill: Skill) -> dict[str, int]:
    pairs = (argument.removeprefix("--input=").partition("=") for argument in schedule.arguments)
    # A sheet's name may end in the rows to take.
    given = [re.sub(r"#[\d-]+$", "", value) for name, _, value in pairs if name in (skill.lists or [WHOLE_SKILL])]
    paths = [Path(schedule.cwd, Path(value).expanduser()) for value in given]
    return {str(path): path.stat().st_mtime_ns for path in paths if path.is_file()}


def _last_result(name: str) -> Result | None:
    path = folder_of(name) / _RESULT_FILE
    with _lock(name, 0) as is_idle:
        result = restore(path, Result, VERSION, "Delete it.") if path.exists() else None
    if result and result.ending == Ending.RUNNING and is_idle:
        report = "The run was killed. Check the app: some of its changes may have been made."
        return Result(VERSION, result.started, Ending.STOPPED, report)
    return result


def _keep(name: str, result: Result) -> None:
    write_atomically(folder_of(name) / _RESULT_FILE, encode(result), private=True)


@contextmanager
def _lock(name: str, seconds: float) -> Iterator[bool]:
    """Yields whether it got the schedule's lock, which the system frees when its holder dies."""
    lock = FileLock(folder_of(name) / "run.lock")
    try:
        lock.acquire(seconds)
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        lock.release()
