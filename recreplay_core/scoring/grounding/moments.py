"""Condenses events into moments: one for each thing that was done or seen."""

from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import unquote_plus

from recreplay_core.recording import KNOWN_KINDS, Element, Event, Kind
from recreplay_core.recording.fields import FieldKey, FieldValues, field_key, is_command
from recreplay_core.recording.labels import label_of
from recreplay_core.recording.roles import TEXT_ROLES
from recreplay_core.recording.urls import host_of, without_tracking

MomentKind = Literal[
    "window", "click", "focus", "menu", "toggle", "typed", "chosen", "key", "copy", "command", "marker", "speech",
    "selected", "screen",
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
}


@dataclass(slots=True)
class Moment:
    kind: MomentKind
    event: Event
    """The last of its events."""
    label: str = ""
    value: str = ""
    place: str = ""
    """The site, or else the app."""
    window: str = ""
    position: int = 0
    drafts: list[str] = field(default_factory=list)
    """What the field held before `value`, other than its beginnings."""

    @property
    def failed(self) -> bool:
        return bool(self.event.terminal and self.event.terminal.exit_code)

    @property
    def role(self) -> str:
        return self.event.target.role if self.event.target else ""


class Moments:
    """Give it every event, in order."""

    def __init__(self, events: list[Event]) -> None:
        self.all: list[Moment] = []
        self.position_of: dict[int, int] = {}
        """By event number. An event that is no moment itself belongs to the one before."""
        self._fields = FieldValues()
        self._typing: FieldKey | None = None
        self._view = ("", "", "")
        self._place = ""
        for event in events:
            if event.kind in KNOWN_KINDS:
                self._follow_window(event)
                self._take(event)
            self.position_of[event.number] = max(len(self.all) - 1, 0)

    def _follow_window(self, event: Event) -> None:
        app, title, url = self._view
        if not event.app or (event.app == app and event.window in ("", title) and event.url in ("", url)):
            return
        self._view = event.app, event.window, event.url
        self._place = host_of(event.url) or (self._place if event.app == app else event.app)
        address = unquote_plus(without_tracking(event.url))
        if (event.app, event.window) == (app, title) and not url and self.all and self.all[-1].kind == "window":
            self.all[-1].value, self.all[-1].place = address, self._place
        elif event.kind != Kind.TEXT or field_key(event) != self._typing:
            self._add("window", event, event.window, address)

    def _take(self, event: Event) -> None:
        if (value := self._fields.after(event)) is not None:
            self._type(event, value)
        elif kind := _TEXTS.get(event.kind):
            self._add(kind, event, value=event.text)
        elif event.kind in (Kind.CLICK, Kind.CONTEXT_MENU, Kind.DRAG):
            self._click(event)
        elif event.kind == Kind.SELECTION:
            self._select(event)
        elif event.kind == Kind.SUBMIT:
            self._add("key", event, "return")
        elif event.kind == Kind.SHORTCUT:
            named = _KEY_WORDS.get(event.key) if is_command(event, event.key) else None
            if named or event.key in ("escape", "return", "delete", "backspace"):
                self._add("key", event, named or event.key)

    def _type(self, event: Event, value: str) -> None:
        if field_key(event) != self._typing:
            self._add("typed", event, label_of(event.target), value)
            self._typing = field_key(event)
            return
        moment = self.all[-1]
        erasing = moment.drafts and moment.drafts[-1].startswith(moment.value)
        if not value.startswith(moment.value) and not erasing:
            moment.drafts.append(moment.value)
        moment.event, moment.value = event, value

    def _click(self, event: Event) -> None:
        target = event.target or Element()
        if event.kind == Kind.DRAG:
            onto = event.destination.target if event.destination else None
            self._add("click", event, label_of(target), f"drag move {label_of(onto)}")
        elif target.role == "AXMenuItem" and self.all and self.all[-1].role in ("AXPopUpButton", "AXComboBox"):
            self._add("chosen", event, self.all[-1].label, label_of(target))
        else:
            kind = "menu" if event.kind == Kind.CONTEXT_MENU else _CLICKS.get(target.role, "click")
            self._add(kind, event, label_of(target), "" if kind in ("focus", "toggle") else target.value or "")

    def _select(self, event: Event) -> None:
        if event.items and event.items[0].role == "AXMenuItem":
            opener = self.all[-1].label if self.all and self.all[-1].kind in ("focus", "chosen") else ""
            item = label_of(event.items[0]) or event.items[0].value or ""
            self._add("chosen", event, label_of(event.target) or opener, item)
        elif event.items:
            labels, values = zip(*((label_of(item), item.value or "") for item in event.items), strict=True)
            self._add("selected", event, " ".join(labels), " ".join(values))
        elif event.text and field_key(event) != self._typing:
            self._add("selected", event, value=event.text)

    def _add(self, kind: MomentKind, event: Event, label: str = "", value: str = "") -> None:
        self.all.append(Moment(kind, event, label, value, self._place, self._view[1], len(self.all)))
        self._typing = None
