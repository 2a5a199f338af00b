"""Windows that are no part of the task: foreign ones, those only passed through, and detours."""

from collections import defaultdict
from itertools import groupby, islice, takewhile
from operator import attrgetter
from urllib.parse import unquote_plus

from msgspec.structs import replace

from recreplay_core.patterns import regex
from recreplay_core.recording.titles import title_parts
from recreplay_core.task.model import ANY, FIELDS, PRESSES, RUN, VISIT, Action, Note, Omission, Verb
from recreplay_core.task.places import WRITTEN_IN, AppKind, Signing, Spot, app_kind
from recreplay_core.task.topics import topic_words
from recreplay_core.task.trail import after, before, drop, having, join, link, rule, standing

_FLICKER = 1.0
_REDIRECT = 1.5
_GLANCE = 3.0
_SLOW_PAGE = 15.0
_LONGEST_DETOUR = 45.0
_NEIGHBOURS = 40
_TITLES_READ = 200
_FOREIGN = {AppKind[name]: Omission[name] for name in ("RECORDER", "AGENT", "PERMISSION", "OVERLAY")}
_USES = {Verb.COPY: Omission.AGENT, Verb.TOGGLE: Omission.OVERLAY, Verb.CHOOSE: Omission.OVERLAY}
_ASKS_PERMISSION = regex(r"\b(?:would like|wants) to (?:access|control|record|use|send|make)\b")
_WAITING = ("redirect", "loading", "please wait", "signing you in", "just a moment", "new tab")
_WORK = {*FIELDS, *PRESSES, Verb.CONTEXT}
_MOST_GLANCES = 6
_IDLE = {VISIT, Verb.CLICK, Verb.SEE}


def drop_foreign_windows(actions: list[Action]) -> None:
    """An assistant is part of the task if it was copied from, and an overlay if something was set in it."""
    reasons = {app: _FOREIGN.get(app_kind(app)) for app in {one.spot.app for one in actions}}
    for use in having(_USES, actions):
        if reasons[use.spot.app] is _USES[use.verb] and (use.value or use.label):
            reasons[use.spot.app] = None
    for action in actions:
        spot = action.spot
        reason = reasons[spot.app]
        if action.verb is RUN:
            # A recorder may have a terminal of its own.
            if reason or not spot.app:
                action.spot = Spot("Terminal", site="Terminal")
            reason = Omission.RECORDER if action.value.startswith("recreplay record") else None
        elif " to " in spot.title and _ASKS_PERMISSION.search(spot.title):
            reason = Omission.PERMISSION
        if reason:
            drop(reason, action)


def learn_signatures(actions: list[Action]) -> None:
    """A site's name is the end of its titles that stays the same."""
    titles: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for spot in (action.spot for action in actions[:_TITLES_READ] if action.spot.url and action.spot.title):
        titles[spot.site].add(tuple(title_parts(spot.title.removesuffix(spot.app).rstrip(" -–—"))))
    signings = {site: signing for site, own in titles.items() if (signing := _signing_of(own))}
    for action in actions if signings else ():
        if signing := signings.get(action.spot.site):
            action.spot = replace(action.spot, signing=signing)


def _signing_of(titles: set[tuple[str, ...]]) -> Signing | None:
    parted = [title for title in titles if len(title) > 1]
    ends = {title[-1] for title in parted}
    if len({title[0] for title in parted}) == 1 < len(ends):
        return Signing.FIRST
    # An end that no two titles share is a record's or a person's name.
    is_shared = len(ends) < len(parted) or any(title[0] in ends for title in titles if len(title) == 1)
    return Signing.NOT_LAST if len(titles) + len(parted) > 3 and ends and not is_shared else None


@rule(ANY, {VISIT})
def drop_passing_window(last: Action, visit: Action) -> None:
    if last.verb is visit.verb and _was_passed(last, visit):
        is_a_redirect = last.spot.is_web and last.spot.app == visit.spot.app
        drop(Omission.REDIRECT if is_a_redirect else Omission.FLICKER, last)
    # Once what lay between has been dropped, a window may follow itself.
    if visit.spot == visit.previous.spot and not visit.is_entered:
        drop(Omission.MOVED_FOCUS, visit)


def _was_passed(visit: Action, later: Action) -> bool:
    stay, spot, cause = later.time - visit.time, visit.spot, visit.previous
    if not visit.events or stay >= _SLOW_PAGE:
        return not visit.events
    if spot.app != later.spot.app:
        was_led_to = cause.verb in PRESSES and cause.spot.app == spot.app
        return stay <= _FLICKER and not visit.shows_edits and not was_led_to
    if spot.is_web:
        waiting = spot.title.lower().startswith(_WAITING) or not (spot.title or spot.url)
        return waiting or stay < (_FLICKER if spot.title else _REDIRECT)
    return stay < _FLICKER and cause.spot == later.spot


@rule(PRESSES, {VISIT})
def join_arrival(press: Action, visit: Action) -> None:
    """The page that a click or key leads to is part of it."""
    here, there = press.spot, visit.spot
    # A button seldom leaves its site, so the person changed tabs.
    changed_tabs = here.url and here.site != there.site and press.role == "AXButton"
    is_apart = press.arrival or visit.is_entered or visit.time - press.time > _SLOW_PAGE
    if not is_apart and (press.clicks > 1 or (here.app == there.app and not changed_tabs)):
        press.arrival = there
        join(press, visit)


def set_glances_aside(actions: list[Action]) -> None:
    """A look at other windows, and straight back, must not part a question from its answer or a list from its item."""
    for first in [visit for visit in having({VISIT}, actions) if visit.previous.verb in _WORK]:
        *away, back = first, *takewhile(lambda one: one.verb is VISIT, islice(after(first), _MOST_GLANCES))
        here, work = first.previous.landing, back.next
        only_looks = all(one.spot.site != here.site and not one.shows_edits for one in away)
        # A dialog may have no title.
        returns = back.spot == work.spot and back.spot in (here, Spot(here.app, site=here.app)) and not back.is_entered
        if away and only_looks and returns and work.verb in _WORK:
            drop(Omission.SET_ASIDE, *away)
            join(work, back)


def put_glances_back(everything: list[Action], actions: list[Action]) -> list[Action]:
    if not (glances := [visit for visit in having({VISIT}, everything) if visit.omission is Omission.SET_ASIDE]):
        return actions
    for glance in glances:
        glance.omission = None
    link(actions := standing(everything))
    return actions


def join_returns(actions: list[Action]) -> None:
    """Going back to a window in order to work there is part of that work, as is opening a terminal."""
    seen: set[Spot] = set()
    for action in actions:
        is_a_visit, work = action.verb is VISIT, action.next
        if reached := action.spot if is_a_visit else action.arrival:
            action.is_return = reached in seen and not action.is_entered
            seen.add(reached)
        if is_a_visit and work.spot.app == action.spot.app and work.verb not in (VISIT, Verb.EDGE):
            # The work there says what was edited.
            action.shows_edits = False
            if action.is_return or work.verb in (RUN, Verb.PASTE):
                join(work, action)
        if not action.events:
            drop(Omission.JOINED, action)


def drop_detours(actions: list[Action], notes: list[Note]) -> None:
    """A stay is off the task if nothing was ever done there, and it shares no word with the work."""
    working = {action.spot.site for action in actions if action.verb not in _IDLE or action.writes}
    said = topic_words(" ".join(note.text for note in notes[:_NEIGHBOURS]))
    stays = [list(stay) for site, stay in groupby(actions, attrgetter("spot.site")) if site not in working]
    for stay in [stay for stay in stays if working and _is_detour(stay, said)]:
        drop(Omission.DETOUR, *stay)


def _is_detour(stay: list[Action], said: set[str]) -> bool:
    first, spot = stay[0], stay[0].spot
    # A task may well start by reading something, and a document is opened for a reason.
    longest = _GLANCE if first.previous.verb is Verb.EDGE or spot.kind in WRITTEN_IN else _LONGEST_DETOUR
    is_short = stay[-1].next.time - first.time < longest
    if not is_short or spot.kind is AppKind.VIEWER or first.previous.landing.site == spot.site:
        return False
    around = [*islice(before(first), _NEIGHBOURS), *islice(after(stay[-1]), _NEIGHBOURS)]
    return _topic(stay).isdisjoint(_topic([one for one in around if one.spot.site != spot.site]) | said)


def _topic(actions: list[Action]) -> set[str]:
    texts = set()
    for action in actions:
        spot = action.landing
        texts |= {spot.title, spot.site.rpartition(".")[0], unquote_plus(spot.url.partition("?")[2])}
        texts |= {action.label, action.value[:300], action.terminal.output[-300:] if action.terminal else ""}
    return topic_words(" ".join(texts)) - topic_words(" ".join({action.spot.app for action in actions}))
