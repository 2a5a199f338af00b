"""Groups neighbouring moves into the steps that a person would write."""

from collections.abc import Iterator

from recreplay_core.task.changes import confirms
from recreplay_core.task.model import FIELDS, PRESSES, Action, Move, Purpose, Verb

_MOST_FIELDS = 6
_MOST_CLICKS = 4
_GOING = PRESSES - {Verb.SUBMIT} | {Verb.CONTEXT}
_LOOKING_AROUND = set("cd ls ll dir pwd pushd popd".split())


def groups_of(moves: list[Move]) -> Iterator[tuple[list[Move], list[Action]]]:
    """Each step's moves, with the first action of each."""
    group: list[Move] = []
    actions: list[Action] = []
    for move in moves:
        action = move.first
        if group and not (_belongs(actions, action) and _same_rounds(group[0], move)):
            yield group, actions
            group, actions = [], []
        group.append(move)
        actions.append(action)
    if group:
        yield group, actions


def _same_rounds(move: Move, other: Move) -> bool:
    same = move.loop is other.loop and move.during is other.during
    return same and move.rounds.keys() == other.rounds.keys()


def _belongs(group: list[Action], action: Action) -> bool:
    last, size, verb = group[-1], len(group), action.verb
    if (last.arrival or last.spot).site != action.spot.site or last.times + action.times > 2:
        return False
    if last.verb in FIELDS:
        alike = action.purpose is last.purpose
        if verb in FIELDS:
            return alike and action.source is last.source and action.spot == last.spot and size < _MOST_FIELDS
        # A search or a sign-in is one step with what sends it. A save is a step of its own.
        sends = (alike and last.purpose is not Purpose.WORK) or (size == 1 and verb is Verb.SUBMIT)
        return sends and verb in PRESSES
    if not action.label and verb is Verb.SELECT:
        return last.verb in (Verb.VISIT, Verb.CLICK) and not last.writes
    if last.verb in _GOING:
        if verb not in _GOING or size >= _MOST_CLICKS or group[0].verb in FIELDS:
            return False
        if last.writes:
            return confirms(action, last) or (not last.label and not action.label and verb is last.verb)
        return not action.writes and not last.arrival
    if verb is not last.verb:
        return False
    if verb is Verb.SEE:
        return bool(action.label) == bool(last.label)
    looks_around = verb is Verb.RUN and last.value.partition(" ")[0] in _LOOKING_AROUND and not last.writes
    return size < _MOST_CLICKS and (looks_around or (verb is Verb.VISIT and not group[0].notes))
