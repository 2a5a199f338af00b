"""Condenses events into moments: one for each thing that was done or seen."""

import re
from collections.abc import Sequence
from typing import Literal
from urllib.parse import unquote_plus

from msgspec import Struct

from recreplay_core.patterns import regex
from recreplay_core.recording import KNOWN_KINDS, Element, Event, Kind, Tone
from recreplay_core.recording.edits import Edit, Edits
from recreplay_core.recording.fields import (
    OpenLists,
    counts_on,
    field_key,
    is_command,
    presses_its_control,
    state_of,
)
from recreplay_core.recording.labels import gives_up_edits, label_of, leaves_unsaved, name_of, says_nothing_changed
from recreplay_core.recording.roles import BOX_ROLES, TEXT_ROLES
from recreplay_core.recording.titles import is_an_http_fault
from recreplay_core.recording.urls import host_of, without_tracking

MomentKind = Literal[
    "window", "click", "focus", "menu", "toggle", "typed", "chosen", "key", "copy", "command", "marker", "speech",
    "selected", "screen", "drag", "attach", "message",
]  # fmt: skip

_KEY_WORDS = {"s": "save", "c": "copy", "x": "cut", "v": "paste", "z": "undo", "p": "print", "f": "find", "w": "close"}
_CLICKS: dict[str, MomentKind] = {
    **dict.fromkeys([*TEXT_ROLES, "AXPopUpButton"], "focus"),
    "AXMenuBarItem": "menu",
    "AXCheckBox": "toggle",
}
_TEXTS: dict[str, MomentKind] = {
    Kind.CLIPBOARD: "copy",
    Kind.COMMAND: "command",
    Kind.MARKER: "marker",
    Kind.NARRATION: "speech",
    Kind.SCREEN: "screen",
    Kind.TERMINAL_SCREEN: "screen",
    Kind.ASSERTION: "screen",
    Kind.MESSAGE: "message",
}
_PARTS_OF_A_FORM = frozenset({"AXTab", "AXTabButton", "AXRadioButton"})
_ERROR_TITLE = regex(r"(?:error|fehler|erreur|エラー)(?:\s?[:：]| [-–—|·] |$)", re.IGNORECASE)
_WORD_IN_AN_ID = regex(r"[-_]|(?<=[a-z])(?=[A-Z])")


class Moment(Struct, gc=False, eq=False):
    kind: MomentKind
    event: Event
    """The last of its events."""
    label: str
    value: str
    place: str
    """The site, or else the app."""
    window: str
    position: int
    view: int
    """The position of the moment at which its window was entered."""
    failed: bool = False
    """A command that ended badly, or a save that was refused."""
    edit: Edit | None = None
    copy: int | None = None
    """For an edit with a paste, the position of the copy."""
    before: str = ""
    """What the field or list held until then, where the recorder saw it."""

    @property
    def role(self) -> str:
        return self.event.target.role if self.event.target else ""

    @property
    def drafts(self) -> Sequence[str]:
        """What the field held before `value`, other than its beginnings."""
        return self.edit.drafts if self.edit else ()

    @property
    def state(self) -> bool | None:
        """Whether a box was left ticked, where the recorder saw it."""
        return state_of(self.event.target) if self.event.target else None

    @property
    def is_error(self) -> bool:
        if self.kind == "window":
            return bool(_ERROR_TITLE.match(self.label)) or is_an_http_fault(self.label, self.event.app)
        if self.kind != "message":
            return False
        return self.event.tone is Tone.ERROR or bool(_ERROR_TITLE.match(self.value)) or says_nothing_changed(self.value)

    @property
    def answers_a_dialog(self) -> bool:
        return self.event.kind == Kind.DIALOG or bool(self.dialog)

    @property
    def dialog(self) -> str:
        return self.event.target.dialog if self.event.target else ""

    @property
    def may_send(self) -> bool:
        """Whether it is a key, or a click on anything that may be a command."""
        return self.kind == "key" or (self.kind == "click" and self.role not in _PARTS_OF_A_FORM)

    @property
    def discards_edits(self) -> bool:
        """Whether it answers the question about unsaved work with a no."""
        return gives_up_edits(self.label) or (self.event.target is not None and leaves_unsaved(self.event.target))

    @property
    def may_close_a_notice(self) -> bool:
        """A bare "OK" confirms only if a question was seen."""
        return self.label.upper() == "OK" and "?" not in " ".join((self.window, *self.texts))

    @property
    def report(self) -> str:
        """What a program printed, or the app said."""
        if self.event.terminal:
            return self.event.terminal.output
        return self.value if self.kind == "message" else ""

    @property
    def texts(self) -> list[str]:
        """Its own words, and those that the recorder saw with it."""
        event, texts = self.event, [self.label, self.value]
        if self.kind == "window":
            texts.append(event.app)
        elif event.terminal:
            texts.append(event.terminal.output)
        elif target := event.target:
            texts += [target.row, target.column, target.group, target.dialog]
        return list(filter(None, texts))


class Moments:
    """Give it every event, in order."""

    def __init__(self, events: list[Event]) -> None:
        self.all: list[Moment] = []
        self.position_of: dict[int, int] = {}
        """By event number. An event that is no moment itself belongs to the one before."""
        self._edits = Edits()
        self._lists = OpenLists()
        self._view = ("", "", "")
        self._place = ""
        self._entered = 0
        self._copy: int | None = None
        for event in events:
            if event.kind in KNOWN_KINDS:
                self._follow_window(event)
                self._take(event)
            self.position_of[event.number] = self.all[-1].position if self.all else 0

    def _follow_window(self, event: Event) -> None:
        app, title, url = self._view
        if not event.app or (event.app == app and event.window in ("", title) and event.url in ("", url)):
            return
        self._view = event.app, event.window, event.url
        self._place = host_of(event.url) or (self._place if event.app == app else event.app)
        address = unquote_plus(without_tracking(event.url))
        if (event.app, event.window) == (app, title) and not url and self.all and self.all[-1].kind == "window":
            self.all[-1].value, self.all[-1].place = address, self._place
        elif event.kind != Kind.TEXT or not self._is_in_the_edited_field(event):
            self._entered = len(self.all)
            self._add("window", event, event.window, address)

    def _take(self, event: Event) -> None:
        edit = self._edits.follow(event)
        if event.kind == Kind.FIELD and event.target and event.target.role in BOX_ROLES:
            # Its label was clicked, or a key moved the choice.
            self._click(event)
        elif event.kind == Kind.FIELD and self._lists.shows_no_choice(event):
            return
        elif edit:
            self._type(event, edit)
        elif kind := _TEXTS.get(event.kind):
            self._copy = len(self.all) if kind == "copy" else self._copy
            self._add(kind, event, value=event.text).failed = bool(event.terminal and event.terminal.exit_code)
        elif event.kind in (Kind.CLICK, Kind.CONTEXT_MENU):
            self._click(event)
        elif event.kind == Kind.SELECTION:
            self._select(event)
        elif event.kind in (Kind.SUBMIT, Kind.SHORTCUT):
            self._press(event)
        elif event.kind == Kind.DRAG:
            end = event.destination
            self._add("drag", event, _name(event.target), (label_of(end.target) or end.window) if end else "")
        elif event.kind == Kind.ATTACH:
            self._add("attach", event, _name(event.target), "\n".join(event.files))
        elif event.kind == Kind.DIALOG:
            self._add("click", event, "Cancel" if event.accepted is False else "OK", event.text)

    def _type(self, event: Event, edit: Edit) -> None:
        if self.all and (moment := self.all[-1]).edit is edit:
            moment.event, moment.value = event, edit.value
        else:
            # A shortcut may be recorded with no target. It goes to the field that was just clicked.
            is_in_the_clicked = event.target is None and bool(self.all) and self.all[-1].kind == "focus"
            moment = self._add(
                "typed", event, self.all[-1].label if is_in_the_clicked else _name(event.target), edit.value
            )
            moment.edit, moment.before = edit, edit.before or ""
        if edit.pasted:
            self.all[-1].copy = self._copy

    def _click(self, event: Event) -> None:
        target = event.target or Element()
        if event.clicks > 1 and self.all and self.all[-1].kind == "click" and counts_on(event, self.all[-1].event):
            self.all[-1].event = event
        elif target.role == "AXMenuItem" and self.all and self.all[-1].role in ("AXPopUpButton", "AXComboBox"):
            self._choose(event, self.all[-1].label, label_of(target))
        else:
            kind = "menu" if event.kind == Kind.CONTEXT_MENU else _CLICKS.get(target.role, "click")
            is_a_state = kind in ("focus", "toggle") or target.role == "AXRadioButton"
            self._add(kind, event, _name(target), "" if is_a_state else target.value or "")

    def _press(self, event: Event) -> None:
        named = _KEY_WORDS.get(event.key) if is_command(event, event.key) else None
        if named == "save" and "shift" in event.modifiers:
            # It only opens the dialog that saves.
            named = "shift+s"
        if presses_its_control(event):
            self._click(event)
        elif event.kind == Kind.SUBMIT:
            self._add("key", event, "return")
        elif named or event.key in ("escape", "return", "delete", "backspace"):
            self._add("key", event, named or event.key)

    def _select(self, event: Event) -> None:
        if event.items and event.items[0].role == "AXMenuItem":
            opener = self.all[-1].label if self.all and self.all[-1].kind in ("focus", "chosen") else ""
            item = label_of(event.items[0]) or event.items[0].value or ""
            self._choose(event, _name(event.target) or opener, item)
        elif event.items:
            labels, values = zip(*((label_of(item), item.value or "") for item in event.items), strict=True)
            self._add("selected", event, " ".join(labels), " ".join(values))
        elif event.text and not self._is_in_the_edited_field(event):
            self._add("selected", event, value=event.text)

    def _choose(self, event: Event, label: str, item: str) -> None:
        last = self.all[-1] if self.all else None
        if last and (last.kind, last.label, last.value) == ("chosen", label, item):
            # The click on an item, and the list's report of it, are one choice.
            last.event = event
            return
        moment = self._add("chosen", event, label, item)
        if last and last.kind == "chosen":
            moment.before = last.before
        elif last and last.kind == "focus" and last.event.target:
            moment.before = last.event.target.value or ""

    def _is_in_the_edited_field(self, event: Event) -> bool:
        last = self.all[-1] if self.all else None
        return last is not None and last.kind == "typed" and field_key(event) == field_key(last.event)

    def _add(self, kind: MomentKind, event: Event, label: str = "", value: str = "") -> Moment:
        moment = Moment(kind, event, label, value, self._place, self._view[1], len(self.all), self._entered)
        self.all.append(moment)
        return moment


def _name(element: Element | None) -> str:
    """Its label or, failing that, the words of its id, which a describer may well use."""
    return label_of(element) or _WORD_IN_AN_ID.sub(" ", name_of(element))
