"""What the task was for, and what the recording leaves open."""

import re
from itertools import islice

from recreplay_core.patterns import regex
from recreplay_core.recording.labels import name_of
from recreplay_core.task.accounts import PLAIN_VERBS
from recreplay_core.task.changes import changes_in
from recreplay_core.task.commands import purpose_of
from recreplay_core.task.controls import is_only_a_verb, thing_named, verb_of_title
from recreplay_core.task.effects import is_in_a_document
from recreplay_core.task.model import (
    FIELDS,
    Action,
    Aim,
    Change,
    Doubt,
    Effect,
    Goal,
    Move,
    Note,
    Outcome,
    Purpose,
    Verb,
)  # fmt: skip
from recreplay_core.task.speech import heading_of, stated_goal
from recreplay_core.task.subjects import name_given

_MOST_CHANGES = 200
"""One sentence names only a few, so a recording of thousands is judged by its first."""
_MOST_KINDS_OF_CHANGE = 4
_COOKIE_NOTICE = regex(r"(?:accept|allow|reject|decline|refuse)\b.{0,30}\bcookies\b", re.IGNORECASE)
"""Answering one is on the way to a task, and never the task."""
_ARROWS = frozenset({"up", "down", "left", "right", "space"})
_NAMELESS = frozenset({Verb.CLICK, Verb.CONTEXT, Verb.DRAG, Verb.TOGGLE, Verb.PICK})


def goal_of(moves: list[Move], notes: list[Note]) -> Goal:
    actions = [move.first for move in moves]
    goal = (
        _of_changes(list(islice(changes_in(moves), _MOST_CHANGES)))
        or _of_commands(actions)
        or _without_a_commit(actions)
    )
    goal.stated, goal.heading = stated_goal(notes), heading_of(notes, actions)
    return goal


def _is_telling(change: Change) -> bool:
    """A bare word on a button says too little: "Make" and "Place" are filters as well."""
    if _COOKIE_NOTICE.search(change.commit.label):
        return False
    if change.verb and (change.noun or change.subjects or change.to):
        return True
    if is_only_a_verb(change.verb) and change.commit.spot.parts and change.commit.role == "AXButton":
        return True
    sends = change.verb in (PLAIN_VERBS | {"send", "edit"}) - {""}
    return bool(change.fields) and (sends or bool(change.commit.spot.parts))


def _merged(changes: list[Change]) -> list[Change]:
    """The same thing done to several records is one change."""
    merged: dict[tuple[str, str, str, bool], Change] = {}
    for change, after in zip(changes, [*changes[1:], None], strict=False):
        if after and not change.fields and (change.verb, change.subjects) == (after.verb, after.subjects):
            # It only opened the dialog that did the work.
            continue
        if after and (change.verb, after.verb, after.to) == ("edit", "save", "") and change.subjects == after.subjects:
            after.verb, after.fields = "edit", change.fields
            continue
        same = merged.setdefault((change.verb, change.noun, change.to, change.is_new), change)
        if same is change:
            continue
        if change.subjects != same.subjects or change.is_new:
            same.count += change.count if change.commit.outcome is Outcome.DONE else 0
            same.subjects += tuple(name for name in change.subjects if name not in same.subjects)
        else:
            same.fields += change.fields
    return list(merged.values())


def _of_changes(every: list[Change]) -> Goal | None:
    def weight(change: Change) -> tuple[bool, bool, int, int]:
        return change.commit.outcome is Outcome.DONE, bool(change.verb), change.count, len(change.fields)

    changes = _merged(list(filter(_is_telling, every)))
    main = max(changes, key=weight, default=None)
    # Of many unlike presses, none stands out as the goal.
    if main is None or (
        not main.fields and main.count == 1 and len({one.verb for one in every}) > _MOST_KINDS_OF_CHANGE
    ):
        return None
    others = [change for change in changes if change is not main]
    return Goal(Aim.CHANGE, main.commit, main.verb, main.noun, (main, *others))


def _of_commands(actions: list[Action]) -> Goal | None:
    runs = [action for action in actions if action.verb is Verb.RUN][-_MOST_CHANGES:]
    runs = [run for run in runs if run.writes or not run.value.startswith("cd ") or "&" in run.value] or runs
    worked = [run for run in runs if run.outcome is Outcome.DONE]
    telling = [run for run in worked if run.writes] or [run for run in runs if run.writes] or worked or runs
    if not telling:
        return None
    changes = [Change(run, *purpose_of(run.value)[1:]) for run in telling]
    main = min(reversed(changes), key=lambda change: purpose_of(change.commit.value)[0])
    others = [change for change in changes if change is not main]
    return Goal(Aim.COMMAND, main.commit, main.verb, main.noun, (main, *others))


def _without_a_commit(actions: list[Action]) -> Goal:
    work = [action for action in actions if action.purpose is Purpose.WORK]
    if pastes := [action for action in work if action.source]:
        return Goal(Aim.TRANSFER, pastes[-1], "copy")
    if typed := tuple(action for action in work if is_in_a_document(action)):
        change = Change(typed[-1], "edit", subjects=typed[-1].spot.parts[:1], fields=typed)
        return Goal(Aim.CHANGE, typed[-1], "edit", changes=(change,))
    if seen := tuple(action for action in work if action.verb is Verb.SEE and action.label):
        page = next((part for part in seen[0].spot.parts if verb_of_title(part) in ("add", "create")), "")
        change = Change(seen[-1], "enter", thing_named(page), is_new=bool(page), fields=seen)
        change.subjects = name_given(change) if page else ()
        return Goal(Aim.CHANGE, seen[-1], change.verb, change.noun, (change,))
    searches = [action for action in actions if action.purpose is Purpose.SEARCH or action.spot.query]
    if copies := [action for action in work if action.verb is Verb.COPY and action.value]:
        return Goal(Aim.TRANSFER, copies[-1], "copy")
    if searches and any(action.value or action.spot.query for action in actions):
        return Goal(Aim.SEARCH, searches[-1], "search")
    sign_ins = [action for action in actions if action.purpose is Purpose.SIGN_IN]
    if any(action.verb in FIELDS for action in sign_ins) and actions[-1] is sign_ins[-1]:
        return Goal(Aim.SIGN_IN, sign_ins[-1], "sign in")
    return Goal(Aim.UNKNOWN, actions[-1] if actions else None)


def doubts_of(actions: list[Action], goal: Goal) -> set[Doubt]:
    doubts = set()
    for action in actions:
        if not action.label and action.verb in _NAMELESS:
            doubts.add(Doubt.UNNAMED_CONTROL)
        elif action.effect is Effect.UNSURE and action.verb is not Verb.RUN:
            doubts.add(Doubt.NOT_SAVED if action.verb in FIELDS else Doubt.UNSURE_EFFECT)
        if action.is_inferred:
            doubts.add(Doubt.INFERRED)
        if action.value in _ARROWS if action.verb is Verb.KEYS else action.verb in FIELDS and is_unseen(action):
            doubts.add(Doubt.UNSEEN_VALUE)
    if not (goal.stated or goal.heading) and (
        goal.aim is Aim.UNKNOWN or (goal.aim is Aim.SEARCH and any(action.writes for action in actions))
    ):
        doubts.add(Doubt.NO_PURPOSE)
    if not any(action.label or action.value.strip() or _can_be_found(action) for action in actions):
        pages = {action.spot for action in actions if action.spot.page or action.spot.url}
        if Doubt.UNNAMED_CONTROL in doubts and not pages:
            doubts.add(Doubt.ONLY_POSITIONS)
        elif len(pages) < 2 and not any(action.writes for action in actions):
            doubts.add(Doubt.NOTHING_DONE)
    return doubts


def is_unseen(field: Action) -> bool:
    if field.verb is Verb.ATTACH:
        return not field.files
    if field.verb is Verb.PICK:
        return not field.checked
    day_only = len(field.path) > 1 and field.value.isdecimal()
    return field.is_unseen or (field.verb is Verb.CHOOSE and (day_only or not field.value))


def _can_be_found(action: Action) -> bool:
    return bool(name_of(action.target) or (action.target and action.target.selectors))
