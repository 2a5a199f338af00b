"""cua-driver, run inside this process: its windows, their trees, and its tools."""

import asyncio
import json
import os
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from importlib.util import find_spec
from typing import Any

import msgspec
from msgspec import Struct

from recreplay_core.errors import InputError, MissingExtraError
from recreplay_core.recording import Element
from recreplay_core.recording.readers.cua_tree import parse_tree
from recreplay_core.skills.replay.driver import StopError
from recreplay_core.text import one_line

NO_NETWORK = {"DO_NOT_TRACK": "1", "CUA_DRIVER_RS_TELEMETRY_ENABLED": "0", "CUA_DRIVER_RS_UPDATE_CHECK": "0"}
_MAX_ELEMENTS = 5000
_MAX_WALK_MS = 120_000
_POLL_SECONDS = 0.1


class Window(Struct, frozen=True):
    pid: int
    window_id: int
    app_name: str = ""
    title: str = ""
    is_on_screen: bool = True
    z_index: int | None = None


class Frame(Struct, frozen=True):
    x: float
    y: float
    w: float
    h: float


class _State(Struct):
    element_index: int
    element_token: str
    value: str | None = None
    enabled: bool = True
    selected: bool = False
    checked: bool | None = None
    parent_index: int | None = None
    frame: Frame | None = None


class Node(Struct):
    """One line of a window's tree. Its token is good only until the window is read again."""

    element: Element
    index: int | None = None
    token: str = ""
    """Empty if it takes no action, as a label does not."""
    value: str = ""
    enabled: bool = True
    selected: bool = False
    parent: int | None = None
    frame: Frame | None = None
    """None for a label, and for the controls of a closed pop-over or tab, which a tree lists too."""


class Cua:
    def __init__(self, driver: Any, seconds: float) -> None:
        self._driver, self._seconds = driver, seconds
        self.walk_ms = min(max(int(seconds * 1000), 1000), _MAX_WALK_MS)
        """How long the reading of one window's tree may take."""

    async def call(self, tool: str, **arguments: object) -> dict[str, Any]:
        result = await self._driver.call_tool(tool, json.dumps(arguments))
        if result.is_error:
            raise StopError(f"cua-driver could not do it ({one_line(result.text, 300).rstrip('.')})")
        return {"summary": result.text, **json.loads(result.structured_json or "{}")}

    async def send(self, tool: str, window: Window, node: Node | None = None, **arguments: object) -> None:
        """Gives real input, which is the only kind that every toolkit takes."""
        arguments |= {"element_token": node.token} if node else {}
        arguments |= {"pid": window.pid, "window_id": window.window_id, "delivery_mode": "foreground"}

        async def problem() -> str:
            try:
                await self.call(tool, **arguments)
            except StopError as error:
                # cua-driver gives a window under a second to come forward, which a busy machine may miss.
                if "foreground_unavailable" not in str(error) or "no input was sent" not in str(error):
                    raise
                return str(error)
            return ""

        await self.until(problem)

    async def bring_to_front(self, window: Window) -> None:
        await self.call("bring_to_front", pid=window.pid, window_id=window.window_id)

    async def until(self, problem: Callable[[], Awaitable[str]]) -> None:
        """Asks until there is no problem, and stops with the last one when the time is up."""
        deadline = time.monotonic() + self._seconds
        while reason := await problem():
            if time.monotonic() > deadline:
                raise StopError(reason)
            await asyncio.sleep(_POLL_SECONDS)

    async def windows(self) -> list[Window]:
        """The frontmost first."""
        listed = [each for each in (await self.call("list_windows"))["windows"] if each.get("pid")]
        return sorted(msgspec.convert(listed, list[Window]), key=lambda window: -(window.z_index or 0))

    async def popups(self, window: Window) -> list[Window]:
        """On Linux an open menu is a window of its own, which `windows` leaves out."""
        listed = (await self._state(window)).get("popups", [])
        # GTK keeps one more beyond the screen's corner, to hold the pointer.
        shown = [each for each in listed if each["bounds"]["x"] + each["bounds"]["width"] > 0]
        return msgspec.convert(shown, list[Window])

    async def read(self, window: Window) -> list[Node]:
        tree = await self._state(window)
        # The rest may hold a second control of the same name. A sheet's cells are always left out.
        if tree.get("truncated") and tree.get("truncation_reason") != "huge_container":
            raise StopError(f"the window “{window.title}” could not be read whole. Try a longer --timeout")
        states = {state.element_index: state for state in msgspec.convert(tree.get("elements", []), list[_State])}
        nodes = []
        for index, element in parse_tree(tree.get("tree_markdown", "")):
            if index and (state := states.get(int(index))):
                is_on = state.selected if state.checked is None else state.checked
                facts = (state.value or "", state.enabled, is_on, state.parent_index, state.frame)
                nodes.append(Node(element, state.element_index, state.element_token, *facts))
            else:
                nodes.append(Node(element, value=element.value or ""))
        return nodes

    async def _state(self, window: Window) -> dict[str, Any]:
        return await self.call(
            "get_window_state",
            pid=window.pid,
            window_id=window.window_id,
            include_screenshot=False,
            tree_format="both",
            max_elements=_MAX_ELEMENTS,
            timeout_ms=self.walk_ms,
        )


@asynccontextmanager
async def open_cua(seconds: float) -> AsyncIterator[Cua]:
    if find_spec("cua_driver") is None:
        raise MissingExtraError.of("desktop", "Replay outside the browser")
    # Set before its library loads, and whatever the user's own settings for it are.
    os.environ.update(NO_NETWORK)
    from cua_driver import CuaDriver, DriverError

    try:
        driver = CuaDriver.create()
    except DriverError as error:
        raise InputError(f"cua-driver did not start ({one_line(str(error), 200)}). Run: recreplay doctor") from None
    try:
        yield Cua(driver, seconds)
    finally:
        await driver.shutdown()
