"""Chrome DevTools Recorder exports: one JSON file of steps, with selectors for labels and no times."""

import re
from pathlib import Path

from msgspec import Raw
from msgspec.structs import replace

from recreplay_core.recording.jsonfiles import read_document
from recreplay_core.recording.keys import add_key_press, modifier_named
from recreplay_core.recording.model import Element, Event, Kind, Recording
from recreplay_core.recording.roles import AX_ROLES, TEXT_ROLES
from recreplay_core.recording.source import Source
from recreplay_core.recording.wire import SESSION_FILE, Wire

NAME = "Chrome DevTools Recorder (.json)"
_TAG_ROLES = {"a": "AXLink", "button": "AXButton", "select": "AXPopUpButton", "textarea": "AXTextArea"}
_ARIA_ROLE = re.compile(r"""\[role=["']?(\w+)["']?\]$""")
_INPUT_TYPE = re.compile(r"""\[type=["']?(\w+)""")
# In order of how well each names a control: a test or form name, an id, a class.
_NAMES = [
    re.compile(r"""\[(?:data-[\w-]+|name|formcontrolname)=["']?([^\]"']+)"""),
    re.compile(r"#([\w-]+)"),
    re.compile(r"\.([A-Za-z][\w-]+)"),
]


class _Navigation(Wire):
    url: str | None = None
    title: str | None = None


class _Step(Wire):
    type: str
    url: str | None = None
    selectors: tuple[str | tuple[str, ...], ...] | None = None
    value: str | int | float | None = None
    key: str | None = None
    button: str | None = None
    asserted_events: tuple[_Navigation, ...] | None = None


class _Flow(Wire):
    steps: list[_Step]
    title: str | None = None


def recognises(source: Source) -> bool:
    export = _export(source)
    return export is not None and "steps" in (keys := read_document(export, dict[str, Raw])) and "intent" not in keys


def read(source: Source) -> Recording:
    export = _export(source) or source.file
    flow = read_document(export, _Flow)
    events: list[Event] = []
    page, held, focus = _Navigation(), set[str](), None
    for number, step in enumerate(flow.steps, 1):
        arrival = next(iter(step.asserted_events or ()), None)
        if step.type == "navigate":
            page = _Navigation(arrival.url or step.url, arrival.title) if arrival else _Navigation(step.url)
        event = Event(number, f"chrome.{step.type}", None, "Google Chrome", page.title or "", page.url or "")
        modifier = modifier_named(step.key or "")
        match step.type:
            case "navigate":
                event.kind, focus = Kind.WINDOW, None
            case "click" | "doubleClick":
                event.kind = Kind.CONTEXT_MENU if step.button == "secondary" else Kind.CLICK
                event.target, event.clicks = _element(step), 2 if step.type == "doubleClick" else 1
                focus = event.target if event.target.role in {"", *TEXT_ROLES} else None
            case "change":
                focus = _add_change(event, _element(step), "" if step.value is None else str(step.value))
            case "keyDown" | "keyUp" if modifier:
                (held.add if step.type == "keyDown" else held.discard)(modifier)
            case "keyDown":
                add_key_press(event, step.key or "", sorted(held))
                event.target = _as_field(focus) if focus and event.kind == Kind.TEXT else focus
                focus = None if event.key == "tab" else event.target
        events.append(event)
        page = page if arrival is None or step.type == "navigate" else arrival
    return Recording(export.stem, events, "chrome-recorder", source.folder, hint=flow.title or "")


def _export(source: Source) -> Path | None:
    """The file that was named, or the only JSON file in the folder."""
    if source.file.exists():
        return None if source.has_lines else source.file
    found = [file for file in source.folder.glob("*.json") if file.name not in (SESSION_FILE, "metadata.json")]
    return found[0] if len(found) == 1 else None


def _add_change(event: Event, control: Element, value: str) -> Element:
    if control.role == "AXPopUpButton":
        event.kind, event.target, event.items = Kind.SELECTION, control, (Element("AXMenuItem", title=value),)
        return control
    event.kind, event.target = Kind.TEXT, replace(_as_field(control), value=value)
    return _as_field(control)


def _as_field(control: Element) -> Element:
    return control if control.role else replace(control, role="AXTextField")


def _element(step: _Step) -> Element:
    paths = [(path,) if isinstance(path, str) else path for path in step.selectors or () if path]
    by_type: dict[str, tuple[str, ...]] = {}
    for path in paths:
        kind, slash, _ = path[-1].partition("/")
        prefix = kind if slash and kind in ("aria", "text", "xpath", "pierce") else "css"
        by_type.setdefault(prefix, tuple(part.removeprefix(f"{prefix}/") for part in path))
    aria, css = by_type.get("aria", ("",)), " ".join(by_type.get("css") or by_type.get("pierce", ()))
    # An icon has no name of its own, but the button that holds it has.
    named = next((part for part in reversed(aria) if _ARIA_ROLE.sub("", part)), aria[-1])
    # A field's text selector is whatever was typed in it.
    shown = "" if step.type == "change" else by_type.get("text", ("",))[-1]
    last = css.rpartition(">")[2].strip() if css.endswith("]") else css.rpartition(" ")[2]
    input_type = found[1] if (found := _INPUT_TYPE.search(last)) else ""
    aria_role = found[1] if (found := _ARIA_ROLE.search(named)) else {"submit": "button"}.get(input_type, input_type)
    tag = re.split(r"\W", last or by_type.get("xpath", ("",))[-1].rpartition("/")[2])[0]
    return Element(
        role=_TAG_ROLES.get(tag, "") if tag == "select" else AX_ROLES.get(aria_role) or _TAG_ROLES.get(tag, ""),
        subrole="AXSecureTextField" if input_type == "password" else "",
        title=_ARIA_ROLE.sub("", named) or shown,
        identifier=_identifier(css, last),
    )


def _identifier(css: str, last: str) -> str:
    for pattern in _NAMES:
        if found := pattern.search(last):
            return found[1]
    # Failing that, the component that holds the control; a bare path only tells controls apart.
    component = re.match(r"(?:app-)?([a-z]+(?:-[a-z]+)*) ([a-z]+)$", css) if "-" in css else None
    return component[1] if component else css and f"element_at_{css}"
