"""Plans a skill by rules, from what the rules describer understood."""

from collections.abc import Sequence

from recreplay_core.describe.rules import understand
from recreplay_core.errors import InputError
from recreplay_core.recording import Recording
from recreplay_core.skills.model import MAX_STEPS, Skill, Step
from recreplay_core.skills.planning import advice, naming
from recreplay_core.skills.planning.commands import programs_in
from recreplay_core.skills.planning.effects import mark_possible_changes
from recreplay_core.skills.planning.outline import Part, outline
from recreplay_core.skills.planning.shortcuts import suggest_commands
from recreplay_core.skills.planning.steps import StepPlanner

_TOO_LONG = f"The recording has over {MAX_STEPS} different steps. Which one task in it should the skill do?"
_NOTHING_WORKED = "Nothing in the recording worked. What does the task look like when it succeeds?"


class NoSkillError(InputError):
    """The recording holds too little evidence for a skill."""

    def __init__(self, questions: Sequence[str]) -> None:
        self.questions = list(questions)
        super().__init__(f"no skill was built. {' '.join(questions)} Record the task again, from its start to its end.")


def build_skill(recording: Recording) -> Skill:
    """Takes a masked recording. Raises NoSkillError, with questions, if it shows too little."""
    task = understand(recording)
    if task.goal.confidence == "low":
        raise NoSkillError(task.goal.questions)
    planner = _plan_steps(outline(task))
    steps, scope = planner.steps, planner.scope
    mark_possible_changes(steps)
    suggest_commands(steps, scope.constants)
    actions = [action for stage in task.stages for move in stage.moves for action in move.rounds.values()]
    actions.sort(key=lambda action: action.time)
    preconditions = list(advice.preconditions_of(actions, steps, scope))
    title, place = naming.title_of(task.goal.title, scope.inputs), naming.main_place(actions)
    surfaces = {step.surface for step in steps}
    return Skill(
        name=naming.name_of_skill(title, place, actions[0].spot.site),
        title=title,
        description=naming.description_of(title, place, scope.inputs),
        surface=surfaces.pop() if len(surfaces) == 1 else "mixed",
        tools=list(dict.fromkeys(tool for step in steps for tool in _tools(step))),
        inputs=scope.inputs,
        constants=scope.constants,
        preconditions=preconditions,
        steps=steps,
        rules=advice.rules_of(actions, planner.starts),
        verify=list(advice.verification_of(actions, steps, scope)),
        stop=list(advice.stop_conditions_of(steps)),
        recording=recording.id,
    )


def _plan_steps(parts: list[Part]) -> StepPlanner:
    planner = StepPlanner(parts)
    for part in parts:
        planner.add(part)
        if len(planner.steps) > MAX_STEPS:
            raise NoSkillError([_TOO_LONG])
    if not planner.steps:
        raise NoSkillError([_NOTHING_WORKED])
    for rows in dict.fromkeys(step.for_each for step in planner.steps if step.for_each):
        if not any(item.column_of == rows for item in planner.scope.inputs):
            planner.scope.rows = rows
            planner.scope.ask("What to do the repeated steps for", [], name="item")
    return planner


def _tools(step: Step) -> list[str]:
    if step.kind == "run":
        return programs_in(step.value)
    return [*programs_in(step.command), *{"browser": ["browser"], "terminal": []}.get(step.surface, ["desktop"])]
