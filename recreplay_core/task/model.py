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
AT_ONE_CLICK = 0.5
"""Nobody clicks two controls within so few seconds."""


class Verb(StrEnum):
    VISIT = auto()
    """Came to a window or page."""
    CLICK = auto()
    CONTEXT = auto()
    """Right-clicked `label`, and chose nothing that was seen."""
    MENU = auto()
    """Chose the command `label`, by way of the clicks in `path`."""
    ENTER = auto()
    """Left `value` in the text field `label`."""
    CHOOSE = auto()
    """Picked `value` for `label` in a list or picker, or as a suggestion for `typed`."""
    TOGGLE = auto()
    """Clicked the box `label`, which left it `checked`."""
    PICK = auto()
    """Chose the radio button `label` or, if it is not `checked`, left it for one that was not seen."""
    ATTACH = auto()
    """Gave `files` to `label`. There are none if the recorder did not see the file chooser."""
    SUBMIT = auto()
    """Pressed Return in `label`. With modifiers, `value` has the keys."""
    KEYS = auto()
    """Pressed `value`, such as "command+s". Tab and the arrows are kept only if their result was not seen."""
    ANSWER = auto()
    """Answered a browser's dialog that asked `label`: `checked` if accepted. A prompt was given `value`."""
    DRAG = auto()
    """Dragged `label` to `value`."""
    SELECT = auto()
    """Selected the row or cell `label`, or highlighted the text `value`."""
    COPY = auto()
    """Copied `value`, from the cell or field `label` if that is known."""
    PASTE = auto()
    """Pasted `value` where no field shows it."""
    RUN = auto()
    """Ran the command line `value`."""
    SEE = auto()
    """The screen came to show `value`, with no event to say how. With a `label`, that field was filled in."""
    EDGE = auto()
    """No action: the neighbour of the first and of the last."""


VISIT, CLICK, ENTER, COPY, PASTE, RUN = Verb.VISIT, Verb.CLICK, Verb.ENTER, Verb.COPY, Verb.PASTE, Verb.RUN
"""They are asked for of every action, and Python 3.11 is slow to find a member of an enum."""
FIELDS = frozenset({Verb.ENTER, Verb.CHOOSE, Verb.TOGGLE, Verb.PICK, Verb.ATTACH})
"""What fills in a form."""
PRESSES = frozenset({Verb.CLICK, Verb.MENU, Verb.SUBMIT, Verb.KEYS, Verb.ANSWER})
"""What may send one."""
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
    """A field of a search or filter, or what sent it."""
    ADDRESS = auto()
    """Typing in the browser's address bar."""


class Note(Struct, gc=False):
    """Something the person said, or wrote in a marker."""

    number: int
    time: float
    text: str
    spoken: bool


class Action(Struct, gc=False, eq=False):
    """One thing done, such as filling in a field, with all the events that it took."""

    verb: Verb
    spot: Spot
    events: list[int]
    time: float
    """Seconds on a clock that always runs forwards, so it sorts actions in the order done."""
    label: str = ""
    """Empty for a control that shows no name. `target` may still have an id or selectors."""
    value: str = ""
    target: Element = NO_TARGET
    pane: Pane | None = None
    effect: Effect = Effect.READ
    outcome: Outcome = Outcome.DONE
    purpose: Purpose = Purpose.WORK
    before: str | None = None
    """What the field held before, if that was seen."""
    change: TextChange | None = None
    """Set where only part of a long text was edited. `value` is still the whole text."""
    typed: str = ""
    checked: bool | None = None
    """None if the state was not seen."""
    files: tuple[str, ...] = ()
    path: "tuple[Action, ...]" = ()
    """The clicks that opened a menu, list or picker, outermost first. The first may be a right-click.

    Until attachments are named, it also holds what was done in a file chooser."""
    clicks: int = 1
    """2 for a double click."""
    times: int = 1
    """How often the same control or key was pressed in a row."""
    source: "Action | None" = None
    """The copy that the value came from."""
    arrival: Spot | None = None
    """The page that this led to."""
    terminal: Terminal | None = None
    form: tuple[Element, ...] = ()
    """The fields of the form that this sent, with their final values."""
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
    """A visit during which the title came to show unsaved changes."""
    hovers: tuple[Event, ...] = ()
    """What the pointer rested on just before."""
    messages: tuple[Event, ...] = ()
    """What the app said afterwards."""
    assertions: tuple[Event, ...] = ()
    """What the recording requires afterwards."""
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
        """The change that its label names, such as "delete"."""
        return reading_of(self.label).verb

    @property
    def landing(self) -> Spot:
        return self.arrival or self.spot

    @property
    def opened_a_page(self) -> bool:
        """In a browser. There a dialog that follows is the new page's, while an app's dialog is itself a window."""
        return self.arrival is not None and self.spot.is_web

    @property
    def writes(self) -> bool:
        """Whether it changed something, or may have."""
        return self.effect is not READ

    @property
    def presses_to_write(self) -> bool:
        return self.effect is not READ and self.verb in PRESSES

    @property
    def is_in_doubt(self) -> bool:
        """Whether it is a write that may well not have gone through."""
        return self.is_inferred and (self.verb in PRESSES or bool(self.messages))

    @property
    def is_unseen(self) -> bool:
        """Whether the recorder missed what was typed, chosen or attached."""
        if self.verb is ENTER:
            return self.value.startswith("[TYPED_")
        if self.verb is Verb.CHOOSE:
            # Of a date, it may have seen only the click on a day.
            return not self.value or (len(self.path) > 1 and self.value.isdecimal())
        return self.verb in (Verb.ATTACH, Verb.PICK) and not (self.files or self.checked)

    def take_name(self, other: "Action") -> None:
        """For an action whose own control was not seen."""
        self.label = self.label or other.label
        self.target = other.target if self.target is NO_TARGET else self.target


class Loop(Struct, eq=False):
    rounds: int


class Move(Struct, gc=False, eq=False):
    """One action, or in a loop the same action in each round that had it."""

    rounds: dict[int, Action]
    """By round, from 0."""
    loop: Loop | None = None
    """The same object for every move of one loop."""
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
    """A verb of the lexicon, such as "add", "update", "delete" or "approve"."""
    command: str = ""
    """The words of the control that says most about it."""
    noun: str = ""
    """The kind of record, in the app's own word: "vendor". It holds no recorded value."""
    subjects: tuple[str, ...] = ()
    """All the records that it applied to, or the name of the one that it made."""
    is_new: bool = False
    fields: tuple[Action, ...] = ()
    """What it sent, in its first round."""
    values: tuple[Action, ...] = ()
    """The fields that it set on every record, and not those that only found one."""
    actions: set[Action] = field(default_factory=set)
    row: Action | None = None
    """The click that picked its record from a list."""
    to: str = ""
    """The new name, or where the record was moved to."""
    count: int = 1
    """How often it was done."""

    @property
    def is_known(self) -> bool:
        """Whether the recording says both what was done and to what."""
        return bool(self.verb and (self.subjects or self.is_new or self.noun == "settings"))


class Aim(StrEnum):
    """The strongest evidence of what the task was for."""

    CHANGE = auto()
    COMMAND = auto()
    TRANSFER = auto()
    """Data was carried from one window to another."""
    SEARCH = auto()
    """A search was seen, and no write says what it did."""
    SIGN_IN = auto()
    UNKNOWN = auto()


class Goal(Struct):
    aim: Aim
    main: Action | None = None
    """The action that the others lead up to."""
    changes: tuple[Change, ...] = ()
    """The main one first, and then the others in the order done."""
    commands: tuple[Action, ...] = ()
    """The commands that did the work, in the order run."""
    stated: str = ""
    """The person's own words for the goal, from narration or a marker, as an order."""


class Doubt(Enum):
    """What the recording leaves open."""

    NOTHING_DONE = auto()
    ONLY_POSITIONS = auto()
    """No click has a name, an id or a selector, and nothing was entered."""
    NO_PURPOSE = auto()
    NOT_SAVED = auto()
    """Fields were filled in, and nothing was seen to send them."""
    NOT_CONFIRMED = auto()
    """A form was sent, and neither a new page nor a message showed that it was accepted."""
    REFUSED = auto()
    """The last write failed, and the goal is not that write."""
    UNSEEN_ANSWER = auto()
    """A dialog may have been accepted or dismissed."""
    UNNAMED_CHANGE = auto()
    """A button was pressed, and nothing says what it did or to which record."""
    OTHER_CHANGE = auto()
    UNSURE_STEP = auto()
    UNNAMED_CONTROL = auto()
    UNSEEN_VALUE = auto()
    """Typing, a choice or a file that the recorder did not keep."""
    INFERRED = auto()
    """A step is implied and not shown, or an agent's turn failed and its effect is not known."""


class Omission(Enum):
    """Why events are in no action."""

    JOINED = auto()
    """They are another action's."""
    SET_ASIDE = auto()
    """Only while the passes run: it is put back after them."""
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
"""The numbers of the events left out, by reason."""


class Task(Struct):
    goal: Goal
    actions: list[Action]
    """In the order done."""
    moves: list[Move]
    """The same actions, with the rounds of each loop folded together."""
    doubts: set[Doubt]
    omitted: Omitted
