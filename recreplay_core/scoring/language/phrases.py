"""A piece of text, read once: its tokens, and what it is about."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from msgspec import Struct

from recreplay_core.patterns import regex
from recreplay_core.scoring.language import words
from recreplay_core.scoring.language.tokens import FUNCTION, plain, tokens_of
from recreplay_core.scoring.language.verbs import ACTS

PUNCTUATION = frozenset(",;.()")
_NOT_TERMS = FUNCTION | PUNCTUATION
NEGATIONS = frozenset(words.NEGATIONS.split())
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
    senses = _senses_of(present & _WITH_A_SENSE)
    if starts := _SEVERAL.keys() & present:
        line = f" {' '.join(tokens)} "
        if found := [sense for start in starts for listed, sense in _SEVERAL[start] if listed in line]:
            senses = senses.union(found)
    terms = present - _NOT_TERMS
    return Phrase(text, tokens, terms, senses, terms if terms.isdisjoint(GENERIC) else terms - GENERIC)


@lru_cache(maxsize=4096)
def _senses_of(tokens: frozenset[str]) -> frozenset[str]:
    return _NOTHING.union(*[_SINGLE[token] for token in tokens])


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


def _word_lists() -> Iterable[tuple[str, str]]:
    yield from words.SENSES.items()
    for name, act in ACTS.items():
        yield name, act.verbs
        yield f"{name} loosely", f"{act.verbs} {act.loosely}"
        yield f"{name} in any language", f"{act.verbs} {act.abroad}"
        yield f"{name} sign", f"{act.verbs} {act.signs} {act.abroad}"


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
_WITH_A_SENSE = frozenset(_SINGLE)
_LISTED = _WITH_A_SENSE | GENERIC | _NOT_TERMS | frozenset(_SEVERAL)
