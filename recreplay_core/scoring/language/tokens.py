"""Splits text into tokens that are equal however a word is inflected or a number, date or time is written."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from recreplay_core import english
from recreplay_core.patterns import regex
from recreplay_core.recording.amounts import find_amounts, read_digits
from recreplay_core.recording.dates import MONTHS, SHORT_NUMBER, Date, Time, find_dates, find_times
from recreplay_core.scoring.language import words

UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff"
"""Scripts with no spaces between words, and Korean, which joins particles to them."""
DATE, TIME = "§", "¶"
"""The first character of a date's and of a time's token."""
CUT = regex(r" ?(?:\[…\]|…|\.\.\.) ?")
"""Where part of a text was left out."""
FUNCTION = frozenset(words.FUNCTION.split())
MONTH_TOKENS = {number: name for name, number in reversed(MONTHS.items())}
"""By a month's number, its English name."""

_PLAIN_MARKS = tuple(zip("‘’“”‐‑–−", "''\"\"----", strict=True))
_ACCENT = regex("[\u0300-\u036f]")
_TIMES = regex(r"[x×](?<=\d\d.)(?=\d)")
_PREFIX = regex(r"\b(e|re|un|pre|non|de)-(?=[a-z]{3})")
_SPACED_DIGITS = regex(r"\d \d\d\d\b")
_MAY_NEED_MARKING = regex(f"{SHORT_NUMBER.pattern}|{_SPACED_DIGITS.pattern}")
_TOKEN = regex(
    rf"[{DATE}{TIME}]\d+-\d+|[{UNSPACED}]+|\d++(?:[.,']\d+)*+(?![a-z]+\d)"
    rf"|[^\W_{UNSPACED}]+(?:(?<=\d)(?:\.\d+)+)?|[,;.()]"
)
UNSPACED_LETTER = regex(f"[{UNSPACED}]")


def fold(text: str) -> str:
    """Text without the differences that matching ignores: case, width and the style of quotes and dashes."""
    if not text.isascii():
        # Curly quotes and a title's dash are all that most texts have, and they need no normalising.
        text = text.replace("“", '"').replace("”", '"').replace("–", "-").replace("’", "'")
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).casefold()
        for mark, plain in _PLAIN_MARKS:
            text = text.replace(mark, plain)
    return text.lower()


def plain(text: str) -> str:
    """Folded as for keywords, and without accents."""
    text = fold(text)
    if text.isalpha() and text.isascii():
        return text
    if "x" in text or "×" in text:
        text = _TIMES.sub(" ", text)
    if "-" in text:
        text = _PREFIX.sub(r"\1", text)
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", text)))


def tokens_of(folded: str) -> tuple[str, ...]:
    if folded.isascii() and folded.isalpha():
        return (stem(folded),)
    if _MAY_NEED_MARKING.search(folded):
        folded = _marked(folded)
    tokens: list[str] = []
    for chunk in folded.split():
        if chunk.isascii() and chunk.isalpha():
            tokens.append(stem(chunk))
        elif chunk.isdecimal():
            tokens += _numbers_in(chunk)
        else:
            tokens += _chunk_tokens(chunk)
    return tuple(tokens)


def date_token(date: Date) -> str:
    # 09/10 is read both ways round, so a token leaves the order out. The verifier compares the dates themselves.
    return f"{DATE}{min(date.day, date.month)}-{max(date.day, date.month)}"


def time_token(time: Time) -> str:
    return f"{TIME}{time.hour % 12}-{time.minute}"


def number_token(number: Decimal) -> str:
    """One spelling for 1,284.50 and 1.284,5, without a sign."""
    digits = f"{number.copy_abs():f}"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def _marked(folded: str) -> str:
    """The text with a token in the place of each date and time, and no space inside a number."""
    times = [(start, end, f" {time_token(time)} ") for start, end, (time, *_) in find_times(folded)]
    folded = replaced(folded, times)
    dates = [(start, end, f" {date_token(day)} {day.year or ''} ") for start, end, (day, *_) in find_dates(folded)]
    folded = replaced(folded, dates)
    spaced = find_amounts(folded) if _SPACED_DIGITS.search(folded) else []
    return replaced(
        folded, [(start, end, re.sub(r"(?<=\d) (?=\d)", "", folded[start:end])) for start, end, *_ in spaced]
    )


def replaced(text: str, spans: list[tuple[int, int, str]]) -> str:
    """The text with each span, in order from the left, replaced."""
    pieces, done = [], 0
    for start, end, new in spans:
        pieces += [text[done:start], new]
        done = end
    return "".join(pieces) + text[done:]


@lru_cache(maxsize=8192)
def _chunk_tokens(chunk: str) -> tuple[str, ...]:
    tokens: list[str] = []
    for piece in _TOKEN.findall(chunk):
        if not piece.isascii() and UNSPACED_LETTER.match(piece):
            tokens += [piece[index : index + 2] for index in range(max(1, len(piece) - 1))]
        elif piece[0].isdecimal() and not any(map(str.isalpha, piece)):
            tokens += _numbers_in(piece)
        elif piece[0] == "v" and piece[1:2].isdecimal() and "." in piece:
            tokens += _numbers_in(piece[1:])
        elif piece != ".":
            tokens.append(stem(piece) if piece.isalpha() else piece)
    return (*tokens, ".") if chunk.endswith(".") else tuple(tokens)


def _numbers_in(digits: str) -> list[str]:
    """A version stays as it is, and a list is split."""
    if digits.isascii() and digits.isdecimal():
        return [digits.lstrip("0") or "0"]
    if readings := read_digits(digits):
        return [number_token(readings[0])]
    return [part.lstrip("0") or "0" for part in re.split("[.,']", digits)] if "," in digits else [digits]


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    # "Terminal" would otherwise have the stem of "terminate", and every shell would be a sign of cancelling.
    if word in FUNCTION or word == "terminal":
        return word
    if word in words.NUMBERS:
        return str(words.NUMBERS[word])
    if word in MONTHS:
        return MONTH_TOKENS[MONTHS[word]]
    root = english.stem(word)
    # "Noted" is not "not".
    return f"{root}e" if root in FUNCTION and len(root) <= 5 else root
