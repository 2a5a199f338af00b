"""Starts a driver for each surface that a replay needs, before its first step."""

from collections.abc import Sequence
from contextlib import AsyncExitStack
from importlib.util import find_spec
from pathlib import Path

from recreplay_core.errors import MissingExtraError
from recreplay_core.skills.model import Surface
from recreplay_core.skills.replay.command_driver import CommandDriver
from recreplay_core.skills.replay.desktop.cua_client import open_cua
from recreplay_core.skills.replay.desktop.desktop_driver import DesktopDriver
from recreplay_core.skills.replay.driver import Driver
from recreplay_core.skills.replay.gate import Gate
from recreplay_core.skills.replay.run_options import ReplayOptions
from recreplay_core.skills.replay.script import Move


async def open_drivers(
    moves: Sequence[Move], gate: Gate, options: ReplayOptions, folder: Path | None, stack: AsyncExitStack
) -> dict[Surface, Driver]:
    surfaces = {move.template.surface for move in moves}
    drivers: dict[Surface, Driver] = {"terminal": CommandDriver(gate)}
    if "browser" in surfaces:
        require_browser_extra()
        from recreplay_core.skills.replay.browser import open_browser

        drivers["browser"] = await stack.enter_async_context(open_browser(gate, options, folder))
    if surfaces & {"desktop", "files"}:
        cua = await stack.enter_async_context(open_cua(options.timeout))
        drivers["desktop"] = drivers["files"] = DesktopDriver(cua, gate)
    return drivers


def require_browser_extra() -> None:
    if find_spec("playwright") is None:
        raise MissingExtraError.of("replay", "Replay")
