"""A missing key action: a save, a command that changed something, or a value that was entered and kept."""

from collections import Counter
from functools import cached_property

from recreplay_core.scoring.grounding.account import Account
from recreplay_core.scoring.grounding.complete.buttons import Buttons
from recreplay_core.scoring.grounding.complete.commands import Commands
from recreplay_core.scoring.grounding.complete.entries import Entries
from recreplay_core.scoring.grounding.complete.markers import Markers
from recreplay_core.scoring.grounding.complete.omission import Search
from recreplay_core.scoring.grounding.complete.pastes import Pastes
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.findings import Finding, Findings
from recreplay_core.scoring.grounding.moments import Moment
from recreplay_core.scoring.grounding.phrases import phrase

_MOST_STEPS = 200
"""All but the first search compare each action with each step."""


class Complete:
    expected = "every save, changing command and kept value to be in a step"

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._searches: list[Search] = [kind(evidence) for kind in _SEARCHES]

    def findings(self, account: Account) -> Findings:
        searches = self._searches
        if len(account.claims) > _MOST_STEPS:
            yield Finding(f"with over {_MOST_STEPS} steps, only values are looked for", sure=False)
            searches = searches[:1]
        for search in searches:
            for moment, what, sure in search.omissions(account):
                text = f"no step tells of {what} (event {moment.event.number})"
                yield Finding(text, sure and not self._may_be_detour(moment, account))

    def _may_be_detour(self, moment: Moment, account: Account) -> bool:
        """Whether it happened in a minor place that no data came from or went to, and that no step names."""
        if moment.kind in ("command", "marker", "copy") or moment.place in self._linked_places:
            return False
        if self._moments_by_place[moment.place] * 2 >= len(self._evidence.moments):
            return False
        return (phrase(moment.place).specific - phrase(self._main_place).terms).isdisjoint(account.terms)

    @cached_property
    def _moments_by_place(self) -> Counter[str]:
        return Counter(moment.place for moment in self._evidence.moments)

    @cached_property
    def _main_place(self) -> str:
        return self._moments_by_place.most_common(1)[0][0]

    @cached_property
    def _linked_places(self) -> set[str]:
        copies = [moment for moment in self._evidence.moments if moment.kind == "copy"]
        copied = {copy.value for copy in copies}
        pasted = [entry.moment for entry in self._evidence.entries if entry.value in copied]
        return {self._main_place, *(moment.place for moment in copies + pasted)}


_SEARCHES: tuple[type[Search], ...] = (Entries, Buttons, Commands, Markers, Pastes)
