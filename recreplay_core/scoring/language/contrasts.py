"""Which words exclude each other."""

from collections.abc import Iterable
from typing import NamedTuple

from recreplay_core.scoring.language import words
from recreplay_core.scoring.language.phrases import phrase


class Rivalry(NamedTuple):
    alike: frozenset[str]
    """The token, and others that mean the same."""
    rivals: frozenset[str]


def _rivalries(lists: list[str]) -> dict[str, Rivalry]:
    found: dict[str, Rivalry] = {}
    for listed in lists:
        groups = [frozenset(phrase(group.replace("|", " ")).tokens) for group in listed.split()]
        for group in groups:
            found |= dict.fromkeys(group, Rivalry(group, frozenset().union(*groups) - group))
    return found


ALWAYS = _rivalries(words.CONTRASTS)
IN_CONTEXT = _rivalries(words.CONTRASTS_IN_CONTEXT)
KINDS = _rivalries(words.RIVAL_KINDS)
APPS = _rivalries(words.RIVAL_APPS)
PRODUCTS = frozenset(words.PRODUCTS.split())
"""As written, because "Canvas" has the stem of "Canva"."""
_LISTED = frozenset({*ALWAYS, *IN_CONTEXT})
_SHORTEST_NEGATED = 6


def with_rivals(tokens: Iterable[str]) -> list[int]:
    """The indexes of the tokens that exclude others."""
    return [
        index
        for index, token in enumerate(tokens)
        if token in _LISTED or (len(token) > _SHORTEST_NEGATED and token.startswith("un"))
    ]


def rivalry(token: str) -> Rivalry:
    """A word that is in no list, such as "unavailable", excludes itself without "un"."""
    return ALWAYS.get(token) or IN_CONTEXT.get(token) or Rivalry(frozenset({token}), frozenset({token[2:]}))
