"""What a replay did, as the events that a recorder would have written."""

import time
from pathlib import Path

from recreplay_core.privacy import Masker
from recreplay_core.recording import Element, Event, Kind, Recording, Terminal, write_recording
from recreplay_core.recording.keys import add_key_press
from recreplay_core.recording.roles import AX_ROLES
from recreplay_core.skills.replay.driver import Place
from recreplay_core.skills.replay.script import HIDDEN, Move
from recreplay_core.skills.replay.value_forms import is_on


class Log:
    def __init__(self, masker: Masker) -> None:
        self._masker = masker
        self._events: list[Event] = []
        self._place = Place("")
        self._started = time.time()

    def saw(self, place: Place) -> None:
        if place != self._place:
            self._place = place
            self._add(Kind.WINDOW)

    def did(self, move: Move, output: str) -> None:
        step, is_secret = move.step, move.value_type == "secret"
        target = step.target

        def control(role: str = "", value: str | None = None) -> Element:
            return Element(
                role or AX_ROLES.get(target.role, "AXStaticText"),
                subrole="AXTabButton" if target.role == "tab" else "",
                title=target.label,
                value=value,
                **{key: getattr(target, key) for key in ("identifier", "name", "nearby", "row", "group", "cell")},
            )

        match step.kind:
            case "fill" | "paste":
                # A secret's true value, so that masking finds it wherever else it shows. It is never written.
                self._add(Kind.TEXT, control("AXSecureTextField" if is_secret else "", step.value))
            case "choose":
                choice = self._add(Kind.SELECTION, control("AXPopUpButton"))
                choice.items = (Element("AXMenuItem", title=HIDDEN if is_secret else step.value),)
            case "check":
                self._add(Kind.CLICK, control("AXCheckBox", "1" if is_on(step.value) else "0"))
            case "attach":
                self._add(Kind.ATTACH, control()).files = (step.value,)
            case "press":
                *held, key = step.value.split("+")
                add_key_press(self._add(Kind.SHORTCUT, control() if target.label else None), key or "+", held)
            case "click" if target.role == "radio":
                self._add(Kind.CLICK, control(value="1"))
            case "click" | "menu":
                for _ in range(step.times):
                    self._add(Kind.CONTEXT_MENU if step.value == "right" else Kind.CLICK, control())
            case "run":
                command = self._add(Kind.COMMAND)
                command.text, command.terminal = move.hide(step.value), Terminal(step.cwd, 0, move.hide(output))

    def save(self, folder: Path, title: str, stopped: str) -> None:
        if stopped:
            self._add(Kind.ERROR).text = stopped
        recording = Recording(folder.name, self._events, started_at=self._started, ended_at=time.time(), hint=title)
        recording.end_reason = "replay_stopped" if stopped else "replay_finished"
        self._masker.mask_recording(recording)
        write_recording(recording, folder, private=True)

    def _add(self, kind: str, target: Element | None = None) -> Event:
        event = Event(len(self._events) + 1, kind, time.time(), *self._place, target=target)
        self._events.append(event)
        return event
