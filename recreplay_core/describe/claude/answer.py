"""What the model is asked to return. It is apart from Analysis, whose changes should make no recorded answer stale."""

from collections.abc import Collection

from pydantic import BaseModel, ConfigDict, Field

from recreplay_core.analysis import Confidence, Effect

_UNKNOWN_SHOWN = 10


class _Part(BaseModel):
    model_config = ConfigDict(defer_build=True)


class _Step(_Part):
    # The evidence comes first, so that the words are written after it.
    events: list[int] = Field(default_factory=list, description="Numbers of the timeline's lines that show this step")
    title: str = Field(min_length=1, description="What was done, in the past tense")
    detail: str = Field("", description="The values entered or used, and any result or stated reason")
    apps: list[str] = Field(default_factory=list, description="The apps it was done in")
    effect: Effect | None = Field(None, description="write if it changed, saved or sent anything; otherwise read")
    repeats: int = Field(1, ge=1, description="How often it was done in a loop; otherwise 1")


class _Dropped(_Part):
    events: list[int] = Field(default_factory=list, description="Numbers of lines that are no part of the task")
    reason: str = ""


class Answer(_Part):
    steps: list[_Step]
    dropped: list[_Dropped] = Field(default_factory=list)
    intent: str = Field(description="The goal in one sentence; empty if the evidence is too thin")
    title: str = Field("", description="A name for the task, in a few words")
    confidence: Confidence | None = None
    questions: list[str] = Field(default_factory=list, description="What the recording leaves open")

    def citation_faults(self, numbers: Collection[int]) -> list[str]:
        """Only these are sent back for repair. A poor description is the scorer's to judge, and no error."""
        faults = [
            f"Step {position} cites no line: give the numbers of those that show it."
            for position, step in enumerate(self.steps, 1)
            if not step.events
        ]
        parts: list[_Step | _Dropped] = [*self.steps, *self.dropped]
        if unknown := sorted({number for part in parts for number in part.events if number not in numbers}):
            faults.insert(0, f"The timeline has no line numbered {', '.join(map(str, unknown[:_UNKNOWN_SHOWN]))}.")
        return faults
