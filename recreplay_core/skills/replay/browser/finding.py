"""Waits for the one control that a move means, and says why when there is none."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from playwright.async_api import ElementHandle, Frame
from playwright.async_api import Error as BrowserError

from recreplay_core.recording.selectors import Pattern, Syntax, locator_calls, split_aria, split_selector
from recreplay_core.skills.placeholders import names_in
from recreplay_core.skills.replay.browser.inpage import POLL_SECONDS, Control, Facts, InPage, PageGoneError
from recreplay_core.skills.replay.browser.tabs import Tabs, is_on, origin_of
from recreplay_core.skills.replay.driver import StopError
from recreplay_core.skills.replay.script import Move
from recreplay_core.skills.sentences import control_in_words

Wanted = dict[str, Any]
_HOVER_MS = 1000
_MENU_DELAY_MS = 500
_ROW_BY_NAME = re.compile(r"has_?text|get_?by_?role\(\W*(?:row|listitem|article)\W+name", re.IGNORECASE)
_COUNTS = re.compile(r"\.(?:nth|first|last)\b")


class _Found(Struct):
    count: int
    control: Facts | None = None
    hidden: str = ""
    elsewhere: bool = False


class _Sighting(Struct):
    control: Control | None = None
    count: int = 0
    hidden: tuple[Frame, str] | None = None
    elsewhere: bool = False
    """There is such a control, but in another row, group or dialog."""


def wanted_by(move: Move, entered: Sequence[str] = (), taken: Sequence[str] = ()) -> Wanted:
    """The move's target as page/find.js takes it. `taken` are the controls that earlier rows filled in this step."""
    step = move.step
    selectors = [
        {"syntax": syntax.value, "parts": [split_aria(part) for part in parts] if syntax == Syntax.ARIA else parts}
        for syntax, parts in map(split_selector, step.target.selectors)
        if syntax != Syntax.PLAYWRIGHT
    ]
    keys = {"role", "label", "nearby", "row", "column", "group", "dialog", "identifier", "name"}
    return step.target.model_dump(include=keys) | {
        "kind": step.kind,
        "value": step.value if step.kind == "choose" else "",
        "selectors": selectors,
        "forRecord": move.is_for_a_record,
        "groupIsRecord": bool(names_in(move.template.target.group)),
        "mayCountRows": _may_count_rows(move),
        "earlierValues": _earlier_values(move),
        "entered": list(entered),
        "taken": list(taken),
    }


def _may_count_rows(move: Move) -> bool:
    """Recorders that see the screen store a control's row. An export has only selectors."""
    target = move.step.target
    if move.is_for_a_record or target.row or target.nearby or move.template.kind in ("expect", "hover"):
        return False
    locators = [parts[0] for syntax, parts in map(split_selector, target.selectors) if syntax == Syntax.PLAYWRIGHT]
    names_its_row = any(_ROW_BY_NAME.search(text) and not _COUNTS.search(text) for text in locators)
    return bool(target.selectors) and not names_its_row


def _earlier_values(move: Move) -> list[str]:
    secrets = {item.name for item in move.skill.inputs if item.type == "secret"}
    names = {
        name for step in move.skill.steps[: move.number - 1] if step.kind == "fill" for name in names_in(step.value)
    }
    return [move.values[name] for name in names - secrets if name in move.values]


def option_named(label: str, move: Move) -> Wanted:
    blank = dict.fromkeys(["role", "nearby", "row", "column", "group", "dialog", "identifier", "name"], "")
    return (
        wanted_by(move)
        | blank
        | {"kind": "option", "label": label, "selectors": [], "forRecord": True, "mayCountRows": False}
    )


class Finder:
    def __init__(self, tabs: Tabs, inpage: InPage) -> None:
        self._tabs, self._inpage = tabs, inpage

    async def one(self, move: Move, wanted: Wanted, *, enabled: bool = True, what: str = "") -> Control:
        """A page that is changing may show none or two for a moment, so this waits."""
        what = what or control_in_words(move.step)
        deadline, has_searched = self._inpage.clock() + self._inpage.seconds, False
        while True:
            is_late = self._inpage.clock() > deadline
            seen = await self.look(move, wanted)
            if not seen.count and not is_late and (seen.hidden or not has_searched):
                seen = await self._bring_out(move, wanted, seen, deadline)
                has_searched = True
            if seen.control and (seen.control.facts.enabled or not enabled):
                self._tabs.use(seen.control.frame.page)
                return seen.control
            if is_late:
                raise StopError(f"{what} {await self._why_not(move, seen)}")
            await asyncio.sleep(POLL_SECONDS)

    async def look(self, move: Move, wanted: Wanted) -> _Sighting:
        seen = _Sighting()
        for frames in self._tabs.frames_for(move):
            for frame in frames:
                with suppress(PageGoneError):
                    located = [] if wanted["forRecord"] else await _located(frame, move)
                    found = await self._inpage.call(frame, _Found, "find", wanted, located)
                    seen.count += found.count
                    seen.elsewhere |= found.elsewhere
                    seen.hidden = seen.hidden or ((frame, found.hidden) if found.hidden else None)
                    seen.control = Control(frame, found.control, wanted) if found.control else seen.control
            if seen.count:
                return seen if seen.count == 1 else _Sighting(count=seen.count)
        return seen

    async def _bring_out(self, move: Move, wanted: Wanted, seen: _Sighting, deadline: float) -> _Sighting:
        """Recorders miss hovers and scrolls. Neither changes anything, so both can be tried."""
        frames = [frame for group in self._tabs.frames_for(move) for frame in group][:1]
        with suppress(PageGoneError):
            if seen.hidden:
                frame, hidden = seen.hidden
                return await self._hover(
                    move, wanted, frame, await self._inpage.call(frame, list[str], "openersOf", hidden)
                )
            for frame in frames:
                if wanted["kind"] == "click" and not seen.elsewhere:
                    seen = await self._hover(
                        move, wanted, frame, await self._inpage.call(frame, list[str], "hoverTriggers")
                    )
                if not seen.count:
                    await self._inpage.do(frame, "scrollToTop")
                while not seen.count and self._inpage.clock() < deadline:
                    has_moved = await self._inpage.call(frame, bool, "scrollOn")
                    await self._tabs.settle()
                    seen = await self.look(move, wanted)
                    if not has_moved:
                        break
        return seen

    async def _hover(self, move: Move, wanted: Wanted, frame: Frame, openers: list[str]) -> _Sighting:
        for opener in openers:
            with suppress(BrowserError):
                await (await self._inpage.handle(frame, "element", opener)).hover(timeout=_HOVER_MS)
            await self._tabs.settle(_MENU_DELAY_MS)
            if (await self.look(move, wanted)).count:
                break
        return await self.look(move, wanted)

    async def _why_not(self, move: Move, seen: _Sighting) -> str:
        page, site = self._tabs.page, move.step.target.site
        if seen.control:
            return "is disabled"
        if seen.count:
            return f"is ambiguous: {seen.count} controls match"
        if seen.hidden:
            return "is hidden"
        if not self._tabs.frames_for(move) and not is_on(page.main_frame, site):
            return f"was not looked for, as the browser is at {origin_of(page.url)} and not at {site}"
        if seen.elsewhere and move.step.target.row:
            return "is missing: the page has such a control, but in no row with that text"
        if seen.elsewhere:
            return "is missing: the page has such a control, but not in that place"
        with suppress(BrowserError):
            if not move.template.sign_in and await page.locator("input[type=password]:visible").count():
                return (
                    "is missing, and the page asks for a password. Sign in with `recreplay sign-in`, and pass --profile"
                )
        if others := {origin_of(frame.url) for frame in page.frames if not is_on(frame, site)}:
            return f"is missing. Frames that the recording does not show were left alone ({', '.join(sorted(others))})"
        return "is missing"


async def _located(frame: Frame, move: Move) -> list[ElementHandle]:
    """What a recorded Playwright locator finds. Its names may be only a part of the control's own."""

    def argument(value: object) -> object:
        if isinstance(value, Pattern):
            return re.compile(value.source, re.IGNORECASE if value.ignore_case else 0)
        return value

    for syntax, parts in map(split_selector, move.step.target.selectors):
        if syntax == Syntax.PLAYWRIGHT and (calls := locator_calls(parts[0])):
            with suppress(BrowserError, TypeError, AttributeError, re.error):
                locator: Any = frame
                for call in calls:
                    arguments = [] if call.argument is None else [argument(call.argument)]
                    options = {name: argument(value) for name, value in call.options.items()}
                    locator = getattr(locator, call.method)(*arguments, **options)
                return list(await locator.element_handles())
    return []
