"""What the model is asked to return. It is apart from Analysis, whose changes should make no recorded answer stale."""

from collections.abc import Collection

from pydantic import BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from recreplay_core.analysis import Act, Analysis, Confidence, Dropped, Effect, Fact, Outcome, Step
from recreplay_core.describe.model.details import sentence_of
from recreplay_core.llm.schema import Schema, strict_schema

_UNKNOWN_SHOWN = 10
_MOST_LINES_IN_A_GRAMMAR = 200


class _Part(BaseModel):
    model_config = ConfigDict(defer_build=True)


class _Fact(_Part):
    events: list[int] = Field(default_factory=list, description="Numbers of the lines that show this act")
    action: Act
    target: str = Field("", description="The label of the control, or the cell, file or window, as recorded")
    value: str | bool | None = Field(
        None, description="As recorded: the final value, true or false for a box, the command, the keys or the file"
    )
    record: str = Field("", description="The row, ticket or file that it applies to, if the recording shows one")
    outcome: Outcome = Outcome.DONE


class _Step(_Part):
    # The evidence comes first, so that the words are written after it.
    events: list[int] = Field(default_factory=list, description="Numbers of the timeline's lines that show this step")
    facts: list[_Fact] = Field(default_factory=list, description="Each act of the step")
    title: str = Field(min_length=1, description="What was achieved, in the past tense")
    note: str = Field("", description="A result that was seen or a reason that was stated, if any. Repeat no fact")
    detail: SkipJsonSchema[str] = ""
    """Never asked for. A server that ignores the schema may give it in place of facts."""
    apps: list[str] = Field(default_factory=list, description="The apps it was done in")
    effect: Effect | None = Field(None, description="write if it changed, saved or sent anything; otherwise read")
    repeats: int = Field(1, ge=1, description="How often it was done in a loop; otherwise 1")

    def as_step(self) -> Step:
        facts = [Fact(**fact.model_dump()) for fact in self.facts]
        told = [*(dict.fromkeys(map(sentence_of, facts)) or [self.detail]), self.note]
        return Step(
            **self.model_dump(include={"title", "apps", "effect", "repeats"}),
            detail=" ".join(filter(None, told)),
            events=[*self.events, *(number for fact in facts for number in fact.events)],
            facts=facts if "facts" in self.model_fields_set else None,
        )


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

    def as_analysis(self) -> Analysis:
        steps = [step.as_step() for step in self.steps]
        dropped = [Dropped(**part.model_dump()) for part in self.dropped]
        return Analysis(**self.model_dump(exclude={"steps", "dropped"}), steps=steps, dropped=dropped)

    def citation_faults(self, numbers: Collection[int]) -> list[str]:
        """Only these are sent back for repair. A poor description is the scorer's to judge, and no error."""
        faults = [
            f"Step {position} cites no line, or one of its facts cites none: give the numbers of those that show it."
            for position, step in enumerate(self.steps, 1)
            if not step.events or not all(fact.events for fact in step.facts)
        ]
        parts: list[_Step | _Fact | _Dropped] = [*self.steps, *self.dropped]
        parts += [fact for step in self.steps for fact in step.facts]
        if unknown := sorted({number for part in parts for number in part.events if number not in numbers}):
            faults.insert(0, f"The timeline has no line numbered {', '.join(map(str, unknown[:_UNKNOWN_SHOWN]))}.")
        return faults


def grammar_for(lines: Collection[int]) -> Schema | None:
    """Small models cite lines that are not there, and repeat themselves without end. This lets them do neither."""
    return _bounded(strict_schema(Answer), sorted(lines)) if len(lines) <= _MOST_LINES_IN_A_GRAMMAR else None


def _bounded(schema: Schema, lines: list[int]) -> Schema:
    if "properties" in schema:
        return schema | {"properties": {name: _bounded(part, lines) for name, part in schema["properties"].items()}}
    if "items" not in schema:
        return schema
    if schema["items"].get("type") == "integer":
        return schema | {"items": {"type": "integer", "enum": lines}, "minItems": 1, "maxItems": len(lines)}
    return schema | {"items": _bounded(schema["items"], lines), "maxItems": len(lines)}
