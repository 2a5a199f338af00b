"""Finds the node that has the focus or lies under a point, and the page that a window shows."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from recreplay_core.recorder import apps
from recreplay_core.recorder.backend import Point, Window
from recreplay_core.recorder.bounds import contains
from recreplay_core.recorder.linux.bus import SCREEN_COORDINATES, Bus, Node, State, existing
from recreplay_core.recorder.linux.nodes import Nodes

_MOST_DEPTH = 60
_MOST_VISITS = 300
_LABEL_DEPTH = 3
_DIALOGS = ("dialog", "file chooser", "alert")


class Page(NamedTuple):
    title: str
    url: str


class Finder:
    def __init__(self, bus: Bus, nodes: Nodes) -> None:
        self._bus, self._role = bus, nodes.role
        self._focused: dict[str, Node] = {}
        """By app."""
        self._active_child: dict[str, tuple[Node, Node]] = {}
        """By app: a list or sheet, and its active cell."""
        self._searched: set[Node] = set()
        self._shown: dict[Any, Node] = {}
        self._frames: dict[Any, Node] = {}
        self._probed: dict[Any, str] = {}
        self._around = lru_cache(256)(self._roles_around)
        bus.listen("object:state-changed:focused", "StateChanged", "focused")
        bus.listen("object:active-descendant-changed", "ActiveDescendantChanged")

    def focused(self, window: Window) -> Node | None:
        if (frame := self._listed_frame(window)) is None:
            return None
        app = frame[0]
        # Asking for the frame has also brought in the signals sent until then.
        for signal, source, (_, is_gained, _, (_, child), *_) in self._bus.signals():
            if signal == "ActiveDescendantChanged":
                self._active_child[source[0]] = source, child
            elif is_gained:
                self._focused[source[0]] = source
        if frame not in self._searched:
            # No signal says what had the focus before the recording began.
            self._searched.add(frame)
            if app not in self._focused and (found := self._search_focus(frame)):
                self._focused[app] = found
        if (node := self._focused.get(app)) is None or not (role := self._bus.role(node)):
            return None
        # A list or a sheet keeps the focus, and says which of its cells is the active one.
        table, cell = self._active_child.get(app, (None, None))
        if table and role == "root pane" and State.FOCUSED in self._bus.state(table):
            # LibreOffice names only the whole window when it comes back to the front.
            node, role = table, self._bus.role(table)
        if cell and table == node and role.endswith("table") and self._bus.role(cell):
            return cell
        return None if State.DEFUNCT in self._bus.state(node) else node

    def in_popup(self, window: Window, position: Point) -> Node | None:
        """What a menu or another pop-up has at a point. Menus answer no hit test, so outlines are compared."""
        main, focused = self._listed_frame(window), self.focused(window)
        waiting = [frame for frame in self._bus.windows(window.pid) if frame != main]
        # A drop-down list's items are not under its pop-up, but beside the one that has the focus.
        if focused and self._role(focused) == "AXMenuItem" and (menu := self._bus.parent(focused)):
            waiting += self._bus.children(menu)
        if (item := self._innermost(waiting, position)) and self._role(item) == "AXMenuItem":
            return item
        if item := main and self._in_open_menu(main, position):
            return item
        dialog = self._dialog_in_use(window)
        return self._under(dialog, position) if dialog and self._covers(dialog, position) else None

    def at(self, window: Window, position: Point) -> Node | None:
        dialog = self._dialog_in_use(window)
        start = dialog if dialog and self._covers(dialog, position) else self._listed_frame(window)
        return start and self._under(start, position)

    def page(self, window: Window, node: Node | None) -> Page | None:
        """The outermost document around the node or, for the browser's own controls, the one that the window shows."""
        if node and (documents := self._documents_around(node)):
            self._shown[window.handle] = documents[-1]
            return self._page_of(documents[-1])
        if (page := self._page_of(self._shown.get(window.handle))) and page.title in window.title:
            return page
        # Outside a browser, once for each title, because a hit test makes a spreadsheet build a new cell each time.
        is_probed = self._probed.get(window.handle) == window.title and window.handle not in self._shown
        if is_probed or (frame := self._listed_frame(window)) is None:
            return None
        self._probed[window.handle] = window.title
        left, top, width, height = window.bounds or (0, 0, 0, 0)
        middle = self._under(frame, (left + width // 2, top + height // 2))
        is_own_frame = self._bus.name(frame) == window.title
        return self.page(window, middle) if is_own_frame and self._documents_around(middle) else None

    def _under(self, node: Node, position: Point) -> Node:
        for _ in range(_MOST_DEPTH):
            hit = self._bus.ask(node, "Component", "GetAccessibleAtPoint", "iiu", *position, SCREEN_COORDINATES)
            child = existing(hit) or self._open_page(node, position)
            if child is None or child == node:
                break
            node = child
        if self._role(node) not in apps.CONTROL_ROLES:
            # Chromium answers with its last hit if that still covers the point, as a whole page does.
            node = self._innermost(self._bus.children(node), position) or node
        nearby = [(each, self._role(each)) for each in islice(self._lineage(node), _LABEL_DEPTH + 1)]
        control = next((each for each, role in nearby if role in apps.CONTROL_ROLES), None)
        # GTK nests a cell for the icon and one for the words in each cell of a list.
        is_nested = [role for _, role in nearby[:2]] == ["AXCell", "AXCell"]
        return control or (nearby[1][0] if is_nested else node)

    def _open_page(self, tabs: Node, position: Point) -> Node | None:
        """GTK keeps a notebook's page under its tab, whose outline is only that of its title."""
        if self._bus.role(tabs) != "page tab list":
            return None
        pages = (page for tab in self._bus.children(tabs) for page in self._bus.children(tab))
        return next(
            (page for page in pages if State.SHOWING in self._bus.state(page) and self._covers(page, position)), None
        )

    def _dialog_in_use(self, window: Window) -> Node | None:
        """Chromium lists neither its file chooser nor its questions, so they are found from the focus."""
        around = self._around(focused) if (focused := self.focused(window)) else []
        if any(role == "document web" for _, role in around):
            return None
        dialog = next((node for node, role in reversed(around) if role in _DIALOGS), None)
        return dialog if dialog and State.SHOWING in self._bus.state(dialog) else None

    def _in_open_menu(self, frame: Node, position: Point) -> Node | None:
        """GTK keeps the items of a menu bar's open menu under its title, far outside that title's outline."""
        waiting, found = [frame], None
        for _ in range(_MOST_VISITS):
            if not waiting:
                break
            role, state = self._bus.role(node := waiting.pop(0)), self._bus.state(node)
            if State.SHOWING not in state:
                continue
            if "menu" in role and self._covers(node, position):
                found = node
            if role == "menu bar" or (role == "menu" and State.SELECTED in state):
                waiting = self._bus.children(node) + (waiting if role == "menu bar" else [])
            elif role in ("frame", "filler", "panel", "scroll pane", "viewport"):
                waiting += self._bus.children(node)
        return found

    def _documents_around(self, node: Node) -> list[Node]:
        return [each for each, role in self._around(node) if role == "document web"]

    def _roles_around(self, node: Node) -> list[tuple[Node, str]]:
        return [(each, self._bus.role(each)) for each in self._lineage(node)]

    def _page_of(self, document: Node | None) -> Page | None:
        url = document and (self._bus.ask(document, "Document", "GetAttributes") or {}).get("URI")
        return Page(self._bus.name(document), url) if document and url else None

    def _innermost(self, waiting: list[Node], position: Point) -> Node | None:
        """Searches these nodes and their children by outline, as far as the first control."""
        found = None
        for _ in range(_MOST_VISITS):
            if waiting and self._covers(node := waiting.pop(), position):
                if self._role(found := node) in apps.CONTROL_ROLES:
                    break
                waiting += self._bus.children(node)
        return found

    def _listed_frame(self, window: Window) -> Node | None:
        if (known := self._frames.get(window.handle)) and self._bus.name(known) == window.title != "":
            return known
        frames = self._bus.windows(window.pid)
        if len(named := [frame for frame in frames if self._bus.name(frame) == window.title]) == 1:
            self._frames[window.handle] = named[0]
        if len(frames := named or frames) > 1:
            frames.sort(key=lambda frame: State.ACTIVE not in self._bus.state(frame))
        return frames[0] if frames else None

    def _search_focus(self, frame: Node) -> Node | None:
        waiting, found = [frame], None
        for _ in range(_MOST_VISITS):
            if not waiting:
                break
            state, role = self._bus.state(node := waiting.pop()), self._bus.role(node)
            if State.FOCUSED in state and role in ("page tab", "filler"):
                # Qt marks the current tab as focused wherever the focus is, and also the inside of a focused editor.
                found = found or node
            elif State.FOCUSED in state:
                found, waiting = node, []
            if role == "document web" and State.SHOWING in state:
                waiting += self._bus.matches(node, 1, state=State.FOCUSED) or []
            elif State.SHOWING in state and role not in ("menu bar", "tool bar"):
                waiting += self._bus.children(node)
        return found

    def _lineage(self, node: Node | None) -> Iterator[Node]:
        for _ in range(_MOST_DEPTH):
            if node is None:
                return
            yield node
            node = self._bus.parent(node)

    def _covers(self, node: Node, position: Point) -> bool:
        return contains(self._bus.bounds(node), position)
