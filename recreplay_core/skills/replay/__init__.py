"""Runs a browser skill with new values and no model."""

import os
import time
from importlib.util import find_spec
from pathlib import Path

from recreplay_core.errors import InputError, MissingExtraError
from recreplay_core.files import explaining_os_errors, home
from recreplay_core.privacy import Masker
from recreplay_core.recording import Event, Kind, Recording, write_recording
from recreplay_core.skills.model import Skill
from recreplay_core.skills.replay.inputs import Given, read_inputs
from recreplay_core.skills.replay.options import Outcome, ReplayOptions
from recreplay_core.skills.replay.script import HIDDEN, Move, check_runnable, script_of

__all__ = ["Given", "Outcome", "ReplayOptions", "check_runnable", "read_inputs", "replay"]


def replay(skill: Skill, given: Given, options: ReplayOptions) -> Outcome:
    check_runnable(skill)
    moves = script_of(skill, given)
    if find_spec("playwright") is None:
        raise MissingExtraError.of("replay", "Replay")
    from recreplay_core.skills.replay.browser import open_browser
    from recreplay_core.skills.replay.player import Player

    outcome, started = Outcome(folder=None if options.dry_run else _folder(options.out)), time.time()
    try:
        with open_browser(options) as context:
            Player(context, options, outcome).play(moves)
    except KeyboardInterrupt:
        outcome.stopped = "an interrupt"
    finally:
        outcome.stopped = _without_secrets(outcome.stopped, moves)
        if outcome.folder and (outcome.events or outcome.stopped):
            _save(skill, outcome, started, outcome.folder)
    if options.dry_run:
        for move in moves[outcome.done + bool(outcome.stopped) :]:
            options.report(f"{move.place}: {move.text} (not checked)")
    return outcome


def _folder(chosen: Path | None) -> Path:
    """Made first: a replay whose recording cannot be kept must not begin."""
    folder = chosen or home() / "replays" / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.getpid()}"
    with explaining_os_errors(folder, "write"):
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise InputError(f"{folder}: already exists. Choose another name, or remove it first.")
    return folder


def _without_secrets(text: str, moves: list[Move]) -> str:
    for move in moves:
        text = text.replace(move.step.value, HIDDEN) if move.secret else text
    return text


def _save(skill: Skill, outcome: Outcome, started: float, folder: Path) -> None:
    if outcome.stopped:
        outcome.events.append(Event(len(outcome.events) + 1, Kind.ERROR, time.time(), text=outcome.stopped))
    ending = "replay_stopped" if outcome.stopped else "replay_finished"
    recording = Recording(folder.name, outcome.events, started_at=started, ended_at=time.time(), end_reason=ending)
    recording.hint = skill.title
    Masker().mask_recording(recording)
    write_recording(recording, folder, private=True)
