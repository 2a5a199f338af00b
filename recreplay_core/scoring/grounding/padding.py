"""Padding: repeated steps, or keywords with no steps behind them."""

from collections import Counter
from functools import cached_property
from itertools import pairwise

from recreplay_core.analysis import Step
from recreplay_core.scoring.grounding.account import Account, Claim
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.findings import Finding, Findings
from recreplay_core.scoring.grounding.phrases import GENERIC, looks_foreign, phrase
from recreplay_core.scoring.grounding.tokens import FUNCTION
from recreplay_core.scoring.grounding.wording import LONGEST_RUN, is_inflected

_SHORT_TITLE = 3


class Padding:
    expected = "each step to be a sentence about something that was done, told once"

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    def findings(self, account: Account) -> Findings:
        if account.analysis.intent.strip() and not account.claims:
            yield Finding("it has an intent and no steps")
        for claim in (account.goal, *account.claims):
            if any(map(self._is_heap, claim.wording.runs)):
                yield Finding(f"{claim.name} is a list of keywords")
        if sum(claim.said.terms == account.goal.said.terms for claim in account.claims) > 1 and account.goal.said.terms:
            yield Finding("several steps only repeat the intent", len(account.goal.said.terms) > _SHORT_TITLE)
        bare = sum(map(_is_bare_keyword, account.analysis.steps)) if account.english else 0
        if bare > 1 and bare * 2 > len(account.claims):
            yield Finding(f"{bare} of {len(account.claims)} steps are bare keywords")
        yield from self._duplicates(account.claims)
        for claim in account.claims:
            if not claim.said.text.strip(" .\n\t"):
                yield Finding(f"{claim.name} is empty")
            elif claim.repeats > 1 and claim.repeats > (most := self._most_rounds(claim)):
                yield Finding(f"{claim.name} repeats {claim.repeats} times, the recording at most {most}")

    def _is_heap(self, run: list[str]) -> bool:
        """Whether its neighbours are no neighbours in the recording, as the words of a command would be."""
        strangers = sum(not self._evidence.spells(one + other) for one, other in pairwise(run[: 4 * LONGEST_RUN]))
        # Some languages have few small words, and a title may list a few values.
        loose = sum(map(looks_foreign, run)) * 2 > len(run)
        return strangers >= LONGEST_RUN * (2 if loose else 1) + 2 * any("," in word for word in run)

    def _duplicates(self, claims: list[Claim]) -> Findings:
        alike: dict[tuple[frozenset[str], tuple[int, ...]], list[int]] = {}
        for index, claim in enumerate(claims):
            earlier = alike.setdefault((claim.said.terms, tuple(sorted(set(claim.events)))), [])
            if earlier:
                text = f"{claim.name} repeats {claims[earlier[-1]].name}"
                best = claim.placing.best
                if claim.cited:
                    yield Finding(text)
                elif earlier[-1] == index - 1:
                    yield Finding(text, self._times_done(best) <= len(earlier))
                elif len(claim.placing.fits) == 1 and len(best) <= len(earlier):
                    yield Finding(text, claim.placing.firm and len(claim.placing.fits[0]) <= len(earlier))
            earlier.append(index)

    def _times_done(self, positions: list[int]) -> int:
        moments = [self._evidence.moments[at] for at in positions]
        done = Counter((moment.kind, moment.label) for moment in moments if moment.kind != "window")
        return max(done.values(), default=0)

    def _most_rounds(self, claim: Claim) -> int:
        moments = [self._evidence.moments[at] for at in claim.cited]
        pressed = {moment.label for moment in moments if moment.kind == "click"} & self._presses.keys()
        if (
            pressed
            and len(moments) > 1
            and all(moment.label in pressed for moment in moments if moment.kind != "window")
        ):
            return max(self._presses[label] for label in pressed)
        kinds = {moment.event.kind for moment in moments} or self._kinds.keys()
        return (
            max((self._kinds[kind] for kind in kinds), default=0)
            if claim.cited
            else max(self._kinds.values(), default=0)
        )

    @cached_property
    def _presses(self) -> Counter[str]:
        saving = {commit.moment.label for commit in self._evidence.commits}
        return Counter(moment.label for moment in self._evidence.moments if moment.label in saving)

    @cached_property
    def _kinds(self) -> Counter[str]:
        return Counter(event.kind for event in self._evidence.recording.events)


def _is_bare_keyword(step: Step) -> bool:
    if step.detail or not step.title.isascii() or not 0 < len(title := step.title.lower().split()) <= _SHORT_TITLE:
        return False
    first = phrase(title[0])
    if first.senses or first.terms & GENERIC or is_inflected(title[0]):
        return len(title) == 1 and step.title.islower()
    return FUNCTION.isdisjoint(title)
