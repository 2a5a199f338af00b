"""Asks the back end about the screen without ever waiting long, and lets the guard see each answer first."""

import threading
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path
from queue import SimpleQueue
from typing import TypeVar

from msgspec import structs

from recreplay_core.recorder.backend import Backend, Clip, Point, Sight, Window
from recreplay_core.recorder.context import Context, context_of, text_before
from recreplay_core.recorder.guard import Guard
from recreplay_core.recorder.survey import Field, Survey, Surveyor, form_around, status_line
from recreplay_core.recorder.tree import Node
from recreplay_core.recorder.walk import Walk
from recreplay_core.recording import Element

T = TypeVar("T")
TIMEOUT_SECONDS = 2.0
_SLICE_SECONDS = 0.05
_SURVEY_SLICE_SECONDS = 0.06
"""Input waits no longer than this for a survey to pause."""


@dataclass
class _Surveying:
    window: Window
    survey: Survey
    steps: Iterator[None]
    seconds: float = 0.0

    def advance(self) -> bool:
        """Whether it is now complete."""
        started = time.monotonic()
        is_complete = all(time.monotonic() - started < _SURVEY_SLICE_SECONDS for _ in self.steps)
        self.seconds += time.monotonic() - started
        return is_complete


class Lookups:
    """Every answer is None if the back end failed, was slow, or is still stuck on an earlier question."""

    def __init__(self, backend: Backend, guard: Guard) -> None:
        self.deadline = inf
        """On the monotonic clock. Past it nothing is asked, so that stopping is prompt."""
        self.timeouts = 0
        """How many questions have gone unanswered because an app was slow."""
        self.fault = ""
        """The first failure that looks like a mistake in the back end."""
        self._backend, self._guard = backend, guard
        self._contexts: dict[Node, Context] = {}
        self._surveyor = Surveyor(backend.tree)
        self._surveying: _Surveying | None = None
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._idle = threading.Event()
        self._idle.set()
        # A daemon rather than an executor, which would wait for a hung call at exit.
        threading.Thread(target=self._serve, daemon=True).start()

    def focus(self) -> Sight | None:
        return self._placed(self._ask(self._backend.focus))

    def at(self, position: Point) -> Sight | None:
        return self._placed(self._ask(lambda: self._backend.at(position)))

    def forget_contexts(self) -> None:
        """After an input, a page may show another record in the same nodes."""
        self._contexts.clear()

    def survey(self, focus: Sight) -> tuple[Survey, float] | None:
        """Works on a survey for a moment. Once it is complete: the survey, and the seconds that it took."""
        if focus.handle is None or self._guard.is_private(focus):
            return Survey(), 0.0
        if self._surveying is None or self._surveying.window != focus.window:
            survey = Survey()
            self._surveying = _Surveying(focus.window, survey, self._surveyor.look(focus.handle, survey))
        job = self._surveying
        if (is_complete := self._ask(job.advance)) is False:
            return None
        self._surveying = None
        # The app may have filled the same nodes with another record some time after the input.
        self.forget_contexts()
        if is_complete is None:
            return Survey(), TIMEOUT_SECONDS
        for node, found in job.survey.fields.items():
            job.survey.fields[node] = found._replace(element=self._screened(focus, node, found.element))
        return job.survey, job.seconds

    def abandon_survey(self) -> None:
        self._surveying = None

    def form_around(self, control: Sight, around_entries: set[Node]) -> Node:
        return control.handle and self._ask(lambda: form_around(self._backend.tree, control.handle, around_entries))

    def as_pop_up(self, opener: Sight, choice: str) -> Sight | None:
        """The link or button as a pop-up list, if it now shows this choice."""

        def read() -> Element | None:
            walk = Walk(self._backend.tree)
            if (element := walk.element(opener.handle)) is None or choice not in element.title:
                return None
            return Element(
                "AXPopUpButton", identifier=element.identifier, value=choice, nearby=text_before(walk, opener.handle)
            )

        element = self._ask(read)
        return self._guard.screen(replace(opener, element=element)) if element else None

    def status_line(self, sight: Sight) -> str:
        return (sight.handle and self._ask(lambda: status_line(self._backend.tree, sight.handle))) or ""

    def field_values(self, place: Sight, fields: dict[Node, Field]) -> dict[Node, str | None]:
        values = self._ask(lambda: {node: self._surveyor.value(node, found) for node, found in fields.items()}) or {}
        elements = {node: structs.replace(fields[node].element, value=value) for node, value in values.items()}
        return {node: self._screened(place, node, element).value for node, element in elements.items()}

    def value(self, sight: Sight) -> str | None:
        if sight.secure or sight.handle is None:
            return None
        value = self._ask(lambda: self._backend.value(sight.handle))
        return value and self._guard.screen_value(sight, value)

    def selection(self) -> str | None:
        return self._ask(self._backend.selection)

    def selection_version(self) -> object:
        return self._ask(self._backend.selection_version)

    def clipboard(self) -> Clip | None:
        return self._ask(self._backend.clipboard)

    def close(self) -> None:
        self._jobs.put(None)

    def _placed(self, sight: Sight | None) -> Sight | None:
        if sight and (element := sight.element) and (node := sight.handle) is not None:
            if node not in self._contexts:
                self._contexts[node] = self._ask(lambda: context_of(Walk(self._backend.tree), node, element)) or {}
            sight = replace(sight, element=structs.replace(element, **self._contexts[node]))
        return sight and self._guard.screen(sight)

    def _screened(self, place: Sight, node: Node, element: Element) -> Element:
        """A secret field gets no value here, as a placeholder would say that it had been filled in."""
        is_password = element.subrole == "AXSecureTextField"
        sight = self._guard.screen(Sight(place.window, element, node, secure=is_password))
        screened = sight.element or Element()
        return structs.replace(screened, value=None) if sight.secure else screened

    def _ask(self, question: Callable[[], T]) -> T | None:
        if not self._idle.is_set() or time.monotonic() >= self.deadline:
            self.timeouts += 1
            return None
        answers: list[T] = []
        self._idle.clear()
        self._jobs.put(lambda: answers.append(question()))
        timeout = time.monotonic() + TIMEOUT_SECONDS
        while not self._idle.wait(_SLICE_SECONDS) and time.monotonic() < min(timeout, self.deadline):
            pass
        if not self._idle.is_set():
            self.timeouts += 1
        return answers[0] if answers else None

    def _serve(self) -> None:
        while job := self._jobs.get():
            try:
                job()
            except (AttributeError, LookupError, TypeError, ValueError) as error:
                # The message could quote what was typed.
                place = traceback.extract_tb(error.__traceback__)[-1]
                self.fault = self.fault or f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
            except TimeoutError:
                self.timeouts += 1
            except Exception:  # Elements die and apps hang in many ways. The input is recorded without them.
                pass
            finally:
                self._idle.set()
