"""Another person or record in the place of the one that was worked on."""

from collections.abc import Collection
from itertools import takewhile
from urllib.parse import urlsplit

from recreplay_core.patterns import regex
from recreplay_core.recording.titles import title_parts
from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.things import Thing
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.language.clauses import Clause
from recreplay_core.scoring.language.phrases import Phrase, phrase, squashed
from recreplay_core.scoring.language.tokens import stem

_DEPTH_OF_A_RECORD = 2
"""/admin/invoices and /admin/vendors are sections of a site, and no records."""
_COPY = stem("copy")
_NUMBER = regex(r"\d{3,}")
_NUMBERED = regex(r"(?<!/)/[^/\d]*\d[^/]*")
_ID_IN_A_QUERY = regex(r"[?&](\w+)=(\d+)(?=&|$)")
_PAGING = frozenset({"page", "paged", "p", "offset", "start", "limit"})
_KIND_OF_TITLE = regex(r"([^\W\d]+(?: [^\W\d]+)?)(?::| #?[A-Z-]*\d)|(?:\*?[~/]\S*)?(?<![^/])[^/]{1,80}?\.[a-z]{3,4}\b")


def displaced_by(things: list[Thing], positions: Collection[int], said: Phrase, account: Account) -> Thing | None:
    """The thing at these positions that `said` leaves out, if it names one from elsewhere that could be taken for it.

    `things` are the occurrences of the one that it names.
    """
    world, named = account.world, things[0]
    windows = {world.moments[at].view for at in positions}
    if any(named.marks <= world.terms[at] for at in (*positions, *windows)):
        return None
    slots, shape = {things[0].slot, things[-1].slot}, named.shape
    rivals = [thing for at in sorted(positions) for thing in world.things.at.get(at, ()) if thing.was_kept]
    in_its_slot = [rival for rival in rivals if rival.slot in slots and (rival.entry or rival.shape == shape != "")]
    if in_its_slot:
        told = any(not (rival.marks - named.marks).isdisjoint(said.terms) for rival in in_its_slot)
        return None if told else in_its_slot[-1]
    # Things that only look alike are rivals if no step at all tells the true one.
    alike = (rival for rival in rivals if shape and rival.shape == shape)
    return next((rival for rival in alike if not (rival.marks - named.marks) <= account.terms), None)


def swapped_with(things: list[Thing], statement: Statement, account: Account) -> Thing | None:
    """A value that the step's events enter, if it is told by the step that enters this one, and not by this step."""
    if any(thing.moment.position in statement.scene.positions for thing in things):
        return None
    own = [thing for at in statement.cited for thing in account.world.things.at.get(at, ()) if thing.entry]
    others = account.citing([thing.moment for thing in things if thing.entry])
    untold = [thing for thing in own if thing.was_kept and not _has(statement, thing)]
    return next((each for each in untold for other in others if _has(other, each) and not _has(other, things[0])), None)


def _has(statement: Statement, thing: Thing) -> bool:
    return f" {' '.join(thing.tokens)} " in f" {' '.join(statement.said.tokens)} "


def page_of_another(terms: frozenset[str], moment: Moment, world: World) -> Moment | None:
    """A window whose title has these terms, and which is to another record what the moment's own window is to its."""
    own = world.moments[moment.view]
    titled = (each for each in world.moments_with(world.rarest(terms)) if each.kind == "window")
    return next((each for each in titled if terms <= phrase(each.label).terms and are_alike(each, own)), None)


def told_with_another_page(copied: Thing, said: Phrase, world: World) -> Moment | None:
    """A window that the words name in the place of the one that this was copied in, and without its own copy."""
    if copied.moment.kind != "copy" or _is_named(world.moments[copied.moment.view], said):
        return None
    own = world.moments[copied.moment.view]
    for other in world.moments_with(_COPY):
        page = world.moments[other.view]
        if other.kind == "copy" and _is_named(page, said) and are_alike(page, own):
            return None if phrase(other.value).terms <= said.terms else page
    return None


def _is_named(window: Moment, said: Phrase) -> bool:
    title = phrase(next(iter(title_parts(window.label)), "")).specific
    return len(title) > 1 and title <= said.terms


def are_alike(one: Moment, other: Moment) -> bool:
    """As /orders/17 and /orders/18 are, or "Order: Ann" and "Order: Bo", or a.xlsx and b.xlsx."""
    if one.place != other.place or one.label == other.label:
        return False
    paths = [each.value.partition("?")[0] for each in (one, other)]
    # As "INC-1 | Incident" and "INC-2 | Incident" are.
    if (
        _NUMBER.sub("#", one.label) == _NUMBER.sub("#", other.label)
        and paths[0] == paths[1]
        and one.value != other.value
    ):
        return True
    if paths[0] != paths[1] and _NUMBERED.sub("/#", paths[0]) == _NUMBERED.sub("/#", paths[1]):
        return True
    if paths[0] == paths[1] and _has_another_id_in_its_query(one.value, other.value):
        return True
    if _differ_only_in_a_name(one, other):
        return True
    kinds = [found and (found[1] or "file") for found in map(_KIND_OF_TITLE.match, (one.label, other.label))]
    return bool(kinds[0]) and kinds[0] == kinds[1]


def _has_another_id_in_its_query(one: str, other: str) -> bool:
    """As patron.pl?id=7 has beside patron.pl?id=9. The number of a list's page is no id."""
    ours, theirs = (dict(_ID_IN_A_QUERY.findall(address)) for address in (one, other))
    return any(key in theirs and theirs[key] != value and key not in _PAGING for key, value in ours.items())


def _differ_only_in_a_name(one: Moment, other: Moment) -> bool:
    """As "Properties of A" and "Properties of B" do, or /recipes/soup and /recipes/curry with those titles."""
    if not (one.value and other.value):
        pairs = list(zip(one.label.split(), other.label.split(), strict=False))
        shared = [word for word, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]
        return sum(word[0].isalpha() for word in shared) > 1 and len(shared) < len(pairs)
    (folder, _, name), (other_folder, _, other_name) = (
        urlsplit(each.value).path.rstrip("/").rpartition("/") for each in (one, other)
    )
    is_a_section = folder.count("/") < _DEPTH_OF_A_RECORD
    return folder == other_folder and not is_a_section and _is_titled(one, name) and _is_titled(other, other_name)


def _is_titled(page: Moment, slug: str) -> bool:
    name = squashed(slug)
    return name.isalpha() and name != "new" and name in squashed(page.label)


def sentence_with(clause: Clause, statement: Statement) -> Phrase:
    return next((each.said for each in statement.prose if clause in each.clauses), statement.said)


def is_about_one_record(said: Phrase) -> bool:
    """Whether its names are those of what it acted on, and not of an example or an exception."""
    return "comparison" not in said.senses and "examples" not in said.senses
