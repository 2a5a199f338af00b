"""Rectangles on the screen, and which of them hide a window."""

from recreplay_core.recorder.backend import Bounds, Point, Window


def contains(bounds: Bounds | None, point: Point) -> bool:
    left, top, width, height = bounds or (0, 0, 0, 0)
    return left <= point[0] < left + width and top <= point[1] < top + height


def covering(window: Window, front_to_back: list[Window]) -> list[Bounds]:
    """Where other programs' windows lie above it, such as a password manager's panel or our indicator."""
    own = [depth for depth, other in enumerate(front_to_back) if _is_of_program(other, window)]
    # The program's menus come before the window itself.
    whole = (depth for depth in own if surrounds(front_to_back[depth].bounds, window.bounds))
    above = front_to_back[: next(whole, max(own, default=None))]
    return [other.bounds for other in above if other.bounds and not _is_of_program(other, window)]


def _is_of_program(other: Window, window: Window) -> bool:
    """Under X11, a window need not name its process."""
    return other.pid == window.pid if other.pid and window.pid else other.app == window.app


def surrounds(outer: Bounds | None, inner: Bounds | None) -> bool:
    left, top, width, height = inner or (0, 0, 1, 1)
    return contains(outer, (left, top)) and contains(outer, (left + width - 1, top + height - 1))
