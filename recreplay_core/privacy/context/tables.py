"""Cells under a sensitive column heading, in rows copied from a sheet, a CSV file or a query's result."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import takewhile

from recreplay_core.patterns import regex
from recreplay_core.privacy import vocabulary
from recreplay_core.privacy.findings import ADDRESS, BIRTH_DATE, CODE, CREDENTIALS, INSURANCE_ID, NUMBERS, Finding
from recreplay_core.privacy.looks import (
    could_be,
    count_digits,
    is_date_or_version,
    is_postal,
    is_stand_in,
    is_unusual,
    is_word,
)
from recreplay_core.privacy.terms import kind_of_label, weak_kind_of_label
from recreplay_core.recording.dates import read_date

_LINE = regex(r"[^\n]+")
_SEPARATORS = ("\t", "|", ",", ";", "  ")
_NO_HEADING = regex(r'[=:"]|(?: \S+){5}')
_SMALL_LETTERS = regex("[a-z]{2}")
_LONGEST_HEADING = 40
_LONGEST_HEADINGS = 10_000
_INSURING = regex(f"{vocabulary.INSURING}|dob|birth", re.IGNORECASE)


def find_in_columns(text: str, term_starts: Iterable[int]) -> Iterator[Finding]:
    """Only a line with a term in it can be the headings."""
    done = 0
    for term_start in term_starts:
        if term_start < done:
            continue
        lines = _LINE.finditer(text, text.rfind("\n", 0, term_start) + 1)
        heading = next(lines)
        (separator, kinds), done = _heading(heading[0]), heading.end()
        if not kinds and (column := _lone_column(heading[0].strip(), lines)):
            yield from column
            done = column[-1].end
        for line in lines if kinds else ():
            if not line[0].strip("-+|=: \r"):
                continue
            if len(cells := _cells(line[0], separator)) != len(kinds):
                break
            done = line.end()
            for (at, value), kind in zip(cells, kinds, strict=True):
                if kind and _fits(kind, value):
                    yield Finding(line.start() + at, line.start() + at + len(value), kind)


def _lone_column(heading: str, lines: Iterator[re.Match[str]]) -> list[Finding]:
    """A form also has a label on a line of its own, so this ends at the first line that is not plainly a value."""
    is_heading = len(heading) <= _LONGEST_HEADING and not _NO_HEADING.search(heading) and "\t" not in heading
    if not (kind := kind_of_label(heading) if is_heading else None):
        return []
    rows = list(takewhile(lambda line: _is_only_a_value(kind, line[0].strip()), lines))
    values = [row[0].strip() for row in rows]
    if len(rows) < 2 or (kind in CREDENTIALS and not any(is_unusual(each) or each.isdecimal() for each in values)):
        return []
    starts = (row.start() + row[0].index(value) for row, value in zip(rows, values, strict=True))
    return [Finding(start, start + len(value), kind) for start, value in zip(starts, values, strict=True)]


def _is_only_a_value(kind: str, line: str) -> bool:
    if not _fits(kind, line) or _NO_HEADING.search(line) or "\t" in line:
        return False
    if kind in CREDENTIALS:
        # A word with a capital is the next label or button.
        return " " not in line and not (is_word(line) and line[0].isupper()) and not is_date_or_version(line)
    if kind == BIRTH_DATE:
        return bool(read_date(line))
    return is_postal(line, strictly=True) if kind == ADDRESS else not _SMALL_LETTERS.search(line)


def _heading(line: str) -> tuple[str, list[str | None]]:
    if not (separator := next((each for each in _SEPARATORS if each in line.strip()), "")):
        return "", []
    # Prose and code put a space after a comma, or end a line with one.
    is_prose = separator in (",", ";") and (f"{separator} " in line or line.rstrip().endswith(separator))
    if is_prose or len(line) > _LONGEST_HEADINGS:
        return "", []
    cells = [value for _, value in _cells(line, separator)]
    if any(len(cell) > _LONGEST_HEADING or count_digits(cell) > 1 or _NO_HEADING.search(cell) for cell in cells):
        return "", []
    kinds = [kind_of_label(cell) for cell in cells]
    if _INSURING.search(line):
        kinds = [kind or weak_kind_of_label(cell, INSURANCE_ID) for kind, cell in zip(kinds, cells, strict=True)]
    named = [kind for kind, cell in zip(kinds, cells, strict=True) if cell]
    # "Password" before one other cell is as likely to label that cell.
    labels_next = len(named) == 2 and named[0] and not named[1] and not _is_heading(cells[-1] or cells[-2])
    return (separator, kinds) if any(kinds) and not labels_next else ("", [])


def _is_heading(cell: str) -> bool:
    return is_word(cell) and cell.lower() in vocabulary.ABOUT


def _cells(line: str, separator: str) -> list[tuple[int, str]]:
    """Where each cell's value starts, and the value without its padding and quotes."""
    cells = []
    for found in _cell_pattern(separator).finditer(line.rstrip("\r ")):
        value = found[0].strip(' "')
        cells.append((found.start() + found[0].index(value), value))
    return cells


@cache
def _cell_pattern(separator: str) -> re.Pattern[str]:
    # The csv module gives no offsets.
    if separator == "  ":
        return re.compile(r"\S+(?: \S+)*")
    mark = re.escape(separator)
    return re.compile(rf'(?:^|(?<={mark}))(?:"(?:[^"]|"")*+"(?={mark}|$)|[^{mark}]*)')


def _fits(kind: str, value: str) -> bool:
    least_digits = 5 if kind in NUMBERS else 3 if kind == CODE else 0
    if len(value) < 3 or count_digits(value) < least_digits or is_stand_in(value):
        return False
    return is_postal(value) if kind == ADDRESS else could_be(kind, value)
