"""What the task was for, and what the recording leaves open."""

from itertools import islice

from recreplay_core.patterns import regex
from recreplay_core.recording.labels import name_of
from recreplay_core.task.changes import PLAIN_VERBS, change_of, changes_in, way_to
from recreplay_core.task.effects import is_in_a_document
from recreplay_core.task.forms import last_values
from recreplay_core.task.model import FIELDS, UNSURE, Action, Aim, Change, Doubt, Goal, Move, Outcome, Purpose, Verb
from recreplay_core.task.slips import CHOOSING_KEYS
from recreplay_core.task.subjects import is_of_settings, new_name, record_of
from recreplay_core.task.trail import having

_MOST_READ = 200
"""One sentence names only a few changes, so a recording of thousands is judged by its first."""
_MOST_COMPARED = 20
_COOKIE_NOTICE = regex(r"(?i)(?:accept|allow|reject|decline|refuse)\b.{0,30}\bcookies\b")
"""Answering one is on the way to a task, and never the task."""
_NEED_A_NAME = {Verb.CLICK, Verb.CONTEXT, Verb.DRAG, Verb.TOGGLE, Verb.PICK}


def goal_of(actions: list[Action], moves: list[Move]) -> Goal:
    """The first kind of evidence that is present leads."""
    if changes := _main_changes(actions, moves):
        return Goal(Aim.CHANGE, changes[0].commit, changes)
    if runs := having({Verb.RUN}, actions)[-_MOST_READ:]:
        runs = [run for run in runs if run.writes] or runs
        runs = [run for run in runs if run.outcome is Outcome.DONE] or runs
        return Goal(Aim.COMMAND, runs[-1], commands=tuple(runs))
    work = [one for one in actions if one.purpose is Purpose.WORK]
    if pastes := [one for one in work if one.source]:
        return Goal(Aim.TRANSFER, pastes[-1])
    if ends := [end for end, one in enumerate(work, 1) if _saves_itself(one)]:
        change = change_of(way_to(work[: ends[-1]]))
        return Goal(Aim.CHANGE, change.commit, (change,))
    if copies := [one for one in work if one.verb is Verb.COPY and one.value]:
        return Goal(Aim.TRANSFER, copies[-1])
    searches = [one for one in actions if one.purpose is Purpose.SEARCH or one.spot.query]
    if searches and any(one.value or one.spot.query for one in actions):
        return Goal(Aim.SEARCH, searches[-1])
    signs_in = [one.purpose for one in actions[-2:]] == [Purpose.SIGN_IN] * 2
    return Goal(Aim.SIGN_IN if signs_in else Aim.UNKNOWN, actions[-1] if actions else None)


def _saves_itself(field: Action) -> bool:
    """Text in a document, a form that only the screen shows, or a setting. Other choices may be filters."""
    if field.verb not in FIELDS or not field.writes:
        return field.verb is Verb.SEE and field.writes
    is_a_setting = field.verb is not Verb.ENTER and (not field.spot.is_web or is_of_settings(field.spot))
    return is_a_setting or bool(field.messages) or is_in_a_document(field)


def _main_changes(actions: list[Action], moves: list[Move]) -> tuple[Change, ...]:
    """The same thing done again is one change. The weightiest comes first."""
    found = list(islice(changes_in(actions), _MOST_READ))
    changes: list[Change] = []
    for change in filter(_is_telling, found):
        if changes and _only_opened(changes[-1], change):
            opener = changes.pop()
            change.noun, change.subjects = change.noun or opener.noun, change.subjects or opener.subjects
        for earlier in reversed(changes[-_MOST_COMPARED:]):
            if _is_again(change, earlier, changes[-1]):
                _add_to(earlier, change)
                break
        else:
            changes.append(change)
    if len(found) == _MOST_READ:
        # Its loop counts the rounds that were not read.
        rounds = {move.first: move.actions for move in moves if move.loop}
        for change in (change for change in changes if change.count > 1):
            done = sum(one.outcome is Outcome.DONE for one in rounds.get(change.commit, ()))
            change.count, change.subjects = max(change.count, done), ()
    main = max(changes, key=_weight, default=None)
    return tuple(sorted(changes, key=lambda change: change is not main))


def _weight(change: Change) -> tuple[int, ...]:
    succeeded = change.commit.outcome is Outcome.DONE
    return succeeded, bool(change.verb), change.count, len(change.fields)


def _is_telling(change: Change) -> bool:
    """A bare word on a link, or on an untitled page, says too little: "Make" is a filter as well."""
    verb, commit = change.verb, change.commit
    if _COOKIE_NOTICE.search(commit.label):
        return False
    if verb and (change.noun or change.subjects or change.to or record_of(change.spot)):
        return True
    if commit.spot.parts:
        return bool(change.fields or (change.command and commit.role != "AXLink"))
    return bool(change.fields and verb) and verb in PLAIN_VERBS | {"send", "edit"}


def _only_opened(opener: Change, change: Change) -> bool:
    """A button may only open the form or dialog that does the work."""
    is_one_record = opener.subjects == change.subjects or opener.commit.arrival == change.commit.spot
    return is_one_record and opener.verb == change.verb and bool(change.fields) and not opener.fields


def _is_again(later: Change, change: Change, last: Change) -> bool:
    keeps_edits = (change.verb, later.verb, later.to) == ("edit", "save", "") and later.spot == change.spot
    if later.commit.is_retry or keeps_edits:
        return change is last
    if (later.spot.site, later.commit.outcome) != (change.spot.site, change.commit.outcome):
        return False
    if later.is_known and change.is_known:
        return (later.verb, later.to) == (change.verb, change.to) and later.noun in ("", change.noun)
    return later.command.partition(" and ")[0] == change.command.partition(" and ")[0]


def _add_to(change: Change, again: Change) -> None:
    # A row names its record with its other cells too.
    is_its_row = len(again.subjects) == 1 and again.subjects[0].partition(", ")[:1] == change.subjects
    is_the_same = again.subjects == change.subjects or is_its_row
    is_one_record = again.is_known and is_the_same and (again.subjects or not again.is_new)
    if is_one_record or again.commit.is_retry:
        # The last value of a field is the one that stays, even in a name.
        change.fields = last_values(change.fields + again.fields)
        change.commit, change.command = again.commit, again.command
        if change.is_new:
            change.subjects = new_name(change)
        return
    change.count += 1
    are_named = change.subjects and again.subjects
    change.subjects = tuple(dict.fromkeys(change.subjects + again.subjects)) if are_named else ()
    # Unless the form's first field shows that it was emptied, two saves may be of one record.
    held = {field.label: field.value for field in change.fields[:1]}
    refilled = [one for one in again.fields if one.label in held]
    if change.is_new and not any(one.before != held[one.label] or one.value.startswith("[") for one in refilled):
        change.verb, change.is_new, change.subjects = "", False, ()


def doubts_of(actions: list[Action], goal: Goal) -> set[Doubt]:
    doubts = set(filter(None, map(_doubt_about, having({*FIELDS, *_NEED_A_NAME, Verb.KEYS, Verb.ANSWER}, actions))))
    doubts |= {Doubt.INFERRED for action in actions if action.is_inferred}
    for change in goal.changes:
        commit = change.commit
        if is_in_a_document(commit):
            doubts.add(Doubt.NOT_SAVED)
        # A page may refuse a form in silence, and then looks as it does after this.
        is_unanswered = commit.landing == commit.spot and not commit.messages and commit.spot.is_web
        if is_unanswered and change.fields and commit not in change.fields and change.count == 1:
            doubts.add(Doubt.NOT_CONFIRMED)
    writes = any(action.writes for action in actions)
    if not (goal.stated or all(change.is_known for change in goal.changes)):
        doubts.add(Doubt.UNNAMED_CHANGE)
    if (goal.aim is Aim.UNKNOWN or (goal.aim is Aim.SEARCH and writes)) and not goal.stated:
        doubts.add(Doubt.NO_PURPOSE)
    if not any(one.value.strip() or one.label or one.target.selectors or name_of(one.target) for one in actions):
        pages = {action.spot for action in actions if action.spot.page or action.spot.url}
        if Doubt.UNNAMED_CONTROL in doubts and not pages:
            doubts.add(Doubt.ONLY_POSITIONS)
        elif len(pages) < 2 and not writes:
            doubts.add(Doubt.NOTHING_DONE)
    return doubts


def _doubt_about(action: Action) -> Doubt | None:
    verb = action.verb
    if (verb in FIELDS and action.is_unseen) or (action.value in CHOOSING_KEYS and verb is Verb.KEYS):
        return Doubt.UNSEEN_VALUE
    if action.checked is None and verb is Verb.ANSWER:
        return Doubt.UNSEEN_ANSWER
    if not action.label and verb in _NEED_A_NAME:
        return Doubt.UNNAMED_CONTROL
    return Doubt.NOT_SAVED if verb in FIELDS and action.effect is UNSURE and not action.messages else None
