"""cua-driver trajectories: an agent's tool calls, one folder a turn, with labels in the saved accessibility state."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from recreplay_core.errors import InputError
from recreplay_core.recording.jsonfiles import read_document, read_optional
from recreplay_core.recording.keys import add_key_press
from recreplay_core.recording.model import Element, Event, Kind, Place, Recording
from recreplay_core.recording.roles import TEXT_ROLES
from recreplay_core.recording.source import Source
from recreplay_core.recording.times import parse_time
from recreplay_core.recording.wire import Coordinate

NAME = "cua-driver trajectory (turn-NNNNN/)"
_NODE = re.compile(r"^ *- (?:\[(\d+)\] )?(AX\w+)(.*)$", re.MULTILINE)
# Quotes are not escaped, so each part ends where the next can begin.
_NODE_PARTS = re.compile(r'(?: "(.*?)")?(?: = "(.*?)")?(?: \((.*?)\))?(?: \[(?:id=([^ \]]+))?.*\])?\s*')
_LONGEST_NODE = 2000


class _Arguments(Struct):
    pid: int | None = None
    element_index: int | None = None
    element_token: str | None = None
    x: Coordinate | None = None
    y: Coordinate | None = None
    from_x: Coordinate | None = None
    from_y: Coordinate | None = None
    button: str | None = None
    count: int | None = None
    text: str | None = None
    value: str | int | float | bool | None = None
    key: str | None = None
    keys: list[str] | None = None
    modifiers: list[str] | None = None
    name: str | None = None
    bundle_id: str | None = None
    url: str | None = None
    urls: list[str] | None = None
    path: str | list[str] | None = None


class _Action(Struct):
    tool: str
    timestamp: str | float | None = None
    result_error: bool | None = None
    pid: int | None = None


class _Call(_Action):
    arguments: _Arguments | None = None


class _State(Struct):
    tree_markdown: str | None = None


@dataclass
class _Desktop:
    """What earlier turns showed, since a turn names only a process."""

    place: Place = field(default_factory=Place)
    places: dict[int | None, Place] = field(default_factory=dict)
    focus: Element | None = None


_AFTER_A_CLICK = {"0": "1", "1": "0"}
"""A checkbox's state was saved before the click."""
_CLICKS = {"click": 1, "double_click": 2, "right_click": 1, "browser_click": 1}
_TOOLS = {*_CLICKS, "type_text", "browser_type", "set_value", "press_key", "hotkey", "drag", "invoke_menu"}
_TOOLS |= {"launch_app", "browser_navigate"}


def recognises(source: Source) -> bool:
    return not source.file.exists() and bool(turns_in(source.folder))


def read(source: Source) -> Recording:
    recording = Recording(source.name, [], "cua-driver", source.folder)
    desktop = _Desktop()
    for number, turn in enumerate(turns_in(source.folder), 1):
        event = _event(number, turn, desktop)
        recording.started_at = recording.started_at or event.time
        # A restart in the same folder numbers from 1 again and leaves the old run's last turns.
        if event.time and recording.started_at and event.time < recording.started_at - 1:
            event = Event(number, Kind.ERROR, text="turn left over from an earlier recording in this folder")
        recording.events.append(event)
    return recording


def turns_in(folder: Path) -> list[Path]:
    turns = [turn for turn in folder.glob("turn-*") if turn.name[5:].isdecimal() and turn.is_dir()]
    return sorted(turns, key=lambda turn: int(turn.name[5:]))


def _event(number: int, turn: Path, desktop: _Desktop) -> Event:
    file = turn / "action.json"
    if not file.exists():
        return Event(number, Kind.ERROR, text="interrupted turn: no action was saved")
    action = read_document(file, _Action, "Repair the file, or delete it to skip the turn.")
    try:
        event = Event(number, f"cua.{action.tool}", parse_time(action.timestamp))
    except ValueError as error:
        raise InputError(f"{file}: {error}. Correct its timestamp.") from None
    if action.result_error:
        event.kind, event.text = Kind.ERROR, f"failed turn: {action.tool}"
    elif action.tool in _TOOLS:
        arguments = read_document(file, _Call).arguments or _Arguments()
        tree = _tree(turn)
        _locate(event, desktop, action, arguments, tree)
        _act(event, desktop, action.tool, arguments, _control(arguments, tree))
    return event


def _tree(turn: Path) -> str:
    states = (read_optional(turn / f"{name}_state.json", _State) for name in ("before", "after", "app"))
    return next((state.tree_markdown for state in states if state.tree_markdown), "")


def _locate(event: Event, desktop: _Desktop, action: _Action, arguments: _Arguments, tree: str) -> None:
    pid = arguments.pid or action.pid
    place = desktop.places.get(pid, desktop.place) if pid else desktop.place
    if action.tool == "launch_app":
        place = Place(arguments.name or (arguments.bundle_id or "").rpartition(".")[2], url=(arguments.urls or [""])[0])
    elif action.tool == "browser_navigate":
        place = Place(place.app, url=arguments.url or "")
    else:
        app, window = (_first(tree, role=role).title for role in ("AXApplication", "AXWindow"))
        place = Place(app or place.app, window or place.window, place.url if app in ("", place.app) else "")
    desktop.place = desktop.places[pid] = place
    event.app, event.window, event.url = place.app, place.window, place.url


def _act(event: Event, desktop: _Desktop, tool: str, arguments: _Arguments, control: Element | None) -> None:
    event.target = control or desktop.focus
    match tool:
        case "launch_app" | "browser_navigate":
            event.kind, event.target = Kind.WINDOW, None
        case "type_text" | "browser_type":
            event.kind, event.text = Kind.TEXT, arguments.text or ""
        case "set_value" if control and control.role == "AXPopUpButton":
            event.kind, event.items = Kind.SELECTION, (Element("AXMenuItem", title=str(arguments.value or "")),)
        case "set_value":
            value = "" if arguments.value is None else str(arguments.value)
            event.kind, event.target = Kind.TEXT, replace(event.target or Element(), value=value)
        case "press_key" | "hotkey":
            *held, key = arguments.keys or [*(arguments.modifiers or []), arguments.key or ""]
            add_key_press(event, key, held)
        case "invoke_menu":
            path = [arguments.path] if isinstance(arguments.path, str) else arguments.path or [""]
            event.kind, event.target = Kind.SELECTION, Element("AXMenu", title=" > ".join(path[:-1]))
            event.items = (Element("AXMenuItem", title=path[-1]),)
        case "drag":
            event.kind, event.target, event.position = Kind.DRAG, control, _point(arguments.from_x, arguments.from_y)
        case _:
            event.kind = Kind.CONTEXT_MENU if tool == "right_click" or arguments.button == "right" else Kind.CLICK
            event.target, event.clicks = control, max(arguments.count or _CLICKS[tool], 1)
            event.position = _point(arguments.x, arguments.y)
            if control and control.role == "AXCheckBox":
                event.target = replace(control, value=_AFTER_A_CLICK.get(control.value or ""))
    in_a_field = event.target is not None and event.target.role in TEXT_ROLES and event.key != "tab"
    desktop.focus = replace(event.target, value=None) if event.target and in_a_field else None


def _point(x: float | None, y: float | None) -> tuple[int, int] | None:
    return None if x is None or y is None else (round(x), round(y))


def _control(arguments: _Arguments, tree: str) -> Element | None:
    token = (arguments.element_token or "").rpartition(":")[2]
    index = token if arguments.element_index is None else str(arguments.element_index)
    if not index:
        return None
    found = _first(tree, index=index)
    # The state was saved before the action, so a field's value there is the old one.
    return replace(found, value=None if found.role in TEXT_ROLES else found.value) if found.role else None


def _first(tree: str, *, index: str = "", role: str = "") -> Element:
    for node in _NODE.finditer(tree):
        if node[1] == index or node[2] == role:
            parts = _NODE_PARTS.fullmatch(node[3]) if len(node[3]) <= _LONGEST_NODE else None
            title, value, description, identifier = parts.groups() if parts else (None,) * 4
            return Element(node[2], "", title or "", description or "", "", identifier or "", value)
    return Element()
