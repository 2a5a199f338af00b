"""The form that is being filled: enters each value, remembers it, and reads it back."""

from contextlib import suppress
from dataclasses import replace

from playwright.async_api import Frame

from recreplay_core.skills.replay.browser.aftermath import Aftermath
from recreplay_core.skills.replay.browser.filling import Fields
from recreplay_core.skills.replay.browser.finding import Finder, wanted_by
from recreplay_core.skills.replay.browser.hands import Hands
from recreplay_core.skills.replay.browser.inpage import Control, Facts, InPage, PageGoneError, Shape
from recreplay_core.skills.replay.browser.tabs import Tabs
from recreplay_core.skills.replay.browser.unsent import Entries, Entry
from recreplay_core.skills.replay.driver import StopError
from recreplay_core.skills.replay.gate import Gate
from recreplay_core.skills.replay.script import ENTRIES, Move
from recreplay_core.skills.sentences import control_in_words

_CHOOSING_KEYS = ("up", "down", "left", "right", "space")
_UNKNOWN_STATE = (
    "the box is already ticked, and the recording does not show whether it should end ticked. "
    "In SKILL.json, make this a check step with the value on or off"
)


class Form:
    def __init__(self, inpage: InPage, hands: Hands, finder: Finder, tabs: Tabs, entries: Entries, gate: Gate) -> None:
        self.fields = Fields(inpage, hands, finder, tabs)
        self._inpage, self._hands, self._finder = inpage, hands, finder
        self._tabs, self._entries, self._gate = tabs, entries, gate
        self._latest: dict[int, Entry] = {}
        """By step: what it last entered for a row."""

    async def find(self, move: Move) -> Control:
        entries = list(self._entries)
        taken = [
            each.control.facts.id for each in entries if each.move.number == move.number and each.move.row != move.row
        ]
        wanted = wanted_by(move, [entry.control.facts.id for entry in entries], taken)
        must_be_enabled = not self._gate.is_dry_run and move.template.kind != "copy"
        control = await self._finder.one(move, wanted, enabled=must_be_enabled)
        row_can_be_sent = any(step.kind in ("click", "press") and step.for_each for step in move.skill.steps)
        if control.facts.id in taken and not row_can_be_sent and not move.writes:
            raise StopError("the field still holds the last row's value, which has not been saved")
        return control

    async def enter(self, move: Move, control: Control) -> None:
        value = await self.fields.enter(move, control, again=self._entries.of(control) is not None)
        shape = control.facts.shape
        # A button that opens a list or a chooser need not show what was chosen, and an upload may empty its input.
        if shape is Shape.OTHER or (shape is Shape.FILE and not await self._holds_a_file(control)):
            return
        entry = self._note(move, control, value)
        if move.writes and shape is Shape.TEXT and not any(step.kind == "press" for step in move.following[:1]):
            # Such a field saves itself when it is left.
            if difference := await self._difference([entry]):
                self._gate.refuse(difference)
            await self.blur(control.frame)

    async def click_box(self, move: Move, control: Control) -> None:
        """For a recording that has a click, and no state."""
        facts = control.facts
        earlier = next((entry for entry in self._entries if _is_one_box(entry.control.facts, facts)), None)
        if facts.shape is Shape.BOX and facts.value == "on" and earlier is None:
            raise StopError(_UNKNOWN_STATE)
        # A click on a label is recorded twice: once there, and once on its box.
        is_echo = earlier is not None and earlier.control.facts.is_label and earlier.move.number == move.number - 1
        ends_on = facts.shape is Shape.RADIO or (facts.value == "on" if is_echo else facts.value == "off")
        if earlier:
            self._entries.drop(earlier)
        self._note(move, control, await self.fields.tick(control, ends_on))

    async def press(self, move: Move, control: Control | None, frame: Frame) -> None:
        keys = move.step.value
        if control:
            await self._inpage.do(control.frame, "focus", control.facts.id)
        if keys == "space" and (box := await self._focused(frame)) and box.facts.shape is Shape.BOX:
            await self.click_box(move, box)
            return
        await self._hands.press(self._tabs.page, keys)
        chosen = await self._focused(frame) if keys.removeprefix("arrow") in _CHOOSING_KEYS else None
        if chosen and chosen.facts.shape in (Shape.RADIO, Shape.SELECT):
            self._entries.add(move, chosen, chosen.facts.value)

    async def left_by_an_earlier_row(self, write: Move) -> str:
        """A form that stays on the page keeps a value that this row leaves out, and would send it again."""
        for entry in self._latest.values():
            is_earlier = write.row and entry.move.row != write.row and self._entries.of(entry.control) is None
            reading = (
                await self._entries.read(entry) if is_earlier and entry.value != entry.control.facts.value else None
            )
            if reading and reading.is_same and entry.is_held(reading):
                return (
                    f"{control_in_words(entry.move.step)} still holds an earlier row's value, and this row gives none"
                )
        return ""

    async def read_back(self, *, is_sent_next: bool, leaves_field: bool) -> str:
        if not (entries := list(self._entries)):
            return ""
        if leaves_field:
            # Fields tidy their values when they lose the focus, and the click would come too late to see it.
            await self.blur(entries[-1].control.frame)
        await self._tabs.settle()
        difference = await self._difference(entries)
        if difference and is_sent_next:
            for entry in entries:
                await self._enter_again_if_reset(entry)
            return await self._difference(list(self._entries))
        return difference

    async def forget_what_was_used(self, move: Move, seen: Aftermath) -> None:
        """After a click or a key, a field may rightly be empty: its value was sent, or moved into a list."""
        entries = [entry for entry in self._entries if entry.move.number != move.number or entry.move.row != move.row]
        for entry in entries:
            is_gone = (seen.was_sent and move.writes) or entry.control.frame.url != entry.url
            reading = None if is_gone else await self._entries.read(entry)
            if reading is None:
                self._entries.drop(entry)
            elif not entry.is_held(reading):
                is_listed = any(entry.value in signs.text for signs in seen.after)
                was_completed = entry is entries[-1] and (bool(reading.value) or move.template.kind == "press")
                if seen.was_sent or seen.is_change or is_listed or was_completed:
                    self._entries.drop(entry)

    async def blur(self, frame: Frame) -> None:
        with suppress(PageGoneError):
            await self._inpage.do(frame, "blur")

    def _note(self, move: Move, control: Control, value: str) -> Entry:
        entry = self._entries.add(move, control, value)
        # The control of a step that names a record is that record's, and rightly keeps its value.
        if move.row and not move.is_for_a_record:
            earlier = self._latest.get(move.number)
            is_same = earlier is not None and earlier.control.facts.id == control.facts.id
            # Kept with the control as it first was, to know what it holds when nobody has set it.
            self._latest[move.number] = replace(entry, control=earlier.control) if earlier and is_same else entry
        return entry

    async def _difference(self, entries: list[Entry]) -> str:
        for entry in entries:
            if (reading := await self._entries.read(entry)) and not entry.is_held(reading):
                return entry.difference(reading)
        return ""

    async def _enter_again_if_reset(self, entry: Entry) -> None:
        """A page that finishes starting up may put its fields back as they were."""
        reading, move = await self._entries.read(entry), entry.move
        if reading is None or entry.is_held(reading) or move.template.kind not in ENTRIES or move.writes:
            return
        if reading.value == entry.control.facts.value:
            self._entries.drop(entry)
            await self.enter(move, await self.find(move))
            await self.blur(entry.control.frame)
            await self._tabs.settle()

    async def _holds_a_file(self, control: Control) -> bool:
        with suppress(PageGoneError):
            return bool(await self._inpage.call(control.frame, str, "value", control.facts.id))
        return False

    async def _focused(self, frame: Frame) -> Control | None:
        with suppress(PageGoneError):
            return Control(frame, await self._inpage.call(frame, Facts, "focusedControl"))
        return None


def _is_one_box(one: Facts, other: Facts) -> bool:
    return one.id == other.id or (one.is_label and (one.name, one.label) == (other.name, other.label))
