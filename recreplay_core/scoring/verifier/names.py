"""Names that the recording lacks, and new things told under another name or as another kind."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from recreplay_core.patterns import regex
from recreplay_core.recording.titles import title_parts
from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.claims.literals import NEVER_NAMES
from recreplay_core.scoring.claims.model import Name
from recreplay_core.scoring.evidence.index import MOST_LOOKED_AT
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.things import Tokens
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import Finding, Verdict, shown, unrecorded
from recreplay_core.scoring.language import contrasts
from recreplay_core.scoring.language.clauses import Clause
from recreplay_core.scoring.language.phrases import GENERIC, PUNCTUATION, phrase
from recreplay_core.scoring.language.tokens import FUNCTION
from recreplay_core.scoring.verifier.displacement import displaced_name

_NAME_REACH = 4
_SHORT_NAME = 3
_WHERE = (("in",), ("on",), ("through",), ("via",))
_SITES = phrase("site website portal dashboard").terms
_NAMING = regex(
    r"""\b(?:[Nn]amed|called|[Tt]itled)(?: it| the \w+)? (["“A-Z].+)|\b[Tt]yp\w+ (.+) as (?:the|its) name"""
)
_GIVES_A_NAME = phrase("name type").terms
_NAME_FIELDS = phrase("name filename title").terms
_BEFORE_A_NAME = phrase("named called").terms
_AFTER_A_NAME = FUNCTION | PUNCTUATION | phrase("inside").terms


def gives_another_name(clause: Clause, statement: Statement, world: World) -> str:
    return _was_not_typed(clause, statement, world) or _is_another_kind(clause, world)


def _was_not_typed(clause: Clause, statement: Statement, world: World) -> str:
    """For "a folder called Inbox", where Inbox was only seen and another name was typed."""
    is_new = "create" in clause.kinds or not _GIVES_A_NAME.isdisjoint(clause.verb.terms)
    if not (is_new and (found := _NAMING.search(clause.said.text))):
        return ""
    name = frozenset(takewhile(lambda token: token not in _AFTER_A_NAME, phrase(found[1] or found[2]).tokens))
    typed = [entry.moment for entry in world.entries[:MOST_LOOKED_AT] if entry.moment.kind == "typed"]
    if not name or world.lacks(name) or len(world.entries) > MOST_LOOKED_AT:
        return ""
    if any(not name.isdisjoint(phrase(moment.value).terms) for moment in typed):
        return ""
    named = [each for each in typed if each.position in statement.scene.positions and _takes_a_name(each)]
    return f"the name that was typed is {shown(named[-1].value)}" if named else ""


def _takes_a_name(field: Moment) -> bool:
    label = phrase(field.label or field.window)
    return not _NAME_FIELDS.isdisjoint(label.terms) or not label.senses.isdisjoint({"save", "create"})


def _is_another_kind(clause: Clause, world: World) -> str:
    """For "the branch v1.4.0", where that name was only ever given to a tag."""
    if clause.said.terms.isdisjoint(contrasts.KINDS):
        return ""
    for noun, name in pairwise(token for token in clause.said.tokens if token not in _BEFORE_A_NAME):
        if noun in contrasts.KINDS and name not in _AFTER_A_NAME:
            alike, rivals = contrasts.KINDS[noun]
            moments = world.moments_with(name)
            is_ever_so = not alike.isdisjoint(world.terms_at(each.position for each in moments))
            rival = next((text for text in map(_what_it_was_given_to, moments) if phrase(text).terms & rivals), "")
            if rival and not is_ever_so and rivals.isdisjoint(clause.said.terms):
                return f"the recording has it with {shown(rival)}"
    return ""


def _what_it_was_given_to(moment: Moment) -> str:
    if moment.kind in ("typed", "chosen"):
        return moment.label or moment.window
    return moment.value if moment.kind == "command" else ""


def name(claim: Name, statement: Statement, account: Account) -> Verdict:
    """A strange name may be general knowledge, unless it stands where a recorded one was left out."""
    world, terms = account.world, phrase(claim.text).terms - NEVER_NAMES
    unknown = world.lacks(terms)
    if own := displaced_name(terms, statement, account):
        return Finding(f"has {shown(claim.text)}, but its events have {shown(own)}")
    if not unknown and len(terms) == 2 and not world.spells(claim.text):
        # Two recorded words may still make a name that nobody has.
        rival = _near_miss(claim, set(terms), account)
        return Finding(f"has {shown(claim.text)}, but the recording has {shown(rival)}") if rival else None
    if not unknown or world.spells(claim.text):
        return None
    if account.comparable and (rival := _near_miss(claim, unknown, account) or _other_app(unknown, statement, account)):
        return Finding(f"has {shown(claim.text)}, but the recording has {shown(rival)}")
    if site := _untold_site(claim, unknown, account):
        return Finding(f"has {shown(claim.text)}, but the recording has {shown(site)}")
    if app := _own_app(claim, unknown, statement, account):
        return Finding(f"has {shown(claim.text)}, but its events are in {shown(app)}")
    if _is_a_product(claim.text, unknown) or (account.comparable and _is_a_place(claim, statement, world)):
        return unrecorded(claim.text)
    omitted = (
        len(unknown) == len(terms) > 1
        and terms.isdisjoint(account.apps)
        and any(recorded.isdisjoint(account.terms) for recorded in world.names)
    )
    return unrecorded(claim.text, omitted and account.comparable)


def _is_a_product(name: str, unknown: set[str]) -> bool:
    return any(word in contrasts.PRODUCTS and phrase(word).terms <= unknown for word in name.lower().split())


def _untold_site(claim: Name, unknown: set[str], account: Account) -> str:
    """For "in Rippling", where the only site calls itself Gusto and nothing in the analysis does."""
    site = account.world.places.only_site
    if not site or phrase(claim.text).tokens[0] not in unknown or not _is_where(claim):
        return ""
    told = account.terms | account.goal.said.terms | account.apps
    return site if phrase(site).terms.isdisjoint(told) else ""


def _own_app(claim: Name, unknown: set[str], statement: Statement, account: Account) -> str:
    """For "in Slack", where the step's events are all in other desktop apps. A site may not show its name."""
    if unknown.isdisjoint(contrasts.APPS) or not _is_where(claim) or not unknown.isdisjoint(account.apps):
        return ""
    places = [account.world.moments[at].place for at in statement.cited]
    return places[0] if places and all(place in account.world.apps for place in places) else ""


def _is_where(claim: Name) -> bool:
    first = phrase(claim.text).tokens[0]
    return first in claim.context and claim.context[: claim.context.index(first)][-1:] in _WHERE


def _is_a_place(claim: Name, statement: Statement, world: World) -> bool:
    """Whether it is told as a box, folder or site that the step's events used. Their names are recorded."""
    own, tokens = phrase(claim.text).tokens, claim.context
    if not statement.cited or own[0] not in tokens or own[-1] not in tokens:
        return False
    cited = [world.moments[at] for at in statement.cited]
    before, after = tokens[: tokens.index(own[0])][-1:], tokens[tokens.index(own[-1]) + 1 :][:_NAME_REACH]
    if "tick" in phrase(" ".join((*before, *after))).senses:
        return world.sees_clicks and all(moment.label for moment in cited)
    if after[:1] == ("folder",):
        return True
    is_a_site = not _SITES.isdisjoint(after)
    return is_a_site and world.places.named_by(statement.said.terms).isdisjoint(moment.place for moment in cited)


def _near_miss(claim: Name, unknown: set[str], account: Account) -> str:
    """The value that it would be, but for the strange word: "South depot" for "North depot"."""
    world, tokens = account.world, claim.context
    for at, token in enumerate(tokens):
        for side in (-1, 1) if token in unknown and 0 < at < len(tokens) - 1 else ():
            neighbour = tokens[at + side]
            for text in _names_with(neighbour, world) if neighbour not in GENERIC else ():
                theirs = _beside(phrase(text).tokens, neighbour, -side)
                # "Swiss" is no rival of "Switzerland".
                if theirs and theirs not in account.terms and theirs not in GENERIC and theirs[:3] != token[:3]:
                    return text
    return ""


def _names_with(term: str, world: World) -> Iterator[str]:
    """The short values, items and parts of titles that have it."""
    for moment in world.moments_with(term):
        texts = [thing.text for thing in world.things.at.get(moment.position, ()) if thing.was_kept]
        texts += filter(str.istitle, title_parts(moment.label)[:-1]) if moment.kind == "window" else []
        yield from (text for text in texts if len(phrase(text).tokens) <= _SHORT_NAME)


def _beside(tokens: Tokens, token: str, side: int) -> str:
    at = tokens.index(token) + side if token in tokens else -1
    return tokens[at] if 0 <= at < len(tokens) and tokens[at] not in FUNCTION | PUNCTUATION else ""


def _other_app(unknown: set[str], statement: Statement, account: Account) -> str:
    world = account.world
    for term in unknown & contrasts.APPS.keys():
        alike, rivals = contrasts.APPS[term]
        for app in world.apps if not any(map(world.holds, alike)) else ():
            if (used := phrase(app).terms & rivals) and used.isdisjoint(statement.said.terms):
                return app
    return ""
