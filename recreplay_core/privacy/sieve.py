"""Searches many short texts at once. One call into a native library for each text would cost more than the search."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

from recreplay_core.privacy.decoding import decoded, disguised_among, encodable

_LONG = 2000
_BATCH = 64
_GAP = "\n\n"
"""With one line break, any command that has a ">" would look like a prompt, and the next text like its output."""


class Sieve:
    """Its answers may hold a text too many, but never one too few."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = list(texts)
        self._long: set[str] = set()
        if max(map(len, self._texts), default=0) > _LONG:
            self._long = {text for text in self._texts if len(text) > _LONG}
            self._texts = [text for text in self._texts if text not in self._long]
        # A disguised text is searched twice: as it is, and decoded.
        disguised = disguised_among(self._texts)
        forms = [*self._texts, *map(decoded, disguised)]
        self._texts += disguised
        self._joined = encodable(_GAP.join(forms))
        gap = len(_GAP)
        self._starts = list(accumulate([len(form) + gap for form in forms], initial=0))

    def holding(self, search: Callable[[str], Iterable[tuple[int, int]]]) -> set[str]:
        """The texts that a stretch from `search` touches. One with line breaks in it may run across several."""
        held = set(self._long)
        for start, end in search(self._joined):
            held.update(self._texts[bisect_right(self._starts, start) - 1 : bisect_left(self._starts, end)])
        return held

    def passing(self, test: Callable[[str], object]) -> set[str]:
        """The texts that pass a test which any text around them passes too."""
        batches = (range(first, min(first + _BATCH, len(self._texts))) for first in range(0, len(self._texts), _BATCH))
        return self._long | {text for batch in batches for text in self._passing(test, batch)}

    def _passing(self, test: Callable[[str], object], batch: range) -> Iterator[str]:
        if not test(self._joined[self._starts[batch.start] : self._starts[batch.stop] - len(_GAP)]):
            return
        if len(batch) == 1:
            yield self._texts[batch.start]
            return
        step = max(len(batch) // 8, 1)
        for first in range(0, len(batch), step):
            yield from self._passing(test, batch[first : first + step])
