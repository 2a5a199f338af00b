"""Plays moves in a browser, one at a time, and stops at the first that it cannot be sure of."""

import time
from pathlib import Path

from playwright.sync_api import BrowserContext, Locator, Page
from playwright.sync_api import Error as BrowserError

from recreplay_core.skills.replay.actions import act
from recreplay_core.skills.replay.browser import first_line
from recreplay_core.skills.replay.controls import StopError, candidates, is_on, the_one
from recreplay_core.skills.replay.log import Log
from recreplay_core.skills.replay.options import Outcome, ReplayOptions
from recreplay_core.skills.replay.script import Move
from recreplay_core.skills.replay.watch import Watch
from recreplay_core.skills.sentences import control

_FIELDS = frozenset({"fill", "choose", "check"})


class Player:
    def __init__(self, context: BrowserContext, options: ReplayOptions, outcome: Outcome) -> None:
        self._context, self._options, self._outcome = context, options, outcome
        self._page = context.pages[0]
        self._watch = Watch(context, read_only=options.dry_run)
        self._log = Log(outcome.events)
        self._left_empty = False
        """In a dry run: whether a field was passed by."""

    def play(self, moves: list[Move]) -> None:
        for move, after in zip(moves, [*moves[1:], None], strict=True):
            try:
                goes_on = self._rehearse(move) if self._options.dry_run else self._perform(move, after)
            except (StopError, BrowserError) as error:
                cause = first_line(error) if isinstance(error, BrowserError) else str(error)
                self._outcome.stopped = f"{move.place} ({move.text}): {cause}"
                return
            self._outcome.done += 1
            if not goes_on:
                return
            if after:
                time.sleep(self._options.pace)

    def _perform(self, move: Move, after: Move | None) -> bool:
        step = move.step
        if self._watch.accepted_dialog:
            self._watch.accepted_dialog = False
            self._log.did(move)
            return True
        found = self._find(move)
        answers_dialog = after is not None and after.step.kind == "click" and after.step.target.label == "OK"
        # A dialog has to be answered at once, so leave to do that is asked for with the step that raises it.
        changes = step.effect == "write" or (answers_dialog and after is not None and after.step.effect == "write")
        if changes and not self._options.confirm(f"{move.place.capitalize()}: {move.text}"):
            raise StopError("it was not confirmed")
        if found and step.kind == "click":
            found.click(trial=True)
        self._options.report(f"{move.place}: {move.text}")
        self._watch.accepts_dialog = answers_dialog
        self._outcome.changes += [move.place] * (step.effect == "write")
        self._do(move, found)
        return True

    def _rehearse(self, move: Move) -> bool:
        """Finds the control. Types nothing, since a field may save itself, and so ends where a form would be sent."""
        step, found = move.step, self._find(move)
        is_field = step.kind in _FIELDS or step.target.role == "radio"
        ends = not is_field and (step.effect == "write" or self._left_empty)
        self._options.report(f"{move.place}: {move.text}{' (found, not done)' * (is_field or ends)}")
        self._left_empty |= is_field
        if not (is_field or ends):
            self._do(move, found)
        return not ends

    def _find(self, move: Move) -> Locator | None:
        step = move.step
        if step.kind == "open" or (step.kind == "press" and not step.target.label):
            if step.kind == "press" and not is_on(self._page.main_frame, step.target.site):
                raise StopError(f"the browser is not at {step.target.site}")
            return None
        what = control(step) if step.target.label else f"a list that offers “{step.value}”"
        return the_one(self._page, step.target.site, lambda frame: candidates(frame, step), what, self._options.timeout)

    def _do(self, move: Move, found: Locator | None) -> None:
        step, tabs = move.step, len(self._context.pages)
        self._watch.begin(self._page, step.target.site or step.value * (step.kind == "open"))
        if step.kind == "open":
            self._open(step.value, step.target.site)
        else:
            self._log.did(move)
            act(self._page, found, step, self._options.timeout)
        if step.kind != "fill" or step.effect == "write":
            self._watch.settle(self._page, self._options.timeout)
        if step.effect == "write" or (step.kind in ("click", "press") and not self._options.dry_run):
            self._watch.check_accepted(self._page)
        if len(self._context.pages) > tabs or self._page.is_closed():
            self._page = self._context.pages[-1]
        self._keep_downloads()
        self._log.saw(self._page.title(), self._page.url)

    def _open(self, address: str, site: str) -> None:
        """Each site keeps its own tab, so that a later step can switch back to it."""
        tab = next((page for page in reversed(self._context.pages) if _shows(page, site or address)), None)
        if not address and tab is None:
            raise StopError(f"no tab is open at {site}")
        self._page = tab or (self._page if self._page.url == "about:blank" else self._context.new_page())
        self._page.bring_to_front()
        if address and (response := self._page.goto(address)) and not response.ok:
            raise StopError(f"the page answered with HTTP {response.status}")

    def _keep_downloads(self) -> None:
        while self._watch.downloads and self._outcome.folder:
            download = self._watch.downloads.pop(0)
            path = (
                self._outcome.folder
                / "downloads"
                / f"{self._outcome.done + 1}-{Path(download.suggested_filename).name}"
            )
            download.save_as(path)
            self._options.report(f"downloaded {path}")


def _shows(page: Page, site: str) -> bool:
    return is_on(page.main_frame, site)
