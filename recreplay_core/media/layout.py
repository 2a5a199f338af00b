"""Puts what OCR read into rows, with each value next to its label, and maps the text back to the image."""

from collections.abc import Iterator

from recreplay_core.media.ocr import Box, Cell
from recreplay_core.privacy import kind_of_label
from recreplay_core.privacy.looks import count_digits, is_stand_in, is_word
from recreplay_core.privacy.vocabulary import NOT_VALUES

_LONGEST_LABEL = 40
_LINES_TO_A_VALUE = 2.5
_TALLER = 1.4
"""Text this much taller than its neighbour is a heading, and neither its label nor its value."""


class Layout:
    def __init__(self, cells: list[Cell]) -> None:
        self.text = ""
        """One row a line. Cells are two spaces apart, or read "Label: value"."""
        self._placed: list[tuple[int, Cell]] = []
        rows = _rows(cells)
        headings = dict(_headings(rows))
        moved = set(headings.values())
        for row in rows:
            pairs = {row[index + 1] for index in range(len(row) - 1) if _labels(row, index) and row[index] not in moved}
            self._add([cell for cell in row if cell not in moved], headings, pairs)

    def boxes(self, start: int, end: int) -> list[Box]:
        """Where this part of the text is in the image."""
        return [
            cell.box_around(start - at, end - at)
            for at, cell in self._placed
            if at < end and start < at + len(cell.text)
        ]

    def _add(self, row: list[Cell], headings: dict[Cell, Cell], labelled: set[Cell]) -> None:
        for index, cell in enumerate(row):
            if index == 0:
                self.text += "\n" if self.text else ""
            elif row[index - 1].text.endswith((":", "：")):
                self.text += " "
            elif cell in labelled and cell not in headings:
                self.text += ": "
            else:
                self.text += " " if _is_same_phrase(row[index - 1], cell) else "  "
            if heading := headings.get(cell):
                self._place(heading)
                self.text += " " if heading.text.endswith((":", "：")) else ": "
            self._place(cell)

    def _place(self, cell: Cell) -> None:
        self._placed.append((len(self.text), cell))
        self.text += cell.text


def _rows(cells: list[Cell]) -> list[list[Cell]]:
    rows: list[list[Cell]] = []
    for cell in sorted(cells, key=_middle):
        if rows and _middle(cell) - _middle(rows[-1][0]) < min(cell.box.height, rows[-1][0].box.height) / 2:
            rows[-1].append(cell)
        else:
            rows.append([cell])
    return [sorted(row, key=lambda cell: cell.box.left) for row in rows]


def _labels(row: list[Cell], index: int) -> bool:
    """Whether this cell is the label of the next."""
    label, value = row[index].text, row[index + 1].text
    if _is_sensitive_label(label):
        # Joined to a button, the label would make the button's name a password.
        return _looks_entered(value)
    heights = sorted(cell.box.height for cell in row)
    if len(row) != 2 or heights[1] > _TALLER * heights[0] or _is_same_phrase(*row):
        return False
    return len(label) <= _LONGEST_LABEL and count_digits(label) <= 1 and ":" not in label + value[-1]


def _is_same_phrase(left: Cell, right: Cell) -> bool:
    return right.box.left - left.box.right < left.box.height / 2


def _headings(rows: list[list[Cell]]) -> Iterator[tuple[Cell, Cell]]:
    """Each value that stands under a sensitive label, in a form or a column, with that label."""
    for number, row in enumerate(rows):
        for index, label in enumerate(row):
            if not _is_sensitive_label(label.text) or (index + 1 < len(row) and _labels(row, index)):
                continue
            above = label
            for cell in (cell for below in rows[number + 1 :] for cell in below if _is_in_column(cell, label)):
                is_far = cell.box.top - above.box.bottom > _LINES_TO_A_VALUE * label.box.height
                if is_far or not _looks_entered(cell.text):
                    break
                yield cell, label
                above = cell


def _is_sensitive_label(text: str) -> bool:
    has_own_value = (
        any(mark in text.rstrip(":： ") for mark in ":=：") or text.startswith("-") or count_digits(text) > 1
    )
    return len(text) <= _LONGEST_LABEL and not has_own_value and kind_of_label(text) is not None


def _looks_entered(text: str) -> bool:
    if _is_sensitive_label(text) or is_stand_in(text) or ": " in text:
        return False
    if " " in text:
        return count_digits(text) * 3 >= len(text) or (text.islower() and NOT_VALUES.isdisjoint(text.split()))
    return text.islower() or not is_word(text.rstrip(":?.!"))


def _is_in_column(cell: Cell, label: Cell) -> bool:
    left, right = cell.box.left - label.box.left, cell.box.right - label.box.right
    return min(abs(left), abs(right), abs(left + right) / 2) < 2 * label.box.height


def _middle(cell: Cell) -> float:
    return (cell.box.top + cell.box.bottom) / 2
