"""What the rules make of a recording, before it is put into words. Skills are built on the same Task."""

from collections.abc import Iterable
from typing import Final

from msgspec import Struct

from recreplay_core.analysis import Confidence, Dropped
from recreplay_core.describe.rules.places import Spot
from recreplay_core.recording import Element, Terminal


class Verb:
    VISIT: Final = "visit"
    """Came to a window or page."""
    CLICK: Final = "click"
    CONTEXT: Final = "context"
    """Right-clicked `label`. Once a menu item is chosen, this becomes a MENU."""
    MENU: Final = "menu"
    """Chose the command `label`. `typed` is the menu or item that it was chosen from."""
    ENTER: Final = "enter"
    """Left `value` in the text field `label`."""
    CHOOSE: Final = "choose"
    """Picked `value` in the list `label`, after typing `typed` if it was a suggestion."""
    TOGGLE: Final = "toggle"
    """Clicked a checkbox. `value` is "on" or "off"."""
    SUBMIT: Final = "submit"
    """Pressed Return in `label`."""
    KEYS: Final = "keys"
    """Pressed the shortcut `value`, such as "command+s"."""
    DRAG: Final = "drag"
    """Dragged `label` to `value`."""
    SELECT: Final = "select"
    """Selected the row or cell `label`, or highlighted the text `value`."""
    COPY: Final = "copy"
    """Copied `value`, from the cell or field `label` if that is known."""
    PASTE: Final = "paste"
    """Pasted `value` where no field shows it."""
    RUN: Final = "run"
    """Ran the command `value`."""
    SEE: Final = "see"
    """The screen came to show `value` beside `label`, with no event to say how. `typed` is the form's heading."""


FIELDS: Final = frozenset({Verb.ENTER, Verb.CHOOSE, Verb.TOGGLE})


class Status:
    FAILED: Final = "failed"
    INTERRUPTED: Final = "interrupted"
    RETRY: Final = "retry"
    """A command that worked where an earlier one failed."""
    INFERRED: Final = "inferred"
    """A paste that no event shows."""
    DOUBLE: Final = "double"
    """A double click."""
    RETURN: Final = "return"
    """A visit to a place seen before."""
    EDITED: Final = "edited"
    """A visit during which the title showed unsaved changes, or a field that the screen shows filled in."""


class Note(Struct, gc=False):
    """Something the person said, or wrote in a marker."""

    number: int
    time: float
    text: str
    spoken: bool


class Action(Struct, gc=False):
    """One thing done, such as filling in a field, with all the events that it took."""

    verb: str
    spot: Spot
    events: list[int]
    time: float
    """Seconds on a clock that never runs backwards."""
    label: str = ""
    value: str = ""
    target: Element | None = None
    typed: str = ""
    source: "Action | None" = None
    """The copy that the value came from."""
    arrival: Spot | None = None
    """The page that this led to."""
    terminal: Terminal | None = None
    status: str = ""
    writes: bool = False
    """Whether it changed anything beyond the form on screen."""
    notes: tuple[Note, ...] = ()

    @property
    def role(self) -> str:
        return self.target.role if self.target else ""

    @property
    def when(self) -> tuple[float, int]:
        """Sorts actions in the order done, even where their times tie."""
        return self.time, min(self.events, default=0)

    def absorb(self, other: "Action") -> None:
        self.events += other.events


class Move(Struct):
    """One action, or in a loop the same action in each round that had it."""

    rounds: dict[int, Action]
    """By round, from 0."""

    @property
    def first(self) -> Action:
        return next(iter(self.rounds.values()))


class Loop(Struct, eq=False):
    rounds: int


class Round(Struct):
    number: int
    """From 0."""
    first: Action


class Stage(Struct):
    """The moves that make one step."""

    moves: list[Move]
    loop: Loop | None = None
    """The same object for every stage of one loop's body."""
    during: Round | None = None
    """Set on what happened in just one round of the loop before."""


class Goal(Struct):
    title: str
    intent: str
    confidence: Confidence
    questions: tuple[str, ...] = ()


class Drops:
    """The events left out, by reason."""

    def __init__(self) -> None:
        self._events: dict[str, list[int]] = {}

    def add(self, reason: str, *actions: Action) -> None:
        numbers = [number for action in actions for number in action.events]
        if numbers := numbers + [note.number for action in actions for note in action.notes]:
            self.add_events(reason, numbers)

    def add_events(self, reason: str, numbers: Iterable[int]) -> None:
        self._events.setdefault(reason, []).extend(numbers)

    def listed(self) -> list[Dropped]:
        listed = [Dropped(events=sorted(events), reason=reason) for reason, events in self._events.items()]
        return sorted(listed, key=lambda dropped: dropped.events[:1])


class Task(Struct):
    """With too little evidence there are no stages, and the goal holds questions."""

    goal: Goal
    stages: list[Stage]
    dropped: list[Dropped]
