"""Padding: repeated steps, or keywords with no steps behind them."""

from collections import Counter
from itertools import pairwise

from recreplay_core.analysis import Step
from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import Finding, Findings
from recreplay_core.scoring.language.phrases import GENERIC, looks_foreign, phrase
from recreplay_core.scoring.language.tokens import FUNCTION
from recreplay_core.scoring.language.verb_forms import is_inflected
from recreplay_core.scoring.language.wording import LONGEST_RUN

_SHORT_TITLE = 3


class Padding:
    def __init__(self, world: World) -> None:
        self._world = world

    def findings(self, account: Account) -> Findings:
        if account.analysis.intent.strip() and not account.steps:
            yield Finding("it has an intent and no steps")
        for step in (account.goal, *account.steps):
            if any(self._is_heap(run) for each in step.prose for run in each.runs):
                yield Finding(f"{step.name} is a list of keywords")
        goal = account.goal.said.terms
        if goal and sum(not step.restated and step.said.terms == goal for step in account.steps) > 1:
            yield Finding("several steps only repeat the intent", len(goal) > _SHORT_TITLE)
        bare = sum(map(_is_bare_keyword, account.analysis.steps)) if account.english else 0
        if bare > 1 and bare * 2 > len(account.steps):
            yield Finding(f"{bare} of {len(account.steps)} steps are bare keywords")
        yield from self._duplicates(account.steps)
        for step in account.steps:
            if not (step.title + step.detail).strip(" .\n\t"):
                yield Finding(f"{step.name} is empty")

    def _is_heap(self, run: list[str]) -> bool:
        """Whether its neighbours are no neighbours in the recording, as the words of a command would be."""
        strangers = sum(not self._world.spells(one + other) for one, other in pairwise(run[: 4 * LONGEST_RUN]))
        # Some languages have few small words, and a title may list a few values.
        loose = sum(map(looks_foreign, run)) * 2 > len(run)
        return strangers >= LONGEST_RUN * (2 if loose else 1) + 2 * any("," in word for word in run)

    def _duplicates(self, steps: list[Statement]) -> Findings:
        alike: dict[tuple[frozenset[str], tuple[int, ...]], list[int]] = {}
        if _cite_further_and_further(steps):
            return
        citations = [tuple(sorted(set(step.events))) for step in steps]
        uses = Counter(citations)
        for index, (step, events) in enumerate(zip(steps, citations, strict=True)):
            if uses[events] == 1:
                continue
            earlier = alike.setdefault((step.said.terms, events), [])
            if earlier:
                text = f"{step.name} repeats {steps[earlier[-1]].name}"
                best = step.placing.best
                if step.cited:
                    yield Finding(text)
                elif earlier[-1] == index - 1:
                    yield Finding(text, self._times_done(best) <= len(earlier))
                elif len(step.placing.fits) == 1 and len(best) <= len(earlier):
                    yield Finding(text, step.placing.firm and len(step.placing.fits[0]) <= len(earlier))
            earlier.append(index)

    def _times_done(self, positions: list[int]) -> int:
        moments = [self._world.moments[at] for at in positions]
        done = Counter((moment.kind, moment.label) for moment in moments if moment.kind != "window")
        return max(done.values(), default=0)


def _cite_further_and_further(steps: list[Statement]) -> bool:
    """Then no two cite the same, which takes no memory to see."""
    return all(one < other for one, other in pairwise(max(step.events, default=0) for step in steps))


def _is_bare_keyword(step: Step) -> bool:
    if step.detail or not step.title.isascii() or not 0 < len(title := step.title.lower().split()) <= _SHORT_TITLE:
        return False
    first = phrase(title[0])
    if first.senses or first.terms & GENERIC or is_inflected(title[0]):
        return len(title) == 1 and step.title.islower()
    return FUNCTION.isdisjoint(title)
