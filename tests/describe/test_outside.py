"""`cmd:` and `module:function` describers."""

import json
import os
import select
import shlex
import signal
import subprocess
import sys
import time

import psutil
import pytest

from recreplay_core.describe.base import DescriberSettings
from recreplay_core.describe.describers import make_describer
from recreplay_core.describe.outside.processes import split_command
from recreplay_core.describe.outside.sources import digests_of_sources
from recreplay_core.errors import EvaluationError, InputError
from recreplay_core.llm import CostLimitError, LiveModel
from tests.desktop import until
from tests.support import ROOT, click, recording_of, window

RECORDING = recording_of(window("Mail", "Inbox"), click("Send"))


@pytest.fixture
def command(tmp_path):
    def describe(script, arguments="", **settings):
        (tmp_path / "my script.py").write_text(f"import json, os, subprocess, sys, time\n{script}")
        name = f"cmd:{shlex.quote(sys.executable)} -S 'my script.py' {arguments}"
        with make_describer(DescriberSettings(describer=name, **settings), tmp_path) as describer:
            return describer.describe(RECORDING)

    return describe


@pytest.fixture
def function(tmp_path):
    def make(module, name="mine:describe", **settings):
        (tmp_path / "mine.py").write_text(f"import os, sys, time\n{module}")
        return make_describer(DescriberSettings(describer=name, **settings), tmp_path)

    return make


def test_a_command_gets_its_words_untouched_by_a_shell_and_then_the_recording(command):
    script = (
        "print(json.dumps({'intent': json.dumps([*sys.argv[1:-1], sorted(os.listdir(sys.argv[-1]))]), 'steps': []}))"
    )
    given = json.loads(command(script, "'$HOME; ls' *").intent)
    assert given == ["$HOME; ls", "*", ["events.jsonl", "session.json"]]


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ('print(\'{"intent": "", "steps": []}\'); sys.exit(\'no key\')', "exited with status 1.*It said: no key"),
        ("pass", "gave no analysis"),
        ("print('Loading...')", "logs to standard error"),
        ('print(\'{"intent": "x"}\')', '"steps" is missing'),
        ("os.write(1, b'\\xff')", "UTF-8"),
    ],
)
def test_a_command_that_gives_no_analysis_is_an_error(command, script, message):
    with pytest.raises(EvaluationError, match=message):
        command(script)


def test_a_missing_program_is_an_error(tmp_path):
    with pytest.raises(EvaluationError, match='cannot start "no-such-program"'):
        make_describer(DescriberSettings(describer="cmd:no-such-program"), tmp_path).describe(RECORDING)


def test_the_time_limit_stops_a_command_and_what_it_started(command, tmp_path):
    os.mkfifo(tmp_path / "alive")
    reader = os.open(tmp_path / "alive", os.O_RDONLY | os.O_NONBLOCK)
    with pytest.raises(EvaluationError, match=r"stopped after 0\.5 s"):
        command("subprocess.run(['sleep', '1000'], stdout=open('alive', 'w'))", timeout=0.5)
    os.set_blocking(reader, True)
    with os.fdopen(reader) as alive:
        assert alive.read() == ""


def test_a_function_is_imported_once_may_print_and_returns_a_dict_or_an_analysis(function, tmp_path):
    module = """
from recreplay_core.analysis import Analysis
calls = []
def describe(recording):
    print("done")
    calls.append(recording.events[1].target.title)
    answer = {"intent": " ".join(calls), "steps": []}
    return answer if len(calls) == 1 else Analysis(**answer)
"""
    with function(module) as describer:
        assert [describer.describe(RECORDING).intent for _ in range(2)] == ["Send", "Send Send"]
    assert [path.name for path in tmp_path.iterdir()] == ["mine.py"]


@pytest.mark.parametrize(
    ("module", "message"),
    [
        ("def describe(recording): 1 / 0", "ZeroDivisionError"),
        ("def describe(recording): sys.exit(0)", "did not return"),
        ("def describe(recording): pass", "gave no analysis"),
        ("", "has no attribute 'describe'"),
    ],
)
def test_a_function_that_gives_no_analysis_is_an_error(function, module, message):
    with function(module) as describer, pytest.raises(EvaluationError, match=message):
        describer.describe(RECORDING)


def test_a_function_has_a_time_limit(function):
    describer = function("def describe(recording): time.sleep(1000)", timeout=0.3)
    with describer, pytest.raises(EvaluationError, match="stopped after"):
        describer.describe(RECORDING)


def test_a_function_that_died_is_started_again(function):
    module = "def describe(recording): return {'intent': 'fine', 'steps': []} if recording.events else os._exit(1)"
    with function(module) as describer:
        with pytest.raises(EvaluationError):
            describer.describe(recording_of())
        assert describer.describe(RECORDING).intent == "fine"


@pytest.mark.parametrize(
    ("stream", "limit"), [(1, "answer passed the limit of 16 MB"), (2, "log passed the limit of 64")]
)
def test_a_describer_that_prints_without_end_is_stopped(command, stream, limit):
    with pytest.raises(EvaluationError, match=limit):
        command(f"while True: os.write({stream}, b'x' * 65536 + b'\\n')")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_describer_and_its_files_do_not_outlive_the_harness(tmp_path, monkeypatch, name):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    os.mkfifo(tmp_path / "alive")
    describer = "cmd:sh -c 'exec >alive; sleep 1000 & echo started; wait'"
    arguments = ["-m", "recreplay_core", "describe", ROOT / "fixtures/vendor-bill", "--describer", describer]
    with subprocess.Popen([sys.executable, *arguments], cwd=tmp_path) as harness, (tmp_path / "alive").open() as alive:
        assert alive.readline() == "started\n"
        # The thread that watches a describer starts once the describer is known to the reaper.
        while psutil.Process(harness.pid).num_threads() < 2:
            time.sleep(0.01)
        harness.send_signal(getattr(signal, name))
        assert select.select([alive], [], [], 60)[0] and alive.read() == ""
    until(lambda: not any(temporary.iterdir()), "the work folder to go")


def test_a_backslash_is_part_of_a_path_on_windows_only():
    line = r'cmd:C:\tools\node.exe "my dir\describe.js" a\ b'
    assert split_command(line, windows=True) == [r"C:\tools\node.exe", r"my dir\describe.js", "a\\", "b"]
    assert split_command(line, windows=False)[-1] == "a b"


def spending(function, tmp_path, usage, **settings):
    function(f"def describe(recording): return {{'intent': 'x', 'steps': [], 'usage': {usage}}}")
    live = LiveModel(max_cost=0.05)
    return live, make_describer(DescriberSettings(describer="mine:describe", **settings), tmp_path, live)


@pytest.mark.parametrize(
    ("usage", "settings"),
    [
        ({"input_tokens": 10_000, "cost": 0.02}, {}),
        ({"input_tokens": 10_000, "model": "claude-sonnet-5-6"}, {}),
        ({"input_tokens": 10_000}, {"price": {"input": 2, "output": 9}}),
    ],
)
def test_a_describer_reports_what_it_spends_and_max_cost_stops_it(function, tmp_path, usage, settings):
    live, describer = spending(function, tmp_path, usage, **settings)
    with describer, pytest.raises(CostLimitError):
        for _ in range(4):
            describer.describe(RECORDING)
    assert (live.usage.calls, live.usage.input_tokens, live.usage.cost) == (3, 30_000, pytest.approx(0.06))


@pytest.mark.parametrize("usage", [None, {"input_tokens": 5}])
def test_max_cost_is_refused_for_a_describer_that_tells_no_cost(function, tmp_path, usage):
    _, describer = spending(function, tmp_path, usage)
    with describer, pytest.raises(InputError, match="does not say what it spends"):
        describer.describe(RECORDING)


@pytest.mark.parametrize(
    ("program", "content", "counts"),
    [
        ("bin/describe", b"#!/bin/sh\n", True),
        ("bin/describe", b"\x7fELF", False),
        (".venv/bin/describe", b"#!/somewhere/python\n", False),
        ("vendor/bin/describe", b"#!/usr/bin/env php\n", False),
        ("node_modules/.bin/tsx", b"#!/bin/sh\n", False),
    ],
)
def test_a_script_of_the_projects_own_is_a_source_even_in_a_bin_folder(tmp_path, program, content, counts):
    for name, written in {program: content, ".venv/pyvenv.cfg": b"", "vendor/composer/installed.json": b""}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(written)
    assert (program in digests_of_sources(tmp_path, [], [program])) == counts
