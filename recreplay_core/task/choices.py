"""Rules that join the several actions behind one choice."""

import re

from msgspec.structs import replace

from recreplay_core.patterns import regex
from recreplay_core.recording.dates import MONTHS, read_date
from recreplay_core.recording.roles import TEXT_ROLES
from recreplay_core.task.controls import Sense, reading_of
from recreplay_core.task.model import ANY, CLICKS, FIELDS, Action, Omission, Verb
from recreplay_core.task.topics import are_related
from recreplay_core.task.trail import Trail, rule

DAYS = frozenset(map(str, range(1, 32)))
_LISTS = {"AXPopUpButton", "AXComboBox"}
_OPENERS = _LISTS | {"AXMenuBarItem", "AXMenuButton", "AXMenu"}
_CUSTOM_ITEMS = {"AXStaticText", "AXRow", "AXCell", "AXGroup", "AXList"}
_IN_A_CALENDAR = {Sense.LOOK, Sense.PROCEED, Sense.PLACE, Sense.AGREE}
_COMMANDS = {Sense.CHANGE, Sense.SEARCH}
_ITEMS = {Verb.CLICK, Verb.CHOOSE, Verb.MENU}
_WORKS_ON = FIELDS | {Verb.CLICK}
_NEED_FOCUS = {Verb.ENTER, Verb.PASTE}
_PROMPT_CORRECTION = 3.0
_LONGEST_PICKING = 40
_OPENS_A_CALENDAR = regex(r"\b(?:date|calendar|datum|kalender|fecha|calendrier)\b|日付|日期", re.I)
_WORD = regex(r"\w+")


def _is_item(action: Action) -> bool:
    return action.verb is not Verb.CLICK or action.role == "AXMenuItem"


def _item_name(item: Action) -> str:
    return item.value or item.label


@rule({Verb.ATTACH}, ANY)
def join_file_chooser(trail: Trail, attaching: Action, action: Action) -> None:
    """The chooser is a window of its own, or one that the recorder cannot look into."""
    page, spot = attaching.spot, action.spot
    is_back = action.verb is Verb.VISIT and spot == page
    is_opaque = action.verb is Verb.CLICK and not action.label and action.role in ("AXGroup", "")
    is_inside = spot.app == page.app and (is_back or is_opaque or (page.url and not spot.url))
    if not attaching.files and (action.files or is_inside):
        attaching.files = action.files
        trail.join_to_earlier()


@rule({Verb.CHOOSE, Verb.MENU}, _ITEMS)
def _keep_last_item(trail: Trail, earlier: Action, item: Action) -> None:
    """The pointer passes over a menu's items, and a click may follow on the last."""
    is_its_click = item.role == "AXMenuItem" and _item_name(earlier) == item.label
    # With no name to tell two lists apart, only a prompt second choice corrects the first.
    unnamed = not earlier.label and (item.verb is Verb.CLICK or not item.label)
    if is_its_click and earlier.label:
        trail.join_to_earlier()
    elif is_its_click:
        trail.join_to_later()
    elif unnamed and _is_item(item) and item.time - earlier.time <= _PROMPT_CORRECTION:
        trail.drop_earlier(Omission.REPLACED)


@rule({Verb.CLICK}, {Verb.CHOOSE, Verb.PICK, Verb.TOGGLE})
def _join_result(trail: Trail, click: Action, field: Action) -> None:
    """A click on an option, or on a box's label, is part of what the field then holds."""
    if click.label and click.label == _item_name(field) and click.role not in _OPENERS:
        trail.join_to_later()
        opener = trail[-2] if len(trail) > 1 and click.role == "AXMenuItem" else field
        # A list of the page's own making may be opened by any link.
        if opener.role == "AXLink" and opener.verb is Verb.CLICK and not opener.arrival:
            field.path = (opener,)
            trail.join_to_later()


@rule({Verb.SUBMIT}, {Verb.CHOOSE})
def _join_list_keys(trail: Trail, key: Action, choice: Action) -> None:
    """In an open list, Return and the arrows before it only make the choice."""
    if key.role and key.role not in TEXT_ROLES and not key.arrival:
        trail.join_to_later()
        while len(trail) > 1 and trail[-2].value in ("up", "down"):
            trail.join_to_later()


@rule({Verb.SELECT}, ANY - {Verb.COPY, Verb.VISIT})
def _drop_passed_selection(trail: Trail, selection: Action, action: Action) -> None:
    """Selecting may be only on the way to something else, and people highlight as they read."""
    if selection.label:
        passed = action.verb is Verb.SELECT or action.label == selection.label
    else:
        is_typed_over = action.verb in (Verb.SELECT, Verb.ENTER) and selection.role in TEXT_ROLES
        passed = is_typed_over or (action.verb in _WORKS_ON and not are_related(selection.value, action.value))
    if passed:
        trail.drop_earlier(Omission.MOVED_FOCUS)


@rule({Verb.CLICK, Verb.CONTEXT}, _ITEMS)
def _join_menu(trail: Trail, opener: Action, item: Action) -> None:
    """An item of a list is its field's value. One of a menu is a command."""
    if opener.arrival or not (opener.role in _OPENERS or opener.verb is Verb.CONTEXT):
        return
    in_a_list = opener.verb is Verb.CLICK and (opener.role in _LISTS or item.role in _LISTS)
    if not (_is_item(item) or (in_a_list and item.role in _CUSTOM_ITEMS)):
        return
    trail.join_to_later()
    name, item.path = _item_name(item), (opener,)
    if not in_a_list:
        item.verb, item.label, item.value = Verb.MENU, name, ""
    elif not (item.verb is Verb.CHOOSE and item.label):
        item.verb, item.label, item.value, item.target = Verb.CHOOSE, opener.label, name, opener.target


@rule({Verb.CLICK, Verb.CHOOSE}, {Verb.CLICK, Verb.CHOOSE})
def _join_calendar(trail: Trail, last: Action, pick: Action) -> None:
    """The clicks in a calendar are part of the date that they gave, even if that was not seen."""
    is_a_day = pick.label in DAYS and pick.verb is Verb.CLICK and not pick.arrival
    if not (is_a_day or (pick.value and not pick.path and read_date(pick.value))):
        return
    if last.path and last.value in DAYS and not is_a_day:
        pick.path = last.path
        trail.join_to_later()
    elif clicks := _clicks_in_calendar(trail[-_LONGEST_PICKING:-1], pick):
        pick.path = (*clicks, replace(pick)) if is_a_day else (*clicks,)
        pick.events = [number for part in (*clicks, pick) for number in part.events]
        del trail[-len(clicks) - 1 : -1]
        if is_a_day:
            pick.verb, pick.value = Verb.CHOOSE, pick.label
            pick.label, pick.target = clicks[0].label, clicks[0].target


def _clicks_in_calendar(before: list[Action], pick: Action) -> list[Action]:
    """A calendar has only days, months and arrows. Its field, a button or an icon opens it."""
    from_an_icon: list[Action] = []
    for index, click in reversed(list(enumerate(before))):
        label = click.label
        if click.verb is not Verb.CLICK or click.arrival:
            break
        if click.role in TEXT_ROLES or _OPENS_A_CALENDAR.search(label) or label == pick.label:
            return before[index:]
        if not label and click.role in ("AXLink", "AXButton"):
            from_an_icon = before[index:]
        elif label and click.sense not in _IN_A_CALENDAR and label.lower() not in MONTHS:
            break
    return from_an_icon


@rule({Verb.CLICK}, ANY)
def _join_field_click(trail: Trail, click: Action, action: Action) -> None:
    """A click that only put the cursor in a field is part of the typing, or of nothing."""
    in_field = click.role in TEXT_ROLES
    if action.verb in _NEED_FOCUS and not click.arrival and (in_field or click.label == action.label):
        action.take_name(click)
        trail.join_to_later()
    # It may also have opened a picker, which the next click is in.
    elif in_field and (action.verb is not Verb.CLICK or action.role in TEXT_ROLES):
        trail.drop_earlier(Omission.MOVED_FOCUS)


@rule({Verb.ENTER}, {*CLICKS, Verb.CHOOSE, Verb.SELECT})
def _join_suggestion(trail: Trail, field: Action, item: Action) -> None:
    """Typing a few letters and picking what the field suggests is one choice."""
    name = _item_name(item)
    if field.role == "AXComboBox" and _is_item(item):
        is_offered = item.verb is not Verb.CHOOSE or item.label in ("", field.label)
    else:
        is_a_name = reading_of(name).sense not in _COMMANDS and item.role not in TEXT_ROLES
        is_offered = is_a_name and _completes(name, field.value)
    if is_offered and (item.verb is not Verb.SELECT or item.role == "AXRow"):
        field.verb, field.typed, field.value = Verb.CHOOSE, field.value, name
        trail.join_to_earlier()
        if item.verb is Verb.SELECT and trail.upcoming and trail.upcoming.verb is Verb.SUBMIT:
            # Return only accepts what the arrow keys selected.
            trail.upcoming.verb, trail.upcoming.value = Verb.ENTER, name


def _completes(suggestion: str, typed: str) -> bool:
    """Whether at least half of the typed words begin a word of the suggestion."""
    offered = " " + " ".join(_WORD.findall(suggestion[:300].casefold()))
    begun = _WORD.findall(typed[:300].casefold())
    found = sum((f" {start}" if start.isascii() else start) in offered for start in begun)
    return found * 2 >= len(begun) > 0 and len(typed) >= (4 if typed.isdigit() else 2)


@rule({Verb.CHOOSE}, {Verb.ENTER, Verb.CHOOSE})
def _join_echo(trail: Trail, choice: Action, echo: Action) -> None:
    """A field that can be typed in reports the chosen item as its new text."""
    is_its_text = choice.typed or (echo.label and echo.verb is Verb.ENTER)
    if is_its_text and echo.value == choice.value and echo.label in ("", choice.label):
        trail.join_to_earlier()


ITEM_RULES = (_keep_last_item, _join_result, _join_list_keys, _drop_passed_selection)
CHOICE_RULES = (_join_menu, _join_calendar, _join_field_click, _join_suggestion, _join_echo)
"""They take each item as ITEM_RULES leave it."""
