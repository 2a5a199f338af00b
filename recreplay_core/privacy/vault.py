"""The values found in one recording: their placeholders, and where else they occur."""

from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick, MatchKind

from recreplay_core.privacy.decoding import Decoded, decoded, encodable, is_disguised
from recreplay_core.privacy.findings import (
    BIRTH_DATE,
    CREDENTIALS,
    PLACEHOLDER,
    PRIVATE_KEY,
    SECRET,
    TOKEN,
    Finding,
    placeholder_offsets,
)
from recreplay_core.privacy.looks import could_be, is_dots, is_random, shared_start
from recreplay_core.privacy.repeats import SHORT, is_ordinary_word, is_part_of_another, is_the_word, used_as_names
from recreplay_core.privacy.sieve import Sieve
from recreplay_core.privacy.spellings import LAYOUT, identity, other_spellings

_SHORTEST_ENTERED = 3
"""One or two characters stand alone in almost any text. They are masked only where they are a whole value."""
_SHORTEST_LABELLED = 4
_PIECE = 12
_SHORTEST_FRAGMENT = 16
_LONGEST_IN_PIECES = 10_000


class _Spelling(NamedTuple):
    kind: str
    value: str
    offset: int | None = None
    """Where it lies in the value, if it is only a piece."""


class Vault:
    def __init__(self, allowed: Iterable[str]) -> None:
        self.counts: Counter[str] = Counter()
        self.wholes: dict[str, str] = {}
        """The kind of each value that is too short or too common to be masked, save where it is entered whole."""
        self._words: dict[str, str] = {}
        self._unweighed: list[str] = []
        self._allowed = {LAYOUT.sub("", value).casefold() for value in allowed}
        self._placeholders: dict[str, str] = {}
        self._highest: Counter[str] = Counter()
        self._spellings: dict[str, _Spelling] = {}
        self._unindexed: list[str] = []
        self._indexes: list[tuple[list[str], AhoCorasick]] = []

    @property
    def size(self) -> int:
        """It grows with each value that is learnt."""
        return len(self._spellings)

    def allows(self, value: str) -> bool:
        return bool(self._allowed) and LAYOUT.sub("", decoded(value)).casefold() in self._allowed

    def distinctive_values(self) -> list[tuple[str, str]]:
        """The kind and the text of each value that nothing else would resemble."""
        known = dict.fromkeys((kind, value) for kind, value, _ in self._spellings.values())
        return [(kind, value) for kind, value in known if len(value) >= SHORT and value not in self.wholes]

    def fork(self) -> "Vault":
        self._index()
        fork = copy(self)
        vars(fork).update({name: copy(part) for name, part in vars(self).items()})
        return fork

    def reserve(self, text: str) -> None:
        """Keeps new placeholders from taking the numbers of those that the text already has."""
        for kind, number in PLACEHOLDER.findall(text) if "[" in text else ():
            self._highest[kind] = max(self._highest[kind], int(number))

    def placeholder(self, kind: str, value: str) -> str:
        value = decoded(value)
        kind, value, _ = self._spellings.get(value) or (kind, value, None)
        key = identity(kind, value)
        if key not in self._placeholders:
            self.counts[kind] += 1
            self._highest[kind] += 1
            self._placeholders[key] = f"[{kind}_{self._highest[kind]}]"
        return self._placeholders[key]

    def assign(self, kind: str, value: str, placeholder: str) -> None:
        self._placeholders[identity(kind, decoded(value))] = placeholder

    def apply(self, text: str, findings: Iterable[Finding]) -> str:
        """The text with a placeholder for each finding. They must be in order and apart."""
        parts, done = [], 0
        for start, end, kind, value in findings:
            parts += [text[done:start], self.placeholder(kind, value or text[start:end])]
            done = end
        return "".join([*parts, text[done:]])

    def learn(self, kind: str, value: str, *, is_entered: bool = False) -> None:
        """`is_entered` says that its field or origin shows it to be secret. A label in a text is less sure."""
        plain = decoded(encodable(value))
        if plain in self._spellings or PLACEHOLDER.fullmatch(plain) or is_dots(plain):
            return
        shortest = SHORT
        if kind in CREDENTIALS:
            shortest = _SHORTEST_ENTERED if is_entered else _SHORTEST_LABELLED
            if is_entered and 0 < len(plain) < shortest:
                self.wholes[plain] = kind
        if len(plain) < shortest:
            return
        if is_ordinary_word(plain):
            if kind == BIRTH_DATE:
                # The name of a month tells nothing on its own.
                return
            self._words[plain] = kind
            self._unweighed.append(plain)
        whole = _Spelling(kind, plain)
        others = (text for text in (encodable(value), *other_spellings(kind, plain)) if len(text) >= SHORT)
        spellings = dict.fromkeys((plain, *others), whole)
        if kind in (TOKEN, SECRET, PRIVATE_KEY) and _SHORTEST_FRAGMENT < len(plain) < _LONGEST_IN_PIECES:
            pieces = ((plain[at : at + _PIECE], at) for at in range(0, len(plain) - _PIECE + 1, _PIECE // 2))
            spellings |= {piece: _Spelling(kind, plain, at) for piece, at in pieces if is_random(piece)}
        for text, spelling in spellings.items():
            if self._spellings.setdefault(text, spelling) is spelling:
                self._unindexed.append(text)

    def weigh_words(self, texts: Iterable[str], labels: Iterable[str]) -> None:
        """Settles which of the ordinary words that were just learnt are also names in these texts."""
        if self._unweighed:
            self.wholes |= {word: self._words[word] for word in used_as_names(self._unweighed, texts, labels)}
            self._unweighed = []

    def mask_whole(self, value: str, kind: str | None = None) -> str | None:
        """The placeholder for a field's value, if the field is sensitive or the value begins a known credential."""
        if not value or PLACEHOLDER.fullmatch(value):
            return None
        if kind or len(value) >= _SHORTEST_LABELLED:
            for known_kind, known, _ in self._spellings.values():
                if known.startswith(value) and known_kind in ((kind,) if kind else CREDENTIALS):
                    return self.placeholder(known_kind, known)
        kind = kind or self.wholes.get(value)
        if not (kind and could_be(kind, value)):
            return None
        self.learn(kind, value)
        return self.placeholder(kind, value)

    def holders(self, sieve: Sieve) -> set[str]:
        """The texts in which `find` may find something."""
        self._index()
        return sieve.holding(self._hits) if self._indexes else set()

    def _hits(self, text: str) -> Iterator[tuple[int, int]]:
        for _, index in self._indexes:
            for _, start, end in index.find_matches_as_indexes(text):
                yield start, end

    def find(self, text: str) -> list[Finding]:
        """Where the text repeats a known value, or a long fragment of a key."""
        if not self._spellings or len(text) < _SHORTEST_ENTERED:
            return []
        self._index()
        text = encodable(text)
        found = self._find(text)
        if is_disguised(text):
            plain = Decoded(text)
            found += map(plain.in_raw, self._find(plain.text))
        if found and "[" in text:
            masked = placeholder_offsets(text)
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
                if self._is_the_value(text, start, end):
                    yield Finding(start, end, kind, value)
            elif end > covered:
                start -= shared_start(text[max(start - offset, 0) : start][::-1], value[:offset][::-1])
                covered = end = end + shared_start(text[end : end + len(value)], value[offset + _PIECE :])
                if end - start >= _SHORTEST_FRAGMENT:
                    yield Finding(start, end, kind, value)

    def _is_the_value(self, text: str, start: int, end: int) -> bool:
        if (word := text[start:end]) in self._words:
            return is_the_word(text, start, end, is_also_a_name=word in self.wholes)
        return not is_part_of_another(text, start, end)
