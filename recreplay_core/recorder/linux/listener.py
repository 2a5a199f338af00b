"""Listens to the X server's input with the RECORD extension, which takes nothing from the apps."""

import threading
from contextlib import suppress
from typing import Any

from Xlib import XK, X, display, error
from Xlib.ext import record
from Xlib.protocol import rq

from recreplay_core.errors import InputError
from recreplay_core.recorder.backend import UNKNOWN_CHARACTER, Button, Input, Key, Move, Press, Release, Report, Scroll

_MODIFIERS = {X.Mod4Mask: "command", X.ControlMask: "control", X.Mod1Mask: "option", X.ShiftMask: "shift"}
_NAMES = {
    XK.XK_Return: "return", XK.XK_KP_Enter: "return", XK.XK_Tab: "tab", XK.XK_Escape: "escape", XK.XK_space: "space",
    XK.XK_BackSpace: "backspace", XK.XK_Delete: "delete", XK.XK_Home: "home", XK.XK_End: "end",
    XK.XK_Left: "left", XK.XK_Right: "right", XK.XK_Up: "up", XK.XK_Down: "down", XK.XK_Insert: "insert",
    XK.XK_Linefeed: "return",
    XK.XK_Prior: "pageup", XK.XK_Next: "pagedown", **{XK.XK_F1 + index: f"f{index + 1}" for index in range(12)},
}  # fmt: skip
_LEVEL_SHIFTS = range(0xFE01, 0xFE14)
_MEDIA_KEYS = range(0x1008FF00, 0x10090000)
_IGNORED_KEYS = {
    *range(XK.XK_Shift_L, XK.XK_Hyper_R + 1), *_LEVEL_SHIFTS, *_MEDIA_KEYS,
    XK.XK_Num_Lock, XK.XK_Mode_switch, XK.XK_Scroll_Lock, XK.XK_Pause, XK.XK_Print, XK.XK_Menu,
}  # fmt: skip
"""They type nothing, and would otherwise count as unknown characters."""
_LATIN = range(0x21, 0x100)
_LAYOUT_BITS = 0x6000
# Caps Lock, AltGr and a second layout.
_OTHER_LEVELS = X.LockMask | X.Mod5Mask | _LAYOUT_BITS
_BUTTONS = {X.Button1: Button.LEFT, X.Button2: Button.MIDDLE, X.Button3: Button.RIGHT}
_WHEEL_BUTTONS = range(4, 8)
_ATTACH_SECONDS = 10
_DRAIN_SECONDS = 0.5
_NOTHING = {
    **dict.fromkeys(("core_requests", "core_replies", "delivered_events", "errors"), (0, 0)),
    **dict.fromkeys(("ext_requests", "ext_replies"), (0, 0, 0, 0)),
    **dict.fromkeys(("client_started", "client_died"), False),
}


class Listener:
    def start(self, report: Report) -> None:
        # The stream blocks its connection, so it takes another to end it.
        self._stream, self._control = display.Display(), display.Display()
        self._report, self._attached = report, threading.Event()
        wanted = {**_NOTHING, "device_events": (X.KeyPress, X.MotionNotify)}
        self._context = self._stream.record_create_context(0, [record.AllClients], [wanted])
        self._thread = threading.Thread(target=self._listen, daemon=True)
        self._thread.start()
        if not self._attached.wait(_ATTACH_SECONDS):
            raise InputError("the X server did not let the recorder listen. Run: recreplay doctor")

    def wait(self, seconds: float) -> None:
        self._thread.join(seconds)
        if not self._thread.is_alive():
            raise InputError("the display was closed.")

    def stop(self) -> None:
        with suppress(error.ConnectionClosedError):
            self._control.record_disable_context(self._context)
            # The server drops a request whose sender has gone.
            self._control.sync()
            self._control.close()
        self._thread.join(_DRAIN_SECONDS)

    def _listen(self) -> None:
        with suppress(error.ConnectionClosedError):
            self._stream.record_enable_context(self._context, self._receive)
            self._stream.close()

    def _receive(self, reply: Any) -> None:
        self._attached.set()
        data = reply.data if reply.category == record.FromServer else b""
        while data:
            event, data = rq.EventField(None).parse_binary_value(data, self._stream.display, None, None)
            if translated := self._translate(event):
                self._report(translated)

    def _translate(self, event: Any) -> Input | None:
        position = event.root_x, event.root_y
        modifiers = tuple(name for mask, name in _MODIFIERS.items() if event.state & mask)
        match event.type:
            case X.MotionNotify:
                return Move(position)
            case X.ButtonPress if event.detail in _WHEEL_BUTTONS:
                return Scroll()
            case X.ButtonPress if event.detail in _BUTTONS:
                return Press(position, _BUTTONS[event.detail], modifiers)
            case X.ButtonRelease if event.detail in _BUTTONS:
                return Release(position)
            case X.KeyPress if self._stream.keycode_to_keysym(event.detail, 0) not in _IGNORED_KEYS:
                return Key(self._name_of(event), modifiers)
        return None

    def _name_of(self, key: Any) -> str:
        plain, shifted = (self._stream.keycode_to_keysym(key.detail, level) for level in (0, 1))
        if plain in _NAMES:
            return _NAMES[plain]
        if key.state & (X.ControlMask | X.Mod1Mask | X.Mod4Mask):
            return chr(plain) if plain in _LATIN else UNKNOWN_CHARACTER
        symbol = shifted if key.state & X.ShiftMask else plain
        return chr(symbol) if symbol in _LATIN and not key.state & _OTHER_LEVELS else UNKNOWN_CHARACTER
