"""How a step or an intent is worded: its sentences, quotations and names, and what it says was done."""

from functools import lru_cache
from itertools import groupby, pairwise, repeat

from msgspec import Struct

from recreplay_core.patterns import regex
from recreplay_core.scoring.language.clauses import QUOTATION, Clause, clauses_of
from recreplay_core.scoring.language.heads import Mood
from recreplay_core.scoring.language.phrases import FOREIGN, Phrase, joined, looks_foreign
from recreplay_core.scoring.language.tokens import FUNCTION
from recreplay_core.scoring.language.verb_forms import is_inflected

QUOTED = "“”"
"""What stands in prose for a quotation."""
LONGEST_RUN = 7
"""Words in a row, with no "the" or comma, that a sentence can still have."""

_GAP = r" +(?![a-z\d])"
# Each alternative begins with one fixed character, which Python skips to. Only a quotation matches a group.
_QUOTATION_OR_END = regex(rf"{QUOTATION.pattern}|\n|!{_GAP}|\?{_GAP}|\.(?<!\.\w\.)(?<!\b[A-Z][a-z]\.){_GAP}")
_NAME = regex(r" (?<=[\w,:] )((?:[A-Z][a-z]+){1,3}(?: [A-Z][a-z]+)*)\b")
_BREAK = regex(r"[,;:()“”\n>→|—–]|\.(?!\S)|['’]s ")
_JOINERS = FUNCTION | FOREIGN


class Sentence(Struct, frozen=True, gc=False, eq=False):
    said: Phrase
    prose: str
    """The text with a mark in the place of each quotation."""
    clauses: list[Clause]
    is_title: bool
    has_foreign_words: bool
    runs: list[list[str]]
    """Long rows of words with nothing that makes a sentence of them: no "the" and no comma."""

    @property
    def names(self) -> list[str]:
        """Runs of capitalised words inside it. A Title In This Style has none."""
        is_heading = self.is_title and all(word in FUNCTION or not word.islower() for word in self.prose.split())
        return [] if is_heading else _NAME.findall(self.prose)

    @property
    def englishness(self) -> float:
        """Below zero where the prose has more signs of another language."""
        said = self.prose.lower().split()
        english = sum(word in FUNCTION or word.endswith("ed") for word in said if len(word) > 1)
        return english - sum(map(looks_foreign, said)) / 2


class Wording:
    """A title and its detail."""

    __slots__ = ("said", "sentences")

    def __init__(self, title: str, detail: str = "", sentences: list[Sentence] | None = None) -> None:
        """Give its `sentences` if they have been read."""
        self.sentences = sentences or [sentence(text, is_title) for text, is_title in sentence_texts(title, detail)]
        self.said = joined(f"{title}\n{detail}", [each.said for each in self.sentences])

    @property
    def prose(self) -> str:
        return "\n".join([each.prose for each in self.sentences])

    @property
    def quotations(self) -> list[str]:
        return [quoted for each in self.sentences if QUOTED in each.prose for quoted in quotations(each.said.text)]

    @property
    def clauses(self) -> list[Clause]:
        """Those that have a verb and do not deny it."""
        clauses = [clause for each in self.sentences for clause in each.clauses]
        return [clause for clause in clauses if clause.verb.text and clause.mood is not Mood.NEGATED]

    @property
    def verbs(self) -> frozenset[str]:
        """The senses of what it says was done."""
        return frozenset().union(*[clause.verb.senses for clause in self.clauses if not clause.clicked])

    @property
    def is_routine(self) -> bool:
        """Whether it only looks and enters. Any other verb might be a free way of telling a key action."""
        done = [clause for clause in self.clauses if clause.mood is Mood.DONE]
        # A title with no verb that we know is no sign of routine.
        return all(clause.is_routine for clause in done) and (bool(done) or not self.clauses)


@lru_cache(maxsize=4096)
def sentence(text: str, is_title: bool) -> Sentence:
    prose = QUOTATION.sub(QUOTED, text)
    # The full stop keeps a value at the end of one sentence apart from a label at the start of the next.
    clauses = clauses_of(text if text.endswith(".") else f"{text}.", is_title=is_title)
    said = joined(text, [clause.said for clause in clauses])
    return Sentence(said, prose, clauses, is_title, looks_foreign(prose.replace(QUOTED, "")), _runs(prose, is_title))


def quotations(text: str) -> list[str]:
    return [found[found.lastindex or 0] for found in QUOTATION.finditer(text)]


@lru_cache(maxsize=256)
def sentence_texts(title: str, detail: str) -> list[tuple[str, bool]]:
    """Each sentence, and whether it is of the title."""
    return [*zip(_split(title), repeat(True)), *zip(_split(detail), repeat(False))]


def _split(text: str) -> list[str]:
    if ". " not in text and "\n" not in text:
        return [text.strip()] if text.strip() else []
    ends = [found.end() for found in _QUOTATION_OR_END.finditer(text) if not found.lastindex]
    return [piece for start, end in pairwise([0, *ends, len(text)]) if (piece := text[start:end].strip())]


def _runs(prose: str, is_title: bool) -> list[list[str]]:
    if prose.count(" ") < LONGEST_RUN:
        return []
    prose = prose.lower()
    is_sentence = is_inflected(prose.partition(" ")[0]) or QUOTED in prose or not _JOINERS.isdisjoint(prose.split())
    parts = _BREAK.split(prose) if is_sentence or not is_title else [prose]
    said = (groupby(part.split(), _JOINERS.__contains__) for part in parts if part.count(" ") >= LONGEST_RUN)
    runs = (list(run) for part in said for joins, run in part if not joins)
    return [run for run in runs if len(run) > LONGEST_RUN]
