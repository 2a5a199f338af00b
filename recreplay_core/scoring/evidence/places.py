"""The apps and sites of a recording, and the words that name each."""

from functools import cached_property, lru_cache

from recreplay_core.recording.titles import title_parts
from recreplay_core.scoring.evidence.index import Evidence
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.language import words
from recreplay_core.scoring.language.phrases import phrase, squashed, stems

_TOPICS = [stems(group) for group in words.TOPIC_WORDS]


class Places:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._named = lru_cache(maxsize=16384)(self._look_up)
        self.sources = {moment.place for moment in evidence.moments if moment.kind == "copy"}
        arrivals = ((evidence.moments[at].place, copy.place) for at, copy in evidence.pastes.items())
        self.destinations = {place for place, source in arrivals if place != source}
        self.destinations |= {moment.place for moment in evidence.moments if moment.kind in ("typed", "command")}

    @cached_property
    def names_of_app(self) -> dict[str, set[str]]:
        """By a desktop app, how its windows' titles end, as "LibreOffice Calc" does for soffice."""
        names: dict[str, set[str]] = {}
        for moment in self._evidence.moments:
            if moment.kind == "window" and moment.place == moment.event.app:
                names.setdefault(moment.place, set()).update(title_parts(moment.label)[1:][-1:])
        return names

    @cached_property
    def only_site(self) -> str:
        """Its name, if all the work was on one site that has the same name in its titles and its address."""
        windows = [moment for moment in self._evidence.moments if moment.kind == "window"]
        if len({window.place for window in windows}) != 1 or not windows[0].value:
            return ""
        labels = set(map(squashed, windows[0].place.split(".")))
        return next((part for part in title_parts(windows[0].label) if squashed(part) in labels), "")

    def named_by(self, terms: frozenset[str]) -> set[str]:
        return {place for term in terms for place in self._named(term)}

    def _look_up(self, term: str) -> set[str]:
        """A word that no window has may be another word for one that names a place."""
        alike = [term] if self._windows_with(term) else [word for topic in _TOPICS if term in topic for word in topic]
        return {place for word in alike for place in self._called(word)}

    def _called(self, term: str) -> set[str]:
        windows = self._windows_with(term)
        places = {window.place for window in windows if term in _name_of(window)}
        # A customer's name in a file's title is no name for its app, if another site shows it too.
        return places if places == {window.place for window in windows} else set()

    def _windows_with(self, term: str) -> list[Moment]:
        moments = (self._evidence.moments[at] for at in self._evidence.positions.get(term, ()))
        windows = (
            each for each in moments if each.kind == "window" and "bystander" not in phrase(each.event.app).senses
        )
        return [each for each in windows if term in phrase(each.label).terms or term in phrase(each.place).terms]


def _name_of(window: Moment) -> frozenset[str]:
    *page, site = title_parts(window.label) or [""]
    # A site ends its titles with its name, and a document's title is its file's.
    return phrase(window.place).specific | (phrase(site).specific if page or "." in site else frozenset())
