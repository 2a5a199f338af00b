"""Whether a number that the recording does not spell out still follows from it."""

import re
from bisect import bisect_left
from functools import cached_property
from itertools import combinations, pairwise

from recreplay_core.patterns import regex
from recreplay_core.scoring.evidence.index import Evidence
from recreplay_core.scoring.language import words
from recreplay_core.scoring.language.phrases import GENERIC, phrase
from recreplay_core.scoring.language.quantities import Quantity
from recreplay_core.scoring.language.tokens import DATE, FUNCTION, TIME

DECIMAL = regex(r"\d{1,15}(?:\.\d{1,15})?", re.ASCII)

_COUNT = regex(r"[0-9]{1,9}")
_SPOKEN = regex(r"hundred|thousand|illion|ty[- ](?:one|two|three|f|s|eight|nine)|[十百千万]|tausend|hundert|\bmil")
_HEDGES = frozenset(words.HEDGES.split())
_MOST_COMBINED = 12


class Arithmetic:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    def gives(self, quantity: Quantity) -> bool:
        """Whether it is a total, a difference, a part of a date or version, or a recorded number rounded."""
        number = quantity.numbers[0]
        if not DECIMAL.fullmatch(number):
            return self._evidence.spells(number)
        value = float(number)
        if value in self._combined or value in self._remainders or number in self._parts:
            return True
        if quantity.unit in ("%", "percent") and 100 - value in self._sorted:
            return True
        hedged = quantity.before in _HEDGES
        scales = (1, words.SCALES.get(quantity.unit, 1))
        return quantity.before != "#" and any(self._is_rounded(number, scale, hedged) for scale in scales)

    @cached_property
    def has_spoken_numbers(self) -> bool:
        return any(_SPOKEN.search(moment.value) for moment in self._evidence.moments if moment.kind == "speech")

    @cached_property
    def numbered(self) -> set[str]:
        """What the recording names by a number, such as "Week 38"."""
        texts = {moment.window for moment in self._evidence.moments} | {entry.value for entry in self._evidence.entries}
        pairs = (pair for text in texts for pair in pairwise(phrase(text).tokens))
        return {name for name, number in pairs if number.isdecimal() and name.isalpha()} - FUNCTION - GENERIC

    @cached_property
    def marked(self) -> dict[str, set[str]]:
        """The tokens of the recorded dates and times, by their first character."""
        return {mark: {term for term in self._evidence.positions if term[0] == mark} for mark in (DATE, TIME)}

    def _is_rounded(self, number: str, scale: float, hedged: bool) -> bool:
        whole, _, fraction = number.partition(".")
        zeros = len(whole) - len(whole.rstrip("0"))
        step = 10.0 ** (-len(fraction) if fraction else zeros if zeros > 1 else 0) * scale
        value = float(number) * scale
        margin = value / 10 if hedged else min(step / 2, value / 20)
        index = bisect_left(self._sorted, value - margin)
        return index < len(self._sorted) and self._sorted[index] <= value + margin

    @cached_property
    def _sorted(self) -> list[float]:
        return sorted(float(term) for term in self._evidence.vocabulary if DECIMAL.fullmatch(term))

    @cached_property
    def _parts(self) -> set[str]:
        """The pieces of dates, times and versions."""
        compound = [term for term in self._evidence.positions if term[0] in (DATE, TIME) or term.count(".") > 1]
        parts = {part for term in compound for part in re.findall(r"\d+", term)}
        return parts | {term.rpartition(".")[0].removesuffix(".0") for term in compound}

    @cached_property
    def _remainders(self) -> set[int]:
        """What is left of one count by the next in a command's output, as with 84 tests and 1 failure."""
        outputs = {moment.event.terminal.output for moment in self._evidence.moments if moment.event.terminal}
        counts = ([int(token) for token in phrase(text).tokens if _COUNT.fullmatch(token)] for text in outputs)
        return {one - other for numbers in counts for one, other in pairwise(numbers)}

    @cached_property
    def _combined(self) -> set[float]:
        """Totals of a field or of what was copied, and the sum, difference or product of two such numbers."""
        columns: dict[str, list[float]] = {}
        kept = [entry.moment for entry in self._evidence.entries if entry.fate != "abandoned"]
        for moment in kept + [moment for moment in self._evidence.moments if moment.kind in ("copy", "selected")]:
            numbers = _numbers(moment.value)
            for index, number in enumerate(numbers):
                name = moment.label if moment.kind in ("typed", "chosen") else moment.kind
                columns.setdefault(f"{name} {len(numbers) - index}", []).append(number)
        results = {sum(column) for column in columns.values()}
        operands = [number for column in columns.values() for number in column]
        operands += [number for moment in kept if moment.edit for number in _numbers(moment.before)]
        if len(operands) <= _MOST_COMBINED:
            for one, other in combinations(operands, 2):
                results |= {one + other, abs(one - other), one * other}
        return {round(result, 6) for result in results}


def _numbers(text: str) -> list[float]:
    # The number in a placeholder such as [EMAIL_1] is not the recording's.
    tokens = () if text.startswith("[") else phrase(text).tokens
    return [float(token) for token in tokens if DECIMAL.fullmatch(token)]
