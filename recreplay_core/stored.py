"""Reads and writes the JSON files that the harness keeps: cassettes, baselines and results."""

import os
import unicodedata
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from pydantic import BaseModel

from recreplay_core.errors import InputError
from recreplay_core.files import explaining_os_errors, read_text, write_atomically

T = TypeVar("T")


class _Versioned(msgspec.Struct):
    version: int


def _dump_model(model: BaseModel) -> msgspec.Raw:
    return msgspec.Raw(model.model_dump_json(exclude_defaults=True))


def _load_model(model: type[BaseModel], data: Any) -> Any:
    return model.model_validate(data)


def encode(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=_dump_model)


def store(path: Path, value: object) -> None:
    """Indented, so that it diffs well."""
    write_atomically(path, msgspec.json.format(encode(value), indent=1) + b"\n")


def restore(path: Path, shape: type[T], version: int, remedy: str) -> T:
    return decode(read_text(path), str(path), shape, version, remedy)


def decode(text: str, where: str, shape: type[T], version: int, remedy: str) -> T:
    try:
        if msgspec.json.decode(text, type=_Versioned).version != version:
            raise InputError(f"{where}: its format version is not one that this release reads. Upgrade recreplay.")
        return msgspec.json.decode(text, type=shape, dec_hook=_load_model)
    except (msgspec.DecodeError, RecursionError) as error:
        before, marker, _ = f"\n{text}".partition("\n<<<<<<< ")
        if marker:
            line = before.count("\n") + 1
            raise InputError(f"{where}:{line}: holds a merge conflict. {remedy}") from None
        cause = str(error).partition("\n")[0]
        raise InputError(f"{where}: not a file that recreplay can read ({cause}). {remedy}") from None


def stored_files(folder: Path) -> dict[str, Path]:
    """By name, without the suffix."""
    with explaining_os_errors(folder, "read"):
        paths = sorted(folder.iterdir()) if folder.exists() else []
    shown = [path for path in paths if path.suffix == ".json" and not path.name.startswith(".")]
    return {portable_name(path.stem): path for path in shown}


def stored_path(folder: Path, id: str) -> Path:
    """Where the file of that name is, or is to be written."""
    return find_spelling(folder, f"{id}.json")


def portable_name(name: str) -> str:
    """A file name or an argument as the same text on every system.

    A Mac may decompose its accents, and under an ASCII locale Python hands over its bytes undecoded.
    """
    if name.isascii():
        return name
    return unicodedata.normalize("NFC", name.encode(errors="surrogateescape").decode(errors="replace"))


def find_spelling(folder: Path, name: str) -> Path:
    """The path to `name` as this system spells it: the reverse of `portable_name`."""
    if name.isascii():
        return folder / name
    forms = (name, unicodedata.normalize("NFC", name), unicodedata.normalize("NFD", name))
    paths = [folder / os.fsdecode(form.encode(errors="surrogateescape")) for form in forms]
    return next((path for path in paths if path.exists()), paths[0])


def discard(path: Path) -> None:
    with explaining_os_errors(path, "remove"):
        path.unlink(missing_ok=True)
