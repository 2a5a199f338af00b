"""Finds what an English sentence says was done, as opposed to what it only names."""

import re
from typing import NamedTuple

from recreplay_core.scoring.grounding import words
from recreplay_core.scoring.grounding.phrases import Phrase, phrase

_CLAUSE_BREAK = re.compile(r"[;:,!?\n()—–]|\.(?!\w)|\b(?:and|then|by|but|before|after|was|were)\b")
_OPENERS = frozenset(words.CLAUSE_OPENERS.split())
_DETERMINERS = frozenset(words.DETERMINERS.split())
_CLICKS = frozenset({"clicked", "pressed", "hit", "click", "press", "clicking", "confirmed"})
_PARTICLES = frozenset({"off", "down"})


class Clause(NamedTuple):
    verb: Phrase
    rest: Phrase
    opening: str
    """Its first two words."""

    @property
    def is_routine(self) -> bool:
        """Whether it only looks, enters or clicks something that it names."""
        return "routine" in self.verb.senses or (self.verb.text in _CLICKS and self.rest.text.startswith("“”"))


def clauses(prose: str) -> list[Clause]:
    found = []
    for index, clause in enumerate(_CLAUSE_BREAK.split(prose.lower())):
        said = clause.split()
        while said and (said[0] in _OPENERS or (said[0].endswith("ly") and not said[0].endswith("ply"))):
            del said[0]
        if len(said) > 1 and said[0] in _CLICKS and said[1] not in _DETERMINERS and said[1].isalpha():
            said = [said[1], "the", *said[2:]]
        if said and (index == 0 or is_inflected(said[0]) or (len(said) > 1 and said[1] in _DETERMINERS)):
            length = 2 if said[1:2] and said[1] in _PARTICLES else 1
            found.append(Clause(phrase(" ".join(said[:length])), phrase(" ".join(said[length:])), " ".join(said[:2])))
    return found


def is_inflected(word: str) -> bool:
    return word.endswith(("ed", "ing")) or word in words.IRREGULAR
