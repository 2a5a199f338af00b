"""Reads and writes whole files: bounded on the way in, all or nothing on the way out."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from recreplay_core.errors import InputError

HOME_VARIABLE = "RECREPLAY_HOME"
MEGABYTE = 1024 * 1024
MAX_DOCUMENT_BYTES = 256 * MEGABYTE


def home() -> Path:
    """Where recordings, skills and replays are kept."""
    from platformdirs import user_data_path

    return Path(os.environ.get(HOME_VARIABLE) or user_data_path("recreplay")).absolute()


@contextmanager
def explaining_os_errors(path: Path, action: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise InputError(f"{path}: cannot {action} it ({cause}). Check the path and its permissions.") from None


def check_size(path: Path, limit: int) -> None:
    if path.stat().st_size > limit:
        raise InputError(f"{path}: larger than the limit of {limit // MEGABYTE:,} MB. Split it into smaller files.")


def read_text(path: Path, limit: int = MAX_DOCUMENT_BYTES) -> str:
    try:
        with explaining_os_errors(path, "read"):
            check_size(path, limit)
            return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{line}: not UTF-8 text. Save the file as UTF-8.") from None


def write_atomically(path: Path, content: str | bytes, *, private: bool = False) -> None:
    """Whoever reads `path`, even after a crash, finds the old file or the new one."""
    draft = _draft_beside(path)
    with explaining_os_errors(path, "write"):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.touch(mode=0o600 if private else 0o666)
            draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Yields a folder to fill, which then appears whole at `path`. Never replaces one that holds anything."""
    draft = _draft_beside(path)
    with explaining_os_errors(path, "write"):
        if path.exists() and (not path.is_dir() or any(path.iterdir())):
            raise InputError(f"{path}: already exists. Choose another name, or remove it first.")
        draft.mkdir(parents=True)
        try:
            yield draft
            if path.is_dir():
                path.resolve().rmdir()  # Windows renames onto no folder, even an empty one.
            draft.rename(path.resolve())
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def _draft_beside(path: Path) -> Path:
    return path.resolve().parent / f".recreplay-{os.urandom(6).hex()}.tmp"
