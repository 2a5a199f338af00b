"""Passes over windows: those that are no part of any task, and those only passed through."""

from recreplay_core.describe.rules import words
from recreplay_core.describe.rules.places import Spot, app_kind, is_web
from recreplay_core.describe.rules.task import Action, Drops, Status, Verb

_FLICKER = 1.0
_REDIRECT = 1.5
_SLOW_PAGE = 15.0
_FOREIGN = {
    "recorder": "recorder window",
    "agent": "the agent's own chat window",
    "permission": "permission dialog",
    "overlay": "system overlay",
}
_LEADS_SOMEWHERE = frozenset({Verb.CLICK, Verb.SUBMIT, Verb.MENU})


def drop_foreign_windows(actions: list[Action], drops: Drops) -> list[Action]:
    """An assistant's window is part of the task only if something was copied out of it."""
    consulted = {action.spot.app for action in actions if action.verb == Verb.COPY and action.value}
    kinds = {app: app_kind(app) for app in {action.spot.app for action in actions}}
    reasons = {
        app: _FOREIGN[kind]
        for app, kind in kinds.items()
        if kind in _FOREIGN and not (kind == "agent" and app in consulted)
    }
    kept = []
    for action in actions:
        spot = action.spot
        reason = reasons.get(spot.app)
        if action.verb == Verb.RUN:
            # A recorder may have a terminal of its own.
            action.spot = Spot("Terminal", site="Terminal") if reason or not spot.app else spot
            reason = "recorder command" if action.value.startswith("recreplay record") else None
        elif not reason and " to " in spot.title and words.PERMISSION_TITLE.search(spot.title):
            reason = _FOREIGN["permission"]
        if reason is None:
            kept.append(action)
            continue
        drops.add(reason, action)
        if kept and kept[-1].verb == Verb.VISIT and not kept[-1].events:
            kept.pop()
    return kept


def drop_passing_windows(actions: list[Action], drops: Drops) -> list[Action]:
    kept: list[Action] = []
    here: Spot | None = None
    for index, action in enumerate(actions, 1):
        if action.verb == Verb.VISIT:
            after = actions[index] if index < len(actions) else None
            if (
                after
                and after.verb == Verb.VISIT
                and (reason := _why_passing(kept[-1] if kept else None, action, after))
            ):
                drops.add(reason, action)
                continue
            if after and words.ADDRESS_BAR.search(after.label) and words.WAITING_TITLE.match(action.spot.title):
                after.absorb(action)
                continue
            if action.spot == here:
                drops.add("came back to the same window", action)
                continue
        here = action.spot
        kept.append(action)
    return kept


def _why_passing(before: Action | None, visit: Action, after: Action) -> str:
    stay, spot = after.time - visit.time, visit.spot
    if not visit.events and not spot.title:
        return "focus flicker"
    if spot.app != after.spot.app:
        clicked_to = before is not None and before.verb in _LEADS_SOMEWHERE and before.spot.app == spot.app
        return "focus flicker" if stay <= _FLICKER and visit.status != Status.EDITED and not clicked_to else ""
    if stay < _SLOW_PAGE and is_web(spot):
        waiting = (not spot.title and (stay <= _REDIRECT or not spot.url)) or words.WAITING_TITLE.match(spot.title)
        return "redirect" if waiting or stay < _FLICKER else ""
    return "focus flicker" if stay < _FLICKER and before and before.spot == after.spot else ""


def join_arrivals(actions: list[Action], drops: Drops) -> list[Action]:
    """The page that a click leads to is part of the click."""
    kept: list[Action] = []
    for action in actions:
        if action.verb == Verb.VISIT and kept and (last := kept[-1]).verb in _LEADS_SOMEWHERE:
            opened = last.spot.app == action.spot.app or last.status == Status.DOUBLE
            if opened and last.arrival is None and _follows_from(last, action):
                last.arrival = action.spot
                last.absorb(action)
                continue
        kept.append(action)
    return kept


def _follows_from(click: Action, visit: Action) -> bool:
    if visit.time - click.time > _SLOW_PAGE:
        return False
    # A button seldom leaves its site, so the person changed tabs.
    return click.spot.site == visit.spot.site or not click.spot.url or click.role != "AXButton"


def join_returns(actions: list[Action], drops: Drops) -> list[Action]:
    """Going back to a window in order to work there is part of that work. So is opening a terminal."""
    kept: list[Action] = []
    seen: set[Spot] = set()
    for index, action in enumerate(actions, 1):
        if action.verb == Verb.VISIT:
            after = actions[index] if index < len(actions) else None
            working = after is not None and after.verb != Verb.VISIT and after.spot.app == action.spot.app
            again = action.spot in seen
            seen.add(action.spot)
            if after and working and (again or not action.events or after.verb in (Verb.RUN, Verb.PASTE)):
                after.absorb(action)
                continue
            if action.status == Status.EDITED:
                action.writes = not working
            elif again:
                action.status = Status.RETURN
            if not action.events:
                continue
        elif action.arrival:
            seen.add(action.arrival)
        kept.append(action)
    return kept
