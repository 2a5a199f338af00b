"""Groups neighbouring moves into the steps that a person would write."""

from recreplay_core.describe.rules import words
from recreplay_core.describe.rules.controls import commit_verb, is_option, is_search, is_secret
from recreplay_core.describe.rules.task import FIELDS, Action, Stage, Verb

_MOST_FIELDS = 6
_MOST_CLICKS = 4
_MOST_ROWS = 12
_GOING = frozenset({Verb.CLICK, Verb.MENU, Verb.CONTEXT, Verb.KEYS})


def group_stages(stages: list[Stage]) -> list[Stage]:
    grouped: list[Stage] = []
    for stage in stages:
        if grouped and _same_rounds(grouped[-1], stage) and _belongs(grouped[-1], stage.moves[0].first):
            grouped[-1].moves += stage.moves
        else:
            grouped.append(stage)
    return grouped


def _same_rounds(stage: Stage, other: Stage) -> bool:
    same = stage.loop is other.loop and stage.during == other.during
    return same and stage.moves[0].rounds.keys() == other.moves[0].rounds.keys()


def _belongs(stage: Stage, action: Action) -> bool:
    first, last, size = stage.moves[0].first, stage.moves[-1].first, len(stage.moves)
    if last.verb == Verb.RUN:
        return action.verb == Verb.RUN and last.value.split()[0] in words.LOOKING_COMMANDS and size < _MOST_CLICKS
    if (last.arrival or last.spot).site != action.spot.site:
        return False
    if action.verb == Verb.SELECT and not action.label:
        return last.verb in (Verb.VISIT, Verb.CLICK) and not last.writes
    if last.verb == Verb.VISIT:
        return action.verb == Verb.VISIT and size < _MOST_CLICKS and not first.notes
    if last.verb == Verb.SEE:
        return action.verb == Verb.SEE and action.status == last.status and size < _MOST_ROWS
    if first.verb in FIELDS and (last.verb in FIELDS or is_option(last)):
        if is_option(action):
            return True
        if action.verb in FIELDS:
            return action.source is last.source and last.spot == action.spot and size < _MOST_FIELDS
        return _ends_entry(stage, action)
    if first.verb in _GOING and action.verb in _GOING and size < _MOST_CLICKS:
        if last.writes:
            return commit_verb(action.label) == "confirm" or action.label.casefold() in (
                "yes",
                "ok",
                last.label.casefold(),
            )
        return not action.writes and (not last.arrival or action.verb == Verb.KEYS)
    return False


def _ends_entry(stage: Stage, action: Action) -> bool:
    """A search or a sign-in is one step with the click that sends it. A save is a step of its own."""
    fields = [move.first for move in stage.moves]
    if action.verb == Verb.SUBMIT:
        return not action.writes or len(fields) == 1
    if action.verb != Verb.CLICK or action.writes:
        return False
    return is_search(action) or any(map(is_secret, fields)) or bool(words.SIGN_IN.search(action.label))
