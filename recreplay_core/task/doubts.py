"""What the recording leaves open. Any doubt lowers the confidence."""

from collections.abc import Iterator

from recreplay_core.recording.labels import name_of
from recreplay_core.task.acceptance import Sign, sign_after
from recreplay_core.task.controls import Sense
from recreplay_core.task.effects import is_in_a_document
from recreplay_core.task.goals import saves_itself
from recreplay_core.task.model import CLICKS, FIELDS, PRESSES, Action, Aim, Change, Doubt, Goal, Move, Outcome, Verb
from recreplay_core.task.outcomes import answer_to
from recreplay_core.task.slips import CHOOSING_KEYS
from recreplay_core.task.trail import having

_AIMS = {Verb.RUN: Aim.COMMAND, Verb.PASTE: Aim.TRANSFER}
_NEED_A_NAME = {Verb.CLICK, Verb.CONTEXT, Verb.DRAG, Verb.TOGGLE, Verb.PICK}


def doubts_of(actions: list[Action], moves: list[Move], goal: Goal) -> set[Doubt]:
    doubts = set(filter(None, map(_doubt_about, having({*FIELDS, *_NEED_A_NAME, *PRESSES}, actions))))
    doubts |= {Doubt.INFERRED for action in actions if action.is_inferred}
    if goal.aim in (Aim.CHANGE, Aim.COMMAND, Aim.TRANSFER) and not goal.stated:
        doubts |= _unaccounted(moves, goal)
    for change in goal.changes:
        doubts.update(_doubts_about(change, goal))
    last_write = next((action for action in reversed(actions) if action.writes), None)
    if last_write and last_write.outcome is Outcome.FAILED and (goal.stated or last_write is not goal.main):
        doubts.add(Doubt.REFUSED)
    if (goal.aim is Aim.UNKNOWN or (goal.aim is Aim.SEARCH and last_write)) and not goal.stated:
        doubts.add(Doubt.NO_PURPOSE)
    if not any(one.value.strip() or one.label or one.target.selectors or name_of(one.target) for one in actions):
        pages = {action.spot for action in actions if action.spot.page or action.spot.url}
        if Doubt.UNNAMED_CONTROL in doubts and not pages:
            doubts.add(Doubt.ONLY_POSITIONS)
        elif len(pages) < 2 and not last_write:
            doubts.add(Doubt.NOTHING_DONE)
    return doubts


def _doubts_about(change: Change, goal: Goal) -> Iterator[Doubt]:
    commit = change.commit
    if not (goal.stated or (change.is_known and (change.noun or change.subjects))):
        yield Doubt.UNNAMED_CHANGE
    # The verb is then the page's, and the button may have done something else.
    if change.verb and commit.verb in CLICKS and commit.sense not in (Sense.CHANGE, Sense.AGREE):
        yield Doubt.UNSURE_STEP
    # Return ends a line or a cell, and saves nothing, whatever window comes next.
    ends_an_edit = commit.verb is Verb.SUBMIT and any(map(is_in_a_document, change.fields[-1:]))
    if is_in_a_document(commit) or (ends_an_edit and not commit.spot.is_web):
        yield Doubt.NOT_SAVED
    # A page may refuse a form in silence, and then looks as it does after this.
    is_unanswered = commit.landing == commit.spot and not commit.messages and commit.spot.is_web
    if is_unanswered and change.fields and commit not in change.fields and change.count == 1:
        yield Doubt.NOT_CONFIRMED
    rounds = [one for one in change.actions if one.label == commit.label] if change.count > 1 else [commit]
    done = (one for one in rounds if one.verb in PRESSES and one.outcome is Outcome.DONE)
    if any(sign_after(one, change.verb) is Sign.UNCLEAR for one in done):
        yield Doubt.NOT_CONFIRMED
    # A page with the command as its title may only ask whether to go ahead.
    may_ask = commit.role == "AXLink" and commit.arrival and not commit.messages
    if may_ask and change.verb and commit.landing.name.lower().startswith(f"{change.verb} "):
        yield Doubt.NOT_CONFIRMED


def _unaccounted(moves: list[Move], goal: Goal) -> set[Doubt]:
    """Every write must be part of the goal. A loop is judged by its first round."""
    told = set[Action]().union(*(change.actions for change in goal.changes))
    doubts = set()
    for action in (move.first for move in moves):
        if action in told or not action.writes or action.outcome is not Outcome.DONE:
            continue
        if goal.aim is _AIMS.get(action.verb) or (goal.aim is Aim.TRANSFER and action.source):
            continue
        if action.verb in _AIMS or answer_to(action) or saves_itself(action):
            return {Doubt.OTHER_CHANGE}
        if action.verb not in FIELDS:
            doubts.add(Doubt.UNSURE_STEP)
    return doubts


def _doubt_about(action: Action) -> Doubt | None:
    verb = action.verb
    if action.is_in_doubt:
        return Doubt.NOT_CONFIRMED
    if (verb in FIELDS and action.is_unseen) or (action.value in CHOOSING_KEYS and verb is Verb.KEYS):
        return Doubt.UNSEEN_VALUE
    if action.checked is None and verb is Verb.ANSWER:
        return Doubt.UNSEEN_ANSWER
    if not action.label and verb in _NEED_A_NAME:
        return Doubt.UNNAMED_CONTROL
    return (
        Doubt.NOT_SAVED
        if verb in FIELDS and action.writes and not is_in_a_document(action) and not action.messages
        else None
    )
