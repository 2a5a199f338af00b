"""What a path points at, as far as readers need it to recognise their format."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from msgspec import Raw

from recreplay_core.errors import InputError
from recreplay_core.recording.jsonfiles import decoder, read_lines
from recreplay_core.recording.wire import EVENTS_FILE, SESSION_FILE

_decode_keys = decoder(dict[str, Raw])


@dataclass(frozen=True)
class Source:
    folder: Path
    file: Path
    """The file that was named, or the folder's events file. It may not exist."""
    trees: bool = True
    """Whether to keep accessibility trees, which can be most of a file."""

    @classmethod
    def at(cls, path: Path, *, trees: bool = True) -> "Source":
        if not path.exists():
            raise InputError(f"{path}: no such file or folder. Give a recording's folder or its {EVENTS_FILE}.")
        if path.is_dir():
            return cls(path, path / EVENTS_FILE, trees)
        return cls(path.parent, path.with_name(EVENTS_FILE) if path.name == SESSION_FILE else path, trees)

    @property
    def name(self) -> str:
        return self.folder.resolve().name if self.file.name == EVENTS_FILE else self.file.stem

    @property
    def has_lines(self) -> bool:
        return self.file.is_file() and self.file.suffix.lower() != ".json"

    @cached_property
    def keys(self) -> frozenset[str] | None:
        """The keys of the first event line; None if there is no such line."""
        first = next(read_lines(self.file, _decode_keys, []), None) if self.has_lines else None
        return None if first is None else frozenset(first)

    def has_keys(self, *keys: str) -> bool:
        return self.keys is not None and self.keys.issuperset(keys)
