"""What a control is called, from what the recording holds. A label is never invented."""

import re
import unicodedata
from functools import lru_cache

from recreplay_core.recording.model import Element

_REQUIRED_MARK = re.compile(
    r"[(（\[【]\s?(?:required|optional|obligatoire|obligatorio|pflichtfeld|必須|任意|必填|필수)\s?[)）\]】]"
    r"|^[*＊※]+|[*＊]+(?=\W{0,3}$)|(?<=\s)(?:必須|必填)$",
    re.IGNORECASE,
)
# Icon fonts leave private-use characters and arrows, or the icon's own name.
_ICON_NAME = re.compile(r"\b(?:chevron|arrow|keyboard_arrow|expand|navigate|more|open_in)_[a-z_]+\b")
_ICON_CATEGORIES = frozenset({"Co", "Cc", "Cf", "So"})
_GENERATED_ID = re.compile(
    r"^_NS:|^:r|^element_at_|\d{4}|[0-9a-f]{8}|^(?:ember|react|mui|mat|radix|ext)[-_\w]*\d", re.I
)
_WORD_BREAK = re.compile(r"[-_.\s]+|(?<=[a-z])(?=[A-Z\d])")
_TEXT_ROLES = frozenset({"AXStaticText", "AXHeading"})


def label_of(element: Element | None) -> str:
    """The first readable one of title, description, placeholder and identifier; empty if there is none."""
    if element is None:
        return ""
    shown = clean_label(element.title) or clean_label(element.description) or clean_label(element.placeholder)
    if not shown and element.role in _TEXT_ROLES:
        shown = clean_label(element.value or "")
    return shown or _words_of_identifier(element.identifier)


@lru_cache(maxsize=8192)
def clean_label(raw: str) -> str:
    """A label without icon glyphs, "required" marks, a closing colon or an echo of itself."""
    text = " ".join(raw.split())
    if not text.isascii():
        text = "".join(char for char in text if not _is_icon(char))
    words = _REQUIRED_MARK.sub("", _ICON_NAME.sub("", text).strip()).strip(" :：»«›‹→←\ufe0f").split()
    half = len(words) // 2
    return " ".join(words[:half] if words[:half] == words[half:] else words)


def _is_icon(char: str) -> bool:
    # Units and marks such as ℃, № and ㎡ are symbols too, but they stand for letters.
    is_lettering = char in "°©®" or unicodedata.normalize("NFKC", char)[-1].isalnum()
    return unicodedata.category(char) in _ICON_CATEGORIES and not is_lettering


@lru_cache(maxsize=8192)
def _words_of_identifier(identifier: str) -> str:
    return "" if _GENERATED_ID.search(identifier) else " ".join(filter(None, _WORD_BREAK.split(identifier)))
