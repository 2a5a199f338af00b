"""A value put on the wrong field or row, or an abandoned one reported as saved."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from recreplay_core.scoring.grounding.account import Account, Claim
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.findings import Finding, Findings, shown
from recreplay_core.scoring.grounding.forms import Entry
from recreplay_core.scoring.grounding.phrases import GENERIC, PUNCTUATION, phrase, stems
from recreplay_core.scoring.grounding.tokens import DATE, FUNCTION

Tokens = tuple[str, ...]

_ASIDE = re.compile(r"[(（][^()（）]*[)）]")
_BOXES = stems("field box column menu list dropdown") | {"the", "a", "an", "its", "their"}
_LABEL_THEN_VALUE = {
    (),
    ("to",),
    ("of",),
    ("is",),
    ("was",),
    ("as",),
    ("with",),
    ("に",),
    ("は",),
    ("を",),
    ("set", "to"),
}
_VALUE_THEN_LABEL = {("in",), ("into",), ("as",), ("for",), ("under",), ("from",)}
_NEXT_ROW = frozenset({";", ".", "then"})
_LONGEST_VALUE = 200
_FEW = 5


class _Span(NamedTuple):
    start: int
    end: int
    tokens: Tokens


class _Finder:
    """Finds known runs of tokens in a step, longest first."""

    def __init__(self, known: set[Tokens]) -> None:
        self._known = known
        self._lengths: dict[str, list[int]] = {}
        for first, length in sorted({(tokens[0], len(tokens)) for tokens in known}, reverse=True):
            self._lengths.setdefault(first, []).append(length)

    def spans(self, tokens: Tokens) -> list[_Span]:
        spans: list[_Span] = []
        end = 0
        for start in [at for at, token in enumerate(tokens) if token in self._lengths]:
            for length in self._lengths[tokens[start]] if start >= end else ():
                if (run := tokens[start : start + length]) in self._known:
                    end = start + len(run)
                    spans.append(_Span(start, end, run))
                    break
        return spans


class Fields:
    expected = "each value is on the field and row where it was kept"

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._by_value: dict[Tokens, list[Entry]] = {}
        self._held: dict[Tokens, set[Tokens]] = {}
        """By label, every value that the field held."""
        self._names: dict[Tokens, str] = {}
        for entry in evidence.entries:
            value, label = _value_tokens(entry.value), _label_tokens(entry)
            if value and phrase(entry.value).terms:
                self._by_value.setdefault(value, []).append(entry)
                if label:
                    self._held.setdefault(label, set()).add(value)
                    self._names[label] = entry.moment.label
        self._short = _short_labels(list(self._held))
        self._values, self._labels = _Finder(set(self._by_value)), _Finder({*self._held, *self._short})

    def findings(self, account: Account) -> Findings:
        for index, claim in enumerate(account.claims if self._by_value else ()):
            values = self._values.spans(claim.said.tokens)
            yield from self._wrong_fields(claim, values, account)
            if values:
                yield from self._wrong_rows(claim, values)
                yield from self._abandoned(claim, values, account.claims[index + 1 : index + 2], account)

    def _wrong_fields(self, claim: Claim, values: list[_Span], account: Account) -> Findings:
        tokens = claim.said.tokens
        if not (found := self._labels.spans(tokens)):
            return
        taken = {index for value in values for index in range(value.start, value.end)}
        labels = [label for label in found if not taken.issuperset(range(label.start, label.end))]
        bound = list(_bindings(tokens, labels, values))
        right = [(label, value) for label, value in bound if value.tokens in self._held[self._whole(label)]]
        settled = {span for pair in right for span in pair}
        wrong = [(label, value) for label, value in bound if label not in settled and value not in settled]
        for label, value in wrong:
            entry = self._by_value[value.tokens][0]
            said_too = any(other.tokens in self._held[self._whole(label)] for other in values)
            if entry.moment.kind != "toggle" and entry.moment.label:
                # One word can be a label by chance, as in "a refund of 38.90", so it needs a second sign.
                sure = len(wrong) > 1 or (label.tokens in self._held and not (said_too and len(label.tokens) == 1))
                name = self._names[self._whole(label)]
                put = f"{claim.name} puts {shown(entry.value)} in {shown(name)}"
                yield Finding(f"{put}, but it was in {shown(entry.moment.label)}", sure)
        for label in labels:
            if label not in settled and label.tokens in self._held and not self._evidence.foreign:
                yield from self._never_held(claim, label, account)

    def _never_held(self, claim: Claim, label: _Span, account: Account) -> Findings:
        """The field is given a small number or a name, either of which could pass for a count or general knowledge."""
        held = self._held[label.tokens]
        after = [token for token in claim.said.tokens[label.end : label.end + 3] if token not in _BOXES]
        given = next(iter(after[after[:1] == ["to"] :]), "")
        if len(held) > _FEW or any(not claim.said.terms.isdisjoint(value) for value in held):
            return
        numeric = all(len(value) == 1 and value[0][0].isdecimal() for value in held)
        wordy = all("".join(value).isalpha() and len("".join(value)) > 4 for value in held)
        told = any(not account.terms.isdisjoint(value) for value in held)
        for word in " ".join(claim.wording.names).split() if wordy and not told else ():
            if phrase(word).tokens == (given,) and not self._evidence.holds(given) and given not in GENERIC:
                yield Finding(f"{claim.name} sets {shown(self._names[label.tokens])} to {word}, which it never held")
        if numeric and given[:1].isdecimal() and after[0] == "to":
            yield Finding(f"{claim.name} sets {shown(self._names[label.tokens])} to {given}, which it never held")

    def _wrong_rows(self, claim: Claim, values: list[_Span]) -> Findings:
        if len(values) < 2 or len(self._evidence.commits) < 2 or "examples" in claim.said.senses:
            return
        for sentence in _sentences(claim.said.tokens, values):
            named = [self._by_value[value.tokens] for value in sentence if self._varies(value)]
            fields = {entries[0].moment.label for entries in named}
            if len(named) > 1 and len(fields) == len(named):
                rows = [{entry.row for entry in entries} for entries in named]
                if not set.intersection(*rows):
                    together = " with ".join(shown(entries[0].value) for entries in named[:3])
                    yield Finding(f"{claim.name} has {together}, which were never in one row")

    def _varies(self, value: _Span) -> bool:
        """Whether the value's field was filled again for another row."""
        entry = self._by_value[value.tokens][0]
        return entry.fate == "kept" and len(self._evidence.rows_of[entry.moment.label]) > 1

    def _abandoned(self, claim: Claim, values: list[_Span], following: list[Claim], account: Account) -> Findings:
        tokens = claim.said.tokens
        for value in values:
            entries = self._by_value[value.tokens]
            entry = entries[0]
            if any(other.fate != "abandoned" for other in entries) or not self._is_telling(entry, claim):
                continue
            final = _final(entry)
            kept = _value_tokens(final.value) if final is not entry else ()
            if kept and tokens[value.start - len(kept) - 2 : value.start] == ("from", *kept, "to"):
                yield Finding(f"{claim.name} changes to {shown(entry.value)}, but {shown(final.value)} was kept")
            told = any("correction" in other.said.senses for other in (claim, *following))
            replacement = phrase(final.value).terms - phrase(entry.value).terms if kept else frozenset()
            if not (replacement & account.terms) and not told:
                instead = f"replaced by {shown(final.value)}" if final.value and final is not entry else "given up"
                yield Finding(f"{claim.name} reports {shown(entry.value)}, which was {instead}")

    def _is_telling(self, entry: Entry, claim: Claim) -> bool:
        """Whether the step can only mean this value, and not the final one or something else on screen."""
        said, final = phrase(entry.value), _final(entry)
        common_word = len(said.tokens) == 1 and (entry.value.isalpha() or len(entry.value) < 3)
        if (common_word and entry.value not in claim.said.text) or len(entry.value) < 2:
            return False
        if final is not entry and said.terms <= phrase(final.value).terms:
            return False
        return any(self._is_only_entered(term) for term in said.terms)

    def _is_only_entered(self, term: str) -> bool:
        kinds = (self._evidence.moments[at].kind for at in self._evidence.positions.get(term, []))
        return all(kind in ("typed", "chosen", "toggle", "selected", "focus") for kind in kinds)

    def _whole(self, label: _Span) -> Tokens:
        return self._short.get(label.tokens, label.tokens)


def _final(entry: Entry) -> Entry:
    while entry.successor:
        entry = entry.successor
    return entry


def _value_tokens(value: str) -> Tokens:
    tokens = phrase(value).tokens[:_LONGEST_VALUE]
    while tokens and tokens[-1] in PUNCTUATION:
        tokens = tokens[:-1]
    # A date is the same date without its year.
    return tokens[:1] if len(tokens) == 2 and tokens[0][0] == DATE else tokens


def _label_tokens(entry: Entry) -> Tokens:
    label = phrase(_ASIDE.sub("", entry.moment.label))
    return label.tokens if label.terms and entry.moment.kind != "toggle" else ()


def _short_labels(labels: list[Tokens]) -> dict[Tokens, Tokens]:
    """Each word that only one label has, such as "due" for "Due date"."""
    owners: dict[str, list[Tokens]] = {}
    for label in labels:
        for token in set(label):
            owners.setdefault(token, []).append(label)
    return {
        (token,): label
        for token, (label, *others) in owners.items()
        if not others and len(label) > 1 and len(token) > 2 and token.isalpha() and token not in GENERIC | FUNCTION
    }


def _bindings(tokens: Tokens, labels: list[_Span], values: list[_Span]) -> Iterator[tuple[_Span, _Span]]:
    """Each label and value that stand together: "Amount to 5", "5 in the Amount field"."""
    named = set(labels)
    for first, second in pairwise(sorted([*labels, *values])):
        year = first.tokens[0][0] == DATE and tokens[first.end : first.end + 1] != () and tokens[first.end].isdecimal()
        between = tuple(token for token in tokens[first.end + year : second.start] if token not in _BOXES | {"."})
        if "." in tokens[first.end + 1 : second.start] or (
            first in named and tokens[first.end : first.end + 1] == (".",)
        ):
            continue
        if first in named and second not in named and between in _LABEL_THEN_VALUE:
            yield first, second
        elif first not in named and second in named and between in _VALUE_THEN_LABEL:
            yield second, first


def _sentences(tokens: Tokens, values: list[_Span]) -> Iterator[list[_Span]]:
    sentence = values[:1]
    for earlier, value in pairwise(values):
        if not _NEXT_ROW.isdisjoint(tokens[earlier.end : value.start]):
            yield sentence
            sentence = []
        sentence.append(value)
    yield sentence
