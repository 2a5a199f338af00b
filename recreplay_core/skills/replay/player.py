"""Plays moves on any surface, one at a time, and stops at the first that it cannot be sure of."""

import asyncio
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice

from recreplay_core.skills.model import Surface
from recreplay_core.skills.replay.driver import Driver, Found, RefusedError, StopError
from recreplay_core.skills.replay.gate import Gate
from recreplay_core.skills.replay.inputs import Values, row_input
from recreplay_core.skills.replay.log import Log
from recreplay_core.skills.replay.run_options import ReplayOptions
from recreplay_core.skills.replay.script import ENTRIES, Move
from recreplay_core.skills.replay.tally import Tally

_MAY_SHOW_MORE = frozenset({"check", "choose", "attach"})
_MAY_SEND_A_FORM = frozenset({"click", "press", "menu"})


class Player:
    def __init__(
        self, drivers: Mapping[Surface, Driver], gate: Gate, tally: Tally, log: Log, options: ReplayOptions
    ) -> None:
        self._drivers, self._gate, self._tally, self._log, self._options = drivers, gate, tally, log, options
        self._moves = tally.moves
        self._outputs: Values = {}
        self._is_signed_in: bool | None = None
        """Whether the run of sign-in steps that is under way can be left out."""
        self._reached = 0
        self._skipped_a_choice = False

    async def play(self) -> None:
        move = self._moves[0]
        try:
            for index, planned in enumerate(self._moves):
                move = replace(planned, values=planned.values | self._outputs)
                if index and self._options.pace:
                    await asyncio.sleep(self._options.pace)
                self._reached = index + 1
                if not await self._play(move, index):
                    break
                self._tally.done(move, has_sent=bool(self._gate.sent))
        except StopError as error:
            refused = isinstance(error, RefusedError) and bool(self._gate.sent) and not move.sends_sign_in
            self._tally.stopped(move, str(error), refused=refused)
        except asyncio.CancelledError:
            self._tally.stopped(move, "it was interrupted", refused=False)
        finally:
            self._gate.close()
        if self._options.dry_run:
            self._list_unchecked()

    async def _play(self, move: Move, index: int) -> bool:
        """Returns whether to go on, which a dry run may not."""
        self._gate.begin(move)
        driver = self._drivers[move.template.surface]
        if await self._is_needless_sign_in(move, index, driver):
            return True
        if self._skipped_a_choice and not await driver.offers(move):
            # It may appear only once that choice is made, so the rest is not checked.
            self._reached = index
            return False
        found = await driver.find(move)
        self._gate.check()
        text = move.hide(f"{move.text} ({found.guess})") if found.guess else move.text
        if self._options.dry_run and not self._is_safe_to_rehearse(move, index):
            self._options.report(f"{move.place}: {text} (found, not done)")
            self._skipped_a_choice |= move.template.kind in _MAY_SHOW_MORE
            return move.template.kind in ENTRIES
        # The app may have moved on while the person was thinking.
        if self._has_asked(move, found, text) and await driver.find(move) != found:
            raise StopError("the page changed while you were asked")
        self._options.report(f"{move.place}: {text}")
        await self._do(move, driver)
        if self._gate.held_back and move.template.kind != "open":
            self._options.report(f"{move.place}: held back {move.hide(self._gate.held_back[0])}")
            return move.template.kind in ENTRIES
        await driver.verify(move)
        self._log.saw(await driver.place())
        if index == len(self._moves) - 1:
            for used in self._drivers.values():
                await used.finish()
        self._gate.check()
        return True

    def _has_asked(self, move: Move, found: Found, text: str) -> bool:
        """Asks before a write, and before a guess that leads to one. Raises at a no."""
        leads_to_a_write = move.writes or any(step.effect == "write" for step in move.following)
        is_unsure = bool(found.guess) and leads_to_a_write and not self._options.dry_run
        if is_unsure and self._gate.is_unattended:
            raise StopError(
                f"the recording does not say whose row this was, and it is found only {found.guess}. "
                f"Name the row by one of its cells: --input {row_input(move.number)}=TEXT"
            )
        if not is_unsure and (not move.writes or self._gate.may_change):
            return False
        if not self._gate.ask(f"{text}. {'This changes something' if move.writes else 'A later step may change it'}."):
            raise StopError("it was not confirmed")
        # A yes to a row is none to what the step may turn out to send.
        self._gate.may_change = move.writes or self._gate.agreed_to_all
        return True

    async def _do(self, move: Move, driver: Driver) -> None:
        if move.writes or move.template.kind in _MAY_SEND_A_FORM:
            # A step that was not known to write may still send something. The doubt then stops it at the gate.
            self._gate.doubt = await driver.read_back(move)
            if self._gate.doubt and (move.writes or move.sends_sign_in):
                raise StopError(self._gate.doubt)
        self._gate.held_back.clear()
        output = await driver.act(move)
        self._gate.check()
        self._log.did(move, output)
        if move.template.output:
            self._outputs[move.template.output] = output

    async def _is_needless_sign_in(self, move: Move, index: int, driver: Driver) -> bool:
        if not move.template.sign_in or move.template.kind == "open":
            self._is_signed_in = None
            return False
        if self._is_signed_in is None:
            after = next((later for later in self._after(index) if not later.template.sign_in), None)
            self._is_signed_in = after is not None and not await driver.offers(move) and await driver.offers(after)
        return self._is_signed_in

    def _is_safe_to_rehearse(self, move: Move, index: int) -> bool:
        """A dry run types only to sign in or to search, and only where the gate can hold back what is sent."""
        step = move.template
        if move.writes or (step.surface != "browser" and step.kind not in ("open", "copy")):
            return False
        if step.kind not in ENTRIES:
            return True
        sender = next((later for later in self._after(index) if later.template.kind not in ENTRIES), None)
        return sender is not None and not sender.writes

    def _after(self, index: int) -> Iterator[Move]:
        return islice(self._moves, index + 1, None)

    def _list_unchecked(self) -> None:
        """A step that was found for one row counts for all, unless each row names another record in it."""
        checked = {move.number for move in self._moves[: self._reached] if not move.is_for_a_record}
        unchecked = self._tally.outcome.unchecked
        for move in self._moves[self._reached :]:
            if move.number not in checked:
                checked.add(move.number)
                unchecked.append(move.number)
                self._options.report(f"{move.place}: {move.text} (not checked)")
