"""A rule that knows a value by its shape."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import re2

from recreplay_core.privacy.findings import Finding

Check = Callable[[str, int, int], object]
"""Given the text and where a match lies in it, says whether the match counts."""


class Search(NamedTuple):
    """A rule that takes more than one pattern."""

    cue: str
    find: Callable[[str], Iterator[Finding]]


@dataclass(eq=False)
class Shape:
    kind: str
    cue: str
    """In RE2's syntax. Every cue is tried in one pass, and a text without this one is not searched.

    It should begin with something rare: one that could begin at any word slows the first searches of every text.
    """
    pattern: str = ""
    """In Python's syntax, with every repeat bounded. Without one, the cue is the pattern."""
    check: Check | None = None
    linear_pattern: str = ""
    """In RE2's syntax, for a pattern that is too large or begins too loosely to be its own cue."""

    def find(self, text: str) -> Iterator[Finding]:
        """The value is the last group that matched, or else the whole match."""
        for found in self._compiled.finditer(text):
            start, end = found.span(found.lastindex or 0)
            if start < end and (self.check is None or self.check(text, start, end)):
                yield Finding(start, end, self.kind)

    @cached_property
    def _compiled(self) -> Any:
        return re.compile(self.pattern, re.ASCII) if self.pattern else re2.compile(self.linear_pattern or self.cue)
