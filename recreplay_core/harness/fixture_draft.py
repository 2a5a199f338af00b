"""Drafts a scenario: the truth from the raw events, and checks of only what the person kept."""

import json
import re
from collections.abc import Iterable
from pathlib import PureWindowsPath

from recreplay_core.patterns import regex
from recreplay_core.privacy import PLACEHOLDER
from recreplay_core.recording import Event, Kind, Recording, chronological
from recreplay_core.recording.fields import field_key
from recreplay_core.recording.summary import summarise
from recreplay_core.scoring.language.verbs import ACTS
from recreplay_core.scoring.matching import ACT_PREFIX
from recreplay_core.task import Task, build_task
from recreplay_core.task.commands import operation
from recreplay_core.task.controls import reading_of
from recreplay_core.task.model import Action, Effect, Outcome, Purpose, Verb
from recreplay_core.text import one_line, printable

_TEMPLATE = """\
# Drafted from the recording's facts. Say what the task was, keep the checks that any right account of it must
# meet, and then delete the next line. Until then the scenario is shown but not counted.
draft = true
title = {title}
truth = \"\"\"
{truth}\"\"\"
fixture = {fixture}

[rubric]
{rubric}
"""
_MOST_FACTS = 40
_MOST_CHECKS = 6
_KEYWORD_LENGTH = 40
_WORD = regex(r"[^\W\d_]{4,}")
_PASSING = frozenset({Kind.STARTED, Kind.ENDED, Kind.ERROR, Kind.SHORTCUT, Kind.SCREEN, Kind.TERMINAL_SCREEN})


def draft_scenario(recording: Recording, fixture: str) -> str:
    events = [event for event in chronological(recording.events) if event.kind not in _PASSING]
    title = re.sub(r"[-_]+", " ", recording.id).strip().capitalize()
    task = build_task(recording)
    done = [move.first for move in task.moves if move.first.outcome is Outcome.DONE]
    milestones = {group[0]: group for action in done if (group := _keywords(_milestone(action)))}
    groups = {
        "intent": [_keywords(_subjects(task))],
        "order": list(milestones.values())[-_MOST_CHECKS:],
        "mentions": [[keyword] for keyword in _keywords(map(_kept_value, done))],
    }
    rubric = [f"{key} = {_toml(value)}" for key, value in groups.items() if any(value)]
    fewest, most = (
        int(any(action.label or action.value for action in done)),
        max(min(len(events), 20), len(task.moves)),
    )
    rubric.append(f"steps = {{ min = {fewest}, max = {max(most, 3)} }}")
    if used := _keywords(action.spot.app for action in done if action.verb is not Verb.VISIT):
        rubric.append(f"apps = {_toml(used)}")
    truth = "\n".join(_toml(fact)[1:-1] for fact in _facts(events))
    return _TEMPLATE.format(title=_toml(title), truth=truth, fixture=_toml(fixture), rubric="\n".join(rubric))


def _facts(events: list[Event]) -> list[str]:
    facts: list[str] = []
    for event, following in zip(events, [*events[1:], None], strict=False):
        is_passing_through = following and following.kind in (event.kind, Kind.TEXT)
        if event.kind == Kind.WINDOW:
            facts += [] if following and following.kind == Kind.WINDOW else [f"In {_place(event)}:"]
        elif not (is_passing_through and following and event.target and field_key(event) == field_key(following)):
            facts.append(f"- {summarise(event, 80)}")
    return facts if len(facts) <= _MOST_FACTS else [*facts[: _MOST_FACTS - 10], "…", *facts[-9:]]


def _place(event: Event) -> str:
    return one_line(", ".join(filter(None, [event.app, event.window and f"“{event.window}”"])), 100)


def _subjects(task: Task) -> list[str]:
    """What the task was about, in the recording's words. An intent must have one of them."""
    main = task.goal.main
    if task.goal.stated or main is None:
        return sorted(_WORD.findall(task.goal.stated), key=len, reverse=True)
    if main.verb is Verb.RUN:
        return [*operation(main.value).split(), PureWindowsPath(main.terminal.cwd).name if main.terminal else ""]
    names: list[str] = []
    for change in task.goal.changes[:1]:
        entered = [field.value for field in change.fields[:1] if change.is_new]
        names = [change.noun, *(change.subjects[:1] or entered), change.to]
    return names if any(names) else [*main.spot.parts[:1], main.spot.site_name]


def _milestone(action: Action) -> list[str]:
    """The ways to name a write: by its command, or by its button or that button's kind of act."""
    if action.verb is Verb.RUN:
        return [operation(action.value)] if action.writes else []
    verb = reading_of(action.label).verb if action.verb in (Verb.CLICK, Verb.MENU) else ""
    if not verb or action.effect is not Effect.WRITE:
        return []
    return [action.label, ACT_PREFIX + verb if verb in ACTS else verb]


def _kept_value(action: Action) -> str:
    """Nothing that was replaced, undone, cancelled or only typed to bring up a suggestion."""
    if action.purpose is not Purpose.WORK or action.is_unseen:
        return ""
    if action.verb is Verb.ATTACH:
        return PureWindowsPath(action.files[0]).name
    if action.change:
        return action.change.added
    # An account of a copied row or sentence may well put it in other words.
    is_one_value = action.verb is Verb.COPY and len(action.value.split()) == 1
    return action.value if is_one_value or action.verb in (Verb.ENTER, Verb.CHOOSE) else ""


def _keywords(texts: Iterable[str]) -> list[str]:
    short = (one_line(text) for text in texts if not PLACEHOLDER.search(text))
    distinct = {text.casefold(): text for text in short if 1 < len(text) <= _KEYWORD_LENGTH}
    return list(distinct.values())[:_MOST_CHECKS]


def _toml(value: object) -> str:
    """JSON's strings and lists of them are valid TOML, once what is unprintable is gone."""
    return printable(json.dumps(value, ensure_ascii=False))
