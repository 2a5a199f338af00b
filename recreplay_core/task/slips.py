"""Rules that leave out what the person took back, and keys that did nothing."""

from itertools import takewhile

from recreplay_core.task.controls import Sense
from recreplay_core.task.model import ANY, NO_TARGET, PRESSES, Action, Omission, Verb
from recreplay_core.task.places import AppKind
from recreplay_core.task.trail import after, drop, having, join, rule

CHOOSING_KEYS = set("up down left right space".split())
MOVING_KEYS = CHOOSING_KEYS | set("tab home end pageup pagedown".split())
_SET_BY_ARROWS = {"AXRadioButton", "AXPopUpButton", "AXSlider"}
_UNDO = {"command+z", "control+z"}
_REDO = {"command+shift+z", "shift+command+z", "control+shift+z", "shift+control+z", "control+y"}
_BACK = {"command+[", "option+left", "alt+left"}
_AT_ONCE = 5.0


def drop_moving_keys(actions: list[Action]) -> None:
    """Tab and the arrows stay only if they may have chosen something, and that was not seen."""
    moving = filter(_only_moves, having({Verb.KEYS}, actions))
    for first in [key for key in moving if not _only_moves(key.previous)]:
        keys = [first, *takewhile(_only_moves, after(first))]
        # Some recorders give every key the control that was last clicked, so after Tab it is not known.
        lost = keys[0].value.endswith("tab") and keys[-1].target in (NO_TARGET, keys[0].target)
        arrows = [key for key in keys if key.value in CHOOSING_KEYS]
        may_choose = any(key.spot.is_web if lost else key.role in _SET_BY_ARROWS for key in arrows)
        # In a file manager, they move the selection to an item that was not seen.
        may_choose |= (
            first.previous.verb is Verb.SELECT
            and first.spot.kind is AppKind.FILES
            and not keys[0].value.endswith("tab")
        )
        if not may_choose or keys[-1].next.verb in (Verb.CHOOSE, Verb.SELECT, Verb.PICK, Verb.TOGGLE):
            drop(Omission.MOVED_FOCUS, *keys)


def _only_moves(action: Action) -> bool:
    return action.verb is Verb.KEYS and action.value.removeprefix("shift+") in MOVING_KEYS


@rule(ANY, {Verb.KEYS})
def drop_undone(edit: Action, undo: Action) -> None:
    """Undo takes back an edit. It does not take back a save, so after one it stays as a step."""
    if undo.value not in _UNDO:
        return
    if undo.next.verb is Verb.ENTER and not undo.next.value:
        # A field that Undo emptied reports that as well.
        drop(Omission.UNDONE, undo.next)
    if undo.next.value in _REDO:
        drop(Omission.UNDONE, undo, undo.next)
    elif edit.verb in (Verb.ENTER, Verb.PASTE, Verb.DRAG):
        drop(Omission.UNDONE, edit, undo)
    elif ends_a_cell(edit):
        drop(Omission.UNDONE, edit.previous, edit, undo)


def ends_a_cell(key: Action) -> bool:
    """Return in a sheet sends nothing, and belongs with the value before it."""
    return key.verb is Verb.SUBMIT and bool(key.previous.target.cell) and key.previous.verb is Verb.ENTER


@rule({Verb.CLICK}, {Verb.CLICK, Verb.KEYS})
def drop_wrong_turn(link: Action, back: Action) -> None:
    """A link to another page, followed at once by Back."""
    if link.arrival and (back.value in _BACK or back.sense is Sense.BACK):
        only_led_on = link.role != "AXButton" or link.sense in (Sense.LOOK, Sense.PLACE)
        if only_led_on and not link.label_verb and back.time - link.time <= _AT_ONCE:
            drop(Omission.WRONG_TURN, link, back)


@rule({Verb.CLICK}, {Verb.ATTACH})
def drop_removed_file(remove: Action, attach: Action) -> None:
    """A file that is attached and at once removed, to make room for another, was a slip."""
    first = remove.previous
    removes = remove.label_verb in ("remove", "clear") and " " not in remove.label and not remove.target.row
    if removes and first.verb is Verb.ATTACH and first.label == attach.label and len(first.files) == 1:
        drop(Omission.REPLACED, first, remove)


@rule({Verb.CLICK}, {Verb.CLICK})
def drop_turning_back(onwards: Action, back: Action) -> None:
    """Going on to a form's next page and straight back leaves the person in the same form."""
    turns = onwards.sense is Sense.PROCEED and back.sense in (Sense.BACK, Sense.EDIT)
    if turns and onwards.arrival and back.arrival == onwards.spot and not onwards.messages:
        drop(Omission.WRONG_TURN, onwards, back)


@rule({Verb.ENTER}, {Verb.SUBMIT})
def drop_idle_return(field: Action, submit: Action) -> None:
    """Return submits nothing when it starts a new line."""
    then = submit.next
    if then.verb is Verb.ENTER and not submit.arrival and then.value.count("\n") > field.value.count("\n"):
        join(field, submit)


@rule(PRESSES, {Verb.CLICK, Verb.KEYS})
def join_repeat(last: Action, again: Action) -> None:
    """A button or key pressed several times is one action. A write's second press may confirm it."""
    if (again.target, again.value) != (last.target, last.value) or last.arrival or again.arrival:
        return
    # Clicks with no name may have been anywhere.
    is_named = again.verb is last.verb and (again.label or again.value)
    if is_named and again.label_verb in ("", "add", "increase", "decrease"):
        # A recorder may take two quick presses for a double click.
        last.times, last.clicks = last.times * last.clicks + again.times * again.clicks, 1
        join(last, again)
