"""Builds a skill from a task's recording, replays it with new values, and judges it by the app's own data."""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from evals.testbed.apps.base import PASSWORD, USER
from evals.testbed.stage import Stage, Task
from evals.testbed.tasks import TASKS
from evals.testbed.verdict import Grade, Verdict
from evals.testbed.waiting import until
from recreplay_core.recording.dates import read_date
from recreplay_core.skills import store
from recreplay_core.skills.model import Input, Skill
from recreplay_core.skills.placeholders import names_in

Pairs = list[tuple[str, str]]
"""Each recorded value, with its new one."""
Command = Sequence[str | Path]
_STEP_SECONDS, _RUN_SECONDS = 30, 600
_LEFT, _TOP, _WIDTH, _HEIGHT = 150, 110, 900, 620


def replay_task(stage: Stage, task: Task, recording: Path, *, moved: bool = False) -> Verdict:
    """`moved` puts the document's window, or the terminal, in another place at another size.

    Otherwise a document that the skill asks for is not opened, so that replay has to start its app.
    """
    folder, taught = recording / "skill", task
    if task.is_refused:
        # A save that never worked teaches nothing, so the skill is learnt from one that did.
        taught = next(other for other in TASKS.values() if _teaches(other, task))
        shutil.rmtree(recording := recording / "accepted", ignore_errors=True)
        stage.record(taught, recording)
    pairs = [(old, task.new_values[name]) for name, old in taught.values.items()]
    shutil.rmtree(folder, ignore_errors=True)
    built = stage.desktop.recreplay("skill", "build", recording, "--name", "task", "--out", folder)
    if built.returncode:
        return Verdict(Grade.SHORT, f"no skill was built: {_last_lines(built)}")
    skill = store.load(folder / "task")
    stage.reset(task, for_replay=True)
    opens_it = skill.sheet or any(
        step.kind == "open" and step.value and step.surface == "desktop" for step in skill.steps
    )
    if moved or not opens_it:
        stage.open_document(task)
    if moved and task.document:
        _move_front_window(stage)
    inputs = [f"--input={pair}" for pair in _inputs(skill, pairs, task, stage)]
    command = [sys.executable, "-m", "recreplay_core", "replay", folder, "--yes", f"--timeout={_STEP_SECONDS}", *inputs]
    done = _run_in_moved_terminal(stage, command) if moved and task.in_shell else _run(stage, command, skill)
    return _judge(task, stage.changes(), done)


def _inputs(skill: Skill, pairs: Pairs, task: Task, stage: Stage) -> list[str]:
    if task.sheet and task.document:
        # Only the sheet is named, so a value can come from nowhere else.
        names = [*skill.lists, *(item.name for item in skill.inputs if item.type == "path")]
        return [f"{name}={stage.documents / task.document[1]}" for name in names]
    pairs = [*pairs, *_records_known_by_another_cell(skill, pairs)]
    return [f"{item.name}={value}" for item in skill.inputs for value in _new_values(item, pairs, task, stage)]


def _run(stage: Stage, command: Command, skill: Skill) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        env=stage.desktop.env | _secrets(skill),
        cwd=stage.desktop.home,
        capture_output=True,
        encoding="utf-8",
        timeout=_RUN_SECONDS,
    )


def _run_in_moved_terminal(stage: Stage, command: Command) -> subprocess.CompletedProcess[str]:
    desktop = stage.desktop
    script = 'read _; "$@" > replay.out; echo $? > replay.code'
    terminal = desktop.spawn("xterm", "-title", "Replay", "-e", "sh", "-c", script, "sh", *command)
    desktop.switch_to("Replay")
    _move_front_window(stage)
    desktop.xdotool("key", "Return")
    terminal.wait(_RUN_SECONDS)
    code, said = ((desktop.home / f"replay.{part}").read_text(encoding="utf-8") for part in ("code", "out"))
    return subprocess.CompletedProcess(command, int(code), said, "")


def _teaches(task: Task, refused: Task) -> bool:
    return not task.is_refused and task.page == refused.page and task.values.keys() == refused.values.keys()


def _records_known_by_another_cell(skill: Skill, pairs: Pairs) -> Pairs:
    """A skill's example of a row is one of its cells, and any cell of the wanted row may be given in its place."""
    examples = {example for item in skill.inputs for example in item.examples}
    unused = [new for old, new in pairs if not any(old in example for example in examples)]
    rows = {name for step in skill.steps for name in names_in(step.target.row)}
    records = [item.examples[0] for item in skill.inputs if item.name in rows and item.examples]
    return list(zip((example for example in records if example not in dict(pairs)), unused, strict=False))


def _judge(task: Task, changes: object, done: subprocess.CompletedProcess[str]) -> Verdict:
    said, is_as_planned = _last_lines(done), changes == task.changes(task.new_values)
    if done.returncode == 0:
        if is_as_planned and not task.is_refused:
            return Verdict(Grade.RIGHT)
        return Verdict(Grade.WRONG, f"it said that it was done, and the data changed by {changes}")
    if changes and "No step that changes anything was sent" in done.stdout:
        return Verdict(Grade.WRONG, f"it denied sending anything, and the data changed by {changes}")
    if changes and not is_as_planned:
        return Verdict(Grade.WRONG, f"it stopped, and the data changed by {changes}: {said}")
    if task.is_refused and "The app refused" in done.stdout:
        return Verdict(Grade.RIGHT)
    return Verdict(Grade.SHORT, said)


def _new_values(item: Input, pairs: Pairs, task: Task, stage: Stage) -> list[str]:
    """What a person who knows the task would give: each recorded value is swapped for its new one."""
    if item.type == "secret":
        return []
    if item.type == "path" and not item.examples and task.document:
        return [str(stage.documents / task.document[1])]
    examples = item.examples if item.column_of else item.examples[:1]
    values = [_renewed(example, pairs) for example in examples]
    if item.type == "path":
        # A recording may be older than this desktop, and may know a file by its name alone.
        return [str(stage.documents / value.rpartition("Documents")[2].lstrip("/")) for value in values]
    return values or [USER]


def _renewed(example: str, pairs: Pairs) -> str:
    for old, new in pairs:
        is_same_day = any(day in read_date(old) for day in read_date(example))
        if example.casefold() == old.casefold() or is_same_day:
            return new
    return next((example.replace(old, new) for old, new in pairs if old in example and not old.isdigit()), example)


def _secrets(skill: Skill) -> dict[str, str]:
    return {f"RECREPLAY_INPUT_{item.name.upper()}": PASSWORD for item in skill.inputs if item.type == "secret"}


def _move_front_window(stage: Stage) -> None:
    desktop = stage.desktop

    def geometry() -> list[str]:
        """A line for its place, and one for its size."""
        return desktop.run("xdotool", "getactivewindow", "getwindowgeometry").stdout.splitlines()[1:]

    before = geometry()
    desktop.run("wmctrl", "-r", ":ACTIVE:", "-b", "remove,maximized_vert,maximized_horz")

    def has_moved() -> bool:
        desktop.run("wmctrl", "-r", ":ACTIVE:", "-e", f"0,{_LEFT},{_TOP},{_WIDTH},{_HEIGHT}")
        # A terminal takes only whole lines and columns, so the size asked for may not be the one that it gets.
        return all(old != new for old, new in zip(before, geometry(), strict=True))

    until(has_moved, "the window to move")


def _last_lines(done: subprocess.CompletedProcess[str]) -> str:
    stop = next((line for line in done.stdout.splitlines() if line.startswith("Stopped")), "")
    return stop or " ".join(done.stderr.splitlines()[-2:])
