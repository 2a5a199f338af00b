"""Cuts the start and the end off a recording."""

from math import inf

from recreplay_core.errors import InputError
from recreplay_core.recording.model import Event, Recording


def trim(recording: Recording, lead_in: float, trim_end: float) -> None:
    """Leaves out the first and the last seconds. The other events keep their numbers."""
    if not lead_in and not trim_end:
        return
    if not (lead_in >= 0 and trim_end >= 0):
        raise InputError("--lead-in and --trim-end are seconds, and cannot be negative.")
    if not (times := [event.time for event in recording.events if event.time is not None]):
        # With no clock, as in Chrome's exports, an event counts as one second.
        recording.events = recording.events[round(min(lead_in, 1e9)) : -round(min(trim_end, 1e9)) or None]
        return
    start = min(times) if recording.started_at is None else recording.started_at
    end = max(times) if recording.ended_at is None else recording.ended_at
    start, end = start + lead_in if lead_in else -inf, end - trim_end if trim_end else inf
    recording.events = [event for event in recording.events if _is_between(event, start, end)]


def keep_between(recording: Recording, start: float, end: float) -> None:
    """For a reader, which cuts before masking has seen the events."""
    recording.cut_events = [event for event in recording.events if not _is_between(event, start, end)]
    recording.events = [event for event in recording.events if _is_between(event, start, end)]


def _is_between(event: Event, start: float, end: float) -> bool:
    return event.time is None or start <= event.time <= end
