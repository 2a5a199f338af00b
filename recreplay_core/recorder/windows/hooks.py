"""Low-level mouse and keyboard hooks, which pynput runs on threads of its own. They only listen."""

import ctypes
from typing import Any

import win32api
import win32con
import win32gui
import win32process
from pynput import keyboard, mouse

from recreplay_core.errors import InputError
from recreplay_core.recorder.backend import UNKNOWN_CHARACTER, Button, Key, Move, Press, Release, Report, Scroll

_BUTTONS = {mouse.Button.left: Button.LEFT, mouse.Button.middle: Button.MIDDLE, mouse.Button.right: Button.RIGHT}
# From VK_VOLUME_MUTE to VK_LAUNCH_APP2.
_MEDIA_KEYS = range(0xAD, 0xB8)
_MODIFIERS = {
    "command": (win32con.VK_LWIN, win32con.VK_RWIN),
    "control": (win32con.VK_CONTROL,),
    "option": (win32con.VK_MENU,),
    "shift": (win32con.VK_SHIFT,),
}
_IGNORED_KEYS = {
    *(code for codes in _MODIFIERS.values() for code in codes),
    *range(win32con.VK_LSHIFT, win32con.VK_RMENU + 1), win32con.VK_CAPITAL, win32con.VK_NUMLOCK,
    win32con.VK_SCROLL, win32con.VK_PAUSE, win32con.VK_SNAPSHOT, win32con.VK_APPS, *_MEDIA_KEYS,
}  # fmt: skip
"""They type nothing, and would otherwise count as unknown characters."""
_NAMES = {
    win32con.VK_RETURN: "return", win32con.VK_TAB: "tab", win32con.VK_SPACE: "space", win32con.VK_ESCAPE: "escape",
    win32con.VK_BACK: "backspace", win32con.VK_DELETE: "delete", win32con.VK_INSERT: "insert",
    win32con.VK_LEFT: "left", win32con.VK_RIGHT: "right", win32con.VK_UP: "up", win32con.VK_DOWN: "down",
    win32con.VK_HOME: "home", win32con.VK_END: "end", win32con.VK_PRIOR: "pageup", win32con.VK_NEXT: "pagedown",
    **{win32con.VK_F1 + index: f"f{index + 1}" for index in range(12)},
}  # fmt: skip
_HELD = 0x8000
# Without it, asking what a key types would use up a waiting accent.
_KEEP_KEYBOARD_STATE = 4


class Hooks:
    def start(self, report: Report) -> None:
        self._report = report
        self._listeners = (
            mouse.Listener(
                on_move=lambda x, y: report(Move((x, y))), on_click=self._click, on_scroll=lambda: report(Scroll())
            ),
            # The filter runs inside the hook, while the modifiers are as they were. Its other callbacks run later.
            keyboard.Listener(win32_event_filter=self._key),
        )
        for listener in self._listeners:
            listener.start()
            listener.wait()

    def check(self) -> None:
        if not all(listener.is_alive() for listener in self._listeners):
            raise InputError("an input hook has ended.")

    def stop(self) -> None:
        for listener in self._listeners:
            listener.stop()

    def _click(self, x: int, y: int, button: Any, is_pressed: bool) -> None:
        if button in _BUTTONS:
            self._report(Press((x, y), _BUTTONS[button], _modifiers()) if is_pressed else Release((x, y)))

    def _key(self, message: int, event: Any) -> bool:
        if message in (win32con.WM_KEYDOWN, win32con.WM_SYSKEYDOWN) and event.vkCode not in _IGNORED_KEYS:
            self._report(_translate(event.vkCode, event.scanCode))
        # This ends pynput's own handling. The app still gets the key.
        return False


def _is_held(code: int) -> bool:
    return bool(win32api.GetAsyncKeyState(code) & _HELD)


def _modifiers() -> tuple[str, ...]:
    return tuple(name for name, codes in _MODIFIERS.items() if any(map(_is_held, codes)))


def _translate(code: int, scan_code: int) -> Key:
    modifiers = _modifiers()
    if code in _NAMES:
        return Key(_NAMES[code], modifiers)
    if _is_held(win32con.VK_RMENU) and _is_held(win32con.VK_LCONTROL):
        # That is how AltGr arrives, and it types a character.
        return Key(UNKNOWN_CHARACTER)
    if Key("", modifiers).is_plain:
        return Key(_character(code, scan_code, is_shifted="shift" in modifiers), modifiers)
    # A letter's code is the Latin letter in every layout, as shortcuts are named.
    is_letter = chr(code).isascii() and chr(code).isupper()
    return Key(chr(code).lower() if is_letter else _character(code, scan_code, is_shifted=False), modifiers)


def _character(code: int, scan_code: int, *, is_shifted: bool) -> str:
    state, typed = (ctypes.c_ubyte * 256)(), ctypes.create_unicode_buffer(8)
    state[win32con.VK_SHIFT] = 0x80 if is_shifted else 0
    state[win32con.VK_CAPITAL] = win32api.GetKeyState(win32con.VK_CAPITAL) & 1
    # Each app has its own layout.
    thread = win32process.GetWindowThreadProcessId(win32gui.GetForegroundWindow())[0]
    layout = ctypes.c_void_p(win32api.GetKeyboardLayout(thread))
    to_unicode = ctypes.windll.user32.ToUnicodeEx  # type: ignore[attr-defined]
    count = to_unicode(code, scan_code, state, typed, len(typed), _KEEP_KEYBOARD_STATE, layout)
    return typed.value if count == 1 and typed.value.isprintable() else UNKNOWN_CHARACTER
