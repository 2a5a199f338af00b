"""What one node of the accessibility bus is, and what it holds."""

import re

from recreplay_core.recorder import apps
from recreplay_core.recorder.linux.bus import Bus, Node, State, existing
from recreplay_core.recorder.linux.sheets import Cell, Sheets
from recreplay_core.recorder.tree import LONGEST_VALUE, Shape, number_text
from recreplay_core.recording import Element
from recreplay_core.recording.reading_order import is_listed_backwards
from recreplay_core.recording.roles import ATSPI_ROLES, FILE_INPUT, TEXT_ROLES

_CHILD_MARK = "\ufffc"
"""Stands for a child within a node's text."""
_PASSWORD = "password text"
_MAY_BE_EDITABLE = ("entry", "text", "section", "combo box", "paragraph")
_RICH_TEXT_DEPTH = 3
_MOST_COLUMNS = 12
_TERMINAL_TAIL = 4000
_LABELLED_BY = 2
_SPECK_PIXELS = 2
_SUBROLES = {_PASSWORD: "AXSecureTextField", "page tab": "AXTabButton"}
# Chromium names a file input "LABEL: FILE". The words for "no file" depend on its language, but have no dot or digit.
_NAMES_FILES = re.compile(r"\.\w|\d")

_SHAPE_ROLES = {
    Shape.WINDOW: "frame,window",
    Shape.PAGE: "document web",
    Shape.DIALOG: "dialog,file chooser",
    Shape.FORM: "form",
    Shape.GROUP: "panel,grouping,landmark,menu,list box,date editor",
    Shape.TABLE: "table,tree table",
    Shape.ROW: "table row,list item,tree item",
    Shape.CELL: "table cell,column header,row header",
    Shape.ALERT: "alert,notification,info bar",
    Shape.STATUS: "statusbar,status bar",
    Shape.CONTROL: "page tab,menu bar,tool bar",
    Shape.HIDDEN: ",application",
}
_SHAPES = {role: shape for shape, roles in _SHAPE_ROLES.items() for role in roles.split(",")}
_FIELD_ROLES = TEXT_ROLES | apps.TOGGLE_ROLES | apps.CHOICE_ROLES
# A search takes roles by their numbers in AtspiRole.
_ROLE_NUMBERS = {
    # Check box, combo box, password, button, radio button, slider, spin button, toggle button, entry and switch.
    Shape.FIELD: (7, 11, 40, 43, 44, 51, 52, 62, 79, 130),
    Shape.ALERT: (2, 101),
    Shape.STATUS: (54,),
    # List, paragraph and section.
    Shape.OTHER: (31, 73, 85),
    Shape.ROW: (32,),
}


class Nodes:
    """The `Tree` of Linux."""

    def __init__(self, bus: Bus, sheets: Sheets) -> None:
        self._bus, self._sheets = bus, sheets

    def role(self, node: Node | Cell) -> str:
        """Empty for a node that is gone."""
        return "AXCell" if isinstance(node, Cell) else self._role(node, self._bus.role(node))

    def shape(self, node: Node | Cell) -> Shape:
        if isinstance(node, Cell):
            return Shape.CELL
        name = self._bus.role(node)
        if not name or State.VISIBLE not in self._bus.state(node):
            return Shape.HIDDEN
        role = self._role(node, name)
        if name == "alert" and State.MODAL in self._bus.state(node):
            return Shape.DIALOG
        if name == "toggle button" and self._bus.attributes(node).get("xml-roles") != "switch":
            return Shape.CONTROL
        if name in ("statusbar", "status bar", "entry") and max(self._bus.bounds(node)[2:]) <= _SPECK_PIXELS:
            # Custom lists keep such specks to catch keys, and to tell a screen reader the option under the pointer.
            return Shape.HIDDEN
        if name in _SHAPES and role != "AXMenuItem":
            return _SHAPES[name]
        if role in _FIELD_ROLES or (role == "AXButton" and self._is_file_input(node, self._bus.attributes(node))):
            return Shape.FIELD
        return Shape.CONTROL if role in apps.CONTROL_ROLES else Shape.OTHER

    def element(self, node: Node | Cell) -> Element | None:
        if isinstance(node, Cell):
            return Element("AXCell", value=self.value(node), cell=node.address)
        if not (name := self._bus.role(node)):
            return None
        role, attributes = self._role(node, name), self._bus.attributes(node)
        title, subrole = self._bus.name(node), _SUBROLES.get(name, "")
        if role == "AXButton" and self._is_file_input(node, attributes):
            title, subrole = title.rpartition(": ")[0], FILE_INPUT
        elif role == "AXPopUpButton" and "tag" not in attributes and title == self._chosen(node):
            # GTK and Qt name a list by what it holds, which would not find it again.
            title = self._label(node)
        elif not title:
            title = self._rich_text(node) or "" if role in ("AXStaticText", "AXCell", "AXRow") else self._label(node)
        row, column = self._place_in_table(node) if role == "AXCell" else ("", "")
        return Element(
            role=role,
            subrole=subrole,
            title=title,
            description=self._bus.get(node, "Accessible", "Description") or "",
            placeholder=attributes.get("placeholder") or attributes.get("placeholder-text") or "",
            identifier=attributes.get("id", ""),
            name=attributes.get("html-input-name", ""),
            value=self._value(node, name, role),
            row=row,
            column=column,
        )

    def value(self, node: Node | Cell) -> str | None:
        if isinstance(node, Cell):
            return self._sheets.value(node)
        name = self._bus.role(node)
        return self._value(node, name, self._role(node, name))

    def text(self, node: Node | Cell) -> str:
        if isinstance(node, Cell) or self._bus.role(node) == _PASSWORD:
            return ""
        # Qt gives a label's words only as its name.
        text = self._own_text(node) or (self._bus.name(node) if self._bus.role(node) == "label" else "")
        return "" if _CHILD_MARK in text else text

    def classes(self, node: Node | Cell) -> str:
        return "" if isinstance(node, Cell) else self._bus.attributes(node).get("class", "")

    def parent(self, node: Node | Cell) -> Node | None:
        return node.sheet if isinstance(node, Cell) else self._bus.parent(node)

    def children(self, node: Node | Cell) -> list[Node]:
        if isinstance(node, Cell):
            return []
        children = self._bus.children(node)
        if len(children) < 2 or not self._may_be_a_grid(node):
            return children
        # In a backward list, each label would seem to follow its field.
        shown = [bounds for bounds in map(self._bus.bounds, children) if min(bounds) >= 0]
        return children[::-1] if shown and is_listed_backwards(shown[0], shown[-1]) else children

    def search(self, node: Node, shapes: frozenset[Shape], limit: int) -> list[Node] | None:
        # The app walks all that is under the node, and only a part of a page is sure to hold no sheet.
        if not shapes <= _ROLE_NUMBERS.keys() or "tag" not in self._bus.attributes(node):
            return None
        return self._bus.matches(node, limit, roles=[number for shape in shapes for number in _ROLE_NUMBERS[shape]])

    def _may_be_a_grid(self, node: Node) -> bool:
        return self._bus.role(node) == "panel" and "tag" not in self._bus.attributes(node)

    def _role(self, node: Node, name: str) -> str:
        if name in _MAY_BE_EDITABLE and State.EDITABLE in (state := self._bus.state(node)):
            return "AXComboBox" if name == "combo box" else "AXTextArea" if State.MULTI_LINE in state else "AXTextField"
        if name == "list item" and self._bus.attributes(node).get("xml-roles") == "option":
            return "AXMenuItem"
        return name and ATSPI_ROLES.get(name, "AXGroup")

    def _value(self, node: Node, name: str, role: str) -> str | None:
        if name == _PASSWORD:
            return None
        if name == "page tab":
            return str(int(State.SELECTED in self._bus.state(node)))
        if role in apps.TOGGLE_ROLES:
            return str(int(bool(self._bus.state(node) & (State.CHECKED | State.PRESSED))))
        if role == "AXPopUpButton":
            return self._chosen(node)
        if role == "AXButton" and self._is_file_input(node, self._bus.attributes(node)):
            files = self._bus.name(node).rpartition(": ")[2]
            return files if _NAMES_FILES.search(files) else ""
        if name == "terminal":
            count = self._bus.get(node, "Text", "CharacterCount") or 0
            return str(self._bus.ask(node, "Text", "GetText", "ii", max(0, count - _TERMINAL_TAIL), count) or "")
        text = self._rich_text(node) if role in TEXT_ROLES else None
        if role == "AXSlider" or (role == "AXIncrementor" and not text):
            number = self._bus.get(node, "Value", "CurrentValue")
            return number_text(number or 0) if number or role == "AXSlider" else text or ""
        return text

    def _is_file_input(self, button: Node, attributes: dict[str, str]) -> bool:
        """Of the inputs that are buttons, only this one shows no text or image."""
        is_input = attributes.get("tag") == "input" and "src" not in attributes
        return is_input and ": " in self._bus.name(button) and not self._own_text(button)

    def _label(self, node: Node) -> str:
        relations = dict(self._bus.ask(node, "Accessible", "GetRelationSet") or [])
        return " ".join(self._bus.name(label) for label in relations.get(_LABELLED_BY, [])[:2]).strip()

    def _chosen(self, node: Node) -> str | None:
        lists = self._bus.children(node)[:1]
        for holder in (node, *lists):
            if item := existing(self._bus.ask(holder, "Selection", "GetSelectedChild", "i", 0)):
                return self._bus.name(item)
        if lists and self._bus.role(lists[0]) == "list" and "tag" not in self._bus.attributes(node):
            return self._bus.name(node)  # Qt gives the choice in no other way.
        # Chromium marks no option in a list that was once disabled, and its text would be all of them.
        return None if lists and self._bus.role(lists[0]) == "menu" else self._rich_text(node)

    def _place_in_table(self, cell: Node) -> tuple[str, str]:
        """Its row's text, where the table has no nodes for rows, as in GTK's lists; and its column's name."""
        position, table = self._bus.get(cell, "TableCell", "Position"), self._bus.get(cell, "TableCell", "Table")
        if not (position and existing(table)) or min(position) < 0:
            return "", ""
        header = existing(self._bus.ask(table, "Table", "GetColumnHeader", "i", position[1]))
        column = self._bus.name(header) if header else ""
        if State.MANAGES_DESCENDANTS not in self._bus.state(table):
            return "", column
        count = min(self._bus.get(table, "Table", "NColumns") or 0, _MOST_COLUMNS)
        cells = [self._bus.ask(table, "Table", "GetAccessibleAt", "ii", position[0], index) for index in range(count)]
        shown = [cell for cell in filter(existing, cells) if State.SHOWING in self._bus.state(cell)]
        return "\t".join(self._rich_text(cell) or "" for cell in shown).strip(), column

    def _own_text(self, node: Node) -> str | None:
        if (count := self._bus.get(node, "Text", "CharacterCount")) is None or count > LONGEST_VALUE:
            return None
        text: str | None = self._bus.ask(node, "Text", "GetText", "ii", 0, -1) if count else ""
        return text

    def _rich_text(self, node: Node, depth: int = _RICH_TEXT_DEPTH) -> str | None:
        """Rich text keeps each paragraph in a child, and a list's cell keeps its icon and its words in children."""
        text = self._own_text(node)
        if depth and (_CHILD_MARK in text if text is not None else self._bus.role(node) == "table cell"):
            children = [child for child in self._bus.children(node) if self._bus.role(child) != _PASSWORD]
            parts = [part for child in children if (part := self._rich_text(child, depth - 1))]
            return "\n".join(parts) if text else next(iter(parts), "")
        return text and text.replace(_CHILD_MARK, "")
