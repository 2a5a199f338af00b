"""The order in which events happened, which neither the file nor the clock gives alone."""

from collections.abc import Sequence
from itertools import pairwise

from recreplay_core.recording.model import Event, Kind

# Written to side files or added afterwards, so their place in the file says nothing.
_PLACED_BY_TIME = frozenset({Kind.NARRATION, Kind.SCREEN})
_MOST_LATE_EVENTS = 8


def chronological(events: Sequence[Event]) -> list[Event]:
    """File order, except that speech, screen text and what one app logged late go where their times say.

    Where the clock steps back and stays there, the clock is wrong and the file is right.
    """
    times = [event.time for event in events if event.time is not None]
    if all(earlier <= later for earlier, later in pairwise(times)):
        return list(events)
    live = [event for event in events if event.kind not in _PLACED_BY_TIME]
    added = [event for event in events if event.kind in _PLACED_BY_TIME]
    keys = _steady_times(live, times[0]) + [event.time or times[0] for event in added]
    merged = live + added
    return [merged[index] for index in sorted(range(len(merged)), key=keys.__getitem__)]


def _steady_times(events: list[Event], latest: float) -> list[float]:
    steady: list[float] = []
    last_in_app: dict[str, float] = {}
    shift, late_until = 0.0, 0
    for index, event in enumerate(events):
        time = latest if event.time is None else event.time + shift
        if time < latest and index >= late_until:
            late_until = _end_of_late_run(events, index, latest - shift)
            if late_until == index:
                shift, time = shift + latest - time, latest
        # One app's events keep their order, whatever the clock says.
        time = last_in_app[event.app] = max(time, last_in_app.get(event.app, time))
        latest = max(latest, time)
        steady.append(time)
    return steady


def _end_of_late_run(events: list[Event], start: int, latest: float) -> int:
    """Where the clock catches up, if the events from `start` are a few from one other app; otherwise `start`."""
    app = events[start].app
    if start == 0 or not app or app == events[start - 1].app:
        return start
    for index, event in enumerate(events[start : start + _MOST_LATE_EVENTS + 1], start):
        if event.time is not None and event.time >= latest:
            return index
        if event.app != app:
            break
    return start
