"""The values of one replay, checked against the skill before anything is opened."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from recreplay_core.errors import InputError, suggestion
from recreplay_core.skills.model import WHOLE_SKILL, Constant, Input, Skill, Step
from recreplay_core.skills.placeholders import names_in, placeholder
from recreplay_core.skills.replay.rows import Row, read_rows
from recreplay_core.skills.replay.run_options import ReplayOptions
from recreplay_core.skills.replay.sheet_rows import is_a_sheet, read_sheet
from recreplay_core.skills.replay.value_forms import checked_value, settled_dates

Values = dict[str, str]
AskSecret = Callable[[Input], str]
Pairs = Mapping[str, list[str]]
ReadRows = Callable[[str, list[Input]], list[Row]]

_FIELD_ROLES = frozenset({"textbox", "searchbox", "spinbutton", "combobox"})


@dataclass(frozen=True)
class Given:
    skill: Skill
    """As it will be run: it may repeat for each row, and ask for what it would have copied."""
    once: Values
    """Constants, and inputs that are not in a list."""
    rows: dict[str, list[Values]]


def read_inputs(
    skill: Skill,
    pairs: Sequence[str],
    ask_secret: AskSecret,
    *,
    warn: Callable[[str], None] = lambda line: None,
    options: ReplayOptions | None = None,
) -> Given:
    """Each pair is NAME=VALUE. A list takes a file or a sheet, or its columns are repeated, once for each row."""
    options = options or ReplayOptions()

    def read(file: str, columns: list[Input]) -> list[Row]:
        if is_a_sheet(file):
            return read_sheet(file, columns, skill.sheet, options, warn)
        return read_rows(Path(file).expanduser(), columns, warn)

    given = _parse(skill, pairs)
    skill = _with_named_rows(_with_copies_as_inputs(skill, given), given)
    if options.profile:
        skill = _with_optional_sign_in(skill, given)
    if WHOLE_SKILL in given and _can_repeat(skill):
        skill = _repeated(skill)
    constants = {item.name: _constant(item, given) for item in skill.constants}
    inputs = skill.columns("")
    typed = {item.name: _single(item.name, given) for item in inputs}
    _require([item for item in inputs if item.type != "secret"], typed)
    rows = {name: _rows(skill.columns(name), name, given, read) for name in skill.lists}
    typed |= {item.name: ask_secret(item) for item in inputs if item.required and not typed[item.name]}
    _require(inputs, typed)
    return Given(skill, constants | _checked(inputs, typed, ""), rows)


def _parse(skill: Skill, pairs: Sequence[str]) -> dict[str, list[str]]:
    names = [*_names(skill), *([WHOLE_SKILL] if _can_repeat(skill) else [])]
    given: dict[str, list[str]] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise InputError("--input takes NAME=VALUE, and one has no equals sign.")
        if name not in names and name not in _rows_that_can_be_named(skill):
            raise InputError(f'{skill.name} has no input "{name}". {suggestion(name, names)}')
        given.setdefault(name, []).append(value)
    return given


def _names(skill: Skill) -> list[str]:
    copied = [step.output for step in skill.steps if step.kind == "copy" and step.output]
    return [*(item.name for item in skill.inputs), *(item.name for item in skill.constants), *copied, *skill.lists]


def row_input(number: int) -> str:
    """The input that names the row of a step whose recording knows it only by its position."""
    return f"row_of_step_{number}"


def _rows_that_can_be_named(skill: Skill) -> dict[str, int]:
    steps = enumerate(skill.steps, 1)
    return {row_input(number): number for number, step in steps if step.target.selectors and not step.target.row}


def _with_named_rows(skill: Skill, given: Pairs) -> Skill:
    steps, inputs = list(skill.steps), list(skill.inputs)
    for name, number in _rows_that_can_be_named(skill).items():
        if name in given:
            step = steps[number - 1]
            # Its id and name are those of the recorded row's control.
            target = step.target.model_copy(update={"row": placeholder(name), "identifier": "", "name": ""})
            steps[number - 1] = step.model_copy(update={"target": target})
            inputs.append(Input(name=name, label=name, column_of=step.for_each))
    return skill.model_copy(update={"inputs": inputs, "steps": steps})


def _with_copies_as_inputs(skill: Skill, given: Pairs) -> Skill:
    """A copy is asked for if the recording does not show where it came from. Any copy may be given."""
    used = {name for step in skill.steps for template in step.templates for name in names_in(template)}
    copies = [step for step in skill.steps if step.kind in ("copy", "look") and step.output in used]
    asked = [
        Input(name=step.output, label=step.output, column_of=step.for_each, required=not _has_source(step))
        for step in copies
    ]
    # What only says where to copy from is not needed once the copy itself is given.
    still_run = [step for step in skill.steps if step not in copies or step.output not in given]
    needless = used - {name for step in still_run for template in step.templates for name in names_in(template)}
    inputs = [item.model_copy(update={"required": False}) if item.name in needless else item for item in skill.inputs]
    return skill.model_copy(update={"inputs": [*inputs, *asked]})


def _has_source(step: Step) -> bool:
    target = step.target
    is_field = target.role in _FIELD_ROLES
    can_read = step.kind == "copy" and step.surface != "terminal"
    return can_read and bool(is_field or target.cell or (target.row and target.column) or target.selectors)


def _with_optional_sign_in(skill: Skill, given: Pairs) -> Skill:
    """With a profile, and no value for the sign-in, the profile is taken to be signed in."""

    def names(steps: Sequence[Step]) -> set[str]:
        return {name for step in steps for template in step.templates for name in names_in(template)}

    later = [step for step in skill.steps if not step.sign_in or step.kind == "open"]
    only_for_sign_in = (names(skill.steps) - names(later)) & {item.name for item in skill.inputs}
    if only_for_sign_in & given.keys():
        return skill
    inputs = [
        item.model_copy(update={"required": False}) if item.name in only_for_sign_in else item for item in skill.inputs
    ]
    return skill.model_copy(update={"inputs": inputs})


def _can_repeat(skill: Skill) -> bool:
    return not skill.lists and WHOLE_SKILL not in _names(skill)


def _repeated(skill: Skill) -> Skill:
    signs_in = {name for step in skill.steps if step.sign_in for name in names_in(step.value)}
    inputs = [
        item if item.name in signs_in else item.model_copy(update={"column_of": WHOLE_SKILL}) for item in skill.inputs
    ]
    steps = [step.model_copy(update={"for_each": WHOLE_SKILL}) for step in skill.steps]
    return skill.model_copy(update={"inputs": inputs, "steps": steps})


def _single(name: str, given: Pairs) -> str:
    if len(values := given.get(name, [""])) > 1:
        raise InputError(f'"{name}" is given {len(values)} times, but takes one value. Keep one.')
    return values[0]


def _constant(item: Constant, given: Pairs) -> str:
    if item.name not in given:
        return item.value
    # An unset variable in `--input site=$STAGING` must not lead to the site that was recorded.
    if not (value := _single(item.name, given)).strip():
        raise InputError(f'"{item.name}" is given, but empty. Give it a value, or leave it out to use {item.value}')
    return value


def _rows(columns: list[Input], name: str, given: Pairs, read: ReadRows) -> list[Values]:
    repeated = {item.name: given[item.name] for item in columns if item.name in given}
    if file := _single(name, given):
        rows = read(file, columns)
    else:
        count = max(map(len, repeated.values()), default=1)
        rows = [Row(f"{name}, row {number}", {}) for number in range(1, count + 1)]
    in_file = set(rows[0].values)
    for column, values in repeated.items():
        if column in in_file:
            raise InputError(f'{file}: "{column}" is both a column of this file and an --input. Keep one.')
        if len(values) not in (1, len(rows)):
            raise InputError(
                f'"{column}" is given {len(values)} times for {len(rows)} rows. Give it once for each, or once for all.'
            )
        for index, row in enumerate(rows):
            row.values[column] = values[index % len(values)]
    if absent := [item for item in columns if item.required and item.name not in rows[0].values]:
        if file:
            column = absent[0].name
            raise InputError(
                f'{file}: no column is named "{column}". Add one, or give all rows one with --input {column}=VALUE.'
            )
        _require(absent, {}, f", or --input {name}=FILE, which may be a spreadsheet")
    for item in columns:
        if item.type == "date" and item.name in in_file:
            for row, date in zip(rows, settled_dates([row.values[item.name] for row in rows]), strict=True):
                row.values[item.name] = date
    return [_checked_row(columns, row) for row in rows]


def _checked_row(columns: list[Input], row: Row) -> Values:
    for item in columns:
        if item.required and not row.values[item.name].strip():
            raise InputError(f'{row.where}: "{item.name}" is empty. Fill it in, or remove the row.')
    return _checked(columns, row.values, f"{row.where}: ")


def _checked(inputs: list[Input], values: Values, where: str) -> Values:
    return {
        item.name: checked_value(item, values[item.name], where) for item in inputs if values.get(item.name, "").strip()
    }


def _require(inputs: list[Input], values: Values, otherwise: str = "") -> None:
    if missing := [item for item in inputs if item.required and not values.get(item.name, "").strip()]:
        options = " ".join(f"--input {item.name}={item.type.upper()}" for item in missing)
        raise InputError(f"values are missing, and recorded ones are never used. Add: {options}{otherwise}")
