"""Which record a write was of. A record that nothing is seen to name stays unnamed."""

from collections.abc import Collection, Iterable

from recreplay_core.patterns import regex
from recreplay_core.recording.dates import read_date
from recreplay_core.recording.labels import clean_label
from recreplay_core.recording.urls import path_of, query_of
from recreplay_core.task.controls import Sense, senses_in, telling_command, thing_named, verb_of, verb_of_title
from recreplay_core.task.model import Action, Change, Verb
from recreplay_core.task.places import AppKind, Spot
from recreplay_core.task.slips import MOVING_KEYS

_OWN_NAMES = frozenset(
    """name username filename title subject summary number id titel betreff nom titre nombre nome
    título 名前 名称 件名""".split()
)
_QUOTED = regex(r"[\"“„«]\s?([^\"“”»]+?)\s?[\"”“»]")
_COMMAND_AND_NAME = regex(
    r"(?:Edit|Delete|Remove|Archive|Approve|Reject) (?!(?:This|The|All|My|Selected) )"
    r"([A-Z]\S* [A-Z]\S*|[A-Z]+-\d+|\S+\.[a-z]{2,4})"
)
_BULK = regex(r"(?i)\b(?:selected|selection|(?:bulk )?actions?)\b|ausgewählte|markierte|sélectionné|seleccionad")
_SETTINGS = regex(r"(?i)settings|preferences|einstellungen|paramètres|ajustes|configur[ae]|設定|设置")
_PAGING = regex(r"(?i)\b(?:paged?|seite|p[aá]gina|offset|start)[ /=-]\d|\b\d+ (?:of|von|sur|de) \d|\(\d+\) ")
"""The number of a page or a count of rows shows a list, and names no record."""
_TICKS_OTHERS = regex(r"(?i)(?:(?:de)?select all|invert|clear selection)\b")
_COUNT = regex(r"(?:^|ed )(\d{1,6}) [^\W\d]")
"""As in "3 orders deleted" and "Deleted 3 orders"."""
_NUMBER_OR_FILE = regex(r"\d|.\..")
_ROW_OF_BOX = regex(r"^(?:.* [-–:] |Select (?:row (?=\D))?)?+(?!(?i:all|this|row|record|item)\b)(.+)")


def cells_beside(action: Action) -> list[str]:
    """The first cells of its row that hold data: not the control's own text, an icon or a command."""
    if not action.target.row:
        return []
    texts = (clean_label(cell).removesuffix(action.label).strip() for cell in action.target.row.split("\t"))
    data = (text for text in texts if len(text) > 1 and text not in (action.value, action.before))
    return [text for text in data if " " in text or not verb_of(text)][:3]


def name_in(label: str) -> tuple[str, ...]:
    """What a command quotes or, after its verb, spells as a name: "Delete Tom Okoro"."""
    found = _QUOTED.search(label[:200]) or _COMMAND_AND_NAME.fullmatch(label)
    return (found[1],) if found else ()


def is_a_bulk_action(field: Action) -> bool:
    """Such a list has the command as its value: "Delete selected invoices"."""
    return field.verb is Verb.CHOOSE and bool(verb_of(field.value) and _BULK.search(f"{field.label} {field.value}"))


def is_of_settings(spot: Spot) -> bool:
    return bool(_SETTINGS.search(f"{spot.title} {spot.url}"))


def record_of(spot: Spot) -> str:
    """The start of a title, if the page is of one record: "Birch Paper | Change vendor"."""
    name, path = spot.name, path_of(spot.url)
    is_a_list = spot.kind is AppKind.FILES or _PAGING.search(f"{name} {spot.url}")
    if is_a_list or Sense.EDIT in senses_in(name) or name.startswith("["):
        return ""
    # On a record's own page, its name may well start with a verb: "Order toner".
    if path[-1].isdigit() or name in query_of(spot.url).values():
        return name
    is_one = _kind_in_title(spot) or any(map(str.isdigit, name)) or name in path
    if not spot.is_web:
        # Any other title may be a dialog's or the app's own.
        is_one = (is_one or spot.is_main_window or bool(_NUMBER_OR_FILE.search(name))) and not name.startswith(spot.app)
    return name if is_one and not verb_of_title(name) else ""


def _kind_in_title(spot: Spot) -> str:
    return next((thing_named(part) for part in spot.parts[1:] if verb_of_title(part) == "edit"), "")


def name_the_record(change: Change, way: list[Action]) -> None:
    """By the command itself, the row that it was given in, the ticked rows, or else the page."""
    if change.is_new:
        change.subjects = new_name(change)
        change.noun = change.noun or _kind_in_title(change.spot)
        return
    # A form may be laid out as a table, so the row of the button that sends it says nothing.
    change.row, item = _item_acted_on(way[:-1] if _sends_its_fields(change) else way)
    rows = _rows_filled_in(change.fields)
    if _has_menu_of(rows, way) or change.verb == "empty" or change.command.lower().endswith(" all"):
        item = ()
    if _may_be_more(rows, way):
        rows = {}
    change.subjects = change.subjects or item or tuple(dict.fromkeys(rows.values()))
    if not change.subjects and _is_of_the_page(change):
        change.subjects = (change.spot.name,)
        change.noun = change.noun or _kind_in_title(change.spot)
    only_saves = change.verb in ("", "save", "submit", "update")
    # What was set before the record was picked, or before its command was given, only found it.
    picks = [row for row in rows if row.verb is Verb.TOGGLE]
    if change.subjects and not (only_saves or _also_saves(change)):
        picks.append(next((one for one in way if one.label_verb == change.verb), way[-1]))
    change.values = tuple(one for one in change.fields if all(one.time > pick.time for pick in picks))
    if change.fields and only_saves and not change.to:
        if change.subjects:
            change.verb = "update"
        elif not change.noun and is_of_settings(change.spot):
            change.verb, change.noun = "update", "settings"


def _sends_its_fields(change: Change) -> bool:
    """A record's own button ignores the rows that are ticked."""
    only_ticks = all(one.verb is Verb.TOGGLE and one.target.row for one in change.fields)
    return not only_ticks or bool(change.fields and _BULK.search(f"{change.command} {change.commit.target.row}"))


def _also_saves(change: Change) -> bool:
    """As "Save and approve" does."""
    return telling_command(change.command) != change.command


def new_name(change: Change) -> tuple[str, ...]:
    """A field that is labelled as its name, or a dialog's only field."""
    # On a form that books or requests something, a name may be a person's.
    if change.verb not in ("add", "create"):
        return ()
    commit, noun = change.commit, change.noun.casefold()
    typed = [one for one in change.fields if one.verb is Verb.ENTER and one.value and one.value[0] != "["]
    # Further down a form, a bare "Name" may be of a line or a contact. A correction comes last.
    bare = typed if commit.refused or commit.is_retry else typed[:1]
    names = [one for one in bare if one.label.casefold() in _OWN_NAMES]
    full_labels = {f"{noun} {word}" for word in _OWN_NAMES}
    names += [one for one in typed if one.label.casefold() in full_labels]
    if len(change.fields) == 1 and not commit.spot.is_web:
        names = [one for one in typed if one.role != "AXTextArea"]
    return tuple(one.value for one in names[:1])


def _is_of_the_page(change: Change) -> bool:
    """A button on a record's page may as well be of a part of it, such as a line or an attachment."""
    spot = change.spot
    if not record_of(spot) or change.noun.lower() not in spot.page.lower():
        return False
    if change.verb in ("delete", "remove"):
        return change.commit.arrival is not None and change.commit.arrival.name != spot.name
    if change.commit.verb is Verb.SUBMIT and not (spot.is_web or change.commit.arrival):
        # In an app's window, Return may as well open a folder or send a message.
        return False
    if change.verb in ("export", "print") and not spot.is_web:
        return True
    # A dialog may be of the app's settings, and a title such as "Calendar" then names only a view.
    if change.commit.spot != spot and not spot.is_web and not _NUMBER_OR_FILE.search(spot.name):
        return False
    return bool(change.noun) or change.verb in ("", "update", "save", "submit") or _also_saves(change)


def _item_acted_on(way: list[Action]) -> tuple[Action | None, tuple[str, ...]]:
    """The row whose button was pressed, or the item that was selected or right-clicked."""
    is_in_a_field = False
    for action in reversed(way):
        item = _menus_item(action)
        if item.verb is Verb.CONTEXT:
            # The menu of one selected item is that of them all.
            selection = next((one for one in reversed(way) if one.verb is Verb.SELECT and one.time < item.time), item)
            is_of_several = ", " in selection.label and item.label in selection.label.split(", ")
            return None, _name_of_item(selection if is_of_several else item)
        if item.verb is Verb.SELECT and not item.spot.is_web:
            return None, _name_of_item(item)
        is_in_a_field |= action.verb is Verb.ENTER
        if action.verb is Verb.KEYS and not is_in_a_field and _changes_the_selection(action):
            break
        if action.verb is not Verb.CLICK:
            continue
        if _leaves_its_record(action):
            break
        if verb_of(action.label) or Sense.EDIT in senses_in(action.label):
            # The first cell alone may be any column.
            if cells := cells_beside(action):
                return action, (cells[0] if action.label.endswith(f" {cells[0]}") else ", ".join(cells),)
            if names := name_in(action.label):
                return None, names
        elif action.spot.kind is AppKind.FILES and action.role not in ("AXButton", "AXRadioButton"):
            # It selected something else.
            break
    return None, ()


def _leaves_its_record(click: Action) -> bool:
    """It closes a record's dialog, or goes on to the next record."""
    if click.label.lower() == "close" and click.target.dialog:
        return True
    here, there = click.spot.ids, click.landing.ids
    return bool(here - there and there - here) and not click.target.row


def _may_be_more(rows: Collection[Action], way: list[Action]) -> bool:
    """Whether a control such as "Select all 240", or the app's count, shows that other rows were ticked too."""
    ticks = [row for row in rows if row.verb is Verb.TOGGLE]
    if not ticks:
        return False
    later = (one for one in way if one.time > ticks[0].time and one.verb is Verb.CLICK and not one.label_verb)
    # An export counts what its records hold.
    answers = () if way[-1].label_verb in ("export", "download", "print") else way[-1].messages
    counts = {count for said in answers for count in _COUNT.findall(said.text[:300])}
    counts -= {word for tick in ticks for word in f"{tick.label} {tick.target.row}".split() if len(word) > 2}
    return any(_TICKS_OTHERS.match(one.label) for one in later) or bool(counts and str(len(ticks)) not in counts)


def _changes_the_selection(key: Action) -> bool:
    moves = key.value.removeprefix("shift+") in MOVING_KEYS or key.value in ("command+a", "control+a")
    return moves and not key.target.dialog


def _has_menu_of(rows: Iterable[Action], way: list[Action]) -> bool:
    """The menu of one ticked row is that of them all."""
    ticked = {row.target.row for row in rows if row.verb is Verb.TOGGLE} - {""}
    return any(item.verb is Verb.CONTEXT and item.target.row in ticked for item in map(_menus_item, way))


def _menus_item(action: Action) -> Action:
    """For a menu's command, the click that opened the menu."""
    return action.path[0] if action.verb is Verb.MENU else action


def _name_of_item(item: Action) -> tuple[str, ...]:
    """A later cell may be a status or a size, so the row's first goes with it."""
    if not item.label or item.role == "AXTextArea":
        return ()
    first, *later = map(clean_label, item.target.row.strip().split("\t"))
    return (f"{first}, {item.label}" if item.label in later and len(first) > 1 else item.label,)


def _rows_filled_in(fields: tuple[Action, ...]) -> dict[Action, str]:
    """The rows that were ticked for a bulk action, or edited in a list. Empty, unless all have a name."""
    boxes = [field for field in fields if field.verb is Verb.TOGGLE and field.checked is not False]
    if len({box.spot for box in boxes}) > 1 or any(box.is_inferred for box in boxes):
        # The list was loaded again, and may or may not have kept its ticks.
        return {}
    if not any(map(is_a_bulk_action, fields)):
        boxes = [box for box in boxes if box.label.lower().partition(" ")[0] in ("select", "")]
    is_a_list = not boxes and all(one.target.column and cells_beside(one) for one in fields)
    rows = fields if is_a_list else boxes
    # Many rows may have one date.
    cells = ([cell for cell in cells_beside(row) if not read_date(cell)] for row in rows)
    names = [own[:1] or _ROW_OF_BOX.findall(row.label[:200]) for own, row in zip(cells, rows, strict=True)]
    return {row: name for row, (name,) in zip(rows, names, strict=True)} if all(names) else {}
