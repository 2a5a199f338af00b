"""A gap in the citations: something was done there, and the steps cite nearly everything else."""

from collections.abc import Iterator

from recreplay_core.scoring.account import Account
from recreplay_core.scoring.evidence.deeds import is_a_deed
from recreplay_core.scoring.evidence.endings import AFTERMATH
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.rounds import gesture
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import shown
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.story.complete.omission import Omission

_CLOSELY = 0.7
"""The share of the deeds that must be cited, for one that is not to count as left out."""


class Deeds:
    def __init__(self, world: World) -> None:
        self._world = world
        self._deeds = [moment for moment in world.moments if is_a_deed(moment, world)]

    def omissions(self, account: Account) -> Iterator[Omission]:
        uncited = [each for each in self._deeds if each.position not in account.cited]
        if not all(step.cited for step in account.steps) or len(uncited) > (1 - _CLOSELY) * len(self._deeds) + 1:
            return
        world = self._world
        dropped = {world.position_of.get(number) for each in account.analysis.dropped for number in each.events}
        within = {at for step in account.steps for at in range(step.cited[0], step.cited[-1])}
        for moment in uncited:
            is_accounted_for = moment.position in dropped or moment.position in within
            if not is_accounted_for and not account.rounds_told[gesture(moment)] and self._counts(moment, account):
                yield Omission(moment, shown(moment.value or moment.label), sure=True)

    def _counts(self, deed: Moment, account: Account) -> bool:
        """Whether no right analysis passes over it, as one may over a dialog that was only opened."""
        world = self._world
        if deed.kind == "drag":
            return bool(deed.value)
        if deed.kind in ("command", "attach") or deed.position in world.writes:
            return True
        is_told = not phrase(deed.value or deed.label).specific.isdisjoint(account.terms)
        if entry := world.entry_at.get(deed.position):
            return entry.fate == "kept" and entry.saved and not is_told
        is_a_command = deed.position in world.commit_at or not is_told
        return deed.role == "AXMenuItem" and is_a_command and self._acts_at_once(deed)

    def _acts_at_once(self, item: Moment) -> bool:
        """Not a menu's item that opens a dialog or a further menu, or that was then undone."""
        following = self._world.moments[item.position + 1 : item.position + 1 + AFTERMATH]
        is_taken_back = any(each.position in self._world.signs.take_backs for each in following)
        opens_more = item.label.endswith(("…", "...")) or any(each.role == "AXMenuItem" for each in following[:1])
        return bool(phrase(item.label).specific) and not (is_taken_back or opens_more)
