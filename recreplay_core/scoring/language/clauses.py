"""Splits an English sentence into clauses: what each says was done, and whether it says that it happened."""

from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise, takewhile

from msgspec import Struct

from recreplay_core.patterns import regex
from recreplay_core.scoring.language import words
from recreplay_core.scoring.language.phrases import Phrase, phrase
from recreplay_core.scoring.language.verbs import ACTS, PARTICLES, Weight

QUOTATION = regex(
    r"“([^“”]*)”|„([^„“]*)“|«([^«»]*)»|「([^「」]*)」|`([^`]*)`|\"(?<!\w\")([^\"\n]*)\""
    r"|['‘](?<!\w.)((?:[^'‘’\n]|(?<=\w)['’](?=\w))+)['’](?!\w)"
)
_WORD = regex(rf"{QUOTATION.pattern}|[;:,()—–]|[^\s;:,()—–“„«「]+(?:[:,]\d[^\s;:,()]*)*")
_PART = regex(rf"{QUOTATION.pattern}|(?P<end>[,;()] ?| (?:and|but|then|with|because|so|after|since|until) )")
_QUOTE_MARKS = "“„«「`\"'‘"


class Mood(Enum):
    DONE = auto()
    NEGATED = auto()
    TRIED = auto()
    ASIDE = auto()
    """A purpose, a consequence, a guess or someone's words. It does not say that the person did it."""


def _set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_LINKS = _set(", : — – ) and or after by")
_FRESH_STARTS = _set("; then but while whereas")
_ASIDES = _set("( which who before until for can could will would should must may might probably presumably likely")
_REPORTS = _set(
    "that because since so once if unless whether when saying said says stating explaining explained noting "
    "asking asked telling warning otherwise"
)
_REFUSALS = _set(
    "not never without instead rather nor didn't didn’t wasn't wasn’t weren't weren’t cannot "
    "doesn't doesn’t isn't isn’t"
)
_NO_SUBJECT = _set("no nothing nobody none neither")
_PASSIVES = _set("was were been wasn't wasn’t weren't weren’t")
_BE = _set("is are was were")
_ATTEMPTS = _set("tried try tries trying attempted attempt attempts attempting failed began started unable")
_OPENERS = _set(
    "the a an someone user person agent they he she i we also first next later afterwards just now "
    "had has have did of than yet"
)
_DETERMINERS = _set("the a an all every each both it them this that these those their his her its everything some")
_NEVER_VERBS = _set("from in on at with via into under through")
_ARTICLES = _set("the a an")
_PERSONS = _set("user person they")
_PRONOUNS = _set("it them this that")
_BASE_FORMS = frozenset(
    verb.partition("_")[0] for act in ACTS.values() for verb in f"{act.verbs} {act.loosely}".split()
)
_PHRASAL = frozenset(
    phrase(verb.replace("_", " ")).tokens
    for act in ACTS.values()
    for verb in f"{act.verbs} {act.loosely}".split()
    if "_" in verb
)
_ROUTINE = frozenset({"open", "search", "enter", "tick", "copy", "paste", "sign in"})
_ROUTINE_VERBS = phrase("correct change try said").terms
_LIGHT_VERBS = phrase("make schedule issue send give process trigger arrange perform initiate").terms
_NOUN_ENDINGS = ("ment", "ion", "al", "refund", "email")
_ENDS_A_NOUN = _set("of to for from with in on and , ; :")
_PLACING = _set("in into on onto to at")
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
        return _kinds(self.verb.text)

    @property
    def about(self) -> frozenset[str]:
        """The terms for what the act was done to."""
        return phrase(self.rest).specific

    @property
    def is_routine(self) -> bool:
        """Whether it only looks, enters or clicks something that it names."""
        if "click" in self.verb.senses:
            return self.rest.startswith(tuple(_QUOTE_MARKS))
        return not _ROUTINE.isdisjoint(self.kinds) or not self.verb.terms.isdisjoint(_ROUTINE_VERBS)


class _Head(Struct, gc=False):
    start: int
    """The index of the clause's first word."""
    mood: Mood
    verb: int | None = None
    passive: bool = False


def is_inflected(word: str) -> bool:
    return (len(word) > 4 and word.endswith(("ed", "ing"))) or word in words.IRREGULAR or word == "used"


def clauses_of(sentence: str, *, is_title: bool) -> list[Clause]:
    """Together they hold every word. A title's first word is taken for a verb, whatever it is."""
    found = list(_WORD.finditer(sentence))
    written = [match[0].rstrip(".!?") for match in found]
    heads = _heads(written, is_title)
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


def _heads(written: list[str], is_title: bool) -> list[_Head]:
    heads = [_Head(0, Mood.DONE)]
    said = [word.lower() for word in written]
    # `usual` is the mood that a comma or an "and" returns to.
    start, mood, usual, passive, expects_verb = 0, Mood.DONE, Mood.DONE, False, True
    for index, word in enumerate(said):
        if word in _LINKS:
            # "To check and save it" goes on with the purpose. "Set it to Best and saved it" does not.
            has_a_verb = heads[-1].start == start and heads[-1].verb is not None
            in_a_purpose = said[start] == "to" and has_a_verb and not is_inflected("".join(said[index + 1 : index + 2]))
            in_a_denied_list = (
                word == "," and said[0] in _NO_SUBJECT and heads[-1].verb is None and "or" in said[index:]
            )
            carried = word == "or" or in_a_denied_list or (word == "and" and mood is not Mood.NEGATED and in_a_purpose)
            start, mood, passive, expects_verb = index, mood if carried else usual, False, True
        elif word in _FRESH_STARTS or (word in _REPORTS and index and not _points(said, index, heads[-1])):
            usual = Mood.DONE if word in _FRESH_STARTS else Mood.ASIDE
            start, mood, passive, expects_verb = index, usual, False, True
            heads.append(_Head(index, usual))
        elif word in _ASIDES or word == "to":
            tried = word == "to" and said[index - 1] in _ATTEMPTS
            start, mood, expects_verb = index, Mood.TRIED if tried else Mood.ASIDE, True
        elif word in _REFUSALS or word in _PASSIVES or word in _NO_SUBJECT:
            if word not in _PASSIVES or word in _REFUSALS:
                mood = Mood.NEGATED if mood is Mood.DONE else mood
            passive = passive or word in _PASSIVES or (word in ("not", "never") and said[index - 1] in _BE)
            expects_verb = word not in _NO_SUBJECT
        elif word in ("is", "are") and _is_a_participle("".join(said[index + 1 : index + 2])):
            passive = expects_verb = True
        elif index == 1 and said[0] in _ARTICLES and _is_conjugated("".join(said[2:3])):
            continue  # The subject of "A clerk adds".
        elif word in _PERSONS and heads[-1].verb is None:
            expects_verb = True
        elif expects_verb and word not in _OPENERS and not _is_an_adverb(said, index):
            expects_verb = False
            is_first = len(heads) == 1 and start == 0 and heads[0].verb is None
            if _is_verb(written, index, is_first and not passive, is_title, heads[-1]):
                # "Saved it, sending it on" tells what followed from the save.
                follows = word.endswith("ing") and said[start] == ","
                _add(heads, _Head(start, Mood.ASIDE if follows else mood, index, passive))
    return heads


def _is_an_adverb(said: list[str], index: int) -> bool:
    """Not "reply", nor a product's name that is the subject of what follows."""
    word, following = said[index], "".join(said[index + 1 : index + 2])
    return word.endswith("ly") and word not in _BASE_FORMS and not (index == 0 and following.endswith("s"))


def _is_conjugated(word: str) -> bool:
    return bool(_kinds(word)) and (word.endswith("s") or is_inflected(word))


def _is_a_participle(word: str) -> bool:
    """Of an act: "is selected" and "is ticked" may tell a state that was already there."""
    return is_inflected(word) and not word.endswith("ing") and "tick loosely" not in phrase(word).senses


def _add(heads: list[_Head], head: _Head) -> None:
    last = heads[-1]
    if last.verb is not None and head.start <= last.verb:
        # No link stands between the two verbs, as in "Left it without saving".
        head.start = max(last.verb + 1, (head.verb or 0) - 1)
    if head.start == last.start:
        heads.pop()
    heads.append(head)


def _points(said: list[str], index: int, head: _Head) -> bool:
    """Whether it is the "that" of "reverted that commit", and not that of "wrote that"."""
    return said[index] == "that" and head.verb == index - 1 and _ROUTINE.isdisjoint(_kinds(said[index - 1]))


def _is_verb(written: list[str], index: int, is_first: bool, is_title: bool, last: _Head) -> bool:
    word, following = written[index].lower(), "".join(written[index + 1 : index + 2]).lower()
    if (
        not word.replace("-", "").isalpha()
        or word in _NEVER_VERBS
        or (index and written[index - 1].lower() in _ARTICLES)
    ):
        return False
    if not is_inflected(word) and (following == ":" or _is_a_subject(written[index + 1 : index + 3])):
        return False
    if is_first:
        return is_title or is_inflected(word) or bool(_kinds(word)) or word in _BASE_FORMS or following in _DETERMINERS
    if not written[index].islower():
        return False
    if written[index - 1] == "to":
        return word in _BASE_FORMS and following != "("
    # After a verb in the imperative, a bare one is another: "Review and submit".
    imperative = last.verb is not None and not is_inflected(written[last.verb].lower())
    listed = written[index - 1] == "not" or (imperative and written[index - 1] in ("and", "then"))
    # "Read" and "set" may be imperatives too, which is enough for a verb with its particle.
    before = "" if last.verb is None else written[last.verb].lower()
    if (imperative or words.IRREGULAR.get(before) == before) and following in PARTICLES:
        listed = listed or phrase(f"{word} {following}").tokens in _PHRASAL
    known = word in _BASE_FORMS or (word.endswith("s") and bool(_kinds(word)))
    return is_inflected(word) or (known and (listed or following in _DETERMINERS))


def _is_a_subject(following: list[str]) -> bool:
    """Whether a word with these after it is a noun, as in "email address is copied" but not "check it is saved"."""
    return not _BE.isdisjoint(following) and following[0] not in _DETERMINERS


def _clause(text: str, written: list[str], head: _Head) -> Clause:
    if head.verb is None:
        return Clause(phrase(text), mood=head.mood)
    verb, *rest = written[head.verb :]
    label = " ".join(rest).strip(_QUOTE_MARKS).replace("”", " ").split() if "click" in _kinds(verb.lower()) else []
    clicked = bool(label) and bool(_kinds(_with_particle(label[0], label[1:])))
    if clicked:
        verb, *rest = label
    plain = not (clicked or is_inflected(verb.lower()) or (rest and rest[0].lower() in _DETERMINERS))
    if act := _act_in_a_noun(verb, rest) or _act_in_a_mark(verb, rest):
        verb = act
    elif verb.lower() in ("drop", "dropped") and rest and _PLACING.isdisjoint(rest):
        verb = "delete"
    subject = written[head.start : head.verb] if head.passive else []
    return Clause(phrase(text), phrase(_with_particle(verb, rest)), " ".join(subject + rest), head.mood, clicked, plain)


def _act_in_a_noun(verb: str, rest: list[str]) -> str:
    """The verb "pay", for "scheduled its payment". In "entered the payment terms" the noun is no act."""
    if phrase(verb).terms.isdisjoint(_LIGHT_VERBS):
        return ""
    noun = "".join(list(takewhile(lambda word: not (word in _ENDS_A_NOUN or word.endswith("ing")), rest))[-1:]).lower()
    kinds = _KINDS.get(phrase(noun).tokens, [])
    return ACTS[kinds[0]].verbs.split()[0] if kinds and noun.endswith(_NOUN_ENDINGS) and ACTS[kinds[0]].weight else ""


def _act_in_a_mark(verb: str, rest: list[str]) -> str:
    """The verb "paid", for "marked it as paid"."""
    state = rest[rest.index("as") + 1].lower() if verb.lower().startswith("mark") and "as" in rest[:-1] else ""
    return state if is_inflected(state) and any(ACTS[kind].weight > Weight.LOOSE for kind in _kinds(state)) else ""


def _with_particle(verb: str, rest: list[str]) -> str:
    """The verb is the same in "sent back", "sent it back" and "sent the form back"."""
    verb, near = verb.lower(), 2 if rest and rest[0] in _PRONOUNS else 1
    for index, word in enumerate(rest):
        ends_the_clause = index + 1 == len(rest) or rest[index + 1] in _ENDS_A_NOUN
        may_belong = word in PARTICLES and (index < near or word in ("back", "off") or ends_the_clause)
        if may_belong and phrase(f"{verb} {word}").tokens in _PHRASAL:
            return f"{verb} {word}"
    return verb


@lru_cache(maxsize=4096)
def _kinds(verb: str) -> list[str]:
    """Those of the whole verb: "sent back" is not "sent", and "force-push" is not "push"."""
    tokens = phrase(verb).tokens
    # "Payment" has the stem of "pay", and is no verb.
    return [] if verb.endswith(("ment", "ion", "al")) else _KINDS.get(tokens, [])


_KINDS: dict[tuple[str, ...], list[str]] = {}
for _name, _act in ACTS.items():
    for _verb in _act.verbs.split():
        _KINDS.setdefault(phrase(_verb.replace("_", " ")).tokens, []).append(_name)
