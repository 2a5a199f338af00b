"""A recording as numbered lines for a model to read.

The compaction is mechanical: it folds what repeats and judges nothing. Any change to its text makes every recorded
answer stale, so it shares no wording with the reports or the rules describer.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from recreplay_core.errors import InputError
from recreplay_core.patterns import regex
from recreplay_core.recording.fields import FieldKey, FieldValues, field_key, is_backspace, is_command
from recreplay_core.recording.model import KNOWN_KINDS, Event, Kind, Recording
from recreplay_core.recording.order import chronological
from recreplay_core.recording.roles import TEXT_ROLES
from recreplay_core.recording.timeline_words import TEXT_LIMITS, Words, joined, place_in_words, quoted
from recreplay_core.recording.urls import without_tracking

MAX_TIMELINE_BYTES = 400_000
"""About 150,000 tokens."""
_SHORT_LINE_BYTES = 10
_PAUSE_SECONDS = 30
_OPEN_PLACEHOLDER = regex(r"\[[A-Z_]+\d*$")
_UNSHOWN = frozenset({Kind.STARTED, Kind.ENDED})
# They carry the window that had the focus, at best, which does not mean that the person went there.
_PLACELESS = frozenset({Kind.NARRATION, Kind.MARKER, Kind.SCREEN, Kind.ERROR})


@dataclass(slots=True)
class Line:
    events: list[Event]
    """All that the line stands for. It bears the number of the first."""
    text: str
    times: int = 1


@dataclass(slots=True)
class Visit:
    """A stay in one window."""

    place: tuple[str, str, str]
    """The app, title and address."""
    arrival: list[Event] = field(default_factory=list)
    """The switch to the window, if it was recorded."""
    lines: list[Line] = field(default_factory=list)
    screens: list[Event] = field(default_factory=list)
    """Those with an image, even if they show no new text."""

    @property
    def events(self) -> list[Event]:
        return self.arrival + [event for line in self.lines for event in line.events]

    @property
    def is_silent(self) -> bool:
        """The events do not say what, if anything, was done there."""
        return all(line.events[0].kind in _PLACELESS | {Kind.CLIPBOARD} for line in self.lines)


@dataclass(slots=True)
class Timeline:
    text: str
    visits: list[Visit]

    def folds(self) -> dict[int, list[int]]:
        """The events that each printed number stands for."""
        groups = [events for visit in self.visits for events in [visit.arrival, *(line.events for line in visit.lines)]]
        return {events[0].number: [event.number for event in events] for events in groups if events}


def timeline(recording: Recording) -> str:
    return compact(recording).text


def compact(recording: Recording) -> Timeline:
    """Long texts are cut harder until the whole fits one request. No line is ever left out."""
    shown = [event for event in recording.events if event.kind in KNOWN_KINDS and event.kind not in _UNSHOWN]
    events = chronological(shown)
    for limit in TEXT_LIMITS:
        visits = _Folder(events, limit).visits
        text = _render(visits, recording)
        if (size := len(text.encode(errors="replace"))) <= MAX_TIMELINE_BYTES:
            return Timeline(text, visits)
        if text.count("\n") * _SHORT_LINE_BYTES > MAX_TIMELINE_BYTES:
            break
    raise InputError(
        f"{recording.id}: too long for one request: its timeline has {size:,} bytes, and the limit is "
        f"{MAX_TIMELINE_BYTES:,}. Take a part of it with --lead-in and --trim-end."
    )


class _Folder:
    """Turns events into visits and lines."""

    def __init__(self, events: Sequence[Event], limit: int) -> None:
        self.visits = [Visit(("", "", ""))]
        self._words = Words(events, limit)
        self._fields = FieldValues()
        self._editing: FieldKey | None = None
        """The field of the last line, while more edits may join it."""
        self._value = ""
        self._pasted = False
        for event in events:
            self._add(event)

    def _add(self, event: Event) -> None:
        value = self._fields.after(event)
        # Before the place is looked at, since a window's title may change with each key.
        if self._editing == field_key(event) and self._joins_edit(event, value):
            line = self.visits[-1].lines[-1]
            line.events.append(event)
            self._edit(line, event, value)
            return
        self._move(event)
        if event.frame:
            self.visits[-1].screens.append(event)
        if event.kind == Kind.WINDOW or (value is None and not (text := self._words.of(event))):
            return
        line = Line([event], "" if value is not None else text)
        self._value, self._pasted = "", False
        self._edit(line, event, value)
        in_field = event.kind == Kind.CLICK and event.target is not None and event.target.role in TEXT_ROLES
        self._editing = field_key(event) if value is not None or in_field or is_command(event, "v") else None
        self._append(line)

    def _joins_edit(self, event: Event, value: str | None) -> bool:
        """Only what loses no earlier value: a replaced one may have gone to another field of the same name."""
        if event.url and without_tracking(event.url) != self.visits[-1].place[2]:
            return False
        if value is not None:
            return is_backspace(event) or not self._value or _one_change_apart(self._value, value)
        is_caret_move = event.kind == Kind.SELECTION and not event.text and not event.items
        return is_caret_move or is_command(event, "a") or (is_command(event, "v") and not self._value)

    def _edit(self, line: Line, event: Event, value: str | None) -> None:
        self._pasted = self._pasted or is_command(event, "v")
        if value is not None:
            self._value = value
            first = next((each for each in line.events[:3] if each.before is not None), event)
            line.text = joined(self._words.edit(event, value, self._pasted), self._words.earlier_text(first))
        elif is_command(event, "v"):
            line.text = self._words.of(event)

    def _move(self, event: Event) -> None:
        if event.kind in _PLACELESS:
            return
        visit, place = self.visits[-1], (event.app, event.window, without_tracking(event.url))
        # An event that names less of its place than the one before has not left it.
        moved = any(new and new != old for new, old in zip(place, visit.place, strict=True))
        if moved and event.app and visit.arrival and not visit.lines and visit.place == (event.app, event.window, ""):
            # Some recorders learn a page's address a moment after its title.
            visit.place = place
        elif moved or (event.kind == Kind.WINDOW and not visit.arrival):
            self.visits.append(Visit(place if moved else visit.place))
            self._editing = None
        if event.kind == Kind.WINDOW:
            self.visits[-1].arrival.append(event)

    def _append(self, line: Line) -> None:
        lines, event = self.visits[-1].lines, line.events[0]
        last = lines[-1] if lines else None
        if last and last.text == line.text and not self._editing:
            last.events.append(event)
            last.times += 1
        elif last and event.kind == Kind.CLIPBOARD and last.times == 1 and _selected(last.events[-1]) == event.text:
            last.events.append(event)
            last.text += ", copy"
        else:
            lines.append(line)


def _render(visits: list[Visit], recording: Recording) -> str:
    rows = [f"named {quoted(recording.hint)}"] if recording.hint else []
    names: dict[tuple[str, str, str], str] = {}
    latest: float | None = None
    starts = [events[0].time if (events := visit.events) else None for visit in visits] + [recording.ended_at]
    for index, visit in enumerate(visits):
        heading = _heading(visit, names, starts[index], starts[index + 1]) if index else ""
        for line in [Line(visit.arrival, heading), *visit.lines]:
            times = [event.time for event in line.events if event.time is not None]
            if times and latest is not None and times[0] - latest >= _PAUSE_SECONDS:
                rows.append(f"({times[0] - latest:.0f} s pass)")
            latest = times[-1] if times else latest
            number = str(line.events[0].number) if line.events else ""
            rows.append(joined(number, line.text, f"×{line.times}" if line.times > 1 else ""))
    return "\n".join(filter(None, rows))


def _heading(visit: Visit, names: dict[tuple[str, str, str], str], start: float | None, end: float | None) -> str:
    is_new = visit.place not in names
    name = names.setdefault(visit.place, f"@{len(names) + 1}")
    # Where nothing was done, only the length of the stay tells a glance from reading.
    stay = (
        f"for {end - start:.1f} s" if visit.is_silent and start is not None and end is not None and end >= start else ""
    )
    return joined(name, place_in_words(visit.place) if is_new else "", stay)


def _selected(event: Event) -> str | None:
    if event.kind != Kind.SELECTION:
        return None
    return event.items[0].value if len(event.items) == 1 else event.text or None


def _one_change_apart(before: str, after: str) -> bool:
    """Whether text was only inserted, or only removed, at one spot, and some is left."""
    shorter, longer = sorted([before, after], key=len)
    if longer.startswith(shorter):
        return bool(after)
    spot = next(index for index, letter in enumerate(shorter) if letter != longer[index])
    # [EMAIL_1] and [EMAIL_12] are two values, however alike they look.
    return longer.endswith(shorter[spot:]) and not _OPEN_PLACEHOLDER.search(shorter, max(spot - 40, 0), spot)
