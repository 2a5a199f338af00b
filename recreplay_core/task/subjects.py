"""Which record a write was of: the name that it was given, its row, or the page that shows it."""

import re

from recreplay_core.patterns import regex
from recreplay_core.recording.labels import clean_label, label_of
from recreplay_core.task.accounts import verb_of
from recreplay_core.task.controls import Sense, reading_of, senses_in, verb_of_title
from recreplay_core.task.model import Action, Change, Purpose, Verb
from recreplay_core.task.places import Spot
from recreplay_core.task.topics import are_related

_NAMES_THE_RECORD = regex(
    r"(?i)\b(?:(?:user|full|first|last|file)?name|title|subject|summary|vendor|supplier|customer|account|"
    r"employee|client|company|payee|recipient|empfänger|kunde|titel|nom|titre|nombre|cliente)\b|氏名|名前|件名"
)
_HAS_A_WORD = regex(r"[^\W\d_]{2}")


def name_given(change: Change) -> tuple[str, ...]:
    """The value that best says which new record it is."""
    fields = [field for field in change.fields if field.verb is not Verb.PASTE]
    wordy = [field for field in fields if _HAS_A_WORD.search(field.value) and field.value[0] != "["]
    own_labels = (change.noun, f"{change.noun} id", "number", "id")
    own = [field for field in wordy if field.label and field.label.casefold() in own_labels]
    named = [field for field in wordy if _NAMES_THE_RECORD.search(field.label)]
    # The first field of a form without labels is its title, as a rule.
    first = [field for field in wordy[:1] if not field.label]
    return tuple(field.value for field in (own + named + first)[:1])


def name_in_form(change: Change) -> tuple[str, ...]:
    """The name that an edited record's form held, though it was not typed."""
    held = (one.value for one in change.commit.form if label_of(one).casefold() in ("name", "title"))
    return tuple(filter(None, held))[:1] if change.verb == "update" else ()


def cells_beside(action: Action) -> tuple[str, ...]:
    """The cells of its row that hold data: not the control's own text, an icon or another command."""
    if action.target is None or not action.target.row:
        return ()
    texts = (clean_label(cell).removesuffix(action.label).strip() for cell in action.target.row.split("\t"))
    data = (text for text in texts if len(text) > 1 and text not in (action.value, action.before))
    return tuple(text for text in data if " " in text or not verb_of(text))


def row_name(action: Action) -> str:
    """The first of those cells, which most often names the row. Empty if it is in none."""
    return "".join(cells_beside(action)[:1])


def row_acted_on(actions: list[Action]) -> tuple[str, ...]:
    """The cells of the last row whose button was pressed, or the item that was selected or right-clicked."""
    for action in reversed(actions):
        if action.verb is Verb.MENU and action.path[0].verb is Verb.CONTEXT and action.path[0].label:
            return (action.path[0].label,)
        if action.verb is Verb.SELECT and action.label and not action.spot.is_web:
            return (action.label,)
        if action.verb is Verb.CLICK and verb_of(action.label) and (cells := cells_beside(action)):
            return cells
    return ()


def rows_filled_in(fields: tuple[Action, ...]) -> tuple[str, ...]:
    """The rows that were ticked for a bulk action, or edited where they stand in a list."""
    boxes = [field for field in fields if field.verb is Verb.TOGGLE and field.checked is not False]
    rows = [box for box in boxes if box.label.lower().startswith("select ") or not box.label]
    if not rows and all(field.target and field.target.column and row_name(field) for field in fields):
        rows = list(fields)
    names = dict.fromkeys(row_name(row) or re.split(r" [-–:] |^Select ", row.label)[-1] for row in rows)
    return tuple(name for name in names if name and name.split()[0] not in ("all", "this", "row"))


def record_of(spot: Spot) -> str:
    """The part of the title that is no command: "Birch Paper" in "Birch Paper | Change vendor"."""
    names = (part for part in spot.parts if not verb_of_title(part) and Sense.EDIT not in senses_in(part))
    return next(names, "")


def is_numbered(title: str) -> bool:
    return any(map(str.isdigit, title))


def is_a_list(title: str) -> bool:
    return title.endswith("s") and title[1:].islower() and not is_numbered(title)


def overwrites(change: Change) -> bool:
    return any(field.before for field in change.fields if field.verb is Verb.ENTER)


def record_shown(change: Change, spot: Spot, earlier: list[Action]) -> tuple[str, ...]:
    """The page's name where it names one existing thing. On a page with none, what was searched for."""
    record = record_of(spot)
    if not record:
        searches = [one.typed or one.value for one in earlier if one.purpose is Purpose.SEARCH and one.value]
        return tuple(searches[-1:] if change.to else ())
    if is_a_list(record) or record.lower() == change.noun:
        return ()
    edits = [one for one in earlier if one.verb is Verb.CLICK and reading_of(one.label).sense is Sense.EDIT]
    # A form that opens over a page, and not in its place, may be of anything on it.
    is_edited = bool(edits[-1].arrival) if edits else change.verb == "update" or overwrites(change)
    is_named = len(spot.parts) > 1 or any(_found(action, record) for action in earlier)
    is_one_thing = is_numbered(record) or is_edited or (is_named and not reading_of(record).is_plain)
    return (record,) if is_one_thing or not spot.is_web else ()


def _found(action: Action, record: str) -> bool:
    if action.purpose is Purpose.SEARCH:
        return are_related(action.value, record)
    return action.role == "AXLink" and not verb_of_title(action.label) and are_related(action.label, record)
