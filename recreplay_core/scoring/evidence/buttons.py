"""What a click may do to a form, judged by its role and label."""

from recreplay_core.recording.labels import leaves_a_question
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.language.verbs import GRAVE_KINDS

_LONGEST_BUTTON = 5
_TELLS = frozenset({"send", "notify", "email"})
_NOT_BUTTONS = frozenset(
    {"AXLink", "AXRadioButton", "AXRow", "AXCell", "AXHeading", "AXWindow", "AXTab", "AXTabButton"}
)


def is_button(press: Moment) -> bool:
    # The target of a shortcut is only what had the focus.
    return press.kind == "key" or (press.role not in _NOT_BUTTONS and _reads_as_a_command(press))


def is_cancel(press: Moment) -> bool:
    label = phrase(press.label)
    return "back out" in label.senses and len(label.specific) <= 1 + ("save sign" in label.senses) and is_button(press)


def _reads_as_a_command(click: Moment) -> bool:
    """A long label is a record's, unless it is a button's and begins with its verb."""
    words = click.label.split()
    return len(words) <= _LONGEST_BUTTON or (click.role == "AXButton" and "commit" in phrase(words[0]).senses)


def ends_a_form(click: Moment, *, follows_an_entry: bool) -> bool:
    senses = phrase(click.label).senses
    saves = not senses.isdisjoint({"save sign", "commit"}) and "search sign" not in senses
    is_grave = click.role == "AXButton" and "back out" not in senses and not senses.isdisjoint(GRAVE_KINDS)
    if follows_an_entry:
        return saves or is_grave or "confirm" in senses
    return saves or (is_grave and click.answers_a_dialog)


def follows_up(answer: Moment, press: Moment) -> bool:
    """Whether its dialog came once the press was done: on the next page, or to offer that someone is told."""
    pressed = phrase(press.label).senses
    is_on_the_next_page = "save" in pressed and answer.event.url != press.event.url
    offers_to_tell = "notify" in phrase(answer.dialog.partition(" ")[0]).senses and pressed.isdisjoint(_TELLS)
    return bool(answer.dialog) and (is_on_the_next_page or offers_to_tell)


def shuts_its_question(answer: Moment, press: Moment, following: list[Moment]) -> bool:
    stays = all(each.event.url == press.event.url for each in (answer, *following))
    return stays and leaves_a_question(answer.label, answer.dialog, press.label)


def may_be_a_suggestion(click: Moment) -> bool:
    is_a_sheets_cell = bool(click.event.target and click.event.target.cell)
    return bool(click.label) and click.role not in ("AXButton", "AXRadioButton") and not is_a_sheets_cell
