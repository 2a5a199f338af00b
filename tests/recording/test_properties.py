import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recreplay_core.analysis import Analysis
from recreplay_core.errors import InputError
from recreplay_core.recording import KNOWN_KINDS, read_recording, write_recording
from recreplay_core.validation import parse_json, validate
from tests.support import ROOT

LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(sorted(KNOWN_KINDS))
JUNK = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2))
ELEMENT = {"role": "AXTextField", "title": "Order", "value": "1"}
SAMPLES = {
    "codex": (
        "events.jsonl",
        {"kind": "mouse.drag", "number": 1, "timestamp": "2026-03-02T09:00:08Z", "app": {"name": "A"}}
        | {"mouse": {"x": 1, "y": 2, "origin": {"element": ELEMENT}, "destination": {"window": {"url": "u"}}}}
        | {"keyboard": {"keyEquivalent": "a+b", "modifiers": ["shift"]}, "selection": {"selectedItems": [ELEMENT]}},
    ),
    "skill-recorder": ("events.jsonl", {"t": 1, "epoch": 2, "type": "terminal.command", "payload": {"command": "ls"}}),
    "videodb": (
        "events.jsonl",
        {"event": "action", "ts": 1, "action": "type", "target": {"label": "a"}, "position": {"x": 1, "y": 2}},
    ),
    "cua": (
        "turn-00001/action.json",
        {"tool": "click", "timestamp": "1.5", "arguments": {"x": 1, "y": 2, "keys": ["a"], "element_token": "s:1"}},
    ),
    "chrome": ("flow.json", {"steps": [{"type": "change", "value": "a", "selectors": [["aria/a"], "b > #c"]}]}),
}


def damaged(value):
    """The value with any of its parts replaced by junk."""
    if isinstance(value, dict):
        whole = st.fixed_dictionaries({key: damaged(part) for key, part in value.items()})
    else:
        whole = st.tuples(*map(damaged, value)) if isinstance(value, list) else st.just(value)
    return st.integers(0, 11).flatmap(lambda dice: JUNK if dice == 11 else whole)


@pytest.mark.parametrize("name", SAMPLES)
@given(data=st.data())
def test_a_reader_gives_a_recording_that_can_be_written_or_our_own_error(tmp_path, name, data):
    file, sample = SAMPLES[name]
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_bytes(json.dumps(data.draw(damaged(sample))).encode() + data.draw(st.binary(max_size=2)))
    with suppress(InputError):
        write_recording(recording := read_recording(tmp_path), tmp_path / "copy")
        assert all(event.number >= 1 for event in recording.events)


@given(damaged({"intent": "a", "steps": [{"title": "b", "events": [1], "repeats": 2}], "dropped": [{"events": [2]}]}))
def test_the_analysis_parser_gives_an_analysis_that_can_be_written_or_our_own_error(data):
    with suppress(InputError):
        analysis = validate(Analysis, parse_json(json.dumps(data), "fuzz"), "fuzz")
        assert Analysis.model_validate_json(analysis.to_json()) == analysis


@pytest.mark.parametrize("fixture", sorted(path.name for path in (ROOT / "fixtures").iterdir() if path.is_dir()))
def test_every_fixture_survives_being_written_in_our_format(tmp_path, fixture):
    recording = read_recording(ROOT / "fixtures" / fixture)
    write_recording(recording, tmp_path)
    for before, after in zip(recording.events, read_recording(tmp_path).events, strict=True):
        assert after.time == pytest.approx(before.time, abs=0.001)
        after.time = before.time
        assert after == before
