"""Passes that follow copied data to where it was used."""

from collections import Counter

from recreplay_core.task.model import FIELDS, Action, Omission, Omitted, Verb
from recreplay_core.task.pastes import holds, infer_paste
from recreplay_core.task.topics import are_related

_COPY_OR_SELECT = frozenset({Verb.COPY, Verb.SELECT})
_SOON_AFTER = 20


def join_copies(actions: list[Action], omitted: Omitted) -> list[Action]:
    """Selecting, pressing the copy keys and the clipboard's change are one copy."""
    kept: list[Action] = []
    for action, after in zip(actions, [*actions[1:], None], strict=False):
        if action.verb not in _COPY_OR_SELECT:
            kept.append(action)
        elif action.verb is Verb.SELECT and after and _supersedes(after, action):
            omitted.add(Omission.MOVED_FOCUS, action)
        elif action.verb is Verb.COPY and not action.value and not action.is_inferred:
            omitted.add(Omission.NO_EFFECT, action)
        else:
            if action.verb is Verb.COPY:
                _take_in_selecting(action, kept)
            kept.append(action)
    return kept


def _take_in_selecting(copy: Action, before: list[Action]) -> None:
    selected = False
    while before and before[-1].spot.app == copy.spot.app and _prepares(before[-1], copy, selected=selected):
        part = before.pop()
        copy.absorb(part)
        if part.verb in _COPY_OR_SELECT or part.role == "AXCell":
            is_an_address = part.target is not None and part.label == part.target.cell
            copy.value = copy.value or part.value or ("" if is_an_address else part.label)
            copy.label, copy.target = copy.label or part.label, copy.target or part.target
        copy.effect = part.effect if part.writes else copy.effect
        selected = selected or part.verb is not Verb.COPY
    copy.is_inferred = not copy.value


def _prepares(part: Action, copy: Action, *, selected: bool) -> bool:
    if part.verb is Verb.COPY:
        same = part.value in ("", copy.value) or (copy.time - part.time < 2 and copy.value.startswith(part.value[:20]))
        return same and not selected
    if part.verb in (Verb.CLICK, Verb.DRAG) and not part.arrival and part.role not in ("AXButton", "AXLink"):
        on_the_text = part.role == "AXStaticText" and bool(copy.value) and copy.value.strip() in part.label
        return on_the_text or (not selected and (not part.label or part.role == "AXCell"))
    return not selected and (part.verb is Verb.SELECT or (part.verb is Verb.KEYS and part.value.endswith("+a")))


def _supersedes(after: Action, selection: Action) -> bool:
    if after.spot.app != selection.spot.app:
        return False
    if after.verb in (Verb.SELECT, Verb.ENTER) and selection.role.startswith("AXText"):
        return True
    same = after.label == selection.label and after.verb is not Verb.COPY
    return bool(selection.label) and (after.verb is Verb.SELECT or same)


def follow_copies(actions: list[Action], omitted: Omitted) -> list[Action]:
    """Gives each use of copied data its source, and adds the pastes that no event shows."""
    kept: list[Action] = []
    copy: Action | None = None
    copied_at, used = 0, False
    sees_pastes = Verb.PASTE in {action.verb for action in actions}
    visits = Counter([action.spot.site for action in actions if action.verb is Verb.VISIT])
    for action in actions:
        if (verb := action.verb) is Verb.COPY:
            if copy and used and kept[-1].spot.app == action.spot.app != copy.spot.app and holds(copy.value, action):
                # Cut from the field that it was pasted in, to be shared among several.
                kept[-1].absorb(action)
                continue
            if copy and not used and not infer_paste(kept, copied_at, action, visits) and sees_pastes:
                omitted.add(Omission.NEVER_PASTED, kept.pop(copied_at))
            copy, copied_at, used = action, len(kept), False
        elif verb is Verb.PASTE:
            action.source, used = copy, True
            if action.value and action.role not in ("", "AXGroup"):
                action.verb = Verb.ENTER
            else:
                action.value = copy.value if copy else ""
        elif verb is Verb.ENTER and kept and _continues_a_paste(action, kept[-1]):
            paste = kept.pop()
            action.source, action.before = paste.source, paste.before
            action.absorb(paste)
        elif copy and not used and verb in (Verb.ENTER, Verb.RUN) and holds(action.value, copy):
            action.source, used = copy, True
        kept.append(action)
    if copy and not used:
        infer_paste(kept, copied_at, None, visits)
    return kept


def _continues_a_paste(typing: Action, last: Action) -> bool:
    pasted = last.verb is Verb.PASTE or (last.source is not None and last.verb is Verb.ENTER)
    return pasted and (last.label == typing.label or not last.target) and last.spot.app == typing.spot.app


def join_copies_to_fields(actions: list[Action], omitted: Omitted) -> list[Action]:
    """A copy that went straight into a field is part of filling that field."""
    kept: list[Action] = []
    for action in actions:
        if action.source and kept and kept[-1] is action.source and action.verb is Verb.ENTER:
            action.absorb(kept.pop())
        kept.append(action)
    return kept


def drop_reading_marks(actions: list[Action], omitted: Omitted) -> list[Action]:
    """People highlight as they read. That counts if the text is used soon after, or is all that was done there."""
    working = {action.spot.site for action in actions if action.verb in FIELDS or action.writes}
    kept = []
    for index, action in enumerate(actions, 1):
        if action.verb is Verb.SELECT and not action.label and action.spot.site in working:
            later = [one for one in actions[index : index + _SOON_AFTER] if one.verb is not Verb.SELECT]
            if not any(are_related(action.value, one.value) for one in later):
                omitted.add(Omission.NO_EFFECT, action)
                continue
        kept.append(action)
    return kept
