"""A virtual desktop: Xvfb, a window manager and the accessibility bus. All input goes through the X server."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self
from unittest.mock import patch

import psutil

from evals.testbed.waiting import PATIENCE_SECONDS, TestBedError, end_with_children, until
from recreplay_core.recorder import Status

DEBIAN = "xvfb wmctrl xdotool xclip openbox dbus at-spi2-core fonts-dejavu-core".split()
HOME_PREFIX = "home-"
# Keys come as fast as a quick typist's.
_KEY_DELAY_MS = 40
_SPARE_KEY = 97


class Desktop:
    """Use it in `with`. Nothing is changed in this process's environment: `env` is for programs on the desktop."""

    def __init__(self) -> None:
        self.before_input: Callable[[], None] = lambda: None

    def __enter__(self) -> Self:
        from Xlib.display import Display

        from recreplay_core.recorder.linux import LinuxBackend
        from recreplay_core.recorder.linux.bus import Bus

        with ExitStack() as self.running:
            # Short, because sockets live in it.
            home = tempfile.TemporaryDirectory(prefix=HOME_PREFIX, ignore_cleanup_errors=True)
            self.home = Path(self.running.enter_context(home))
            kept = {name: os.environ[name] for name in ("PATH", "RECREPLAY_WHISPER_MODEL") if name in os.environ}
            folders = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "RECREPLAY_HOME"), str(self.home))
            self.env = {**kept, **folders, "LANG": "C.UTF-8", "ACCESSIBILITY_ENABLED": "1", "SHELL": "/bin/bash"}
            screen = self.spawn("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x900x24")
            self.env["DISPLAY"] = f":{screen.stdout.readline().strip()}"
            bus = self.spawn("dbus-daemon", "--session", "--nofork", "--print-address")
            self.env["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
            self.spawn("openbox")
            until(lambda: self.run("xdotool", "get_num_desktops").returncode == 0, "the window manager")
            with patch.dict(os.environ, self.env):
                self.eyes, self.bus = LinuxBackend(), Bus()
                # xdotool borrows a key for a letter that has none, and may give it back before the app has read it.
                keyboard = Display()
                keyboard.change_keyboard_mapping(_SPARE_KEY, [(ord("é"), ord("É"))])
                keyboard.sync()
                keyboard.close()
            self.running = self.running.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self.close_launched()
        self.running.close()

    def close_launched(self) -> None:
        """Ends the programs that a replay started on this desktop, which are no children of ours."""
        ours = {process.pid for process in psutil.Process().children(recursive=True)}
        owners = self.run("xdotool", "search", "--onlyvisible", "--name", ".", "getwindowpid", "%@").stdout
        for pid in set(map(int, owners.split())) - ours:
            with suppress(psutil.Error):
                if (process := psutil.Process(pid)).environ().get("HOME") == str(self.home):
                    process.kill()
                    until(lambda: not process.is_running() or process.status() == psutil.STATUS_ZOMBIE)

    def spawn(self, *command: str | Path, stderr: int = subprocess.DEVNULL) -> subprocess.Popen[str]:
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": stderr}
        process = subprocess.Popen(command, env=self.env, cwd=self.home, encoding="utf-8", **pipes)
        self.running.enter_context(process)
        self.running.callback(end_with_children, process)
        return process

    def run(self, *command: object) -> subprocess.CompletedProcess[str]:
        words = list(map(str, command))
        return subprocess.run(words, env=self.env, encoding="utf-8", capture_output=True, timeout=PATIENCE_SECONDS)

    def recreplay(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        return self.run(sys.executable, "-m", "recreplay_core", *arguments)

    def xdotool(self, *arguments: object) -> None:
        if arguments[0] in ("click", "key", "type", "mousedown"):
            self.before_input()
        self.run("xdotool", *arguments).check_returncode()

    def type(self, text: str) -> None:
        self.xdotool("type", "--delay", _KEY_DELAY_MS, "--", text)

    def run_in_shell(self, command: str) -> None:
        """Types it into the recorded shell, and waits for it to end."""
        recorded = self.status().events
        self.type(f"{command}\n")
        until(lambda: self.status().events > recorded, f"{command} to end")

    def front_title(self) -> str:
        return self.run("xdotool", "getactivewindow", "getwindowname").stdout.strip()

    def await_window(self, title: str) -> None:
        until(lambda: title in self.front_title(), f"the window {title}")
        self.catch_up()

    def switch_to(self, title: str) -> None:
        until(lambda: self.run("xdotool", "search", "--onlyvisible", "--name", title, "windowactivate").returncode == 0)
        self.await_window(title)

    def await_clipboard(self, word: str) -> None:
        until(lambda: word in self.run("xclip", "-o", "-selection", "clipboard").stdout, "the clipboard")
        self.catch_up()

    def start_recorder(self, folder: Path, *options: str) -> subprocess.Popen[str]:
        """With --shell, it runs in a terminal of its own."""
        terminal = ["xterm", "-e"] if "--shell" in options else []
        command = *terminal, sys.executable, "-m", "recreplay_core", "record", "--out", folder, *options
        process = self.spawn(*command, stderr=subprocess.PIPE)
        until(lambda: process.poll() is not None or self._is_recording(folder), "the recorder to start")
        if process.poll() is not None:
            raise TestBedError(f"the recorder did not start: {process.stderr.read()}")
        return process

    @contextmanager
    def recording(self, folder: Path, *options: str) -> Iterator[None]:
        process = self.start_recorder(folder, *options)
        try:
            self.catch_up()
            yield
            self.catch_up()
        finally:
            self.recreplay("record", "--stop")
        if process.wait(PATIENCE_SECONDS):
            raise TestBedError(f"the recorder failed: {process.stderr.read()}")

    def status(self) -> Status | None:
        with suppress(FileNotFoundError):
            return Status.model_validate_json((self.home / "status.json").read_bytes())
        return None

    def catch_up(self) -> None:
        """Waits until a running recorder has looked at the screen as it is now, as between a person's actions."""
        now = time.time()
        until(lambda: not (it := self.status()) or it.end_reason or it.caught_up_at > now, "the recorder to catch up")

    def _is_recording(self, folder: Path) -> bool:
        status = self.status()
        return bool(status and status.folder == folder and not status.end_reason)
