"""Prepares once for a scenario, then scores any number of analyses."""

from collections.abc import Mapping
from functools import cached_property

from recreplay_core.analysis import Analysis
from recreplay_core.errors import InputError, suggestion
from recreplay_core.privacy import Masker
from recreplay_core.recording import Recording
from recreplay_core.recording.timeline import timeline
from recreplay_core.scoring.checks import Score
from recreplay_core.scoring.grounding import GROUNDING_CHECKS, Grounding
from recreplay_core.scoring.keywords import KeywordChecks
from recreplay_core.scoring.masking import AnalysisMasker
from recreplay_core.scoring.rubric import Rubric
from recreplay_core.scoring.secrets import Concealer


class Scorer:
    """`recording` is already masked, and `masker` is the one that masked it. `waive` maps check names to reasons."""

    def __init__(
        self,
        rubric: Rubric,
        recording: Recording,
        *,
        truth: str = "",
        masker: Masker | None = None,
        waive: Mapping[str, str] | None = None,
    ) -> None:
        self.rubric, self.recording = rubric, recording
        masker = masker or Masker()
        self._concealer = Concealer(rubric.secrets, masker.mask)
        self.truth = self.conceal(truth)
        self.keywords = KeywordChecks(rubric, self.conceal)
        self.waived = {name: self.conceal(reason) for name, reason in (waive or {}).items()}
        self._check_waivers()
        self._masker = AnalysisMasker(masker, self._concealer)

    @cached_property
    def grounding(self) -> Grounding:
        """Built after the first analysis is parsed, so that it reuses the memory that parsing a long one frees."""
        return Grounding(self.recording)

    @cached_property
    def timeline(self) -> str:
        """The recording as a model is shown it, without the rubric's secrets."""
        return self.hide_secrets(timeline(self.recording))

    def conceal(self, text: str) -> str:
        """Text that is safe to show: masked with the recording's placeholders, and without the rubric's secrets."""
        return self._concealer.text(text)

    def hide_secrets(self, text: str) -> str:
        """The same for text that is already masked, such as the recording's."""
        return self._concealer.hide(text)

    def score(self, analysis: Analysis) -> Score:
        leaks = self._concealer.check(analysis)
        analysis = self._masker.mask(analysis)
        grounded = self.grounding.run(analysis, self.hide_secrets)
        checks = [*self.keywords.run(analysis, self.grounding.world), *leaks, *grounded.checks]
        for check in checks:
            if check.name in self.waived:
                check.status, check.reason = "waived", self.waived[check.name]
        scored = [check for check in checks if not check.veto and check.status != "waived"]
        fraction = sum(check.status == "held" for check in scored) / len(scored)
        vetoed = any(check.veto and check.failed for check in checks)
        return Score(fraction >= self.rubric.threshold and not vetoed, fraction, checks, analysis, grounded.claims)

    def _check_waivers(self) -> None:
        names = [*self.keywords.names, *GROUNDING_CHECKS]
        for name, reason in self.waived.items():
            if name == "secrets":
                raise InputError('[waive]: "secrets" cannot be waived. Remove the value from the rubric instead.')
            if name not in names:
                raise InputError(f'[waive]: no check is named "{self.conceal(name)}". {suggestion(name, names)}')
            if not reason.strip():
                raise InputError(f'[waive]: "{name}" has no reason. Say why it does not apply: reports show it.')
        if self.waived.keys() >= set(self.keywords.scored_names):
            raise InputError("[waive]: every scored check is waived. Keep at least one.")
