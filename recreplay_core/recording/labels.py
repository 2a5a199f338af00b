"""What a control is called, from what the recording holds. A label is never invented."""

import re
import unicodedata
from functools import lru_cache

from recreplay_core.patterns import regex
from recreplay_core.recording.model import Element
from recreplay_core.recording.roles import FILE_INPUT, TEXT_ROLES

_REQUIRED_MARK = regex(
    r"[(（\[【]\s?(?:required|optional|obligatoire|obligatorio|pflichtfeld|必須|任意|必填|필수)\s?[)）\]】]"
    r"|^[*＊※]+|[*＊]+(?=\W{0,3}$)|(?<=\s)(?:必須|必填)$",
    re.IGNORECASE,
)
# Icon fonts leave private-use characters and arrows, or the icon's own name.
_ICON_NAME = regex(r"\b(?:chevron|arrow|keyboard_arrow|expand|navigate|more|open_in)_[a-z_]+\b")
_ICON_CATEGORIES = frozenset({"Co", "Cc", "Cf", "So"})
_GENERATED_ID = regex(r"^_NS:|^:r|^element_at_|\d{4}|[0-9a-f]{8}|^(?:ember|react|mui|mat|radix|ext)[-_\w]*\d", re.I)
# Browsers put the state of an empty file input after its label.
_NO_FILE = regex(r"[:,]? ?\bno files? (?:chosen|selected)\.?$", re.IGNORECASE)
_NOT_SAVING = frozenset(
    label.replace("_", " ")
    for label in """don't_save do_not_save close_without_saving quit_without_saving exit_without_saving nicht_speichern
    nicht_sichern ne_pas_enregistrer no_guardar não_salvar não_guardar non_salvare niet_opslaan spara_inte nie_zapisuj
    не_сохранять 保存しない 不保存 不儲存 저장_안_함""".split()
)
_NOTHING_CHANGED = regex(
    r"(?i)(?:no|nothing|0) (?:(?!and |but |else |errors )[a-z()]+ ){0,5}(?:updated?|changed|saved?|affected|made)[.!]?"
)
_MAY_NOT_BE_SAVED = regex(r"(?i)may not be saved|unsaved changes")
_SHOW_THEIR_TEXT = frozenset({"AXStaticText", "AXHeading"})
_WAYS_OUT = ("close", "×", "✕", "back", "go back", "not now", "never mind")


def declines_to_save(label: str) -> bool:
    """Such a button has the word for saving, and does the opposite."""
    return label.casefold().replace("’", "'") in _NOT_SAVING


def gives_up_edits(label: str) -> bool:
    """Cancel, by contrast, goes back to them."""
    is_short = label.count(" ") < 2
    return declines_to_save(label) or (is_short and label.casefold().partition(" ")[0] in ("discard", "verwerfen"))


def leaves_a_question(label: str, dialog: str, command: str) -> bool:
    """Whether it shuts, without a yes, a dialog that asks about the command. To "Close this issue?", Close is a yes."""
    label, verb = label.lower(), command.lower().partition(" ")[0]
    if not (label in _WAYS_OUT or label.startswith("keep ")) or "?" not in dialog:
        return False
    asked = re.findall(r"\w+", dialog.lower().partition("?")[0].rpartition(". ")[2])
    return verb in asked and label.partition(" ")[0] not in asked


def leaves_unsaved(press: Element) -> bool:
    """Whether it is the yes to a browser's question about a page with unsaved changes."""
    return press.title.lower().startswith("leave") and bool(_MAY_NOT_BE_SAVED.search(press.dialog))


def says_nothing_changed(message: str) -> bool:
    """As "No rows were updated" does, and "0 created, 25 updated" does not."""
    return bool(_NOTHING_CHANGED.fullmatch(message))


def label_of(element: Element | None) -> str:
    """What a person would read on or beside the control; empty if there is nothing. An id is no label."""
    if element is None:
        return ""
    if element.title and (title := clean_label(element.title)):
        return title
    own_text = (element.value or "") if element.role in _SHOW_THEIR_TEXT else ""
    heading = element.column if element.role in TEXT_ROLES or element.role == "AXPopUpButton" else ""
    for text in (element.cell, element.description, element.placeholder, own_text, heading, element.nearby):
        if text and (label := clean_label(text)):
            return label
    return ""


def name_of(element: Element | None) -> str:
    """Its label or, for a control with none, the name or id that its maker gave it, as recorded."""
    return label_of(element) or given_name(element)


def given_name(element: Element | None) -> str:
    """Its name or id, unless a framework made that up."""
    if element is None or not (element.name or element.identifier):
        return ""
    names = element.name, element.identifier
    return next((name for name in names if name and not _GENERATED_ID.search(name)), "")


def row_name(element: Element) -> str:
    """The first text in its row. A list item that holds only a field, its label and its errors is no row."""
    first = element.row.lstrip().partition("\t")[0]
    wraps_a_field = element.role in TEXT_ROLES and element.title and "\t" not in element.row
    return "" if wraps_a_field and first.startswith(element.title) else first


def is_file_input(element: Element | None) -> bool:
    return element is not None and (element.subrole == FILE_INPUT or _says_no_file(element.title))


def _says_no_file(title: str) -> bool:
    return "file" in title.lower() and bool(_NO_FILE.search(title))


@lru_cache(maxsize=8192)
def clean_label(raw: str) -> str:
    """A label without icon glyphs, "required" marks, a closing colon or an echo of itself."""
    if raw.isalpha() and raw.isascii():
        return raw
    text = plain = " ".join(raw.split())
    if not (text.isascii() and text.replace(" ", "").isalpha() and "No file" not in text):
        text = _NO_FILE.sub("", text) or text
        plain = "".join(char for at, char in enumerate(text) if char.isascii() or not _is_icon(char, at))
        plain = _REQUIRED_MARK.sub("", _ICON_NAME.sub("", plain).strip()).strip(" :：»«›‹→←\ufe0f")
    words = plain.split()
    half = len(words) // 2
    # A symbol is a label when it is all there is. A private-use glyph means nothing outside its font.
    is_symbol = not text.isascii() and any(unicodedata.category(char) in ("So", "Sm", "Pi", "Pf") for char in text)
    return " ".join(words[:half] if words[:half] == words[half:] else words) or (text if is_symbol else "")


def _is_icon(char: str, position: int) -> bool:
    # Units and marks such as ℃, № and ㎡ are symbols too, but they stand for letters.
    is_lettering = char in "°©®" or unicodedata.normalize("NFKC", char)[-1].isalnum()
    # An emoji before the words decorates them. One after them tells "Status ✅" from "Status ❌".
    is_later_emoji = position > 0 and unicodedata.east_asian_width(char) == "W"
    return unicodedata.category(char) in _ICON_CATEGORIES and not is_lettering and not is_later_emoji
