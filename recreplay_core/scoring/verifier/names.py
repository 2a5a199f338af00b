"""A new thing told under another name, or as another kind of thing. Each rule gives its reason, or nothing."""

from itertools import pairwise, takewhile

from recreplay_core.patterns import regex
from recreplay_core.scoring.account import Statement
from recreplay_core.scoring.evidence.index import MOST_LOOKED_AT
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import shown
from recreplay_core.scoring.language import contrasts
from recreplay_core.scoring.language.clauses import Clause
from recreplay_core.scoring.language.phrases import PUNCTUATION, phrase
from recreplay_core.scoring.language.tokens import FUNCTION

_NAMING = regex(r"(?i)\b(?:named|called|titled)(?: it)? (.+)|\btyp\w+ (.+) as (?:the|its) name")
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
