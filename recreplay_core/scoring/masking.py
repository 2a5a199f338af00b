"""Masks analyses with a recording's placeholders, so that what is found in one never changes the next."""

from collections.abc import Callable

from recreplay_core.analysis import Analysis
from recreplay_core.privacy import Masker
from recreplay_core.scoring.secrets import texts_of

_MOST_REMEMBERED = 50_000


class AnalysisMasker:
    def __init__(self, masker: Masker, hide: Callable[[str], str]) -> None:
        self._masker = masker.fork()
        self._hide = hide
        self._clean: set[str] = set()
        """Texts in which nothing can be found on their own. Describers repeat most of theirs."""

    def mask(self, analysis: Analysis) -> Analysis:
        texts = dict.fromkeys(texts_of(analysis))
        unread = texts.keys() - self._clean
        suspects = self._masker.suspects(unread)
        if len(self._clean) + len(unread) < _MOST_REMEMBERED:
            self._clean |= unread - suspects
        masker = self._masker.fork() if suspects else self._masker
        # Every value is learnt first, so that one is masked even where it stands before its label.
        found = [masker.find(text) for text in texts if text in suspects]
        whole = "\n".join(texts)
        if not any(found) and self._hide(whole) == whole:
            return analysis
        return analysis.with_texts(lambda text: self._hide(masker.mask(text)))
