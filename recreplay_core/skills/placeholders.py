"""`{{name}}` in a step stands for an input, a constant or what an earlier step read."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from recreplay_core.patterns import regex

# Each "!" is one level of escape: {{!name}} is the literal text {{name}}.
_PLACEHOLDER = regex(r"\{\{(!*)(\w+)\}\}")


class Slot(NamedTuple):
    """Where a placeholder stands in its template."""

    name: str
    start: int
    end: int


def placeholder(name: str) -> str:
    return f"{{{{{name}}}}}"


def literal(text: str) -> str:
    """A template that gives exactly this text, whatever braces it holds."""
    return _PLACEHOLDER.sub(r"{{!\1\2}}", text)


def names_in(template: str) -> list[str]:
    return [name for escapes, name in _PLACEHOLDER.findall(template) if not escapes]


def slots_in(template: str) -> list[Slot]:
    return [Slot(found[2], *found.span()) for found in _PLACEHOLDER.finditer(template) if not found[1]]


def masked(template: str) -> str:
    """The template with a run of letters over each placeholder, for a parser to read at the same offsets."""
    return _PLACEHOLDER.sub(lambda found: found[0] if found[1] else "x" * len(found[0]), template)


def fixed_text(template: str) -> list[str]:
    """The pieces of text around the placeholders."""
    return fill(template, dict.fromkeys(names_in(template), "\0")).split("\0")


def fill(template: str, values: Mapping[str, str]) -> str:
    """One pass, so a value that looks like a placeholder stays as it is. So does a name with no value."""
    return _PLACEHOLDER.sub(
        lambda found: placeholder(found[1][1:] + found[2]) if found[1] else values.get(found[2], found[0]), template
    )


def rewrite_fixed(template: str, rewrite: Callable[[str], str]) -> str:
    """Rewrites each piece of text between the placeholders, and never their names."""
    pieces = re.split(r"(\{\{!*\w+\}\})", template)
    return "".join(piece if index % 2 else rewrite(piece) for index, piece in enumerate(pieces))
