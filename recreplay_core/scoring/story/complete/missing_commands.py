"""Commands that changed something."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.evidence.writes import changing_verbs
from recreplay_core.scoring.findings import shown
from recreplay_core.scoring.language import words
from recreplay_core.scoring.language.phrases import NEGATIONS, phrase, stems
from recreplay_core.scoring.language.verbs import ACTS
from recreplay_core.scoring.story.complete.omission import Omission

_SYNONYMS = {phrase(word).tokens[0]: stems(synonyms) for word, synonyms in words.COMMAND_WORDS.items()}
_REASONS = frozenset(phrase("since because").tokens)


class _Command(NamedTuple):
    runs: list[Moment]
    """The successful ones."""
    verbs: frozenset[str]
    failure: Moment | None
    """An earlier run that failed."""


class Commands:
    def __init__(self, world: World) -> None:
        self._world = world
        commands: dict[frozenset[str], _Command] = {}
        failed: dict[frozenset[str], Moment] = {}
        for moment in world.moments:
            for verbs in changing_verbs(moment.value) if moment.kind == "command" else ():
                if moment.failed:
                    failed[verbs] = moment
                else:
                    commands.setdefault(verbs, _Command([], verbs, failed.get(verbs))).runs.append(moment)
        self._commands = list(commands.values())
        self._notes = {moment.value for moment in world.moments if moment.kind in ("marker", "speech")}

    def omissions(self, account: Account) -> Iterator[Omission]:
        for command in self._commands:
            citing = account.citing(command.runs)
            steps = [step for step in account.steps if not self._tells_only_the_failure(step, command)]
            if not any(self._tells(step, command) for step in steps):
                maybe = any("summary" in step.said.senses or not step.placing.firm for step in citing)
                maybe = maybe or any(not (each.cited or each.wording.is_routine or each.placing.firm) for each in steps)
                first = command.runs[0]
                yield Omission(first, f"the successful {shown(first.value)}", account.english and not maybe)

    def _tells(self, step: Statement, command: _Command) -> bool:
        said, wording = step.said, step.wording
        if step.cited and all(self._world.moments[at].kind != "command" for at in step.scene.positions):
            return False
        # Its verb is of the same kind as the command's, as "prune" and "destroy" are.
        kinds = {kind for each in wording.clauses for kind in each.kinds if ACTS[kind].weight}
        if command.runs[0].position in step.cited and kinds & phrase(" ".join(command.verbs)).senses:
            return True
        own_words = [step.wording.prose, *(quoted for quoted in wording.quotations if quoted not in self._notes)]
        if any(not command.verbs.isdisjoint(phrase(text).tokens) for text in own_words):
            return True
        for synonym in said.terms.intersection(word for verb in command.verbs for word in _SYNONYMS.get(verb, ())):
            # "Release" tells of a deploy, but not in the "release notes" that the recording has too.
            if not self._world.holds(synonym) or any(synonym in clause.verb.terms for clause in wording.clauses):
                return True
        if command.failure and "success" in said.senses and ("failure" in said.senses or "retry" in wording.verbs):
            return True
        return step.placing.firm and command.runs[0].position in step.placing.best

    def _tells_only_the_failure(self, step: Statement, command: _Command) -> bool:
        if command.failure is None or not _tells_of_a_failure(step):
            return False
        terms = self._world.terms
        only_the_success = terms[command.runs[0].position] - terms[command.failure.position]
        return len(only_the_success & step.said.specific) < 2


def _tells_of_a_failure(step: Statement) -> bool:
    if "failure" not in step.said.senses or not step.said.senses.isdisjoint({"success", "goes on"}):
        return False
    if any(one in NEGATIONS and "failure" in phrase(then).senses for one, then in pairwise(step.said.tokens)):
        return False
    # A failure that is given as the reason for the step is not what the step did.
    clauses = [clause.said for each in step.wording.sentences for clause in each.clauses]
    before_the_reason = takewhile(lambda said: _REASONS.isdisjoint(said.tokens[:2]), clauses)
    return any("failure" in said.senses for said in before_the_reason)
