"""The parts of a text that name one record: dates, ids, versions and commits."""

import re
from collections.abc import Callable

from recreplay_core.patterns import regex
from recreplay_core.recording.dates import MONTHS, find_dates

_RECORD_PARTS = {
    "month": rf"(?:19|20)\d\d-\d\d?(?![-\d])|\d{{4}}年\d\d?月|(?i:{'|'.join(MONTHS)}) (?:19|20)\d\d",
    "version": r"v?\d+\.\d+\.\d+(?!\.\d)|v\d+\.\d+",
    "commit": r"(?=[a-f]{0,39}\d)(?=\d{0,39}[a-f])[\da-f]{7,40}",
    "id": r"(?:[A-Za-z]{1,8}[-_]?){0,2}\d{3,}(?:[-_][A-Za-z\d]{1,12}){0,4}[A-Z]{0,3}|[A-Z]{1,8}-\d+",
}
_RECORD_PART = r"(?<![A-Za-z\d])(?<!\d\.)(?:{})(?![A-Za-z\d]|\.\d)".format(
    "|".join(f"(?P<{name}>{pattern})" for name, pattern in _RECORD_PARTS.items())
)
_WEEKDAY_IN_BRACKETS = regex(r"\s?[(（]\w{1,3}[)）]")


def rewrite_record_parts(text: str, rewrite: Callable[[str, str], str]) -> str:
    """Rewrites each date, id or version, given its kind and text. These name one record, and differ on the next run."""
    pieces, position = [], 0
    for start, end, _ in [*find_dates(text), (len(text), len(text), ())]:
        pieces.append(
            re.sub(_RECORD_PART, lambda found: rewrite(found.lastgroup or "id", found[0]), text[position:start])
        )
        weekday = _WEEKDAY_IN_BRACKETS.match(text, end)
        position = weekday.end() if weekday else end
        if start < end:
            pieces.append(rewrite("date", text[start:position]))
    return "".join(pieces)


def without_record_parts(text: str) -> str:
    return rewrite_record_parts(text, lambda kind, part: "")


def has_record_part(text: str) -> bool:
    return without_record_parts(text) != text


def ids_in(text: str) -> list[tuple[str, str]]:
    """The kind and text of each id that is too distinctive to come up twice by chance."""
    found = ((match.lastgroup or "", match[0]) for match in re.finditer(_RECORD_PART, text))
    return [(kind, part) for kind, part in found if kind in ("id", "commit") and not part.isdigit()]
