"""Tells which parts of a screen are the app's messages, by how the app itself marked them."""

import re
from typing import NamedTuple

from recreplay_core.recorder.tree import Node, Shape
from recreplay_core.recorder.walk import Walk
from recreplay_core.recording.model import Tone

LONGEST_NOTICE = 500
# Many pages give their messages no role, and say what they are only in a class name, such as "errorlist".
_ERROR_CLASS = re.compile(r"error|danger|invalid|failure", re.IGNORECASE)
_NOTICE_CLASS = re.compile(
    r"success|notice|flash|toast|snackbar|alert|warning|\b(?:ok|info|status|system)[-_]?(?:message|msg)", re.IGNORECASE
)
_TONES = {Shape.ALERT: Tone.ALERT, Shape.STATUS: Tone.STATUS}


class Notice(NamedTuple):
    node: Node
    text: str
    tone: Tone


def tone_of(walk: Walk, node: Node) -> Tone | None:
    """None if it is not marked as a message."""
    classes, shape = walk.tree.classes(node), walk.shape(node)
    is_error = _ERROR_CLASS.search(classes)
    if shape is Shape.DIALOG:
        # GTK and LibreOffice name a message box after its kind.
        element = walk.element(node)
        return Tone.ERROR if element and _ERROR_CLASS.fullmatch(element.title) else None
    if shape in _TONES:
        return Tone.ERROR if is_error else _TONES[shape]
    if shape not in (Shape.OTHER, Shape.ROW) or not (is_error or _NOTICE_CLASS.search(classes)):
        return None
    # The same classes colour a form's row, and the state of a record in a list.
    is_in_list = any(walk.shape(each) is Shape.CELL and _has_column(walk, each) for each in walk.ancestors(node))
    if is_in_list or walk.holds(node, Shape.FIELD):
        return None
    return Tone.ERROR if is_error else Tone.STATUS


def _has_column(walk: Walk, cell: Node) -> bool:
    element = walk.element(cell)
    return bool(element and element.column)
