"""Promotes a recording to a fixture, with a draft of its scenario."""

import os
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from recreplay_core.errors import InputError
from recreplay_core.files import explaining_os_errors, new_folder, write_atomically
from recreplay_core.harness.fixture_draft import draft_scenario
from recreplay_core.harness.suite import SCENARIOS, load_settings
from recreplay_core.loading import load_recording
from recreplay_core.privacy import PLACEHOLDER, Masker
from recreplay_core.recording import KNOWN_KINDS, Kind, Recording, write_recording
from recreplay_core.recording.screens import RAW_FRAMES
from recreplay_core.recording.wire import EVENTS_FILE
from recreplay_core.recording.writer import encode_event

_NAME = re.compile(r"\w[\w.-]{0,63}")
_NO_ACTION = frozenset({Kind.STARTED, Kind.ENDED, Kind.ERROR})


@dataclass(frozen=True)
class Added:
    fixture: Path
    scenario: Path
    recording: Recording
    """Masked."""
    left_out: int
    """How many events were of kinds that no describer reads."""

    @property
    def masked(self) -> Counter[str]:
        """How many different values of each kind stand masked in the fixture."""
        placeholders = set(PLACEHOLDER.findall(_lines(self.recording).decode()))
        return Counter(kind for kind, _ in sorted(placeholders))


def check_name(name: str, suite: Path) -> None:
    if not _NAME.fullmatch(name):
        raise InputError(f'"{name}" also names a folder. Use up to 64 letters, digits, ".", "-" and "_".')
    if not (suite / SCENARIOS).is_dir():
        raise InputError(f"{suite}: not a suite. Give one with --suite, or start one with: recreplay init .")
    for file in (suite / SCENARIOS).rglob("*"):
        if file.name.casefold() == f"{name}.toml".casefold():
            raise InputError(f"{file}: already exists. Choose another name, or remove it and its fixture first.")


def add_fixture(
    path: Path, name: str, suite: Path, *, frames: bool | None = None, lead_in: float = 0, trim_end: float = 0
) -> Added:
    """Writes `fixtures/<name>` beside the suite, and the scenario in it. Nothing that exists is replaced.

    `frames` defaults to whether our recorder was asked for them.
    """
    check_name(name, suite)
    if frames is None:
        frames = any((folder_of(path) / RAW_FRAMES).glob("[0-9]*.png"))
    masker = Masker(load_settings(suite).masking)
    recording = load_recording(path, masker=masker, lead_in=lead_in, trim_end=trim_end, trees=False, frames=frames)
    count = len(recording.events)
    recording.id, recording.events = name, [event for event in recording.events if event.kind in KNOWN_KINDS]
    if all(event.kind in _NO_ACTION for event in recording.events):
        raise InputError(f"{path}: nothing happens in this recording, so it makes no scenario. Record it again.")
    fixture, scenario = Path(os.path.normpath(suite / "../fixtures" / name)), suite / SCENARIOS / f"{name}.toml"
    draft = draft_scenario(recording, Path(os.path.relpath(fixture.resolve(), scenario.parent.resolve())).as_posix())
    # The folder comes first, so that no scenario ever lacks it. Of two runs at once, only one can make it.
    if not _is_left_by_a_killed_run(fixture, recording):
        with new_folder(fixture) as folder:
            write_recording(recording, folder)
    write_atomically(scenario, draft)
    return Added(fixture, scenario, recording, count - len(recording.events))


def folder_of(path: Path) -> Path:
    return path if path.is_dir() else path.parent


def _is_left_by_a_killed_run(fixture: Path, recording: Recording) -> bool:
    with explaining_os_errors(fixture, "read"):
        return (fixture / EVENTS_FILE).is_file() and (fixture / EVENTS_FILE).read_bytes() == _lines(recording)


def _lines(recording: Recording) -> bytes:
    return b"".join(map(encode_event, recording.events))
