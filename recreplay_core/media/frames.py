"""Turns a recording's raw frames into screen events, and then into painted images."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from recreplay_core.errors import MissingExtraError, RecreplayError
from recreplay_core.media.layout import Layout
from recreplay_core.media.ocr import read_cells
from recreplay_core.privacy import Masker
from recreplay_core.recording import Event, Kind, Recording
from recreplay_core.recording.screens import MASKED_FRAMES, Frame, raw_frames, row_key

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_FRAMES = 200
_MOST_PIXELS = 40_000_000
_JPEG_NOISE = 48
"""Of 255. Compression alone changes a pixel by less."""


class Screen(NamedTuple):
    event: Event
    file: Path
    layout: Layout
    """Not masked."""


def read_screens(recording: Recording) -> list[Screen]:
    """Adds an event, not yet masked, for each frame whose text differs from the one before."""
    if any(event.kind == Kind.SCREEN for event in recording.events):
        return []
    try:
        layouts = list(_read(recording, _distinct_frames(recording)))
    except ImportError:
        recording.warnings.append(f"all frames are withheld. {MissingExtraError.of('frames', 'Reading them')}")
        return []
    placed = sorted((event for event in recording.events if event.app and event.time is not None), key=_time)
    first = max((event.number for event in recording.events), default=0) + 1
    screens = []
    for number, (frame, layout) in enumerate(layouts, first):
        event = Event(number, Kind.SCREEN, frame.time, text=layout.text)
        if index := bisect_right(placed, frame.time, key=_time):
            front = placed[index - 1]
            event.app, event.window, event.url = front.app, front.window, front.url
        screens.append(Screen(event, frame.file, layout))
        recording.events.append(event)
    return screens


def paint_screens(recording: Recording, screens: list[Screen], masker: Masker) -> None:
    """Gives each screen event its image. `masker` has masked the recording, and so knows every value in it."""
    if not screens:
        return
    from recreplay_core.media.painting import painted

    kept = {event.number for event in recording.events}
    for event, file, layout in (screen for screen in screens if screen.event.number in kept):
        findings = masker.find_on_screen(layout.text)
        event.text = masker.mask(masker.apply(layout.text, findings))
        with _withholding(recording, event.time):
            if jpeg := painted(_open(file), layout, findings, masker):
                event.frame = f"{MASKED_FRAMES}/{event.number}.jpg"
                recording.images[event.frame] = jpeg
            else:
                _withhold(recording, event.time, "sensitive text could still be read after painting")


def _differs(one: "Image", other: "Image") -> bool:
    from PIL import ImageChops

    return one.size != other.size or any(ImageChops.difference(one, other).histogram()[_JPEG_NOISE:])


def _distinct_frames(recording: Recording) -> list[Frame]:
    frames, distinct, before = raw_frames(recording), [], None
    if not frames:
        recording.warnings.append("this recording has no frames. To capture them, run: recreplay record --frames")
    for frame in frames:
        with _withholding(recording, frame.time):
            grey = _open(frame.file).convert("L")
            if before is None or _differs(before, grey):
                distinct.append(frame)
                before = grey
    if len(distinct) > MOST_FRAMES:
        recording.warnings.append(f"only {MOST_FRAMES} of its {len(distinct):,} frames are read, evenly spread.")
        return [distinct[index * (len(distinct) - 1) // (MOST_FRAMES - 1)] for index in range(MOST_FRAMES)]
    return distinct


def _read(recording: Recording, frames: list[Frame]) -> Iterator[tuple[Frame, Layout]]:
    before = None
    for frame in frames:
        with _withholding(recording, frame.time):
            layout = Layout(read_cells(_open(frame.file)))
            if not layout.text:
                # Either it holds nothing to describe, or OCR could not read it and nothing could be painted.
                _withhold(recording, frame.time, "OCR found no text in it")
            elif row_key(layout.text) != before:
                before = row_key(layout.text)
                yield frame, layout


def _open(file: Path) -> "Image":
    from PIL import Image

    with Image.open(file, formats=("PNG", "JPEG")) as image:
        if image.width * image.height > _MOST_PIXELS:
            raise Image.DecompressionBombError
        return image.convert("RGB")


@contextmanager
def _withholding(recording: Recording, time: float | None) -> Iterator[None]:
    try:
        yield
    except (ImportError, RecreplayError):
        raise
    except Exception as error:  # The decoder and the OCR engine each have errors of their own.
        _withhold(recording, time, f"it could not be read ({type(error).__name__})")


def _withhold(recording: Recording, time: float | None, reason: str) -> None:
    start = recording.started_at or next((event.time for event in recording.events if event.time), 0)
    recording.warnings.append(f"the frame at {(time or start) - start:.0f} s is withheld: {reason}.")


def _time(event: Event) -> float:
    return event.time or 0
