"""The words that stand together in the recording: "Ticket 5117", "New bill", "git push origin", "no need"."""

from functools import cached_property, lru_cache
from itertools import chain, pairwise

from recreplay_core.patterns import regex
from recreplay_core.scoring.evidence.index import REMEMBERED, Evidence
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.language.phrases import GENERIC, phrase, stems, word_pairs
from recreplay_core.scoring.language.tokens import FUNCTION, stem

_NOUN_AND_ID = regex(
    r"""\b([A-Za-z]{3,}+)(?: number| no\.| named)?:? ["“'`#]?"""
    r"""(?!\d+[.,]\d+\b(?!\.\d))((?=[\w.-]*?[\d_])\w[\w.-]{2,60}\w)"""
)
_DENIED_VERB = regex(r"(?:\b[Nn]o need to|not|n['’]t)(?: (?:need|have) to| be)? ([a-z]{3,})")
_IN_AN_ID = regex(r"[\d_]")
_IN_SENTENCES = frozenset({"typed", "copy", "selected", "speech", "marker", "message"})
_IS_NEW = {
    **dict.fromkeys(stems("new add create schedule log"), True),
    **dict.fromkeys(stems("edit change update"), False),
}
_SHORTEST_SENTENCE = 4


@lru_cache(maxsize=1024)
def named_ids(text: str) -> list[tuple[str, str]]:
    """Each id with the stem of the word before it. An amount is no id."""
    found = _NOUN_AND_ID.findall(text) if _IN_AN_ID.search(text) else []
    named = [(stem(noun.lower()), name.lower()) for noun, name in found]
    return [(term, name) for term, name in named if term not in FUNCTION and term not in GENERIC]


class Naming:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self.ids_of = lru_cache(REMEMBERED)(self._ids_of)

    def _ids_of(self, noun: str) -> dict[str, str]:
        """By each id that follows the word, the text in which it does."""
        texts = (text for moment in self._evidence.moments_with(noun) for text in moment.texts)
        return {name: text for text in texts for term, name in named_ids(text) if term == noun}

    @cached_property
    def command_lines(self) -> dict[str, list[list[str]]]:
        """By program, the words of each different line that ran it."""
        lines: dict[str, list[list[str]]] = {}
        for line in dict.fromkeys(moment.value for moment in self._evidence.moments if moment.kind == "command"):
            if words := line.split():
                lines.setdefault(words[0], []).append(words)
        # A program may also be run by another, as under sudo.
        for words in [words for own in lines.values() for words in own]:
            for program in lines.keys() & set(words[1:]) - {words[0]}:
                lines[program].append(words)
        return lines

    @cached_property
    def command_words(self) -> frozenset[str]:
        lines = [line for lines in self.command_lines.values() for line in lines]
        return frozenset(word.removeprefix("./").removesuffix(".sh") for line in lines for word in line)

    @cached_property
    def listed_names(self) -> frozenset[str]:
        """What commands were given after their subcommand, and what begins a line of their output."""
        given = (word for lines in self.command_lines.values() for line in lines for word in line[2:])
        lines = (line for moment in self._evidence.moments for line in moment.report.splitlines())
        listed = (word for line in lines for word in line.split()[:1])
        return frozenset(part for word in chain(given, listed) for part in (word, *word.split("/")))

    @cached_property
    def subjects(self) -> dict[str, dict[bool, Moment]]:
        """By a kind of record, where a control or title calls one new (true), and where it changes one (false)."""
        subjects: dict[str, dict[bool, Moment]] = {}
        for moment in self._evidence.moments:
            for verb, noun in pairwise(_words_of_a_heading(moment)):
                if verb in _IS_NEW:
                    subjects.setdefault(noun, {}).setdefault(_IS_NEW[verb], moment)
        return subjects

    @cached_property
    def sayings(self) -> dict[tuple[str, str], dict[bool, Moment]]:
        """By two words in a row of what was written or said, where they stand with and without a "not"."""
        sayings: dict[tuple[str, str], dict[bool, Moment]] = {}
        for moment in self._evidence.moments:
            if moment.kind in _IN_SENTENCES and moment.value.count(" ") >= _SHORTEST_SENTENCE - 1:
                for pair, is_denied in word_pairs(phrase(moment.value)):
                    sayings.setdefault(pair, {}).setdefault(is_denied, moment)
        return sayings

    @cached_property
    def denied_verbs(self) -> dict[str, tuple[Moment, str]]:
        """By a verb that a text has only after "no need to", "do not" or "cannot", where and in what text."""
        moments = (each for each in self._evidence.moments if each.kind in _IN_SENTENCES or each.answers_a_dialog)
        return {
            verb: (moment, text)
            for moment in moments
            for text in moment.texts
            for verb in map(stem, _DENIED_VERB.findall(text))
            if phrase(text).tokens.count(verb) == 1
        }


def _words_of_a_heading(moment: Moment) -> list[str]:
    said = phrase(moment.label).tokens if moment.kind in ("click", "window") else ()
    return (
        [] if _IS_NEW.keys().isdisjoint(said) else [token for token in said if token not in ("a", "an", "the", "this")]
    )
