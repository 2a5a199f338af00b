"""How often the gate blocks a sampled describer, by seeded simulation. Run: python evals/gate_simulation.py [RUNS]

Each run draws a baseline and a new set of trials, and hands them to the code that gates `recreplay eval`.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from tabulate import tabulate

from recreplay_core.analysis import Analysis
from recreplay_core.harness.gate import gate, try_collapses_again
from recreplay_core.harness.gate.baseline import as_accepted
from recreplay_core.harness.gate.collapses import Collapse, Unproven
from recreplay_core.harness.gate.combine import compare_results
from recreplay_core.harness.results import AnswerUsed, Outcome, ProfileResult, Results, Trial
from recreplay_core.harness.suite import Profile
from recreplay_core.llm import Usage
from recreplay_core.scoring import Check

TRIALS = 5
BASE_RATE = 0.85
CHECKS = 10
SPARE_CHECKS = 2
"""A trial passes with 80% of its checks."""
SLIP_RATE = 0.02
"""How often a check fails in a good trial."""
FAULT_RATE = 0.45
"""How often a check fails in a bad one. That checks fail together is what correlates them."""
_ANALYSIS = Analysis(intent="", steps=[])
_HELD, _FAILED = ([Check(f"check {number}", status) for number in range(CHECKS)] for status in ("held", "failed"))
_LIVE = [AnswerUsed(False, "", "", Usage())]
Failures = set[int]
"""The checks that failed in one trial."""


@dataclass
class Scenario:
    rate: float
    before: list[Failures]
    after: list[Failures]
    has_lost_a_check: bool = False

    def further_trial(self, random: Random) -> Failures:
        failures = _failures(random, passes=random.random() < self.rate)
        return _without_first_check(failures) if self.has_lost_a_check else failures


def even(random: Random) -> float:
    return BASE_RATE


def uneven(random: Random) -> float:
    """The same mean, with most scenarios reliable and a few hard."""
    return random.betavariate(BASE_RATE * 4, (1 - BASE_RATE) * 4)


def unchanged(random: Random, suite: list[Scenario]) -> None:
    pass


def one_check_lost(random: Random, suite: list[Scenario]) -> None:
    first = suite[0]
    first.before = [failures - {0} for failures in first.before]
    first.after, first.has_lost_a_check = list(map(_without_first_check, first.after)), True


def _without_first_check(failures: Failures) -> Failures:
    """It fails in place of a slip where it can, so that the pass rate hardly shows it."""
    return set(sorted(failures)[1:]) | {0}


def two_from_5_to_1(random: Random, suite: list[Scenario]) -> None:
    for scenario in suite[:2]:
        scenario.before, scenario.after = _with_passes(random, 5), _with_passes(random, 1)
        scenario.rate = 1 / TRIALS


def three_from_4_to_0(random: Random, suite: list[Scenario]) -> None:
    for scenario in suite[:3]:
        scenario.before, scenario.after = _with_passes(random, 4), _with_passes(random, 0)
        scenario.rate = 0


def twenty_points_lower(random: Random, suite: list[Scenario]) -> None:
    for scenario in suite:
        scenario.rate *= (BASE_RATE - 0.2) / BASE_RATE
        scenario.after = _sampled(random, scenario.rate)


def share_blocked(
    change: Callable[[Random, list[Scenario]], None],
    size: int,
    runs: int,
    rate: Callable[[Random], float] = even,
    *,
    by_compare: bool = False,
) -> float:
    random, blocked = Random(1), 0
    for run in range(runs):
        rates = [rate(random) for _ in range(size)]
        suite = [Scenario(one, _sampled(random, one), _sampled(random, one)) for one in rates]
        change(random, suite)
        blocked += not (_compared if by_compare else _gated)(suite, Random(f"further trials {run}")).passed
    return blocked / runs


def _sampled(random: Random, rate: float) -> list[Failures]:
    return [_failures(random, passes=random.random() < rate) for _ in range(TRIALS)]


def _with_passes(random: Random, passes: int) -> list[Failures]:
    return [_failures(random, passes=number < passes) for number in range(TRIALS)]


def _failures(random: Random, *, passes: bool) -> Failures:
    while True:
        failures = {check for check in range(CHECKS) if random.random() < (SLIP_RATE if passes else FAULT_RATE)}
        if (len(failures) <= SPARE_CHECKS) == passes:
            return failures


def _trial(failures: Failures) -> Trial:
    checks = [(_FAILED if number in failures else _HELD)[number] for number in range(CHECKS)]
    return Trial(len(failures) <= SPARE_CHECKS, 1 - len(failures) / CHECKS, checks, _ANALYSIS)


def _gated(suite: list[Scenario], random: Random) -> Results:
    outcomes = _outcomes([scenario.after for scenario in suite])
    for outcome, before in zip(outcomes, _outcomes([scenario.before for scenario in suite]), strict=True):
        outcome.baseline = as_accepted(before)
    results = _with_further_trials(outcomes, suite, random)
    gate(results)
    return results


def _compared(suite: list[Scenario], random: Random) -> Results:
    """Two runs of a describer that has no `sources`, in a suite that has no baseline."""
    outcomes = _outcomes([scenario.after for scenario in suite])
    for outcome in outcomes:
        outcome.answers = _LIVE
    return compare_results(
        _results(_outcomes([scenario.before for scenario in suite])), _with_further_trials(outcomes, suite, random)
    )


def _outcomes(suite: list[list[Failures]]) -> list[Outcome]:
    return [Outcome(str(number), trials=list(map(_trial, trials))) for number, trials in enumerate(suite)]


def _results(outcomes: list[Outcome]) -> Results:
    profile = ProfileResult("simulated", "", TRIALS, Profile(trials=TRIALS).required_pass_rate, True, outcomes)
    return Results(suite="", suite_size=len(outcomes), profiles=[profile], scenarios={})


def _with_further_trials(outcomes: list[Outcome], suite: list[Scenario], random: Random) -> Results:
    def run_further_trials(collapse: Collapse | Unproven) -> None:
        while collapse.trials_wanted:
            collapse.outcome.further_trials.append(_trial(suite[int(collapse.outcome.id)].further_trial(random)))

    results = _results(outcomes)
    try_collapses_again(results.profiles[0], len(suite), run_further_trials)
    return results


def main(runs: int = 1000) -> None:
    changes = (one_check_lost, two_from_5_to_1, three_from_4_to_0, twenty_points_lower)
    rows = []
    for rate in (even, uneven):
        # False alarms are rare, so they need the most runs. A run of 300 scenarios is slow.
        for size, alarm_runs, drop_runs in [
            *((size, runs, runs // 4) for size in (3, 10, 30)),
            (300, runs // 2, runs // 20),
        ]:
            shares = [share_blocked(unchanged, size, alarm_runs, rate)]
            shares += [share_blocked(change, size, drop_runs, rate) for change in changes]
            shares.append(share_blocked(unchanged, size, alarm_runs, rate, by_compare=True))
            rows.append([rate.__name__, size, f"{alarm_runs}, {drop_runs}", *(f"{share:.1%}" for share in shares)])
    names = [change.__name__.replace("_", " ") for change in (unchanged, *changes)] + ["unchanged, by compare"]
    print(f"Share of runs that are blocked, with {TRIALS} trials and a base rate of {BASE_RATE:.0%}\n")
    print(tabulate(rows, ["suite", "scenarios", "runs (unchanged, each drop)", *names]))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
