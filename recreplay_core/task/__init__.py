"""What the person did: a short chain of passes turns a recording's events into a Task."""

from itertools import repeat

from recreplay_core.recording import Recording, chronological
from recreplay_core.task import (
    acceptance,
    cancels,
    choices,
    commands,
    copies,
    effects,
    file_saves,
    forms,
    outcomes,
    slips,
    speech,
    trail,
    windows,
)
from recreplay_core.task.doubts import doubts_of
from recreplay_core.task.goals import goal_of
from recreplay_core.task.loops import Folder
from recreplay_core.task.model import UNLINKED, Doubt, Omission, Task
from recreplay_core.task.reading import Reader, read_screens

__all__ = ["Task", "build_task"]

PASSES = (
    trail.link,
    slips.drop_moving_keys,
    windows.drop_foreign_windows,
    windows.learn_signatures,
    trail.pass_of(windows.drop_passing_window),
    trail.pass_of(*choices.ITEM_RULES, windows.join_arrival),
    choices.name_attachments,
    windows.set_glances_aside,
    trail.pass_of(*choices.CHOICE_RULES, slips.drop_idle_return, slips.drop_wrong_turn, slips.drop_turning_back),
    copies.follow_copies,
    # While each visit to other work still stands, Undo and Cancel cannot reach into another window.
    trail.pass_of(slips.drop_undone, *cancels.RULES, slips.drop_removed_file),
    windows.join_returns,
    trail.pass_of(copies.join_copy_to_field, slips.join_repeat),
    forms.settle_forms,
    commands.mark_command_outcomes,
    effects.mark_effects,
    outcomes.mark_outcomes,
    file_saves.mark_unfinished_saves,
    acceptance.mark_doubtful_writes,
)


def build_task(recording: Recording, *, use_up: bool = False) -> Task:
    """With `use_up`, the recording is left empty, and each event's memory is reused once read."""
    reader, events = Reader(), chronological(recording.events)
    if use_up:
        recording.events.clear()
    events.reverse()
    reader.read(map(list.pop, repeat(events, len(events))))
    omitted = reader.omitted
    everything = actions = read_screens(reader.actions, omitted)
    for tidy in PASSES:
        tidy(actions)
        actions = trail.standing(actions)
    actions = windows.put_glances_back(everything, actions)
    windows.drop_detours(actions, reader.notes)
    actions = trail.standing(actions)
    for action in everything:
        # The garbage collector does not track actions, so no circle may be left.
        action.previous = action.next = UNLINKED
        if action.omission and action.omission is not Omission.JOINED:
            omitted[action.omission] += action.events
    speech.attach_asides(actions, [*reader.asides, *reader.notes], omitted)
    moves = Folder(actions).moves(0, len(actions))
    goal = goal_of(actions, moves)
    goal.stated = speech.stated_goal(reader.notes)
    doubts = doubts_of(actions, moves, goal)
    if Omission.FAILED_TURN in omitted:
        doubts.add(Doubt.INFERRED)
    return Task(goal, actions, moves, doubts, omitted)
