"""Reads a step or an intent into claims."""

from functools import lru_cache

from recreplay_core.scoring.account import Statement
from recreplay_core.scoring.claims.boxes import BoxReader
from recreplay_core.scoring.claims.endings import endings
from recreplay_core.scoring.claims.literals import literal_claims
from recreplay_core.scoring.claims.model import Claim, HasEffect, InApps, OwnValues, Repeats, Stated
from recreplay_core.scoring.claims.neighbours import neighbour_claims
from recreplay_core.scoring.claims.routes import routes
from recreplay_core.scoring.claims.values import ValueReader
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.language.wording import Sentence

_FRONTED = (("in",), ("on",))
"""How a sentence such as "In Excel, …" begins."""


class Reader:
    def __init__(self, world: World) -> None:
        self._world = world
        self._values, self._boxes = ValueReader(world.things), BoxReader(world.things)
        # Describers repeat their sentences. Only the reading is kept: each claim is verified every time.
        self._read = lru_cache(maxsize=4096)(self._read_sentence)

    def claims(self, statement: Statement) -> list[Claim]:
        claims: list[Claim] = []
        if step := statement.step:
            claims += [Stated(fact) for fact in statement.facts]
            if step.apps:
                claims.append(InApps(step.apps))
            if step.effect:
                claims.append(HasEffect(step.effect))
            if step.events and statement.prose:
                claims.append(OwnValues())
            if step.repeats > 1 or step.events:
                claims.append(Repeats(step.repeats))
        for each in statement.prose:
            claims += self._read(each)
        return claims

    def _read_sentence(self, read: Sentence) -> list[Claim]:
        world = self._world
        claims: list[Claim] = [*literal_claims(read), *endings(read, world), *self._boxes.of_a_sentence(read)]
        if world.positions.keys().isdisjoint(read.said.terms):
            return claims
        claims += self._values.claims(read)
        for clause in read.clauses:
            if clause.verb.text or (clause is read.clauses[0] and clause.said.tokens[:1] in _FRONTED):
                claims += routes(clause, world)
            claims += self._boxes.claims(clause)
        return [*claims, *neighbour_claims(read, world)]
