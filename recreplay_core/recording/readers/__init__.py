"""One module per format. Each has `NAME`, `recognises(source)` and `read(source)`."""

import shutil
import weakref
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Protocol

from recreplay_core.errors import InputError
from recreplay_core.recording.model import Recording
from recreplay_core.recording.readers.unknown import is_profy, seems_to_be
from recreplay_core.recording.source import PART_MARK, Source


class Reader(Protocol):
    NAME: str

    def recognises(self, source: Source) -> bool: ...

    def read(self, source: Source) -> Recording: ...


_FORMATS = ("codex", "skill_recorder", "videodb", "cua", "chrome", "selenium", "playwright")


def _readers() -> Iterator[Reader]:
    """Each is imported only once those before it have not recognised the recording."""
    return (import_module(f"{__name__}.{name}") for name in _FORMATS)


def read_recording(path: Path | str, *, trees: bool = True) -> Recording:
    """Reads a recording of any known format, unmasked. Anything that shows text wants `load_recording`."""
    path = Path(path)
    if path.suffix.lower() == ".zip" and path.is_file():
        return _read_zipped(path, trees)
    source = Source.at(path, trees=trees)
    for reader in () if is_profy(source) else _readers():
        if reader.recognises(source):
            return reader.read(source)
    names = "; ".join(sorted(reader.NAME for reader in _readers()))
    raise InputError(
        f"{path}: not a recording in a known format. It seems to be {seems_to_be(source)}. Give one of these: {names}."
    )


def recordings_in(path: Path) -> list[Path]:
    """A path for each recording that is there: several for a project of tests, and otherwise the path itself."""
    # Whatever is wrong with the path is told when it is read.
    with suppress(InputError):
        source = Source.at(path)
        if source.export and not source.part:
            from recreplay_core.recording.readers import playwright, selenium

            for reader in (selenium, playwright):
                if reader.recognises(source) and len(names := reader.parts(source)) > 1:
                    return [Path(f"{source.export}{PART_MARK}{name}") for name in names]
    return [path]


def _read_zipped(archive: Path, trees: bool) -> Recording:
    from tempfile import mkdtemp

    from recreplay_core.recording.zipped import unpack

    scratch = Path(mkdtemp(prefix="recreplay-"))
    unpacked = scratch / archive.stem
    try:
        unpacked.mkdir()
        if (inner := unpack(archive, unpacked)).suffix.lower() == ".zip":
            raise InputError(f"{archive}: holds another archive. Unzip it, and give that one.")
        recording = read_recording(inner, trees=trees)
    except BaseException as error:
        shutil.rmtree(scratch, ignore_errors=True)
        if isinstance(error, InputError):
            raise InputError(str(error).replace(str(unpacked), str(archive))) from None
        raise
    # Frames and side files are read later, so the folder lasts as long as the recording.
    weakref.finalize(recording, shutil.rmtree, scratch, ignore_errors=True)
    recording.warnings = [warning.replace(str(unpacked), str(archive)) for warning in recording.warnings]
    return recording
