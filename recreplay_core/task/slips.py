"""Rules that leave out what the person took back, and keys that did nothing."""

from itertools import islice, takewhile
from pathlib import PureWindowsPath

from recreplay_core.patterns import regex
from recreplay_core.recording.labels import declines_to_save, gives_up_edits, leaves_unsaved
from recreplay_core.task.controls import ENDING, OPENERS, Sense, reading_of, senses_in
from recreplay_core.task.model import ANY, CLICKS, FIELDS, NO_TARGET, PRESSES, Action, Omission, Verb
from recreplay_core.task.places import WRITTEN_IN, Spot
from recreplay_core.task.trail import after, before, drop, having, join, rule

CHOOSING_KEYS = set("up down left right space".split())
MOVING_KEYS = CHOOSING_KEYS | set("tab home end pageup pagedown".split())
_SET_BY_ARROWS = {"AXRadioButton", "AXPopUpButton", "AXSlider"}
_UNDO = {"command+z", "control+z"}
_REDO = {"command+shift+z", "shift+command+z", "control+shift+z", "shift+control+z", "control+y"}
_BACK = {"command+[", "option+left", "alt+left"}
_AT_ONCE = 5.0
_MOST_LOOKED_AT = 40
_CLOSES = regex(r"(?i)(?:close|quit|exit)(?: button| tab| window)?|beenden|schließen|fermer|quitter|\w+\+f4")
_DOCUMENT_NAME = regex(r"(?:^| )[\"“„«'‘] ?([^\"“”»'’]+?) ?[\"”“»'’]|([\w-]+\.[a-z]\w{1,8})\b")


def drop_moving_keys(actions: list[Action]) -> None:
    """Tab and the arrows stay only if they may have chosen something, and that was not seen."""
    moving = filter(_only_moves, having({Verb.KEYS}, actions))
    for first in [key for key in moving if not _only_moves(key.previous)]:
        keys = [first, *takewhile(_only_moves, after(first))]
        # Some recorders give every key the control that was last clicked, so after Tab it is not known.
        lost = keys[0].value.endswith("tab") and keys[-1].target in (NO_TARGET, keys[0].target)
        arrows = [key for key in keys if key.value in CHOOSING_KEYS]
        may_choose = any(key.spot.is_web if lost else key.role in _SET_BY_ARROWS for key in arrows)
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


@rule(ANY, {Verb.CLICK})
def drop_discarded_edits(last: Action, answer: Action) -> None:
    """Not saving takes back what was written in the document since the last command, which may have saved it."""
    if not gives_up_edits(answer.label) or answer.spot.is_web:
        return
    end = last if _only_closes(last) else answer
    edits = list(takewhile(_is_an_edit, before(end)))
    document = next((one.spot for one in edits if one.arrival or not _is_of_a_replacement(one)), None)
    if document and _is_asked_about(document, answer) and not _goes_on(edits[0], document, answer):
        edits = list(takewhile(lambda one: one.spot == document or _is_of_a_replacement(one), edits))
        if edits and (opened := edits[-1].previous).spot == document:
            # The title's mark was of these edits.
            opened.shows_edits = False
        drop(Omission.ABANDONED, *edits, *((end, answer) if edits else ()))


def _only_closes(action: Action) -> bool:
    if action.verb is Verb.VISIT:
        return not action.spot.is_main_window
    return not action.messages and bool(_CLOSES.fullmatch(action.value if action.verb is Verb.KEYS else action.label))


def _is_asked_about(document: Spot, answer: Action) -> bool:
    """An editor asks about each of its documents, and "Discard" may also be a command on some file."""
    if document.kind not in WRITTEN_IN or document.app != answer.spot.app:
        return False
    if answer.spot.is_main_window and not (answer.spot == document and answer.target.dialog):
        return answer.spot == document and declines_to_save(answer.label)
    named = _DOCUMENT_NAME.search(f"{answer.target.dialog} {answer.spot.title}"[:300])
    return named is None or PureWindowsPath(named[1] or named[2]).name in document.title


def _goes_on(edit: Action, document: Spot, answer: Action) -> bool:
    """Whether the document was saved afterwards, or still had the edit."""
    later = (one for one in islice(after(answer), _MOST_LOOKED_AT) if one.verb is not Verb.VISIT)
    work = next((one for one in later if one.spot == document), None)
    return work is not None and not (work.verb is Verb.ENTER and work.before not in (None, edit.value))


def _is_an_edit(action: Action) -> bool:
    moves_to_a_cell = action.verb is Verb.CLICK and bool(action.target.cell)
    is_typed = action.verb in (Verb.ENTER, Verb.PASTE, Verb.SELECT) or ends_a_cell(action)
    return is_typed or moves_to_a_cell or _is_of_a_replacement(action)


def _is_of_a_replacement(action: Action) -> bool:
    """It opens, uses or leaves the dialog that finds and replaces text."""
    inside = action.previous if action.verb is Verb.VISIT else action.next if action.arrival else action
    return inside.target.dialog == inside.spot.title and Sense.SEARCH in senses_in(inside.target.dialog)


@rule(ANY, {Verb.CLICK, Verb.KEYS, Verb.ANSWER})
def drop_abandoned(last: Action, cancel: Action) -> None:
    """Cancel takes back the fields filled in since the click that opened them, and that click."""
    if cancel.value == "escape":
        if last.verb is Verb.CONTEXT or last.role in ("AXMenuBarItem", "AXMenu"):
            return drop(Omission.ABANDONED, last, cancel)
        # Escape also closes a list of suggestions, and it takes nothing out of a text area.
        goes_on = cancel.next.verb in (*FIELDS, Verb.SUBMIT) or cancel.next.label_verb
        if goes_on or last.verb not in FIELDS or last.role == "AXTextArea":
            return drop(Omission.NO_EFFECT, cancel)
    elif not _cancels(cancel):
        return None
    fields = list(takewhile(lambda one: _in_one_form(one, cancel) or _previews(one, cancel), before(cancel)))
    drop(Omission.ABANDONED, *fields)
    if _opened(opener := cancel.previous, cancel, at_once=not fields):
        drop(Omission.ABANDONED, opener)
        if not fields and cancel.label.lower().startswith("discard"):
            # It confirmed that the draft before it is to go.
            drop(Omission.ABANDONED, *list(takewhile(lambda one: one.verb is Verb.ENTER, before(cancel))))
        # After a declined confirmation, a list may or may not have kept its ticks.
        for field in takewhile(lambda one: one.verb in FIELDS and not fields, before(cancel)):
            field.is_inferred = field.verb is Verb.TOGGLE and cancel.next.verb in FIELDS
    return drop(Omission.ABANDONED, cancel)


def _cancels(press: Action) -> bool:
    if press.verb is Verb.ANSWER:
        return press.checked is False
    # "No, take me back" is a refusal. "No charge" is an option, as is "No" on anything but a button or link.
    reading = reading_of(press.label.partition(", ")[0])
    keeps = press.label.lower().startswith("keep ") and press.target.dialog and press.previous.label_verb in ENDING
    is_a_refusal = keeps or (reading.sense is Sense.CANCEL and reading.is_plain)
    return bool(is_a_refusal) and press.role in ("AXButton", "AXLink", "")


def _in_one_form(field: Action, cancel: Action) -> bool:
    in_a_document = field.role == "AXTextArea" and not field.spot.is_web
    if field.verb not in FIELDS or cancel.verb is Verb.ANSWER or in_a_document:
        return False
    return NO_TARGET in (field.target, cancel.target) or field.target.dialog == cancel.target.dialog


def _previews(click: Action, cancel: Action) -> bool:
    """A button of the same form that only shows what would be saved."""
    is_of_the_form = click.form and cancel.form and click.spot.title == cancel.spot.title
    return bool(is_of_the_form) and click.sense is Sense.LOOK and not click.messages


@rule(ANY, {Verb.CLICK})
def drop_left_form(press: Action, leave: Action) -> None:
    """The browser asked, and the person left the page with what they had entered."""
    if leaves_unsaved(leave.target):
        if press.verb in PRESSES and not press.label_verb:
            press.arrival = press.arrival or leave.arrival
        entries = takewhile(lambda one: one.verb in FIELDS or one is press, before(leave))
        drop(Omission.ABANDONED, leave, *[one for one in entries if one.verb in FIELDS])


def _opened(click: Action, cancel: Action, *, at_once: bool) -> bool:
    """Whether the click opened what was cancelled, and did not save a form."""
    verb = click.label_verb
    saved = verb == "save" or (click.previous.verb in FIELDS and verb not in ("", "add", "delete", "remove"))
    saved |= click.sense is Sense.AGREE and click.previous.verb in FIELDS and not click.arrival
    saved |= declines_to_save(cancel.label) and verb not in ("", "close")
    # A dialog that is dismissed after one of its own buttons keeps what that button did.
    question = (cancel.label or "?") if cancel.verb is Verb.ANSWER else cancel.target.dialog
    asked = at_once and question not in ("", click.target.dialog)
    may_open = not saved and (at_once or not verb or verb in OPENERS)
    # A list may hold commands, and then its question follows at once.
    is_a_command = click.verb in CLICKS or (click.verb is Verb.CHOOSE and cancel.verb is Verb.ANSWER)
    opens = is_a_command or (click.verb is Verb.KEYS and (asked or click.arrival == cancel.spot))
    return opens and not click.messages and bool(asked or may_open)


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
        last.times, last.clicks = last.times * last.clicks + again.clicks, 1
        join(last, again)
