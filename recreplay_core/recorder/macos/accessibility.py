"""Controls, windows and page addresses, from the Accessibility API. It only climbs: walking a tree makes apps lag."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from AppKit import NSApplicationActivationPolicyRegular, NSRunningApplication
from ApplicationServices import (
    AXUIElementCopyAttributeValue,
    AXUIElementCopyElementAtPosition,
    AXUIElementCreateApplication,
    AXUIElementCreateSystemWide,
    AXUIElementGetPid,
    AXUIElementSetAttributeValue,
    AXUIElementSetMessagingTimeout,
    AXValueGetValue,
    kAXErrorCannotComplete,
    kAXValueTypeCGPoint,
    kAXValueTypeCGSize,
)

from recreplay_core.recorder import apps
from recreplay_core.recorder.backend import Bounds, Point, Sight, Window
from recreplay_core.recording import Element

_TIMEOUT_SECONDS = 0.4
_MOST_DEPTH = 80
_LABEL_DEPTH = 3
_LONGEST_VALUE = 100_000
_BARE_ROLES = ("", "AXWindow", "AXGroup", "AXUnknown", "AXApplication")


class Accessibility:
    def __init__(self) -> None:
        self._system = AXUIElementCreateSystemWide()
        # On this element it covers every call of the process. The default is 6 seconds.
        AXUIElementSetMessagingTimeout(self._system, _TIMEOUT_SECONDS)
        self._apps: dict[int, Any] = {}
        self._pages: dict[Any, Any] = {}
        self._page_around = lru_cache(256)(_page_around)

    def focus(self, pid: int, *, secure: bool) -> Sight:
        return self._sight(pid, _attribute(self._app(pid), "AXFocusedUIElement"), secure=secure)

    def at(self, position: Point, front_pid: int, *, secure: bool) -> Sight:
        node = AXUIElementCopyElementAtPosition(self._system, *position, None)[1]
        pid = AXUIElementGetPid(node, None)[1] if node else front_pid
        if node is None or _is_overlay(node, pid):
            pid, node = front_pid, AXUIElementCopyElementAtPosition(self._app(front_pid), *position, None)[1]
        nearby = islice(_lineage(node), _LABEL_DEPTH + 1)
        node = next((each for each in nearby if _text(each, "AXRole") in apps.CONTROL_ROLES), node)
        # Secure input is about the keyboard's focus, not about what else is clicked meanwhile.
        secure = secure and node == _attribute(self._app(pid), "AXFocusedUIElement")
        return self._sight(pid, node, secure=secure)

    def value(self, node: Any) -> str | None:
        # Fetching a long document or a terminal's whole history several times a second would make typing lag.
        if _is_password(node) or (_attribute(node, "AXNumberOfCharacters") or 0) > _LONGEST_VALUE:
            return None
        value = _attribute(node, "AXValue")
        if isinstance(value, int | float):
            return f"{value:g}"
        return str(value) if isinstance(value, str) else None

    def selection(self, pid: int) -> str:
        node = _attribute(self._app(pid), "AXFocusedUIElement")
        return "" if _is_password(node) else _text(node, "AXSelectedText")

    def _app(self, pid: int) -> Any:
        if pid not in self._apps:
            app = AXUIElementCreateApplication(pid)
            # Chrome shows its pages once its role is read, and Electron once this is set. Their "enhanced" mode would
            # do too, but it slows window managers and can double typed text.
            _attribute(app, "AXRole")
            AXUIElementSetAttributeValue(app, "AXManualAccessibility", True)
            self._apps[pid] = app
        return self._apps[pid]

    def _sight(self, pid: int, node: Any, *, secure: bool) -> Sight:
        window = self._window(pid, node)
        if not (role := _text(node, "AXRole")):
            return Sight(window, secure=secure)
        secure = secure or _is_password(node)
        label = _attribute(node, "AXTitleUIElement")
        element = Element(
            role=role,
            subrole=_text(node, "AXSubrole"),
            title=_text(node, "AXTitle") or _text(label, "AXValue") or _text(label, "AXTitle"),
            description=_text(node, "AXDescription"),
            placeholder=_text(node, "AXPlaceholderValue"),
            identifier=_text(node, "AXDOMIdentifier") or _text(node, "AXIdentifier"),
            value=None if secure else self.value(node),
        )
        return Sight(window, element, node, secure, _attribute(node, "AXNumberOfCharacters") if secure else None)

    def _window(self, pid: int, node: Any) -> Window:
        if (app := NSRunningApplication.runningApplicationWithProcessIdentifier_(pid)) is None:
            return Window()
        window = _attribute(node, "AXWindow") or _attribute(self._app(pid), "AXFocusedWindow")
        if node and (page := self._page_around(node)):
            self._pages[window] = page
        url = _address(self._pages.get(window), "AXURL") or _address(window, "AXURL") or _address(window, "AXDocument")
        name, bundle = str(app.localizedName() or ""), str(app.bundleIdentifier() or "")
        return Window(name, _text(window, "AXTitle"), url, bundle, pid, window, _bounds(window))


def _attribute(node: Any, name: str) -> Any:
    """None if it is missing or the element is gone. An app that does not answer ends the whole lookup."""
    if node is None:
        return None
    error, value = AXUIElementCopyAttributeValue(node, name, None)
    if error == kAXErrorCannotComplete:
        raise TimeoutError(name)
    return None if error else value


def _text(node: Any, name: str) -> str:
    value = _attribute(node, name)
    return str(value) if isinstance(value, str) else ""


def _address(node: Any, name: str) -> str:
    value = _attribute(node, name)
    return str(value or "") if value is None or isinstance(value, str) else str(value.absoluteString())


def _bounds(window: Any) -> Bounds | None:
    corner, size = _attribute(window, "AXPosition"), _attribute(window, "AXSize")
    if corner is None or size is None:
        return None
    left, top = AXValueGetValue(corner, kAXValueTypeCGPoint, None)[1]
    width, height = AXValueGetValue(size, kAXValueTypeCGSize, None)[1]
    return round(left), round(top), round(width), round(height)


def _lineage(node: Any) -> Iterator[Any]:
    for _ in range(_MOST_DEPTH):
        if node is None:
            return
        yield node
        node = _attribute(node, "AXParent")


def _page_around(node: Any) -> Any:
    """The outermost, since frames nest."""
    return next(reversed([each for each in _lineage(node) if _text(each, "AXRole") == "AXWebArea"]), None)


def _is_password(node: Any) -> bool:
    return _text(node, "AXSubrole") == "AXSecureTextField"


def _is_overlay(node: Any, pid: int) -> bool:
    """A background app's empty window over the screen, which clicks fall through."""
    app = NSRunningApplication.runningApplicationWithProcessIdentifier_(pid)
    is_background = app is None or app.activationPolicy() != NSApplicationActivationPolicyRegular
    return is_background and _text(node, "AXRole") in _BARE_ROLES
