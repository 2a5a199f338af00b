"""The one way in: read, trim, mask. No later stage sees raw text."""

from collections.abc import Callable
from pathlib import Path

from recreplay_core.garbage import collector_paused
from recreplay_core.media.frames import paint_screens, read_screens
from recreplay_core.privacy import Masker
from recreplay_core.recording import Recording, read_recording
from recreplay_core.recording.trim import trim


def native_writer(path: Path | str, masked: Recording, masker: Masker) -> Callable[[Path], Path]:
    """Writes what `load_recording` gave into a folder, in its recorder's own format. Few describers ask for that."""

    def write(folder: Path) -> Path:
        from recreplay_core.privacy.native import write_native

        return write_native(Path(path), masked, masker, folder)

    return write


@collector_paused()
def load_recording(
    path: Path | str,
    *,
    masker: Masker | None = None,
    lead_in: float = 0,
    trim_end: float = 0,
    trees: bool = True,
    frames: bool = False,
) -> Recording:
    """Reads a recording of any known format and masks it.

    Pass a new `masker` to set its rules, or to give other text the same placeholders afterwards. It holds the
    raw values, which is why the recording does not carry it. With `frames`, its screen frames are read too.
    """
    recording = read_recording(path, trees=trees)
    masker = masker or Masker()
    screens = read_screens(recording) if frames else []
    # Masked before it is trimmed, so that a password typed in the lead-in is still known later.
    masker.mask_recording(recording)
    trim(recording, lead_in, trim_end)
    paint_screens(recording, screens, masker)
    return recording
