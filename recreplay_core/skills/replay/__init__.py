"""Runs a skill with new values and no model."""

import asyncio
import os
import time
from contextlib import AsyncExitStack, nullcontext
from pathlib import Path

from recreplay_core import stored
from recreplay_core.errors import InputError
from recreplay_core.files import explaining_os_errors, home, write_atomically
from recreplay_core.privacy import Masker
from recreplay_core.skills.replay.gate import Gate
from recreplay_core.skills.replay.inputs import Given, read_inputs
from recreplay_core.skills.replay.ledger import open_ledger
from recreplay_core.skills.replay.log import Log
from recreplay_core.skills.replay.outcome import RESULT_FILE, Outcome
from recreplay_core.skills.replay.player import Player
from recreplay_core.skills.replay.run_options import Answer, ReplayOptions, Unfinished
from recreplay_core.skills.replay.runnable import check_runnable
from recreplay_core.skills.replay.sent_rows import note_rows_sent, refuse_rows_sent_before
from recreplay_core.skills.replay.surfaces import open_drivers
from recreplay_core.skills.replay.tally import Tally

__all__ = ["Answer", "Given", "Outcome", "ReplayOptions", "Unfinished", "check_runnable", "read_inputs", "replay"]


def replay(given: Given, options: ReplayOptions) -> tuple[Outcome, Path | None]:
    """Returns how it went, and the folder that holds its recording and result. A dry run has none."""
    check_runnable(given.skill)
    is_batch = bool(given.rows) and not options.dry_run
    with open_ledger(given) if is_batch else nullcontext() as ledger:
        tally, log = Tally(given, options, ledger), Log(Masker(options.masking))
        if options.sent_rows:
            refuse_rows_sent_before(options.sent_rows, given)
        folder = None if options.dry_run else new_run_folder(options.out)
        if tally.moves:
            asyncio.run(_play(tally, log, options, folder))
        if options.sent_rows:
            note_rows_sent(options.sent_rows, given, tally.outcome)
        tally.finish()
    if folder:
        write_atomically(folder / RESULT_FILE, stored.encode(tally.outcome) + b"\n", private=True)
        log.save(folder, given.skill.title, tally.outcome.stopped)
    return tally.outcome, folder


def new_run_folder(chosen: Path | None) -> Path:
    """Made first: a replay whose recording cannot be kept must not begin."""
    folder = chosen or home() / "replays" / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(3).hex()}"
    with explaining_os_errors(folder, "write"):
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise InputError(f"{folder}: already exists. Choose another name, or remove it first.")
    return folder


async def _play(tally: Tally, log: Log, options: ReplayOptions, folder: Path | None) -> None:
    gate = Gate(options, tally.sending)
    async with AsyncExitStack() as stack:
        drivers = await open_drivers(tally.moves, gate, options, folder, stack)
        await Player(drivers, gate, tally, log, options).play()
