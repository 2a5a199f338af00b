"""Describing recordings one at a time, outside any suite."""

from pathlib import Path
from typing import TYPE_CHECKING, Self

from recreplay_core.analysis import Analysis
from recreplay_core.describe.describers import DescriberSettings, make_describer
from recreplay_core.errors import InputError
from recreplay_core.files import read_text
from recreplay_core.llm import LiveModel, Request
from recreplay_core.privacy import Masker
from recreplay_core.recording import Recording
from recreplay_core.validation import parse_json, validate

if TYPE_CHECKING:
    from recreplay_core.describe.claude import ClaudeDescriber


class DescribeJob:
    """Feedback, and the saved analysis that it is about, are masked with each recording's placeholders."""

    def __init__(
        self,
        settings: DescriberSettings,
        *,
        feedback: str = "",
        revise: Path | None = None,
        max_cost: float | None = None,
    ) -> None:
        if revise and not feedback:
            raise InputError('--revise needs --feedback "…", to say what should change.')
        self._settings, self._feedback, self._revise = settings, feedback, revise
        self._reviser = self._claude("--feedback") if feedback else None
        self.model = LiveModel(max_cost=max_cost)
        self._describer = make_describer(settings, Path(), self.model)

    def describe(self, recording: Recording, masker: Masker) -> Analysis:
        """The recording cannot be used afterwards."""
        if self._reviser is None:
            return self._describer.describe_and_discard(recording)
        feedback, previous = masker.mask(self._feedback), self._previous(masker)
        return self._reviser.describe(recording, self.model, feedback=feedback, previous=previous)

    def request(self, recording: Recording, masker: Masker) -> Request:
        feedback, previous = masker.mask(self._feedback), self._previous(masker)
        return self._claude("--show-prompt").request(recording, feedback=feedback, previous=previous)

    def _claude(self, option: str) -> "ClaudeDescriber":
        from recreplay_core.describe.claude import ClaudeDescriber

        if self._settings.kind != "claude":
            raise InputError(f"{option} is for the claude describer. Add: --describer claude")
        return ClaudeDescriber(self._settings, Path(self._settings.prompt) if self._settings.prompt else None)

    def _previous(self, masker: Masker) -> Analysis | None:
        if self._revise is None:
            return None
        where = str(self._revise)
        return validate(Analysis, parse_json(read_text(self._revise), where), where).with_texts(masker.mask)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._describer.close()
