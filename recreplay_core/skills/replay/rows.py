"""Reads the rows of a batch from a CSV or JSON file, as people save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from recreplay_core.errors import InputError
from recreplay_core.files import MEGABYTE, read_text
from recreplay_core.skills.model import Input
from recreplay_core.validation import parse_json

MAX_ROWS_BYTES = 16 * MEGABYTE
_DELIMITERS = ",;\t|"
MAX_TITLE_LINES = 20
_DELIMITER_HINT = re.compile(r'"?sep=(.)"?[,;\t ]*', re.IGNORECASE)
_TYPO_LIKENESS = 0.75
_TOTALS = frozenset({"total", "totals", "grandtotal", "sum", "summe", "gesamt", "totale", "合計"})


class Row(NamedTuple):
    where: str
    """The file and line, for messages."""
    values: dict[str, str]
    """By input name, for every column that the file has. An empty cell is an empty text."""


def read_rows(path: Path, columns: Sequence[Input], warn: Callable[[str], None]) -> list[Row]:
    text = read_text(path, MAX_ROWS_BYTES)
    is_json = path.suffix.lower() == ".json"
    rows = list(_json_rows(text, path) if is_json else _csv_rows(text, path, inputs_by_heading(columns)))
    return as_inputs(rows, path, columns, warn)


def as_inputs(rows: Sequence[Row], path: Path, columns: Sequence[Input], warn: Callable[[str], None]) -> list[Row]:
    """Takes rows whose values are by heading."""
    names = inputs_by_heading(columns)
    if not rows:
        raise InputError(f"{path}: it has no rows. Add one for each item, under a line of column names.")
    last = [value for value in rows[-1].values.values() if value.strip()]
    if len(rows) > 1 and last and heading_key(last[0]) in _TOTALS:
        raise InputError(f"{rows[-1].where}: this looks like a line of totals, and would be sent as a row. Remove it.")
    headings = list(dict.fromkeys(heading for row in rows for heading in row.values))
    used = {heading: names[heading_key(heading)] for heading in headings if heading_key(heading) in names}
    _check_distinct(list(used), names, str(path))
    for heading in headings:
        if heading not in used:
            _check_unused(heading, [item.name for item in columns if item.name not in used.values()], path)
            warn(f'{path}: the column "{heading}" is no input of the rows, and is left out.')
    secrets = {item.name for item in columns if item.type == "secret"}

    def cleaned(name: str, value: str) -> str:
        return value if name in secrets else value.replace("\u00a0", " ").strip()

    return [
        Row(row.where, {name: cleaned(name, row.values.get(heading, "")) for heading, name in used.items()})
        for row in rows
    ]


def heading_key(heading: str) -> str:
    """Makes "Credit limit", "credit_limit" and "CREDIT-LIMIT " one heading."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", heading).casefold()))


def inputs_by_heading(columns: Sequence[Input]) -> dict[str, str]:
    """Keyed as by `heading_key`. A name wins over a label, and a shared label gives none."""
    labels = [heading_key(item.label) for item in columns]
    by_label = {label: item.name for label, item in zip(labels, columns, strict=True) if labels.count(label) == 1}
    return {
        key: name for key, name in (by_label | {heading_key(item.name): item.name for item in columns}).items() if key
    }


def _check_distinct(headings: Sequence[str], names: dict[str, str], where: str) -> None:
    first: dict[str, str] = {}
    for heading in headings:
        if name := names.get(heading_key(heading)):
            if name in first:
                raise InputError(
                    f'{where}: the columns "{first[name]}" and "{heading}" both give "{name}". Remove one.'
                )
            first[name] = heading


def _check_unused(heading: str, absent: Sequence[str], path: Path) -> None:
    """Leaving out a misspelt column would quietly skip an optional field in every row."""
    keys = {heading_key(name): name for name in absent}
    if meant := get_close_matches(heading_key(heading), keys, n=1, cutoff=_TYPO_LIKENESS):
        raise InputError(f'{path}: unknown column "{heading}". Did you mean "{keys[meant[0]]}"? Rename or remove it.')


def _json_rows(text: str, path: Path) -> Iterator[Row]:
    # Numbers stay as they were written: 10.50 is not typed as 10.5.
    rows = parse_json(text, str(path), parse_float=str)
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise InputError(f'{path}: expected a list of rows, such as [{{"name": "value"}}].')
    for number, row in enumerate(rows, 1):
        where = f"{path}, row {number}"
        if any(isinstance(value, dict | list) for value in row.values()):
            raise InputError(f"{where}: holds a list or an object. Give each column text, a number or a boolean.")
        yield Row(where, {key: str(value) for key, value in row.items() if value is not None})


def _csv_rows(text: str, path: Path, names: dict[str, str]) -> Iterator[Row]:
    lines = io.StringIO(text).readlines()
    start, delimiter = _find_header(lines, names, path)
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        header = [heading.strip() for heading in next(reader, [])]
        _check_distinct(header, names, f"{path}:{start + 1}")
        named = {index for index, heading in enumerate(header) if heading}
        for cells in reader:
            where = f"{path}:{start + reader.line_num}"
            filled = {index for index, cell in enumerate(cells) if cell.strip()}
            if filled - named:
                raise InputError(f'{where}: a value has no column. Put quotes round a value that holds "{delimiter}".')
            if [cell.strip() for cell in cells] == header:
                continue
            if filled:
                yield Row(where, {heading: cell for heading, cell in zip(header, cells, strict=False) if heading})
    except csv.Error as error:
        raise InputError(f"{path}:{start + reader.line_num}: not valid CSV ({error}). Correct that line.") from None


def _find_header(lines: Sequence[str], names: dict[str, str], path: Path) -> tuple[int, str]:
    """The line that names the most inputs, and its delimiter. A title or Excel's sep= line may come before it."""
    if not any(line.strip() for line in lines):
        return 0, ","
    hint = _DELIMITER_HINT.fullmatch(lines[0].rstrip("\n"))

    def inputs_named(choice: tuple[int, str]) -> int:
        index, delimiter = choice
        return len({names.get(heading_key(cell)) for cell in lines[index].split(delimiter)} - {None})

    delimiters = hint[1] if hint and hint[1] != '"' else _DELIMITERS
    choices = [(index, delimiter) for index in range(min(len(lines), MAX_TITLE_LINES)) for delimiter in delimiters]
    best = max(choices, key=inputs_named)
    if not inputs_named(best):
        wanted = ",".join(dict.fromkeys(names.values()))
        raise InputError(f"{path}: no line names the columns. Add this as its first line: {wanted}")
    return best
