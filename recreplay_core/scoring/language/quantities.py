"""The numbers in a text, each with what is written beside it: its sign, currency, unit and the thing counted."""

import re
from functools import lru_cache

from msgspec import Struct

from recreplay_core.patterns import regex
from recreplay_core.recording.amounts import CURRENCIES, Amount, find_amounts
from recreplay_core.recording.dates import find_dates, find_times
from recreplay_core.scoring.language import words
from recreplay_core.scoring.language.tokens import FUNCTION, fold, number_token, replaced

UNITS = {
    name: (measure, unit.partition("|")[0])
    for measure, units in words.UNITS.items()
    for unit in units.split()
    for name in unit.split("|")
}
"""By any name of a unit, what it measures and its first name."""

# "One" is as often a pronoun, and "single" an adjective.
_NUMBER_WORDS = [word for word in words.NUMBERS if word not in ("one", "single", "hundred", "dozen", "twice")]
_NUMBER_WORD = regex(rf"\b({'|'.join(_NUMBER_WORDS)})(?:[- ](one|two|three|four|five|six|seven|eight|nine|dozen))?\b")
_DIGIT = regex(r"\d")
_PLACEHOLDER = regex(r"\[[a-z_]+_\d+\]")
_INSIDE_AN_ID = regex(r"(?:[a-z_/]|[a-z]-)$")
_AFTER = regex(
    r"(?P<id>[a-z]+\d)?[ -]?(?:working |business )?"
    r"(?P<unit>%|(?!(?:a|per|each|every) )[a-z]+|万|か月|ヶ月|時間|[分日週年])?"
    r"(?: ?(?:a |per |each |every |/ ?)(?P<period>[a-z]+))?"
)
_WORDS_AFTER = regex(r"(?:[ -][a-z]+){1,3}")
_LABEL_WORD = regex(r"[a-z]+|\S")
_NEAR = 30


class Quantity(Struct, frozen=True, gc=False):
    text: str
    numbers: tuple[str, ...]
    """The token of each reading."""
    negative: bool
    currency: str
    unit: str
    """The next word, which `UNITS` may not know."""
    period: str
    """The unit of time in "$49 a month"."""
    before: str
    """The word before, or "#"."""
    counted: str
    """The plural that follows a whole number, as in "24 pending timesheets"."""


@lru_cache(maxsize=4096)
def quantities_in(text: str) -> list[Quantity]:
    """Numbers in words are included. The digits of dates, times and ids are not."""
    text = _NUMBER_WORD.sub(_in_digits, fold(text))
    if not _DIGIT.search(text):
        return []
    text = replaced(text, [(start, end, " ; ") for start, end, _ in find_times(text)])
    text = replaced(text, [(start, end, " ; ") for start, end, _ in find_dates(text)])
    text = _PLACEHOLDER.sub(";", text)
    return [quantity for amount in find_amounts(text) if (quantity := _quantity(text, amount))]


def unit_named(word: str) -> tuple[str, str] | None:
    return UNITS.get(word) or UNITS.get(word.removesuffix("s"))


@lru_cache(maxsize=1024)
def with_label(quantity: Quantity, label: str) -> Quantity:
    """A bare number with the unit or currency that its field's label gives, as in "Useful life (years)"."""
    said = _LABEL_WORD.findall(fold(label))
    unit = quantity.unit or next((word for word in said if (len(word) > 1 and unit_named(word)) or word == "%"), "")
    currency = quantity.currency or next((CURRENCIES[word] for word in said if word in CURRENCIES), "")
    return Quantity(quantity.text, quantity.numbers, quantity.negative, currency, unit, quantity.period, "", "")


def _in_digits(found: re.Match[str]) -> str:
    tens, ones = words.NUMBERS[found[1]], words.NUMBERS.get(found[2] or "", 0)
    if found[2] == "dozen":
        return str(tens * ones)
    return str(tens + ones) if tens >= 20 or not ones else f"{tens} {ones}"


def _quantity(text: str, amount: Amount) -> Quantity | None:
    head, after = text[max(0, amount.start - _NEAR) : amount.start], _AFTER.match(text, amount.end)
    if not after or after["id"] or (text[amount.start].isdecimal() and _INSIDE_AN_ID.search(head[-3:])):
        return None
    unit = after["unit"] or ""
    # A sum of money "monthly" is one "a month".
    known = unit_named(after["period"] or (unit if amount.currency else ""))
    numbers = tuple(map(number_token, amount.readings))
    before = "#" if head.endswith("#") else "".join(head.split()[-1:])
    negative = amount.readings[0] < 0 or before in ("minus", "negative")
    counted = "" if amount.currency or "." in numbers[0] or before == "#" else _plural_after(text, amount.end)
    return Quantity(
        text[amount.start : amount.end],
        numbers,
        negative,
        amount.currency,
        unit,
        known[1] if known else "",
        before,
        counted,
    )


def _plural_after(text: str, end: int) -> str:
    found = _WORDS_AFTER.match(text, end)
    for word in found[0].replace("-", " ").split() if found else ():
        if word in FUNCTION and word != "more":
            break
        if word.endswith("s") or word == "people":
            return word
    return ""
