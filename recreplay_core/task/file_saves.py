"""An app may ask more before it stores a file: whether to replace one, in which format, with which options."""

from collections.abc import Iterable
from itertools import islice, takewhile
from pathlib import PureWindowsPath

from recreplay_core.task.controls import ELLIPSES, verb_of_title
from recreplay_core.task.effects import KEY_VERBS
from recreplay_core.task.model import PRESSES, Action, Outcome, Verb
from recreplay_core.task.places import Spot
from recreplay_core.task.trail import after, before, having

_MOST_LOOKED_AT = 40


def saves(press: Action) -> bool:
    return press.verb in PRESSES and KEY_VERBS.get(press.value, press.label_verb) == "save"


def asks_for_a_name(spot: Spot) -> bool:
    """Whether it is the window in which a file is named."""
    is_titled_so = not spot.is_web and verb_of_title(spot.page) in ("save", "export") and "?" not in spot.title
    return is_titled_so and not spot.is_main_window


def answers_after(press: Action, later: Iterable[Action]) -> list[Action]:
    """What was done in the dialogs that a save raised. It is all part of that save."""
    answers: list[Action] = []
    if _stores_a_file(press):
        for action in islice(later, _MOST_LOOKED_AT):
            is_raised = action.spot == (answers[-1] if answers else press).landing
            if not is_raised or action.target.dialog in ("", press.target.dialog) or action.verb is Verb.ENTER:
                break
            answers.append(action)
    return answers


def mark_unfinished_saves(actions: list[Action]) -> None:
    """A file is known to be stored only once its dialogs have closed."""
    for press in filter(_stores_a_file, having(PRESSES, actions)):
        if press.outcome is not Outcome.DONE:
            continue
        answers = answers_after(press, after(press))
        last = answers[-1] if answers else press
        # A dialog may belong to another program than its document does, so leaving it for any window counts.
        later = islice(after(last), _MOST_LOOKED_AT)
        goes_on = any(one.spot.app == press.spot.app or not last.arrival for one in later)
        if (not (goes_on or last.messages) and _ends_in_a_dialog(press, last)) or _kept_its_old_name(press, last):
            press.is_inferred = True


def _stores_a_file(press: Action) -> bool:
    if press.spot.is_web or not press.presses_to_write or press.label.endswith(ELLIPSES):
        return False
    return asks_for_a_name(press.spot) or (saves(press) and not press.target.dialog)


def _ends_in_a_dialog(press: Action, last: Action) -> bool:
    window = last.landing
    if window.is_main_window or (last.arrival and last.is_return and not asks_for_a_name(window)):
        return False
    if not asks_for_a_name(press.spot):
        # The title of a new document changes when it is saved, so only a signed one tells a dialog by its lack.
        return press.spot.is_main_window
    return window == press.spot or _lacks_the_name(window, press)


def _kept_its_old_name(press: Action, last: Action) -> bool:
    """Then the OK after a Save As closed a refusal, in whatever language."""
    is_an_ok = last is not press and last.label.upper() == "OK" and last.is_return and not last.landing.is_web
    return is_an_ok and verb_of_title(press.spot.page) == "save" and _lacks_the_name(last.landing, press)


def _lacks_the_name(window: Spot, press: Action) -> bool:
    """False if no name was typed."""
    fields = takewhile(lambda one: one.spot == press.spot, islice(before(press), _MOST_LOOKED_AT))
    names = [PureWindowsPath(one.value).stem for one in fields if one.verb is Verb.ENTER]
    return bool(names) and not any(name in window.title for name in names)
