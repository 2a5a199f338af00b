"""Does each move in the browser."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.async_api import BrowserContext, Frame
from playwright.async_api import Error as BrowserError

from recreplay_core.skills.replay.browser import assertions
from recreplay_core.skills.replay.browser.dialogs import Dialogs
from recreplay_core.skills.replay.browser.finding import Finder, wanted_by
from recreplay_core.skills.replay.browser.form import Form
from recreplay_core.skills.replay.browser.hands import Hands
from recreplay_core.skills.replay.browser.inpage import Control, InPage, PageGoneError, Shape, page_script
from recreplay_core.skills.replay.browser.inspector import Inspector
from recreplay_core.skills.replay.browser.tabs import DEBOUNCE_MS, STARTUP_MS, Tabs
from recreplay_core.skills.replay.browser.traffic import Traffic
from recreplay_core.skills.replay.browser.unsent import Entries
from recreplay_core.skills.replay.browser.verdict import judge
from recreplay_core.skills.replay.driver import Found, Place, StopError
from recreplay_core.skills.replay.gate import Gate
from recreplay_core.skills.replay.run_options import ReplayOptions
from recreplay_core.skills.replay.script import ENTRIES, Move
from recreplay_core.text import one_line

_APP = "Chromium"
_TRIES = 3
_ROW_SHOWN = 80


class BrowserDriver:
    def __init__(self, context: BrowserContext, gate: Gate, options: ReplayOptions, folder: Path | None) -> None:
        self._context, self._gate, self._options, self._folder = context, gate, options, folder
        self._inpage = inpage = InPage(gate, options.timeout)
        self._entries, self._dialogs = Entries(inpage), Dialogs(gate)
        self._traffic = Traffic(gate, self._entries.lost_from)
        self._tabs = tabs = Tabs(context, inpage, self._traffic)
        self._finder, self._hands = Finder(tabs, inpage), Hands(inpage, self._dialogs)
        self._form = Form(inpage, self._hands, self._finder, tabs, self._entries, gate)
        self._inspector = Inspector(inpage, tabs, self._traffic, self._dialogs, self._entries, gate)
        self._control: Control | None = None
        self._frame: Frame | None = None
        """The frame of the latest action."""
        self._last: Move | None = None
        self._is_answer = False
        """The move answers a dialog, and so was done with the move that raised it."""
        self._has_downloaded = False
        self._needs_startup = True
        """A page was loaded, and may yet have to set itself up."""

    async def start(self) -> None:
        await self._context.add_init_script(page_script())
        await self._traffic.watch(self._context)
        self._context.on("dialog", self._dialogs.on_dialog)

    async def offers(self, move: Move) -> bool:
        if move.template.kind == "open" or move.template.surface != "browser":
            return True
        with _in_our_words():
            await self._let_page_start()
            return bool((await self._finder.look(move, wanted_by(move))).count)

    async def find(self, move: Move) -> Found:
        step, self._control = move.step, None
        self._traffic.site = step.target.site or (step.value if step.kind == "open" else self._tabs.page.url)
        self._is_answer = self._dialogs.answered > 0 or step.kind == "answer"
        if self._is_answer or step.kind in ("open", "expect"):
            return Found()
        with _in_our_words():
            await self._let_page_start()
            if step.kind == "press" and not step.target.is_named:
                if not self._tabs.frames_for(move):
                    raise StopError(f"the browser is not at {step.target.site}")
                return Found()
            self._control = await self._form.find(move)
            facts = self._control.facts
            # A dry run may not have made an earlier choice, on which this list's options depend.
            is_first_choice = not any(earlier.kind == "choose" for earlier in move.skill.steps[: move.number - 1])
            if self._gate.is_dry_run and step.kind in ENTRIES and facts.shape is Shape.SELECT and is_first_choice:
                await self._form.fields.option_for(move, self._control)
        if facts.row:
            return Found(f"by its position, in the row “{one_line(facts.row, _ROW_SHOWN)}”")
        return Found()

    async def read_back(self, move: Move) -> str:
        if self._is_answer:
            return ""
        is_sent_next = move.writes or bool(self._control and self._control.facts.submits)
        with _in_our_words():
            if is_sent_next and (left_over := await self._form.left_by_an_earlier_row(move)):
                return left_over
            return await self._form.read_back(
                is_sent_next=is_sent_next, leaves_field=is_sent_next and move.template.kind == "click"
            )

    async def act(self, move: Move) -> str:
        step = move.step
        if self._is_answer:
            self._dialogs.answered = max(0, self._dialogs.answered - 1)
            return ""
        if step.kind == "copy":
            if not (text := self._control.facts.value.strip() if self._control else ""):
                raise StopError("there is nothing in it to copy")
            return text
        with _in_our_words():
            if step.kind == "expect":
                await assertions.require(move, self._finder, self._tabs, self._inpage)
                return ""
            await self._begin(move)
            pages_before = self._traffic.pages_started
            for repeat in range(step.times):
                if repeat and self._control:
                    self._control = await self._form.find(move)
                await self._do_surely(move)
                if step.kind not in ("fill", "paste") or move.writes:
                    await self._tabs.settle(0 if step.kind == "open" else DEBOUNCE_MS)
                self._gate.check()
            self._needs_startup |= self._traffic.pages_started > pages_before
            await self._keep_downloads(move)
        return ""

    async def verify(self, move: Move) -> None:
        kind = move.template.kind
        if (self._is_answer and not any(move.template.shows.templates)) or kind in ("expect", "copy"):
            return
        if kind in ENTRIES and not move.writes and not self._gate.sent:
            return
        is_own_write = move.writes and not self._is_answer
        with _in_our_words():
            seen = await self._inspector.aftermath(move, may_still_send=is_own_write)
            self._traffic.write_under_way = False
            self._gate.check()
            judge(seen)
            if is_own_write and not seen.was_sent:
                is_on_a_field = kind == "click" and self._control and self._control.facts.shape is not Shape.OTHER
                had_an_effect = seen.has_changed or self._dialogs.answered or self._has_downloaded
                if not (had_an_effect or kind in ENTRIES or is_on_a_field):
                    raise StopError("the page neither sent anything nor changed")
                if seen.is_change:
                    self._gate.require("a change within the page")
            if kind in ("click", "press"):
                await self._form.forget_what_was_used(move, seen)

    async def place(self) -> Place:
        url = self._tabs.page.url
        return Place(_APP, self._inspector.title_at(url), url)

    async def finish(self) -> None:
        """A field that saves itself does so when it is left, or a moment after the last key."""
        move = self._last
        if move and move.template.kind in ENTRIES and not self._gate.is_dry_run:
            with _in_our_words():
                if difference := await self._form.read_back(is_sent_next=False, leaves_field=True):
                    raise StopError(difference)
                judge(await self._inspector.aftermath(move, may_still_send=True))

    async def _let_page_start(self) -> None:
        if self._needs_startup:
            await self._tabs.settle(startup_ms=STARTUP_MS)
            self._needs_startup = False

    async def _begin(self, move: Move) -> None:
        self._last, self._has_downloaded = move, False
        self._frame = self._control.frame if self._control else self._frame
        if move.template.kind == "open":
            self._entries.clear()
            self._frame = None
        await self._inspector.begin(move, self._frame)
        self._traffic.write_under_way = move.writes
        self._dialogs.begin(move)
        self._tabs.mark()

    async def _do_surely(self, move: Move) -> None:
        """A page may draw a control anew between its being found and its being used."""
        for _ in range(_TRIES - 1):
            try:
                return await self._do(move, self._control)
            except PageGoneError:
                if self._gate.sent or move.template.edit != "replace":
                    raise
                await self._tabs.settle()
                self._control = self._control and await self._form.find(move)
        return await self._do(move, self._control)

    async def _do(self, move: Move, control: Control | None) -> None:
        step = move.step
        if step.kind == "open":
            await self._tabs.open(step.value, step.target.site)
        elif step.kind == "press" or control is None:
            frame = self._frame if self._frame and self._frame in self._tabs.frames_in_view() else None
            await self._form.press(move, control, frame or self._tabs.page.main_frame)
        elif step.kind in ENTRIES:
            await self._form.enter(move, control)
        elif step.kind == "click" and not step.value and control.facts.shape in (Shape.BOX, Shape.RADIO):
            await self._form.click_box(move, control)
        elif control.facts.shape not in (Shape.FILE, Shape.SELECT):
            # A click on either of those only opens something of the browser's, and the next step makes the choice.
            await self._hands.click(control.frame, control.facts.id, "hover" if step.kind == "hover" else step.value)

    async def _keep_downloads(self, move: Move) -> None:
        while self._tabs.downloads:
            download = self._tabs.downloads.pop(0)
            if self._folder:
                row = f"row-{move.row.number}-" if move.row else ""
                path = self._folder / "downloads" / f"{row}{move.number}-{Path(download.suggested_filename).name}"
                await download.save_as(path)
                self._options.report(f"downloaded {path}")
                self._has_downloaded = True


@contextmanager
def _in_our_words() -> Iterator[None]:
    """Playwright's messages name its own calls, and may quote what was typed."""
    try:
        yield
    except PageGoneError:
        raise StopError("the page kept changing under the step") from None
    except BrowserError as error:
        is_closed = "closed" in error.message
        raise StopError("the browser was closed" if is_closed else "the browser could not do it") from None
