"""How a sentence says that a command or a save ended."""

from collections.abc import Iterator

from recreplay_core.patterns import regex
from recreplay_core.scoring.claims.model import (
    Ended,
)
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.language.clauses import parts_of
from recreplay_core.scoring.language.heads import Mood
from recreplay_core.scoring.language.phrases import NEGATIONS, stems
from recreplay_core.scoring.language.wording import Sentence

_WENT_WELL = regex(r"\b(?:accepted|worked|went through|to completion|cleanly)\b")
_WENT_BADLY = regex(
    r"(?:not|n['’]t) (?:pass|succeed|successful|work|go through)\b|\b(?:was|is|were) (?:refused|unsuccessful)\b"
)
_ENDINGS = {**dict.fromkeys(stems("succeed success successful successfully pass"), True), "fail": False}


def endings(sentence: Sentence, world: World) -> Iterator[Ended]:
    if _WENT_BADLY.search(sentence.prose):
        yield Ended(sentence.said, False)
    if not (world.failures or "fail" in sentence.said.terms):
        return
    for clause in sentence.clauses:
        said = [_ENDINGS[token] for token in clause.said.tokens if token in _ENDINGS]
        said += [True] if _WENT_WELL.search(clause.said.text) else []
        if len(set(said)) > 1:
            for part in parts_of(clause):
                yield from [Ended(part, _ENDINGS[token]) for token in part.terms & _ENDINGS.keys()][:1]
        elif NEGATIONS.isdisjoint(clause.said.tokens) and (
            (said and clause.verb.text.endswith("ed"))
            or ((clause.mood is Mood.DONE or clause.said.tokens[0] == "which") and (said or clause.verb.text))
        ):
            yield Ended(clause.said, said[0] if said else None)
