"""The desktop with its apps, and the shape of a task on it."""

import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from evals.testbed import desktop as virtual
from evals.testbed.apps.base import App, Changes, Data, WebApp, changes_between
from evals.testbed.apps.documents import Documents, write_sheet
from evals.testbed.browser import Browser
from evals.testbed.desktop import Desktop
from evals.testbed.install import debian_packages
from evals.testbed.programs import Program, Programs

A = TypeVar("A", bound=App)
Values = dict[str, str]
Span = tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class Task:
    name: str
    truth: str
    """What the person did, with `values` in braces."""
    page: tuple[type[WebApp], str] | None = None
    """The app and path that the browser shows at the start."""
    document: tuple[Program, str] | None = None
    """The program that is open at the start, and its file or folder under ~/Documents. It is in front."""
    in_shell: bool = False
    perform: Callable[["Stage", Values], None]
    values: Values
    """What the person enters or picks. The description must hold every one."""
    new_values: Values
    """Others, under the same names, for a replay."""
    sheet: Callable[[Values], list[list[str]]] | None = None
    """The rows of its document, if a replay is to read the new values there and be given none."""
    changes: Callable[[Values], Changes]
    """All that the apps' data must gain or lose."""
    intent: list[list[str]]
    """A right intent holds a word of each list. The first list is of verbs."""
    never: list[str] = field(default_factory=list)
    """An intent that holds one of these is false."""
    is_refused: bool = False
    """Whether the app refuses the task's last save."""
    tags: tuple[str, ...] = ()


def install(tasks: list[Task]) -> None:
    """The system's packages. The rest is installed as each app first starts."""
    packages = [*virtual.DEBIAN, *Documents.debian, *([] if _chromium() else ["chromium"])]
    for task in tasks:
        packages += [name for opened in (task.page, task.document) if opened for name in opened[0].debian]
        packages += ["xterm"] if task.in_shell else []
    debian_packages(packages)


class Stage:
    """Apps start when a task first needs them, and end with the desktop."""

    def __init__(self, desktop: Desktop) -> None:
        self.desktop, self.programs = desktop, Programs(desktop)
        self.documents = desktop.home / "Documents"
        self._apps: dict[type[App], App] = {}
        self._in_use: list[App] = []
        self._before: Data = {}

    @cached_property
    def browser(self) -> Browser:
        return Browser(self.desktop, _chromium())

    def app(self, kind: type[A]) -> A:
        if kind not in self._apps:
            folder = self.documents if kind is Documents else self.desktop.running.enter_context(TemporaryDirectory())
            self._apps[kind] = kind(Path(folder))
            self.desktop.running.callback(self._apps[kind].close)
        return self._apps[kind]

    def reset(self, task: Task, *, for_replay: bool = False) -> None:
        """Closes all programs, and puts the task's apps back to their first state."""
        self.programs.close_all()
        self._in_use = [self.app(Documents), *([self.app(task.page[0])] if task.page else [])]
        for app in self._in_use:
            app.reset()
        if for_replay and task.sheet and task.document:
            write_sheet(self.documents / task.document[1], task.sheet(task.new_values))
        self._before = self.data()

    def open_page(self, task: Task) -> None:
        if task.page:
            self.browser.open(self.app(task.page[0]).url + task.page[1])

    def open_document(self, task: Task) -> None:
        if task.document:
            self.programs.open(task.document[0], self.documents / task.document[1])

    def data(self) -> Data:
        return {name: fields for app in self._in_use for name, fields in app.data().items()}

    def changes(self) -> Changes:
        """Since the last reset."""
        return changes_between(self._before, self.data())

    def record(self, task: Task, folder: Path) -> list[Span]:
        """Returns when each input was given that changed the apps' data."""
        self.reset(task)
        self.open_page(task)
        self.open_document(task)
        looks = [(time.time(), self._before)]
        self.desktop.before_input = lambda: looks.append((time.time(), self.data()))
        with self.desktop.recording(folder, *(["--shell"] if task.in_shell else [])):
            task.perform(self, task.values)
        self.desktop.before_input()
        self.desktop.before_input = lambda: None
        return [(start, end) for (start, before), (end, after) in pairwise(looks) if before != after]


def _chromium() -> str:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), "")
