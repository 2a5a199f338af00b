"""A value put on the wrong field or row, or an abandoned one reported as saved."""

from itertools import pairwise

from recreplay_core.scoring.grounding.account import Account, Claim
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.findings import Finding, Findings, shown
from recreplay_core.scoring.grounding.forms import Entry
from recreplay_core.scoring.grounding.mentions import (
    BOXES,
    Finder,
    Span,
    Tokens,
    bindings,
    label_tokens,
    sentences,
    short_labels,
    value_tokens,
)
from recreplay_core.scoring.grounding.phrases import GENERIC, phrase, stems

_FEW = 5
_SHORTEST_WORD = 5
_ORDINALS = stems("round row")


class Fields:
    expected = "every kept value to be on its own field and row"

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._by_value: dict[Tokens, list[Entry]] = {}
        self._held: dict[Tokens, set[Tokens]] = {}
        """By label, every value that the field held."""
        self._names: dict[Tokens, str] = {}
        for entry in evidence.entries:
            value, label = value_tokens(entry.value), label_tokens(entry)
            if value and phrase(entry.value).terms:
                self._by_value.setdefault(value, []).append(entry)
                if label:
                    self._held.setdefault(label, set()).add(value)
                    self._names[label] = entry.moment.label
        self._short = short_labels(list(self._held))
        self._values, self._labels = Finder(set(self._by_value)), Finder({*self._held, *self._short})

    def findings(self, account: Account) -> Findings:
        for index, claim in enumerate(account.claims if self._by_value else ()):
            values = self._values.spans(claim.said.tokens)
            yield from self._wrong_fields(claim, values, account)
            if values:
                yield from self._wrong_rows(claim, values)
                yield from self._abandoned(claim, values, account.claims[index + 1 : index + 2], account)

    def _wrong_fields(self, claim: Claim, values: list[Span], account: Account) -> Findings:
        tokens = claim.said.tokens
        if not (found := self._labels.spans(tokens)):
            return
        taken = {index for value in values for index in range(value.start, value.end)}
        labels = [label for label in found if not taken.issuperset(range(label.start, label.end))]
        bound = list(bindings(tokens, labels, values))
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

    def _never_held(self, claim: Claim, label: Span, account: Account) -> Findings:
        """The field is given a small number or a name, either of which could pass for a count or general knowledge."""
        held = self._held[label.tokens]
        after = [token for token in claim.said.tokens[label.end : label.end + 3] if token not in BOXES]
        given = next(iter(after[after[:1] == ["to"] :]), "")
        if len(held) > _FEW or any(not claim.said.terms.isdisjoint(value) for value in held):
            return
        numeric = all(len(value) == 1 and value[0][0].isdecimal() for value in held)
        wordy = all("".join(value).isalpha() and len("".join(value)) >= _SHORTEST_WORD for value in held)
        told = any(not account.terms.isdisjoint(value) for value in held)
        for word in " ".join(claim.wording.names).split() if wordy and not told else ():
            if phrase(word).tokens == (given,) and not self._evidence.holds(given) and given not in GENERIC:
                yield Finding(f"{claim.name} sets {shown(self._names[label.tokens])} to {word}, which it never held")
        if numeric and given[:1].isdecimal() and after[0] == "to":
            yield Finding(f"{claim.name} sets {shown(self._names[label.tokens])} to {given}, which it never held")

    def _wrong_rows(self, claim: Claim, values: list[Span]) -> Findings:
        if len(values) < 2 or len(self._evidence.commits) < 2 or "examples" in claim.said.senses:
            return
        yield from self._turned_rows(claim, values)
        for sentence in sentences(claim.said.tokens, values):
            named = [self._by_value[value.tokens] for value in sentence if self._varies(value)]
            fields = {entries[0].moment.label for entries in named}
            if len(named) > 1 and len(fields) == len(named):
                rows = [{entry.row for entry in entries} for entries in named]
                if not set.intersection(*rows):
                    together = " with ".join(shown(entries[0].value) for entries in named[:3])
                    yield Finding(f"{claim.name} has {together}, which were never in one row")

    def _turned_rows(self, claim: Claim, values: list[Span]) -> Findings:
        """The step numbers its rows, and gives a field's values in another order."""
        if not any(one in _ORDINALS and other == "2" for one, other in pairwise(claim.said.tokens)):
            return
        last: dict[str, Entry] = {}
        for value in values:
            entries = self._by_value[value.tokens]
            if _may_be_a_count(value, claim):
                continue
            earlier = last.get(label := entries[0].moment.label)
            if earlier and earlier.row > entries[-1].row:
                yield Finding(f"{claim.name} gives {shown(earlier.value)} for a row before {shown(entries[0].value)}")
            last[label] = entries[0]

    def _varies(self, value: Span) -> bool:
        """Whether the value's field was filled again for another row."""
        entry = self._by_value[value.tokens][0]
        return entry.fate == "kept" and len(self._evidence.rows_of[entry.moment.label]) > 1

    def _abandoned(self, claim: Claim, values: list[Span], following: list[Claim], account: Account) -> Findings:
        tokens = claim.said.tokens
        for value in values:
            entries = self._by_value[value.tokens]
            entry = entries[0]
            if any(other.fate != "abandoned" for other in entries) or not self._is_telling(entry, claim):
                continue
            final = _final(entry)
            kept = value_tokens(final.value) if final is not entry else ()
            if kept and tokens[value.start - len(kept) - 2 : value.start] == ("from", *kept, "to"):
                yield Finding(f"{claim.name} changes to {shown(entry.value)}, but {shown(final.value)} was kept")
            # "The first row" must not excuse a replaced value.
            excuses = {"correction"} if kept else {"correction", "doubt"}
            told = any(excuses & other.said.senses for other in (claim, *following))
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

    def _whole(self, label: Span) -> Tokens:
        return self._short.get(label.tokens, label.tokens)


def _may_be_a_count(value: Span, claim: Claim) -> bool:
    """A bare number can be the step's own, as in "Row 2" and "3 more"."""
    number, tokens = " ".join(value.tokens), claim.said.tokens
    return number.isdecimal() and (tokens.count(number) > 1 or number not in claim.wording.quotations)


def _final(entry: Entry) -> Entry:
    while entry.successor:
        entry = entry.successor
    return entry
