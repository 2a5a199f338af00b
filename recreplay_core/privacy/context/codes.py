"""The one-time or security code that goes with a label."""

import re
from collections.abc import Iterator

from recreplay_core.patterns import regex
from recreplay_core.privacy import vocabulary
from recreplay_core.privacy.context.links import Link, Style
from recreplay_core.privacy.findings import PLACEHOLDER, Span
from recreplay_core.privacy.looks import count_digits, is_date_or_version, is_word
from recreplay_core.privacy.terms import names_a_reference

_CODE = regex(
    r"(?:\d{3,4}[ -]\d{3,4}(?:[ -]\d{3,4}){0,4}|\d(?:[ -]\d){3,7}|[A-Za-z0-9]{3,12}(?:-[A-Za-z0-9]{3,8}){0,7})"
    r"(?![A-Za-z0-9@]|[.,:/-]\d)"
)
_BETWEEN_CODES = regex(r"""[\s,;|"'`*•☐·/-]{1,40}(?:and )?(?:\d\d?[.):]\s{1,4})?""")
_LISTED_CODE = regex(r"(?<![\w./-])(?:\d{4,5} \d{4,5}(?![\w-])|[A-Za-z\d]{4,16}(?:-[A-Za-z\d]{3,8}){0,7})(?![\w@/-])")
_EVEN_GROUPS = regex(r"\w{4}(?:-\w{4})+|\w{5}(?:-\w{5})+")
_SPOKEN_CODE = regex(rf"{vocabulary.SPOKEN_DIGITS}(?:,?[ -]{vocabulary.SPOKEN_DIGITS}){{2,15}}\b", re.IGNORECASE)
_LIST_TERM = regex("codes|códigos|recoverykeys|バックアップ|リカバリー")
_REACH_OF_A_LIST = 400
_CODE_BEFORE = regex(r"(?<![\w#.,/])(\d{4,8}|\d{3}[ -]\d{3}) (?:is|ist|est|es|é|è|as) (?:[\w'-]+ ){1,4}$")
_CODE_NEARBY = regex(r"(?<![\w#$€£¥.,/=-])(?:[A-Z]-)?(\d{6}|\d{3}[ -]\d{3})(?![\w/-]|[.,]\d)", re.ASCII)
_SENDS_A_CODE = regex(vocabulary.SENDS_A_CODE, re.IGNORECASE)
_REACH = 60


def codes_at(link: Link) -> Iterator[Span]:
    text, at = link.text, link.inside_quote
    found = _CODE.match(text, at)
    if _LIST_TERM.search(link.term.text) and (listed := _list_after(text, at)):
        yield from listed
    elif found and _is_code(link, found[0]):
        yield found.span()
    elif spoken := _spoken_code(link):
        yield spoken
    elif before := _CODE_BEFORE.search(text, max(link.start - _REACH, 0), link.start):
        yield before.span(1)
    elif not (link.term.weak or link.term.text.startswith("pin") or PLACEHOLDER.search(text, at, at + _REACH)):
        nearby = _CODE_NEARBY.search(text[at : at + _REACH])
        if nearby and not names_a_reference(text, at + nearby.start()):
            yield at + nearby.start(1), at + nearby.end(1)


def _spoken_code(link: Link) -> Span | None:
    """Straight after "is", three digits are enough. Later in the sentence it takes five."""
    at = link.inside_quote
    if found := _SPOKEN_CODE.search(link.text, at, at + 2 * _REACH):
        is_long = len(re.split("[ -]", found[0])) >= 5 and not link.term.weak
        return found.span() if is_long or (link.style is Style.SAID and found.start() == at) else None
    return None


def _list_after(text: str, at: int) -> list[Span]:
    """Codes of one length in a row. Advice on keeping them may come first."""
    for first in _LISTED_CODE.finditer(text, at, at + _REACH_OF_A_LIST):
        if len(first[0]) >= 6 and not is_date_or_version(first[0]):
            codes = [first.span(), *_more_like(first)]
            # Words of one length also follow each other.
            has_digits = count_digits(text[first.start() : codes[-1][1]]) > len(codes) and not first[0].isalpha()
            if len(codes) >= (2 if has_digits or _EVEN_GROUPS.fullmatch(first[0]) else 4):
                return codes
    return []


def _more_like(last: re.Match[str]) -> Iterator[Span]:
    while gap := _BETWEEN_CODES.match(last.string, last.end()):
        following = _LISTED_CODE.match(last.string, gap.end())
        if not following or len(following[0]) != len(last[0]) or (is_word(following[0]) and following[0].istitle()):
            return
        yield (last := following).span()


def _is_code(link: Link, value: str) -> bool:
    digits = count_digits(value)
    if link.term.weak:
        around = link.before + link.text[link.start : link.end + _REACH]
        is_numeric = (4 if link.style is Style.SAID else 5) <= digits <= 8 and not any(map(str.isalpha, value))
        return is_numeric and (link.term.text == "tan" or bool(_SENDS_A_CODE.search(around)))
    if link.term.text == "pin" and link.style is Style.BESIDE and re.fullmatch(r"20[2-3]\d", value):
        return False
    is_indian_postcode = link.term.text == "pincode" and digits == 6
    if is_indian_postcode or is_date_or_version(value) or re.fullmatch(r"\d+-?[a-z]+", value):
        return False
    is_lettered = len(value) >= 6 and (
        digits > 0 or (value.isupper() and "-" in value) or bool(_EVEN_GROUPS.fullmatch(value))
    )
    return digits >= 3 or (is_lettered and (link.style is not Style.BESIDE or link.term.text.endswith("codes")))
