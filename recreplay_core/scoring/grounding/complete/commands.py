"""Commands that changed something."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from recreplay_core.scoring.grounding import words
from recreplay_core.scoring.grounding.account import Account, Claim
from recreplay_core.scoring.grounding.complete.omission import Omission
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.findings import shown
from recreplay_core.scoring.grounding.moments import Moment
from recreplay_core.scoring.grounding.phrases import phrase, stems

_READ_ONLY = frozenset(words.READ_ONLY_PROGRAMS.split())
_CHAINED = re.compile(r"&&|\|\||[;|\n]")
_ARGUMENT = re.compile(r"\"[^\"]*\"|'[^']*'|(?<!\S)(?:-\S*|\w+://\S+)")
_WRITING_SQL = re.compile(r"\b(?:create|drop|alter|delete|insert|update|truncate) \w+", re.IGNORECASE)
_WRITING_REQUEST = re.compile(r"(?:-X|--request) ?(POST|PUT|PATCH|DELETE)\b")
_CHANGING = frozenset(phrase(words.SENSES["changes"]).tokens)
_SYNONYMS = {phrase(word).tokens[0]: stems(synonyms) for word, synonyms in words.COMMAND_WORDS.items()}
_LEADING_WORDS = 3


class _Command(NamedTuple):
    runs: list[Moment]
    """The successful ones."""
    verbs: frozenset[str]
    retried: bool


class Commands:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        commands: dict[frozenset[str], _Command] = {}
        failed: set[frozenset[str]] = set()
        for moment in evidence.moments:
            for verbs in _changing_verbs(moment.value) if moment.kind == "command" else ():
                if moment.failed:
                    failed.add(verbs)
                else:
                    commands.setdefault(verbs, _Command([], verbs, verbs in failed)).runs.append(moment)
        self._commands = list(commands.values())
        self._notes = {moment.value for moment in evidence.moments if moment.kind in ("marker", "speech")}

    def omissions(self, account: Account) -> Iterator[Omission]:
        for command in self._commands:
            claims = [claim for claim in account.claims if not (command.retried and _is_mere_failure(claim))]
            if not any(self._tells(claim, command) for claim in claims):
                citing = account.citing(command.runs)
                maybe = any("summary" in claim.said.senses or not claim.placing.firm for claim in citing)
                maybe = maybe or any(
                    not (each.cited or each.wording.is_routine or each.placing.firm) for each in claims
                )
                first = command.runs[0]
                yield Omission(first, f"the successful {shown(first.value)}", account.english and not maybe)

    def _tells(self, claim: Claim, command: _Command) -> bool:
        said, wording = claim.said, claim.wording
        own_words = [claim.prose, *(quoted for quoted in wording.quotations if quoted not in self._notes)]
        if any(not command.verbs.isdisjoint(phrase(text).tokens) for text in own_words):
            return True
        for synonym in said.terms.intersection(word for verb in command.verbs for word in _SYNONYMS.get(verb, ())):
            # "Release" tells of a deploy, but not in the "release notes" that the recording has too.
            if not self._evidence.holds(synonym) or any(synonym in clause.verb.terms for clause in wording.clauses):
                return True
        if command.retried and "success" in said.senses and ("failure" in said.senses or "retry" in wording.verbs):
            return True
        return claim.placing.firm and command.runs[0].position in claim.placing.best


def _changing_verbs(line: str) -> Iterator[frozenset[str]]:
    """For each command of the line that is known to change something, the words that say how."""
    for command in _CHAINED.split(line):
        leading = _ARGUMENT.sub(" ", command).split()[:_LEADING_WORDS]
        if not leading or leading[0] in _READ_ONLY or "--dry-run" in command or "--help" in command:
            continue
        said = phrase(" ".join(leading))
        if "changes" in said.senses and "prepares" not in said.senses:
            yield _CHANGING.intersection(said.tokens)
        elif "sql" in leading[0] and (statement := _WRITING_SQL.search(command)):
            yield phrase(f"{statement[0]} {leading[0]}").terms
        elif request := _WRITING_REQUEST.search(command):
            yield phrase(f"{leading[0]} {request[1]} request api call").terms


def _is_mere_failure(claim: Claim) -> bool:
    return "failure" in claim.said.senses and claim.said.senses.isdisjoint({"success", "goes on"})
