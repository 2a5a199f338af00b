"""Whether a fact's `record` is one that the recording ties to its event."""

from collections.abc import Iterator
from itertools import pairwise

from recreplay_core.patterns import regex
from recreplay_core.recording.labels import label_of
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.naming import named_ids
from recreplay_core.scoring.evidence.rounds import gesture
from recreplay_core.scoring.evidence.things import tokens_of_value
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.language.phrases import Phrase, phrase
from recreplay_core.scoring.language.tokens import CUT
from recreplay_core.scoring.verifier.records import page_of_another

_FILE = regex(r"[^\s/]+\.[a-z]{2,4}$")
_ID = regex(r"^\S*\d\S*$")
_COMPOUND = regex(r"\d[A-Za-z]$|[a-z]-[a-z]+-[a-z]")
_FAR = 40
_ITEMS = frozenset({"AXRow", "AXCell"})
_SUBMITS = frozenset({"commit", "confirm", "save sign"})
_NAMING_FIELDS = phrase("name title subject id number").terms


def is_shown_with(record: str, moment: Moment, world: World) -> bool:
    said = phrase(CUT.sub(" ", record))
    terms = said.specific or said.terms
    # An id is matched whole: the terms of "4A" are those of "4B".
    ids = (word for word in said.text.split() if _COMPOUND.search(word))
    if not all(map(world.spells, ids)):
        return False
    # What was pasted is also about the record that it was copied from.
    copy = world.pastes.get(moment.position) if moment.copy is None else world.moments[moment.copy]
    if any(terms <= world.terms_at((each.position, each.view)) for each in (moment, copy) if each):
        return True
    # A row says which record it is.
    if (moment.event.target and moment.event.target.row) or _is_on_another_line(record, moment, world):
        return False
    if _is_of_another_round(record, moment, world):
        return False
    opener = world.moments[moment.position - 1]
    if moment.role == "AXMenuItem" and opener.event.target and opener.event.target.row and opener.view == moment.view:
        return terms <= world.terms_at((opener.position, opener.view))
    around = [world.moments[at] for at in _since_the_last_pick(_work_on_its_record(moment, world), moment, world)]
    if page_of_another(terms, moment, world):
        # A link is about the record that it opens, and a form about a value that is its whole name.
        opens = moment.kind == "click" and phrase(moment.label).senses.isdisjoint(_SUBMITS)
        opened = moment.position + 1 if opens else None
        names = {each.position for each in around if each.position in world.entry_at and _is_only(terms, each)}
        around = [each for each in around if each.position in names or each.position == opened]
    texts = [text for each in around if _may_name_it(each, moment, world) for text in _texts(each, moment)]
    if (file := _FILE.search(record.lower())) and not any(file[0] in text.lower() for text in texts):
        # A title may leave out its file's extension, but not where another such file is named.
        name, _, extension = file[0].rpartition(".")
        return name in map(str.lower, texts) and not any(f".{extension}" in text.lower() for text in texts)
    if _has_another_number(said, texts):
        return False
    # It is part of one text, or several whole ones. A word from here and one from there is neither.
    parts = [phrase(text).terms for text in (*texts, *moment.texts)]
    rest = terms - world.terms[moment.view]
    return any(rest <= part for part in parts) or not rest.difference(*[part for part in parts if part <= said.terms])


def _is_only(terms: frozenset[str], entry: Moment) -> bool:
    return _is_a_name(entry.label) or phrase(entry.value).specific <= terms


def may_still_be_about(record: str, moment: Moment, world: World) -> bool:
    """Whether it was named or opened earlier in this app, and nothing has taken its place since."""
    if moment.event.target and moment.event.target.row:
        return False
    earlier = [
        each for each in world.moments[max(0, moment.position - _FAR) : moment.position] if _is_own(each, moment)
    ]
    named = next((each for each in reversed(earlier) if record in _names_given(each, world)), None)
    if named is None or page_of_another(phrase(record).specific, moment, world):
        return False
    since = (each for each in earlier if each.position > named.position and _names_given(each, world))
    return not any(gesture(each) == gesture(named) or each.kind == named.kind == "click" for each in since)


def _is_own(other: Moment, moment: Moment) -> bool:
    return other.place == moment.place and not _is_a_user_name(other)


def _names_given(moment: Moment, world: World) -> list[str]:
    """A name that was typed and kept, or that of a link to a page of that name."""
    if (entry := world.entry_at.get(moment.position)) and moment.kind == "typed":
        return [moment.value] if entry.fate != "abandoned" and "name" in moment.label.lower() else []
    following = world.moments[moment.position + 1]
    opens_it = moment.kind == "click" and following.kind == "window" and moment.label in following.label
    return (
        [moment.label]
        if opens_it and moment.role == "AXLink" and "open loosely" not in phrase(moment.label).senses
        else []
    )


def _has_another_number(said: Phrase, texts: list[str]) -> bool:
    """As "issue 1" has, where the page says "message 1 and issue 5"."""
    if len(said.tokens) != 2 or not said.tokens[1].isdecimal():
        return False
    pairs = (pair for text in texts for pair in pairwise(phrase(text).tokens))
    numbers = {number for noun, number in pairs if noun == said.tokens[0] and number.isdecimal()}
    return bool(numbers) and said.tokens[1] not in numbers


def _work_on_its_record(moment: Moment, world: World) -> range:
    """From the save before to the next. A confirmation or a second button goes on with the record before it."""
    episode = world.episode(moment.position)
    picks = (world.things.at.get(at) for at in range(episode.start, moment.position))
    goes_on = episode.start - 1 in world.unfinished or (moment.kind != "typed" and not any(picks))
    if episode.start and goes_on:
        return range(world.episode(episode.start - 1).start, episode.stop)
    return episode


def _may_name_it(other: Moment, moment: Moment, world: World) -> bool:
    if other.view != moment.view and _is_a_user_name(other):
        return False
    # A value that was replaced, or the form of a refused save, named the record only until then.
    if (other.position in world.signs.given_up or other.failed) and other.position < moment.position:
        return other.view == moment.view and moment.position not in world.writes
    own = world.moments[moment.view]
    # A site's tab is opened by name too, and is still about the record of the page before.
    is_apart = other.place != moment.place or not own.value
    is_of_its_work = moment.view - 1 <= other.position <= moment.position or other.view == moment.view
    if (
        is_apart
        and not is_of_its_work
        and (other.place != moment.place or other.position < moment.position)
        and _was_opened_by_name(own, world)
    ):
        return False
    if other.place == moment.place:
        return other.position > moment.position or not _was_shut_again(other, world)
    # Another app's record is only close by, if this window has its own or no saves part one from the next.
    return not any(named_ids(moment.window)) and (bool(world.commits) or other.kind != "window")


def _was_opened_by_name(window: Moment, world: World) -> bool:
    click = world.moments[window.position - 1]
    name = phrase(click.label.partition("(")[0])
    is_picked = click.kind == "click" and click.role in ("AXLink", *_ITEMS)
    return is_picked and bool(name.specific) and name.specific <= phrase(window.label).terms


def _since_the_last_pick(work: range, moment: Moment, world: World) -> range:
    """Picking an item, after the work on one like it was cancelled, closed or saved, begins another record."""
    start, picked, has_ended = work.start, set[tuple[str, bool]](), False
    for each in world.moments[work.start : moment.position + 1]:
        has_a_row = bool(each.event.target and each.event.target.row)
        if each.kind in ("click", "menu") and (has_a_row or each.role in _ITEMS):
            start = each.position if has_ended and (each.role, has_a_row) in picked else start
            picked.add((each.role, has_a_row))
            has_ended = False
        elif each.position in world.signs.take_backs or each.position in world.commit_at:
            has_ended = True
    return range(start, work.stop)


def _was_shut_again(pick: Moment, world: World) -> bool:
    return pick.kind == "click" and pick.role != "AXButton" and pick.position + 1 in world.signs.take_backs


def _is_of_another_round(record: str, moment: Moment, world: World) -> bool:
    """Whether its field was filled again, with another value, for the form that the moment is in."""
    things, own = world.things.named.get(tokens_of_value(record), ()), world.entry_at.get(moment.position)
    if own is None or not things or any(thing.row == own.row for thing in things):
        return False
    slots = {thing.slot for thing in things if thing.entry}
    return any(each.slot in slots for at in world.episode(moment.position) for each in world.things.at.get(at, ()))


def _texts(other: Moment, moment: Moment) -> Iterator[str]:
    """What a field held before it was changed names no record, unless the field is its name."""
    replaced = "" if _is_a_name(moment.label) else moment.before
    opened_by_name = other.kind == "click" and bool(other.label) and other.label in moment.window
    for text in other.texts:
        cells = [cell for cell in text.split("\t") if cell != replaced]
        # Its row's other cells describe the record, and only an id among them is another name for it.
        yield from filter(_ID.search, cells) if opened_by_name and len(cells) > 1 else {*cells, " ".join(cells)}
    fields = [field for field in other.event.form if field.value]
    yield from [field.value or "" for field in fields if field is fields[0] or _is_a_name(label_of(field))]
    if _is_a_name(other.label):
        yield other.before


def _is_a_name(label: str) -> bool:
    return not phrase(label).terms.isdisjoint(_NAMING_FIELDS)


def _is_a_user_name(moment: Moment) -> bool:
    return "sign in sign" in phrase(moment.label).senses and "sign in" in phrase(moment.window).senses


def _is_on_another_line(record: str, moment: Moment, world: World) -> bool:
    """Of a table within the form, such as an invoice's items."""
    lines = {thing.line for thing in world.things.named.get(tokens_of_value(record), ())}
    own = {thing.line for thing in world.things.at.get(moment.position, ())}
    return bool(lines and own) and None not in lines | own and lines.isdisjoint(own)
