"""Something that failed told as done, or the reverse."""

from itertools import pairwise

from recreplay_core.analysis import Outcome
from recreplay_core.patterns import regex
from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.claims.model import Ended
from recreplay_core.scoring.evidence.endings import has_a_sign_of, may_be_a_refusal
from recreplay_core.scoring.evidence.index import MOST_LOOKED_AT
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import NO_CLAIM, Finding, Verdict, excerpt, shown
from recreplay_core.scoring.language.phrases import Phrase, phrase

_ONLY_ATTEMPTS = frozenset({"run", "open", "enter", "click", "copy", "paste", "search"})
_A_TRY = regex(r"\b(?:first|second) (?:try|attempt)\b")
_AGAIN = regex(r"\b(?:failed|refused) (?:too|again|as well)\b")
_RECALLS = frozenset(phrase("had that because since").tokens)
_EDGES = "\"'`“”.,;:()"


def ended(claim: Ended, statement: Statement, account: Account) -> Verdict:
    world = account.world
    tries = _tries(statement, world)
    if claim.well is False:
        return _failed(claim, statement, tries, world)
    admits = any(
        not each.said.senses.isdisjoint({"failure", "fail loosely"})
        for each in (statement, *account.following(statement))
        if each is statement or not each.cited
    )
    if claim.well is None and (admits or statement.step is None):
        return NO_CLAIM
    if tries and all(each.failed for each in tries):
        # "Ran the tests" is true of a run that failed.
        told_as_done = claim.well or _ONLY_ATTEMPTS.isdisjoint(claim.said.senses)
        admits_it = "failure" in phrase(_A_TRY.sub("", claim.said.text)).senses
        sure = account.english and not admits_it and (statement.scene.is_cited or bool(claim.well))
        return (
            _but(claim, tries[0], sure and (not admits or bool(claim.well and statement.cited)))
            if told_as_done
            else NO_CLAIM
        )
    for failure in [world.moments[at] for at in sorted(statement.scene.among(world.failures))[:MOST_LOOKED_AT]]:
        if "fail loosely" not in claim.said.senses and _names_only(failure, claim.said, world):
            return _but(claim, failure, account.english)
    return None if claim.well and tries else NO_CLAIM


def _but(claim: Ended, failure: Moment, sure: bool) -> Finding:
    what = shown(failure.value if failure.kind == "command" else failure.label)
    return Finding(f"says {excerpt(claim.said)}, but {what} failed (event {failure.event.number})", sure)


def _tries(statement: Statement, world: World) -> list[Moment]:
    """The commands and saves that the step is about."""
    positions = statement.cited
    if not positions and statement.step and statement.placing.firm:
        positions = statement.placing.best
    moments = (world.moments[at] for at in positions)
    return [each for each in moments if each.kind == "command" or each.failed or each.position in world.writes]


def _failed(claim: Ended, statement: Statement, tries: list[Moment], world: World) -> Verdict:
    if statement.scene.among(world.failures) or statement.scene.holds_any(
        claim.said.terms & phrase("fail error").terms
    ):
        return None
    known = [each for each in tries if _went_well(each, world)]
    if any(may_be_a_refusal(world.moments[at], world) for at in statement.cited[:MOST_LOOKED_AT]):
        known = []
    # "Reran the build that had failed" cites only the second run.
    looks_back = bool(world.failures) and not {"success", "doubt", "comparison", "retry"}.isdisjoint(
        statement.said.senses
    )
    looks_back = looks_back and not _AGAIN.search(claim.said.text)
    sure = statement.scene.is_cited and bool(known) and not looks_back and not _follows_a_failure(statement, world)
    return Finding(f"says {excerpt(claim.said)}, but its events show no failure", sure)


def _went_well(attempt: Moment, world: World) -> bool:
    if attempt.event.terminal:
        return attempt.event.terminal.exit_code == 0
    return not has_a_sign_of(Outcome.FAILED, attempt, world)


def _follows_a_failure(statement: Statement, world: World) -> bool:
    """Whether the step may be the remedy of a failure that it only recalls."""
    recalls = not _RECALLS.isdisjoint(statement.said.tokens) or statement.said.tokens.count("the") > 1
    return recalls and any(at < statement.cited[0] for at in world.failures)


def _names_only(failure: Moment, said: Phrase, world: World) -> bool:
    """Whether the words pick out this failed command, and not the retry that worked."""
    program = failure.value.split()[:2]
    later = world.moments[failure.position + 1 : failure.position + MOST_LOOKED_AT]
    retry = next(
        (each for each in later if each.kind == "command" and not each.failed and each.value.split()[:2] == program),
        None,
    )
    # A command that stopped at a conflict, and was continued, did what it set out to do.
    if failure.kind != "command" or retry is None or "--continue" in retry.value:
        return False
    spoken = {word.strip(_EDGES) for word in said.text.split()}
    only_failed, only_worked = (
        set(one.value.split()) - set(other.value.split()) for one, other in ((failure, retry), (retry, failure))
    )
    # An error often names the target that the command left to a default, as in "pushed to main".
    targets = {later for link, later in pairwise(said.tokens) if link == "to"} & said.specific
    in_the_error = targets & world.terms[failure.position] - world.terms[retry.position]
    does_it = not phrase(" ".join(program)).terms.isdisjoint(said.terms)
    corrects = "correction" in said.senses
    return bool((spoken & only_failed and not corrects) or (in_the_error and does_it)) and spoken.isdisjoint(
        only_worked
    )
