"""Copies that were taken to another window. Where no keys are seen, they are the only sign of the work."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import shown
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.story.complete.omission import Omission

_MOST_LISTED = 5
"""More copies than this are a loop, which is told by an example."""


class _Carried(NamedTuple):
    copy: Moment
    windows: list[Moment]

    def missing(self, what: str, sure: bool) -> Omission:
        return Omission(self.copy, f"the {what} of {shown(self.copy.value)}", sure)


class Pastes:
    def __init__(self, world: World) -> None:
        carried: dict[str, _Carried] = {}
        # What is pasted into a command is told with the command.
        commands = [moment for moment in world.moments if moment.kind == "command"]
        typed = {
            copy.value
            for command in commands
            if (copy := world.pastes.get(command.position - 1)) and copy.value.strip() in command.value
        }
        for position, copy in () if world.entries else world.pastes.items():
            window = world.moments[position]
            if (
                window.place != copy.place
                and copy.value not in typed
                and "bystander" not in phrase(window.event.app).senses
            ):
                carried.setdefault(copy.value, _Carried(copy, [])).windows.append(window)
        self._carried = list(carried.values())

    def omissions(self, account: Account) -> Iterator[Omission]:
        if not self._carried:
            return
        first = next((at for at, step in enumerate(account.steps) if "copy loosely" in step.said.senses), 0)
        pasting = [step for step in account.steps[first:] if _pastes(step)]
        for carried in () if pasting else self._carried:
            if _destination(carried).isdisjoint(account.terms | account.apps):
                maybe = any(not step.wording.is_routine for step in account.citing(carried.windows))
                yield carried.missing("paste", account.english and not maybe)
        if account.steps and account.comparable:
            yield from self._ends_on_a_copy(account.steps[-1])
        in_bulk = "several" in account.senses or any(step.repeats > 1 for step in account.steps)
        if 1 < len(self._carried) <= _MOST_LISTED and account.comparable and not in_bulk:
            yield from self._one_left_out(account, pasting)

    def _ends_on_a_copy(self, last: Statement) -> Iterator[Omission]:
        carried = self._carried[-1]
        only_copies = last.said.tokens[:1] == phrase("copied").tokens and last.wording.is_routine and not _pastes(last)
        if only_copies and last.placing.firm and last.placing.best == [carried.copy.position]:
            elsewhere = {"to", "in"}.isdisjoint(phrase(last.wording.prose).tokens) and "several" not in last.said.senses
            yield carried.missing(
                "paste", elsewhere and _destination(carried).isdisjoint(phrase(last.wording.prose).terms)
            )

    def _one_left_out(self, account: Account, pasting: list[Statement]) -> Iterator[Omission]:
        """The analysis goes through the values one by one, and is one short."""
        uses = Counter(term for carried in self._carried for term in phrase(carried.copy.value).specific)
        own = [{term for term in phrase(carried.copy.value).specific if uses[term] == 1} for carried in self._carried]
        copying = [step for step in account.steps if "copy loosely" in step.said.senses]
        pasted = frozenset().union(*[step.said.terms for step in pasting])
        for what, steps, told in (("copy", copying, account.terms), ("paste", pasting, pasted)):
            if len(steps) >= len(own) or not any(terms & told for terms in own):
                continue
            for carried, terms in zip(self._carried, own, strict=True):
                moments = [carried.copy] if what == "copy" else carried.windows
                if terms and terms.isdisjoint(told) and not account.citing(moments):
                    is_value = not "".join(terms).isalpha() and not carried.copy.value.startswith(("[", "http"))
                    arrives = any(not _destination(carried).isdisjoint(step.said.terms) for step in account.steps)
                    merged = any(" and " in step.wording.prose or ", " in step.wording.prose for step in steps)
                    sure = is_value and not merged and (what == "copy" or arrives)
                    yield carried.missing(what, sure and not self._is_told_by_its_use(carried, account))

    def _is_told_by_its_use(self, carried: _Carried, account: Account) -> bool:
        """A step such as "Looked up the order" implies the copy and paste, if no other value went that way."""
        place = carried.windows[0].place
        shared = any(other is not carried and other.windows[0].place == place for other in self._carried)
        return not shared and any(_pastes(step) and "past" not in step.said.tokens for step in account.steps)


def _pastes(step: Statement) -> bool:
    return "paste loosely" in step.wording.verbs or not {"into", "past"}.isdisjoint(step.said.tokens)


def _destination(carried: _Carried) -> frozenset[str]:
    named = [phrase(f"{moment.window} {moment.place}").specific for moment in carried.windows]
    return frozenset().union(*named) - phrase(f"{carried.copy.window} {carried.copy.place}").terms
