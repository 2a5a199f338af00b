"""Private keys: whole or cut short, bare or with something on each line, such as quotes or a file's name."""

import base64
from collections.abc import Iterable, Iterator
from itertools import pairwise

from recreplay_core.patterns import regex
from recreplay_core.privacy.findings import PRIVATE_KEY, Finding
from recreplay_core.privacy.shapes import Search, Shape

_KEY_LINE = r"(?:\s+(?:[A-Za-z\d+/=]{16,}|(?:Proc-Type|DEK-Info|Version|Comment): [^\n]*))"
_KEY_MARK = r"[A-Z\d ]*PRIVATE KEY(?: BLOCK)? ?-+"
_ANY_MARK = regex(r"-{2,5} ?(BEGIN|END) ([A-Z\d ]{1,40}?) ?-{2,5}")
_FULL_LINE = regex(r"[A-Za-z\d+/]{60,}=*")
_MOST_LINE_BREAKS = 5
"""Between a mark and a full line of the key, there may be headers, or the key's short last line."""
_MOST_BETWEEN_LINES = 1000
_ENCODED_BEGIN = "LS0tLS1CRUdJTi"
"""How "-----BEGIN" starts in Base64, as clusters and CI settings hold a key."""
_ENCODED_MARK_LENGTH = 64

Span = tuple[int, int]


def _find_decorated(text: str) -> Iterator[Finding]:
    """The full lines that follow a key's first mark, and those that lead up to its last."""
    for before, after in pairwise([None, *_ANY_MARK.finditer(text), None]):
        begin = before if before and before[1] == "BEGIN" and "PRIVATE KEY" in before[2] else None
        end = after if after and after[1] == "END" and "PRIVATE KEY" in after[2] else None
        if not (begin or end):
            continue
        between = before.end() if before else 0, after.start() if after else len(text)
        lines = [line.span() for line in _FULL_LINE.finditer(text, *between)]
        if begin and (last := _farthest(text, begin.span(), lines)):
            yield Finding(begin.start(), last[1], PRIVATE_KEY)
        if end and (first := _farthest(text, end.span(), reversed(lines))):
            yield Finding(first[0], end.end(), PRIVATE_KEY)


def _farthest(text: str, mark: Span, lines: Iterable[Span]) -> Span | None:
    """The last of the lines that is reached from the mark in short steps."""
    reached = None
    for line in lines:
        (_, start), (end, _) = sorted([reached or mark, line])
        if end - start > _MOST_BETWEEN_LINES or text.count("\n", start, end) > _MOST_LINE_BREAKS:
            break
        reached = line
    return reached


def _is_an_encoded_key(text: str, start: int, end: int) -> bool:
    return b"PRIVATE KEY" in base64.b64decode(text[start : start + _ENCODED_MARK_LENGTH])


SHAPES = (
    Shape(
        PRIVATE_KEY,
        "PRIVATE KEY",
        linear_pattern=rf"-+ ?BEGIN {_KEY_MARK}(?:{_KEY_LINE}|\s*[A-Za-z\d+/=]+)*?\s*-+ ?END {_KEY_MARK}",
    ),
    Shape(
        PRIVATE_KEY,
        "PRIVATE KEY",
        linear_pattern=rf"-+ ?BEGIN {_KEY_MARK}[A-Za-z\d+/=]*{_KEY_LINE}+(?:\n[A-Za-z\d+/]+=*(?m:$))?",
    ),
    Shape(
        PRIVATE_KEY,
        "PRIVATE KEY",
        linear_pattern=rf"[A-Za-z\d+/]{{40,}}=*(?:\s+[A-Za-z\d+/=]+)*?\s*-+ ?END {_KEY_MARK}",
    ),
    Search("PRIVATE KEY", _find_decorated),
    Shape(PRIVATE_KEY, rf"Private-Lines: \d+{_KEY_LINE}+"),
    Shape(
        PRIVATE_KEY,
        _ENCODED_BEGIN,
        linear_pattern=rf"{_ENCODED_BEGIN}[A-Za-z\d+/]{{50,}}(?:\r?\n[A-Za-z\d+/]{{40,}})*(?:\r?\n[A-Za-z\d+/]+=)?=*",
        check=_is_an_encoded_key,
    ),
)
