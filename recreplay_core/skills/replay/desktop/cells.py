"""A spreadsheet's cells. No tree lists them all, so each is reached by its address in the name box."""

from recreplay_core.skills.replay.desktop import pressing
from recreplay_core.skills.replay.desktop.cua_client import Cua, Window
from recreplay_core.skills.replay.desktop.lookup import formula_bar, name_box
from recreplay_core.skills.replay.driver import StopError

NO_NAME_BOX = "the window has no box that shows a cell's address"


async def go_to(cua: Cua, window: Window, address: str) -> str:
    """Returns what the cell holds, as it was entered."""
    if (box := name_box(await cua.read(window))) is None:
        raise StopError(NO_NAME_BOX)
    await cua.call("set_value", pid=window.pid, element_token=box.token, value=address)
    await pressing.press(cua, window, "return", box)
    nodes = await cua.read(window)
    if (box := name_box(nodes)) is None or box.value.replace("$", "") != address.upper():
        raise StopError(f"the sheet did not go to the cell {address}")
    if (bar := formula_bar(nodes, box)) is None:
        raise StopError("the window does not show what a cell holds")
    return bar.value


async def enter(cua: Cua, window: Window, address: str, text: str) -> None:
    if "\n" in text or "\t" in text:
        raise StopError("the value has a tab or several lines, and would run into other cells")
    await go_to(cua, window, address)
    if text:
        await cua.send("type_text", window, text=text)
    # This empties the cell, or drops the ending that the sheet suggests for what was typed.
    await pressing.press(cua, window, "forwarddelete")
    if text:
        await pressing.press(cua, window, "return")


async def copy(cua: Cua, window: Window, address: str) -> str:
    """What the cell shows, which is what a person's copy takes."""
    return await _copy_selected(cua, window) if await go_to(cua, window, address) else ""


async def copy_all(cua: Cua, window: Window) -> str:
    """From A1 to the last cell in use, with a tab between cells and a line for each row."""
    await go_to(cua, window, "A1")
    await pressing.press(cua, window, pressing.TO_LAST_CELL)
    return await _copy_selected(cua, window)


async def _copy_selected(cua: Cua, window: Window) -> str:
    text = await pressing.copy_selection(cua, window)
    # While cells are marked as copied, Return would paste them.
    await pressing.press(cua, window, "escape")
    return text.replace("\r\n", "\n")
