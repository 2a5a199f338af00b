"""Chooses from menus and pop-up lists."""

import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial

from recreplay_core.skills.model import Step
from recreplay_core.skills.replay.desktop import pressing
from recreplay_core.skills.replay.desktop.cua_client import Cua, Node, Window
from recreplay_core.skills.replay.desktop.lookup import is_called, is_of_a_menu, matches, menu_items
from recreplay_core.skills.replay.driver import StopError

Items = Callable[[], Awaitable[list[Node]]]
"""Reads the items of one open menu or list anew."""
_TRIES = 4
_OPTION_ROLES = ("AXMenuItem", "AXRow", "AXCell")
_IS_LINUX = sys.platform == "linux"


async def choose_from_bar(cua: Cua, window: Window, path: Sequence[str]) -> None:
    if not _IS_LINUX:
        await cua.call("invoke_menu", pid=window.pid, window_id=window.window_id, path=list(path))
        return
    await _open_in_bar(cua, window, path[0])
    async with _closing_on_a_stop(cua, window):
        for depth in range(1, len(path)):
            await _choose(cua, window, partial(_items_under, cua, window, path[:depth]), path[depth])


async def choose_from_popup(cua: Cua, window: Window, path: Sequence[str]) -> None:
    """From the menu that a click has just opened."""
    async with _closing_on_a_stop(cua, window):
        for label in path:
            await _choose(cua, window, partial(_open_items, cua, window), label)


async def click_item(cua: Cua, window: Window, label: str) -> None:
    """For a recording that gives each level of a menu as a click of its own, as one of a Qt app does."""
    if await _open_items(cua, window):
        await choose_from_popup(cua, window, [label])
    else:
        await _open_in_bar(cua, window, label)


async def _open_in_bar(cua: Cua, window: Window, label: str) -> None:
    await cua.send("click", window, _the_item(menu_items(await cua.read(window), None), label))


async def choose_from_list(cua: Cua, window: Window, step: Step, field: Node) -> None:
    async def options() -> list[Node]:
        nodes = await cua.read(window)
        lists = {node.index for node in matches(nodes, step)}
        # On a Mac the options are in a menu within the list.
        lists |= {node.index for node in nodes if node.parent in lists and node.element.role == "AXMenu"}
        return [node for node in nodes if node.token and node.parent in lists and node.element.role in _OPTION_ROLES]

    await cua.send("click", window, field)
    async with _closing_on_a_stop(cua, window):
        if step.target.label and any(is_called(each, step.target.label) for each in await _awaited(cua, options)):
            raise StopError("the list is known only by what it held, as another may. Give it its label in SKILL.json")
        await _choose(cua, window, options, step.value)


async def _open_items(cua: Cua, window: Window) -> list[Node]:
    """Those of the menu that was opened last. A closed menu's item of the same name may do something else."""
    if _IS_LINUX:
        if not (popups := await cua.popups(window)):
            return []
        for popup in reversed(popups):
            nodes = await cua.read(popup)
            # For a pop-up that has no tree of its own, cua-driver gives the app's windows.
            if all(node.element.role != "AXWindow" for node in nodes) and (items := menu_items(nodes, None)):
                return items
    # Qt and macOS keep an open menu in the window's tree. Qt keeps a context menu in no tree at all.
    nodes = await cua.read(window)
    menus = [[item for item in menu_items(nodes, node) if item.frame] for node in nodes if is_of_a_menu(node)]
    return next(filter(None, reversed(menus)), [])


async def _items_under(cua: Cua, window: Window, path: Sequence[str]) -> list[Node]:
    nodes = await cua.read(window)
    items = menu_items(nodes, None)
    for label in path:
        items = menu_items(nodes, _the_item(items, label))
    return items


async def _choose(cua: Cua, window: Window, read_items: Items, label: str) -> None:
    """By keys where the app says which item is selected.

    A GTK app stops answering for good if an accessibility action opens a modal dialog.
    """
    for tries in range(_TRIES):
        items = [node for node in await _awaited(cua, read_items) if node.enabled]
        item = _the_item(items, label)
        current = next((index for index, node in enumerate(items) if node.selected), None)
        if not _IS_LINUX or (current is None and tries):
            await cua.call("click", pid=window.pid, element_token=item.token)
            return
        if item.selected:
            await pressing.press(cua, window, "return")
            return
        distance = 1 if current is None else items.index(item) - current
        for _ in range(abs(distance)):
            await pressing.press(cua, window, "down" if distance > 0 else "up")
    raise StopError(f"“{label}” could not be selected")


async def _awaited(cua: Cua, read_items: Items) -> list[Node]:
    items: list[Node] = []

    async def problem() -> str:
        items[:] = await read_items()
        return "" if items else "no menu opened whose items can be read. Record a way through the menu bar instead"

    await cua.until(problem)
    return items


@asynccontextmanager
async def _closing_on_a_stop(cua: Cua, window: Window) -> AsyncIterator[None]:
    """An open menu would hold the person's keyboard and pointer."""
    try:
        yield
    except StopError:
        if not _IS_LINUX or await cua.popups(window):
            await pressing.press(cua, window, "escape")
        raise


def _the_item(items: Sequence[Node], label: str) -> Node:
    found = [node for node in items if is_called(node, label)]
    if len(found) != 1:
        raise StopError(f"the item “{label}” is {'ambiguous' if found else 'missing or disabled'}")
    return found[0]
