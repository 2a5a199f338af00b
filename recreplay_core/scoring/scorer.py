"""Prepares once for a scenario, then scores any number of analyses."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from recreplay_core.analysis import Analysis
from recreplay_core.recording import Recording
from recreplay_core.scoring.checks import Score
from recreplay_core.scoring.keywords import KeywordChecks
from recreplay_core.scoring.rubric import Rubric

if TYPE_CHECKING:
    from recreplay_core.privacy import Masker


class Scorer:
    def __init__(
        self,
        rubric: Rubric,
        recording: Recording,
        *,
        truth: str = "",
        masker: "Masker | None" = None,
        waive: Mapping[str, str] | None = None,
    ) -> None:
        mask = masker.mask if masker else str
        self.truth = mask(truth)
        self._rubric = rubric
        self._keywords = KeywordChecks(rubric, mask)

    def score(self, analysis: Analysis) -> Score:
        checks = self._keywords.run(analysis)
        scored = [check for check in checks if not check.veto]
        fraction = sum(check.status == "held" for check in scored) / len(scored)
        vetoed = any(check.veto and check.failed for check in checks)
        return Score(fraction >= self._rubric.threshold and not vetoed, fraction, checks, analysis)
