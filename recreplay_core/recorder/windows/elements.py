"""What one element of a Windows app is, and what it says of itself."""

import re

from recreplay_core.recorder import apps
from recreplay_core.recorder.time_limit import question
from recreplay_core.recorder.tree import LONGEST_VALUE, MOST_CHILDREN, Shape, number_text
from recreplay_core.recorder.windows.uia import Automation, Control, Property
from recreplay_core.recording import Element
from recreplay_core.recording.roles import UIA_ROLES

_WEB_ENGINES = ("Chrome", "Gecko")
_EXCEL_CELL = "XLSpreadsheetCell"
_ROLE_BY_ARIA = {"option": "AXMenuItem", "row": "AXRow"}
_SHAPE_BY_ARIA = {
    **dict.fromkeys(("dialog", "alertdialog"), Shape.DIALOG),
    **dict.fromkeys(("form", "search"), Shape.FORM),
    **dict.fromkeys(("group", "radiogroup", "region", "listbox"), Shape.GROUP),
    "alert": Shape.ALERT,
    "status": Shape.STATUS,
}


class WindowsTree:
    def __init__(self, automation: Automation) -> None:
        self._automation = automation

    @question()
    def shape(self, node: Control) -> Shape:
        if node.get(Property.IsDialog):
            return Shape.DIALOG
        if node.type in ("TabItem", "ToolBar", "MenuBar"):
            return Shape.CONTROL
        return _SHAPE_BY_ARIA.get(node.text(Property.AriaRole)) or apps.shape_of(role_of(node))

    @question()
    def element(self, node: Control) -> Element | None:
        if not (role := role_of(node)):
            return None
        identifier, is_cell = node.text(Property.AutomationId), node.text(Property.ClassName) == _EXCEL_CELL
        return Element(
            role=role,
            subrole="AXSecureTextField" if node.get(Property.IsPassword) else "",
            title="" if is_cell else node.text(Property.Name),
            identifier=identifier,
            value=self.value(node),
            cell=identifier if is_cell else "",
        )

    @question()
    def value(self, node: Control) -> str | None:
        # None is no answer, which might have been yes.
        if node.get(Property.IsPassword) is not False:
            return None
        if node.get(Property.IsTogglePatternAvailable):
            return _number(node.get(Property.ToggleToggleState))
        if (kind := node.type) == "RadioButton":
            return _number(node.get(Property.SelectionItemIsSelected))
        if kind == "Hyperlink" or is_page(node):
            # Their value is an address.
            return None
        if kind == "Document":
            return _plain_lines(self._automation.document_text(node))
        if node.get(Property.IsValuePatternAvailable):
            return _plain_lines(node.get(Property.ValueValue))
        return _number(node.get(Property.RangeValueValue)) if node.get(Property.IsRangeValuePatternAvailable) else None

    @question()
    def text(self, node: Control) -> str:
        role = role_of(node)
        if role in apps.TOGGLE_ROLES:
            return node.text(Property.Name)
        if apps.shape_of(role) is Shape.FIELD:
            return self.value(node) or ""
        return "" if self._automation.has_children(node) else self.value(node) or node.text(Property.Name)

    @question()
    def classes(self, node: Control) -> str:
        return node.text(Property.ClassName) if node.text(Property.FrameworkId) in _WEB_ENGINES else ""

    @question()
    def parent(self, node: Control) -> Control | None:
        return self._automation.parent(node)

    @question()
    def children(self, node: Control) -> list[Control]:
        is_sheet = (node.get(Property.GridRowCount) or 0) > MOST_CHILDREN
        return [] if is_sheet else self._automation.children(node, MOST_CHILDREN)

    def search(self, node: Control, shapes: frozenset[Shape], limit: int) -> list[Control] | None:
        return None


def is_page(node: Control) -> bool:
    return node.type == "Document" and node.text(Property.FrameworkId) in _WEB_ENGINES


def role_of(node: Control) -> str:
    """Empty if it is gone."""
    if not (kind := node.type):
        return ""
    if is_page(node):
        return "AXWebArea"
    if kind == "Edit" and "multiline=true" in node.text(Property.AriaProperties):
        return "AXTextArea"
    if kind == "ComboBox" and node.get(Property.ValueIsReadOnly):
        return "AXPopUpButton"
    return _ROLE_BY_ARIA.get(node.text(Property.AriaRole)) or UIA_ROLES.get(kind, "AXGroup")


def _number(held: float | None) -> str | None:
    return None if held is None else number_text(held)


def _plain_lines(held: str | None) -> str | None:
    return None if held is None or len(held) > LONGEST_VALUE else re.sub(r"\r\n?", "\n", held)
