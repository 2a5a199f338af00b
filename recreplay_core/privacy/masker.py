"""Replaces sensitive values with placeholders that are stable within a recording."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy

from recreplay_core.errors import EvaluationError
from recreplay_core.privacy.detection import detector_with
from recreplay_core.privacy.entries import entries_in
from recreplay_core.privacy.findings import Finding, merged
from recreplay_core.privacy.misread import find_key_like, find_misread
from recreplay_core.privacy.rules import MaskingRules
from recreplay_core.privacy.texts import replace_texts, texts_of
from recreplay_core.privacy.typed import Typing
from recreplay_core.privacy.vault import Vault
from recreplay_core.recording import Recording

_MOST_PASSES = 4


class Masker:
    """One for each recording. It remembers the raw values, so it is never stored or sent."""

    def __init__(self, rules: MaskingRules | None = None) -> None:
        patterns = rules.patterns.items() if rules else ()
        self._detector = detector_with(tuple((name.upper(), pattern) for name, pattern in patterns))
        self._vault = Vault(rules.allow if rules else ())

    @property
    def counts(self) -> Counter[str]:
        """How many different values of each kind have been masked."""
        return self._vault.counts

    def mask(self, text: str) -> str:
        """Masks what is sensitive in the text, and every value that this masker has met before."""
        # Masking one value can set free another that was joined to it.
        for _ in range(_MOST_PASSES):
            if not (findings := self.find(text)):
                break
            text = self._vault.apply(text, findings)
        return text

    def find(self, text: str) -> list[Finding]:
        """The stretches that `mask` replaces."""
        with _stopping_on_failure():
            return self._with_known(text, self._learn([text]))

    def find_on_screen(self, text: str) -> list[Finding]:
        """The same for text that OCR read, which may be a little wrong."""
        return merged(
            [*self.find_known_on_screen(text), *self.find(text), *self._not_allowed(text, find_key_like(text))]
        )

    def find_known_on_screen(self, text: str) -> list[Finding]:
        return merged(self._not_allowed(text, find_misread(text, self._vault.values())))

    def apply(self, text: str, findings: Iterable[Finding]) -> str:
        """The text with placeholders for what was found in it."""
        return self._vault.apply(text, findings)

    def fork(self) -> "Masker":
        """A masker that knows what this one does, and keeps what it learns to itself."""
        fork = copy(self)
        fork._vault = self._vault.fork()
        return fork

    def mask_recording(self, recording: Recording) -> None:
        """In place. Every value is learnt before any is replaced, so an earlier copy is masked too."""
        with _stopping_on_failure():
            typings = [Typing(entry) for entry in entries_in(recording.events)]
            for typing in typings:
                for kind, secret in typing.secrets():
                    self._vault.learn(kind, secret)
                self._vault.reserve(typing.placeholders())
            texts = list(texts_of(recording))
            detected = self._learn([*texts, *dict.fromkeys(text for typing in typings for text in typing.texts())])
            found = ((text, self._with_known(text, detected)) for text in texts)
            masked = {text: self.mask(self._vault.apply(text, findings)) for text, findings in found if findings}
            replace_texts(recording, masked)
            for typing in typings:
                typing.put_back(self._vault, lambda text: self._with_known(text, detected))

    def _learn(self, texts: Iterable[str]) -> dict[str, list[Finding]]:
        detected, vault = {}, self._vault
        for text in texts:
            if "[" in text:
                vault.reserve(text)
            if findings := self._detector.find(text):
                detected[text] = self._not_allowed(text, findings)
                for start, end, kind, _ in detected[text]:
                    vault.learn(kind, text[start:end])
        return detected

    def _not_allowed(self, text: str, findings: Iterable[Finding]) -> list[Finding]:
        return [each for each in findings if not self._vault.allows(text[each.start : each.end])]

    def _with_known(self, text: str, detected: dict[str, list[Finding]]) -> list[Finding]:
        known = self._vault.find(text)
        return merged([*detected.get(text, ()), *known]) if known else detected.get(text, known)


@contextmanager
def _stopping_on_failure() -> Iterator[None]:
    try:
        yield
    except EvaluationError:
        raise
    except Exception as error:
        # Only the type is told, since a detector's message may quote the text.
        cause = type(error).__name__
        raise EvaluationError(
            f"masking failed ({cause}), so nothing was used. Reinstall recreplay and retry."
        ) from None
