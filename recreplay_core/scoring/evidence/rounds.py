"""How often each thing was done."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from recreplay_core.patterns import regex
from recreplay_core.scoring.evidence.index import Evidence
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.language import words
from recreplay_core.scoring.language.phrases import phrase

Gesture = tuple[str, ...]
"""Equal for the moments that do the same thing in different rounds."""

_DIGITS = regex(r"\d+")
_TAKE_FILES = frozenset(f"mv cp rm mkdir touch chmod make {words.READ_ONLY_PROGRAMS}".split())
_PICKED = frozenset({"AXLink", "AXRow", "AXCell", "AXStaticText"})


class Rounds:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        # A save that follows a save at once is a second try or stage, and no further round.
        saves = {commit.moment.position for commit in evidence.commits if commit.entries}
        pairs = ((evidence.moments[at], evidence.moments[at + 1]) for at in saves if at + 1 < len(evidence.moments))
        again = {then.position for save, then in pairs if then.kind == "click" and gesture(then) == gesture(save)}
        # The button that opens a form may have the name of the one that sends it.
        ends = evidence.commit_at
        sent = {gesture(commit.moment) for commit in evidence.commits if commit.is_acknowledged}
        buttons = (each for each in evidence.moments if sent and each.role == "AXButton" and each.position not in ends)
        again.update(each.position for each in buttons if gesture(each) in sent)
        # A round whose question was declined did not take place.
        again |= evidence.called_off
        self.tally = Counter(gesture(each) for each in evidence.moments if not (each.failed or each.position in again))

    def sizes_at(self, positions: Iterable[int]) -> set[int]:
        """How often the gestures at these positions were made: among them, and in all."""
        moments = [self._evidence.moments[at] for at in positions]
        here = Counter(map(gesture, moments))
        # A table may give its cells no role, and then only their texts differ.
        cells = sum(each.role == "AXGroup" and bool(each.label) for each in moments)
        # Each round may tick another box of one list.
        ticks = sum(count for (kind, *_), count in here.items() if kind == "toggle")
        # Where only pages were seen, each may be a round.
        pages = here.total() if all(kind == "window" for kind, *_ in here) else 0
        clicks = (each.event.clicks for each in moments if each.event.clicks > 1)
        return {*here.values(), *(self.tally[each] for each in here), ticks, cells, pages, *clicks} - {0}

    @cached_property
    def sizes(self) -> set[int]:
        """Every number of times that something was done, and of pages that were seen on one site."""
        moments = self._evidence.moments
        pages = Counter(place for place, _ in {(moment.place, moment.window) for moment in moments})
        kinds = Counter(moment.kind for moment in moments if moment.kind != "window")
        acts = {count for (kind, *_), count in self.tally.items() if kind != "window"}
        return {*acts, *pages.values(), *kinds.values(), *self.forms_sent, *self.copies}

    @cached_property
    def forms_sent(self) -> set[int]:
        """How many forms were sent, in all and with each button."""
        buttons = Counter(commit.moment.label for commit in self._evidence.commits if commit.entries)
        return {buttons.total(), *buttons.values()}

    @cached_property
    def copies(self) -> set[int]:
        """How many different texts were copied, in all and from each place, and how many lines or cells one had."""
        copies = {(moment.place, moment.value) for moment in self._evidence.moments if moment.kind == "copy"}
        parts = {value.strip().count(mark) + 1 for _, value in copies for mark in "\n\t"}
        return {len(copies), *Counter(place for place, _ in copies).values(), *parts}

    @cached_property
    def saves_of(self) -> dict[str, Counter[Gesture]]:
        """By a word in a saving button's label or window, how often each such button was pressed."""
        saves: dict[str, Counter[Gesture]] = {}
        for commit in self._evidence.commits:
            moment = commit.moment
            for term in phrase(moment.label).specific | phrase(moment.window).specific:
                saves.setdefault(term, Counter())[gesture(moment)] += 1
        return saves


def gesture(moment: Moment) -> Gesture:
    if moment.kind == "command":
        # The second word is what is done in "git push", and what it is done to in "mv a.txt done/".
        program, *arguments = _DIGITS.sub("", moment.value).split() or [""]
        return moment.kind, program, *([] if program in _TAKE_FILES else arguments[:1])
    if moment.kind == "click" and moment.answers_a_dialog:
        return "dialog", moment.place, moment.label
    if moment.kind == "click" and "save" in phrase(moment.label).senses:
        # The last round ends with "Save" where the others had "Save and add another".
        return moment.kind, moment.place, "save", _DIGITS.sub("", moment.window)
    if moment.kind == "window":
        return moment.kind, moment.place, _DIGITS.sub("", moment.label)
    if moment.kind in ("copy", "selected", "drag", "marker", "attach"):
        return moment.kind, moment.place
    # Each round picks another item from the same list.
    is_picked = moment.role in _PICKED and moment.kind != "key"
    return moment.kind, moment.place, moment.window if is_picked else moment.label
