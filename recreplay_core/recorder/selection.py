"""Tells text that the pointer has just selected from text that was selected before."""

from math import inf

from recreplay_core.recorder.keyboard import SETTLE_SECONDS
from recreplay_core.recorder.lookups import Lookups


class Selection:
    """A selection outlasts the input that made it, and would otherwise be credited to the next drag."""

    def __init__(self, lookups: Lookups) -> None:
        self._lookups = lookups
        self._version: object = None
        self._taken = ""
        self._due_at = -inf

    def notice_input(self, moment: float) -> None:
        self._due_at = moment + SETTLE_SECONDS

    def look(self, now: float) -> None:
        """Takes note of what the last input selected. Call it only while no event waits for `take_new`."""
        if now >= self._due_at:
            self._due_at = inf
            self._has_changed()

    def take_new(self) -> str:
        """The selected text, unless it was selected before the last input."""
        text = (self._lookups.selection() or "") if self._has_changed() else ""
        self._taken = text or self._taken
        return text

    def latest(self) -> str:
        """What a middle click pastes or a drag drops. By then, a Mac no longer shows it as selected."""
        return self._lookups.selection() or self._taken

    def _has_changed(self) -> bool:
        earlier, self._version = self._version, self._lookups.selection_version()
        return self._version != earlier
