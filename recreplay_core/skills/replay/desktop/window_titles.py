"""What a window's title says of its app and its document."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

import psutil

from recreplay_core.recording.titles import steady_title
from recreplay_core.skills.replay.desktop.cua_client import Node, Window

_FILE_ADDRESS = "file://"


def plain_title(title: str) -> str:
    return re.sub(r" [–—] ", " - ", steady_title(title)).strip()


def has_title(window: Window, page: str) -> bool:
    """The recorded name must be whole parts of the title: notes.txt is not old notes.txt."""
    title, wanted = plain_title(window.title), plain_title(page)
    return bool(wanted) and f" - {wanted} - " in f" - {title} - "


def is_of_app(window: Window, app: str) -> bool:
    """One app has several names: LibreOffice Calc, libreoffice-calc and soffice."""
    wanted, own = _letters(app), _letters(window.app_name)
    return wanted in own or (bool(own) and own in wanted) or wanted == _letters(_parts(window)[-1])


def is_titled_as(window: Window, file: Path) -> bool:
    return has_title(window, file.name) or any(path.name == file.name for path in _paths_in_title(window))


def files_of(window: Window, nodes: Sequence[Node]) -> list[Path]:
    """The files that may be its document, by the surest sign that there is. Empty if there is none."""
    addresses = [unquote(node.element.title) for node in nodes if node.element.title.startswith(_FILE_ADDRESS)]
    in_tree = [Path(text.removeprefix(_FILE_ADDRESS).partition(" - ")[0]) for text in addresses]
    for paths in (_paths_in_title(window), in_tree, _arguments_of(window)):
        if files := [path.resolve() for path in paths if is_titled_as(window, path) and _is_file(path)]:
            return files
    return []


def _paths_in_title(window: Window) -> list[Path]:
    """A title may give the file's whole path, or its name and then its folder."""
    parts = _parts(window)
    paths = [Path.home() / part[2:] if part.startswith("~/") else Path(part) for part in parts]
    return [each for path in paths if path.is_absolute() for each in (path, path / parts[0])]


def _arguments_of(window: Window) -> list[Path]:
    with suppress(psutil.Error):
        process = psutil.Process(window.pid)
        return [Path(process.cwd(), argument) for argument in process.cmdline()[1:]]
    return []


def _is_file(path: Path) -> bool:
    # A title may hold what no path can.
    with suppress(OSError, ValueError):
        return path.is_file()
    return False


def _parts(window: Window) -> list[str]:
    return plain_title(window.title).split(" - ")


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
