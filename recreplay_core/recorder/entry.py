"""What has been typed into one control, and the event that says so."""

import unicodedata
from dataclasses import dataclass, replace

from msgspec import structs

from recreplay_core.recorder import apps
from recreplay_core.recorder.backend import Key, Sight
from recreplay_core.recorder.outbox import Draft
from recreplay_core.recording import Element, Event, Kind

TERMINAL_LIMIT = 4000
UNREAD = "[TYPED_1]"
"""Stands for typing in a control that shows no value."""
_LAG_SECONDS = 1.0
_WIDE = ("W", "F")
"""Unicode's classes for wide and full-width characters."""


@dataclass
class Entry:
    """The focused control, from when it gets the focus or is last submitted."""

    sight: Sight
    saved: str | None
    """Its value before the typing, or as last written."""
    value: str | None
    edited_at: float | None = None
    unsaved_keys: bool = False
    is_sure: bool = False
    """Whether it was seen to get the focus. If not, the focus may have left it unseen, even for a password field."""
    is_submitted: bool = False
    is_reused: bool = False
    """Whether typing began again after its submit, so that the control now shows the next text."""
    offered: str | None = None
    """The item that its open list has highlighted."""
    chosen: str | None = None
    """The item that was accepted, which stands in where the list does not show its value."""
    run: tuple[Key, ...] = ()
    """The latest characters typed in a row, in memory only."""

    @property
    def element(self) -> Element:
        return self.sight.element or Element()


def take_events(field: Entry) -> list[Draft]:
    """What is new in the field, which then counts as saved."""
    # Letters change no box or tab, so they went somewhere unseen, or were one-letter shortcuts.
    went_elsewhere = field.unsaved_keys and field.element.role in apps.TOGGLE_ROLES and field.value is not None
    drafts = _take_change(field)
    if went_elsewhere:
        drafts.append((Event(0, Kind.TEXT, field.edited_at, text=UNREAD), Sight(field.sight.window)))
    return drafts


def _take_change(field: Entry) -> list[Draft]:
    sight, value = field.sight, field.chosen if field.value is None else field.value
    is_unreadable = value is None or sight.secure
    is_new = field.unsaved_keys if is_unreadable else value != field.saved and (value or field.saved)
    before, field.saved, field.unsaved_keys = field.saved, value, False
    if not is_new or (field.element.role == "AXRadioButton" and value == "0"):
        return []
    if value and apps.is_terminal(sight.window):
        value = value[-TERMINAL_LIMIT:]
    target = sight.element and structs.replace(sight.element, value=value)
    event = Event(0, Kind.TEXT, field.edited_at, target=target)
    if value is None:
        event.text = UNREAD
    elif apps.is_terminal(sight.window):
        event.kind = Kind.TERMINAL_SCREEN
    elif value and field.element.role in apps.CHOICE_ROLES:
        event.kind, event.items = Kind.SELECTION, (Element("AXMenuItem", title=value),)
    elif field.element.role in apps.TOGGLE_ROLES:
        event.kind = Kind.CLICK
    elif not sight.secure:
        event.before = before
    return [(event, replace(sight, element=target))]


def takes_text(sight: Sight) -> bool:
    element = sight.element
    return element is not None and (apps.is_field(element) or element.role in apps.CHOICE_ROLES or bool(element.cell))


def value_in(sight: Sight) -> str | None:
    element = sight.element
    return element.value if element and (takes_text(sight) or element.role in apps.TOGGLE_ROLES) else None


def continues(later: str | None, earlier: str | None) -> bool:
    """Whether a field still holds the first word of its earlier text."""
    first_word = next(iter((earlier or "").split()), "")
    return bool(later) and first_word in (later or "")


def was_converted(field: Entry) -> bool:
    """Whether an input method made East Asian text of the last keys."""
    is_wide = bool(field.value and unicodedata.east_asian_width(field.value[-1]) in _WIDE)
    return is_wide and bool(field.run) and field.run[-1].key.isascii()


def completed(field: Entry, left_at: float) -> str | None:
    """Browsers report a value late, so a quick submit can destroy a field before its last letters have shown.

    They are added only where the field visibly ends with the keys before them.
    """
    value, typed = field.value, "".join(" " if key.key == "space" else key.key for key in field.run)
    is_text = apps.is_field(field.element) or bool(field.element.cell)
    is_plain_field = is_text and not (field.sight.secure or apps.is_terminal(field.sight.window))
    if not (value and value != field.saved and field.is_sure and is_plain_field):
        return value
    shown = max(length for length in range(len(typed) + 1) if value.endswith(typed[:length]))
    if typed in value or not shown or left_at - field.run[shown].time > _LAG_SECONDS:
        return value
    return value + typed[shown:]
