"""Follows copied data to where it was used."""

from collections import Counter

from recreplay_core.task.model import FIELDS, Action, Omission, Omitted, Verb
from recreplay_core.task.pastes import holds, infer_paste
from recreplay_core.task.topics import are_related
from recreplay_core.task.trail import Trail, any_with, rule

COPY, PASTE, ENTER, RUN = Verb.COPY, Verb.PASTE, Verb.ENTER, Verb.RUN
_SOON_AFTER = 20


def follow_copies(actions: list[Action], omitted: Omitted) -> list[Action]:
    """Gives each use of copied data its source, and adds the pastes that no event shows."""
    verbs = {action.verb for action in actions}
    if verbs.isdisjoint({COPY, PASTE}):
        return actions
    kept: list[Action] = []
    copy: Action | None = None
    copied_at, used = 0, False
    visits = Counter([action.spot.site for action in actions if action.verb is Verb.VISIT])
    for action in _with_whole_copies(actions, omitted):
        if (verb := action.verb) is COPY:
            if copy and used and kept[-1].spot.app == action.spot.app != copy.spot.app and holds(copy.value, action):
                # Cut from the field that it was pasted in, to be shared among several.
                kept[-1].absorb(action)
                continue
            if copy and not used and not infer_paste(kept, copied_at, action, visits) and PASTE in verbs:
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
        elif copy and not used and verb in (ENTER, RUN) and holds(action.value, copy):
            action.source, used = copy, True
        kept.append(action)
    if copy and not used:
        infer_paste(kept, copied_at, None, visits)
    return kept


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
                    is_an_address = part.target is not None and part.label == part.target.cell
                    action.value = action.value or part.value or ("" if is_an_address else part.label)
                    action.label, action.target = action.label or part.label, action.target or part.target
                if part.verb is not COPY and not (kept and _is_on_the_text(kept[-1], action)):
                    break
            action.is_inferred = not action.value
        kept.append(action)
    return kept


def _is_on_the_text(click: Action, copy: Action) -> bool:
    return click.role == "AXStaticText" and holds(click.label, copy) and not click.arrival


def _prepares(part: Action, copy: Action) -> bool:
    if part.verb is COPY:
        return part.value in ("", copy.value)
    if part.verb in (Verb.CLICK, Verb.DRAG) and not part.arrival and part.role not in ("AXButton", "AXLink"):
        return not part.label or part.role == "AXCell" or _is_on_the_text(part, copy)
    return part.verb is Verb.SELECT or part.value in ("command+a", "control+a")


def _continues_a_paste(typing: Action, last: Action) -> bool:
    pasted = last.verb is PASTE or (last.source is not None and last.verb is ENTER)
    return pasted and (last.label == typing.label or not last.target)


@rule({COPY}, {ENTER})
def join_copy_to_field(trail: Trail, copy: Action, field: Action) -> None:
    """A copy that went straight into a field is part of filling that field."""
    if field.source is copy:
        trail.join_to_later()


def drop_reading_marks(actions: list[Action], omitted: Omitted) -> list[Action]:
    """People highlight as they read. That counts if the text is used, or is all that was done there."""
    if not any_with(Verb.SELECT, actions):
        return actions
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
