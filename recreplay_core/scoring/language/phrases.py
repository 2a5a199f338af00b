"""A piece of text, read once: its tokens, and what it is about."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from msgspec import Struct

from recreplay_core.patterns import regex
from recreplay_core.scoring.language import words
from recreplay_core.scoring.language.tokens import FUNCTION, plain, stem, tokens_of
from recreplay_core.scoring.language.verbs import ACTS

PUNCTUATION = frozenset(",;.()")
_NOT_TERMS = FUNCTION | PUNCTUATION
NEGATIONS = frozenset(form for word in words.NEGATIONS.split() for form in (word, stem(word)))
"""As words and as tokens."""
_CONJUNCTIONS = frozenset({"and", "or", "but", "because", "so", "that", "if"})
_NOTHING: frozenset[str] = frozenset()
FOREIGN = frozenset(words.FOREIGN.split())
_NOT_ALPHANUMERIC = regex(r"[\W_]+")
_TEXTS_OF_A_LONG_RECORDING = 150_000
_TOKENS: dict[str, tuple[str, ...]] = {}
"""By text. They take most of a phrase's time to find and little of its memory, so far more of them are kept."""
_FOREIGN_LETTER = regex(r"[^\W\d_a-zA-Z]")


class Phrase(Struct, frozen=True, gc=False):
    text: str
    tokens: tuple[str, ...]
    terms: frozenset[str]
    """The tokens that carry meaning."""
    senses: frozenset[str]
    """Names from `words.SENSES`, and for a kind of act "<kind>", or that and "loosely", "sign" or "in any language"."""
    specific: frozenset[str]
    """The terms that do not fit just any task."""


def stems(listed: str) -> frozenset[str]:
    return frozenset(tokens_of(plain(listed.replace("_", " ")))) - _NOT_TERMS


def squashed(text: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", plain(text))


def looks_foreign(text: str) -> bool:
    return not FOREIGN.isdisjoint(text.lower().split()) or (not text.isascii() and bool(_FOREIGN_LETTER.search(text)))


@lru_cache(maxsize=8192)
def phrase(text: str) -> Phrase:
    if (tokens := _TOKENS.get(text)) is None:
        if len(_TOKENS) >= _TEXTS_OF_A_LONG_RECORDING:
            _TOKENS.clear()
        tokens = _TOKENS[text] = tokens_of(plain(text))
    present = frozenset(tokens)
    # Names and values are most of a recording, and have no word of any list.
    if present.isdisjoint(_LISTED):
        return Phrase(text, tokens, present, _NOTHING, present)
    senses, runs, not_terms, generic = _as_listed(present & _LISTED)
    if runs:
        line = f" {' '.join(tokens)} "
        if found := [sense for run, sense in runs if run in line]:
            senses = senses.union(found)
    terms = present - not_terms if not_terms else present
    return Phrase(text, tokens, terms, senses, terms - generic if generic else terms)


class _Listed(NamedTuple):
    """What the word lists say of some tokens."""

    senses: frozenset[str]
    runs: list[tuple[str, str]]
    """Each row of several tokens that begins with one of these, and its sense."""
    not_terms: frozenset[str]
    generic: frozenset[str]


@lru_cache(maxsize=4096)
def _as_listed(tokens: frozenset[str]) -> _Listed:
    senses = _NOTHING.union(*[_SINGLE[token] for token in tokens if token in _SINGLE])
    runs = [run for token in tokens if token in _SEVERAL for run in _SEVERAL[token]]
    return _Listed(senses, runs, tokens & _NOT_TERMS, tokens & GENERIC)


def joined(text: str, parts: list[Phrase]) -> Phrase:
    """The phrase of a text whose parts have been read."""
    if len(parts) == 1:
        return parts[0]
    terms = _NOTHING.union(*[part.terms for part in parts])
    senses = _NOTHING.union(*[part.senses for part in parts])
    return Phrase(text, tuple(chain.from_iterable([part.tokens for part in parts])), terms, senses, terms - GENERIC)


def word_pairs(said: Phrase) -> Iterator[tuple[tuple[str, str], bool]]:
    """Each two terms that follow one another, and whether a "not" stands just before them."""
    last, was_denied, is_denied = "", False, False
    for token in said.tokens:
        if token in NEGATIONS:
            last, is_denied = "", True
        elif token in PUNCTUATION or token in _CONJUNCTIONS:
            last, is_denied = "", False
        elif token not in FUNCTION and token != "longer":
            if last:
                yield (last, token), was_denied
            last, was_denied, is_denied = token, is_denied, False


def _word_lists() -> Iterator[tuple[list[str], str]]:
    """Each list, after the senses of its words."""
    for name, listed in words.SENSES.items():
        yield [name], listed
    for name, act in ACTS.items():
        loosely, in_any_language, sign = f"{name} loosely", f"{name} in any language", f"{name} sign"
        yield [name, loosely, in_any_language, sign], act.verbs
        yield [loosely], act.loosely
        yield [in_any_language, sign], act.abroad
        yield [sign], act.signs


GENERIC = stems(words.GENERIC)
_SINGLE: dict[str, set[str]] = {}
_SEVERAL: dict[str, list[tuple[str, str]]] = {}
for _senses, _listed in _word_lists():
    for _word in plain(_listed).split():
        _run = tokens_of(_word.replace("_", " "))
        if len(_run) > 1:
            _SEVERAL.setdefault(_run[0], []).extend((f" {' '.join(_run)} ", _sense) for _sense in _senses)
        else:
            _SINGLE.setdefault(_run[0], set()).update(_senses)
_LISTED = GENERIC.union(_NOT_TERMS, _SINGLE, _SEVERAL)
