"""What the task was for, and what the recording leaves open."""

import re
from itertools import islice

from recreplay_core.patterns import regex
from recreplay_core.recording.labels import name_of
from recreplay_core.task.changes import PLAIN_VERBS, changes_in, starts_afresh
from recreplay_core.task.controls import is_only_a_verb
from recreplay_core.task.effects import UNSURE, is_in_a_document
from recreplay_core.task.model import FIELDS, Action, Aim, Change, Doubt, Goal, Move, Note, Outcome, Purpose, Verb
from recreplay_core.task.slips import CHOOSING_KEYS
from recreplay_core.task.speech import stated_goal
from recreplay_core.task.subjects import is_of_settings, record_of, row_acted_on
from recreplay_core.task.trail import with_next

_MOST_CHANGES = 200
"""One sentence names only a few, so a recording of thousands is judged by its first."""
_MOST_KINDS_OF_CHANGE = 4
_COOKIE_NOTICE = regex(r"(?:accept|allow|reject|decline|refuse)\b.{0,30}\bcookies\b", re.I)
"""Answering one is on the way to a task, and never the task."""
_NEED_A_NAME = {Verb.CLICK, Verb.CONTEXT, Verb.DRAG, Verb.TOGGLE, Verb.PICK}


def goal_of(moves: list[Move], notes: list[Note]) -> Goal:
    actions = [move.first for move in moves]
    changes = list(islice(changes_in(moves), _MOST_CHANGES))
    goal = _of_changes(changes) or _of_commands(actions) or _without_a_commit(actions)
    goal.stated = stated_goal(notes)
    return goal


def _is_telling(change: Change) -> bool:
    """A bare word on a button says too little: "Make" and "Place" are filters as well."""
    verb, commit = change.verb, change.commit
    if _COOKIE_NOTICE.search(commit.label):
        return False
    if verb and (change.noun or change.subjects or change.to or record_of(change.spot)):
        return True
    if commit.spot.parts:
        return bool(change.fields) or (is_only_a_verb(verb) and commit.role != "AXLink")
    return bool(change.fields and verb) and verb in PLAIN_VERBS | {"send", "edit"}


def _merged(changes: list[Change]) -> list[Change]:
    """The same thing done again is one change, if the records of both are named or those of neither."""
    merged: dict[object, Change] = {}
    for change, after in with_next(changes):
        if after and (after.subjects == change.subjects or after.commit.spot == change.commit.arrival):
            is_of_another = change.subjects and after.subjects not in ((), change.subjects)
            goes_on = after.verb == change.verb and (after.fields or after.subjects) and not is_of_another
            if goes_on and not change.fields:
                # It only opened the form or dialog that did the work.
                after.noun, after.subjects = after.noun or change.noun, after.subjects or change.subjects
                continue
            if (change.verb, after.verb, after.to) == ("edit", "save", ""):
                after.verb, after.fields = "edit", change.fields
                continue
        what = (change.verb, change.noun, change.to, change.is_new) if change.is_known else change.command
        same = merged.setdefault((what, change.commit.spot.site, change.commit.outcome), change)
        if same is not change:
            _add_to(same, change)
    return list(merged.values())


def _add_to(change: Change, again: Change) -> None:
    if again.is_known and again.subjects == change.subjects and (again.subjects or not again.is_new):
        # The last value of a field is the one that stays.
        change.fields = tuple({one.label or one: one for one in change.fields + again.fields}.values())
        return
    change.count += again.count
    change.subjects = tuple(dict.fromkeys(change.subjects + again.subjects)) if again.subjects else ()
    if change.is_new and not any(starts_afresh(change.fields[0], one) for one in again.fields):
        change.verb, change.is_new, change.subjects = "", False, ()


def _of_changes(every: list[Change]) -> Goal | None:
    def weight(one: Change) -> tuple[bool, bool, int, int]:
        return one.commit.outcome is Outcome.DONE, bool(one.verb), one.count, len(one.fields)

    changes = _merged(list(filter(_is_telling, every)))
    main = max(changes, key=weight, default=None)
    # Of many unlike presses, none stands out as the goal.
    is_a_jumble = len({one.verb for one in every}) > _MOST_KINDS_OF_CHANGE
    if main is None or (is_a_jumble and not main.fields and main.count == 1):
        return None
    return Goal(Aim.CHANGE, main.commit, (main, *(one for one in changes if one is not main)))


def _of_commands(actions: list[Action]) -> Goal | None:
    runs = [action for action in actions if action.verb is Verb.RUN][-_MOST_CHANGES:]
    runs = [run for run in runs if not re.fullmatch(r"cd [^&;]*", run.value)] or runs
    runs = [run for run in runs if run.writes] or runs
    runs = [run for run in runs if run.outcome is Outcome.DONE] or runs
    return Goal(Aim.COMMAND, runs[-1], commands=tuple(runs)) if runs else None


def _without_a_commit(actions: list[Action]) -> Goal:
    work = [action for action in actions if action.purpose is Purpose.WORK]
    if pastes := [action for action in work if action.source]:
        return Goal(Aim.TRANSFER, pastes[-1])
    if change := _unsent_change(work):
        return Goal(Aim.CHANGE, change.commit, (change,))
    if copies := [action for action in work if action.verb is Verb.COPY and action.value]:
        return Goal(Aim.TRANSFER, copies[-1])
    searches = [one for one in actions if one.purpose is Purpose.SEARCH or one.spot.query]
    if searches and any(action.value or action.spot.query for action in actions):
        return Goal(Aim.SEARCH, searches[-1])
    last = actions[-1] if actions else None
    signs_in = [action.purpose is Purpose.SIGN_IN for action in actions[-2:]] == [True, True]
    return Goal(Aim.SIGN_IN if signs_in else Aim.UNKNOWN, last)


def _unsent_change(work: list[Action]) -> Change | None:
    """What needs no button: text in a document, a form that only the screen shows, or a setting."""
    if typed := tuple(filter(is_in_a_document, work)):
        return Change(typed[-1], typed[-1].spot, "edit", subjects=typed[-1].spot.parts[:1], fields=typed)
    fields = tuple(one for one in work if _is_a_setting(one) or (one.verb is Verb.SEE and one.label))
    if not fields:
        return None
    change = Change(fields[-1], fields[-1].spot, fields=fields)
    if is_of_settings(change.spot):
        change.verb, change.noun = "update", "settings"
    elif not change.spot.is_web:
        # An app's dialog is of the item whose menu opened it.
        menus = [one for one in work if one.verb is Verb.MENU and one.time < fields[0].time]
        change.subjects = row_acted_on(menus[-1:])
        change.verb = "update" if change.subjects else ""
    return change


def _is_a_setting(field: Action) -> bool:
    """On other pages, a choice that nothing sends is as often a filter."""
    if field.verb not in FIELDS or not field.writes or (field.verb is Verb.ENTER and not field.messages):
        return False
    return bool(field.messages or not field.spot.is_web or is_of_settings(field.spot))


def doubts_of(actions: list[Action], goal: Goal) -> set[Doubt]:
    doubts = {doubt for action in actions if (doubt := _doubt_about(action))}
    only_typed = any(is_in_a_document(change.commit) for change in goal.changes)
    if only_typed or any(one.verb in FIELDS and one.effect is UNSURE and not one.messages for one in actions):
        doubts.add(Doubt.NOT_SAVED)
    if any(map(_went_unanswered, goal.changes)):
        doubts.add(Doubt.NOT_CONFIRMED)
    if goal.changes and not (goal.changes[0].is_known or goal.stated):
        doubts.add(Doubt.UNNAMED_CHANGE)
    may_have_changed = goal.aim is Aim.SEARCH and any(action.writes for action in actions)
    if (goal.aim is Aim.UNKNOWN or may_have_changed) and not goal.stated:
        doubts.add(Doubt.NO_PURPOSE)
    if not any(one.label or one.value.strip() or one.target.selectors or name_of(one.target) for one in actions):
        pages = {action.spot for action in actions if action.spot.page or action.spot.url}
        if Doubt.UNNAMED_CONTROL in doubts and not pages:
            doubts.add(Doubt.ONLY_POSITIONS)
        elif len(pages) < 2 and not any(action.writes for action in actions):
            doubts.add(Doubt.NOTHING_DONE)
    return doubts


def _doubt_about(action: Action) -> Doubt | None:
    verb = action.verb
    if (verb in FIELDS and action.is_unseen) or (action.value in CHOOSING_KEYS and verb is Verb.KEYS):
        return Doubt.UNSEEN_VALUE
    if verb is Verb.ANSWER and action.checked is None:
        return Doubt.UNSEEN_ANSWER
    if not action.label and verb in _NEED_A_NAME:
        return Doubt.UNNAMED_CONTROL
    return Doubt.INFERRED if action.is_inferred else None


def _went_unanswered(change: Change) -> bool:
    """A page may refuse a form in silence, and then looks as it does after this."""
    commit = change.commit
    stayed = commit.arrival in (None, commit.spot)
    sent_a_form = bool(change.fields) and commit.spot.is_web and commit not in change.fields
    return sent_a_form and stayed and not commit.messages and change.count == 1
