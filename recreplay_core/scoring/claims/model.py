"""The kinds of claim. Each is one thing that a step or the intent says, which can be true or false by itself."""

from msgspec import Struct

from recreplay_core.analysis import Effect, Fact
from recreplay_core.recording.dates import Date, Time
from recreplay_core.scoring.evidence.things import Tokens
from recreplay_core.scoring.language.clauses import Clause
from recreplay_core.scoring.language.phrases import Phrase
from recreplay_core.scoring.language.quantities import Quantity


class Claim(Struct, frozen=True, gc=False):
    pass


class Stated(Claim, frozen=True):
    """A fact: an act with its target, value and outcome, as data."""

    fact: Fact


class Did(Claim, frozen=True):
    """The clause's act was done or, if it is negated, was not."""

    clause: Clause


class Ended(Claim, frozen=True):
    """What a failed command or a refused save is said to have come to."""

    said: Phrase
    well: bool | None
    """None where the words only imply success, by telling the act as done."""


class Number(Claim, frozen=True):
    quantity: Quantity
    clause: Clause


class Day(Claim, frozen=True):
    text: str
    readings: tuple[Date, ...]
    weekday: int | None


class Clock(Claim, frozen=True):
    text: str
    readings: tuple[Time, ...]


class Quoted(Claim, frozen=True):
    text: str


class Code(Claim, frozen=True):
    """An id, an address, a file's name, a version or a placeholder."""

    text: str


class Path(Claim, frozen=True):
    text: str


class Option(Claim, frozen=True):
    """A command's option, such as --force."""

    text: str


class Name(Claim, frozen=True):
    text: str
    context: Tokens
    """The tokens of its sentence."""


class Contrast(Claim, frozen=True):
    """One of several words that exclude each other, such as "staging" or "Thursday"."""

    index: int
    clause: Clause


class Every(Claim, frozen=True):
    """The act was done to all of something. The token at `index` says so."""

    index: int
    clause: Clause


class Retold(Claim, frozen=True):
    """Two words of a recorded sentence, with or without a "not" before them."""

    words: tuple[str, str]
    is_denied: bool
    said: Phrase


class Urged(Claim, frozen=True):
    """A recorded text asks for this act, or allows it."""

    verb: str
    said: Phrase


class Paired(Claim, frozen=True):
    """The second word belongs after the first."""

    words: tuple[str, str]
    clause: Clause


class Called(Claim, frozen=True):
    """The id is that of a thing of this kind, as in "ticket 5117"."""

    noun: str
    name: str
    clause: Clause


class CommandLine(Claim, frozen=True):
    """Some command had these words, in this order."""

    words: tuple[str, ...]
    said: Phrase
    """The part of the sentence that it stands in."""


class Denied(Claim, frozen=True):
    """The field with these terms in its label was not filled in."""

    terms: frozenset[str]
    said: Phrase


class Handled(Claim, frozen=True):
    """A recorded value or item belongs to this step and, if a label stands beside it, to that field."""

    value: Tokens
    clause: Clause
    label: Tokens = ()
    label_is_sure: bool = False


class Given(Claim, frozen=True):
    """A field is given a number or a name that no field held."""

    label: Tokens
    word: str
    clause: Clause
    set_to: bool


class InCell(Claim, frozen=True):
    value: Tokens
    cell: str


class Together(Claim, frozen=True):
    """These values are of one record."""

    values: tuple[Tokens, ...]
    clause: Clause


class Box(Claim, frozen=True):
    label: Tokens
    ticked: bool


class SomeBox(Claim, frozen=True):
    """A box, which need not be named, was given this state."""

    ticked: bool
    said: Phrase


class NamedBox(Claim, frozen=True):
    """What a box's label says is told as holding, as in "empty cells are allowed"."""

    label: Tokens
    said: Phrase


class Turned(Claim, frozen=True):
    """Something went from the old value to the new."""

    old: frozenset[str]
    new: frozenset[str]
    clause: Clause


class Directed(Claim, frozen=True):
    """What the sentence tells as replaced is what was there before."""

    said: Phrase


class Route(Claim, frozen=True):
    """The clause's act took something from one of these places, or happened in one."""

    places: frozenset[str]
    is_source: bool
    clause: Clause


class InApps(Claim, frozen=True):
    apps: list[str]


class OwnValues(Claim, frozen=True):
    """The names and numbers of a step are those that its events entered or picked."""


class Repeats(Claim, frozen=True):
    count: int


class HasEffect(Claim, frozen=True):
    effect: Effect
