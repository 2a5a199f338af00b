"""The little of JavaScript and Python that codegen writes, in one shape for both."""

import re
from dataclasses import dataclass, field

from recreplay_core.recording.selectors import Pattern


class NotCodegenError(Exception):
    def __init__(self, line: int, what: str, remedy: str = "Remove it, or write the step as codegen does.") -> None:
        self.line, self.what, self.remedy = line, what, remedy


@dataclass(frozen=True)
class Link:
    """One call, or one attribute, in `page.get_by_role("button", name="Save").click()`. Names are in snake case."""

    name: str
    arguments: tuple["Value", ...] = ()
    options: dict[str, "Value"] = field(default_factory=dict)


Chain = tuple[Link, ...]


@dataclass(frozen=True)
class Statement:
    line: int
    chain: Chain
    assigns: str = ""


@dataclass(frozen=True)
class Function:
    body: tuple[Statement, ...]


Value = str | int | float | bool | Pattern | Chain | Function | list["Value"] | dict[str, "Value"] | None
Flows = list[tuple[str, list[Statement]]]
"""Each test of a script by its name, or the script as a whole."""


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()
