"""The claims that a sentence makes in the recording's own words: about its fields, values, boxes, places and runs."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from recreplay_core.patterns import regex
from recreplay_core.scoring.claims.model import (
    Box,
    Called,
    Claim,
    CommandLine,
    Denied,
    Ended,
    Given,
    Handled,
    InCell,
    Paired,
    Retold,
    Route,
    Together,
)
from recreplay_core.scoring.claims.spans import BOXES, LABEL_THEN_VALUE, Finder, Span, bindings
from recreplay_core.scoring.evidence.naming import named_ids
from recreplay_core.scoring.evidence.things import CELL, Tokens
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.language.clauses import QUOTATION, Clause, Mood
from recreplay_core.scoring.language.phrases import GENERIC, NEGATIONS, PUNCTUATION, Phrase, phrase, stems, word_pairs
from recreplay_core.scoring.language.tokens import FUNCTION
from recreplay_core.scoring.language.wording import Sentence

_PART = regex(rf"{QUOTATION.pattern}|(?P<end>[,;()] ?| (?:and|but|then|with|because|so|after|since|until) )")
_WENT_WELL = regex(r"\b(?:accepted|worked|went through|to completion|cleanly)\b")
_TICK_AS_A_NOUN = regex(r"\bthe (?:tick|check ?mark)\b")
_DENIAL = regex(
    r"(?i)\b(?:without(?: [a-z]+ing)?|with no|skip\w*|(?:not|n['’]t) (?:touch|enter|fill in|set|tick))"
    r"(?: (?:a|an|the|any))? ((?:(?!(?:and|but|or|in|on|for|to|as|so|at)\b)[\w-]+ ?){1,3})"
)
_RANGE = regex(rf"{CELL.pattern}(?:[:–-]| to | through ){CELL.pattern}")
_NEXT_RECORD = frozenset({";", ".", "then"})
_PREPOSITIONS = frozenset({"from", "into", "in", "on", "to", "onto"})
_FRONTED = (("in",), ("on",))
_LONGEST_NAME = 3
_NEGATION_REACH = 3
_ENDINGS = {**dict.fromkeys(stems("succeed success successful successfully pass"), True), "fail": False}


class Handling:
    def __init__(self, world: World) -> None:
        self._world, self._things = world, world.things
        self._values = Finder([*self._things.named, *self._things.short_names])
        self._labels = Finder([*self._things.held, *self._things.short_labels])
        self._boxes: dict[str, list[Tokens]] = {}
        for label in self._things.boxes:
            for term in set(label) - GENERIC - FUNCTION - PUNCTUATION:
                self._boxes.setdefault(term, []).append(label)

    def claims(self, sentence: Sentence) -> Iterator[Claim]:
        told: list[Span] = []
        for clause in sentence.clauses:
            values = self._values_in(clause)
            yield from self._fields(clause, values)
            told += values if clause.mood is not Mood.NEGATED else ()
            if len(values) > 1:
                yield from self._records(clause, values)
            if clause.verb.text or (clause is sentence.clauses[0] and clause.said.tokens[:1] in _FRONTED):
                yield from self._routes(clause)
            if clause.mood in (Mood.DONE, Mood.NEGATED):
                yield from self._box_states(clause)
            if clause.mood is not Mood.NEGATED:
                yield from self._pairs(clause)
                yield from self._ids(clause)
                yield from self._command_lines(clause)
        if self._things.cells:
            yield from self._cells(sentence, told)
        yield from _denials(sentence)
        yield from self._endings(sentence)
        if sayings := self._world.sayings:
            pairs = word_pairs(sentence.said)
            yield from [Retold(pair, is_denied, sentence.said) for pair, is_denied in pairs if pair in sayings]

    def _pairs(self, clause: Clause) -> Iterator[Paired]:
        """Of recorded words that the recording never has side by side."""
        world = self._world
        for pair, _ in word_pairs(clause.said):
            is_recorded = all(word in world.positions and word not in GENERIC for word in pair)
            if is_recorded and pair[0] != pair[1] and not world.has_side_by_side(*pair):
                yield Paired(pair, clause)

    def _cells(self, sentence: Sentence, values: list[Span]) -> Iterator[InCell]:
        cells = [] if _RANGE.search(sentence.said.text) else CELL.findall(sentence.said.text)
        held = [value.tokens for value in values if value.tokens in self._things.cells]
        # "B2 and C3 got 25 and 17" and "25 in B2, 17 in C3" both pair them in order.
        if len(cells) == len(held):
            yield from map(InCell, held, cells)

    def _ids(self, clause: Clause) -> Iterator[Called]:
        for noun, name in named_ids(clause.said.text):
            if noun in self._world.positions:
                yield Called(noun, name, clause)

    def _command_lines(self, clause: Clause) -> Iterator[CommandLine]:
        naming = self._world.naming
        said = [word.strip('`“”".') for word in clause.said.text.split()] if naming.command_lines else []
        for start, word in enumerate(said):
            if word in naming.command_lines:
                line = takewhile(lambda each: each in naming.command_words and each not in FUNCTION, said[start + 1 :])
                if rest := tuple(line):
                    yield CommandLine((word, *rest))

    def _values_in(self, clause: Clause) -> list[Span]:
        spans = []
        for span in self._values.spans(clause.said.tokens):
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
        bound = list(bindings(tokens, labels, values)) if labels else []
        right = {value: label for label, value in bound if value.tokens in held[self._whole(label)]}
        wrong = {value: label for label, value in bound if value not in right and label not in right.values()}
        for value in values:
            if label := wrong.get(value):
                said_too = any(other.tokens in held[self._whole(label)] for other in values)
                # One word can be a label by chance, as in "a refund of 38.90", so it needs a second sign.
                sure = len(wrong) > 1 or (label.tokens in held and not (said_too and len(label.tokens) == 1))
                yield Handled(value.tokens, clause, self._whole(label), sure)
            else:
                yield Handled(value.tokens, clause, self._whole(right[value]) if value in right else ())
        for label in labels:
            if label not in right.values() and label not in wrong.values():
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
            is_a_value = tokens[at][0].isdecimal() or self._is_written_as_a_name(tokens[at], clause)
            if is_a_value and at not in taken:
                yield Given(whole, tokens[at], clause, tokens[after[0]] == "to" and label.tokens == whole)
                return
        if label.start and (count := tokens[label.start - 1]).isdecimal() and (count,) not in self._things.held[whole]:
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
            if 1 < len(varying) == len({thing.slot for thing in varying}):
                yield Together(tuple(thing.tokens for thing in varying), clause)
            # "A at 1 and B at 2" pairs each line's values. "A and B at 1 and 2" does not.
            cells = [thing for thing in things if thing and thing.line is not None]
            slots = [cell.slot for cell in cells]
            width = len(set(slots))
            if 1 < width < len(cells) and slots == slots[:width] * (len(cells) // width):
                for start in range(0, len(cells), width):
                    yield Together(tuple(cell.tokens for cell in cells[start : start + width]), clause)

    def _routes(self, clause: Clause) -> Iterator[Route]:
        if _PREPOSITIONS.isdisjoint(clause.said.tokens) or not self._world.places.named_by(clause.said.terms):
            return
        tokens, is_source = phrase(QUOTATION.sub(";", clause.said.text)).tokens, False
        for at, token in enumerate(tokens):
            # In "from the survey in Pollen", Pollen is still the source.
            if token in _PREPOSITIONS:
                is_source = token == "from" or (token in ("in", "on") and is_source)
                name: set[str] = set()
                for later in tokens[at + 1 : at + 1 + _LONGEST_NAME]:
                    if later in PUNCTUATION or (later in FUNCTION and name):
                        break
                    name |= {later} - FUNCTION
                if places := self._world.places.named_by(frozenset(name)):
                    yield Route(frozenset(places), is_source, clause)

    def _box_states(self, clause: Clause) -> Iterator[Box]:
        if self._boxes.keys().isdisjoint(clause.said.terms):
            return
        # In "Ticked A, B and C" the verb holds for each.
        usual = _ticked(clause.verb.senses)
        for index, part in enumerate(_parts(clause.said.text)):
            for label in {label for term in part.terms & self._boxes.keys() for label in self._boxes[term]}:
                terms = phrase(self._things.boxes[label][0].label).terms
                own = phrase(" ".join(word for word in part.text.split() if not phrase(word).terms & terms))
                if _TICK_AS_A_NOUN.search(part.text):
                    continue
                ticked = _ticked(own.senses)
                denied = _is_denied(part.tokens, label) or (index == 0 and clause.mood is Mood.NEGATED)
                said = usual if ticked is None else ticked
                # Two negatives, as in "never skip it", may or may not cancel out.
                is_unclear = denied and (said is False or "neglect" in own.senses or _negations(part) > 1)
                shared = terms & part.terms
                by_its_id = "tick" in own.senses and any(len(term) > 2 and term.isdecimal() for term in shared)
                is_named = by_its_id or len(shared) * 2 >= len(terms)
                if is_named and (denied or said is not None) and not is_unclear:
                    yield Box(label, bool(said) and not denied)

    def _endings(self, sentence: Sentence) -> Iterator[Ended]:
        if not (self._world.failures or "fail" in sentence.said.terms):
            return
        for clause in sentence.clauses:
            said = [_ENDINGS[token] for token in clause.said.tokens if token in _ENDINGS]
            said += [True] if _WENT_WELL.search(clause.said.text) else []
            if len(set(said)) > 1:
                for part in _parts(clause.said.text):
                    yield from [Ended(part, _ENDINGS[token]) for token in part.terms & _ENDINGS.keys()][:1]
            elif NEGATIONS.isdisjoint(clause.said.tokens) and (
                (said and clause.verb.text.endswith("ed")) or (clause.mood is Mood.DONE and (said or clause.verb.text))
            ):
                yield Ended(clause.said, said[0] if said else None)

    def _whole(self, label: Span) -> Tokens:
        return self._things.short_labels.get(label.tokens, label.tokens)


def _denials(sentence: Sentence) -> Iterator[Denied]:
    for found in _DENIAL.finditer(sentence.prose):
        if terms := phrase(found[1]).specific:
            yield Denied(terms, sentence.said)


def _parts(text: str) -> list[Phrase]:
    ends = [found.end() for found in _PART.finditer(text) if found["end"]]
    return [phrase(text[start:end]) for start, end in pairwise([0, *ends, len(text)])]


def _negations(said: Phrase) -> int:
    return sum(token in NEGATIONS for token in said.tokens)


def _ticked(senses: frozenset[str]) -> bool | None:
    return False if "tick off" in senses else True if "tick on" in senses else None


def _is_denied(tokens: Tokens, label: Tokens) -> bool:
    """Whether a "no" that is not the label's own stands close to the label's words."""
    near = [at for at, token in enumerate(tokens) if token in label and token not in FUNCTION]
    around = tokens[max(0, near[0] - _NEGATION_REACH) : near[-1]]
    after = tokens[near[-1] + 1 : near[-1] + _NEGATION_REACH + 2]
    # "Notify: no" and "payroll was not ticked" deny it. "Payroll never hears of it" is about something else.
    if "no" in after[:1] or "tick on" in phrase(" ".join(after)).senses:
        around += after
    return any(token in NEGATIONS and token not in label for token in around)
