"""Measures masking on whole recordings: `python evals/masking_recordings.py CASES.jsonl [--verbose]`.

Each line is a case: `name`, `events` in the recording format, `hide` (values that must be nowhere after masking) and
`keep` (look-alikes that must survive). Only counts are printed unless --verbose is given, so a set can stay unseen.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path
from urllib.parse import unquote_plus

from recreplay_core.loading import load_recording
from recreplay_core.privacy import PLACEHOLDER
from recreplay_core.privacy.event_texts import texts_of_event
from recreplay_core.recording import Kind, Recording, read_recording

SHORTEST_PIECE = 4


def all_text(recording: Recording) -> str:
    """With the keys joined up, since a value that was typed key by key is in no one event."""
    texts = [text for event in recording.events for text in texts_of_event(event)]
    keys = "".join(event.text for event in recording.events if event.kind == Kind.TEXT)
    return "\n".join([*texts, *map(unquote_plus, texts), keys])


def leaks(value: str, raw: str, masked: str) -> bool:
    """The whole of it is left, or one of its words that the recording has nowhere else."""
    masked, elsewhere = PLACEHOLDER.sub("\n", masked), raw.replace(value, "")
    pieces = [piece for piece in value.split() if len(piece) >= SHORTEST_PIECE and piece not in elsewhere]
    return any(part in masked for part in (value, *pieces))


def measure(cases: Path, *, verbose: bool = False) -> tuple[int, int, int, int]:
    """How many values leak, of how many, and how many look-alikes are masked, of how many."""
    leaked = hidden = lost = kept = 0
    for line in filter(str.strip, cases.read_text(encoding="utf-8").split("\n")):
        case = json.loads(line)
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "events.jsonl")
            file.write_text("".join(json.dumps(event) + "\n" for event in case["events"]), encoding="utf-8")
            raw, masked = all_text(read_recording(file)), all_text(load_recording(file))
        hide, keep = case.get("hide", []), case.get("keep", [])
        left = [value for value in hide if leaks(value, raw, masked)]
        gone = [value for value in keep if value not in masked]
        leaked, hidden, lost, kept = leaked + len(left), hidden + len(hide), lost + len(gone), kept + len(keep)
        if verbose and (left or gone):
            print(f"{case['name']}: left {left}, masked {gone}")
    return leaked, hidden, lost, kept


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--verbose", action="store_true", help="name each miss")
    options = parser.parse_args()
    leaked, hidden, lost, kept = measure(options.cases, verbose=options.verbose)
    print(f"masking: {leaked} of {hidden} values leak, {lost} of {kept} look-alikes are masked")
    return int(bool(leaked or lost))


if __name__ == "__main__":
    sys.exit(main())
