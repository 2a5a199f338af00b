"""What a CSS selector or an XPath says about the control that it finds. None of it is a label."""

import re
from collections.abc import Callable

from recreplay_core.patterns import regex
from recreplay_core.recording.model import Element
from recreplay_core.recording.roles import AX_ROLES, FILE_INPUT

_TAG_ROLES = {
    "a": "AXLink", "button": "AXButton", "select": "AXPopUpButton", "option": "AXMenuItem",
    "textarea": "AXTextArea", "img": "AXImage", "svg": "AXImage",
}  # fmt: skip
_INPUT_ROLES = {
    "submit": "AXButton", "button": "AXButton", "reset": "AXButton", "image": "AXButton", "file": "AXButton",
    "checkbox": "AXCheckBox", "radio": "AXRadioButton", "range": "AXSlider",
}  # fmt: skip
_INPUT_SUBROLES = {"password": "AXSecureTextField", "file": FILE_INPUT, "search": "AXSearchField"}
_TEST_IDS = ("data-testid", "data-test-id", "data-test", "data-cy", "data-qa")

_LONGEST_SELECTOR = 2000
_LAST_CHARACTER = 0xD7FF
"""Surrogates follow it, and no file can hold those. Codegen escapes only ASCII."""
_BRACKETS = r"""\[(?:"[^"]*"|'[^']*'|[^\]\["'])*+\]"""
_CSS_ESCAPE = regex(r"\\(?:([0-9a-fA-F]{1,6}) ?|(.))")
_CSS_COMPOUND = regex(rf"(?:\\[0-9a-fA-F]{{1,6}} ?|\\.|{_BRACKETS}|\([^()]*+\)|[^\s>+~])++")
_XPATH_STEP = regex(rf"(?:{_BRACKETS}|[^/])++")
_ATTRIBUTE = regex(r"""(?:\[@?|\s@)([\w-]++)=(?:"([^"]*)"|'([^']*)'|([^\]]*))""")
_CSS_ID = regex(rf"#((?:{_CSS_ESCAPE.pattern}|[\w-])+)")
_IN_A_PASSWORD_BOX = regex(r"""(?:#|@id=['"])[\w-]{0,40}?(?:password|passwd|pwd)(?:['"\s>]|$)""", re.IGNORECASE)
_TAG = regex(r"\(?([a-z][\w-]*)")


def element_of_css(selector: str) -> Element:
    last = _last(_CSS_COMPOUND, selector)
    found = _CSS_ID.search(re.sub(_BRACKETS, "", last))
    return _element(last, _unescaped(found[1]) if found else "", _unescaped)


def element_of_xpath(path: str) -> Element:
    return _element(_last(_XPATH_STEP, path), "", str)


def is_in_a_password_box(selector: str) -> bool:
    """A widget's own input may have a generated id, and then only the id of what holds it says what it is for."""
    return bool(_IN_A_PASSWORD_BOX.search(selector[:_LONGEST_SELECTOR])) and "//form[@id" not in selector


def combined(*elements: Element) -> Element:
    """One control from several accounts of it. The earliest that gives a field wins."""
    fields = Element.__struct_fields__
    return Element(**{name: value for each in elements[::-1] for name in fields if (value := getattr(each, name))})


def _last(piece: re.Pattern[str], selector: str) -> str:
    pieces = piece.findall(selector) if len(selector) <= _LONGEST_SELECTOR else []
    return str(pieces[-1]) if pieces else ""


def _unescaped(css: str) -> str:
    return _CSS_ESCAPE.sub(lambda escape: escape[2] or chr(min(int(escape[1], 16), _LAST_CHARACTER)), css)


def _element(last: str, identifier: str, plain: Callable[[str], str]) -> Element:
    attributes = {name: plain("".join(spellings)) for name, *spellings in _ATTRIBUTE.findall(last)}
    tag, input_type = found[1] if (found := _TAG.match(last)) else "", attributes.get("type", "")
    test_id = next((attributes[name] for name in _TEST_IDS if name in attributes), "")
    input_role = _INPUT_ROLES.get(input_type, "AXTextField") if input_type else ""
    return Element(
        role=AX_ROLES.get(attributes.get("role", "")) or _TAG_ROLES.get(tag) or input_role,
        subrole=_INPUT_SUBROLES.get(input_type, ""),
        title=attributes.get("aria-label", ""),
        description=attributes.get("title") or attributes.get("alt", ""),
        placeholder=attributes.get("placeholder", ""),
        identifier=identifier or attributes.get("id") or test_id,
        name=attributes.get("name") or attributes.get("formcontrolname", ""),
    )
