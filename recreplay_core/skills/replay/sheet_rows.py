"""Reads the rows of a batch from a sheet that is open in its app, before the first of them is sent."""

import asyncio
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from recreplay_core.errors import InputError
from recreplay_core.skills.model import Input, Sheet, Target
from recreplay_core.skills.replay.desktop import cells
from recreplay_core.skills.replay.desktop.cua_client import Cua, Window, open_cua
from recreplay_core.skills.replay.desktop.document import open_document
from recreplay_core.skills.replay.driver import StopError
from recreplay_core.skills.replay.rows import MAX_TITLE_LINES, Row, as_inputs, heading_key, inputs_by_heading
from recreplay_core.skills.replay.run_options import Answer, ReplayOptions
from recreplay_core.text import plural

_SHEET = re.compile(
    r"(?P<path>.+\.(?:f?ods|xls[xm]?|gnumeric))(?:#(?P<first>\d{1,7})(?P<dash>-)?(?P<last>\d{1,7})?)?", re.IGNORECASE
)
_ADDRESS = re.compile(r"([A-Z]{1,3})([1-9]\d{0,6})")
_SAVE_AS_CSV = "Save the rows as CSV, and give that file"

Grid = list[list[str]]


class Layout(NamedTuple):
    headings: list[str]
    """For each column. One that the recording copied from is headed by its input's name."""
    first_row: int
    """From 1."""
    doubt: str = ""
    """How the sheet will be read, if no heading shows that to be right."""


def is_a_sheet(file: str) -> bool:
    return bool(_SHEET.fullmatch(file))


def read_sheet(
    file: str, columns: Sequence[Input], recorded: Sheet | None, options: ReplayOptions, warn: Callable[[str], None]
) -> list[Row]:
    """`file` may end in the rows to take, as #4, #4-9 or #4-."""
    named = _SHEET.fullmatch(file)
    assert named
    path, recorded = Path(named["path"]).expanduser(), recorded or Sheet(cells={})

    async def read() -> list[Row]:
        async with open_cua(options.timeout) as cua:
            window = (await open_document(cua, Target(app=recorded.app), path.absolute())).window
            await cua.bring_to_front(window)
            grid = await _whole_sheet(cua, window)
            layout = layout_of(grid, columns, recorded)
            if layout.doubt and (options.agreed or options.ask(layout.doubt) is Answer.NO):
                raise StopError(
                    f"its headings do not say which column gives which input. {layout.doubt.rstrip('.')}? If so, give "
                    'each input its heading as its "label" in SKILL.json. If not, correct "sheet" there'
                )
            numbers = [number for number in _numbers(named, layout, len(grid)) if any(map(str.strip, grid[number - 1]))]
            for name in set(recorded.multiline) & set(layout.headings):
                await _restore_lines(cua, window, grid, layout.headings.index(name), numbers)
        return [Row(f"{path}, row {number}", _by_heading(layout, grid[number - 1])) for number in numbers]

    try:
        rows = as_inputs(asyncio.run(read()), path, columns, warn)
    except StopError as error:
        raise InputError(f"{path}: {error}.") from None
    options.report(f"read {plural(len(rows), 'row')} from {path}")
    return rows


async def _whole_sheet(cua: Cua, window: Window) -> Grid:
    grid = [line.split("\t") for line in (await cells.copy_all(cua, window)).split("\n")]
    while grid and not any(map(str.strip, grid[-1])):
        grid.pop()
    if not grid:
        raise StopError("its sheet is empty")
    # Copied cells are not quoted, so the last row is read again by its address to see that none has slipped.
    column = next(index for index, text in enumerate(grid[-1]) if text.strip())
    last = await cells.copy(cua, window, f"{_letters(column)}{len(grid)}")
    if len(set(map(len, grid))) > 1 or last.split() != grid[-1][column].split():
        raise StopError(f"a filter hides some rows, or a cell holds a tab or a line break. {_SAVE_AS_CSV}")
    return grid


async def _restore_lines(cua: Cua, window: Window, grid: Grid, column: int, numbers: Sequence[int]) -> None:
    """Calc turns a line break into a space, unless its cell is copied alone."""
    for number in numbers:
        if " " in (flat := grid[number - 1][column]):
            grid[number - 1][column] = text = await cells.copy(cua, window, f"{_letters(column)}{number}")
            if text.split() != flat.split():
                raise StopError(f"row {number} changed while it was read, or a filter hides rows. {_SAVE_AS_CSV}")


def layout_of(grid: Grid, columns: Sequence[Input], recorded: Sheet) -> Layout:
    names = inputs_by_heading(columns)
    places = {name: _place(address) for name, address in recorded.cells.items() if name in names.values()}
    named = [len({names.get(heading_key(text)) for text in row} - {None}) for row in grid[:MAX_TITLE_LINES]]
    if not any(named) and not places:
        raise StopError(f"no row names the columns. Head them: {', '.join(item.name for item in columns)}")
    # With no heading that names an input, the sheet has a row of others unless the recording began in its first.
    heading_row = named.index(max(named)) + 1 if any(named) else min(2, *(row for _, row in places.values())) - 1
    shown = grid[heading_row - 1] if heading_row else [""] * len(grid[0])
    if beyond := [name for name, (column, _) in places.items() if column >= len(shown)]:
        raise StopError(f'"{beyond[0]}" was copied from {recorded.cells[beyond[0]]}, and that column is empty')
    headings = ["" if names.get(heading_key(text)) in places else text.strip() for text in shown]
    for name, (column, _) in places.items():
        headings[column] = name
    if twice := [text for text in headings if heading_key(text) in names and headings.count(text) > 1]:
        raise StopError(f'two columns are headed "{twice[0]}". Rename one')
    if all(names.get(heading_key(shown[column])) == name for name, (column, _) in places.items()):
        return Layout(headings, heading_row + 1)
    top = shown if heading_row else grid[0]
    sources = [f"{name} from column {_letters(column)} (“{top[column]}”)" for name, (column, _) in places.items()]
    return Layout(headings, heading_row + 1, f"Read {', '.join(sources)}, from row {heading_row + 1} on.")


def _numbers(named: re.Match[str], layout: Layout, count: int) -> range:
    if not named["first"]:
        return range(layout.first_row, count + 1)
    first = int(named["first"])
    last = int(named["last"] or count) if named["dash"] else first
    if not layout.first_row <= first <= last <= count:
        raise StopError(f"its rows are {layout.first_row} to {count}. Choose among those")
    return range(first, last + 1)


def _by_heading(layout: Layout, texts: Sequence[str]) -> dict[str, str]:
    return {heading: text for heading, text in zip(layout.headings, texts, strict=True) if heading}


def _place(address: str) -> tuple[int, int]:
    """The column from 0, and the row from 1."""
    if not (found := _ADDRESS.fullmatch(address)):
        raise StopError(f'"{address}" is not the address of one cell. Correct "sheet" in SKILL.json')
    column = 0
    for letter in found[1]:
        column = column * len(ascii_uppercase) + ascii_uppercase.index(letter) + 1
    return column - 1, int(found[2])


def _letters(column: int) -> str:
    higher, last = divmod(column, len(ascii_uppercase))
    return (_letters(higher - 1) if higher else "") + ascii_uppercase[last]
