"""Passes that join the several actions behind one choice."""

import re

from msgspec.structs import replace

from recreplay_core.patterns import regex
from recreplay_core.recording.dates import MONTHS, read_date
from recreplay_core.recording.labels import is_file_input
from recreplay_core.recording.roles import TEXT_ROLES
from recreplay_core.task.controls import Sense, reading_of
from recreplay_core.task.model import Action, Omission, Omitted, Verb

_LISTS = frozenset({"AXPopUpButton", "AXComboBox"})
_OPENERS = _LISTS | {"AXMenuBarItem", "AXMenuButton", "AXMenu"}
_CUSTOM_ITEMS = frozenset({"AXStaticText", "AXRow", "AXCell", "AXGroup", "AXList"})
_USE_MENUS = frozenset({Verb.CONTEXT, Verb.CLICK, Verb.CHOOSE})
_NEED_FOCUS = frozenset({Verb.ENTER, Verb.PASTE})
_IN_A_CALENDAR = frozenset({Sense.LOOK, Sense.PROCEED, Sense.PLACE, Sense.AGREE})
_PROMPT_CORRECTION = 3.0
_LONGEST_PICKING = 40
DAYS = frozenset(map(str, range(1, 32)))
_OPENS_A_CALENDAR = regex(r"\b(?:date|calendar|datum|kalender|fecha|calendrier)\b|日付|日期", re.IGNORECASE)
_WORD = regex(r"\w+")


def same_control(one: Action, other: Action) -> bool:
    first, second = one.target, other.target
    same_id = not first or not second or first.identifier == second.identifier
    return one.label == other.label and same_id and one.spot.app == other.spot.app


def join_menus(actions: list[Action], omitted: Omitted) -> list[Action]:
    """Opening a menu, passing over its items and choosing one is a single action."""
    kept: list[Action] = []
    for action in actions:
        last = kept[-1] if kept else None
        if last is None or last.verb not in _USE_MENUS:
            kept.append(action)
        elif last.verb is Verb.CHOOSE and _is_item(action) and _same_menu(last, action):
            kept[-1] = action
            action.path = last.path
            if _item_name(last) == _item_name(action):
                action.absorb(last)
            else:
                omitted.add(Omission.REPLACED, last)
        elif last.verb is Verb.CLICK and not last.arrival and _shows_result(action, last):
            action.absorb(kept.pop())
            action.path = last.path
            if not last.path and last.role == "AXMenuItem" and kept and _only_opened(kept[-1]):
                action.path = (kept.pop(),)
            kept.append(action)
        elif _opens(last) and (_is_item(action) or (last.role in _LISTS and _is_custom_item(action, last))):
            kept[-1], action.path = action, (last,)
        elif (_opens(last) or last.path) and action.verb is Verb.KEYS and action.value == "escape":
            omitted.add(Omission.ABANDONED, *last.path, kept.pop(), action)
        else:
            kept.append(action)
    for action in kept:
        if action.path or (action.role == "AXMenu" and action.verb is Verb.CHOOSE):
            _name_choice(action)
    return kept


def _opens(action: Action) -> bool:
    return action.verb is Verb.CONTEXT or (action.role in _OPENERS and action.verb is Verb.CLICK and not action.path)


def _shows_result(field: Action, click: Action) -> bool:
    """Whether the click was on the option, or the label of the box, that the field then came to hold."""
    name = field.value if field.verb is Verb.CHOOSE else field.label if field.verb in (Verb.PICK, Verb.TOGGLE) else ""
    return bool(name) and name == click.label and not _opens(click)


def _only_opened(click: Action) -> bool:
    return click.verb is Verb.CLICK and not click.arrival and reading_of(click.label).sense is Sense.UNKNOWN


def _is_item(action: Action) -> bool:
    return action.verb is Verb.CHOOSE or (action.role == "AXMenuItem" and action.verb is Verb.CLICK)


def _is_custom_item(click: Action, opener: Action) -> bool:
    return click.verb is Verb.CLICK and click.role in _CUSTOM_ITEMS and not opener.arrival and click.spot == opener.spot


def _same_menu(earlier: Action, later: Action) -> bool:
    if later.verb is Verb.CLICK and _item_name(earlier) == later.label:
        return True
    # With no name to tell two lists apart, only a prompt second choice corrects the first.
    unnamed = not earlier.label and (later.verb is Verb.CLICK or not later.label)
    return unnamed and later.time - earlier.time <= _PROMPT_CORRECTION


def _item_name(item: Action) -> str:
    return item.value if item.verb is Verb.CHOOSE else item.label


def _name_choice(choice: Action) -> None:
    """An item of a list is its field's value. One of a menu is a command."""
    name, opener = _item_name(choice), choice.path[0] if choice.path else None
    if opener:
        choice.absorb(opener)
    if choice.verb in (Verb.PICK, Verb.TOGGLE):
        return
    if opener and opener.verb is Verb.CLICK and (opener.role in _LISTS or choice.role in _LISTS):
        if not (choice.verb is Verb.CHOOSE and choice.label):
            choice.label, choice.target = opener.label, opener.target
        choice.verb, choice.value = Verb.CHOOSE, name
    elif opener or (choice.verb is Verb.CHOOSE and choice.label and not choice.spot.is_web):
        choice.path = choice.path or (Action(Verb.CLICK, choice.spot, [], choice.time, choice.label),)
        choice.verb, choice.label, choice.value = Verb.MENU, name, ""


def join_file_choosers(actions: list[Action], omitted: Omitted) -> list[Action]:
    """What is done in a file chooser is part of attaching the file."""
    kept: list[Action] = []
    for action in actions:
        choosing = kept[-1] if kept and kept[-1].verb is Verb.ATTACH and not kept[-1].files else None
        if action.verb is Verb.CLICK and is_file_input(action.target):
            action.verb = Verb.ATTACH
        if choosing and (action.files or _is_in_a_chooser(action, choosing)):
            choosing.files = action.files
            choosing.absorb(action)
        else:
            kept.append(action)
    return kept


def _is_in_a_chooser(action: Action, attaching: Action) -> bool:
    """The chooser is a window of its own, or one that the recorder cannot look into."""
    if action.verb is Verb.ATTACH or action.spot.app != attaching.spot.app:
        return False
    back_on_the_page = action.verb is Verb.VISIT and action.spot == attaching.spot
    opaque = action.verb is Verb.CLICK and not action.label and action.role in ("AXGroup", "")
    in_its_window = action.spot != attaching.spot and bool(attaching.spot.url) and not action.spot.url
    return back_on_the_page or opaque or in_its_window


def join_calendars(actions: list[Action], omitted: Omitted) -> list[Action]:
    """The clicks in a calendar are part of the date that they gave, even where the date itself was not seen."""
    kept: list[Action] = []
    for action in actions:
        is_a_day = action.label in DAYS and action.verb is Verb.CLICK and not action.arrival
        if is_a_day or (action.verb is Verb.CHOOSE and not action.path and read_date(action.value)):
            if kept and kept[-1].path and kept[-1].value in DAYS and not is_a_day:
                action.path = kept[-1].path
                action.absorb(kept.pop())
            elif (start := _opener_of_calendar(kept, action)) is not None:
                action.path = (*kept[start:], *([replace(action)] if is_a_day else []))
                action.events = [number for part in (*kept[start:], action) for number in part.events]
                if is_a_day:
                    action.verb, action.value = Verb.CHOOSE, action.label
                    action.label, action.target = kept[start].label, kept[start].target
                del kept[start:]
        kept.append(action)
    return kept


def _opener_of_calendar(actions: list[Action], pick: Action) -> int | None:
    """A calendar has only days, months and arrows. It is opened from its field, or by a button or icon."""
    unnamed = None
    for index in reversed(range(max(0, len(actions) - _LONGEST_PICKING), len(actions))):
        click = actions[index]
        if click.verb is not Verb.CLICK or click.arrival:
            break
        if click.role in TEXT_ROLES or _OPENS_A_CALENDAR.search(click.label) or same_control(click, pick):
            return index
        if click.label and reading_of(click.label).sense not in _IN_A_CALENDAR and click.label.lower() not in MONTHS:
            break
        unnamed = index if not click.label and click.role in ("AXLink", "AXButton") else unnamed
    return unnamed


def join_field_clicks(actions: list[Action], omitted: Omitted) -> list[Action]:
    """A click that only put the cursor in a field is part of the typing."""
    kept: list[Action] = []
    for action, after in zip(actions, [*actions[1:], None], strict=False):
        if action.verb is Verb.CLICK:
            in_field = action.role in TEXT_ROLES
            focuses = after and after.verb in _NEED_FOCUS and after.spot.app == action.spot.app and not action.arrival
            if after and focuses and (in_field or same_control(action, after)):
                after.absorb(action)
                after.label, after.target = after.label or action.label, after.target or action.target
                continue
            # A click in a field may also open a picker, which the next click is in.
            if in_field and not (after and after.verb is Verb.CLICK and after.role not in TEXT_ROLES):
                omitted.add(Omission.MOVED_FOCUS, action)
                continue
        kept.append(action)
    return kept


def join_suggestions(actions: list[Action], omitted: Omitted) -> list[Action]:
    """Typing a few letters and picking what the field suggests is one choice."""
    kept: list[Action] = []
    arrowed: list[Action] = []
    for action in actions:
        last = kept[-1] if kept else None
        if last is None or last.verb is not Verb.ENTER or last.spot.app != action.spot.app:
            if last and _echoes(action, last):
                last.absorb(action)
            else:
                kept.append(action)
        elif action.role == "AXRow" and action.verb is Verb.SELECT and last.role == "AXComboBox":
            arrowed.append(action)
        elif arrowed and action.verb in (Verb.SUBMIT, Verb.CLICK):
            omitted.add(Omission.REPLACED, *arrowed[:-1])
            _pick(last, arrowed[-1].label, arrowed[-1], action)
            arrowed = []
        elif action.verb in _USE_MENUS and _is_suggestion(action, last):
            _pick(last, _item_name(action), action)
        else:
            kept += [*arrowed, action]
            arrowed = []
    return kept + arrowed


def _echoes(action: Action, choice: Action) -> bool:
    """A field that can be typed in reports the chosen item as its new text."""
    if choice.verb is not Verb.CHOOSE or action.value != choice.value:
        return False
    is_its_text = action.verb is Verb.ENTER and action.label != "" and action.label == choice.label
    return is_its_text or (choice.typed != "" and same_control(action, choice))


def _pick(field: Action, value: str, *parts: Action) -> None:
    field.verb, field.typed, field.value, field.arrival = Verb.CHOOSE, field.value, value, parts[-1].arrival
    for part in parts:
        field.absorb(part)


def _is_suggestion(action: Action, typing: Action) -> bool:
    if action.verb is Verb.CHOOSE:
        offered = action.label in ("", typing.label)
        return offered and (typing.role == "AXComboBox" or _completes(action.value, typing.value))
    if action.role == "AXMenuItem" and typing.role == "AXComboBox":
        return True
    if action.verb is not Verb.CLICK or action.role in TEXT_ROLES:
        return False
    reading = reading_of(action.label)
    return not reading.verb and reading.sense is not Sense.SEARCH and _completes(action.label, typing.value)


def _completes(suggestion: str, typed: str) -> bool:
    """Whether at least half of the typed words begin a word of the suggestion."""
    offered, begun = _WORD.findall(suggestion[:300].casefold()), _WORD.findall(typed[:300].casefold())
    found = sum(
        any(word.startswith(start) or (start in word and not word.isascii()) for word in offered) for start in begun
    )
    return len(typed) > 1 and found > 0 and found * 2 >= len(begun) and (not typed.isdigit() or len(typed) > 3)
