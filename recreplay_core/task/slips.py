"""Rules that leave out what the person took back, and keys that did nothing."""

from itertools import groupby, takewhile

from recreplay_core.task.controls import OPENERS, Sense, reading_of
from recreplay_core.task.forms import is_search_field
from recreplay_core.task.model import ANY, CLICKS, FIELDS, NO_TARGET, PRESSES, Action, Omission, Omitted, Verb
from recreplay_core.task.topics import has_unspaced_script
from recreplay_core.task.trail import VERB_OF, Trail, rule, with_next

CHOOSING_KEYS = frozenset("up down left right space".split())
MOVING_KEYS = CHOOSING_KEYS | set("tab home end pageup pagedown".split())
_SET_BY_ARROWS = {"AXRadioButton", "AXPopUpButton", "AXSlider"}
_UNDO = {"command+z", "control+z"}
_REDO = {"command+shift+z", "shift+command+z", "control+shift+z", "shift+control+z", "control+y"}
_BACK = {"command+[", "option+left", "alt+left"}
_AT_ONCE = 5.0


def drop_moving_keys(actions: list[Action], omitted: Omitted) -> list[Action]:
    """Tab and the arrows stay only if they may have chosen something, and that was not seen."""
    if Verb.KEYS not in map(VERB_OF, actions):
        return actions
    kept: list[Action] = []
    for run, later in with_next([list(run) for _, run in groupby(actions, _only_moves)]):
        seen = later and later[0].verb in (Verb.CHOOSE, Verb.SELECT, Verb.PICK, Verb.TOGGLE)
        if _only_moves(run[0]) and (seen or not _may_choose(run)):
            omitted.add(Omission.MOVED_FOCUS, *run)
        else:
            kept += run
    return kept


def _only_moves(action: Action) -> bool:
    return action.verb is Verb.KEYS and action.value.removeprefix("shift+") in MOVING_KEYS


def _may_choose(keys: list[Action]) -> bool:
    # Some recorders give every key the control that was last clicked, so after Tab it is not known.
    lost = keys[0].value.endswith("tab") and keys[-1].target in (NO_TARGET, keys[0].target)
    arrows = [key for key in keys if key.value in CHOOSING_KEYS]
    return any(key.spot.is_web if lost else key.role in _SET_BY_ARROWS for key in arrows)


@rule({Verb.KEYS}, {Verb.KEYS, Verb.ENTER})
def drop_redo(trail: Trail, undo: Action, action: Action) -> None:
    """Redo cancels Undo. A field that Undo emptied reports that as well."""
    if undo.value in _UNDO and (action.value in _REDO or not action.value):
        trail.drop(Omission.UNDONE, 2 if action.value else 1)


@rule({Verb.ENTER, Verb.PASTE, Verb.DRAG, Verb.MENU}, {Verb.KEYS})
def drop_undone(trail: Trail, edit: Action, undo: Action) -> None:
    """Undo takes back an edit. It does not take back a save, so after one it stays as a step."""
    edits = edit.label_verb in ("paste", "insert", "duplicate", "delete")
    if undo.value in _UNDO and (edit.verb is not Verb.MENU or (edits and not edit.spot.is_web)):
        trail.drop(Omission.UNDONE, 2)


@rule(ANY, {Verb.CLICK, Verb.KEYS, Verb.ANSWER})
def drop_abandoned(trail: Trail, last: Action, cancel: Action) -> None:
    """Cancel takes back the fields filled in since the click that opened them, and that click."""
    after = trail.upcoming
    if cancel.value == "escape":
        if last.verb is Verb.CONTEXT or last.role in ("AXMenuBarItem", "AXMenu"):
            return trail.drop(Omission.ABANDONED, 2)
        # Escape also closes a list of suggestions, and it takes nothing out of a text area.
        goes_on = after and (after.verb in (*FIELDS, Verb.SUBMIT) or after.label_verb)
        if goes_on or last.verb not in FIELDS or last.role == "AXTextArea":
            return trail.drop(Omission.NO_EFFECT)
    elif not _cancels(cancel):
        return None
    count = 1
    while count < len(trail) and _in_one_form(trail[-count - 1], cancel):
        count += 1
    opened = count < len(trail) and _opened(trail[-count - 2 : -count], cancel, at_once=count == 1)
    trail.drop(Omission.ABANDONED, count + 1 if opened else count)
    if opened and count == 1 and after and after.verb in FIELDS:
        # After a declined confirmation, a list may or may not have kept its ticks.
        for field in takewhile(lambda field: field.verb in FIELDS, reversed(trail)):
            field.is_inferred = field.verb is Verb.TOGGLE
    return None


def _cancels(press: Action) -> bool:
    reading = reading_of(press.label)
    if reading.sense is not Sense.CANCEL:
        return press.checked is False
    # "No charge" is an option, and so is "No" on anything but a button or link.
    is_a_refusal = reading.is_plain or press.label.lower().startswith("no, ")
    return is_a_refusal and press.role in ("AXButton", "AXLink", "")


def _in_one_form(field: Action, cancel: Action) -> bool:
    in_a_document = field.role == "AXTextArea" and not field.spot.is_web
    if field.verb not in FIELDS or cancel.verb is Verb.ANSWER or in_a_document:
        return False
    return NO_TARGET in (field.target, cancel.target) or field.target.dialog == cancel.target.dialog


def _opened(before: list[Action], cancel: Action, *, at_once: bool) -> bool:
    """Whether the last of `before` opened what was cancelled, and did not save a form."""
    click, verb = before[-1], before[-1].label_verb
    if click.verb not in CLICKS or click.messages:
        return False
    if at_once and (cancel.verb is Verb.ANSWER or cancel.target.dialog):
        return True
    saved = verb == "save" or (before[0].verb in FIELDS and verb not in ("", "add", "delete", "remove"))
    return not saved and (at_once or not verb or verb in OPENERS)


@rule({Verb.CLICK}, {Verb.CLICK, Verb.KEYS})
def drop_wrong_turn(trail: Trail, link: Action, back: Action) -> None:
    """A link to another page, followed at once by Back."""
    if link.arrival and (back.value in _BACK or back.sense is Sense.BACK):
        only_led_on = link.role != "AXButton" or link.sense in (Sense.LOOK, Sense.PLACE)
        if only_led_on and not link.label_verb and back.time - link.time <= _AT_ONCE:
            trail.drop(Omission.WRONG_TURN, 2)


@rule({Verb.ENTER}, {Verb.SUBMIT})
def drop_idle_return(trail: Trail, field: Action, submit: Action) -> None:
    """Return submits nothing when it starts a new line or confirms composed text."""
    after = trail.upcoming
    if after is None or after.spot != submit.spot or submit.arrival or is_search_field(field):
        return
    goes_on = (after.verb in FIELDS and after.label != field.label) or after.label_verb
    if after.verb is Verb.ENTER and after.value.count("\n") > field.value.count("\n"):
        trail.join_to_earlier()
    elif goes_on and has_unspaced_script(field.value[-1:]):
        trail.drop(Omission.COMPOSITION)


@rule(PRESSES, {Verb.CLICK, Verb.KEYS})
def join_repeat(trail: Trail, last: Action, again: Action) -> None:
    """A button or key pressed several times is one action. A write's second press may confirm it."""
    if (again.target, again.value) != (last.target, last.value) or last.arrival or again.arrival:
        return
    # Clicks with no name may have been anywhere.
    is_named = again.verb is last.verb and (again.label or again.value)
    if is_named and again.label_verb in ("", "add", "increase", "decrease"):
        # A recorder may take two quick presses for a double click.
        last.times, last.clicks = last.times * last.clicks + again.clicks, 1
        trail.join_to_earlier()
