"""Replay in a real editor, through cua-driver, on a virtual desktop."""

import sys
from functools import partial

import pytest

from recreplay_core.skills.replay.desktop.cua_client import NO_NETWORK
from tests.skills.replay.pages import NAME, SAVE, fill, form, opened, save, step
from tests.support import program

TEXT = "debug = true\n" + "a long line of the file\n" * 400
RECORD_A_TRAJECTORY = """
import asyncio, sys
from recreplay_core.skills.replay.desktop.cua_client import open_cua

async def main():
    async with open_cua(20) as cua:
        window = (await cua.windows())[0]
        await cua.call("start_recording", output_dir=sys.argv[1], state_timeout_ms=20000)
        await cua.send("type_text", window, text="x")
        await cua.send("hotkey", window, keys=["ctrl", "s"])
        await cua.call("stop_recording")

asyncio.run(main())
"""


def in_editor(kind, label="", value="", effect="write", **more):
    return step(kind, label, value, effect, "desktop", app="Mousepad", **more)


OPEN, CTRL_S = in_editor("open", value="{{file}}", effect="read"), in_editor("press", value="control+s")
APPEND = in_editor("fill", value="{{text}}", role="textbox", edit="append")


@pytest.fixture
def desktop(screen):
    screen.file = screen.home / "notes.txt"
    screen.file.write_text(TEXT, encoding="utf-8")
    screen.start("mousepad", screen.file)
    return screen


@pytest.fixture
def play(desktop):
    return partial(desktop.replay, file=desktop.file)


def test_a_text_is_edited_in_place_and_no_connection_is_opened(play, desktop, tmp_path):
    swap = in_editor("fill", value="debug = false", role="textbox", edit="swap", old="debug = true")
    trace = (program("strace"), "-f", "--seccomp-bpf", "-e", "trace=socket", "-o", tmp_path / "trace")
    assert not desktop.env.keys() & NO_NETWORK.keys()
    done = play([OPEN, swap, APPEND, CTRL_S], "--yes", before=trace, text="Zoë books the room.")
    assert done.returncode == 0, done.stdout + done.stderr
    assert desktop.file.read_text(encoding="utf-8") == TEXT.replace("true", "false") + "Zoë books the room."
    sockets = (tmp_path / "trace").read_text(encoding="utf-8")
    assert "AF_UNIX" in sockets and "AF_INET" not in sockets


def test_nothing_is_typed_in_a_dry_run_or_without_a_yes(play, desktop):
    assert play([OPEN, APPEND, CTRL_S], "--dry-run", text="x").returncode == 0
    refused = play([OPEN, APPEND, CTRL_S], text="x")
    assert (refused.returncode, "No step that changes anything was sent" in refused.stdout) == (1, True)
    assert not desktop.front_title().startswith("*")


def test_a_menu_and_its_dialog_are_used_and_an_unforeseen_question_stops_the_run(play, desktop):
    in_dialog = {"dialog": "Save As"}
    steps = [
        OPEN,
        in_editor("menu", "File > Save As...", effect="read"),
        in_editor("fill", "Name", "{{name}}", "read", role="textbox", **in_dialog),
        in_editor("click", "Save", role="button", **in_dialog),
    ]
    done = play(steps, "--yes", name="copy.txt")
    assert (done.returncode, (desktop.home / "copy.txt").exists()) == (0, True), done.stdout
    done = play(steps, "--yes", name="notes.txt", file=desktop.home / "copy.txt")
    assert (done.returncode, "already exists" in done.stdout) == (1, True), done.stdout


def test_one_skill_carries_a_value_from_the_desktop_to_a_command_and_the_browser(play, desktop, site):
    site.pages["/"] = form(NAME, SAVE)
    steps = [
        OPEN,
        in_editor("copy", role="textbox", effect="read", output="text"),
        step("run", value="echo {{text}} | head -c 5", surface="terminal", output="word"),
        opened(),
        fill(value="{{word}}"),
        save(),
    ]
    done = play(steps, "--yes", site=site.url)
    assert (done.returncode, site.posts) == (0, ["name=debug"]), done.stdout + done.stderr


def test_a_trajectory_is_repeated_and_its_states_compared(desktop, tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    assert desktop.run(sys.executable, "-c", RECORD_A_TRAJECTORY, old).returncode == 0
    assert desktop.recreplay("replay", old).returncode == 1
    done = desktop.recreplay("replay", old, "--yes", "--out", new)
    assert (done.returncode, desktop.file.read_text(encoding="utf-8")) == (0, f"xx{TEXT}"), done.stdout
    assert desktop.recreplay("diff", old, old).returncode == 0
    parted = desktop.recreplay("diff", old, new)
    assert (parted.returncode, "After turn-00001 (type_text)" in parted.stdout) == (1, True)
