"""A recorded value in another role than its field gave it: the other end of a journey, a payment or a period."""

from itertools import filterfalse

from recreplay_core.recording.amounts import CURRENCIES
from recreplay_core.scoring.claims.model import Handled
from recreplay_core.scoring.evidence.changes import is_labelled
from recreplay_core.scoring.evidence.index import MOST_LOOKED_AT
from recreplay_core.scoring.evidence.things import Thing, Tokens
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.language import words
from recreplay_core.scoring.language.heads import ARTICLES, Mood
from recreplay_core.scoring.language.phrases import PUNCTUATION, phrase
from recreplay_core.scoring.language.tokens import DATE, TIME

_DATE_ROLES = [frozenset(phrase(group).tokens) for group in words.DATE_ROLES]
_LEAVES = (("from",), ("out", "of"), ("off",))
_SENDS = frozenset({"pay loosely", "send loosely"})
_HANDS_OVER = frozenset({"move", "assign", "update"})
_REACH = 3


def has_another_role(thing: Thing, claim: Handled, world: World) -> bool:
    tokens = claim.clause.said.tokens
    if thing.slot[0] != "field" or claim.value[0] not in tokens or claim.clause.mood is Mood.NEGATED:
        return False
    at = tokens.index(claim.value[0])
    before = tuple(filterfalse(ARTICLES.__contains__, tokens[:at]))
    # In "from Tokyo (東京)" the value follows its translation.
    before = before[:-2] if before[-1:] == ("(",) else before
    if claim.value[0][0] in (DATE, TIME):
        return _is_another_date(thing, before, tokens[at + 1 :])
    if _is_another_measure(thing, before, tokens[at + len(claim.value) :]):
        return True
    link = next((link for link in _LEAVES if before[-len(link) :] == link), None)
    if link is None or "to" in tokens[at:] or is_labelled(thing.moment, words.ORIGINS):
        return False
    if is_labelled(thing.moment, words.DESTINATIONS):
        has_an_origin = any(is_labelled(entry.moment, words.ORIGINS) for entry in world.entries[:MOST_LOOKED_AT])
        if has_an_origin or _is_what_is_sent(before[: -len(link)]):
            return True
    return _is_left(thing, claim, link, world)


def _is_another_date(thing: Thing, before: Tokens, after: Tokens) -> bool:
    """As a due date is, if it is told as "issued on", and a start as "until"."""
    near = set(after[after.index("as") :][:_REACH]) if "as" in after[:2] else set()
    for token in reversed(() if near else before[-_REACH:]):
        if token in PUNCTUATION or token == "and" or token[0] in (DATE, TIME) or token.isdecimal():
            break
        near.add(token)
    label = set(phrase(thing.moment.label).tokens)
    own, said = ([role for role in _DATE_ROLES if role & each] for each in (label, near))
    return len(own) == 1 and bool(said) and own[0] not in said


def _is_another_measure(thing: Thing, before: Tokens, after: Tokens) -> bool:
    """As a quantity is, if it is told as "a price of 14" or "14 as the unit price"."""
    named = before[-2:-1] if before[-1:] == ("of",) else after[1 : _REACH + 1] if after[:1] == ("as",) else ()
    if not named:
        return False
    own, said = (phrase(text).senses & words.MEASURES for text in (thing.moment.label, " ".join(named)))
    return len(own) == 1 and bool(said) and own != said


def _is_what_is_sent(before: Tokens) -> bool:
    """ "The invoice from Holzwerk" is no direction, but "38.90 from Holzwerk" and "a transfer from Holzwerk" are."""
    last = before[-1] if before else ""
    is_a_sum = last in CURRENCIES or ("." in last and last[0].isdecimal())
    return is_a_sum or not _SENDS.isdisjoint(phrase(last).senses)


def _is_left(thing: Thing, claim: Handled, link: Tokens, world: World) -> bool:
    """Whether a record is said to have been taken from the group or person that it was given to."""
    is_the_choice = thing.moment.kind == "chosen" and len(world.things.named[claim.value]) == 1
    goes_away = link != ("from",) or " away " in claim.clause.said.text or "update" not in claim.clause.kinds
    return is_the_choice and goes_away and not _HANDS_OVER.isdisjoint(claim.clause.kinds)
