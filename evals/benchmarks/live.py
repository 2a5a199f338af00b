"""The cases that need other programs. None touches the user's own desktop, scheduler or browser profile."""

import json
import os
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle, islice
from pathlib import Path

from evals.benchmarks import inputs, offline
from evals.benchmarks.timing import OUT, Case, Cost, FailedError, Program, Skipped, cost_of, python, recreplay
from recreplay_core.media.speech import AUDIO, MODEL_VARIABLE

_WITHOUT_A_DESKTOP = """
from recreplay_core.cli.app import main
from recreplay_core.recorder import backend, session
session.open_backend = backend.NoDesktop
main()
"""
_DESKTOP_PROGRAMS = ("Xvfb", "dbus-daemon", "openbox", "xdotool", "mousepad")
_TYPED = "Now I copy the next order from the sheet and save it in the form. "
_ACTS = ("First I look for", "Now we have to check", "My manager will sign", "Please do not forget", "Then I print")
_ACTS += ("It takes a while to open", "Every Friday we send")
_FIELDS = ("Name", "Town", "Amount")
_INPUTS = "".join(f"<p><label>{name} <input id={name} name={name}></label>" for name in _FIELDS)
_FORM = f"<title>New contact</title><form method=post action=/save>{_INPUTS}<button>Save</button></form>"


def record(scratch: Path) -> Iterator[Case | Skipped]:
    """The wall time is mostly that of the typing."""
    for size in (3, 100, 1_000):
        typed = "".join(f"echo order {number}\n" for number in range(size))
        shell = {"SHELL": shutil.which("bash") or "bash", "HOME": str(scratch)}
        recorder = python(_WITHOUT_A_DESKTOP, "record", "--shell", "--out", OUT, stdin=typed, env=shell)
        yield Case(f"record --shell, {size:,} commands", recorder)
    if sys.platform != "linux" or not all(map(shutil.which, _DESKTOP_PROGRAMS)):
        yield Skipped("record, a desktop", f"Linux with {', '.join(_DESKTOP_PROGRAMS)}")
        return
    for size in (10, 100, 1_000):
        yield Case(f"record, {size:,} keys in an editor", partial(_record_typing, size))


def _record_typing(keys: int) -> Cost:
    # Late, because a child's peak memory is never below this process's.
    from evals.testbed.desktop import Desktop

    with Desktop() as desktop:
        desktop.spawn("mousepad")
        desktop.await_window("Mousepad")
        began, recorder = time.perf_counter(), desktop.start_recorder(desktop.home / "recording")
        desktop.xdotool("type", "--delay", 10, (_TYPED * keys)[:keys])
        desktop.catch_up()
        desktop.recreplay("record", "--stop")
        cost = cost_of(recorder, began)
        if recorder.returncode:
            raise FailedError(f"exit {recorder.returncode}\n{recorder.stderr.read()}")
        return cost


def transcribe(scratch: Path) -> Iterator[Case | Skipped]:
    if not (os.environ.get(MODEL_VARIABLE) and shutil.which("espeak-ng")):
        yield Skipped("transcribe", f"espeak-ng, and a model in ${MODEL_VARIABLE}")
        return
    for size in (1, 3, 30):
        folder = inputs.write_recording(scratch / f"narrated-{size}", inputs.repeated, offline.SIZES[0])
        (folder / AUDIO).mkdir()
        clip = folder / AUDIO / f"{inputs.START * 1000}.wav"
        # Whisper takes the same words said again for a fault of its own, and starts over.
        speech = " ".join(f"{act} the {thing}." for act, thing in islice(zip(cycle(_ACTS), cycle(inputs.THINGS)), size))
        subprocess.run(["espeak-ng", "-v", "en-us", "-s", "135", "-w", clip, speech], check=True)
        yield Case(f"transcribe, {size} remarks", recreplay("transcribe", folder, "--language", "en"))


def replay(scratch: Path) -> Iterator[Case | Skipped]:
    """The CPU time and memory leave out much of the browser's."""
    if not any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))):
        yield Skipped("replay", "Chromium")
        return
    with _form_site() as (url, saved):
        changes = [{"type": "change", "selectors": [f"aria/{name}", f"#{name}"], "value": name * 2} for name in _FIELDS]
        steps = [{"type": "navigate", "url": url}, *changes, {"type": "click", "selectors": ["aria/Save", "button"]}]
        (export := scratch / "contact.json").write_text(json.dumps({"title": "x", "steps": steps}), encoding="utf-8")
        recreplay("skill", "build", export, "--name", "contact")()
        for size in (1, 5, 50):
            rows = [",".join(_FIELDS).lower(), *(f"Person {row},Town {row},{100 + row}.50" for row in range(size))]
            (file := scratch / f"rows-{size}.csv").write_text("\n".join(rows), encoding="utf-8")
            batch = recreplay("replay", "contact", "--yes", "--restart", "--input", f"rows={file}")
            yield Case(f"replay, {size} rows of a three-field form", partial(_saving, batch, saved, size))
        yield Case("replay --dry-run", recreplay("replay", "contact", "--dry-run", "--input", f"rows={file}"))


def _saving(batch: Program, saved: list[bytes], rows: int) -> Cost:
    saved.clear()
    cost = batch()
    if len(saved) != rows or len(set(saved)) != rows:
        raise FailedError(f"{len(saved)} of {rows} rows saved")
    return cost


@contextmanager
def _form_site() -> Iterator[tuple[str, list[bytes]]]:
    """Its address, and the forms that it was sent."""
    saved: list[bytes] = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self._send(_FORM)

        def do_POST(self) -> None:
            saved.append(self.rfile.read(int(self.headers["Content-Length"])))
            self._send("<title>Contacts</title><p>Saved.")

        def log_message(self, *_: object) -> None:
            pass

        def _send(self, page: str) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(page.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", saved
        server.shutdown()


def schedule(scratch: Path) -> Iterator[Case]:
    """The system's scheduler is replaced by a program that does nothing."""
    (programs := scratch / "bin").mkdir()
    for name in ("systemctl", "launchctl"):
        (programs / name).symlink_to(shutil.which("true"))
    env = {"HOME": str(scratch), "XDG_CONFIG_HOME": str(scratch), "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    command = {"kind": "terminal.command", "terminal": {"command": "date", "cwd": str(scratch)}}
    folder = inputs.write_recording(scratch / "stamp", lambda _: iter([command]), 1)
    recreplay("skill", "build", folder, "--name", "stamp")()
    scheduling = partial(recreplay, "skill", "schedule", env=env)
    yield Case("skill schedule", scheduling("stamp", "--at", "09:00", "--on", "mon-fri", "--yes"))
    yield Case("skill schedule --run", scheduling("stamp", "--run"))
    yield Case("skill schedule --list", scheduling("--list"))
