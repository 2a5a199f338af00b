"""Pictures of the front window, for what the accessibility tree does not show."""

import io
import threading
import time
from collections.abc import Callable
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Self

from recreplay_core.errors import InputError
from recreplay_core.files import write_atomically
from recreplay_core.recorder.backend import Bounds, Window
from recreplay_core.recorder.bounds import surrounds
from recreplay_core.recorder.interpreter import Interpreter
from recreplay_core.recorder.platforms import covering, frame_requirements
from recreplay_core.recording import Event, Kind
from recreplay_core.recording.screens import RAW_FRAMES

if TYPE_CHECKING:
    from PIL.Image import Image

MIN_GAP_SECONDS = 2.0
MAX_GAP_SECONDS = 10.0
_DRAW_SECONDS = 0.5
_POLL_SECONDS = 0.1
_KEY_EVENTS = frozenset({Kind.WINDOW, Kind.CLICK, Kind.DRAG, Kind.SUBMIT, Kind.CLIPBOARD, Kind.COMMAND, Kind.MARKER})
_PAINT = (128, 128, 128)
_FAINT = 24
"""Of 255. A smaller change of brightness is noise."""
_CARET_WIDTH = 4


class Camera:
    def __init__(self, folder: Path, interpreter: Interpreter, warn: Callable[[str], None]) -> None:
        if remedies := [requirement.remedy for requirement in frame_requirements(ask=True) if requirement.remedy]:
            raise InputError(f"cannot capture frames. {' '.join(remedies)}")
        self._folder, self._interpreter, self._warn = folder / RAW_FRAMES, interpreter, warn
        self._taken_at = -inf
        self._wanted_at = inf
        self._last: Image | None = None
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        self._thread.join()

    def notice(self, event: Event) -> None:
        if event.kind in _KEY_EVENTS and event.time is not None:
            self._wanted_at = min(self._wanted_at, event.time + _DRAW_SECONDS)

    def tick(self, now: float) -> None:
        is_due = now >= min(self._wanted_at, self._taken_at + MAX_GAP_SECONDS)
        sight = self._interpreter.visible
        if not is_due or now - self._taken_at < MIN_GAP_SECONDS or sight is None or sight.window.bounds is None:
            return
        self._wanted_at, image = inf, grab(sight.window, sight.window.bounds)
        if not self._stayed_visible():
            return
        self._taken_at = now
        if image is None:
            self._warn("some frames were left out, as another program's window covered the one in use.")
        elif self._last is None or differs(image, self._last):
            self._last, png = image, io.BytesIO()
            image.save(png, "PNG", compress_level=1)
            self._folder.mkdir(mode=0o700, exist_ok=True)
            write_atomically(self._folder / f"{round(now * 1000)}.png", png.getvalue(), private=True)

    def _stayed_visible(self) -> bool:
        """Waits for the next look at the focus: a password prompt may have opened since the last."""
        grabbed_at = time.time()
        while self._interpreter.visible and self._interpreter.visible_at < grabbed_at:
            if self._stopped.wait(_POLL_SECONDS / 5):
                return False
        return self._interpreter.visible is not None

    def _run(self) -> None:
        while not self._stopped.wait(_POLL_SECONDS):
            try:
                self.tick(time.time())
            except Exception as error:  # A locked screen or a closed window costs a frame, not the recording.
                self._taken_at = time.time()
                self._warn(f"some frames could not be captured ({type(error).__name__}).")


def grab(window: Window, bounds: Bounds) -> "Image | None":
    """A picture is of the screen, so what other programs show above the window is painted over. None if all is."""
    import mss
    from PIL import Image

    covered = covering(window)
    with mss.MSS() as screens:
        whole = screens.monitors[0]
        left, top = max(bounds[0], whole["left"]), max(bounds[1], whole["top"])
        right = min(bounds[0] + bounds[2], whole["left"] + whole["width"])
        bottom = min(bounds[1] + bounds[3], whole["top"] + whole["height"])
        shot = screens.grab((left, top, right, bottom))
    image = Image.frombytes("RGB", shot.size, shot.bgra, "raw", "BGRX")
    scale = image.width / (right - left)
    # Asked again, since a panel may have opened or closed meanwhile.
    covered += covering(window)
    if any(surrounds(other, (left, top, right - left, bottom - top)) for other in covered):
        return None
    for x, y, width, height in covered:
        corners = x - left, y - top, x + width - left, y + height - top
        x0, y0, x1, y1 = (round(each * scale) for each in corners)
        image.paste(_PAINT, (x0, y0, x1, y1))
    return image


def differs(image: "Image", other: "Image") -> bool:
    """Whether more changed than a blinking caret. One changed digit counts."""
    from PIL import ImageChops

    if image.size != other.size:
        return True
    box = ImageChops.difference(image, other).convert("L").point(lambda level: 255 if level > _FAINT else 0).getbbox()
    return box is not None and box[2] - box[0] > _CARET_WIDTH
