"""What the person did, as data. Descriptions are worded from a Task, and skills are planned from it."""

from enum import Enum, StrEnum, auto
from typing import Any

from msgspec import Struct, field

from recreplay_core.recording import Element, Event, Pane, Terminal
from recreplay_core.recording.edits import TextChange
from recreplay_core.task.controls import Sense, reading_of
from recreplay_core.task.places import Spot

NO_TARGET = Element()
UNLINKED: Any = None


class Verb(StrEnum):
    VISIT = auto()
    CLICK = auto()
    CONTEXT = auto()
    MENU = auto()
    ENTER = auto()
    CHOOSE = auto()
    """Picked `value` for `label` in a list or picker, or as a suggestion for `typed`."""
    TOGGLE = auto()
    PICK = auto()
    """Chose the radio button `label` or, if it is not `checked`, left it for one that was not seen."""
    ATTACH = auto()
    SUBMIT = auto()
    KEYS = auto()
    ANSWER = auto()
    """Answered a browser's dialog that asked `label`: `checked` if accepted. A prompt was given `value`."""
    DRAG = auto()
    SELECT = auto()
    """Selected the row or cell `label`, or highlighted the text `value`."""
    COPY = auto()
    PASTE = auto()
    RUN = auto()
    SEE = auto()
    """The screen came to show `value`, with no event to say how. With a `label`, that field was filled in."""
    EDGE = auto()


VISIT, CLICK, ENTER, COPY, PASTE, RUN = Verb.VISIT, Verb.CLICK, Verb.ENTER, Verb.COPY, Verb.PASTE, Verb.RUN
"""They are asked for of every action, and Python 3.11 is slow to find a member of an enum."""
FIELDS = frozenset({Verb.ENTER, Verb.CHOOSE, Verb.TOGGLE, Verb.PICK, Verb.ATTACH})
PRESSES = frozenset({Verb.CLICK, Verb.MENU, Verb.SUBMIT, Verb.KEYS, Verb.ANSWER})
CLICKS = frozenset({Verb.CLICK, Verb.MENU})
ANY = frozenset(Verb) - {Verb.EDGE}


class Effect(StrEnum):
    """Whether something that outlasts the page or window was changed. Treat UNSURE as WRITE."""

    READ = auto()
    WRITE = auto()
    UNSURE = auto()


READ, WRITE, UNSURE = Effect


class Outcome(StrEnum):
    DONE = auto()
    FAILED = auto()
    INTERRUPTED = auto()


class Purpose(StrEnum):
    WORK = auto()
    SIGN_IN = auto()
    SEARCH = auto()
    ADDRESS = auto()


class Note(Struct, gc=False):
    number: int
    time: float
    text: str
    spoken: bool


class Action(Struct, gc=False, eq=False):
    verb: Verb
    spot: Spot
    events: list[int]
    time: float
    """Seconds on a clock that always runs forwards, so it sorts actions in the order done."""
    label: str = ""
    value: str = ""
    target: Element = NO_TARGET
    pane: Pane | None = None
    effect: Effect = Effect.READ
    outcome: Outcome = Outcome.DONE
    purpose: Purpose = Purpose.WORK
    before: str | None = None
    change: TextChange | None = None
    """Set where only part of a long text was edited. `value` is still the whole text."""
    typed: str = ""
    checked: bool | None = None
    files: tuple[str, ...] = ()
    path: "tuple[Action, ...]" = ()
    """The clicks that opened a menu, list or picker, outermost first. The first may be a right-click."""
    clicks: int = 1
    times: int = 1
    source: "Action | None" = None
    arrival: Spot | None = None
    terminal: Terminal | None = None
    form: tuple[Element, ...] = ()
    refused: "tuple[Action, ...]" = ()
    """Earlier tries at this save, which the app refused. The task holds only the corrected values."""
    is_retry: bool = False
    """It does again what an earlier command failed to do, or saves the same record once more."""
    is_superseded: bool = False
    """A save that got no answer, or a value that it sent, which a second try replaced."""
    is_inferred: bool = False
    """No event proves it, as with a paste that the windows suggest, or a save that may have been refused."""
    is_entered: bool = False
    """A visit to an address that was entered, so no click led to it."""
    is_return: bool = False
    """It is a visit to a place seen before, or it led to one."""
    shows_edits: bool = False
    hovers: tuple[Event, ...] = ()
    messages: tuple[Event, ...] = ()
    assertions: tuple[Event, ...] = ()
    notes: tuple[Note, ...] = ()
    omission: "Omission | None" = None
    previous: "Action" = UNLINKED
    next: "Action" = UNLINKED
    """Its neighbours, but only while the passes run."""

    @property
    def role(self) -> str:
        return self.target.role

    @property
    def sense(self) -> Sense:
        return reading_of(self.label).sense

    @property
    def label_verb(self) -> str:
        return reading_of(self.label).verb

    @property
    def landing(self) -> Spot:
        return self.arrival or self.spot

    @property
    def writes(self) -> bool:
        return self.effect is not READ

    @property
    def is_unseen(self) -> bool:
        if self.verb is ENTER:
            return self.value.startswith("[TYPED_")
        if self.verb is Verb.CHOOSE:
            # Of a date, it may have seen only the click on a day.
            return not self.value or (len(self.path) > 1 and self.value.isdecimal())
        return self.verb in (Verb.ATTACH, Verb.PICK) and not (self.files or self.checked)

    def take_name(self, other: "Action") -> None:
        self.label = self.label or other.label
        self.target = other.target if self.target is NO_TARGET else self.target


class Loop(Struct, eq=False):
    rounds: int


class Move(Struct, gc=False, eq=False):
    rounds: dict[int, Action]
    loop: Loop | None = None
    during: Action | None = None
    """For what happened in one round only, and so follows the loop's body: that round's start."""

    @property
    def first(self) -> Action:
        return next(iter(self.rounds.values()))

    @property
    def actions(self) -> list[Action]:
        return list(self.rounds.values())

    @property
    def in_every_round(self) -> bool:
        return self.loop is None or len(self.rounds) == self.loop.rounds


class Change(Struct):
    """What one write did. Each part is empty unless its controls, its form or its page say it."""

    commit: Action
    spot: Spot
    """The page of the record. A confirmation or a form may have had a page of its own."""
    verb: str = ""
    command: str = ""
    """The words of the control that says most about it."""
    noun: str = ""
    """The kind of record, in the app's own word: "vendor". It holds no recorded value."""
    subjects: tuple[str, ...] = ()
    """All the records that it applied to, or the name of the one that it made."""
    is_new: bool = False
    fields: tuple[Action, ...] = ()
    values: tuple[Action, ...] = ()
    """The fields that it set on every record, and not those that only found one."""
    actions: set[Action] = field(default_factory=set)
    row: Action | None = None
    """The click that picked its record from a list."""
    to: str = ""
    count: int = 1

    @property
    def is_known(self) -> bool:
        return bool(self.verb and (self.subjects or self.is_new or self.noun == "settings"))


class Aim(StrEnum):
    CHANGE = auto()
    COMMAND = auto()
    TRANSFER = auto()
    SEARCH = auto()
    SIGN_IN = auto()
    UNKNOWN = auto()


class Goal(Struct):
    aim: Aim
    main: Action | None = None
    changes: tuple[Change, ...] = ()
    commands: tuple[Action, ...] = ()
    stated: str = ""
    """The person's own words for the goal, from narration or a marker, as an order."""


class Doubt(Enum):
    NOTHING_DONE = auto()
    ONLY_POSITIONS = auto()
    NO_PURPOSE = auto()
    NOT_SAVED = auto()
    NOT_CONFIRMED = auto()
    UNSEEN_ANSWER = auto()
    UNNAMED_CHANGE = auto()
    OTHER_CHANGE = auto()
    UNSURE_STEP = auto()
    UNNAMED_CONTROL = auto()
    UNSEEN_VALUE = auto()
    INFERRED = auto()
    """A step is implied and not shown, or an agent's turn failed and its effect is not known."""


class Omission(Enum):
    JOINED = auto()
    NOT_AN_ACTION = auto()
    FAILED_TURN = auto()
    RECORDER = auto()
    AGENT = auto()
    PERMISSION = auto()
    OVERLAY = auto()
    FLICKER = auto()
    REDIRECT = auto()
    DETOUR = auto()
    MOVED_FOCUS = auto()
    COMPOSITION = auto()
    NO_EFFECT = auto()
    REPLACED = auto()
    UNDONE = auto()
    ABANDONED = auto()
    WRONG_TURN = auto()
    SMALL_TALK = auto()


Omitted = dict[Omission, list[int]]


class Task(Struct):
    goal: Goal
    actions: list[Action]
    moves: list[Move]
    doubts: set[Doubt]
    omitted: Omitted
