"""Looks at the page before and after a step."""

import asyncio
from contextlib import suppress

from playwright.async_api import Frame

from recreplay_core.skills.replay.browser.aftermath import Aftermath, Signs
from recreplay_core.skills.replay.browser.dialogs import Dialogs
from recreplay_core.skills.replay.browser.inpage import POLL_SECONDS, InPage, PageGoneError, Shape
from recreplay_core.skills.replay.browser.tabs import LATE_MS, Tabs
from recreplay_core.skills.replay.browser.traffic import Traffic
from recreplay_core.skills.replay.browser.unsent import Entries
from recreplay_core.skills.replay.browser.verdict import has_bad_sign
from recreplay_core.skills.replay.gate import Gate
from recreplay_core.skills.replay.script import Move


class Inspector:
    def __init__(
        self, inpage: InPage, tabs: Tabs, traffic: Traffic, dialogs: Dialogs, entries: Entries, gate: Gate
    ) -> None:
        self._inpage, self._tabs, self._traffic = inpage, tabs, traffic
        self._dialogs, self._entries, self._gate = dialogs, entries, gate
        self._before: list[Signs] = []
        self._after: list[Signs] = []
        self._frame: Frame | None = None

    async def begin(self, move: Move, frame: Frame | None) -> None:
        """`frame` is where the move acts."""
        self._frame, kind = frame, move.template.kind
        if kind == "open":
            self._before = []
        elif move.writes or kind not in ("fill", "paste") or not self._before:
            self._before = await self._signs()
        self._traffic.replies.clear()

    async def aftermath(self, move: Move, *, may_still_send: bool) -> Aftermath:
        seen = await self._look(move, None)
        if may_still_send and not seen.was_sent:
            # A save may be put off, to gather changes or to offer an undo.
            await self._tabs.settle(LATE_MS)
            seen = await self._look(move, seen)
        # What the recording showed may come late, as after a job in the background. A refusal ends the wait.
        deadline = self._inpage.clock() + self._inpage.seconds
        while seen.is_change and not seen.shows_what_was_recorded() and not has_bad_sign(seen):
            if self._inpage.clock() > deadline:
                break
            await asyncio.sleep(POLL_SECONDS)
            await self._tabs.settle()
            seen = await self._look(move, seen)
        return seen

    def title_at(self, url: str) -> str:
        return next((signs.title for signs in self._after if signs.url == url), "")

    async def _look(self, move: Move, earlier: Aftermath | None) -> Aftermath:
        self._after = after = await self._signs()
        if earlier and earlier.after and after:
            after[0].messages += [each for each in earlier.after[0].messages if each not in after[0].messages]
            after[0].invalid_field = after[0].invalid_field or earlier.after[0].invalid_field
        seen = Aftermath(move, self._before, after, self._traffic.replies, self._dialogs.alerts, bool(self._gate.sent))
        typed = [entry for entry in self._entries if entry.control.facts.shape is Shape.TEXT and entry.value]
        seen.entered = tuple(entry.value for entry in typed)
        if seen.was_sent and typed and (reading := await self._entries.read(typed[0])):
            seen.form_is_back = not reading.is_same and typed[0].is_held(reading)
        return seen

    async def _signs(self) -> list[Signs]:
        signs = []
        for frame in sorted(self._tabs.frames_in_view(), key=lambda frame: frame is not self._frame):
            with suppress(PageGoneError):
                signs.append(await self._inpage.call(frame, Signs, "signs"))
        return signs
