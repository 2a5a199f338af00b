"""A listen-only event tap, on the main thread's run loop."""

from typing import Any

from CoreFoundation import (
    CFMachPortCreateRunLoopSource,
    CFMachPortInvalidate,
    CFRunLoopAddSource,
    CFRunLoopGetCurrent,
    CFRunLoopRunInMode,
    kCFRunLoopDefaultMode,
)
from Quartz import (
    CGEventGetFlags,
    CGEventGetIntegerValueField,
    CGEventGetLocation,
    CGEventKeyboardGetUnicodeString,
    CGEventTapCreate,
    CGEventTapEnable,
    CGEventTapIsEnabled,
    kCGEventFlagMaskAlternate,
    kCGEventFlagMaskCommand,
    kCGEventFlagMaskControl,
    kCGEventFlagMaskShift,
    kCGEventKeyDown,
    kCGEventLeftMouseDown,
    kCGEventLeftMouseUp,
    kCGEventMouseMoved,
    kCGEventRightMouseDown,
    kCGEventRightMouseUp,
    kCGEventScrollWheel,
    kCGEventTapOptionListenOnly,
    kCGHeadInsertEventTap,
    kCGKeyboardEventKeycode,
    kCGSessionEventTap,
)

from recreplay_core.errors import InputError
from recreplay_core.recorder.backend import (
    UNKNOWN_CHARACTER,
    Button,
    Gap,
    Input,
    Key,
    Move,
    Press,
    Release,
    Report,
    Scroll,
)

_PRESSES = (kCGEventLeftMouseDown, kCGEventRightMouseDown)
_RELEASES = (kCGEventLeftMouseUp, kCGEventRightMouseUp)
_TYPES = (*_PRESSES, *_RELEASES, kCGEventMouseMoved, kCGEventScrollWheel, kCGEventKeyDown)
_MODIFIERS = {
    kCGEventFlagMaskCommand: "command",
    kCGEventFlagMaskControl: "control",
    kCGEventFlagMaskAlternate: "option",
    kCGEventFlagMaskShift: "shift",
}
# These keys have the same code in every layout. Letters do not.
_NAMES = {
    36: "return", 76: "return", 48: "tab", 49: "space", 51: "backspace", 117: "delete", 53: "escape",
    123: "left", 124: "right", 125: "down", 126: "up", 115: "home", 119: "end", 116: "pageup", 121: "pagedown",
    122: "f1", 120: "f2", 99: "f3", 118: "f4", 96: "f5", 97: "f6",
    98: "f7", 100: "f8", 101: "f9", 109: "f10", 103: "f11", 111: "f12",
}  # fmt: skip


class Tap:
    def start(self, report: Report) -> None:
        self._report = report
        mask = sum(1 << kind for kind in _TYPES)
        self._port = CGEventTapCreate(
            kCGSessionEventTap, kCGHeadInsertEventTap, kCGEventTapOptionListenOnly, mask, self._receive, None
        )
        if self._port is None:
            raise InputError("macOS refused the event tap. See what is missing with: recreplay doctor")
        source = CFMachPortCreateRunLoopSource(None, self._port, 0)
        CFRunLoopAddSource(CFRunLoopGetCurrent(), source, kCFRunLoopDefaultMode)
        CGEventTapEnable(self._port, True)
        self._was_on = True

    def run(self, seconds: float) -> None:
        CFRunLoopRunInMode(kCFRunLoopDefaultMode, seconds, False)
        # macOS switches off a tap that it finds slow, and does not always say so.
        if not (is_on := CGEventTapIsEnabled(self._port)):
            CGEventTapEnable(self._port, True)
            if self._was_on:
                self._report(Gap("macOS switched the event tap off for a moment, so input may be missing"))
        self._was_on = is_on

    def stop(self) -> None:
        CGEventTapEnable(self._port, False)
        CFMachPortInvalidate(self._port)

    def _receive(self, proxy: Any, kind: int, event: Any, refcon: Any) -> Any:
        try:
            if kind in _TYPES:
                self._report(_translate(kind, event))
        except Exception as error:  # It would otherwise unwind through the system's run loop.
            self._report(Gap(f"an input could not be read ({type(error).__name__})"))
        return event


def _translate(kind: int, event: Any) -> Input:
    flags = CGEventGetFlags(event)
    modifiers = tuple(name for mask, name in _MODIFIERS.items() if flags & mask)
    if kind == kCGEventKeyDown:
        return _key(event, modifiers)
    x, y = CGEventGetLocation(event)
    position = round(x), round(y)
    if kind in _PRESSES:
        is_right = kind == kCGEventRightMouseDown or "control" in modifiers
        return Press(position, Button.RIGHT if is_right else Button.LEFT, modifiers)
    if kind in _RELEASES:
        return Release(position)
    return Move(position) if kind == kCGEventMouseMoved else Scroll()


def _key(event: Any, modifiers: tuple[str, ...]) -> Key:
    if name := _NAMES.get(CGEventGetIntegerValueField(event, kCGKeyboardEventKeycode)):
        return Key(name, modifiers)
    text = str(CGEventKeyboardGetUnicodeString(event, 8, None, None)[1] or "")
    if "control" in modifiers and len(text) == 1 and text < " ":
        text = chr(ord(text) + ord("@")).lower()
    if "command" not in modifiers and "control" not in modifiers:
        # Option types ordinary characters in most layouts.
        modifiers = ()
    return Key(text if len(text) == 1 and text.isprintable() else UNKNOWN_CHARACTER, modifiers)
