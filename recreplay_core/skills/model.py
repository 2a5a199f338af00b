"""SKILL.json: the plan that SKILL.md is written from and that replay runs."""

import json
from itertools import groupby
from typing import Annotated, Final, Literal

from pydantic import Field, StringConstraints

from recreplay_core.analysis import Effect
from recreplay_core.recording.model import Expectation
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
    "open", "click", "hover", "fill", "choose", "check", "attach", "press", "menu", "answer", "drag", "select",
    "copy", "paste", "run", "look", "expect",
]  # fmt: skip
Edit = Literal["replace", "append", "prepend", "swap"]

WHOLE_SKILL = "rows"
"""The list that repeats all of a skill which has no list of its own."""
MENU_SEPARATOR = " > "
"""Between the levels of a menu step's label, as in "File > Save"."""
ANY_TEXT = "…"
"""In what the recording showed, stands for text that differs from run to run, such as a new record's number."""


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
    nearby: str = Field(default="", description="The text beside a control that has no label")
    row: str = Field(default="", description="The text of a cell in the control's row, usually a placeholder")
    column: str = ""
    group: str = Field(default="", description="The fieldset, section or menu that holds the control")
    dialog: str = Field(default="", description="The title or question of the dialog that holds the control")
    cell: str = Field(default="", description="A spreadsheet cell's address, such as B2")
    identifier: str = Field(default="", description="The control's recorded id, for when the names do not settle it")
    name: str = Field(default="", description="The name that a form sends the control under")
    selectors: list[str] = Field(default_factory=list, description="Recorded selectors, best first. The last resort")
    tab: int = Field(default=0, ge=0, description="Tabs and pop-ups are counted from 0, in the order of first use")
    frame: list[int] = Field(default_factory=list, description="The index of each frame in its parent, from the top")
    frame_selectors: list[str] = Field(default_factory=list, description="A selector for each frame, from the top")
    frame_site: str = Field(default="", description="The frame's scheme and host, where the recording shows them")

    @property
    def templates(self) -> list[str]:
        return [self.site, self.label, self.nearby, self.row, self.group, self.dialog, self.cell, self.frame_site]

    @property
    def is_named(self) -> bool:
        """Whether anything but its position tells the control from others."""
        return any([self.label, self.cell, self.nearby, self.row, self.identifier, self.name, self.selectors])

    @property
    def in_frame(self) -> bool:
        return bool(self.frame or self.frame_selectors or self.frame_site)


class Shown(Settings):
    """What the recording showed after a step. Each is empty if it was not seen, and … stands for any text."""

    title: str = Field(default="", description="The title of the page or window")
    path: str = Field(default="", description="The path of the page's address")
    message: str = Field(default="", description="What the app said")

    @property
    def templates(self) -> list[str]:
        return [self.title, self.path, self.message]


class Step(Settings):
    """One action. {{name}} stands for an input, a constant or an earlier step's output."""

    kind: StepKind
    surface: Surface
    effect: Effect = Field(description="write if the step changes, or may change, what outlasts the page or window")
    target: Target = Field(default_factory=Target)
    value: str = Field(
        default="",
        description="By kind: the address, text, option, state, file, keys, destination or command; "
        "right or double for a click; accept or dismiss for an answer to the dialog that the step before raised",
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
    covers: int = Field(default=1, ge=1, description="How many steps, from this one on, the command takes the place of")
    cwd: str = Field(default="", description="The folder in which the command runs")
    pattern: str = Field(
        default="", description="The printed line that holds the output, with its placeholder. If empty, all is kept"
    )
    times: int = Field(default=1, ge=1, description="How often a click or key is repeated")
    edit: Edit = Field(default="replace", description="Where a fill puts its value in the text that the field holds")
    old: str = Field(default="", description="For a swap: the part of the text that the value replaces")
    reply: str = Field(default="", description="For an answer: the text to enter in the dialog")
    expectation: Expectation | None = Field(default=None, description="What an expect step requires of its target")
    shows: Shown = Field(default_factory=Shown)
    sign_in: bool = Field(default=False, description="Part of signing in, and so left out if already signed in")

    @property
    def templates(self) -> list[str]:
        own = [self.value, self.command, self.cwd, self.old, self.reply]
        return [*own, *self.target.templates, *self.shows.templates]


class Rule(Settings):
    """A reason or condition that the person gave, which decides what to do."""

    text: str
    step: int | None = Field(default=None, ge=1, description="The step that it bears on, counted from 1")


class Sheet(Settings):
    """The spreadsheet from which a list's rows were copied."""

    app: str = ""
    cells: dict[str, str] = Field(description="By input: the cell that gave it in the first row")
    multiline: list[str] = Field(default_factory=list, description="The inputs whose fields take several lines")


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
    version: Literal[1, 2] = Field(default=2, description="Of this file's format. Version 2 only adds keys and kinds")
    revision: int = Field(default=1, ge=1, description="The skill's own version, which each rebuild raises")
    recording: str = Field(default="", description="The id of the recording that it was built from")
    builder: str = Field(default="rules", description="rules, or the model that wrote the plan")
    agent: str = Field(default="", description="The agent that it is fitted to, if any")
    sheet: Sheet | None = None

    def to_json(self) -> str:
        header = {name: getattr(self, name) for name in ("format", "version", "revision")}
        plan = self.model_dump(mode="json", exclude_defaults=True) | {
            "inputs": [item.model_dump() for item in self.inputs]
        }
        return json.dumps(header | plan, indent=2, ensure_ascii=False) + "\n"
