"""Digests of what an outside describer's answer depends on."""

import hashlib
from glob import escape, glob
from pathlib import Path

from recreplay_core.errors import InputError
from recreplay_core.files import MEGABYTE, explaining_os_errors
from recreplay_core.recording import Recording
from recreplay_core.recording.screens import masked_frame
from recreplay_core.recording.writer import encode_event, encode_session

# A run writes these, so they would make every answer stale.
_WRITTEN_BY_A_RUN = ("cassettes", "baselines")
_MARKS_OF_AN_ENVIRONMENT = ("pyvenv.cfg", "conda-meta", "composer/installed.json")
_LONGEST_NAME = 255
"""A longer word, such as an inline script, makes the file system raise an error."""


def digests_of_sources(folder: Path, patterns: list[str], named: list[str]) -> dict[str, str]:
    """By file name. A script that the describer's own name mentions counts, even if no pattern lists it."""
    names = {word for word in named if _is_script(folder, word)}
    for pattern in patterns:
        if not (found := _files(folder, pattern)):
            raise InputError(f'sources: "{pattern}" matches no file in {folder}. Correct it, or remove it.')
        names.update(found)
    return {name: digest_of_file(folder / name) for name in sorted({Path(name).as_posix() for name in names})}


def digest_of_file(path: Path) -> str:
    """The same whichever line endings git checked the file out with."""
    digest = hashlib.sha256()
    with explaining_os_errors(path, "read"), path.open("rb") as file:
        while lines := file.readlines(MEGABYTE):
            digest.update(b"".join(lines).replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


def digest_of_folder(folder: Path) -> str:
    files = sorted((path.relative_to(folder).as_posix(), path) for path in folder.rglob("*") if path.is_file())
    return hashlib.sha256(repr([(name, digest_of_file(path)) for name, path in files]).encode()).hexdigest()[:16]


def digest_of_recording(recording: Recording) -> str:
    digest = hashlib.sha256(encode_session(recording))
    for event in recording.events:
        digest.update(encode_event(event))
        if event.frame:
            digest.update(masked_frame(recording, event) or b"")
    return digest.hexdigest()[:16]


def _files(folder: Path, pattern: str) -> list[str]:
    # Unlike pathlib's, this glob takes "dir/**" to mean files too, and leaves out hidden ones.
    names = glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207
    if "**" not in pattern:
        names += [inner for name in names if (folder / name).is_dir() for inner in _files(folder, f"{escape(name)}/**")]
    return [name for name in names if (folder / name).is_file() and not _is_generated(folder, name)]


def _is_generated(folder: Path, name: str) -> bool:
    path = (folder / name).resolve()
    return "__pycache__" in path.parts or any(path.is_relative_to(folder.resolve() / own) for own in _WRITTEN_BY_A_RUN)


def _is_script(folder: Path, word: str) -> bool:
    """Not a program that was installed or compiled, which differs between machines."""
    path = folder / word
    if Path(word).is_absolute() or len(word) >= _LONGEST_NAME or not path.is_file():
        return False
    parent = Path(word).parent.name
    if parent in ("bin", ".bin") and not path.suffix[1:].isalpha():
        return parent == "bin" and _is_own_program(path)
    return not (parent == "Scripts" and path.suffix == ".exe")


def _is_own_program(path: Path) -> bool:
    """A script in a project's bin folder, as against a launcher in an environment's."""
    if path.is_symlink() or any((path.parent.parent / mark).exists() for mark in _MARKS_OF_AN_ENVIRONMENT):
        return False
    with explaining_os_errors(path, "read"), path.open("rb") as file:
        return file.read(2) == b"#!"
