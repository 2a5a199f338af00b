"""The rules describer puts a Task into words: no model, no key, and the same output every time."""

from recreplay_core.analysis import Analysis, Confidence, Dropped
from recreplay_core.describe.rules.intent import wording_of
from recreplay_core.describe.rules.steps import steps_of
from recreplay_core.recording import Recording
from recreplay_core.task import build_task
from recreplay_core.task.model import Doubt, Goal, Omission

__all__ = ["describe_by_rules"]

_REASONS = {
    Omission.NOT_AN_ACTION: "not an action",
    Omission.FAILED_TURN: "failed, and its effect is not known",
    Omission.RECORDER: "recorder window",
    Omission.AGENT: "the agent's own chat window",
    Omission.PERMISSION: "permission dialog",
    Omission.OVERLAY: "system overlay",
    Omission.FLICKER: "focus flicker",
    Omission.REDIRECT: "redirect",
    Omission.DETOUR: "off-task detour",
    Omission.MOVED_FOCUS: "moved the cursor or focus",
    Omission.COMPOSITION: "input-method composition",
    Omission.NO_EFFECT: "changed nothing",
    Omission.REPLACED: "replaced by a later value",
    Omission.UNDONE: "undone",
    Omission.ABANDONED: "abandoned without saving",
    Omission.WRONG_TURN: "misclick, taken back at once",
    Omission.SMALL_TALK: "small talk",
}
_QUESTIONS = {
    Doubt.NOTHING_DONE: "The recording shows nothing done that belongs to a task. What were you trying to do?",
    Doubt.ONLY_POSITIONS: "The clicks have positions but no names. What was clicked, and what for?",
    Doubt.NO_PURPOSE: "The recording shows what you did, but not what for. What were you trying to do?",
    Doubt.NOT_SAVED: "Nothing was seen to save what you entered or chose. Does it save itself?",
    Doubt.NOT_CONFIRMED: "No new page or message showed that the form was accepted. Was it?",
    Doubt.REFUSED: "The last change that you tried failed. Was the task finished without it?",
    Doubt.UNSEEN_ANSWER: "The recording does not show how you answered a dialog. Did you accept it?",
    Doubt.UNNAMED_CHANGE: "The recording shows what you pressed, but not which record that changed. Which was it?",
    Doubt.OTHER_CHANGE: "You changed more than the intent names. Is that part of the task?",
    Doubt.UNSURE_STEP: "A step that the intent does not name may have changed something. Did it?",
    Doubt.UNNAMED_CONTROL: "Some of what you clicked has no name in the recording. What was it?",
    Doubt.UNSEEN_VALUE: "The recording does not show all that you typed, chose or attached. What was it?",
}


def describe_by_rules(recording: Recording, *, use_up: bool = False) -> Analysis:
    """With `use_up`, the recording is left empty, and its memory is reused."""
    task = build_task(recording, use_up=use_up)
    dropped = [Dropped(events=sorted(events), reason=_REASONS[why]) for why, events in task.omitted.items() if events]
    dropped.sort(key=lambda left: left.events[0])
    if task.doubts & {Doubt.NOTHING_DONE, Doubt.ONLY_POSITIONS}:
        events = [number for action in task.actions for number in action.events]
        dropped += [Dropped(events=sorted(events), reason="too little to go on")] if events else []
        return Analysis(intent="", confidence="low", steps=[], dropped=dropped, questions=_questions(task.doubts)[:1])
    wording = wording_of(task)
    doubts = task.doubts if wording.is_whole else task.doubts | {Doubt.OTHER_CHANGE}
    return Analysis(
        title=wording.title,
        intent=wording.intent,
        confidence=_confidence(task.goal, doubts),
        steps=list(steps_of(task.moves)),
        dropped=dropped,
        questions=_questions(doubts),
    )


def _confidence(goal: Goal, doubts: set[Doubt]) -> Confidence:
    """High means that the goal and every step were seen."""
    if Doubt.NO_PURPOSE in doubts:
        return "low"
    is_seen = goal.stated or (goal.changes and goal.changes[0].spot.parts)
    return "high" if is_seen and not doubts else "medium"


def _questions(doubts: set[Doubt]) -> list[str]:
    return [question for doubt, question in _QUESTIONS.items() if doubt in doubts]
