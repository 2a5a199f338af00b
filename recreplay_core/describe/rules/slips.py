"""Passes that leave out what the person took back."""

from recreplay_core.describe.rules import words
from recreplay_core.describe.rules.controls import commit_verb, is_option, is_search
from recreplay_core.describe.rules.english import has_unspaced_script
from recreplay_core.describe.rules.task import FIELDS, Action, Drops, Status, Verb

_UNDO = frozenset({"command+z", "control+z"})
_REDO = frozenset({"command+shift+z", "shift+command+z", "control+shift+z", "shift+control+z", "control+y"})
_BACK = frozenset({"command+[", "option+left", "alt+left"})
_UNDOABLE = frozenset({Verb.ENTER, Verb.PASTE, Verb.DRAG, Verb.MENU, Verb.CLICK, Verb.KEYS})
_ENDS_A_FORM = frozenset({Verb.CLICK, Verb.SUBMIT, Verb.MENU, Verb.KEYS, Verb.RUN})
_GLANCE = 3.0


def drop_undone(actions: list[Action], drops: Drops) -> list[Action]:
    kept: list[Action] = []
    undone: list[tuple[Action, Action]] = []
    redoable = 0
    for action in actions:
        keys = action.value if action.verb == Verb.KEYS else ""
        if keys in _UNDO and kept and kept[-1].verb in _UNDOABLE and kept[-1].spot.app == action.spot.app:
            undone.append((kept.pop(), action))
            redoable += 1
        elif redoable and keys in _REDO:
            restored, undo = undone.pop()
            redoable -= 1
            kept.append(restored)
            drops.add("undone and redone", undo, action)
        elif action.verb == Verb.ENTER and not action.value and (action.status or redoable):
            drops.add("undone", action)
        else:
            redoable = 0
            kept.append(action)
    drops.add("undone", *(part for pair in undone for part in pair))
    return kept


def drop_abandoned(actions: list[Action], drops: Drops) -> list[Action]:
    """Cancel takes back the fields filled in since the click that opened them, and that click."""
    kept: list[Action] = []
    for index, action in enumerate(actions, 1):
        cancels = action.verb == Verb.CLICK and action.label.casefold() in words.CANCEL
        if action.verb == Verb.KEYS and action.value == "escape":
            after = actions[index] if index < len(actions) else None
            # Escape also closes a list of suggestions, and then the work goes on.
            cancels = not (after and (after.verb in (*FIELDS, Verb.SUBMIT) or commit_verb(after.label)))
            if not cancels or not kept or kept[-1].verb not in FIELDS:
                drops.add("dismissed a pop-up", action)
                continue
        if not cancels:
            kept.append(action)
            continue
        abandoned = [action]
        while kept and (kept[-1].verb in FIELDS or is_option(kept[-1])) and kept[-1].spot.site == action.spot.site:
            abandoned.append(kept.pop())
        if kept and _opened(kept[-1], kept[-2:-1], had_fields=len(abandoned) > 1):
            abandoned.append(kept.pop())
        drops.add("abandoned without saving", *abandoned)
    return kept


def _opened(click: Action, before: list[Action], *, had_fields: bool) -> bool:
    """Whether the click opened what was cancelled, and did not save the form before it."""
    if click.verb not in (Verb.CLICK, Verb.MENU):
        return False
    verb = commit_verb(click.label)
    saved = bool(before) and before[0].verb in FIELDS and verb not in ("", "add", "delete", "remove")
    return not saved and (not verb or verb in words.OPENERS or not had_fields)


def drop_wrong_turns(actions: list[Action], drops: Drops) -> list[Action]:
    """A click to another page, followed at once by Back."""
    kept: list[Action] = []
    leaving = False
    for action in actions:
        back = (
            action.value in _BACK
            if action.verb == Verb.KEYS
            else action.label and action.label.casefold() in words.BACK
        )
        last = kept[-1] if kept else None
        if back and last and last.arrival and action.time - last.time <= _GLANCE + 2 and not commit_verb(last.label):
            drops.add("misclick, taken back at once", kept.pop(), action)
            leaving = action.arrival is None
        elif leaving and action.verb == Verb.VISIT:
            drops.add("misclick, taken back at once", action)
            leaving = False
        else:
            kept.append(action)
            leaving = False
    return kept


def drop_idle_returns(actions: list[Action], drops: Drops) -> list[Action]:
    """Return submits nothing when it confirms composed text or starts a new line, and the form then goes on."""
    kept: list[Action] = []
    for index, action in enumerate(actions, 1):
        if action.verb == Verb.SUBMIT and kept and kept[-1].verb == Verb.ENTER and index < len(actions):
            field, after = kept[-1], actions[index]
            goes_on = after.spot == action.spot and not action.arrival and not is_search(field)
            if goes_on and after.verb == Verb.ENTER and after.value.startswith(field.value + "\n"):
                field.absorb(action)
                continue
            another_field = after.verb in FIELDS and after.label != field.label
            if goes_on and has_unspaced_script(field.value[-1:]) and (another_field or commit_verb(after.label)):
                drops.add("input-method composition", action)
                continue
        kept.append(action)
    return kept


def keep_last_values(actions: list[Action], drops: Drops) -> list[Action]:
    """Until a form is sent, the last value in each field wins. A box clicked twice is as it was."""
    kept: list[Action | None] = []
    form: dict[tuple[str, ...], int] = {}
    for action in actions:
        if action.verb in FIELDS:
            key = (action.spot.site, action.spot.url, action.label, action.target.identifier if action.target else "")
            earlier = kept[form[key]] if key in form else None
            if earlier and _replaces(action, earlier):
                kept[form.pop(key)] = None
                if action.verb == Verb.TOGGLE or (action.verb == Verb.ENTER and not action.value):
                    drops.add("undone", earlier, action)
                    continue
                _take_over(action, earlier, drops)
            form[key] = len(kept)
        elif action.verb in _ENDS_A_FORM and not is_option(action):
            form.clear()
        if action.verb == Verb.TOGGLE:
            action.value, action.typed = "off" if _unticks(action) else "on", ""
        if action.status == Status.INTERRUPTED:
            action.status = ""
        kept.append(action)
    return [action for action in kept if action]


def _unticks(toggle: Action) -> bool:
    return toggle.typed.casefold() in ("0", "false")


def _replaces(later: Action, earlier: Action) -> bool:
    if (later.verb == Verb.TOGGLE) != (earlier.verb == Verb.TOGGLE):
        return False
    if later.label:
        return later.spot.url != "" or later.spot.title == earlier.spot.title or later.value.startswith(earlier.value)
    return later.verb == Verb.ENTER and later.value.startswith(earlier.value)


def _take_over(later: Action, earlier: Action, drops: Drops) -> None:
    if earlier.value in later.value:
        later.absorb(earlier)
        later.source = later.source or earlier.source
    else:
        drops.add("replaced by a later value", earlier)
