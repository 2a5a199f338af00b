"""What a back end reports, and what it is asked."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from recreplay_core.recorder.tree import NoTree, Tree
from recreplay_core.recording import Element

UNKNOWN_CHARACTER = "\ufffd"
Point = tuple[int, int]
Bounds = tuple[int, int, int, int]
"""Left, top, width and height."""


@dataclass(frozen=True, kw_only=True)
class Input:
    time: float = field(default_factory=lambda: time.time())


@dataclass(frozen=True)
class Move(Input):
    position: Point


@dataclass(frozen=True)
class Scroll(Input):
    pass


class Button(Enum):
    LEFT = auto()
    MIDDLE = auto()
    RIGHT = auto()


@dataclass(frozen=True)
class Press(Input):
    position: Point
    button: Button = Button.LEFT
    modifiers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Release(Input):
    position: Point


@dataclass(frozen=True)
class Key(Input):
    key: str = field(repr=False)
    """A character, a name such as "return", or UNKNOWN_CHARACTER."""
    modifiers: tuple[str, ...] = ()

    @property
    def is_plain(self) -> bool:
        return {"command", "control", "option"}.isdisjoint(self.modifiers)


@dataclass(frozen=True)
class HiddenLine(Input):
    """What was entered at a password prompt of the recorded shell. It is never stored."""

    text: str = field(repr=False)


@dataclass(frozen=True)
class Gap(Input):
    """Input was missed."""

    reason: str


@dataclass(frozen=True)
class Window:
    app: str = ""
    title: str = ""
    url: str = ""
    bundle: str = ""
    pid: int = field(default=0, compare=False)
    handle: Any = field(default=None, compare=False)
    bounds: Bounds | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Sight:
    """What a back end sees at a point, or at the keyboard's focus."""

    window: Window = Window()
    element: Element | None = None
    handle: Any = None
    """The back end's own name for the element. Equal for the same element."""
    secure: bool = False
    """Whether it is a password field or secure input is on. Its value is then never read."""
    length: int | None = None
    """How many characters a secure field holds, where the system withholds the keys. Never stored."""
    keys_withheld: bool = False
    """Whether the system hides all keys just now, so that any change of the focused value counts as typing."""
    echoes: bool = False
    """Whether it is a terminal with no readable screen, which is known to show what is entered just now."""


class Clip(NamedTuple):
    text: str
    concealed: bool = False


class Requirement(NamedTuple):
    name: str
    remedy: str = ""
    """Empty if the requirement is met."""


Report = Callable[[Input], None]


class Backend(Protocol):
    """`attach`, `pump` and `detach` run on the main thread; the questions on one other, where they may fail or hang."""

    @property
    def tree(self) -> Tree:
        """Knows the handles that `focus` and `at` give."""

    def attach(self, report: Report) -> None:
        """Returns once input is being reported. `report` never blocks."""

    def pump(self, seconds: float) -> None:
        """Lets input arrive for this long, or less."""

    def detach(self) -> None: ...

    def focus(self) -> Sight: ...

    def at(self, position: Point) -> Sight: ...

    def value(self, handle: Any) -> str | None:
        """What an element that was seen earlier holds now. None if it is gone."""

    def selection(self) -> str:
        """The selected text, if any."""

    def selection_version(self) -> object:
        """Differs after each change of the selection. It is asked after every input, so it must be cheap."""

    def clipboard(self) -> Clip | None:
        """The clipboard, at the first call and whenever it has changed since the last."""


class NoDesktop:
    """Stands in where only a shell can be recorded."""

    tree: Tree = NoTree()

    def attach(self, report: Report) -> None:
        pass

    def pump(self, seconds: float) -> None:
        time.sleep(seconds)

    def detach(self) -> None:
        pass

    def focus(self) -> Sight:
        return Sight()

    def at(self, position: Point) -> Sight:
        return Sight()

    def value(self, handle: Any) -> str | None:
        return None

    def selection(self) -> str:
        return ""

    def selection_version(self) -> object:
        return self.selection()

    def clipboard(self) -> Clip | None:
        return None
