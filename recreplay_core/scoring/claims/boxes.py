"""The states that a sentence gives to the recording's boxes."""

from collections.abc import Iterator
from itertools import chain

from recreplay_core.patterns import regex
from recreplay_core.scoring.claims.model import Box, NamedBox, SomeBox
from recreplay_core.scoring.evidence.things import Things, Tokens
from recreplay_core.scoring.language.clauses import Clause, parts_of
from recreplay_core.scoring.language.heads import Mood
from recreplay_core.scoring.language.phrases import GENERIC, NEGATIONS, PUNCTUATION, Phrase, phrase
from recreplay_core.scoring.language.tokens import FUNCTION
from recreplay_core.scoring.language.wording import Sentence

_TICK_AS_A_NOUN = regex(r"\bthe (?:tick|check ?mark)\b")
_TICKS = regex(r"(?i)\b(?:(?P<off>un(?:tick|check)\w*|opt\w* out)|tick(?:ed|s)?|opt\w* in)\b")
_CHOSE_NOT_TO = regex(r"\bnot to (.+)")
_NEGATION_REACH = 3


class BoxReader:
    def __init__(self, things: Things) -> None:
        self._things = things
        self._labels_with: dict[str, list[Tokens]] = {}
        for label in things.boxes:
            for term in set(label) - GENERIC - FUNCTION - PUNCTUATION:
                self._labels_with.setdefault(term, []).append(label)

    def claims(self, clause: Clause) -> Iterator[Box]:
        if clause.mood not in (Mood.DONE, Mood.NEGATED) or self._labels_with.keys().isdisjoint(clause.said.terms):
            return
        for index, part in enumerate(parts_of(clause)):
            for label in () if _TICK_AS_A_NOUN.search(part.text) else self._labels_meant(part):
                denied = _is_denied(part.tokens, label) or (index == 0 and clause.mood is Mood.NEGATED)
                if (ticked := self._state(label, part, clause, denied and not _owns_the_not(label, part))) is not None:
                    yield Box(label, ticked)

    def of_a_sentence(self, sentence: Sentence) -> Iterator[Box | SomeBox | NamedBox]:
        """What "ticked the option" and "chose not to notify them" say, which no one clause's verb and label do."""
        if not self._things.boxes:
            return
        if declined := _CHOSE_NOT_TO.search(sentence.prose):
            terms = phrase(declined[1]).terms
            named = (
                each for each in self._labels_in(terms) if set(each) - FUNCTION <= terms and NEGATIONS.isdisjoint(each)
            )
            yield from [Box(label, False) for label in named]
        for label in self._labels_in(sentence.said.terms):
            terms = phrase(self._things.boxes[label][0].label).specific
            if len(terms & sentence.said.terms) * 2 >= len(terms):
                yield NamedBox(label, sentence.said)
        states = {not found["off"] for found in _TICKS.finditer(sentence.prose)}
        if (
            len(states) == 1
            and NEGATIONS.isdisjoint(sentence.said.tokens)
            and not _TICK_AS_A_NOUN.search(sentence.prose)
        ):
            yield SomeBox(states.pop(), sentence.said)

    def _labels_in(self, terms: frozenset[str]) -> list[Tokens]:
        return sorted({label for term in terms & self._labels_with.keys() for label in self._labels_with[term]})

    def _labels_meant(self, part: Phrase) -> list[Tokens]:
        """Not one whose words are there only as part of another that is spelled out."""
        labels = self._labels_in(part.terms)
        spelled = [label for label in labels if _spells(part, label)]
        taken = set(chain(*spelled))
        return [label for label in labels if label in spelled or not part.terms.intersection(label) <= taken]

    def _state(self, label: Tokens, part: Phrase, clause: Clause, denied: bool) -> bool | None:
        """None if this part of the clause does not name the box, or leaves its state unclear."""
        name = phrase(self._things.boxes[label][0].label)
        terms, shared = name.terms, name.terms & part.terms
        around = phrase(" ".join(word for word in part.text.split() if not phrase(word).terms & terms))
        by_its_id = "tick" in around.senses and any(len(term) > 2 and term.isdecimal() for term in shared)
        if not (by_its_id or len(shared) * 2 >= len(terms)):
            return None
        if "tick off" in name.senses or _TICKS.search(name.text):
            # Turning something off ticks "Turn off sync", so only a word for the tick itself tells its state.
            # If the label has such a word too, as "Check/Uncheck Ada" has, it must be the clause's verb.
            found = _TICKS.search(clause.verb.text if _TICKS.search(name.text) else clause.said.text)
            return None if denied or not found else not found["off"]
        if "delete loosely" in name.senses & around.senses and not _TICKS.search(clause.said.text):
            # To have something removed is what "Delete source branch" asks for.
            return None
        ticked = _ticked(around.senses)
        if ticked is None:
            # In "Ticked A, B and C" the verb holds for each.
            ticked = _ticked(clause.verb.senses)
        if ticked is None and _is_said_to_be(label, part.tokens):
            ticked = True
        if not denied:
            return ticked
        # Two negatives, as in "never skip it", may or may not cancel out.
        has_another = ticked is False or "neglect" in around.senses or _negations(part) > 1
        return None if has_another else False


def _spells(said: Phrase, label: Tokens) -> bool:
    return f" {' '.join(label)} " in f" {' '.join(said.tokens)} "


def _owns_the_not(label: Tokens, said: Phrase) -> bool:
    """As "Do not show again" does, in "ticked Do not show again"."""
    return _spells(said, label) and _negations(said) == sum(token in NEGATIONS for token in label) > 0


def _negations(said: Phrase) -> int:
    return sum(token in NEGATIONS for token in said.tokens)


def _ticked(senses: frozenset[str]) -> bool | None:
    return False if "tick off" in senses else True if "tick on" in senses else None


def _is_said_to_be(label: Tokens, tokens: Tokens) -> bool:
    """As in "marked it as active". A change "to Active" with no "from" is only a change to that box."""
    before, found, after = " ".join(("", *tokens, "")).partition(f" {' '.join(label)} ")
    links = ("as", "to") if "from" in tokens else ("as",)
    return bool(found) and before.rpartition(" ")[2] in links and after.strip() in ("", *PUNCTUATION)


def _is_denied(tokens: Tokens, label: Tokens) -> bool:
    """Whether a "no" that is not the label's own stands close to the label's words."""
    near = [at for at, token in enumerate(tokens) if token in label and token not in FUNCTION]
    around = tokens[max(0, near[0] - _NEGATION_REACH) : near[-1]]
    after = tokens[near[-1] + 1 : near[-1] + _NEGATION_REACH + 2]
    # "Notify: no" and "payroll was not ticked" deny it. "Payroll never hears of it" is about something else.
    if "no" in after[:1] or "tick on" in phrase(" ".join(after)).senses:
        around += after
    return any(token in NEGATIONS and token not in label for token in around)
