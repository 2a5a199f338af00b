"""Keeps recorded text harmless and short when it is shown."""

import os
import re
import shlex
from collections.abc import Iterable

from recreplay_core.patterns import regex

_ESCAPE_SEQUENCE = regex(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)?|[ -/]*[0-~])")
# Controls other than tab and newline, direction overrides, and what XML or UTF-8 cannot hold.
_UNPRINTABLE = regex("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# CI runners obey `::command::` at the start of a line, and `##[command]` anywhere in one.
_LEADING_COMMAND = regex(r"^([^\S\n]*):(?=:)", re.MULTILINE)
_INLINE_COMMAND = regex(r"#(?=#(?:vso)?\[)")


def printable(text: str) -> str:
    """Text that can neither drive a terminal nor break an XML file."""
    return text if text.isprintable() else _UNPRINTABLE.sub("\ufffd", text)


def loggable(text: str) -> str:
    """Printable text that a CI runner takes for no command. The escapes are JSON's, so JSON keeps its meaning."""
    text = printable(text)
    # One line of JSON may be many megabytes, and only its start matters.
    if "::" in (text if "\n" in text else text.lstrip()[:2]):
        text = _LEADING_COMMAND.sub(r"\1\\u003a", text)
    return _INLINE_COMMAND.sub(r"\\u0023", text) if "##" in text else text


def one_line(text: str, limit: int | None = None) -> str:
    """Text with its white space folded, ending in an ellipsis if it had to be cut to `limit` characters."""
    line = " ".join(text.split())
    return line if limit is None or len(line) <= limit else line[: limit - 1].rstrip() + "…"


def command_line(words: Iterable[str]) -> str:
    """A command for a person to paste into this system's shell."""
    if os.name != "nt":
        return shlex.join(words)
    from subprocess import list2cmdline

    return list2cmdline(words)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def terminal_text(raw: str) -> str:
    """What a terminal would leave on screen: no colours, and only the last state of a redrawn line."""
    text = _ESCAPE_SEQUENCE.sub("", raw) if "\x1b" in raw else raw
    if "\r" in text:
        text = "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in text.split("\n"))
    return text
