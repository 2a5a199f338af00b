"""Rules that join the several actions behind one choice."""

from itertools import islice, takewhile

from msgspec.structs import replace

from recreplay_core.patterns import regex
from recreplay_core.recording.dates import MONTHS, read_date
from recreplay_core.recording.roles import TEXT_ROLES
from recreplay_core.recording.titles import asks_for_a_file, is_a_portal
from recreplay_core.recording.urls import path_of
from recreplay_core.task.controls import Sense, reading_of, verb_of
from recreplay_core.task.model import (
    ANY,
    AT_ONE_CLICK,
    CLICKS,
    ENTER,
    FIELDS,
    PRESSES,
    UNLINKED,
    Action,
    Omission,
    Verb,
)
from recreplay_core.task.trail import before, drop, having, join, rule

_DAYS = set(map(str, range(1, 32)))
_LISTS = {"AXPopUpButton", "AXComboBox"}
_OPENERS = _LISTS | {"AXMenuBarItem", "AXMenuButton", "AXMenu"}
_CUSTOM_ITEMS = {"AXStaticText", "AXRow", "AXCell", "AXGroup", "AXList"}
_IN_A_CALENDAR = {Sense.LOOK, Sense.PROCEED, Sense.PLACE, Sense.AGREE}
_COMMANDS = {Sense.CHANGE, Sense.SEARCH}
_ITEMS = {*CLICKS, Verb.CHOOSE}
_PROMPT_CORRECTION = 3.0
_LONGEST_PICKING = 40
_OPENS_A_CALENDAR = regex(r"(?i)\b(?:date|calendar|datum|kalender|fecha|calendrier)\b|日付|日期")
_PATH_OF_A_FILE = regex(r"(?:/|[A-Z]:\\).*\.\w+")
_WORD = regex(r"\w+")


def _is_item(action: Action) -> bool:
    return action.verb is not Verb.CLICK or action.role == "AXMenuItem"


def _name(item: Action) -> str:
    return item.value or item.label


@rule({Verb.ATTACH}, ANY)
def _join_file_chooser(attaching: Action, action: Action) -> None:
    """The chooser is a window of its own, or one that the recorder cannot look into."""
    page, spot = attaching.spot, action.spot
    is_back = action.verb is Verb.VISIT and spot == page
    is_opaque = action.verb is Verb.CLICK and not action.label and action.role in ("AXGroup", "")
    is_inside = spot.app == page.app and (is_back or is_opaque or (page.url and not spot.url))
    if not attaching.files and (action.files or is_inside or is_a_portal(spot.app)):
        attaching.files = action.files
        attaching.path += (action,)
        join(attaching, action)


def name_attachments(actions: list[Action]) -> None:
    """Where the page did not show the file, a whole path that was typed into the chooser does."""
    for attaching in having({Verb.ATTACH}, actions):
        inside, attaching.path = attaching.path, ()
        typed = [one.value for one in inside if one.verb is ENTER and _PATH_OF_A_FILE.fullmatch(one.value)]
        presses = [one for one in inside if one.verb in PRESSES]
        if not attaching.files and any(one.sense is Sense.CANCEL for one in presses[-1:]):
            drop(Omission.ABANDONED, attaching)
        attaching.files = attaching.files or tuple(typed[-1:])


@rule({Verb.CLICK, Verb.TOGGLE}, {Verb.VISIT})
def _open_file_chooser(press: Action, visit: Action) -> None:
    """Most pages hide their file input behind a button of their own."""
    if press.spot.url and not press.arrival and asks_for_a_file(visit.spot.app, visit.spot.title):
        press.verb, press.checked = Verb.ATTACH, None
        join(press, visit)


@rule({Verb.CHOOSE, Verb.MENU}, _ITEMS)
def _keep_last_item(earlier: Action, item: Action) -> None:
    """The pointer passes over a menu's items, and a click may follow on the last."""
    # With no name to tell two lists apart, only a prompt second choice corrects the first.
    unnamed = not earlier.label and (item.verb is Verb.CLICK or not item.label)
    if item.role == "AXMenuItem" and _name(earlier) == item.label:
        whole, part = (earlier, item) if earlier.label else (item, earlier)
        join(whole, part)
    elif unnamed and _is_item(item) and item.time - earlier.time <= _PROMPT_CORRECTION:
        drop(Omission.REPLACED, earlier)


@rule({Verb.CLICK, Verb.SUBMIT}, {Verb.CHOOSE, Verb.PICK, Verb.TOGGLE})
def _join_result(press: Action, field: Action) -> None:
    """A click on an option or a box's label, or Return in a list, is part of what the field then holds."""
    opener = press.previous
    if press.verb is Verb.SUBMIT:
        if field.verb is Verb.CHOOSE and press.role not in (*TEXT_ROLES, "") and not press.arrival:
            join(field, press, *takewhile(lambda key: key.value in ("up", "down"), before(press)))
    elif not press.label and press.role == "AXGroup" and field.verb is not Verb.CHOOSE:
        # A box's label may have no name of its own.
        if field.time - press.time < AT_ONE_CLICK and not press.arrival:
            join(field, press)
    elif press.label and press.label.replace(" ", "") == _name(field).replace(" ", "") and press.role not in _OPENERS:
        # A list of the page's own making may be opened by any link.
        if (opener.role, press.role) == ("AXLink", "AXMenuItem") and not opener.arrival:
            field.path = (opener,)
        join(field, press, *field.path)


@rule({Verb.SELECT}, ANY - {Verb.COPY, Verb.VISIT})
def _drop_passed_selection(selection: Action, action: Action) -> None:
    """Selecting may be only on the way to something else, and people highlight as they read."""
    moves_on = action.label == selection.label if selection.label else action.verb in (*FIELDS, Verb.CLICK)
    if moves_on or action.verb is Verb.SELECT:
        drop(Omission.MOVED_FOCUS, selection)


@rule({Verb.CLICK, Verb.CONTEXT}, _ITEMS)
def _join_menu(opener: Action, item: Action) -> None:
    """An item of a list is its field's value. One of a menu is a command."""
    if opener.arrival or not (opener.role in _OPENERS or opener.verb is Verb.CONTEXT):
        return
    in_a_list = opener.verb is Verb.CLICK and (opener.role in _LISTS or item.role in _LISTS)
    # A button may call itself a list. A command that leads to another page is no value.
    leads_on = path_of(item.landing.url) != path_of(item.spot.url)
    in_a_list &= not (leads_on and item.role == "AXMenuItem" and " " in item.label and verb_of(item.label))
    if _is_item(item) or (in_a_list and item.role in _CUSTOM_ITEMS):
        join(item, opener)
        name, item.path = _name(item), (opener,)
        if not in_a_list:
            item.verb, item.label, item.value = Verb.MENU, name, ""
        elif not (item.verb is Verb.CHOOSE and item.label):
            item.verb, item.label, item.value, item.target = Verb.CHOOSE, opener.label, name, opener.target


@rule({Verb.CLICK, Verb.CHOOSE}, {Verb.CLICK, Verb.CHOOSE})
def _join_calendar(last: Action, pick: Action) -> None:
    """The clicks in a calendar are part of the date that they gave, even if that was not seen."""
    if pick.label in _DAYS and pick.verb is Verb.CLICK and not pick.arrival:
        if clicks := _clicks_in_calendar(pick):
            pick.path = (*clicks, replace(pick, previous=UNLINKED, next=UNLINKED))
            pick.verb, pick.value = Verb.CHOOSE, pick.label
            pick.label, pick.target = clicks[0].label, clicks[0].target
            join(pick, *clicks)
    elif pick.value and not pick.path and read_date(pick.value):
        clicks = [last] if last.path and last.value in _DAYS else _clicks_in_calendar(pick)
        pick.path = (last.path or tuple(clicks)) if clicks else ()
        join(pick, *clicks)


def _clicks_in_calendar(pick: Action) -> list[Action]:
    """A calendar has only days, months and arrows. Its field or a button opens it."""
    clicks: list[Action] = []
    for click in islice(before(pick), _LONGEST_PICKING):
        label, clicks = click.label, [click, *clicks]
        is_plain = click.verb is Verb.CLICK and not click.arrival
        if is_plain and (click.role in TEXT_ROLES or _OPENS_A_CALENDAR.search(label) or label == pick.label):
            return clicks
        if not is_plain or (label and click.sense not in _IN_A_CALENDAR and label.lower() not in MONTHS):
            break
    return []


@rule({Verb.CLICK}, ANY)
def _join_field_click(click: Action, action: Action) -> None:
    """A click that only put the cursor in a field is part of the typing, or of nothing."""
    in_field = click.role in TEXT_ROLES
    if action.verb in (ENTER, Verb.PASTE) and not click.arrival and (in_field or click.label == action.label):
        action.take_name(click)
        join(action, click)
    # It may also have opened a picker, which the next click is in.
    elif in_field and (action.verb is not Verb.CLICK or action.role in TEXT_ROLES):
        drop(Omission.MOVED_FOCUS, click)


@rule({ENTER}, {*_ITEMS, Verb.SELECT})
def _join_suggestion(field: Action, item: Action) -> None:
    """Typing a few letters and picking what the field suggests is one choice."""
    name = _name(item)
    if field.role == "AXComboBox" and _is_item(item):
        is_offered = item.verb is not Verb.CHOOSE or item.label in ("", field.label)
    else:
        is_a_name = item.role not in TEXT_ROLES and reading_of(name).sense not in _COMMANDS
        is_offered = is_a_name and _completes(name, field.value)
    if is_offered and (item.verb is not Verb.SELECT or item.role == "AXRow"):
        field.verb, field.typed, field.value = Verb.CHOOSE, field.value, name
        join(field, item)
        if item.verb is Verb.SELECT and item.next.verb is Verb.SUBMIT:
            # Return only accepts what the arrow keys selected.
            join(field, item.next)


def _completes(suggestion: str, typed: str) -> bool:
    """Whether at least half of the typed words begin a word of the suggestion."""
    offered = " " + " ".join(_WORD.findall(suggestion[:300].casefold()))
    begun = _WORD.findall(typed[:300].casefold())
    found = sum((f" {start}" if start.isascii() else start) in offered for start in begun)
    return found * 2 >= len(begun) > 0 and len(typed) >= (4 if typed.isdigit() else 2)


@rule({Verb.CHOOSE}, {ENTER, Verb.CHOOSE})
def _join_echo(choice: Action, echo: Action) -> None:
    """A field that can be typed in reports the chosen item as its new text."""
    is_its_text = choice.typed or (echo.label and echo.verb is ENTER)
    if is_its_text and echo.value == choice.value and echo.label in ("", choice.label):
        join(choice, echo)


ITEM_RULES = (_open_file_chooser, _join_file_chooser, _keep_last_item, _join_result, _drop_passed_selection)
CHOICE_RULES = (_join_menu, _join_calendar, _join_field_click, _join_suggestion, _join_echo)
"""They take each item as ITEM_RULES leave it."""
