"""The plan as plain text, for the person to read before anything is installed or run."""

from recreplay_core.skills.command_line import outside_quotes
from recreplay_core.skills.model import Input, Skill, Step
from recreplay_core.skills.sentences import sentence
from recreplay_core.text import one_line


def summarise(skill: Skill) -> str:
    sections = {
        "Inputs": [_input(item) for item in skill.inputs],
        "Fixed values": [f"{item.name} = {item.value}" for item in skill.constants],
        "Decision rules": [rule.text for rule in skill.rules],
        "Steps (* changes something)": [step_line(number, step) for number, step in enumerate(skill.steps, 1)],
    }
    lines = [one_line(f"{skill.name}, version {skill.revision}: {skill.title} ({skill.surface})")]
    for heading, entries in sections.items():
        if entries:
            lines += ["", heading, *(f"  {one_line(entry)}" for entry in entries)]
    return "\n".join(lines)


def step_line(number: int, step: Step) -> str:
    each = f"[each of {step.for_each}] " if step.for_each else ""
    prefer = f" (prefer: {outside_quotes(step.command)})" if step.command else ""
    return f"{number}.{'*' if step.effect == 'write' else ''} {each}{sentence(step)}{prefer}"


def _input(item: Input) -> str:
    traits: list[str] = [item.type]
    if not item.required:
        traits.append("optional")
    if item.column_of:
        traits.append(f"each of {item.column_of}")
    example = f", such as “{item.examples[0]}”" if item.examples else ""
    return f"{item.name} ({', '.join(traits)}): {item.label}{example}"
