"""Whether a fact's `record` is one that the recording ties to its event. Any other is false."""

from collections.abc import Iterator

from recreplay_core.patterns import regex
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.things import tokens_of_value
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.verifier.records import page_of_another

_CUT = regex(r"\[…\]|…|\.\.\.")
_FILE = regex(r"[^\s/]+\.[a-z]{2,4}$")
_SUBMITS = frozenset({"commit", "confirm", "save sign"})
_NAMING_FIELDS = phrase("name title subject id number").terms


def is_shown_with(record: str, moment: Moment, world: World) -> bool:
    said = phrase(_CUT.sub(" ", record))
    terms = said.specific or said.terms
    # What was pasted is also about the record that it was copied from.
    copy = world.pastes.get(moment.position) if moment.copy is None else world.moments[moment.copy]
    if any(terms <= world.terms_at((each.position, each.view)) for each in (moment, copy) if each):
        return True
    # A row says which record it is.
    if (moment.event.target and moment.event.target.row) or _is_on_another_line(record, moment, world):
        return False
    around = [world.moments[at] for at in _work_on_its_record(moment, world)]
    if page_of_another(terms, moment, world):
        # A link is about the record that it opens, and a form about any of its values.
        opens = moment.kind == "click" and phrase(moment.label).senses.isdisjoint(_SUBMITS)
        opened = moment.position + 1 if opens else None
        around = [each for each in around if each.position in world.entry_at or each.position == opened]
    texts = [text for each in around if _may_name_it(each, moment, world) for text in _texts(each, moment)]
    if (file := _FILE.search(record.lower())) and not any(file[0] in text.lower() for text in texts):
        return any(text.lower() == file[0].rpartition(".")[0] for text in texts)
    # It is part of one text, or several whole ones. A word from here and one from there is neither.
    parts = [phrase(text).terms for text in (*texts, *moment.texts)]
    rest = terms - world.terms[moment.view]
    return any(rest <= part for part in parts) or not rest.difference(*[part for part in parts if part <= said.terms])


def _work_on_its_record(moment: Moment, world: World) -> range:
    """From the save before to the next. A confirmation or a second button goes on with the record before it."""
    episode = world.episode(moment.position)
    picks = (world.things.at.get(at) for at in range(episode.start, moment.position))
    if episode.start and moment.kind != "typed" and not any(picks):
        return range(world.episode(episode.start - 1).start, episode.stop)
    return episode


def _may_name_it(other: Moment, moment: Moment, world: World) -> bool:
    if other.view != moment.view and _is_a_user_name(other):
        return False
    if other.position in world.signs.given_up and other is not moment:
        return other.view == moment.view
    # With no saves to part one record from the next, another app's page is only close by.
    return bool(world.commits) or other.place == moment.place or other.kind != "window"


def _texts(other: Moment, moment: Moment) -> Iterator[str]:
    """What a field held before it was changed names no record, unless the field is its name."""
    replaced = "" if _holds_a_name(moment) else moment.before
    for text in other.texts:
        cells = [cell for cell in text.split("\t") if cell != replaced]
        yield from {*cells, " ".join(cells)}
    yield from [field.value for field in other.event.form if field.value]
    if _holds_a_name(other):
        yield other.before


def _holds_a_name(field: Moment) -> bool:
    return not phrase(field.label).terms.isdisjoint(_NAMING_FIELDS)


def _is_a_user_name(moment: Moment) -> bool:
    return "sign in sign" in phrase(moment.label).senses and "sign in" in phrase(moment.window).senses


def _is_on_another_line(record: str, moment: Moment, world: World) -> bool:
    """Of a table within the form, such as an invoice's items."""
    lines = {thing.line for thing in world.things.named.get(tokens_of_value(record), ())}
    own = {thing.line for thing in world.things.at.get(moment.position, ())}
    return bool(lines and own) and None not in lines | own and lines.isdisjoint(own)
