"""What one event did, in the terms of a fact. An event can truly be told in several ways."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from recreplay_core.analysis import Act, Outcome
from recreplay_core.recording import Element, Event, Kind
from recreplay_core.recording.fields import state_of
from recreplay_core.recording.labels import label_of
from recreplay_core.scoring.evidence import endings
from recreplay_core.scoring.evidence.endings import AFTERMATH, ANY, DONE, FAILED, GIVEN_UP, NOT_FAILED
from recreplay_core.scoring.evidence.index import REMEMBERED
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.world import World

_PICKER_CLICKS = 6
_COPYING = frozenset({("key", "copy"), ("key", "cut"), ("click", "Copy")})
_OPENS = frozenset({"AXLink", "AXRow", "AXCell", "AXImage", "AXStaticText", "AXRadioButton", "AXGroup", ""})


class RecordedFact(Struct, frozen=True, gc=False):
    action: Act
    names: Sequence[str]
    """What its target is called. Empty if the recorder saw no name."""
    values: Sequence[str | bool] | None
    """None if the recorder did not see its value."""
    outcomes: frozenset[Outcome]

    @property
    def is_whole(self) -> bool:
        return bool(self.names) and self.values is not None


def facts_shown_by(event: Event, world: World) -> Iterable[RecordedFact]:
    """The likeliest first. Those of a long recording are not kept, and are read only as far as they are asked for."""
    if len(world.position_of) > REMEMBERED:
        return _facts_of(event, world)
    if event.number not in world.facts_shown:
        world.facts_shown[event.number] = list(_facts_of(event, world))
    return world.facts_shown[event.number]


def _facts_of(event: Event, world: World) -> Iterator[RecordedFact]:
    moment = world.moments[world.position_of[event.number]]
    if event.kind in (Kind.SHORTCUT, Kind.SUBMIT):
        keys = "+".join([*event.modifiers, event.key or "return"])
        yield RecordedFact(Act.PRESS, (), [keys], endings.of_a_click(moment, world) if moment.event is event else ANY)
    elif event.kind == Kind.TEXT and len(event.text) == 1:
        yield RecordedFact(Act.PRESS, (), [event.text], ANY)
    yield from _BY_KIND[moment.kind](moment, world) if moment.kind in _BY_KIND else ()
    if moment.kind in ("click", "toggle") and world.opens_a_file_chooser(moment):
        yield RecordedFact(Act.ATTACH, _names(event.target, moment.label), None, NOT_FAILED)
    for field in event.form:
        if field.value is not None:
            values: list[str | bool] = [field.value] if (state := state_of(field)) is None else [state, field.value]
            yield RecordedFact(Act.SET, _names(field), values, endings.of_a_click(moment, world))
    if event.app or moment.kind == "window":
        # An app may be entered before its window has a title.
        titled = moment if moment.window else world.moments[min(moment.position + 1, len(world.moments) - 1)]
        addresses = _addresses(event, world.moments[moment.view])
        yield RecordedFact(Act.OPEN, [*_window_names(moment), titled.window], addresses, NOT_FAILED)


def _typed(moment: Moment, world: World) -> Iterator[RecordedFact]:
    names, outcomes = _names(moment.event.target, moment.label), endings.of_an_entry(moment, world)
    yield RecordedFact(Act.SET, names, [moment.value], outcomes)
    if (field := moment.event.target) and not field.title:
        # With no name of its own, it may be called after what it held, its cell or what holds it.
        held = moment.before if moment.role == "AXTextField" else ""
        clicked = world.moments[moment.position - 1]
        cell = clicked.label if clicked.role in ("AXCell", "AXGroup") else ""
        around = [*filter(None, (held, cell, field.group, field.dialog, moment.window))]
        yield RecordedFact(Act.SET, around, [moment.value], outcomes)
    if world.opens_a_file_chooser(opener := world.moments[max(0, moment.view - 1)]):
        files = _file_names([moment.value])
        yield RecordedFact(Act.ATTACH, [*_names(opener.event.target, opener.label), *files], files, NOT_FAILED)
    if moment.drafts:
        yield RecordedFact(Act.SET, names, moment.drafts, GIVEN_UP)
    if moment.edit and moment.edit.pasted:
        pasted = [moment.value] if moment.copy is None else [moment.value, world.moments[moment.copy].value]
        yield RecordedFact(Act.PASTE, names and [*names, *_window_names(moment)], pasted, outcomes)
    entry = world.entry_at.get(moment.position)
    if world.after(moment, "key", "return") and not (entry and entry.saved and moment.label):
        yield RecordedFact(Act.RUN, (), [moment.value], ANY)


def _chosen(moment: Moment, world: World) -> Iterator[RecordedFact]:
    outcomes = endings.of_an_entry(moment, world)
    yield RecordedFact(Act.SET, _names(moment.event.target, moment.label), [moment.value], outcomes)
    yield RecordedFact(Act.CLICK, [moment.value], [moment.value], outcomes)
    yield RecordedFact(Act.CLICK, [moment.label], [moment.value], outcomes)


def _toggled(moment: Moment, world: World) -> Iterator[RecordedFact]:
    names, state = _names(moment.event.target, moment.label), moment.state
    outcomes = endings.of_an_entry(moment, world)
    yield RecordedFact(Act.SET, names, None if state is None else [state], outcomes)
    yield RecordedFact(Act.CLICK, names, None if state is None else [state], outcomes | DONE)


def _clicked(moment: Moment, world: World) -> Iterator[RecordedFact]:
    event = moment.event
    names, outcomes = _names(event.target, moment.label), endings.of_a_click(moment, world)
    if event.kind == Kind.DIALOG:
        answer = event.target.value if event.target and event.target.value else ""
        yield RecordedFact(Act.CLICK, [*names, event.text], [event.accepted is not False, answer], NOT_FAILED)
        yield RecordedFact(Act.SET, [*names, event.text], [answer], NOT_FAILED)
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
        yield RecordedFact(Act.SET, fields, [moment.label], NOT_FAILED)
    for later in world.moments[moment.position + 1 : moment.position + 2]:
        if later.kind == "window" or moment.role in _OPENS:
            # A save may lead to a page, but its button is not opened.
            is_a_save = moment.position in world.writes or moment.failed
            opened = [*(() if is_a_save else names), *_window_names(later)]
            yield RecordedFact(Act.OPEN, opened, _addresses(later.event, later), outcomes)


def _selected(moment: Moment, world: World) -> Iterator[RecordedFact]:
    names = [name for item in moment.event.items for name in _names(item)]
    values = [moment.value, *(label_of(item) for item in moment.event.items)]
    outcomes = GIVEN_UP if moment.position in world.signs.given_up else DONE
    yield RecordedFact(Act.CLICK, names or [moment.value], values, outcomes)
    yield RecordedFact(Act.SET, _names(moment.event.target), values, outcomes)
    following = world.moments[moment.position + 1 : moment.position + 1 + AFTERMATH]
    if any(each.kind == "copy" or (each.kind, each.label) in _COPYING for each in following):
        yield RecordedFact(Act.COPY, (), values, DONE)


def _pressed(moment: Moment, world: World) -> Iterator[RecordedFact]:
    following = world.moments[moment.position + 1 : moment.position + 2]
    if moment.label in ("copy", "cut"):
        copied = [each.value for each in following if each.kind == "copy"]
        yield RecordedFact(Act.COPY, (), copied or None, DONE)
    elif moment.label == "paste":
        # A shortcut may be recorded with no target. It goes to the field that was just clicked.
        before = world.moments[max(0, moment.position - 1)]
        target = moment.event.target or (before.event.target if before.kind == "focus" else None)
        yield RecordedFact(Act.PASTE, _names(target), None, NOT_FAILED)


def _copied(moment: Moment, world: World) -> Iterator[RecordedFact]:
    cells = moment.value.replace("\n", "\t").split("\t")
    outcomes = DONE if moment.position in world.carried else NOT_FAILED
    yield RecordedFact(Act.COPY, (), [moment.value, *cells] if moment.value else None, outcomes)


def _ran(moment: Moment, world: World) -> Iterator[RecordedFact]:
    ended = moment.event.terminal is not None and moment.event.terminal.exit_code is not None
    yield RecordedFact(Act.RUN, (), [moment.value], FAILED if moment.failed else DONE if ended else ANY)


def _dragged(moment: Moment, world: World) -> Iterator[RecordedFact]:
    end = moment.event.destination
    places = [*_names(end.target), end.window, end.app] if end and moment.value else None
    # Within one window, that window is where it came from.
    if end and places and moment.value != end.window == moment.window:
        places = [*_names(end.target)]
    # The timeline calls an unnamed destination by its role.
    if end and end.target and not label_of(end.target):
        places = [*(places or ()), end.target.role.removeprefix("AX")]
    yield RecordedFact(Act.MOVE, _names(moment.event.target, moment.label), places, endings.of_a_click(moment, world))


def _attached(moment: Moment, world: World) -> Iterator[RecordedFact]:
    files = _file_names(moment.event.files)
    yield RecordedFact(Act.ATTACH, [*_names(moment.event.target, moment.label), *files], files or None, NOT_FAILED)


def _arrived(moment: Moment, world: World) -> Iterator[RecordedFact]:
    """Where no keys are seen, entering a window after a copy is all that shows of a paste."""
    if copy := world.pastes.get(moment.position):
        values = [copy.value, *copy.value.replace("\n", "\t").split("\t")]
        yield RecordedFact(Act.PASTE, _window_names(moment), values if copy.value else None, DONE)
        yield RecordedFact(Act.SET, (), values, DONE)


_BY_KIND = {
    "typed": _typed, "chosen": _chosen, "toggle": _toggled, "click": _clicked, "focus": _clicked, "menu": _clicked,
    "selected": _selected, "key": _pressed, "copy": _copied, "command": _ran, "drag": _dragged, "attach": _attached,
    "window": _arrived,
}  # fmt: skip


def _names(element: Element | None, label: str = "") -> list[str]:
    if element is None:
        return [label] if label else []
    own = element.title, element.description, element.placeholder, element.nearby, element.cell, element.column
    return list(filter(None, (label, *own, element.name, element.identifier)))


def _file_names(paths: Iterable[str]) -> list[str]:
    return [name for path in paths for name in (path, path.replace("\\", "/").rpartition("/")[2])]


def _addresses(event: Event, window: Moment) -> list[str] | None:
    """A browser may give its address a moment after its title."""
    return list(filter(None, (event.url, window.value if window.kind == "window" else ""))) or None


def _window_names(moment: Moment) -> list[str]:
    event = moment.event
    return list(filter(None, (moment.window, event.app, moment.place, event.url)))
