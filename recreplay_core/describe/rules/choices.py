"""Passes that join the several actions behind one choice."""

import re

from recreplay_core.describe.rules import words
from recreplay_core.describe.rules.controls import commit_verb, is_text_field, same_control
from recreplay_core.describe.rules.task import Action, Drops, Verb

_LISTS = frozenset({"AXPopUpButton", "AXComboBox"})
_MENUS = frozenset({"AXMenuBarItem", "AXMenuButton"})
_USE_MENUS = frozenset({Verb.CONTEXT, Verb.CLICK, Verb.CHOOSE})
_BACKDROPS = frozenset({"AXWindow", "AXWebArea", "AXScrollArea", "AXSplitGroup", "AXToolbar", "AXApplication"})
_WORD = re.compile(r"\w+")


def join_field_clicks(actions: list[Action], drops: Drops) -> list[Action]:
    """A click that only put the cursor in a field is part of the typing. One that hit nothing is a misclick."""
    kept: list[Action] = []
    for index, action in enumerate(actions, 1):
        if action.verb == Verb.CLICK:
            after = actions[index] if index < len(actions) else None
            if after and after.verb in (Verb.ENTER, Verb.PASTE) and _focuses(action, after):
                after.absorb(action)
                after.label, after.target = after.label or action.label, after.target or action.target
                continue
            if action.role in _BACKDROPS or not (action.label or action.role in ("AXButton", "AXLink", *_LISTS)):
                drops.add("clicked nothing with a name", action)
                continue
            if is_text_field(action) and not (after and after.verb == Verb.CLICK and not is_text_field(after)):
                drops.add("clicked a field and entered nothing", action)
                continue
        kept.append(action)
    return kept


def _focuses(click: Action, typing: Action) -> bool:
    return click.spot.app == typing.spot.app and (is_text_field(click) or same_control(click, typing))


def join_menus(actions: list[Action], drops: Drops) -> list[Action]:
    """Opening a menu, passing over its items and choosing one is a single action."""
    kept: list[Action] = []
    index = 0
    while index < len(actions):
        opener = actions[index]
        if opener.verb not in _USE_MENUS:
            kept.append(opener)
            index += 1
            continue
        is_opener = opener.verb == Verb.CONTEXT or (opener.verb == Verb.CLICK and opener.role in _MENUS | _LISTS)
        start = end = index + is_opener
        while (
            end < len(actions) and _is_item(actions[end]) and (end == start or _same_menu(actions[end - 1 : end + 1]))
        ):
            end += 1
        items = actions[start:end]
        if is_opener and end < len(actions) and actions[end].value == "escape" and actions[end].verb == Verb.KEYS:
            drops.add("opened a menu and chose nothing", *actions[index : end + 1])
            end += 1
        elif items:
            drops.add("replaced by a later choice", *(item for item in items[:-1] if not _same_item(item, items[-1])))
            kept.append(_choice(opener if is_opener else None, items))
        else:
            kept.append(opener)
        index = max(end, index + 1)
    return kept


def _is_item(action: Action) -> bool:
    return action.verb == Verb.CHOOSE or (action.verb == Verb.CLICK and action.role == "AXMenuItem")


def _same_menu(pair: list[Action]) -> bool:
    earlier, later = pair
    return earlier.verb == Verb.CHOOSE and ((later.verb == Verb.CLICK and _same_item(*pair)) or _unnamed_menu(pair))


def _unnamed_menu(pair: list[Action]) -> bool:
    # With no name to tell two lists apart, only a prompt second choice corrects the first.
    earlier, later = pair
    return not earlier.label and (later.verb == Verb.CLICK or not later.label) and later.time - earlier.time <= 3


def _item_name(item: Action) -> str:
    return item.value if item.verb == Verb.CHOOSE else item.label


def _same_item(one: Action, other: Action) -> bool:
    return _item_name(one) == _item_name(other)


def _choice(opener: Action | None, items: list[Action]) -> Action:
    choice = items[-1]
    name = _item_name(choice)
    choice.events += [number for item in items[:-1] if _same_item(item, choice) for number in item.events]
    if opener is None:
        return choice
    choice.absorb(opener)
    if opener.role in _LISTS and opener.verb == Verb.CLICK:
        named = choice.verb == Verb.CHOOSE and choice.label
        choice.verb, choice.value = Verb.CHOOSE, name
        choice.label, choice.target = (choice.label, choice.target) if named else (opener.label, opener.target)
    else:
        choice.verb, choice.label, choice.value, choice.typed = Verb.MENU, name, "", opener.label
        choice.target = opener.target
    return choice


def join_suggestions(actions: list[Action], drops: Drops) -> list[Action]:
    """Typing a few letters and picking what the field suggests is one choice."""
    kept: list[Action] = []
    arrowed: list[Action] = []
    for action in actions:
        last = kept[-1] if kept else None
        if last is None or last.verb != Verb.ENTER or last.spot.app != action.spot.app:
            if last and last.typed and last.verb == Verb.CHOOSE and _echoes(action, last):
                last.absorb(action)
            else:
                kept.append(action)
            continue
        if action.verb == Verb.SELECT and action.role == "AXRow" and last.role == "AXComboBox":
            arrowed.append(action)
        elif arrowed and action.verb in (Verb.SUBMIT, Verb.CLICK):
            drops.add("passed over in a list", *arrowed[:-1])
            _pick(last, arrowed[-1].label, arrowed[-1], action)
            arrowed = []
        elif _is_suggestion(action, last):
            _pick(last, _item_name(action), action)
        else:
            kept += [*arrowed, action]
            arrowed = []
    return kept + arrowed


def _echoes(action: Action, choice: Action) -> bool:
    return action.verb == Verb.ENTER and action.value == choice.value and same_control(action, choice)


def _pick(field: Action, value: str, *parts: Action) -> None:
    field.verb, field.typed, field.value = Verb.CHOOSE, field.value, value
    for part in parts:
        field.absorb(part)


def _is_suggestion(action: Action, typing: Action) -> bool:
    if action.verb == Verb.CHOOSE:
        offered = action.label in ("", typing.label)
        return offered and (typing.role == "AXComboBox" or _completes(action.value, typing.value))
    if action.verb != Verb.CLICK or is_text_field(action) or words.SEARCH.match(action.label):
        return False
    if action.role == "AXMenuItem" and typing.role == "AXComboBox":
        return True
    return not commit_verb(action.label) and _completes(action.label, typing.value)


def _completes(suggestion: str, typed: str) -> bool:
    offered, begun = suggestion.casefold(), _WORD.findall(typed.casefold())
    found = sum(bool(re.search(rf"(?<![a-z\d]){re.escape(word)}", offered)) for word in begun[:20])
    return len(typed) > 1 and found > 0 and found * 2 >= len(begun) and (not typed.isdigit() or len(typed) > 3)
