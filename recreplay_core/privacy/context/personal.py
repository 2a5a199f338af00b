"""The date of birth or street address that follows a label."""

import re

from recreplay_core.patterns import regex
from recreplay_core.privacy.context.links import Link, Style
from recreplay_core.privacy.findings import PLACEHOLDER, Span
from recreplay_core.privacy.looks import is_postal
from recreplay_core.recording.dates import MONTHS, find_dates

_MONTH = r"[^\W\d_]{3,10}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|er|\.)?"
_DATE = regex(
    # The place may come first: "born in Leeds on …".
    r"(?:(?:(?:in )?[A-ZÀ-Þ][^\d\n,]{1,30},? )?(?:on|am|op|il|le) )?(?:the )?("
    r"\d{1,4} ?[./-] ?\d\d? ?[./-] ?\d{1,4}|\d\d \d\d \d{4}|\d{8}|\d{6}"
    rf"|{_DAY}[ /-]?(?:of |de )?{_MONTH},?[ /-]?(?:de )?(?:\d{{4}}|\d\d)|{_MONTH} (?:the )?{_DAY},? \d{{4}}"
    r"|(?:[明大昭平令][治正和成])?\d{1,4} ?[年년] ?\d\d? ?[月월] ?\d\d? ?[日일]"
    r")(?!\d)"
)
_SPOKEN_NUMBER = (
    r"(?:\d+\w{0,2}|\w+(?:teen|ty|th)|first|second|third|oh|one|two|three|four|five|six|seven|eight|nine|ten"
)
_SPOKEN_NUMBER += r"|eleven|twelve|thousand)"
_SPOKEN_DATE = regex(
    rf"(?:on )?(?:the )?(?:{_SPOKEN_NUMBER}[ -]){{0,2}}(?:of )?(?:{'|'.join(MONTHS)})"
    rf"(?:,?[ -](?:the )?{_SPOKEN_NUMBER}\b){{1,6}}",
    re.IGNORECASE,
)
_LONGEST_DATE = 30
_LINE = regex(r"[^\r\n\t\"|;<&]{0,200}")
_ADDRESS_END = regex(
    r" {2}|\\n| \(| [—–-] |[。、，]|,? [\w.-]+(?:: |=)|'(?:$|[ ,)}\]])|(?<=[^\W\d]{5})\.(?: |$)|(?<=\d)\.(?: |$)|\.$"
    r"|,? (?:and|but|by|before|after|because|so|please|instead|for|from|since|with|until|if|then) "
)
_TOWN_LINE = regex(
    r"[ \t\r]*+\n[ \t]*(?:(?i:apt|flat|suite|unit)\b[^\n:]{1,12}|\d{4,5}(?: [A-Z]{2})? [^\W\d][^\n\d:]{1,40}"
    r"|[^\n\d:]{0,40}(?:(?:[A-Z]{2} |, )\d{4,5}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z][A-Z\d]))(?=[ \t\r]*+(?:\n|$))"
)
_NAME_LINE = regex(r"[^\d\n:]{1,50}\n[ \t]*")


def birth_date_at(link: Link) -> Span | None:
    found = _DATE.match(link.text, link.inside_quote)
    if found:
        return found.span(1)
    if link.style is not Style.ASSIGNED and (spoken := _SPOKEN_DATE.match(link.text, link.end)):
        return spoken.span()
    # A birthday may have no year.
    at = link.inside_quote
    dates = find_dates(link.text[at : at + _LONGEST_DATE]) if link.style is not Style.BESIDE else []
    return (at, at + dates[0].end) if dates and dates[0].start == 0 else None


def address_at(link: Link) -> Span | None:
    """To the end of its line, and on through the lines that give a flat or a town."""
    text, start = link.text, link.inside_quote
    if link.style is Style.BESIDE and not link.term.weak and link.joint.strip(".") in ("", " "):
        return None
    if "\n" in link.joint and (addressee := _NAME_LINE.match(text, start)):
        start = addressee.end()
    line = found[0] if (found := _LINE.match(text, start)) else ""
    value = (line[: end.start()] if (end := _ADDRESS_END.search(line)) else line).rstrip(" ,")
    in_prose = link.term.weak or link.style is Style.SAID
    if PLACEHOLDER.search(value) or not is_postal(value.replace("+", " "), strictly=in_prose):
        return None
    stop = start + len(value)
    while town := _TOWN_LINE.match(text, stop):
        stop = town.end()
    return start, stop
