"""What every describer returns. Little is required, so that any outside describer can be scored."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

Confidence = Literal["high", "medium", "low"]
Effect = Literal["read", "write"]
EventNumbers = Annotated[list[int], Field(description="Event numbers, counted from 1")]


class _Lenient(BaseModel):
    model_config = ConfigDict(extra="ignore", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _null_means_absent(cls, data: Any) -> Any:
        if isinstance(data, dict) and None in data.values():
            return {key: value for key, value in data.items() if value is not None}
        return data


class Step(_Lenient):
    """One thing that the person did."""

    title: str
    detail: str = ""
    apps: list[str] = Field(default_factory=list)
    events: EventNumbers = Field(default_factory=list)
    effect: Effect | None = Field(None, description="Whether the step changed anything")
    repeats: int = Field(1, ge=1, description="How often a step in a loop was done")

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

    def with_texts(self, change: Callable[[str], str]) -> "Analysis":
        """A copy with every piece of text changed, as by masking."""
        steps = [
            step.model_copy(
                update={"title": change(step.title), "detail": change(step.detail), "apps": [*map(change, step.apps)]}
            )
            for step in self.steps
        ]
        dropped = [left.model_copy(update={"reason": change(left.reason)}) for left in self.dropped]
        texts = {
            "title": change(self.title),
            "intent": change(self.intent),
            "questions": [*map(change, self.questions)],
        }
        return self.model_copy(update={**texts, "steps": steps, "dropped": dropped})

    def to_json(self, indent: int | None = None) -> str:
        return self.model_dump_json(indent=indent, exclude_none=True)
