"""What one event did, in the terms of a fact. An event can truly be told in several ways."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from recreplay_core.analysis import Act, Outcome
from recreplay_core.recording import Element, Event, Kind
from recreplay_core.recording.labels import is_file_input, label_of
from recreplay_core.scoring.evidence.moments import BOX_STATES, Moment
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.evidence.writes import tells_of_success

_DONE, _FAILED = frozenset({Outcome.DONE}), frozenset({Outcome.FAILED})
_ANY = frozenset(Outcome)
_GIVEN_UP = _ANY - _DONE
_PICKER_CLICKS = 6
_AFTERMATH = 3
_COPYING = frozenset({("key", "copy"), ("key", "cut"), ("click", "Copy")})
_OPENS = frozenset({"AXLink", "AXRow", "AXCell", "AXImage", "AXStaticText", "AXRadioButton", "AXGroup", ""})


class RecordedFact(Struct, frozen=True, gc=False):
    action: Act
    names: Sequence[str]
    """What its target is called. Empty if the recorder saw no name."""
    values: Sequence[str | bool] | None
    """None if the recorder did not see its value."""
    outcomes: frozenset[Outcome]


def facts_shown_by(event: Event, world: World) -> Iterator[RecordedFact]:
    moment = world.moments[world.position_of[event.number]]
    if event.kind in (Kind.SHORTCUT, Kind.SUBMIT):
        keys = "+".join([*event.modifiers, event.key or "return"])
        yield RecordedFact(
            Act.PRESS, (), [keys], _outcomes_of_a_click(moment, world) if moment.event is event else _ANY
        )
    elif event.kind == Kind.TEXT and len(event.text) == 1:
        yield RecordedFact(Act.PRESS, (), [event.text], _ANY)
    yield from _BY_KIND[moment.kind](moment, world) if moment.kind in _BY_KIND else ()
    for field in event.form:
        if field.value is not None:
            values = [BOX_STATES.get(field.value, field.value), field.value]
            yield RecordedFact(Act.SET, _names(field), values, _outcomes_of_a_click(moment, world))
    if event.app or moment.kind == "window":
        # An app may be entered before its window has a title.
        titled = moment if moment.window else world.moments[min(moment.position + 1, len(world.moments) - 1)]
        yield RecordedFact(
            Act.OPEN,
            [*_window_names(moment), titled.window],
            [event.url, moment.value] if event.url else None,
            _ANY - _FAILED,
        )


def _typed(moment: Moment, world: World) -> Iterator[RecordedFact]:
    names, outcomes = _names(moment.event.target, moment.label), _outcomes_of_an_entry(moment, world)
    yield RecordedFact(Act.SET, names, [moment.value], outcomes)
    if moment.drafts:
        yield RecordedFact(Act.SET, names, moment.drafts, _GIVEN_UP)
    if moment.edit and moment.edit.pasted:
        pasted = [moment.value] if moment.copy is None else [moment.value, world.moments[moment.copy].value]
        yield RecordedFact(Act.PASTE, names and [*names, *_window_names(moment)], pasted, outcomes)
    entry = world.entry_at.get(moment.position)
    if world.after(moment, "key", "return") and not (entry and entry.saved and moment.label):
        yield RecordedFact(Act.RUN, (), [moment.value], _ANY)


def _chosen(moment: Moment, world: World) -> Iterator[RecordedFact]:
    outcomes = _outcomes_of_an_entry(moment, world)
    yield RecordedFact(Act.SET, _names(moment.event.target, moment.label), [moment.value], outcomes)
    yield RecordedFact(Act.CLICK, [moment.value], [moment.value], outcomes)
    yield RecordedFact(Act.CLICK, [moment.label], [moment.value], outcomes)


def _toggled(moment: Moment, world: World) -> Iterator[RecordedFact]:
    names, state = _names(moment.event.target, moment.label), moment.state
    outcomes = _outcomes_of_an_entry(moment, world)
    yield RecordedFact(Act.SET, names, None if state is None else [state], outcomes)
    yield RecordedFact(Act.CLICK, names, None if state is None else [state], outcomes | _DONE)


def _clicked(moment: Moment, world: World) -> Iterator[RecordedFact]:
    event = moment.event
    names, outcomes = _names(event.target, moment.label), _outcomes_of_a_click(moment, world)
    if event.kind == Kind.DIALOG:
        answer = event.target.value if event.target and event.target.value else ""
        yield RecordedFact(Act.CLICK, [*names, event.text], [event.accepted is not False, answer], _ANY - _FAILED)
        yield RecordedFact(Act.SET, [*names, event.text], [answer], _ANY - _FAILED)
        return
    yield RecordedFact(Act.CLICK, names, [moment.label, moment.value, True], outcomes)
    if moment.role == "AXRadioButton":
        yield RecordedFact(Act.SET, names, [moment.state is not False, moment.label], outcomes)
        yield RecordedFact(
            Act.SET, [event.target.group] if event.target and event.target.group else (), [moment.label], outcomes
        )
    elif moment.kind == "click" and moment.role not in ("AXButton", "AXLink"):
        # It may be a box that the recorder gave no role.
        yield RecordedFact(Act.SET, names, None, outcomes)
    if moment.kind == "click" and moment.role != "AXRadioButton" and moment.position not in world.writes:
        # The field of a suggestion or a day is one that was used just before.
        earlier = world.moments[max(0, moment.position - _PICKER_CLICKS) : moment.position]
        fields = [name for each in earlier for name in _names(each.event.target, each.label)]
        yield RecordedFact(Act.SET, fields, [moment.label], _ANY - _FAILED)
    if is_file_input(event.target):
        yield RecordedFact(Act.ATTACH, names, None, _ANY - _FAILED)
    for later in world.moments[moment.position + 1 : moment.position + 2]:
        if later.kind == "window" or moment.role in _OPENS:
            # A save may lead to a page, but its button is not opened.
            opened = [*(() if moment.position in world.writes else names), *_window_names(later)]
            yield RecordedFact(Act.OPEN, opened, [later.value] if later.event.url else None, outcomes)


def _selected(moment: Moment, world: World) -> Iterator[RecordedFact]:
    names = [name for item in moment.event.items for name in _names(item)]
    values = [moment.value, *(label_of(item) for item in moment.event.items)]
    outcomes = _GIVEN_UP if moment.position in world.signs.given_up else _DONE
    yield RecordedFact(Act.CLICK, names or [moment.value], values, outcomes)
    yield RecordedFact(Act.SET, _names(moment.event.target), values, outcomes)
    following = world.moments[moment.position + 1 : moment.position + 1 + _AFTERMATH]
    if any(each.kind == "copy" or (each.kind, each.label) in _COPYING for each in following):
        yield RecordedFact(Act.COPY, (), values, _DONE)


def _pressed(moment: Moment, world: World) -> Iterator[RecordedFact]:
    following = world.moments[moment.position + 1 : moment.position + 2]
    if moment.label in ("copy", "cut"):
        copied = [each.value for each in following if each.kind == "copy"]
        yield RecordedFact(Act.COPY, (), copied or None, _DONE)
    elif moment.label == "paste":
        yield RecordedFact(Act.PASTE, _names(moment.event.target), None, _ANY - _FAILED)


def _copied(moment: Moment, world: World) -> Iterator[RecordedFact]:
    cells = moment.value.replace("\n", "\t").split("\t")
    outcomes = _DONE if moment.position in world.carried else _ANY - _FAILED
    yield RecordedFact(Act.COPY, (), [moment.value, *cells] if moment.value else None, outcomes)


def _ran(moment: Moment, world: World) -> Iterator[RecordedFact]:
    ended = moment.event.terminal is not None and moment.event.terminal.exit_code is not None
    yield RecordedFact(Act.RUN, (), [moment.value], _FAILED if moment.failed else _DONE if ended else _ANY)


def _dragged(moment: Moment, world: World) -> Iterator[RecordedFact]:
    end = moment.event.destination
    places = [*_names(end.target), end.window, end.app] if end and moment.value else None
    # Within one window, that window is where it came from.
    if end and places and moment.value != end.window == moment.window:
        places = [*_names(end.target)]
    yield RecordedFact(Act.MOVE, _names(moment.event.target, moment.label), places, _outcomes_of_a_click(moment, world))


def _attached(moment: Moment, world: World) -> Iterator[RecordedFact]:
    files = [name for path in moment.event.files for name in (path, path.replace("\\", "/").rpartition("/")[2])]
    yield RecordedFact(Act.ATTACH, [*_names(moment.event.target, moment.label), *files], files or None, _ANY - _FAILED)


def _arrived(moment: Moment, world: World) -> Iterator[RecordedFact]:
    """Where no keys are seen, entering a window after a copy is all that shows of a paste."""
    if copy := world.pastes.get(moment.position):
        values = [copy.value, *copy.value.replace("\n", "\t").split("\t")]
        yield RecordedFact(Act.PASTE, _window_names(moment), values if copy.value else None, _DONE)
        yield RecordedFact(Act.SET, (), values, _DONE)


_BY_KIND = {
    "typed": _typed, "chosen": _chosen, "toggle": _toggled, "click": _clicked, "focus": _clicked, "menu": _clicked,
    "selected": _selected, "key": _pressed, "copy": _copied, "command": _ran, "drag": _dragged, "attach": _attached,
    "window": _arrived,
}  # fmt: skip


def _outcomes_of_an_entry(moment: Moment, world: World) -> frozenset[Outcome]:
    entry = world.entry_at.get(moment.position)
    if entry is None or (entry.fate == "unsure" and not entry.saved):
        return _ANY
    if entry.fate == "abandoned":
        return _GIVEN_UP
    if world.failures and not world.failures.isdisjoint(world.episode(moment.position)):
        return _DONE | _FAILED
    return _DONE if entry.saved or not world.signs.take_backs else _ANY - _FAILED


def _outcomes_of_a_click(moment: Moment, world: World) -> frozenset[Outcome]:
    if moment.failed:
        return _FAILED
    if moment.position in world.called_off:
        return _GIVEN_UP
    later = world.moments[moment.position + 1 : moment.position + 1 + _AFTERMATH]
    if any(map(_may_be_a_refusal, later)):
        return _ANY
    # Undo or Cancel may take a click back.
    takes_back = world.signs.take_backs
    is_taken_back = any(each.position in takes_back for each in later)
    return _ANY - _FAILED if is_taken_back or (takes_back and moment.position not in world.writes) else _DONE


def _may_be_a_refusal(moment: Moment) -> bool:
    """A message that the app did not mark as an error may still be one, unless it speaks of success."""
    if moment.kind != "message" or moment.is_error:
        return moment.is_error
    return not tells_of_success(moment)


def _names(element: Element | None, label: str = "") -> list[str]:
    if element is None:
        return [label] if label else []
    own = element.title, element.description, element.placeholder, element.nearby, element.cell, element.column
    return list(filter(None, (label, *own, element.name, element.identifier)))


def _window_names(moment: Moment) -> list[str]:
    event = moment.event
    return list(filter(None, (moment.window, event.app, moment.place, event.url)))
