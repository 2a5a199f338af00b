"""Windows that are no part of the task: foreign ones, those only passed through, and detours."""

from collections import defaultdict
from itertools import groupby
from urllib.parse import unquote_plus

from msgspec.structs import replace

from recreplay_core.patterns import regex
from recreplay_core.recording.titles import title_parts
from recreplay_core.task.model import ANY, PRESSES, Action, Note, Omission, Omitted, Verb
from recreplay_core.task.places import WRITTEN_IN, AppKind, Spot, app_kind
from recreplay_core.task.topics import topic_words
from recreplay_core.task.trail import Trail, rule, with_next

_FLICKER = 1.0
_REDIRECT = 1.5
_SLOW_PAGE = 15.0
_TITLES_READ = 200
_FOREIGN = {
    AppKind.RECORDER: Omission.RECORDER,
    AppKind.AGENT: Omission.AGENT_CHAT,
    AppKind.PERMISSION: Omission.PERMISSION,
    AppKind.OVERLAY: Omission.OVERLAY,
}
_ASKS_PERMISSION = regex(r"\b(?:would like|wants) to (?:access|control|record|use|send|make)\b")
_WAITING = ("redirect", "loading", "please wait", "signing you in", "just a moment", "new tab")
_IDLE = frozenset({Verb.VISIT, Verb.CLICK, Verb.SEE})
_GLANCE = 3.0
_LONGEST_DETOUR = 45.0
_NEIGHBOURS = 40


def drop_foreign_windows(actions: list[Action], omitted: Omitted) -> list[Action]:
    """An assistant's window is part of the task only if something was copied out of it."""
    reasons = {app: _FOREIGN.get(app_kind(app)) for app in {one.spot.app for one in actions}}
    for action in actions if Omission.AGENT_CHAT in reasons.values() else ():
        if action.verb is Verb.COPY and action.value and app_kind(action.spot.app) is AppKind.AGENT:
            reasons[action.spot.app] = None
    kept: list[Action] = []
    for action in actions:
        spot = action.spot
        reason = reasons[spot.app]
        if action.verb is Verb.RUN:
            # A recorder may have a terminal of its own.
            action.spot = Spot("Terminal", site="Terminal") if reason or not spot.app else spot
            reason = Omission.RECORDER if action.value.startswith("recreplay record") else None
        elif " to " in spot.title and _ASKS_PERMISSION.search(spot.title):
            reason = Omission.PERMISSION
        if reason:
            omitted.add(reason, action)
        else:
            kept.append(action)
    return kept


def learn_signatures(actions: list[Action], omitted: Omitted) -> list[Action]:
    """A site's name is the end of its titles that stays the same."""
    titles: dict[str, list[list[str]]] = defaultdict(list)
    for spot in {action.spot for action in actions[:_TITLES_READ] if action.spot.url}:
        titles[spot.site] += [parts] if len(parts := title_parts(spot.title)) > 1 else []
    for site, seen in titles.items():
        if len({parts[0] for parts in seen}) == 1 < len({parts[-1] for parts in seen}):
            for action in (action for action in actions if action.spot.site == site):
                action.spot = replace(action.spot, signs_first=True)
    return actions


@rule(ANY, {Verb.VISIT})
def drop_passing_window(trail: Trail, last: Action, visit: Action) -> None:
    if last.verb is visit.verb and _was_passed(last, visit, trail[-3] if len(trail) > 2 else None):
        is_a_redirect = last.spot.is_web and last.spot.app == visit.spot.app
        trail.drop_earlier(Omission.REDIRECT if is_a_redirect else Omission.FLICKER)
    # Once what lay between has been dropped, a window may follow itself.
    if len(trail) > 1 and visit.spot == trail[-2].spot and not visit.is_entered:
        trail.drop(Omission.MOVED_FOCUS)


def _was_passed(visit: Action, later: Action, before: Action | None) -> bool:
    stay, spot = later.time - visit.time, visit.spot
    if not visit.events or stay >= _SLOW_PAGE:
        return not visit.events
    if spot.app != later.spot.app:
        was_led_to = before and before.verb in PRESSES and before.spot.app == spot.app
        return stay <= _FLICKER and not visit.shows_edits and not was_led_to
    if spot.is_web:
        waiting = spot.title.lower().startswith(_WAITING) or not (spot.title or spot.url)
        return waiting or stay < (_FLICKER if spot.title else _REDIRECT)
    return stay < _FLICKER and before is not None and before.spot == later.spot


@rule(PRESSES, {Verb.VISIT})
def join_arrival(trail: Trail, press: Action, visit: Action) -> None:
    """The page that a click or key leads to is part of it."""
    here, there = press.spot, visit.spot
    if press.arrival or visit.is_entered or visit.time - press.time > _SLOW_PAGE:
        return
    # A button seldom leaves its site, so the person changed tabs.
    changed_tabs = here.url and here.site != there.site and press.role == "AXButton"
    if press.clicks > 1 or (here.app == there.app and not changed_tabs):
        press.arrival = there
        trail.join_to_earlier()


def join_returns(actions: list[Action], omitted: Omitted) -> list[Action]:
    """Going back to a window in order to work there is part of that work, as is opening a terminal."""
    kept: list[Action] = []
    seen: set[Spot] = set()
    for action, after in with_next(actions):
        is_a_visit = action.verb is Verb.VISIT
        if reached := action.spot if is_a_visit else action.arrival:
            action.is_return = reached in seen and not action.is_entered
            seen.add(reached)
        if is_a_visit and after and after.spot.app == action.spot.app and after.verb is not Verb.VISIT:
            # The work there says what was edited.
            action.shows_edits = False
            if action.is_return or after.verb in (Verb.RUN, Verb.PASTE):
                after.absorb(action)
                continue
        if action.events:
            kept.append(action)
    return kept


def drop_detours(actions: list[Action], notes: list[Note], omitted: Omitted) -> list[Action]:
    """A stay is off the task if nothing was ever done there, and it shares no word with the work."""
    working = {action.spot.site for action in actions if action.verb not in _IDLE or action.writes}
    if not working or all(action.spot.site in working for action in actions):
        return actions
    said = topic_words(" ".join(note.text for note in notes[:_NEIGHBOURS]))
    kept: list[Action] = []
    end = 0
    for site, stay in groupby(actions, lambda action: action.spot.site):
        start, end = end, end + len(list(stay))
        if site not in working and _is_detour(actions, start, end, said):
            omitted.add(Omission.DETOUR, *actions[start:end])
        else:
            kept += actions[start:end]
    return kept


def _is_detour(actions: list[Action], start: int, end: int, said: set[str]) -> bool:
    stay, spot = actions[start:end], actions[start].spot
    before, after = actions[max(0, start - _NEIGHBOURS) : start], actions[end : end + _NEIGHBOURS]
    if before and before[-1].arrival and before[-1].arrival.site == spot.site:
        return False
    length = (after[0].time if after else float("inf")) - stay[0].time
    # A task may well start by reading something, and a document is opened for a reason.
    is_short = length < (_GLANCE if not before or spot.kind in WRITTEN_IN else _LONGEST_DETOUR)
    if spot.kind is AppKind.VIEWER or not (is_short or spot.kind is AppKind.LEISURE):
        return False
    around = [action for action in before + after if action.spot.site != spot.site]
    return _topic(stay).isdisjoint(_topic(around) | said)


def _topic(actions: list[Action]) -> set[str]:
    texts = []
    for action in actions:
        spot = action.landing
        texts += [spot.title, spot.site.rpartition(".")[0], unquote_plus(spot.url.partition("?")[2])]
        texts += [action.label, action.value[:300], action.terminal.output[-300:] if action.terminal else ""]
    return topic_words(" ".join(set(texts))) - topic_words(" ".join({action.spot.app for action in actions}))
