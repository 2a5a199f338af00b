"""Marks the clicks and keys that change something, as against those that only lead somewhere."""

from recreplay_core.describe.rules import words
from recreplay_core.describe.rules.controls import commit_verb, is_option, is_search, is_secret
from recreplay_core.describe.rules.task import FIELDS, Action, Drops, Verb

SAVE_KEYS = frozenset({"command+s", "control+s"})
SEND_KEYS = frozenset({"command+return", "control+return"})
_PRESSED = frozenset({"AXButton", "AXMenuItem", "AXMenuButton", ""})
_ONLY_SELECT = frozenset({"AXCheckBox", "AXRadioButton"})
"""Boxes and tabs, whatever their labels say."""
_DECIDED_HERE = frozenset({Verb.CLICK, Verb.MENU, Verb.SUBMIT, Verb.KEYS, Verb.DRAG, Verb.PASTE})


def mark_effects(actions: list[Action], drops: Drops) -> list[Action]:
    form: list[Action] = []
    searching = False
    for index, action in enumerate(actions, 1):
        if action.verb in FIELDS:
            form.append(action)
            searching = searching or is_search(action)
        elif action.verb in _DECIDED_HERE and not is_option(action):
            after = actions[index] if index < len(actions) else None
            action.writes = _writes(action, form, after, searching=searching)
            if action.verb != Verb.PASTE:
                form, searching = [], searching and not action.arrival
    return actions


def _writes(action: Action, form: list[Action], after: Action | None, *, searching: bool) -> bool:
    if action.verb == Verb.DRAG:
        return bool(action.label and action.value)
    if action.verb == Verb.PASTE:
        return not (after and after.spot.site == action.spot.site and action.value in after.spot.title)
    if action.verb == Verb.KEYS:
        return action.value in SAVE_KEYS | SEND_KEYS or action.value == "command+delete"
    entered = [field for field in form if field.verb == Verb.ENTER and field.spot.site == action.spot.site]
    filled = bool(entered) and not any(is_search(field) or is_secret(field) for field in entered[-2:])
    if action.verb == Verb.SUBMIT:
        return filled and not words.ADDRESS_BAR.search(action.label)
    if words.SIGN_IN.search(action.label) or words.SEARCH.search(action.label):
        return False
    more_fields = after is not None and after.verb in FIELDS and after.spot.site == action.spot.site
    if verb := commit_verb(action.label):
        if words.TO_LIST.match(action.label):
            return True
        if action.verb == Verb.CLICK and action.role not in _PRESSED:
            return action.role not in _ONLY_SELECT and (filled or after is None) and not searching
        opens = verb in words.OPENERS and not form and (more_fields or _opens_a_form(action))
        return not opens
    ends_form = filled and not searching and action.role in _PRESSED and not more_fields
    return ends_form and (bool(words.WEAK_COMMIT.fullmatch(action.label)) or not action.label.isascii())


def _opens_a_form(click: Action) -> bool:
    return click.label.endswith(("…", "...")) or bool(click.arrival and words.FORM_PAGE.search(click.arrival.title))
