"""Plans a skill by rules, from the Task that a recording shows."""

from recreplay_core.errors import InputError
from recreplay_core.recording import Recording
from recreplay_core.skills.model import MAX_STEPS, Skill, Step
from recreplay_core.skills.planning import prose
from recreplay_core.skills.planning.arguments import programs_in
from recreplay_core.skills.planning.outline import outline
from recreplay_core.skills.planning.scope import short
from recreplay_core.skills.planning.steps import Planner, suggest_commands
from recreplay_core.task import build_task
from recreplay_core.task.model import FIELDS, Action, Doubt, Effect, Outcome, Task, Verb


class NoSkillError(InputError):
    """The recording holds too little evidence for a skill."""

    def __init__(self, fault: str, question: str) -> None:
        self.questions = [f"The recording {fault}. {question}"]
        remedy = "Record the task again, from its start to its end."
        super().__init__(f"no skill was built. {self.questions[0]} {remedy}")


def build_skill(recording: Recording) -> Skill:
    """Takes a masked recording. Raises NoSkillError if it shows too little."""
    task = build_task(recording)
    planner = _plan(task)
    steps, scope = planner.steps, planner.scope
    # A person names an export. A Codex capture is named after a chat, on any subject.
    title = prose.title_of(scope, "" if recording.format == "codex" else recording.hint)
    main = task.goal.main or task.actions[-1]
    place = "" if main.verb is Verb.RUN else short(main.spot.site_name, 40)
    surfaces = {step.surface for step in steps}
    writes = any(step.effect == "write" for step in steps)
    return Skill(
        name=prose.name_of_skill(title, place, main.spot.site),
        title=title,
        description=prose.description_of(title, place),
        surface=surfaces.pop() if len(surfaces) == 1 else "mixed",
        tools=list(dict.fromkeys(tool for step in steps for tool in _tools(step))),
        inputs=scope.inputs,
        constants=scope.constants,
        preconditions=prose.preconditions_of(task.actions),
        steps=steps,
        rules=prose.rules_of(task.actions, planner.numbers),
        verify=[prose.VERIFY_A_WRITE if writes else prose.VERIFY_A_READ],
        stop=prose.STOP_AT_ANY_STEP + (prose.STOP_AT_A_WRITE if writes else []),
        recording=recording.id,
        sheet=scope.sheet,
    )


def _plan(task: Task) -> Planner:
    if Doubt.ONLY_POSITIONS in task.doubts:
        raise NoSkillError("has clicks with positions but no names", "What was clicked?")
    parts = outline(task)
    only_pages = all(part.first.verb is Verb.VISIT for part in parts)
    if Doubt.NOTHING_DONE in task.doubts or (only_pages and Doubt.NO_PURPOSE in task.doubts):
        raise NoSkillError("shows nothing being done", "What were you trying to do?")
    planner = Planner(task.goal)
    steps, scope = planner.steps, planner.scope
    for part in parts:
        planner.add(part)
        if len(steps) > MAX_STEPS:
            raise NoSkillError(f"has over {MAX_STEPS} different steps", "Which one task is meant?")
    failed = any(one.writes and one.outcome is Outcome.FAILED for one in task.actions)
    # A link that may write, and only led to the refused form, is nothing that worked.
    written = [one for part in parts for one in part.actions if one.writes]
    only_led_on = all(one.effect is Effect.UNSURE and one.role == "AXLink" and not one.messages for one in written)
    # An edit to a document is a write, and yet it is lost if its save is refused.
    commits = [change.commit for change in task.goal.changes]
    only_refused = commits and all(one.outcome is Outcome.FAILED and not one.assertions for one in commits)
    if not steps or (failed and only_led_on) or (only_refused and not any(map(_may_stand_alone, written))):
        raise NoSkillError("shows nothing that worked", "What does the task look like when it succeeds?")
    if not any(step.target.app or step.target.site or step.target.label for step in steps):
        raise NoSkillError("names no app or page", "Where was the task done?")
    suggest_commands(task, planner)
    for step in steps:
        if step.for_each and all(item.column_of != step.for_each for item in scope.inputs):
            scope.rows = step.for_each
            scope.ask("What to do the repeated steps for", [], name="item")
    return planner


def _may_stand_alone(write: Action) -> bool:
    """A command, or a field of a page that may save itself."""
    return write.verb is Verb.RUN or (write.verb in FIELDS and write.spot.is_web)


def _tools(step: Step) -> list[str]:
    if step.surface == "terminal":
        return programs_in(step.value if step.kind == "run" else "")
    return [*programs_in(step.command), "browser" if step.surface == "browser" else "desktop"]
