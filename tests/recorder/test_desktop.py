"""The real recorder on a real, virtual desktop."""

import shutil
import sys
from collections import Counter

import psutil
import pytest

from evals.apps.expenses import PASSWORD, Expenses
from evals.apps.helpdesk import Helpdesk
from recreplay_core import recorder
from recreplay_core.recorder.doctor import SELF_TEST_PAGE
from recreplay_core.recording import Kind, read_recording
from recreplay_core.recording.screens import raw_frames
from recreplay_core.recording.summary import summarise
from tests.demos import record_demo
from tests.desktop import PATIENCE_SECONDS, Desktop, until
from tests.support import program

EXPENSES = f"""
title = "Sign in and file two expenses against a project"
truth = "Signed in, copied the code PRJ4471, and filed two expenses with it."
fixture = "../../fixtures/expenses"

[rubric]
intent = [["expense"], ["file", "add", "enter", "create", "save", "submit", "record"]]
order = [["sign"], ["PRJ4471"], ["Northline Rail"], ["save"]]
mentions = [["84.20"], ["Travel"], ["Café Marlow"], ["23.75"], ["Meals"]]
secrets = ["{PASSWORD}"]
threshold = 1.0
"""


@pytest.fixture
def desktop():
    with Desktop() as desktop:
        yield desktop


def test_a_task_in_chromium_becomes_a_scenario_that_passes_its_rubric(cli, tmp_path):
    with Expenses() as app:
        record_demo("expenses", app, tmp_path / "recording")
    assert [expense["amount"] for expense in app.saved] == ["84.20", "23.75"]
    (scenarios := tmp_path / "evals/scenarios").mkdir(parents=True)
    added = cli("fixture", "add", tmp_path / "recording", "--name", "expenses", "--suite", scenarios.parent)
    assert "1 PASSWORD" in added.out
    (scenarios / "expenses.toml").write_text(EXPENSES, encoding="utf-8")
    evaluated = cli("eval", scenarios.parent, "--out", tmp_path / "reports")
    assert evaluated.code == 0, evaluated.out
    written = [file for file in tmp_path.rglob("*") if file.is_file() and file.parent != scenarios]
    assert [file for file in written if PASSWORD.encode() in file.read_bytes()] == []


def test_a_burst_of_a_thousand_inputs_loses_none_and_no_process_is_left(desktop, monkeypatch, tmp_path):
    for name, value in desktop.env.items():
        monkeypatch.setenv(name, value)
    started = recorder.start(tmp_path / "burst")
    try:
        desktop.xdotool("mousemove", 300, 300, "click", "--repeat", 500, "--delay", 0, 1)
        desktop.xdotool("key", "--repeat", 500, "--delay", 0, "ctrl+j")
    finally:
        ended = recorder.stop()
    counts = Counter(event.kind for event in read_recording(ended.folder).events)
    assert (counts[Kind.CLICK], counts[Kind.SHORTCUT]) == (500, 500)
    until(lambda: not psutil.pid_exists(started.pid), "the recorder to exit")


def test_menus_drags_and_frames(desktop, tmp_path):
    with Helpdesk() as app:
        desktop.browse(f"{app.url}/tickets/5117")
        link = desktop.page.get_by_role("link", name="Tickets")
        with desktop.recording(folder := tmp_path / "task", "--frames"):
            until(lambda: raw_frames(read_recording(folder)), "a frame")
            desktop.point_at(link)
            desktop.xdotool("mousedown", 1)
            desktop.point_at(desktop.page.get_by_role("button"))
            desktop.xdotool("mouseup", 1)
            desktop.point_at(desktop.page.get_by_role("heading"))
            desktop.xdotool("click", 3)
    recorded = list(map(summarise, read_recording(folder).events))
    assert "drag Link “Tickets” to Button “Update ticket”" in recorded
    assert any(line.startswith("right-click") and "Ticket 5117" in line for line in recorded)
    assert {frame.file.stat().st_mode & 0o077 for frame in raw_frames(read_recording(folder))} == {0}


def test_the_self_test_passes_when_its_page_is_followed(desktop):
    desktop.browse(SELF_TEST_PAGE.as_uri())
    desktop.env["BROWSER"] = shutil.which("true")
    doctor = desktop.spawn(sys.executable, "-m", "recreplay_core", "doctor", "--self-test")
    until(desktop.status, "the self-test to start")
    desktop.fill("Type the word maple", "maple")
    desktop.xdotool("key", "ctrl+a", "ctrl+c")
    desktop.await_clipboard("maple")
    desktop.fill("Type open and sesame, joined by a hyphen", "open-sesame")
    desktop.click(desktop.page.get_by_role("button"))
    said = doctor.communicate(timeout=PATIENCE_SECONDS)[0]
    assert said.endswith("The self-test passed.\n"), said
    assert desktop.status() is None


@pytest.mark.parametrize(
    ("shell", "prompts"),
    [
        (
            "bash --norc",
            ["read -s", "read -s -n 40", "read -s -e", f"{sys.executable} -c 'import tty; tty.setraw(0); input()'"],
        ),
        ("zsh -f", ["read -s", "read -s -k 40"]),
    ],
    ids=["bash", "zsh"],
)
def test_xterm_is_seen_to_echo_at_a_shells_prompt_and_never_where_input_is_hidden(desktop, shell, prompts):
    for number, prompt in enumerate(prompts):
        desktop.spawn(program("xterm"), "-title", f"Shell {number}", "-e", *shell.split())
        desktop.await_window(f"Shell {number}")
        desktop.type(f"touch ready-{number}\n")
        until((desktop.home / f"ready-{number}").exists)
        until(lambda: all(desktop.eyes.focus().echoes for _ in range(20)), "the prompt")
        desktop.type(f"{prompt}\n")
        until(lambda: not desktop.eyes.focus().echoes, prompt)


@pytest.mark.parametrize(("pid", "app"), [(7, "Writer"), (8, "Office")])
def test_a_dialog_is_of_its_documents_app_if_one_program_shows_both(desktop, monkeypatch, pid, app):
    from Xlib import X, Xatom, display

    from recreplay_core.recorder.linux.x11 import Screen

    monkeypatch.setenv("DISPLAY", desktop.env["DISPLAY"])
    monkeypatch.setenv("XAUTHORITY", desktop.env.get("XAUTHORITY", ""))
    connection = display.Display()
    document, dialog = (connection.screen().root.create_window(0, 0, 200, 100, 0, X.CopyFromParent) for _ in range(2))
    dialog.set_wm_transient_for(document)
    for window, name, owner in ((document, "Writer", 7), (dialog, "Office", pid)):
        window.set_wm_class(name.lower(), name)
        window.set_wm_name(f"Of {name}")
        window.change_property(connection.get_atom("_NET_WM_PID"), Xatom.CARDINAL, 32, [owner])
        window.map()
        connection.sync()
        desktop.await_window(f"Of {name}")
    assert Screen().active_window().app == app
