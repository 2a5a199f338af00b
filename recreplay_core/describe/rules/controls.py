"""What a control is for, judged by its role and label."""

import re
from functools import lru_cache

from recreplay_core.describe.rules import words
from recreplay_core.describe.rules.task import Action, Verb
from recreplay_core.recording.roles import TEXT_ROLES

_SECRET = re.compile(r"\[(?:PASSWORD|SECRET|OTP|CODE|ONE_TIME_CODE)\w*\]|•+$")
_LONGEST_COMMAND_WORDS = 6


@lru_cache(maxsize=4096)
def commit_verb(label: str) -> str:
    """The English verb for what a control with this label changes. Empty if it only leads somewhere."""
    if words.TO_LIST.match(label):
        return "add"
    parts = label.casefold().rstrip(".…!").split()
    if not parts or len(parts) > _LONGEST_COMMAND_WORDS or words.NOT_COMMITS.search(label):
        return ""
    if parts[0] in words.COMMITS:
        return "" if parts in (["cancel"], ["close"], ["file"]) else parts[0]
    return next((verb for verb, pattern in words.COMMIT_PATTERNS.items() if pattern.search(label)), "")


def is_text_field(action: Action) -> bool:
    return action.role in TEXT_ROLES


def is_search(action: Action) -> bool:
    target = action.target
    return bool(words.SEARCH.search(action.label) or (target and "AXSearchField" in (target.role, target.subrole)))


def is_secret(action: Action) -> bool:
    return action.verb == Verb.ENTER and bool(_SECRET.match(action.value))


def is_unseen(action: Action) -> bool:
    """Whether keys went to a control that shows no value, so that the recorder kept only a placeholder."""
    return action.value.startswith("[TYPED_")


def is_option(action: Action) -> bool:
    """Whether a click chose a radio button. Tabs share its role."""
    target = action.target
    is_radio = action.verb == Verb.CLICK and action.role == "AXRadioButton"
    return is_radio and target is not None and target.subrole != "AXTabButton" and target.value == "1"


def same_control(one: Action, other: Action) -> bool:
    if one.spot.app != other.spot.app:
        return False
    first, second = one.target, other.target
    return one.label == other.label and (not first or not second or first.identifier == second.identifier)
