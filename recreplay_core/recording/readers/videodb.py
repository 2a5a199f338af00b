"""VideoDB open-record-replay: clicks and finished typing, with the lead-in and trim in a side file."""

from difflib import SequenceMatcher
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from recreplay_core.recording.jsonfiles import decoder, read_lines, read_optional
from recreplay_core.recording.model import Element, Event, Kind, Recording
from recreplay_core.recording.source import Source
from recreplay_core.recording.times import Milliseconds
from recreplay_core.recording.trim import keep_between
from recreplay_core.recording.wire import Coordinate

NAME = "VideoDB open-record-replay"
_KINDS = {"click": Kind.CLICK, "type": Kind.TEXT, "select": Kind.SELECTION}
_LONGEST_COMPARED, _LEAST_LIKENESS = 200, 0.5
_ROLES = {"AXCheckbox": "AXCheckBox", "AXUnknown": ""}


class _Metadata(Struct):
    skill_name: str | None = None
    recording_start_epoch_ms: Milliseconds | None = None
    recording_end_epoch_ms: Milliseconds | None = None
    effective_recording_start_epoch_ms: Milliseconds | None = None
    effective_recording_end_epoch_ms: Milliseconds | None = None
    lead_in_seconds: float | None = None
    trim_end_seconds: float | None = None


class _Target(Struct):
    type: str | None = None
    role: str | None = None
    label: str | None = None
    automation_id: str | None = None
    help_text: str | None = None
    foreground_window: str | None = None


class _Position(Struct):
    x: Coordinate
    y: Coordinate


class _Surface(Struct):
    app_name: str | None = None
    window_title: str | None = None


class _Line(Struct):
    event: str
    ts: Milliseconds | None = None
    action: str | None = None
    target: _Target | None = None
    position: _Position | None = None
    value: str | int | float | None = None
    surface: _Surface | None = None


def recognises(source: Source) -> bool:
    return source.has_keys("event", "ts")


def read(source: Source) -> Recording:
    metadata = read_optional(source.folder / "metadata.json", _Metadata)
    recording = Recording(source.name, [], "videodb", source.folder, hint=metadata.skill_name or "")
    lines = read_lines(source.file, decoder(_Line), recording.warnings)
    recording.events = [_event(number, line) for number, line in enumerate(lines, 1)]
    _mend_fields(recording.events)
    start, end = metadata.effective_recording_start_epoch_ms, metadata.effective_recording_end_epoch_ms
    if start is None and metadata.recording_start_epoch_ms:
        start = metadata.recording_start_epoch_ms + 1000 * (metadata.lead_in_seconds or 0)
    if end is None and metadata.recording_end_epoch_ms:
        end = metadata.recording_end_epoch_ms - 1000 * (metadata.trim_end_seconds or 0)
    recording.started_at, recording.ended_at = start and start / 1000, end and end / 1000
    keep_between(recording, recording.started_at or -inf, recording.ended_at or inf)
    return recording


def _event(number: int, line: _Line) -> Event:
    time = None if line.ts is None else line.ts / 1000
    if line.event != "action" or line.action not in _KINDS:
        return Event(number, Kind.ERROR if line.event == "error" else f"videodb.{line.action or line.event}", time)
    target, surface = line.target or _Target(), line.surface or _Surface()
    window = surface.window_title or target.foreground_window or ""
    event = Event(number, _KINDS[line.action], time, surface.app_name or "", window)
    role, label, value = target.role or target.type or "", target.label or "", "" if line.value is None else line.value
    # Windows makes up a label from the position, and macOS gives the window's name when it finds no control.
    made_up = label if label.startswith("element_at_") else ""
    if role == "AXButton" and label and label == window:
        role = "AXWindow"
    event.target = Element(
        role=_ROLES.get(role, role),
        title="" if made_up else label,
        description=target.help_text or "",
        identifier=target.automation_id or made_up,
        value=str(value) if event.kind == Kind.TEXT else None,
    )
    if event.kind == Kind.SELECTION:
        event.items = (Element("AXMenuItem", title=str(value)),)
    if line.position:
        event.position = round(line.position.x), round(line.position.y)
    return event


def _mend_fields(events: list[Event]) -> None:
    """The recorder labels a field by its old value, and credits typing after Tab to the field clicked before."""
    holder_of: dict[str, Element] = {}
    previous: Element | None = None
    for event in events:
        told = event.target if event.kind == Kind.TEXT else None
        if told and told.value:
            if holder := holder_of.get(told.title):
                event.target = replace(holder, value=told.value)
            elif previous and previous.title == told.title and not _corrects(previous.value or "", told.value):
                event.target = Element(told.role, identifier=f"element_at_tab_{event.number}", value=told.value)
            holder_of[told.value] = event.target or told
        previous = told


def _corrects(old: str, new: str) -> bool:
    """Whether the new value is so like the old that both were typed in one field."""
    return SequenceMatcher(None, old[:_LONGEST_COMPARED], new[:_LONGEST_COMPARED]).ratio() >= _LEAST_LIKENESS
