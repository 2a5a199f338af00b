"""Tells text that the pointer has just selected from text that was selected before."""

from math import inf

from recreplay_core.recorder.keyboard import SETTLE_SECONDS
from recreplay_core.recorder.lookups import Lookups


class Selection:
    """A selection outlasts the input that made it, and would otherwise be credited to the next drag."""

    def __init__(self, lookups: Lookups) -> None:
        self.latest = ""
        """The last text that was selected, which X11 pastes on a middle click. In memory only."""
        self._lookups = lookups
        self._seen = ""
        self._due_at = -inf

    def notice_input(self, moment: float) -> None:
        self._due_at = moment + SETTLE_SECONDS

    def look(self, now: float) -> None:
        """Takes note of what the last input selected. Call it only while no event waits for `take_new`."""
        if now >= self._due_at:
            self._due_at = inf
            self.take_new()

    def take_new(self) -> str:
        """The selected text, unless it is the same as at the last call."""
        text = self._lookups.selection()
        if text is None or text == self._seen:
            return ""
        self._seen, self.latest = text, text or self.latest
        return text
