"""Input past a stated limit is refused by a real process that has little memory."""

import subprocess
import sys

import pytest

from tests.support import ROOT

LINE = '{"kind": "window.changed", "app": {"name": "Notes"}}\n'
DEEP = "[" * 1_000_000 + "]" * 1_000_000
SCENARIO = ROOT / "evals/scenarios/vendor-bill.toml"
# macOS does not enforce this limit, and may refuse to set it.
CAPPED = ["sh", "-c", 'ulimit -v 800000 2>/dev/null; exec "$@"', "sh", sys.executable, "-m", "recreplay_core"]
CASES = {
    "events file": ("events.jsonl", LINE, 3 << 30, ["describe", "{}"], "larger than the limit"),
    "line": ("events.jsonl", LINE + '{"kind": "', 1 << 30, ["describe", "{}"], ":2: longer than the limit"),
    "event's depth": ("events.jsonl", f'{LINE}{{"kind": "x", "a": {DEEP}}}\n', 0, ["describe", "{}"], "too deeply"),
    "analysis file": ("a.json", "{", 1 << 30, ["score", SCENARIO, "{}"], "larger than the limit"),
    "analysis's depth": ("a.json", f'{{"steps": {DEEP}}}', 0, ["score", SCENARIO, "{}"], "too deeply"),
    "scenario file": ("a.toml", "", 1 << 30, ["score", "{}", SCENARIO], "larger than the limit"),
    "scenario's depth": ("a.toml", f"a = {DEEP}", 0, ["score", "{}", SCENARIO], "too deeply"),
    "dotted key": ("a.toml", "\n" + "a." * 500_000 + "a = 1", 0, ["score", "{}", SCENARIO], ":2: a dotted key"),
}


@pytest.mark.parametrize("case", CASES)
def test_it_is_refused_by_name(tmp_path, case):
    name, text, padded_to, command, message = CASES[case]
    with (tmp_path / name).open("w") as file:
        file.write(text)
        file.truncate(padded_to or None)
    arguments = [name if part == "{}" else part for part in command]
    done = subprocess.run([*CAPPED, *arguments], cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (done.returncode, name in done.stderr, message in done.stderr) == (2, True, True), done.stderr
