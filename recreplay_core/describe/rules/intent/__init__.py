"""Names the goal. Each module reads one kind of evidence, and the strongest kind present leads."""

from itertools import chain, islice

from recreplay_core.analysis import Confidence
from recreplay_core.describe.rules.english import quoted
from recreplay_core.describe.rules.intent import browsing, forms, spoken, terminal, transfer
from recreplay_core.describe.rules.intent.phrase import Phrase
from recreplay_core.describe.rules.places import page_name
from recreplay_core.describe.rules.task import Action, Goal, Note, Stage, Verb

_ROUNDS_READ = 5
_WHAT_FOR = "What were you trying to do?"


def goal_of(stages: list[Stage], notes: list[Note], hint: str) -> Goal:
    actions = [move.first for stage in stages for move in stage.moves]
    if question := _what_is_missing(actions):
        return Goal("", "", "low", (question,))
    moved = transfer.goal(stages)
    if said := spoken.goal(notes):
        return _goal(transfer.after(said, stages) if moved else spoken.placed(said, actions), "high")
    saved, run = forms.goal(stages), terminal.goal(actions)
    both = transfer.with_commands(moved, run, actions) if moved and run else None
    phrase = saved or both or run or moved or forms.on_screen(actions) or browsing.goal(_first_rounds(stages))
    if heading := spoken.heading(notes, actions):
        return _goal((phrase or browsing.tour(actions)).under(heading), "high")
    if phrase:
        return _goal(phrase, "high" if saved else "medium")
    guess = f" Its name suggests {quoted(hint)}." if hint else ""
    question = f"The recording shows where you went, but not what for.{guess} {_WHAT_FOR}"
    return _goal(browsing.tour(actions), "low", question)


def _first_rounds(stages: list[Stage]) -> list[Action]:
    """In the order done. Filters applied one after another fold into a loop, and each of them counts."""
    rounds = (islice(move.rounds.values(), _ROUNDS_READ) for stage in stages for move in stage.moves)
    return sorted(chain.from_iterable(rounds), key=lambda action: action.when)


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
