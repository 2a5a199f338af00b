"""Text with its disguises removed (URL encoding, escapes, full-width forms), and the way back to the original."""

import html
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import unquote

from recreplay_core.patterns import regex
from recreplay_core.privacy.findings import Finding

_LOOK_ALIKES = (
    "\uff01-\uff5e\u3000\xa0\xad\u2007-\u2013\u202a-\u202f\u2060\u2212\ufeff\u0130\u0660-\u0669\u06f0-\u06f9"
    "\u0966-\u096f\ud800-\udfff"
)
# It begins with one set of characters, which Python skips to several times faster than it tries alternatives.
_DISGUISE = regex(
    rf"[%\\&\x1bー{_LOOK_ALIKES}](?:"
    r"(?<=%)(?:(?:25){0,2}[0-7][0-9A-Fa-f]|[C-Fc-f][0-9A-Fa-f](?:%[89ABab][0-9A-Fa-f]){1,3})"
    r"""|(?<=\\)(?:u[0-9A-Fa-f]{4}|[nrt/"])"""
    r"|(?<=&)(?:#\d{2,5}|#x[0-9A-Fa-f]{2,4}|amp|quot|commat|nbsp);"
    r"|(?<=\x1b)\[[\d;]{0,20}m"
    r"|(?<=[0-9０-９]ー)(?=[0-9０-９])"
    r"|(?<![%\\&\x1bー]))"
)
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "/": "/", '"': '"'}


class Decoded:
    def __init__(self, raw: str) -> None:
        # Where each disguise of another length ends, in the decoded and in the raw text.
        self._ends, self._raw_ends = [0], [0]
        self.text = _DISGUISE.sub(self._decode, raw)

    def in_raw(self, finding: Finding) -> Finding:
        return finding._replace(start=self._raw_offset(finding.start), end=self._raw_offset(finding.end))

    def _decode(self, found: re.Match[str]) -> str:
        plain = _plain(found[0])
        if len(plain) != len(found[0]):
            self._ends.append(self._ends[-1] + found.start() - self._raw_ends[-1] + len(plain))
            self._raw_ends.append(found.end())
        return plain

    def _raw_offset(self, offset: int) -> int:
        index = bisect_right(self._ends, offset) - 1
        return self._raw_ends[index] + offset - self._ends[index]


def is_disguised(text: str) -> bool:
    return _DISGUISE.search(text) is not None


def disguised_among(texts: Iterable[str]) -> list[str]:
    return list(filter(_DISGUISE.search, texts))


def decoded(text: str) -> str:
    return _DISGUISE.sub(_decoded, text)


def _decoded(found: re.Match[str]) -> str:
    return _plain(found[0])


def encodable(text: str) -> str:
    """The same length, without the lone surrogates that native libraries refuse."""
    return text if text.isascii() else text.encode(errors="replace").decode()


@lru_cache(maxsize=4096)
def _plain(disguise: str) -> str:
    match disguise[0]:
        case "%":
            text = unquote(unquote(unquote(disguise)))
        case "\\":
            text = _ESCAPES.get(disguise[1]) or chr(int(disguise[2:], 16))
        case "&":
            text = html.unescape(disguise)
        case "\x1b":
            text = ""
        case _:
            text = disguise
    return "".join(map(_plain_character, text))


def _plain_character(character: str) -> str:
    match unicodedata.category(character):
        case "Cf":
            return ""
        case "Cs":
            return "\ufffd"
        case "Nd":
            return str(int(character))
    if character in "\u2010\u2011\u2012\u2013\u2212ー":
        return "-"
    # The one letter whose lower case is longer, which would shift every offset after it.
    return "I" if character == "İ" else unicodedata.normalize("NFKC", character)[0]
