"""The result of scoring one analysis."""

from dataclasses import dataclass
from typing import Literal

from recreplay_core.analysis import Analysis

Status = Literal["held", "failed", "undecided", "waived"]


@dataclass(slots=True)
class Check:
    name: str
    """Stable: baselines store it and `[waive]` names it."""
    status: Status
    veto: bool = False
    """A veto earns no points, and fails the scenario by itself."""
    expected: str = ""
    found: str = ""
    reason: str = ""
    """Why the scenario waives it."""

    @property
    def failed(self) -> bool:
        return self.status == "failed"


@dataclass(slots=True)
class Score:
    passed: bool
    fraction: float
    """The share of the scored checks that held. Vetoes and waived checks do not count."""
    checks: list[Check]
    analysis: Analysis
    """Masked, and without the rubric's secrets: the one to show and to store."""

    @property
    def failures(self) -> list[Check]:
        return [check for check in self.checks if check.failed]
