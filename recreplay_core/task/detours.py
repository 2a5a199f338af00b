"""Drops short stays that have nothing to do with the work around them."""

from itertools import groupby
from urllib.parse import unquote_plus

from recreplay_core.task.model import Action, Note, Omission, Omitted, Verb
from recreplay_core.task.places import WRITTEN_IN, AppKind
from recreplay_core.task.programs import DEEP_TOOLS
from recreplay_core.task.topics import topic_words

_IDLE = frozenset({Verb.VISIT, Verb.CLICK, Verb.SEE})
_GLANCE = 3.0
_LONGEST_DETOUR = 45.0
_NEIGHBOURS = 40


def drop_detours(actions: list[Action], notes: list[Note], omitted: Omitted) -> list[Action]:
    """A stay is off the task if nothing was ever done there, and it shares no word with the work."""
    working = {action.spot.site for action in actions if action.verb not in _IDLE or action.writes}
    if all(action.spot.site in working for action in actions):
        return actions
    said = topic_words(" ".join(note.text for note in notes[:_NEIGHBOURS]))
    kept: list[Action] = []
    end = 0
    for site, stay in groupby(actions, lambda action: action.spot.site):
        start, end = end, end + len(list(stay))
        if site not in working and _is_detour(actions, start, end, working, said):
            omitted.add(Omission.DETOUR, *actions[start:end])
        else:
            kept += actions[start:end]
    return kept


def _is_detour(actions: list[Action], start: int, end: int, working: set[str], said: set[str]) -> bool:
    stay, spot = actions[start:end], actions[start].spot
    before, after = actions[max(0, start - _NEIGHBOURS) : start], actions[end : end + _NEIGHBOURS]
    if before and before[-1].arrival and before[-1].arrival.site == spot.site:
        return False
    around = [action for action in before + after if action.spot.site != spot.site]
    if not around or not _topic(stay).isdisjoint(_topic(around) | said):
        return False
    if spot.kind is AppKind.LEISURE:
        return True
    length = (after[0].time if after else float("inf")) - stay[0].time
    if not working:
        return bool(before and after) and before[-1].spot.site == after[0].spot.site and length < _GLANCE * 2
    if not before or not after or spot.kind in (AppKind.VIEWER, *WRITTEN_IN):
        return length < _GLANCE and spot.kind is not AppKind.VIEWER
    return length < _LONGEST_DETOUR


def _topic(actions: list[Action]) -> set[str]:
    texts = []
    for action in actions:
        spot = action.arrival or action.spot
        texts += [spot.title, spot.site.rpartition(".")[0], unquote_plus(spot.url.partition("?")[2])]
        texts += [action.label, action.value[:300], action.terminal.output[-300:] if action.terminal else ""]
        texts += [DEEP_TOOLS.get(action.value.partition(" ")[0], "")] if action.verb is Verb.RUN else []
    return topic_words(" ".join(set(texts))) - topic_words(" ".join({action.spot.app for action in actions}))
