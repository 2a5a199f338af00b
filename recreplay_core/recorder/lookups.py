"""Asks the back end about the screen without ever waiting long, and lets the guard see each answer first."""

import threading
import time
import traceback
from collections.abc import Callable
from math import inf
from pathlib import Path
from queue import SimpleQueue
from typing import TypeVar

from recreplay_core.recorder.backend import Backend, Clip, Point, Sight
from recreplay_core.recorder.guard import Guard

T = TypeVar("T")
TIMEOUT_SECONDS = 2.0
_SLICE_SECONDS = 0.05


class Lookups:
    """Every answer is None if the back end failed, was slow, or is still stuck on an earlier question."""

    def __init__(self, backend: Backend, guard: Guard) -> None:
        self.deadline = inf
        """On the monotonic clock. Past it nothing is asked, so that stopping is prompt."""
        self.fault = ""
        """The first failure that looks like a mistake in the back end."""
        self._backend, self._guard = backend, guard
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._idle = threading.Event()
        self._idle.set()
        # A daemon rather than an executor, which would wait for a hung call at exit.
        threading.Thread(target=self._serve, daemon=True).start()

    def focus(self) -> Sight | None:
        sight = self._ask(self._backend.focus)
        return sight and self._guard.screen(sight)

    def at(self, position: Point) -> Sight | None:
        sight = self._ask(lambda: self._backend.at(position))
        return sight and self._guard.screen(sight)

    def value(self, sight: Sight) -> str | None:
        if sight.secure or sight.handle is None:
            return None
        value = self._ask(lambda: self._backend.value(sight.handle))
        return value and self._guard.screen_value(sight, value)

    def selection(self) -> str | None:
        return self._ask(self._backend.selection)

    def clipboard(self) -> Clip | None:
        return self._ask(self._backend.clipboard)

    def close(self) -> None:
        self._jobs.put(None)

    def _ask(self, question: Callable[[], T]) -> T | None:
        if not self._idle.is_set() or time.monotonic() >= self.deadline:
            return None
        answers: list[T] = []
        self._idle.clear()
        self._jobs.put(lambda: answers.append(question()))
        timeout = time.monotonic() + TIMEOUT_SECONDS
        while not self._idle.wait(_SLICE_SECONDS) and time.monotonic() < min(timeout, self.deadline):
            pass
        return answers[0] if answers else None

    def _serve(self) -> None:
        while job := self._jobs.get():
            try:
                job()
            except (AttributeError, LookupError, TypeError, ValueError) as error:
                # The message could quote what was typed.
                place = traceback.extract_tb(error.__traceback__)[-1]
                self.fault = self.fault or f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
            except Exception:  # Elements die and apps hang in many ways. The input is recorded without them.
                pass
            finally:
                self._idle.set()
