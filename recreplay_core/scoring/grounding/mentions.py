"""Finds a form's labels and values in a step, and which of them stand together."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from recreplay_core.scoring.grounding import words
from recreplay_core.scoring.grounding.forms import Entry
from recreplay_core.scoring.grounding.phrases import GENERIC, PUNCTUATION, phrase
from recreplay_core.scoring.grounding.tokens import DATE, FUNCTION

Tokens = tuple[str, ...]

BOXES = frozenset(phrase(words.BOXES).tokens)
_ASIDE = re.compile(r"[(（][^()（）]*[)）]")
_LABEL_THEN_VALUE = {(), *(phrase(each).tokens for each in words.LABEL_THEN_VALUE.split())}
_VALUE_THEN_LABEL = {(word,) for word in words.VALUE_THEN_LABEL.split()}
_NEXT_ROW = frozenset({";", ".", "then"})
_LONGEST_VALUE = 200


class Span(NamedTuple):
    start: int
    end: int
    tokens: Tokens


class Finder:
    """Finds known runs of tokens in a step, longest first."""

    def __init__(self, known: set[Tokens]) -> None:
        self._known = known
        self._lengths: dict[str, list[int]] = {}
        for first, length in sorted({(tokens[0], len(tokens)) for tokens in known}, reverse=True):
            self._lengths.setdefault(first, []).append(length)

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


def value_tokens(value: str) -> Tokens:
    tokens = phrase(value).tokens[:_LONGEST_VALUE]
    while tokens and tokens[-1] in PUNCTUATION:
        tokens = tokens[:-1]
    # A date is the same date without its year.
    return tokens[:1] if len(tokens) == 2 and tokens[0][0] == DATE else tokens


def label_tokens(entry: Entry) -> Tokens:
    label = phrase(_ASIDE.sub("", entry.moment.label))
    return label.tokens if label.terms and entry.moment.kind != "toggle" else ()


def short_labels(labels: list[Tokens]) -> dict[Tokens, Tokens]:
    """Each word that only one label has, such as "due" for "Due date"."""
    owners: dict[str, list[Tokens]] = {}
    for label in labels:
        for token in set(label):
            owners.setdefault(token, []).append(label)
    return {
        (token,): label
        for token, (label, *others) in owners.items()
        if not others and len(label) > 1 and len(token) > 2 and token.isalpha() and token not in GENERIC | FUNCTION
    }


def bindings(tokens: Tokens, labels: list[Span], values: list[Span]) -> Iterator[tuple[Span, Span]]:
    """Each label and value that stand together: "Amount to 5", "5 in the Amount field"."""
    named = set(labels)
    for first, second in pairwise(sorted([*labels, *values])):
        between = tuple(token for token in tokens[first.end : second.start] if token not in BOXES)
        if first in named and second not in named and between in _LABEL_THEN_VALUE:
            yield first, second
        elif first not in named and second in named:
            # A value leaves out its own year and full stop.
            own = between[:1] == (".",) or (first.tokens[0][0] == DATE and "".join(between[:1]).isdecimal())
            if between[own:] in _VALUE_THEN_LABEL:
                yield second, first


def sentences(tokens: Tokens, values: list[Span]) -> Iterator[list[Span]]:
    sentence = values[:1]
    for earlier, value in pairwise(values):
        if not _NEXT_ROW.isdisjoint(tokens[earlier.end : value.start]):
            yield sentence
            sentence = []
        sentence.append(value)
    yield sentence
