"""Controls and page addresses, from the accessibility bus."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from jeepney import DBusAddress, DBusErrorResponse, HeaderFields, MatchRule, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from recreplay_core.recorder import apps
from recreplay_core.recorder.backend import Point, Requirement, Window
from recreplay_core.recording import Element

Node = tuple[str, str]
"""A bus name and an object path."""

_ATSPI = "org.a11y.atspi."
_PROPERTIES = "org.freedesktop.DBus.Properties"
_REGISTRY = "org.a11y.atspi.Registry"
_DESKTOP = _REGISTRY, "/org/a11y/atspi/accessible/root"
_LAUNCHER = "org.a11y.Bus", "/org/a11y/bus"
_TIMEOUT_SECONDS = 1.5
_START_SECONDS = 10
_MOST_DEPTH = 60
_MOST_VISITS = 300
_LABEL_DEPTH = 3
# Bits of GetState's answer.
_ACTIVE, _CHECKED, _DEFUNCT, _EDITABLE, _FOCUSED, _MULTI_LINE, _PRESSED, _SHOWING = 1, 4, 6, 7, 12, 17, 20, 25
_ROLES = {
    "push button": "AXButton", "button": "AXButton", "toggle button": "AXCheckBox", "push button menu": "AXMenuButton",
    "link": "AXLink", "check box": "AXCheckBox", "switch": "AXCheckBox", "radio button": "AXRadioButton",
    "page tab": "AXRadioButton", "entry": "AXTextField", "password text": "AXTextField", "spin button": "AXIncrementor",
    "combo box": "AXPopUpButton", "menu item": "AXMenuItem", "check menu item": "AXMenuItem",
    "radio menu item": "AXMenuItem", "menu": "AXMenu", "slider": "AXSlider", "date editor": "AXDateField",
    "table cell": "AXCell", "column header": "AXCell", "row header": "AXCell", "table row": "AXRow",
    "table": "AXTable", "list item": "AXRow", "tree item": "AXRow", "list": "AXList", "list box": "AXList",
    "heading": "AXHeading", "image": "AXImage", "icon": "AXImage", "static": "AXStaticText", "label": "AXStaticText",
    "paragraph": "AXStaticText", "text": "AXStaticText", "document web": "AXWebArea", "terminal": "AXTextArea",
    "frame": "AXWindow", "dialog": "AXWindow",
}  # fmt: skip
_FAILURES = (DBusErrorResponse, OSError)


class Page(NamedTuple):
    title: str
    url: str


def requirement() -> Requirement:
    try:
        _open_bus().close()
    except (*_FAILURES, KeyError, RuntimeError):
        remedy = "The accessibility bus does not answer. Install at-spi2-core, and run in a D-Bus session."
        return Requirement("Accessibility bus", remedy)
    return Requirement("Accessibility bus")


def _open_bus() -> Any:
    with open_dbus_connection("SESSION") as session:
        return open_dbus_connection(_call(session, _LAUNCHER, "org.a11y.Bus", "GetAddress", timeout=_START_SECONDS))


def _call(bus: Any, node: Node, interface: str, method: str, *typed: Any, timeout: float = _TIMEOUT_SECONDS) -> Any:
    """`typed` is the arguments' signature, and then the arguments."""
    signature, *arguments = typed or (None,)
    message = new_method_call(DBusAddress(node[1], node[0], interface), method, signature, tuple(arguments))
    return next(iter(unwrap_msg(bus.send_and_get_reply(message, timeout=timeout))), None)


class Tree:
    def __init__(self) -> None:
        self._bus = _open_bus()
        self._pids: dict[str, int] = {}
        self._focused: dict[str, Node] = {}
        self._shown: dict[Any, Node] = {}
        self._searched: set[Any] = set()
        self._documents_around = lru_cache(256)(self._find_documents_around)
        rule = MatchRule(type="signal", interface=f"{_ATSPI}Event.Object", member="StateChanged")
        rule.add_arg_condition(0, "focused")
        self._signals: deque[Any] = deque(maxlen=100)
        self._bus.filter(rule, queue=self._signals)
        self._bus.send_and_get_reply(message_bus.AddMatch(rule), timeout=_START_SECONDS)
        wanted: tuple[Any, ...] = "sass", "object:state-changed:focused", [], ""
        _call(
            self._bus,
            (_REGISTRY, "/org/a11y/atspi/registry"),
            _REGISTRY,
            "RegisterEvent",
            *wanted,
            timeout=_START_SECONDS,
        )

    def focused(self, window: Window) -> Node | None:
        if (frame := self._frame(window)) is None:
            return None
        # Asking for the frame has also brought in the signals sent until then.
        while self._signals:
            if (signal := self._signals.popleft()).body[1]:
                sender = signal.header.fields[HeaderFields.sender]
                self._focused[sender] = sender, signal.header.fields[HeaderFields.path]
        if frame not in self._searched:
            # No signal says what had the focus before the recording began.
            self._searched.add(frame)
            if frame[0] not in self._focused and (found := self._search_focus(frame)):
                self._focused[frame[0]] = found
        node = self._focused.get(frame[0])
        return node if node and not self._has(node, _DEFUNCT) and self._role(node) else None

    def in_popup(self, window: Window, position: Point) -> Node | None:
        """The menu item at a point. Menus answer no hit test, so their items' outlines are compared."""
        main = self._frame(window)
        waiting = [frame for frame in self._frames(window) if frame != main]
        # A drop-down list's items are not under its pop-up, but beside the one that has the focus.
        if (focused := self.focused(window)) and self._role(focused) == "AXMenuItem":
            waiting += self._children(self._property(focused, "Accessible", "Parent"))
        item = self._innermost(waiting, position)
        return item if item and self._role(item) == "AXMenuItem" else None

    def at(self, window: Window, position: Point) -> Node | None:
        if (node := self._frame(window)) is None:
            return None
        for _ in range(_MOST_DEPTH):
            child = self._ask(node, "Component", "GetAccessibleAtPoint", "iiu", *position, 0)
            if not _exists(child) or child == node:
                break
            node = child
        if self._role(node) not in apps.CONTROL_ROLES:
            # Chromium answers with its last hit if that still covers the point, as a whole page does.
            node = self._innermost(self._children(node), position) or node
        nearby = islice(self._lineage(node), _LABEL_DEPTH + 1)
        return next((each for each in nearby if self._role(each) in apps.CONTROL_ROLES), node)

    def page(self, window: Window, node: Node | None) -> Page | None:
        """The outermost document around the node or, for the browser's own controls, the one that the window shows."""
        if node and (documents := self._documents_around(node)):
            self._shown[window.handle] = documents[-1]
            return self._page_of(documents[-1])
        if (page := self._page_of(self._shown.get(window.handle))) and page.title in window.title:
            return page
        left, top, width, height = window.bounds or (0, 0, 0, 0)
        middle = self.at(window, (left + width // 2, top + height // 2))
        return self.page(window, middle) if middle and self._documents_around(middle) else None

    def element(self, node: Node) -> Element | None:
        if not (role := self._role(node)):
            return None
        attributes = self._ask(node, "Accessible", "GetAttributes") or {}
        title = self._property(node, "Accessible", "Name") or ""
        if not title and role in ("AXStaticText", "AXCell", "AXRow"):
            title = self._text(node) or ""
        return Element(
            role=role,
            subrole="AXSecureTextField" if self._is_password(node) else "",
            title=title,
            description=self._property(node, "Accessible", "Description") or "",
            placeholder=attributes.get("placeholder") or attributes.get("placeholder-text") or "",
            identifier=attributes.get("id", ""),
            value=self.value(node),
        )

    def value(self, node: Node) -> str | None:
        role = self._role(node)
        if self._is_password(node):
            return None
        if role in apps.TOGGLE_ROLES:
            return str(int(self._has(node, _CHECKED, _PRESSED)))
        if role == "AXSlider":
            return f"{self._property(node, 'Value', 'CurrentValue') or 0:g}"
        if role == "AXPopUpButton":
            return self._chosen(node)
        return self._text(node) if apps.is_field(Element(role)) else None

    def _find_documents_around(self, node: Node) -> list[Node]:
        return [each for each in self._lineage(node) if self._role(each) == "AXWebArea"]

    def _page_of(self, document: Node | None) -> Page | None:
        url = document and (self._ask(document, "Document", "GetAttributes") or {}).get("URI")
        return Page(self._property(document, "Accessible", "Name") or "", url) if document and url else None

    def _innermost(self, waiting: list[Node], position: Point) -> Node | None:
        """Searches these nodes and their children by outline, as far as the first control."""
        found = None
        for _ in range(_MOST_VISITS):
            if waiting and self._covers(node := waiting.pop(), position):
                if self._role(found := node) in apps.CONTROL_ROLES:
                    break
                waiting += self._children(node)
        return found

    def _chosen(self, node: Node) -> str | None:
        for holder in (node, *self._children(node)[:1]):
            if _exists(item := self._ask(holder, "Selection", "GetSelectedChild", "i", 0)):
                return str(self._property(item, "Accessible", "Name") or "")
        return self._text(node)

    def _text(self, node: Node, depth: int = _LABEL_DEPTH) -> str | None:
        text: str | None = self._ask(node, "Text", "GetText", "ii", 0, -1)
        if text and "\ufffc" in text and depth:
            # Rich text keeps each paragraph in a child, and only a stand-in for it here.
            parts = [self._text(child, depth - 1) or "" for child in self._children(node)[:_MOST_DEPTH]]
            return "\n".join(filter(None, parts))
        return text and text.replace("\ufffc", "")

    def _frames(self, window: Window) -> list[Node]:
        owners = [app for app in self._children(_DESKTOP) if self._pid(app[0]) == window.pid]
        return [frame for app in owners for frame in self._children(app)]

    def _frame(self, window: Window) -> Node | None:
        if len(frames := self._frames(window)) > 1:
            named = [frame for frame in frames if self._property(frame, "Accessible", "Name") == window.title]
            frames = sorted(named or frames, key=lambda frame: not self._has(frame, _ACTIVE))
        return frames[0] if frames else None

    def _search_focus(self, frame: Node) -> Node | None:
        waiting, found = [frame], None
        for _ in range(_MOST_VISITS):
            if not waiting:
                break
            if self._has(node := waiting.pop(), _FOCUSED):
                found, waiting = node, []
            if self._has(node, _SHOWING):
                waiting += self._children(node)
        return found

    def _role(self, node: Node) -> str:
        """Empty for a node that is gone."""
        name = self._ask(node, "Accessible", "GetRoleName")
        if name in (None, "invalid"):
            return ""
        role = _ROLES.get(name, "AXGroup")
        if name in ("entry", "text", "section", "combo box") and self._has(node, _EDITABLE):
            is_area = self._has(node, _MULTI_LINE)
            return "AXComboBox" if name == "combo box" else "AXTextArea" if is_area else "AXTextField"
        return role

    def _is_password(self, node: Node) -> bool:
        return bool(self._ask(node, "Accessible", "GetRoleName") == "password text")

    def _lineage(self, node: Node) -> Iterator[Node]:
        for _ in range(_MOST_DEPTH):
            yield node
            node = self._property(node, "Accessible", "Parent")
            if not _exists(node) or node[1] == _DESKTOP[1]:
                return

    def _pid(self, name: str) -> int:
        if name not in self._pids:
            reply = self._bus.send_and_get_reply(message_bus.GetConnectionUnixProcessID(name), timeout=_TIMEOUT_SECONDS)
            self._pids[name] = reply.body[0]
        return self._pids[name]

    def _children(self, node: Node) -> list[Node]:
        return self._ask(node, "Accessible", "GetChildren") or []

    def _covers(self, node: Node, position: Point) -> bool:
        left, top, width, height = self._ask(node, "Component", "GetExtents", "u", 0) or (0, 0, 0, 0)
        return bool(left <= position[0] < left + width and top <= position[1] < top + height)

    def _has(self, node: Node, *states: int) -> bool:
        words = self._ask(node, "Accessible", "GetState") or [0]
        return any(words[0] >> state & 1 for state in states)

    def _property(self, node: Node, interface: str, name: str) -> Any:
        with suppress(DBusErrorResponse):
            return _call(self._bus, node, _PROPERTIES, "Get", "ss", _ATSPI + interface, name)[1]

    def _ask(self, node: Node, interface: str, method: str, *typed: Any) -> Any:
        """None if the node is gone or lacks the interface. An app that does not answer ends the whole lookup."""
        with suppress(DBusErrorResponse):
            return _call(self._bus, node, _ATSPI + interface, method, *typed)


def _exists(node: Node | None) -> bool:
    return bool(node and node[0] and not node[1].endswith("/null"))
