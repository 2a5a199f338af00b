"""Values that are sensitive for where they stand or where they were copied from, and not for what was typed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from recreplay_core.patterns import regex
from recreplay_core.privacy import vocabulary
from recreplay_core.privacy.event_texts import elements_of, replace_elements
from recreplay_core.privacy.field_kinds import is_secure, kind_of_field, kind_of_question
from recreplay_core.privacy.findings import BIRTH_DATE, CODE, CREDENTIALS, PLACEHOLDER, SECRET
from recreplay_core.privacy.looks import BETWEEN_PARTS_OF_A_TITLE, could_be, is_dots, is_random, is_stand_in, is_unusual
from recreplay_core.privacy.managers import is_password_manager
from recreplay_core.privacy.secret_commands import copies_a_secret, printed_secrets
from recreplay_core.privacy.secret_entries import is_in_an_entry, kind_asked_on
from recreplay_core.privacy.terms import kind_of_label
from recreplay_core.recording import Element, Event, Expectation, Kind
from recreplay_core.recording.labels import label_of
from recreplay_core.recording.roles import TEXT_ROLES

_SHOWING_ROLES = frozenset({"AXCell", "AXStaticText"})
_HOLDING_ROLES = TEXT_ROLES | _SHOWING_ROLES | {"", "AXDateField"}
_PAGE_ROLES = _SHOWING_ROLES | {"AXWebArea", "AXGroup"}
_HAVE_A_VALUE_OF_THEIR_OWN = frozenset(
    {Kind.CLIPBOARD, Kind.COMMAND, Kind.DIALOG, Kind.ASSERTION, Kind.SELECTION, Kind.CLICK}
)
_CODE_GROUP = regex(r"\d{3,10}(?:-\d{3,10})?|\w{4}(?:-\w{4})+|\w{5}(?:-\w{5})+")
_COPY = regex(vocabulary.COPY_ITEMS, re.IGNORECASE)
_VERIFIES = regex(vocabulary.VERIFY_PAGES, re.IGNORECASE)
_ADDRESS_OF_SOMETHING = regex(r"https?://\S+|[\w.+-]+@[\w-]+\.[\w.]+")
_MOST_WORDS_IN_A_TITLE = 5


class Origin(NamedTuple):
    event: Event
    kind: str
    value: str
    """The whole of a value, a title or the event's text."""


def origins_in(events: Iterable[Event]) -> Iterator[Origin]:
    acted: Event | None = None
    for event in events:
        target = event.target
        is_entry = target is not None and is_in_an_entry(event)
        if event.form or event.items or event.destination or (target and not is_entry and _may_hold_a_value(target)):
            for element in elements_of(event):
                if not (is_entry and element is target):
                    yield from (Origin(event, kind, value) for kind, value in _held_by(element))
        if (
            event.kind in _HAVE_A_VALUE_OF_THEIR_OWN
            and (event.items or not is_entry)
            and (kind := _kind_of_own_value(event, acted))
            and (value := _own_value(event))
        ):
            yield Origin(event, kind, value)
        if target or event.kind == Kind.COMMAND:
            acted = event
        elif event.kind == Kind.CLIPBOARD or (acted and event.app and event.app != acted.app):
            acted = None


def put_placeholder(origin: Origin, placeholder: str, masked: str) -> None:
    """Makes sure of the value in its own event, however short it is. `masked` is what masking made of it there."""

    def new(element: Element) -> Element:
        if element.role not in _HOLDING_ROLES | {"AXPopUpButton", "AXMenuItem"} and not is_secure(element):
            return element
        value = placeholder if element.value == masked else element.value
        is_named_by_it = element.title == masked and element.role not in TEXT_ROLES
        return replace(element, value=value, title=placeholder if is_named_by_it else element.title)

    event = origin.event
    replace_elements(event, new)
    event.text = placeholder if event.text == masked else event.text


def outputs_in(events: Iterable[Event]) -> Iterator[tuple[str, list[tuple[int, int]]]]:
    """The output of each command that asked for a secret, and where in it the secrets are."""
    for event in events:
        if (end := event.terminal) and end.output and (spans := printed_secrets(event.text, end.output, end.exit_code)):
            yield end.output, spans


def cells_like(events: Iterable[Event], kind_of: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Rows have no headings. Where one row holds a known credential, the others hold theirs in the same place."""
    tables = defaultdict(set)
    for event in events:
        if event.target and "\t" in (row := event.target.row):
            tables[event.window, row.count("\t")].add(row)
    for rows in tables.values():
        for column in zip(*(row.split("\t") for row in sorted(rows)), strict=True):
            if kind := next((kind_of[cell] for cell in column if cell in kind_of and is_unusual(cell)), None):
                yield from ((kind, cell) for cell in column if is_unusual(cell))


def _may_hold_a_value(element: Element) -> bool:
    return bool(element.value or element.column or element.nearby)


def _held_by(element: Element) -> Iterator[tuple[str, str]]:
    if element.role in _SHOWING_ROLES:
        # Such an element is named by what it shows, so only its surroundings label it.
        kind = kind_of_label(element.column) or kind_of_label(element.nearby)
        shown = {element.value or "", element.title} - {element.column, element.nearby, element.cell}
        for value in sorted(shown) if kind else ():
            if _is_value(kind or "", value) and not is_stand_in(value) and not kind_of_label(value):
                yield kind or "", value
    elif element.value and (element.role in _HOLDING_ROLES or is_secure(element) or element.role == "AXPopUpButton"):
        kind = kind_of_field(element)
        is_a_choice = element.role == "AXPopUpButton" and kind != BIRTH_DATE
        if kind and not is_a_choice and _is_value(kind, element.value):
            yield kind, element.value


def _is_value(kind: str, value: str) -> bool:
    return could_be(kind, value) and not PLACEHOLDER.fullmatch(value)


def _own_value(event: Event) -> str:
    if event.kind == Kind.DIALOG or (event.kind == Kind.CLICK and event.target):
        value = (event.target and (event.target.value or event.target.title)) or ""
    else:
        value = event.items[0].title if event.items else event.text
    return "" if PLACEHOLDER.fullmatch(value.strip()) else value


def _kind_of_own_value(event: Event, acted: Event | None) -> str | None:
    target = event.target
    match event.kind:
        case Kind.CLIPBOARD:
            return _kind_of_copy(event, acted) if event.text.strip() else None
        case Kind.COMMAND if acted and acted.terminal and " " not in event.text:
            # Some recorders take the answer to a prompt for the next command.
            ran_well = event.terminal is not None and event.terminal.exit_code == 0
            is_answer = is_random(event.text) or (is_unusual(event.text) and not ran_well)
            return kind_asked_on(acted.terminal.output) if is_answer else None
        case Kind.DIALOG if target and target.value:
            kind = kind_of_question(event.text)
            return kind if kind and could_be(kind, target.value) else None
        case Kind.ASSERTION if target and event.expectation == Expectation.VALUE:
            kind = kind_of_field(target)
            return kind if kind and could_be(kind, event.text) else None
        case Kind.SELECTION if target and event.items:
            is_birth_date = kind_of_field(target) == BIRTH_DATE and could_be(BIRTH_DATE, event.items[0].title)
            return BIRTH_DATE if is_birth_date else None
        case Kind.SELECTION | Kind.CLICK if not target or target.role in _PAGE_ROLES:
            text = _own_value(event)
            return SECRET if _looks_secret(text) and _is_in_manager(event) else _kind_shown_by_page(text, event)
    return None


def _kind_of_copy(copy: Event, acted: Event | None) -> str | None:
    text = copy.text.strip()
    if acted and acted.kind == Kind.COMMAND:
        return SECRET if copies_a_secret(acted.text) else None
    # Typing selects nothing, so what is copied next comes from elsewhere.
    is_source = acted and acted.kind not in (Kind.TEXT, Kind.SUBMIT) and copy.window in ("", acted.window)
    control = acted.target if acted and is_source else None
    label = label_of(control)
    is_button = bool(_COPY.search(label))
    if control and (kind := _kind_of_source(control, is_button=is_button)):
        # Beside a key there is often a button that copies its name.
        return kind if could_be(kind, text) and not kind_of_label(text) else None
    if _ADDRESS_OF_SOMETHING.fullmatch(text) or (is_button and re.search(vocabulary.NOT_SECRET_ITEMS, label, re.I)):
        return None
    if _is_in_manager(copy):
        return SECRET
    return _kind_shown_by_page(text, copy)


def _kind_shown_by_page(text: str, event: Event) -> str | None:
    words = text.split() if event.window else []
    if not words or not all(_looks_secret(word) or _CODE_GROUP.fullmatch(word) for word in words):
        return None
    is_a_list_of_codes = len(words) > 1 and _VERIFIES.search(event.window)
    kind = CODE if is_a_list_of_codes else _kind_of_page(event.window)
    return kind if kind == CODE or _looks_secret(words[0]) else None


def _kind_of_source(control: Element, *, is_button: bool) -> str | None:
    if not is_button:
        if control.role in _SHOWING_ROLES:
            return kind_of_label(control.column) or kind_of_label(control.nearby)
        return kind_of_field(control) if control.role in TEXT_ROLES else None
    names = control.title, control.description, control.identifier, control.nearby, control.column, control.group
    kinds = map(kind_of_label, (*names, control.row.partition("\t")[0], control.dialog))
    return next((kind for kind in kinds if kind in CREDENTIALS), None)


def _kind_of_page(title: str) -> str | None:
    """For a page such as "API keys" or "Recovery codes"."""
    for part in BETWEEN_PARTS_OF_A_TITLE.split(title):
        if part.count(" ") < _MOST_WORDS_IN_A_TITLE:
            kind = kind_of_label(part) or kind_of_label(re.sub(r"s(?=$|\.\w+$)", "", part))
            if kind in CREDENTIALS:
                return kind
    return None


def _looks_secret(text: str) -> bool:
    return not is_dots(text) and (is_unusual(text) or (" " not in text and "://" not in text and is_random(text)))


def _is_in_manager(event: Event) -> bool:
    return is_password_manager(event.app, event.bundle, event.url)
