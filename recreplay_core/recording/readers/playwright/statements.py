"""Turns a script's statements into events. Nothing is run."""

from urllib.parse import parse_qsl

from msgspec.structs import replace

from recreplay_core.recording.keys import modifier_named
from recreplay_core.recording.model import Element, Expectation, Kind, Pane
from recreplay_core.recording.readers.browser_flow import BrowserFlow, Tab
from recreplay_core.recording.readers.playwright.chains import Chain, Function, Link, NotCodegenError, Statement, Value
from recreplay_core.recording.readers.playwright.locators import NotALocatorError, locate

_SET_UP = frozenset({"launch", "new_context", "close", "storage_state", "route_from_har"})
_WAITS = frozenset({"wait_for_event", "expect_download", "expect_navigation", "wait_for_navigation"})
_ON_A_CONTROL = frozenset(
    {"click", "dblclick", "hover", "check", "uncheck", "fill", "press", "select_option", "set_input_files"}
)
_EXPECTATIONS = {
    "to_be_visible": Expectation.VISIBLE,
    "to_match_aria_snapshot": Expectation.VISIBLE,
    "to_be_checked": Expectation.CHECKED,
    "not_to_be_checked": Expectation.UNCHECKED,
    "to_contain_text": Expectation.TEXT,
    "to_have_text": Expectation.TEXT,
    "to_have_value": Expectation.VALUE,
    "to_be_empty": Expectation.VALUE,
}
_REVERSING_OPTIONS = ("trial", "checked", "visible", "indeterminate")
"""With one of these, an action may do nothing, or an assertion may require the opposite."""


class Steps:
    def __init__(self, statements: list[Statement]) -> None:
        self.flow = BrowserFlow("Browser")
        self.dismissals: list[int] = []
        """The lines that dismiss a dialog."""
        self._tabs = {"page": self.flow.tab}
        self._awaited: dict[str, Tab | None] = {}
        """Pop-ups and downloads, by the name of their promise."""
        self._next_answer: tuple[bool | None, str | None] | None = None
        for statement in statements:
            self._line = statement.line
            try:
                self._add(statement.chain, statement.assigns)
            except NotALocatorError:
                raise self._refusal("a locator that is built from others, or from a variable") from None

    def _add(self, chain: Chain, name: str) -> None:
        root, last = chain[0].name, chain[-1]
        if root in self._awaited and len(chain) <= 2 and name:
            self._name_tab(name, self._awaited[root])
        elif last.name == "new_page" and name:
            self._name_tab(name, self._tabs.get(name) or self.flow.new_tab())
        elif last.name in _SET_UP and len(chain) <= 3:
            pass
        elif root == "expect" and len(chain) > 1:
            self._expect(chain[0], "_".join(link.name for link in chain[1:]), last)
        elif root in self._tabs and len(chain) > 1:
            self.flow.tab, self.flow.frame = self._tabs[root], Pane()
            self._on_page(chain[1:], name)
        else:
            raise self._refusal(f"a call of {root}")

    def _name_tab(self, name: str, tab: Tab | None) -> None:
        if tab:
            self._tabs[name] = tab

    def _on_page(self, chain: Chain, name: str) -> None:
        match chain:
            case (Link("goto", (str(url),)),) if self._only_echoes_a_field(url):
                self.flow.add("playwright.goto")
            case (Link("goto", (str(url),)),):
                self.flow.navigate(url)
            case (Link("wait_for_url", (str(url),)),):
                self._arrive(url)
            case (Link("expect_popup") | Link("wait_for_event", ("popup",)),):
                self._awaited[name] = self._tabs[name] = self.flow.new_tab()
            case (Link(wait),) if wait in _WAITS:
                self._awaited[name] = None
            case (Link("once", ("dialog", Function((handler,)))),):
                self._prepare_answer(handler.chain)
            case (Link(action, (str(selector), *arguments), options),) if action in _ON_A_CONTROL:
                # Older versions name the selector in the action.
                self._act((Link("locator", (selector,)),), Link(action, tuple(arguments), options))
            case (*locator, action) if action.name in _ON_A_CONTROL and not name:
                self._act(tuple(locator), action)
            case _:
                raise self._refusal("a locator kept in a variable" if name else f"a call of {chain[-1].name}")

    def _only_echoes_a_field(self, url: str) -> bool:
        """A page that puts what is typed into its own address makes codegen write a goto after each fill."""
        last = self.flow.events[-1] if self.flow.events else None
        typed = last.target.value if last and last.kind == Kind.TEXT and last.target else None
        page, _, query = url.partition("?")
        return page == self.flow.tab.url.partition("?")[0] and any(value == typed for _, value in parse_qsl(query))

    def _act(self, locator: Chain, action: Link) -> None:
        self._check_options(action)
        control, self.flow.frame = locate(locator)
        match action.name:
            case "click" | "dblclick":
                count = action.options.get("click_count", 2 if action.name == "dblclick" else 1)
                held = [modifier_named(key) or key for key in self._texts(action.options.get("modifiers", []))]
                right = action.options.get("button") == "right"
                self.flow.click(control, right=right, clicks=count if isinstance(count, int) else 1, held=held)
            case "hover":
                self.flow.add(Kind.HOVER, control)
            case "check" | "uncheck":
                self.flow.check(control, action.name == "check")
            case "fill":
                # A field that is found by its text is named by what it held.
                field = replace(control, title="") if locator[-1].name == "get_by_text" else control
                self.flow.fill(field, self._text(action))
            case "press":
                self._press(control, self._text(action))
            case "select_option":
                self.flow.choose(control, self._texts(*action.arguments))
            case "set_input_files":
                self.flow.attach(control, self._texts(*action.arguments))
        if self._next_answer:
            self.flow.answer("", *self._next_answer)
            self._next_answer = None

    def _press(self, control: Element, keys: str) -> None:
        *held, key = keys[:-1].split("+")
        if keys == "CapsLock":
            # Its effect is in the values that follow.
            self.flow.add("playwright.press")
        else:
            self.flow.press(key + keys[-1:], held, control)

    def _prepare_answer(self, handler: Chain) -> None:
        match handler[1:2]:
            case (Link("accept") as link,):
                self._next_answer = True, self._text(link) if link.arguments else None
            case (Link("dismiss"),):
                # Codegen notes only that a dialog came, and writes this whatever the person answered.
                self._next_answer = None, None
                self.dismissals.append(self._line)
            case _:
                raise self._refusal("a dialog handler of its own")

    def _expect(self, subject: Link, check: str, last: Link) -> None:
        match subject.arguments:
            case (tuple() as chain,) if chain[0].name in self._tabs:
                self.flow.tab, self.flow.frame, locator = self._tabs[chain[0].name], Pane(), chain[1:]
            case _:
                raise self._refusal("an assertion about something other than a page")
        self._check_options(last)
        if check == "to_have_url" and not locator:
            self._arrive(self._text(last))
        elif check in _EXPECTATIONS:
            control, self.flow.frame = locate(locator)
            compares = check in ("to_contain_text", "to_have_text", "to_have_value")
            self.flow.expect(_EXPECTATIONS[check], control, self._text(last) if compares else "")
        else:
            raise self._refusal(f"the assertion {check}")

    def _arrive(self, url: str) -> None:
        """Older versions note each page that an action led to."""
        self.flow.tab.url = url
        self.flow.expect(Expectation.URL, text=url)

    def _check_options(self, call: Link) -> None:
        for name, value in call.options.items():
            if name in _REVERSING_OPTIONS:
                raise self._refusal(f"the option {name}")
            if isinstance(value, tuple) and name != "timeout":
                raise self._refusal("a variable or a computed value")

    def _text(self, link: Link) -> str:
        if len(link.arguments) != 1 or not isinstance(link.arguments[0], str):
            raise self._refusal("a variable or a computed value")
        return link.arguments[0]

    def _texts(self, *values: Value) -> list[str]:
        items = values[0] if len(values) == 1 and isinstance(values[0], list) else values
        if not values or not all(isinstance(item, str) for item in items):
            raise self._refusal("a variable or a computed value")
        return [str(item) for item in items]

    def _refusal(self, what: str) -> NotCodegenError:
        return NotCodegenError(self._line, what)
