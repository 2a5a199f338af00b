"""Keeps secrets and the recorder's own window off the disk. Masking, which comes later, finds the rest."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from msgspec.structs import replace as changed

from recreplay_core.privacy import kind_of_field
from recreplay_core.recorder import apps
from recreplay_core.recorder.backend import Clip, Sight, Window
from recreplay_core.recording import Element, Event

HIDDEN = "[SECRET_1]"
# Only a control's name is safe in a password manager: any other text there may be a revealed secret.
_NAMED_ROLES = frozenset({"AXTextField", "AXTextArea", "AXMenuItem", "AXMenuBarItem", "AXCheckBox", "AXPopUpButton"})
_CREDENTIALS = ("PASSWORD", "SECRET", "CODE")
_SHORTEST_SECRET = 4


class Guard:
    def __init__(self, own_pids: Collection[int] = ()) -> None:
        self._own_pids = own_pids
        self._own_window: Any = None
        self._concealed: dict[str, str] = {}
        self._secret_fields: dict[tuple[str, ...], str] = {}

    def is_own(self, window: Window) -> bool:
        """The recorder's window is the first one seen of a program that started it: a terminal or an agent."""
        # On a Mac every process descends from number 0, which here stands for an unknown window.
        if not window.pid or window.pid not in self._own_pids:
            return False
        if self._own_window is None:
            self._own_window = window.handle
        return bool(window.handle is None or window.handle == self._own_window)

    def is_private(self, sight: Sight) -> bool:
        return sight.secure or apps.is_password_manager(sight.window) or self.is_own(sight.window)

    def screen(self, sight: Sight) -> Sight:
        """The sight with a placeholder for any secret value, and `secure` set if it has one."""
        if (element := sight.element) is None:
            return sight
        if apps.is_password_manager(sight.window):
            return replace(sight, element=_name_only(element), secure=True)
        if apps.is_field(element) and ((kind := kind_of_field(element)) in _CREDENTIALS or sight.secure):
            # Remembered, because "show password" turns it into a plain field.
            self._remember(sight, kind or "PASSWORD")
        if element.value:
            element = changed(element, value=self.screen_value(sight, element.value))
        if hidden := self._secret_fields.get(_field_name(sight)):
            return replace(sight, element=changed(element, value=hidden), secure=True)
        return replace(sight, element=changed(element, value=None) if sight.secure else element)

    def screen_value(self, sight: Sight, value: str) -> str:
        if value in self._concealed and sight.element and apps.is_field(sight.element):
            # Whatever it is edited into next gives the secret away too.
            self._remember(sight, "SECRET")
        return self._secret_fields.get(_field_name(sight)) or self.without_secrets(value)

    def screen_clip(self, clip: Clip, *, private: bool) -> str:
        if not (clip.concealed or private):
            return self.without_secrets(clip.text)
        if len(secret := clip.text.strip()) < _SHORTEST_SECRET:
            return HIDDEN
        return self._concealed.setdefault(secret, self._next_placeholder("SECRET"))

    def without_secrets(self, text: str) -> str:
        if not self._concealed:
            return text
        secrets = "|".join(map(re.escape, sorted(self._concealed, key=len, reverse=True)))
        return re.sub(secrets, lambda found: self._concealed[found[0]], text)

    def clean(self, event: Event) -> Event:
        """The event without concealed clipboard text, wherever that has been pasted to."""
        return self._cleaned(event) if self._concealed else event

    def _cleaned(self, part: Any) -> Any:
        if isinstance(part, str):
            return self.without_secrets(part)
        if isinstance(part, tuple):
            return tuple(map(self._cleaned, part))
        names = [name for name in getattr(part, "__struct_fields__", ()) if name not in ("kind", "role")]
        return changed(part, **{name: self._cleaned(getattr(part, name)) for name in names}) if names else part

    def _remember(self, sight: Sight, kind: str) -> None:
        self._secret_fields.setdefault(_field_name(sight), self._next_placeholder(kind))

    def _next_placeholder(self, kind: str) -> str:
        # The first secret is HIDDEN, which stands for any that cannot be told apart.
        taken = (HIDDEN, *self._concealed.values(), *self._secret_fields.values())
        return f"[{kind}_{sum(placeholder.startswith(f'[{kind}') for placeholder in taken) + 1}]"


def _field_name(sight: Sight) -> tuple[str, ...]:
    if (element := sight.element) is None or not apps.is_field(element):
        return ()
    label = element.title, element.description, element.placeholder, element.identifier
    return sight.window.app, *label, "" if any(label) else sight.window.url or sight.window.title


def _name_only(element: Element) -> Element:
    if element.role in _NAMED_ROLES or (element.role == "AXButton" and apps.is_plain_words(element.title)):
        return Element(element.role, element.subrole, element.title, value=HIDDEN if apps.is_field(element) else None)
    return Element(element.role, value=HIDDEN)
