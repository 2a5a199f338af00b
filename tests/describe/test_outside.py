"""`cmd:` and `module:function` describers."""

import json
import os
import shlex
import sys

import pytest

from recreplay_core.describe.describers import DescriberSettings, make_describer
from recreplay_core.errors import EvaluationError
from tests.support import click, recording_of, window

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
