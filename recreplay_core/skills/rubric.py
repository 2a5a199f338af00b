"""The `[skill]` table of a scenario: what a right skill for its recording holds."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, StringConstraints, model_validator

from recreplay_core.patterns import regex
from recreplay_core.skills.model import Skill, StepKind, Surface
from recreplay_core.skills.problems import problems_of
from recreplay_core.validation import Settings

Word = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Group = Annotated[list[Word], Field(min_length=1)]
_WORD_START = regex(r"(?<![a-z\d])|(?![a-z\d])")
"""Anywhere but between two Latin letters or digits, since other scripts may put no space between words."""


class SkillCheck(NamedTuple):
    name: str
    held: bool
    expected: str
    found: str


class SkillRubric(Settings):
    """Every check must hold. One more is always made: that no placeholder is left unresolved."""

    builds: bool = Field(True, description="If false, the recording must give questions and no skill")
    surface: Literal[Surface, "mixed"] | None = None
    inputs: list[Group] = Field(default_factory=list, description="A check per group: its own input has a word of it")
    max_inputs: int | None = Field(None, ge=0, description="The most inputs that it may ask for")
    examples: list[Word] = Field(default_factory=list, description="A check each: fixed in no step or constant")
    tools: list[Word] = Field(default_factory=list, description="A check each: the skill needs the tool")
    forbidden_tools: list[Word] = Field(default_factory=list, description="A check each: it does not")
    kinds: list[StepKind] = Field(default_factory=list, description="One check: these step kinds, in this order")
    writes: list[Word] = Field(default_factory=list, description="A check each: in a step that changes something")
    reads: list[Word] = Field(default_factory=list, description="A check each: in a step that changes nothing")
    loop: bool | None = Field(None, description="Whether steps repeat for each row of a list")
    rules: list[Group] = Field(default_factory=list, description="A check per group: a decision rule has a word of it")

    @model_validator(mode="after")
    def _asks_nothing_of_no_skill(self) -> Self:
        if not self.builds and len(self.model_fields_set) > 1:
            raise ValueError("with builds = false there is no skill to check. Remove the other keys.")
        return self

    def check(self, skill: Skill | None) -> list[SkillCheck]:
        """`skill` is None where the builder asked questions instead."""
        expected = "a skill" if self.builds else "questions and no skill"
        checks = [SkillCheck("builds", (skill is not None) == self.builds, expected, "a skill" if skill else "none")]
        if skill and self.builds:
            checks += [*self._shape(skill), *self._values(skill), *self._steps(skill)]
        return [check._replace(name=f"skill:{check.name}") for check in checks]

    def _shape(self, skill: Skill) -> Iterator[SkillCheck]:
        problems = problems_of(skill)
        yield SkillCheck("placeholders", not problems, "no unresolved placeholder", " ".join(problems) or "none")
        if self.surface:
            yield SkillCheck("surface", skill.surface == self.surface, self.surface, skill.surface)
        if self.loop is not None:
            expected, found = ("a loop" if loops else "no loop" for loops in (self.loop, skill.lists))
            yield SkillCheck("loop", expected == found, expected, found)
        tools = [tool.casefold() for tool in skill.tools]
        for tool in self.tools:
            yield SkillCheck(f"tools:{tool}", tool.casefold() in tools, f'the tool "{tool}"', _listed(tools))
        for tool in self.forbidden_tools:
            yield SkillCheck(f"forbidden_tools:{tool}", tool.casefold() not in tools, f'no "{tool}"', _listed(tools))
        rules = [rule.text for rule in skill.rules]
        for group in self.rules:
            held = any(_has(rule, group) for rule in rules)
            yield SkillCheck(f"rules:{group[0]}", held, f"a rule with {_either(group)}", _listed(rules))

    def _values(self, skill: Skill) -> Iterator[SkillCheck]:
        names = _listed([item.name for item in skill.inputs])
        unclaimed = [f"{item.name.replace('_', ' ')} {item.label}" for item in skill.inputs]
        for group in self.inputs:
            if match := next((text for text in unclaimed if _has(text, group)), None):
                unclaimed.remove(match)
            yield SkillCheck(f"inputs:{group[0]}", match is not None, f"an input for {_either(group)}", names)
        if self.max_inputs is not None:
            yield SkillCheck("max_inputs", len(skill.inputs) <= self.max_inputs, f"{self.max_inputs} at most", names)
        fixed = [skill.title, skill.description, *(item.value for item in skill.constants)]
        fixed += [template for step in skill.steps for template in step.templates]
        for value in self.examples:
            holders = [text for text in fixed if _has(text, [value])]
            yield SkillCheck(f"examples:{value}", not holders, f'"{value}" as an example only', _listed(holders))

    def _steps(self, skill: Skill) -> Iterator[SkillCheck]:
        if self.kinds:
            kinds = [step.kind for step in skill.steps]
            rest = iter(kinds)
            yield SkillCheck("kinds", all(kind in rest for kind in self.kinds), _listed(self.kinds), _listed(kinds))
        for effect, words in (("write", self.writes), ("read", self.reads)):
            texts = [f"{step.target.label} {step.value}".strip() for step in skill.steps if step.effect == effect]
            for word in words:
                held = any(_has(text, [word]) for text in texts)
                yield SkillCheck(f"{effect}s:{word}", held, f'"{word}" in a step that {effect}s', _listed(texts))


def _has(text: str, words: Sequence[str]) -> bool:
    """Whether one of the words is in the text, from the start of a Latin word or number."""
    folded = text.casefold()
    present = tuple(word for word in map(str.casefold, words) if word in folded)
    return bool(present) and any(folded.startswith(present, at.start()) for at in _WORD_START.finditer(folded))


def _either(group: Sequence[str]) -> str:
    return " or ".join(f'"{word}"' for word in group)


def _listed(items: Sequence[str]) -> str:
    return ", ".join(items) or "none"
