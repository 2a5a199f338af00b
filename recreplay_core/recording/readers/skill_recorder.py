"""Microsoft Skill Recorder: window, clipboard and terminal events, with terminal output and speech in side files."""

from bisect import bisect_left
from itertools import count
from pathlib import Path
from sys import intern

import msgspec

from recreplay_core.recording.jsonfiles import decoder, read_lines, read_optional
from recreplay_core.recording.model import Event, Kind, Recording, Terminal
from recreplay_core.recording.source import Source
from recreplay_core.recording.times import Milliseconds
from recreplay_core.recording.wire import SESSION_FILE, Wire
from recreplay_core.text import terminal_text

NAME = "Microsoft Skill Recorder"
_KINDS = {
    "session.start": Kind.STARTED,
    "session.stop": Kind.ENDED,
    "marker": Kind.MARKER,
    "app.activate": Kind.WINDOW,
    "app.title-change": Kind.WINDOW,
    "browser.url": Kind.WINDOW,
    "clipboard.change": Kind.CLIPBOARD,
    "terminal.command": Kind.COMMAND,
}


class _Session(Wire):
    id: str | None = None
    started_at: Milliseconds | None = None
    stopped_at: Milliseconds | None = None


class _Payload(Wire):
    app: str | None = None
    title: str | None = None
    url: str | None = None
    bundle_id: str | None = None
    note: str | None = None
    text_preview: str | None = None
    command: str | None = None
    command_id: str | None = None
    cwd: str | None = None
    exit_code: int | None = None


class _Envelope(Wire):
    type: str
    t: Milliseconds | None = None
    epoch: Milliseconds | None = None


class _Line(_Envelope):
    payload: _Payload | None = None


class _Command(Wire):
    command: str
    start_at_ms: Milliseconds
    end_at_ms: Milliseconds
    id: str | None = None
    cwd: str | None = None
    exit_code: int | None = None


class _Speech(Wire):
    at_ms: Milliseconds
    text: str


class _Narration(Wire):
    segments: tuple[_Speech, ...] = ()


_decode_line, _decode_envelope = decoder(_Line), decoder(_Envelope)
_decode_cast = msgspec.json.Decoder(dict[str, msgspec.Raw] | tuple[float, str, str]).decode
_NO_PAYLOAD = _Payload()


def recognises(source: Source) -> bool:
    return source.has_keys("type", "t") or source.has_keys("type", "epoch")


def read(source: Source) -> Recording:
    session = read_optional(source.folder / SESSION_FILE, _Session)
    recording = Recording(session.id or source.name, [], "skill-recorder", source.folder)
    events, start = recording.events, None
    commands: dict[str | None, list[Event]] = {}
    for number, line in enumerate(read_lines(source.file, _decode, recording.warnings), 1):
        if start is None:
            start = (session.started_at or 0) if line.epoch is None else line.epoch - (line.t or 0)
        # `t` comes from a monotonic clock, so it is right even where the wall clock jumped.
        at = line.epoch if line.t is None else start + line.t
        events.append(_event(number, None if at is None else at / 1000, line))
        if line.type == "terminal.command" and line.payload:
            commands.setdefault(line.payload.command_id or line.payload.command, []).append(events[-1])
    start = start or 0
    recording.started_at, recording.ended_at = start / 1000, session.stopped_at and session.stopped_at / 1000
    _add_terminal(recording, source.folder / "terminal", commands, start)
    speech = read_optional(source.folder / "narration.json", _Narration).segments
    for number, said in zip(count(len(events) + 1), speech):
        events.append(Event(number, Kind.NARRATION, (start + said.at_ms) / 1000, text=said.text.strip()))
    return recording


def _decode(text: str) -> _Line:
    try:
        return _decode_line(text)
    except msgspec.ValidationError:
        envelope = _decode_envelope(text)
        if envelope.type in _KINDS:
            raise
        return _Line(envelope.type, envelope.t, envelope.epoch)


def _event(number: int, time: float | None, line: _Line) -> Event:
    kind, payload = _KINDS.get(line.type), line.payload or _NO_PAYLOAD
    if kind == Kind.WINDOW:
        app = "" if payload.app == "unknown" else intern(payload.app or "")
        event = Event(number, kind, time, app, intern(payload.title or ""), intern(payload.url or ""))
        event.bundle = payload.bundle_id or ""
        return event
    if kind == Kind.COMMAND:
        terminal = Terminal(intern(payload.cwd or ""), payload.exit_code)
        return Event(number, kind, time, text=payload.command or "", terminal=terminal)
    if kind is None:
        return Event(number, intern(line.type), time)
    return Event(number, kind, time, text=payload.text_preview or payload.note or "")


def _add_terminal(recording: Recording, folder: Path, known: dict[str | None, list[Event]], start: float) -> None:
    index = folder / "commands.jsonl"
    if not index.exists():
        return
    commands = sorted(read_lines(index, decoder(_Command), recording.warnings), key=lambda each: each.end_at_ms)
    waiting = {key: iter(events) for key, events in known.items()}
    for command, output in zip(commands, _outputs(commands, folder / "output.cast", recording.warnings), strict=True):
        event = next(waiting.get(command.id) or waiting.get(command.command) or iter(()), None)
        if event is None:
            time = (start + command.start_at_ms) / 1000
            event = Event(len(recording.events) + 1, Kind.COMMAND, time, text=command.command)
            recording.events.append(event)
        told = event.terminal or Terminal()
        exit_code = command.exit_code if told.exit_code is None else told.exit_code
        event.terminal = Terminal(told.cwd or command.cwd or "", exit_code, output)


def _outputs(commands: list[_Command], cast: Path, warnings: list[str]) -> list[str]:
    """Ties output to commands by time, as Skill Recorder does: its byte offsets are often zero."""
    chunks: list[list[str]] = [[] for _ in commands]
    ends = [command.end_at_ms for command in commands]
    for entry in read_lines(cast, _decode_cast, warnings) if cast.exists() else ():
        if isinstance(entry, tuple) and entry[1] == "o":
            at = round(entry[0] * 1000, 3)
            owner = bisect_left(ends, at)
            if owner < len(commands) and commands[owner].start_at_ms <= at:
                chunks[owner].append(entry[2])
    return [terminal_text("".join(parts)) for parts in chunks]
