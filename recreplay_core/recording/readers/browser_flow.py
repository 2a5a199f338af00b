"""Builds events from the steps of a browser script, which has no times and names a page only on arrival."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from recreplay_core.patterns import regex
from recreplay_core.recording.keys import add_key_press
from recreplay_core.recording.model import Element, Event, Expectation, Kind, Pane
from recreplay_core.recording.roles import FILE_INPUT, TEXT_ROLES
from recreplay_core.recording.selectors import steady_selector

HIDDEN_FOLDER = "C:\\fakepath\\"
"""Browsers give this in place of the folder of a chosen file."""
_STOCK_NAME = regex(r"(?:test(?:_example|[ _]?case)?|untitled|run)?[\d _-]*", re.IGNORECASE)


@dataclass
class Tab:
    index: int
    url: str = ""
    title: str = ""


class BrowserFlow:
    """Each method that tells what was done adds one event, in the current `tab` and `frame`."""

    def __init__(self, app: str, *, sees_arrivals: bool = False) -> None:
        """With `sees_arrivals`, `arrive` is called for each page that a step leads to."""
        self.events: list[Event] = []
        self.tab = Tab(0)
        self.frame = Pane()
        self._app, self._sees_arrivals = app, sees_arrivals
        self._tabs = 1
        self._focus: Element | None = None
        self._filled: set[str] = set()
        """The selectors of the fields that were filled in since the last address was opened."""
        self._awaiting_entry: dict[tuple[Pane | None, str], list[Event]] = {}
        """By pane and selector: the events of this page whose control may yet turn out to be a field."""

    def new_tab(self, url: str = "") -> Tab:
        self._tabs += 1
        return Tab(self._tabs - 1, url)

    def add(self, kind: str, target: Element | None = None) -> Event:
        event = Event(len(self.events) + 1, kind, None, self._app, self.tab.title, self.tab.url, target=target)
        if (pane := replace(self.frame, tab=self.tab.index)) != Pane():
            event.pane = pane
        self.events.append(event)
        if target and kind in (Kind.CLICK, Kind.CONTEXT_MENU, Kind.HOVER, Kind.SHORTCUT):
            self._await_entry(event, steady_selector(target))
        return event

    def arrive(self) -> None:
        """On another page, the same selector may find another control."""
        self._awaiting_entry.clear()

    def navigate(self, url: str, title: str = "") -> None:
        """The address is the event's text as well, which tells it from a page that a click led to."""
        self.tab.url, self.tab.title, self._focus = url, title, None
        self._filled.clear()
        self.arrive()
        self.add(Kind.WINDOW).text = url

    def click(self, control: Element, *, right: bool = False, clicks: int = 1, held: Iterable[str] = ()) -> None:
        if steady_selector(control) in self._filled:
            control = as_field(control)
        event = self.add(Kind.CONTEXT_MENU if right else Kind.CLICK, control)
        event.clicks, event.modifiers = clicks, tuple(held)
        self._focus = control if control.role in {"", *TEXT_ROLES} else None

    def check(self, control: Element, checked: bool) -> None:
        self.click(replace(control, role=control.role or "AXCheckBox", value="1" if checked else "0"))

    def fill(self, control: Element, value: str) -> None:
        self._focus = as_field(control)
        self._add_entry(Kind.TEXT, self._focus).target = replace(self._focus, value=value)
        if selector := steady_selector(control):
            self._filled.add(selector)

    def type_keys(self, control: Element, text: str) -> None:
        self._focus = as_field(control)
        self._add_entry(Kind.TEXT, self._focus).text = text

    def choose(self, control: Element, choices: Iterable[str]) -> None:
        self._focus = replace(control, role="AXPopUpButton")
        items = tuple(Element("AXMenuItem", title=choice) for choice in choices)
        self._add_entry(Kind.SELECTION, self._focus).items = items

    def attach(self, control: Element, files: Iterable[str]) -> None:
        self._focus = None
        self._add_entry(Kind.ATTACH, as_file_input(control)).files = tuple(files)

    def press(self, key: str, held: Iterable[str] = (), control: Element | None = None) -> None:
        is_same = control and self._focus and control.selectors == self._focus.selectors
        focus = self._focus if is_same else control or self._focus
        event = self.add(Kind.SHORTCUT, focus)
        add_key_press(event, key, held)
        if event.text == " " and not (focus and as_field(focus).role in TEXT_ROLES):
            # Outside a field, the space bar works the control that has the focus.
            event.kind, event.key, event.text = Kind.SHORTCUT, "space", ""
        elif event.kind == Kind.TEXT and focus:
            event.target = as_field(focus)
        self._focus = None if event.key == "tab" else event.target

    def answer(self, question: str, accepted: bool | None, reply: str | None = None) -> None:
        event = self.add(Kind.DIALOG, None if reply is None else Element("AXTextField", value=reply))
        event.text, event.accepted = question, accepted

    def expect(self, expectation: Expectation, control: Element | None = None, text: str = "") -> None:
        event = self.add(Kind.ASSERTION, control)
        event.expectation, event.text = expectation, text

    def _await_entry(self, event: Event, selector: str) -> None:
        key = event.pane, selector
        if not self._sees_arrivals and key not in self._awaiting_entry:
            # What is done to another control may lead to another page.
            self.arrive()
        if selector:
            self._awaiting_entry.setdefault(key, []).append(event)

    def _add_entry(self, kind: str, control: Element) -> Event:
        """Only an entry shows that a control is a field, so the events that led up to it get the entry's control."""
        entry = self.add(kind, control)
        for event in self._awaiting_entry.pop((entry.pane, steady_selector(control)), ()):
            event.target = control
        return entry


def hint_in(test_name: str) -> str:
    """A name that the tool gave, or a number, says nothing of the task."""
    return "" if _STOCK_NAME.fullmatch(test_name) else test_name


def as_field(control: Element) -> Element:
    return control if control.role else replace(control, role="AXTextField")


def as_file_input(control: Element) -> Element:
    return replace(control, role="AXButton", subrole=FILE_INPUT)
