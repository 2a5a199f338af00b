"""Reads the fields and messages of one page, dialog or window. It goes a node at a time, so that it can be paused."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from msgspec import structs

from recreplay_core.recorder.context import context_of
from recreplay_core.recorder.notices import LONGEST_NOTICE, Notice, tone_of
from recreplay_core.recorder.tree import Node, Shape, Tree
from recreplay_core.recorder.walk import ROOTS, TooLargeError, Walk
from recreplay_core.recording import Element
from recreplay_core.recording.model import Tone

_MOST_FIELDS = 80
_MOST_FOUND = 400
_MOST_KNOWN = 2000
_MOST_WINDOW_NODES = 150
_MOST_DATE_NODES = 40
_ANNOUNCED = frozenset({Shape.ALERT, Shape.STATUS})
_FORMS = frozenset({Shape.FORM, Shape.DIALOG})
_BLOCKS = frozenset({Shape.OTHER, Shape.ROW})
_LEAVES = _ANNOUNCED | {Shape.FIELD, Shape.CONTROL}
_DATE_SEPARATORS = frozenset("/.-:")


class Field(NamedTuple):
    element: Element
    ancestors: tuple[Node, ...]
    parts: tuple[Node | str, ...] = ()
    """For a date or time that is entered piece by piece: its pieces, and the separators between them."""


@dataclass
class Survey:
    root: Node = None
    fields: dict[Node, Field] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)


class Surveyor:
    """It remembers what the nodes of the current page are, so that a second look asks only for values."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._root: Node = None
        self._known: dict[Node, tuple[Node, Field] | Tone | None] = {}

    def look(self, near: Node, survey: Survey) -> Iterator[None]:
        """Fills in the survey of what holds `near`. Past its budget it keeps what it has."""
        walk = Walk(self._tree)
        if (root := _root_of(walk, near)) is None:
            return
        if root != self._root or len(self._known) > _MOST_KNOWN:
            self._root, self._known = root, {}
        survey.root = root
        walk.allow(_MOST_FOUND)
        with suppress(TooLargeError):
            for node in _candidates(walk, root, near):
                walk.allow()
                with suppress(TooLargeError):
                    self._add(walk, node, survey)
                walk.allow(_MOST_FOUND)
                yield

    def _add(self, walk: Walk, node: Node, survey: Survey) -> None:
        if node not in self._known and walk.shape(node) is not Shape.HIDDEN:
            # It stays None if it proves too large to read.
            self._known[node] = None
            if walk.shape(node) is not Shape.FIELD:
                self._known[node] = tone_of(walk, node)
            elif len(survey.fields) < _MOST_FIELDS:
                self._known[node] = _field(walk, node)
        match self._known.get(node):
            case Tone() as tone:
                _add_notice(walk, Notice(node, walk.text(node), tone), survey)
            case (whole, Field() as found) if whole not in survey.fields and (now := walk.element(whole)):
                if now.title != found.element.title:
                    # A page may use the same node for another field, as in the next step of a wizard.
                    self._known[node] = _field(walk, node)
                    self._add(walk, node, survey)
                    return
                value = self.value(whole, found) if found.parts else now.value
                survey.fields[whole] = found._replace(element=structs.replace(found.element, value=value))

    def value(self, node: Node, found: Field) -> str | None:
        if not found.parts:
            element = self._tree.element(node)
            return element.value if element else None
        pieces = [part if isinstance(part, str) else self._date_piece(part) for part in found.parts]
        return "".join(pieces) if all(pieces) else ""

    def _date_piece(self, node: Node) -> str:
        element = self._tree.element(node)
        return element.value.zfill(2) if element and element.value and element.value.isdigit() else ""


def form_around(tree: Tree, control: Node, around_entries: set[Node]) -> Node:
    """The form or dialog that holds it or, where a page marks none, the least part that also holds an entry."""
    walk = Walk(tree)
    ancestors = list(walk.ancestors(control))
    marked = (each for each in ancestors if walk.shape(each) in _FORMS)
    return next(marked, None) or next((each for each in ancestors if each in around_entries), None)


def status_line(tree: Tree, near: Node) -> str:
    walk = Walk(tree)
    root = _root_of(walk, near)
    walk.allow(_MOST_FOUND)
    bars = (node for node in (_in_window(walk, root) if root else ()) if walk.shape(node) is Shape.STATUS)
    element = walk.element(bar) if (bar := next(bars, None)) else None
    return element.title or walk.text(bar) if element else ""


def _in_window(walk: Walk, root: Node) -> Iterator[Node]:
    return islice(walk.descendants(root, _LEAVES | {Shape.TABLE, Shape.PAGE}), _MOST_WINDOW_NODES)


def _root_of(walk: Walk, node: Node) -> Node:
    """The outermost page, since frames nest; or else the dialog or window."""
    lineage = [node, *walk.ancestors(node)]
    pages = [each for each in lineage if walk.shape(each) is Shape.PAGE]
    windows = [each for each in lineage if walk.shape(each) in ROOTS | {Shape.DIALOG}]
    return pages[-1] if pages else next(iter(windows), None)


def _candidates(walk: Walk, root: Node, near: Node) -> Iterator[Node]:
    if walk.shape(root) is not Shape.PAGE:
        # A program's toolbars and status bar change all the time, and what they hold is neither entry nor answer.
        wanted = {Shape.ALERT, Shape.FIELD} if walk.shape(root) is Shape.DIALOG else {Shape.ALERT}
        if walk.shape(root) is Shape.DIALOG:
            yield root
        yield from (node for node in _in_window(walk, root) if walk.shape(node) in wanted)
        return
    # The form in use comes first, since a long page uses up the budget.
    if form := next((each for each in walk.ancestors(near) if walk.shape(each) in _FORMS), None):
        yield from _search(walk, form, [frozenset({Shape.FIELD})])
    yield from _search(walk, root, [frozenset({Shape.FIELD}), _ANNOUNCED, _BLOCKS])


def _search(walk: Walk, holder: Node, kinds: list[frozenset[Shape]]) -> Iterator[Node]:
    for shapes in kinds:
        if (found := walk.tree.search(holder, shapes, _MOST_FOUND)) is None:
            yield from islice(walk.descendants(holder, _LEAVES), _MOST_FOUND)
            return
        yield from found


def _add_notice(walk: Walk, notice: Notice, survey: Survey) -> None:
    """One that is inside another, or around it, only makes that one an error."""
    if not 0 < len(notice.text) <= LONGEST_NOTICE:
        return
    for index, other in enumerate(survey.notices):
        if other.node in (notice.node, *walk.ancestors(notice.node)) or notice.node in walk.ancestors(other.node):
            survey.notices[index] = other._replace(tone=Tone.ERROR) if notice.tone is Tone.ERROR else other
            return
    survey.notices.append(notice)


def _field(walk: Walk, node: Node) -> tuple[Node, Field] | None:
    if (element := walk.element(node)) is None:
        return None
    ancestors = tuple(walk.ancestors(node))
    group = next((each for each in ancestors if walk.shape(each) is Shape.GROUP), None)
    if element.role == "AXIncrementor" and group and (parts := _date_parts(walk, group)):
        node, element = group, structs.replace(walk.element(group) or element, role="AXDateField")
        return node, Field(structs.replace(element, **context_of(walk, node, element)), ancestors, parts)
    return node, Field(structs.replace(element, **context_of(walk, node, element)), ancestors)


def _date_parts(walk: Walk, group: Node) -> tuple[Node | str, ...]:
    """Empty unless the group shows nothing but spin buttons with a separator after each but the last."""
    parts: list[Node | str] = []
    for node in islice(walk.descendants(group, _LEAVES), _MOST_DATE_NODES):
        if walk.shape(node) is Shape.FIELD:
            parts.append(node)
        elif walk.shape(node) is Shape.OTHER and not walk.children(node) and (text := walk.text(node)):
            parts.append(text)
    pieces, separators = parts[::2], parts[1::2]
    is_date = len(pieces) > len(separators) > 0 and _DATE_SEPARATORS.issuperset(separators)
    return tuple(parts) if is_date and not any(isinstance(piece, str) for piece in pieces) else ()
