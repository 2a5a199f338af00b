"""Finds the writes that the rest of a task leads up to, and says what each did.

Each is read from its way: the work since the write before it, which ends with its own press.
"""

from collections.abc import Iterator
from itertools import takewhile

from recreplay_core.english import singular
from recreplay_core.patterns import regex
from recreplay_core.recording.urls import path_of
from recreplay_core.task.controls import (
    ELLIPSES,
    ENDING,
    MAKING,
    ONLY_VERBS,
    Sense,
    reading_of,
    telling_command,
    thing_named,
    verb_of,
    verb_of_title,
)
from recreplay_core.task.effects import KEY_VERBS, is_in_a_document, opens_a_record
from recreplay_core.task.file_saves import answers_after, asks_for_a_name, saves
from recreplay_core.task.forms import last_values
from recreplay_core.task.model import CLICKS, FIELDS, PRESSES, Action, Change, Effect, Outcome, Purpose, Verb
from recreplay_core.task.outcomes import answer_to, are_two_records, leaves_the_page
from recreplay_core.task.places import WRITTEN_IN, AppKind, Spot
from recreplay_core.task.subjects import is_a_bulk_action, is_of_settings, name_in, name_the_record, record_of

_LONGEST_WAY = 60
_UNSEEN_FIELDS = {Verb.PASTE, Verb.SEE}
_COMMITS = PRESSES | {Verb.DRAG}
_SENDING = {"send", "post", "publish"}
_SENDS_OUT = _SENDING | {"export", "print", "share", "download", "upload", "rename", "move", "revert"}
"""What is done with a document, and not to its text."""
PLAIN_VERBS = {"", "save", "submit", "confirm", "update", "finish"}
"""They send whatever form is open, so the form says more."""
_ENDS_A_FORM = {"save", "submit", "create", "update", "send"}
_ANY_RECORD = {"", "page", "item", "record", "entry", "object"}
_SAVES_ANOTHER = regex(r"(?i)save (?:a copy|as (?!(?:a )?(?:draft|new|copy))(?:an? )?\w+)")
"""Such as a template, and not the record that the form is for."""
_RELOADS = ("f5", "command+r", "control+r")
_CLEARS = regex(r"(?i)reset|(?:reset|clear) form")
_DESTINATION = regex(r"(?i) (?:to|into|as) (?:my |your |the |an? )?(\w[^,]*?)(?: for | by |,|[.…]*$)")


def changes_in(actions: list[Action]) -> Iterator[Change]:
    start = 0
    for end, action in enumerate(actions, 1):
        last = actions[end - 2] if end - 1 > start else None
        after = actions[end] if end < len(actions) else None
        if end <= start or not (action.writes and _commits(action, last, after)):
            continue
        later = actions[end : end + _LONGEST_WAY]
        answers = answers_after(action, later)
        if _only_asks(action, after) and not (answers and asks_for_a_name(action.spot)):
            continue
        way = way_to(actions[max(start, end - _LONGEST_WAY) : end])
        if not (_is_inside_a_form(way, later) or _is_saved_after_all(action, later)):
            change = change_of(way)
            change.actions.update(answers)
            yield change
            start = end + len(answers)


def way_to(actions: list[Action]) -> list[Action]:
    """The work on the last action's site, from the link or address that led to its page."""
    way: list[Action] = []
    last = actions[-1]
    for action in reversed(actions):
        if action.spot.site == last.spot.site and action.purpose is Purpose.WORK:
            way.append(action)
            goes_on = action.sense is Sense.PROCEED or (action.writes and len(way) < 3)
            is_a_link = action.role == "AXLink" and leaves_the_page(action)
            # A button of unknown meaning that no field follows has sent what came before it.
            is_unknown = action.role == "AXButton" and action.sense is Sense.UNKNOWN and action.label
            has_sent = is_unknown and len(way) > 2 and way[-2].verb not in FIELDS
            if action.is_entered or has_sent or (is_a_link and not goes_on):
                break
    return way[::-1]


def confirms(action: Action, asked: Action) -> bool:
    """Whether the action answers the question that the write before it raised."""
    if not asked.writes or action.verb is not Verb.CLICK:
        return asked.writes and action.verb is Verb.ANSWER
    is_back = asked.is_return and asked.spot.is_web and not action.target.dialog
    if asked.label_verb in ("save", "create") and (is_back or opens_a_record(asked)):
        # The record is stored, so "Confirm" is its next stage, or belongs to the form that it was made for.
        return False
    if action.sense is Sense.AGREE or (verb := action.label_verb) == "confirm":
        return True
    # The same button in another row, or on the next record, is another write.
    is_of_a_row = action.target.row or name_in(action.label) not in ((), name_in(asked.label))
    is_of_a_row = is_of_a_row or (action.label == asked.label and are_two_records(asked.spot, action.spot))
    is_asked = action.target.dialog or ((asked.arrival or action.target != asked.target) and not is_of_a_row)
    repeats_the_verb = verb and verb == KEY_VERBS.get(asked.value, asked.label_verb)
    # A sentence, or a command that asks for more, is no answer.
    return bool(repeats_the_verb and is_asked) and not action.label.endswith((".", "…"))


def _commits(press: Action, last: Action | None, after: Action | None) -> bool:
    if press.verb not in _COMMITS:
        goes_on = after and (after.verb in FIELDS or after.label_verb in _ENDS_A_FORM)
        return press.verb in FIELDS - {Verb.ENTER} and bool(answer_to(press)) and not goes_on
    if press.verb is Verb.SUBMIT and not press.arrival and (press.spot.kind in WRITTEN_IN or not press.spot.app):
        # It only ends a line or a cell.
        return False
    if press.verb is Verb.SUBMIT and last and last.role != "AXTextArea" and after and _is_the_next_field(after, press):
        return False
    # What follows a link, or the closing of an app's dialog, may be said of the page that it led to.
    only_leads = press.role == "AXLink" or (press.label == "Close" and press.landing.is_main_window)
    is_answered = answer_to(press) and not (only_leads and press.arrival)
    if press.effect is Effect.WRITE or is_answered or (last and confirms(press, last)):
        return True
    # A command of unknown meaning is the work if it ends a form, or was given on an item's own menu.
    ends_a_form = last and last.verb in FIELDS and last.purpose is Purpose.WORK and press.role == "AXButton"
    is_of_an_item = press.verb is Verb.MENU and press.path[0].verb is Verb.CONTEXT and press.sense is Sense.UNKNOWN
    closes_its_dialog = press.target.dialog and after and after.target.role and not after.target.dialog
    goes_on = after and after.verb in FIELDS | PRESSES and not closes_its_dialog
    return bool(ends_a_form or is_of_an_item) and not goes_on


def _is_the_next_field(field: Action, key: Action) -> bool:
    """In an app's form, Return may only move on, as Tab does."""
    is_unanswered = not (key.arrival or key.messages or key.spot.is_web)
    is_of_the_form = field.verb is Verb.ENTER and field.purpose is Purpose.WORK and field.spot == key.spot
    return is_unanswered and is_of_the_form and field.label not in ("", key.label)


def _only_asks(press: Action, after: Action | None) -> bool:
    """Whether it only led to a confirmation, a dialog or its own form. The write comes later, if at all."""
    page = press.landing.page if press.landing.page != press.spot.page else ""
    if verb_of_title(page) in ("save", "export", "delete", "remove") or page.lower().startswith("are you sure"):
        return True
    if after is None or press.messages:
        return False
    if press.label.lower().endswith(" as") and not press.arrival and (after.writes or after.verb in FIELDS):
        return True
    if press.label_verb in ENDING and _is_asked_about(press, after):
        return True
    if after.spot != press.spot:
        return press.label.endswith(ELLIPSES) or press.label == page != "" or confirms(after, press)
    # A button of unknown meaning may have said "Keep".
    may_decline = press.label_verb in ENDING and after.role == "AXButton" and after.sense is Sense.UNKNOWN
    return (after.writes and confirms(after, press)) or (may_decline and after.label != "")


def _is_asked_about(press: Action, answer: Action) -> bool:
    question = answer.target.dialog.lower()
    is_raised = answer.target.dialog != press.target.dialog and not press.opened_a_page
    return is_raised and "?" in question and press.label_verb in question


def _is_inside_a_form(way: list[Action], later: list[Action]) -> bool:
    """Nothing came of a button such as "Assign to me", and the form's own button then sent the form."""
    press = way[-1]
    if press.arrival or press.messages or press.label_verb in ONLY_VERBS - {"add"}:
        return False
    rest = (one for one in later if one.verb not in FIELDS and one.label_verb not in press.label.lower().split())
    own = next(rest, press)
    if own.label_verb not in _ENDS_A_FORM or own.spot != press.spot:
        return False
    # Where an app answers its saves, a press with no answer was none.
    is_its_button = own.messages or (" " not in own.label and press.label_verb not in ("", "add"))
    return bool(is_its_button) and any(one.verb in FIELDS and one.spot == press.spot for one in way)


def _is_saved_after_all(press: Action, later: list[Action]) -> bool:
    """A document keeps its edits when a save is refused, and "Save As" may then store them."""
    if press.outcome is not Outcome.FAILED or press.spot.is_web or not saves(press):
        return False
    in_it = takewhile(lambda one: one.spot == press.spot or verb_of_title(one.spot.page) == "save", later)
    return any(saves(one) and one.outcome is Outcome.DONE and not one.label.endswith(ELLIPSES) for one in in_it)


def change_of(way: list[Action]) -> Change:
    """The way may also end with a field that saves itself."""
    commit = way[-1]
    if commit.verb is Verb.DRAG:
        return Change(commit, commit.spot, "move", subjects=(commit.label,), to=commit.value, actions={commit})
    spot = _home(way)
    # Each document has a save of its own.
    way = [one for one in way if not _is_in_another_document(one, spot)]
    fields = last_values(
        one for one in _not_lost(way) if one.verb in FIELDS or (one.writes and one.verb in _UNSEEN_FIELDS)
    )
    change = Change(commit, spot, fields=fields, values=fields)
    if commit.verb in PRESSES:
        _read_the_verb(change, way)
    if _renames_in_place(change, way):
        return Change(commit, spot, "rename", subjects=(fields[0].before or "",), to=fields[0].value, actions={*way})
    names = [one.value for one in fields if one.verb is Verb.ENTER and one.spot == commit.spot]
    saves_as = verb_of_title(commit.spot.page) == "save" and spot != commit.spot and not spot.is_web
    if len(names) == 1 and (change.verb == "rename" or saves_as):
        change.to = names[0]
    is_a_setting = commit.verb in FIELDS and not is_in_a_document(commit)
    is_a_setting |= commit.sense is Sense.AGREE and is_of_settings(commit.spot)
    is_a_document = (spot.kind in WRITTEN_IN and not is_a_setting) or KEY_VERBS.get(commit.value) == "save"
    if is_a_document and not (spot.is_web and change.command) and change.verb not in _SENDS_OUT:
        change.to = change.to if saves_as or change.verb == "save" else ""
        change.verb = "save" if change.to or (change.verb == "save" and not fields) else "edit"
        # The window may be a dialog, unless text was written in it or it was saved.
        is_in_its_text = commit.verb is Verb.KEYS and commit.role != "AXButton" and not commit.target.dialog
        is_named = record_of(spot) or change.to or is_in_its_text or any(one.writes for one in fields)
        change.noun, change.subjects, change.is_new = "", spot.parts[: 1 if is_named else 0], False
    else:
        name_the_record(change, way)
    if fields and not (change.subjects or change.noun or spot.is_web):
        # With no record to tell of, the place is the window that was filled in.
        change.spot = commit.spot
    change.actions = {one for one in way if not _is_an_aside(one, way, change)}
    return change


def _not_lost(way: list[Action]) -> Iterator[Action]:
    """A page forgets its fields when it is loaded again or reset, and they do not go along to another record's."""
    commit = way[-1]
    start = max((at for at, one in enumerate(way[:-1]) if _empties(one, commit.spot)), default=0)
    sent_from = {one.spot for one in way if one.verb in PRESSES}
    return (one for one in way[start:] if one.spot in sent_from or not are_two_records(one.spot, commit.spot))


def _empties(press: Action, page: Spot) -> bool:
    reloads = press.verb is Verb.KEYS and press.value in _RELOADS
    clears = press.verb is Verb.CLICK and _CLEARS.fullmatch(press.label)
    return bool(reloads or clears) and page.is_web and press.spot == page


def _renames_in_place(change: Change, way: list[Action]) -> bool:
    """In a file manager, the name of an item that was picked, typed over in the list itself."""
    key, (name, *others) = change.commit, change.fields or [change.commit]
    is_in_the_list = key.spot.kind is AppKind.FILES and not (others or key.arrival or key.target.dialog)
    was_picked = name.before and any(one.label == name.before or one.value == "f2" for one in way)
    return is_in_the_list and key.verb is Verb.SUBMIT and bool(was_picked)


def _is_in_another_document(edit: Action, spot: Spot) -> bool:
    is_an_edit = is_in_a_document(edit) or (edit.verb is Verb.PASTE and edit.spot.kind in WRITTEN_IN)
    return is_an_edit and edit.spot.name != spot.name and edit.spot.is_main_window and spot.is_main_window


def _is_an_aside(action: Action, way: list[Action], change: Change) -> bool:
    """A press on the way may have done something of its own, unless it was seen to lead to the change."""
    if action.verb not in (*CLICKS, Verb.KEYS) or action.arrival or action is change.commit:
        return False
    adds_a_line = action.label_verb == "add" and action.effect is Effect.UNSURE
    opens_it = action.label_verb and action.label_verb in (change.verb, change.commit.label_verb)
    return not (adds_a_line or opens_it or (action is way[-2] and confirms(change.commit, action)))


def _home(way: list[Action]) -> Spot:
    """A confirmation, a dialog or a form has a title of its own. The record is where it was opened."""
    spot = way[-1].spot
    if way[-1].verb in FIELDS and is_of_settings(spot):
        return spot
    for opener in reversed(way[:-1]):
        if opener.arrival != spot:
            continue
        if not spot.is_web:
            # A window that a double click opened is the document.
            is_of_it = not opener.is_return and opener.clicks == 1 and way[-1].verb is not Verb.KEYS
            is_of_it = (is_of_it and not spot.is_main_window) or asks_for_a_name(spot)
        else:
            # A form whose address has the opener's number is of that record, whatever its title says.
            is_of_it = path_of(opener.spot.url)[-1] in path_of(spot.url) or not record_of(spot)
            is_of_it &= bool(verb_of(opener.label) and record_of(opener.spot)) and opener.label != record_of(spot)
        if is_of_it or (opener is way[-2] and confirms(way[-1], opener)):
            spot = opener.spot
    return spot


def _read_the_verb(change: Change, way: list[Action]) -> None:
    """The first text that says more than "Save" gives the verb, and those that agree give the rest."""
    *before, commit = way
    commands = [
        KEY_VERBS.get(commit.value, "submit") if commit.verb in (Verb.KEYS, Verb.SUBMIT) else commit.label,
        *(asked.label for asked in before[-1:] if asked.writes and not _is_inside_a_form(before, [commit])),
        *(field.value for field in before[-2:] if is_a_bulk_action(field)),
    ]
    change.command = min(
        commands[::-1] if commit.sense is Sense.AGREE else commands,
        key=lambda text: (verb_of(text) in PLAIN_VERBS, not verb_of(text)),
    )
    # A button with words of its own, which sent no form, is not told by the page that it is on.
    is_its_own = not change.fields and reading_of(change.command).sense not in (Sense.CHANGE, Sense.AGREE)
    is_its_own |= bool(_SAVES_ANOTHER.fullmatch(change.command))
    names = [] if is_its_own else list(_names_of_form(way))
    is_new = not {"add", "create"}.isdisjoint(map(verb_of, names))
    texts = [*(commands if is_new else map(telling_command, commands)), *names]
    texts = sorted(filter(verb_of, texts), key=lambda text: verb_of(text) in PLAIN_VERBS)
    if not texts:
        return
    verb = verb_of(texts[0])
    agreeing = PLAIN_VERBS | {verb} | (MAKING if verb in MAKING | _SENDING else set())
    texts = [text for text in texts if verb_of(text) in agreeing]
    change.verb = "update" if verb == "edit" else verb
    change.subjects = next(filter(None, map(name_in, texts)), ())
    # What "Confirm" names is the act, and not the record: "Confirm deletion".
    naming = [text for text in texts if verb == "confirm" or verb_of(text) != "confirm"]
    nouns = (thing_named(text) for text in naming if not text.endswith(change.subjects))
    change.noun = next((noun for noun in nouns if noun.removesuffix("s") not in _ANY_RECORD), "")
    order = next((text for text in texts if text.lower().startswith(verb)), "")
    if change.command.lower().endswith((" as new", " as copy", " as a copy")):
        change.verb, change.is_new = "create", True
    elif destination := _DESTINATION.search(order[:200]):
        change.to = destination[1]
    elif change.fields and (change.noun or verb in ("add", "create")):
        change.is_new = any(verb_of(text) in MAKING or " new " in text.lower() for text in texts)


def _names_of_form(way: list[Action]) -> Iterator[str]:
    """Its dialog, its page's title and address, and the click that opened it."""
    spot = way[-1].spot
    yield way[-1].target.dialog.partition("?")[0]
    yield from filter(verb_of_title, spot.parts[1 if record_of(spot) else 0 : 2])
    *_, folder, last = "", "", *(part for part in path_of(spot.url) if not part.isdigit())
    if last in ("new", "add", "create", "edit"):
        # A title must agree with the address. A script has no titles, but a plural names a collection.
        is_a_kind = spot.page.lower() == folder or (not spot.page and folder.endswith("s"))
        yield f"{last} {singular(spot.page or folder) if is_a_kind else ''}"
    # A click after its first field only added a line to it.
    start = next((at for at, one in enumerate(way) if one.verb in FIELDS and one.spot == spot), -1)
    for action in reversed(way[:start]):
        if action.verb in CLICKS and (verb_of_title(action.label) or action.label.endswith(ELLIPSES)):
            yield action.label
        if action.arrival or action.verb is Verb.VISIT:
            break
