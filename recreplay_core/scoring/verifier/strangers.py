"""A step that leaves out a value which its events entered, and has one of that kind which they did not."""

from collections.abc import Iterator

from recreplay_core.patterns import regex
from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.claims.literals import NEVER_NAMES
from recreplay_core.scoring.claims.model import OwnValues
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.evidence.writes import may_change
from recreplay_core.scoring.findings import NO_CLAIM, Finding, Verdict, shown
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.language.quantities import quantities_in
from recreplay_core.scoring.verifier.extent import is_of_a_row

_SHORT_VALUE = 4
_EDGES = '.,;`“”"'
_CAPITALISED = regex(r"(?<=[^.:;] )[“\"(‘]?([A-Z][^\W\d]+)(?![\w+-])")


def own_values(claim: OwnValues, statement: Statement, account: Account) -> Verdict:
    if statement.repeats > 1 or statement.restated:
        return NO_CLAIM
    for moment, terms in _left_out(statement, account.world):
        if stranger := next(_rivals(moment, terms, statement, account), ""):
            return Finding(f"has {shown(stranger)}, but its events have {shown(moment.value or moment.label)}")
    return _another_argument(statement, account.world) or NO_CLAIM


def _another_argument(statement: Statement, world: World) -> Finding | None:
    """For "pushed main", where its command has another name that it leaves out, and only other commands have main."""
    runs = [moment for at in statement.cited if (moment := world.moments[at]).kind == "command"]
    for run in (each for each in runs if may_change(each, world)):
        last = phrase(run.value.split()[-1])
        if run.value.count(" ") < 2 or not last.specific or not last.specific.isdisjoint(statement.said.terms):
            continue
        for word in _words(statement.said.text)[1:]:
            said = phrase(word)
            is_strange = said.specific and not said.senses and not statement.scene.holds_any(said.specific)
            if is_strange and (word.islower() or not word.isalpha()) and word in world.naming.listed_names:
                return Finding(f"has {shown(word)}, but its command is {shown(run.value)}")
    return None


def _left_out(statement: Statement, world: World) -> Iterator[tuple[Moment, frozenset[str]]]:
    """Each short value and ticked row of which it has nothing, with what is new about that one."""
    for entry in filter(None, map(world.entry_at.get, statement.cited)):
        moment = entry.moment
        if moment.kind != "toggle":
            terms = phrase(moment.value).specific - phrase(moment.before).terms
        elif is_of_a_row(moment):
            others = (each for at in statement.cited if (each := world.moments[at]).label != moment.label)
            terms = phrase(moment.label).specific.difference(*[phrase(each.label).terms for each in others])
        else:
            continue
        is_kept = entry.fate != "abandoned" and not entry.is_aside and "[" not in moment.value
        if is_kept and 0 < len(terms) <= _SHORT_VALUE and terms.isdisjoint(statement.said.terms):
            yield moment, terms


def _rivals(own: Moment, terms: frozenset[str], statement: Statement, account: Account) -> Iterator[str]:
    """Its numbers or names, whichever the value is, that the step's events lack."""
    world, text = account.world, statement.wording.said.text

    def is_strange(word: str) -> bool:
        said = phrase(word).specific - NEVER_NAMES
        if said and word == own.before and "from" not in statement.said.tokens and terms.isdisjoint(account.terms):
            return True
        return bool(said) and not (
            statement.scene.holds_any(said) or said & account.apps or world.places.named_by(said)
        )

    if all(term[0].isdecimal() for term in terms):
        # A count may be the describer's own, and a number after "by" a difference.
        told = (each for each in quantities_in(text) if not each.counted and each.before != "by")
        bare = (each for each in told if each.text in _words(text))
        yield from (each.text for each in bare if is_strange(each.text))
    elif account.comparable and all(map(str.isalpha, terms)):
        names = _CAPITALISED.findall(text) if (own.value or own.label)[0].isupper() else []
        # What the field held before, or what another holds, is a value however it is written.
        words = filter(str.isalpha, _words(text))
        values = [word for word in words if phrase(word).tokens in world.things.named or word == own.before]
        yield from filter(is_strange, [*names, *values])


def _words(text: str) -> list[str]:
    return [word.strip(_EDGES) for word in text.split()]
