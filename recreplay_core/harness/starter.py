"""Writes a starter suite, with its fixtures and a CI workflow."""

from pathlib import Path

from recreplay_core.describe.claude import DEFAULT_PROMPT
from recreplay_core.errors import InputError
from recreplay_core.files import explaining_os_errors, write_atomically
from recreplay_core.harness.pin import pinning_files

_TEMPLATE = Path(__file__).with_name("starter_files")
_IGNORED = b"/reports/"


def write_starter(folder: Path) -> list[Path]:
    """Gives the files written. If any would replace a different one, none is written."""
    files = {folder / name: content for name, content in _starter_files().items()}
    with explaining_os_errors(folder, "write"):
        if taken := [path for path, content in files.items() if path.exists() and path.read_bytes() != content]:
            raise InputError(f"{taken[0]}: already exists, so nothing was written. Give init another folder.")
        files = {path: content for path, content in files.items() if not path.exists()}
        for path, content in files.items():
            write_atomically(path, content)
        return [*files, *_ignore_reports(folder / ".gitignore")]


def _starter_files() -> dict[str, bytes]:
    paths = sorted(path for path in _TEMPLATE.rglob("[!.]*") if path.is_file())
    files = {path.relative_to(_TEMPLATE).as_posix(): path.read_bytes() for path in paths}
    files[".github/workflows/recreplay.yml"] = files.pop("workflow.yml")
    files["evals/prompts/describe.md.j2"] = DEFAULT_PROMPT.read_bytes()
    return files | pinning_files("evals")


def _ignore_reports(path: Path) -> list[Path]:
    lines = path.read_bytes() if path.exists() else b""
    if _IGNORED.strip(b"/") in [line.strip(b"/ ") for line in lines.splitlines()]:
        return []
    with path.open("ab") as file:
        file.write((b"" if lines.endswith(b"\n") or not lines else b"\n") + _IGNORED + b"\n")
    return [path]
