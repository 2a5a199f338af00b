"""Finds a control in a window's tree by its role, name and context. Never by where it is drawn."""

import re
from collections.abc import Sequence

from msgspec.structs import astuple

from recreplay_core.recording.labels import clean_label
from recreplay_core.recording.reading_order import is_listed_backwards
from recreplay_core.recording.roles import AX_ROLES, TEXT_ROLES
from recreplay_core.skills.model import Step
from recreplay_core.skills.replay.desktop.cua_client import Node

_FIELD_ROLES = TEXT_ROLES | {"AXDateField"}
LIST_ROLES = frozenset({"AXPopUpButton", "AXComboBox", "AXMenuButton"})
_LABELLED_ROLES = _FIELD_ROLES | LIST_ROLES | {"AXCheckBox", "AXSlider"}
_ROLES_BY_KIND = {
    "fill": _FIELD_ROLES,
    "paste": _FIELD_ROLES,
    "copy": _FIELD_ROLES | {"AXStaticText", "AXCell"},
    "choose": LIST_ROLES,
    "check": {"AXCheckBox", "AXRadioButton", "AXMenuItem"},
}
_MENU_ROLES = ("AXMenu", "AXMenuItem", "AXMenuBarItem")
_CELL_ADDRESS = re.compile(r"\$?[A-Z]{1,3}\$?\d{1,7}(?::\$?[A-Z]{1,3}\$?\d{1,7})?")


def matches(nodes: Sequence[Node], step: Step) -> list[Node]:
    target = step.target
    found = [node for node in nodes if node.frame]
    if roles := _ROLES_BY_KIND.get(step.kind):
        found = [node for node in found if node.element.role in roles]
    if label := target.label or target.nearby:
        named = [node for node in found if is_called(node, label)]
        found = named or _labelled(nodes, found, label)
    elif target.identifier:
        found = [node for node in found if node.element.identifier == target.identifier] or found
    if target.row:
        found = [node for node in found if any(_is_in_row(other, node, target.row) for other in nodes)]
    for is_better in (
        lambda node: node.element.role == AX_ROLES.get(target.role),
        lambda node: bool(target.group) and _group_of(nodes, node) == _plain(target.group),
        lambda node: bool(target.identifier) and node.element.identifier == target.identifier,
    ):
        found = list(filter(is_better, found)) or found
    return found


def is_on(node: Node) -> bool:
    return node.selected or node.value in ("1", "true", "checked")


def is_called(node: Node, label: str) -> bool:
    return _plain(label) in (_plain(node.element.title), _plain(node.element.description))


def is_of_a_menu(node: Node) -> bool:
    return bool(node.token) and node.element.role in _MENU_ROLES


def menu_items(nodes: Sequence[Node], parent: Node | None) -> list[Node]:
    """With no parent, those at the top: the menu bar's, or a pop-up menu's own."""
    items = [node for node in nodes if is_of_a_menu(node)]
    if parent:
        return [node for node in items if node.parent == parent.index]
    indexes = {node.index for node in items}
    return [node for node in items if node.parent not in indexes]


def name_box(nodes: Sequence[Node]) -> Node | None:
    """The field in which a spreadsheet shows the current cell's address, and takes another."""
    boxes = [node for node in nodes if node.element.role in _FIELD_ROLES and _CELL_ADDRESS.fullmatch(node.value)]
    return next((node for node in boxes if node.token), None)


def formula_bar(nodes: Sequence[Node], box: Node) -> Node | None:
    """The first place for text after the name box that is no part of that box."""
    after = nodes[nodes.index(box) + 1 :]
    texts = (node for node in after if node.token and node.element.role in {*_FIELD_ROLES, "AXStaticText"})
    return next(
        (node for node in texts if node.parent is None or node.parent not in (box.index, box.parent) or node.value),
        None,
    )


def words_in(nodes: Sequence[Node]) -> list[str]:
    """What a window says, as against what its controls are called."""
    return [node.element.title or node.value for node in nodes if node.element.role == "AXStaticText"]


def _plain(label: str) -> str:
    return (clean_label(label) or label).casefold().removesuffix("...").removesuffix("…").strip()


def _labelled(nodes: Sequence[Node], candidates: Sequence[Node], label: str) -> list[Node]:
    """The candidates that have no name, and stand beside this label or within a list that has it."""
    lists = {node.index for node in nodes if node.token and node.element.role in LIST_ROLES}
    outer = [node for node in nodes if node.parent is None or node.parent not in lists]
    fields = [node for node in outer if node.index in lists and is_called(node, label)]
    for place, node in enumerate(outer):
        if not node.token and node.element.role == "AXStaticText" and is_called(node, label):
            fields += _field_of_label(outer[place - 1 : place], outer[place + 1 : place + 2])
    indexes = {node.index for node in fields if node.token}
    # Linux names a list by what it holds, so its name says nothing against the label.
    unnamed = [node for node in candidates if node.index in lists or not node.element.title]
    return [node for node in unnamed if node.index in indexes or node.parent in indexes & lists]


def _field_of_label(before: Sequence[Node], after: Sequence[Node]) -> list[Node]:
    """A label leads its field, in whichever direction its neighbours are listed."""
    fields = [node for node in (*before, *after) if node.element.role in _LABELLED_ROLES]
    if len(fields) < 2:
        return fields
    first, second = (node.frame for node in fields)
    if first is None or second is None:
        return []
    return [fields[0] if is_listed_backwards(astuple(first), astuple(second)) else fields[1]]


def _is_in_row(other: Node, node: Node, row: str) -> bool:
    is_beside = node.parent is not None and node.parent in (other.parent, other.index)
    return is_beside and (is_called(other, row) or other.value == row)


def _group_of(nodes: Sequence[Node], node: Node) -> str:
    earlier = reversed(nodes[: nodes.index(node)])
    return next(
        (_plain(each.element.title) for each in earlier if each.element.role == "AXGroup" and not each.token), ""
    )
