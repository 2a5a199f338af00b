"""The values of one replay, checked against the skill before anything is opened."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from recreplay_core.errors import InputError, suggestion
from recreplay_core.files import MEGABYTE, read_text
from recreplay_core.skills.model import Input, Skill
from recreplay_core.skills.placeholders import names_in
from recreplay_core.validation import parse_json

Values = dict[str, str]
AskSecret = Callable[[Input], str]

MAX_ROWS_BYTES = 16 * MEGABYTE
_BOOLEANS = dict.fromkeys(["true", "yes", "on", "1"], "true") | dict.fromkeys(["false", "no", "off", "0"], "false")
_FORMS = {
    "boolean": (re.compile("|".join(_BOOLEANS), re.IGNORECASE), "true or false"),
    "number": (re.compile(r"[-+]?[.,]?\d[\d.,' ]*"), "a number"),
    "email": (re.compile(r"[^\s@]+@[^\s@]+"), "a mail address"),
    "url": (re.compile(r"https?://\S+"), "an address that starts with http:// or https://"),
    "date": (re.compile(r".*\w.*"), "a date"),
}


@dataclass(frozen=True)
class Given:
    once: Values
    """Constants, and inputs that are not in a list."""
    rows: dict[str, list[Values]]


def read_inputs(skill: Skill, pairs: Sequence[str], ask_secret: AskSecret) -> Given:
    """Each pair is NAME=VALUE. A list takes a CSV or JSON file, or its columns are repeated, once for each row."""
    skill = _with_copies_as_inputs(skill)
    given = _parse(skill, pairs)
    once = {item.name: _single(item.name, given) or item.value for item in skill.constants}
    typed = {item.name: _single(item.name, given) for item in skill.columns("")}
    rows = {name: _rows(skill.columns(name), name, given) for name in skill.lists}
    if missing := [item for item in skill.columns("") if item.required and not typed[item.name] and not _asks(item)]:
        raise _missing(missing, "")
    typed |= {item.name: ask_secret(item) for item in skill.columns("") if _asks(item) and not typed[item.name]}
    return Given(once | _checked(skill.columns(""), typed, ""), rows)


def _with_copies_as_inputs(skill: Skill) -> Skill:
    """Replay cannot judge what to copy from a page, so it asks for the value."""
    used = {name for step in skill.steps for template in step.templates for name in names_in(template)}
    copies = [step for step in skill.steps if step.output in used]
    asked = [Input(name=step.output, label=step.output, column_of=step.for_each) for step in copies]
    return skill.model_copy(update={"inputs": [*skill.inputs, *asked]})


def _asks(item: Input) -> bool:
    return item.type == "secret" and item.required


def _parse(skill: Skill, pairs: Sequence[str]) -> dict[str, list[str]]:
    names = [*(item.name for item in skill.inputs), *(item.name for item in skill.constants), *skill.lists]
    given: dict[str, list[str]] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise InputError("--input takes NAME=VALUE, and one has no equals sign.")
        if name not in names:
            raise InputError(f'{skill.name} has no input "{name}". {suggestion(name, names)}')
        given.setdefault(name, []).append(value)
    return given


def _single(name: str, given: Mapping[str, list[str]]) -> str:
    if len(values := given.get(name, [""])) > 1:
        raise InputError(f'"{name}" is given {len(values)} times, but takes one value. Keep one.')
    return values[0]


def _rows(columns: list[Input], name: str, given: Mapping[str, list[str]]) -> list[Values]:
    repeated = {item.name: given[item.name] for item in columns if item.name in given}
    file = _single(name, given)
    rows = list(_read_rows(Path(file), columns)) if file else [{}] * max(map(len, repeated.values()), default=1)
    if not rows:
        raise InputError(f"{file}: it has no rows. Add one for each item, under a line of column names.")
    for column, values in repeated.items():
        if len(values) not in (1, len(rows)):
            raise InputError(
                f'"{column}" is given {len(values)} times for {len(rows)} rows. Give it once for each, or once for all.'
            )
        rows = [row | {column: values[index % len(values)]} for index, row in enumerate(rows)]
    return [_checked(columns, row, f"{file or name}, row {number}: ") for number, row in enumerate(rows, 1)]


def _checked(inputs: list[Input], values: Values, where: str) -> Values:
    if missing := [item for item in inputs if item.required and not values.get(item.name)]:
        raise _missing(missing, where)
    checked = {}
    for item in inputs:
        if value := values.get(item.name):
            form, wanted = _FORMS.get(item.type, (None, ""))
            if form and not form.fullmatch(value.strip()):
                raise InputError(f'{where}"{item.name}" must be {wanted}. Correct it, or its type in SKILL.json.')
            checked[item.name] = _BOOLEANS[value.strip().lower()] if item.type == "boolean" else value
    return checked


def _missing(inputs: list[Input], where: str) -> InputError:
    options = " ".join(f"--input {item.name}={item.type.upper()}" for item in inputs)
    return InputError(f"{where}values are missing, and recorded ones are never used. Add: {options}")


def _read_rows(path: Path, columns: list[Input]) -> Iterator[Values]:
    text = read_text(path, MAX_ROWS_BYTES)
    names = {key.casefold(): item.name for item in columns for key in (item.label, item.name)}
    for row in _json_rows(text, path) if path.suffix.lower() == ".json" else _csv_rows(text, path):
        if unknown := [key for key in row if key.strip().casefold() not in names]:
            raise InputError(f'{path}: unknown column "{unknown[0]}". {suggestion(unknown[0], set(names.values()))}')
        yield {names[key.strip().casefold()]: value for key, value in row.items()}


def _json_rows(text: str, path: Path) -> list[Values]:
    # Numbers stay as they were written: 10.50 is not typed as 10.5.
    rows = parse_json(text, str(path), parse_float=str)
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise InputError(f'{path}: expected a list of rows, such as [{{"name": "value"}}].')
    if any(isinstance(value, dict | list) for row in rows for value in row.values()):
        raise InputError(f"{path}: a row holds a list or an object. Give each column text, a number or a boolean.")
    return [{key: str(value) for key, value in row.items() if value is not None} for row in rows]


def _csv_rows(text: str, path: Path) -> Iterator[Values]:
    # Spreadsheets in much of Europe save "CSV" with semicolons.
    reader = csv.reader(io.StringIO(text), delimiter=max(",;\t", key=text.partition("\n")[0].count), strict=True)
    try:
        header = next(reader, [])
        if len(set(filter(None, header))) < len(list(filter(None, header))):
            raise InputError(f"{path}:1: two columns have one name. Remove one.")
        for cells in reader:
            if any(cell for index, cell in enumerate(cells) if not "".join(header[index : index + 1])):
                raise InputError(f"{path}:{reader.line_num}: a value has no column. Quote values that hold a comma.")
            if any(cell.strip() for cell in cells):
                yield {name: cell for name, cell in zip(header, cells, strict=False) if name}
    except csv.Error as error:
        raise InputError(f"{path}:{reader.line_num}: not valid CSV ({error}). Correct that line.") from None
