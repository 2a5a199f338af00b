"""The window that a replay works in, and the dialogs that its app opens meanwhile."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

from recreplay_core.skills.model import Step, Target
from recreplay_core.skills.replay.desktop import window_titles
from recreplay_core.skills.replay.desktop.cua_client import Cua, Window
from recreplay_core.skills.replay.driver import StopError


@dataclass
class Document:
    cua: Cua
    window: Window
    """As it was when it was found."""
    page: str
    """What the recording called it."""
    file: Path | None
    earlier_windows: set[int]
    """Those that were there when it was found. Any other of its app's is a dialog."""

    async def now(self) -> tuple[Window | None, list[Window]]:
        """Its window, unless that has closed, and the dialogs."""
        own = [window for window in await self.cua.windows() if window.pid == self.window.pid]
        main = next((window for window in own if window.window_id == self.window.window_id), None)
        return main, [each for each in own if each.window_id not in self.earlier_windows and each.is_on_screen]

    def is_in_a_dialog(self, step: Step) -> bool:
        page = window_titles.plain_title(step.target.page)
        is_elsewhere = bool(page) and page != window_titles.plain_title(self.page)
        return step.surface != "browser" and step.kind != "open" and (bool(step.target.dialog) or is_elsewhere)

    async def dialog_for(self, target: Target) -> Window | None:
        """A recording also gives another page when the main window's title has changed."""
        main, dialogs = await self.now()
        for window in [*dialogs, *filter(None, [main])]:
            if window_titles.has_title(window, target.dialog or target.page):
                return window
        for window in dialogs:
            if target.is_named and await self._is_like(window, target):
                return window
        return None

    async def _is_like(self, dialog: Window, target: Target) -> bool:
        """Another dialog, such as an error's, may well have a button of the same name."""
        if target.dialog:
            # What was recorded may be its question.
            said = [f"{node.element.title} {node.value}" for node in await self.cua.read(dialog)]
            return set(_words(target.dialog)) <= set(_words(" ".join([dialog.title, *said])))
        # The rest of its title may name the recorded file.
        now, recorded = _words(dialog.title), _words(target.page)
        return bool(now) and (now[:1] == recorded[:1] or now[-1:] == recorded[-1:])


async def open_document(cua: Cua, target: Target, file: Path | None) -> Document:
    """Finds the one window that shows the file or has the target's title. Starts the app if need be."""
    if file and not file.exists():
        raise StopError(f"{file} does not exist")
    is_running = any(window_titles.is_of_app(window, target.app) for window in await cua.windows())
    if target.app and not (await _showing(cua, target, file) if file else is_running):
        try:
            await _launch(cua, target.app, file)
        except StopError:
            # cua-driver also reports a failure when the file opened in a tab of a window that was there.
            if not await _showing(cua, target, file):
                raise StopError(f"{target.app} could not be started. Open {file or 'it'} first") from None
    found: list[Window] = []

    async def problem() -> str:
        found[:] = await _showing(cua, target, file)
        name = file or target.page or target.app
        if not found:
            return f"no window shows “{name}”. Open it first"
        return f"{len(found)} windows show “{name}”. Close all but one" if len(found) > 1 else ""

    await cua.until(problem)
    return Document(cua, found[0], target.page, file, {window.window_id for window in await cua.windows()})


async def _showing(cua: Cua, target: Target, file: Path | None) -> list[Window]:
    listed = await cua.windows()
    if file is None:
        of_app = [window for window in listed if window_titles.is_of_app(window, target.app)]
        return [window for window in of_app if not target.page or window_titles.has_title(window, target.page)]
    showing = []
    for window in listed:
        if window_titles.is_titled_as(window, file):
            # Another folder may hold a file of the same name.
            files = window_titles.files_of(window, await cua.read(window))
            if not files or file.resolve() in files:
                showing.append(window)
    return showing


async def _launch(cua: Cua, app: str, file: Path | None) -> None:
    arguments = "urls" if sys.platform == "darwin" else "additional_arguments"
    await cua.call("launch_app", name=app, **({arguments: [str(file)]} if file else {}))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]+", text.casefold())
