"""Passes that follow copied data to where it was used."""

from collections import Counter

from recreplay_core.describe.rules.english import topic_words
from recreplay_core.describe.rules.pastes import holds, infer_paste
from recreplay_core.describe.rules.task import FIELDS, Action, Drops, Verb


def join_copies(actions: list[Action], drops: Drops) -> list[Action]:
    """Selecting, pressing the copy keys and the clipboard's change are one copy."""
    kept: list[Action] = []
    for index, action in enumerate(actions, 1):
        if action.verb == Verb.COPY:
            if not action.value and not action.status:
                drops.add("copied nothing", action)
                continue
            while kept and kept[-1].spot.app == action.spot.app and _prepares(kept[-1], action):
                part = kept.pop()
                action.absorb(part)
                action.value = action.value or part.value or part.label
                action.label, action.target = action.label or part.label, action.target or part.target
                if part.verb == Verb.SELECT:
                    while kept and kept[-1].role == "AXStaticText" and _selects(kept[-1], part):
                        action.absorb(kept.pop())
                    break
            action.status = ""
        elif action.verb == Verb.SELECT and index < len(actions) and _supersedes(actions[index], action):
            drops.add("selection passed over", action)
            continue
        kept.append(action)
    return kept


def _prepares(part: Action, copy: Action) -> bool:
    if part.verb == Verb.COPY:
        return part.value == copy.value or (copy.time - part.time < 2 and part.value.startswith(copy.value[:20]))
    return part.verb == Verb.SELECT or (part.verb == Verb.KEYS and part.value.endswith("+a"))


def _selects(click: Action, selection: Action) -> bool:
    return click.verb == Verb.CLICK and click.arrival is None and selection.value.strip() in click.label


def _supersedes(after: Action, selection: Action) -> bool:
    if after.spot.app != selection.spot.app:
        return False
    if after.verb in (Verb.SELECT, Verb.ENTER) and selection.target and selection.target.role.startswith("AXText"):
        return True
    return bool(selection.label) and (
        after.verb == Verb.SELECT or (after.label == selection.label and after.verb != Verb.COPY)
    )


def drop_reading_marks(actions: list[Action], drops: Drops) -> list[Action]:
    """People highlight as they read. That counts if the text is used soon after, or is all that was done there."""
    marks = [index for index, action in enumerate(actions) if action.verb == Verb.SELECT and not action.label]
    working = {action.spot.site for action in actions if action.verb in FIELDS or action.writes} if marks else set()
    idle = set()
    for index in marks:
        later = " ".join(action.value[:200] for action in actions[index + 1 : index + 20] if action.verb != Verb.SELECT)
        if actions[index].spot.site in working and topic_words(actions[index].value[:200]).isdisjoint(
            topic_words(later)
        ):
            drops.add("highlighted while reading", actions[index])
            idle.add(index)
    return [action for index, action in enumerate(actions) if index not in idle] if idle else actions


def follow_copies(actions: list[Action], drops: Drops) -> list[Action]:
    """Gives each use of copied data its source, and adds the pastes that no event shows."""
    kept: list[Action] = []
    copy: Action | None = None
    copied_at, used = 0, False
    sees_pastes = any(action.verb == Verb.PASTE for action in actions)
    visits = Counter([action.spot.site for action in actions if action.verb == Verb.VISIT])
    for action in actions:
        if (verb := action.verb) == Verb.COPY:
            if copy and used and kept[-1].spot.app == action.spot.app != copy.spot.app and holds(copy.value, action):
                # Cut from the field that it was pasted in, to be shared among several.
                kept[-1].absorb(action)
                continue
            if copy and not used and not infer_paste(kept, copied_at, action, visits) and sees_pastes:
                drops.add("copied but never pasted", kept.pop(copied_at))
            copy, copied_at, used = action, len(kept), False
        elif verb == Verb.PASTE:
            action.source, action.value, used = copy, copy.value if copy else "", True
            if action.typed:
                action.verb, action.value, action.typed = Verb.ENTER, action.typed, ""
        elif verb == Verb.ENTER:
            last = kept[-1] if kept else None
            if last and (last.verb == Verb.PASTE or last.source) and last.label in (action.label, ""):
                action.source = last.source
                action.absorb(kept.pop())
            elif copy and not used and holds(action.value, copy):
                action.source, used = copy, True
        elif verb == Verb.RUN and copy and not used and holds(action.value, copy):
            action.source, used = copy, True
        kept.append(action)
    if copy and not used:
        infer_paste(kept, copied_at, None, visits)
    return kept


def join_copies_to_fields(actions: list[Action], drops: Drops) -> list[Action]:
    """A copy that went straight into a field is part of filling that field."""
    kept: list[Action] = []
    for action in actions:
        if action.source and action.verb == Verb.ENTER and kept and kept[-1] is action.source:
            action.absorb(kept.pop())
        kept.append(action)
    return kept
