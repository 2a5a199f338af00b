"""Whether a fall in the pass rate of a sampled describer is more than chance."""

import math
from collections.abc import Sequence
from functools import cache
from statistics import fmean, stdev

from msgspec import Struct

ALPHA = 0.025
SCORE_ALPHA = 0.001
"""For the second test, on the share of checks held. It is strict, so that it adds almost no false alarms."""
POWER = 0.8


class PairedTest(Struct, frozen=True):
    """A one-sided paired t-test over each scenario's mean. Figures are shares, from 0 to 1."""

    scenarios: int
    before: float
    after: float
    low: float
    high: float
    """`low` to `high` is the 95% interval of the difference."""
    p: float
    detectable: float | None
    """The smallest fall that would be caught four times in five. None if no fall would be."""

    @property
    def difference(self) -> float:
        return self.after - self.before

    @property
    def is_drop(self) -> bool:
        return self.p < ALPHA

    @property
    def is_clear_drop(self) -> bool:
        # Two scenarios often fall by the same amount by chance, which the test takes for certainty.
        return self.p < SCORE_ALPHA and self.scenarios > 2


def paired_test(before: Sequence[float], after: Sequence[float], trials: int) -> PairedTest | None:
    """None with fewer than two scenarios, which show no spread."""
    if (count := len(before)) < 2:
        return None
    differences = [new - old for old, new in zip(before, after, strict=True)]
    mean, error = fmean(differences), stdev(differences) / math.sqrt(count)
    p = t_cdf(mean / error, count - 1) if error > 1e-12 else float(mean >= 0)
    margin = t_quantile(1 - ALPHA, count - 1) * error
    low, high = max(mean - margin, -1.0), min(mean + margin, 1.0)
    return PairedTest(count, fmean(before), fmean(after), low, high, p, detectable_drop(fmean(before), count, trials))


def detectable_drop(rate: float, scenarios: int, trials: int) -> float | None:
    """From the noise of the trials themselves: the observed spread is zero whenever answers are replayed."""
    needed = t_quantile(1 - ALPHA, scenarios - 1) + t_quantile(POWER, scenarios - 1)
    for points in range(1, math.floor(rate * 100) + 1):
        fallen = rate - points / 100
        variance = (rate * (1 - rate) + max(fallen * (1 - fallen), 0)) / trials / scenarios
        if points / 100 >= needed * math.sqrt(variance):
            return points / 100
    return None


def t_cdf(t: float, freedom: int) -> float:
    """Student's t, by the finite series that holds for whole degrees of freedom."""
    angle = math.atan(t / math.sqrt(freedom))
    cosine, odd = math.cos(angle), freedom % 2
    term, series = cosine if odd else 1.0, 0.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    within = math.sin(angle) * series
    return min(max(0.5 + ((angle + within) / math.pi if odd else within / 2), 0.0), 1.0)


@cache
def t_quantile(share: float, freedom: int) -> float:
    low, high = 0.0, 100.0
    while high - low > 1e-9:
        middle = (low + high) / 2
        low, high = (middle, high) if t_cdf(middle, freedom) < share else (low, middle)
    return high
