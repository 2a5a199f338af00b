"""What the task was for."""

from itertools import islice

from recreplay_core.patterns import regex
from recreplay_core.task.cancels import is_a_cancel
from recreplay_core.task.changes import PLAIN_VERBS, change_of, changes_in, way_to
from recreplay_core.task.controls import Sense, first_command
from recreplay_core.task.effects import is_in_a_document
from recreplay_core.task.forms import last_values
from recreplay_core.task.model import FIELDS, Action, Aim, Change, Goal, Move, Outcome, Purpose, Verb
from recreplay_core.task.outcomes import answer_to
from recreplay_core.task.subjects import cells_beside, is_of_settings, new_name, record_of
from recreplay_core.task.trail import having

_MOST_READ = 200
"""One sentence names only a few changes, so a recording of thousands is judged by its first."""
_MOST_COMPARED = 20
_COOKIE_NOTICE = regex(r"(?i)(?:accept|allow|reject|decline|refuse)\b.{0,30}\bcookies\b")
"""Answering one is on the way to a task, and never the task."""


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
    if (ends := [end for end, one in enumerate(work, 1) if saves_itself(one)]) and not is_a_cancel(work[-1]):
        change = change_of(way_to(work[: ends[-1]]))
        return Goal(Aim.CHANGE, change.commit, (change,))
    if copies := [one for one in work if one.verb is Verb.COPY and one.value]:
        return Goal(Aim.TRANSFER, copies[-1])
    searches = [one for one in actions if one.purpose is Purpose.SEARCH or one.spot.query]
    if searches and any(one.value or one.spot.query for one in actions):
        return Goal(Aim.SEARCH, searches[-1])
    signs_in = [one.purpose for one in actions[-2:]] == [Purpose.SIGN_IN] * 2
    return Goal(Aim.SIGN_IN if signs_in else Aim.UNKNOWN, actions[-1] if actions else None)


def saves_itself(field: Action) -> bool:
    if field.verb not in FIELDS or not field.writes:
        return field.verb is Verb.SEE and field.writes
    is_a_setting = field.verb is not Verb.ENTER and (not field.spot.is_web or is_of_settings(field.spot))
    is_an_upload = field.verb is Verb.ATTACH and field.label_verb == "upload"
    return is_a_setting or is_an_upload or bool(field.messages) or is_in_a_document(field)


def _main_changes(actions: list[Action], moves: list[Move]) -> tuple[Change, ...]:
    """The same thing done again is one change. The weightiest comes first."""
    found = list(islice(changes_in(actions), _MOST_READ))
    changes: list[Change] = []
    for change in filter(_is_telling, found):
        if changes and _only_opened(changes[-1], change):
            opener = changes.pop()
            change.noun, change.subjects = change.noun or opener.noun, change.subjects or opener.subjects
            change.values, change.actions = change.fields, change.actions | opener.actions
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
            change.count, change.subjects, change.values = max(change.count, done), (), ()
    main = max(changes, key=_weight, default=None)
    return tuple(sorted(changes, key=lambda change: change is not main))


def _weight(change: Change) -> tuple[int, ...]:
    return (
        change.commit.outcome is Outcome.DONE and not change.commit.is_in_doubt,
        bool(change.verb),
        change.count,
        len(change.fields),
    )


def _is_telling(change: Change) -> bool:
    """A bare word on a link, or on an untitled page, says too little: "Make" is a filter as well."""
    verb, commit = change.verb, change.commit
    if _COOKIE_NOTICE.search(commit.label):
        return False
    if answer_to(commit) or (verb and (change.noun or change.subjects or change.to or record_of(change.spot))):
        return True
    if commit.spot.parts:
        return bool(change.fields or (change.command and commit.role != "AXLink"))
    return bool(change.fields and verb) and verb in PLAIN_VERBS | {"send", "edit"}


def _only_opened(opener: Change, change: Change) -> bool:
    """A button may only open the form or dialog that does the work."""
    # What follows a link may be said of the page that it led to.
    is_a_link_to_it = opener.commit.role == "AXLink" and opener.commit.arrival == change.commit.spot
    is_answered = opener.commit.messages and not is_a_link_to_it
    if opener.fields or is_answered or opener.verb != change.verb or not change.fields:
        return False
    is_its_form = opener.commit.arrival == change.commit.spot or (change.commit.messages and not change.subjects)
    return bool(is_its_form) or opener.subjects in ((), change.subjects)


def _is_again(later: Change, change: Change, last: Change) -> bool:
    keeps_edits = (change.verb, later.verb, later.to) == ("edit", "save", "") and later.spot == change.spot
    if later.commit.is_retry or keeps_edits:
        return change is last
    if later.spot.site != change.spot.site or _ending(later) != _ending(change):
        return False
    is_one_button = first_command(later.command) == first_command(change.command)
    is_its_own = change.is_new or (change.commit.verb is Verb.CLICK and change.commit.sense is Sense.UNKNOWN)
    if later.is_known and change.is_known and (is_one_button or not is_its_own):
        return (later.verb, later.to) == (change.verb, change.to) and later.noun in ("", change.noun)
    return is_one_button


def _ending(change: Change) -> tuple[Outcome, bool]:
    return change.commit.outcome, change.commit.is_in_doubt


def _add_to(change: Change, again: Change) -> None:
    change.actions |= again.actions
    # A record that was picked by its name may be picked again by its row, which has other cells too.
    is_its_row = again.row and not change.row and tuple(cells_beside(again.row)[:1]) == change.subjects
    is_the_same = again.subjects == change.subjects or is_its_row
    is_one_record = again.is_known and is_the_same and (again.subjects or not again.is_new)
    if is_one_record or again.commit.is_retry:
        change.fields = last_values(change.fields + again.fields)
        change.values = last_values(change.values + again.values)
        change.commit, change.command = again.commit, again.command
        if change.is_new:
            change.subjects = new_name(change)
        return
    change.count += 1
    set_again = {(one.label, one.value, one.checked) for one in again.values}
    change.values = tuple(one for one in change.values if (one.label, one.value, one.checked) in set_again)
    are_named = change.subjects and again.subjects
    change.subjects = tuple(dict.fromkeys(change.subjects + again.subjects)) if are_named else ()
    # Unless the form's first field shows that it was emptied, two saves may be of one record.
    held = {field.label: field.value for field in change.fields[:1]}
    refilled = [one for one in again.fields if one.label in held]
    if change.is_new and not any(one.before != held[one.label] or one.value.startswith("[") for one in refilled):
        change.verb, change.is_new, change.subjects = "", False, ()
