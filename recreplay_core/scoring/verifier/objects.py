"""An act that did happen, but to another thing. Each rule gives its reason, or nothing."""

from itertools import takewhile

from recreplay_core.patterns import regex
from recreplay_core.scoring.account import Statement
from recreplay_core.scoring.evidence.index import MOST_LOOKED_AT
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import shown
from recreplay_core.scoring.language.clauses import Clause
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.language.tokens import FUNCTION
from recreplay_core.scoring.verifier.direction import object_in

ID = regex(r"(?=.*\d)\w[\w.-]{3,}")
_HEX_DIGIT = regex(r"[\da-f]")
_DEEDS = ("command", "typed")


def acts_on_what_an_error_names(clause: Clause, statement: Statement, world: World) -> str:
    """For "opened a pull request" or "raised the quota", where only a program's error has a word of the thing."""
    makes_one = "create loosely" in clause.verb.senses and clause.rest.startswith(("a ", "an "))
    if world.sees_clicks or not (makes_one or not {"increase", "decrease"}.isdisjoint(clause.kinds)):
        return ""
    if not (named := object_in(phrase(clause.rest).tokens)):
        return ""
    # A copy of the error, and its paste, show nothing more.
    moments = [each for each in world.moments_with(named[-1]) if each.kind != "copy"]
    moments = [each for each in moments if each.position not in world.pastes]
    is_in_errors = all(each.kind == "command" and "failure" in phrase(each.report).senses for each in moments)
    if not (moments and is_in_errors) or any(named[-1] in phrase(each.value).terms for each in moments):
        return ""
    # What was done after the error may be its remedy, unless the step tells of that in another clause.
    later = (each for each in world.moments[moments[0].position + 1 :][:MOST_LOOKED_AT] if each.kind in _DEEDS)
    others = {term for each in statement.wording.clauses if each is not clause for term in each.said.specific}
    return "only an error speaks of that" if all(phrase(each.value).terms & others for each in later) else ""


def removes_another_item(clause: Clause, statement: Statement, world: World) -> str:
    """For "removed the containers", where a listing has those and the images, and the command names the images."""
    if "delete" not in clause.kinds or not (named := object_in(phrase(clause.rest).tokens)):
        return ""
    signs = (world.moments[at] for at in sorted(statement.scene.among(world.signs.shown["delete"]))[:MOST_LOOKED_AT])
    runs = [each for each in signs if each.kind == "command" and not each.failed and each.position in world.writes]
    if any(not world.terms[run.position].isdisjoint(named[-1:]) for run in runs):
        return ""
    for listing in (each.report for each in world.moments_with(named[-1])):
        items = {token for line in listing.splitlines() for token in phrase(line).tokens[:1]}
        for run in runs if named[-1] in items else ():
            if (removed := items & phrase(run.value).specific) and removed.isdisjoint(clause.said.terms):
                return f"the command is {shown(run.value)}"
    return ""


def has_another_argument(clause: Clause, statement: Statement, world: World) -> str:
    """For "reverted 51d7e40", where the command reverts another id."""
    if not world.naming.command_lines:
        return ""
    # It may follow its noun, as in "reverted commit 51d7e40".
    words = [word.strip('`"“”') for word in clause.rest.split() if word != "the"]
    said = next((word for word in takewhile(lambda word: word not in FUNCTION, words[:2]) if ID.fullmatch(word)), "")
    if not (clause.verb.terms and said):
        return ""
    verb = world.rarest(clause.verb.terms)
    with_it = world.moments_with(world.rarest(phrase(said).terms))
    runs = (each for each in world.moments_with(verb) if each.position in statement.scene.positions)
    lines = [each.value for each in (*runs, *with_it) if each.kind == "command" and verb in phrase(each.value).terms]
    if any(said in line for line in lines):
        return ""
    alike = (line for line in lines if _shape(said) in map(_shape, filter(ID.fullmatch, line.split())))
    return next((f"the command is {shown(line)}" for line in alike), "")


def another_id(said: str, statement: Statement, world: World) -> str:
    """An id of the same form that the step's events copy or run and it leaves out, where they lack this one."""
    if (
        not statement.cited
        or statement.repeats > 1
        or all(term in statement.scene.terms for term in phrase(said).terms)
    ):
        return ""
    cited = (moment for at in statement.cited if (moment := world.moments[at]).kind in ("copy", "command"))
    alike = (word for moment in cited for word in moment.value.split() if _shape(word) == _shape(said))
    return next((word for word in alike if ID.fullmatch(word) and word not in statement.said.text), "")


def _shape(word: str) -> str:
    """Equal for two hashes, two versions or two numbered names of one kind."""
    return _HEX_DIGIT.sub("0", word)
