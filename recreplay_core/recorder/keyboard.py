"""Turns keys into field values, submits and shortcuts. Text comes from the field, not from the keys."""

import time

from msgspec import structs

from recreplay_core.privacy import is_paste
from recreplay_core.recorder import apps
from recreplay_core.recorder.backend import UNKNOWN_CHARACTER, Key, Sight
from recreplay_core.recorder.entry import Entry, completed, continues, take_events, takes_text, value_in, was_converted
from recreplay_core.recorder.lookups import Lookups
from recreplay_core.recorder.outbox import Draft, Outbox
from recreplay_core.recorder.tree import Node
from recreplay_core.recording import Event, Kind
from recreplay_core.recording.roles import TEXT_ROLES

SETTLE_SECONDS = 0.3
"""How long an app gets to show the effect of an input."""
PAUSE_SECONDS = 2.0
"""After this long without a key, what was typed is saved."""
_POLL_SECONDS = 0.005
_RUN_LIMIT = 200
_MOVING_KEYS = frozenset("left right up down home end".split())
_EDITING_KEYS = _MOVING_KEYS | {"backspace", "delete"}
_PRESSED_BY_SPACE = frozenset({"AXButton", "AXMenuButton", "AXMenuItem", "AXDisclosureTriangle"})
# Paste, cut, undo and redo; then select all and copy.
_EDITING_SHORTCUTS = frozenset("vxzy")
_STAYING_SHORTCUTS = _EDITING_SHORTCUTS | {"a", "c"}


class Keyboard:
    def __init__(self, lookups: Lookups, outbox: Outbox) -> None:
        self._lookups, self._outbox = lookups, outbox
        self._field = Entry(Sight(), None, None)
        self._left: list[Entry] = []
        self._opened: Sight | None = None
        self._focus_is_moving = False

    @property
    def focus(self) -> Sight:
        return self._field.sight

    def is_editing(self, handle: Node) -> bool:
        """Whether typing in this control has yet to be written."""
        return any(field.sight.handle == handle and field.edited_at is not None for field in (*self._left, self._field))

    def see(self, sight: Sight, now: float, *, ahead: bool = False) -> None:
        """Takes note of the focus. `ahead` says that its value may show keys that have yet to be handled."""
        if sight.element and sight.element.role in apps.MENU_ROLES:
            self._enter_menu(now)
            if takes_text(self.focus):
                self._field.value = self._lookups.value(self.focus) or self._field.value
                self._field.offered = sight.element.title
                return
        field, value = self._field, value_in(sight)
        if (sight.handle, sight.window.app) == (field.sight.handle, field.sight.window.app):
            is_resized = sight.length and sight.length != field.sight.length
            if is_resized or (sight.keys_withheld and value != field.value):
                field.edited_at, field.unsaved_keys = now, True
            field.sight, field.value = sight, value
            if field.edited_at is None and not ahead:
                field.saved = value
            elif field.edited_at is not None and now - field.edited_at > PAUSE_SECONDS:
                for event, place in take_events(field):
                    self._outbox.add(event, place)
            return
        self._field, self._focus_is_moving = Entry(sight, None if ahead else value, value, is_sure=True), False
        was_typing = field.edited_at is not None and now - field.edited_at < PAUSE_SECONDS
        if was_typing and field.element.role == self._field.element.role == "AXRadioButton":
            # An arrow key chooses the radio button that it moves to.
            self._field.saved, self._field.edited_at = "0", field.edited_at
        elif was_typing and takes_text(sight) and not field.sight.secure:
            # The focus moved while keys were arriving, so they may have gone to either control.
            self._field.edited_at = field.edited_at
            if field.value == field.saved and field.unsaved_keys:
                self._field.saved, self._field.unsaved_keys, field.unsaved_keys = None, field.unsaved_keys, False
        self._save_when_settled(field, now)

    def press(self, key: Key) -> None:
        self._await_focus(key)
        if self._edits(key):
            self._edit(key)
        elif key.key == "return":
            self._submit(key)
        else:
            self._shortcut(key)

    def follow_click(self, sight: Sight, moment: float) -> None:
        role = sight.element.role if sight.element else ""
        if role == "AXMenuItem":
            # It may be "Paste", a suggestion or a choice.
            self._enter_menu(moment)
            self._expect_edit(moment)
            self._field.offered = sight.element.title if sight.element else None
            self._accept_offer()
        else:
            self.leave(moment)
            self._field.is_sure = sight.handle == self.focus.handle
        takes_keys = role in TEXT_ROLES or bool(sight.element and sight.element.cell)
        self._focus_is_moving = takes_keys and sight.handle != self.focus.handle
        self._opened = sight if role in apps.CHOICE_ROLES else None

    def leave(self, moment: float) -> None:
        """Ends the typing, because a click or a key may move the focus or clear the field."""
        field = self._field
        self._field = Entry(field.sight, field.value, field.value)
        self._save_when_settled(field, moment)

    def refresh(self) -> None:
        """Reads the fields just left again: their last keys show late, and a submit may soon destroy them."""
        for field in self._left:
            field.value = self._read(field) or field.value

    def _read(self, field: Entry) -> str | None:
        return "" if field.is_reused else self._lookups.value(field.sight)

    def _await_focus(self, key: Key) -> None:
        """Apps report a new focus late, and a quick key would go to the control before."""
        while self._focus_is_moving and key.key != "tab" and time.time() < key.time + SETTLE_SECONDS:
            if (sight := self._lookups.focus()) is None or sight.element is None:
                break
            self.see(sight, key.time, ahead=len(key.key) == 1 or key.key == "space")
            self.refresh()
            time.sleep(_POLL_SECONDS)
        leaves_cell = bool(self._field.element.cell) and key.key in _MOVING_KEYS | {"return"}
        self._focus_is_moving = key.key == "tab" or leaves_cell

    def _enter_menu(self, moment: float) -> None:
        """A menu works on the control that opened it, which the focus may have skipped."""
        if opened := self._opened:
            self._field, self._opened = Entry(opened, value_in(opened), value_in(opened), moment), None

    def _edits(self, key: Key) -> bool:
        field = self._field
        if key.key == "return":
            return key.is_plain and field.element.role in apps.CHOICE_ROLES
        if key.key == "space":
            return key.is_plain and field.element.role not in _PRESSED_BY_SPACE
        if key.key in _MOVING_KEYS and field.element.cell:
            return False
        if key.key in _EDITING_KEYS:
            return takes_text(field.sight) or field.edited_at is not None or field.element.role in apps.TOGGLE_ROLES
        return key.is_plain and len(key.key) <= 1

    def _edit(self, key: Key) -> None:
        field = self._field
        for earlier in self._left:
            earlier.is_reused = earlier.is_submitted
        field.edited_at = key.time
        if key.key == "return":
            self._accept_offer()
        field.unsaved_keys = field.unsaved_keys or len(key.key) == 1
        is_character = key.key == "space" or (len(key.key) == 1 and key.key != UNKNOWN_CHARACTER)
        field.run = (*field.run[-_RUN_LIMIT:], key) if is_character else ()

    def _accept_offer(self) -> None:
        if self._field.element.role in apps.CHOICE_ROLES:
            self._field.chosen = self._field.offered

    def _expect_edit(self, moment: float) -> None:
        """A change of the focused control's value from now on is the person's doing."""
        self._field.edited_at = moment

    def _shortcut(self, key: Key) -> None:
        sight, was_sure = self.focus, self._field.is_sure
        self.leave(key.time)
        event = _key_event(Kind.SHORTCUT, key, sight)
        if key.key == "escape" and event.target and event.target.dialog and event.target.role == "AXButton":
            # As a key in the default button, it would read like a press of that button.
            event = Event(0, Kind.DIALOG, key.time, text=event.target.dialog, accepted=False)
        self._outbox.add(event, sight)
        self._field.is_sure = was_sure and key.key in _STAYING_SHORTCUTS
        if (key.key in _EDITING_SHORTCUTS or is_paste(event)) and takes_text(sight):
            self._expect_edit(key.time)
            self._field.unsaved_keys = sight.secure

    def _submit(self, key: Key) -> None:
        field, sight = self._field, self.focus
        field.is_submitted = True
        self.leave(key.time)
        if field.element.role == "AXComboBox":
            # It may accept a suggestion.
            self._expect_edit(key.time)

        def drafts(now: float) -> list[Draft] | None:
            # A new line, or an input method's confirmation, leaves the text where it is. Sending it does not.
            is_multiline = field.element.role == "AXTextArea" and not apps.is_terminal(sight.window)
            if key.is_plain and (is_multiline or was_converted(field)):
                if now < key.time + SETTLE_SECONDS:
                    return None
                if continues(self._lookups.value(sight), field.value):
                    return []
            return [(_key_event(Kind.SUBMIT, key, sight), sight)]

        self._outbox.hold(drafts)

    def _save_when_settled(self, field: Entry, moment: float) -> None:
        if field.edited_at is None:
            return
        settled_at = min(moment, field.edited_at) + SETTLE_SECONDS
        value_when_left = field.value
        self._left.append(field)

        def drafts(now: float) -> list[Draft] | None:
            if now < settled_at:
                return None
            last = self._read(field)
            field.value = last or completed(field, moment)
            if last is None and field.value == field.saved and not (field.sight.secure or field.chosen):
                # It is gone, and never showed what was typed.
                field.value, field.sight = None, field.sight if field.is_sure else Sight(field.sight.window)
            self._left = [other for other in self._left if other is not field]
            for later in (*self._left, self._field):
                if (later.sight.handle, later.saved) == (field.sight.handle, value_when_left):
                    later.saved = field.value
            return take_events(field)

        self._outbox.hold(drafts)


def _key_event(kind: str, key: Key, sight: Sight) -> Event:
    target = sight.element and structs.replace(sight.element, value=None)
    return Event(0, kind, key.time, key=key.key.lower(), modifiers=key.modifiers, target=target)
