"""Finds a form's labels and values in a clause, and which of them stand together."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from recreplay_core.scoring.evidence.things import Tokens
from recreplay_core.scoring.language import words
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.language.tokens import DATE

BOXES = frozenset(phrase(words.BOXES).tokens)
LABEL_THEN_VALUE = {(), *(phrase(each).tokens for each in words.LABEL_THEN_VALUE.split())}
_VALUE_THEN_LABEL = {(word,) for word in words.VALUE_THEN_LABEL.split()}
_GOES = frozenset(phrase("goes is was typed entered pasted put").tokens)


class Span(NamedTuple):
    start: int
    end: int
    tokens: Tokens


class Finder:
    """Finds known runs of tokens, longest first."""

    def __init__(self, known: Iterable[Tokens]) -> None:
        self._known = set(known)
        self._lengths: dict[str, tuple[int, ...]] = {}
        """By a first token, the lengths of the runs that begin with it."""
        for tokens in self._known:
            self._lengths[tokens[0]] = _with_length(self._lengths.get(tokens[0], ()), len(tokens))

    def spans(self, tokens: Tokens) -> list[Span]:
        spans: list[Span] = []
        end = 0
        for start in [at for at, token in enumerate(tokens) if token in self._lengths]:
            for length in self._lengths[tokens[start]] if start >= end else ():
                if (run := tokens[start : start + length]) in self._known:
                    end = start + len(run)
                    spans.append(Span(start, end, run))
                    break
        return spans


@lru_cache(maxsize=1024)
def _with_length(lengths: tuple[int, ...], length: int) -> tuple[int, ...]:
    """Longest first. Cached, so that most of a long recording's tokens share a few tuples."""
    return tuple(sorted({*lengths, length}, reverse=True))


def bindings(tokens: Tokens, labels: list[Span], values: list[Span]) -> Iterator[tuple[Span, Span]]:
    """Each label and value that stand together: "Amount to 5", "5 in the Amount field"."""
    named = set(labels)
    listed: set[Span] = set()
    for first, second in pairwise(sorted([*labels, *values])):
        between = tuple([token for token in tokens[first.end : second.start] if token not in BOXES])
        if first in named and second in named and between == ("and",):
            listed.add(second)
        # After "Name, City and Limit:" comes the first label's value, and not the last one's.
        elif first in named and second not in named and between in LABEL_THEN_VALUE and first not in listed:
            yield first, second
        elif first not in named and second in named:
            # A value leaves out its own year and full stop.
            own = between[:1] == (".",) or (first.tokens[0][0] == DATE and "".join(between[:1]).isdecimal())
            if tuple([token for token in between[own:] if token not in _GOES]) in _VALUE_THEN_LABEL:
                yield second, first
