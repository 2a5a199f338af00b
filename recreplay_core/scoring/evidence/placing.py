"""Where in the recording a step's words could belong."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import NamedTuple

from recreplay_core.scoring.evidence.index import Evidence
from recreplay_core.scoring.language.phrases import GENERIC, Phrase, stems

_COMMON = 40
"""A term in more moments than this belongs to a loop, and could be anywhere that it occurs."""
_TIE = 0.99
_CLOSE = 0.5
_FITS = 0.34
"""The share of its best score at which a step could still be somewhere."""
_FIRM = 1.5
"""One value, or a word and a half."""
_ACTS = stems("copy paste save submit run")
_SAVES = stems("save submit")
_KINDS = {
    **dict.fromkeys(stems("type enter fill"), ("typed", "chosen")),
    **dict.fromkeys(stems("copy"), ("copy",)),
}
_UNTIMED = ("speech", "screen")


class Placing(NamedTuple):
    best: list[int]
    """The positions that match it best."""
    fits: list[list[int]]
    """Sorted lists of every position where it could be."""
    firm: bool
    """Whether it matches too well for chance."""
    scores: Mapping[int, float] = {}
    """How well it matches each position, up to 1 where it is firm. Empty for a step of a long loop."""

    def first_from(self, start: int) -> int | None:
        first = None
        for fit in self.fits:
            if fit and fit[-1] >= start:
                found = fit[bisect_left(fit, start)]
                first = found if first is None else min(first, found)
        return first


def place(said: Phrase, evidence: Evidence) -> Placing:
    scores, strengths, common = _matches(said, evidence)
    if not (timed := [at for at in scores if evidence.moments[at].kind not in _UNTIMED]):
        return Placing([], common, False)
    verb, strong = said.tokens[0], [at for at in timed if strengths[at] >= _FIRM]
    # "Typed X" is where X was typed, even if a later title shows X too.
    own = [at for at in strong if evidence.moments[at].kind in _KINDS.get(verb, ())] or _saves(said, timed, evidence)
    if not own and evidence.moments[max(timed, key=scores.__getitem__)].kind == "command":
        # A failure that a step only speaks of must not draw it to a run that it hardly matches.
        close = max(scores[at] for at in timed) * _CLOSE
        own = _with_outcome(said, [at for at in strong if scores[at] >= close], evidence)
    top = max(scores[at] for at in own or timed)
    best = sorted(at for at in own or timed if scores[at] >= top * _TIE)
    fits = [sorted(at for at in own or scores if scores[at] >= top * _FITS or strengths[at] >= _FIRM), *common]
    if verb in _ACTS and not own:
        fits.append(evidence.positions.get(verb, []))
    weight = 1 if verb in _SAVES and verb in evidence.terms[best[0]] else min(1, strengths[best[0]] / _FIRM)
    graded = {} if common else {at: weight * min(1, scores[at] / top) for at in own or scores}
    return Placing(best, fits, weight == 1, graded)


def _matches(said: Phrase, evidence: Evidence) -> tuple[dict[int, float], dict[int, float], list[list[int]]]:
    """By position, the shared terms weighted by rarity and unweighted; and the positions of common terms."""
    scores: dict[int, float] = {}
    strengths: dict[int, float] = {}
    common = []
    for term in sorted(said.terms):
        positions = evidence.positions.get(term, [])
        if len(positions) > _COMMON:
            common.append(positions)
        elif positions:
            strength = _strength(term)
            weight = strength / len(positions) ** 0.5
            for position in positions:
                scores[position] = scores.get(position, 0) + weight
                strengths[position] = strengths.get(position, 0) + strength
    return scores, strengths, common


def _saves(said: Phrase, positions: list[int], evidence: Evidence) -> list[int]:
    """The saves, if the step is no more than one of them: "Saved the order" is not the window "New order"."""
    verb = said.tokens[0]
    saves = [at for at in positions if verb in evidence.terms[at]] if verb in _SAVES else []
    return saves if any(said.specific <= evidence.terms[at] for at in saves) else []


def _with_outcome(said: Phrase, positions: list[int], evidence: Evidence) -> list[int]:
    """Tells a failed run from its retry, which has the same words."""
    runs = [evidence.moments[at] for at in positions if evidence.moments[at].kind == "command"]
    failed, worked = "failure" in said.senses, "success" in said.senses
    if failed == worked or len({run.failed for run in runs}) < 2:
        return []
    return [run.position for run in runs if run.failed == failed]


def _strength(term: str) -> float:
    if term in GENERIC:
        return 0.5 if term in _ACTS else 0.25
    if term.isalpha():
        return 1 if term.isascii() or len(term) > 2 else 0.5
    return 1.5 if len(term) > 2 else 0.75
