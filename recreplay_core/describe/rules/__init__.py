"""The rules describer: no model, no key, and the same output every time."""

from recreplay_core.analysis import Analysis
from recreplay_core.describe.rules import choices, commands, detours, effects, flow, screens, slips, windows
from recreplay_core.describe.rules.actions import read_actions
from recreplay_core.describe.rules.intent import goal_of
from recreplay_core.describe.rules.loops import fold_loops
from recreplay_core.describe.rules.notes import attach_notes
from recreplay_core.describe.rules.stages import group_stages
from recreplay_core.describe.rules.steps import step_of
from recreplay_core.describe.rules.task import Drops, Task
from recreplay_core.recording import Recording, chronological

__all__ = ["Task", "describe_by_rules", "understand"]

PASSES = (
    windows.drop_foreign_windows,
    screens.read_screens,
    windows.drop_passing_windows,
    windows.join_arrivals,
    choices.join_menus,
    choices.join_field_clicks,
    choices.join_suggestions,
    slips.drop_idle_returns,
    slips.drop_wrong_turns,
    flow.join_copies,
    flow.follow_copies,
    slips.drop_undone,
    slips.drop_abandoned,
    windows.join_returns,
    flow.join_copies_to_fields,
    slips.keep_last_values,
    commands.follow_commands,
    effects.mark_effects,
    flow.drop_reading_marks,
)


def understand(recording: Recording, *, use_up: bool = False) -> Task:
    """With `use_up`, the recording is left empty, and each event's memory is reused once it has been read."""
    drops, events = Drops(), chronological(recording.events)
    if use_up:
        recording.events.clear()
    events.reverse()
    actions, notes = read_actions((events.pop() for _ in range(len(events))), drops)
    for tidy in PASSES:
        actions = tidy(actions, drops)
    actions = detours.drop_detours(actions, notes, drops)
    attach_notes(actions, notes, drops)
    stages = group_stages(fold_loops(actions))
    goal = goal_of(stages, notes, recording.hint)
    if not goal.intent:
        drops.add("too little to go on", *actions)
    return Task(goal, stages if goal.intent else [], drops.listed())


def describe_by_rules(recording: Recording, *, use_up: bool = False) -> Analysis:
    task = understand(recording, use_up=use_up)
    return Analysis(
        title=task.goal.title,
        intent=task.goal.intent,
        confidence=task.goal.confidence,
        steps=[step_of(stage) for stage in task.stages],
        dropped=task.dropped,
        questions=list(task.goal.questions),
    )
