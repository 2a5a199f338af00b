"""Checks a fact against the events that it cites: exact about what is true, and tolerant about what it is called."""

import glob
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

from recreplay_core.analysis import Act, Fact, Outcome
from recreplay_core.patterns import regex
from recreplay_core.privacy import PLACEHOLDER
from recreplay_core.recording import Element, Event, Kind
from recreplay_core.recording.amounts import read_amount
from recreplay_core.recording.dates import read_date, read_time
from recreplay_core.recording.edits import change_between
from recreplay_core.recording.fields import state_of
from recreplay_core.recording.keys import modifier_named
from recreplay_core.recording.labels import name_of
from recreplay_core.recording.urls import without_tracking
from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.claims.model import Stated
from recreplay_core.scoring.claims.spans import BOXES
from recreplay_core.scoring.evidence.endings import has_a_sign_of
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.recorded_facts import RecordedFact, facts_shown_by
from recreplay_core.scoring.evidence.things import CELL, tokens_of_value
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import Finding, Verdict, shown
from recreplay_core.scoring.language.phrases import GENERIC, NEGATIONS, PUNCTUATION, phrase
from recreplay_core.scoring.language.tokens import CUT, fold
from recreplay_core.scoring.language.verbs import PARTICLES
from recreplay_core.scoring.verifier.records import page_of_another
from recreplay_core.scoring.verifier.subjects import is_shown_with, may_still_be_about

_MENU_PATH = regex(r" ?[>▸›→] ?")
_KEY_BREAK = regex(r"(?<=.)[+ -]+(?=.)")
_KEY_NAMES = {"enter": "return", "esc": "escape", "⌘": "command", "backspace": "delete"}
_SCHEME = regex(r"^https?://(?:www\.)?|/$")
_SECRET_OPTION = regex(rf"(?: -[\w-]+)?[ =]{PLACEHOLDER.pattern}")
_LONG_TEXT = 80
_NOT_PART_OF_A_NAME = BOXES | PUNCTUATION | phrase("button link checkbox item").terms
_WITHOUT_A_TARGET = (Act.RUN, Act.COPY, Act.PRESS)
_HEARSAY = frozenset({"marker", "speech", "screen", "message"})


def stated(claim: Stated, statement: Statement, account: Account) -> Verdict:
    fact, world = claim.fact, account.world
    for number in fact.events:
        if number not in world.position_of:
            return _but(fact, f"the recording has no event {number}")
    events = world.events_for(fact, statement.events)
    # Nearly every fact gives the target and the value just as they were recorded.
    for event in events[-1:]:
        for seen in facts_shown_by(event, world):
            if seen.action is fact.action and not fact.record and _is_exact(fact, seen):
                return None
    found = [
        (event, seen)
        for event in reversed(events)
        for seen in facts_shown_by(event, world)
        if seen.action is fact.action
    ]
    if not found:
        return _unseen(fact, events, world)
    # What one event leaves open, another of the same act may show.
    if any(seen.is_whole and _is_about(fact, seen, event, world) for event, seen in found):
        found = [(event, seen) for event, seen in found if seen.is_whole]
    is_noted = _is_named_by_a_note(fact, events, world)
    if not (named := [(event, seen) for event, seen in found if is_noted or _is_named(fact, seen, event, world)]):
        return _but(fact, f"event {found[0][0].number} is on {shown(next(iter(found[0][1].names), ''))}")
    if not (valued := [(event, seen) for event, seen in named if _has_value(fact, seen, event, world)]):
        event, seen = named[0]
        return _but(fact, f"event {event.number} has {shown(_spelled(next(iter(seen.values or ()), '')))}")
    if not (ended := [(event, seen) for event, seen in valued if fact.outcome in seen.outcomes]):
        event, seen = valued[0]
        if fact.outcome is Outcome.DONE and _found_a_stated_choice(_moment(event, world), statement, world):
            return None
        return _but(fact, f"the outcome of event {event.number} is {max(seen.outcomes)}, not {fact.outcome}")
    moments = [_moment(event, world) for event, _ in ended]
    if fact.record and not any(is_shown_with(fact.record, moment, world) for moment in moments):
        may_be = any(may_still_be_about(fact.record, moment, world) for moment in moments)
        return _but(fact, f"event {ended[0][0].number} is not about {shown(fact.record)}", not may_be)
    if fact.value is not None and all(seen.values is None for _, seen in ended):
        return _but(fact, "the recorder did not see its value", _is_made_up(fact, ended[0][0], world))
    if fact.outcome is not Outcome.DONE and all(Outcome.DONE in seen.outcomes for _, seen in ended):
        is_possible = any(has_a_sign_of(fact.outcome, moment, world) for moment in moments)
        return _but(fact, f"nothing shows that its outcome is {fact.outcome}", not is_possible)
    if fact.action in _WITHOUT_A_TARGET and all(doubts := [_where(fact, event, world) for event, _ in ended]):
        return doubts[0]
    return None


def _found_a_stated_choice(typed: Moment, statement: Statement, world: World) -> bool:
    """Letters that brought up a suggestion did their work, if the step also gives what was picked."""
    entry = world.entry_at.get(typed.position)
    if entry is None or (typed.kind, entry.final.moment.kind) != ("typed", "chosen"):
        return False
    return any(entry.final.value in (fact.value, fact.target) for fact in statement.facts)


def _is_exact(fact: Fact, seen: RecordedFact) -> bool:
    has_value = fact.action is Act.CLICK if fact.value is None else fact.value in (seen.values or ())
    is_done = fact.outcome is Outcome.DONE and Outcome.DONE in seen.outcomes
    return has_value and fact.target in seen.names and is_done


def _is_about(fact: Fact, seen: RecordedFact, event: Event, world: World) -> bool:
    """Whether they agree on the target or on the value, so that the fact tells of this act, rightly or not."""
    has_its_value = isinstance(fact.value, str) and fact.value in (seen.values or ())
    return has_its_value or (bool(fact.target) and _is_named(fact, seen, event, world))


def _but(fact: Fact, reason: str, sure: bool = True) -> Finding:
    parts = [shown(_spelled(part)) for part in (fact.target, fact.value) if part not in ("", None)]
    return Finding(f"has the fact {' '.join([fact.action, *parts])}, but {reason}", sure)


def _spelled(value: str | bool | None) -> str:
    return str(value).lower() if isinstance(value, bool) else value or ""


def _moment(event: Event, world: World) -> Moment:
    return world.moments[world.position_of[event.number]]


def _unseen(fact: Fact, events: list[Event], world: World) -> Finding:
    """No cited event is such an act. A marker, speech or the screen may still tell of it."""
    terms = phrase(f"{fact.target} {_spelled(fact.value) if isinstance(fact.value, str) else ''}").terms
    told = [_moment(event, world) for event in events if _moment(event, world).kind in _HEARSAY]
    hearsay = (
        bool(terms)
        and 0 < len(told) == len(events)
        and terms <= world.terms_at(each.position for each in told) | GENERIC
    )
    # A click that was recorded has an event of its own to cite.
    was_recorded = fact.action is Act.CLICK and _names_another(fact.target, world)
    # A menu's "Move to" may move what no event drags.
    by_a_command = fact.action in (Act.MOVE, Act.ATTACH) and any(
        fact.action in phrase(name_of(event.target)).senses for event in events if event.kind == Kind.CLICK
    )
    # Some recorders show a command only as a line on the terminal's screen.
    screens = (event.target.value or "" for event in events if event.target)
    on_screen = fact.action is Act.RUN and any(f" {fact.value or fact.target}" in screen for screen in screens)
    return _but(fact, "none of its events is such an act", was_recorded or not (hearsay or by_a_command or on_screen))


def _is_made_up(fact: Fact, event: Event, world: World) -> bool:
    if not isinstance(fact.value, str):
        # With no images either, a box's name can only have come from the recording.
        is_unrecorded = _is_unrecorded(phrase(fact.target).specific, world) and not _moment(event, world).label
        return is_unrecorded and not any(each.frame for each in world.recording.events)
    if _moment(event, world).kind == "toggle":
        # A box has no other control's value.
        return tokens_of_value(fact.value) in world.things.named and fact.value != _moment(event, world).label
    return fact.action is Act.OPEN and bool(world.lacks(phrase(fact.value).specific))


def _is_unrecorded(name: frozenset[str], world: World) -> bool:
    """One such word may be the describer's own for a control, but not several."""
    return len(name) > 1 and world.lacks(name) == name


def _where(fact: Fact, event: Event, world: World) -> Verdict:
    """The target of a copy, a command or a key is where it happened, or anything that the describer calls it."""
    moment, terms = _moment(event, world), phrase(CUT.sub(" ", fact.target)).specific
    around = world.terms_at([moment.view, max(moment.view, moment.position - 1), moment.position])
    cells = world.things.cells.get(tokens_of_value(_spelled(fact.value))) if CELL.fullmatch(fact.target) else None
    if cells and fact.target not in cells:
        return _but(fact, f"that was in {min(cells)}")
    if fact.value is None or fact.target == name_of(event.target) or terms <= around | phrase(moment.place).terms:
        return None
    is_a_control = CELL.fullmatch(fact.target) or _names_another(fact.target, world) or _is_unrecorded(terms, world)
    if fact.action is Act.PRESS and name_of(event.target) and is_a_control:
        return _but(fact, f"event {event.number} is on {shown(name_of(event.target))}")
    places = world.places.named_by(terms)
    is_only_a_place = all(world.places.named_by(frozenset({term})) for term in terms)
    elsewhere = (is_only_a_place and moment.place not in places) or page_of_another(terms, moment, world)
    sure = bool(elsewhere) and terms.isdisjoint(around)
    return _but(fact, f"event {event.number} is in {shown(moment.window or moment.place)}", sure)


def _is_named(fact: Fact, seen: RecordedFact, event: Event, world: World) -> bool:
    target = fact.target
    if not target or target in seen.names:
        return True
    if not seen.names:
        return fact.action in _WITHOUT_A_TARGET or not _names_another(target, world)
    moment = _moment(event, world)
    said = _words(_MENU_PATH.split(_without_its_cut_word(target, seen.names))[-1])
    around = GENERIC | world.terms[moment.position] | world.terms[moment.view] | phrase(moment.place).terms
    for name in map(_words, seen.names):
        left_out = name - said
        shortened = (
            bool(said)
            and said <= name
            and left_out.isdisjoint(NEGATIONS | PARTICLES if fact.action is not Act.OPEN else ())
        )
        lengthened = bool(name) and name <= said <= name | around
        if said == name or (
            (shortened or lengthened) and (fact.action is Act.OPEN or not _names_another(target, world))
        ):
            return True
    return fact.action in (Act.OPEN, Act.PASTE) and bool(said) and said <= _words(" ".join(seen.names)) | {"in", "on"}


def _without_its_cut_word(target: str, names: Sequence[str]) -> str:
    """In "Save and add ano…" a word was cut. In "Extract to…" the dots are the label's own."""
    start, _, last = target.rpartition(" ")
    is_cut = start and last.endswith("…") and any(f" {last[:-1].lower()}" in name.lower() for name in names)
    return CUT.sub(" ", start) if is_cut or (start and last == "…") else target


def _is_named_by_a_note(fact: Fact, events: list[Event], world: World) -> bool:
    """Where no field is seen, a cited marker or remark may say what a paste went into."""
    notes = (moment for event in events if (moment := _moment(event, world)).kind in _HEARSAY)
    said = phrase(fact.target).terms if fact.action is Act.PASTE else frozenset()
    return bool(said) and any(said <= world.terms[note.position] for note in notes)


def _words(name: str) -> frozenset[str]:
    return frozenset(phrase(name).tokens) - _NOT_PART_OF_A_NAME


def _names_another(target: str, world: World) -> bool:
    """Whether it is the very label of some control."""
    said = _words(target)
    return any(each.kind != "window" and _words(each.label) == said for each in world.moments_with(world.rarest(said)))


def _has_value(fact: Fact, seen: RecordedFact, event: Event, world: World) -> bool:
    said = fact.value
    if said is None and fact.action in (Act.RUN, Act.PRESS):
        said = fact.target
    if said is None or (said == "" and fact.action is not Act.SET):
        # A value that was seen may be left out only if it is masked, or was not seen to be entered.
        unmasked = [value for value in seen.values or () if value and not PLACEHOLDER.fullmatch(str(value))]
        return fact.action is not Act.SET or not unmasked or _moment(event, world).kind == "window"
    if seen.values is None or said in seen.values:
        return True
    if isinstance(said, bool):
        return False
    if (state := state_of(Element(value=said))) is not None and state in seen.values:
        return True
    recorded = [value for value in seen.values if isinstance(value, str)]
    if fact.action is Act.RUN and _SECRET_OPTION.sub("", recorded[0]).strip() == said.strip():
        return True
    if fact.action is Act.PRESS:
        return _keys(said) in map(_keys, recorded)
    if fact.action is Act.OPEN:
        urls = [_address(url) for url in recorded]
        return _address(said) in {url.partition(mark)[0] for url in urls for mark in "?#/"}.union(urls)
    return any(_is_the_same(said, value) for value in recorded) or _is_the_changed_part(
        said, seen, _moment(event, world)
    )


def _keys(text: str) -> list[str]:
    names = (key.lower().removeprefix("arrow") for key in _KEY_BREAK.split(text))
    return sorted(modifier_named(name) or _KEY_NAMES.get(name, name) for name in names)


def _address(url: str) -> str:
    page, _, fragment = url.partition("#")
    # An app may keep its route there, as in #/orders/17.
    return _SCHEME.sub("", without_tracking(page)) + (f"#{fragment}" if "/" in fragment else "")


def _is_the_same(said: str, recorded: str) -> bool:
    said, recorded = (" ".join(fold(text).split()) for text in (said, recorded))
    if said == recorded:
        return True
    if len(pieces := CUT.split(said)) > 1:
        return any(pieces) and fnmatchcase(recorded, "*".join(map(glob.escape, pieces)))
    if (one := read_amount(said)) and (other := read_amount(recorded)):
        # Leading zeros belong to an id.
        is_an_id = any(re.match(r"0\d", text) for text in (said, recorded))
        clash = one.currency and one.currency != other.currency
        return one.readings[0] == other.readings[0] and not (is_an_id or clash)
    return any(len(readings := read(said)) == 1 and readings == read(recorded) for read in (read_date, read_time))


def _is_the_changed_part(said: str, seen: RecordedFact, moment: Moment) -> bool:
    """An edit to a long text may be given as what it added."""
    if moment.edit is None or moment.value not in (seen.values or ()) or not said.strip():
        return False
    # A number or a single word is changed whole.
    if len(moment.value.split()) < 2:
        return False
    if moment.edit.before:
        added = change_between(moment.edit.before, moment.value).added.strip()
        return bool(added) and added in said and said.strip() in moment.value
    is_long = len(moment.value) > _LONG_TEXT or "\n" in moment.value
    return is_long and said.strip() in moment.value and moment.value.rstrip().endswith(said.strip())
