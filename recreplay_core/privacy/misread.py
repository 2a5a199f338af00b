"""Finds values in text that OCR read, where a character may be wrong, lost or added, and an end out of view."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from recreplay_core.patterns import regex
from recreplay_core.privacy.findings import EMAIL, PASSWORD, PRIVATE_KEY, SECRET, TOKEN, Finding
from recreplay_core.privacy.looks import is_random, is_word

_LOOK_ALIKE = str.maketrans("01i|58", "olllsb")
_GRAM = 5
_PART = 48
_ONE_SLIP_IN = 7
_LONG_RUN = 10
_SHORTEST_DRAFT = 6
_RUN = regex(r"[A-Za-z0-9+_-]{16,}=*")
_SHORTEST_WRAPPED = 16
_END_OF_ROW_ABOVE = regex(r"(?<![\w+/-])([\w+/-]+)\n\Z", re.ASCII)
_ROW_BELOW = regex(r"(?:(?:  |: )[^\n]*)?\n([^\n]+)")
_CELL_START = regex(r"(?:^|(?<=  )|(?<=: ))([\w+/.=-]+)(?=(?: {2}|: |$)|( \w))", re.ASCII | re.MULTILINE)


def find_misread(text: str, known: Iterable[tuple[str, str]]) -> Iterator[Finding]:
    """`known` holds the kind and the text of each value."""
    places = [at for at, character in enumerate(text) if _counts(character)]
    seen = _skeleton(text)
    grams = defaultdict(list)
    for at in range(len(seen) - _GRAM + 1):
        grams[seen[at : at + _GRAM]].append(at)
    for kind, value in known:
        whole = _skeleton(value)
        for part in (whole[at : at + _PART] for at in range(0, len(whole), _PART)):
            starts = {at - offset for offset in range(len(part)) for at in grams.get(part[offset : offset + _GRAM], ())}
            # A repetitive value, such as 4242 4242, also nearly matches a little to either side of itself.
            exact = {start for start in starts if start >= 0 and seen.startswith(part, start)}
            starts = exact | {start for start in starts if all(abs(start - at) >= len(part) for at in exact)}
            for start, end, is_draft in filter(None, (_align(seen, part, start) for start in starts)):
                first, last = places[start], places[end - 1] + 1
                # Without its "@", a part of an address is only a name or a site.
                if (kind != EMAIL or "@" in text[first:last]) and not (is_draft and text[last : last + 1].isalnum()):
                    yield Finding(first, last, kind, value)


def find_key_like(text: str) -> Iterator[Finding]:
    """One misread character spoils a vendor's prefix, so on a screen anything that looks like a key is one."""
    for run in _RUN.finditer(text):
        if is_random(run[0]) and run[0] not in (run[0].lower(), run[0].upper()):
            yield Finding(*run.span(), SECRET)


def with_wrapped_ends(text: str, findings: Iterable[Finding]) -> Iterator[Finding]:
    """A key may begin in the row above or end in the row below, where a few characters of it look like nothing."""
    for finding in findings:
        yield finding
        start, end, kind, value = finding
        if kind not in (TOKEN, SECRET, PRIVATE_KEY, PASSWORD) or end - start < _SHORTEST_WRAPPED:
            continue
        value = value or text[start:end]
        head = _END_OF_ROW_ABOVE.search(text, max(start - _SHORTEST_WRAPPED - 1, 0), start)
        if head and not _reads_as_a_word(head[1]) and not head[1].isdecimal():
            yield Finding(*head.span(1), kind, value)
        while tail := _tail_below(text, end):
            yield Finding(*tail.span(1), kind, value)
            if len(tail[1]) < _SHORTEST_WRAPPED:
                break
            end = tail.end(1)


def _tail_below(text: str, end: int) -> re.Match[str] | None:
    """Other columns, such as a button or a side bar, may lie between the two parts."""
    row = _ROW_BELOW.match(text, end)
    cells = _CELL_START.finditer(text, *row.span(1)) if row else ()
    return next((cell for cell in cells if not _reads_as_a_word(cell[1], is_alone=not cell[2])), None)


def _reads_as_a_word(text: str, *, is_alone: bool = False) -> bool:
    """A word that stands alone on a screen has a capital."""
    word = text.rstrip(".")
    is_spelled = is_word(word) and bool(re.search("(?i)[aeiouy]", word))
    return is_spelled and (not is_alone or (word.istitle() and len(word) > 3))


def _align(seen: str, part: str, near: int) -> tuple[int, int, bool] | None:
    """Where `part` shows, if it starts about `near`, and whether only its beginning does."""
    slips = len(part) // _ONE_SLIP_IN
    start = max(near - slips, 0)
    matcher = SequenceMatcher(None, seen[start : near + len(part) + slips], part, autojunk=False)
    blocks = matcher.get_matching_blocks()[:-1]
    longest = max(blocks, key=lambda block: block.size)
    if sum(block.size for block in blocks) >= max(len(part) - slips, _SHORTEST_DRAFT):
        first, last = blocks[0], blocks[-1]
        return start + first.a, start + last.a + last.size, False
    if longest.size >= _LONG_RUN or (longest.b == 0 and longest.size >= _SHORTEST_DRAFT):
        return start + longest.a, start + longest.a + longest.size, longest.size < _LONG_RUN
    return None


def _counts(character: str) -> bool:
    return character.isalnum() or character in "@|"


def _skeleton(text: str) -> str:
    return "".join(character.lower()[0] for character in text if _counts(character)).translate(_LOOK_ALIKE)
