"""Names the goal. Each module reads one kind of evidence, and the strongest kind present leads."""

from recreplay_core.analysis import Confidence
from recreplay_core.describe.rules.intent import browsing, forms, spoken, terminal, transfer
from recreplay_core.describe.rules.intent.phrase import Phrase
from recreplay_core.describe.rules.places import page_name
from recreplay_core.describe.rules.task import Action, Goal, Note, Stage, Verb

_WHAT_FOR = "What were you trying to do?"


def goal_of(stages: list[Stage], notes: list[Note], hint: str) -> Goal:
    actions = [move.first for stage in stages for move in stage.moves]
    if question := _what_is_missing(actions):
        return Goal("", "", "low", (question,))
    said = spoken.goal(notes)
    moved, run, saved = transfer.goal(stages), terminal.goal(actions), forms.goal(stages)
    if said:
        return _goal(transfer.after(said, stages) if moved else spoken.placed(said, actions), "high")
    if saved:
        return _goal(saved, "high")
    if moved and run:
        return _goal(transfer.with_commands(moved, run, actions), "medium")
    if phrase := run or moved or browsing.goal(actions):
        return _goal(phrase, "medium")
    guess = f" Its name suggests “{hint[:80]}”." if hint else ""
    question = f"The recording shows where you went, but not what for.{guess} {_WHAT_FOR}"
    return _goal(browsing.tour(actions), "low", question)


def _goal(phrase: Phrase, confidence: Confidence, *questions: str) -> Goal:
    return Goal(phrase.title, phrase.sentence(), confidence, questions)


def _what_is_missing(actions: list[Action]) -> str:
    if not actions:
        return f"The recording holds no action that has a name or belongs to a task. {_WHAT_FOR}"
    named = [action for action in actions if action.label or action.value.strip()]
    pages = {
        action.spot for action in actions if action.verb == Verb.VISIT and (page_name(action.spot) or action.spot.url)
    }
    if named or len(pages) > 1:
        return ""
    if any(action.verb == Verb.CLICK for action in actions):
        return f"The clicks have positions but no names. What was clicked? {_WHAT_FOR}"
    return f"The recording shows a window, but nothing done in it. {_WHAT_FOR}"
