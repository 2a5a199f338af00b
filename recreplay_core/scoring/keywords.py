"""The checks that a rubric's author writes."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from recreplay_core.analysis import Analysis, Outcome, Step
from recreplay_core.scoring.checks import Check
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.language.clauses import QUOTATION
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.matching import Keyword, Searchable
from recreplay_core.scoring.rubric import Rubric, StepRange
from recreplay_core.text import one_line, plural

_SHOWN = 160
_EXPECTED = {
    "intent": "{} in the intent",
    "apps": "{} in a step",
    "order": "{} in a step, in the rubric's order",
    "mentions": "{} in a step",
    "forbidden": "no {} in the intent or in a step's title or apps",
}


@dataclass(frozen=True, slots=True)
class KeywordGroup:
    name: str
    key: str
    """The rubric's key that it comes from."""
    keywords: list[Keyword]
    expected: str

    def find(self, text: Searchable) -> Keyword | None:
        for keyword in self.keywords:
            if keyword.is_in(text):
                return keyword
        return None

    def first(self, texts: list[Searchable], start: int = 0) -> tuple[int, Keyword] | None:
        for index in range(start, len(texts)):
            if keyword := self.find(texts[index]):
                return index, keyword
        return None

    def anywhere(self, texts: list[Searchable]) -> tuple[int, Keyword] | None:
        """Other forms of a word take long to find, so they are looked for only if it is nowhere as written."""
        for index, text in enumerate(texts):
            for keyword in self.keywords:
                if keyword.folded in text.folded and keyword.is_written_in(text.folded):
                    return index, keyword
        return self.first(texts)

    def result(self, held: bool, found: str) -> Check:
        return Check(self.name, "held" if held else "failed", self.key == "forbidden", self.expected, found)


class KeywordChecks:
    def __init__(self, rubric: Rubric, mask: Callable[[str], str]) -> None:
        self.groups = list(_groups(rubric, mask))
        self._steps, self._forbids = rubric.steps, bool(rubric.forbidden)
        self.scored_names = [group.name for group in self.groups if group.key != "forbidden"]
        self.scored_names += ["steps"] if rubric.steps else []
        self.names = [*self.scored_names, *(group.name for group in self.groups if group.key == "forbidden")]

    def run(self, analysis: Analysis, world: World | None = None) -> list[Check]:
        """With `world`, a step may name an app by what the recording shows in it."""
        steps = [_searchable(step) for step in analysis.steps] if self.groups else []
        intent = Searchable(analysis.intent)
        headlines = [intent, *(Searchable(step.title, *step.apps) for step in analysis.steps)] if self._forbids else []
        stages = _stages([group for group in self.groups if group.key == "order"], steps, intent)
        checks = [_step_count(self._steps, analysis, stages)] if self._steps else []
        for group in self.groups:
            if group.key == "intent":
                checks.append(group.result(bool(group.find(intent)), f'"{one_line(analysis.intent, _SHOWN)}"'))
            elif group.key == "forbidden":
                checks.append(_forbidden(group, headlines))
            elif group.key == "order":
                checks.append(stages[group.name])
            else:
                hit = group.anywhere(steps) or (_stand_in(group, analysis, world) if world else None)
                checks.append(group.result(bool(hit), _where(hit) if hit else f"not in {plural(len(steps), 'step')}"))
        return checks


def _stages(groups: list[KeywordGroup], steps: list[Searchable], intent: Searchable) -> dict[str, Check]:
    """The checks of `order`. The record that the task starts from may be named in the intent alone."""
    checks, position = {}, 0
    for group in groups:
        value = next((each for each in group.keywords if each.is_a_value and each.is_in(intent)), None)
        if value and group is groups[0] and not group.first(steps[:1]):
            checks[group.name] = group.result(True, f'"{value.text}" in the intent')
        elif hit := group.first(steps, position):
            checks[group.name], position = group.result(True, _where(hit)), hit[0]
        else:
            checks[group.name] = group.result(False, _miss(group, steps, position))
    return checks


def _stand_in(group: KeywordGroup, analysis: Analysis, world: World) -> tuple[int, Keyword] | None:
    """A step with no apps that names a site open in this browser, or a program run in this terminal."""
    if group.key != "apps":
        return None
    intent = analysis.intent if analysis.steps and not any(step.apps for step in analysis.steps) else ""
    if group.find(Searchable(intent)):
        return 0, group.keywords[0]
    inside = [each for each in world.moments if group.find(Searchable(each.event.app))]
    # A browser may give its address after its title.
    sites = {each.place for each in inside if each.event.url or (each.kind == "window" and each.value)}
    apps = {each.event.app for each in inside}
    # A command is often recorded with no app, in the window that was last entered.
    runs = (each for each in world.moments if each.kind == "command" and world.moments[each.view].event.app in apps)
    programs = {each.value.partition(" ")[0] for each in runs}
    texts = [(index, step.text) for index, step in enumerate(analysis.steps) if not step.apps]
    for index, text in (*texts, (0, intent)):
        for word in text.split():
            said, bare = phrase(word), word.strip("`.,;:()")
            is_a_site = not word.islower() and not sites.isdisjoint(world.places.named_by(said.terms))
            if is_a_site or (bare in programs and said.specific):
                return index, Keyword(bare, literal=True)
    return None


def _searchable(step: Step) -> Searchable:
    """With the values and records of what took effect, unless its prose quotes values: then those must be right."""
    texts = [step.title, step.detail, *step.apps]
    if step.facts and not QUOTATION.search(f"{step.title}\n{step.detail}"):
        done = [fact for fact in step.facts if fact.outcome is Outcome.DONE]
        texts += [text for fact in done for text in (fact.value, fact.record) if text and isinstance(text, str)]
    return Searchable(*texts)


def _groups(rubric: Rubric, mask: Callable[[str], str]) -> Iterator[KeywordGroup]:
    """A group is named after its first word, so that adding or moving a line renames no other check."""
    written = {
        "intent": rubric.intent,
        "apps": [[app] for app in rubric.apps],
        "order": rubric.order,
        "mentions": rubric.mentions,
        "forbidden": [[word] for word in rubric.forbidden],
    }
    uses: Counter[str] = Counter()
    for key, groups in written.items():
        for group in groups:
            words = [mask(word) for word in group]
            # A veto that grew with every new verb form would fail analyses that passed before.
            keywords = [Keyword(word, literal=key in ("forbidden", "apps")) for word in words]
            name = f"{key}:{keywords[0].name}"
            uses[name] += 1
            expected = _EXPECTED[key].format(" or ".join(f'"{word}"' for word in words))
            unique = name if uses[name] == 1 else f"{name}:{uses[name]}"
            yield KeywordGroup(unique, key, keywords, expected)


def _step_count(allowed: StepRange, analysis: Analysis, stages: dict[str, Check]) -> Check:
    """Where a step ends is a matter of style, so two that tell every stage of `order` count as that many."""
    count = len(analysis.steps)
    merged = 1 < count < allowed.min <= len(stages) and not any(stage.failed for stage in stages.values())
    held = merged or (allowed.min <= count and (allowed.max is None or count <= allowed.max))
    found = plural(count, "step") + (f", which tell all {len(stages)} stages" if merged else "")
    expected = f"{allowed.min} or more steps" if allowed.max is None else f"{allowed.min} to {allowed.max} steps"
    return Check("steps", "held" if held else "failed", False, expected, found)


def _forbidden(group: KeywordGroup, headlines: list[Searchable]) -> Check:
    if hit := group.first(headlines):
        return group.result(False, f"it is in step {hit[0]}" if hit[0] else "it is in the intent")
    return group.result(True, "it is in none")


def _where(hit: tuple[int, Keyword]) -> str:
    return f'"{hit[1].text}" in step {hit[0] + 1}'


def _miss(group: KeywordGroup, steps: list[Searchable], position: int) -> str:
    if early := group.first(steps):
        return f"{_where(early)}, but not from step {position + 1} on"
    return f"not in {plural(len(steps), 'step')}"
