"""A recording's moments and words, indexed."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from typing import TypeVar

from recreplay_core.recording import Element, Event, Recording, chronological
from recreplay_core.recording.dates import Date
from recreplay_core.recording.labels import is_file_input
from recreplay_core.recording.titles import asks_for_a_file
from recreplay_core.scoring.evidence.forms import Forms
from recreplay_core.scoring.evidence.moments import Moment, Moments
from recreplay_core.scoring.language.phrases import looks_foreign, phrase, squashed, stems, word_pairs
from recreplay_core.scoring.language.tokens import date_token

Key = TypeVar("Key")
Value = TypeVar("Value")

MOST_LOOKED_AT = 20
"""How many of a word's places are read. Further ones are rounds of a loop, and would make the work quadratic."""
REMEMBERED = 2048
"""How many answers to one question about the recording are kept. Its analyses ask mostly the same ones."""

_DAY = 86_400
_FLICKER_SECONDS = 0.8
_FOREIGN_SHARE = 0.2
_SAYS = {
    "copy": stems("copy"),
    "command": stems("run"),
    "key": stems("press"),
    "drag": stems("drag move"),
    "attach": stems("attach"),
}
_PASTE, _SAVE = stems("paste"), stems("save submit")
_NO_TERMS: frozenset[str] = frozenset()


class LazyTable(dict[Key, Value]):
    """Works out each value when it is first looked up. Of a long recording, most never are."""

    def __init__(self, work_out: Callable[[Key], Value]) -> None:
        self._work_out = work_out

    def __missing__(self, key: Key) -> Value:
        value = self[key] = self._work_out(key)
        return value


class Evidence:
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        moments = Moments(chronological(recording.events))
        self.moments, self.position_of = moments.all, moments.position_of
        forms = Forms(self.moments)
        self.entries, self.commits, self.called_off = forms.entries, forms.commits, forms.called_off
        self.pastes = dict(self._arrivals())
        """By the position of a window that was entered after a copy, the copy."""
        self.commit_at = {commit.moment.position: commit for commit in self.commits}
        self.terms = LazyTable(self._terms_of)
        self.positions = self._index()
        """By term, in order."""
        self.moments_with = lru_cache(REMEMBERED)(self._moments_with)
        self.has_side_by_side = lru_cache(REMEMBERED)(self._has_side_by_side)

    def holds(self, term: str) -> bool:
        return term in self.positions or term in self.vocabulary

    def lacks(self, terms: frozenset[str]) -> set[str]:
        unplaced = set(terms.difference(self.positions))
        return unplaced and unplaced - self.vocabulary

    def spells(self, text: str) -> bool:
        """Whether these letters and digits stand together anywhere. It reads everything, so ask `holds` first."""
        return squashed(text) in self._letters

    def terms_at(self, positions: Iterable[int]) -> frozenset[str]:
        return _NO_TERMS.union(*[self.terms[at] for at in positions])

    def _moments_with(self, term: str) -> list[Moment]:
        return [self.moments[at] for at in self.positions.get(term, [])[:MOST_LOOKED_AT]]

    def _has_side_by_side(self, one: str, other: str) -> bool:
        both = [moment for moment in self.moments_with(one) if other in self.terms[moment.position]]
        pairs = (pair for moment in both for text in moment.texts for pair, _ in word_pairs(phrase(text)))
        return any({*pair} == {one, other} for pair in pairs)

    def opens_a_file_chooser(self, press: Moment) -> bool:
        following = self.moments[press.position + 1 : press.position + 2]
        return is_file_input(press.event.target) or any(
            asks_for_a_file(each.event.app, each.window) for each in following
        )

    def after(self, moment: Moment, kind: str, label: str) -> bool:
        following = self.moments[moment.position + 1 : moment.position + 2]
        return bool(following) and (following[0].kind, following[0].label) == (kind, label)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """The terms of all recorded text, even of what is no moment, and the days on which it was recorded."""
        terms = set(self.positions).union(*(phrase(text).terms for text in self.texts))
        times = [event.time for event in self.recording.events[:1] if event.time and 0 < event.time < 1e10]
        for day in (datetime.fromtimestamp(time + shift, UTC) for time in times for shift in (-_DAY, 0, _DAY)):
            terms |= {str(day.year), date_token(Date(day.year, day.month, day.day))}
        return frozenset(terms)

    @cached_property
    def foreign(self) -> bool:
        """Whether the interface or the speech is in another language than English."""
        texts = {moment.value if moment.kind in ("speech", "marker") else moment.label for moment in self.moments}
        texts -= {"", "return"}
        saves_abroad = any(looks_foreign(commit.moment.label) for commit in self.commits[-1:])
        return saves_abroad or sum(map(looks_foreign, texts)) > _FOREIGN_SHARE * len(texts)

    @cached_property
    def sees_clicks(self) -> bool:
        return any(moment.kind == "click" for moment in self.moments)

    @cached_property
    def texts(self) -> list[str]:
        texts = dict.fromkeys(text for event in self.recording.events for text in _texts_of(event))
        return [*texts, self.recording.hint, *(entry.value for entry in self.entries)]

    @cached_property
    def _letters(self) -> str:
        return "\n".join(map(squashed, [*self.texts, *{moment.value for moment in self.moments}]))

    def _index(self) -> dict[str, list[int]]:
        positions: dict[str, list[int]] = {}
        for moment in self.moments:
            # Most terms stand in one moment only, and those of a moment share one list.
            only_here = [moment.position]
            for term in self._terms_of(moment.position):
                earlier = positions.setdefault(term, only_here)
                if len(earlier) > 1:
                    earlier.append(moment.position)
                elif earlier is not only_here:
                    positions[term] = earlier + only_here
        return positions

    def _terms_of(self, position: int) -> frozenset[str]:
        moment = self.moments[position]
        parts = [phrase(text).terms for text in moment.texts]
        if copy := self.pastes.get(position):
            parts += [_PASTE, phrase(copy.value).terms]
        elif moment.kind in _SAYS:
            parts.append(_SAYS[moment.kind])
        if position in self.commit_at:
            parts.append(_SAVE)
        return parts[0] if len(parts) == 1 else _NO_TERMS.union(*parts)

    def _arrivals(self) -> Iterator[tuple[int, Moment]]:
        copy = None
        for moment in self.moments:
            if moment.kind == "copy":
                copy = moment
            elif moment.kind == "typed":
                copy = None
            elif copy and moment.kind == "window":
                is_elsewhere = (moment.place, moment.window) != (copy.place, copy.window)
                if is_elsewhere and not self._is_a_flicker(moment):
                    yield moment.position, copy

    def _is_a_flicker(self, window: Moment) -> bool:
        """Whether it was left too soon for anything to be pasted."""
        following = self.moments[window.position + 1 : window.position + 2]
        if not (following and following[0].kind == "window" and following[0].event.app != window.event.app):
            return False
        entered, left = window.event.time, following[0].event.time
        return entered is not None and left is not None and 0 < left - entered < _FLICKER_SECONDS


def element_texts(element: Element) -> tuple[str, ...]:
    names = element.title, element.description, element.placeholder, element.identifier, element.name, element.nearby
    return *names, element.cell, element.column, element.group, element.row, element.dialog, element.value or ""


def _texts_of(event: Event) -> Iterator[str]:
    yield from (event.app, event.window, event.url, event.text, event.before or "", *event.files)
    yield " ".join((*event.modifiers, event.key))
    elements: list[Element | None] = [event.target, *event.items, *event.form]
    if place := event.destination:
        yield from (place.app, place.window, place.url)
        elements.append(place.target)
    for element in filter(None, elements):
        yield from element_texts(element)
    if end := event.terminal:
        yield from (end.cwd, end.output, "" if end.exit_code is None else str(end.exit_code))
    if event.position:
        yield " ".join(map(str, event.position))
        yield ",".join(map(str, event.position))
    if event.tree:
        # Trees repeat most of their lines from one event to the next.
        yield from event.tree.text.splitlines()
