"""A schedule: all that a run with nobody present needs, given and agreed to beforehand."""

import os
import shutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Final

import msgspec

from recreplay_core.errors import InputError, RecreplayError, suggestion
from recreplay_core.files import HOME_VARIABLE, explaining_os_errors, home, write_atomically
from recreplay_core.skills import store
from recreplay_core.skills.model import Input, Skill
from recreplay_core.skills.render import plan_digest
from recreplay_core.skills.scheduling import keychain
from recreplay_core.skills.scheduling.systems import Job, scheduler_for
from recreplay_core.skills.scheduling.timetable import Timetable
from recreplay_core.stored import restore

VERSION: Final = 1
# -P keeps the working folder, which may hold anything, off Python's import path.
RECREPLAY = (sys.executable, "-P", "-m", "recreplay_core")
_FILE = "schedule.json"


class Schedule(msgspec.Struct, frozen=True):
    version: int
    name: str
    skill: str
    """The skill's folder."""
    agreed_plan: str
    """The digest of the plan that the person agreed to. No other plan is run."""
    timetable: Timetable
    arguments: list[str]
    """For `recreplay replay`."""
    secrets: list[str]
    """The names of the inputs that are in the keychain."""
    cwd: str
    path: str
    """PATH as it was when scheduling. A scheduler's own has few of the person's programs."""


def folder_of(name: str) -> Path:
    return home() / "schedules" / name


def schedule_names() -> list[str]:
    return sorted(path.parent.name for path in folder_of("").glob(f"*/{_FILE}"))


def load_schedule(name: str) -> Schedule:
    _check_exists(name)
    return restore(folder_of(name) / _FILE, Schedule, VERSION, "Remove the schedule, and make it again.")


def plan_schedule(
    name: str,
    folder: Path,
    skill: Skill,
    timetable: Timetable,
    inputs: Sequence[str],
    ask_secret: Callable[[Input], str],
    *,
    profile: Path | None = None,
    browser: str = "",
) -> tuple[Schedule, dict[str, str]]:
    """Checks everything that a run would, and stores nothing. Returns the schedule and its secrets."""
    from recreplay_core.skills.replay import ReplayOptions, check_runnable, read_inputs

    store.check_name(name)
    if name in schedule_names():
        raise InputError(f'a schedule named "{name}" exists. Remove it with --remove, or give this one a --name.')
    check_runnable(skill)
    given = read_inputs(skill, inputs, ask_secret, options=ReplayOptions(agreed=True, profile=profile))
    secret_inputs = {item.name: item for item in given.skill.inputs if item.type == "secret"}
    typed = {pair.partition("=")[0] for pair in inputs}
    if in_rows := [key for key, item in secret_inputs.items() if item.column_of and key in typed]:
        raise InputError(f'"{in_rows[0]}" is a secret in each row, which a schedule cannot keep. Use a file of rows.')
    secrets = {key: given.once[key] for key in secret_inputs if key in given.once}
    arguments = [f"--input={pair}" for pair in inputs if pair.partition("=")[0] not in secret_inputs]
    options = [f"--{key}={value}" for key, value in (("profile", profile), ("browser", browser)) if value]
    schedule = Schedule(
        version=VERSION,
        name=name,
        skill=str(folder.resolve()),
        agreed_plan=plan_digest(skill),
        timetable=timetable,
        arguments=[*arguments, *options],
        secrets=list(secrets),
        cwd=str(Path.cwd()),
        path=os.environ.get("PATH", os.defpath),
    )
    return schedule, secrets


def add_schedule(schedule: Schedule, secrets: dict[str, str]) -> list[Path]:
    """Returns the scheduler's files. If any part fails, no part is left."""
    name, scheduler = schedule.name, scheduler_for(schedule.name)
    command = [*RECREPLAY, "skill", "schedule", name, "--run"]
    kept: list[str] = []
    try:
        for key, secret in secrets.items():
            keychain.keep(name, key, secret)
            kept.append(key)
        write_atomically(folder_of(name) / _FILE, msgspec.json.format(msgspec.json.encode(schedule)), private=True)
        scheduler.add(Job(command, {HOME_VARIABLE: str(home())}, schedule.timetable))
    except (RecreplayError, KeyboardInterrupt):
        _remove(name, kept)
        raise
    return scheduler.paths


def remove_schedule(name: str) -> None:
    _check_exists(name)
    try:
        secrets = load_schedule(name).secrets
    except InputError:
        secrets = []  # A damaged schedule can still be removed.
    _remove(name, secrets)


def _remove(name: str, secrets: Sequence[str]) -> None:
    scheduler_for(name).remove()
    for key in secrets:
        keychain.forget(name, key)
    if (folder := folder_of(name)).exists():
        with explaining_os_errors(folder, "remove"):
            shutil.rmtree(folder)


def _check_exists(name: str) -> None:
    if name not in (names := schedule_names()):
        hint = suggestion(name, names) if names else "Make one with: recreplay skill schedule SKILL --at 09:00"
        raise InputError(f'no schedule is named "{name}". {hint}')
