"""Recorded keys, by the names that cua-driver gives them on this system, and text read by keys."""

import re
import sys
from contextlib import suppress

from recreplay_core.skills.replay.desktop.cua_client import Cua, Node, Window
from recreplay_core.skills.replay.driver import StopError

_IS_MAC = sys.platform == "darwin"
_SURELY_WHOLE = 200
"""No system's tree cuts a text that is shorter than this."""
_NAMES = {
    "command": "cmd" if _IS_MAC else "ctrl",
    "control": "ctrl",
    "option": "alt",
    "delete": "backspace",
    "forwarddelete": "delete",
}
TO_START = "command+up" if _IS_MAC else "control+home"
TO_END = "command+down" if _IS_MAC else "control+end"
TO_LAST_CELL = "control+shift+end"
COPY, SELECT_ALL = "command+c", "command+a"
SAVES = frozenset({"command+s", "control+s"})
MOVES_IN_A_SHEET = frozenset({"return", "tab", "shift+tab", "up", "down", "left", "right"})


async def press(cua: Cua, window: Window, keys: str, node: Node | None = None) -> None:
    names = [_NAMES.get(key, key.removeprefix("arrow")) for key in re.split(r"\+(?=.)", keys)]
    if len(names) > 1:
        await cua.send("hotkey", window, node, keys=names)
    else:
        await cua.send("press_key", window, node, key=names[0])


async def copy_selection(cua: Cua, window: Window) -> str:
    """Puts back the text that the clipboard held, which a later step or the person may yet paste."""
    held = await _clipboard(cua)

    async def is_awaited() -> str:
        return "" if await _clipboard(cua) else "there is nothing in it to copy"

    await cua.call("clipboard_write", text="")
    try:
        await press(cua, window, COPY)
        await cua.until(is_awaited)
        return await _clipboard(cua)
    finally:
        await cua.call("clipboard_write", text=held)


async def _clipboard(cua: Cua) -> str:
    # Under X11 it is an error to read a clipboard that has never held anything.
    with suppress(StopError):
        return str((await cua.call("clipboard_read", include_text=True)).get("text") or "")
    return ""


async def whole_text(cua: Cua, window: Window, node: Node) -> str:
    """A tree holds only the start of a long text, so that is read through the clipboard."""
    if len(node.value) < _SURELY_WHOLE:
        return node.value
    await press(cua, window, SELECT_ALL, node)
    text = await copy_selection(cua, window)
    await press(cua, window, TO_END)
    if not text.startswith(node.value[: _SURELY_WHOLE // 2]):
        raise StopError("its whole text could not be read")
    return text
