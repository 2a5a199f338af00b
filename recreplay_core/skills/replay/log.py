"""What a replay did, as the events that a recorder would have written."""

import time

from recreplay_core.recording import Element, Event, Kind
from recreplay_core.recording.keys import add_key_press
from recreplay_core.recording.roles import AX_ROLES
from recreplay_core.skills.replay.script import HIDDEN, Move

_APP = "Chromium"


class Log:
    def __init__(self, events: list[Event]) -> None:
        self._events = events
        self._title = self._url = ""

    def saw(self, title: str, url: str) -> None:
        if (title, url) != (self._title, self._url):
            self._title, self._url = title, url
            self._add(Kind.WINDOW)

    def did(self, move: Move) -> None:
        step = move.step
        role, label = AX_ROLES.get(step.target.role, "AXStaticText"), step.target.label
        match step.kind:
            case "fill" if move.secret:
                # The true value, so that masking finds it wherever else it shows. It is never written.
                self._add(Kind.TEXT, Element("AXSecureTextField", title=label, value=step.value))
            case "fill":
                self._add(Kind.TEXT, Element(role, title=label, value=step.value))
            case "choose":
                choice = self._add(Kind.SELECTION, Element("AXPopUpButton", title=label))
                choice.items = (Element("AXMenuItem", title=HIDDEN if move.secret else step.value),)
            case "check":
                self._add(Kind.CLICK, Element("AXCheckBox", title=label, value=str(int(step.value in ("on", "true")))))
            case "press":
                *held, key = step.value.split("+")
                add_key_press(self._add(Kind.SHORTCUT, Element(role, title=label) if label else None), key or "+", held)
            case _:
                self._add(Kind.CLICK, Element(role, "AXTabButton" * (step.target.role == "tab"), title=label))

    def _add(self, kind: str, target: Element | None = None) -> Event:
        event = Event(len(self._events) + 1, kind, time.time(), _APP, self._title, self._url, target=target)
        self._events.append(event)
        return event
