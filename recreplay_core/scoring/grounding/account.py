"""An analysis as the checks read it: what each step says, and where in the recording that could be."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from recreplay_core.analysis import Analysis
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.moments import Moment
from recreplay_core.scoring.grounding.phrases import phrase
from recreplay_core.scoring.grounding.placing import Placing, place
from recreplay_core.scoring.grounding.wording import wording


class Claim:
    """A step, the intent or the title."""

    __slots__ = ("_evidence", "_placing", "cited", "events", "name", "prose", "repeats", "said", "wording")

    def __init__(self, name: str, text: str, evidence: Evidence, events: Sequence[int] = (), repeats: int = 1) -> None:
        self.name, self.events, self.repeats = name, events, repeats
        self.wording = wording(text)
        self.said, self.prose = self.wording.said, self.wording.prose
        known = evidence.position_of
        self.cited = sorted({known[event] for event in events if event in known}) if evidence.moments else []
        """The positions of the moments that it cites."""
        self._evidence = evidence
        self._placing: Placing | None = None

    @property
    def placing(self) -> Placing:
        self._placing = self._placing or place(self.said, self._evidence)
        return self._placing


class Account:
    def __init__(self, analysis: Analysis, evidence: Evidence) -> None:
        self.analysis = analysis
        self.claims = [
            Claim(f"step {number}", f"{step.title}.\n{step.detail}", evidence, step.events, step.repeats)
            for number, step in enumerate(analysis.steps, 1)
        ]
        self.goal = Claim("the intent", analysis.intent, evidence)
        self.heading = Claim("the title", analysis.title, evidence)
        self.cited: dict[int, list[int]] = {}
        """By a moment's position, the indexes of the steps that cite it."""
        for index, claim in enumerate(self.claims):
            for position in claim.cited:
                self.cited.setdefault(position, []).append(index)
        self.terms: frozenset[str] = frozenset().union(*[claim.said.terms for claim in self.claims])
        self.senses: frozenset[str] = frozenset().union(*[claim.said.senses for claim in self.claims])
        self.apps = phrase(" ".join(dict.fromkeys([app for step in analysis.steps for app in step.apps]))).terms
        wordings = [claim.wording for claim in (self.goal, *self.claims)]
        mixed = any(each.has_foreign_words for each in wordings)
        self.english = not mixed or sum(each.englishness for each in wordings) >= 0
        self.comparable = self.english and not evidence.foreign
        """Whether a word of the analysis can be expected in the recording. A translation's cannot."""

    def citing(self, moments: Iterable[Moment]) -> list[Claim]:
        indexes = {index for moment in moments for index in self.cited.get(moment.position, ())}
        return [self.claims[index] for index in sorted(indexes)]

    @cached_property
    def uses(self) -> Counter[str]:
        """In how many steps each term is."""
        return Counter(term for claim in self.claims for term in claim.said.terms)

    @cached_property
    def sense_uses(self) -> Counter[str]:
        return Counter(sense for claim in self.claims for sense in claim.said.senses)
