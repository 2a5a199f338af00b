"""Windows, the clipboard and the selection, from the X server."""

import os
import select
import time
from collections import Counter
from typing import Any

from Xlib import X, display, error
from Xlib.ext import xfixes

from recreplay_core.recorder.backend import Clip, Point, Requirement, Window

# KDE's mark, which KeePassXC, 1Password and others set too.
_CONCEALED = "x-kde-passwordManagerHint"
_ANSWER_SECONDS = 1.0
_MOST_WORDS = 16_384
"""Of four bytes each, as X11 measures a property."""


def requirement() -> Requirement:
    try:
        connection = display.Display()
    except (error.DisplayError, error.ConnectionClosedError, OSError):
        return Requirement("X11 display", f"The display {os.environ['DISPLAY']} does not answer. Check DISPLAY.")
    missing = " and ".join(name for name in ("RECORD", "XFIXES") if not connection.has_extension(name))
    connection.close()
    return Requirement("X11 display", missing and f"The X server lacks {missing}. Enable that extension.")


class Screen:
    def __init__(self) -> None:
        self._display = display.Display()
        self._root, self._atom = self._display.screen().root, self._display.get_atom
        self._mailbox = self._root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        self._changes = Counter[int]()
        self._display.xfixes_query_version()
        for name in ("CLIPBOARD", "PRIMARY"):
            mask = xfixes.XFixesSetSelectionOwnerNotifyMask
            self._display.xfixes_select_selection_input(self._mailbox, self._atom(name), mask)
        self._display.sync()

    def active_window(self) -> Window:
        if active := self._number(self._root, "_NET_ACTIVE_WINDOW"):
            return self._described(self._display.create_resource_object("window", active))
        # With no window manager, the focus is on a window or on one of its parts.
        window = self._display.get_input_focus().focus
        while window not in (X.NONE, X.PointerRoot, self._root) and not window.get_wm_class():
            window = window.query_tree().parent
        return Window() if window in (X.NONE, X.PointerRoot, self._root) else self._described(window)

    def window_at(self, position: Point) -> Window | None:
        """None in a menu or another pop-up, which is no window of its own."""
        window = self._root
        while window := window.translate_coords(self._root, *position).child:
            if window.get_attributes().override_redirect:
                is_dragged_icon = self._number(window, "_NET_WM_WINDOW_TYPE") == self._atom("_NET_WM_WINDOW_TYPE_DND")
                return self.active_window() if is_dragged_icon else None
            if window.get_wm_class():
                return self._described(window)
        return Window()

    def changes_of(self, name: str) -> int:
        """How often this selection has been set."""
        while self._display.pending_events():
            self._next_event()
        return self._changes[self._atom(name)]

    def selection(self, name: str) -> Clip | None:
        selection = self._atom(name)
        if (types := self._convert(selection, "TARGETS")) is None or self._atom("UTF8_STRING") not in types:
            return None
        text = self._convert(selection, "UTF8_STRING")
        # A very large selection arrives in pieces, announced by a number. It gets no preview.
        return Clip(text.decode(errors="replace"), self._atom(_CONCEALED) in types) if isinstance(text, bytes) else None

    def _convert(self, selection: int, target: str) -> Any:
        self._mailbox.convert_selection(selection, self._atom(target), self._atom(target), X.CurrentTime)
        deadline = time.monotonic() + _ANSWER_SECONDS
        while (left := deadline - time.monotonic()) > 0:
            if not self._display.pending_events():
                select.select([self._display], [], [], left)
            elif (event := self._next_event()).type == X.SelectionNotify and event.target == self._atom(target):
                answer = event.property and self._mailbox.get_property(
                    event.property, X.AnyPropertyType, 0, _MOST_WORDS
                )
                return answer.value if answer else None
        raise TimeoutError

    def _next_event(self) -> Any:
        event = self._display.next_event()
        if (event.type, getattr(event, "sub_code", None)) == self._display.extension_event.SetSelectionOwnerNotify:
            self._changes[event.selection] += 1
        return event

    def _described(self, window: Any) -> Window:
        title = window.get_full_property(self._atom("_NET_WM_NAME"), X.AnyPropertyType)
        size, corner = window.get_geometry(), self._root.translate_coords(window, 0, 0)
        return Window(
            app=(self._owner_of(window).get_wm_class() or ("", ""))[1],
            title=title.value.decode(errors="replace") if title else str(window.get_wm_name() or ""),
            pid=self._number(window, "_NET_WM_PID"),
            handle=window.id,
            bounds=(corner.x, corner.y, size.width, size.height),
        )

    def _owner_of(self, window: Any) -> Any:
        """A dialog may have another class than the document that it is for, though both are one program's."""
        owner = window.get_wm_transient_for()
        try:
            pid = owner and self._number(owner, "_NET_WM_PID")
            return owner if pid and pid == self._number(window, "_NET_WM_PID") and owner.get_wm_class() else window
        except error.BadWindow:
            return window

    def _number(self, window: Any, name: str) -> int:
        found = window.get_full_property(self._atom(name), X.AnyPropertyType)
        return int(found.value[0]) if found and len(found.value) else 0
