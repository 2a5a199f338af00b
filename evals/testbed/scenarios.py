"""Makes scenarios of the test bed's recordings. Usage: python -m evals.testbed.scenarios [FOLDER]

A new rubric comes from its task, and no describer takes part. One that exists is kept.
"""

import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

from evals.testbed.apps.base import PASSWORD
from evals.testbed.desktop import HOME_PREFIX
from evals.testbed.judge import spellings
from evals.testbed.stage import Task
from evals.testbed.tasks import TASKS
from recreplay_core.loading import load_recording
from recreplay_core.recording import write_recording
from recreplay_core.recording.wire import EVENTS_FILE
from recreplay_core.scoring.language.verbs import ACTS
from recreplay_core.scoring.matching import ACT_PREFIX

_ROOT = Path(__file__).parents[2]
_HOME = re.compile(rf"({re.escape(tempfile.gettempdir())}/)?{HOME_PREFIX}\w+")


def add_scenario(task: Task, recorded: Path) -> None:
    name = f"testbed-{task.name}"
    with tempfile.TemporaryDirectory() as scratch:
        events = shutil.copytree(recorded, Path(scratch, name)) / EVENTS_FILE
        # The virtual desktop's home folder has a random name, in this machine's folder for temporary files.
        text = _HOME.sub(lambda home: "/home/sam" if home[1] else "sam", events.read_text(encoding="utf-8"))
        events.write_text(text, encoding="utf-8")
        recording = load_recording(events.parent, trees=False)
    recording.id = name
    write_recording(recording, _ROOT / "fixtures" / name)
    if not (scenario := _ROOT / f"evals/scenarios/{name}.toml").exists():
        scenario.write_text(_scenario(task, name, text), encoding="utf-8")


def _scenario(task: Task, name: str, recorded: str) -> str:
    head = {
        "title": task.name.replace("-", " ").capitalize(),
        "truth": task.truth.format_map(task.values),
        "fixture": f"../../fixtures/{name}",
        "tags": ["testbed", "codex", *task.tags],
    }
    rubric = {
        "intent": intent_groups(task),
        "mentions": [spellings(value) for value in task.values.values()],
        # A rubric also forbids these in a step's title, which may rightly quote what was on the screen.
        "forbidden": [word for word in task.never if word.casefold() not in recorded.casefold()],
        "secrets": [PASSWORD] if "sign-in" in task.tags else [],
        "threshold": 1.0,
    }
    return f"{_toml(head)}\n[rubric]\n{_toml(rubric)}"


def intent_groups(task: Task) -> list[list[str]]:
    """A task lists how its verbs begin. A rubric names their kinds of act, so that any wording passes."""
    starts, *subjects = task.intent
    kinds: list[str] = []
    for start in starts:
        if not _is_covered(start, kinds):
            kinds += [kind for kind in ACTS if kind.startswith(start)]
    others = [start for start in starts if not _is_covered(start, kinds)]
    return [[*(ACT_PREFIX + kind for kind in kinds), *others], *subjects]


def _is_covered(start: str, kinds: list[str]) -> bool:
    return any(verb.startswith(start) for kind in kinds for verb in f"{ACTS[kind].verbs} {ACTS[kind].loosely}".split())


def _toml(table: dict[str, object]) -> str:
    return "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in table.items() if value)


if __name__ == "__main__":
    recordings = Path(sys.argv[1] if sys.argv[1:] else "reports/testbed")
    for task in TASKS.values():
        if (recordings / task.name).is_dir():
            add_scenario(task, recordings / task.name)
