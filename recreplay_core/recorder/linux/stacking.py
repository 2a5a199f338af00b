"""The windows that are drawn on the screen, from front to back."""

from contextlib import closing, suppress
from typing import Any

from Xlib import X, display, error

from recreplay_core.recorder.backend import Window

# A window manager wraps each window in a frame or two.
_MOST_FRAMES = 2


def windows() -> list[Window]:
    found = []
    with closing(display.Display()) as connection:
        for outer in reversed(connection.screen().root.query_tree().children):
            # It may be closed while it is asked about.
            with suppress(error.XError):
                attributes = outer.get_attributes()
                if attributes.map_state == X.IsViewable and attributes.win_class != X.InputOnly:
                    inner, size = _client(outer, _MOST_FRAMES) or outer, outer.get_geometry()
                    pid = inner.get_full_property(connection.get_atom("_NET_WM_PID"), X.AnyPropertyType)
                    app = (inner.get_wm_class() or ("", ""))[1]
                    bounds = size.x, size.y, size.width, size.height
                    found.append(Window(app, pid=int(pid.value[0]) if pid else 0, bounds=bounds))
    return found


def _client(window: Any, frames: int) -> Any:
    if window.get_wm_class():
        return window
    inside = (_client(child, frames - 1) for child in window.query_tree().children) if frames else ()
    return next(filter(None, inside), None)
