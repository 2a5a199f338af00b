import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.harness.project import RIGHT, RUBRIC, WRONG
from tests.support import typed


def score(project, text, *flags):
    project.write("saved.json", text)
    return project.cli("score", "evals/scenarios/a.toml", "saved.json", *flags)


@pytest.mark.parametrize("text", [json.dumps(RIGHT), "\ufeff\n" + json.dumps(RIGHT, indent=2).replace("\n", "\r\n")])
def test_one_analysis_however_it_is_laid_out(project, text):
    run = score(project, text)
    assert (run.code, run.out.splitlines()[-1]) == (0, "1/1 passed")


def test_a_failure_says_what_was_expected_and_found(project):
    run = score(project, json.dumps(WRONG))
    assert run.code == 1
    assert 'intent:bill: expected "bill" in the intent; found: "Look around"' in run.out


def test_lines_are_scored_in_order_and_a_bad_one_stops_no_other(project):
    run = score(project, "\n".join(["{oops", json.dumps(RIGHT), "", json.dumps(WRONG), '{"intent": "x"}']), "--json")
    lines = [json.loads(line) for line in run.out.splitlines()]
    assert run.code == 2
    assert [(line["line"], line["passed"]) for line in lines] == [(1, False), (2, True), (4, False), (5, False)]
    assert 'saved.json:5: the key "steps" is missing' in lines[3]["error"]


def test_processes_give_the_same_lines_as_one(project, monkeypatch):
    text = "\n".join([json.dumps(RIGHT), "{oops", json.dumps(WRONG)] * 3)
    alone = score(project, text, "--json")
    monkeypatch.setattr("recreplay_core.harness.saved._ANALYSES_WORTH_A_PROCESS", 1)
    assert score(project, text, "--json") == alone


def test_an_empty_file_is_not_a_pass(project):
    assert score(project, "\n").code == 2


def test_the_suite_s_masking_applies(project):
    project.write("evals/suite.toml", "[masking]\npatterns = { BADGE = 'B-\\d{4}' }")
    project.add("a", rubric=RUBRIC + 'mentions = [["B-1234"]]', events=[typed("Badge", "B-1234")])
    out = score(project, json.dumps(RIGHT)).out
    assert "[BADGE_1]" in out and "B-1234" not in out


values = st.recursive(st.none() | st.integers() | st.text(st.characters()), lambda inner: st.lists(inner, max_size=3))
steps = st.lists(st.fixed_dictionaries({"title": values}, optional={"events": values, "repeats": values}), max_size=3)


@given(st.text() | st.fixed_dictionaries({"intent": values, "steps": steps}).map(json.dumps))
def test_no_text_gives_a_traceback(project, text):
    assert score(project, text, "--json").code in (1, 2)


def test_a_markdown_fence_is_named(project):
    run = score(project, f"```json\n{json.dumps(RIGHT, indent=2)}\n```")
    assert (run.code, "saved.json:1: the analysis is inside a Markdown fence" in run.err) == (2, True)


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"title": None},
        {"steps": [*RIGHT["steps"], {"title": "Looked again", "detail": None}]},
        {"steps": [*RIGHT["steps"], {"title": 5}]},
        {"steps": None},
        {"version": 2},
    ],
)
def test_a_long_analysis_is_read_as_a_short_one_is(project, change):
    analysis = RIGHT | change
    long = score(project, json.dumps(analysis | {"notes": "x" * 2_000_000}), "--json")
    assert long == score(project, json.dumps(analysis), "--json")
