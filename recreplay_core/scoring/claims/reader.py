"""Reads a step or an intent into claims."""

from functools import lru_cache

from recreplay_core.scoring.account import Statement
from recreplay_core.scoring.claims.handling import Handling
from recreplay_core.scoring.claims.literals import literal_claims
from recreplay_core.scoring.claims.model import Claim, HasEffect, InApps, Repeats, Stated
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.language.wording import Sentence


class Reader:
    def __init__(self, world: World) -> None:
        self._handling = Handling(world)
        # Describers repeat their sentences. Only the reading is kept: each claim is verified every time.
        self._read = lru_cache(maxsize=16384)(self._read_sentence)

    def claims(self, statement: Statement) -> list[Claim]:
        claims: list[Claim] = []
        if step := statement.step:
            claims += [Stated(fact) for fact in statement.facts]
            if step.apps:
                claims.append(InApps(step.apps))
            if step.effect:
                claims.append(HasEffect(step.effect))
            if step.repeats > 1 or step.events:
                claims.append(Repeats(step.repeats))
        for each in statement.prose:
            claims += self._read(each)
        return claims

    def _read_sentence(self, read: Sentence) -> list[Claim]:
        return [*literal_claims(read), *self._handling.claims(read)]
