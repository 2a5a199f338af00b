"""Splits an English sentence into clauses: what each says was done, and whether it says that it happened."""

from itertools import pairwise, takewhile

from msgspec import Struct

from recreplay_core.patterns import regex
from recreplay_core.scoring.language.heads import DETERMINERS, Head, Mood, heads_of
from recreplay_core.scoring.language.phrases import Phrase, phrase
from recreplay_core.scoring.language.verb_forms import KINDS, PHRASAL, ROUTINE, is_inflected, kinds_of
from recreplay_core.scoring.language.verbs import ACTS, PARTICLES, Weight

_AFTER_A_SINGLE_QUOTE = r"(?<!\w.)((?:[^'‘’\n]|(?<=\w)['’](?=\w))+)['’](?!\w)"
# Each alternative begins with one fixed character, which Python skips to.
QUOTATION = regex(
    r"“([^“”]*)”|„([^„“]*)“|«([^«»]*)»|「([^「」]*)」|`([^`]*)`|\"(?<!\w\")([^\"\n]*)\""
    rf"|'{_AFTER_A_SINGLE_QUOTE}|‘{_AFTER_A_SINGLE_QUOTE}"
)
_WORD = regex(rf"{QUOTATION.pattern}|[;:,()—–]|[^\s;:,()—–“„«「]+(?:[:,]\d[^\s;:,()]*)*")
_PART = regex(rf"{QUOTATION.pattern}|(?P<end>[,;()] ?| (?:and|but|then|with|because|so|after|since|until) )")
_QUOTE_MARKS = "“„«「`\"'‘"


_PRONOUNS = frozenset("it them this that".split())
_ROUTINE_VERBS = phrase("correct change try said").terms
_LIGHT_VERBS = phrase("make schedule issue send give process trigger arrange perform initiate").terms
_NOUN_ENDINGS = ("ment", "ion", "al", "refund", "email")
_ENDS_A_NOUN = frozenset("of to for from with in on and , ; :".split())
_PLACING = frozenset("in into on onto to at".split())
_NO_VERB = phrase("")


class Clause(Struct, frozen=True, gc=False):
    said: Phrase
    verb: Phrase = _NO_VERB
    """With its particle. For a click on a button that is named by a verb, that verb."""
    rest: str = ""
    """What follows the verb and, in the passive, what comes before it."""
    mood: Mood = Mood.DONE
    clicked: bool = False
    """The verb is a control's label."""
    may_be_a_noun: bool = False
    """As in "Refund amount 38.90"."""

    @property
    def kinds(self) -> list[str]:
        """The kinds of act that it claims."""
        return kinds_of(self.verb.text)

    @property
    def about(self) -> frozenset[str]:
        """The terms for what the act was done to."""
        return phrase(self.rest).specific

    @property
    def is_routine(self) -> bool:
        """Whether it only looks, enters or clicks something that it names."""
        if "click" in self.verb.senses:
            return self.rest.startswith(tuple(_QUOTE_MARKS))
        if "assign loosely" in self.verb.senses and " to " in self.rest:
            return False
        return not ROUTINE.isdisjoint(self.kinds) or not self.verb.terms.isdisjoint(_ROUTINE_VERBS)


def clauses_of(sentence: str, *, is_title: bool) -> list[Clause]:
    """Together they hold every word. A title's first word is taken for a verb, whatever it is."""
    found = list(_WORD.finditer(sentence))
    written = [match[0].rstrip(".!?") for match in found]
    heads = heads_of(written, is_title=is_title)
    ends = [head.start for head in heads[1:]] + [len(found)]
    return [
        _clause(sentence[found[head.start].start() : found[end - 1].end()], written[:end], head)
        for head, end in zip(heads, ends, strict=True)
        if end > head.start
    ]


def parts_of(clause: Clause) -> list[Phrase]:
    """What its commas and joining words set apart."""
    text = clause.said.text
    ends = [found.end() for found in _PART.finditer(text) if found["end"]]
    return [phrase(text[start:end]) for start, end in pairwise([0, *ends, len(text)])]


def _clause(text: str, written: list[str], head: Head) -> Clause:
    if head.verb is None:
        return Clause(phrase(text), mood=head.mood)
    verb, *rest = written[head.verb :]
    label = " ".join(rest).strip(_QUOTE_MARKS).replace("”", " ").split() if "click" in kinds_of(verb.lower()) else []
    clicked = bool(label) and bool(kinds_of(_with_particle(label[0], label[1:])))
    if clicked:
        verb, *rest = label
    plain = not (clicked or is_inflected(verb.lower()) or (rest and rest[0].lower() in DETERMINERS))
    if act := _act_in_a_noun(verb, rest) or _act_in_a_mark(verb, rest):
        verb = act
    elif verb.lower() in ("drop", "dropped") and rest and not rest[0].istitle() and _PLACING.isdisjoint(rest):
        verb = "delete"
    subject = written[head.start : head.verb] if head.passive else []
    return Clause(phrase(text), phrase(_with_particle(verb, rest)), " ".join(subject + rest), head.mood, clicked, plain)


def _act_in_a_noun(verb: str, rest: list[str]) -> str:
    """The verb "pay", for "scheduled its payment". In "entered the payment terms" the noun is no act."""
    if phrase(verb).terms.isdisjoint(_LIGHT_VERBS):
        return ""
    noun = "".join(list(takewhile(lambda word: not (word in _ENDS_A_NOUN or word.endswith("ing")), rest))[-1:]).lower()
    kinds = KINDS.get(phrase(noun).tokens, [])
    return ACTS[kinds[0]].verbs.split()[0] if kinds and noun.endswith(_NOUN_ENDINGS) and ACTS[kinds[0]].weight else ""


def _act_in_a_mark(verb: str, rest: list[str]) -> str:
    """The verb "paid", for "marked it as paid"."""
    state = rest[rest.index("as") + 1].lower() if verb.lower().startswith("mark") and "as" in rest[:-1] else ""
    return state if is_inflected(state) and any(ACTS[kind].weight > Weight.LOOSE for kind in kinds_of(state)) else ""


def _with_particle(verb: str, rest: list[str]) -> str:
    """The verb is the same in "sent back", "sent it back" and "sent the form back"."""
    verb, near = verb.lower(), 2 if rest and rest[0] in _PRONOUNS else 1
    for index, word in enumerate(rest):
        ends_the_clause = index + 1 == len(rest) or rest[index + 1] in _ENDS_A_NOUN
        may_belong = word in PARTICLES and (index < near or word in ("back", "off") or ends_the_clause)
        if may_belong and phrase(f"{verb} {word}").tokens in PHRASAL:
            return f"{verb} {word}"
    return verb
