"""The claims that a sentence makes about recorded values: their fields, rows and cells."""

from collections.abc import Iterator
from itertools import islice, pairwise

from msgspec.structs import replace

from recreplay_core.patterns import regex
from recreplay_core.scoring.claims.literals import FORMULA
from recreplay_core.scoring.claims.model import (
    Claim,
    Given,
    Handled,
    InCell,
    Together,
)
from recreplay_core.scoring.claims.spans import BOXES, LABEL_THEN_VALUE, Finder, Span, bindings
from recreplay_core.scoring.evidence.index import MOST_LOOKED_AT
from recreplay_core.scoring.evidence.things import CELL, Things, Tokens
from recreplay_core.scoring.language.clauses import Clause
from recreplay_core.scoring.language.heads import Mood
from recreplay_core.scoring.language.phrases import NEGATIONS, phrase
from recreplay_core.scoring.language.tokens import DATE
from recreplay_core.scoring.language.verb_forms import KINDS
from recreplay_core.scoring.language.verbs import ACTS
from recreplay_core.scoring.language.wording import Sentence

_KIND_BEFORE_A_NAME = regex(r"\b(?:an?|the) [a-z]+ ([a-z]+) [“\"A-Z]")
_RANGE = regex(rf"{CELL.pattern}(?:[:–-]| to | through ){CELL.pattern}")
_TIMES = phrase("times").tokens
_NEXT_RECORD = frozenset({";", ".", ")", "then"})


class ValueReader:
    def __init__(self, things: Things) -> None:
        self._things = things
        self._values = Finder([*things.named, *things.short_names])
        self._labels = Finder([*things.held, *things.short_labels])

    def claims(self, sentence: Sentence) -> Iterator[Claim]:
        told: list[Span] = []
        for written in sentence.clauses:
            values = self._values_in(written)
            clause = replace(written, mood=Mood.DONE) if _is_negated_by_a_value(written, values) else written
            yield from self._fields(clause, values)
            if len(values) > 1:
                yield from self._records(clause, values)
            if clause.mood is not Mood.NEGATED:
                told += values
        if self._things.cells:
            yield from self._cells(sentence, told)

    def _values_in(self, clause: Clause) -> list[Span]:
        spans = []
        for span in self._values.spans(clause.said.tokens):
            numbers_a_round = clause.said.tokens[max(0, span.start - 1)] == "round" and span.tokens[0].isdecimal()
            counts_acts = span.tokens == ("2",) and " twice" in clause.said.text
            if len(span.tokens) == 1 and (numbers_a_round or counts_acts or _is_only_a_part(span.tokens[0], clause)):
                continue
            if span.tokens in self._things.named:
                spans.append(span)
            elif self._is_written_as_a_name(span.tokens[0], clause):
                spans.append(span._replace(tokens=self._things.short_names[span.tokens]))
        return spans

    def _is_written_as_a_name(self, token: str, clause: Clause) -> bool:
        return any(
            word.istitle() or word.endswith("'s") for word in clause.said.text.split() if token in phrase(word).terms
        )

    def _fields(self, clause: Clause, values: list[Span]) -> Iterator[Claim]:
        """Where a label could go with the value before it or the one after, it is given the one that is right."""
        tokens, held = clause.said.tokens, self._things.held
        taken = {index for value in values for index in range(value.start, value.end)}
        labels = [label for label in self._labels.spans(tokens) if not taken.issuperset(range(label.start, label.end))]
        # A label that is a date, as in a list of days, cannot be told from that date as a value.
        labels = [label for label in labels if all(token[0] != DATE for token in label.tokens)]
        within = {index for label in labels for index in range(label.start, label.end)}
        apart = [value for value in values if not within.issuperset(range(value.start, value.end))]
        bound = list(bindings(tokens, labels, apart)) if labels else []
        right = {value: label for label, value in bound if value.tokens in held[self._whole(label)]}
        wrong = {value: label for label, value in bound if value not in right and label not in right.values()}
        for value in values:
            if label := wrong.get(value):
                said_too = any(other.tokens in held[self._whole(label)] for other in values)
                # One word can be a label by chance, as in "a refund of 38.90", so it needs a second sign.
                sure = len(wrong) > 1 or (label.tokens in held and not (said_too and len(label.tokens) == 1))
                sure = sure and (len(wrong) > 1 or not _may_be_a_plain_word(label.tokens, clause))
                is_swapped = any(value.tokens in held[self._whole(other)] for other in wrong.values())
                sure = sure and (is_swapped or _could_hold(held[self._whole(label)], value.tokens))
                yield Handled(value.tokens, clause, self._whole(label), sure)
            else:
                yield Handled(value.tokens, clause, self._whole(right[value]) if value in right else ())
        for label in labels:
            is_the_verb = label.start == 0 and label.tokens == clause.verb.tokens and label.tokens not in held
            if label not in right.values() and label not in wrong.values() and not is_the_verb:
                yield from self._given(label, clause, taken)
                yield from self._named_by_its_field(label, clause)

    def _named_by_its_field(self, label: Span, clause: Clause) -> Iterator[Handled]:
        """To have "added a discount" is to have kept what was typed into its field."""
        value, *others = self._things.held[self._whole(label)]
        if not others and clause.mood is Mood.DONE and not self._things.named[value][0].was_kept:
            yield Handled(value, clause)

    def _given(self, label: Span, clause: Clause, taken: set[int]) -> Iterator[Given]:
        tokens, whole = clause.said.tokens, self._whole(label)
        after = [at for at in range(label.end, min(label.end + 4, len(tokens))) if tokens[at] not in BOXES]
        linked = bool(after) and (tokens[after[0]],) in LABEL_THEN_VALUE
        for at in after[linked : linked + 1]:
            is_a_value = any(map(str.isdecimal, tokens[at])) or self._is_written_as_a_name(tokens[at], clause)
            if is_a_value and at not in taken and tokens[at + 1 : at + 2] != _TIMES:
                yield Given(whole, tokens[at], clause, tokens[after[0]] == "to" and label.tokens == whole)
                return
        # "Two VLANs" counts records, and is no value of "VLAN ID".
        count = tokens[label.start - 1] if label.start and label.tokens == whole else ""
        if count.isdecimal() and (count,) not in self._things.held[whole]:
            yield Given(whole, count, clause, set_to=False)

    def _records(self, clause: Clause, values: list[Span]) -> Iterator[Together]:
        named, rows = self._things.named, self._things.rows
        groups: list[list[Span]] = [values[:1]]
        for earlier, value in pairwise(values):
            if not _NEXT_RECORD.isdisjoint(clause.said.tokens[earlier.end : value.start]):
                groups.append([])
            groups[-1].append(value)
        for group in groups:
            # Only a value whose field was filled again for another record can be another record's.
            things = [next((each for each in named[span.tokens] if each.row is not None), None) for span in group]
            varying = [thing for thing in things if thing and thing.was_kept and len(rows[thing.slot]) > 1]
            # A row that was picked and a form that was filled are numbered apart.
            is_comparable = len({thing.entry is None for thing in varying}) == 1
            if is_comparable and 1 < len(varying) == len({thing.slot for thing in varying}):
                yield Together(tuple(thing.tokens for thing in varying), clause)
            # "A at 1 and B at 2" pairs each line's values. "A and B at 1 and 2" does not.
            cells = [thing for thing in things if thing and thing.line is not None] or varying
            slots = [cell.slot for cell in cells]
            width = len(set(slots))
            if 1 < width < len(cells) and slots == slots[:width] * (len(cells) // width):
                for start in range(0, len(cells), width):
                    yield Together(tuple(cell.tokens for cell in cells[start : start + width]), clause)

    def _cells(self, sentence: Sentence, values: list[Span]) -> Iterator[InCell]:
        text = FORMULA.sub("", sentence.said.text)
        cells = [] if _RANGE.search(text) else CELL.findall(text)
        held = [value.tokens for value in values if value.tokens in self._things.cells]
        # "B2 and C3 got 25 and 17" and "25 in B2, 17 in C3" both pair them in order.
        if len(cells) == len(held):
            yield from map(InCell, held, cells)

    def _whole(self, label: Span) -> Tokens:
        return self._things.short_labels.get(label.tokens, label.tokens)


def _could_hold(held: set[Tokens], value: Tokens) -> bool:
    """A field of numbers holds no text, so "the quota of Priya" and "debit Insurance" give it no value."""
    return _is_a_figure(value) or not all(map(_is_a_figure, islice(held, MOST_LOOKED_AT)))


def _is_a_figure(value: Tokens) -> bool:
    return len(value) <= 2 and not value[0][0].isalpha()


def _may_be_a_plain_word(label: Tokens, clause: Clause) -> bool:
    """As the labels are in "a refund to Dana", "a high-priority bug" and "the deploy key “Runner”"."""
    is_an_act = label in KINDS and any(ACTS[kind].weight for kind in KINDS[label]) and "field" not in clause.said.tokens
    ends_a_kind = any(phrase(noun).tokens == label for noun in _KIND_BEFORE_A_NAME.findall(clause.said.text))
    return len(label) == 1 and (is_an_act or ends_a_kind or f"-{label[0]}" in clause.said.text.lower())


def _is_negated_by_a_value(clause: Clause, values: list[Span]) -> bool:
    """Whether its only "not" is within a recorded text that it gives without quotation marks."""
    if clause.mood is not Mood.NEGATED:
        return False
    denials = [at for at, token in enumerate(clause.said.tokens) if token in NEGATIONS]
    return bool(denials) and all(any(span.start <= at < span.end for span in values) for at in denials)


def _is_only_a_part(token: str, clause: Clause) -> bool:
    """Whether it is a word that stands only inside longer names, as "bulk" does in "bulk-invoice-export"."""
    written = (word for word in clause.said.text.split() if token in phrase(word).tokens)
    return token.isalpha() and "-" in clause.said.text and all("-" in word for word in written)
