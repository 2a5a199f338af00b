"""Follows copied data to where it was used, even if the recorder saw no paste."""

from itertools import pairwise
from urllib.parse import unquote_plus

from recreplay_core.task.controls import verb_of_title
from recreplay_core.task.model import NO_TARGET, Action, Omission, Omitted, Verb
from recreplay_core.task.places import WRITTEN_IN, AppKind
from recreplay_core.task.trail import VERB_OF, Trail, rule

COPY, PASTE, ENTER = Verb.COPY, Verb.PASTE, Verb.ENTER
_INPUT = frozenset({ENTER, Verb.RUN})
_TAKES_NO_PASTE = frozenset({AppKind.VIEWER, AppKind.FILES, AppKind.LEISURE})
_SHORTEST_MATCH = 3
_MOST_WINDOWS_BETWEEN = 8


def follow_copies(actions: list[Action], omitted: Omitted) -> list[Action]:
    """Gives each use of copied data its source, and adds the pastes that no event shows."""
    verbs = set(map(VERB_OF, actions))
    if verbs.isdisjoint({COPY, PASTE}):
        return actions
    kept: list[Action] = []
    copy: Action | None = None
    copied_at, used = 0, False
    for action in _with_whole_copies(actions, omitted):
        if (verb := action.verb) is COPY:
            if copy and used and kept[-1].spot.app == action.spot.app != copy.spot.app and _holds(copy.value, action):
                # Cut from the field that it was pasted in, to be shared among several.
                kept[-1].absorb(action)
                continue
            if copy and not used and not _infer_paste(kept[copied_at:], action) and PASTE in verbs:
                omitted.add(Omission.NEVER_PASTED, kept.pop(copied_at))
            copy, copied_at, used = action, len(kept), False
        elif verb is PASTE:
            action.source, used = copy, True
            if action.value and action.role not in ("", "AXGroup"):
                action.verb = ENTER
            else:
                action.value = copy.value if copy else ""
        elif verb is ENTER and kept and _continues_a_paste(action, kept[-1]):
            action.source, action.before = kept[-1].source, kept[-1].before
            action.absorb(kept.pop())
        elif copy and not used and verb in _INPUT and _holds(action.value, copy):
            action.source, used = copy, True
        kept.append(action)
    if copy and not used:
        _infer_paste(kept[copied_at:], None)
    return kept


def _holds(text: str, copy: Action) -> bool:
    wanted = copy.value.strip().removesuffix("…")
    return len(wanted) >= _SHORTEST_MATCH and wanted in text


def _with_whole_copies(actions: list[Action], omitted: Omitted) -> list[Action]:
    """Selecting, pressing the copy keys and the clipboard's change are one copy."""
    kept: list[Action] = []
    for action in actions:
        if action.verb is COPY:
            if not action.value and not action.is_inferred:
                omitted.add(Omission.NO_EFFECT, action)
                continue
            while kept and _prepares(kept[-1], action):
                part = kept.pop()
                action.absorb(part)
                action.effect = part.effect if part.writes else action.effect
                if part.verb in (COPY, Verb.SELECT) or part.role == "AXCell":
                    action.value = action.value or part.value or part.label.removesuffix(part.target.cell)
                    action.take_name(part)
                if part.verb is not COPY and not (kept and _is_on_the_text(kept[-1], action)):
                    break
            action.is_inferred = not action.value
        kept.append(action)
    return kept


def _is_on_the_text(click: Action, copy: Action) -> bool:
    return click.role == "AXStaticText" and _holds(click.label, copy) and not click.arrival


def _prepares(part: Action, copy: Action) -> bool:
    if part.verb is COPY:
        return part.value in ("", copy.value)
    if part.verb in (Verb.CLICK, Verb.DRAG) and not part.arrival and part.role not in ("AXButton", "AXLink"):
        return not part.label or part.role == "AXCell" or _is_on_the_text(part, copy)
    return part.verb is Verb.SELECT or part.value in ("command+a", "control+a")


def _continues_a_paste(typing: Action, last: Action) -> bool:
    pasted = last.verb is PASTE or (last.source is not None and last.verb is ENTER)
    return pasted and (last.label == typing.label or last.target is NO_TARGET)


def _infer_paste(since_copy: list[Action], next_copy: Action | None) -> bool:
    """Turns a visit into a paste: the first to a window that surely takes text, or else the last that may."""
    copy, *later = since_copy[: _MOST_WINDOWS_BETWEEN + 2]
    likely: list[Action] = []
    for visit, after in pairwise([*later, next_copy]):
        # What was typed or run there is known, and it was not this.
        if not (visit and visit.verb is Verb.VISIT and visit.spot != copy.spot) or (after and after.verb in _INPUT):
            continue
        if _takes_text(visit, after or visit, copy):
            likely = [visit]
            break
        if visit.spot.site != copy.spot.site and visit.spot.kind not in _TAKES_NO_PASTE:
            likely += [visit] if after is None or not visit.spot.is_web else []
    for visit in likely[-1:]:
        visit.verb, visit.value, visit.source, visit.is_inferred = PASTE, copy.value, copy, True
    return bool(likely)


def _takes_text(visit: Action, after: Action, copy: Action) -> bool:
    """An editor, a form, or a page of another site that then shows the text."""
    spot = visit.spot
    if spot.kind in WRITTEN_IN or visit.shows_edits or any(map(verb_of_title, spot.parts)):
        return True
    shown = unquote_plus(f"{spot.url} {after.spot.title} {after.spot.url}")
    return after.spot.site == spot.site != copy.spot.site and spot.is_web and _holds(shown, copy)


@rule({COPY}, {ENTER})
def join_copy_to_field(trail: Trail, copy: Action, field: Action) -> None:
    """A copy that went straight into a field is part of filling that field."""
    if field.source is copy:
        trail.join_to_later()
