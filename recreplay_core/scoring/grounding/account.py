"""An analysis as the checks read it: what each step says, and where in the recording that could be."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from recreplay_core.analysis import Analysis, Step
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.moments import Moment
from recreplay_core.scoring.grounding.phrases import Phrase, looks_foreign, phrase
from recreplay_core.scoring.grounding.placing import Placing, place
from recreplay_core.scoring.grounding.tokens import FUNCTION
from recreplay_core.scoring.grounding.verbs import Clause, clauses
from recreplay_core.text import one_line

_QUOTATION = re.compile(
    r"“([^“”]*)”|„([^„“]*)“|«([^«»]*)»|「([^「」]*)」|`([^`]*)`|(?<!\w)\"([^\"\n]*)\""
    r"|(?<!\w)['‘]((?:[^'‘’\n]|(?<=\w)['’](?=\w))+)['’](?!\w)"
)
_SHOWN = 60


class Finding(NamedTuple):
    text: str
    sure: bool = True
    """Otherwise the check cannot decide."""


Findings = Iterator[Finding]


class Shown:
    """Recorded text in a finding. It is cut short only after secrets are hidden, so that none is cut in two."""

    OPEN, CLOSE = "\ue000", "\ue001"
    _MARKED = re.compile(f"{OPEN}([^{OPEN}{CLOSE}]*){CLOSE}")

    @classmethod
    def shorten(cls, finding: str) -> str:
        return cls._MARKED.sub(lambda marked: f'"{one_line(marked[1], _SHOWN)}"', finding)


def quotations(text: str) -> list[str]:
    return [found[found.lastindex or 0] for found in _QUOTATION.finditer(text)]


def shown(text: str) -> str:
    return f"{Shown.OPEN}{text}{Shown.CLOSE}"


@dataclass
class Claim:
    """One step."""

    name: str
    step: Step
    said: Phrase
    prose: str
    """Its title and detail, with a mark in the place of each quotation."""
    cited: list[int]
    """The positions of the moments that it cites, in order."""
    evidence: Evidence

    @cached_property
    def quotations(self) -> list[str]:
        return quotations(self.said.text)

    @cached_property
    def clauses(self) -> list[Clause]:
        return clauses(self.prose)

    @cached_property
    def verbs(self) -> frozenset[str]:
        """The senses of what it says was done."""
        return frozenset().union(*[clause.verb.senses for clause in self.clauses])

    @property
    def is_routine(self) -> bool:
        """Whether it only looks and enters. Any other verb might be a free way of telling a key action."""
        return all(clause.is_routine for clause in self.clauses)

    @cached_property
    def placing(self) -> Placing:
        return place(self.said, self.evidence)


class Account:
    def __init__(self, analysis: Analysis, evidence: Evidence) -> None:
        self.analysis = analysis
        self.claims = [_claim(f"step {number}", step, evidence) for number, step in enumerate(analysis.steps, 1)]
        self.goal = _claim("the intent", _sentence(analysis.intent), evidence)
        self.heading = _claim("the title", _sentence(analysis.title), evidence)
        self.cited: dict[int, list[int]] = {}
        """By a moment's position, the indexes of the steps that cite it."""
        for index, claim in enumerate(self.claims):
            for position in claim.cited:
                self.cited.setdefault(position, []).append(index)
        self.terms: frozenset[str] = frozenset().union(*[claim.said.terms for claim in self.claims])
        self.senses: frozenset[str] = frozenset().union(*[claim.said.senses for claim in self.claims])
        self._evidence = evidence

    def citing(self, moments: Iterable[Moment]) -> list[Claim]:
        indexes = {index for moment in moments for index in self.cited.get(moment.position, ())}
        return [self.claims[index] for index in sorted(indexes)]

    def tellers(self, sense: str) -> list[Claim]:
        return [claim for claim in self.claims if sense in claim.said.senses]

    @cached_property
    def english(self) -> bool:
        prose = " ".join([claim.prose for claim in (self.goal, *self.claims)]).lower().split()
        english = sum(word in FUNCTION or word.endswith("ed") for word in prose if len(word) > 1)
        return english >= sum(map(looks_foreign, prose)) / 2

    @property
    def comparable(self) -> bool:
        """Whether a word of the analysis can be expected in the recording. A translation's cannot."""
        return self.english and not self._evidence.foreign

    @cached_property
    def apps(self) -> frozenset[str]:
        return frozenset().union(*[phrase(app).terms for claim in self.claims for app in claim.step.apps])


def _sentence(text: str) -> Step:
    return Step(title=text, effect=None, repeats=1)


def _claim(name: str, step: Step, evidence: Evidence) -> Claim:
    text = f"{step.title}.\n{step.detail}" if step.detail else step.title
    cited = sorted({evidence.position_of[number] for number in step.events if number in evidence.position_of})
    return Claim(name, step, phrase(text), _QUOTATION.sub("“”", text), cited if evidence.moments else [], evidence)
