"""SKILL.json: the plan that SKILL.md is written from and that replay runs."""

import json
from itertools import groupby
from typing import Annotated, Final, Literal

from pydantic import Field, StringConstraints

from recreplay_core.analysis import Effect
from recreplay_core.validation import Settings

FORMAT: Final = "recreplay-skill"
SKILL_NAME = r"^[a-z0-9]+(-[a-z0-9]+)*$"
MAX_NAME = 64
MAX_DESCRIPTION = 1024
MAX_STEPS = 200

SkillName = Annotated[str, StringConstraints(pattern=SKILL_NAME, max_length=MAX_NAME)]
Name = Annotated[str, StringConstraints(pattern=r"^\w+$", max_length=MAX_NAME)]
Surface = Literal["browser", "desktop", "terminal", "files"]
InputType = Literal["text", "number", "date", "time", "email", "url", "path", "choice", "boolean", "secret"]
StepKind = Literal[
    "open", "click", "fill", "choose", "check", "press", "menu", "drag", "select", "copy", "paste", "run", "look"
]


class Input(Settings):
    """Something to ask for on every run. It has no default."""

    name: Name
    label: str = Field(description="What to ask for, in the app's own words where it has any")
    type: InputType = "text"
    examples: list[str] = Field(default_factory=list, description="Recorded values. Never used in a run")
    required: bool = Field(
        default=True, description="If false and no value is given, the steps that use it are skipped"
    )
    column_of: str = Field(
        default="", description="The list whose every row gives this value; empty if it is given once"
    )


class Constant(Settings):
    """A value that is the same on every run, such as a site's address."""

    name: Name
    value: str


class Target(Settings):
    """Where a step happens, by names that outlast a change of layout."""

    app: str = ""
    site: str = Field(default="", description="The scheme and host of a web page, usually a constant's placeholder")
    page: str = Field(default="", description="The page or window as it was titled in the recording")
    role: str = Field(
        default="", pattern=r"^[a-z]*$", description="An ARIA role, such as button, link, textbox, combobox or checkbox"
    )
    label: str = Field(default="", description="The control's accessible name. May hold placeholders")


class Step(Settings):
    """One action. {{name}} stands for an input, a constant or an earlier step's output."""

    kind: StepKind
    surface: Surface
    effect: Effect = Field(description="write if the step changes anything beyond the form on screen")
    target: Target = Field(default_factory=Target)
    value: str = Field(
        default="", description="The address, text, option, state, keys, destination or command, by kind"
    )
    output: str = Field(default="", description="The name under which later steps use what this one copies or prints")
    for_each: str = Field(default="", description="The list whose rows this step repeats for, with its neighbours")
    when: str = Field(default="", description="A boolean input; the step is done only if it is true")
    between_rows: bool = Field(default=False, description="In a loop: done after every row but the last")
    example: str = Field(default="", description="What was copied or read in the recording")
    command: str = Field(
        default="", description="A command line that plainly does the same job, and is to be preferred"
    )
    note: str = Field(default="", description="What else someone doing the step needs to know")

    @property
    def templates(self) -> list[str]:
        return [self.value, self.command, self.target.site, self.target.label]


class Rule(Settings):
    """A reason or condition that the person gave, which decides what to do."""

    text: str
    step: int | None = Field(default=None, ge=1, description="The step that it bears on, counted from 1")


class Plan(Settings):
    """How to do one task again with other values."""

    name: SkillName = Field(description="Lower-case ASCII words joined by hyphens, with no recorded value")
    title: str = Field(min_length=1)
    description: str = Field(min_length=1, max_length=MAX_DESCRIPTION, description="What it does and when to use it")
    surface: Literal[Surface, "mixed"]
    tools: list[str] = Field(default_factory=list, description="browser, desktop, and each program that it runs")
    inputs: list[Input] = Field(default_factory=list)
    constants: list[Constant] = Field(default_factory=list)
    preconditions: list[str] = Field(default_factory=list)
    steps: list[Step] = Field(min_length=1, max_length=MAX_STEPS)
    rules: list[Rule] = Field(default_factory=list)
    verify: list[str] = Field(default_factory=list, description="How to tell that it worked")
    stop: list[str] = Field(default_factory=list, description="When to stop and ask, so that nothing is saved twice")

    @property
    def lists(self) -> list[str]:
        return list(dict.fromkeys(step.for_each for step in self.steps if step.for_each))

    def columns(self, of: str) -> list[Input]:
        """The inputs in each row of a list. With no name, those given once."""
        return [item for item in self.inputs if item.column_of == of]

    def blocks(self) -> list[tuple[str, list[tuple[int, Step]]]]:
        """Runs of numbered steps, each with the list that it repeats for, or an empty name."""
        return [(name, list(run)) for name, run in groupby(enumerate(self.steps, 1), lambda pair: pair[1].for_each)]


class Skill(Plan):
    """A task learnt from a recording."""

    format: Literal["recreplay-skill"] = FORMAT
    version: Literal[1] = Field(default=1, description="Of this file's format")
    revision: int = Field(default=1, ge=1, description="The skill's own version, which each rebuild raises")
    recording: str = Field(default="", description="The id of the recording that it was built from")
    builder: str = Field(default="rules", description="rules, or the model that wrote the plan")

    def to_json(self) -> str:
        header = {name: getattr(self, name) for name in ("format", "version", "revision")}
        plan = self.model_dump(exclude_defaults=True) | {"inputs": [item.model_dump() for item in self.inputs]}
        return json.dumps(header | plan, indent=2, ensure_ascii=False) + "\n"
