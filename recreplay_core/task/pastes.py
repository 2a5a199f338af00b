"""Where a copy was pasted, when the recorder saw no paste: judged by the windows that came next."""

from collections import Counter
from itertools import pairwise
from urllib.parse import unquote_plus

from recreplay_core.task.controls import verb_of_title
from recreplay_core.task.model import Action, Verb
from recreplay_core.task.places import WRITTEN_IN, AppKind, app_kind
from recreplay_core.task.topics import are_related

_TAKES_NO_PASTE = frozenset({AppKind.VIEWER, AppKind.FILES, AppKind.LEISURE})
_SEEN_INPUT = {Verb.ENTER, Verb.RUN}
_SHORTEST_MATCH = 3
_TIME_TO_PASTE = 3.0
_MOST_WINDOWS_BETWEEN = 8
_NO, _LIKELY, _CERTAIN = range(3)


def holds(text: str, copy: Action) -> bool:
    wanted = copy.value.strip().removesuffix("…")
    return len(wanted) >= _SHORTEST_MATCH and wanted in text


def infer_paste(actions: list[Action], copied_at: int, next_copy: Action | None, visits: Counter[str]) -> bool:
    """Turns the visit that most likely took the paste into one. `actions` ends just before `next_copy`."""
    copy = actions[copied_at]
    later = [*actions[copied_at + 1 : copied_at + _MOST_WINDOWS_BETWEEN + 2], next_copy]
    best, likely = _NO, copy
    for visit, after in pairwise(later):
        if visit and visit.verb is Verb.VISIT and visit.events and best != _CERTAIN:
            likelihood = _likelihood(copy, visit, after, visits)
            best, likely = (likelihood, visit) if likelihood > best else (best, likely)
    if best:
        likely.verb, likely.value, likely.source = Verb.PASTE, copy.value, copy
        likely.is_inferred = True
    return best != _NO


def _likelihood(copy: Action, visit: Action, after: Action | None, visits: Counter[str]) -> int:
    spot = visit.spot
    # What was typed or run there is known, and it was not this.
    if spot == copy.spot or (after and after.verb in _SEEN_INPUT):
        return _NO
    if app_kind(spot.app) in WRITTEN_IN or any(map(verb_of_title, spot.parts)):
        return _CERTAIN
    if spot.kind in _TAKES_NO_PASTE or (spot.is_web and spot.site == copy.spot.site):
        return _NO
    moves_on = after is not None and after.verb is Verb.VISIT and after.spot.site == spot.site
    shown = f"{spot.url} {after.spot.title} {after.spot.url}" if after and moves_on else spot.url
    if spot.kind in WRITTEN_IN or visit.shows_edits or holds(unquote_plus(shown), copy):
        return _CERTAIN
    if spot.is_web and (moves_on or (after and after.verb is Verb.COPY)):
        return _NO
    stayed = after is None or (after.time - visit.time >= _TIME_TO_PASTE and not spot.is_web)
    return _LIKELY if stayed or visits[spot.site] > 1 or are_related(copy.value, spot.title) else _NO
