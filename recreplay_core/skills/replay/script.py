"""A skill and its values, laid out as the exact moves of one replay. Needs no browser."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote

from recreplay_core.errors import InputError
from recreplay_core.skills.model import Skill, Step
from recreplay_core.skills.placeholders import fill, literal, names_in
from recreplay_core.skills.replay.inputs import Given, Values
from recreplay_core.skills.sentences import sentence

HIDDEN = "••••••"
_RUNNABLE = frozenset({"copy", "open", "click", "fill", "choose", "check", "press", "look"})
_FOR_A_READER = frozenset({"copy", "look"})
"""Steps that change nothing and need judgement. What they would read is given as an input instead."""
_NEED_A_LABEL = frozenset({"click", "fill", "check"})
_WEB_ADDRESS = re.compile(r"https?://[^\s/]+", re.IGNORECASE)
_PROBLEMS_SHOWN = 5


@dataclass(frozen=True)
class Move:
    """A step with its values in place."""

    number: int
    row: int | None
    step: Step
    text: str
    """What to show the person. It holds no secret."""
    secret: bool

    @property
    def place(self) -> str:
        return f"step {self.number}" + (f" of row {self.row}" if self.row else "")


def check_runnable(skill: Skill) -> None:
    problems = [f"step {number} {why}" for number, step in enumerate(skill.steps, 1) if (why := _obstacle(step))]
    if skill.steps[0].surface == "browser" and not (skill.steps[0].kind == "open" and skill.steps[0].value):
        problems.insert(0, "step 1 opens no address")
    if problems:
        raise InputError(
            f"{skill.name} cannot be replayed, so nothing was done: {'; '.join(problems[:_PROBLEMS_SHOWN])}. "
            "Install it for an agent, or change those steps in SKILL.json."
        )


def _obstacle(step: Step) -> str:
    if step.surface != "browser":
        return f"needs the {step.surface}, not a browser"
    if step.kind not in _RUNNABLE:
        return f"is a {step.kind} step, which replay cannot do"
    return "has a control with no label" if step.kind in _NEED_A_LABEL and not step.target.label else ""


def script_of(skill: Skill, given: Given) -> list[Move]:
    moves = list(_moves(skill, given))
    for move in moves:
        step = move.step
        for address in filter(None, [step.target.site, step.value if step.kind == "open" else ""]):
            if not _WEB_ADDRESS.match(address):
                raise InputError(
                    f"{move.place} has an address that starts with neither http:// nor https://. Correct it."
                )
        if step.kind == "check" and step.value not in ("true", "false", "on", "off"):
            raise InputError(f"{move.place} sets a checkbox to neither on nor off. Correct it in SKILL.json.")
    return moves


def _moves(skill: Skill, given: Given) -> Iterator[Move]:
    for name, steps in skill.blocks():
        rows = given.rows.get(name, [{}])
        for index, row in enumerate(rows, 1):
            values = given.once | row
            for number, step in steps:
                if (
                    step.kind not in _FOR_A_READER
                    and _applies(step, values)
                    and not (step.between_rows and index == len(rows))
                ):
                    yield _move(skill, number, index if name else None, step, values)


def _applies(step: Step, values: Values) -> bool:
    needed = [name for template in (step.value, step.target.label) for name in names_in(template)]
    return all(name in values for name in needed) and (not step.when or values.get(step.when) == "true")


def _move(skill: Skill, number: int, row: int | None, step: Step, values: Values) -> Move:
    secrets = {item.name: HIDDEN for item in skill.inputs if item.type == "secret"}
    shown = _filled(step, values | secrets).model_copy(update={"when": "", "between_rows": False})
    shown.value, shown.target.label = literal(shown.value), literal(shown.target.label)
    text = sentence(shown, lambda template: f"“{fill(template, {})}”")
    return Move(number, row, _filled(step, values), text, not secrets.keys().isdisjoint(names_in(step.value)))


def _filled(step: Step, values: Values) -> Step:
    value = _address(step.value, values) if step.kind == "open" else fill(step.value, values)
    target = {"label": fill(step.target.label, values), "site": fill(step.target.site, values).rstrip("/")}
    return step.model_copy(update={"value": value, "target": step.target.model_copy(update=target)})


def _address(template: str, values: Values) -> str:
    """The placeholder that an address starts with is its site. Any other is one segment or parameter."""
    escaped = {name: quote(value, safe="") for name, value in values.items()}
    if template.startswith("{{") and (names := names_in(template)):
        site = values[names[0]]
        escaped[names[0]] = site if template.endswith(f"{names[0]}}}}}") else site.rstrip("/")
    return fill(template, escaped)
