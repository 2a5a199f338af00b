"""How a step is worded, whatever the recording: its quotations, names and what it says was done."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import dropwhile, groupby
from typing import NamedTuple

from recreplay_core.scoring.grounding import words
from recreplay_core.scoring.grounding.phrases import FOREIGN, Phrase, looks_foreign, phrase
from recreplay_core.scoring.grounding.tokens import FUNCTION

QUOTED = "“”"
"""What stands in prose for a quotation."""
LONGEST_RUN = 7
"""Words in a row, with no "the" or comma, that a sentence can still have."""

_QUOTATION = re.compile(
    r"“([^“”]*)”|„([^„“]*)“|«([^«»]*)»|「([^「」]*)」|`([^`]*)`|\"(?<!\w\")([^\"\n]*)\""
    r"|['‘](?<!\w.)((?:[^'‘’\n]|(?<=\w)['’](?=\w))+)['’](?!\w)"
)
_NAME = re.compile(r" (?<=[\w,:] )([A-Z][a-z]+(?: [A-Z][a-z]+)*)")
_CLAUSE_BREAK = re.compile(r"[;:,!?\n()—–]|\.(?!\w)| (?:and|then|by|but|before|after|was|were)\b")
_BREAK = re.compile(r"[,;:()“”\n>→|—–]|\.(?!\S)")
_JOINERS = FUNCTION | FOREIGN
_OPENERS = frozenset(words.CLAUSE_OPENERS.split())
_DETERMINERS = frozenset(words.DETERMINERS.split())
_CLICKS = frozenset(words.CLICKS.split())
_PARTICLES = frozenset({"off", "down", "up"})
_SMALL_WORD = 4


class Clause(NamedTuple):
    verb: Phrase
    rest: str
    opening: str
    """Its first two words."""

    @property
    def is_routine(self) -> bool:
        """Whether it only looks, enters or clicks something that it names."""
        return "routine" in self.verb.senses or (self.verb.text in _CLICKS and self.rest.startswith(QUOTED))


@dataclass
class Wording:
    said: Phrase
    prose: str
    """The text with a mark in the place of each quotation."""
    has_foreign_words: bool

    @cached_property
    def quotations(self) -> list[str]:
        return quotations(self.said.text) if QUOTED in self.prose else []

    @cached_property
    def clauses(self) -> list[Clause]:
        """English ones that say what was done, as opposed to naming something."""
        clauses = (_clause(text.split(), at == 0) for at, text in enumerate(_CLAUSE_BREAK.split(self.prose.lower())))
        return list(filter(None, clauses))

    @cached_property
    def verbs(self) -> frozenset[str]:
        """The senses of what it says was done."""
        return frozenset().union(*[clause.verb.senses for clause in self.clauses])

    @cached_property
    def is_routine(self) -> bool:
        """Whether it only looks and enters. Any other verb might be a free way of telling a key action."""
        return all(clause.is_routine for clause in self.clauses)

    @cached_property
    def names(self) -> list[str]:
        """Runs of capitalised words inside a sentence. A Title In This Style has none."""
        title, _, detail = self.prose.partition("\n")
        is_heading = all(not word.islower() or len(word) <= _SMALL_WORD for word in title.split()[1:])
        return _NAME.findall(detail if is_heading else self.prose)

    @cached_property
    def runs(self) -> list[list[str]]:
        """Long rows of words with nothing that makes a sentence of them: no "the" and no comma."""
        if self.prose.count(" ") < LONGEST_RUN:
            return []
        title, _, detail = self.prose.lower().partition("\n")
        is_sentence = is_inflected(title.partition(" ")[0]) or QUOTED in title or _JOINERS.intersection(title.split())
        parts = [*(_BREAK.split(title) if is_sentence else [title]), *_BREAK.split(detail)]
        said = (groupby(part.split(), _JOINERS.__contains__) for part in parts if part.count(" ") >= LONGEST_RUN)
        runs = (list(run) for part in said for joins, run in part if not joins)
        return [run for run in runs if len(run) > LONGEST_RUN]

    @cached_property
    def englishness(self) -> float:
        """Below zero where the prose has more signs of another language."""
        said = self.prose.lower().split()
        english = sum(word in FUNCTION or word.endswith("ed") for word in said if len(word) > 1)
        return english - sum(map(looks_foreign, said)) / 2


@lru_cache(maxsize=4096)
def wording(text: str) -> Wording:
    prose = _QUOTATION.sub(QUOTED, text)
    return Wording(phrase(text), prose, looks_foreign(prose.replace(QUOTED, "")))


def quotations(text: str) -> list[str]:
    return [found[found.lastindex or 0] for found in _QUOTATION.finditer(text)]


def is_inflected(word: str) -> bool:
    return word.endswith(("ed", "ing")) or word in words.IRREGULAR


def _clause(said: list[str], is_first: bool) -> Clause | None:
    said = list(dropwhile(_is_opener, said))
    if len(said) > 1 and said[0] in _CLICKS and said[1] not in _DETERMINERS and said[1].isalpha():
        said = [said[1], "the", *said[2:]]
    if not said or not (is_first or is_inflected(said[0]) or (len(said) > 1 and said[1] in _DETERMINERS)):
        return None
    length = 2 if said[1:2] and said[1] in _PARTICLES else 1
    return Clause(phrase(" ".join(said[:length])), " ".join(said[length:]), " ".join(said[:2]))


def _is_opener(word: str) -> bool:
    return word in _OPENERS or (word.endswith("ly") and not word.endswith("ply"))
