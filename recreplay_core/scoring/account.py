"""An analysis as the checks read it: what each part says, and where in the recording that could be."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from recreplay_core.analysis import Analysis, Fact, Step
from recreplay_core.scoring.claims.restatements import restates
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.placing import Placing, place
from recreplay_core.scoring.evidence.rounds import Gesture, gesture
from recreplay_core.scoring.evidence.world import Scene, World
from recreplay_core.scoring.language.phrases import Phrase, phrase
from recreplay_core.scoring.language.wording import Sentence, Wording, sentence, sentence_texts

_INTENT, _TITLE = -1, -2
_NAMES = {_INTENT: "the intent", _TITLE: "the title"}


class Statement:
    """A step, the intent or the title. A long analysis has very many, so its words are read when a check asks."""

    __slots__ = (
        "_placing", "_scene", "_wording", "_world",
        "cited", "detail", "events", "facts", "index", "prose", "repeats", "restated", "step", "title",
    )  # fmt: skip

    def __init__(self, title: str, world: World, step: Step | None = None, index: int = -1) -> None:
        self.title, self.step, self.index = title, step, index
        self.detail = step.detail if step else ""
        self.repeats = step.repeats if step else 1
        self.events: Sequence[int] = step.events if step else ()
        self.facts: Sequence[Fact] = (step.facts or ()) if step else ()
        self.cited = world.positions_cited(tuple(self.events))
        """The positions of the moments that it cites."""
        texts = sentence_texts(title, self.detail)
        self.prose = tuple([sentence(*each) for each in texts if not (self.facts and restates(each[0], self.facts))])
        """Its sentences, but for those that only restate one of its facts."""
        self.restated = len(texts) - len(self.prose)
        self._world = world
        self._wording: Wording | None = None
        self._placing: Placing | None = None
        self._scene: Scene | None = None

    @property
    def name(self) -> str:
        return f"step {self.index + 1}" if self.step else _NAMES[self.index]

    @property
    def wording(self) -> Wording:
        self._wording = self._wording or Wording(self.title, self.detail, self._sentences())
        return self._wording

    def _sentences(self) -> list[Sentence]:
        """All of them. Those of `prose` are not read again, because rules tell its clauses by identity."""
        if not self.restated:
            return list(self.prose)
        prose, texts = iter(self.prose), sentence_texts(self.title, self.detail)
        return [sentence(text, is_title) if restates(text, self.facts) else next(prose) for text, is_title in texts]

    @property
    def said(self) -> Phrase:
        return (self._wording or self.wording).said

    @property
    def placing(self) -> Placing:
        self._placing = self._placing or place(self.said, self._world)
        return self._placing

    @property
    def scene(self) -> Scene:
        self._scene = self._scene or self._world.scene(self.cited)
        return self._scene


class Account:
    def __init__(self, analysis: Analysis, world: World, read: Iterable[Statement] = ()) -> None:
        """It takes over each statement of `read` whose very step the analysis has, and does not read that again."""
        self.analysis, self.world = analysis, world
        known: dict[int, Statement | None] = {id(statement.step): statement for statement in read}
        self.steps = [known.pop(id(step), None) or Statement(step.title, world, step) for step in analysis.steps]
        for index, statement in enumerate(self.steps):
            statement.index = index
        self.goal = Statement(analysis.intent, world, index=_INTENT)
        self.heading = Statement(analysis.title, world, index=_TITLE)
        self.has_facts = any(step.facts for step in self.steps)
        statements = (self.goal, *self.steps)
        prose = [each for statement in statements for each in statement.prose]
        self.english = not any(each.has_foreign_words for each in prose) or (
            sum(each.englishness for each in prose) + sum(each.restated for each in statements) >= 0
        )

    @property
    def comparable(self) -> bool:
        """Whether a word of the analysis can be expected in the recording. A translation's cannot."""
        return self.english and not self.world.foreign

    @cached_property
    def cited(self) -> dict[int, list[int]]:
        """By a moment's position, the indexes of the steps that cite it."""
        cited: dict[int, list[int]] = {}
        for step in self.steps:
            for position in step.cited:
                cited.setdefault(position, []).append(step.index)
        return cited

    @cached_property
    def places_of_entries(self) -> set[str]:
        """The sites and apps in which it cites something that was entered."""
        return {self.world.moments[at].place for at in self.cited if at in self.world.entry_at}

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset().union(*[step.said.terms for step in self.steps])

    @cached_property
    def senses(self) -> frozenset[str]:
        return frozenset().union(*[step.said.senses for step in self.steps])

    @cached_property
    def is_thorough(self) -> bool:
        """Whether it cites most of what was entered, so that an entry which it does not cite is one left out."""
        kept = [entry.moment.position for entry in self.world.entries if entry.fate != "abandoned"]
        return sum(at in self.cited for at in kept) * 2 > len(kept) and all(step.cited for step in self.steps)

    def passes_over(self, moments: Iterable[Moment]) -> bool:
        """Whether it is thorough, and still cites none of them."""
        return self.is_thorough and not any(moment.position in self.cited for moment in moments)

    def tells_any(self, terms: Collection[str]) -> bool:
        """Whether a step, or its apps, has one of them. It reads no further than the first that does."""
        for step in self.steps:
            for text, is_title in sentence_texts(step.title, step.detail):
                if not sentence(text, is_title).said.terms.isdisjoint(terms):
                    return True
        return not self.apps.isdisjoint(terms)

    def citing(self, moments: Iterable[Moment]) -> list[Statement]:
        indexes = {index for moment in moments for index in self.cited.get(moment.position, ())}
        return [self.steps[index] for index in sorted(indexes)]

    def following(self, statement: Statement) -> list[Statement]:
        """The next step, if there is one."""
        return self.steps[statement.index + 1 : statement.index + 2] if statement.step else []

    @cached_property
    def apps(self) -> frozenset[str]:
        return phrase(" ".join(dict.fromkeys([app for step in self.analysis.steps for app in step.apps]))).terms

    @cached_property
    def uses(self) -> Counter[str]:
        """In how many steps each term is."""
        return Counter(term for step in self.steps for term in step.said.terms)

    @cached_property
    def rounds_told(self) -> Counter[Gesture]:
        """For how many rounds of each gesture the steps answer, by their citations and `repeats`."""
        told: Counter[Gesture] = Counter()
        for step in self.steps:
            done = (self.world.moments[at] for at in step.cited if at not in self.world.called_off)
            told.update(dict.fromkeys(map(gesture, done), step.repeats))
        return told

    @cached_property
    def tells_the_rest(self) -> bool:
        """Whether a step says that the same was done again, without citing any of it."""
        again = {"retry", "several"}
        return any(not step.cited and (step.repeats > 1 or again & step.said.senses) for step in self.steps)

    @cached_property
    def verb_uses(self) -> Counter[str]:
        """In how many steps each sense is a verb's."""
        return Counter(sense for step in self.steps for sense in step.wording.verbs)
