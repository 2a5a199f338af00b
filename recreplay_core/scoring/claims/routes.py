"""Where a clause says that something came from, went to or happened."""

from collections.abc import Iterator

from recreplay_core.scoring.claims.model import (
    Route,
)
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.language.clauses import QUOTATION, Clause
from recreplay_core.scoring.language.phrases import PUNCTUATION, phrase
from recreplay_core.scoring.language.tokens import FUNCTION

_PREPOSITIONS = frozenset({"from", "into", "in", "on", "to", "onto"})
_LONGEST_NAME = 3


def routes(clause: Clause, world: World) -> Iterator[Route]:
    has_a_preposition = "out" in clause.said.tokens or not _PREPOSITIONS.isdisjoint(clause.said.tokens)
    if not has_a_preposition or not world.places.named_by(clause.said.terms):
        return
    tokens, is_source = phrase(QUOTATION.sub(";", clause.said.text).replace(" out of ", " from ")).tokens, False
    copies = "copy" in clause.kinds
    for at, token in enumerate(tokens):
        # In "from the survey in Pollen" and "In Pollen they copied it", Pollen is the source.
        if token in _PREPOSITIONS:
            is_source = token == "from" or (token in ("in", "on") and (is_source or (at == 0 and copies)))
            name: set[str] = set()
            for later in tokens[at + 1 : at + 1 + _LONGEST_NAME]:
                if later in PUNCTUATION or (later in FUNCTION and name):
                    break
                name |= {later} - FUNCTION
            if places := world.places.named_by(frozenset(name)):
                yield Route(frozenset(places), is_source, clause)
