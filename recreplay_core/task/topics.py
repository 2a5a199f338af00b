"""Whether two texts are about the same thing."""

from itertools import pairwise

from recreplay_core.english import stem
from recreplay_core.patterns import regex
from recreplay_core.recording.edits import has_unspaced_script

_WORD = regex(r"[^\W_]{3,}")
_LETTERS = regex(r"[^\W\d_]+")
_COMMON = frozenset(
    """about and are but can com edit edited example for from has have home html http https index inbox into its main
    new not org our page that the their this untitled was were what when where will with www you your app best how
    und der die das les des pour los las del""".split()
)


def topic_words(text: str) -> set[str]:
    """The stems of its uncommon words. Scripts without spaces give pairs of characters."""
    text = text.casefold()
    found = {stem(word) for word in _WORD.findall(text) if word not in _COMMON}
    if not text.isascii():
        found.update(a + b for a, b in pairwise(text) if has_unspaced_script(a) and has_unspaced_script(b))
    return found


def whole_words(text: str) -> set[str]:
    """Unlike a stem, "Weed" is not "Weeded". A plural counts as its singular."""
    return {word.removesuffix("s") for word in _LETTERS.findall(text[:300].casefold())}


def are_related(one: str, other: str) -> bool:
    return not topic_words(one[:300]).isdisjoint(topic_words(other[:300]))
