import pytest

from evals.gate_simulation import reliable_one_broken, share_blocked, twenty_points_lower, unchanged
from recreplay_core.harness.statistics import detectable_drop, paired_test, t_cdf, t_quantile


@pytest.mark.parametrize(
    ("freedom", "critical"), [(1, 12.706), (2, 4.303), (3, 3.182), (9, 2.262), (29, 2.045), (1000, 1.962)]
)
def test_critical_values_are_those_of_the_tables(freedom, critical):
    assert t_quantile(0.975, freedom) == pytest.approx(critical, abs=0.001)
    assert t_cdf(-critical, freedom) == pytest.approx(0.025, abs=0.0001)


def test_a_worked_example():
    # The differences are -0.2, -0.4, 0 and -0.2: a mean of -0.2, with a standard error of 0.0816.
    test = paired_test([1, 1, 0.8, 0.6], [0.8, 0.6, 0.8, 0.4], 5)
    assert (test.difference, test.low, test.high, test.p) == pytest.approx((-0.2, -0.4598, 0.0598, 0.0459), abs=0.0001)
    assert not test.is_drop


def test_no_change_a_gain_and_a_single_scenario_are_no_drop():
    assert not paired_test([1, 0.6], [1, 0.6], 5).is_drop
    assert not paired_test([0.2, 0.4], [0.8, 1], 5).is_drop
    assert paired_test([1], [0], 5) is None


def test_fewer_scenarios_detect_less():
    assert detectable_drop(0.85, 30, 5) < detectable_drop(0.85, 10, 5) < detectable_drop(0.85, 3, 5)
    assert detectable_drop(0.85, 2, 5) is None


def test_the_gate_keeps_its_error_rates():
    assert share_blocked(unchanged, 30, 5000) <= 0.05
    assert share_blocked(twenty_points_lower, 30, 1000) >= 0.95
    assert share_blocked(reliable_one_broken, 30, 200) == 1
