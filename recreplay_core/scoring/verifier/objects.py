"""An act that did happen, but to another thing. Each rule gives its reason, or nothing."""

from itertools import takewhile

from recreplay_core.patterns import regex
from recreplay_core.recording.shell import parse_line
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


def moves_what_was_copied(clause: Clause, statement: Statement, world: World) -> str:
    runs = [moment for at in statement.cited if (moment := world.moments[at]).kind == "command"]
    if "move" not in clause.kinds or clause.may_be_a_noun or not runs:
        return ""
    programs = {each.unwrapped().program for run in runs for each in parse_line(run.value).commands}
    only_copies = "cp" in programs and programs.isdisjoint({"mv", "rm"})
    return "its commands only copy" if only_copies else ""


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


def another_path(said: str, statement: Statement, world: World) -> str:
    """An argument of the step's commands that it leaves out, in the same folder as this one that they lack."""
    folder = said.rpartition("/")[0]
    runs = [moment for at in statement.cited if (moment := world.moments[at]).kind == "command"]
    if not folder or statement.repeats > 1 or any(said in text for run in runs for text in run.texts):
        return ""
    paths = (
        word for run in runs for word in run.value.split() if word.rpartition("/")[0].strip("/") == folder.strip("/")
    )
    return next((path for path in paths if path.rpartition("/")[2] not in statement.said.text), "")


def _shape(word: str) -> str:
    """Equal for two hashes, two versions or two numbered names of one kind."""
    return _HEX_DIGIT.sub("0", word)
