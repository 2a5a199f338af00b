"""A Playwright locator as a control: its name, its context, its frame, and a selector that finds it again."""

import re

from msgspec.structs import replace

from recreplay_core.patterns import regex
from recreplay_core.recording.labels import name_of
from recreplay_core.recording.model import Element, Pane
from recreplay_core.recording.readers.markup import combined, element_of_css, element_of_xpath, is_in_a_password_box
from recreplay_core.recording.readers.playwright.chains import Chain, Link
from recreplay_core.recording.roles import AX_ROLES
from recreplay_core.recording.selectors import LOCATOR_METHODS, LocatorCall, Pattern, locator_selector

_POSITIONS = {"first": 0, "last": -1}
_ROW_ROLES = ("row", "listitem", "treeitem", "article")
_ROW_TAG = regex(r"(?:^|[\s>])(?:tr|li)\b[^\s>]*$")
# Older versions write `button:has-text("Save")` and `text=Save`.
_TEXT_IN_SELECTOR = regex(r"""^text=["']?(.+?)["']?(?: >> nth=\d+)?$|:has-text\("(.+)"\)$""")
_LONGEST_SEARCHED = 500
"""These two patterns take quadratic time."""
_LITERAL_PATTERN = regex(r"\^?((?:\\\W|[^\\.*+?()\[\]{}|^$])*+)\$?")


class NotALocatorError(Exception):
    pass


def locate(chain: Chain) -> tuple[Element, Pane]:
    frames: list[str] = []
    calls: list[LocatorCall] = []
    for link in chain:
        if link.name == "frame_locator" and link.arguments:
            calls.append(_call(Link("locator", link.arguments)))
        if link.name in ("frame_locator", "content_frame"):
            frames, calls = [*frames, locator_selector(calls or [LocatorCall("locator", "iframe")])], []
        else:
            calls.append(_call(link))
    if not calls:
        raise NotALocatorError
    return replace(_element(calls), selectors=(locator_selector(calls),)), Pane(frame_selectors=tuple(frames))


def _call(link: Link) -> LocatorCall:
    if link.name in _POSITIONS:
        return LocatorCall("nth", _POSITIONS[link.name])
    if link.name == "visible":
        return LocatorCall("filter", options={"visible": True})
    argument = link.arguments[0] if link.arguments else None
    options = {key: value for key, value in link.options.items() if isinstance(value, str | int | Pattern)}
    is_plain = len(options) == len(link.options) and len(link.arguments) <= 1
    if link.name not in LOCATOR_METHODS or not is_plain or not isinstance(argument, str | int | Pattern | None):
        raise NotALocatorError
    return LocatorCall(link.name, argument, options)


def _element(calls: list[LocatorCall]) -> Element:
    """The last call that finds something is the control. Those before it are what holds it."""
    found: list[tuple[str, Element]] = []
    for call in calls:
        if call.method not in ("filter", "nth"):
            found.append(_found_by(call))
        if found and (text := _text(call.options.get("has_text"))):
            found[-1] = found[-1][0], combined(found[-1][1], Element(title=text))
    control = found.pop()[1] if found else Element()
    holders = " ".join(call.argument for call in calls if call.method == "locator" and isinstance(call.argument, str))
    if control.role in ("", "AXTextField") and not name_of(control) and is_in_a_password_box(holders):
        control = replace(control, subrole="AXSecureTextField")
    for holder, element in reversed(found):
        if element.title:
            control = combined(control, replace(Element(), **{holder: element.title}))
    return control


def _found_by(call: LocatorCall) -> tuple[str, Element]:
    """What its name would be to a control inside it, and what is known of it."""
    text = _text(call.argument)
    match call.method:
        case "get_by_role":
            holder = "row" if text in _ROW_ROLES else "dialog" if text.endswith("dialog") else "group"
            name, description = _text(call.options.get("name")), _text(call.options.get("description"))
            subrole = "AXSearchField" if text == "searchbox" else ""
            return holder, Element(AX_ROLES.get(text, ""), subrole, name, description)
        case "get_by_label" | "get_by_text":
            return "group", Element(title=text)
        case "get_by_placeholder":
            return "group", Element("AXTextField", placeholder=text)
        case "get_by_alt_text" | "get_by_title":
            return "group", Element(description=text)
        case "get_by_test_id":
            return "group", Element(identifier=text)
    if text.startswith(("xpath=", "//")):
        return "group", element_of_xpath(text.removeprefix("xpath="))
    shown = _TEXT_IN_SELECTOR.search(text[:_LONGEST_SEARCHED])
    css, title = (text[: shown.start()], shown[1] or shown[2]) if shown else (text, "")
    holder = "row" if _ROW_TAG.search(css[-_LONGEST_SEARCHED:]) else "group"
    return holder, combined(Element(title=title), element_of_css(css))


def _text(value: object) -> str:
    """Codegen writes an exact text as /^text$/. Any other pattern names nothing."""
    if isinstance(value, Pattern):
        return re.sub(r"\\(.)", r"\1", literal[1]) if (literal := _LITERAL_PATTERN.fullmatch(value.source)) else ""
    return value if isinstance(value, str) else ""
