"""Keeps a rubric's secrets, and whatever the masker knows, out of everything that scoring hands back."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from urllib.parse import quote

from recreplay_core.analysis import Analysis, Step
from recreplay_core.scoring.checks import Check

HIDDEN = "[SECRET]"


class Concealer:
    def __init__(self, secrets: list[str], mask: Callable[[str], str]) -> None:
        self._patterns = [re.compile(_pattern(secret), re.IGNORECASE) for secret in secrets]
        self._mask = mask

    def check(self, analysis: Analysis) -> list[Check]:
        """Give it the analysis as the describer returned it."""
        if not self._patterns:
            return []
        leaks = [
            f"secret {number} of the rubric is in {place}"
            for place, texts in _places(analysis)
            for text in texts
            for number, pattern in enumerate(self._patterns, 1)
            if pattern.search(_narrow(text))
        ]
        found = leaks[0] if leaks else "none is in it"
        return [Check("secrets", "failed" if leaks else "held", True, "no secret anywhere in the analysis", found)]

    def hide(self, text: str) -> str:
        """Text without the rubric's secrets, which the masker may not know."""
        for pattern in self._patterns:
            narrow = _narrow(text)
            if pattern.search(narrow):
                text = pattern.sub(HIDDEN, narrow)
        return text

    def hides_any(self, texts: Iterable[str]) -> bool:
        whole = "\n".join(texts) if self._patterns else ""
        return self.hide(whole) != whole

    def text(self, text: str) -> str:
        return self.hide(self._mask(text))


def _pattern(secret: str) -> str:
    narrow = _narrow(secret)
    if narrow.isdigit():
        # As with keywords, digits match whole: a longer number does not leak a PIN.
        return rf"(?<!\d){narrow}(?!\d)"
    return r"\s+".join(map(re.escape, narrow.split())) + "|" + re.escape(quote(narrow, safe=""))


def _narrow(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFKC", text)


def texts_of(analysis: Analysis) -> list[str]:
    return [text for _, texts in _places(analysis) for text in texts]


def _texts_of_a_step(step: Step) -> list[str]:
    texts = [step.title, step.detail, *step.apps]
    for fact in step.facts or ():
        texts += (fact.target, fact.value if isinstance(fact.value, str) else "", fact.record)
    return texts


def _places(analysis: Analysis) -> Iterator[tuple[str, list[str]]]:
    yield "the title", [analysis.title]
    yield "the intent", [analysis.intent]
    for number, step in enumerate(analysis.steps, 1):
        yield f"step {number}", _texts_of_a_step(step)
    yield "a reason for dropping events", [dropped.reason for dropped in analysis.dropped]
    yield "a question", analysis.questions
