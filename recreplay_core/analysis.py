"""What every describer returns. Little is required, so that any outside describer can be scored."""

from collections.abc import Callable
from copy import copy
from enum import IntEnum, StrEnum
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    StrictBool,
    ValidationError,
    model_validator,
)
from pydantic.dataclasses import dataclass

Confidence = Literal["high", "medium", "low"]
Effect = Literal["read", "write"]
EventNumbers = Annotated[list[int], Field(description="Event numbers, counted from 1")]
_Part = TypeVar("_Part", "Fact", "Step")
_DEPTH_OF_A_FACT = 5
_LENIENT = ConfigDict(extra="ignore", defer_build=True)


class _Lenient(BaseModel):
    model_config = _LENIENT


class _Assumed(IntEnum):
    """A count that the describer left out, which a grader must tell from one that it gave."""

    ONCE = 1


class Act(StrEnum):
    """What a fact says was done to its target."""

    SET = "set"
    CLICK = "click"
    PRESS = "press"
    RUN = "run"
    COPY = "copy"
    PASTE = "paste"
    OPEN = "open"
    MOVE = "move"
    ATTACH = "attach"


class Outcome(StrEnum):
    DONE = "done"
    FAILED = "failed"
    UNDONE = "undone"


# A long analysis has many thousands of facts and steps. As models they would take six times the memory.
@dataclass(config=_LENIENT, slots=True)
class Fact:
    """One act as data, which is checked exactly against the events that it cites."""

    action: Act
    target: str = Field(default="", description="The control, cell, file or page, as recorded")
    value: str | StrictBool | None = Field(
        default=None,
        description="Its final value as recorded; true or false for a box; the command line; the keys; "
        "the text copied or pasted; the address opened; where it was moved to; the attached file",
    )
    record: str = Field(default="", description="The row, ticket or file that it applies to")
    outcome: Outcome = Outcome.DONE
    events: EventNumbers = Field(default_factory=list)

    def with_texts(self, change: Callable[[str], str]) -> "Fact":
        value = change(self.value) if isinstance(self.value, str) else self.value
        return edited(self, target=change(self.target), value=value, record=change(self.record))


@dataclass(config=_LENIENT, slots=True)
class Step:
    """One thing that the person did."""

    title: str
    detail: str = ""
    apps: list[str] = Field(default_factory=list)
    events: EventNumbers = Field(default_factory=list)
    effect: Effect | None = Field(default=None, description="Whether the step changed anything")
    repeats: int = Field(default=_Assumed.ONCE, ge=1, description="How often a step in a loop was done")
    facts: list[Fact] | None = None

    def with_texts(self, change: Callable[[str], str]) -> "Step":
        facts = self.facts and [fact.with_texts(change) for fact in self.facts]
        title, detail, apps = change(self.title), change(self.detail), [*map(change, self.apps)]
        return edited(self, title=title, detail=detail, apps=apps, facts=facts)

    @property
    def states_repeats(self) -> bool:
        return self.repeats is not _Assumed.ONCE

    @property
    def text(self) -> str:
        """What a rubric searches."""
        return "\n".join([self.title, self.detail, *self.apps])


class Dropped(_Lenient):
    """Events left out of the steps on purpose."""

    events: EventNumbers = Field(default_factory=list)
    reason: str = ""


class Analysis(_Lenient):
    """The goal of a recording and the steps taken. With too little evidence: no intent, no steps, and questions."""

    version: Literal[1] = 1
    title: str = ""
    intent: str
    confidence: Confidence | None = None
    steps: list[Step]
    dropped: list[Dropped] = Field(default_factory=list)
    questions: list[str] = Field(default_factory=list)

    @model_validator(mode="wrap")
    @classmethod
    def _takes_loose_json(cls, data: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        # Only after a failure, since a long analysis has thousands of parts and most need no tidying.
        try:
            return validate(data)
        except ValidationError:
            return validate(_tidied(data, _DEPTH_OF_A_FACT))

    def with_texts(self, change: Callable[[str], str]) -> "Analysis":
        """A copy with every piece of text changed, as by masking."""
        steps = [step.with_texts(change) for step in self.steps]
        dropped = [left.model_copy(update={"reason": change(left.reason)}) for left in self.dropped]
        texts = {
            "title": change(self.title),
            "intent": change(self.intent),
            "questions": [*map(change, self.questions)],
        }
        return self.model_copy(update={**texts, "steps": steps, "dropped": dropped})

    def to_json(self, indent: int | None = None) -> str:
        return self.model_dump_json(indent=indent, exclude_none=True)


def edited(part: _Part, **changes: object) -> _Part:
    """A copy with these fields changed. Nothing is validated again."""
    new = copy(part)
    for name, value in changes.items():
        setattr(new, name, value)
    return new


def _tidied(data: Any, depth: int) -> Any:
    """A key that is null is absent, and a fact's number is its text."""
    if depth and isinstance(data, list):
        return [_tidied(item, depth - 1) for item in data]
    if depth and isinstance(data, dict):
        tidy = {key: _tidied(item, depth - 1) for key, item in data.items() if item is not None}
        return tidy | {"value": str(tidy["value"])} if type(tidy.get("value")) in (int, float) else tidy
    return data
