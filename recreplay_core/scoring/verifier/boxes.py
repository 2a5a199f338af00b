"""The states of boxes."""

from recreplay_core.patterns import regex
from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.claims.model import Box, NamedBox, SomeBox
from recreplay_core.scoring.evidence.things import tokens_of_value
from recreplay_core.scoring.findings import NO_CLAIM, Finding, Verdict, excerpt, shown
from recreplay_core.scoring.language.phrases import NEGATIONS, Phrase, phrase
from recreplay_core.scoring.verifier.extent import is_of_a_row

_NEGATIVE_PREFIX = regex(r"(?i)\b(?:un|dis|de[as]|non|ina)[a-z]{3}")
_AGAINST = frozenset(
    {"tick off", "against", "correction", "comparison", "delete loosely", "stop", "revoke", "cancel", "reject"}
)


def box(claim: Box, statement: Statement, account: Account) -> Verdict:
    world = account.world
    clicks = world.things.boxes[claim.label]
    here = [each for each in clicks if each.position in statement.scene.positions] or clicks
    final = {each.state for each in here if each.position not in world.signs.given_up} or {clicks[-1].state}
    if claim.ticked in final:
        return None
    text = f"has {shown(clicks[0].label)} {'ticked' if claim.ticked else 'unticked'}"
    if None in final:
        return Finding(f"{text}, and the recorder did not see its state", sure=False)
    # A row is ticked in order to be removed, or for an act that is then refused.
    is_removed = "delete" in statement.wording.verbs and world.signs.done["delete"]
    is_refused = statement.scene.among(world.failures)
    if not claim.ticked and is_of_a_row(clicks[0]) and (is_removed or is_refused):
        return NO_CLAIM
    told = any(
        {"correction", "tick off", "doubt"} & each.said.senses for each in (statement, *account.following(statement))
    )
    if told and claim.ticked in {each.state for each in here}:
        return None
    return Finding(f"{text}, but it was left {'unticked' if claim.ticked else 'ticked'}", account.english)


def some_box(claim: SomeBox, statement: Statement, account: Account) -> Verdict:
    """False if each box that the step cites went the other way, and it tells of no such box."""
    clicks = [moment for at in statement.cited if (moment := account.world.moments[at]).kind == "toggle"]
    tells_both = {"tick on", "tick off"} <= phrase(statement.wording.prose).senses
    if not clicks or tells_both or any(each.state in (None, claim.ticked) for each in clicks):
        return NO_CLAIM
    left = "unticked" if claim.ticked else "ticked"
    return Finding(f"says {excerpt(claim.said)}, but {shown(clicks[0].label)} was left {left}")


def named_box(claim: NamedBox, statement: Statement, account: Account) -> Verdict:
    """False if the step's own click turned the box off, and it has no word that could say so."""
    cited = (account.world.moments[at] for at in statement.cited)
    clicks = [each for each in cited if each.kind == "toggle" and tokens_of_value(each.label) == claim.label]
    if not (clicks and account.comparable) or clicks[-1].state is not False or is_of_a_row(clicks[-1]):
        return NO_CLAIM
    if _may_deny(statement.said) or _may_deny(phrase(clicks[-1].label)):
        return NO_CLAIM
    return Finding(f"says {excerpt(claim.said)}, but {shown(clicks[-1].label)} was left unticked")


def _may_deny(said: Phrase) -> bool:
    is_negated = not NEGATIONS.isdisjoint(said.tokens) or bool(_NEGATIVE_PREFIX.search(said.text))
    return is_negated or not _AGAINST.isdisjoint(said.senses) or "out" in said.tokens
