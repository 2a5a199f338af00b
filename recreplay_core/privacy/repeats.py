"""Whether a known value that turns up again is the secret, or only spelled like it."""

import re
from collections.abc import Collection, Iterable

from ahocorasick_rs import AhoCorasick

from recreplay_core.patterns import regex
from recreplay_core.privacy import vocabulary
from recreplay_core.privacy.decoding import encodable
from recreplay_core.privacy.looks import BETWEEN_PARTS_OF_A_TITLE, is_word

SHORT = 6
"""A value with fewer characters than this occurs by chance inside others."""
_LONGEST_BY_CHANCE = 8
"""A longer value is masked even inside another."""
_LONGEST_WORD = 12
_UNSPEAKABLE = regex(r"[b-df-hj-np-tv-xz]{5}|^[b-df-hj-np-tv-xz]+$|q[^u]")
_REACH = 60

_NUMBER_BEFORE = regex(r"[A-Za-z\d]$|\d[.:/-]$|(?<!\d{4})(?<=\d),$")
_NUMBER_AFTER = regex(r"[A-Za-z\d]|[.:/-]\d|,\d{2,3}(?![\d,])")
_NAME_BEFORE = regex(r"(?:[a-z][_.-]|/\w+/|(?:user|username|name|db|database|\s-u|\bcd)[ =:\"']{1,4})$")
_NAME_AFTER = regex(r"[_/-][a-z]|\.[a-z]{2}|:\d")
_PROSE = regex(r"(?:\w[\w'’]*[.,!?]? )*\w[\w'’]*[.!?]?")
_ENTERING = regex(
    r"pass|pw|secret|phrase|answer|key|code|wi-?fi|(?:log|sign)\w* ?(?:in|on)|\b(?:typ|enter|put|past|use|using|tr[yi])"
    r"|kennwort|contrase|senha|it'?s $|(?:is|was) $",
    re.IGNORECASE,
)


def is_ordinary_word(value: str) -> bool:
    """There is no dictionary here, so it is any short run of letters that could be said."""
    is_cased = value.lower() != value.upper()
    if not (value.isalpha() and is_cased and is_word(value) and len(value) <= _LONGEST_WORD):
        return False
    return not _UNSPEAKABLE.search(value.lower())


def used_as_names(words: Collection[str], texts: Iterable[str], labels: Iterable[str]) -> set[str]:
    """Those of the words that are also part of a name, a path, a label or a title."""
    by_lower = sorted({word.lower() for word in words})
    search = AhoCorasick(by_lower)
    used = set(vocabulary.STOCK_PASSWORDS)
    text = encodable("\n".join(texts).lower())
    for index, start, end in search.find_matches_as_indexes(text, overlapping=True):
        is_joined = _NAME_BEFORE.search(text, max(start - _REACH, 0), start) or _NAME_AFTER.match(text, end)
        if is_joined and not _in_longer_word(text, start, end):
            used.add(by_lower[index])
    text = encodable(BETWEEN_PARTS_OF_A_TITLE.sub("\n", "\n".join(labels)).lower())
    for index, start, end in search.find_matches_as_indexes(text, overlapping=True):
        # A title that is nothing but the word may be showing the password.
        if not _in_longer_word(text, start, end) and not _fills(text, start, end, "\n"):
            used.add(by_lower[index])
    return {word for word in words if word.lower() in used}


def is_the_word(text: str, start: int, end: int, *, is_also_a_name: bool) -> bool:
    """Masking an ordinary word wherever it stands would give it away, and ruin the text."""
    if _in_longer_word(text, start, end):
        return False
    if is_also_a_name:
        return "\t" in text and _fills(text, start, end, "\t\r\n")
    before = text[max(start - _REACH, 0) : start].rpartition("\n")[2]
    after = text[end : end + _REACH].partition("\n")[0]
    line = f"{before}{text[start:end]}{after}".strip(" ,")
    follows_a_name = not after and before.count(" ") == 1
    return (
        not (" " in line and _PROSE.fullmatch(line)) or follows_a_name or bool(_ENTERING.search(before + "\0" + after))
    )


def is_part_of_another(text: str, start: int, end: int) -> bool:
    """Whether a short value lies in a longer number, date, amount or word."""
    value = text[start:end]
    if len(value) > _LONGEST_BY_CHANCE or not value.isascii():
        return False
    if len(value) < SHORT and value.isdecimal():
        before = _NUMBER_BEFORE.search(text, max(start - 6, 0), start)
        # Only three digits can follow the comma in an amount.
        return bool((before and (before[0] != "," or len(value) == 3)) or _NUMBER_AFTER.match(text, end))
    neighbours = text[max(start - 1, 0) : start] + text[end : end + 1]
    if len(value) < SHORT:
        return any(each.isascii() and each.isalnum() for each in neighbours)
    is_like = str.isdecimal if value.isdecimal() else str.islower if value.isalpha() else None
    return is_like is not None and any(map(is_like, neighbours))


def _in_longer_word(text: str, start: int, end: int) -> bool:
    neighbours = text[max(start - 1, 0) : start] + text[end : end + 1]
    return any(each.lower() != each.upper() for each in neighbours)


def _fills(text: str, start: int, end: int, edges: str) -> bool:
    """Whether the stretch reaches from one of these characters, or an end of the text, to another."""
    return all(each in edges for each in text[max(start - 1, 0) : start] + text[end : end + 1])
