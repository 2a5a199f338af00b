"""Steps that stop short. Where no clicks are seen, no missing save gives that away."""

from collections.abc import Iterator

from recreplay_core.scoring.account import Account
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import shown
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.story.complete.omission import Omission

_MOST_WEIGHED = 40
_FEW_STEPS = 3
_TOLD_SHARE = 4
"""A moment is told if the steps have one in this many of its words."""


class Ending:
    def __init__(self, world: World) -> None:
        self._world = world
        carried = {copy.position for at, copy in world.pastes.items() if _is_work(world.moments[at], world)}
        self._work = [moment for moment in world.moments if moment.position in carried or _is_work(moment, world)]

    def omissions(self, account: Account) -> Iterator[Omission]:
        if not (account.steps and account.english):
            return
        reached = self._reached(account)
        later = [moment for moment in self._work[-_MOST_WEIGHED:] if moment.position > reached]
        untold = [moment for moment in later if self._is_untold(moment, reached, account)]
        # One command after the last step may be an afterthought, such as a look at the result.
        several = len({moment.value or moment.label for moment in untold}) > 1
        # Commands that are not known to change anything may all be looks at the result.
        several = several and any(each.kind != "command" or each.position in self._world.writes for each in untold)
        for moment in untold:
            if moment.kind == "copy" or (several and moment.kind != "window"):
                yield Omission(moment, f"{shown(moment.value)} or of what follows", self._is_sure(account))
                return

    def _reached(self, account: Account) -> int:
        """Where the last step is, with each step before it as early as it can be."""
        reached = 0
        for step in account.steps[:-1]:
            reached = max(reached, step.cited[-1] if step.cited else step.placing.first_from(reached) or 0)
        last = account.steps[-1]
        ahead = [at for at in last.cited or last.placing.best if at >= reached] or [reached]
        return ahead[-1] if last.cited or "several" in last.said.senses else ahead[0]

    def _is_untold(self, moment: Moment, reached: int, account: Account) -> bool:
        """Whether the steps lack most of its words, and nearly all that the recording has not shown before."""
        said = phrase(moment.label if moment.kind == "window" else moment.value).specific
        if len(said & account.terms) * 2 > len(said):
            return False
        said |= phrase(moment.window).specific if moment.kind == "copy" else frozenset()
        new = {term for term in said if self._world.positions.get(term, [0])[0] > reached}
        return len(new & account.terms) * _TOLD_SHARE < len(new)

    def _is_sure(self, account: Account) -> bool:
        last = account.steps[-1]
        in_bulk = any(step.repeats > 1 for step in account.steps) or not {"several", "summary"}.isdisjoint(
            last.said.senses
        )
        is_placed = bool(last.cited) or last.placing.firm or last.wording.is_routine
        # "Recorded this in the brief" may be the last paste as well as the first.
        may_be_later = not last.cited and "paste loosely" in last.wording.verbs and len(account.steps) > _FEW_STEPS
        return account.comparable and is_placed and not (in_bulk or may_be_later)


def _is_work(moment: Moment, world: World) -> bool:
    if moment.kind == "window":
        copy = world.pastes.get(moment.position)
        is_a_bystander = "bystander" in phrase(moment.event.app).senses
        return not world.sees_clicks and copy is not None and copy.place != moment.place and not is_a_bystander
    return moment.kind == "marker" or (moment.kind == "command" and not moment.failed and " " in moment.value.strip())
