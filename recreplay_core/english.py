"""The little grammar that descriptions and skills need."""

import re
from collections.abc import Sequence

from recreplay_core.patterns import regex
from recreplay_core.text import one_line

_NUMBERS = "no one two three four five six seven eight nine ten".split()
_UNCOUNTED = frozenset("access data feedback help information leave mail money payroll software support time".split())
# A stemmer knows only endings. The lemmatisers that know these take a quarter of a second to load.
_IRREGULAR = {
    "built": "build", "bought": "buy", "chose": "choose", "found": "find", "got": "get",
    "gave": "give", "ran": "run", "made": "make", "paid": "pay", "reran": "rerun", "sent": "send",
    "took": "take", "told": "tell", "wrote": "write",
}  # fmt: skip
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


def verb_stem(word: str) -> str:
    """Equal for the forms of one verb: "copy", "copied" and "copying"."""
    from Stemmer import Stemmer  # type: ignore[import-not-found]

    return str(Stemmer("english").stemWord(_IRREGULAR.get(word, word)))


def is_past(word: str) -> bool:
    return word.endswith("ed") or word in _IRREGULAR


def with_article(noun: str) -> str:
    """Plurals and nouns that are not counted take none."""
    if plural_of(noun) == noun:
        return noun
    return f"{'an' if _STARTS_WITH_A_VOWEL.match(noun) else 'a'} {noun}"


def counted(count: int, noun: str) -> str:
    """Such as "three vendors"."""
    number = _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"
    return f"{number} {noun if count == 1 else plural_of(noun)}"
