"""How one text differs from another, line by line and then word by word."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product, zip_longest
from typing import Literal, NamedTuple

from recreplay_core.analysis import Analysis
from recreplay_core.harness.results import Accepted, Trial
from recreplay_core.patterns import regex
from recreplay_core.text import one_line

# A number is one word with its separators. Scripts without spaces go by character.
_WORD = regex(r"\d+(?:[.,:]\d+)*|[^\W\u2e80-\uffff]+|\s+|.")
_LEAST_LIKENESS = 0.4
"""Lines that share less than this are different lines, and no word of them is marked."""
_MOST_WORDS_COMPARED = 2000
_MOST_PAIRS_COMPARED = 2500
_LINE = 200
_CONTEXT = 40
_CHANGE = 120


class Span(NamedTuple):
    text: str
    is_changed: bool


class Line(NamedTuple):
    sign: Literal[" ", "-", "+"]
    spans: list[Span]

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


Pair = tuple[Line | None, Line | None]
"""A line before and after. One is None if the line was added or removed."""


def outline(analysis: Analysis) -> list[str]:
    # No line starts with recorded text, which a CI runner could take for a command.
    lines = [f"Intent: {analysis.intent or '(none)'}"]
    for step in analysis.steps:
        repeats = f" (×{step.repeats})" if step.repeats > 1 else ""
        detail = f" | {step.detail}" if step.detail else ""
        lines.append(f"• {step.title}{repeats}{detail}")
    return [one_line(line) for line in [*lines, *(f"Asks: {question}" for question in analysis.questions)]]


def nearest_baseline_trial(trial: Trial, baseline: Accepted) -> int:
    """The index of the trial to compare with: of the baseline's best, the one most like this one."""
    lines = set(outline(trial.analysis))

    def merit(index: int) -> tuple[bool, float, int]:
        old = baseline.trials[index]
        return old.passed, old.fraction, -len(lines ^ set(outline(old.analysis)))

    return max(range(len(baseline.trials)), key=merit) if len(baseline.trials) > 1 else 0


def paired_lines(before: Sequence[str], after: Sequence[str]) -> list[Pair]:
    pairs: list[Pair] = []
    for kind, old, old_end, new, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if kind == "equal":
            pairs += [(line := Line(" ", [Span(text, False)]), line) for text in after[new:new_end]]
        else:
            pairs += [_marked(*texts) for texts in _aligned(before[old:old_end], after[new:new_end])]
    return pairs


def unified(pairs: Sequence[Pair]) -> list[Line]:
    return [line for old, new in pairs for line in ([new] if old is new else [old, new]) if line]


def as_text(pairs: Sequence[Pair]) -> list[str]:
    """A unified diff. A `?` line gives the words that changed, which plain text cannot mark in place."""
    lines = []
    for pair in pairs:
        lines += [f"{line.sign} {shortened(line)}" for line in unified([pair])]
        old, new = (_changed_words(line) if line else "" for line in pair)
        if old or new:
            lines.append(f"? {old or 'nothing'} → {new or 'nothing'}")
    return lines


def shortened(line: Line, marks: Sequence[str] = ("", "")) -> str:
    """A long line loses what did not change, never the words that did. `marks` go around those."""
    is_long = len(line.text) > _LINE
    kept = _CONTEXT if len(line.spans) > 1 else _LINE // 2
    parts = []
    for text, is_changed in line.spans:
        if is_changed:
            parts.append(f"{marks[0]}{text}{marks[1]}")
        else:
            parts.append(f"{text[:kept]}…{text[-kept:]}" if is_long and len(text) > 2 * kept else text)
    return "".join(parts)


def _changed_words(line: Line) -> str:
    return one_line(", ".join(f"“{span.text.strip()}”" for span in line.spans if span.is_changed), _CHANGE)


def _aligned(before: Sequence[str], after: Sequence[str]) -> list[tuple[str | None, str | None]]:
    """Puts the lines that are most alike side by side, so that one dropped line does not shift the rest."""
    if len(before) == len(after) or not 0 < len(before) * len(after) <= _MOST_PAIRS_COMPARED:
        return list(zip_longest(before, after))
    old, new = ([set(line.split()) for line in lines] for lines in (before, after))
    places = product(range(len(old)), range(len(new)))
    at, to = max(places, key=lambda place: _overlap(old[place[0]], new[place[1]]))
    return [*_aligned(before[:at], after[:to]), (before[at], after[to]), *_aligned(before[at + 1 :], after[to + 1 :])]


def _overlap(old: set[str], new: set[str]) -> float:
    return len(old & new) / (len(old | new) or 1)


def _marked(before: str | None, after: str | None) -> Pair:
    if before is not None and after is not None:
        old, new = _WORD.findall(before), _WORD.findall(after)
        matcher = SequenceMatcher(str.isspace, old, new, autojunk=len(old) + len(new) > _MOST_WORDS_COMPARED)
        blocks = matcher.get_opcodes()
        shared = sum(
            len("".join(old[start:end]).replace(" ", "")) for kind, start, end, *_ in blocks if kind == "equal"
        )
        if shared >= _LEAST_LIKENESS * min(len(before.replace(" ", "")), len(after.replace(" ", ""))):
            removed = (Span("".join(old[start:end]), kind != "equal") for kind, start, end, _, _ in blocks)
            added = (Span("".join(new[start:end]), kind != "equal") for kind, _, _, start, end in blocks)
            return Line("-", _joined(removed)), Line("+", _joined(added))
    return (
        None if before is None else Line("-", [Span(before, False)]),
        None if after is None else Line("+", [Span(after, False)]),
    )


def _joined(spans: Iterator[Span]) -> list[Span]:
    """Changed words with only spaces between them read as one change."""
    joined: list[Span] = []
    for span in filter(lambda span: span.text, spans):
        if span.is_changed and len(joined) > 1 and joined[-1].text.isspace() and joined[-2].is_changed:
            joined[-2:] = [Span(joined[-2].text + joined[-1].text + span.text, True)]
        else:
            joined.append(span)
    return joined
