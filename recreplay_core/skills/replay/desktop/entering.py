"""Puts a value in a desktop app's field, list, box or cell, and reads it back."""

import re
from typing import NamedTuple

from recreplay_core.skills.placeholders import names_in
from recreplay_core.skills.replay.desktop import cells, lookup, menus, pressing
from recreplay_core.skills.replay.desktop.cua_client import Cua, Node, Window
from recreplay_core.skills.replay.driver import StopError
from recreplay_core.skills.replay.script import Move
from recreplay_core.skills.replay.value_forms import edited, is_on, same_value
from recreplay_core.skills.sentences import control_in_words
from recreplay_core.text import one_line

_TEXT_SHOWN = 200
_ON, _OFF = "on", "off"
_RICH_TEXT = re.compile(
    r"\.(?:docx?|f?odt|rtfd?|pages|abw|pptx?|odp)\b|^(?:microsoft )?(?:word|winword|wordpad|pages|abiword) - "
    r"|libreoffice[ -](?:writer|impress)",
    re.IGNORECASE,
)
"""Searched for in an app's name and its window's title, joined by a dash."""


class Entry(NamedTuple):
    move: Move
    window: Window
    value: str
    """All that the control should hold."""


async def enter_in_cell(cua: Cua, window: Window, move: Move) -> Entry:
    step = move.step
    if step.value.startswith("=") and names_in(move.template.value) and not move.example.startswith("="):
        raise StopError("the value starts with =, so the sheet would run it as a formula")
    text = edited(step, "" if step.edit == "replace" else await cells.go_to(cua, window, step.target.cell))
    await cells.enter(cua, window, step.target.cell, text)
    return Entry(move, window, text)


async def enter(cua: Cua, window: Window, move: Move, node: Node) -> Entry:
    step = move.step
    if step.kind == "check":
        if lookup.is_on(node) != is_on(step.value):
            await cua.send("click", window, node)
        return Entry(move, window, _ON if is_on(step.value) else _OFF)
    if step.kind == "choose":
        await menus.choose_from_list(cua, window, step, node)
        return Entry(move, window, step.value)
    if "\t" in step.value or ("\n" in step.value and step.edit == "replace" and "\n" not in node.value):
        raise StopError("the value has a tab or several lines, and could leave the field or send its form")
    is_a_body = node.element.role == "AXTextArea"
    if step.edit == "swap" and is_a_body and _RICH_TEXT.search(f"{window.app_name} - {window.title}"):
        raise StopError("changing one part would set the whole text anew, and so lose its formatting")
    whole = edited(step, "" if step.edit == "replace" else await pressing.whole_text(cua, window, node))
    if step.edit in ("append", "prepend"):
        # Typed, so that the rest of the text keeps its formatting.
        await pressing.press(cua, window, pressing.TO_END if step.edit == "append" else pressing.TO_START, node)
        await cua.send("type_text", window, text=step.value)
    elif step.edit == "swap" and "\n" in whole:
        await cua.call("set_value", pid=window.pid, element_token=node.token, value=whole)
    else:
        # Typed, since cua-driver's set_value also confirms a field of one line, and so sends its dialog.
        await cua.send("click", window, node)
        await pressing.press(cua, window, pressing.SELECT_ALL)
        await (cua.send("type_text", window, text=whole) if whole else pressing.press(cua, window, "delete"))
        if await cua.popups(window):
            # Its list of suggestions would swallow the next click or Return.
            await pressing.press(cua, window, "escape")
    return Entry(move, window, whole)


async def difference(cua: Cua, entry: Entry, *, may_be_gone: bool = False) -> str:
    """How the control differs from the entry, in words. Empty if it holds it."""
    move, window, value = entry
    step = move.step
    if step.target.cell:
        held = await cells.go_to(cua, window, step.target.cell)
    elif len(found := lookup.matches(await cua.read(window), step)) != 1:
        return "" if may_be_gone else f"{control_in_words(step)} cannot be read back"
    elif "AXSecureTextField" in (found[0].element.role, found[0].element.subrole):
        return ""
    elif step.kind == "check":
        held = _ON if lookup.is_on(found[0]) else _OFF
    elif step.kind == "choose":
        # Linux gives a list no value, and names it by what it holds.
        held = found[0].value or found[0].element.title
    else:
        held = await pressing.whole_text(cua, window, found[0])
    if same_value(value, held, move.value_type):
        return ""
    return f"{control_in_words(step)} holds “{one_line(held)[-_TEXT_SHOWN:]}”, not “{one_line(value)[-_TEXT_SHOWN:]}”"
