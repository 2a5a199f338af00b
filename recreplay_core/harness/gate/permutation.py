"""Whether a describer that varies between runs got worse on this suite.

If nothing changed, a scenario's old and new trials are interchangeable. So the test deals each
scenario's trials out again at random, many times, and asks how often chance gives a fall like the
one that was seen. That holds its error rate at any suite size, however the checks are correlated.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache, lru_cache
from itertools import combinations
from math import comb
from operator import add
from random import Random

ALPHA = 0.04
"""The share of unchanged describers that is blocked, at most."""
DEEP_PASS_FALL = 0.5
DEEP_CHECK_FALL = 0.75
"""A fall in a rate is deep beyond these. Checks are many, so chance alone makes some fall by half."""
_DEALS = 4000
_FIRST_DEALS = 400
_PLAINLY_CHANCE = 0.15
"""If the first deals give a p above this, more would not bring it down to ALPHA."""
_MOST_SPLITS = 1000
_CHECK_WEIGHT = 0.15
"""What a failed check counts for in a broad fall, where a failed trial counts for 1."""
_SCALE = 10_000
"""Measures are whole numbers, so that equal falls tie exactly."""
_BITS = 48
"""The width of each measure where all are packed in one number."""


class Measure(Enum):
    """The ways to get worse. Each value is that measure's share of the error rate.

    They were chosen by simulation, for power. No choice of them can raise the error rate.
    """

    BROAD = 4
    BROAD_IN_CHECKS = 1
    DEEP = 2
    DEEP_IN_A_CHECK = 6


@dataclass(frozen=True)
class Trials:
    """One scenario's trials, old and then new. Bit `n` of a mask is set if trial `n` failed."""

    old: int
    new: int
    failed: int
    checks: tuple[int, ...]
    """A mask for each check that ever failed."""


@dataclass(frozen=True)
class Evidence:
    p: float
    """How often chance gives as strong a fall, by any measure."""
    is_broad: bool
    """Whether the small falls count too, and not only the deep ones."""


def can_tell_from_chance(old: int, new: int) -> bool:
    """Whether so many trials could show that one scenario broke. Four on each side can."""
    return 1 / comb(old + new, new) <= ALPHA


def permutation_test(scenarios: Sequence[Trials]) -> Evidence:
    """Seeded, so the same scenarios in the same order always get the same answer."""
    tables = [_measures_by_split(one) for one in scenarios if one.failed or one.checks]
    if not any(table[0] != min(table) for table in tables):
        return Evidence(1, is_broad=False)
    rough = _dealt(tables, _FIRST_DEALS)
    return rough if rough.p > _PLAINLY_CHANCE else _dealt(tables, _DEALS)


def _dealt(tables: list[list[int]], deals: int) -> Evidence:
    random, totals = Random(0), [0] * deals
    for table in tables:
        # The first deal is the one that happened.
        totals = list(map(add, totals, [table[0], *random.choices(table, k=deals - 1)]))
    tails = {measure: _tails(totals, place) for place, measure in enumerate(Measure)}
    # Each deal is as rare as its rarest measure. Ranking the deals by that calibrates the measures together.
    weighted = [[tail / measure.value for tail in tails[measure]] for measure in Measure]
    rarities = list(map(min, *weighted))
    p = sum(rarity <= rarities[0] for rarity in rarities) / deals
    return Evidence(p, is_broad=min(tails[Measure.BROAD][0], tails[Measure.BROAD_IN_CHECKS][0]) <= ALPHA)


def _tails(totals: list[int], place: int) -> list[float]:
    """For each deal, the share of deals that fall as far or further by one measure."""
    values = [(total >> (place * _BITS)) % (1 << _BITS) for total in totals]
    ordered = sorted(values)
    shares = {value: 1 - bisect_left(ordered, value) / len(values) for value in set(values)}
    return [shares[value] for value in values]


def _measures_by_split(trials: Trials) -> list[int]:
    """The measures of each way to split the trials, packed in one number so that one addition sums them all."""
    passes = _falls(trials.failed, trials.old, trials.new)
    checks = [_falls(mask, trials.old, trials.new) for mask in trials.checks]
    in_checks = list(map(sum, zip(*checks, strict=True))) if checks else [0] * len(passes)
    deepest = list(map(max, passes, *checks)) if checks else passes
    weight, deep_pass, deep_check = (
        round(share * _SCALE) for share in (_CHECK_WEIGHT, DEEP_PASS_FALL, DEEP_CHECK_FALL)
    )
    columns = {
        Measure.BROAD: [fall * _SCALE + lost * weight for fall, lost in zip(passes, in_checks, strict=True)],
        Measure.BROAD_IN_CHECKS: in_checks,
        Measure.DEEP: [max(fall - deep_pass, 0) for fall in passes],
        Measure.DEEP_IN_A_CHECK: [max(fall - deep_check, 0) for fall in deepest],
    }
    packed = [0] * len(passes)
    for place, measure in enumerate(Measure):
        least = min(columns[measure])
        packed = [
            total + ((value - least) << (place * _BITS)) for total, value in zip(packed, columns[measure], strict=True)
        ]
    return packed


@lru_cache(maxsize=2048)
def _falls(mask: int, old: int, new: int) -> list[int]:
    """For each split, how much more often the trials that it calls new failed than the others."""
    failures = mask.bit_count()
    in_new = ((mask & split).bit_count() for split in _splits(old, new))
    return [round((count / new - (failures - count) / old) * _SCALE) for count in in_new]


@cache
def _splits(old: int, new: int) -> list[int]:
    """Masks of the trials to call new, the true one first: all of them, or a sample if they are too many."""
    latest_first, random = range(old + new - 1, -1, -1), Random(0)
    choices: list[Sequence[int]]
    if comb(old + new, new) <= _MOST_SPLITS:
        choices = list(combinations(latest_first, new))
    else:
        choices = [latest_first[:new], *(random.sample(latest_first, new) for _ in range(_MOST_SPLITS - 1))]
    return [sum(1 << trial for trial in chosen) for chosen in choices]
