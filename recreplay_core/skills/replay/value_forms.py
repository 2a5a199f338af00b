"""What a value must look like, how a field wants it written, and whether a field still holds it."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal

from recreplay_core.errors import InputError
from recreplay_core.recording.amounts import read_amount
from recreplay_core.recording.dates import Date, find_dates, find_times, read_date, read_time
from recreplay_core.skills.model import ANY_TEXT, Input, InputType, Step
from recreplay_core.skills.replay.driver import StopError

_BOOLEANS = dict.fromkeys(["true", "yes", "y", "on", "1"], "true") | dict.fromkeys(
    ["false", "no", "n", "off", "0"], "false"
)
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
_DAY_COUNT = re.compile(r"\d{5}(?:\.\d+)?")
_EMAIL = re.compile(r"[^\s@]+@[^\s@]+")
_URL = re.compile(r"https?://\S+")
_DIGITS_AND_MARKS = re.compile(r"[\d\s()+./-]+")
_DATE_PATTERN = re.compile(r"(?:(?:dd|mm|yyyy|tt|jjjj|jj|aaaa)\W{0,3}){3}", re.IGNORECASE)
_DATE_PARTS = {"dd": "day", "tt": "day", "jj": "day", "mm": "month", "yyyy": "year", "jjjj": "year", "aaaa": "year"}


def checked_value(item: Input, value: str, where: str) -> str:
    if item.type != "secret" and _CONTROL_CHARACTER.search(value):
        raise InputError(f'{where}"{item.name}" holds a control character, which cannot be typed. Remove it.')
    bare = unicodedata.normalize("NFKC", value).strip()
    is_valid, wanted = {
        "boolean": (bare.lower() in _BOOLEANS, "true or false"),
        "number": (item.type != "number" or read_amount(bare.removesuffix("%")) is not None, "a number"),
        "date": (not _DAY_COUNT.fullmatch(bare), "a date, and not a spreadsheet's count of days"),
        "email": (_EMAIL.fullmatch(bare), "a mail address"),
        "url": (_URL.fullmatch(bare), "an address that starts with http:// or https://"),
    }.get(item.type, (True, ""))
    if not is_valid:
        raise InputError(f'{where}"{item.name}" must be {wanted}. Correct it, or its type in SKILL.json.')
    if item.type == "boolean":
        return _BOOLEANS[bare.lower()]
    return bare if item.type == "number" else value


def settled_dates(column: Sequence[str]) -> list[str]:
    """Where 31/01/2027 shows a column's order, its 04/01/2027 is written so that no field can read it the other way."""
    readings = [read_date(value) for value in column]
    orders = {
        int(first[1]) == days[0].day
        for value, days in zip(column, readings, strict=True)
        if len(days) == 1 and days[0].day != days[0].month and (first := re.match(r"(\d\d?)[./-]\d", value))
    }
    if len(orders) != 1:
        return list(column)
    index = 0 if orders.pop() else 1
    pairs = zip(column, readings, strict=True)
    return [iso_date(days[index]) if len(days) == 2 and days[0].year else value for value, days in pairs]


def is_on(value: str) -> bool:
    return value in ("on", "true")


def edited(step: Step, held: str) -> str:
    """The whole text that a field should hold after a fill."""
    match step.edit:
        case "replace":
            return step.value
        case "append":
            return held + step.value
        case "prepend":
            return step.value + held
        case "swap":
            if (count := held.count(step.old)) != 1:
                raise StopError(f"the text holds “{step.old}” {count} times, so the place to change is not known")
            return held.replace(step.old, step.value)


def one_number(value: str) -> Decimal:
    amount = read_amount(value)
    if amount is None:
        raise StopError(f"the field takes a number, and “{value}” is none")
    readings = amount.readings
    # A number field writes its fraction with a point, so 4.250 is what such a field would hold.
    if len(readings) > 1 and "," in value:
        raise StopError(f"“{value}” may be {readings[0]:f} or {readings[1]:f}. Give it as one of those")
    return readings[-1]


def one_date(value: str) -> Date:
    readings = read_date(value)
    if len(readings) != 1 or readings[0].year is None:
        raise StopError(f"“{value}” is not one certain date. Give it as YYYY-MM-DD")
    return readings[0]


def iso_date(day: Date) -> str:
    return f"{day.year:04}-{day.month:02}-{day.day:02}"


def date_as_shown(value: str, hint: str, example: str) -> str:
    """A certain date in the field's own order, where its placeholder or the recorded date shows that order."""
    readings = read_date(value)
    if len(readings) != 1 or readings[0].year is None:
        return value
    day = readings[0]._asdict()
    if pattern := _DATE_PATTERN.search(hint):
        return re.sub(r"[a-z]+", lambda part: f"{day[_DATE_PARTS.get(part[0], 'day')]:02}", pattern[0].lower()).strip(
            " )"
        )
    recorded = read_date(example)
    if len(recorded) == 1 and re.fullmatch(r"\d+\D\d+\D\d+", example):
        parts = {number: part for part, number in recorded[0]._asdict().items()}
        if parts.keys() == set(map(int, re.findall(r"\d+", example))) and len(parts) == len(day):
            return re.sub(r"\d+", lambda number: f"{day[parts[int(number[0])]]:02}", example)
    return value


def same_value(wanted: str, shown: str, kind: InputType) -> bool:
    """A field may add its own marks and capitals. It may not drop a character, or change a number or a date."""
    if kind == "secret":
        return wanted == shown
    wanted, shown = _plain(wanted), _plain(shown)
    if wanted == shown:
        return True
    if not wanted or not shown:
        return False
    if (dates := read_date(wanted)) and (others := read_date(shown)):
        # Two spellings that can each be read both ways agree only in the same order.
        pairs = (
            zip(dates, others, strict=True) if len(dates) == len(others) else [(a, b) for a in dates for b in others]
        )
        return any(one.agrees_with(other) for one, other in pairs)
    if (times := read_time(wanted)) and (other_times := read_time(shown)):
        return times[0] == other_times[0]
    amount, other = read_amount(wanted.removesuffix("%")), read_amount(shown.removesuffix("%"))
    if amount and other:
        loses_zeros = kind != "number" and re.match(r"0\d", wanted) and not shown.startswith("0")
        return not loses_zeros and not set(amount.readings).isdisjoint(other.readings)
    if kind != "number" and _DIGITS_AND_MARKS.fullmatch(wanted) and _DIGITS_AND_MARKS.fullmatch(shown):
        # Without its points, a version or a network address is another.
        kept = r"[^\d.]" if "." in wanted else r"\D"
        return re.sub(kept, "", wanted) == re.sub(kept, "", shown)
    return kind != "number" and _only_gained_marks(wanted, shown)


def shows(pattern: str, text: str, *, whole: bool = False) -> bool:
    """Whether a text holds what the recording showed. Dates and times in it may differ, as they do each day."""
    for start, end in sorted((found[:2] for found in [*find_dates(pattern), *find_times(pattern)]), reverse=True):
        pattern = f"{pattern[:start]}{ANY_TEXT}{pattern[end:]}"
    pieces, text = [_plain(piece) for piece in pattern.split(ANY_TEXT)], _plain(text)
    if whole and not (text.startswith(pieces[0]) and text.endswith(pieces[-1])):
        return False
    position = 0
    for piece in pieces:
        if (position := text.find(piece, position)) < 0:
            return False
        position += len(piece)
    return not whole or len(pieces) > 1 or position == len(text)


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _only_gained_marks(wanted: str, shown: str) -> bool:
    remaining = iter(shown)
    kept_all = all(char in remaining for char in wanted.replace(" ", ""))
    return kept_all and sum(map(str.isalnum, wanted)) == sum(map(str.isalnum, shown))
