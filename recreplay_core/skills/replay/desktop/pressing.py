"""Recorded keys, by the names that cua-driver gives them on this system, and text read by keys."""

import re
import sys
from contextlib import suppress
from typing import NamedTuple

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
# The types of a clipboard's content, as X11, macOS and Windows name them.
_PICTURE = re.compile(r"image/|png|tiff|bitmap|\bcf_dib")
_FILES = re.compile(r"uri-list|copied-files|file-url|filename|hdrop")
_OFFICE_TEXT = re.compile(r"rtf|rich ?text|gnumeric")
_PLAIN_OR_PROTOCOL = re.compile(r"(?i)text|string|locale|targets|timestamp|multiple")
TO_START = "command+up" if _IS_MAC else "control+home"
TO_END = "command+down" if _IS_MAC else "control+end"
TO_LAST_CELL = "control+shift+end"
COPY, SELECT_ALL = "command+c", "command+a"
SAVES = frozenset({"command+s", "control+s"})
MOVES_IN_A_SHEET = frozenset({"return", "tab", "shift+tab", "up", "down", "left", "right"})


class Clipboard(NamedTuple):
    text: str
    types: list[str]

    @property
    def is_text(self) -> bool:
        """Or empty. Text is all that cua-driver can read, and so all that can be put back."""
        names = " ".join(self.types).lower()
        # An office program offers a picture of its text too.
        is_a_picture = _PICTURE.search(names) and not (self.text and _OFFICE_TEXT.search(names))
        is_other = not self.text and any(not _PLAIN_OR_PROTOCOL.search(name) for name in self.types)
        return not (is_a_picture or is_other or _FILES.search(names))


async def press(cua: Cua, window: Window, keys: str, node: Node | None = None) -> None:
    names = [_NAMES.get(key, key.removeprefix("arrow")) for key in re.split(r"\+(?=.)", keys)]
    if len(names) > 1:
        await cua.send("hotkey", window, node, keys=names)
    else:
        await cua.send("press_key", window, node, key=names[0])


async def copy_selection(cua: Cua, window: Window) -> str:
    """Puts back the text that the clipboard held, which a later step or the person may yet paste."""
    held = await _clipboard(cua)
    if not held.is_text:
        raise StopError(
            "this is read through the clipboard, which holds an image, a file or the like that could not be put back. "
            "Paste that where you want it, and copy any text"
        )

    async def is_awaited() -> str:
        return "" if (await _clipboard(cua)).text else "there is nothing in it to copy"

    await cua.call("clipboard_write", text="")
    try:
        await press(cua, window, COPY)
        await cua.until(is_awaited)
        return (await _clipboard(cua)).text
    finally:
        await cua.call("clipboard_write", text=held.text)


async def _clipboard(cua: Cua) -> Clipboard:
    # Under X11 it is an error to read a clipboard that has never held anything.
    with suppress(StopError):
        read = await cua.call("clipboard_read", include_text=True)
        return Clipboard(read.get("text") or "", read.get("types") or [])
    return Clipboard("", [])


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
