"""The values found in one recording: their placeholders, and where else they occur."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from typing import NamedTuple
from urllib.parse import quote_plus

from ahocorasick_rs import AhoCorasick, MatchKind

from recreplay_core.privacy.decoding import Decoded, decoded, encodable, is_disguised
from recreplay_core.privacy.findings import (
    CODE,
    EMAIL,
    NUMBERS,
    PLACEHOLDER,
    PRIVATE_KEY,
    SECRET,
    TOKEN,
    Finding,
)
from recreplay_core.privacy.values import is_random, shared_start

SHORTEST_SOUGHT = 6
"""Shorter values occur by chance, so they are masked only where they were found."""
_PIECE = 12
_SHORTEST_FRAGMENT = 16
_LAYOUT = re.compile(r"[ ./()+-]")


class _Spelling(NamedTuple):
    kind: str
    value: str
    offset: int | None = None
    """Where it lies in the value, if it is only a piece."""


class Vault:
    def __init__(self, allowed: Iterable[str]) -> None:
        self.counts: Counter[str] = Counter()
        self._allowed = {_LAYOUT.sub("", value).casefold() for value in allowed}
        self._placeholders: dict[str, str] = {}
        self._highest: Counter[str] = Counter()
        self._spellings: dict[str, _Spelling] = {}
        self._unindexed: list[str] = []
        self._indexes: list[tuple[list[str], AhoCorasick]] = []

    def allows(self, value: str) -> bool:
        return bool(self._allowed) and _LAYOUT.sub("", decoded(value)).casefold() in self._allowed

    def values(self) -> list[tuple[str, str]]:
        """The kind and the text of each value that is sought."""
        return list(dict.fromkeys((kind, value) for kind, value, _ in self._spellings.values()))

    def fork(self) -> "Vault":
        self._index()
        fork = copy(self)
        vars(fork).update({name: copy(part) for name, part in vars(self).items()})
        return fork

    def reserve(self, text: str) -> None:
        """Keeps new placeholders from taking the numbers of those that the text already has."""
        for kind, number in PLACEHOLDER.findall(text):
            self._highest[kind] = max(self._highest[kind], int(number))

    def placeholder(self, kind: str, value: str) -> str:
        value = decoded(value)
        kind, value, _ = self._spellings.get(value) or (kind, value, None)
        identity = _identity(kind, value)
        if identity not in self._placeholders:
            self.counts[kind] += 1
            self._highest[kind] += 1
            self._placeholders[identity] = f"[{kind}_{self._highest[kind]}]"
        return self._placeholders[identity]

    def apply(self, text: str, findings: Iterable[Finding]) -> str:
        """The text with a placeholder for each finding. They must be in order and apart."""
        parts, done = [], 0
        for start, end, kind, value in findings:
            parts += [text[done:start], self.placeholder(kind, value or text[start:end])]
            done = end
        return "".join([*parts, text[done:]])

    def learn(self, kind: str, value: str) -> None:
        plain = decoded(encodable(value))
        if len(plain) < SHORTEST_SOUGHT or plain in self._spellings:
            return
        whole = _Spelling(kind, plain)
        spellings = dict.fromkeys((plain, encodable(value), _identity(kind, plain)), whole)
        if " " in plain:
            spellings[quote_plus(plain)] = spellings[plain.replace(" ", "+")] = whole
        if kind in (TOKEN, SECRET, PRIVATE_KEY) and _SHORTEST_FRAGMENT < len(plain) < 10_000:
            pieces = ((plain[at : at + _PIECE], at) for at in range(0, len(plain) - _PIECE + 1, _PIECE // 2))
            spellings |= {piece: _Spelling(kind, plain, at) for piece, at in pieces if is_random(piece)}
        for text, spelling in spellings.items():
            if len(text) >= SHORTEST_SOUGHT and self._spellings.setdefault(text, spelling) is spelling:
                self._unindexed.append(text)

    def find(self, text: str) -> list[Finding]:
        """Where the text repeats a known value, or a long fragment of a key."""
        if not self._spellings or len(text) < SHORTEST_SOUGHT:
            return []
        self._index()
        text = encodable(text)
        found = self._find(text)
        if is_disguised(text):
            plain = Decoded(text)
            found += map(plain.in_raw, self._find(plain.text))
        if found and "[" in text:
            masked = {offset for each in PLACEHOLDER.finditer(text) for offset in range(*each.span())}
            return [each for each in found if each.start not in masked or each.end - 1 not in masked]
        return found

    def _index(self) -> None:
        # An index cannot grow. Merging only those of like size keeps learning one value at a time near linear.
        if not self._unindexed:
            return
        texts, self._unindexed = self._unindexed, []
        while self._indexes and len(self._indexes[-1][0]) <= 2 * len(texts):
            texts += self._indexes.pop()[0]
        self._indexes.append((texts, AhoCorasick(texts, MatchKind.LeftmostLongest, store_patterns=False)))

    def _find(self, text: str) -> list[Finding]:
        found: list[Finding] = []
        for texts, index in self._indexes:
            if hits := index.find_matches_as_indexes(text):
                found += self._confirmed(text, ((self._spellings[texts[i]], start, end) for i, start, end in hits))
        return found

    def _confirmed(self, text: str, hits: Iterable[tuple[_Spelling, int, int]]) -> Iterator[Finding]:
        covered = 0
        for (kind, value, offset), start, end in hits:
            if offset is None:
                if not _is_part_of_another(text, start, end):
                    yield Finding(start, end, kind, value)
            elif end > covered:
                start -= shared_start(text[max(start - offset, 0) : start][::-1], value[:offset][::-1])
                covered = end = end + shared_start(text[end : end + len(value)], value[offset + _PIECE :])
                if end - start >= _SHORTEST_FRAGMENT:
                    yield Finding(start, end, kind, value)


def _identity(kind: str, value: str) -> str:
    """Equal for the ways in which one value is written."""
    if kind == EMAIL:
        return value.lower()
    return _LAYOUT.sub("", value).upper() if kind in NUMBERS or kind == CODE else value


def _is_part_of_another(text: str, start: int, end: int) -> bool:
    """Whether a short number lies in a longer one, or a short word in a longer one."""
    value, neighbours = text[start:end], text[max(start - 1, 0) : start] + text[end : end + 1]
    if len(value) > 8 or not value.isascii():
        return False
    is_like = str.isdecimal if value.isdecimal() else str.islower if value.isalpha() else None
    return is_like is not None and any(map(is_like, neighbours))
