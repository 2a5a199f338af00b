"""Groups events into entries, each one visit to a text field, and says which entries are secret as a whole."""

import re
from collections import deque
from collections.abc import Iterable
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from recreplay_core.patterns import regex
from recreplay_core.privacy import vocabulary
from recreplay_core.privacy.field_kinds import (
    depends_on_subject,
    is_secure,
    is_user_field,
    kind_by_subject,
    kind_of_field,
)
from recreplay_core.privacy.findings import CODE, CREDENTIALS, PASSWORD
from recreplay_core.privacy.looks import could_be, is_dots, is_word
from recreplay_core.privacy.terms import kind_of_label
from recreplay_core.recording import Element, Event, Kind
from recreplay_core.recording.fields import FieldKey, FieldValues, field_key, is_backspace, is_command
from recreplay_core.recording.labels import label_of
from recreplay_core.recording.roles import TEXT_ROLES

_IN_A_FIELD = frozenset(
    {Kind.TEXT, Kind.SHORTCUT, Kind.SUBMIT, Kind.CLICK, Kind.CONTEXT_MENU, Kind.DRAG, Kind.SELECTION, Kind.FIELD}
)
_EDITS = frozenset({Kind.TEXT, Kind.FIELD})
_OBSERVED = frozenset({Kind.MESSAGE, Kind.DIALOG, Kind.ASSERTION, Kind.ATTACH, Kind.HOVER})
"""Their text was not typed, even where their target is a field."""
_BUTTONS = frozenset({"AXButton", "AXLink"})
_KEYS_IN_AN_ENTRY = 400
_RECENT_EVENTS = 8
_PASTE = regex(vocabulary.PASTE_ITEMS, re.IGNORECASE)
_SIGN_IN_PAGE = regex(vocabulary.SIGN_IN_PAGES, re.IGNORECASE)
_CODE_PAGE = regex(f"{vocabulary.VERIFY_PAGES}|{vocabulary.SIGN_IN_PAGES}", re.IGNORECASE)
_BARE_CODE_FIELD = regex(vocabulary.BARE_CODE_FIELDS, re.IGNORECASE)
_PROMPT = regex(r"(?:\[\w+\] |\? )?(.*[:：›]|[\w ]+>)")
"""sudo puts its own name first, in brackets."""


class Entry(Struct, eq=False):
    events: list[Event]
    kind: str | None = None
    """Set if whatever is entered here is sensitive."""
    at_prompt: bool = False
    """The keys answer a terminal's prompt, so the field's value is the screen and not the secret."""
    is_guess: bool = False
    """Only its place after a user name says that it is a password."""
    value: str = ""
    """The latest value that was recorded."""
    pasted: str = ""
    whole: str = ""
    """The code that this box holds one character of."""
    has_keys: bool = False
    """Some of its typing does not show in its recorded values."""

    def edits(self) -> list[Event]:
        return [event for event in self.events if event.kind == Kind.TEXT or is_backspace(event)]

    def keyed(self) -> list[str]:
        """What the keys alone spell: just before each erasure, and at the end."""
        values, spelled, latest, growing = FieldValues(), [], "", False
        for event in self.events:
            if (value := values.after(replace(event, target=None, app=""))) is not None:
                if growing and not value.startswith(latest):
                    spelled.append(latest)
                latest, growing = value, event.kind == Kind.TEXT
        return [*spelled, latest] if latest or spelled else []


def entries_in(events: Iterable[Event]) -> list[Entry]:
    follower = _Follower()
    for event in events:
        follower.follow(event)
    entries = follower.entries
    secret = [entry for entry in entries if entry.kind]
    _drop_needless_guesses(secret)
    _join_boxes(secret)
    for entry in secret:
        if entry.kind not in CREDENTIALS and not _holds_its_kind(entry):
            entry.kind = None
    return entries


def is_in_an_entry(event: Event) -> bool:
    """Whether the event's target is sure to be masked as part of an entry."""
    return event.kind in _IN_A_FIELD and event.target is not None and event.target.role in TEXT_ROLES


def is_paste(event: Event) -> bool:
    """By a shortcut or from a menu."""
    if event.kind == Kind.SHORTCUT:
        return is_command(event, "v") or (event.key == "insert" and "shift" in event.modifiers)
    chosen = event.items[0] if event.items else event.target
    return chosen is not None and chosen.role == "AXMenuItem" and bool(_PASTE.match(chosen.title))


class _Follower:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._latest: dict[FieldKey, Entry] = {}
        self._current: Entry | None = None
        self._typed_in: Entry | None = None
        self._recent: deque[Event] = deque(maxlen=_RECENT_EVENTS)
        self._clipboard = ""
        self._screens: dict[str, str] = {}
        """By its app, what a terminal showed last, until something is typed."""

    def follow(self, event: Event) -> None:
        kind, target = event.kind, event.target
        if kind == Kind.CLIPBOARD:
            self._clipboard = event.text.strip()
        elif kind == Kind.TERMINAL_SCREEN:
            self._screens[event.app] = (target and target.value) or ""
        elif kind in _IN_A_FIELD or (target and kind not in _OBSERVED):
            value = (target and target.value) or ""
            is_button = kind == Kind.CLICK and target is not None and not value and target.role in _BUTTONS
            if not is_button and (entry := self._entry_for(event, value)):
                self._add(entry, event, value)
            else:
                self._pass_by(event)
            self._recent.append(event)
        elif kind == Kind.COMMAND and event.terminal:
            self._screens[event.app] = event.terminal.output

    def _entry_for(self, event: Event, value: str) -> Entry | None:
        target = event.target
        if not target and self._current and event.kind == Kind.SHORTCUT:
            return self._current
        key = field_key(event)
        known = self._latest.get(key)
        if known and (known is self._current or (known.value and value.startswith(known.value))):
            # Two fields without labels differ only in that one is secure.
            is_other = target is not None and is_secure(target) and (known.is_guess or not known.kind)
            if not is_other:
                return known
        if not _is_in_text_field(event):
            return None
        entry = self._latest[key] = Entry([], kind_of_field(target) if target else None)
        if known and target and not entry.kind and known.kind == PASSWORD and _was_revealed(known, target):
            entry.kind = PASSWORD
        self.entries.append(entry)
        return entry

    def _pass_by(self, event: Event) -> None:
        if self._current and self._current.kind and is_paste(event):
            self._current.pasted = self._clipboard
        if event.kind not in (Kind.SELECTION, Kind.WINDOW):
            self._current = None

    def _add(self, entry: Entry, event: Event, value: str) -> None:
        entry.events.append(event)
        entry.value = value or entry.value
        if (kind := event.kind) == Kind.TEXT:
            entry.has_keys = entry.has_keys or event.text not in value
            # Dots as many as the clipboard has characters, with no key pressed.
            if entry.kind and len(value) == len(self._clipboard) and not entry.has_keys and is_dots(value):
                entry.pasted = self._clipboard if len(entry.edits()) == 1 else entry.pasted
        elif kind != Kind.CLICK and is_paste(event):
            entry.pasted = self._clipboard
        if kind in _EDITS or entry.pasted:
            if not entry.kind and (entry is not self._typed_in or event.secure):
                self._judge_by_place(entry, event, value)
            self._typed_in = entry
            self._screens.clear()
        self._current = entry if (value and kind == Kind.TEXT) or not _ends(entry, event) else None

    def _judge_by_place(self, entry: Entry, event: Event, value: str) -> None:
        """Finds the secret fields that no label gives away."""
        label, before = label_of(event.target), self._typed_in
        screen = self._screens.get(event.app) or self._screens.get("") or (value if "\n" in value else "")
        asked = kind_asked_on(screen) if screen else None
        if asked or event.secure or (event.text and is_dots(value) and not is_dots(event.text)):
            entry.kind = asked or PASSWORD
            entry.at_prompt = bool(asked) or "\n" in value
        elif not label and before and _is_user_name(before) and _SIGN_IN_PAGE.search(_page(event)):
            entry.kind, entry.is_guess = PASSWORD, True
        elif (value or event.text).isdecimal() and _may_ask_for_code(label) and _CODE_PAGE.search(_page(event)):
            entry.kind = CODE
        elif label and depends_on_subject(label):
            entry.kind = kind_by_subject(label, self._around(event), before.value if before else "")

    def _around(self, event: Event) -> str:
        """The page, the value, and the words on the controls that were last used in the page."""
        events = (each for each in (*self._recent, event) if each.window == event.window)
        controls = [control for each in events for control in (each.target, *each.items) if control]
        words = (text for each in controls for text in (label_of(each), each.nearby, each.group, each.dialog))
        return "\n".join((_page(event), (event.target and event.target.value) or "", *words))


def _is_in_text_field(event: Event) -> bool:
    if event.kind == Kind.TEXT:
        return True
    if not (target := event.target):
        return is_paste(event) and not event.items
    if target.role in TEXT_ROLES or target.subrole in TEXT_ROLES or is_command(event, "v"):
        return True
    # A key that a page shows under its label.
    value = target.value or ""
    return len(value) >= 6 and " " not in value and not is_word(value) and kind_of_field(target) is not None


def _ends(entry: Entry, event: Event) -> bool:
    if event.kind == Kind.SUBMIT or event.key in ("tab", "return"):
        return True
    if entry.value or entry.kind:
        return False
    # Keys alone are played out from the start of their entry, so a long one is cut between words.
    most = _KEYS_IN_AN_ENTRY if event.text[-1:].isspace() else 10 * _KEYS_IN_AN_ENTRY
    return is_command(event, "v") or len(entry.events) > most


def _was_revealed(known: Entry, target: Element) -> bool:
    """ "Show password" turns a secure field into a plain one."""
    was = known.events[0].target
    return was is not None and is_secure(was) and bool(label_of(target) or target.identifier or target.name)


def kind_asked_on(screen: str) -> str | None:
    """What the prompt on a terminal's last line asks for."""
    prompt = _PROMPT.fullmatch(screen.rstrip().rpartition("\n")[2])
    return kind_of_label(prompt[1]) if prompt else None


def _page(event: Event) -> str:
    return f"{event.window} {event.url.partition('?')[0]}"


def _is_user_name(entry: Entry) -> bool:
    if entry.kind == PASSWORD or entry.value.startswith(f"[{PASSWORD}_"):
        return False
    label = label_of(entry.events[0].target)
    return not label or is_user_field(label)


def _may_ask_for_code(label: str) -> bool:
    return not label or bool(_BARE_CODE_FIELD.fullmatch(label))


def _drop_needless_guesses(entries: list[Entry]) -> None:
    """Where a page marks its password field, an unlabelled plain field is some other."""
    firsts = [entry.events[0] for entry in entries]
    marked = {_page(first) for first in firsts if first.target and is_secure(first.target)}
    for entry, first in zip(entries, firsts, strict=True):
        if entry.is_guess and first.target and _page(first) in marked:
            entry.kind = None


def _join_boxes(entries: list[Entry]) -> None:
    """A code that is entered one character to a box is known elsewhere as a whole."""
    for is_box, run in groupby(entries, key=lambda entry: entry.kind == CODE and len(entry.value) == 1):
        boxes = list(run)
        whole = "".join(box.value for box in boxes) if is_box else ""
        for box in boxes:
            box.whole = whole


def _holds_its_kind(entry: Entry) -> bool:
    return any(could_be(entry.kind or "", text) for text in (entry.value, *entry.keyed()))
