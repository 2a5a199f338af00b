"""What one node of a Mac app's accessibility tree is, and what it says of itself."""

import re
from datetime import datetime
from pathlib import PurePosixPath

from recreplay_core.recorder import apps
from recreplay_core.recorder.macos import ax
from recreplay_core.recorder.macos.programs import Programs
from recreplay_core.recorder.tree import LONGEST_VALUE, Node, Shape, number_text
from recreplay_core.recording import Element
from recreplay_core.recording.roles import FILE_INPUT, TEXT_ROLES

_SHAPE_BY_SUBROLE = {
    **dict.fromkeys(("AXDialog", "AXSystemDialog", "AXApplicationDialog", "AXApplicationAlertDialog"), Shape.DIALOG),
    **dict.fromkeys(("AXLandmarkForm", "AXLandmarkSearch"), Shape.FORM),
    **dict.fromkeys(("AXFieldset", "AXApplicationGroup", "AXLandmarkRegion"), Shape.GROUP),
    "AXApplicationAlert": Shape.ALERT,
    "AXApplicationStatus": Shape.STATUS,
    "AXTabButton": Shape.CONTROL,
    FILE_INPUT: Shape.FIELD,
}
_NUMBERS = "com.apple.iWork.Numbers"
_SPREADSHEETS = (_NUMBERS, "com.microsoft.Excel", "org.libreoffice.script")
_ADDRESS = re.compile(r"\b[A-Z]{1,3}[1-9]\d{0,6}\b")


class MacTree:
    def __init__(self, programs: Programs) -> None:
        self._programs = programs

    @ax.question()
    def shape(self, node: Node) -> Shape:
        role = ax.role(node)
        if shape := _SHAPE_BY_SUBROLE.get(ax.text(node, "AXSubrole")):
            return shape
        # A page's list item has no role of its own.
        is_item = role == "AXGroup" and ax.role(ax.attribute(node, "AXParent")) == "AXList"
        return Shape.ROW if is_item else apps.shape_of(role)

    @ax.question()
    def element(self, node: Node, *, is_secret: bool = False) -> Element | None:
        if not (role := ax.role(node)):
            return None
        subrole, held = ax.text(node, "AXSubrole"), None if is_secret else self.value(node)
        title = _title(node)
        if subrole == FILE_INPUT:
            # Chromium names it "LABEL: FILE".
            title = title.removesuffix(f": {ax.text(node, 'AXValue')}")
        return Element(
            role=role,
            subrole=subrole,
            title=title,
            description=ax.text(node, "AXDescription"),
            placeholder=ax.text(node, "AXPlaceholderValue"),
            identifier=ax.text(node, "AXDOMIdentifier") or ax.text(node, "AXIdentifier"),
            value=held,
            column=_column_name(node) if role == "AXCell" else "",
            cell=self._cell_address(node, held) if role == "AXCell" else "",
        )

    @ax.question()
    def value(self, node: Node) -> str | None:
        subrole = ax.text(node, "AXSubrole")
        if subrole == "AXSecureTextField" or (ax.attribute(node, "AXNumberOfCharacters") or 0) > LONGEST_VALUE:
            return None
        held = ax.attribute(node, "AXValue")
        if subrole == FILE_INPUT:
            # With no file, or with several, the browser shows words of its own there.
            return str(held) if isinstance(held, str) and PurePosixPath(held).suffix[1:].isalnum() else ""
        if isinstance(held, int | float):
            return number_text(held)
        if hasattr(held, "timeIntervalSince1970"):
            return datetime.fromtimestamp(held.timeIntervalSince1970()).isoformat(" ", "minutes")
        return str(held) if isinstance(held, str) else None

    @ax.question()
    def text(self, node: Node) -> str:
        role = ax.role(node)
        if role == "AXStaticText" or role in TEXT_ROLES or role in apps.CHOICE_ROLES:
            return self.value(node) or ""
        if ax.nodes(node, "AXChildren"):
            return ""
        return (self.value(node) if role == "AXCell" else "") or ax.text(node, "AXTitle")

    @ax.question()
    def classes(self, node: Node) -> str:
        return " ".join(ax.attribute(node, "AXDOMClassList") or ())

    @ax.question()
    def parent(self, node: Node) -> Node | None:
        parent = ax.attribute(node, "AXParent")
        return None if ax.role(parent) in ("", "AXApplication") else parent

    @ax.question()
    def children(self, node: Node) -> list[Node]:
        # A table's children are its rows, and then all its cells again by column.
        return ax.nodes(node, "AXRows" if ax.role(node) in ("AXTable", "AXOutline") else "AXChildren")

    def search(self, node: Node, shapes: frozenset[Shape], limit: int) -> list[Node] | None:
        return None

    def active_cell(self, node: Node | None) -> Node | None:
        """In a spreadsheet the focus is on the table or in an editor, but the typing goes to a cell."""
        if node is None or self._bundle(node) not in _SPREADSHEETS:
            return None
        for each in ax.lineage(node):
            if (role := ax.role(each)) == "AXCell":
                return each
            if role == "AXTable":
                return next(iter(ax.nodes(each, "AXSelectedCells", most=1)), None)
        return None

    def _cell_address(self, cell: Node, held: str | None) -> str:
        if (bundle := self._bundle(cell)) == _NUMBERS:
            rows, columns = ax.span(cell, "AXRowIndexRange"), ax.span(cell, "AXColumnIndexRange")
            return f"{_column_letters(columns.start)}{rows.start + 1}" if rows and columns else ""
        if bundle not in _SPREADSHEETS:
            return ""
        # Others may count from the first visible row, so only an address that the cell gives is sure.
        names = " ".join(ax.text(cell, name) for name in ("AXIdentifier", "AXTitle", "AXDescription"))
        found = set(_ADDRESS.findall(names)) - set(_ADDRESS.findall(held or ""))
        return found.pop() if len(found) == 1 else ""

    def _bundle(self, node: Node) -> str:
        return self._programs.of(ax.pid(node)).bundle


def is_password(node: Node | None) -> bool:
    return ax.text(node, "AXSubrole") == "AXSecureTextField"


def _title(node: Node) -> str:
    if title := ax.text(node, "AXTitle"):
        return title
    label = ax.attribute(node, "AXTitleUIElement")
    return ax.text(label, "AXValue") or ax.text(label, "AXTitle") or ax.text(node, "AXFilename")


def _column_name(cell: Node) -> str:
    header = next(iter(ax.nodes(cell, "AXColumnHeaderUIElements")), None)
    inner = next(iter(ax.nodes(header, "AXChildren")), None)
    return ax.text(header, "AXTitle") or ax.text(header, "AXValue") or ax.text(inner, "AXValue")


def _column_letters(index: int) -> str:
    before, letter = divmod(index, 26)
    return (_column_letters(before - 1) if before else "") + chr(ord("A") + letter)
