"""One module per format. Each has `NAME`, `recognises(source)` and `read(source)`."""

from pathlib import Path
from typing import Protocol

from recreplay_core.errors import InputError
from recreplay_core.recording.model import Recording
from recreplay_core.recording.readers import chrome, codex, cua, skill_recorder, videodb
from recreplay_core.recording.source import Source


class Reader(Protocol):
    NAME: str

    def recognises(self, source: Source) -> bool: ...

    def read(self, source: Source) -> Recording: ...


READERS: tuple[Reader, ...] = (codex, skill_recorder, videodb, cua, chrome)


def read_recording(path: Path | str, *, trees: bool = True) -> Recording:
    """Reads a recording of any known format, unmasked. Anything that shows text wants `load_recording`."""
    source = Source.at(Path(path), trees=trees)
    for reader in READERS:
        if reader.recognises(source):
            return reader.read(source)
    where = f"{source.file}:1" if source.file.is_file() else path
    names = "; ".join(sorted(reader.NAME for reader in READERS))
    raise InputError(f"{where}: not a recording in a known format. Give one of these: {names}.")
