"""Values that are too short or too common to seek. They are masked where one is all that was entered or copied."""

from collections.abc import Iterable

from msgspec.structs import replace

from recreplay_core.privacy.event_texts import replace_elements
from recreplay_core.privacy.findings import Finding
from recreplay_core.privacy.vault import Vault
from recreplay_core.recording import Element, Event, Kind
from recreplay_core.recording.roles import TEXT_ROLES

LONGEST_KEYSTROKE = 2


def mask_wholes(events: Iterable[Event], vault: Vault) -> None:
    def new(text: str) -> str:
        return vault.apply(text, find_whole(text, vault))

    def new_element(element: Element) -> Element:
        holds_text = element.role in TEXT_ROLES or element.role == "AXCell"
        return replace(element, value=new(element.value)) if holds_text and element.value else element

    for event in events if vault.wholes else ():
        if _has_a_whole_text(event):
            event.text = new(event.text)
        event.before = event.before and new(event.before)
        replace_elements(event, new_element)


def find_whole(text: str, vault: Vault) -> list[Finding]:
    value = text.strip()
    kind, start = vault.wholes.get(value), text.find(value)
    return [Finding(start, start + len(value), kind)] if kind else []


def _has_a_whole_text(event: Event) -> bool:
    if event.kind != Kind.TEXT:
        return event.kind in (Kind.CLIPBOARD, Kind.SELECTION, Kind.ASSERTION)
    # Keys may be on their way to some longer text.
    value = event.target.value if event.target else None
    return value == event.text or (value is None and len(event.text) > LONGEST_KEYSTROKE)
