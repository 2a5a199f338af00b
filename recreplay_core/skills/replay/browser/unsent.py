"""The values that were entered and not yet sent, and whether their fields still hold them."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import parse_qsl

from msgspec import Struct

from recreplay_core.skills.replay.browser.inpage import Control, InPage, PageGoneError, Shape
from recreplay_core.skills.replay.script import Move
from recreplay_core.skills.replay.value_forms import same_value
from recreplay_core.skills.sentences import control_in_words
from recreplay_core.text import one_line

_VALUE_SHOWN = 60


class Reading(Struct, rename="camel"):
    value: str
    around: list[str]
    is_same: bool
    """False if the page was loaded again, and this is the field's successor."""


@dataclass
class Entry:
    move: Move
    control: Control
    value: str
    url: str

    def is_held(self, reading: Reading) -> bool:
        kind = self.move.value_type
        return any(same_value(self.value, shown, kind) for shown in [reading.value, *reading.around])

    def difference(self, reading: Reading) -> str:
        facts = self.control.facts
        field = f"“{facts.label}”" if self.move.template.kind == "press" else control_in_words(self.move.step)
        if self.move.value_type == "secret" or not reading.value:
            return f"{field} {'did not keep the whole value' if reading.value else 'is empty again'}"
        shown, wanted = one_line(reading.value, _VALUE_SHOWN), one_line(self.value, _VALUE_SHOWN)
        verb = "is" if facts.shape in (Shape.BOX, Shape.RADIO, Shape.TOGGLE) else "holds"
        cut = "did not keep the whole value: it " if self.value.startswith(reading.value) else ""
        return f"{field} {cut}{verb} “{shown}”, not “{wanted}”"


class Entries:
    def __init__(self, inpage: InPage) -> None:
        self._inpage = inpage
        self._entries: dict[str, Entry] = {}

    def __iter__(self) -> Iterator[Entry]:
        return iter(list(self._entries.values()))

    def of(self, control: Control) -> Entry | None:
        return self._entries.get(control.facts.id)

    def add(self, move: Move, control: Control, value: str) -> Entry:
        facts = control.facts
        if facts.shape is Shape.RADIO:
            self._entries = {
                held: entry
                for held, entry in self._entries.items()
                if entry.control.facts.shape is not Shape.RADIO or entry.control.facts.name != facts.name
            }
        self._entries[facts.id] = Entry(move, control, value, control.frame.url)
        return self._entries[facts.id]

    def drop(self, entry: Entry) -> None:
        self._entries.pop(entry.control.facts.id, None)

    def clear(self) -> None:
        self._entries.clear()

    async def read(self, entry: Entry) -> Reading | None:
        """None if the field has gone, as on the next page of a long form."""
        with suppress(PageGoneError):
            control = entry.control
            return await self._inpage.call(control.frame, Reading, "read", control.facts.id, control.wanted)
        return None

    def lost_from(self, body: str) -> str:
        """A page may show a value and yet send its field empty or cut short. Says so, if this body does."""
        sent = _fields_in(body)
        for entry in self._entries.values():
            facts = entry.control.facts
            is_plain = facts.shape is Shape.TEXT and facts.type != "password" and entry.move.template.kind == "fill"
            match sent.get(facts.name):
                case [str(part)] if is_plain and _is_cut(entry, part) and entry.value not in body:
                    field, how = control_in_words(entry.move.step), "cut short" if part else "empty"
                    return f"the page was about to send {field} {how}, so that was held back"
        return ""


def _is_cut(entry: Entry, sent: str) -> bool:
    """A number or a date may rightly be sent in a shorter form."""
    is_start = entry.value.startswith(sent) and (not sent or entry.move.value_type == "text")
    return is_start and not same_value(entry.value, sent, entry.move.value_type)


def _fields_in(body: str) -> dict[str, list[object]]:
    fields: dict[str, list[object]] = {}
    try:
        pairs = json.loads(body).items() if body.startswith("{") else parse_qsl(body, keep_blank_values=True)
    except (ValueError, RecursionError):
        return fields
    for name, value in pairs:
        fields.setdefault(name, []).append(value)
    return fields
