"""Microsoft Skill Recorder."""

import hashlib
from collections import defaultdict, deque
from pathlib import Path
from typing import Any

from recreplay_core.privacy.native.copier import (
    Copier,
    Files,
    Record,
    as_documents,
    as_lines,
    is_read,
    only,
    records_in,
)
from recreplay_core.recording import Event, Kind
from recreplay_core.recording.jsonfiles import decoder, read_document, read_lines
from recreplay_core.recording.source import Source
from recreplay_core.recording.wire import EVENTS_FILE, SESSION_FILE

_NARRATION, _COMMANDS, _CAST = "narration.json", "terminal/commands.jsonl", "terminal/output.cast"
_FIRST_BYTE, _LAST_BYTE = "transcriptStartByte", "transcriptEndByte"
_HASH_LENGTH = 16
_ENVELOPE = frozenset({"seq", "t", "epoch", "type", "source", "payload"})
_KNOWN = _ENVELOPE | frozenset(
    f"""platform note app title url host bundleId pid path bounds x y width height formats length hash textPreview
    command cwd shell exitCode durationMs commandId interrupted {_FIRST_BYTE} {_LAST_BYTE} id startAtMs endAtMs
    startedAt stoppedAt atMs endMs text version timestamp""".split()
)


def files(source: Source, copier: Copier) -> Files:
    records = list(records_in(source.file))
    lines = {event.number: _line(record, event, copier) for record, event in copier.kept(records)}
    terminal = _terminal(source.folder, _commands_by_key(records, copier), lines, copier)
    documents = {
        SESSION_FILE: copier.side_file(source.folder / SESSION_FILE, _KNOWN),
        _NARRATION: _narration(source.folder / _NARRATION, copier),
    }
    return {EVENTS_FILE: as_lines(lines.values()), **terminal, **as_documents(documents)}


def _line(record: Record, event: Event, copier: Copier) -> Record:
    line = copier.record(record if is_read(event) else only(record, _ENVELOPE), event, _KNOWN)
    if event.kind == Kind.CLIPBOARD and (payload := line.get("payload")) and payload != record["payload"]:
        # A short secret can be found again from its hash.
        digest = hashlib.sha1(event.text.encode(), usedforsecurity=False).hexdigest()[:_HASH_LENGTH]
        payload |= {"hash": digest, "length": len(event.text)}
    return line


def _narration(file: Path, copier: Copier) -> Record | None:
    if not file.exists():
        return None
    narration = read_document(file, Record)
    numbers = (number for number, event in copier.raw.items() if event.kind == Kind.NARRATION)
    segments = [
        copier.record(segment | {"text": segment["text"].strip()}, copier.masked[number], _KNOWN)
        for segment, number in zip(narration.pop("segments", ()), numbers, strict=True)
        if number in copier.masked
    ]
    # Any other key may hold the whole transcript, untrimmed.
    header: Record = copier.document(only(narration, {"model", "language"}), _KNOWN)
    return header | {"segments": segments}


def _commands_by_key(records: list[Record], copier: Copier) -> dict[str, deque[int]]:
    """The numbers of the command events, by the id or the text that the terminal's index knows each by."""
    numbers = defaultdict[str, deque[int]](deque)
    for number, event in copier.raw.items():
        if event.kind == Kind.COMMAND:
            payload = (records[number - 1].get("payload") or {}) if number <= len(records) else {}
            numbers[payload.get("commandId") or event.text].append(number)
    return numbers


def _terminal(folder: Path, numbers: dict[str, deque[int]], lines: dict[int, Record], copier: Copier) -> Files:
    """The transcript is written anew from the masked outputs, since a value can span its chunks."""
    if not (folder / _COMMANDS).exists():
        return {}
    cast, rows, free_from = bytearray(as_lines([_header(folder / _CAST, copier)])), [], 0.0
    for raw in sorted(records_in(folder / _COMMANDS), key=lambda row: float(row["endAtMs"])):
        waiting = numbers.get(raw.get("id", "")) or numbers.get(raw["command"])
        start, free_from = max(float(raw["startAtMs"]), free_from), float(raw["endAtMs"])
        if not waiting or (event := copier.masked.get(waiting.popleft())) is None:
            continue
        first = len(cast)
        if event.terminal and event.terminal.output:
            midway_ms = (start + free_from) / 2
            cast += as_lines([[midway_ms / 1000, "o", event.terminal.output.replace("\n", "\r\n")]])
        rows.append(copier.record(raw, event, _KNOWN))
        for holder in (rows[-1], lines.get(event.number, {}).get("payload") or {}):
            if _FIRST_BYTE in holder:
                holder |= {_FIRST_BYTE: first, _LAST_BYTE: len(cast)}
    return {_COMMANDS: as_lines(rows), _CAST: bytes(cast)}


def _header(cast: Path, copier: Copier) -> Any:
    first = next(read_lines(cast, decoder(object), []), None) if cast.exists() else None
    known = only(first, {"version", "width", "height", "timestamp", "env", "TERM", "SHELL"})
    return copier.document(known, _KNOWN) if isinstance(first, dict) else {"version": 2, "width": 80, "height": 24}
