"""Which record a write was of: the name that it was given, its row, or the page that shows it."""

import re

from recreplay_core.patterns import regex
from recreplay_core.recording.labels import clean_label, label_of
from recreplay_core.recording.urls import path_of, query_of
from recreplay_core.task.controls import Sense, reading_of, senses_in, verb_of, verb_of_title
from recreplay_core.task.model import Action, Change, Purpose, Verb
from recreplay_core.task.places import Spot
from recreplay_core.task.topics import are_related

_NAMES_THE_RECORD = regex(
    r"(?i)\b(?:(?:user|full|first|last|file|sur)?name|title|subject|summary|vendor|supplier|"
    r"customer|account|employee|client|company|payee|recipient|empfänger|kunde|titel|nom|titre|"
    r"nombre|cliente)\b|氏名|名前|件名|名称"
)
_QUOTED = regex(r"[\"“„«]\s?([^\"“”»]+?)\s?[\"”“»]")
_COMMAND_AND_NAME = regex(
    r"(?:Edit|Delete|Remove|Archive|Approve|Reject) (?!(?:This|The|All|My|Selected) )"
    r"([A-Z]\S* [A-Z]\S*|[A-Z]+-\d+|\S+\.[a-z]{2,4})"
)
_BULK = regex(r"(?i)\b(?:selected|selection|(?:bulk )?actions?)\b|ausgewählte|sélectionné|seleccionad")
_SETTINGS = regex(r"(?i)settings|preferences|einstellungen|paramètres|ajustes|configura|設定|设置")
_NO_NAME = {"", "all", "this", "row", "record", "item"}
_HAS_A_WORD = regex(r"[^\W\d_]{2}")


def cells_beside(action: Action) -> tuple[str, ...]:
    """The cells of its row that hold data: not the control's own text, an icon or a command."""
    if action.target is None or not action.target.row:
        return ()
    cells = map(clean_label, action.target.row.split("\t"))
    texts = (cell.removesuffix(action.label).strip() for cell in cells)
    data = (text for text in texts if len(text) > 1 and text not in (action.value, action.before))
    return tuple(text for text in data if " " in text or not verb_of(text))


def name_in(label: str) -> tuple[str, ...]:
    """What a command quotes or, after its verb, spells as a name: "Delete Tom Okoro"."""
    found = _QUOTED.search(label[:200]) or _COMMAND_AND_NAME.fullmatch(label)
    return (found[1],) if found else ()


def is_a_bulk_action(field: Action) -> bool:
    """Such a list has the command as its value: "Delete selected invoices"."""
    return field.verb is Verb.CHOOSE and bool(verb_of(field.value) and _BULK.search(f"{field.label} {field.value}"))


def record_of(spot: Spot) -> str:
    """A title starts with its record, unless it starts with a command: "Birch Paper | Change vendor"."""
    name = "".join(spot.parts[:1])
    # On a record's own page, its name may well start with a verb: "Order toner".
    is_a_command = Sense.EDIT in senses_in(name) or (verb_of_title(name) and not _is_of_one_record(spot))
    return "" if is_a_command or name.startswith("[") else name


def is_of_settings(spot: Spot) -> bool:
    return bool(_SETTINGS.search(f"{spot.title} {spot.url}"))


def _is_of_one_record(spot: Spot) -> bool:
    """Whether the address ends in a number, or asks for the page by its name."""
    return path_of(spot.url)[-1].isdigit() or "".join(spot.parts[:1]) in query_of(spot.url).values()


def is_a_list(title: str) -> bool:
    return title.endswith("s") and title[1:].islower() and not _is_numbered(title)


def _is_numbered(title: str) -> bool:
    return any(map(str.isdigit, title))


def name_the_new_record(change: Change, spot: Spot) -> None:
    """By the value that best says which it is. Without labels, a form's first field is its title."""
    own = [one for one in change.fields if one.spot.title == spot.title] or change.fields
    wordy = [one for one in own if _HAS_A_WORD.search(one.value) and one.value[0] != "["]
    own_labels = {change.noun or "id", f"{change.noun} id", "number", "id"}
    names = [one for one in wordy if one.label.casefold() in own_labels]
    names += [one for one in wordy if _NAMES_THE_RECORD.search(one.label)]
    # The page that follows is often titled by the new record.
    names += [one for one in wordy if one.value in (change.commit.arrival or spot).parts]
    record = record_of(spot)
    if record and not change.noun and record.replace(" ", "_") in spot.url:
        # "Create this page".
        change.subjects = (record,)
    elif names := names or [one for one in wordy[:1] if not one.label]:
        change.subjects = (names[0].value,)
    elif _is_numbered(record):
        # A comment on a ticket is known by the ticket.
        change.subjects, change.is_new = (record,), False


def name_the_record(change: Change, spot: Spot, work: list[Action], earlier: list[Action]) -> None:
    """`work` was done since the last write, and `earlier` goes further back."""
    # A form may be laid out as a table, so the row of the button that sends it says nothing.
    rows = map(_row_acted_on, reversed(work if change.fields else [*work, change.commit]))
    change.row = next(filter(None, rows), ())
    if not record_of(spot) or verb_of(record_of(spot)) == change.verb != "":
        # A form titled only "Edit product" is of the record on whose page it was opened.
        spot = next((one.spot for one in earlier if one.arrival == spot and verb_of(one.label)), spot)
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
    if action.verb is Verb.CLICK and (verb_of(action.label) or Sense.EDIT in senses_in(action.label)):
        return cells_beside(action) or name_in(action.label)
    return ()


def _rows_filled_in(fields: tuple[Action, ...]) -> tuple[str, ...]:
    """The rows that were ticked for a bulk action, or edited where they stand in a list."""
    boxes = [field for field in fields if field.verb is Verb.TOGGLE and field.checked is not False]
    is_bulk = any(map(is_a_bulk_action, fields))
    rows = [box for box in boxes if is_bulk or box.label.lower().startswith("select ") or not box.label]
    if not rows and all(one.target and one.target.column and cells_beside(one) for one in fields):
        rows = list(fields)
    names = [(cells_beside(row) or re.split(r" [-–:] |^Select ", row.label)[-1:])[0] for row in rows]
    return tuple(name for name in dict.fromkeys(names) if name.partition(" ")[0] not in _NO_NAME)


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
    was_found = was_found or record in spot.url.partition(spot.site or " ")[2]
    is_one_thing = (
        _is_numbered(record) or _is_of_one_record(spot) or is_edited or (was_found and not reading_of(record).is_plain)
    )
    return (record,) if is_one_thing or not spot.is_web else ()
