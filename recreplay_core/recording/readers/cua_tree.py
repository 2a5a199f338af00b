"""The accessibility tree that cua-driver saves with each turn, as text in a dialect for each system.

macOS    - [7] AXTextField "Order" = "PO-42" (the order) [id=order actions=[confirm]]
Linux    - [7] entry "Order" value="PO-42" (description "the order") [actions=[activate]]
Windows  - [7] Edit "Order" [value="PO-42" id=order help="the order" actions=[set_value]]
"""

import re
from typing import NamedTuple

from recreplay_core.patterns import regex
from recreplay_core.recording.model import Element
from recreplay_core.recording.roles import ATSPI_ROLES, UIA_ROLES

_NODE_START = regex(r'^ *- (?:\[(\d+)\] )?([A-Za-z]+(?: [a-z]+)*)(?= "| = "| \(| \[|$)', re.MULTILINE)
# Quotes are not escaped, so each part ends at a quote after which another part can begin.
_END = r'"(?= = "| value="| \(| \[| id=| help=| actions=|\]|\s*\Z)'
_NAME = regex(rf' "(.*?){_END}', re.DOTALL)
_VALUE = regex(rf'(?: = | \[?value=)"(.*?){_END}', re.DOTALL)
_DESCRIPTION = regex(r' \((?:description "(.*?)"\)|(.*?)\)(?= \[|\s*\Z))')
_IDENTIFIER = regex(r" \[?id=([^ \]]+)")


class Node(NamedTuple):
    token: str
    """The index that actions name it by; empty if it takes none."""
    element: Element


def parse_tree(tree: str) -> list[Node]:
    starts = list(_NODE_START.finditer(tree))
    ends = [start.start() for start in starts[1:]] + [len(tree)]
    return [
        Node(start[1] or "", _element(start[2], tree[start.end() : end], is_active=start[1] is not None))
        for start, end in zip(starts, ends, strict=False)
    ]


def _element(role: str, rest: str, *, is_active: bool) -> Element:
    name, rest = _take(_NAME, rest)
    value, rest = _take(_VALUE, rest)
    described = _DESCRIPTION.match(rest)
    identifier = found[1] if (found := _IDENTIFIER.search(rest)) else ""
    if role.startswith("AX"):
        return Element(role, "", name or "", described[2] or "" if described else "", "", identifier, value)
    if role[0].islower() and not is_active:
        # Linux gives the name of what takes no action as a value.
        name, value = name or value, None
    # Linux names an unlabelled field by its text.
    title = "" if name == value else name or ""
    subrole = "AXSecureTextField" if role == "password text" else ""
    shared_role = (
        "AXTextArea" if role == "text" and is_active else ATSPI_ROLES.get(role) or UIA_ROLES.get(role, "AXGroup")
    )
    return Element(shared_role, subrole, title, described[1] or "" if described else "", "", identifier, value)


def _take(part: re.Pattern[str], text: str) -> tuple[str | None, str]:
    found = part.match(text)
    return (found[1], text[found.end() :]) if found else (None, text)
