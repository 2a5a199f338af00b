"""Numbers and sums of money as people write them. A spelling that can be read two ways has two readings."""

import re
from decimal import Decimal
from typing import NamedTuple

from recreplay_core.patterns import regex

_CURRENCY_NAMES = {
    "$": "$ us$ usd dollar dollars cad aud nzd",
    "€": "€ eur euro euros",
    "£": "£ gbp pound pounds sterling",
    "¥": "¥ ￥ jpy yen 円 cny yuan 元",
    "₹": "₹ inr rupee rupees",
    "₩": "₩ krw 원",
    "CHF": "chf franc francs",
}
CURRENCIES = {name: sign for sign, names in _CURRENCY_NAMES.items() for name in names.split()}
"""By a currency's sign, code or name in lower case, its sign. Currencies that share a sign are not told apart."""

_SIGNS = "$€£¥￥₹₩"
_NAMES = "|".join(sorted(map(re.escape, CURRENCIES), key=len, reverse=True))
_CODES = "|".join(name for name in CURRENCIES if len(name) == 3 and name.isalpha())
_COUNTRIES = "us|american|canadian|australian|british|swiss|japanese|chinese|indian"
_DIGITS = r"\d+(?:[.,'’]\d+)*"
_SPACED = r"\d{1,3}(?:\s\d{3})+"
# In running text "3 100" may be two numbers, so an ordinary space groups digits only in a clear sum of money.
_SPACED_IN_TEXT = rf"\d{{1,3}}(?:[\u00a0\u202f\u2009]\d{{3}})+(?:[.,]\d+)?|{_SPACED}(?:,\d\d\b|(?=\s?[{_SIGNS}](?!\d)))"


def _pattern(digits: str, ahead: str = "") -> re.Pattern[str]:
    return regex(
        rf"{ahead}(?P<minus>(?<![\w)%/-])[-−])?(?:(?P<before>[{_SIGNS}]|\bus\$|\b(?:{_CODES}))\s?(?P<late>[-−])?)?"
        rf"(?<![\d.])(?P<digits>{digits})(?:\s?(?:(?:{_COUNTRIES})\s)?(?P<after>{_NAMES})(?![a-z\d]))?",
        re.IGNORECASE,
    )


# An amount's digits begin within seven characters, as in "-usd -5". Looking for one first saves most of the search.
_IN_TEXT = _pattern(f"{_SPACED_IN_TEXT}|{_DIGITS}", ahead=r"(?=\D{0,6}+\d)")
_WHOLE = _pattern(rf"{_SPACED}(?:[.,]\d+)?|{_DIGITS}|[.,]\d+")
_GROUPED = regex(
    # The first form is India's lakh: 12,34,567.
    r"(?P<whole>[1-9]\d?(?:,\d\d)+,\d{3}|[1-9]\d{0,2}(?P<mark>[.,'’\s])\d{3}(?:(?P=mark)\d{3})*)"
    r"(?:(?!(?P=mark))[.,](?P<fraction>\d+))?"
)
_UNGROUPED = regex(r"(\d*)(?:[.,](\d+))?")
_NOT_DIGIT = regex(r"\D")


class Amount(NamedTuple):
    start: int
    end: int
    readings: tuple[Decimal, ...]
    """Two for 1,240 and 1.240, where the mark may group thousands or begin a fraction. The grouped one is first."""
    currency: str = ""
    """A value of `CURRENCIES`, if one is written beside the number."""


def find_amounts(text: str) -> list[Amount]:
    """Every number in the text, with its sign and currency. A version such as 1.2.3 is none."""
    return [amount for match in _IN_TEXT.finditer(text) if (amount := _amount(match))]


def read_amount(text: str) -> Amount | None:
    """The amount, if the whole text is one. An accountant's (250.00) is negative."""
    text = text.strip().removeprefix("+")
    if text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1]}"
    match = _WHOLE.fullmatch(text)
    return _amount(match) if match else None


def read_digits(digits: str) -> tuple[Decimal, ...]:
    """The readings of digits with their marks, and no sign or currency."""
    if digits.isdecimal():
        return (Decimal(digits),)
    readings = []
    if grouped := _GROUPED.fullmatch(digits):
        readings.append(Decimal(f"{_NOT_DIGIT.sub('', grouped['whole'])}.{grouped['fraction'] or ''}"))
    if digits and (plain := _UNGROUPED.fullmatch(digits)):
        readings.append(Decimal(f"{plain[1] or 0}.{plain[2] or ''}"))
    return tuple(readings)


def _amount(match: re.Match[str]) -> Amount | None:
    if not (readings := read_digits(match["digits"])):
        return None
    if match["minus"] or match["late"]:
        readings = tuple(reading.copy_negate() for reading in readings)
    currency = CURRENCIES.get((match["before"] or match["after"] or "").casefold(), "")
    return Amount(*match.span(), readings, currency)
