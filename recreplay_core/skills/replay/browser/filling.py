"""Puts a value in a control, in the way that control takes one."""

import asyncio
from pathlib import Path

from msgspec import Struct
from playwright.async_api import Error as BrowserError

from recreplay_core.recording.amounts import read_amount
from recreplay_core.recording.dates import read_date, read_time
from recreplay_core.skills.replay.browser.calendars import pick_date
from recreplay_core.skills.replay.browser.finding import Finder, option_named
from recreplay_core.skills.replay.browser.hands import Hands
from recreplay_core.skills.replay.browser.inpage import POLL_SECONDS, Control, InPage, Shape
from recreplay_core.skills.replay.browser.tabs import Tabs
from recreplay_core.skills.replay.driver import StopError
from recreplay_core.skills.replay.script import Move
from recreplay_core.skills.replay.value_forms import (
    date_as_shown,
    edited,
    is_on,
    iso_date,
    one_date,
    one_number,
    same_value,
)

_FORMATS = {
    "time": "HH:MM",
    "month": "YYYY-MM",
    "week": "YYYY-Www",
    "datetime-local": "YYYY-MM-DDTHH:MM",
    "color": "#rrggbb",
}
_OPTIONS_SHOWN = 20


class _Option(Struct):
    index: int
    label: str
    value: str
    enabled: bool


class _Options(Struct):
    matching: list[_Option]
    offered: list[str]


class Fields:
    def __init__(self, inpage: InPage, hands: Hands, finder: Finder, tabs: Tabs) -> None:
        self._inpage, self._hands, self._finder, self._tabs = inpage, hands, finder, tabs

    async def enter(self, move: Move, control: Control, *, again: bool = False) -> str:
        """Returns what the control should hold from now on. `again` says that an earlier step also set it."""
        step, shape = move.step, control.facts.shape
        if step.kind == "attach" or shape is Shape.FILE:
            return await self._attach(control, Path(step.value).expanduser())
        if shape in (Shape.BOX, Shape.RADIO, Shape.TOGGLE) and step.kind != "choose":
            # A recorder may give a ticked box its form value, whatever that is.
            return await self.tick(control, is_on(step.value) or step.value not in ("off", "false", ""))
        if shape is Shape.SELECT:
            option = await self.option_for(move, control)
            return await self._inpage.call(control.frame, str, "pick", control.facts.id, option.index, again)
        if shape is Shape.NATIVE:
            return await self._set(control, step.value)
        if shape is not Shape.TEXT:
            return await self._open_and_pick(move, control)
        # A recorder may see only the text that a pick left in the field.
        is_picked_next = any(
            later.kind in ("click", "press") and later.effect == "read" for later in move.following[:1]
        )
        may_need_a_pick = control.facts.is_combobox and step.edit == "replace" and step.value and not is_picked_next
        if not (step.kind == "choose" or may_need_a_pick) or control.facts.suggests or move.value_type == "date":
            return await self._write(move, control)
        await self._inpage.do(control.frame, "noteWhatIsShown")
        await self._hands.click(control.frame, control.facts.id)
        await self._type(control, step.value, by_key=True)
        await self._tabs.settle()
        if step.kind != "choose" and not (await self._finder.look(move, option_named(step.value, move))).count:
            return step.value
        return await self._pick_option(move)

    async def tick(self, control: Control, on: bool) -> str:
        wanted = "on" if on else "off"
        if await self._value(control) != wanted:
            if control.facts.shape is Shape.RADIO and not on:
                raise StopError("a radio button cannot be unticked")
            await self._hands.click(control.frame, control.facts.id)
        return wanted

    async def option_for(self, move: Move, control: Control) -> _Option:
        value, deadline = move.step.value, self._inpage.clock() + self._inpage.seconds
        # One list may be filled after another is chosen from.
        while not (
            options := await self._inpage.call(control.frame, _Options, "options", control.facts.id, value)
        ).matching:
            if self._inpage.clock() > deadline:
                offered = ", ".join(filter(None, options.offered[:_OPTIONS_SHOWN]))
                raise StopError(f"the option “{value}” is missing; the list offers: {offered}")
            await asyncio.sleep(POLL_SECONDS)
        # Chrome's recorder stores an option's form value. Everyone else gives its text.
        is_form_value = bool(move.step.target.selectors) and value == move.example
        matching = options.matching
        if is_form_value:
            matching = [option for option in matching if option.value == value] or matching
        elif not move.step.target.selectors:
            matching = [option for option in matching if same_value(value, option.label, "text")] or matching
        if len({option.value for option in matching}) > 1:
            raise StopError(f"the option “{value}” is ambiguous: {len(matching)} options match")
        if not matching[0].enabled:
            raise StopError(f"the option “{value}” is disabled")
        return matching[0]

    async def _write(self, move: Move, control: Control) -> str:
        step, facts = move.step, control.facts
        text = step.value
        if "\n" in text and not facts.multiline:
            raise StopError("the value has several lines, and the field takes one")
        if facts.type == "number" and text:
            text = f"{one_number(text):f}"
        elif move.value_type == "date":
            text = date_as_shown(text, facts.hint, move.example)
        whole = edited(step.model_copy(update={"value": text}), facts.value)
        if step.edit != "replace":
            await self._type(control, text, by_key=facts.hears_keys, edit=step.edit, old=step.old)
            return whole
        await self._type(control, text, by_key=facts.hears_keys)
        held = await self._value(control)
        if not same_value(whole, held, move.value_type):
            # A mask may want one key at a time, or count every digit as a cent.
            for spelling in [*([] if facts.hears_keys else [text]), *_with_decimals_of(held, text)]:
                await self._type(control, "", by_key=True)
                await self._type(control, spelling, by_key=True)
                if same_value(whole, await self._value(control), move.value_type):
                    break
        return whole

    async def _type(self, control: Control, text: str, *, by_key: bool, edit: str = "replace", old: str = "") -> None:
        if not await self._inpage.call(control.frame, bool, "focus", control.facts.id, edit, old):
            await self._hands.click(control.frame, control.facts.id)
            if not await self._inpage.call(control.frame, bool, "focus", control.facts.id, edit, old):
                raise StopError("the field does not take the keyboard's focus")
        if text or edit in ("replace", "swap"):
            await self._hands.type(control, text, by_key=by_key)

    async def _set(self, control: Control, value: str) -> str:
        kind = control.facts.type
        if kind == "date" and value:
            value = iso_date(one_date(value))
        elif kind == "time" and (times := read_time(value)):
            value = value if value.count(":") > 1 else f"{times[0].hour:02}:{times[0].minute:02}"
        elif kind == "datetime-local":
            value = value.replace(" ", "T")
        if not await self._inpage.call(control.frame, str, "set", control.facts.id, value) and value:
            raise StopError(f"the field takes {_FORMATS.get(kind, 'another kind of value')}")
        return value

    async def _open_and_pick(self, move: Move, control: Control) -> str:
        value = move.step.value
        if same_value(value, control.facts.value, move.value_type):
            return value
        await self._inpage.do(control.frame, "noteWhatIsShown")
        if move.value_type == "date" or read_date(value):
            day = one_date(value)
            if await pick_date(day, control, self._inpage, self._hands, self._tabs):
                return iso_date(day)
        else:
            await self._hands.click(control.frame, control.facts.id)
        return await self._pick_option(move)

    async def _pick_option(self, move: Move) -> str:
        value = move.step.value
        await self._tabs.settle()
        option = await self._finder.one(move, option_named(value, move), what=f"the option “{value}”")
        await self._hands.click(option.frame, option.facts.id)
        return value

    async def _attach(self, control: Control, file: Path) -> str:
        if not file.is_file():
            raise StopError(f"{file} is not a file")
        try:
            if control.facts.shape is Shape.FILE:
                element = await self._inpage.handle(control.frame, "element", control.facts.id)
                await element.set_input_files(file)
            else:
                async with control.frame.page.expect_file_chooser(timeout=self._inpage.seconds * 1000) as opening:
                    await self._hands.click(control.frame, control.facts.id)
                await (await opening.value).set_files(file)
        except BrowserError:
            raise StopError("the control did not take a file") from None
        return file.name

    async def _value(self, control: Control) -> str:
        return await self._inpage.call(control.frame, str, "value", control.facts.id)


def _with_decimals_of(held: str, text: str) -> list[str]:
    """75 as 75.00, for a field that turned it into 0.75."""
    shown, wanted = read_amount(held), read_amount(text)
    if not shown or not wanted or len(wanted.readings) > 1:
        return []
    number, pattern = wanted.readings[0], shown.readings[-1]
    return [f"{number.quantize(pattern):f}"] if abs(number) < 10**20 and number.quantize(pattern) == number else []
