"""Dates and times of day as people write them. A spelling that can be read two ways has two readings."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from recreplay_core.patterns import regex

_MONTH_NAMES = (
    "january jan januar jänner janvier janv enero ene janeiro gennaio januari",
    "february feb februar février fevrier févr febrero fevereiro febbraio februari",
    "march mar märz marz mär mars marzo março marco maart",
    "april apr avril avr abril abr aprile",
    "may mai mayo maio maggio mei",
    "june jun juni juin junio junho giugno",
    "july jul juli juillet juil julio julho luglio",
    "august aug août aout agosto augustus",
    "september sep sept septembre septiembre setembro settembre",
    "october oct oktober okt octobre octubre outubro ottobre",
    "november nov novembre noviembre novembro",
    "december dec dezember dez décembre decembre déc diciembre dic dezembro dicembre",
)
MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
"""By a month's name or abbreviation in lower case, its number."""
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

_LEAP_YEAR = 2000
_WORD = r"[^\W\d_]{3,10}"
_YEAR = r"(?:19|20)\d\d"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|º)?"
_THEN_YEAR = rf"(?:\.?,?(?:\s|\sde\s|-)(?P<year>{_YEAR})(?!\d))?"
_SPELLINGS = tuple(
    regex(spelling, re.IGNORECASE)
    for spelling in (
        rf"(?<![\d.])(?<!\d-)(?P<year>{_YEAR})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
        rf"(?<![\w./-])(?P<one>\d\d?)(?P<mark>[-/.])(?P<other>\d\d?)(?P=mark)(?P<year>{_YEAR})(?![\d/])",
        # Without a whole year only slashes make a date: 1.2.26 is a version, and "3/5 tests" a share.
        r"(?<![\w./-])(?P<one>\d\d?)/(?P<other>\d\d?)(?:/(?P<year>\d\d)|(?! [a-z]{3,}(?:s|ed)\b))(?![\d/])",
        rf"(?<![\w:.]){_DAY}\.?[\s-](?:of\s|de\s)?(?P<name>{_WORD})\b{_THEN_YEAR}",
        rf"\b(?P<name>{_WORD})\.?\s(?:the\s)?{_DAY}\b(?![:.,]\d){_THEN_YEAR}",
        rf"(?:(?P<year>{_YEAR})\s?[年년]\s?)?(?P<month>\d\d?)\s?[月월]\s?(?P<day>\d\d?)\s?[日일]",
    )
)
_TIME = regex(
    r"(?<![\d:.])(?P<hour>\d\d?)"
    r"(?::(?P<minute>\d\d)(?::\d\d)?(?!\d)|(?:\.(?P<dotted>\d\d))?(?=\s?[ap]\.?m\b))"
    r"(?:\s?(?P<half>[ap])\.?m\b)?",
    re.IGNORECASE,
)
SHORT_NUMBER = regex(r"\d(?<!\d\d)\d?(?!\d)")
"""Every date and time has a number of one or two digits."""
_WEEKDAY_FIRST = regex(rf"^(?:{'|'.join(day[:3] for day in WEEKDAYS)})[a-z]*\.?,?\s+", re.IGNORECASE)


class Date(NamedTuple):
    year: int | None
    month: int
    day: int

    def agrees_with(self, other: "Date") -> bool:
        """A date without a year agrees with that day of any year."""
        same_year = self.year == other.year or None in (self.year, other.year)
        return same_year and (self.month, self.day) == (other.month, other.day)


class Time(NamedTuple):
    hour: int
    """From 0 to 23."""
    minute: int


class FoundDate(NamedTuple):
    start: int
    end: int
    readings: tuple[Date, ...]
    """Two for 09/10/2026, with the day-first one first."""


class FoundTime(NamedTuple):
    start: int
    end: int
    readings: tuple[Time, ...]
    """Two for 9:30, with the morning first. One for 09:30, 21:30 and 9:30 pm."""


def find_dates(text: str) -> list[FoundDate]:
    """Every date in the text, from left to right."""
    if not SHORT_NUMBER.search(text):
        return []
    taken: set[int] = set()
    found = []
    for spelling in _SPELLINGS:
        for match in spelling.finditer(text):
            if (readings := tuple(_readings(match))) and taken.isdisjoint(span := range(*match.span())):
                taken.update(span)
                found.append(FoundDate(*match.span(), readings))
    return sorted(found)


def read_date(text: str) -> tuple[Date, ...]:
    """The readings of a text that is one date, perhaps after its weekday. Empty for any other text."""
    text = _WEEKDAY_FIRST.sub("", text.strip())
    return next((found.readings for found in find_dates(text) if found[:2] == (0, len(text))), ())


def find_times(text: str) -> list[FoundTime]:
    """Every time of day in the text. Seconds are left out."""
    if not SHORT_NUMBER.search(text):
        return []
    found = (FoundTime(*match.span(), _time_readings(match)) for match in _TIME.finditer(text))
    return [time for time in found if time.readings]


def read_time(text: str) -> tuple[Time, ...]:
    """The readings of a text that is one time of day. Empty for any other text."""
    match = _TIME.fullmatch(text.strip().removesuffix("."))
    return _time_readings(match) if match else ()


def _readings(match: re.Match[str]) -> Iterator[Date]:
    parts = match.groupdict()
    year = int(parts["year"]) if parts["year"] else None
    if year is not None and year < 100:
        year += 2000
    if "one" in parts:
        one, other = int(parts["one"]), int(parts["other"])
        # No country puts the month first between dots.
        day_first = parts.get("mark") == "." and other <= 12
        days = [(other, one)] if day_first else list(dict.fromkeys([(other, one), (one, other)]))
    else:
        month = MONTHS.get(parts["name"].lower(), 0) if "name" in parts else int(parts["month"])
        days = [(month, int(parts["day"]))]
    for month, day in days:
        try:
            date(year or _LEAP_YEAR, month, day)
        except ValueError:
            continue
        yield Date(year, month, day)


def _time_readings(match: re.Match[str]) -> tuple[Time, ...]:
    hour, minute = int(match["hour"]), int(match["minute"] or match["dotted"] or 0)
    if hour > 23 or minute > 59:
        return ()
    if hour > 12 or hour == 0:
        return (Time(hour, minute),)
    if half := match["half"]:
        return (Time(hour % 12 + (12 if half.lower() == "p" else 0), minute),)
    if match["hour"].startswith("0"):
        return (Time(hour, minute),)
    return Time(hour, minute), Time((hour + 12) % 24, minute)
