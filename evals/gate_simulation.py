"""How often the gate blocks a sampled describer, by seeded simulation. Run: python evals/gate_simulation.py"""

from collections.abc import Callable
from functools import cache
from random import Random

from tabulate import tabulate

from recreplay_core.analysis import Analysis
from recreplay_core.harness.baseline import as_accepted
from recreplay_core.harness.gate import judge_outcome
from recreplay_core.harness.results import Outcome, ProfileResult, Trial
from recreplay_core.harness.statistics import paired_test
from recreplay_core.harness.suite import DEFAULT_MIN_PASS_RATE

TRIALS = 5
BASE_RATE = 0.85
Rates = list[float]
"""Each scenario's true chance of passing a trial."""
Change = Callable[[Rates], tuple[Rates, Rates]]


def even(random: Random, scenarios: int) -> Rates:
    return [BASE_RATE] * scenarios


def uneven(random: Random, scenarios: int) -> Rates:
    """The same mean, with most scenarios reliable and a few hard, as real suites are."""
    return [random.betavariate(BASE_RATE * 4, (1 - BASE_RATE) * 4) for _ in range(scenarios)]


def unchanged(rates: Rates) -> tuple[Rates, Rates]:
    return rates, rates


def twenty_points_lower(rates: Rates) -> tuple[Rates, Rates]:
    return rates, [rate * (BASE_RATE - 0.2) / BASE_RATE for rate in rates]


def reliable_one_broken(rates: Rates) -> tuple[Rates, Rates]:
    return [1.0, *rates[1:]], [0.0, *rates[1:]]


def share_blocked(
    change: Change,
    scenarios: int,
    runs: int,
    suite: Callable[[Random, int], Rates] = even,
    min_pass_rate: float = DEFAULT_MIN_PASS_RATE,
) -> float:
    random, blocked = Random(1), 0
    for _ in range(runs):
        before, after = ([_passes(random, rate) for rate in rates] for rates in change(suite(random, scenarios)))
        test = paired_test([passes / TRIALS for passes in before], [passes / TRIALS for passes in after], TRIALS)
        alone = any(_scenario_blocks(old, new, min_pass_rate) for old, new in zip(before, after, strict=True))
        blocked += alone or bool(test and test.is_drop)
    return blocked / runs


def _passes(random: Random, rate: float) -> int:
    return sum(random.random() < rate for _ in range(TRIALS))


@cache
def _scenario_blocks(before: int, after: int, min_pass_rate: float) -> bool:
    outcome = _outcome(after)
    outcome.baseline = as_accepted(_outcome(before))
    judge_outcome(outcome, ProfileResult("simulated", "", TRIALS, min_pass_rate, has_baseline=True))
    return outcome.blocks


def _outcome(passes: int) -> Outcome:
    analysis = Analysis(intent="", steps=[])
    return Outcome("simulated", trials=[Trial(n < passes, float(n < passes), [], analysis) for n in range(TRIALS)])


def main(runs: int = 20_000) -> None:
    changes = (unchanged, twenty_points_lower, reliable_one_broken)
    cases = [(30, rate) for rate in (0.2, 0.4, 0.6)] + [(10, DEFAULT_MIN_PASS_RATE), (3, DEFAULT_MIN_PASS_RATE)]
    rows = [
        [suite.__name__, size, rate, *(f"{share_blocked(change, size, runs, suite, rate):.1%}" for change in changes)]
        for suite in (even, uneven)
        for size, rate in cases
    ]
    print(f"Share of {runs:,} runs that are blocked, with {TRIALS} trials and a base rate of {BASE_RATE:.0%}\n")
    print(tabulate(rows, ["Suite", "Scenarios", "min_pass_rate", "Unchanged", "20 points lower", "One broken"]))


if __name__ == "__main__":
    main()
