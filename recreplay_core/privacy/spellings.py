"""The other ways in which a known value may be written."""

import base64
import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import quote_plus

from recreplay_core.patterns import regex
from recreplay_core.privacy.findings import ADDRESS, BIRTH_DATE, CODE, EMAIL, NUMBERS, PASSWORD, SECRET
from recreplay_core.privacy.looks import is_postal, is_unusual
from recreplay_core.recording.dates import read_date

LAYOUT = regex(r"[ ./()+-]")
_MONTHS = "January February March April May June July August September October November December".split()
_LONGEST_ENCODED = 200


def identity(kind: str, value: str) -> str:
    """Equal for the ways in which one value is written."""
    if kind == EMAIL:
        return value.lower()
    return LAYOUT.sub("", value).upper() if kind in NUMBERS or kind == CODE else value


def other_spellings(kind: str, value: str) -> Iterator[str]:
    yield identity(kind, value)
    if " " in value:
        yield from (quote_plus(value), value.replace(" ", "+"))
    if kind in (PASSWORD, SECRET, CODE):
        # A password that was taken to the end of its line may have been only the first word, or one of a list.
        yield from map(str.strip, value.split("\n")) if "\n" in value else filter(is_unusual, value.split()[:1])
    if kind in (PASSWORD, SECRET) and len(value) <= _LONGEST_ENCODED:
        yield from _in_base64(value)
    elif kind == ADDRESS:
        yield from filter(is_postal, re.split("[,\n]", value)[:1])
    elif kind == BIRTH_DATE:
        yield from _as_dates(value)


def _in_base64(value: str) -> Iterator[str]:
    """Clusters keep their secrets so, and `echo` adds a line break."""
    yield from (base64.b64encode(text.encode()).decode() for text in (value, f"{value}\n"))
    with suppress(ValueError):
        plain = base64.b64decode(value, validate=True).decode("ascii").strip()
        if plain.isprintable():
            yield plain


def _as_dates(value: str) -> Iterator[str]:
    """A picker, the field and the saved page each write a date in their own way."""
    for year, month, day in read_date(value):
        if year is not None:
            yield from (f"{year}{mark}{month:02}{mark}{day:02}" for mark in "-/")
            yield from (f"{day:02}{mark}{month:02}{mark}{year}" for mark in "./-")
            yield f"{month:02}/{day:02}/{year}"
            for name in (_MONTHS[month - 1], _MONTHS[month - 1][:3]):
                yield from (f"{day} {name} {year}", f"{name} {day}, {year}")
