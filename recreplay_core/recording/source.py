"""What a path points at, as far as readers need it to recognise their format."""

import os
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from msgspec import Raw

from recreplay_core.errors import InputError, suggestion
from recreplay_core.patterns import regex
from recreplay_core.recording.jsonfiles import decoder, numbered_lines, read_document, read_lines
from recreplay_core.recording.wire import EVENTS_FILE, SESSION_FILE

PART_MARK = "#"
"""`project.side#Sign in` names one recording in a file that holds several."""
JSON_SUFFIXES = frozenset({".json", ".side"})
SCRIPT_SUFFIXES = frozenset({".js", ".mjs", ".cjs", ".ts", ".mts", ".py"})
_WITH_PART = regex(rf"(.+?\.(?:side|[cm]?[jt]s|py)){PART_MARK}(.+)", re.IGNORECASE)
_decode_keys = decoder(dict[str, Raw])


@dataclass(frozen=True)
class Source:
    folder: Path
    file: Path
    """The file that was named, or the folder's events file. It may not exist."""
    trees: bool = True
    """Whether to keep accessibility trees, which can be most of a file."""
    part: str = ""

    @classmethod
    def at(cls, path: Path, *, trees: bool = True) -> "Source":
        path, part = split_part(path)
        if not path.exists():
            raise InputError(f"{path}: no such file or folder. Give a recording's folder or its {EVENTS_FILE}.")
        if path.is_dir():
            return cls(path, path / EVENTS_FILE, trees, part)
        return cls(path.parent, path.with_name(EVENTS_FILE) if path.name == SESSION_FILE else path, trees, part)

    @property
    def name(self) -> str:
        return self.folder.resolve().name if self.file.name == EVENTS_FILE else self.file.stem

    def choose_part(self, names: list[str]) -> str:
        """The recording that was asked for, of those in a file that may hold several."""
        file = self.export or self.file
        if self.part in names or (not self.part and len(names) == 1):
            return self.part or names[0]
        if not names:
            raise InputError(f"{file}: holds no test with a step in it. Record one.")
        if self.part:
            raise InputError(f'{file}: no test is named "{self.part}". {suggestion(self.part, names)}')
        raise InputError(
            f'{file}: holds {len(names)} tests. Name one, as in "{file}{PART_MARK}{names[0]}". {suggestion("", names)}'
        )

    @cached_property
    def has_lines(self) -> bool:
        """Whether the file is meant as JSON Lines, even if it is damaged."""
        if not self.file.is_file() or self.file.suffix.lower() == ".jsonl":
            return self.file.is_file()
        lines = [line for _, line in islice(numbered_lines(self.file), 2)]
        objects = [line for line in lines if line.startswith('{"') and line.endswith("}")]
        # One object on one line is a JSON document as well.
        return len(objects) == 2 if self.file.suffix.lower() in JSON_SUFFIXES else lines[:1] == objects[:1] != []

    @cached_property
    def first_line(self) -> dict[str, Raw] | None:
        return next(read_lines(self.file, _decode_keys, []), None) if self.has_lines else None

    def has_keys(self, *keys: str) -> bool:
        return self.first_line is not None and self.first_line.keys() >= set(keys)

    @cached_property
    def export(self) -> Path | None:
        """A file that is a whole recording: the one that was named, or the only one of its kind in the folder."""
        if self.file.exists():
            return None if self.has_lines else self.file
        files = [file for file in visible_files(self.folder) if file.name not in (SESSION_FILE, "metadata.json")]
        kinds = ([file for file in files if file.suffix.lower() in kind] for kind in (JSON_SUFFIXES, SCRIPT_SUFFIXES))
        found = next(filter(None, kinds), [])
        return found[0] if len(found) == 1 else None

    @cached_property
    def export_keys(self) -> frozenset[str]:
        """The top-level keys of an export that is a JSON object."""
        if self.export is None or self.export.suffix.lower() in SCRIPT_SUFFIXES:
            return frozenset()
        _, start = next(numbered_lines(self.export), (0, ""))
        if self.export.suffix.lower() not in JSON_SUFFIXES and not start.startswith("{"):
            return frozenset()
        document = read_document(self.export, dict[str, Raw] | list[Raw])  # type: ignore[arg-type]
        return frozenset(document) if isinstance(document, dict) else frozenset()


def split_part(path: Path) -> tuple[Path, str]:
    """The file, and the name of the recording in it."""
    found = _WITH_PART.fullmatch(str(path))
    # Unlike Path.exists, this takes a name that is too long for a file as one that is not there.
    return (Path(found[1]), found[2]) if found and not os.path.exists(path) else (path, "")  # noqa: PTH110


def distinct(names: list[str]) -> list[str]:
    """Names that can follow a path: no slash, which a path would change, and a number after one that is taken."""
    seen = Counter[str]()
    result = []
    for name in (re.sub(r"[/\\]", "-", name) for name in names):
        seen[name] += 1
        result.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return result


def visible_files(folder: Path) -> list[Path]:
    """Without those that systems add, such as the `._` twin that a Mac leaves beside each file on other disks."""
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__MACOSX")))
