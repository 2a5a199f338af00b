"""What must hold after a step: what the demonstration showed, and what the recording asserts."""

from collections.abc import Iterable

from recreplay_core.patterns import regex
from recreplay_core.recording import Event
from recreplay_core.recording.labels import label_of
from recreplay_core.recording.model import Expectation, Tone
from recreplay_core.recording.roles import role_of
from recreplay_core.skills.model import ANY_TEXT, Shown, Step
from recreplay_core.skills.placeholders import names_in
from recreplay_core.skills.planning.addresses import address_of, steady_path
from recreplay_core.skills.planning.scope import Scope
from recreplay_core.task.model import Action
from recreplay_core.task.places import spot_at
from recreplay_core.text import one_line

_LONGEST_MESSAGE = 200
_QUOTATION = regex(r'(?<=[“«])[^”»]*(?=[”»])|(?<= ")[^"]*(?=")')
"""What a message quotes is the record, whether or not an input names it."""
_ROUNDS_COMPARED = 3


def shown_after(rounds: list[Action], records: Iterable[str], scope: Scope) -> Shown:
    """Only what each round showed alike: the next record's page may be anything."""
    seen = [_shown(action, records, scope).model_dump() for action in rounds[:_ROUNDS_COMPARED]]
    return Shown(**{key: text for key, text in seen[0].items() if all(one[key] == text for one in seen)})


def require(step: Step, assertion: Event, scope: Scope) -> None:
    """Makes `step` hold the assertion, with this run's values in place of the recorded ones."""
    step.expectation = assertion.expectation or Expectation.VISIBLE
    if step.expectation is Expectation.URL and "://" in assertion.text:
        step.value = address_of([spot_at("", "", assertion.text)], scope)
    else:
        step.value = scope.known(assertion.text) or scope.recall(assertion.text)
    if element := assertion.target:
        target, label = step.target, label_of(element)
        target.role, target.label = role_of(element), scope.known(label) or scope.recall(label)
        if not names_in(target.label):
            target.identifier = element.identifier
            target.selectors = [text for text in element.selectors if not scope.holds_a_value(text)]


def _shown(action: Action, records: Iterable[str], scope: Scope) -> Shown:
    said = [event.text for event in action.messages if event.tone is not Tone.ERROR]
    message = _QUOTATION.sub(ANY_TEXT, one_line(said[-1], _LONGEST_MESSAGE)) if said else ""
    shown = Shown(message=_unless_blank(scope.steady_part(message, records)))
    if (page := action.arrival) and page.url:
        shown.path = steady_path(page.url, scope)
        # A record's own page is titled by that record, in words that no input may give.
        if ANY_TEXT not in shown.path and "?" not in page.url:
            shown.title = _unless_blank(scope.steady_part(page.parts[0], records)) if page.parts else ""
    return shown


def _unless_blank(pattern: str) -> str:
    return pattern if any(map(str.isalpha, pattern)) else ""
