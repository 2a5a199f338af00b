"""The few questions that a back end answers about an accessibility tree. All walking is shared, and bounded."""

import struct
from enum import Enum, auto
from typing import Any, Final, Protocol

from recreplay_core.recording import Element

Node = Any
"""The back end's own name for a part of the screen, as in `Sight.handle`. Hashable, and equal for the same part."""
MOST_CHILDREN: Final = 250
"""A sheet claims billions of children, and an app that is asked to list them hangs."""
LONGEST_VALUE: Final = 100_000
"""Fetching a longer text several times a second would make typing lag."""
_SINGLE_DIGITS = 9
_EXACT_IN_SINGLE = 2**24
"""Up to here, single precision holds every whole number."""


def number_text(number: float) -> str:
    """A control's numeric value. Browsers hold it in single precision, where 0.3 reads as 0.30000001192."""
    is_short = float(f"{number:.12g}") == number
    if is_short or not abs(number) < _EXACT_IN_SINGLE or _single(number) != number:
        return f"{number:.15g}"
    spellings = (f"{number:.{digits}g}" for digits in range(1, _SINGLE_DIGITS + 1))
    return next(text for text in spellings if _single(float(text)) == number)


def _single(number: float) -> float:
    return float(struct.unpack("f", struct.pack("f", number))[0])


class Shape(Enum):
    """What a node is to the nodes around it."""

    WINDOW = auto()
    PAGE = auto()
    DIALOG = auto()
    FORM = auto()
    GROUP = auto()
    """A fieldset, section, radio group, menu or list of options. It may have a name."""
    TABLE = auto()
    ROW = auto()
    """A table's row or a list's item, but not an option or a menu item."""
    CELL = auto()
    ALERT = auto()
    STATUS = auto()
    FIELD = auto()
    """Holds a value: a text field, box, radio button, pop-up list, slider or file input. Not a tab."""
    CONTROL = auto()
    """A button, link, tab, option or menu item."""
    OTHER = auto()
    HIDDEN = auto()
    """Gone, or not displayed. What is merely scrolled out of view is not hidden."""


class Tree(Protocol):
    """Each answer costs a fixed, small number of calls to the app. A node that is gone gives an empty answer."""

    def shape(self, node: Node) -> Shape: ...

    def element(self, node: Node) -> Element | None:
        """What the node says of itself, with its value and, in a spreadsheet, its `cell`.

        Shared code adds `row`, `group`, `dialog` and `nearby`. `column` is set where the table can name it.
        A file input has the subrole FILE_INPUT, and its value is the names of its files, one to a line.
        """

    def text(self, node: Node) -> str:
        """What the node itself displays. Empty if that is spread over its children, or it is a password."""

    def classes(self, node: Node) -> str:
        """The `class` attribute of a web page's element."""

    def parent(self, node: Node) -> Node | None:
        """None above a window."""

    def children(self, node: Node) -> list[Node]:
        """In reading order. Count them first, and give none if there are over MOST_CHILDREN."""

    def search(self, node: Node, shapes: frozenset[Shape], limit: int) -> list[Node] | None:
        """Descendants in reading order, among them those of these shapes, where the app can find them in one call.

        None if it cannot, and shared code then walks.
        """


class NoTree:
    """Stands in where nothing is known about the screen."""

    def shape(self, node: Node) -> Shape:
        return Shape.HIDDEN

    def element(self, node: Node) -> Element | None:
        return None

    def text(self, node: Node) -> str:
        return ""

    def classes(self, node: Node) -> str:
        return ""

    def parent(self, node: Node) -> Node | None:
        return None

    def children(self, node: Node) -> list[Node]:
        return []

    def search(self, node: Node, shapes: frozenset[Shape], limit: int) -> list[Node] | None:
        return None
