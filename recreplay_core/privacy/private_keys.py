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
_BASE64 = "[A-Za-z0-9+/]"
_FULL_LINE = regex(rf"{_BASE64}{{60,}}=*")
_SHORT_LINE = regex(
    rf"(?m)(?:\W{{0,20}}|\\n\W{{0,20}})\n(?:[^\n]{{0,200}}?[^A-Za-z0-9+/\n])??({_BASE64}{{2,59}}=*)(?:\\n)?[^\w\n]{{0,20}}$"
)
"""The last line of a key that was cut off before its END mark, with whatever quotes or numbers the lines."""
_LEAST_SHARE_OF_EACH_CASE = 0.15
"""Base64 has 40% of each. A digest in hex has one case, and a path has few capitals."""
_MOST_LINE_BREAKS = 5
"""Between a mark and a full line of the key, there may be headers, or the key's short last line."""
_MOST_BETWEEN_LINES = 1000
_ENCODED_BEGIN = "LS0tLS1CRUdJTi"
"""How "-----BEGIN" starts in Base64, as clusters and CI settings hold a key."""
_BREAK = r"[ \t\r]*+\n[ \t]*+"
# Only a text that is wrapped has a short last line. After any other, that is the next setting's name.
_ENCODED_BLOCK = regex(
    rf"(?m){_ENCODED_BEGIN}{_BASE64}{{50,}}+"
    rf"(?:(?:{_BREAK}{_BASE64}{{40,}}+)++(?:{_BREAK}{_BASE64}++(?==*+[ \t\r]*+$))?)?=*"
)

Span = tuple[int, int]


def _find_decorated(text: str) -> Iterator[Finding]:
    """The full lines that follow a key's first mark, and those that lead up to its last."""
    for before, after in pairwise([None, *_ANY_MARK.finditer(text), None]):
        begin = before if before and before[1] == "BEGIN" and "PRIVATE KEY" in before[2] else None
        end = after if after and after[1] == "END" and "PRIVATE KEY" in after[2] else None
        if not (begin or end):
            continue
        between = before.end() if before else 0, after.start() if after else len(text)
        lines = [line.span() for line in _FULL_LINE.finditer(text, *between) if _mixes_cases(line[0])]
        if begin and (last := _farthest(text, begin.span(), lines)):
            short = _SHORT_LINE.match(text, last[1], between[1])
            is_of_the_key = short and (short[1].endswith("=") or (_mixes_cases(short[1]) and not short[1].istitle()))
            yield Finding(begin.start(), short.end(1) if short and is_of_the_key else last[1], PRIVATE_KEY)
        if end and (first := _farthest(text, end.span(), reversed(lines))):
            yield Finding(first[0], end.end(), PRIVATE_KEY)


def _mixes_cases(line: str) -> bool:
    return min(sum(map(str.isupper, line)), sum(map(str.islower, line))) >= len(line) * _LEAST_SHARE_OF_EACH_CASE


def _farthest(text: str, mark: Span, lines: Iterable[Span]) -> Span | None:
    """The last of the lines that is reached from the mark in short steps."""
    reached = None
    for line in lines:
        (_, start), (end, _) = sorted([reached or mark, line])
        if end - start > _MOST_BETWEEN_LINES or text.count("\n", start, end) > _MOST_LINE_BREAKS:
            break
        reached = line
    return reached


def _find_encoded(text: str) -> Iterator[Finding]:
    """The whole text is decoded, since a bundle has its certificates before its key."""
    for block in _ENCODED_BLOCK.finditer(text):
        letters = "".join(block[0].split()).rstrip("=")
        whole_groups = letters[: len(letters) - len(letters) % 4]
        if b"PRIVATE KEY" in base64.b64decode(whole_groups):
            yield Finding(*block.span(), PRIVATE_KEY)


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
    Search(_ENCODED_BEGIN, _find_encoded),
)
