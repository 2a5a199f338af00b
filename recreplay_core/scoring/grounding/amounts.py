"""Whether a number, date or time that the recording does not spell out still follows from it."""

import re
from bisect import bisect_left
from collections import Counter
from functools import cached_property
from itertools import combinations, pairwise

from recreplay_core.scoring.grounding import words
from recreplay_core.scoring.grounding.account import Account, Claim
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.findings import Finding, Findings
from recreplay_core.scoring.grounding.phrases import GENERIC, phrase
from recreplay_core.scoring.grounding.tokens import DATE, FUNCTION, MONTH_TOKENS, TIME, numbers_in, stem

_NUMBER = re.compile(
    r"(?<![\w.])(?<![a-z]-)(?P<sign>[$€£¥#] ?)?(?P<digits>\d+(?:[.,']\d+)*)(?![a-z]*\d)"
    r"[ -]?(?P<unit>%|€|[a-z]+|万)?",
    re.ASCII,
)
_MARKED = re.compile(rf"[{DATE}{TIME}]\d+-\d+")
_DECIMAL = re.compile(r"\d{1,15}(?:\.\d{1,15})?", re.ASCII)
_YEAR = re.compile(r"20\d\d")
_COUNT = re.compile(r"[0-9]{1,9}")
_SPOKEN = re.compile(r"hundred|thousand|illion|ty[- ](?:one|two|three|f|s|eight|nine)|[十百千万]|tausend|hundert|\bmil")
_MEASURES, _HEDGES, _DURATIONS = (frozenset(each.split()) for each in (words.MEASURES, words.HEDGES, words.DURATIONS))
_ALWAYS_A_COUNT = 3
_SMALL_COUNT = 10
_MOST_COMBINED = 12
_CLOSE = 0.6


class Amounts:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    def doubts(self, folded: str, unknown: set[str], claim: Claim, account: Account) -> Findings:
        """`folded` has its dates marked."""
        said = claim.said
        for term in sorted(unknown):
            if term[0] == DATE and not self._is_picked(term):
                yield Finding("a date with {} and {}".format(*term[1:].split("-")), bool(self._recorded[DATE]))
            elif term[0] == TIME:
                hour, minute = map(int, term[1:].split("-"))
                # A time beside a recorded one may be worked out from it.
                times = self._recorded[TIME]
                yield Finding(f"{hour or 12}:{minute:02}", bool(times) and times.isdisjoint(said.terms))
        for found in _NUMBER.finditer(_MARKED.sub("", folded)):
            for number in unknown.intersection(numbers_in(found["digits"])):
                if not self._follows(number, found):
                    spoken = len(number.strip("0")) <= 2 and self._has_spoken_numbers
                    unsure = spoken or found["unit"] in _DURATIONS or self._may_be_worked_out(number, claim, account)
                    yield Finding(found["digits"], found["sign"] == "#" or not unsure)

    def _may_be_worked_out(self, number: str, claim: Claim, account: Account) -> bool:
        """Whether it is the gap between two told numbers, or is said to follow from some and displaces none."""
        here = [float(term) for term in claim.said.terms if _DECIMAL.fullmatch(term) and self._evidence.holds(term)]
        gaps = {f"{one + float(number):g}" for one in here if one > _SMALL_COUNT} if "by" in claim.said.tokens else ()
        if not account.terms.isdisjoint(gaps):
            return True
        if "worked out" not in claim.said.senses or not claim.placing.firm:
            return False
        close = [at for at, score in claim.placing.scores.items() if score >= _CLOSE] or claim.placing.best
        recorded = {term for at in close for term in self._evidence.terms[at] if _DECIMAL.fullmatch(term)}
        recorded = {number for number in recorded if not _YEAR.fullmatch(number)}
        return bool(recorded & claim.said.terms) and recorded <= account.terms

    def _is_picked(self, date: str) -> bool:
        """A calendar shows the month in one place and the day in another."""
        one, other = date[1:].split("-")
        holds = self._evidence.holds
        return any(holds(day) and holds(MONTH_TOKENS.get(month, "")) for day, month in ((one, other), (other, one)))

    def _follows(self, number: str, found: re.Match[str]) -> bool:
        if not _DECIMAL.fullmatch(number):
            return self._evidence.spells(number)
        value, unit = float(number), found["unit"] or ""
        before = found.string[max(0, found.start() - 30) : found.start()].split()[-1:]
        if before in (["event"], ["events"]):
            return value in self._evidence.position_of
        hedged = not _HEDGES.isdisjoint(before)
        named = found["sign"] or (before and stem(before[0]) in self._numbered)
        if not named and unit not in _MEASURES and value.is_integer() and self._is_count(value, unit):
            return True
        if (
            value in self._combined
            or number in self._parts
            or (unit in ("%", "percent") and 100 - value in self._sorted)
        ):
            return True
        return found["sign"] != "#" and any(
            self._is_rounded(number, by, hedged) for by in (1, words.SCALES.get(unit, 1))
        )

    def _is_count(self, value: float, unit: str) -> bool:
        if value <= _ALWAYS_A_COUNT:
            return True
        if saved := self._saved_units[stem(unit)]:
            return value <= max(saved + 1, _SMALL_COUNT)
        return (value <= self._most_counted and stem(unit) not in self._counted_units) or value in self._remainders

    def _is_rounded(self, number: str, scale: float, hedged: bool) -> bool:
        whole, _, fraction = number.partition(".")
        zeros = len(whole) - len(whole.rstrip("0"))
        step = 10.0 ** (-len(fraction) if fraction else zeros if zeros > 1 else 0) * scale
        value = float(number) * scale
        margin = value / 10 if hedged else min(step / 2, value / 20)
        index = bisect_left(self._sorted, value - margin)
        return index < len(self._sorted) and self._sorted[index] <= value + margin

    @cached_property
    def _recorded(self) -> dict[str, set[str]]:
        return {mark: {term for term in self._evidence.positions if term[0] == mark} for mark in (DATE, TIME)}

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
        return {unit for number, unit in pairs if number.isdecimal() and unit.isalpha()} - FUNCTION

    @cached_property
    def _saved_units(self) -> Counter[str]:
        """How often each thing was saved by name, as by "Save lead"."""
        return Counter(term for commit in self._evidence.commits for term in phrase(commit.moment.label).specific)

    @cached_property
    def _remainders(self) -> set[int]:
        """What is left of one count by the next in a command's output, as with 84 tests and 1 failure."""
        outputs = {moment.event.terminal.output for moment in self._evidence.moments if moment.event.terminal}
        counts = ([int(token) for token in phrase(text).tokens if _COUNT.fullmatch(token)] for text in outputs)
        return {one - other for numbers in counts for one, other in pairwise(numbers)}

    @cached_property
    def _has_spoken_numbers(self) -> bool:
        return any(_SPOKEN.search(moment.value) for moment in self._evidence.moments if moment.kind == "speech")

    @cached_property
    def _numbered(self) -> set[str]:
        """What the recording names by a number, such as "Week 38"."""
        texts = {moment.value if moment.kind == "chosen" else moment.window for moment in self._evidence.moments}
        pairs = (pair for text in texts for pair in pairwise(phrase(text).tokens))
        return {name for name, number in pairs if number.isdecimal() and name.isalpha()} - FUNCTION - GENERIC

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
