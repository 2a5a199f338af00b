"""Drafts a scenario from the mechanical facts of a recording. No describer has a say in its own rubric."""

import json
import re
from collections import Counter
from collections.abc import Iterable

from recreplay_core.privacy import PLACEHOLDER
from recreplay_core.recording import Event, Kind, Recording, chronological
from recreplay_core.recording.fields import FieldKey, FieldValues, field_key
from recreplay_core.recording.labels import label_of
from recreplay_core.recording.summary import summarise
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
_WORD = re.compile(r"[^\W\d_]{4,}")
_PASSING = frozenset({Kind.STARTED, Kind.ENDED, Kind.ERROR, Kind.SHORTCUT, Kind.SCREEN, Kind.TERMINAL_SCREEN})


def draft_scenario(recording: Recording, fixture: str) -> str:
    events = [event for event in chronological(recording.events) if event.kind not in _PASSING]
    title = re.sub(r"[-_]+", " ", recording.id).strip().capitalize()
    apps = Counter(event.app for event in events if event.kind != Kind.WINDOW) or Counter(e.app for e in events)
    order = _keywords(map(_milestone, events))
    groups = {
        "intent": [_keywords(_WORD.findall(f"{title} {''.join(order[-1:])}".lower()))],
        "order": [[keyword] for keyword in order],
        "mentions": [[keyword] for keyword in _keywords(_final_values(recording))],
    }
    rubric = [f"{key} = {_toml(value)}" for key, value in groups.items() if any(value)]
    rubric.append(f"steps = {{ min = 1, max = {min(max(len(events), 3), 20)} }}")
    if used := _keywords(app for app, _ in apps.most_common()):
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


def _milestone(event: Event) -> str:
    if event.kind == Kind.COMMAND:
        return " ".join(event.text.split()[:2])
    is_button = event.kind == Kind.CLICK and event.target and event.target.role == "AXButton"
    return label_of(event.target) if is_button else ""


def _final_values(recording: Recording) -> list[str]:
    """What each field held when it was submitted, and what was copied."""
    fields, done = FieldValues(), []
    filling: dict[FieldKey, str] = {}
    for event in chronological(recording.events):
        if (value := fields.after(event)) is not None:
            filling[field_key(event)] = value
        elif event.kind == Kind.SELECTION and event.items:
            filling[field_key(event)] = label_of(event.items[0])
        elif event.kind == Kind.CLIPBOARD:
            done.append(event.text)
        elif event.kind == Kind.SUBMIT or _milestone(event):
            done += filling.values()
            filling.clear()
    return [*done, *filling.values()]


def _keywords(texts: Iterable[str]) -> list[str]:
    short = (one_line(text) for text in texts if not PLACEHOLDER.search(text))
    return list(dict.fromkeys(text for text in short if 1 < len(text) <= _KEYWORD_LENGTH))[:_MOST_CHECKS]


def _toml(value: object) -> str:
    """JSON's strings and lists of them are valid TOML, once what is unprintable is gone."""
    return printable(json.dumps(value, ensure_ascii=False))
