"""The gate of a describer that varies between runs."""

from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evals import gate_simulation as simulation
from recreplay_core.harness.gate import gate
from recreplay_core.harness.gate.permutation import ALPHA, Trials, permutation_test
from recreplay_core.report import overview
from recreplay_core.scoring import Claims
from tests.report.samples import sampled


def statuses(results):
    return [outcome.status for outcome in results.profiles[0].outcomes]


@pytest.mark.parametrize("steady", [0, 1, 34])
@pytest.mark.parametrize("falls", [[(5, 0)], [(5, 1)] * 2, [(5, 1)] * 3, [(4, 0)] * 3, [(5, 3)] * 4])
def test_a_deep_or_a_broad_fall_blocks_and_only_what_fell_is_named(falls, steady):
    results = sampled(falls + [(5, 5)] * steady)
    assert (results.exit_code, statuses(results)) == (1, ["regressed"] * len(falls) + ["passed"] * steady)


def test_a_deep_fall_is_not_paid_for_by_gains_and_chance_falls_are_not_blamed():
    results = sampled([(5, 0), (5, 4), *[(4, 5)] * 8])
    assert statuses(results) == ["regressed", *["passed"] * 9]


@pytest.mark.parametrize(
    ("before", "after", "status"),
    [(5, 3, "passed"), (5, 2, "unreliable"), (3, 1, "unreliable"), (1, 1, "unreliable"), (0, 0, "accepted failure")],
)
def test_within_chance_nothing_blocks_but_only_a_majority_is_green(before, after, status):
    results = sampled([(before, after), (5, 5)])
    assert (results.exit_code, statuses(results)[0]) == (0, status)
    assert (overview.tone(results) == "good") == (status == "passed")
    assert overview.totals(results.profiles[0]).startswith("2/2" if status == "passed" else "1/2")


@pytest.mark.parametrize("trials", [1, 2, 3, 4, 5, 10, 100])
def test_no_number_of_trials_lets_a_broken_scenario_through(trials):
    results = sampled([(trials, 0), (trials, trials)], trials)
    assert statuses(results) == ["regressed", "passed"]


def test_p_is_that_of_an_exact_count():
    # Of the 252 ways to split ten trials, 6 put all four failures among the new five.
    assert permutation_test([Trials(5, 5, 0b11110_00000, ())]).p == pytest.approx(6 / 252, abs=0.006)


def test_the_error_rate_holds_over_every_way_that_chance_could_deal():
    deals = [sum(1 << trial for trial in failed) for failed in combinations(range(6), 3)]
    blocked = [
        permutation_test([Trials(3, 3, a, (a,)), Trials(3, 3, 0, (b,))]).p <= ALPHA for a, b in product(deals, repeat=2)
    ]
    assert 0 < sum(blocked) / len(blocked) <= ALPHA


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=1, max_size=6))
def test_a_blocked_run_names_a_scenario_and_order_changes_nothing(passes):
    results = sampled(passes)
    (profile,) = results.profiles
    test = profile.fall_test
    assert (results.exit_code == 1) == test.blocks == ("regressed" in statuses(results))
    # These runs hold no further trials, so a deep fall that does not block is left open.
    assert (results.exit_code == 3) == (not test.blocks and any(old - new >= 4 for old, new in passes))
    profile.outcomes.reverse()
    gate(results)
    assert profile.fall_test == test


def test_a_rise_in_unchecked_claims_is_shown_and_does_not_block():
    results = sampled([(5, 5), (5, 5)])
    (profile,) = results.profiles
    counted, uncounted = profile.outcomes
    for trial in counted.trials + uncounted.trials:
        trial.claims = Claims(11, ["step 1", "step 2"])
    for trial in counted.baseline.trials:
        trial.unchecked = 0
    gate(results)
    assert (results.exit_code, counted.notes, uncounted.notes) == (0, ["Unchecked claims rose from 0 to 2."], [])
    line = "22 claims verified, 4 unchecked a trial. Unchecked claims rose from 0 to 2 against the baseline."
    assert line in overview.profile_facts(profile)


@pytest.mark.parametrize(
    ("change", "size", "runs", "least", "most"),
    [
        (simulation.unchanged, 10, 200, 0, 0.05),
        (simulation.one_check_lost, 30, 20, 0.95, 1),
        (simulation.two_from_5_to_1, 30, 20, 0.95, 1),
        (simulation.three_from_4_to_0, 30, 20, 0.95, 1),
        (simulation.twenty_points_lower, 30, 40, 0.95, 1),
        (simulation.twenty_points_lower, 10, 60, 0.55, 1),
    ],
)
def test_a_short_simulation_keeps_the_published_rates(change, size, runs, least, most):
    assert least <= simulation.share_blocked(change, size, runs) <= most
