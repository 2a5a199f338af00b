"""A check that falls deep, in a suite so large that the test of the whole finds nothing."""

import pytest

from evals import gate_simulation as simulation
from recreplay_core.harness import gate as gating
from recreplay_core.harness.gate.permutation import Evidence
from recreplay_core.report import overview
from tests.harness.project import ONE_MISS, RIGHT

RECORDED = 'trials = 5\nsources = ["describe.py", "answers.json"]'


@pytest.fixture
def large(project, monkeypatch):
    """Accepted, and as blind to one fall as a suite of hundreds can be."""
    monkeypatch.setattr(gating, "permutation_test", lambda scenarios: Evidence(0.5, is_broad=False))
    project.scripted(RECORDED)
    assert project.eval("--record", "--accept").code == 0
    project.write("calls.txt", "")
    return project


def test_a_collapse_is_confirmed_by_further_trials_which_ci_replays(large):
    large.answer(a=ONE_MISS)
    result = large.eval("--record")
    assert (result.code, large.statuses) == (1, {"a": "regressed", "b": "passed"})
    calls = large.calls
    assert calls.count("b") == 5
    assert f"not recover in {calls.count('a') - 5} further trials" in result.out
    assert (large.eval().code, large.statuses["a"], large.calls) == (1, "regressed", calls)
    assert large.eval("--accept").code == large.eval().code == 0


def test_a_check_that_recovers_costs_no_more_trials_and_is_not_green(large):
    large.answer(a=[ONE_MISS] * 5 + [RIGHT] * 20)
    for flags in (["--record"], []):
        assert (large.eval(*flags).code, large.statuses["a"], large.calls.count("a")) == (0, "unreliable", 11)
        assert overview.headline(large.results) == "Passed, with 1 unreliable"


@pytest.mark.parametrize("first", [RIGHT, ONE_MISS], ids=["to one in five", "to never, and then one in five"])
def test_a_check_that_now_seldom_holds_has_regressed(large, first):
    large.answer(a=[first, *[ONE_MISS] * 4, *[RIGHT, *[ONE_MISS] * 4] * 7])
    for flags in (["--record"], []):
        assert (large.eval(*flags).code, large.statuses["a"], large.calls.count("a")) == (1, "regressed", 40)


def test_without_the_further_answers_a_changed_describer_is_undecided(large, monkeypatch):
    large.answer(a=ONE_MISS)
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(gating, "_collapses", lambda *_: [])
        large.eval("--record")
    result = large.eval()
    assert (result.code, large.statuses["a"]) == (3, "undecided")
    assert overview.suite_blockers(large.results) == ["mine: a check or a verdict fell deep in a."]
    assert "Run: recreplay eval --profile mine --record" in result.out
    assert large.eval("--record").code == 1


def test_shards_bring_the_further_trials_to_the_merge(large):
    large.answer(a=ONE_MISS)
    for index in (1, 2):
        large.eval("--record", "--shard", f"{index}/2", "--out", f"shards/{index}")
    assert (large.cli("merge", "shards/1", "shards/2").code, large.statuses["a"]) == (1, "regressed")


@pytest.mark.parametrize(("is_edited", "exit_code"), [(True, 3), (False, 0)])
def test_compare_cannot_run_trials_so_it_passes_a_collapse_only_if_nothing_changed(large, is_edited, exit_code):
    large.edit("evals/suite.toml", "profiles.mine", "profiles.new")
    large.answer(a=[RIGHT] * 5 + [ONE_MISS] * 5)
    large.eval("--profile", "new", "--record", "--out", "before")
    if is_edited:
        large.answer(a=ONE_MISS)
    large.eval("--profile", "new", "--fresh", "--out", "after")
    result = large.cli("compare", "before", "after")
    assert result.code == exit_code
    assert ("--only a --trials 20" if is_edited else "Passed, with 1 unreliable") in result.out


@pytest.mark.parametrize(("later", "exit_code"), [(RIGHT, 0), (ONE_MISS, 1)], ids=["chance", "a break"])
def test_a_live_describer_brings_compare_the_trials_that_tell_chance_from_a_break(
    project, monkeypatch, later, exit_code
):
    monkeypatch.setattr(gating, "permutation_test", lambda scenarios: Evidence(0.5, is_broad=False))
    monkeypatch.setattr(gating, "_LARGE_SUITE", 2)
    project.scripted("trials = 5")
    project.answer(a=[RIGHT] * 5 + [ONE_MISS] * 6 + [later] * 9, b=[RIGHT] * 4 + [ONE_MISS])
    project.eval("--out", "before")
    project.eval("--out", "after")
    assert project.cli("compare", "before", "after").code == exit_code


def test_a_crash_in_a_further_trial_is_an_error(large):
    large.answer(a=[ONE_MISS] * 5 + ["crash"])
    assert (large.eval("--record").code, large.statuses["a"]) == (3, "error")


def test_no_further_trial_is_paid_for_where_the_test_blocks_already(project):
    project.scripted("trials = 5")
    project.eval("--accept")
    project.answer(a=ONE_MISS)
    assert (project.eval().code, project.calls.count("a")) == (1, 10)


def test_one_lost_check_among_hundreds_of_uneven_scenarios_always_blocks():
    assert simulation.share_blocked(simulation.one_check_lost, 300, 4, simulation.uneven) == 1


def test_two_scenarios_that_fall_to_one_in_five_among_hundreds_block():
    assert simulation.share_blocked(simulation.two_from_5_to_1, 300, 4) == 1


def test_in_a_suite_of_hard_scenarios_a_lucky_baseline_seldom_blocks():
    assert simulation.share_blocked(simulation.unchanged, 10, 100, lambda random: 0.35) <= 0.07
