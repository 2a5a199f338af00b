"""The browser's driver, on Playwright and the user's own Chrome."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from recreplay_core.skills.replay.browser.browser_driver import BrowserDriver
from recreplay_core.skills.replay.browser.launch import launch
from recreplay_core.skills.replay.gate import Gate
from recreplay_core.skills.replay.run_options import ReplayOptions


@asynccontextmanager
async def open_browser(gate: Gate, options: ReplayOptions, folder: Path | None) -> AsyncIterator[BrowserDriver]:
    async with launch(options.browser, options.profile, show=options.show) as context:
        driver = BrowserDriver(context, gate, options, folder)
        await driver.start()
        yield driver
