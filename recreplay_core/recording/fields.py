"""What each text field holds as the events go by."""

from recreplay_core.recording.model import Element, Event, Kind
from recreplay_core.recording.roles import BOX_ROLES

FieldKey = tuple[str, ...]

_KEYS = frozenset({Kind.TEXT, Kind.SHORTCUT})
_BACKSPACE = frozenset({"backspace", "delete", "\x08", "\x7f"})
_PRESSED_BY_RETURN = frozenset({"AXButton", "AXLink"})
_STATES = {"1": True, "true": True, "on": True, "0": False, "false": False, "off": False}
_COMMAND = frozenset({"command", "control", "cmd", "ctrl", "meta"})


def field_key(event: Event) -> FieldKey:
    """Equal for events on the same control. The window is left out, since titles change while one types."""
    if (target := event.target) is None:
        return (event.app,)
    return (
        event.app, target.role, target.title, target.description, target.placeholder, target.nearby,
        target.identifier, target.name, target.cell, target.selectors[0] if target.selectors else "",
    )  # fmt: skip


def is_command(event: Event, key: str) -> bool:
    """Whether the event is this key with Command, or with Control as on Linux and Windows."""
    return event.kind == Kind.SHORTCUT and event.key == key and not _COMMAND.isdisjoint(event.modifiers)


def is_paste_key(event: Event) -> bool:
    return is_command(event, "v") or (event.key == "insert" and event.modifiers == ("shift",))


def presses_its_control(event: Event) -> bool:
    """Return or Space on a focused button or link is a click, as is Space on a box."""
    role = event.target.role if event.target and not event.modifiers else ""
    if event.key == "space":
        return role in _PRESSED_BY_RETURN or role in BOX_ROLES
    return event.kind == Kind.SUBMIT and role in _PRESSED_BY_RETURN


def counts_on(click: Event, earlier: Event) -> bool:
    """A recorder may write a double click as two events, of which the second has the count."""
    return click.clicks == earlier.clicks + 1 and earlier.kind == Kind.CLICK and click.target == earlier.target


def state_of(box: Element) -> bool | None:
    """Whether it is ticked. None if the recorder did not see."""
    return _STATES.get(box.value.lower()) if box.value else None


def is_backspace(event: Event) -> bool:
    # A Mac calls its backspace key "delete".
    return event.kind == Kind.SHORTCUT and event.key in _BACKSPACE


class FieldValues:
    """Follows the focused field. A recorded value is trusted; without one, the keys are played out."""

    def __init__(self) -> None:
        self.focus: FieldKey | None = None
        """The field that the last key went to."""
        self._value = ""
        self._all_selected = False
        self._clipboard = ""

    def after(self, event: Event) -> str | None:
        """The whole value of the event's field, or None if the event edited none. Give every event, in order."""
        if (kind := event.kind) in _KEYS:
            if (key := field_key(event)) != self.focus or event.key == "tab":
                self.focus, self._value, self._all_selected = key, "", False
            if (edited := self._edit(event)) is not None:
                self._value, self._all_selected = edited, False
                return edited
            self._all_selected = is_command(event, "a")
        elif kind == Kind.CLIPBOARD:
            self._clipboard = event.text
        elif self.focus and (kind == Kind.SUBMIT or (kind == Kind.CLICK and field_key(event) != self.focus)):
            self.focus = None
        return None

    def _edit(self, event: Event) -> str | None:
        kept = "" if self._all_selected else self._value
        recorded = event.target.value if event.target else None
        if event.kind == Kind.TEXT:
            return _with_backspaces(kept, event.text) if recorded is None else recorded
        if is_backspace(event) and (self._value or (self._all_selected and recorded is not None)):
            return _erased(kept, event.modifiers) if recorded is None else recorded
        if is_paste_key(event) and self._clipboard:
            return recorded if recorded and recorded != self._value else kept + self._clipboard
        return None


def _with_backspaces(value: str, typed: str) -> str:
    first, *rest = typed.split("\b")
    letters = list(value + first) if rest else []
    for burst in rest:
        letters[-1:] = burst
    return "".join(letters) if rest else value + first


def _erased(value: str, modifiers: tuple[str, ...]) -> str:
    if "command" in modifiers:
        return value[: value.rfind("\n") + 1]
    if "option" in modifiers or "control" in modifiers:
        return value[: value.rstrip().rfind(" ") + 1]
    return value[:-1]


class OpenLists:
    """A list of a page's own making may have all its options as its value, for as long as it is open."""

    def __init__(self) -> None:
        self._held: str | None = None

    def shows_no_choice(self, changed: Event) -> bool:
        """Whether the list only opened, or closed again as it was. Give it every changed field, in order."""
        if changed.target is None or changed.target.role != "AXPopUpButton":
            return False
        value, before, held = changed.target.value or "", changed.before or "", self._held
        opens = "\n" in value and before in value.splitlines()
        self._held = before if opens else None
        return opens or value == held
