"""A piece of text, read once: its tokens, and what it is about."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from recreplay_core.scoring.grounding import words
from recreplay_core.scoring.grounding.tokens import FUNCTION, plain, tokens_of

PUNCTUATION = frozenset(",;.()")
_NOT_TERMS = FUNCTION | PUNCTUATION
FOREIGN = frozenset(words.FOREIGN.split())
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_FOREIGN_LETTER = re.compile(r"[^\W\d_a-zA-Z]")


@dataclass(slots=True)
class Phrase:
    text: str
    tokens: tuple[str, ...]
    terms: frozenset[str]
    """The tokens that carry meaning."""
    senses: frozenset[str]
    """Names from `words.SENSES`, and for each of `words.ACTS` its name (a verb) or "<name> sign" (any support)."""
    specific: frozenset[str]
    """The terms that do not fit just any task."""


def stems(listed: str) -> frozenset[str]:
    return frozenset(tokens_of(plain(listed.replace("_", " ")))) - _NOT_TERMS


def squashed(text: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", plain(text))


def looks_foreign(text: str) -> bool:
    return not FOREIGN.isdisjoint(text.lower().split()) or (not text.isascii() and bool(_FOREIGN_LETTER.search(text)))


@lru_cache(maxsize=16384)
def phrase(text: str) -> Phrase:
    tokens = tuple(tokens_of(plain(text)))
    present = frozenset(tokens)
    senses: set[str] = set()
    for token in _SINGLE.keys() & present:
        senses |= _SINGLE[token]
    if starts := _SEVERAL.keys() & present:
        line = f" {' '.join(tokens)} "
        senses.update(sense for start in starts for listed, sense in _SEVERAL[start] if listed in line)
    terms = present - _NOT_TERMS
    return Phrase(text, tokens, terms, frozenset(senses), terms - GENERIC)


def _word_lists() -> Iterable[tuple[str, str]]:
    yield from words.SENSES.items()
    for name, act in words.ACTS.items():
        yield name, act.verbs
        yield f"{name} sign", " ".join(act)


GENERIC = stems(words.GENERIC)
_SINGLE: dict[str, set[str]] = {}
_SEVERAL: dict[str, list[tuple[str, str]]] = {}
for _sense, _listed in _word_lists():
    for _word in plain(_listed).split():
        _first, *_rest = tokens_of(_word.replace("_", " "))
        if _rest:
            _SEVERAL.setdefault(_first, []).append((f" {' '.join([_first, *_rest])} ", _sense))
        else:
            _SINGLE.setdefault(_first, set()).add(_sense)
