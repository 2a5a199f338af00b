"""The little grammar that descriptions and skills need."""

import re
from collections.abc import Iterable, Sequence

from recreplay_core.patterns import regex
from recreplay_core.text import one_line

_NUMBERS = "no one two three four five six seven eight nine ten".split()
_UNCOUNTED = frozenset("access data feedback help information leave mail money payroll software support time".split())
# The lemmatisers that know these take a quarter of a second to load.
IRREGULAR = {
    "sent": "send", "paid": "pay", "bought": "buy", "sold": "sell", "ran": "run", "reran": "rerun", "wrote": "write",
    "written": "write", "overwrote": "overwrite", "chose": "choose", "chosen": "choose", "took": "take", "made": "make",
    "gave": "give", "went": "go", "got": "get", "found": "find", "began": "begin", "built": "build", "saw": "see",
    "kept": "keep", "left": "leave", "undid": "undo", "undone": "undo", "withdrew": "withdraw",
    "threw": "throw", "told": "tell", "broke": "break", "held": "hold", "brought": "bring", "said": "say", "hit": "hit",
    "set": "set", "put": "put", "read": "read", "reset": "reset", "shut": "shut", "cut": "cut", "tried": "try",
    "goes": "go", "taken": "take", "given": "give", "spun": "spin", "dug": "dig", "drew": "draw", "lent": "lend",
}  # fmt: skip
_ENDING = regex(r"(?<=...)(?:ing|(?<!e)ed|(?<![su])s)$")
_NOUN_ENDING = regex(r"(?:(?<=...)ment|(?<=....)ion|(?<=.....)al)$")
# By its sound: "an update" and "an hour", but "a user" and "a unit".
_STARTS_WITH_A_VOWEL = regex(r"(?!u[bcfklnrst][aeiou](?![mn]\w)|eu|one\b)[aeiou]|hour|honest", re.IGNORECASE)


def quoted(text: str, limit: int = 60) -> str:
    is_tidy = len(text) <= limit and text.isprintable() and "  " not in text
    return f"“{text.strip() if is_tidy else one_line(text[: limit * 4], limit)}”"


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def singular(noun: str) -> str:
    from inflection import singularize

    return noun if noun.rpartition(" ")[2] in _UNCOUNTED else singularize(noun)


def plural_of(noun: str) -> str:
    from inflection import pluralize

    return noun if noun.rpartition(" ")[2] in _UNCOUNTED else pluralize(noun)


def stem(word: str) -> str:
    """Equal for the forms of one word in lower case: "pay", "paid", "paying" and "payment"."""
    word = IRREGULAR.get(word, word)
    if word.endswith(("ing", "ed", "s")):
        word = _ENDING.sub("", word)
    if word.endswith(("ment", "ion", "al")):
        word = _NOUN_ENDING.sub("", word)
    while len(word) > 3 and (word[-1] in "eiy" or word[-1] == word[-2]):
        word = word[:-1]
    return word.removesuffix("at") if len(word) > 5 else word


def plain_form(word: str, verbs: Iterable[str]) -> str:
    """Which of the verbs it is a form of. Empty if none."""
    root = stem(word)
    alike = (verb for verb in verbs if verb[0] == root[:1] and stem(verb) == root)
    # "Filling" and "filing" have one stem.
    return max(alike, key=lambda verb: (word.startswith(verb), verb.endswith("e")), default="")


def is_past(word: str) -> bool:
    return word.endswith("ed") or IRREGULAR.get(word, word) != word


def with_article(noun: str) -> str:
    """Plurals and nouns that are not counted take none."""
    if plural_of(noun) == noun:
        return noun
    return f"{'an' if _STARTS_WITH_A_VOWEL.match(noun) else 'a'} {noun}"


def counted(count: int, noun: str) -> str:
    """Such as "three vendors"."""
    number = _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"
    return f"{number} {noun if count == 1 else plural_of(noun)}"
