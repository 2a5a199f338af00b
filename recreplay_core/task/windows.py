"""Passes over windows: those that are no part of any task, and those only passed through."""

from recreplay_core.patterns import regex
from recreplay_core.task.model import PRESSES, Action, Omission, Omitted, Verb
from recreplay_core.task.places import AppKind, Spot, app_kind

_FLICKER = 1.0
_REDIRECT = 1.5
_SLOW_PAGE = 15.0
_FOREIGN = {
    AppKind.RECORDER: Omission.RECORDER,
    AppKind.AGENT: Omission.AGENT_CHAT,
    AppKind.PERMISSION: Omission.PERMISSION,
    AppKind.OVERLAY: Omission.OVERLAY,
}
_ASKS_PERMISSION = regex(r"\b(?:would like|wants) to (?:access|control|record|use|send|make changes)\b")
_WAITING = ("redirect", "loading", "please wait", "signing you in", "just a moment", "new tab", "untitled")


def drop_foreign_windows(actions: list[Action], omitted: Omitted) -> list[Action]:
    """An assistant's window is part of the task only if something was copied out of it."""
    kinds = {app: app_kind(app) for app in {action.spot.app for action in actions}}
    reasons = {app: _FOREIGN[kind] for app, kind in kinds.items() if kind in _FOREIGN}
    for action in actions if Omission.AGENT_CHAT in reasons.values() else ():
        if action.verb is Verb.COPY and action.value and kinds[action.spot.app] is AppKind.AGENT:
            reasons.pop(action.spot.app, None)
    kept: list[Action] = []
    for action in actions:
        spot = action.spot
        reason = reasons.get(spot.app)
        if action.verb is Verb.RUN:
            # A recorder may have a terminal of its own.
            action.spot = Spot("Terminal", site="Terminal") if reason or not spot.app else spot
            reason = Omission.RECORDER if action.value.startswith("recreplay record") else None
        elif not reason and " to " in spot.title and _ASKS_PERMISSION.search(spot.title):
            reason = Omission.PERMISSION
        if reason is None:
            kept.append(action)
            continue
        omitted.add(reason, action)
        if kept and not kept[-1].events:
            kept.pop()
    return kept


def drop_passing_windows(actions: list[Action], omitted: Omitted) -> list[Action]:
    kept: list[Action] = []
    here: Spot | None = None
    for action, after in zip(actions, [*actions[1:], None], strict=False):
        if action.verb is Verb.VISIT:
            if after and after.verb is Verb.VISIT and (reason := _why_passing(kept[-1:], action, after)):
                omitted.add(reason, action)
                continue
            if action.spot == here and not action.is_entered:
                omitted.add(Omission.MOVED_FOCUS, action)
                continue
        here = action.spot
        kept.append(action)
    return kept


def _why_passing(before: list[Action], visit: Action, after: Action) -> Omission | None:
    stay, spot = after.time - visit.time, visit.spot
    if not visit.events and not spot.title:
        return Omission.FLICKER
    if spot.app != after.spot.app:
        if stay > _FLICKER or visit.shows_edits:
            return None
        return None if before and before[0].verb in PRESSES and before[0].spot.app == spot.app else Omission.FLICKER
    if stay < _SLOW_PAGE and spot.is_web:
        waiting = (not spot.title and (stay <= _REDIRECT or not spot.url)) or spot.title.lower().startswith(_WAITING)
        return Omission.REDIRECT if waiting or stay < _FLICKER else None
    return Omission.FLICKER if stay < _FLICKER and before and before[0].spot == after.spot else None


def join_arrivals(actions: list[Action], omitted: Omitted) -> list[Action]:
    """The page that a click or key leads to is part of it."""
    kept: list[Action] = []
    for action in actions:
        last = kept[-1] if kept else action
        if last.verb in PRESSES and action.verb is Verb.VISIT and _leads_to(last, action):
            last.arrival = action.spot
            last.absorb(action)
        else:
            kept.append(action)
    return kept


def _leads_to(press: Action, visit: Action) -> bool:
    if press.arrival or visit.is_entered or visit.time - press.time > _SLOW_PAGE:
        return False
    if press.spot.app != visit.spot.app:
        return press.clicks > 1
    # A button seldom leaves its site, so the person changed tabs.
    return press.spot.site == visit.spot.site or not press.spot.url or press.role != "AXButton"


def join_returns(actions: list[Action], omitted: Omitted) -> list[Action]:
    """Going back to a window in order to work there is part of that work. So is opening a terminal."""
    kept: list[Action] = []
    seen: set[Spot] = set()
    for action, after in zip(actions, [*actions[1:], None], strict=False):
        if action.verb is Verb.VISIT:
            action.is_return = action.spot in seen and not action.is_entered
            seen.add(action.spot)
            if after and after.spot.app == action.spot.app and after.verb is not Verb.VISIT:
                # The work there says what was edited.
                action.shows_edits = False
                if action.is_return or not action.events or after.verb in (Verb.RUN, Verb.PASTE):
                    after.absorb(action)
                    continue
            if not action.events:
                continue
        elif action.arrival:
            seen.add(action.arrival)
        kept.append(action)
    return kept
