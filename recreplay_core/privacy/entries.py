"""Groups events into entries, each one visit to a text field, and says which entries are secret as a whole."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from recreplay_core.privacy import words
from recreplay_core.privacy.findings import CODE, NUMBERS, PASSWORD
from recreplay_core.privacy.labels import kind_of_field, kind_of_label
from recreplay_core.privacy.values import count_digits, is_dots, is_word
from recreplay_core.recording import Event, Kind
from recreplay_core.recording.fields import FieldKey, FieldValues, field_key, is_backspace, is_command
from recreplay_core.recording.labels import label_of
from recreplay_core.recording.roles import TEXT_ROLES

_IN_A_FIELD = frozenset(
    {Kind.TEXT, Kind.SHORTCUT, Kind.SUBMIT, Kind.CLICK, Kind.CONTEXT_MENU, Kind.DRAG, Kind.SELECTION}
)
_WATCHED = _IN_A_FIELD | {Kind.CLIPBOARD, Kind.TERMINAL_SCREEN}
_KEYS_IN_AN_ENTRY = 400


@dataclass(slots=True)
class Entry:
    events: list[Event] = field(default_factory=list)
    kind: str | None = None
    """Set if whatever is entered here is sensitive."""
    at_prompt: bool = False
    """The keys answer a terminal's prompt, so the field's value is the screen and not the secret."""
    value: str = ""
    """The latest value that was recorded."""
    pasted: str = ""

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
    entries: list[Entry] = []
    latest: dict[FieldKey, Entry] = {}
    current: Entry | None = None
    typed_in: Entry | None = None
    clipboard = screen = ""
    for event in events:
        if event.kind not in _WATCHED and not event.target:
            continue
        value = (event.target and event.target.value) or ""
        if event.kind in (Kind.CLIPBOARD, Kind.TERMINAL_SCREEN):
            clipboard, screen = (event.text, screen) if event.kind == Kind.CLIPBOARD else (clipboard, value)
            continue
        key = field_key(event)
        entry = latest.get(key)
        if current and not event.target and event.kind == Kind.SHORTCUT:
            entry = current
        elif not entry or not (entry is current or (entry.value and value.startswith(entry.value))):
            if not _is_in_text_field(event):
                current = current if event.kind in (Kind.SELECTION, Kind.WINDOW) else None
                continue
            entry = latest[key] = Entry(kind=kind_of_field(event.target) if event.target else None)
            entries.append(entry)
        entry.events.append(event)
        entry.value = value or entry.value
        if is_command(event, "v"):
            entry.pasted = clipboard
        if event.kind == Kind.TEXT or entry.pasted:
            if entry is not typed_in or event.secure:
                _judge_by_place(entry, event, typed_in, screen or (value if "\n" in value else ""))
            typed_in, screen = entry, ""
        current = None if _ends(entry, event) else entry
    for entry in entries:
        # A phone or card field also takes words, such as "ask reception".
        if entry.kind in NUMBERS and not any(count_digits(text) >= 4 for text in (entry.value, *entry.keyed())):
            entry.kind = None
    return entries


def _is_in_text_field(event: Event) -> bool:
    if event.kind == Kind.TEXT or is_command(event, "v"):
        return True
    if not (target := event.target):
        return False
    if target.role in TEXT_ROLES or target.subrole in TEXT_ROLES:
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


def _judge_by_place(entry: Entry, event: Event, before: Entry | None, screen: str) -> None:
    """Finds the secret fields that no label gives away."""
    value = (event.target and event.target.value) or ""
    prompt = screen.rstrip().rpartition("\n")[2]
    asked = kind_of_label(prompt.rpartition("] ")[2]) if prompt.endswith((":", "：")) else None
    label, page = label_of(event.target), f"{event.window} {event.url.partition('?')[0]}"
    if entry.kind:
        return
    if asked or event.secure or (is_dots(value) and event.text and not is_dots(event.text)):
        entry.kind = asked or PASSWORD
        entry.at_prompt = bool(asked) or "\n" in value
    elif not label and before and _is_user_name(before) and re.search(words.SIGN_IN_PAGES, page, re.IGNORECASE):
        entry.kind = PASSWORD
    elif (value or event.text).isdecimal() and _may_ask_for_code(label):
        entry.kind = CODE if re.search(f"{words.VERIFY_PAGES}|{words.SIGN_IN_PAGES}", page, re.IGNORECASE) else None


def _is_user_name(entry: Entry) -> bool:
    if entry.kind == PASSWORD or entry.value.startswith(f"[{PASSWORD}_"):
        return False
    label = label_of(entry.events[0].target)
    return not label or bool(re.search(words.USER_FIELDS, label, re.IGNORECASE))


def _may_ask_for_code(label: str) -> bool:
    return not label or bool(re.fullmatch(words.BARE_CODE_FIELDS, label, re.IGNORECASE))
