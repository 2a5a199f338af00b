"""Window titles: their parts, and the marks that come and go. It judges nothing."""

from functools import lru_cache

from recreplay_core.patterns import regex

_EDIT_MARKS = ("*", "●", "•", "✎")
_EDITED_WORDS = ("Edited", "Modified", "Bearbeitet", "Modifié", "Editado", "編集済み")
_FIRST_MARKS, _LAST_MARKS = ("(", *_EDIT_MARKS), _EDIT_MARKS + _EDITED_WORDS
_EDITED = regex(rf"^[*●•✎]\s*|\s*[*●•]$|\s[-–—]\s(?:{'|'.join(_EDITED_WORDS)})$")
_UNREAD_COUNT = regex(r"^\(\d+\)\s")
_SEPARATOR = regex(r" (?:(?:[-–—|·•»‹｜]|::) |\[(?![A-Z_]+_\d+\])([^\]]+)\]$)")
_LONGEST_TITLE = 300


@lru_cache(maxsize=256)
def steady_title(title: str) -> str:
    """A title without the marks that come and go while its window stays the same."""
    if title.startswith(_FIRST_MARKS) or title.endswith(_LAST_MARKS):
        return _UNREAD_COUNT.sub("", _EDITED.sub("", title[:_LONGEST_TITLE]))
    return title


@lru_cache(maxsize=256)
def shows_edits(title: str) -> bool:
    return bool(_EDITED.search(title[:_LONGEST_TITLE]))


def title_parts(title: str) -> list[str]:
    """What dashes, bars or closing brackets set apart."""
    words = title[:_LONGEST_TITLE].replace("｜", " ｜ ").split()
    return list(filter(None, _SEPARATOR.split(" ".join(words))))
