"""The apps and sites of a recording, and the words that name each."""

from collections import Counter

from recreplay_core.recording.titles import title_parts
from recreplay_core.scoring.evidence.index import Evidence
from recreplay_core.scoring.language import words
from recreplay_core.scoring.language.phrases import phrase, stems

_TOPICS = [stems(group) for group in words.TOPIC_WORDS]


class Places:
    def __init__(self, evidence: Evidence) -> None:
        names: dict[str, set[str]] = {}
        seen: dict[str, set[str]] = {}
        for moment in evidence.moments:
            if moment.kind == "window" and "bystander" not in phrase(moment.event.app).senses:
                *page, site = title_parts(moment.label) or [""]
                own = names.setdefault(moment.place, set())
                own |= phrase(moment.place).specific
                # A site ends its titles with its name, and a document's title is its file's.
                own |= phrase(site).specific if page or "." in site else set()
                seen.setdefault(moment.place, set()).update(phrase(moment.place).terms, phrase(moment.label).terms)
        # A customer's name in a file's title is no name for its app, if another site shows it too.
        owners = Counter(term for terms in seen.values() for term in terms)
        self._named: dict[str, set[str]] = {}
        for place, own in names.items():
            for term in own:
                self._named.setdefault(term, set()).add(place)
        self._named = {term: places for term, places in self._named.items() if len(places) >= owners[term]}
        for topic in _TOPICS:
            if places := self.named_by(topic):
                self._named |= dict.fromkeys(topic - owners.keys(), places)
        self.sources = {moment.place for moment in evidence.moments if moment.kind == "copy"}
        arrivals = ((evidence.moments[at].place, copy.place) for at, copy in evidence.pastes.items())
        self.destinations = {place for place, source in arrivals if place != source}
        self.destinations |= {moment.place for moment in evidence.moments if moment.kind in ("typed", "command")}

    def named_by(self, terms: frozenset[str]) -> set[str]:
        return {place for term in terms for place in self._named.get(term, ())}
