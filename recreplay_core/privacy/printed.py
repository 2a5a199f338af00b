"""The values in what a secret store printed. Only what plainly describes the secret is left."""

import re
from collections.abc import Iterator

from recreplay_core.patterns import regex
from recreplay_core.privacy import vocabulary
from recreplay_core.privacy.findings import CREDENTIALS, PLACEHOLDER, Span
from recreplay_core.privacy.looks import is_date_or_version
from recreplay_core.privacy.terms import kind_of_label, words_of

_LINE = regex(r"\S(?:[^\r\n]*\S)?")
_IN_JSON = regex(
    r'(?:"(?P<key>(?:[^"\\]|\\.)*+)"\s*:\s*)?(?:"(?P<text>(?:[^"\\]|\\.)*+)"|(?P<number>-?\d[\d.]*)|[\[{])'
)
_IS_JSON = regex(r'\s*(?:\[\s*)?(?:\{\s*"|\[\s*")')
_PAIR = regex(
    r"""[│|\s]*(?:- |export )?(?P<key>"?[A-Za-z_][\w./-]{0,80}+(?: [A-Za-z][\w-]{0,20}+){0,3}"?(?:<\w+>)?)"""
    r"""(?P<joint>:(?: +|$)| ?=(?!=|$) ?| *[│|] +|[ \t]{2,}|\t)["']?(?P<value>.*?)["']?(?: +[│|].*)?"""
)
_CREDENTIAL_LINE = regex(
    r"[\w.-]+:([^:]*):\d*:\d*:.*|[\w.*-]+:(?:\d+|\*):[^:]+:[^:]+:(.+)"
    r"|(?:machine .* )?password (\S+)|\w+://[^:/]+:(.+)@[^@]+"
)
"""A line of shadow, .pgpass, .netrc or .git-credentials."""
_NO_VALUE = regex(
    r"[\W_]+|[=-]{2,} .* [=-]{2,}|\[[\w .-]+\]|# .*|(?:machine|login) \S+|(?i:warning|gpg|note|info|hint): .*"
    r"|0x0000000\w <blob>=.*|[│| ]*(?i:key|name|field)[│|\s]+(?i:value)\b.*"
)
_QUOTED = regex(r"""(?:\d+\) )?(["'])(.+)\1""")
_NOTHING = frozenset(
    {"", "true", "false", "null", "none", "n/a", "<nil>", "<null>", "{}", "[]", "|", "|-", ">", "*", "!"}
)


def values_in(output: str, command: str) -> Iterator[Span]:
    spans = _in_json(output) if _IS_JSON.match(output) else _in_lines(output, command)
    return ((start, end) for start, end in spans if PLACEHOLDER.sub("", output[start:end]).strip())


def describes_a_secret(key: str) -> bool:
    """A name, a date or an owner. Any key that is not known to be one holds a secret."""
    words = words_of(key.partition("<")[0])
    if not words or kind_of_label(key.strip('"')) in CREDENTIALS or words[-2:] == ["secret", "id"]:
        return False
    if words[-1] in ("note", "notes"):
        return False
    return words[-1] in vocabulary.ABOUT or words[-1] in vocabulary.METADATA


def _in_json(output: str) -> Iterator[Span]:
    key = ""
    for found in _IN_JSON.finditer(output):
        # The items of a list have the list's key.
        key = found["key"] or key
        group = "text" if found["text"] is not None else "number"
        if found[group] and not describes_a_secret(key) and not _is_nothing(found[group]):
            start, end = found.span(group)
            if found[group].startswith('{\\"'):
                # A stored value is often JSON itself. A space for each backslash keeps the offsets.
                inner = re.sub(r'\\"(?=\s*[:,}\]])', '" ', found[group]).replace('\\"', ' "')
                yield from ((start + first, start + last) for first, last in _in_json(inner))
            else:
                yield start, end


def _in_lines(output: str, command: str) -> Iterator[Span]:
    lines = list(_LINE.finditer(output))
    for index, line in enumerate(lines):
        is_path = index > 0 and "Secret Path" in lines[index - 1][0]
        if span := None if is_path else _in_line(line[0], command, is_first=index == 0, is_alone=len(lines) == 1):
            yield line.start() + span[0], line.start() + span[1]


def _in_line(line: str, command: str, *, is_first: bool, is_alone: bool) -> Span | None:
    if known := _CREDENTIAL_LINE.fullmatch(line):
        group = known.lastindex or 0
        return None if _is_nothing(known[group]) else known.span(group)
    if _NO_VALUE.fullmatch(line) and not (is_alone and " " not in line and line[0] != "["):
        return None
    pair = _PAIR.fullmatch(line)
    # A bare secret comes first, and may itself hold a colon or an equals sign.
    if pair and (not is_first or _is_plainly_a_key(pair["key"], is_alone=is_alone)):
        is_left = describes_a_secret(pair["key"]) or _is_nothing(pair["value"]) or pair["value"] in command.split()
        return None if is_left and not (kind_of_label(pair["key"]) and pair["value"].isalnum()) else pair.span("value")
    if quoted := _QUOTED.fullmatch(line):
        return None if quoted[2] in command.split() else quoted.span(2)
    return 0, len(line)


def _is_plainly_a_key(key: str, *, is_alone: bool) -> bool:
    is_name = not re.search(r"\d[A-Za-z]", key)
    return is_name and (not is_alone or bool(kind_of_label(key)) or "_" in key or " " in key)


def _is_nothing(value: str) -> bool:
    return value.lower() in _NOTHING or is_date_or_version(value)
