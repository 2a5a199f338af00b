"""Follows copied data to where it was used, even if the recorder saw no paste."""

from itertools import islice, takewhile
from urllib.parse import unquote_plus

from recreplay_core.task.controls import verb_of_title
from recreplay_core.task.forms import is_search_field
from recreplay_core.task.model import COPY, ENTER, NO_TARGET, PASTE, Action, Omission, Purpose, Verb
from recreplay_core.task.places import WRITTEN_IN, AppKind
from recreplay_core.task.trail import after, drop, having, join, rule

_INPUT = {ENTER, Verb.RUN}
_USES = _INPUT | {COPY, PASTE}
_TAKES_NO_PASTE = {AppKind.VIEWER, AppKind.FILES, AppKind.LEISURE}
_SHORTEST_MATCH = 3
_MOST_WINDOWS_BETWEEN = 9


def follow_copies(actions: list[Action]) -> None:
    """Gives each use of copied data its source, and adds the pastes that no event shows."""
    copies = having({COPY}, actions)
    for one in copies:
        _make_whole(one)
    copy: Action | None = None
    used: set[Action | None] = {None}
    for action in filter(lambda one: not one.omission, having(_USES, actions)):
        last = action.previous
        was_pasted = last.verb is PASTE or (last.source and last.verb is ENTER)
        if action.verb is COPY:
            copy = action
        elif action.verb is PASTE:
            action.source = copy
            is_shown = action.value and action.role not in ("", "AXGroup")
            if not is_shown:
                action.value = copy.value if copy else ""
            if is_shown or is_search_field(action):
                action.verb = ENTER
        elif action.verb is ENTER and was_pasted and (last.label == action.label or last.target is NO_TARGET):
            action.source, action.before = last.source, last.before
            join(action, last)
        elif copy and copy not in used and _holds(action.value, copy):
            action.source = copy
        used.add(action.source)
    for one in copies:
        if not (one.omission or one in used):
            _infer_paste(one)


def _holds(text: str, copy: Action) -> bool:
    wanted = copy.value.strip().removesuffix("…")
    return len(wanted) >= _SHORTEST_MATCH and wanted in text


def _make_whole(copy: Action) -> None:
    """Selecting, pressing the copy keys and the clipboard's change are one copy."""
    if not copy.value and not copy.is_inferred:
        return drop(Omission.NO_EFFECT, copy)
    while _prepares(part := copy.previous, copy):
        join(copy, part)
        copy.effect = part.effect if part.writes else copy.effect
        if part.verb in (COPY, Verb.SELECT) or part.role == "AXCell":
            copy.value = copy.value or part.value or part.label.removesuffix(part.target.cell)
            copy.take_name(part)
        if part.verb is not COPY and copy.previous.role != "AXStaticText":
            break
    copy.is_inferred = not copy.value
    return None


def _prepares(part: Action, copy: Action) -> bool:
    if part.verb is COPY:
        # The keys may know only the name of one file, where the clipboard has each one's path.
        return part.value in ("", copy.value) or (part.spot.kind is AppKind.FILES and part.value in copy.value)
    if part.verb in (Verb.CLICK, Verb.DRAG) and not part.arrival and part.role not in ("AXButton", "AXLink"):
        return not part.label or part.role == "AXCell" or _holds(part.label, copy)
    return part.verb is Verb.SELECT or part.value in ("command+a", "control+a")


def _infer_paste(copy: Action) -> None:
    """Turns a visit into a paste: the first to a window that surely takes text, or else the last that may."""
    likely: list[Action] = []
    for visit in islice(takewhile(lambda one: one.verb is not COPY, after(copy)), _MOST_WINDOWS_BETWEEN):
        spot, then = visit.spot, visit.next
        # What was typed or run there is known, and it was not this.
        if visit.verb is not Verb.VISIT or spot == copy.spot or then.verb in _INPUT or not visit.events:
            continue
        page, is_elsewhere = spot if then.verb is Verb.EDGE else then.spot, spot.site != copy.spot.site
        shown = unquote_plus(f"{spot.url} {page.title} {page.url}") if page.site == spot.site and spot.url else ""
        takes_text = visit.shows_edits or spot.kind in WRITTEN_IN or any(map(verb_of_title, spot.parts))
        if takes_text or (is_elsewhere and _holds(shown, copy)):
            # A page that is no form, and leads to an address with the text, has looked it up.
            if not takes_text and _holds(unquote_plus(page.url), copy):
                visit.purpose = Purpose.SEARCH
            likely = [visit]
            break
        if is_elsewhere and spot.kind not in _TAKES_NO_PASTE and (then.verb is Verb.EDGE or not spot.is_web):
            likely = [visit]
    for visit in likely:
        visit.verb, visit.value, visit.source, visit.is_inferred = PASTE, copy.value, copy, True


@rule({COPY}, {ENTER})
def join_copy_to_field(copy: Action, field: Action) -> None:
    """A copy that went straight into a field is part of filling that field."""
    if field.source is copy:
        join(field, copy)
