"""Whether a number, date or time that the recording does not spell out still follows from it."""

import re
from bisect import bisect_left
from collections import Counter
from functools import cached_property
from itertools import combinations, pairwise

from recreplay_core.scoring.grounding.account import Finding, Findings
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.phrases import GENERIC, Phrase, phrase
from recreplay_core.scoring.grounding.tokens import DATE, FUNCTION, MONTH_TOKENS, TIME, numbers_in, stem

_NUMBER = re.compile(
    rf"(?<![\w.{DATE}{TIME}])(?<![a-z\d]-)(?P<sign>[$€£¥#] ?)?(?P<digits>\d+(?:[.,']\d+)*)(?![a-z]*\d)(?!-\d)"
    r"[ -]?(?P<unit>%|€|[a-z]+|万)?",
    re.ASCII,
)
_DECIMAL = re.compile(r"\d{1,15}(?:\.\d{1,15})?", re.ASCII)
_SCALES = {"k": 1e3, "thousand": 1e3, "万": 1e4, "m": 1e6, "million": 1e6, "bn": 1e9, "billion": 1e9}
_MEASURES = frozenset({"%", "percent", "€", "eur", "euros", "usd", "dollars", "gbp", "pounds", "yen"})
_DURATIONS = frozenset({"s", "sec", "secs", "second", "seconds", "ms"})
_ALWAYS_A_COUNT = 3
_SMALL_COUNT = 10
_MOST_COMBINED = 12


class Amounts:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    def doubts(self, folded: str, unknown: set[str], said: Phrase) -> Findings:
        """`folded` has its dates marked."""
        for term in sorted(unknown):
            if term[0] == DATE and not self._is_picked(term):
                yield Finding(
                    "a date with {} and {}".format(*term[1:].split("-")), self._has(DATE, said, said_too=True)
                )
            elif term[0] == TIME:
                hour, minute = map(int, term[1:].split("-"))
                yield Finding(f"{hour or 12}:{minute:02}", self._has(TIME, said, said_too=False))
        for found in _NUMBER.finditer(folded):
            for number in unknown.intersection(numbers_in(found["digits"])):
                if not self._follows(number, found):
                    yield Finding(found["digits"], found["unit"] not in _DURATIONS)

    def _has(self, mark: str, said: Phrase, *, said_too: bool) -> bool:
        """Whether the recording holds dates, or times. A time beside a recorded one may be worked out from it."""
        recorded = {term for term in self._evidence.positions if term[0] == mark}
        return bool(recorded) and (said_too or recorded.isdisjoint(said.terms))

    def _is_picked(self, date: str) -> bool:
        """A calendar shows the month in one place and the day in another."""
        one, other = date[1:].split("-")
        holds = self._evidence.holds
        return any(holds(day) and holds(MONTH_TOKENS.get(month, "")) for day, month in ((one, other), (other, one)))

    def _follows(self, number: str, found: re.Match[str]) -> bool:
        if not _DECIMAL.fullmatch(number):
            return self._evidence.spells(number)
        value, unit = float(number), found["unit"] or ""
        if not found["sign"] and unit not in _MEASURES and value.is_integer() and self._is_count(value, unit):
            return True
        if (
            value in self._combined
            or number in self._parts
            or (unit in ("%", "percent") and 100 - value in self._sorted)
        ):
            return True
        return found["sign"] != "#" and self._is_rounded(number, _SCALES.get(unit, 1))

    def _is_count(self, value: float, unit: str) -> bool:
        if value <= _ALWAYS_A_COUNT:
            return True
        return value <= self._most_counted and stem(unit) not in self._counted_units

    def _is_rounded(self, number: str, scale: float) -> bool:
        whole, _, fraction = number.partition(".")
        zeros = len(whole) - len(whole.rstrip("0"))
        step = 10.0 ** (-len(fraction) if fraction else zeros if zeros > 1 else 0) * scale
        value = float(number) * scale
        margin = min(step / 2, value / 20)
        index = bisect_left(self._sorted, value - margin)
        return index < len(self._sorted) and self._sorted[index] <= value + margin

    @cached_property
    def _sorted(self) -> list[float]:
        return sorted(float(term) for term in self._evidence.vocabulary if _DECIMAL.fullmatch(term))

    @cached_property
    def _parts(self) -> set[str]:
        """The pieces of dates, times and versions."""
        compound = [term for term in self._evidence.positions if term[0] in (DATE, TIME) or term.count(".") > 1]
        parts = {part for term in compound for part in re.findall(r"\d+", term)}
        return parts | {term.rpartition(".")[0].removesuffix(".0") for term in compound}

    @cached_property
    def _most_counted(self) -> int:
        kinds = Counter(moment.kind for moment in self._evidence.moments)
        lines = [moment.value.count("\n") + 1 for moment in self._evidence.moments]
        # A header row puts a row's number one above the count.
        return max([_SMALL_COUNT, *kinds.values(), *lines]) + 1

    @cached_property
    def _counted_units(self) -> set[str]:
        """What the recording itself gives a number of, such as "12 tests"."""
        texts = {moment.event.terminal.output for moment in self._evidence.moments if moment.event.terminal}
        texts |= {moment.value for moment in self._evidence.moments if moment.kind in ("chosen", "selected")}
        pairs = (pair for text in texts for pair in pairwise(phrase(text).tokens))
        return {unit for number, unit in pairs if number.isdecimal() and unit.isalpha()} - FUNCTION - GENERIC

    @cached_property
    def _combined(self) -> set[float]:
        """Totals of a field or of what was copied, and the sum, difference or product of two such numbers."""
        columns: dict[str, list[float]] = {}
        kept = [entry.moment for entry in self._evidence.entries if entry.fate != "abandoned"]
        for moment in kept + [moment for moment in self._evidence.moments if moment.kind in ("copy", "selected")]:
            numbers = [float(token) for token in phrase(moment.value).tokens if _DECIMAL.fullmatch(token)]
            for index, number in enumerate(numbers):
                name = moment.label if moment.kind in ("typed", "chosen") else moment.kind
                columns.setdefault(f"{name} {len(numbers) - index}", []).append(number)
        results = {sum(column) for column in columns.values()}
        if len(operands := [number for column in columns.values() for number in column]) <= _MOST_COMBINED:
            for one, other in combinations(operands, 2):
                results |= {one + other, abs(one - other), one * other}
        return {round(result, 6) for result in results}
