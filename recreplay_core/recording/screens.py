"""Screen frames: where each format keeps its raw ones, and what is new on each screen."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Final, NamedTuple

from recreplay_core.files import explaining_os_errors
from recreplay_core.patterns import regex
from recreplay_core.recording.jsonfiles import read_document, read_optional
from recreplay_core.recording.model import Event, Kind, Recording
from recreplay_core.recording.readers.cua import turns_in
from recreplay_core.recording.times import Milliseconds
from recreplay_core.recording.wire import Wire

RAW_FRAMES: Final = "frames"
"""Our recorder's folder of unmasked frames, each named for its time in epoch milliseconds."""
MASKED_FRAMES: Final = "masked-frames"
_MASKED_FRAME = regex(rf"{MASKED_FRAMES}/\d+\.jpg")


class Frame(NamedTuple):
    time: float
    file: Path


class _Listed(Wire):
    file: str
    t_ms: Milliseconds


class _Listing(Wire):
    frames: tuple[_Listed, ...] = ()


def raw_frames(recording: Recording) -> list[Frame]:
    """The recorder's own images, in order. Nothing in them is masked."""
    if (folder := recording.folder) is None:
        return []
    if recording.format == "skill-recorder":
        frames = _skill_recorder_frames(folder)
    elif recording.format == "cua-driver":
        frames = _cua_frames(folder, recording.events)
    else:
        files = (folder / RAW_FRAMES).glob("*.png")
        frames = [Frame(int(file.stem) / 1000, file) for file in files if file.stem.isdecimal()]
    return sorted(frame for frame in frames if _is_within(frame.file, folder))


def masked_frame(recording: Recording, event: Event) -> bytes | None:
    """The JPEG behind a screen event, with sensitive text painted over. None if it was withheld."""
    if event.frame in recording.images:
        return recording.images[event.frame]
    if recording.folder is None or not _MASKED_FRAME.fullmatch(event.frame):
        return None
    file = recording.folder / event.frame
    with explaining_os_errors(file, "read"):
        return file.read_bytes() if _is_within(file, recording.folder) and file.is_file() else None


def new_rows(events: Iterable[Event]) -> Iterator[tuple[Event, list[str]]]:
    """Each screen event, with its rows that the screen before did not show."""
    before: set[str] = set()
    for event in events:
        if event.kind == Kind.SCREEN:
            rows = {row_key(row): row for row in event.text.splitlines()}
            yield event, [row for key, row in rows.items() if key and key not in before]
            before = set(rows)


def row_key(row: str) -> str:
    """Equal for two readings of one row: OCR is unsure of spaces and punctuation."""
    return "".join(filter(str.isalnum, row)).casefold()


def _skill_recorder_frames(folder: Path) -> list[Frame]:
    # The frames that it kept are a subset of the video's, and outlive them.
    listed = read_optional(folder / "video-frames.json", _Listing).frames
    if not listed and (index := folder / "frames/frames.json").exists():
        kept = read_document(index, list[_Listed])
        return [Frame(frame.t_ms / 1000, index.parent / Path(frame.file).name) for frame in kept]
    return [Frame(frame.t_ms / 1000, folder / frame.file) for frame in listed]


def _cua_frames(folder: Path, events: list[Event]) -> list[Frame]:
    frames = []
    for turn, event in zip(turns_in(folder), events, strict=False):
        files = [file for name in ("after.png", "screenshot.png") if (file := turn / name).exists()]
        if files and event.time is not None and event.kind != Kind.ERROR:
            frames.append(Frame(event.time + 0.001, files[0]))
    return frames


def _is_within(file: Path, folder: Path) -> bool:
    return file.resolve().is_relative_to(folder.resolve())
