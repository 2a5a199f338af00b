"""SKILL.md. Its front matter has a fixed set of keys, and never pre-approves a tool."""

import hashlib
from functools import cache, partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from recreplay_core.skills import markdown
from recreplay_core.skills.agents import agent_named, work_of
from recreplay_core.skills.command_line import PLAIN_RULE, outside_quotes, plain_names
from recreplay_core.skills.model import Skill
from recreplay_core.skills.sentences import expected, sentence


def render(skill: Skill, body: str | None = None) -> str:
    """`body` is text that the person wrote in place of ours."""
    ours = render_body(skill)
    metadata = {"generator": "recreplay", "version": str(skill.revision), "surface": skill.surface}
    # These two tell later whether it was SKILL.json or SKILL.md that someone edited.
    metadata |= {"plan-digest": plan_digest(skill), "body-digest": digest(ours)}
    lines = [f"name: {markdown.yaml_string(skill.name)}", f"description: {markdown.yaml_string(skill.description)}"]
    lines += ["metadata:", *(f"  {key}: {markdown.yaml_string(value)}" for key, value in metadata.items())]
    return "\n".join(["---", *lines, "---", "", (body or ours).strip(), ""])


def render_body(skill: Skill) -> str:
    template = _environment().get_template("skill.md.j2")
    body = template.render(
        skill=skill,
        sentence=partial(sentence, quote=markdown.template_code),
        expected=partial(expected, quote=markdown.template_code),
        place=partial(_place, skill),
        tools=render_tools(skill),
        plain=sorted(plain_names(skill)),
        plain_rule=PLAIN_RULE,
    )
    return for_its_agent(skill, body)


def for_its_agent(skill: Skill, body: str) -> str:
    return markdown.without_arguments(body) if skill.agent == "claude" else body


def render_tools(skill: Skill) -> str:
    """The section that names its agent's tools. Empty if it is fitted to none."""
    if not skill.agent:
        return ""
    agent = agent_named(skill.agent)
    return _environment().get_template("tools.md.j2").render(agent=agent, work=work_of(skill, agent)).strip()


def plan_digest(skill: Skill) -> str:
    return digest(skill.model_dump_json(exclude_defaults=True, exclude={"version", "revision"}))


def digest(text: str) -> str:
    """Blind to the white space that editors change on saving."""
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:12]


def _place(skill: Skill, number: int) -> str:
    """Where a step happens, if the step before it was somewhere else."""
    step, before = skill.steps[number - 1], skill.steps[number - 2]
    here = (step.target.app, step.target.page)
    if step.target.tab and (number == 1 or step.target.tab != before.target.tab):
        return "In the tab, pop-up or frame that the page opened: "
    stays = number > 1 and here == (before.target.app, before.target.page) and step.for_each == before.for_each
    if step.target.tab == 0 and number > 1 and before.target.tab:
        return "Back in the first tab: "
    if stays or not any(here) or (step.kind == "open" and not step.value):
        return ""
    return f"In {', on '.join(map(markdown.code, filter(None, here)))}: "


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    filters = (markdown.prose, markdown.code, markdown.template_code, markdown.cell, outside_quotes)
    environment.filters.update({function.__name__: function for function in filters})
    return environment
