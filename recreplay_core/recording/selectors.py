"""Recorded ways to find a control in a page, and what they say about it."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Final

import msgspec
from msgspec import Struct

from recreplay_core.patterns import regex
from recreplay_core.recording.model import Element

PART_SEPARATOR: Final = " >>> "


class Syntax(StrEnum):
    """Each but CSS is written as a prefix, as in `aria/Save`."""

    CSS = "css"
    ARIA = "aria"
    TEXT = "text"
    XPATH = "xpath"
    PIERCE = "pierce"
    PLAYWRIGHT = "playwright"


class Pattern(Struct, frozen=True, tag="pattern"):
    """A regular expression in a Playwright locator."""

    source: str
    ignore_case: bool = False


class LocatorCall(Struct, frozen=True, omit_defaults=True):
    """One link of a Playwright locator, with the names of its Python API: `get_by_role("button", name="Save")`."""

    method: str
    argument: str | int | Pattern | None = None
    options: dict[str, str | int | bool | Pattern] = {}


LOCATOR_METHODS: Final = frozenset(
    "locator get_by_role get_by_label get_by_text get_by_placeholder get_by_alt_text get_by_title get_by_test_id "
    "filter nth".split()
)
"""All that a stored locator may call. `first` and `last` are stored as `nth`."""

_SYNTAX_BY_PREFIX = {syntax.value: syntax for syntax in Syntax if syntax != Syntax.CSS}
_ARIA_ROLE = regex(r"""\[role=["']?(\w+)["']?\]$""")


def split_selector(selector: str) -> tuple[Syntax, list[str]]:
    """Its syntax, and its parts from the outermost, without their prefixes."""
    prefix, slash, rest = selector.partition("/")
    syntax = _SYNTAX_BY_PREFIX.get(prefix, Syntax.CSS) if slash else Syntax.CSS
    if syntax == Syntax.PLAYWRIGHT:
        return syntax, [rest]
    parts = selector.split(PART_SEPARATOR)
    return syntax, parts if syntax == Syntax.CSS else [part.removeprefix(f"{prefix}/") for part in parts]


def split_aria(part: str) -> tuple[str, str]:
    """The name and the ARIA role in one part of an `aria/` selector. Either may be empty."""
    found = _ARIA_ROLE.search(part)
    return (part[: found.start()], found[1]) if found else (part, "")


def locator_selector(calls: Iterable[LocatorCall]) -> str:
    return f"{Syntax.PLAYWRIGHT}/{msgspec.json.encode(list(calls)).decode()}"


def locator_calls(part: str) -> list[LocatorCall]:
    """The calls in a `playwright/` selector, or none if it is not one that we would write."""
    try:
        calls = msgspec.json.decode(part, type=list[LocatorCall])
    except msgspec.DecodeError:
        return []
    return calls if all(call.method in LOCATOR_METHODS for call in calls) else []


def readable_selector(selector: str) -> str:
    """For people: a Playwright locator as the code that it came from, and any other as it is."""
    syntax, parts = split_selector(selector)
    calls = locator_calls(parts[0]) if syntax == Syntax.PLAYWRIGHT else []
    return ".".join(map(_as_code, calls)) or selector


def _as_code(call: LocatorCall) -> str:
    def shown(value: object) -> str:
        return f"/{value.source}/" if isinstance(value, Pattern) else repr(value)

    arguments = [] if call.argument is None else [shown(call.argument)]
    options = [f"{name}={shown(value)}" for name, value in call.options.items()]
    return f"{call.method}({', '.join(arguments + options)})"


def steady_selector(element: Element) -> str:
    """One that tells this control from others. Names and texts are passed over, as they change with its value."""
    changing = (f"{Syntax.ARIA}/", f"{Syntax.TEXT}/")
    return next((selector for selector in element.selectors if not selector.startswith(changing)), "")
