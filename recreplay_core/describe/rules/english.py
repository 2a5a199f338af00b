"""The little grammar that the rules need."""

import re
from collections.abc import Sequence

from recreplay_core.describe.rules import words
from recreplay_core.text import one_line

_WORD = re.compile(r"[^\W_]+")
_UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")


def past(verb: str) -> str:
    if verb in words.IRREGULAR_PAST:
        return words.IRREGULAR_PAST[verb]
    return re.sub(r"(?<=[^aeiou])y$", "i", _stem(verb)) + "ed"


def _stem(verb: str) -> str:
    return verb + verb[-1] if verb in words.DOUBLING else verb.removesuffix("e")


PAST_TO_BASE = {past(verb): verb for verb in words.VERBS}
ANY_TO_BASE = PAST_TO_BASE | {form: verb for verb in words.VERBS for form in (verb, _stem(verb) + "ing")}


def quoted(text: str, limit: int = 60) -> str:
    return f"“{one_line(text[: limit * 4], limit)}”"


def listed(items: Sequence[str], last: str = "and") -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} {last} {items[-1]}" if items else ""


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def lowered(phrase: str) -> str:
    """A label as it reads inside a sentence: "Bill" loses its capital, but "PDF" and "Harbor Paper" keep theirs."""
    return phrase.lower() if phrase[1:].islower() else phrase


def with_article(noun: str) -> str:
    if (noun.endswith("s") and not noun.endswith(("ss", "us"))) or noun in words.UNCOUNTED:
        return noun
    return f"{'an' if noun[:1].lower() in 'aeio' else 'a'} {noun}"


def counted(count: int, noun: str) -> str:
    number = words.NUMBERS[count] if count < len(words.NUMBERS) else f"{count:,}"
    if count == 1 or noun.endswith("s"):
        return f"{number} {noun}"
    return f"{number} {re.sub(r'(?<=[^aeiou])y$', 'ie', noun)}{'es' if noun.endswith(('ch', 'sh', 'x')) else 's'}"


def ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def is_wordy(text: str) -> bool:
    return sum(map(str.isalnum, text[:100])) > 1


def has_unspaced_script(text: str) -> bool:
    return not text.isascii() and bool(_UNSPACED.search(text))


def topic_words(text: str) -> set[str]:
    """What two texts share when they are about the same thing. Unspaced scripts give pairs of characters."""
    text = text.casefold()
    found = {word.removesuffix("s")[:7] for word in _WORD.findall(text) if len(word) > 2 and word not in words.COMMON}
    if not text.isascii():
        found.update(run[start : start + 2] for run in _UNSPACED.findall(text) for start in range(len(run) - 1))
    return found
