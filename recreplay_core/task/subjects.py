"""Which record a write was of: the name that it was given, its row, or the page that shows it."""

import re

from recreplay_core.patterns import regex
from recreplay_core.recording.labels import clean_label, label_of
from recreplay_core.task.controls import Sense, reading_of, senses_in, verb_of, verb_of_title
from recreplay_core.task.model import Action, Change, Purpose, Verb
from recreplay_core.task.places import Spot
from recreplay_core.task.topics import are_related

_NAMES_THE_RECORD = regex(
    r"(?i)\b(?:(?:user|full|first|last|file|sur)?name|title|subject|summary|vendor|supplier|"
    r"customer|account|employee|client|company|payee|recipient|empfänger|kunde|titel|nom|titre|"
    r"nombre|cliente)\b|氏名|名前|件名"
)
_HAS_A_WORD = regex(r"[^\W\d_]{2}")


def cells_beside(action: Action) -> tuple[str, ...]:
    """The cells of its row that hold data: not the control's own text, an icon or a command."""
    if action.target is None or not action.target.row:
        return ()
    cells = map(clean_label, action.target.row.split("\t"))
    texts = (cell.removesuffix(action.label).strip() for cell in cells)
    data = (text for text in texts if len(text) > 1 and text not in (action.value, action.before))
    return tuple(text for text in data if " " in text or not verb_of(text))


def record_of(spot: Spot) -> str:
    """The part of the title that is no command: "Birch Paper" in "Birch Paper | Change vendor"."""
    names = (part for part in spot.parts if Sense.EDIT not in senses_in(part))
    return next((name for name in names if not verb_of_title(name)), "")


def is_a_list(title: str) -> bool:
    return title.endswith("s") and title[1:].islower() and not _is_numbered(title)


def _is_numbered(title: str) -> bool:
    return any(map(str.isdigit, title))


def name_the_new_record(change: Change, spot: Spot) -> None:
    """By the value that best says which it is. Without labels, a form's first field is its title."""
    wordy = [one for one in change.fields if _HAS_A_WORD.search(one.value) and one.value[0] != "["]
    own_labels = {change.noun or "id", f"{change.noun} id", "number", "id"}
    names = [one.value for one in wordy if one.label.casefold() in own_labels]
    names += [one.value for one in wordy if _NAMES_THE_RECORD.search(one.label)]
    names += [one.value for one in wordy[:1] if not one.label and one.verb is not Verb.PASTE]
    change.subjects, record = tuple(names[:1]), record_of(spot)
    if record and record == spot.page and not change.noun:
        # "Create this page".
        change.subjects = (record,)
    elif not names and _is_numbered(record):
        # A comment on a ticket is known by the ticket.
        change.subjects, change.is_new = (record,), False


def name_the_record(change: Change, spot: Spot, work: list[Action], earlier: list[Action]) -> None:
    """`work` was done since the last write, and `earlier` goes further back."""
    # A form may be laid out as a table, so the row of the button that sends it says nothing.
    rows = map(_row_acted_on, reversed(work if change.fields else [*work, change.commit]))
    change.row = next(filter(None, rows), ())
    held = [one.value for one in change.commit.form if label_of(one).casefold() in ("name", "title")]
    change.subjects = (
        change.subjects
        or change.row[:1]
        or _rows_filled_in(change.fields)
        or _record_shown(change, spot, earlier)
        or tuple(filter(None, held if change.verb == "update" else ()))[:1]
    )


def _row_acted_on(action: Action) -> tuple[str, ...]:
    """The cells of the row whose button was pressed, or the item that was selected or right-clicked."""
    if action.verb is Verb.MENU and action.path[0].verb is Verb.CONTEXT and action.path[0].label:
        return (action.path[0].label,)
    if action.verb is Verb.SELECT and action.label and not action.spot.is_web:
        return (action.label,)
    return cells_beside(action) if action.verb is Verb.CLICK and verb_of(action.label) else ()


def _rows_filled_in(fields: tuple[Action, ...]) -> tuple[str, ...]:
    """The rows that were ticked for a bulk action, or edited where they stand in a list."""
    boxes = [field for field in fields if field.verb is Verb.TOGGLE and field.checked is not False]
    rows = [box for box in boxes if box.label.lower().startswith("select ") or not box.label]
    if not rows and all(one.target and one.target.column and cells_beside(one) for one in fields):
        rows = list(fields)
    names = [(cells_beside(row) or re.split(r" [-–:] |^Select ", row.label)[-1:])[0] for row in rows]
    return tuple(name for name in dict.fromkeys(names) if name.partition(" ")[0] not in ("", "all", "this", "row"))


def _record_shown(change: Change, spot: Spot, earlier: list[Action]) -> tuple[str, ...]:
    """The page's name where it names one existing thing. With no name, what was searched for."""
    record = record_of(spot)
    searches = [one.typed or one.value for one in earlier if one.purpose is Purpose.SEARCH and one.value]
    if not record:
        return tuple(searches[-1:] if change.to else ())
    if is_a_list(record) or record.lower() == change.noun:
        return ()
    edits = [one for one in earlier if one.verb is Verb.CLICK and verb_of(one.label) == "edit"]
    overwrites = change.verb == "update" or any(field.before for field in change.fields)
    # A form that opens over a page, and not in its place, may be of anything on it.
    is_edited = edits[-1].arrival if edits else overwrites
    links = [one.label for one in earlier if one.role == "AXLink" and not verb_of_title(one.label)]
    was_found = len(spot.parts) > 1 or any(are_related(text, record) for text in searches + links)
    is_one_thing = _is_numbered(record) or is_edited or (was_found and not reading_of(record).is_plain)
    return (record,) if is_one_thing or not spot.is_web else ()
