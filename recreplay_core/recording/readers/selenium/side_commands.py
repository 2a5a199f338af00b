"""Turns the commands of a Selenium IDE test into events, one for each."""

import re
from collections.abc import Sequence
from urllib.parse import urljoin, urlsplit

from msgspec.structs import replace

from recreplay_core.patterns import regex
from recreplay_core.recording.model import Element, Expectation, Kind, Pane, Place
from recreplay_core.recording.readers.browser_flow import HIDDEN_FOLDER, BrowserFlow
from recreplay_core.recording.readers.selenium.side_targets import control_of
from recreplay_core.recording.wire import Wire

_VARIABLE = regex(r"\$\{(?!KEY_)([^{}]{1,200})\}")
_MOST_FROM_VARIABLES = 100_000
_DISABLE = "Disable that command, or record the flow as it runs."
_KEY = regex(r"\$\{KEY_(\w+)\}")
_KEY_NAMES = {"BKSP": "backspace", "BACK_SPACE": "backspace", "DEL": "delete", "PGUP": "pageup", "PGDN": "pagedown"}
_ARROWS = ("UP", "DOWN", "LEFT", "RIGHT")
_HELD_KEYS = ("CTRL", "CONTROL", "SHIFT", "ALT", "META", "COMMAND")
_SCROLL = regex(r"window\.scroll(?:To|By)\([-\d.,\s]*\);?")
_CHANGE_NOTHING = frozenset(
    "setWindowSize setSpeed pause echo debugger close mouseOut mouseMoveAt mouseUp mouseUpAt storeText storeValue "
    "storeTitle storeAttribute storeXpathCount storeElementCount chooseOkOnNextConfirmation answerOnNextPrompt "
    "chooseCancelOnNextConfirmation chooseCancelOnNextPrompt".split()
)
_REPLIES = ("webdriverAnswerOnVisiblePrompt", "answerPrompt")
_ANSWERS = {
    **dict.fromkeys(["webdriverChooseOkOnVisibleConfirmation", "acceptConfirmation", "acceptAlert"], True),
    **dict.fromkeys(_REPLIES, True),
    **dict.fromkeys(["webdriverChooseCancelOnVisibleConfirmation", "dismissConfirmation"], False),
    **dict.fromkeys(["webdriverChooseCancelOnVisiblePrompt", "dismissPrompt"], False),
}
_CHECK = regex(r"(?:assert|verify|waitFor)(\w*)")
_EXPECTATIONS = {
    **dict.fromkeys(["ElementPresent", "ElementVisible", "ElementEditable", "Editable"], Expectation.VISIBLE),
    **dict.fromkeys(["ElementNotPresent", "ElementNotVisible"], Expectation.ABSENT),
    **dict.fromkeys(["Value", "SelectedValue", "SelectedLabel"], Expectation.VALUE),
    "Checked": Expectation.CHECKED,
    "NotChecked": Expectation.UNCHECKED,
    "Text": Expectation.TEXT,
}


class Command(Wire):
    command: str = ""
    target: str | int | None = None
    targets: tuple[tuple[str, ...], ...] | None = None
    value: str | int | None = None
    skip: bool | None = None


class NotRecordedError(Exception):
    """A command that decides or computes something when it runs, which no recording can hold."""

    def __init__(self, index: int, what: str, remedy: str = _DISABLE) -> None:
        self.index, self.what, self.remedy = index, what, remedy


class Steps:
    def __init__(self, commands: Sequence[Command], base_url: str) -> None:
        self.flow = BrowserFlow("Browser")
        self.unkept_checks: list[int] = []
        """The indexes of checks that a recording has no way to state."""
        self._commands, self._base_url = commands, base_url
        self._variables: dict[str, str] = {}
        self._tabs = {"root": self.flow.tab, "win_ser_local": self.flow.tab}
        self._question = ""
        for self._index, command in enumerate(commands):
            count = len(self.flow.events)
            if not (command.skip or command.command.startswith("//") or command.command in ("", *_CHANGE_NOTHING)):
                self._add(command)
            if len(self.flow.events) == count:
                self.flow.add("selenium.no_action")

    def _add(self, command: Command) -> None:
        name, target = command.command, str(command.target or "")
        if name == "store":
            self._variables[str(command.value)] = self._filled(target)
        elif name == "open":
            self._open(self._filled(target))
        elif name == "storeWindowHandle":
            self._tabs[target] = self.flow.tab
        elif name == "selectWindow":
            handle = target.removeprefix("handle=").removeprefix("${").removesuffix("}")
            self.flow.tab = self._tabs[handle] = self._tabs.get(handle) or self.flow.new_tab()
            self.flow.frame = Pane()
        elif name == "selectFrame":
            self.flow.frame = self._frame(self.flow.frame, target)
        elif name in _ANSWERS:
            self.flow.answer(self._question, _ANSWERS[name], self._filled(target) if name in _REPLIES else None)
            self._question = ""
        elif check := _CHECK.fullmatch(name):
            self._expect(check[1], command)
        elif not (name in ("runScript", "executeScript") and _SCROLL.fullmatch(target)):
            self._act(command)

    def _open(self, target: str) -> None:
        try:
            url = urljoin(self._base_url, target)
            is_whole = bool(urlsplit(url).scheme)
        except ValueError:
            is_whole = False
        if not is_whole:
            remedy = "Give it one, or set the project's base URL."
            raise NotRecordedError(self._index, "opens no whole address", remedy)
        self.flow.frame = Pane()
        self.flow.navigate(url)

    def _act(self, command: Command) -> None:
        name = command.command.removesuffix("At")
        match name:
            case "click" if self._is_part_of_a_double_click(command):
                pass
            case "click" | "doubleClick":
                self._click(self._control(command), 2 if name == "doubleClick" else 1)
            case "mouseDown":
                self._press_down(command)
            case "mouseOver":
                self.flow.add(Kind.HOVER, self._control(command))
            case "check" | "uncheck":
                self.flow.check(self._control(command), name == "check")
            case "type" if (path := self._value(command)).startswith(HIDDEN_FOLDER):
                self.flow.attach(self._control(command, is_field=True), [path.removeprefix(HIDDEN_FOLDER)])
            case "type" | "editContent":
                self.flow.fill(self._control(command, is_field=True), self._value(command))
            case "sendKeys":
                self._send_keys(self._control(command, is_field=True), self._value(command))
            case "submit":
                self.flow.press("enter", control=self._control(command, is_field=True))
            case "select" | "addSelection" if not self._value(command).startswith(("index=", "id=")):
                choice = re.sub(r"^(?:label|value)=", "", self._value(command))
                self.flow.choose(self._control(command, is_field=True), [choice])
            case "dragAndDropToObject":
                onto = control_of([self._value(command)])
                self.flow.add(Kind.DRAG, self._control(command)).destination = Place(target=onto)
            case _:
                what = f'is "{command.command[:40]}", which only a running test can carry out'
                raise NotRecordedError(self._index, what)

    def _click(self, control: Element, clicks: int) -> None:
        # Firefox also reports the click on the option that a select command has just chosen.
        if not (control.role == "AXMenuItem" and self.flow.events and self.flow.events[-1].kind == Kind.SELECTION):
            self.flow.click(control, clicks=clicks)

    def _is_part_of_a_double_click(self, click: Command) -> bool:
        """The IDE writes both clicks of a double click, and then the double click."""
        double = [(name, click.target, False) for name in ("click", "click", "doubleClick")]
        runs = (self._commands[start : start + len(double)] for start in (self._index, max(self._index - 1, 0)))
        return any([(each.command, each.target, bool(each.skip)) for each in run] == double for run in runs)

    def _press_down(self, command: Command) -> None:
        """The IDE writes a press apart from its click if the pointer moved, or if the page changed under it."""
        following = self._commands[self._index + 1 : self._index + 4]
        if any(each.command == "click" and each.target == command.target for each in following):
            return
        if command.command == "mouseDownAt":
            self.flow.add(Kind.DRAG, self._control(command))
        else:
            self.flow.click(self._control(command))

    def _send_keys(self, control: Element, keys: str) -> None:
        held: list[str] = []
        for index, piece in enumerate(_KEY.split(keys)):
            is_key = index % 2 == 1
            if is_key and piece in _HELD_KEYS:
                held.append(piece)
            elif is_key:
                self.flow.press(f"arrow{piece}" if piece in _ARROWS else _KEY_NAMES.get(piece, piece), held, control)
            elif piece and held:
                self.flow.press(piece, held, control)
            elif piece:
                self.flow.type_keys(control, piece)

    def _expect(self, what: str, command: Command) -> None:
        texts = f"{command.target} {command.value}"
        if any(name not in self._variables for name in _VARIABLE.findall(texts)):
            self.unkept_checks.append(self._index)
        elif what in ("Alert", "Confirmation", "Prompt"):
            self._question = self._filled(str(command.target or ""))
            # In version 3 this also closes an alert. Version 4 has a command for that.
            following = [each.command for each in self._commands[self._index + 1 : self._index + 2]]
            if what == "Alert" and following != ["acceptAlert"]:
                self.flow.answer(self._question, True)
        elif what == "Title":
            self.flow.expect(Expectation.TITLE, text=self._filled(str(command.target or "")))
        elif expectation := _EXPECTATIONS.get(what):
            compares = expectation in (Expectation.TEXT, Expectation.VALUE)
            self.flow.expect(expectation, self._control(command), self._value(command) if compares else "")
        else:
            self.unkept_checks.append(self._index)

    def _frame(self, frame: Pane, target: str) -> Pane:
        kind, _, which = target.partition("=")
        if kind == "relative":
            return Pane() if which == "top" else Pane(0, frame.frame[:-1], frame.frame_selectors[:-1])
        if kind == "index" and which.isdecimal() and not frame.frame_selectors:
            return replace(frame, frame=(*frame.frame, int(which[:6])))
        if kind == "index" or frame.frame:
            raise NotRecordedError(self._index, "mixes frames chosen by index with frames chosen by locator")
        return replace(frame, frame_selectors=(*frame.frame_selectors, control_of([target]).selectors[0]))

    def _control(self, command: Command, *, is_field: bool = False) -> Element:
        target = str(command.target or "")
        others = [each[0] for each in command.targets or () if each]
        # If the target was edited by hand, the recorded alternatives may be of another control.
        return control_of([self._filled(target), *(others if target in others else ())], is_field=is_field)

    def _value(self, command: Command) -> str:
        # The IDE stores a line break as a backslash and an n. The folder before a chosen file is no such thing.
        value = "" if command.value is None else str(command.value)
        return self._filled(value if value.startswith(HIDDEN_FOLDER) else value.replace("\\n", "\n"))

    def _filled(self, text: str) -> str:
        if any(name not in self._variables for name in _VARIABLE.findall(text)):
            raise NotRecordedError(self._index, "uses a variable that has a value only in a running test")
        filled = _VARIABLE.sub(lambda found: self._variables[found[1]], text)
        if len(filled) > len(text) + _MOST_FROM_VARIABLES:
            raise NotRecordedError(self._index, f"takes over {_MOST_FROM_VARIABLES:,} characters from variables")
        return filled
