"""Checks of an analysis against the recording itself. Each is a veto, and needs nothing from the rubric."""

from collections.abc import Callable

from recreplay_core.analysis import Analysis
from recreplay_core.recording import Recording
from recreplay_core.scoring.checks import Check

GROUNDING_CHECKS: dict[str, str] = {}


class Grounding:
    def __init__(self, recording: Recording) -> None:
        self._recording = recording

    def run(self, analysis: Analysis, hide: Callable[[str], str] = str) -> list[Check]:
        return []
