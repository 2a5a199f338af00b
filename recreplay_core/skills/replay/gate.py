"""The one door through which every change leaves: it is held here until the person has agreed."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from recreplay_core.skills.replay.driver import StopError
from recreplay_core.skills.replay.run_options import Answer, ReplayOptions
from recreplay_core.skills.replay.script import Move


class Gate:
    def __init__(self, options: ReplayOptions, note_sending: Callable[[Move, str], None]) -> None:
        self.agreed_to_all = options.agreed and not options.dry_run
        self.is_unattended = options.agreed
        """Consent was given beforehand, so there may be nobody to ask."""
        self.is_dry_run = options.dry_run
        self.doubt = ""
        """A field that does not hold its value. While there is one, nothing is sent."""
        self.sent: list[str] = []
        """What the current move has sent."""
        self.held_back: list[str] = []
        """What the current move would have sent, in a dry run."""
        self.may_change = False
        """Whether the person has agreed to the current move's changes."""
        self._options, self._note_sending = options, note_sending
        self._move: Move | None = None
        self._refusal = ""
        self._seconds_asking = 0.0

    def begin(self, move: Move) -> None:
        self._move, self.doubt, self.sent, self.held_back = move, "", [], []
        self.may_change = self.agreed_to_all

    def close(self) -> None:
        """After a stop, not even what a page sends as it closes may leave."""
        self._move = None

    def clock(self) -> float:
        """Seconds, without those spent waiting for the person, which no timeout should count."""
        return time.monotonic() - self._seconds_asking

    def ask(self, question: str) -> bool:
        if self._move is None:
            return False
        started = time.monotonic()
        try:
            with _interruptible():
                answer = self._options.ask(self._move.hide(f"{self._move.place.capitalize()}: {question}"))
        except KeyboardInterrupt:
            answer = Answer.NO
        self._seconds_asking += time.monotonic() - started
        self.agreed_to_all |= answer is Answer.ALL
        self.may_change = answer is not Answer.NO
        return self.may_change

    def admit(self, change: str) -> bool:
        """Whether this change may go out now. If it may, it is first written down as sent."""
        move = self._move
        if move is None or self._refusal:
            return False
        if self.doubt:
            self.refuse(self.doubt)
        elif move.sends_sign_in:
            self.sent.append(change)
            return True
        elif self.is_dry_run:
            self.held_back.append(change)
        elif self.may_change or self.ask(f"{move.text}. This sends {change}."):
            self._note_sending(move, change)
            self.sent.append(change)
            return True
        else:
            self.refuse(f"it was not confirmed, so {change} was held back")
        return False

    def note_unheld(self, change: str) -> None:
        """For a change that was only seen to leave."""
        if self._move:
            self._note_sending(self._move, change)
            self.sent.append(change)

    def require(self, change: str) -> None:
        """For a driver that makes the change itself."""
        if not self.admit(change):
            raise StopError(self._refusal or f"{change} was held back")

    def refuse(self, reason: str) -> None:
        """Shuts the gate from a callback, which cannot raise. `check` then stops the run."""
        self._refusal = self._refusal or reason

    def check(self) -> None:
        if self._refusal:
            raise StopError(self._refusal)


@contextmanager
def _interruptible() -> Iterator[None]:
    """asyncio turns Ctrl-C into a cancellation, which a blocking prompt would never notice."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
