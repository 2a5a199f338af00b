"""Where a copy was pasted, when the recorder saw no paste: judged by the windows that came next."""

from collections import Counter
from urllib.parse import unquote_plus

from recreplay_core.describe.rules import words
from recreplay_core.describe.rules.english import topic_words
from recreplay_core.describe.rules.places import Spot, app_kind, is_web, kind_of
from recreplay_core.describe.rules.task import Action, Status, Verb

_TAKES_NO_PASTE = frozenset({"viewer", "files", "leisure"})
_SHORTEST_MATCH = 3
_TIME_TO_PASTE = 3.0
_MOST_WINDOWS_BETWEEN = 8
_NO, _STAYED, _RELATED, _CERTAIN = range(4)


def holds(text: str, copy: Action) -> bool:
    wanted = copy.value.strip().removesuffix("…")
    return len(wanted) >= _SHORTEST_MATCH and wanted in text


def infer_paste(actions: list[Action], copied_at: int, next_copy: Action | None, visits: Counter[str]) -> bool:
    """Turns the visit that most likely took the paste into one. `actions` ends just before `next_copy`."""
    copy, best, likely = actions[copied_at], _NO, 0
    for index in range(copied_at + 1, min(len(actions), copied_at + 1 + _MOST_WINDOWS_BETWEEN)):
        if (visit := actions[index]).verb == Verb.VISIT and visit.events and _elsewhere(copy.spot, visit.spot):
            after = actions[index + 1] if index + 1 < len(actions) else next_copy
            if (likelihood := _likelihood(copy, visit, after, visits)) > best:
                best, likely = likelihood, index
                if best == _CERTAIN:
                    break
    if best:
        visit = actions[likely]
        visit.verb, visit.value, visit.source, visit.status = Verb.PASTE, copy.value, copy, Status.INFERRED
    return best != _NO


def _elsewhere(source: Spot, spot: Spot) -> bool:
    if spot.site != source.site:
        return True
    return spot != source and (not is_web(spot) or bool(words.FORM_PAGE.search(spot.title)))


def _likelihood(copy: Action, visit: Action, after: Action | None, visits: Counter[str]) -> int:
    spot = visit.spot
    # What was typed or run there is known, and it was not this.
    if after and after.verb in (Verb.ENTER, Verb.RUN):
        return _NO
    if app_kind(spot.app) in words.WRITTEN_IN:
        return _CERTAIN
    if (kind := kind_of(spot)) in _TAKES_NO_PASTE:
        return _NO
    moves_on = after is not None and after.verb == Verb.VISIT and after.spot.site == spot.site
    shown = f"{spot.url} {after.spot.title} {after.spot.url}" if after and moves_on else spot.url
    takes_text = kind in words.WRITTEN_IN or visit.status == Status.EDITED or words.FORM_PAGE.search(spot.title)
    if takes_text or holds(unquote_plus(shown), copy):
        return _CERTAIN
    if is_web(spot) and (moves_on or (after and after.verb == Verb.COPY)):
        return _NO
    if visits[spot.site] > 1 or not topic_words(copy.value[:200]).isdisjoint(topic_words(spot.title)):
        return _RELATED
    stayed = after is None or (after.time - visit.time >= _TIME_TO_PASTE and not is_web(spot))
    return _STAYED if stayed else _NO
