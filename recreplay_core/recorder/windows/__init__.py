"""The Windows back end: input from low-level hooks, controls from UI Automation, and the clipboard."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice

import win32gui

from recreplay_core.recorder import apps
from recreplay_core.recorder.backend import Clip, Point, Report, Sight, Window
from recreplay_core.recorder.time_limit import question
from recreplay_core.recorder.windows import desktop
from recreplay_core.recorder.windows.elements import WindowsTree, is_page, role_of
from recreplay_core.recorder.windows.hooks import Hooks
from recreplay_core.recorder.windows.uia import Automation, Control, Property

_MOST_DEPTH = 80
_LABEL_DEPTH = 3
_BROWSERS = frozenset(f"{name}.exe" for name in "chrome chromium msedge firefox brave opera vivaldi arc".split())


class WindowsBackend:
    def __init__(self) -> None:
        desktop.use_real_pixels()
        self._hooks, self._automation, self._clipboard = Hooks(), Automation(), desktop.Clipboard()
        self.tree = WindowsTree(self._automation)
        self._page_around = lru_cache(256)(self._find_page)
        self._pages: dict[int, tuple[str, Control]] = {}
        """By window: its title when its page was last seen, and the page."""

    def attach(self, report: Report) -> None:
        self._hooks.start(report)

    def pump(self, seconds: float) -> None:
        win32gui.PumpWaitingMessages()
        time.sleep(seconds)
        self._hooks.check()

    def detach(self) -> None:
        self._hooks.stop()

    @question()
    def focus(self) -> Sight:
        window, node = desktop.front_window(), self._automation.focused()
        if desktop.front_window().handle != window.handle:
            # A password manager's field must never be taken for part of the window before.
            raise TimeoutError("the focus moved meanwhile")
        return self._sight(window, node)

    @question()
    def at(self, position: Point) -> Sight:
        node = self._automation.at(position)
        nearby = islice(self._lineage(node), _LABEL_DEPTH + 1)
        control = next((each for each in nearby if role_of(each) in apps.CONTROL_ROLES), node)
        return self._sight(desktop.window_at(position), control)

    def value(self, handle: Control) -> str | None:
        return self.tree.value(handle)

    @question()
    def selection(self) -> str:
        node = self._automation.focused()
        return self._automation.selected_text(node) if node and node.get(Property.IsPassword) is False else ""

    def selection_version(self) -> object:
        return self.selection()

    def clipboard(self) -> Clip | None:
        return self._clipboard.changed()

    def _sight(self, window: Window, node: Control | None) -> Sight:
        window = replace(window, url=self._address(window, node))
        if node is None or (element := self.tree.element(node)) is None:
            return Sight(window)
        return Sight(window, element, node, secure=element.subrole == "AXSecureTextField")

    def _address(self, window: Window, node: Control | None) -> str:
        if node and (found := self._page_around(node)):
            self._pages[window.handle] = window.title, found
        title, page = self._pages.get(window.handle, ("", None))
        # With the focus in the toolbar, a new title may mean another tab.
        url = page.text(Property.ValueValue) if page and title == window.title else ""
        # Electron apps have addresses too, but are not the web.
        return url if window.bundle in _BROWSERS or url.startswith(("http://", "https://")) else ""

    def _find_page(self, node: Control) -> Control | None:
        """The outermost, since frames nest."""
        return next(reversed(list(filter(is_page, self._lineage(node)))), None)

    def _lineage(self, node: Control | None) -> Iterator[Control]:
        for _ in range(_MOST_DEPTH):
            if node is None:
                return
            yield node
            node = self._automation.parent(node)
