"""A real desktop for tests: Xvfb, a window manager, the accessibility bus and Chromium, worked by xdotool.

Playwright only starts the browser and says where things are. All input goes through the X server.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

import psutil
import pytest

from recreplay_core.recorder import Status
from tests.support import program, unavailable

PATIENCE_SECONDS = 90
_SPARE_KEY = 97
_CHROMIUM_FLAGS = ["--force-renderer-accessibility", "--window-position=0,0", "--window-size=1200,800", "--disable-gpu"]


def until(condition, what="a condition"):
    """The condition's first true value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


class Desktop:
    """Use it in `with`. Nothing is changed in this process's environment: `env` is for programs on the desktop."""

    def __enter__(self):
        if sys.platform != "linux":
            pytest.skip("the virtual desktop needs Linux")
        from Xlib.display import Display

        from recreplay_core.recorder.linux import LinuxBackend

        with ExitStack() as self._open:
            # Short, because sockets live in it.
            self.home = Path(self._open.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
            kept = {name: os.environ[name] for name in ("PATH", "RECREPLAY_WHISPER_MODEL") if name in os.environ}
            folders = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "RECREPLAY_HOME"), str(self.home))
            self.env = {**kept, **folders, "LANG": "C.UTF-8", "ACCESSIBILITY_ENABLED": "1"}
            screen = self.spawn(program("Xvfb"), "-displayfd", "1", "-noreset", "-screen", "0", "1280x900x24")
            self.env["DISPLAY"] = f":{screen.stdout.readline().strip()}"
            bus = self.spawn(program("dbus-daemon"), "--session", "--nofork", "--print-address")
            self.env["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
            self.spawn(program("openbox"))
            until(lambda: self.run(program("xdotool"), "get_num_desktops").returncode == 0, "the window manager")
            with patch.dict(os.environ, self.env):
                self._eyes = LinuxBackend()
                # xdotool borrows a key for a letter that has none, and may give it back before the app has read it.
                keyboard = Display()
                keyboard.change_keyboard_mapping(_SPARE_KEY, [(ord("é"), ord("É"))])
                keyboard.sync()
                keyboard.close()
            self._open = self._open.pop_all()
        return self

    def __exit__(self, *_):
        self._open.close()

    def spawn(self, *command, stderr=subprocess.DEVNULL):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": stderr}
        process = self._open.enter_context(subprocess.Popen(command, env=self.env, text=True, **pipes))
        self._open.callback(_end, process)
        return process

    def run(self, *command):
        return subprocess.run(command, env=self.env, text=True, capture_output=True, timeout=PATIENCE_SECONDS)

    def recreplay(self, *arguments):
        return self.run(sys.executable, "-m", "recreplay_core", *map(str, arguments))

    def xdotool(self, *arguments):
        self.run(program("xdotool"), *map(str, arguments)).check_returncode()

    def browse(self, url):
        try:
            from playwright.sync_api import sync_playwright
        except ImportError:
            unavailable("playwright is not installed")
        profile = self.home / "chromium"
        (profile / "Default").mkdir(parents=True)
        # Its offer to save a password would cover the page.
        (profile / "Default/Preferences").write_text('{"credentials_enable_service": false}')
        browser = self._open.enter_context(sync_playwright()).chromium.launch_persistent_context(
            profile,
            executable_path=program("chromium", "chromium-browser", "google-chrome"),
            headless=False,
            no_viewport=True,
            args=_CHROMIUM_FLAGS,
            env=self.env,
        )
        self._open.callback(browser.close)
        self.page = browser.pages[0]
        self.page.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.page.goto(url)
        title = self.page.title()
        until(lambda: title in self.run("xdotool", "getactivewindow", "getwindowname").stdout, "the browser's window")

    def start_recorder(self, folder, *options):
        command = sys.executable, "-m", "recreplay_core", "record", "--out", str(folder), *options
        process = self.spawn(*command, stderr=subprocess.PIPE)
        until(lambda: process.poll() is not None or self._is_recording(process), "the recorder to start")
        assert process.poll() is None, process.stderr.read()
        return process

    @contextmanager
    def recording(self, folder, *options):
        process = self.start_recorder(folder, *options)
        self.catch_up()
        yield
        self.catch_up()
        self.recreplay("record", "--stop").check_returncode()
        assert process.wait(PATIENCE_SECONDS) == 0, process.stderr.read()

    def status(self):
        with suppress(FileNotFoundError):
            return Status.model_validate_json((self.home / "status.json").read_text())

    def catch_up(self):
        """Waits until the recorder has looked at the screen as it is now, as it has between a person's actions."""
        now = time.time()
        until(lambda: self.status().caught_up_at > now, "the recorder to catch up")

    def click(self, locator, times=1):
        self.point_at(locator)
        self.xdotool("click", "--repeat", times, "--delay", 30, 1)

    def point_at(self, locator):
        box = locator.bounding_box()
        border = self.page.evaluate("(outerWidth - innerWidth) / 2")
        left, top = self.page.evaluate("b => [screenX + b, screenY + outerHeight - innerHeight - b]", border)
        point = round(left + box["x"] + box["width"] / 2), round(top + box["y"] + box["height"] / 2)
        label = locator.evaluate("control => (control.labels?.[0] ?? control).innerText.trim()")
        self.xdotool("mousemove", *point)
        self._await_tree(lambda: self._eyes.at(point), lambda element: element.title == label)

    def follow(self, role, name):
        """Clicks a link or a button, and waits for the page that it leads to."""
        with self.page.expect_navigation():
            self.click(self.page.get_by_role(role, name=name, exact=True))
        self._await_page()

    def enter(self, label):
        field = self.page.get_by_label(label, exact=True)
        self.click(field)
        self._await_tree(self._eyes.focus, lambda element: element.title == label or element.role == "AXMenuItem")
        return field

    def fill(self, label, text):
        field = self.enter(label)
        if field.input_value():
            self.xdotool("key", "ctrl+a")
        self.xdotool("type", "--delay", 25, text)
        self._await_value(field, text)

    def paste(self, label, text):
        field = self.enter(label)
        self.xdotool("key", "ctrl+v")
        self._await_value(field, text)

    def choose(self, label, option):
        field = self.enter(label)
        until(lambda: field.evaluate("field => field.matches(':open')"), f"the options of {label}")
        self.xdotool("type", option[:2])
        self._await_tree(self._eyes.focus, lambda element: option in (element.title, element.value))
        self.xdotool("key", "Return")
        self._await_value(field, option)

    def tick(self, label):
        field = self.enter(label)
        until(field.is_checked, f"a tick in {label}")
        self._await_tree(self._eyes.focus, lambda element: element.value == "1")

    def copy(self, word):
        self.click(self.page.get_by_text(word, exact=True), times=2)
        until(lambda: self.page.evaluate("String(getSelection())").strip() == word, "the selection")
        self.catch_up()
        self.xdotool("key", "ctrl+c")
        self.await_clipboard(word)

    def await_clipboard(self, word):
        until(lambda: word in self.run(program("xclip"), "-o", "-selection", "clipboard").stdout, "the clipboard")
        self.catch_up()

    def submit(self):
        with self.page.expect_navigation():
            self.xdotool("key", "Return")
        self._await_page()

    def _await_value(self, field, text):
        until(lambda: field.input_value() == text, "the field's value")
        self._await_tree(self._eyes.focus, lambda element: element.value == text or element.subrole)

    def _await_page(self):
        self._await_tree(self._eyes.focus, lambda element: element.title == self.page.title())

    def _await_tree(self, look, is_expected):
        """Waits until the accessibility tree, which lags behind the page, shows something, and the recorder sees it."""

        def shows():
            with suppress(TimeoutError):
                return (element := look().element) and is_expected(element)

        until(shows, "the accessibility tree")
        self.catch_up()

    def _is_recording(self, process):
        return (status := self.status()) and status.pid == process.pid


def _end(process):
    with suppress(psutil.NoSuchProcess):
        for child in psutil.Process(process.pid).children(recursive=True) if process.poll() is None else ():
            child.kill()
    process.terminate()
