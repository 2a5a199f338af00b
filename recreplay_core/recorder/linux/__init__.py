"""The Linux back end: input, windows and the clipboard from X11, and controls from AT-SPI."""

from dataclasses import replace
from typing import Any

from recreplay_core.recorder import apps
from recreplay_core.recorder.backend import Clip, Point, Report, Requirement, Sight, Window
from recreplay_core.recorder.linux import bus, x11
from recreplay_core.recorder.linux.finder import Finder
from recreplay_core.recorder.linux.listener import Listener
from recreplay_core.recorder.linux.nodes import Nodes
from recreplay_core.recorder.linux.sheets import Sheets
from recreplay_core.recorder.linux.terminal_modes import shows_input


def services() -> list[Requirement]:
    return [x11.requirement(), bus.requirement()]


class LinuxBackend:
    def __init__(self) -> None:
        self._screen, self._listener, connection = x11.Screen(), Listener(), bus.Bus()
        self._sheets = Sheets(connection)
        self.tree = Nodes(connection, self._sheets)
        self._finder = Finder(connection, self.tree)
        self._clipboard_changes: int | None = None

    def attach(self, report: Report) -> None:
        self._listener.start(report)

    def pump(self, seconds: float) -> None:
        self._listener.wait(seconds)

    def detach(self) -> None:
        self._listener.stop()

    def focus(self) -> Sight:
        window = self._screen.active_window()
        sight = self._sight(window, node := self._finder.focused(window))
        is_blank = sight.element is not None and sight.element.role == "AXGroup" and not sight.window.url
        if node and is_blank and (cell := self._sheets.drawn_cell(node)):
            return Sight(window, self.tree.element(cell), cell)
        if sight.element is None and window.pid and apps.is_terminal(window):
            return replace(sight, echoes=shows_input(window))
        return sight

    def at(self, position: Point) -> Sight:
        if window := self._screen.window_at(position):
            return self._sight(window, self._finder.at(window, position))
        window = self._screen.active_window()
        return self._sight(window, self._finder.in_popup(window, position))

    def value(self, handle: Any) -> str | None:
        return self.tree.value(handle)

    def selection(self) -> str:
        clip = self._screen.selection("PRIMARY")
        return clip.text if clip and not clip.concealed else ""

    def selection_version(self) -> object:
        # Not the text, which a sheet would have to write out whole.
        return self._screen.changes_of("PRIMARY")

    def clipboard(self) -> Clip | None:
        if (changes := self._screen.changes_of("CLIPBOARD")) == self._clipboard_changes:
            return None
        # If its owner is too slow, this raises, and the next look asks again.
        clip, self._clipboard_changes = self._screen.selection("CLIPBOARD"), changes
        return clip

    def _sight(self, window: Window, node: bus.Node | None) -> Sight:
        if page := self._finder.page(window, node):
            window = replace(window, title=page.title or window.title, url=page.url)
        handle = (self._sheets.cell_of(node) or node) if node and not window.url else node
        element = handle and self.tree.element(handle)
        return Sight(window, element, handle, secure=bool(element and element.subrole == "AXSecureTextField"))
