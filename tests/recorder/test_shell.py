import os
import subprocess
import sys

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recreplay_core import recorder
from recreplay_core.recorder import recorded_shell
from recreplay_core.recorder.shell_marks import OUTPUT_LIMIT, Commands
from recreplay_core.recording import Kind, read_recording
from tests.desktop import PATIENCE_SECONDS, until
from tests.support import program

RECORD = """
import sys
from pathlib import Path
from recreplay_core.cli.app import main
from recreplay_core.recorder import backend, recorded_shell, session
session.open_backend = backend.NoDesktop
recorded_shell._HOOKS = Path(sys.argv.pop())
main()
"""


@pytest.fixture(params=["bash", "bash without PS0", "zsh"])
def start(request, tmp_path):
    """Starts `record --shell` with a user's start-up files that get in its way."""
    hooks, home = recorded_shell._HOOKS, tmp_path / "home"
    (home / "a folder").mkdir(parents=True)
    (home / ".bashrc").write_text("alias hi='echo hello'; HISTCONTROL=ignoreboth; PROMPT_COMMAND='false;'")
    (home / ".zshrc").write_text("alias hi='echo hello'; precmd() { false }; preexec_functions=()")
    if request.param == "bash without PS0":
        (tmp_path / "bashrc").write_text((hooks / "bashrc").read_text().replace(">= 5", ">= 99"))
        hooks = tmp_path
    if request.param == "bash that starts another shell":
        (home / ".bashrc").write_text("exec sh")
    environment = {**os.environ, "HOME": str(home), "ZDOTDIR": str(home), "LC_ALL": "C.UTF-8", "TERM": "xterm"}
    environment["SHELL"] = program(request.param.split()[0])
    command = [sys.executable, "-c", RECORD, "record", "--shell", "--out", tmp_path / "task", hooks]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, cwd=home) as process:
        yield process
        process.kill()


def commands(folder):
    return [event for event in read_recording(folder).events if event.kind == Kind.COMMAND]


def test_commands_come_with_folder_exit_status_and_output(start, tmp_path):
    typed = "hi\nhi\n\ncd 'a folder'\n echo oops >&2; sh -c 'exit 3'\nseq 20000 | cat\n"
    shown = start.communicate(typed.encode(), PATIENCE_SECONDS)[0]
    *short, long = commands(tmp_path / "task")
    assert [
        (each.text, each.terminal.cwd.split("/")[-1], each.terminal.exit_code, each.terminal.output) for each in short
    ] == [
        ("hi", "home", 0, "hello"),
        ("hi", "home", 0, "hello"),
        ("cd 'a folder'", "home", 0, ""),
        ("echo oops >&2; sh -c 'exit 3'", "a folder", 3, "oops"),
    ]
    assert long.terminal.output.startswith("1\n2\n") and long.terminal.output.endswith("19999\n20000")
    assert len(long.terminal.output) < 2 * OUTPUT_LIMIT
    assert b"(rec) " in shown and b"\r\n12345\r\n" in shown and b";end;" not in shown


@pytest.mark.parametrize("start", ["bash"], indirect=True)
def test_lines_that_are_pasted_together_are_each_a_command(start, tmp_path):
    start.communicate(b"\x1b[200~cd 'a folder'\rfalse\rhi\x1b[201~\n", PATIENCE_SECONDS)
    assert [(each.text, each.terminal.exit_code, each.terminal.output) for each in commands(tmp_path / "task")] == [
        ("cd 'a folder'", 0, ""),
        ("false", 1, ""),
        ("hi", 0, "hello"),
    ]


@pytest.mark.parametrize("start", ["bash"], indirect=True)
def test_commands_are_still_recorded_after_the_start_up_file_is_read_again(start, tmp_path):
    start.communicate(b"source ~/.bashrc\nhi\nhi\n false\n", PATIENCE_SECONDS)
    assert [(each.text, each.terminal.exit_code, each.terminal.output) for each in commands(tmp_path / "task")] == [
        ("source ~/.bashrc", 0, ""),
        ("hi", 0, "hello"),
        ("hi", 0, "hello"),
        ("false", 1, ""),
    ]


@pytest.mark.parametrize("start", ["bash that starts another shell"], indirect=True)
def test_a_shell_without_the_hooks_is_reported(start):
    start.communicate(b"echo unseen\n", PATIENCE_SECONDS)
    assert "no command was recorded" in recorder.status().warnings[0]


def test_a_stop_keeps_the_running_command_and_leaves_no_process_or_password(start, tmp_path):
    def send(line):
        start.stdin.write(line.encode() + b"\n")
        start.stdin.flush()

    send("""sh -c 'trap "" HUP; stty -echo; touch asked; read answer; touch answered; sleep 600'""")
    until((tmp_path / "home/asked").exists)
    send("quartz-Meadow-88")
    until((tmp_path / "home/answered").exists)
    started = psutil.Process(start.pid).children(recursive=True)
    recorder.stop()
    assert start.wait(PATIENCE_SECONDS) == 0
    until(lambda: all(not each.is_running() or each.status() == psutil.STATUS_ZOMBIE for each in started))
    assert [each.terminal.exit_code for each in commands(tmp_path / "task")] == [None]
    assert "Meadow" not in (tmp_path / "task/events.jsonl").read_text()


def test_what_is_typed_at_a_password_prompt_is_hidden_wherever_else_it_shows(start, tmp_path):
    script = """sh -c 'echo quartzmeadow; stty -echo; touch asked; read word; stty echo; echo "got $word"'"""
    start.stdin.write(script.encode() + b"\n")
    start.stdin.flush()
    until((tmp_path / "home/asked").exists)
    start.communicate(b"quartzmeadox\x7fw\n", PATIENCE_SECONDS)
    assert commands(tmp_path / "task")[0].terminal.output.startswith("[PASSWORD_1]\ngot [PASSWORD_1]")
    assert "quartzmeadow" not in (tmp_path / "task/events.jsonl").read_text()


@given(st.binary(max_size=60), st.integers(1, 30))
def test_output_passes_through_whole_however_it_is_cut(output, size):
    events = []
    reader = Commands(events.append)
    stream = b"\x1b]%s;start;/x\x1fmake\a%s\n\x1b]%s;end;2\a" % (reader.mark.encode(), output, reader.mark.encode())
    shown = b"".join(reader.feed(stream[start : start + size]) for start in range(0, len(stream), size))
    assert shown == output + b"\n"
    assert [(event.text, event.terminal.cwd, event.terminal.exit_code) for event in events] == [("make", "/x", 2)]
