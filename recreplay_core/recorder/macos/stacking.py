"""The windows on the screen, from front to back."""

from objc import autorelease_pool
from Quartz import (
    CGWindowListCopyWindowInfo,
    kCGNullWindowID,
    kCGWindowAlpha,
    kCGWindowBounds,
    kCGWindowLayer,
    kCGWindowListOptionOnScreenOnly,
    kCGWindowOwnerName,
    kCGWindowOwnerPID,
)

from recreplay_core.recorder.backend import Window

_DOCK_LAYER = 20
"""The Dock draws itself in a transparent window as large as the screen."""


def windows() -> list[Window]:
    with autorelease_pool():
        listed = CGWindowListCopyWindowInfo(kCGWindowListOptionOnScreenOnly, kCGNullWindowID) or ()
        found = []
        for each in listed:
            if each.get(kCGWindowAlpha, 1) and each.get(kCGWindowLayer) != _DOCK_LAYER:
                x, y, width, height = (round(each[kCGWindowBounds][key]) for key in ("X", "Y", "Width", "Height"))
                app = str(each.get(kCGWindowOwnerName, ""))
                found.append(Window(app, pid=int(each[kCGWindowOwnerPID]), bounds=(x, y, width, height)))
        return found
