"""How a rubric's keyword is found in text: as it is written, by lemma, or as a kind of act."""

import re
from decimal import Decimal
from functools import lru_cache

from recreplay_core.english import IRREGULAR
from recreplay_core.patterns import regex
from recreplay_core.recording.dates import find_dates, read_date
from recreplay_core.scoring.language import words
from recreplay_core.scoring.language.clauses import Clause
from recreplay_core.scoring.language.heads import Mood
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.language.tokens import UNSPACED_LETTER, fold, number_token, stem
from recreplay_core.scoring.language.verb_forms import is_inflected
from recreplay_core.scoring.language.verbs import ACTS
from recreplay_core.scoring.language.wording import Wording

ACT_PREFIX = "act:"

_SKIPPED = frozenset("a an the its their his her is are was were".split())
_NUMBER_SIGN = regex(r"\b(?:no\.|nr\.|number) ?(?=\d)", re.IGNORECASE)
# An "m" is as often metres or minutes.
_SCALES = {stem(name): int(scale) for name, scale in words.SCALES.items() if name != "m"}
_SCALED = regex(rf"(?<= )(\d{{1,9}}(?:\.\d+)?) ({'|'.join(_SCALES)})(?= )")
_REFUSED = regex(
    r"\b(?:[wc]ould ?n[o']t|cannot|unable|unsuccessful|without success|did ?n[o']t (?:work|succeed|pass|go through))\b"
)
_KINDS_OF_UPDATE = frozenset({"assign loosely", "rename", "renew", "increase", "decrease", "escalate"})
_IN_SEVERAL_WORDS = {
    "create": regex(r"(?i)\b(?:g[eo]ts?\b.{1,80} (?:in|on)to|ask\w* for|appl\w*\b.{0,40} for)\b"),
    "rename": regex(r"(?i)\bg[ai]ve[sn]?\b.{1,80} name\b"),
}
"""Verbs such as "get" and "give" tell an act only with the words that follow."""
_SHARED_START = 2
_SHORTEST_COMPOUND = 5
# A gap between digits divides two numbers, so neither of these touches one.
_GAP = regex(r"(?<=\D)[- ]|[- ](?=\D)")
_SEAM = regex(r"(?<=\D)(?=.)|(?<=\d)(?=\D)")
_IRREGULAR_STEMS = phrase(" ".join(IRREGULAR)).terms
_ONLY_WORDS = regex(r"[^\W_]+(?:(?:[ -]|(?<=\d)[.,:](?=\d))[^\W_]+)*")


class Searchable:
    """Texts as `Keyword.is_in` takes them. A phrase never runs from one text into the next."""

    __slots__ = ("folded", "texts")

    def __init__(self, *texts: str) -> None:
        self.texts = texts
        self.folded = "\n".join(map(_line, texts))


class Keyword:
    """Matches from the start of a word. Digits match whole, and unspaced scripts anywhere.

    Unless it is `literal`, it also matches other forms of its words, and other spellings of its numbers and dates.
    """

    def __init__(self, text: str, *, literal: bool = False) -> None:
        self.text = text
        self.act = "" if literal else act_named(text)
        self.name = self.act or _line(text)
        # A sentence is the same without its full stop.
        self.folded = self.name.removesuffix(".") if " " in self.name and not literal else self.name
        self._dates = () if literal else read_date(text)
        # Marks such as those of "c++" or "/approve" are part of what is meant.
        is_words = not (literal or self._dates) and _ONLY_WORDS.fullmatch(self.folded)
        self._lemmas = _lemmas(self.folded).partition("\n")[0].strip() if is_words else ""
        solid = _GAP.sub("", self.folded) if is_words and not self.act else ""
        self._solid = solid if solid.isalnum() else ""
        first = self._lemmas.partition(" ")[0]
        is_regular = first.isascii() and first.isalpha() and self.folded.isascii() and first not in _IRREGULAR_STEMS
        self._start = first[:_SHARED_START] if is_regular and self.folded.startswith(first[:_SHARED_START]) else ""

    @property
    def is_a_value(self) -> bool:
        """An id, a number or a quoted name, as opposed to a word for an act or a thing."""
        return not self.act and (self.folded.count(" ") > 1 or any(map(str.isdigit, self.folded)))

    def is_in(self, where: Searchable) -> bool:
        if self.is_written_in(where.folded) or self._is_respelt_in(where.folded):
            return True
        # Other forms of a word begin alike, but for irregular verbs and numbers in words.
        if not self.act and self._start and self._start not in where.folded.replace("-", ""):
            return False
        if self._dates:
            found = (each for date in find_dates(where.folded) for each in date.readings)
            return any(each.agrees_with(self._dates[0]) for each in found)
        if self._lemmas and any(f" {self._lemmas} " in _lemmas(text) for text in where.texts):
            return True
        return bool(self.act) and any(f"{self.act} loosely" in _acts(text) for text in where.texts[:2])

    def _is_respelt_in(self, text: str) -> bool:
        """As one word, as two or with a hyphen: "oncall", "on call" and "on-call"."""
        if len(self._solid) < _SHORTEST_COMPOUND or self._solid not in text.replace("-", "").replace(" ", ""):
            return False
        return re.search(rf"\b{_SEAM.sub('[- ]?', self._solid)}s?\b", text) is not None

    def is_written_in(self, text: str) -> bool:
        word = self.folded
        start = text.find(word)
        while start >= 0:
            end = start + len(word)
            splits_number = word[-1].isdigit() and text[end : end + 1].isdigit()
            if not splits_number and not (start and _joined(text[start - 1], word[0])):
                return True
            start = text.find(word, start + 1)
        return False


def act_named(keyword: str) -> str:
    """The kind of act in "act:save". Empty for any other keyword."""
    kind = keyword.removeprefix(ACT_PREFIX).strip()
    return kind if keyword.startswith(ACT_PREFIX) and kind in ACTS else ""


@lru_cache(maxsize=16384)
def _line(text: str) -> str:
    return " ".join(fold(text).split())


@lru_cache(maxsize=16384)
def _lemmas(text: str) -> str:
    """A line of stems and, if it differs, another with "bay no. 2" as "bay 2" and "86.4k" as 86400."""
    line = _stems(text)
    other = _SCALED.sub(_in_full, _stems(_NUMBER_SIGN.sub("", text)))
    return line if other == line else f"{line}\n{other}"


def _stems(text: str) -> str:
    return f" {' '.join([token for token in phrase(text).tokens if token not in _SKIPPED])} "


def _in_full(scaled: re.Match[str]) -> str:
    return number_token(Decimal(scaled[1]) * _SCALES[scaled[2]])


@lru_cache(maxsize=16384)
def _acts(text: str) -> frozenset[str]:
    """The senses of its verbs. A noun such as "the record" is none, and nor is a denial."""
    clauses = [clause for each in Wording(text).sentences for clause in each.clauses if clause.mood is not Mood.NEGATED]
    senses = frozenset().union(*[clause.verb.senses - _not_meant(clause, clauses) for clause in clauses])
    # What fails is seldom the person, so that verb may follow a long subject: "the first build broke".
    past = [word for clause in clauses for word in clause.said.text.strip(".").split() if is_inflected(word)]
    fails = _REFUSED.search(fold(text)) or "fail loosely" in phrase(" ".join(past)).senses
    if not _KINDS_OF_UPDATE.isdisjoint(senses):
        senses |= {"update loosely"}
    told = " ".join(clause.said.text for clause in clauses)
    senses = senses.union(f"{kind} loosely" for kind, wording in _IN_SEVERAL_WORDS.items() if wording.search(told))
    return senses | {"fail loosely"} if fails else senses


def _not_meant(clause: Clause, clauses: list[Clause]) -> set[str]:
    """ "Added the invoice" may be its save. "Added a note, and ticked a box" and "added 5 chairs" are not."""
    also_enters = not clause.verb.senses.isdisjoint({"create", "update", "book", "enter loosely"})
    is_of_the_whole = len(clause.about) <= 1 and clause is clauses[-1]
    # "Filled" has the stem of "filed", and "filed under travel" only picks a category.
    only_enters = clause.verb.text.startswith("fill") or "under" in clause.said.tokens
    hands_in = "handed in" in clause.verb.senses and not only_enters
    is_a_save = is_of_the_whole or clause.clicked or hands_in
    return {"save loosely"} if also_enters and not is_a_save else set()


def _joined(before: str, first: str) -> bool:
    if first.isdigit():
        return before.isdigit()
    return first.isalpha() and before.isalpha() and not UNSPACED_LETTER.search(before + first)
