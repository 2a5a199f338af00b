"""Plans a skill by rules, from the Task that a recording shows."""

from collections.abc import Sequence

from recreplay_core.errors import InputError
from recreplay_core.recording import Recording
from recreplay_core.skills.model import MAX_STEPS, Skill, Step
from recreplay_core.skills.planning import advice, naming
from recreplay_core.skills.planning.arguments import programs_in
from recreplay_core.skills.planning.outline import outline
from recreplay_core.skills.planning.shortcuts import suggest_commands
from recreplay_core.skills.planning.steps import StepPlanner
from recreplay_core.task import build_task
from recreplay_core.task.model import Doubt, Outcome, Task, Verb

_QUESTIONS = {
    Doubt.NOTHING_DONE: "The recording shows nothing being done. What were you trying to do?",
    Doubt.ONLY_POSITIONS: "The clicks have positions but no names. What was clicked?",
}
_ONLY_PAGES = "The recording shows only pages being opened. What were you trying to do there?"
_NO_PLACE = "The recording names no app or page. Where was the task done?"
_TOO_LONG = f"The recording has over {MAX_STEPS} different steps. Which one task in it should the skill do?"
_NOTHING_WORKED = "Nothing in the recording worked. What does the task look like when it succeeds?"


class NoSkillError(InputError):
    """The recording holds too little evidence for a skill."""

    def __init__(self, questions: Sequence[str]) -> None:
        self.questions = list(questions)
        super().__init__(f"no skill was built. {' '.join(questions)} Record the task again, from its start to its end.")


def build_skill(recording: Recording) -> Skill:
    """Takes a masked recording. Raises NoSkillError, with questions, if it shows too little."""
    task = build_task(recording)
    planner = _plan_steps(task)
    steps, scope = planner.steps, planner.scope
    actions = task.actions
    # A person names an export. A Codex capture is named after a chat, which may be about anything.
    hint = "" if recording.format == "codex" else recording.hint
    title, place = naming.title_of(task.goal, hint, scope), naming.main_place(actions)
    surfaces = {step.surface for step in steps}
    return Skill(
        name=naming.name_of_skill(title, place, actions[0].spot.site),
        title=title,
        description=naming.description_of(title, place, scope.inputs),
        surface=surfaces.pop() if len(surfaces) == 1 else "mixed",
        tools=list(dict.fromkeys(tool for step in steps for tool in _tools(step))),
        inputs=scope.inputs,
        constants=scope.constants,
        preconditions=list(advice.preconditions_of(actions, steps)),
        steps=steps,
        rules=advice.rules_of(actions, planner.numbers),
        verify=list(advice.verification_of(actions, steps, scope)),
        stop=list(advice.stop_conditions_of(steps)),
        recording=recording.id,
        sheet=planner.entries.sheet,
    )


def _plan_steps(task: Task) -> StepPlanner:
    if questions := [question for doubt, question in _QUESTIONS.items() if doubt in task.doubts]:
        raise NoSkillError(questions)
    parts = outline(task)
    if Doubt.NO_PURPOSE in task.doubts and all(part.first.verb is Verb.VISIT for part in parts):
        raise NoSkillError([_ONLY_PAGES])
    planner = StepPlanner(task.goal, parts)
    for part in parts:
        planner.add(part)
        if len(planner.steps) > MAX_STEPS:
            raise NoSkillError([_TOO_LONG])
    failed = any(one.writes and one.outcome is Outcome.FAILED for one in task.actions)
    if not planner.steps or (failed and all(step.effect == "read" for step in planner.steps)):
        raise NoSkillError([_NOTHING_WORKED])
    if not any(step.target.app or step.target.site or step.target.label for step in planner.steps):
        raise NoSkillError([_NO_PLACE])
    suggest_commands(task, planner)
    for rows in dict.fromkeys(step.for_each for step in planner.steps if step.for_each):
        if not any(item.column_of == rows for item in planner.scope.inputs):
            planner.scope.rows = rows
            planner.scope.ask("What to do the repeated steps for", [], name="item")
    return planner


def _tools(step: Step) -> list[str]:
    if step.kind == "run":
        return programs_in(step.value)
    return [*programs_in(step.command), *{"browser": ["browser"], "terminal": []}.get(step.surface, ["desktop"])]
