"""What no right analysis leaves out, and the ways in which it could be told."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from recreplay_core.scoring.grounding import words
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.forms import Entry
from recreplay_core.scoring.grounding.moments import Moment
from recreplay_core.scoring.grounding.phrases import phrase, stems
from recreplay_core.scoring.grounding.wording import is_inflected

_READ_ONLY = frozenset(words.READ_ONLY_PROGRAMS.split())
_CHAINED = re.compile(r"&&|\|\||[;|\n]")
_ARGUMENT = re.compile(r"\"[^\"]*\"|'[^']*'|(?<!\S)-\S*|\S+://\S+")
_WRITING_SQL = re.compile(r"\b(?:create|drop|alter|delete|insert|update|truncate) \w+", re.IGNORECASE)
_WRITING_REQUEST = re.compile(r"(?:-X|--request) ?(?:POST|PUT|PATCH|DELETE)\b")
_CHANGING = stems(words.SENSES["changes"])
_SYNONYMS = {term: stems(synonyms) for word, synonyms in words.COMMAND_WORDS.items() for term in stems(word)}
_LEADING_WORDS = 3


@dataclass(slots=True)
class Command:
    moments: list[Moment] = field(default_factory=list)
    """Its successful runs."""
    verbs: frozenset[str] = frozenset()
    synonyms: frozenset[str] = frozenset()
    retried: bool = False


def kept_fields(evidence: Evidence) -> list[list[Entry]]:
    """For each field, the values that were kept in it."""
    fields: dict[tuple[str, str], list[Entry]] = {}
    for entry in evidence.entries:
        if entry.fate == "kept" and phrase(entry.value).terms:
            fields.setdefault((entry.moment.place, entry.moment.label), []).append(entry)
    return list(fields.values())


def saves(evidence: Evidence) -> list[tuple[list[Moment], list[Entry]]]:
    """Each button that made something count, with its presses and what its first press saved."""
    buttons: dict[str, tuple[list[Moment], list[Entry]]] = {}
    for commit in evidence.commits:
        moment = commit.moment
        said = phrase(moment.label)
        following = evidence.moments[moment.position + 1 : moment.position + 3]
        opens_a_form = not commit.entries and any(later.kind in ("focus", "typed", "chosen") for later in following)
        confirms = not commit.entries and "confirm" in said.senses
        if not (opens_a_form or confirms or "bystander" in phrase(moment.event.app).senses):
            buttons.setdefault(moment.label, ([], commit.entries))[0].append(moment)
    return list(buttons.values())


def changing_commands(evidence: Evidence) -> list[Command]:
    commands: dict[frozenset[str], Command] = {}
    failed: set[frozenset[str]] = set()
    for moment in evidence.moments:
        for verbs in _changing_verbs(moment.value) if moment.kind == "command" else ():
            if moment.failed:
                failed.add(verbs)
                continue
            if verbs not in commands:
                synonyms = frozenset[str]().union(*[_SYNONYMS.get(verb, ()) for verb in verbs])
                commands[verbs] = Command([], verbs, synonyms, verbs in failed)
            commands[verbs].moments.append(moment)
    return list(commands.values())


def _changing_verbs(line: str) -> Iterator[frozenset[str]]:
    for command in _CHAINED.split(line):
        leading = _ARGUMENT.sub(" ", command).split()[:_LEADING_WORDS]
        if not leading or leading[0] in _READ_ONLY or "--dry-run" in command or "--help" in command:
            continue
        said = phrase(" ".join(leading))
        if "changes" in said.senses and "prepares" not in said.senses:
            yield frozenset(said.tokens) & (_CHANGING | {"up"})
        elif "sql" in leading[0] and (statement := _WRITING_SQL.search(command)):
            yield phrase(f"{statement[0]} {leading[0]}").terms
        elif request := _WRITING_REQUEST.search(command):
            yield phrase(f"{leading[0]} {request[0].split()[-1]} request api call").terms


def reports(evidence: Evidence) -> list[Moment]:
    """Markers in which the person notes a finished action, such as "sent the invitation"."""
    markers = {moment.value: moment for moment in evidence.moments if moment.kind == "marker"}
    return [moment for note, moment in markers.items() if done_in(note)]


def done_in(note: str) -> frozenset[str]:
    verbs = phrase(" ".join(word for word in note.lower().split() if is_inflected(word) and not word.endswith("ing")))
    return verbs.senses & {*words.ACTS, "save"}
