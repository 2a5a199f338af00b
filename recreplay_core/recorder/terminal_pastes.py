"""Tells a password that is pasted into a terminal from other text: a terminal does not show it."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf

from recreplay_core.recorder.backend import Sight

_SECONDS_TO_SHOW = 2.0
_LONGEST_GLANCE = 0.6
"""Between two looks further apart, a password prompt may have come and gone."""


@dataclass
class _Paste:
    moment: float
    texts: list[str]
    pid: int | None
    """Of the terminal, or None for the one that has the focus."""


class TerminalPastes:
    """Where the screen cannot be read, a paste counts as shown if the terminal echoed just before it and after."""

    def __init__(self) -> None:
        self._unseen: list[_Paste] = []
        self._echoing_pid = 0
        self._echoing_since = self._looked_at = -inf

    def add(self, candidates: Iterable[str], moment: float, pid: int | None = None) -> None:
        """One of `candidates` was pasted. A text of several lines is no password."""
        lines = [text for text in map(str.strip, candidates) if len(text.splitlines()) == 1]
        self._unseen.append(_Paste(moment, lines, pid))

    def see(self, screen: str) -> None:
        if self._unseen:
            shown = _unwrapped(screen)
            self._unseen = [one for one in self._unseen if not any(_unwrapped(text) in shown for text in one.texts)]

    def see_focus(self, focus: Sight, now: float) -> None:
        pid = focus.window.pid if focus.echoes else 0
        if pid != self._echoing_pid or now - self._looked_at > _LONGEST_GLANCE:
            self._echoing_pid, self._echoing_since = pid, inf
        else:
            # From the second look, since the first may have ended well after the time that it began.
            self._echoing_since = min(self._echoing_since, now)
        self._looked_at = now
        if pid:
            self._unseen = [
                one for one in self._unseen if not (self._echoing_since < one.moment < now and one.pid in (None, pid))
            ]

    def take_hidden(self, now: float) -> list[str]:
        """Those that have had their time to show."""
        hidden = []
        while self._unseen and now - self._unseen[0].moment >= _SECONDS_TO_SHOW:
            hidden += self._unseen.pop(0).texts
        return hidden


def _unwrapped(text: str) -> str:
    return "".join(text.split())
