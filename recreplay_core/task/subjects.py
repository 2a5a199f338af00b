"""Which record a write was of. A record that nothing is seen to name stays unnamed."""

import re

from recreplay_core.patterns import regex
from recreplay_core.recording.labels import clean_label, label_of
from recreplay_core.recording.urls import path_of, query_of
from recreplay_core.task.controls import Sense, senses_in, thing_named, verb_of, verb_of_title
from recreplay_core.task.model import Action, Change, Verb
from recreplay_core.task.places import AppKind, Spot

_OWN_NAMES = frozenset(
    """name username filename title subject summary number id titel betreff nom titre nombre nome
    título 名前 名称 件名""".split()
)
_QUOTED = regex(r"[\"“„«]\s?([^\"“”»]+?)\s?[\"”“»]")
_COMMAND_AND_NAME = regex(
    r"(?:Edit|Delete|Remove|Archive|Approve|Reject) (?!(?:This|The|All|My|Selected) )"
    r"([A-Z]\S* [A-Z]\S*|[A-Z]+-\d+|\S+\.[a-z]{2,4})"
)
_BULK = regex(r"(?i)\b(?:selected|selection|(?:bulk )?actions?)\b|ausgewählte|sélectionné|seleccionad")
_SETTINGS = regex(r"(?i)settings|preferences|einstellungen|paramètres|ajustes|configura|設定|设置")
_PAGING = regex(r"(?i)\b(?:paged?|seite|p[aá]gina|offset|start)[ /=-]\d|\b\d+ (?:of|von|sur|de) \d|\(\d+\) ")
"""The number of a page or a count of rows shows a list, and names no record."""
_NO_NAME = {"", "all", "this", "row", "record", "item"}


def cells_beside(action: Action) -> tuple[str, ...]:
    """The cells of its row that hold data: not the control's own text, an icon or a command."""
    if not action.target.row:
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
    """The start of a title, if the page is of one record: "Birch Paper | Change vendor"."""
    name = "".join(spot.parts[:1])
    if Sense.EDIT in senses_in(name) or name.startswith("[") or spot.kind is AppKind.FILES:
        return ""
    if _PAGING.search(f"{name} {spot.url}"):
        return ""
    # On a record's own page, its name may well start with a verb: "Order toner".
    if path_of(spot.url)[-1].isdigit() or name in query_of(spot.url).values():
        return name
    is_one = _kind_in_title(spot) or any(map(str.isdigit, name)) or name in path_of(spot.url)
    return name if (is_one or not spot.is_web) and not verb_of_title(name) else ""


def _kind_in_title(spot: Spot) -> str:
    return next((thing_named(part) for part in spot.parts[1:] if verb_of_title(part) == "edit"), "")


def is_of_settings(spot: Spot) -> bool:
    return bool(_SETTINGS.search(f"{spot.title} {spot.url}"))


def _name_the_new_record(change: Change) -> None:
    """By a field labelled as its name, a dialog's only field, or the title of the page that follows."""
    spot, noun = change.commit.spot, change.noun.casefold()
    change.noun = change.noun or _kind_in_title(spot)
    after = " " + "".join((change.commit.arrival or spot).parts[:1])
    typed = [one for one in change.fields if one.verb is Verb.ENTER and one.value[:1] not in "["]
    names = [one for one in typed if after.endswith(f" {one.value}") and one.value not in spot.title]
    # On a form that books or requests something, a name may be a person's.
    if change.verb in ("add", "create"):
        # Further down a form, a bare "Name" may be of a line or a contact. A correction comes last.
        bare = typed if change.commit.refused or change.commit.is_retry else typed[:1]
        labelled = [one for one in bare if one.label.casefold() in _OWN_NAMES]
        labelled += [one for one in typed if one.label.casefold() in {f"{noun} {word}" for word in _OWN_NAMES}]
        names = labelled or (typed if len(change.fields) == 1 and not spot.is_web else names)
    change.subjects = tuple(one.value for one in names[:1])
    if not noun and change.verb == "create" and record_of(spot) in filter(None, query_of(spot.url).values()):
        # A wiki's page has its name and its address before it exists.
        change.subjects = spot.parts[:1]


def name_the_record(change: Change, way: list[Action]) -> None:
    """By the command itself, the row that it was given in, or the page that it was given on."""
    if change.is_new:
        _name_the_new_record(change)
        return
    # A form may be laid out as a table, so the row of the button that sends it says nothing.
    change.row = row_acted_on(way if change.fields else [*way, change.commit])
    change.subjects = change.subjects or change.row[:1] or _rows_filled_in(change.fields)
    if not change.subjects and change.verb == "update":
        held = [one.value for one in change.commit.form if label_of(one).casefold() in ("name", "title")]
        change.subjects = tuple(filter(None, held)) if len(held) == 1 and not record_of(change.spot) else ()
    if not change.subjects and _is_of_the_page(change):
        change.subjects = (record_of(change.spot),)
        change.noun = change.noun or _kind_in_title(change.spot)


def _is_of_the_page(change: Change) -> bool:
    """A button on a record's page may as well be of a part of it, such as a line or an attachment."""
    spot, arrival = change.spot, change.commit.arrival
    if not record_of(spot) or change.noun.lower() not in spot.page.lower():
        return False
    if change.verb in ("delete", "remove"):
        return arrival is not None and arrival.parts[:1] != spot.parts[:1]
    if change.verb in ("export", "print") and not spot.is_web:
        return True
    return bool(change.noun) or change.verb in ("", "update", "save", "submit")


def row_acted_on(actions: list[Action]) -> tuple[str, ...]:
    """The cells of the row whose button was pressed, or the item that was selected or right-clicked."""
    for action in reversed(actions):
        if action.verb is Verb.MENU and action.path[0].verb is Verb.CONTEXT:
            return (action.path[0].label,) if action.path[0].label else ()
        if action.verb is Verb.SELECT and action.label and not action.spot.is_web:
            return (action.label,)
        if action.verb is Verb.CLICK and (verb_of(action.label) or Sense.EDIT in senses_in(action.label)):
            if cells := cells_beside(action) or name_in(action.label):
                return cells
        elif action.verb is Verb.CLICK and action.spot.kind is AppKind.FILES and action.role != "AXButton":
            # It selected something else.
            break
    return ()


def _rows_filled_in(fields: tuple[Action, ...]) -> tuple[str, ...]:
    """The rows that were ticked for a bulk action, or edited in a list. None, unless all have a name."""
    boxes = [field for field in fields if field.verb is Verb.TOGGLE and field.checked is not False]
    is_bulk = any(map(is_a_bulk_action, fields))
    if len({box.spot for box in boxes}) > 1 or any(box.is_inferred for box in boxes):
        # The list was loaded again, and may or may not have kept its ticks.
        return ()
    rows = [box for box in boxes if is_bulk or box.label.lower().startswith("select ") or not box.label]
    if not rows and all(one.target.column and cells_beside(one) for one in fields):
        rows = list(fields)
    names = [(cells_beside(row) or re.split(r" [-–:] |^Select ", row.label)[-1:])[0] for row in rows]
    all_named = _NO_NAME.isdisjoint(name.partition(" ")[0].lower() for name in names)
    return tuple(dict.fromkeys(names)) if all_named else ()
