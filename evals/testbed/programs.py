"""A person at a desktop program. Its accessibility tree says where things are."""

import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from evals.testbed.desktop import Desktop
from evals.testbed.waiting import end_with_children, until
from recreplay_core.recorder.backend import Point

if TYPE_CHECKING:
    from recreplay_core.recorder.linux.bus import Node


class Program(NamedTuple):
    command: tuple[str, ...]
    debian: tuple[str, ...]
    first_keys: tuple[str, ...] = ()
    """Pressed as soon as it is open."""


CALC = Program(("soffice", "--calc", "--norestore", "--nologo"), ("libreoffice-calc", "libreoffice-gtk3"))
MOUSEPAD = Program(("mousepad",), ("mousepad",))
THUNAR = Program(("thunar",), ("thunar", "adwaita-icon-theme"))
# Thunar's icons are not in its accessibility tree, but the rows of its list are.
THUNAR_LIST = THUNAR._replace(first_keys=("ctrl+2",))
GNUMERIC = Program(("gnumeric", "--no-splash"), ("gnumeric",))
# With a session it would open a file where the last run left the caret.
GEANY = Program(("geany", "--no-session"), ("geany",))

_OFFICE_SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Misc">
<prop oor:name="ShowTipOfTheDay"><value>false</value></prop><prop oor:name="UseLocking"><value>false</value></prop>
</item>
<item oor:path="/org.openoffice.Setup/Product"><prop oor:name="ooSetupLastVersion"><value>99.9</value></prop></item>
</oor:items>"""
_DRAG_STEPS = 8


class Programs:
    def __init__(self, desktop: Desktop) -> None:
        self._desktop = desktop
        self.running: list[subprocess.Popen[str]] = []
        # Nothing outlasts a run, so an editor never offers to restore the last one's session.
        desktop.env |= {"SAL_USE_VCLPLUGIN": "gtk3", "GSETTINGS_BACKEND": "memory"}
        (settings := desktop.home / ".config/libreoffice/4/user").mkdir(parents=True)
        (settings / "registrymodifications.xcu").write_text(_OFFICE_SETTINGS, encoding="utf-8")

    def open(self, program: Program, path: Path) -> None:
        self.running.append(self._desktop.spawn(*program.command, path))
        self._desktop.await_window(path.name)
        until(self._front_window, f"{program.command[0]} to join the accessibility bus")
        self.press(*program.first_keys)

    def close_all(self) -> None:
        while self.running:
            end_with_children(self.running.pop())
        self._desktop.close_launched()

    def press(self, *keys: str) -> None:
        for key in keys:
            self._desktop.xdotool("key", key)
            self._desktop.catch_up()

    def type(self, text: str) -> None:
        self._desktop.type(text)
        until(lambda: text in self._focused_text(), f"{text} to show")
        self._desktop.catch_up()

    def point_at(self, name: str, role: str = "") -> Point:
        point = self._middle(until(lambda: self._find(name, role), f"{name} to show"))
        self._desktop.xdotool("mousemove", *point)
        self._desktop.catch_up()
        return point

    def click(self, name: str, role: str = "", button: int = 1) -> None:
        self.point_at(name, role)
        self._desktop.xdotool("click", button)
        self._desktop.catch_up()

    def accept_file(self) -> None:
        """GTK's own chooser has "Open", and that of the desktop portal, where one is installed, has "Select"."""
        names = ("Open", "Select")
        shown = until(lambda: [name for name in names if self._find(name, "button")], "the chooser's button to show")
        self.click(shown[0], "button")

    def click_cell(self, address: str) -> None:
        """For columns A to Z."""
        sheet = until(lambda: self._find("", "table"), "the sheet")
        row, column = int(address[1:]) - 1, ord(address[0]) - ord("A")

        def middle() -> Point:
            return self._middle(self._desktop.bus.ask(sheet, "Table", "GetAccessibleAt", "ii", row, column))

        def is_pointed_at() -> bool:
            # The sheet moves while a new window's toolbars are laid out.
            self._desktop.xdotool("mousemove", *(point := middle()))
            self._desktop.catch_up()
            return middle() == point

        until(is_pointed_at, f"{address} to hold still")
        self._desktop.xdotool("click", 1)
        self._desktop.catch_up()

    def drag(self, name: str, onto: str) -> None:
        end_x, end_y = self._middle(until(lambda: self._find(onto), f"{onto} to show"))
        x, y = self.point_at(name)
        self._desktop.xdotool("mousedown", 1)
        for step in range(1, _DRAG_STEPS + 1):
            self._desktop.xdotool(
                "mousemove", x + (end_x - x) * step // _DRAG_STEPS, y + (end_y - y) * step // _DRAG_STEPS
            )
            self._desktop.catch_up()
        self._desktop.xdotool("mouseup", 1)

    def _focused_text(self) -> str:
        with suppress(TimeoutError):
            element = self._desktop.eyes.focus().element
            return (element and element.value) or ""
        return ""

    def _middle(self, node: "Node") -> Point:
        left, top, width, height = self._desktop.bus.bounds(node)
        return left + width // 2, top + height // 2

    def _front_window(self) -> "list[Node]":
        """The windows of the program in front, the newest first."""
        with suppress(TimeoutError):
            pid = self._desktop.run("xdotool", "getactivewindow", "getwindowpid").stdout
            windows = self._desktop.bus.windows(int(pid or 0))[::-1]
            # Chromium does not list its dialogs, so they are found from the focus.
            focus = self._desktop.eyes.focus()
            node = focus.handle if focus.element and not focus.element.cell else None
            while node and self._desktop.bus.role(node) != "application":
                if self._desktop.bus.role(node) in ("dialog", "file chooser"):
                    windows.insert(0, node)
                node = self._desktop.bus.parent(node)
            return windows
        return []

    def _find(self, name: str, role: str = "") -> "Node | None":
        bus = self._desktop.bus
        with suppress(TimeoutError):
            for node in self._showing(self._front_window()):
                if (not name or bus.name(node).strip() == name) and (not role or role in bus.role(node)):
                    return node
        return None

    def _showing(self, nodes: "list[Node]") -> "Iterator[Node]":
        from recreplay_core.recorder.linux.bus import State

        for node in nodes:
            if State.SHOWING in self._desktop.bus.state(node):
                yield node
                yield from self._showing(self._desktop.bus.children(node))
