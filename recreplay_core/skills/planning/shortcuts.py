"""Command lines that plainly do what some steps do by hand."""

import re
from collections.abc import Sequence

from recreplay_core.skills.model import Constant, Step
from recreplay_core.skills.placeholders import fill
from recreplay_core.skills.planning.words import RENAME

_ISSUE_COMMANDS = {
    "https://github.com": "gh issue create --repo {repo} --title {title} --body {body}",
    "https://gitlab.com": "glab issue create --repo {repo} --title {title} --description {body}",
}
_REPOSITORY = re.compile(r"\{\{\w+\}\}/([\w.-]+/[\w.-]+)(?:/|$)")


def suggest_commands(steps: list[Step], constants: Sequence[Constant]) -> None:
    sites = {constant.name: constant.value for constant in constants}
    for index, step in enumerate(steps):
        command, covered = _file_command(steps[index:]) or _issue_command(steps[index:], sites) or ("", 0)
        step.command = command
        if covered > 1:
            step.note = f"It takes the place of steps {index + 1} to {index + covered}."


def _file_command(steps: list[Step]) -> tuple[str, int] | None:
    step, label = steps[0], steps[0].target.label.casefold()
    if step.surface != "files":
        return None
    if step.kind == "drag" and step.target.label and step.value:
        return f"mv -n -- {step.target.label} {step.value}/", 1
    if step.kind == "menu" and step.value and RENAME.match(label) and _kinds(steps[1:3]) == ["fill", "press"]:
        return f"mv -n -- {step.value} {steps[1].value}", 3
    if label == "new folder" and _kinds(steps[1:3]) == ["fill", "press"]:
        return f"mkdir -- {steps[1].value}", 3
    return None


def _issue_command(steps: list[Step], sites: dict[str, str]) -> tuple[str, int] | None:
    """Only where a title and a body are all that the form was given."""
    command = _ISSUE_COMMANDS.get(fill(steps[0].target.site, sites))
    repository = _REPOSITORY.match(steps[0].value) if steps[0].kind == "open" else None
    end = next((index for index, step in enumerate(steps, 1) if step.effect == "write"), 0)
    fields = [step for step in steps[:end] if step.kind not in ("open", "click")]
    if not (command and repository and _kinds(fields) == ["fill", "fill"]):
        return None
    about = " ".join(f"{step.target.label} {step.target.page}" for step in steps[:end]).casefold()
    if "new issue" not in about or "title" not in fields[0].target.label.casefold():
        return None
    return command.format(repo=repository[1], title=fields[0].value, body=fields[1].value), end


def _kinds(steps: list[Step]) -> list[str]:
    return [step.kind for step in steps]
