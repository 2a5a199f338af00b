"""Checks that went from always to never, where the test of the whole suite finds nothing.

Among hundreds of scenarios, chance alone does that to some check that holds half the time. Further
trials tell the two apart: such a check soon holds again, and a broken one does not.
"""

from dataclasses import dataclass
from itertools import count

from recreplay_core.harness.gate.falls import Falls
from recreplay_core.harness.results import Accepted, Outcome

ALPHA = 0.005
"""The share of unchanged describers in which a collapse is confirmed, at most."""


@dataclass(frozen=True)
class Collapse:
    outcome: Outcome
    before: Accepted
    falls: Falls
    suite_size: int

    @property
    def has_recovered(self) -> bool:
        """Whether all that was lost has held again in some further trial."""
        lost, further = set(self.falls.lost_checks), self.outcome.further_trials
        for trial in further:
            lost &= {check.name for check in trial.checks if check.failed}
        still_fails = self.falls.passes.fall == 1 and not any(trial.passed for trial in further)
        return not (lost or still_fails)

    @property
    def is_confirmed(self) -> bool:
        return not self.has_recovered and not self.trials_wanted

    @property
    def trials_wanted(self) -> int:
        """How many more trials it may take to decide. 0 once it is decided."""
        if self.has_recovered:
            return 0
        # The error rate is shared among all scenarios, and in each among its checks and its verdict.
        checks = {name for trial in self.before.trials for name in trial.checks} | self.falls.checks.keys()
        allowed = ALPHA / self.suite_size / (len(checks) + 1)
        held, failed = len(self.before.trials), len(self.outcome.trials) + len(self.outcome.further_trials)
        return next(more for more in count() if _most_chance(held, failed + more) <= allowed)

    @property
    def is_known_chance(self) -> bool:
        """The same requests were sent on both sides. Only recorded answers have a digest of the describer."""
        answers = self.outcome.answers
        is_recorded = bool(answers) and all(answer.recorded_at for answer in answers)
        return is_recorded and self.outcome.fingerprint == self.before.fingerprint


def _most_chance(held: int, failed: int) -> float:
    """How often a check holds so many times and then fails so many, at the rate that makes this likeliest."""
    rate = held / (held + failed)
    return rate**held * (1 - rate) ** failed
