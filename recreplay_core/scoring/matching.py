"""How a keyword is found in text."""

import re
import unicodedata
from functools import lru_cache

UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff"
"""Scripts with no spaces between words, and Korean, which joins particles to them."""

_UNSPACED = re.compile(f"[{UNSPACED}]")
_PLAIN_MARKS = tuple(zip("‘’“”‐‑–−", "''\"\"----", strict=True))


def fold(text: str) -> str:
    """Text without the differences that matching ignores: case, width and the style of quotes and dashes."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).casefold()
        for mark, plain in _PLAIN_MARKS:
            text = text.replace(mark, plain)
    return text.lower()


def searchable(*texts: str) -> str:
    """The texts as `Keyword.is_in` takes them. A phrase never runs from one text into the next."""
    return "\n".join(map(_line, texts))


@lru_cache(maxsize=4096)
def _line(text: str) -> str:
    return " ".join(fold(text).split())


class Keyword:
    """Matches from the start of a word. Digits match whole, and unspaced scripts anywhere."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._folded = searchable(text)

    def is_in(self, text: str) -> bool:
        word = self._folded
        start = text.find(word)
        while start >= 0:
            end = start + len(word)
            splits_number = word[-1].isdigit() and text[end : end + 1].isdigit()
            if not splits_number and not (start and _joined(text[start - 1], word[0])):
                return True
            start = text.find(word, start + 1)
        return False


def _joined(before: str, first: str) -> bool:
    if first.isdigit():
        return before.isdigit()
    return first.isalpha() and before.isalpha() and not _UNSPACED.search(before + first)
