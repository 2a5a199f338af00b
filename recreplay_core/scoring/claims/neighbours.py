"""The claims that a sentence makes by putting recorded words side by side."""

from collections.abc import Iterator
from itertools import takewhile

from recreplay_core.patterns import regex
from recreplay_core.scoring.claims.model import (
    Called,
    Claim,
    CommandLine,
    Denied,
    Paired,
    Retold,
    Urged,
)
from recreplay_core.scoring.evidence.naming import named_ids
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.language.clauses import Clause
from recreplay_core.scoring.language.heads import Mood
from recreplay_core.scoring.language.phrases import GENERIC, NEGATIONS, phrase, word_pairs
from recreplay_core.scoring.language.tokens import FUNCTION, stem
from recreplay_core.scoring.language.wording import Sentence

_DENIAL = regex(
    r"(?i)\b(?:without(?: [a-z]+ing)?|with no|skip\w*|(?:not|n['’]t) (?:touch|enter|fill in|set|tick))"
    r"(?: (?:a|an|the|any))? ((?:(?!(?:and|but|or|in|on|for|to|as|so|at)\b)[\w-]+ ?){1,3})"
)
_URGES = regex(r"(?i)\b(?:(?:ask|tell|told|instruct|request)\w* (?:\w+ ){1,3}to|must|should|can)(?: be)? ([a-z]+)")
_ENDS_A_COMMAND = regex(r"”|[,;](?!\S)")
_LEFT_EMPTY = regex(r"(?i)\b(?:left|leav\w+) (?:the )?((?:[\w-]+ ){1,3})(?:empty|blank)\b")


def neighbour_claims(sentence: Sentence, world: World) -> Iterator[Claim]:
    for clause in sentence.clauses:
        if clause.mood is not Mood.NEGATED:
            yield from _pairs(clause, world)
            yield from [Called(noun, name, clause) for noun, name in named_ids(clause.said.text)]
            yield from _command_lines(clause, world)
    yield from _denials(sentence)
    if denied := world.naming.denied_verbs:
        yield from [Urged(verb, sentence.said) for verb in _urged_verbs(sentence) if verb in denied]
    if sayings := world.naming.sayings:
        pairs = word_pairs(sentence.said)
        yield from [Retold(pair, is_denied, sentence.said) for pair, is_denied in pairs if pair in sayings]


def _pairs(clause: Clause, world: World) -> Iterator[Paired]:
    """Of recorded words that the recording never has side by side."""
    for pair, _ in word_pairs(clause.said):
        one, other = pair
        is_recorded = one in world.positions and other in world.positions and GENERIC.isdisjoint(pair)
        if is_recorded and one != other and not world.has_side_by_side(one, other):
            yield Paired(pair, clause)


def _command_lines(clause: Clause, world: World) -> Iterator[CommandLine]:
    naming = world.naming
    for part in _ENDS_A_COMMAND.split(clause.said.text) if naming.command_lines else ():
        said = [word.lstrip('`“"').rstrip('`".') for word in part.split()]
        for start, word in enumerate(said):
            if word in naming.command_lines:
                line = takewhile(lambda each: each in naming.command_words and each not in FUNCTION, said[start + 1 :])
                if rest := tuple(line):
                    yield CommandLine((word, *rest), phrase(part))


def _urged_verbs(sentence: Sentence) -> list[str]:
    is_affirmed = NEGATIONS.isdisjoint(sentence.said.tokens) and "failure" not in sentence.said.senses
    return [stem(verb.lower()) for verb in _URGES.findall(sentence.prose)] if is_affirmed else []


def _denials(sentence: Sentence) -> Iterator[Denied]:
    for found in (*_DENIAL.finditer(sentence.prose), *_LEFT_EMPTY.finditer(sentence.prose)):
        if terms := phrase(found[1]).specific:
            yield Denied(terms, sentence.said)
