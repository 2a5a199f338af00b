"""The bar that shows that a recording is running, and the ways to end it with no terminal in view.

A system's bar is only a picture that swallows clicks. The recorder already sees all input, so the
clicks on the bar, and the stop key, are picked out here and go no further.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from typing import Final, NamedTuple, Protocol, Self

from recreplay_core.recorder.backend import Bounds, Input, Key, Move, Point, Press, Release, Report
from recreplay_core.recorder.bounds import contains
from recreplay_core.recorder.state import EndReason

STOP_KEY: Final = "s"
STOP_MODIFIERS: Final = frozenset({"control", "option", "shift"})
STOP_KEY_NAME: Final = "Ctrl-Alt-Shift-S"
_PART_WIDTH, _HEIGHT = 96, 24
# Clear of a task bar or a menu bar.
_MARGIN = 56
# A second click on Cancel confirms only within these times. Sooner, it is half of a double click.
_SOONEST_CONFIRMATION, _LATEST_CONFIRMATION = 0.5, 5.0

Colour = tuple[int, int, int]
_DARK, _RED, _GREY = (32, 33, 36), (197, 34, 31), (84, 88, 94)


class Label(NamedTuple):
    """White text, centred on a colour."""

    text: str
    colour: Colour
    bounds: Bounds
    """Within the bar."""


class Bar(Protocol):
    """A window with no frame, which never takes the focus. It is used on the main thread."""

    screen: Bounds

    def draw(self, bounds: Bounds, labels: list[Label]) -> None:
        """Also puts it back on top, and takes its waiting events."""

    def close(self) -> None: ...


class _Part(Enum):
    TIME = auto()
    STOP = auto()
    CANCEL = auto()


class Indicator:
    def __init__(
        self,
        open_bar: Callable[[], Bar] | None,
        report: Report,
        end: Callable[[EndReason], None],
        warn: Callable[[str], None],
    ) -> None:
        self._open_bar, self._report, self._end, self._warn = open_bar, report, end, warn
        self._bar: Bar | None = None
        self._bounds: Bounds | None = None
        self._is_at_top = False
        self._pressed: _Part | None = None
        self._cancel_clicked_at = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        bar, self._bar, self._open_bar, self._bounds = self._bar, None, None, None
        if bar:
            # The display may have gone first.
            with suppress(Exception):
                bar.close()

    def show(self, elapsed: str) -> None:
        if self._open_bar is None:
            return
        try:
            self._bar = self._bar or self._open_bar()
            bounds = self._place_on(self._bar.screen)
            self._bar.draw(bounds, self._labels(elapsed))
            self._bounds = bounds
        except Exception as error:  # Whatever a window system raises, the recording is worth more.
            self._warn(f"the indicator cannot be shown ({type(error).__name__}). Stop with {STOP_KEY_NAME}.")
            self.__exit__()

    def report(self, item: Input) -> None:
        """Takes all raw input, on the back end's thread, and passes on what is not meant for the recorder."""
        match item:
            case Key() if item.key.lower() == STOP_KEY and set(item.modifiers) == STOP_MODIFIERS:
                self._end(EndReason.STOPPED)
            case Move() if self._part_at(item.position):
                pass
            case Press() if part := self._part_at(item.position):
                self._pressed = part
            case Release() if self._pressed:
                part, self._pressed = self._pressed, None
                if part is self._part_at(item.position):
                    self._click(part, item.time)
            case _:
                self._report(item)

    def _click(self, part: _Part, moment: float) -> None:
        if part is _Part.TIME:
            self._is_at_top = not self._is_at_top
        elif part is _Part.STOP:
            self._end(EndReason.STOPPED)
        elif _SOONEST_CONFIRMATION < moment - self._cancel_clicked_at < _LATEST_CONFIRMATION:
            self._end(EndReason.CANCELLED)
        else:
            self._cancel_clicked_at = moment

    def _part_at(self, position: Point) -> _Part | None:
        bounds = self._bounds
        if bounds is None or not contains(bounds, position):
            return None
        return list(_Part)[(position[0] - bounds[0]) // _PART_WIDTH]

    def _place_on(self, screen: Bounds) -> Bounds:
        left, top, screen_width, screen_height = screen
        width, down = _PART_WIDTH * len(_Part), _MARGIN if self._is_at_top else screen_height - _MARGIN - _HEIGHT
        return left + (screen_width - width) // 2, top + down, width, _HEIGHT

    def _labels(self, elapsed: str) -> list[Label]:
        is_asking = time.time() - self._cancel_clicked_at < _LATEST_CONFIRMATION
        parts = (f"REC {elapsed}", _RED), ("Stop", _DARK), ("Discard?" if is_asking else "Cancel", _GREY)
        return [
            Label(text, colour, (index * _PART_WIDTH, 0, _PART_WIDTH, _HEIGHT))
            for index, (text, colour) in enumerate(parts)
        ]
