"""Starting, stopping and crashing, with a scripted back end."""

import errno
import os
import platform
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from recreplay_core import recorder
from recreplay_core.errors import InputError
from recreplay_core.files import home
from recreplay_core.recorder import journal, session, state
from recreplay_core.recorder.backend import Key, Press, Release
from recreplay_core.recorder.session import Options, Session
from recreplay_core.recording import Kind, read_recording
from recreplay_core.validation import load_json
from tests.desktop import until
from tests.recorder.fakes import FakeBackend
from tests.support import ROOT

WITHOUT_A_DESKTOP = """
from recreplay_core.cli.app import main
from recreplay_core.recorder import backend, session
session.open_backend = backend.NoDesktop
main()
"""


def record(folder, act, backend=None):
    """Records on this thread while `act(backend)` runs on another, and stops when that is done."""
    backend, started = backend or FakeBackend(), threading.Event()
    running = Session(Options(folder), backend)

    def act_and_stop():
        try:
            until(lambda: started.is_set() and recorder.status())
            act(backend)
        finally:
            running.end()

    with ThreadPoolExecutor() as pool:
        acted = pool.submit(act_and_stop)
        ended = running.run(lambda status: started.set())
        acted.result()
    return ended


def click(backend, times=1):
    for x in range(times):
        backend.report(Press((x * 20, 0)))
        backend.report(Release((x * 20, 0)))


def kinds(folder):
    return [event.kind for event in read_recording(folder).events if event.kind != Kind.WINDOW]


@pytest.fixture
def spawn():
    processes = []

    def start(folder):
        command = [sys.executable, "-c", WITHOUT_A_DESKTOP, "record", "--out", folder]
        processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        until(lambda: (status := recorder.status()) and status.pid == processes[-1].pid, "the recorder")
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.communicate()


def test_commands_steer_a_recording_in_another_process(cli, spawn, tmp_path):
    assert cli("record", "--status").out == "Not recording.\n"
    process = spawn(folder := tmp_path / "task")
    assert cli("record", "--status").out.startswith("Recording (0:")
    with pytest.raises(InputError, match="already running"):
        Session(Options(tmp_path / "second"), FakeBackend()).run(print)
    assert "still being recorded" in cli("transcribe", folder).err
    cli("record", "--mark", "half way")
    assert cli("record", "--stop").out == f"{folder}\n"
    assert (process.communicate()[0], process.returncode) == (f"{folder}\n", 0)
    assert kinds(folder) == [Kind.STARTED, Kind.MARKER, Kind.ENDED]
    assert read_recording(folder).end_reason == "stopped"
    assert {path.stat().st_mode & 0o077 for path in (folder, *folder.iterdir(), *home().iterdir())} == {0}
    assert not (tmp_path / "second").exists()
    assert "no recording is running" in cli("record", "--stop").err


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_stops_it_cleanly(spawn, tmp_path, number):
    process = spawn(tmp_path / "task")
    process.send_signal(number)
    assert process.wait() == 0
    assert kinds(tmp_path / "task") == [Kind.STARTED, Kind.ENDED]


def test_after_a_kill_the_events_load_the_status_is_true_and_the_next_start_works(cli, spawn, tmp_path):
    process = spawn(tmp_path / "task")
    recorder.mark("before the crash")
    until(lambda: Kind.MARKER in kinds(tmp_path / "task"))
    process.kill()
    process.wait()
    assert cli("record", "--status").out.startswith("Not recording. The last recording was cut off (0:")
    assert (recorder.status().events, kinds(tmp_path / "task")) == (2, [Kind.STARTED, Kind.MARKER])
    assert record(tmp_path / "next", click).end_reason == "stopped"


def test_cancel_discards_the_events(cli, tmp_path):
    ended = record(tmp_path / "task", lambda backend: (click(backend), recorder.cancel()))
    assert [file.name for file in ended.folder.iterdir()] == ["session.json"]
    assert "cancelled" in cli("describe", ended.folder).err


def test_cancel_leaves_the_files_that_the_task_saved_in_the_folder(tmp_path):
    def act(backend):
        (tmp_path / "task/notes.txt").touch()
        recorder.cancel()

    assert sorted(file.name for file in record(tmp_path / "task", act).folder.iterdir()) == [
        "notes.txt",
        "session.json",
    ]


def test_it_stops_at_the_time_limit(monkeypatch, tmp_path):
    monkeypatch.setattr(session, "LIMIT_SECONDS", 0)
    Session(Options(tmp_path / "task"), FakeBackend()).run(lambda status: None)
    assert read_recording(tmp_path / "task").end_reason == "timeout"


def test_a_burst_behind_a_hung_lookup_loses_nothing_and_does_not_hold_up_the_stop(tmp_path):
    released = threading.Event()

    def burst(backend):
        backend.failure = released.wait
        click(backend, 1000)
        for _ in range(1000):
            backend.report(Key("s", ("command",)))

    recorded = kinds(record(tmp_path / "task", burst).folder)
    released.set()
    assert (recorded.count(Kind.CLICK), recorded.count(Kind.SHORTCUT)) == (1000, 1000)


def test_an_app_that_names_no_control_gets_a_warning(tmp_path):
    def click_blindly(backend):
        for x in range(3):
            # From the future, so that no delay makes it too old to look up.
            backend.report(Press((x * 20, 0), time=time.time() + 600))
        backend.report(Release((40, 0)))
        until(lambda: recorder.status().warnings)

    assert "Browser does not name its controls" in record(tmp_path / "task", click_blindly).warnings[0]


def test_a_full_disk_ends_the_recording_and_keeps_the_whole_lines(monkeypatch, tmp_path):
    write = os.write

    def fill_up(descriptor, data):
        if os.fstat(descriptor).st_size > 1000:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return write(descriptor, data[:50])

    with monkeypatch.context() as patch:
        patch.setattr(journal.os, "write", fill_up)
        ended = record(tmp_path / "task", lambda backend: click(backend, 100))
    recording = read_recording(ended.folder)
    (warning,) = recording.warnings
    assert ended.end_reason == "error" and "did not stop this recording" in warning
    assert "no space left" in ended.warnings[-1]
    assert Kind.CLICK in kinds(ended.folder)
    assert record(tmp_path / "next", click).end_reason == "stopped"


def test_a_folder_in_use_is_refused_and_the_last_recording_stays_the_last(tmp_path):
    first = record(tmp_path / "task", click)
    with pytest.raises(InputError, match="already exists"):
        Session(Options(first.folder), FakeBackend()).run(print)
    assert recorder.status() == first
    assert Kind.CLICK in kinds(first.folder)


@pytest.mark.parametrize(
    ("system", "variables", "says"),
    [
        ("Linux", {}, "There is no display"),
        ("Linux", {"DISPLAY": ":0", "WAYLAND_DISPLAY": "wayland-0"}, "Wayland"),
        ("FreeBSD", {}, "does not work on FreeBSD"),
    ],
)
def test_where_it_cannot_record_it_says_what_works(cli, monkeypatch, system, variables, says):
    monkeypatch.setattr(platform, "system", lambda: system)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    for command in ("record", "doctor"):
        finished = cli(command)
        assert finished.code == 2
        assert says in finished.out + finished.err
        assert "every other command works" in finished.out + finished.err


@pytest.mark.skipif(sys.platform != "linux", reason="a Mac always has a display")
def test_a_background_start_reports_why_it_failed():
    with pytest.raises(InputError, match=r"^cannot record the desktop\. There is no display"):
        recorder.start()


def test_stored_state_opens():
    stored = ROOT / "tests/stored/recorder"
    assert load_json(state.Status, stored / "status.json").progress == "1:05, 42 events"
    assert load_json(state.Request, stored / "request.json").action == "mark"
