"""Cells under a sensitive column heading, in rows copied from a sheet, a CSV file or a query's result."""

from collections.abc import Iterator

from recreplay_core.privacy.findings import CODE, NUMBERS, Finding
from recreplay_core.privacy.labels import has_terms, kind_of_label
from recreplay_core.privacy.values import count_digits, is_stand_in

_SEPARATORS = "\t|,;"
_LONGEST_HEADING = 30


def find_in_columns(text: str) -> Iterator[Finding]:
    separator, start = "", 0
    kinds: list[str | None] = []
    for line in text.split("\n"):
        if kinds and line.count(separator) == len(kinds) - 1:
            yield from _cells(line, start, separator, kinds)
        elif line.strip("-+|= \r"):
            separator, kinds = _heading(line)
        start += len(line) + 1


def _heading(line: str) -> tuple[str, list[str | None]]:
    separator = next((each for each in _SEPARATORS if each in line), "")
    # Prose and code put a space after a comma, or end a line with one.
    is_prose = separator in ",;" and (f"{separator} " in line or line.rstrip().endswith(separator))
    if not is_prose and has_terms(line):
        cells = [cell.strip(' "\r') for cell in line.split(separator)]
        if all(len(cell) <= _LONGEST_HEADING and count_digits(cell) < 2 and "=" not in cell for cell in cells):
            kinds = [kind_of_label(cell) for cell in cells]
            # "Password" before another cell is as likely to label that cell.
            if any(kinds) and (
                sum(map(bool, cells)) > 2 or not next(kind for kind, cell in zip(kinds, cells, strict=True) if cell)
            ):
                return separator, kinds
    return "", []


def _cells(line: str, start: int, separator: str, kinds: list[str | None]) -> Iterator[Finding]:
    for cell, kind in zip(line.split(separator), kinds, strict=True):
        value = cell.strip(' "\r')
        least_digits = 6 if kind in NUMBERS else 3 if kind == CODE else 0
        if kind and len(value) >= 3 and count_digits(value) >= least_digits and not is_stand_in(value):
            at = start + cell.index(value)
            yield Finding(at, at + len(value), kind)
        start += len(cell) + 1
