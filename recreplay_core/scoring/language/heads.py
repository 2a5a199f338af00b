"""Finds where each clause of an English sentence begins, its verb, and whether it says that the act happened."""

from enum import Enum, auto

from msgspec import Struct

from recreplay_core.english import IRREGULAR
from recreplay_core.scoring.language import words
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.language.verb_forms import (
    BASE_FORMS,
    PHRASAL,
    ROUTINE,
    is_conjugated,
    is_inflected,
    kinds_of,
)
from recreplay_core.scoring.language.verbs import PARTICLES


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
DETERMINERS = _set("the a an all every each both it them this that these those their his her its everything some")
_NEVER_VERBS = _set("from in on at with via into under through")
ARTICLES = _set("the a an")
_PERSONS = _set("user person they")
_SHORTEST_WITH_AN_OBJECT = 3


class Head(Struct, gc=False):
    start: int
    """The index of the clause's first word."""
    mood: Mood
    verb: int | None = None
    passive: bool = False


def heads_of(written: list[str], *, is_title: bool) -> list[Head]:
    return _Scanner(written, is_title).heads


class _Scanner:
    """Reads a sentence from the left. A link opens a stretch, whose first word that can be a verb heads a clause."""

    def __init__(self, written: list[str], is_title: bool) -> None:
        self._written, self._is_title = written, is_title
        self._said = [word.lower() for word in written]
        self.heads = [Head(0, Mood.DONE)]
        self._usual = Mood.DONE
        """The mood that a comma or an "and" returns to."""
        self._open(0, Mood.DONE)
        for index, word in enumerate(self._said):
            self._read(index, word)

    def _open(self, start: int, mood: Mood, *, passive: bool = False) -> None:
        self._start, self._mood, self._passive, self._expects_verb = start, mood, passive, True

    def _read(self, index: int, word: str) -> None:
        said = self._said
        following = said[index + 1] if index + 1 < len(said) else ""
        if word in _LINKS:
            self._open(index, self._mood if self._keeps_its_mood(index, following) else self._usual)
        elif word == "then" and index == 0:
            pass
        elif word in _FRESH_STARTS or (word in _REPORTS and index and not _points(said, index, self.heads[-1])):
            self._usual = Mood.DONE if word in _FRESH_STARTS else Mood.ASIDE
            self._open(index, self._usual)
            self.heads.append(Head(index, self._usual))
        elif word in _ASIDES or word == "to":
            tried = word == "to" and said[index - 1] in _ATTEMPTS
            self._open(index, Mood.TRIED if tried else Mood.ASIDE, passive=self._passive)
        elif word in _REFUSALS or word in _NO_SUBJECT:
            self._negate(index, word)
        elif word in _PASSIVES or (word in ("is", "are") and _is_a_participle(following)):
            self._passive = self._expects_verb = True
        elif index == 1 and said[0] in ARTICLES and is_conjugated(following):
            pass  # The subject of "A clerk adds".
        elif index == 0 and _is_a_named_subject(said):
            pass
        elif word in _PERSONS and self.heads[-1].verb is None:
            self._expects_verb = True
        elif self._expects_verb and word not in _OPENERS and not _is_an_adverb(said, index):
            self._try_as_a_verb(index, word)

    @property
    def _is_in_a_purpose(self) -> bool:
        return self._said[self._start] == "to" and self.heads[-1].start == self._start

    def _keeps_its_mood(self, index: int, following: str) -> bool:
        word = self._said[index]
        if word == ",":
            # "No discount, terms or rush delivery" denies all three.
            return self._said[0] in _NO_SUBJECT and self.heads[-1].verb is None and "or" in self._said[index:]
        # "To check and save it" goes on with the purpose. "To check it and saved it" does not.
        goes_on = self._is_in_a_purpose and self._mood is not Mood.NEGATED and not is_inflected(following)
        return word == "or" or (word == "and" and goes_on)

    def _negate(self, index: int, word: str) -> None:
        if word == "without" and self._said[self._start] == "to" and not self._is_in_a_purpose:
            # As in "went back to the list without saving".
            self._mood = self.heads[-1].mood
        if self._mood is Mood.DONE:
            self._mood = Mood.NEGATED
        if word in _PASSIVES or (word in ("not", "never") and self._said[index - 1] in _BE):
            self._passive = True
        self._expects_verb = word not in _NO_SUBJECT

    def _try_as_a_verb(self, index: int, word: str) -> None:
        self._expects_verb = False
        is_first = len(self.heads) == 1 and self._start == 0 and self.heads[0].verb is None and not self._passive
        if _is_verb(self._written, index, is_first, self._is_title, self.heads[-1]):
            # "Saved it, sending it on" tells what followed from the save.
            follows = word.endswith("ing") and self._said[self._start] == ","
            _add(self.heads, Head(self._start, Mood.ASIDE if follows else self._mood, index, self._passive))


def _is_a_named_subject(said: list[str]) -> bool:
    """As in "mokafor enters two expenses", but not "Review changes" or "Vendor changes were saved"."""
    if len(said) < _SHORTEST_WITH_AN_OBJECT or not (said[1].endswith("s") and is_conjugated(said[1])):
        return False
    is_a_verb = said[0] in BASE_FORMS or is_conjugated(said[0]) or is_inflected(said[0])
    return not is_a_verb and (said[2] in DETERMINERS or said[2] in words.NUMBERS)


def _is_an_adverb(said: list[str], index: int) -> bool:
    """Not "reply", nor a product's name that is the subject of what follows."""
    word, following = said[index], "".join(said[index + 1 : index + 2])
    return word.endswith("ly") and word not in BASE_FORMS and not (index == 0 and following.endswith("s"))


def _is_a_participle(word: str) -> bool:
    """Of an act: "is selected" and "is ticked" may tell a state that was already there."""
    return is_inflected(word) and not word.endswith("ing") and "tick loosely" not in phrase(word).senses


def _add(heads: list[Head], head: Head) -> None:
    last = heads[-1]
    if last.verb is not None and head.start <= last.verb:
        # No link stands between the two verbs, as in "Left it without saving".
        head.start = max(last.verb + 1, (head.verb or 0) - 1)
    if head.start == last.start:
        heads.pop()
    heads.append(head)


def _points(said: list[str], index: int, head: Head) -> bool:
    """Whether it is the "that" of "reverted that commit", and not that of "wrote that"."""
    return said[index] == "that" and head.verb == index - 1 and ROUTINE.isdisjoint(kinds_of(said[index - 1]))


def _is_verb(written: list[str], index: int, is_first: bool, is_title: bool, last: Head) -> bool:
    word, following = written[index].lower(), "".join(written[index + 1 : index + 2]).lower()
    if (
        not word.replace("-", "").isalpha()
        or word in _NEVER_VERBS
        or (index and written[index - 1].lower() in ARTICLES)
    ):
        return False
    if not is_inflected(word) and (following == ":" or _is_a_subject(written[index + 1 : index + 3])):
        return False
    if is_first:
        return is_title or is_inflected(word) or bool(kinds_of(word)) or word in BASE_FORMS or following in DETERMINERS
    if not written[index].islower():
        return False
    if written[index - 1] == "to":
        return word in BASE_FORMS and following != "("
    # After a verb in the imperative, a bare one is another: "Review and submit".
    imperative = last.verb is not None and not is_inflected(written[last.verb].lower())
    listed = written[index - 1] in ("not", *_PERSONS) or (imperative and written[index - 1] in ("and", "then"))
    # "Read" and "set" may be imperatives too, which is enough for a verb with its particle.
    before = "" if last.verb is None else written[last.verb].lower()
    if (imperative or IRREGULAR.get(before) == before) and following in PARTICLES:
        listed = listed or phrase(f"{word} {following}").tokens in PHRASAL
    known = word in BASE_FORMS or is_conjugated(word)
    return is_inflected(word) or (known and (listed or following in DETERMINERS))


def _is_a_subject(following: list[str]) -> bool:
    """Whether a word with these after it is a noun, as in "email address is copied" but not "check it is saved"."""
    return not _BE.isdisjoint(following) and following[0] not in DETERMINERS
