"""All that is known of a recording, and the small part of it that one step is about."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from recreplay_core.analysis import Fact
from recreplay_core.patterns import regex
from recreplay_core.privacy import PLACEHOLDER
from recreplay_core.recording import Event, Recording
from recreplay_core.scoring.evidence.arithmetic import Arithmetic
from recreplay_core.scoring.evidence.changes import Change, changes_in
from recreplay_core.scoring.evidence.entries import Entry
from recreplay_core.scoring.evidence.index import REMEMBERED, Evidence
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.naming import Naming
from recreplay_core.scoring.evidence.places import Places
from recreplay_core.scoring.evidence.rounds import Rounds, gesture
from recreplay_core.scoring.evidence.signs import Signs
from recreplay_core.scoring.evidence.things import Things, Tokens, untouched_fields
from recreplay_core.scoring.evidence.writes import confirms_a_button, sure_writes
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.language.verbs import ACTS

if TYPE_CHECKING:
    from recreplay_core.scoring.evidence.recorded_facts import RecordedFact

_GAP = 6
"""Steps cite some of their events. Up to this many moments between two cited ones belong to the step too."""
_LONGEST_EPISODE = 60
_WHOLE_NAME = regex(r"[A-Z][a-z]+(?: [A-Z][a-z]+){1,2}\b")
_AFTERMATH = frozenset({"window", "message"})


class World(Evidence):
    """Each part is worked out when a claim first needs it."""

    def __init__(self, recording: Recording) -> None:
        super().__init__(recording)
        self.everywhere = Scene(self, range(len(self.moments)), is_cited=False)
        self.facts_shown: dict[int, list[RecordedFact]] = {}
        """By event number, what `facts_shown_by` has read."""
        self.positions_cited = lru_cache(REMEMBERED)(self._positions_cited)
        self.rarest = lru_cache(REMEMBERED)(self._rarest)

    @cached_property
    def signs(self) -> Signs:
        return Signs(self)

    @cached_property
    def things(self) -> Things:
        return Things(self)

    @cached_property
    def untouched(self) -> dict[Tokens, str]:
        return untouched_fields(self)

    @cached_property
    def rounds(self) -> Rounds:
        return Rounds(self)

    @cached_property
    def places(self) -> Places:
        return Places(self)

    @cached_property
    def naming(self) -> Naming:
        return Naming(self)

    @cached_property
    def arithmetic(self) -> Arithmetic:
        return Arithmetic(self)

    @cached_property
    def changes(self) -> dict[str, list[Change]]:
        return changes_in(self, self.things)

    @cached_property
    def writes(self) -> set[int]:
        return sure_writes(self)

    @cached_property
    def confirmations(self) -> list[Moment]:
        return [each for each in self.moments if each.kind == "click" and confirms_a_button(each, self, self.writes)]

    @cached_property
    def loops(self) -> set[int]:
        """How often each save, command or copy was made, if more than once."""
        ends = (each for each in self.moments if each.position in self.writes or each.kind in ("copy", "command"))
        return {self.rounds.tally[gesture(each)] for each in ends} - {0, 1}

    @cached_property
    def carried(self) -> set[int]:
        """The positions of the copies that were taken to another window and not given up there."""
        entries = (entry for entry in self.entries if entry.fate == "abandoned")
        return {copy.position for copy in self.pastes.values()} - {entry.moment.copy for entry in entries}

    @cached_property
    def ends_unsent(self) -> bool:
        """Whether text was entered and then nothing was pressed or shown, though the recorder sees clicks."""
        if self.commits or not self.sees_clicks:
            return False
        typed = [entry.moment.position for entry in self.entries if entry.moment.kind == "typed" and not entry.is_aside]
        later = self.moments[typed[0] :] if typed else []
        is_unsent = not any(each.may_send or each.kind in _AFTERMATH or each.kind == "command" for each in later)
        return bool(later) and is_unsent

    @cached_property
    def unfinished(self) -> set[int]:
        return {commit.moment.position for commit in self.commits if commit.may_be_unfinished}

    @cached_property
    def places_with_errors(self) -> set[str]:
        return {moment.place for moment in self.moments if moment.is_error}

    @cached_property
    def failures(self) -> set[int]:
        return {moment.position for moment in self.moments if moment.failed}

    @cached_property
    def _events_by_number(self) -> dict[int, Event]:
        return {event.number: event for event in self.recording.events}

    @cached_property
    def entry_at(self) -> dict[int, Entry]:
        return {entry.moment.position: entry for entry in self.entries if not entry.is_draft}

    @cached_property
    def apps(self) -> list[str]:
        return sorted({moment.event.app for moment in self.moments} - {""})

    @cached_property
    def names(self) -> list[frozenset[str]]:
        """The terms of each name that was entered and kept, or carried to another window."""
        values = [entry.value for entry in self.entries if entry.fate == "kept"]
        values += [copy.value for copy in self.pastes.values()]
        return [phrase(name[0]).terms for value in dict.fromkeys(values) if (name := _WHOLE_NAME.match(value))]

    @cached_property
    def placeholders(self) -> frozenset[str]:
        return frozenset(found[0] for text in self.texts if "[" in text for found in PLACEHOLDER.finditer(text))

    @cached_property
    def typing_after(self) -> dict[int, int]:
        """By the number of a click into a field, that of the last event of the typing that followed.

        The timeline prints both as one line with the click's number, so that is what a describer cites.
        """
        pairs = pairwise(self.moments)
        return {one.event.number: then.event.number for one, then in pairs if _is_typing_into(one, then)}

    def events_for(self, fact: Fact, of_its_step: Sequence[int]) -> list[Event]:
        """Its own events, or else its step's, or else those that have its rarest word."""
        if numbers := fact.events or of_its_step:
            return list(map(self._event, self._with_typing(numbers)))
        return [moment.event for moment in self.moments_with(self.rarest(phrase(f"{fact.target} {fact.value}").terms))]

    def _positions_cited(self, numbers: tuple[int, ...]) -> list[int]:
        return sorted({self.position_of[number] for number in self._with_typing(numbers)})

    def _with_typing(self, numbers: Sequence[int]) -> list[int]:
        """Those that exist, and the typing that a click among them stands for."""
        typing = self.typing_after
        cited = list(filter(self.position_of.__contains__, numbers)) if self.moments else []
        if not typing.keys().isdisjoint(numbers):
            among = set(numbers)
            cited += [typing[click] for click in sorted(typing.keys() & among) if typing[click] not in among]
        return cited

    def _event(self, number: int) -> Event:
        """Most recordings are numbered without a gap, and need no index."""
        events = self.recording.events
        index = number - events[0].number
        is_in_place = 0 <= index < len(events) and events[index].number == number
        return events[index] if is_in_place else self._events_by_number[number]

    def _rarest(self, terms: frozenset[str]) -> str:
        return min(sorted(terms & self.positions.keys()), key=lambda term: len(self.positions[term]), default="")

    def scene(self, cited: Sequence[int]) -> "Scene":
        """The cited moments, their windows and copies, what lies close between them and what the app showed next."""
        if not cited:
            return self.everywhere
        moments = self.moments
        positions = {*cited, *[moments[at].view for at in cited]}
        copies = [copy for at in cited if (copy := moments[at].copy) is not None]
        positions.update(copies, [moments[at].view for at in copies])
        for at, following in pairwise([*cited, len(moments) + _GAP]):
            if following - at <= _GAP:
                positions.update(range(at + 1, following))
            elif at + 1 < len(moments) and moments[at + 1].kind in _AFTERMATH:
                positions.add(at + 1)
        return Scene(self, positions, is_cited=True)

    def episode(self, position: int) -> range:
        """The work on one record: from the save before this position to the next, and what the app then showed."""
        index = bisect_left(self._ends, position)
        start = self._ends[index - 1] + 1 if index else 0
        end = self._ends[index] if index < len(self._ends) else len(self.moments) - 1
        if end + 1 < len(self.moments) and self.moments[end + 1].kind in _AFTERMATH:
            end += 1
        return range(max(start, position - _LONGEST_EPISODE), min(end, position + _LONGEST_EPISODE) + 1)

    @cached_property
    def _ends(self) -> list[int]:
        drags = [moment.position for moment in self.moments if moment.kind == "drag" and moment.label]
        return sorted([*drags, *(commit.moment.position for commit in self.commits)])


class Scene:
    """Where a statement's claims are looked for. With no citations, that is the whole recording."""

    __slots__ = ("_terms", "_world", "is_cited", "positions")

    def __init__(self, world: World, positions: Collection[int], *, is_cited: bool) -> None:
        self._world, self.positions, self.is_cited = world, positions, is_cited
        self._terms: Collection[str] | None = None if is_cited else world.positions

    @property
    def terms(self) -> Collection[str]:
        if self._terms is None:
            self._terms = self._world.terms_at(self.positions)
        return self._terms

    def among(self, positions: set[int]) -> set[int]:
        return positions.intersection(self.positions) if self.is_cited else positions

    def opposites_of(self, kind: str) -> set[int]:
        """Where an act that undoes or excludes this kind was done."""
        return {at for other in ACTS[kind].opposites for at in self.among(self._world.signs.done[other])}

    def holds_any(self, terms: Collection[str]) -> bool:
        return any(map(self.terms.__contains__, terms))


def _is_typing_into(click: Moment, then: Moment) -> bool:
    return click.kind == "focus" and then.kind == "typed" and click.label == then.label
