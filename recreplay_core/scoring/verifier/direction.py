"""An act that did happen, but in the other direction. Each rule gives its reason, or nothing."""

from itertools import pairwise, takewhile

from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.evidence.changes import Change
from recreplay_core.scoring.evidence.index import MOST_LOOKED_AT
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import shown
from recreplay_core.scoring.language.clauses import QUOTATION, Clause
from recreplay_core.scoring.language.phrases import PUNCTUATION, phrase
from recreplay_core.scoring.language.quantities import unit_named

_WAS_THERE = phrase("existing already").terms
_CREATE = phrase("create").terms
_ENDS_THE_OBJECT = PUNCTUATION | frozenset("in on for to from with by at of and that so as".split())
_RISES = {"increase": True, "decrease": False}


def goes_the_other_way(clause: Clause, statement: Statement, account: Account) -> str:
    """For a "raised" or "lowered", and its "by"."""
    kind = next((kind for kind in clause.kinds if kind in _RISES), None)
    if kind is None:
        return ""
    world = account.world
    if statement.scene.is_cited:
        terms = {term for at in statement.cited if at in world.entry_at for term in world.terms[at]}
    else:
        terms = set(statement.said.terms)
    changes = [change for term in sorted(terms) for change in world.changes.get(term, [])[:MOST_LOOKED_AT]]
    # "Raised a claim" is about no field.
    meant = [change for change in changes if not world.terms[change.moment.position].isdisjoint(clause.said.terms)]
    directed = [change for change in meant if change.rises is not None]
    if directed and all(change.rises is not _RISES[kind] for change in directed):
        return f"{shown(directed[0].moment.label)} went {'down' if _RISES[kind] else 'up'}, to {shown(directed[0].new)}"
    amounts = {later for link, later in pairwise(clause.said.tokens) if link == "by"}
    for change in meant if "to" not in clause.said.tokens else ():
        if change.is_new_value_only(amounts) and (change.rises is not None or _holds_a_level(change, clause)):
            return f"{shown(change.moment.label)} was set to {shown(change.new)}"
    return ""


def _holds_a_level(change: Change, clause: Clause) -> bool:
    """Whether the field is the thing that is said to change, and not one such as "Days" or "Adjustment"."""
    label = phrase(change.moment.label)
    is_a_difference = "update loosely" in label.senses or "by" in label.tokens or unit_named(label.text.lower())
    return not is_a_difference and not label.specific.isdisjoint(clause.said.terms)


def mistakes_new_for_old(clause: Clause, statement: Statement, world: World) -> str:
    """For a goal of changing a record that was made, or of making one that was there."""
    is_the_goal = statement.step is None and bool(statement.prose) and clause is statement.prose[0].clauses[0]
    # A new record may be refused because one exists already.
    if not is_the_goal and (world.failures or _WAS_THERE.isdisjoint(clause.said.tokens)):
        return ""
    rest = phrase(QUOTATION.sub("", clause.rest)).tokens
    was_there = next((at for at, token in enumerate(rest) if token in _WAS_THERE), None)
    rest = rest[was_there:]
    named = object_in(rest)
    if was_there is not None and rest[len(named) : len(named) + 1] == ("of",):
        named += rest[len(named) + 1 : len(named) + 2]
    says_new = "create" in clause.kinds and (clause.verb.terms == _CREATE or "new" in named)
    says_old = was_there is not None or ("update" in clause.kinds and "new" not in named)
    if not ((is_the_goal or was_there is not None) and says_new != says_old):
        return ""
    # The last noun is the thing: "the invoice list" is no invoice.
    for noun in named if was_there is not None else [token for token in named if token.isalpha()][-1:]:
        if (
            (seen := world.naming.subjects.get(noun))
            and says_new not in seen
            and not (says_new and _saves_a_copy(world))
        ):
            return f"the recording has {shown(seen[says_old].label)}"
    return ""


def _saves_a_copy(world: World) -> bool:
    """As "Save as new" and "Duplicate" do, on the page of an existing record."""
    labels = (phrase(commit.moment.label) for commit in world.commits[:MOST_LOOKED_AT])
    return bool(world.signs.done["back up"]) or any({"as", "new"} & set(label.tokens) for label in labels)


def object_in(tokens: tuple[str, ...]) -> list[str]:
    """Of the tokens after a verb, those that name what it was done to."""
    return [*takewhile(lambda token: token not in _ENDS_THE_OBJECT, tokens)]
