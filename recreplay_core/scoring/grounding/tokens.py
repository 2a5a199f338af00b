"""Splits text into tokens that are equal however a word is inflected or a number, date or time is written."""

import re
import unicodedata
from functools import lru_cache
from itertools import chain

from recreplay_core.scoring.grounding import words
from recreplay_core.scoring.matching import UNSPACED, fold

DATE, TIME = "§", "¶"
"""The first character of a date's and of a time's token."""
FUNCTION = frozenset(words.FUNCTION.split())
MONTHS = {name: number for number, names in enumerate(words.MONTHS, 1) for name in names.split()}

MONTH_TOKENS = {str(number): names.split()[0] for number, names in enumerate(words.MONTHS, 1)}

_ACCENT = re.compile("[\u0300-\u036f]")
_TIMES = re.compile(r"[x×](?<=\d\d.)(?=\d)")
_DAY_OR_HOUR = re.compile(r"\d(?<!\d\d)(?:\d?(?!\d)|\d\d \d)")
_MONTH = "|".join(sorted(MONTHS, key=len, reverse=True))
_DAY = r"(\d\d?)(?:st|nd|rd|th|er)?"
_NAMED_DATE = re.compile(rf"\b{_DAY}\.?[ -](?:of |de )?({_MONTH})\b|\b({_MONTH})\.? (?:the )?{_DAY}\b(?![:.,]\d)")
_YEAR_FIRST = re.compile(r"(?<![\d.-])((?:19|20)\d\d)[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
# "3/5 tests" is a share, not a date.
_DAY_FIRST = re.compile(
    r"(?<![\w./-])(\d\d?)(?:[-/.](\d\d?)[-/.]((?:19|20)\d\d)|/(\d\d?)(?:/\d\d|(?! [a-z]{3,}(?:s|ed)\b)))(?![\d/])"
)
_UNSPACED_DATE = re.compile(r"(\d\d?)[月월] ?(\d\d?)[日일]")
_TIME = re.compile(r"(?<![\d:.])(\d\d?)(?::(\d\d)(?::\d\d)?(?!\d)(?: ?[ap]\.?m\b)?|(?:\.(\d\d))? ?[ap]\.?m\b)")
_SPACED_AMOUNT = re.compile(r"(?<![\d.,])\d{1,3}(?: \d{3}){1,4}(?=,\d\d\b| ?€)")
_TOKEN = re.compile(
    rf"[{DATE}{TIME}]\d+-\d+|[{UNSPACED}]+|\d+(?:[.,']\d+)*(?![a-z]+\d)|[^\W_{UNSPACED}]+(?:(?<=\d)(?:\.\d+)+)?|[,;.()]"
)
_UNSPACED = re.compile(f"[{UNSPACED}]")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:(?:,\d\d)*(,)\d{3}(?:,\d{3})*|([.'])\d{3}(?:\2\d{3})*)(?:[.,](\d+))?")
_ENDING = re.compile(r"(?<=...)(?:ing|ed|(?<![su])s)$")
_NOUN_ENDING = re.compile(r"(?:(?<=...)ment|(?<=....)ion|(?<=.....)al)$")


def plain(text: str) -> str:
    """Folded as for keywords, and without accents."""
    text = _TIMES.sub(" ", fold(text))
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", text)))


def tokens_of(folded: str) -> list[str]:
    folded = mark_dates(folded)
    return list(chain.from_iterable(map(_chunk_tokens, folded.split())))


def mark_dates(folded: str) -> str:
    """Replaces each date and time by its token."""
    for pattern, token in _SPELLINGS if _DAY_OR_HOUR.search(folded) else ():
        folded = pattern.sub(token, folded)
    return folded


def date_token(day: int, month: int) -> str:
    # 09/10 is read both ways round, so the order is left out.
    return f"{DATE}{min(day, month)}-{max(day, month)}"


def _date(match: re.Match[str], day: str, month: str, year: str | None = None) -> str:
    low, high = sorted((int(day), MONTHS.get(month) or int(month)))
    return f" {date_token(low, high)} {year or ''} " if 1 <= low <= 12 and high <= 31 else match[0]


_SPELLINGS = (
    (_SPACED_AMOUNT, lambda found: found[0].replace(" ", "")),
    (_YEAR_FIRST, lambda found: _date(found, found[3], found[2], found[1])),
    (_DAY_FIRST, lambda found: _date(found, found[1], found[2] or found[4], found[3])),
    (_TIME, lambda found: f" {TIME}{int(found[1]) % 12}-{int(found[2] or found[3] or 0)} "),
    (_NAMED_DATE, lambda found: _date(found, found[1] or found[4], found[2] or found[3])),
    (_UNSPACED_DATE, lambda found: _date(found, found[2], found[1])),
)


@lru_cache(maxsize=65536)
def _chunk_tokens(chunk: str) -> tuple[str, ...]:
    tokens: list[str] = []
    for piece in _TOKEN.findall(chunk):
        if _UNSPACED.match(piece):
            tokens += [piece[index : index + 2] for index in range(max(1, len(piece) - 1))]
        elif piece[0].isdecimal() and not any(map(str.isalpha, piece)):
            tokens += numbers_in(piece)
        elif piece[0] == "v" and piece[1:2].isdecimal() and "." in piece:
            tokens += numbers_in(piece[1:])
        elif piece != "." or chunk.endswith("."):
            tokens.append(stem(piece) if piece.isalpha() else piece)
    return tuple(tokens)


def numbers_in(digits: str) -> list[str]:
    """One spelling for 1,284.50 and 1.284,5. A version stays as it is, and a list is split."""
    if grouped := _GROUPED.fullmatch(digits):
        fraction = grouped[3] or ""
        whole = re.sub(r"\D", "", digits[: len(digits) - len(fraction)])
    elif len(parts := re.split("[.,']", digits)) <= 2:
        whole, fraction = parts[0], "".join(parts[1:])
    else:
        return [part.lstrip("0") or "0" for part in parts] if "," in digits else [digits]
    return [f"{whole.lstrip('0') or '0'}.{fraction}".rstrip("0").rstrip(".")]


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    if word in FUNCTION:
        return word
    if word in words.NUMBERS:
        return str(words.NUMBERS[word])
    if word in MONTHS:
        return MONTH_TOKENS[str(MONTHS[word])]
    word = _NOUN_ENDING.sub("", _ENDING.sub("", words.IRREGULAR.get(word, word)))
    while len(word) > 3 and (word[-1] in "eiy" or word[-1] == word[-2]):
        word = word[:-1]
    # "Noted" is not "not".
    return word.removesuffix("at") if len(word) > 5 else word + "e" * (word in FUNCTION)
