"""What turned into what, and what went from where to where."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from recreplay_core.patterns import regex
from recreplay_core.recording.amounts import read_amount
from recreplay_core.recording.shell import parse_line
from recreplay_core.scoring.evidence.index import Evidence
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.things import Things
from recreplay_core.scoring.language import words
from recreplay_core.scoring.language.phrases import phrase, stems
from recreplay_core.scoring.language.tokens import number_token, plain

_LOW, _HIGH = stems("low lowest minimum"), stems("urgent critical highest best maximum")
_ARROW = regex(r"(?<!\S)(\S{1,80}) (?:->|→|=>) (\S+)|\bfrom (\S{1,80}) to (\S+)")
_FILE_NAME = regex(r"[\w-]{1,80}\.[a-z]{2,4}\b")
_PROMPT = regex(r"(?i)\W*(?:please )?(?:choose|select)\b")
"""What an empty list shows."""
_NEAR = 6
"""How many moments may lie between picking a file and typing its new name."""


class Change(NamedTuple):
    old: str
    new: str
    moment: Moment

    @property
    def rises(self) -> bool | None:
        """Whether the value went up. The top of a scale can only be reached by going up."""
        old, new = _number(self.old), _number(self.new)
        if old is not None and new is not None:
            return None if old == new else new > old
        terms = phrase(self.new).terms
        return True if terms and terms <= _HIGH else False if terms and terms <= _LOW else None

    def is_new_value_only(self, tokens: set[str]) -> bool:
        """Whether these have the new number, and not the difference from the old."""
        old, new = _number(self.old), _number(self.new)
        return (
            new is not None and number_token(new) in tokens and (old is None or number_token(new - old) not in tokens)
        )


def changes_in(evidence: Evidence, things: Things) -> dict[str, list[Change]]:
    """By each term that only the new value has."""
    changes: dict[str, list[Change]] = {}
    for change in (*_edits(evidence, things), *_journeys(evidence), *_reruns(evidence), *_arrows(evidence)):
        for term in phrase(change.new).terms - phrase(change.old).terms:
            changes.setdefault(term, []).append(change)
    return changes


def _edits(evidence: Evidence, things: Things) -> Iterator[Change]:
    for entry in evidence.entries:
        moment = entry.moment
        if entry.successor and not entry.is_draft:
            yield Change(entry.value, entry.final.value, entry.final.moment)
            # Past a slip, the field went from what it first held.
            if moment.before:
                yield Change(moment.before, entry.final.value, entry.final.moment)
        elif entry.fate != "abandoned" and moment.kind in ("typed", "chosen"):
            before = "" if _PROMPT.match(moment.before) else moment.before
            yield Change(before or _renamed(moment, things), entry.value, moment)


def _renamed(moment: Moment, things: Things) -> str:
    """The file that the window names, or that was picked just before, where a file's name was typed."""
    if not any(thing.shape == "file" for thing in things.at.get(moment.position, ())):
        return ""
    if titled := _FILE_NAME.search(moment.window):
        return titled[0]
    earlier = (
        thing for at in range(moment.position - 1, moment.position - _NEAR, -1) for thing in things.at.get(at, ())
    )
    return next((thing.text for thing in earlier if thing.shape == "file" and thing.entry is None), "")


def _journeys(evidence: Evidence) -> Iterator[Change]:
    """A field such as "From" or "Find", followed by one such as "To" or "Replace with"."""
    kept = [entry for entry in evidence.entries if entry.fate != "abandoned"]
    for first, second in pairwise(kept):
        replaces = is_labelled(first.moment, "find search") and is_labelled(second.moment, "replace")
        if replaces or (is_labelled(first.moment, words.ORIGINS) and is_labelled(second.moment, words.DESTINATIONS)):
            yield Change(first.value, second.value, second.moment)


def _reruns(evidence: Evidence) -> Iterator[Change]:
    """The outputs of one command, before and after."""
    last: dict[str, str] = {}
    for moment in evidence.moments:
        if end := moment.event.terminal:
            if moment.value in last:
                yield Change(last[moment.value], end.output, moment)
            last[moment.value] = end.output


def _arrows(evidence: Evidence) -> Iterator[Change]:
    """A drag, and what the recording itself spells as "0041 -> 0042" or "from 3 to 4"."""
    for moment in evidence.moments:
        if moment.kind == "drag":
            yield Change(moment.window, moment.value, moment)
        elif moment.kind in ("command", "message", "marker"):
            yield from _copied_files(moment) if moment.kind == "command" else ()
            for found in _ARROW.finditer(" ".join(moment.texts)):
                yield Change(found[1] or found[3], found[2] or found[4], moment)


def _copied_files(run: Moment) -> Iterator[Change]:
    for command in (each.unwrapped() for each in parse_line(run.value).commands):
        paths = [word for word in command.arguments if not word.startswith("-")]
        if command.program in ("cp", "mv", "scp", "rsync") and len(paths) == 2:
            yield Change(paths[0], paths[1], run)


def is_labelled(moment: Moment, listed: str) -> bool:
    label = plain(moment.label)
    return any(word in label.split() if word.isascii() else word in label for word in plain(listed).split())


def _number(text: str) -> Decimal | None:
    amount = read_amount(text.removesuffix("%"))
    return amount.readings[0] if amount else None
