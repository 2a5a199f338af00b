"""Masks analyses with a recording's placeholders, so that what is found in one never changes the next."""

from recreplay_core.analysis import Analysis
from recreplay_core.privacy import Masker
from recreplay_core.scoring.secrets import Concealer, texts_of

_MOST_REMEMBERED = 100_000
_SEARCHED_AT_ONCE = 4096
"""A search holds several copies of its texts."""


class AnalysisMasker:
    def __init__(self, masker: Masker, concealer: Concealer) -> None:
        self._masker = masker.fork()
        self._concealer = concealer
        self._clean: set[str] = set()
        """Texts in which nothing can be found on their own. Describers repeat most of theirs."""

    def mask(self, analysis: Analysis) -> Analysis:
        texts = dict.fromkeys(texts_of(analysis))
        suspects = self._suspects([text for text in texts if text not in self._clean])
        masker = self._masker.fork() if suspects else self._masker
        # Every value is learnt first, so that one is masked even where it stands before its label.
        found = [masker.find(text) for text in texts if text in suspects]
        if not any(found) and not self._concealer.hides_any(texts):
            return analysis
        return analysis.with_texts(lambda text: self._concealer.hide(masker.mask(text)))

    def _suspects(self, unread: list[str]) -> set[str]:
        suspects: set[str] = set()
        for start in range(0, len(unread), _SEARCHED_AT_ONCE):
            suspects |= self._masker.suspects(unread[start : start + _SEARCHED_AT_ONCE])
        if len(self._clean) + len(unread) < _MOST_REMEMBERED:
            self._clean.update(set(unread) - suspects)
        return suspects
