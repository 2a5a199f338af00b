"""Short ways to make recordings in tests."""

import os
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from recreplay_core.recording import Element, Event, Kind, Recording, Terminal

ROOT = Path(__file__).parent.parent
START = 1_782_000_000.0


def recording_of(*events):
    """Numbers the events, and sets them two seconds apart unless one gives `time` (seconds from the start).

    An event with no app of its own happens in the latest window.
    """
    placed, now, place = [], -2.0, {}
    for number, event in enumerate(events, 1):
        now = now + 2 if event.time is None else event.time
        if event.app:
            place = {"app": event.app, "window": event.window, "url": event.url}
        placed.append(replace(event, number=number, time=START + now, **place))
    return Recording("test", placed, started_at=START)


def window(app, title="", url="", **more):
    return Event(0, Kind.WINDOW, app=app, window=title, url=url, **more)


def page(title, url, **more):
    return window("Google Chrome", title, url, **more)


def click(title, role="AXButton", **more):
    return Event(0, Kind.CLICK, target=Element(role, title=title), **more)


def typed(title, value, role="AXTextField", **more):
    return Event(0, Kind.TEXT, target=Element(role, title=title, value=value), **more)


def chose(title, item, **more):
    target, items = Element("AXPopUpButton", title=title), (Element("AXMenuItem", title=item),)
    return Event(0, Kind.SELECTION, target=target, items=items, **more)


def pressed(keys, **more):
    *modifiers, key = keys.split("+")
    return Event(0, Kind.SUBMIT if keys == "return" else Kind.SHORTCUT, key=key, modifiers=tuple(modifiers), **more)


def copied(text, **more):
    return Event(0, Kind.CLIPBOARD, text=text, **more)


def ran(command, exit_code=0, output="", cwd="", **more):
    return Event(0, Kind.COMMAND, text=command, terminal=Terminal(cwd, exit_code, output), **more)


def said(text, **more):
    return Event(0, Kind.NARRATION, text=text, **more)


def marked(note, **more):
    return Event(0, Kind.MARKER, text=note, **more)


def unavailable(reason):
    """Skips the test on a user's machine. In CI nothing may be missing."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def program(*names):
    """The path of the first of these programs that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or unavailable(f"{names[0]} is not installed")
