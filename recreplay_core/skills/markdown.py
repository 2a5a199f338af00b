"""Keeps recorded text as text in SKILL.md: it can start no heading, link, tag, front matter or shell line."""

import json
import re

from recreplay_core.patterns import regex
from recreplay_core.skills.placeholders import fill, rewrite_fixed
from recreplay_core.text import one_line, printable

# Claude Code replaces these wherever they stand, even in code. A backslash protects an argument, but not a variable.
_ARGUMENT = regex(r"(?<!\\)\$(?=\d|ARGUMENTS)")
_BEYOND_ESCAPING = regex(r"(?<=\\)\$(?=\d|ARGUMENTS)|\$(?=\{CLAUDE_)")
_MARKUP = regex(r"[\\*<\[\]|]|(?<!\w)[_@]|^[#>+=~-]")


def prose(text: str) -> str:
    # No backtick survives, even escaped: Claude Code runs !`…` in a skill without parsing the Markdown.
    return rewrite_fixed(one_line(printable(text)).replace("`", "'"), lambda piece: _MARKUP.sub(r"\\\g<0>", piece))


def code(text: str) -> str:
    """A code span. Text that one cannot hold exactly, or safely, is given as a JSON string."""
    fits_a_span = text == text.strip() and text.isprintable() and "`" not in text and text[-1:] not in ("", "!")
    looks_like_json = text.startswith('"') and text.endswith('"')
    if not fits_a_span or looks_like_json or _BEYOND_ESCAPING.search(text):
        text = printable(json.dumps(text, ensure_ascii=False)).replace("`", "\\u0060")
        text = _BEYOND_ESCAPING.sub(r"\\u0024", text)
    return f"`{one_line(text) if len(text.splitlines()) > 1 else text}`"


def without_arguments(markdown: str) -> str:
    """For Claude Code, which would put the skill's second argument in place of the $1 of `awk` or of $1,200."""
    return _ARGUMENT.sub(r"\\$", markdown)


def template_code(template: str) -> str:
    return code(fill(template, {}))


def cell(markdown: str) -> str:
    return re.sub(r"(?<!\\)\|", r"\\|", markdown)


def yaml_string(text: str) -> str:
    """Readers end the front matter at any three hyphens, even in quotes, and some refuse tags in it."""
    line = re.sub(r"-{3,}", "—", one_line(printable(text))).translate(str.maketrans("<>`", "‹›'"))
    return json.dumps(line, ensure_ascii=False)
