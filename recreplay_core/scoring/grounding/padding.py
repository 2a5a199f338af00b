"""Padding: repeated steps, or keywords with no steps behind them."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise

from recreplay_core.scoring.grounding.account import Account, Claim, Finding, Findings
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.phrases import GENERIC, looks_foreign, phrase
from recreplay_core.scoring.grounding.tokens import FUNCTION
from recreplay_core.scoring.grounding.verbs import is_inflected

_BREAK = re.compile(r"[,;:()“”\n>→|—–]|\.(?!\S)")
_LONGEST_RUN = 7
"""Words in a row, with no "the" or comma, that a sentence can still have."""
_LONGEST_LIST = 10


class Padding:
    expected = "each step is a sentence about something that was done, told once"

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    def findings(self, account: Account) -> Findings:
        if account.analysis.intent.strip() and not account.claims:
            yield Finding("it has an intent and no steps")
        for claim in (account.goal, *account.claims):
            if self._is_word_list(claim):
                yield Finding(f"{claim.name} is a list of keywords")
        bare = sum(map(_is_bare_keyword, account.claims)) if account.english else 0
        if bare > 1 and bare * 2 > len(account.claims):
            yield Finding(f"{bare} of {len(account.claims)} steps are bare keywords")
        yield from self._duplicates(account.claims)
        for claim in account.claims:
            if not claim.said.text.strip():
                yield Finding(f"{claim.name} is empty")
            elif claim.step.repeats > 1 and claim.step.repeats > (most := self._most_rounds(claim)):
                yield Finding(f"{claim.name} repeats {claim.step.repeats} times, the recording at most {most}")

    def _is_word_list(self, claim: Claim) -> bool:
        if claim.prose.count(" ") < _LONGEST_RUN:
            return False
        title = claim.prose.partition("\n")[0].lower().split()
        joined = not FUNCTION.isdisjoint(title) or "“”" in claim.prose or any(map(looks_foreign, title))
        if (
            not joined
            and len(title) >= _LONGEST_LIST
            and not is_inflected(title[0])
            and self._strangers(title) > _LONGEST_RUN
        ):
            return True
        for part in _BREAK.split(claim.prose.lower()):
            run: list[str] = []
            for word in [*part.split(), "the"] if part.count(" ") >= _LONGEST_RUN else ():
                if word not in FUNCTION and not (word.isascii() and looks_foreign(word)):
                    run.append(word)
                elif len(run) > _LONGEST_RUN and self._is_heap(run):
                    return True
                else:
                    run = []
        return False

    def _is_heap(self, run: list[str]) -> bool:
        """Some languages have few small words, so a foreign run must be much longer."""
        foreign = sum(map(looks_foreign, run)) * 2 > len(run)
        return self._strangers(run) >= _LONGEST_RUN * (2 if foreign else 1)

    def _strangers(self, run: list[str]) -> int:
        """How many neighbours in the run are not neighbours in the recording, as a command's words are."""
        return sum(not self._evidence.spells(one + other) for one, other in pairwise(run[: 4 * _LONGEST_RUN]))

    def _duplicates(self, claims: list[Claim]) -> Findings:
        alike: dict[tuple[frozenset[str], tuple[int, ...]], list[int]] = {}
        for index, claim in enumerate(claims):
            earlier = alike.setdefault((claim.said.terms, tuple(sorted(set(claim.step.events)))), [])
            if earlier:
                text = f"{claim.name} repeats {claims[earlier[-1]].name}"
                best = claim.placing.best
                if claim.cited:
                    yield Finding(text)
                elif earlier[-1] == index - 1 and not self._happened_twice_running(best):
                    yield Finding(text, len(best) <= len(earlier) or self._is_all_doubled(claims))
                elif len(claim.placing.fits) == 1 and len(best) <= len(earlier):
                    yield Finding(text, claim.placing.firm and len(claim.placing.fits[0]) <= len(earlier))
            earlier.append(index)

    def _happened_twice_running(self, positions: list[int]) -> bool:
        return any(later - earlier == 1 for earlier, later in pairwise(positions))

    def _is_all_doubled(self, claims: list[Claim]) -> bool:
        return len(claims) > 2 and claims[0].said.terms == claims[1].said.terms != claims[2].said.terms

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


def _is_bare_keyword(claim: Claim) -> bool:
    title = claim.step.title.lower().split()
    if claim.step.detail or not 0 < len(title) <= 3 or not claim.step.title.isascii():
        return False
    verb = phrase(title[0])
    return (
        len(title) == 1 if is_inflected(title[0]) or verb.senses or verb.terms & GENERIC else FUNCTION.isdisjoint(title)
    )
