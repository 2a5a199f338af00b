"""Deep falls in a few scenarios, where the test of the whole suite finds nothing.

Among hundreds of scenarios, chance alone takes some check from always to never, or nearly. Further
trials tell the two apart: such a check soon holds again, and a broken one does not.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from math import comb, factorial

from recreplay_core.harness.gate.falls import Falls, Tally
from recreplay_core.harness.gate.permutation import DEEP_CHECK_FALL
from recreplay_core.harness.results import Accepted, Outcome, Trial

ALPHA = 0.005
"""How often chance may confirm one total collapse, and how often a given number of partial ones."""
FURTHER_TRIALS = 35
"""Enough to tell one pass in five from one in two."""
_SECOND_CHANCES = 6
_MOST_JOINED = 20
"""More falls than this are for the test of the whole."""


@dataclass(frozen=True)
class Collapse:
    outcome: Outcome
    before: Accepted
    falls: Falls
    suite_size: int

    @property
    def is_total(self) -> bool:
        """Whether something went from always to never, and has not held since."""
        return any(tally.fall == 1 for tally in self._tallies.values())

    @property
    def has_recovered(self) -> bool:
        """Whether all that fell now holds more often than not."""
        return not self._tallies

    @property
    def is_confirmed(self) -> bool:
        """By its own trials, whatever the rest of the suite is like."""
        return self.is_total and not self.trials_wanted

    @property
    def trials_wanted(self) -> int:
        """How many more trials it may take to decide. 0 once no more would help."""
        further = len(self.outcome.further_trials)
        if not self.is_total:
            return 0 if self.has_recovered else max(0, FURTHER_TRIALS - further)
        # The error rate is shared among all scenarios, and in each among its checks and its verdict.
        checks = {name for trial in self.before.trials for name in trial.checks} | self.falls.checks.keys()
        allowed = ALPHA / self.suite_size / (len(checks) + 1)
        held, failed = len(self.before.trials), len(self.outcome.trials) + further
        return next(more for more in count() if _most_chance(held, failed + more) <= allowed)

    @property
    def is_known_chance(self) -> bool:
        """The same requests were sent on both sides. Only recorded answers have a digest of the describer."""
        answers = self.outcome.answers
        is_recorded = bool(answers) and all(answer.recorded_at for answer in answers)
        return is_recorded and self.outcome.fingerprint == self.before.fingerprint

    def expected_by_chance(self, hard_scenarios: int, hard_checks: int) -> float:
        """How many falls as deep as this a suite would show with no change."""
        return min(
            _chance_of(tally) * (hard_scenarios if name is None else hard_checks)
            for name, tally in self._tallies.items()
        )

    @property
    def _tallies(self) -> dict[str | None, Tally]:
        """Each check that fell deep and is still down, with the further trials. None is the verdict."""
        further, tallies = self.outcome.further_trials, {}
        for name, tally in [(None, self.falls.passes), *self.falls.checks.items()]:
            if tally.fall > DEEP_CHECK_FALL:
                held = sum(name not in failures_in(trial) for trial in further)
                tallies[name] = replace(tally, now=tally.now + held, new_trials=tally.new_trials + len(further))
        return {name: tally for name, tally in tallies.items() if tally.now * 2 <= tally.new_trials}


@dataclass(frozen=True)
class Unproven:
    """What never held in a run, though the baseline does not show it broken.

    `compare` cannot run trials, and cannot see that a describer with no recorded answers is unchanged.
    So the run itself gives such a check a few more chances to hold.
    """

    outcome: Outcome

    @property
    def trials_wanted(self) -> int:
        outcome = self.outcome
        never = set.intersection(*map(failures_in, [*outcome.trials, *outcome.further_trials]))
        if before := outcome.baseline:
            never = {name for name in never if _ever_held(name, before)}
        return max(0, _SECOND_CHANCES - len(outcome.further_trials)) if never else 0


def confirmed_among(collapses: Sequence[Collapse], suite: Sequence[Falls]) -> list[Collapse]:
    """Those that are more than chance, alone or together.

    What is still down after its further trials is hard now. It was as hard before only if its baseline
    was lucky, and a suite has room for as much luck as it has hard scenarios and checks.
    """
    scenarios = sum(_may_be_hard(falls.passes) for falls in suite)
    checks = sum(_may_be_hard(tally) for falls in suite for tally in falls.checks.values())
    tried = [one for one in collapses if not (one.has_recovered or one.trials_wanted)]
    expected = sorted(one.expected_by_chance(scenarios, checks) for one in tried)
    # If chance gives `mean` such falls on average, it gives `number` of them at most this often.
    is_real = any(mean**number / factorial(number) <= ALPHA for number, mean in enumerate(expected[:_MOST_JOINED], 1))
    if is_real or any(one.is_confirmed for one in collapses):
        return [one for one in collapses if not one.has_recovered]
    return []


def failures_in(trial: Trial) -> set[str | None]:
    """The names of its failed checks, and None if the trial failed."""
    failed: set[str | None] = {check.name for check in trial.checks if check.failed}
    return failed if trial.passed else failed | {None}


def _ever_held(check: str | None, before: Accepted) -> bool:
    return any(trial.checks.get(check) != "failed" if check else trial.passed for trial in before.trials)


def _may_be_hard(tally: Tally) -> bool:
    """It fell deep, or it holds now and then but less often than not."""
    held = tally.before + tally.now
    return tally.fall > DEEP_CHECK_FALL or 0 < held * 2 < tally.old_trials + tally.new_trials


def _chance_of(tally: Tally) -> float:
    """How often the baseline gets so many of the trials that held, if they are dealt out at random."""
    old, new, held = tally.old_trials, tally.new_trials, tally.before + tally.now
    deals = sum(comb(old, lucky) * comb(new, held - lucky) for lucky in range(tally.before, min(old, held) + 1))
    return deals / comb(old + new, held)


def _most_chance(held: int, failed: int) -> float:
    """How often a check holds so many times and then fails so many, at the rate that makes this likeliest."""
    rate = held / (held + failed)
    return rate**held * (1 - rate) ** failed
