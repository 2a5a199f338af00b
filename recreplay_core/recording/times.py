"""Times as recorders spell them, to and from seconds since the epoch."""

from datetime import UTC, datetime
from math import nan
from typing import Annotated

from msgspec import Meta

Milliseconds = Annotated[float, Meta(ge=-1e13, le=1e13)]

# As seconds this is the year 5138 and as milliseconds 1973, so it tells the two apart.
_SECONDS_LIMIT = 1e11
_FURTHEST_SECONDS = _SECONDS_LIMIT / 2


def parse_time(stamp: str | float | None) -> float | None:
    """Reads ISO 8601 (UTC unless it says otherwise), or epoch seconds or milliseconds."""
    if stamp is None or stamp == "":
        return None
    try:
        if isinstance(stamp, str) and (":" in stamp or not stamp.replace(".", "", 1).isdigit()):
            moment = datetime.fromisoformat(stamp.strip().upper())
            seconds = (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
        else:
            seconds = float(stamp) if float(stamp) < _SECONDS_LIMIT else float(stamp) / 1000
    except (ValueError, OverflowError):
        seconds = nan
    if -_FURTHEST_SECONDS < seconds < _FURTHEST_SECONDS:
        return seconds
    raise ValueError("the time is not ISO 8601, such as 2026-03-02T09:00:08Z")


def format_time(time: float | None) -> str | None:
    if time is None:
        return None
    stamp = datetime.fromtimestamp(round(time, 3), UTC).isoformat(timespec="milliseconds")
    return stamp.removesuffix("+00:00").removesuffix(".000") + "Z"
