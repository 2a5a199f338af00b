"""Keeps secrets and the recorder's own window off the disk. Masking, which comes later, finds the rest."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from msgspec import structs

from recreplay_core.privacy import CREDENTIALS, Redactor, is_password_manager, is_paste, kind_of_field
from recreplay_core.privacy.findings import PASSWORD, PLACEHOLDER, SECRET
from recreplay_core.privacy.looks import is_dots
from recreplay_core.privacy.secret_entries import kind_asked_on
from recreplay_core.recorder import apps
from recreplay_core.recorder.backend import Clip, Sight, Window
from recreplay_core.recorder.secret_fields import SecretFields, without_state
from recreplay_core.recorder.terminal_pastes import TerminalPastes
from recreplay_core.recording import Element, Event, Kind

HIDDEN = "[SECRET_1]"
"""Stands for any secret that cannot be told from another."""
# Only a control's name is safe in a password manager: any other text there may be a revealed secret.
_NAMED_ROLES = frozenset({"AXTextField", "AXTextArea", "AXMenuItem", "AXMenuBarItem", "AXCheckBox", "AXPopUpButton"})
_SHORTEST_SECRET = 4


class Guard:
    def __init__(
        self, own_pids: Collection[int] = (), on_late_secret: Callable[[Redactor], None] | None = None
    ) -> None:
        """`on_late_secret` is called when text that may have been written already turns out to be a secret."""
        self._own_pids, self._on_late_secret = own_pids, on_late_secret
        self._own_window: Any = None
        self._redactor = Redactor()
        self._fields = SecretFields(reserved=HIDDEN)
        self._clipboard = self._selected = ""
        self._terminal_pastes = TerminalPastes()
        self._prompting: Window | None = None
        """The terminal that last showed a prompt for a secret, while it does. Only a Mac says so by itself."""
        self._in_use: Event | None = None
        """The latest event in a secret field, until the person moves on."""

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
        if apps.is_field(element):
            self._fields.judge(sight, element)
            if apps.is_terminal(sight.window):
                self._prompting = sight.window if kind_asked_on(element.value or "") in CREDENTIALS else None
                self._terminal_pastes.see(element.value or "")
        value = element.value and self.screen_value(sight, element.value)
        if hidden := self._fields.placeholder(sight):
            row = element.row.replace(element.value, hidden) if element.value else element.row
            return replace(sight, element=structs.replace(element, value=hidden, row=row), secure=True)
        return replace(sight, element=structs.replace(element, value=None if sight.secure else value))

    def screen_value(self, sight: Sight, value: str) -> str:
        if value in self._redactor.placeholders and sight.element and apps.is_field(sight.element):
            # Whatever it is edited into next gives the secret away too.
            self._fields.remember(sight, SECRET)
        if hidden := self._fields.placeholder(sight):
            self._fields.last_values[hidden] = value
        return hidden or self.without_secrets(value)

    def screen_clip(self, clip: Clip, *, private: bool) -> str:
        secret = self._clipboard = clip.text.strip()
        if not (clip.concealed or private):
            return self.without_secrets(clip.text)
        if len(secret) < _SHORTEST_SECRET:
            return HIDDEN
        if secret not in self._redactor.placeholders:
            self._learn(secret, self._fields.new_placeholder(SECRET))
        return self._redactor.placeholders[secret]

    def notice_drop(self, field: Sight, text: str) -> bool:
        """Takes note of selected text that went into a control with no paste key. True if that made it a secret."""
        placeholder = self._fields.placeholder(field)
        if not (placeholder and text.strip()):
            return False
        self._learn(text.strip(), placeholder)
        return True

    def notice_drop_in_terminal(self, terminal: Window, text: str, moment: float) -> None:
        if self._prompting:
            self.notice_password(text.strip())
        self._terminal_pastes.add([text], moment, terminal.pid)

    def notice_focus(self, focus: Sight, now: float) -> None:
        self._terminal_pastes.see_focus(focus, now)

    def settle_pastes(self, now: float) -> None:
        """What a terminal has not shown by now may be a password."""
        for text in self._terminal_pastes.take_hidden(now):
            self.notice_password(text)

    def notice_password(self, password: str) -> None:
        """For one that was entered in no field. It may have been copied before, or be printed later."""
        if len(password) >= _SHORTEST_SECRET and password not in self._redactor.placeholders:
            self._learn(password, self._fields.new_placeholder(PASSWORD))

    def without_secrets(self, text: str) -> str:
        return self._redactor.redact_text(text)

    def clean(self, event: Event) -> Event:
        """The event without any known secret. Give every event in order, since a paste can show what one is."""
        self._follow(event)
        self._redactor.redact([event])
        return event

    def _follow(self, event: Event) -> None:
        target = event.target
        if event.kind == Kind.SELECTION and event.text:
            self._selected = event.text
        if target is None and not is_paste(event):
            return
        is_in_menu = target is not None and target.role in (*apps.MENU_ROLES, "AXMenuBarItem")
        if not is_in_menu:
            if self._in_use and (event.kind == Kind.SUBMIT or not _is_same_field(self._in_use, event)):
                # A field that is secret only by its label shows its value, which is final once the field is left.
                placeholder = self._placeholder_in_use()
                if len(value := self._fields.last_values.pop(placeholder, "")) >= _SHORTEST_SECRET:
                    self._learn(value, placeholder)
            self._in_use = event if _takes_a_secret(event) else None
        if self._in_use and is_paste(event):
            self._learn(self._clipboard, self._placeholder_in_use())
        elif self._prompting and event.app == self._prompting.app and is_paste(event):
            self.notice_password(self._clipboard)
        if is_paste(event) and apps.is_terminal(Window(event.app)):
            # Under X11, Shift+Insert pastes the selection in some terminals and the clipboard in others.
            selected = [self._selected] if event.key == "insert" else []
            self._terminal_pastes.add([self._clipboard, *selected], event.time or 0)

    def _placeholder_in_use(self) -> str:
        target = self._in_use.target if self._in_use else None
        return self._fields.by_element.get(without_state(target), HIDDEN) if target else HIDDEN

    def _learn(self, secret: str, placeholder: str) -> None:
        if (
            secret
            and secret not in self._redactor.placeholders
            and not (is_dots(secret) or PLACEHOLDER.fullmatch(secret))
        ):
            self._redactor.add(secret, placeholder)
            if self._on_late_secret:
                self._on_late_secret(self._redactor)


def _is_same_field(one: Event, other: Event) -> bool:
    return bool(one.target and other.target and without_state(one.target) == without_state(other.target))


def _takes_a_secret(event: Event) -> bool:
    if event.target and apps.is_field(event.target) and kind_of_field(event.target) in CREDENTIALS:
        return True
    # Everything in a password manager is marked secure, its search box too.
    return event.secure and not is_password_manager(event.app, event.bundle, event.url)


def _name_only(element: Element) -> Element:
    if element.role in _NAMED_ROLES or (element.role == "AXButton" and apps.is_plain_words(element.title)):
        return Element(element.role, element.subrole, element.title, value=HIDDEN if apps.is_field(element) else None)
    return Element(element.role, value=HIDDEN)
