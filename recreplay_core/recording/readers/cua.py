"""cua-driver trajectories: an agent's tool calls, one folder a turn, with labels in the saved accessibility state."""

from dataclasses import dataclass, field
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from recreplay_core.errors import InputError
from recreplay_core.recording.jsonfiles import read_document, read_optional
from recreplay_core.recording.keys import add_key_press, modifier_named
from recreplay_core.recording.model import Element, Event, Kind, Place, Recording
from recreplay_core.recording.readers.cua_tree import Node, parse_tree
from recreplay_core.recording.roles import FILE_INPUT, TEXT_ROLES
from recreplay_core.recording.source import Source
from recreplay_core.recording.times import parse_time
from recreplay_core.recording.wire import Coordinate

NAME = "cua-driver trajectory (turn-NNNNN/)"
_CLICKS = {"click": 1, "double_click": 2, "right_click": 1, "browser_click": 1, "browser_download": 1}
_TOOLS = {
    *_CLICKS, "type_text", "browser_type", "set_value", "press_key", "hotkey", "drag", "mouse_drag", "invoke_menu",
    "launch_app", "browser_navigate", "browser_select", "browser_pointer", "browser_set_input_files", "browser_dialog",
}  # fmt: skip
_OPAQUE_TOOLS = {"run_steps", "run_script", "page", "mouse_button_down", "parallel_mouse_drag"}
"""They can change anything, and their arguments do not say what."""
_POINTER_KINDS = {"hover": Kind.HOVER, "right_click": Kind.CONTEXT_MENU, "double_click": Kind.CLICK, "drag": Kind.DRAG}
_AFTER_A_CLICK = {"0": "1", "1": "0"}
"""A checkbox's state was saved before the click."""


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
    modifier: list[str] | None = None
    action: str | None = None
    label: str | None = None
    prompt_text: str | None = None
    files: tuple[str, ...] | None = None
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
    numbers = {turn: turn.name.removeprefix("turn-") for turn in folder.glob("turn-*") if turn.is_dir()}
    return sorted((turn for turn in numbers if numbers[turn].isdecimal()), key=lambda turn: int(numbers[turn]))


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
    elif action.tool in _OPAQUE_TOOLS:
        event.kind, event.text = Kind.ERROR, f"turn whose effect is unknown: {action.tool}"
    elif action.tool in _TOOLS:
        arguments = read_document(file, _Call).arguments or _Arguments()
        before, after = _tree(turn, "before"), _tree(turn, "after") or _tree(turn, "app")
        _locate(event, desktop, action, arguments, before or after)
        _act(event, desktop, action.tool, arguments, _control(arguments, before or after))
        if event.kind == Kind.TEXT:
            _add_edit(event, before, after)
        in_a_field = event.target is not None and event.target.role in TEXT_ROLES and event.key != "tab"
        desktop.focus = replace(event.target, value=None) if event.target and in_a_field else None
    return event


def _tree(turn: Path, moment: str) -> list[Node]:
    return parse_tree(read_optional(turn / f"{moment}_state.json", _State).tree_markdown or "")


def _locate(event: Event, desktop: _Desktop, action: _Action, arguments: _Arguments, tree: list[Node]) -> None:
    pid = arguments.pid or action.pid
    # A launch names no process, so a new one is taken to be the app that was just launched.
    place = (desktop.places.get(pid) or desktop.places.pop(None, Place())) if pid else desktop.place
    if action.tool == "launch_app":
        place = Place(arguments.name or (arguments.bundle_id or "").rpartition(".")[2], url=(arguments.urls or [""])[0])
    elif action.tool == "browser_navigate":
        place = Place(place.app, url=arguments.url or "")
    else:
        titles = {node.element.role: node.element.title for node in reversed(tree)}
        app, window = titles.get("AXApplication", ""), titles.get("AXWindow", "")
        if not app and not place.app and " - " in window:
            # Trees on Linux and Windows name no app, but titles there end with it.
            app = window.rpartition(" - ")[2]
        place = Place(app or place.app, window or place.window, place.url if app in ("", place.app) else "")
    desktop.place = desktop.places[pid] = place
    event.app, event.window, event.url = place.app, place.window, place.url


def _act(event: Event, desktop: _Desktop, tool: str, arguments: _Arguments, control: Element | None) -> None:
    event.target = control or desktop.focus
    value = "" if arguments.value is None else str(arguments.value)
    match tool:
        case "launch_app" | "browser_navigate":
            event.kind, event.target = Kind.WINDOW, None
        case "type_text" | "browser_type":
            event.kind, event.text = Kind.TEXT, arguments.text or ""
        case "browser_select":
            event.kind, event.target = Kind.SELECTION, Element("AXPopUpButton")
            event.items = (Element("AXMenuItem", title=arguments.label or value),)
        case "set_value" if control and control.role == "AXPopUpButton":
            event.kind, event.items = Kind.SELECTION, (Element("AXMenuItem", title=value),)
        case "set_value":
            event.kind, event.target = Kind.TEXT, replace(event.target or Element(), value=value)
        case "press_key" | "hotkey":
            *held, key = arguments.keys or [*(arguments.modifiers or []), arguments.key or ""]
            add_key_press(event, key, held)
        case "invoke_menu":
            path = [arguments.path] if isinstance(arguments.path, str) else arguments.path or [""]
            event.kind, event.target = Kind.SELECTION, Element("AXMenu", title=" > ".join(path[:-1]))
            event.items = (Element("AXMenuItem", title=path[-1]),)
        case "drag" | "mouse_drag":
            event.kind, event.target, event.position = Kind.DRAG, control, _point(arguments.from_x, arguments.from_y)
        case "browser_set_input_files":
            event.kind, event.target, event.files = Kind.ATTACH, Element("AXButton", FILE_INPUT), arguments.files or ()
        case "browser_dialog":
            if arguments.action in ("accept", "dismiss"):
                event.kind, event.accepted = Kind.DIALOG, arguments.action == "accept"
            reply = arguments.prompt_text
            event.target = None if reply is None else Element("AXTextField", value=reply)
        case "browser_pointer":
            event.kind, event.target = _POINTER_KINDS.get(arguments.action or "", event.kind), None
            event.clicks = 2 if arguments.action == "double_click" else 1
            event.position = _point(arguments.x, arguments.y)
        case _:
            _add_click(event, tool, arguments, control)


def _add_click(event: Event, tool: str, arguments: _Arguments, control: Element | None) -> None:
    event.kind = Kind.CONTEXT_MENU if tool == "right_click" or arguments.button == "right" else Kind.CLICK
    event.target, event.clicks = control, max(arguments.count or _CLICKS[tool], 1)
    event.position = _point(arguments.x, arguments.y)
    event.modifiers = tuple(modifier_named(key) or key.lower() for key in arguments.modifier or ())
    if tool == "browser_download":
        event.target = Element("AXLink", description="Download")
    elif control and control.role == "AXCheckBox":
        event.target = replace(control, value=_AFTER_A_CLICK.get(control.value or ""))


def _add_edit(event: Event, before: list[Node], after: list[Node]) -> None:
    """The saved states show which field changed. That beats the token, whose index may be from an older tree."""
    old, new = ([node.element for node in tree if node.element.role in TEXT_ROLES] for tree in (before, after))
    pairs = zip(old, new, strict=True) if len(old) == len(new) else ()
    changed = [(was, now) for was, now in pairs if was.value != now.value]
    entered = event.text or (event.target and event.target.value) or ""
    if len(changed) == 1 and entered in (changed[0][1].value or ""):
        event.before, event.target = changed[0][0].value or "", changed[0][1]
    elif event.target and event.target.role in ("AXButton", "AXMenu", "AXMenuItem", "AXLink"):
        event.target = Element("AXTextField", value=None if event.text else event.target.value)


def _point(x: float | None, y: float | None) -> tuple[int, int] | None:
    return None if x is None or y is None else (round(x), round(y))


def _control(arguments: _Arguments, tree: list[Node]) -> Element | None:
    token = (arguments.element_token or "").rpartition(":")[2]
    index = token if arguments.element_index is None else str(arguments.element_index)
    found = next((node.element for node in tree if index and node.token == index), None)
    # The state was saved before the action, so a field's value there is the old one.
    return replace(found, value=None) if found and found.role in TEXT_ROLES else found
