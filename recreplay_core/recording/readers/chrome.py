"""Chrome DevTools Recorder exports: one JSON file of steps, with selectors for labels and no times."""

from msgspec.structs import replace

from recreplay_core.errors import InputError
from recreplay_core.recording.jsonfiles import read_document
from recreplay_core.recording.keys import modifier_named
from recreplay_core.recording.model import KNOWN_KINDS, Element, Expectation, Kind, Pane, Recording
from recreplay_core.recording.readers.browser_flow import HIDDEN_FOLDER, BrowserFlow, as_field, as_file_input
from recreplay_core.recording.readers.markup import combined, element_of_css, element_of_xpath
from recreplay_core.recording.roles import AX_ROLES, FILE_INPUT
from recreplay_core.recording.selectors import PART_SEPARATOR, Syntax, split_aria, split_selector
from recreplay_core.recording.source import Source
from recreplay_core.recording.wire import Wire

NAME = "Chrome DevTools Recorder (.json)"
_MAIN_TAB = "main"
_ON_A_CONTROL = frozenset({"click", "doubleClick", "change", "hover", "waitForElement"})
_STEP_TYPES = _ON_A_CONTROL | {
    "navigate", "keyDown", "keyUp", "scroll", "setViewport", "emulateNetworkConditions", "waitForExpression",
    "customStep", "close",
}  # fmt: skip
_LIGHTHOUSE_STEP_TYPES = frozenset({"startTimespan", "endTimespan", "startNavigation", "endNavigation", "snapshot"})
"""Lighthouse's user flows add these marks to an export. They do nothing to the page."""


class _Navigation(Wire):
    url: str | None = None
    title: str | None = None


class _Properties(Wire):
    value: str | int | float | None = None
    checked: bool | None = None
    inner_text: str | None = None
    text_content: str | None = None


class _Step(Wire):
    type: str
    url: str | None = None
    selectors: tuple[str | tuple[str, ...], ...] | None = None
    value: str | int | float | None = None
    key: str | None = None
    button: str | None = None
    target: str | None = None
    frame: tuple[int, ...] | None = None
    asserted_events: tuple[_Navigation, ...] | None = None
    visible: bool | None = None
    operator: str | None = None
    count: int | None = None
    properties: _Properties | None = None


class _Flow(Wire):
    steps: list[_Step]
    title: str | None = None


def recognises(source: Source) -> bool:
    # Other tools' workflows have steps too, but a name in place of the title that Chrome always writes.
    return source.export_keys >= {"steps", "title"} and "intent" not in source.export_keys


def read(source: Source) -> Recording:
    export = source.export or source.file
    script = read_document(export, _Flow)
    for number, step in enumerate(script.steps, 1):
        if problem := _problem(step):
            raise InputError(f"{export}: step {number} {problem}. Export the recording from Chrome again, as JSON.")
    flow = _play(script.steps)
    warnings = [
        f"{export}: step {number}, a {step.type}, is left out: only a running script can carry it out."
        for number, step in enumerate(script.steps, 1)
        if step.type in ("customStep", "waitForExpression")
    ]
    hint = script.title or ""
    return Recording(export.stem, flow.events, "chrome-recorder", source.folder, hint=hint, warnings=warnings)


def _problem(step: _Step) -> str:
    if step.type not in _STEP_TYPES | _LIGHTHOUSE_STEP_TYPES:
        return f'has the type "{step.type[:40]}", which Chrome\'s recorder does not write'
    return "has no selectors" if step.type in _ON_A_CONTROL and not step.selectors else ""


def _play(steps: list[_Step]) -> BrowserFlow:
    flow, held = BrowserFlow("Google Chrome", sees_arrivals=True), set[str]()
    tabs = {_MAIN_TAB: flow.tab}
    for step in steps:
        name = step.target or _MAIN_TAB
        flow.tab = tabs[name] = tabs.get(name) or flow.new_tab(name)
        flow.frame = Pane(frame=step.frame or ())
        arrival = next(iter(step.asserted_events or ()), _Navigation())
        if step.type == "navigate":
            flow.navigate(arrival.url or step.url or "", arrival.title or "")
        else:
            _add_step(flow, step, held)
        if step.asserted_events:
            flow.arrive()
        if arrival.url and not step.frame:
            flow.tab.url, flow.tab.title = arrival.url, arrival.title or ""
            if name != _MAIN_TAB:
                # Later steps name a tab by the address that it has then.
                tabs[arrival.url] = flow.tab
    _add_last_page(flow)
    return flow


def _add_step(flow: BrowserFlow, step: _Step, held: set[str]) -> None:
    control = _field(step) if step.type == "change" else _element(_selectors(step))
    modifier, value = modifier_named(step.key or ""), "" if step.value is None else str(step.value)
    match step.type:
        case "click" | "doubleClick":
            clicks = 2 if step.type == "doubleClick" else 1
            flow.click(control, right=step.button == "secondary", clicks=clicks)
        case "change" if control.subrole == FILE_INPUT:
            flow.attach(control, [value.removeprefix(HIDDEN_FOLDER)] if value else [])
        case "change" if control.role == "AXPopUpButton":
            flow.choose(control, [value])
        case "change":
            flow.fill(control, value)
        case "hover":
            flow.add(Kind.HOVER, control)
        case "waitForElement":
            expectation, text = _expectation(step)
            flow.expect(expectation, control, text)
        case "keyDown" if not modifier:
            flow.press(step.key or "", sorted(held))
        case _:
            if modifier and step.type == "keyDown":
                held.add(modifier)
            elif modifier:
                held.discard(modifier)
            flow.add(f"chrome.{step.type}")


def _add_last_page(flow: BrowserFlow) -> None:
    """No later step shows where the last one led, and that page tells how the task ended."""
    last = next((event for event in reversed(flow.events) if event.kind in KNOWN_KINDS), None)
    if last and (last.url, last.window) != (flow.tab.url, flow.tab.title):
        flow.frame = Pane()
        flow.add(Kind.WINDOW)


def _expectation(step: _Step) -> tuple[Expectation, str]:
    wanted = step.properties or _Properties()
    # `visible: false` turns the whole condition round.
    if (step.visible is False) != (step.count == 0 and step.operator in ("==", "<=")):
        return Expectation.ABSENT, ""
    if wanted.checked is not None:
        return Expectation.CHECKED if wanted.checked else Expectation.UNCHECKED, ""
    if wanted.value is not None:
        return Expectation.VALUE, str(wanted.value)
    text = wanted.inner_text or wanted.text_content
    return (Expectation.TEXT, text) if text else (Expectation.VISIBLE, "")


def _selectors(step: _Step) -> list[str]:
    return [path if isinstance(path, str) else PART_SEPARATOR.join(path) for path in step.selectors or () if path]


def _field(step: _Step) -> Element:
    # A field's text selector is whatever it held.
    control = _element([each for each in _selectors(step) if split_selector(each)[0] != Syntax.TEXT])
    if not str(step.value).startswith(HIDDEN_FOLDER):
        return as_field(control)
    # Chrome ends a file input's name with the chosen file, so no recorded name finds it again.
    label = control.title.rpartition(": ")[0] if ": " in control.title else control.title
    selectors = tuple(each for each in control.selectors if split_selector(each)[0] != Syntax.ARIA)
    return as_file_input(replace(control, title=label, selectors=selectors))


def _element(selectors: list[str]) -> Element:
    parts = dict(map(split_selector, reversed(selectors)))
    css = parts.get(Syntax.CSS) or parts.get(Syntax.PIERCE) or [""]
    markup = combined(element_of_css(css[-1]), element_of_xpath(parts.get(Syntax.XPATH, [""])[-1]))
    control = combined(_named(parts.get(Syntax.ARIA, [""])), Element(title=parts.get(Syntax.TEXT, [""])[-1]), markup)
    # ARIA calls a list a combobox, as it does a field with suggestions.
    role = markup.role if markup.role == "AXPopUpButton" else control.role
    return replace(control, role=role, selectors=tuple(selectors))


def _named(path: list[str]) -> Element:
    *outer, (name, role) = map(split_aria, path)
    holder, holder_role = next(((name, role) for name, role in reversed(outer) if name), ("", ""))
    if not name and role in ("image", "img", "generic", "StaticText", ""):
        # An icon has no name of its own, but the button that holds it has.
        return Element(AX_ROLES.get(holder_role, ""), title=holder)
    context = {"row": "row", "dialog": "dialog", "alertdialog": "dialog"}.get(holder_role, "group")
    return replace(Element(AX_ROLES.get(role, ""), title=name), **{context: holder})
