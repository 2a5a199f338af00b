"""Repeats a cua-driver trajectory exactly, through cua-driver's own replay, and compares the states of two."""

import asyncio
import difflib
import re
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from recreplay_core.privacy import Masker
from recreplay_core.recording.jsonfiles import read_document, read_optional
from recreplay_core.recording.readers.cua import turns_in
from recreplay_core.skills.replay import new_run_folder
from recreplay_core.skills.replay.desktop.cua_client import open_cua
from recreplay_core.skills.replay.driver import StopError
from recreplay_core.skills.replay.run_options import Answer, ReplayOptions
from recreplay_core.text import one_line, plural

DELAY_SECONDS = 0.5
_LINES_SHOWN = 10
_LINE_WIDTH = 160
_INDEX = re.compile(r"- \[\d+\] ")


class _Action(Struct):
    tool: str
    result_error: bool | None = None


class _State(Struct):
    tree_markdown: str | None = None


class _Turn(NamedTuple):
    name: str
    action: _Action
    folder: Path


class Report(NamedTuple):
    text: str
    exit_code: int


def is_trajectory(path: Path) -> bool:
    return bool(turns_in(path))


def repeat(source: Path, options: ReplayOptions, *, keep_going: bool) -> Report:
    """Its calls name windows and pixels as they were, so nothing can be looked for or read back."""
    turns = _turns(source)
    for turn in turns:
        options.report(f"{turn.name}: {turn.action.tool}")
    if options.dry_run:
        return Report(f"Dry run: nothing was changed. {plural(len(turns), 'turn')} could not be checked.", 3)
    question = f"Repeat {plural(len(turns), 'turn')} exactly as recorded. This may change anything on the desktop."
    if not options.agreed and options.ask(question) is Answer.NO:
        return Report("Stopped: it was not confirmed. Nothing was sent.", 1)
    folder = new_run_folder(options.out)
    # cua-driver's screenshots and trees are not masked.
    folder.chmod(0o700)
    try:
        result = asyncio.run(_repeat(source.absolute(), folder.absolute(), options, keep_going))
    except StopError as error:
        return Report(f"Stopped: {error}.\nSaved as {folder}", 1)
    saved = f"Saved as {folder}\nCompare them with: recreplay diff {source} {folder}"
    if result.get("failed") or result.get("succeeded") != len(turns):
        return Report(f"Stopped: {Masker(options.masking).mask(str(result['summary']))}\n{saved}", 1)
    return Report(f"Done: {plural(len(turns), 'turn')}.\n{saved}", 0)


async def _repeat(source: Path, folder: Path, options: ReplayOptions, keep_going: bool) -> dict[str, object]:
    async with open_cua(options.timeout) as cua:
        await cua.call("start_recording", output_dir=str(folder), state_timeout_ms=cua.walk_ms)
        try:
            delay = round(options.pace * 1000)
            return await cua.call("replay_trajectory", dir=str(source), delay_ms=delay, stop_on_error=not keep_going)
        finally:
            await cua.call("stop_recording")


def compare_states(old: Path, new: Path, masker: Masker) -> Report:
    """Turn by turn: the same tool, the same success, and the same accessibility tree afterwards."""
    lines, unseen = [], 0
    for one, other in zip_longest(_turns(old), _turns(new)):
        if one is None or other is None:
            lines.append(f"{(one or other).name} is only in {old if one else new}.")
        elif one.action.tool != other.action.tool:
            lines.append(f"{one.name}: {one.action.tool} became {other.action.tool}.")
        elif bool(one.action.result_error) != bool(other.action.result_error):
            lines.append(f"{one.name} ({one.action.tool}) failed only in {old if one.action.result_error else new}.")
        elif (before := _tree(one, masker)) is None or (after := _tree(other, masker)) is None:
            unseen += 1
        elif changed := list(difflib.unified_diff(before, after, n=0))[2:]:
            lines.append(f"After {one.name} ({one.action.tool}), the window differs:")
            shown = [line for line in changed if not line.startswith("@@")][:_LINES_SHOWN]
            lines += [f"  {one_line(line, _LINE_WIDTH)}" for line in shown]
    summary = lines or ["The states that were saved are the same."]
    if unseen:
        summary = [*summary, f"{plural(unseen, 'turn')} had no saved state to compare."]
    return Report("\n".join(summary), int(bool(lines)))


def _turns(folder: Path) -> list[_Turn]:
    remedy = "Repair the file, or delete it to skip the turn."
    turns = [turn for turn in turns_in(folder) if (turn / "action.json").exists()]
    read = [_Turn(turn.name, read_document(turn / "action.json", _Action, remedy), turn) for turn in turns]
    # A recorded replay ends with a turn for the call that started it.
    return [turn for turn in read if turn.action.tool != "replay_trajectory"]


def _tree(turn: _Turn, masker: Masker) -> list[str] | None:
    """Without the elements' indexes, which all shift when one is added."""
    for name in ("after_state.json", "app_state.json"):
        if tree := read_optional(turn.folder / name, _State).tree_markdown:
            return [_INDEX.sub("- ", line).strip() for line in masker.mask(tree).splitlines()]
    return None
