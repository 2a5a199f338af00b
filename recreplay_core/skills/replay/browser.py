"""Starts the user's own Chrome or Chromium."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import BrowserContext, sync_playwright
from playwright.sync_api import Error as BrowserError

from recreplay_core.errors import InputError
from recreplay_core.skills.replay.options import ReplayOptions

_PROGRAMS = (
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


@contextmanager
def open_browser(options: ReplayOptions) -> Iterator[BrowserContext]:
    program = next(filter(None, map(shutil.which, [options.browser] if options.browser else _PROGRAMS)), None)
    if program is None:
        raise InputError(f"{options.browser or 'Chrome or Chromium'} was not found. Give its path with --browser.")
    with sync_playwright() as playwright:
        try:
            # With no folder, Playwright makes a profile and removes it afterwards.
            context = playwright.chromium.launch_persistent_context(
                options.profile or "",
                executable_path=Path(program),
                headless=not options.show,
                # A service worker's requests would pass by the guard of a dry run.
                service_workers="block" if options.dry_run else "allow",
            )
        except BrowserError as error:
            raise InputError(
                f"{program} did not start: {first_line(error)}. "
                "--show needs a display, and a --profile cannot be open in another browser."
            ) from None
        context.set_default_timeout(options.timeout * 1000)
        try:
            yield context
        finally:
            context.close()


def first_line(error: BrowserError) -> str:
    """The lines after it are a call log, which may quote what was typed."""
    return error.message.partition("\n")[0].partition(": ")[2].rstrip(".") or "the browser failed"
