"""Turns keys into field values, submits and shortcuts. Text comes from the field; typed keys are never stored."""

import unicodedata
from dataclasses import dataclass, replace
from math import inf

from msgspec.structs import replace as changed

from recreplay_core.recorder import apps
from recreplay_core.recorder.backend import Key, Sight
from recreplay_core.recorder.lookups import Lookups
from recreplay_core.recorder.outbox import Draft, Outbox
from recreplay_core.recording import Element, Event, Kind
from recreplay_core.recording.roles import TEXT_ROLES

SETTLE_SECONDS = 0.3
"""How long an app gets to show the effect of an input."""
PAUSE_SECONDS = 2.0
"""After this long without a key, what was typed is saved."""
VALUE_LIMIT = 4000
_COMMAND = frozenset({"command", "control", "option"})
_EDITING_KEYS = frozenset("backspace delete left right up down home end".split())
_EDITING_SHORTCUTS = frozenset("vxzy")


@dataclass
class _Field:
    """The focused control, from when it gets the focus or is last submitted."""

    sight: Sight
    saved: str | None
    """Its value before the typing, or as last written."""
    value: str | None
    edited_at: float | None = None
    unsaved_keys: bool = False
    spelled: bool = False
    """Whether the last key was one that an input method would convert."""

    @property
    def element(self) -> Element:
        return self.sight.element or Element()


class Keyboard:
    def __init__(self, lookups: Lookups, outbox: Outbox) -> None:
        self._lookups, self._outbox = lookups, outbox
        self._field = _Field(Sight(), None, None)
        self._left: list[_Field] = []

    @property
    def focus(self) -> Sight:
        return self._field.sight

    def see(self, sight: Sight, now: float) -> None:
        """Takes note of the focus, at a moment when no input is waiting."""
        field, value = self._field, _value_in(sight)
        if sight.element and sight.element.role in apps.MENU_ROLES and _takes_text(field.sight):
            # An open menu works on the control that it belongs to.
            return
        if (sight.handle, sight.window.app) == (field.sight.handle, field.sight.window.app):
            field.sight, field.value = sight, value
            if field.edited_at is None:
                field.saved = value
            elif now - field.edited_at > PAUSE_SECONDS:
                for event, place in _typed(field):
                    self._outbox.add(event, place)
            return
        self._field = _Field(sight, value, value)
        if field.edited_at is not None and now - field.edited_at < PAUSE_SECONDS and _takes_text(sight):
            # The focus moved while keys were arriving, so they may have gone to either control.
            self._field.edited_at = field.edited_at
            if field.value == field.saved:
                self._field.saved, self._field.unsaved_keys, field.unsaved_keys = None, field.unsaved_keys, False
        self._save_when_settled(field, now)

    def press(self, key: Key) -> None:
        if self._edits(key):
            self._edit(key)
        elif key.key == "return":
            self._submit(key)
        else:
            self._shortcut(key)

    def expect_edit(self, time: float) -> None:
        """A change of the focused control's value from now on is the person's doing."""
        self._field.edited_at = time

    def leave(self, time: float) -> None:
        """Ends the typing, because a click or a key may move the focus or clear the field."""
        field = self._field
        self._field = _Field(field.sight, field.value, field.value)
        self._save_when_settled(field, time)

    def refresh(self) -> None:
        """Reads the fields just left again: their last keys show late, and a submit may soon destroy them."""
        for field in self._left:
            field.value = self._lookups.value(field.sight) or field.value

    def _edits(self, key: Key) -> bool:
        field, is_plain = self._field, _COMMAND.isdisjoint(key.modifiers)
        if key.key == "return":
            return is_plain and field.element.role in apps.CHOICE_ROLES
        if key.key == "space":
            # Elsewhere it is part of the text, which is not stored.
            return is_plain and field.element.role not in apps.CONTROL_ROLES - apps.CHOICE_ROLES - TEXT_ROLES
        if key.key in _EDITING_KEYS:
            return _takes_text(field.sight) or field.edited_at is not None or field.element.role in apps.TOGGLE_ROLES
        return is_plain and len(key.key) <= 1

    def _edit(self, key: Key) -> None:
        field = self._field
        field.edited_at, field.unsaved_keys = key.time, True
        field.spelled = key.key.isascii()

    def _shortcut(self, key: Key) -> None:
        sight = self.focus
        self.leave(key.time)
        self._outbox.add(_key_event(Kind.SHORTCUT, key, sight), sight)
        if key.key in _EDITING_SHORTCUTS and _takes_text(sight):
            self.expect_edit(key.time)
            self._field.unsaved_keys = sight.secure
        elif key.key == "space" and sight.element and sight.element.role in apps.TOGGLE_ROLES:
            self.expect_edit(key.time)

    def _submit(self, key: Key) -> None:
        field, sight = self._field, self.focus
        self.leave(key.time)
        is_plain = _COMMAND.isdisjoint(key.modifiers)
        if field.element.role == "AXComboBox":
            # It may accept a suggestion.
            self.expect_edit(key.time)

        def drafts(now: float) -> list[Draft] | None:
            # A new line, or an input method's confirmation, leaves the text where it is. Sending it does not.
            is_multiline = field.element.role == "AXTextArea" and not apps.is_terminal(sight.window)
            if is_plain and (is_multiline or (field.spelled and _ends_in_ideograph(field.value))):
                if now < key.time + SETTLE_SECONDS:
                    return None
                if self._lookups.value(sight):
                    return []
            return [(_key_event(Kind.SUBMIT, key, sight), sight)]

        self._outbox.hold(drafts)

    def _save_when_settled(self, field: _Field, time: float) -> None:
        if field.edited_at is None:
            return
        settled_at = min(time, field.edited_at) + SETTLE_SECONDS
        self._left.append(field)

        def drafts(now: float) -> list[Draft] | None:
            if now < settled_at:
                return None
            if now == inf or field.value == field.saved:
                field.value = self._lookups.value(field.sight) or field.value
            self._left = [other for other in self._left if other is not field]
            return _typed(field)

        self._outbox.hold(drafts)


def _typed(field: _Field) -> list[Draft]:
    """What is new in the field, which then counts as saved."""
    sight, value = field.sight, field.value
    is_unreadable = value is None or sight.secure
    is_new = field.unsaved_keys if is_unreadable else value != field.saved and (value or field.saved)
    field.saved, field.unsaved_keys = value, False
    if not is_new:
        return []
    target = sight.element and changed(sight.element, value=value and value[-VALUE_LIMIT:])
    event = Event(0, Kind.TEXT, field.edited_at, target=target)
    if value is not None and apps.is_terminal(sight.window):
        event.kind = Kind.TERMINAL_SCREEN
    elif value and field.element.role in apps.CHOICE_ROLES:
        event.kind, event.items = Kind.SELECTION, (Element("AXMenuItem", title=value),)
    elif field.element.role in apps.TOGGLE_ROLES:
        event.kind = Kind.CLICK
    return [(event, replace(sight, element=target))]


def _key_event(kind: str, key: Key, sight: Sight) -> Event:
    target = sight.element and changed(sight.element, value=None)
    return Event(0, kind, key.time, key=key.key.lower(), modifiers=key.modifiers, target=target)


def _takes_text(sight: Sight) -> bool:
    return sight.element is not None and (apps.is_field(sight.element) or sight.element.role in apps.CHOICE_ROLES)


def _value_in(sight: Sight) -> str | None:
    element = sight.element
    return element.value if element and (_takes_text(sight) or element.role in apps.TOGGLE_ROLES) else None


def _ends_in_ideograph(value: str | None) -> bool:
    return bool(value and unicodedata.east_asian_width(value[-1]) in "WF")
