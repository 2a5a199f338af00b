"""Rules that leave out what Cancel, or a refusal to save, took back."""

from itertools import islice, takewhile
from pathlib import PureWindowsPath

from recreplay_core.patterns import regex
from recreplay_core.recording.labels import declines_to_save, gives_up_edits, leaves_a_question, leaves_unsaved
from recreplay_core.task.controls import ELLIPSES, ENDING, OPENERS, Sense, reading_of, senses_in
from recreplay_core.task.file_saves import asks_for_a_name
from recreplay_core.task.model import ANY, CLICKS, FIELDS, NO_TARGET, PRESSES, Action, Omission, Verb
from recreplay_core.task.places import WRITTEN_IN, Spot
from recreplay_core.task.slips import ends_a_cell
from recreplay_core.task.subjects import is_of_settings
from recreplay_core.task.trail import after, before, drop, rule

_MOST_LOOKED_AT = 40
_PARTS_OF_A_FORM = {"AXTab", "AXTabButton", "AXRadioButton", "AXTextField", "AXPopUpButton", "AXComboBox"}
_LEAVING = {Sense.CANCEL, Sense.BACK, Sense.LOOK, Sense.PLACE}
_CLOSES = regex(r"(?i)(?:close|quit|exit)(?: button| tab| window)?|beenden|schließen|fermer|quitter|\w+\+f4")
_DOCUMENT_NAME = regex(r"(?:^| )[\"“„«'‘] ?([^\"“”»'’]+?) ?[\"”“»'’]|([\w-]+\.[a-z]\w{1,8})\b")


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
    # The focus on Cancel shows that a question was open.
    if cancel.value == "escape" and not is_a_cancel(cancel):
        if last.verb is Verb.CONTEXT or last.role in ("AXMenuBarItem", "AXMenu"):
            return drop(Omission.ABANDONED, last, cancel)
        if last.verb is Verb.ENTER and last.target.cell and last.target.cell == cancel.target.cell:
            return drop(Omission.ABANDONED, last, cancel)
        if last.label_verb in ENDING and last.verb in CLICKS and not (last.messages or last.arrival):
            # It may have shut a question that the recording does not show.
            last.is_inferred = True
        # Escape also closes a list of suggestions, and it takes nothing out of a text area.
        goes_on = cancel.next.verb in (*FIELDS, Verb.SUBMIT) or cancel.next.label_verb
        if goes_on or last.verb not in FIELDS or last.role == "AXTextArea":
            return drop(Omission.NO_EFFECT, cancel)
    elif not (is_a_cancel(cancel) or _shuts_its_question(last, cancel)):
        return None
    fields = list(takewhile(lambda field: _in_one_form(field, cancel), before(cancel)))
    drop(Omission.ABANDONED, *fields)
    if rest := _rest_of_the_form(cancel):
        if not (cancel.arrival or cancel.target.dialog or cancel.form):
            # It may have closed the form or only a part of it, so it stays as a step.
            return None
        drop(Omission.ABANDONED, *rest)
        fields += rest
    opener = cancel.previous
    if opener.label_verb == "remove" and opener.landing == cancel.spot != cancel.landing and not opener.messages:
        # It may have removed a line from the form alone.
        opener.is_inferred = True
    if _opened(opener, cancel, at_once=not fields):
        drop(Omission.ABANDONED, opener)
        if _closes_the_file_dialog(opener, cancel):
            drop(Omission.ABANDONED, *list(takewhile(lambda one: one.landing == opener.spot, before(cancel))))
        if not fields and cancel.label.lower().startswith("discard"):
            # It confirmed that the draft before it is to go.
            drop(Omission.ABANDONED, *list(takewhile(lambda one: one.verb is Verb.ENTER, before(cancel))))
        # After a declined confirmation, a list may or may not have kept its ticks.
        for field in takewhile(lambda one: one.verb in FIELDS and not fields, before(cancel)):
            field.is_inferred = field.verb is Verb.TOGGLE and cancel.next.verb in FIELDS
    return drop(Omission.ABANDONED, cancel)


def _shuts_its_question(command: Action, press: Action) -> bool:
    has_moved_on = command.opened_a_page or press.opened_a_page
    return not (command.messages or has_moved_on) and leaves_a_question(press.label, press.target.dialog, command.label)


def _closes_the_file_dialog(sent: Action, cancel: Action) -> bool:
    """Cancel among a file's options does. A question that leads back to the document may have followed the save."""
    is_elsewhere = cancel.arrival not in (None, sent.spot)
    return asks_for_a_name(sent.spot) and is_elsewhere and "?" not in cancel.target.dialog


def is_a_cancel(press: Action) -> bool:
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


def _rest_of_the_form(cancel: Action) -> list[Action]:
    """Where the work ends with Cancel, the earlier fields too: those before a tab, a picker or a preview."""
    if cancel.verb is not Verb.CLICK or cancel.next.spot == cancel.spot == cancel.landing:
        return []
    if cancel.spot.is_web and is_of_settings(cancel.spot):
        return []  # Its fields may save themselves.
    earlier = (one for one in islice(before(cancel), _MOST_LOOKED_AT) if one.spot.app == cancel.spot.app)
    stay = list(takewhile(lambda one: _sends_nothing(one, cancel), earlier))
    while stay and stay[-1].verb not in FIELDS:
        stay.pop()
    return stay


def _sends_nothing(action: Action, cancel: Action) -> bool:
    if action.spot.title != cancel.spot.title or action.landing.title != cancel.spot.title or action.messages:
        return False
    if action.verb in FIELDS:
        return _in_one_form(action, cancel)
    only_shows = action.role in _PARTS_OF_A_FORM or action.sense in (Sense.LOOK, Sense.PLACE)
    return action.verb is Verb.VISIT or (action.verb is Verb.CLICK and only_shows and not action.label_verb)


@rule(ANY, {Verb.CLICK})
def drop_left_form(press: Action, leave: Action) -> None:
    """The browser asked, and the person left the page with what they had entered."""
    # Some pages ask even when their form is sent.
    is_a_command = press.label_verb or (press.role == "AXButton" and press.sense not in _LEAVING)
    may_send = is_a_command or press.verb is Verb.SUBMIT
    if leaves_unsaved(leave.target) and not (may_send and press.verb in PRESSES):
        if press.verb in PRESSES:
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
    is_another_dialog = question not in ("", click.target.dialog)
    # A dialog with fields and another subject may follow a change that is already made.
    is_about_it = bool(verb) and verb in question.lower() and not saved
    # A question about a save comes before the next page, and not on it.
    is_over = saved and click.opened_a_page and click.landing.url != click.spot.url
    # An offer to tell someone follows what there is to tell of.
    is_over |= question.lower().startswith("notify ") and verb not in ("", "send", "notify", "email")
    asked = click.label.endswith(ELLIPSES) or (is_another_dialog and (at_once or is_about_it) and not is_over)
    may_open = not (saved or is_over) and (at_once or not verb or verb in OPENERS)
    # A list may hold commands, and then its question follows at once.
    is_a_command = click.verb in CLICKS or (click.verb is Verb.CHOOSE and cancel.verb is Verb.ANSWER)
    deletes = asked and click.value.endswith(("delete", "backspace"))
    if asked and click.verb is Verb.SUBMIT and asks_for_a_name(click.spot):
        is_a_command = cancel.landing == click.spot or _closes_the_file_dialog(click, cancel)
    elif asked and click.verb is Verb.DRAG:
        is_a_command = click.label != "" and click.label in question
    opens = is_a_command or (click.verb is Verb.KEYS and (deletes or click.arrival == cancel.spot))
    return opens and not click.messages and bool(asked or may_open)


RULES = (drop_discarded_edits, drop_abandoned, drop_left_form)
