"""Lets CI install exactly the recreplay that is running. It is on no package index, so a version would not do."""

import hashlib
import io
import json
from base64 import urlsafe_b64encode
from importlib.metadata import Distribution, distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import recreplay_core
from recreplay_core import __version__

_COMMENT = f"# recreplay {__version__}, pinned so that an upgrade does not look like a regression of yours.\n"
_UNIX = 3
"""The zip format's number for the system that made a file."""
_WHEEL = b"Wheel-Version: 1.0\nGenerator: recreplay\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def pinning_files(suite: str) -> dict[str, bytes]:
    """A requirements.txt that names a git commit; or, if CI could not reach the source, a wheel that comes with it."""
    installed = distribution("recreplay")
    if requirement := git_requirement(installed.read_text("direct_url.json") or "{}"):
        return {f"{suite}/requirements.txt": f"{_COMMENT}{requirement}\n".encode()}
    wheel = f"{suite}/vendor/recreplay-{__version__}-py3-none-any.whl"
    return {f"{suite}/requirements.txt": f"{_COMMENT}./{wheel}\n".encode(), wheel: _wheel_of(installed)}


def git_requirement(direct_url: str) -> str | None:
    """`direct_url` is the installer's record of where a package came from (PEP 610)."""
    origin = json.loads(direct_url)
    if origin.get("vcs_info", {}).get("vcs") != "git" or origin["url"].startswith("file:"):
        return None
    inside = f"#subdirectory={origin['subdirectory']}" if origin.get("subdirectory") else ""
    return f"recreplay @ git+{origin['url']}@{origin['vcs_info']['commit_id']}{inside}"


def _wheel_of(installed: Distribution) -> bytes:
    package, info = Path(recreplay_core.__file__).parent, f"recreplay-{__version__}.dist-info"
    paths = sorted(path for path in package.rglob("[!.]*") if path.is_file() and "__pycache__" not in path.parts)
    files = {path.relative_to(package.parent).as_posix(): path.read_bytes() for path in paths}
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        files[f"{info}/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{info}/WHEEL"] = _WHEEL
    record = [f"{name},sha256={_digest(content)},{len(content)}\n" for name, content in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            # A bare ZipInfo has a fixed date, so the same code gives the same bytes on every system.
            entry = ZipInfo(name)
            entry.create_system = _UNIX
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()


def _digest(content: bytes) -> str:
    return urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
