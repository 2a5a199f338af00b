"""Decodes a recording's JSON and JSON Lines files. Errors cite the physical line and never quote it."""

import re
from collections.abc import Callable, Iterator
from operator import length_hint
from pathlib import Path
from typing import TypeVar

import msgspec

from recreplay_core.errors import InputError
from recreplay_core.files import MEGABYTE, check_size, explaining_os_errors, read_text
from recreplay_core.patterns import regex

T = TypeVar("T")
MAX_FILE_BYTES = 2048 * MEGABYTE
MAX_LINE_LENGTH = 32 * MEGABYTE
_BLOCK_LENGTH = 32_000
_PADDING = " \t\n\0\ufeff"
"""A crash can pad a file with zero bytes."""

# JavaScript recorders cut text by UTF-16 units, which can leave half an emoji.
_ESCAPE = regex(r"\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)", re.IGNORECASE)
_DECODING_ERRORS = (ValueError, RecursionError, msgspec.DecodeError)


def read_lines(path: Path, decode: Callable[[str], T], warnings: list[str]) -> Iterator[T]:
    """Decodes each line that is not blank. `decode` raises ValueError to refuse one, and may be given it again."""
    for first, lines in _blocks(path):
        rest = iter(lines)
        while length_hint(rest):
            try:
                yield from map(decode, rest)
            except _DECODING_ERRORS:
                at = len(lines) - length_hint(rest) - 1
                yield from _decode_untidy(path, first + at, lines[at], decode, warnings)


def _decode_untidy(path: Path, number: int, line: str, decode: Callable[[str], T], warnings: list[str]) -> list[T]:
    if not (line := line.strip(_PADDING)):
        return []
    try:
        return [decode(_without_half_characters(line))]
    except _DECODING_ERRORS as error:
        if _is_cut_off(line, error) and not any(later > number for later, _ in numbered_lines(path)):
            warnings.append(f"{path}:{number}: the last line is cut off, as after a crash, and was dropped.")
            return []
        raise InputError(f"{path}:{number}: {_explain(error, 'Repair or delete that line.')}") from None


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Those that are not blank."""
    for first, lines in _blocks(path):
        yield from ((number, line) for number, raw in enumerate(lines, first) if (line := raw.strip(_PADDING)))


def _blocks(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Runs of whole lines, each with the number of its first."""
    with explaining_os_errors(path, "read"):
        check_size(path, MAX_FILE_BYTES)
        # Bad bytes are let through, so that the decoder meets them on a known line.
        with path.open(encoding="utf-8-sig", errors="surrogateescape") as file:
            first = 1
            while block := file.read(min(_BLOCK_LENGTH, MAX_LINE_LENGTH)):
                *lines, begun = block.split("\n")
                yield first, lines
                first += len(lines)
                if len(last := begun + file.readline(MAX_LINE_LENGTH + 1)) > MAX_LINE_LENGTH:
                    limit = MAX_LINE_LENGTH // MEGABYTE
                    raise InputError(f"{path}:{first}: longer than the limit of {limit} MB a line. Shorten it.")
                yield first, [last]
                first += 1


def read_document(path: Path, shape: type[T], remedy: str = "Repair the file.") -> T:
    text = _without_half_characters(read_text(path))
    try:
        return msgspec.json.decode(text, type=shape, strict=False)
    except _DECODING_ERRORS as error:
        offset = re.search(r"\(byte (\d+)\)", str(error))
        line = text.encode().count(b"\n", 0, int(offset[1]) if offset else None) + 1
        where = path if isinstance(error, msgspec.ValidationError) else f"{path}:{line}"
        raise InputError(f"{where}: {_explain(error, remedy)}") from None


def read_optional(path: Path, shape: type[T]) -> T:
    """A side file whose every key has a default."""
    return read_document(path, shape, "Repair the file, or delete it: it is optional.") if path.exists() else shape()


def decoder(shape: type[T]) -> Callable[[str], T]:
    return msgspec.json.Decoder(shape, strict=False).decode


def _without_half_characters(text: str) -> str:
    return _ESCAPE.sub(lambda escape: "\ufffd" if escape[1] else escape[0], text)


def _is_cut_off(line: str, error: Exception) -> bool:
    if isinstance(error, UnicodeError):
        return error.end == len(line) if isinstance(error, UnicodeEncodeError) else False
    return (
        line[0] in "{[" and type(error) is msgspec.DecodeError and ("truncated" in str(error) or line[-1] not in "}]")
    )


def _explain(error: Exception, remedy: str) -> str:
    if isinstance(error, UnicodeError):
        return "not UTF-8 text. Save the file as UTF-8."
    if isinstance(error, RecursionError):
        return f"nested too deeply. {remedy}"
    message = str(error).replace("`$.", "`").replace(" - at ", " at ")
    if type(error) is msgspec.DecodeError:
        return f"not valid JSON ({message.removeprefix('JSON is malformed: ').lower()}). {remedy}"
    return f"{message[0].lower()}{message[1:]}. {remedy}"
