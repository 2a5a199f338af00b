"""Has a model improve the plan that the rules drafted. What it returns is held to the recording."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

from recreplay_core.llm import Ask, ModelSettings, Prompt, Request, ask_for, fenced
from recreplay_core.recording import Kind, Recording
from recreplay_core.recording.labels import label_of
from recreplay_core.recording.timeline import timeline
from recreplay_core.recording.urls import host_of
from recreplay_core.skills.model import Plan, Skill, Step, Target
from recreplay_core.skills.placeholders import fill, fixed_text, names_in
from recreplay_core.skills.planning import build_skill
from recreplay_core.skills.planning.arguments import programs_in
from recreplay_core.skills.problems import problems_of

DEFAULT_PROMPT = Path(__file__).parent / "templates" / "build.md.j2"
_SAFEGUARDS: dict[str, Callable[[Step], bool]] = {
    "write effect": lambda step: step.effect == "write",
    "expectation": lambda step: step.kind == "expect",
    "row": lambda step: bool(step.target.row),
    "shows": lambda step: any(step.shows.templates),
    "edit": lambda step: step.edit != "replace",
}
"""What keeps a replay from being silently wrong, and so may not be improved away."""


class ModelBuilder:
    def __init__(self, settings: ModelSettings, prompt: Path | None = None) -> None:
        self._settings = settings
        self._prompt = Prompt.load(prompt or DEFAULT_PROMPT)

    def build(self, recording: Recording, ask: Ask) -> Skill:
        """Raises NoSkillError, before any call, where the rules do."""
        draft = build_skill(recording)
        evidence = _Evidence(recording, draft)
        plan = ask_for(
            ask, self._request(recording, draft), Plan, lambda plan: [*problems_of(plan), *evidence.gaps(plan)]
        )
        return Skill(**dict(plan), recording=recording.id, builder=self._settings.model)

    def _request(self, recording: Recording, draft: Skill) -> Request:
        plan = draft.model_dump(mode="json", include=set(Plan.model_fields), exclude_defaults=True)
        data = {
            "recording": [fenced("recording", timeline(recording))],
            "draft": [fenced("draft", json.dumps(plan, ensure_ascii=False))],
        }
        return self._prompt.request("skill", self._settings, Plan, data)


class _Evidence:
    """Text on a recorded page may have spoken to the model. So it can add no site, control or program of its own."""

    def __init__(self, recording: Recording, draft: Skill) -> None:
        events = recording.events
        self._hosts = {host_of(event.url) for event in events} | {host_of(item.value) for item in draft.constants}
        controls = [element for event in events for element in (event.target, *event.items)]
        self._labels = "\n".join([*map(label_of, controls), *(step.target.label for step in draft.steps)]).casefold()
        self._commands = [event.text for event in events if event.kind == Kind.COMMAND]
        self._commands += [step.command for step in draft.steps if step.command]
        self._handles = {handle for step in draft.steps for handle in _handles(step.target)}
        self._signing_in = {_key(step) for step in draft.steps if step.sign_in}
        self._tools = {*draft.tools, *(name for command in self._commands for name in programs_in(command))}
        self._changing = {_key(step) for step in draft.steps if step.effect == "write"}
        self._draft = draft
        self._examples = {example for item in draft.inputs for example in item.examples if item.type != "boolean"}

    def gaps(self, plan: Plan) -> Iterator[str]:
        for tool in plan.tools:
            if tool not in self._tools:
                yield f'The tool "{tool}" is not one that the recording used.'
        for name, holds in _SAFEGUARDS.items():
            if sum(map(holds, plan.steps)) < sum(map(holds, self._draft.steps)):
                yield f"A step has lost its {name}. Keep each one that the draft has."
        constants = {item.name: item.value for item in plan.constants}
        for number, step in enumerate(plan.steps, 1):
            yield from (f"Step {number} {gap}" for gap in self._step_gaps(step, constants))

    def _step_gaps(self, step: Step, constants: dict[str, str]) -> Iterator[str]:
        if any(piece.strip().casefold() not in self._labels for piece in fixed_text(step.target.label)):
            yield "names a control that the recording does not show. Copy its label exactly."
        for template in (step.target.site, step.target.frame_site, step.value if step.kind == "open" else ""):
            host = host_of(fill(template, constants))
            if host and host not in self._hosts and not names_in(host):
                yield "goes to a site that the recording does not show."
        for command in filter(None, [step.command, step.value if step.kind == "run" else ""]):
            if not self._is_known_command(fill(command, constants)):
                yield "has a command that is neither in the recording nor in the draft."
        if not self._handles.issuperset(_handles(step.target)):
            yield "has an id, name or selector that is not in the draft. Copy the draft's exactly."
        if step.sign_in and _key(step) not in self._signing_in:
            yield "is no part of signing in."
        if step.effect == "read" and _key(step) in self._changing:
            yield "changes something. Its effect is write."
        if step.kind == "fill" and step.value in self._examples:
            yield "enters a recorded value. Make it an input, or a constant if it never changes."

    def _is_known_command(self, template: str) -> bool:
        pieces = [piece.strip(" \"'") for piece in fixed_text(template)]
        is_recorded = any(all(piece in known for piece in pieces) for known in self._commands)
        # The text alone would let `rm` pass as a part of `terraform`.
        return bool(pieces[0]) and is_recorded and self._tools.issuperset(programs_in(template))


def _handles(target: Target) -> list[str]:
    return [text for text in (target.identifier, target.name, *target.selectors, *target.frame_selectors) if text]


def _key(step: Step) -> tuple[str, str, str]:
    """What identifies a step, whatever its inputs are named."""
    value = step.value if step.kind in ("run", "press") else ""
    return step.kind, "".join(fixed_text(step.target.label)), "".join(fixed_text(value))
