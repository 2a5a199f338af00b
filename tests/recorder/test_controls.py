"""The indicator and the stop key: their logic, the Mac's bar on the fake, and the X11 bar for real."""

import os
import subprocess
import sys
import time
from unittest.mock import patch

import pytest

from evals.apps.helpdesk import Helpdesk
from recreplay_core.recorder import platforms
from recreplay_core.recorder.backend import Key, Move, Press, Release
from recreplay_core.recorder.indicator import Indicator
from recreplay_core.recording import Kind, read_recording
from recreplay_core.recording.screens import raw_frames
from tests.desktop import PATIENCE_SECONDS, Desktop, until
from tests.recorder import on_a_mac
from tests.support import program

mac = on_a_mac.mac
# On the fake Mac's screen.
TIME, STOP, CANCEL, ELSEWHERE = (620, 760), (720, 760), (820, 760), (720, 400)
BAR_RED, PAINT = (197, 34, 31), (128, 128, 128)


class Shown:
    def __init__(self, open_bar=platforms.open_bar):
        self.passed, self.endings, self.warnings = [], [], []
        self.indicator = Indicator(open_bar, self.passed.append, self.endings.append, self.warnings.append)
        self.indicator.show("1:05")

    def click(self, position, after=0.0, released_at=None):
        moment = time.time() + after
        for item in Move(position), Press(position, time=moment), Release(released_at or position, time=moment):
            self.indicator.report(item)
        self.indicator.show("1:05")


def words(mac):
    return [label.given["setStringValue_"][0] for label in mac.cocoa.labels]


def test_the_macs_panel_lies_above_the_dock_and_a_click_on_the_time_moves_it(mac):
    mac.cocoa.waiting.append("a click")
    shown, panel = Shown(), mac.cocoa.panel.given
    assert words(mac) == ["REC 1:05", "Stop", "Cancel"] and not mac.cocoa.waiting
    assert panel["setFrame_display_"][0] == ((576, 70 + 56), (288, 24))
    shown.click(TIME)
    assert panel["setFrame_display_"][0] == ((576, 900 - 25 - 56 - 24), (288, 24))
    assert (shown.passed, shown.endings, shown.warnings) == ([], [], [])
    shown.click(STOP)
    assert len(shown.passed) == 3 and not shown.endings


def test_stop_needs_a_whole_click_and_is_not_recorded(mac):
    shown = Shown()
    shown.click(STOP, released_at=ELSEWHERE)
    assert not shown.endings
    shown.click(STOP)
    assert (shown.passed, shown.endings) == ([], ["stopped"])


@pytest.mark.parametrize(("pause", "endings"), [(0.0, []), (2.0, ["cancelled"]), (60.0, [])])
def test_cancel_discards_only_on_a_second_deliberate_click(mac, pause, endings):
    shown, moment = Shown(), time.time()
    for when in moment, moment + pause:
        shown.indicator.report(Press(CANCEL, time=when))
        shown.indicator.report(Release(CANCEL, time=when))
    assert shown.endings == endings


def test_cancel_asks(mac):
    Shown().click(CANCEL, after=PATIENCE_SECONDS)
    assert words(mac)[-1] == "Discard?"


def test_with_no_bar_the_recording_goes_on_and_the_key_still_stops_it():
    shown = Shown(lambda: 1 / 0)
    near_miss = Key("s", ("control", "shift"))
    shown.indicator.report(near_miss)
    shown.indicator.report(Key("s", ("control", "option", "shift")))
    shown.indicator.show("1:06")
    assert (shown.passed, shown.endings) == ([near_miss], ["stopped"])
    assert shown.warnings == ["the indicator cannot be shown (ZeroDivisionError). Stop with Ctrl-Alt-Shift-S."]


@pytest.fixture
def desktop():
    with Desktop() as running:
        yield running


def front_window(desktop):
    from recreplay_core.recorder.linux.stacking import windows

    with patch.dict(os.environ, desktop.env):
        return windows()[0]


def point_at_part(desktop, index):
    left, top, width, height = front_window(desktop).bounds
    desktop.xdotool("mousemove", left + width * (2 * index + 1) // 6, top + height // 2)


def kinds(folder):
    return {event.kind for event in read_recording(folder).events} - {Kind.STARTED, Kind.ENDED, Kind.WINDOW}


def test_it_stays_above_a_browser_and_is_in_neither_the_events_nor_the_frames(desktop, tmp_path):
    from PIL import Image

    def pictures():
        return [Image.open(frame.file) for frame in raw_frames(read_recording(folder))]

    def colours_at_the_bar(picture):
        return {colour for _, colour in picture.crop((left, top, left + width, top + height)).getcolors(width * height)}

    def shows_the_page_but_not_the_bar(picture):
        return (
            colours_at_the_bar(picture) == {PAINT} and picture.crop((0, top + height, 1000, 700)).getcolors(2) is None
        )

    recorder = desktop.start_recorder(folder := tmp_path / "task", "--frames")
    point_at_part(desktop, 0)
    desktop.xdotool("click", 1)
    with Helpdesk() as app:
        desktop.browse(f"{app.url}/tickets/5117")
        until(lambda: front_window(desktop).app == "recreplay", "the indicator to be on top")
        left, top, width, height = front_window(desktop).bounds
        # The first frame may be of the window before the browser has drawn in it.
        until(lambda: any(map(shows_the_page_but_not_the_bar, pictures())), "a frame of the page")
        point_at_part(desktop, 1)
        desktop.xdotool("click", 1)
        assert recorder.wait(PATIENCE_SECONDS) == 0
        assert desktop.page.evaluate("document.hasFocus()")
    assert (desktop.status().end_reason, desktop.status().warnings, kinds(folder)) == ("stopped", [], set())
    assert not any(BAR_RED in colours_at_the_bar(picture) for picture in pictures())


def test_the_key_stops_it_and_reaches_no_app(desktop, tmp_path):
    desktop.browse("data:text/html,<title>Keys</title><body onkeydown='document.body.append(event.code)'>")
    desktop.xdotool("mousemove", 600, 400, "click", 1)
    recorder = desktop.start_recorder(tmp_path / "task")
    desktop.xdotool("key", "ctrl+alt+shift+s")
    assert recorder.wait(PATIENCE_SECONDS) == 0
    desktop.xdotool("key", "z")
    until(lambda: "KeyZ" in desktop.page.inner_text("body"), "a later key")
    assert "KeyS" not in desktop.page.inner_text("body") and kinds(tmp_path / "task") == set()


def test_cancel_discards_the_recording(desktop, tmp_path):
    recorder = desktop.start_recorder(tmp_path / "task")
    point_at_part(desktop, 2)
    until(lambda: desktop.xdotool("click", 1, "sleep", 1) or recorder.poll() is not None, "the recorder to end")
    assert desktop.status().end_reason == "cancelled" and not (tmp_path / "task/events.jsonl").exists()


def test_cancel_ends_the_self_test_with_a_plain_message(desktop):
    desktop.env["BROWSER"] = program("true")
    doctor = desktop.spawn(sys.executable, "-m", "recreplay_core", "doctor", "--self-test", stderr=subprocess.PIPE)
    until(desktop.status, "the self-test to start")
    desktop.recreplay("record", "--cancel")
    assert doctor.communicate(timeout=PATIENCE_SECONDS)[1].endswith("error: the self-test was cancelled.\n")
