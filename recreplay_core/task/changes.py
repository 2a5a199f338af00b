"""Finds the writes that the rest of a task leads up to, and says what each did."""

from collections.abc import Iterator
from pathlib import PurePath

from recreplay_core.english import singular
from recreplay_core.patterns import regex
from recreplay_core.recording.urls import path_of
from recreplay_core.task.controls import MAKING, Sense, thing_named, verb_of, verb_of_title
from recreplay_core.task.effects import DELETE_KEYS, SAVE_KEYS, leaves_the_page
from recreplay_core.task.model import CLICKS, FIELDS, PRESSES, Action, Change, Effect, Move, Outcome, Purpose, Verb
from recreplay_core.task.places import WRITTEN_IN, AppKind, Spot
from recreplay_core.task.subjects import is_a_bulk_action, is_of_settings, name_in, name_the_record, record_of
from recreplay_core.task.trail import with_next

_LOOKED_BACK = 60
_ERASING = {"delete", "remove"}
_SENDING = {"send", "post", "publish"}
_SENDS_OUT = _SENDING | {"export", "print", "share", "download", "upload", "rename", "move"}
"""What is done with a document, and not to its text."""
PLAIN_VERBS = {"", "save", "submit", "confirm", "update", "finish"}
"""They send whatever form is open, so the form says more."""
_ANY_RECORD = {"", "page", "item", "record", "entry", "object"}
_DESTINATION = regex(r"(?i) (?:to|into|as) (?:my |your |the |an? )?(\w[^,]*?)(?: for | by |,|[.…]*$)")
_A_PLAIN_WORD = regex(r"(?!admin|dashboard|portal|manage|console|public|index|home|settings)[a-z]{4,20}")
_AS_A_NEW_ONE = regex(r"(?i) as (?:a )?(?:new|copy)\b")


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
                name_the_record(change, work)
        else:
            change = _change(action, _way_to(work), earlier)
            _count_rounds(change, moves[start : index + 1])
            yield change
        start = index + 1


def confirms(action: Action, asked: Action) -> bool:
    """Whether the action answers the question that the write before it raised."""
    if not asked.writes or action.verb is not Verb.CLICK:
        return asked.writes and action.verb is Verb.ANSWER
    if action.sense is Sense.AGREE or (verb := action.label_verb) == "confirm":
        return True
    in_a_dialog = action.target.dialog or (action.spot, action.label) != (asked.spot, asked.label)
    return verb == asked.label_verb != "" and bool(in_a_dialog or verb in _ERASING)


def _is_a_commit(action: Action, before: Action | None, after: Action | None) -> bool:
    if action.verb not in PRESSES:
        return action.verb is Verb.DRAG and action.effect is Effect.WRITE
    # It may only lead to a question: a confirmation, or the name to save under.
    page = action.arrival.page if action.arrival and action.arrival.page != action.spot.page else ""
    asks = verb_of_title(page) in ("save", "export", *_ERASING) or page.lower().startswith("are you sure")
    opens_a_dialog = after is not None and after.spot != action.spot and action.label.endswith(("...", "…"))
    if asks or opens_a_dialog or (after and after.writes and confirms(after, action)):
        return False
    if before and confirms(action, before):
        return True
    if after and _may_decline(after, action):
        return False
    if action.verb is Verb.SUBMIT and not action.arrival and (action.spot.kind in WRITTEN_IN or not action.spot.app):
        # It only ends a line or a cell.
        return False
    if action.effect is Effect.WRITE:
        return True
    # A button of unknown meaning that ends a form sends it.
    ends_a_form = before is not None and before.verb in FIELDS and before.purpose is Purpose.WORK
    return ends_a_form and action.role == "AXButton" and not (after and after.verb in FIELDS | PRESSES)


def _may_decline(answer: Action, asked: Action) -> bool:
    """Deleting is usually confirmed, and a button of unknown meaning may have said "Keep"."""
    if asked.label_verb not in _ERASING or asked.arrival or asked.messages:
        return False
    return answer.role == "AXButton" and answer.label != "" and answer.sense is Sense.UNKNOWN


def _count_rounds(change: Change, moves: list[Move]) -> None:
    """`moves` lead up to the change's commit, and end with it."""
    commits = [commit for commit in moves[-1].actions if commit.outcome is Outcome.DONE]
    if change.verb == "edit":
        # One save of a document keeps every round of a loop before it.
        typed = [field for move in moves if move.first in change.fields for field in move.actions]
        change.fields = tuple(sorted(typed, key=lambda field: field.time))
    if len(commits) < 2:
        return
    # Only pages name the record of every round.
    shown = [move for move in moves if (record_of(move.first.spot),) == change.subjects]
    names = tuple(dict.fromkeys(record_of(one.spot) for move in shown[-1:] for one in move.actions))
    change.count = 1 if len(names) == 1 and change.verb in ("edit", "save", "update") else len(commits)
    change.subjects = names if all(names) and len(names) == change.count else ()
    change.to = change.to if change.to in change.command else ""
    first = next((move.actions for move in moves if move.first in change.fields), [])
    if change.is_new and not (len(first) > 1 and all(map(starts_afresh, first, first[1:]))):
        change.verb, change.is_new = "", False


def starts_afresh(field: Action, again: Action) -> bool:
    """Whether a form's first field shows that it was emptied. Else two saves may be of one record."""
    return again.label == field.label and (again.before != field.value or field.value.startswith("["))


def _way_to(work: list[Action]) -> list[Action]:
    """From the link or address that led to the commit's page: what came before it was not sent."""
    for index, action in reversed(list(enumerate(work))):
        goes_on = (action.writes and action is work[-1]) or action.sense is Sense.PROCEED
        if action.is_entered or (action.role == "AXLink" and leaves_the_page(action) and not goes_on):
            return work[index:]
    return work


def _change(commit: Action, way: list[Action], earlier: list[Action]) -> Change:
    """`way` led up to the commit, and `earlier` goes further back."""
    if commit.verb is Verb.DRAG:
        return Change(commit, commit.spot, "move", subjects=(commit.label,), to=commit.value)
    spot = _place_of_record(commit, way, earlier)
    fields = tuple(one for one in way if one.verb in FIELDS or one.verb is Verb.PASTE)
    change = Change(commit, spot, fields=fields)
    _read_the_verb(change, way)
    names = [one for one in fields if one.verb is Verb.ENTER and one.spot == commit.spot]
    saves_as = verb_of_title(commit.spot.page) == "save" and spot != commit.spot and not spot.is_web
    if len(names) == 1 and (change.verb == "rename" or saves_as):
        change.to = names[0].value
    is_a_file = spot.kind is AppKind.OTHER and PurePath(record_of(spot)).suffix[1:].isalpha()
    is_a_document = spot.kind in WRITTEN_IN or is_a_file or commit.value in SAVE_KEYS
    if is_a_document and not spot.is_web and change.verb not in _SENDS_OUT:
        verb = "save" if change.to or (change.verb == "save" and not fields) else "edit"
        return Change(commit, spot, verb, change.command, subjects=spot.parts[:1], fields=fields, to=change.to)
    name_the_record(change, way)
    if fields and change.verb in PLAIN_VERBS and not (change.to or change.is_new):
        if change.subjects:
            change.verb = "update"
        elif not change.noun and is_of_settings(spot):
            change.verb, change.noun = "update", "settings"
    if fields and not (change.subjects or change.noun or spot.is_web):
        # With no record to tell of, the place is the window that was filled in.
        change.spot = commit.spot
    return change


def _place_of_record(commit: Action, way: list[Action], earlier: list[Action]) -> Spot:
    """A confirmation, a dialog or a form has a title of its own. The record is where it was opened."""
    if way and confirms(commit, way[-1]):
        return way[-1].spot
    spot = commit.spot
    if spot.is_web:
        openers = (one.spot for one in way if one.arrival == spot and verb_of(one.label))
        opener = next(filter(record_of, openers), spot)
        # A form whose address has the opener's number is of that record, whatever its own title says.
        return opener if path_of(opener.url)[-1] in path_of(spot.url) or not record_of(spot) else spot
    for one in reversed(earlier):
        # A dialog is opened by a click or a key. A window that a double click opened is the document.
        if one.arrival == spot and not one.is_return and one.clicks == 1 and commit.verb is not Verb.KEYS:
            spot = one.spot
    return spot


def _read_the_verb(change: Change, way: list[Action]) -> None:
    """The first text that says more than "Save" gives the verb, and those that agree give the rest."""
    commands = _commands(change.commit, way)
    change.command = min(commands, key=lambda text: (verb_of(text) in PLAIN_VERBS, not verb_of(text)))
    texts = [*commands, *_titles(change.commit), *_openers(change.commit, way)]
    if not (verbs := {text: verb for text in texts if (verb := verb_of(text))}):
        return
    lead = min(verbs, key=lambda text: verbs[text] in PLAIN_VERBS)
    verb = verbs[lead]
    agreeing = PLAIN_VERBS | {verb} | (MAKING if verb in MAKING | _SENDING else set())
    texts = [lead, *(text for text in verbs if verbs[text] in agreeing)]
    change.verb = "update" if verb == "edit" else verb
    change.subjects = next(filter(None, map(name_in, texts)), ())
    nouns = (thing_named(text) for text in texts if "“" in text or '"' in text or not name_in(text))
    change.noun = next((noun for noun in nouns if noun.removesuffix("s") not in _ANY_RECORD), "")
    if _AS_A_NEW_ONE.search(change.command):
        change.verb, change.is_new = "create", True
    elif lead.lower().startswith(verb) and (destination := _DESTINATION.search(lead[:200])):
        change.to = destination[1]
    elif change.fields and (change.noun or verb in ("add", "create")):
        change.is_new = any(verbs[text] in MAKING or " new " in text.lower() for text in texts)


def _commands(commit: Action, way: list[Action]) -> list[str]:
    """The button, the one that it confirms, and the bulk action that they carry out."""
    own = commit.label
    if commit.verb in (Verb.KEYS, Verb.SUBMIT):
        own = "delete" if commit.value in DELETE_KEYS else "save" if commit.value in SAVE_KEYS else "submit"
    asked = [one.label for one in way[-1:] if one.writes and one.verb in CLICKS]
    return [own, *asked, *(one.value for one in way[-2:] if is_a_bulk_action(one))]


def _titles(commit: Action) -> Iterator[str]:
    """What the form calls itself: in its dialog, its page's title and its address."""
    spot = commit.spot
    yield commit.target.dialog.partition("?")[0]
    yield from filter(verb_of_title, spot.parts[1 if record_of(spot) else 0 : 2])
    *folders, last = "", *path_of(spot.url)
    if last in ("new", "add", "create", "edit"):
        # A page's title must agree with its address. A script has no titles, so there it stands alone.
        kind = spot.page or (folders[-1] if _A_PLAIN_WORD.fullmatch(folders[-1]) else "")
        yield f"{last} {singular(kind) if kind.lower() in folders else ''}"


def _openers(commit: Action, way: list[Action]) -> Iterator[str]:
    """The click that opened the form. One after its first field only added a line to it."""
    start = next((at for at, one in enumerate(way) if one.verb in FIELDS and one.spot == commit.spot), len(way))
    for action in reversed(way[:start]):
        if action.verb in CLICKS and verb_of_title(action.label):
            yield action.label
        if action.arrival or action.verb is Verb.VISIT:
            break
