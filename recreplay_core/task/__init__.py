"""What the person did: a short chain of passes turns a recording's events into a Task."""

from itertools import repeat

from recreplay_core.recording import Recording, chronological
from recreplay_core.task import choices, copies, slips, windows
from recreplay_core.task.commands import mark_command_outcomes
from recreplay_core.task.effects import mark_effects
from recreplay_core.task.forms import settle_forms
from recreplay_core.task.goals import doubts_of, goal_of
from recreplay_core.task.loops import fold_loops
from recreplay_core.task.model import Doubt, Omission, Omitted, Task
from recreplay_core.task.outcomes import mark_outcomes
from recreplay_core.task.reading import Reader
from recreplay_core.task.screens import read_screens
from recreplay_core.task.speech import attach_asides, attach_notes
from recreplay_core.task.trail import Pass, pass_of
from recreplay_core.task.windows import drop_detours

__all__ = ["Task", "build_task"]

PASSES: tuple[Pass, ...] = (
    slips.drop_moving_keys,
    windows.drop_foreign_windows,
    windows.learn_signatures,
    read_screens,
    pass_of(windows.drop_passing_window),
    pass_of(choices.join_file_chooser, windows.join_arrival, *choices.ITEM_RULES, slips.drop_redo),
    pass_of(*choices.CHOICE_RULES, slips.drop_idle_return, slips.drop_wrong_turn),
    copies.follow_copies,
    # While every visit still stands, Undo and Cancel cannot reach into another window.
    pass_of(slips.drop_undone, slips.drop_abandoned),
    windows.join_returns,
    pass_of(copies.join_copy_to_field, slips.join_repeat),
    settle_forms,
    mark_command_outcomes,
    mark_effects,
    mark_outcomes,
)


def build_task(recording: Recording, *, use_up: bool = False) -> Task:
    """With `use_up`, the recording is left empty, and each event's memory is reused once read."""
    omitted, events = Omitted(), chronological(recording.events)
    if use_up:
        recording.events.clear()
    events.reverse()
    reader = Reader(omitted)
    actions = reader.read(map(list.pop, repeat(events, len(events))))
    for tidy in PASSES:
        actions = tidy(actions, omitted)
    actions = drop_detours(actions, reader.notes, omitted)
    attach_asides(actions, reader.asides, omitted)
    attach_notes(actions, reader.notes, omitted)
    moves = fold_loops(actions)
    goal = goal_of(moves, reader.notes)
    doubts = doubts_of(actions, goal) | ({Doubt.INFERRED} if Omission.FAILED_TURN in omitted else set())
    return Task(goal, actions, moves, doubts, omitted)
