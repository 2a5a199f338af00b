"""A command's locators as a control."""

import json

from msgspec.structs import replace

from recreplay_core.patterns import regex
from recreplay_core.recording.labels import name_of
from recreplay_core.recording.model import Element
from recreplay_core.recording.readers.markup import combined, element_of_css, element_of_xpath, is_in_a_password_box

_XPATH_TEXT = regex(r"""\[contains\((?:\.|text\(\)),\s?(?:'([^']*)'|"([^"]*)")\)\](?:\)\[\d+\])?$""")
# The IDE tries id and name first, so an input that it finds by value alone is a button.
_BUTTON_VALUE = regex(r"//input\[@value='([^']+)'\](?:\)\[\d+\])?$")
_LONGEST_SEARCHED = 300
"""These two patterns take quadratic time."""


def control_of(locators: list[str], *, is_field: bool = False) -> Element:
    """`locators` all find it, the chosen one first."""
    found = [_read(locator) for locator in dict.fromkeys(locators)]
    if is_field:
        # The text of a field is what it held.
        found = [(selector, element) for selector, element in found if not element.title] or [(found[0][0], Element())]
    control = combined(*(element for _, element in found))
    if is_field and not name_of(control) and any(is_in_a_password_box(selector) for selector, _ in found):
        control = replace(control, subrole="AXSecureTextField")
    return replace(control, selectors=tuple(dict.fromkeys(selector for selector, _ in found)))


def _read(locator: str) -> tuple[str, Element]:
    kind, _, text = locator.partition("=")
    match kind:
        case "id":
            return f"[id={_quoted(text)}]", Element(identifier=text)
        case "name":
            return f"[name={_quoted(text)}]", Element(name=text)
        case "css":
            return text, element_of_css(text)
        case "link" | "linkText":
            return f'aria/{text}[role="link"]', Element("AXLink", title=text)
        case "partialLinkText":
            return f"text/{text}", Element("AXLink", title=text)
        case "xpath":
            return f"xpath/{text}", _of_xpath(text)
    if locator.startswith(("/", "(")):
        return f"xpath/{locator}", _of_xpath(locator)
    return f"[id={_quoted(locator)}]", Element(identifier=locator)


def _of_xpath(path: str) -> Element:
    if found := _BUTTON_VALUE.search(path[-_LONGEST_SEARCHED:]):
        return Element("AXButton", title=found[1])
    shown = _XPATH_TEXT.search(path[-_LONGEST_SEARCHED:])
    words = (shown[1] or shown[2] or "").split() if shown else []
    return combined(Element(title=" ".join(words)), element_of_xpath(path))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
