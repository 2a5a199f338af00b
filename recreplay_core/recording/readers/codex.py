"""Our own format, which is Codex Record & Replay's."""

from collections.abc import Callable
from sys import intern

import msgspec

from recreplay_core.errors import InputError
from recreplay_core.recording import wire
from recreplay_core.recording.jsonfiles import decoder, read_lines, read_optional
from recreplay_core.recording.model import KNOWN_KINDS, Element, Event, Kind, Pane, Place, Recording, Terminal, Tree
from recreplay_core.recording.source import Source
from recreplay_core.recording.times import parse_time
from recreplay_core.text import terminal_text

NAME = "recreplay or Codex Record & Replay"
_decode_envelope = decoder(wire.Envelope)
_CUT_SHORT = frozenset({"timeout", "max_duration", "error"})
_OBSERVED = frozenset({Kind.FIELD, Kind.ATTACH, Kind.MESSAGE, Kind.DIALOG, Kind.ASSERTION})


class _Session(wire.Session):
    # humblebanana/open-record-replay writes the same events, but this key in snake case.
    snake_end_reason: str | None = msgspec.field(name="end_reason", default=None)


def recognises(source: Source) -> bool:
    # A cancelled or silent recording may have no events at all.
    has_no_events = source.first_line is None and source.file.suffix == ".jsonl"
    return source.has_keys("kind") or (has_no_events and (source.has_lines or _session(source).end_reason is not None))


def read(source: Source) -> Recording:
    session = _session(source)
    recording = Recording(str(session.id or source.name), [], "codex", source.folder, hint=session.title or "")
    recording.end_reason = session.end_reason or session.snake_end_reason or ""
    where = source.folder / wire.SESSION_FILE
    if "cancel" in recording.end_reason.lower():
        raise InputError(f"{where}: this recording was cancelled (endReason), so it is not used. Record it again.")
    if isinstance(session.version, int) and session.version > wire.VERSION:
        raise InputError(f"{where}: format version {session.version} is newer than this release. Upgrade recreplay.")
    try:
        recording.started_at, recording.ended_at = parse_time(session.started_at), parse_time(session.ended_at)
    except ValueError as error:
        raise InputError(f"{where}: {error}. Correct startedAt or endedAt.") from None
    recording.events = list(read_lines(source.file, _event_decoder(source.trees), recording.warnings))
    if recording.end_reason in _CUT_SHORT or _was_never_closed(session, recording.events):
        recording.warnings.append(
            f"{source.folder}: the person did not stop this recording, so the end of the task may be missing."
        )
    return recording


def _was_never_closed(session: _Session, events: list[Event]) -> bool:
    """Only our own recorder writes a version, and it marks the end unless it is killed."""
    if session.version is None or session.ended_at is not None or not events:
        return False
    return events[0].kind == Kind.STARTED and events[-1].kind != Kind.ENDED


def _session(source: Source) -> _Session:
    is_its_own = source.file.name == wire.EVENTS_FILE
    return read_optional(source.folder / wire.SESSION_FILE, _Session) if is_its_own else _Session()


def _event_decoder(trees: bool) -> Callable[[str], Event]:
    decode = decoder(wire.EventWithTree if trees else wire.Event)
    highest = 0
    # Until a line stores its own number, numbers only rise and cannot clash.
    taken: set[int] | None = None

    def decode_event(line: str) -> Event:
        nonlocal highest, taken
        try:
            raw = decode(line)
        except msgspec.ValidationError:
            envelope = _decode_envelope(line)
            if envelope.kind in KNOWN_KINDS:
                raise
            raw = wire.Event(envelope.kind, envelope.number, envelope.timestamp)
        event = _event(raw, highest + 1 if raw.number is None else raw.number)
        if taken is None and event.number != highest + 1:
            taken = set(range(1, highest + 1))
        if taken is not None:
            if event.number in taken or event.number < 1:
                raise ValueError("its `number` is below 1 or is used by an earlier line")
            taken.add(event.number)
        if event.number > highest:
            highest = event.number
        return event

    return decode_event


def _event(raw: wire.Event, number: int) -> Event:
    kind = intern(raw.kind)
    event = Event(number, kind, parse_time(raw.timestamp))
    _locate(event, raw.app, raw.window)
    if kind not in KNOWN_KINDS:
        return event
    if raw.mouse:
        _add_mouse(event, raw.mouse)
    if raw.keyboard:
        _add_keyboard(event, raw.keyboard)
    if selection := raw.selection:
        event.target, event.text = _element(selection.target) or event.target, selection.selected_text or event.text
        event.items = _elements(selection.selected_items or [])
    elif said := raw.clipboard or raw.narration:
        event.text = said.text or ""
    elif terminal := raw.terminal:
        event.text = terminal.command
        event.terminal = Terminal(terminal.cwd or "", terminal.exit_code, terminal_text(terminal.output or ""))
    elif raw.marker:
        event.text = raw.marker.note or ""
    elif raw.screen:
        event.text, event.frame = raw.screen.text or "", raw.screen.frame or ""
    elif raw.diagnostic:
        event.text = raw.diagnostic.message or ""
    elif kind in _OBSERVED:
        _add_observation(event, raw)
    if raw.form:
        event.form = _elements(raw.form)
    if pane := raw.pane:
        event.pane = Pane(pane.tab or 0, pane.frame or (), pane.frame_selectors or (), pane.frame_url or "")
    if kind == Kind.COMMAND and not raw.terminal:
        raise ValueError("a terminal.command event needs `terminal.command`")
    if type(raw) is wire.EventWithTree and raw.ax and raw.ax.text:
        event.tree = Tree(raw.ax.mode or "", raw.ax.text)
    return event


def _add_observation(event: Event, raw: wire.Event) -> None:
    if field := raw.field:
        event.target, event.before = _element(field.target), field.before
    elif attachment := raw.attachment:
        event.target, event.files = _element(attachment.target), attachment.files or ()
    elif message := raw.message:
        event.target, event.text, event.tone = _element(message.target), message.text or "", message.tone
    elif dialog := raw.dialog:
        event.target, event.text, event.accepted = _element(dialog.target), dialog.text or "", dialog.accepted
    elif assertion := raw.assertion:
        event.target, event.text = _element(assertion.target), assertion.text or ""
        event.expectation = assertion.expects


def _locate(event: Event, app: wire.App | None, window: wire.Window | None) -> None:
    if app:
        event.app, event.secure = intern(app.name or ""), app.secure_input is True
        if app.bundle_identifier:
            event.bundle = intern(app.bundle_identifier)
    if window:
        event.window, event.url = intern(window.title or ""), intern(window.url or "")


def _add_mouse(event: Event, mouse: wire.Mouse) -> None:
    event.target, event.modifiers = _element(mouse.target), mouse.modifiers or ()
    if mouse.click_count:
        event.clicks = max(mouse.click_count, 1)
    if mouse.button == "right" and event.kind == Kind.CLICK:
        event.kind = Kind.CONTEXT_MENU
    if mouse.x is not None and mouse.y is not None:
        event.position = round(mouse.x), round(mouse.y)
    if origin := mouse.origin:
        event.target = _element(origin.element) or event.target
        _locate(event, None if event.app else origin.app, None if event.window or event.url else origin.window)
    if end := mouse.destination:
        app, window = end.app or wire.App(), end.window or wire.Window()
        event.destination = Place(app.name or "", window.title or "", window.url or "", _element(end.element))


def _add_keyboard(event: Event, keyboard: wire.Keyboard) -> None:
    event.target, event.text = _element(keyboard.target) or event.target, keyboard.text or ""
    event.before = keyboard.before
    if keyboard.key_equivalent or keyboard.modifiers:
        _add_keys(event, keyboard.key_equivalent or "", keyboard.modifiers or ())


def _add_keys(event: Event, key: str, modifiers: tuple[str, ...]) -> None:
    # Some recorders give a whole shortcut as one string: "command+shift+s".
    if "+" in key[:-1]:
        *held, _ = key[:-1].split("+")
        key, modifiers = key[len("+".join(held)) + 1 :], (*modifiers, *held)
    event.key, event.modifiers = intern(key.lower()), tuple(intern(name.lower()) for name in modifiers)


def _elements(raws: list[wire.Element]) -> tuple[Element, ...]:
    return tuple(filter(None, map(_element, raws)))


def _element(raw: wire.Element | None) -> Element | None:
    if raw is None:
        return None
    value = raw.value
    return Element(
        intern(raw.role or ""),
        intern(raw.subrole) if raw.subrole else "",
        "" if raw.title is None else intern(str(raw.title)),
        raw.description or "",
        raw.placeholder or "",
        "" if raw.identifier is None else intern(str(raw.identifier)),
        value if value is None or isinstance(value, str) else str(int(value) if isinstance(value, bool) else value),
        raw.name or "",
        raw.nearby or "",
        # Other recorders give a row or column as its index, which names nothing.
        raw.row if type(raw.row) is str else "",
        raw.column if type(raw.column) is str else "",
        raw.group or "",
        raw.dialog or "",
        raw.cell or "",
        raw.selectors or (),
    )
