"""Finds the writes that the rest of a task leads up to, and says what each did."""

from collections.abc import Iterator

from recreplay_core.english import singular
from recreplay_core.recording.urls import path_of
from recreplay_core.task import subjects
from recreplay_core.task.controls import Sense, reading_of, verb_of_title
from recreplay_core.task.effects import SAVE_KEYS, is_in_a_document
from recreplay_core.task.kinds import PLAIN_VERBS, SENDING, change_told
from recreplay_core.task.model import FIELDS, PRESSES, Action, Change, Effect, Move, Outcome, Purpose, Verb
from recreplay_core.task.places import WRITTEN_IN, AppKind, Spot
from recreplay_core.task.trail import with_next

_LOOKED_BACK = 60
_SENDS_OUT = SENDING | {"export", "print", "share", "download", "upload", "rename", "move"}
"""What is done with a document, and not to its text."""


def changes_in(moves: list[Move]) -> Iterator[Change]:
    """In the order done. A confirmation is part of the write that asked for it."""
    actions = [move.first for move in moves]
    start, change = 0, None
    for index, (action, after) in enumerate(with_next(actions)):
        if not (action.writes and _is_a_commit(action, actions[index - 1] if index > start else None, after)):
            continue
        recent = actions[max(0, index - _LOOKED_BACK) : index]
        earlier = [one for one in recent if one.spot.site == action.spot.site]
        work = [one for one in earlier if one.time >= actions[start].time and one.purpose is Purpose.WORK]
        if action.is_retry and change:
            again = {one.label: one for one in (*change.fields, *work) if one.verb in FIELDS and one.label}
            change.commit, change.fields = action, tuple(again.values()) or change.fields
            if change.is_new:
                subjects.name_the_new_record(change, action.spot)
        else:
            change = _change(action, work, earlier)
            _count_rounds(change, moves[start : index + 1])
            yield change
        start = index + 1


def confirms(action: Action, asked: Action) -> bool:
    """Whether the action answers the question that the write before it raised."""
    reading = reading_of(action.label if action.verb is Verb.CLICK else "")
    if action.verb is Verb.ANSWER or reading.sense is Sense.AGREE or reading.verb == "confirm":
        return asked.writes
    is_elsewhere = (action.spot, action.label) != (asked.spot, asked.label)
    in_a_dialog = is_elsewhere or (action.target and action.target.dialog)
    same_verb = asked.writes and reading.verb == reading_of(asked.label).verb != ""
    return same_verb and bool(in_a_dialog or reading.verb in ("delete", "remove"))


def _is_a_commit(action: Action, before: Action | None, after: Action | None) -> bool:
    if action.verb not in PRESSES:
        return action.verb is Verb.DRAG and action.effect is Effect.WRITE
    # It may only lead to a question: a confirmation, or the name to save under.
    page = action.arrival.page if action.arrival and action.arrival.page != action.spot.page else ""
    asks = verb_of_title(page) in ("save", "delete", "remove", "export") or page.lower().startswith("are you sure")
    opens_a_dialog = after is not None and after.spot != action.spot and action.label.endswith(("...", "…"))
    if asks or opens_a_dialog or (after and after.writes and confirms(after, action)):
        return False
    if action.verb is Verb.SUBMIT and not action.arrival and (action.spot.kind in WRITTEN_IN or not action.spot.app):
        # It only ends a line or a cell.
        return False
    if action.effect is Effect.WRITE or (before and confirms(action, before)):
        return True
    # A button of unknown meaning that ends a form sends it.
    ends_a_form = before is not None and before.verb in FIELDS and before.purpose is Purpose.WORK
    return ends_a_form and action.role == "AXButton" and not (after and after.verb in FIELDS | PRESSES)


def _count_rounds(change: Change, moves: list[Move]) -> None:
    """`moves` lead up to the change's commit, and end with it."""
    commits = [commit for commit in moves[-1].actions if commit.outcome is Outcome.DONE]
    if change.verb == "edit":
        # One save of a document keeps every round of a loop before it.
        typed = [field for move in moves if move.first in change.fields for field in move.actions]
        change.fields = tuple(sorted(typed, key=lambda field: field.time))
    records = {subjects.record_of(commit.spot) for commit in commits[:_LOOKED_BACK]}
    if records != set(change.subjects) or change.verb not in ("edit", "save", "update"):
        change.count = max(len(commits), 1)


def _change(commit: Action, work: list[Action], earlier: list[Action]) -> Change:
    """`work` is what was done on the site since the last write, and `earlier` goes further back."""
    if commit.verb is Verb.DRAG:
        return Change(commit, "move", subjects=(commit.label,), to=commit.value)
    spot = _place_of_record(commit, work, earlier)
    change = change_told(commit, spot, work)
    change.fields = tuple(one for one in work if one.verb in FIELDS or one.verb is Verb.PASTE)
    names = [one.value for one in change.fields if one.verb is Verb.ENTER and not is_in_a_document(one)]
    saves_as = verb_of_title(commit.spot.page) == "save" and not spot.is_web
    if names and (change.verb == "rename" or saves_as):
        change.to = names[-1]
    is_a_document = not spot.is_web and (spot.kind in WRITTEN_IN or commit.value in SAVE_KEYS)
    if is_a_document and change.verb not in _SENDS_OUT:
        verb = "save" if change.to or (change.verb == "save" and not change.fields) else "edit"
        return Change(commit, verb, subjects=spot.parts[:1], fields=change.fields, to=change.to)
    if change.is_new and change.fields:
        subjects.name_the_new_record(change, spot)
        return change
    # A file manager's title names the folder, and not what was changed in it.
    subjects.name_the_record(change, Spot() if spot.kind is AppKind.FILES else spot, work, earlier)
    page, folder = spot.page.lower(), path_of(spot.url)[-1]
    overwrites = any(field.before for field in change.fields if field.verb is Verb.ENTER)
    exists = change.subjects or overwrites or subjects.is_of_settings(spot)
    if exists and change.fields and change.verb in PLAIN_VERBS and not (change.to or change.is_new):
        change.verb = "update"
    if change.verb == "update" and not (change.subjects or change.noun):
        # The title of a list says what it lists, and so does a word that it shares with its address.
        kind = page if subjects.is_a_list(spot.page) else folder if folder in page.split() else ""
        change.noun = "settings" if subjects.is_of_settings(spot) else singular(kind)
    return change


def _place_of_record(commit: Action, work: list[Action], earlier: list[Action]) -> Spot:
    """A confirmation or an app's dialog has a title of its own. The record is where it was opened."""
    if work and confirms(commit, work[-1]):
        return work[-1].spot
    spot = commit.spot
    for one in reversed(earlier) if not spot.is_web else ():
        # A dialog is opened by a click or a key. A window that a double click opened is the document.
        if one.arrival == spot and not one.is_return and one.clicks == 1 and commit.verb is not Verb.KEYS:
            spot = one.spot
    return spot
