"""Tries many patterns on a text at once, and says which of them it holds."""

from collections.abc import Sequence

import re2

from recreplay_core.patterns import regex
from recreplay_core.privacy.sieve import Sieve

_MOST_MEMORY = 64 << 20
_WORD = regex("[a-z]{4}")
_ESCAPE = regex(r"(?s)\\Q.*?(?:\\E|\Z)|\\.")
_MULTILINE_OFF = regex(r"(?<!\\)\(\?([imsU]*)-([isU]*)m([isU]*)(?=[:)])")
_ENDS_OF_A_LINE = {r"\A": "^", r"\z": "$"}


class Cues:
    """Patterns in RE2's syntax, each known by its index.

    RE2 builds its automaton as it reads, with a state for each way in which the patterns can be partly matched
    together. Those that spell words and those that count characters multiply, so they are kept apart.
    """

    def __init__(self, patterns: Sequence[str]) -> None:
        patterns = list(map(_on_any_line, patterns))
        spelling = {index: pattern for index, pattern in enumerate(patterns) if _WORD.search(pattern)}
        counting = {index: pattern for index, pattern in enumerate(patterns) if index not in spelling}
        self._spelling, self._counting = PatternSet(spelling), PatternSet(counting)

    def held_by(self, text: str) -> list[int]:
        """In order."""
        encoded = text.encode()
        return sorted(self._spelling.held_by(encoded) + self._counting.held_by(encoded))

    def holders(self, sieve: Sieve) -> set[str]:
        return sieve.passing(self._spelling.held_by) | sieve.passing(self._counting.held_by)


class PatternSet:
    """RE2 patterns by index. It does not say where one matches, so it is three times as quick as a search."""

    def __init__(self, patterns: dict[int, str]) -> None:
        options = re2.Options()
        options.max_mem = _MOST_MEMORY
        self._indexes = list(patterns)
        self._set = re2.Set.SearchSet(options)
        for pattern in patterns.values():
            self._set.Add(pattern)
        # RE2 reports a failure as no match, so one pattern is there to match always.
        self._always = self._set.Add("")
        self._set.Compile()

    def held_by(self, text: str | bytes) -> list[int]:
        found = self._set.Match(text)
        found.remove(self._always)
        return [self._indexes[at] for at in found] if found else found


def _on_any_line(pattern: str) -> str:
    """A sieve joins its texts, so the start or end of one is only that of a line."""
    pattern = _MULTILINE_OFF.sub(lambda flags: f"(?m{flags[1]}-{flags[2]}{flags[3]}".removesuffix("-"), pattern)
    return "(?m)" + _ESCAPE.sub(lambda escape: _ENDS_OF_A_LINE.get(escape[0], escape[0]), pattern)
