"""A missing key action: a save, a command that changed something, or a value that was entered and kept."""

from collections import Counter
from functools import cached_property

from recreplay_core.scoring.account import Account
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import Finding, Findings
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.story.complete.missing_buttons import Buttons
from recreplay_core.scoring.story.complete.missing_commands import Commands
from recreplay_core.scoring.story.complete.missing_deeds import Deeds
from recreplay_core.scoring.story.complete.missing_ending import Ending
from recreplay_core.scoring.story.complete.missing_entries import Entries
from recreplay_core.scoring.story.complete.missing_facts import Facts
from recreplay_core.scoring.story.complete.missing_markers import Markers
from recreplay_core.scoring.story.complete.missing_pastes import Pastes
from recreplay_core.scoring.story.complete.missing_setback import Setback
from recreplay_core.scoring.story.complete.omission import Search

_MOST_STEPS = 200
"""Most searches of the prose compare each action with each step."""


class Complete:
    def __init__(self, world: World) -> None:
        self._world = world

    def findings(self, account: Account) -> Findings:
        # Facts answer for the values and the writes. What only a marker or a change of window shows needs none.
        searches = [self._facts] if account.has_facts else self._in_prose[:]
        if len(account.steps) <= _MOST_STEPS:
            searches += self._inferred
        elif not account.has_facts:
            yield Finding(f"with over {_MOST_STEPS} steps and no facts, only values are looked for", sure=False)
            searches = searches[:1]
        for search in searches:
            for moment, what, sure in search.omissions(account):
                text = f"no step tells of {what} (event {moment.event.number})"
                yield Finding(text, sure and not self._may_be_detour(moment, account))

    @cached_property
    def _facts(self) -> Search:
        return Facts(self._world)

    @cached_property
    def _in_prose(self) -> list[Search]:
        return [Entries(self._world), Buttons(self._world), Commands(self._world), Deeds(self._world)]

    @cached_property
    def _inferred(self) -> list[Search]:
        return [Markers(self._world), Pastes(self._world), Ending(self._world), Setback(self._world)]

    def _may_be_detour(self, moment: Moment, account: Account) -> bool:
        """Whether it happened in a minor place that no data came from or went to, and that no step tells of."""
        if moment.kind in ("command", "marker", "copy") or moment.place in self._linked_places:
            return False
        if self._moments_by_place[moment.place] * 2 >= len(self._world.moments):
            return False
        if moment.place in account.places_of_entries:
            return False
        return (phrase(moment.place).specific - phrase(self._main_place).terms).isdisjoint(account.terms)

    @cached_property
    def _moments_by_place(self) -> Counter[str]:
        return Counter(moment.place for moment in self._world.moments)

    @cached_property
    def _main_place(self) -> str:
        return self._moments_by_place.most_common(1)[0][0]

    @cached_property
    def _linked_places(self) -> set[str]:
        copies = [moment for moment in self._world.moments if moment.kind == "copy"]
        copied = {copy.value for copy in copies}
        pasted = [entry.moment for entry in self._world.entries if entry.value in copied]
        return {self._main_place, *(moment.place for moment in copies + pasted)}
