"""What the recording calls its ids and commands by: "Ticket 5117", "branch release-1.5.0", "git push origin"."""

from collections.abc import Iterator
from functools import cached_property

from recreplay_core.patterns import regex
from recreplay_core.scoring.evidence.index import Evidence
from recreplay_core.scoring.language.phrases import GENERIC
from recreplay_core.scoring.language.tokens import FUNCTION, stem

_NOUN_AND_ID = regex(
    r"""\b([A-Za-z]{3,})(?: number| no\.| named)?:? ["“'`#]?"""
    r"""(?!\d+[.,]\d+\b(?!\.\d))((?=[\w.-]*[\d_])\w[\w.-]{2,60}\w)"""
)


def named_ids(text: str) -> Iterator[tuple[str, str]]:
    """Each id with the stem of the word before it. An amount is no id."""
    for noun, name in _NOUN_AND_ID.findall(text):
        if (term := stem(noun.lower())) not in FUNCTION and term not in GENERIC:
            yield term, name.lower()


class Naming:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    def ids_of(self, noun: str) -> dict[str, str]:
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
        return lines

    @cached_property
    def command_words(self) -> frozenset[str]:
        lines = [line for lines in self.command_lines.values() for line in lines]
        return frozenset(word.removeprefix("./").removesuffix(".sh") for line in lines for word in line)
