"""Window titles: their parts, and the marks that come and go. It judges nothing."""

import re
from functools import lru_cache
from http import HTTPStatus

from recreplay_core.patterns import regex

_EDITED_WORDS = ("Edited", "Modified", "Bearbeitet", "Modifié", "Editado", "編集済み")
_MARK = "[*●•✎]"
_EDITED = regex(rf"^{_MARK}\s*|\s?{_MARK}(?=\s[-–—]\s|$)|\s[-–—]\s(?:{'|'.join(_EDITED_WORDS)})$")
"""A mark stands before or after the document's name, and a word after the whole title."""
_ANY_MARK = regex(_MARK)
_UNREAD_COUNT = regex(r"^\(\d+\)\s")
_SEPARATOR = regex(r" (?:(?:[-–—|·•»‹｜]|::) |\[(?![A-Z_]+_\d+\])([^\]]+)\]$)")
_LONGEST_TITLE = 300
_REFUSALS = [code for code in HTTPStatus if code >= HTTPStatus.BAD_REQUEST and code is not HTTPStatus.NOT_FOUND]
"""A page may be missing after a write that worked, such as that of a record which it deleted."""
_FAULTS = "|".join(f"{code.value}\\W+{re.escape(code.phrase)}" for code in _REFUSALS)
_HTTP_FAULT = regex(rf"(?i)(?:http |error )*(?:{_FAULTS})|(?:internal )?server error(?: \(5\d\d\))?")


@lru_cache(maxsize=256)
def steady_title(title: str) -> str:
    """A title without the marks that come and go while its window stays the same."""
    if title.startswith("(") or title.endswith(_EDITED_WORDS) or _ANY_MARK.search(title):
        return _UNREAD_COUNT.sub("", _EDITED.sub("", title[:_LONGEST_TITLE]))
    return title


@lru_cache(maxsize=256)
def shows_edits(title: str) -> bool:
    return bool(_EDITED.search(title[:_LONGEST_TITLE]))


def title_parts(title: str) -> list[str]:
    """What dashes, bars or closing brackets set apart."""
    words = title[:_LONGEST_TITLE].replace("｜", " ｜ ").split()
    return list(filter(None, _SEPARATOR.split(" ".join(words))))


def is_an_http_fault(title: str, browser: str) -> bool:
    """Whether it is a server's own page for a request that failed, such as "502 Bad Gateway".

    A title that an app has signed may be that of a ticket about one.
    """
    fault = _HTTP_FAULT.match(title)
    return fault is not None and title[fault.end() :].strip(" -–—") in ("", browser)


def is_a_portal(app: str) -> bool:
    """A Linux desktop may show an app's file chooser from a program of its own."""
    return app.lower().startswith("xdg-desktop-portal")


def asks_for_a_file(app: str, title: str) -> bool:
    """The portal also asks for a folder, or where to save a file."""
    return title.startswith("Open File") and is_a_portal(app)
