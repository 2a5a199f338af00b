"""Tells a password that is pasted into a terminal from other text: a terminal does not show it."""

from collections.abc import Iterable

_SECONDS_TO_SHOW = 2.0


class TerminalPastes:
    """Where the screen cannot be read, as in xterm, no paste is seen to show."""

    def __init__(self) -> None:
        self._unseen: list[tuple[float, list[str]]] = []

    def add(self, candidates: Iterable[str], moment: float) -> None:
        """One of `candidates` was pasted. A text of several lines is no password."""
        self._unseen.append((moment, [text for text in map(str.strip, candidates) if len(text.splitlines()) == 1]))

    def see(self, screen: str) -> None:
        if self._unseen:
            shown = _unwrapped(screen)
            self._unseen = [
                (moment, texts)
                for moment, texts in self._unseen
                if not any(_unwrapped(text) in shown for text in texts)
            ]

    def take_hidden(self, now: float) -> list[str]:
        """Those that have had their time to show."""
        hidden = []
        while self._unseen and now - self._unseen[0][0] >= _SECONDS_TO_SHOW:
            hidden += self._unseen.pop(0)[1]
        return hidden


def _unwrapped(text: str) -> str:
    return "".join(text.split())
