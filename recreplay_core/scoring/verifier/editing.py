"""Text that was added and is told as replaced, or put at the other end. Each rule gives its reason, or nothing."""

from recreplay_core.patterns import regex
from recreplay_core.recording.edits import change_between
from recreplay_core.recording.shell import parse_line
from recreplay_core.scoring.account import Statement
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import shown
from recreplay_core.scoring.language.clauses import Clause
from recreplay_core.scoring.language.phrases import phrase

_GONE = regex(
    r'(?i)\b(?:in place of|(?:replac|remov|delet|overwr[io]t)(?:e|es|ed))(?: the(?: \w+)?? line)? ["“]([^"”]+)'
)
_AT_THE_START = regex(r"(?i)\b(?:prepend\w*|at the (?:top|start|beginning)|above|ahead of|in front of)\b")
_AT_THE_END = regex(r"(?i)\b(?:append\w*|at the (?:bottom|end)|below|beneath|underneath)\b")


def misplaces_text(clause: Clause, statement: Statement, world: World) -> str:
    if not statement.cited:
        return ""
    text = clause.said.text
    gone, at_start, at_end = _GONE.search(text), _AT_THE_START.search(text), _AT_THE_END.search(text)
    overwrites = "overwrite" in clause.kinds
    if not (gone or at_start or at_end or overwrites):
        return ""
    cited = [world.moments[at] for at in statement.cited]
    edits = [moment for moment in cited if moment.edit and moment.before.strip()]
    if gone and edits and all(_still_has(each, gone[1]) for each in edits):
        return f"{shown(gone[1])} is still there"
    if len(edits) == 1 and bool(at_start) != bool(at_end) and (end := _end_added_to(edits[0])):
        return f"the text was added at the {end}" if end != ("start" if at_start else "end") else ""
    operators = {operator for moment in cited for operator in _redirects_to(moment, statement)}
    if operators == {">"} and at_end:
        return "the command overwrites the file"
    return "the command appends to the file" if operators == {">>"} and overwrites else ""


def _still_has(edit: Moment, text: str) -> bool:
    return text in edit.before and text in edit.value and text not in change_between(edit.before, edit.value).removed


def _end_added_to(edit: Moment) -> str:
    before, after = edit.before.strip(), edit.value.strip()
    if before == after:
        return ""
    return "end" if after.startswith(before) else "start" if after.endswith(before) else ""


def _redirects_to(moment: Moment, statement: Statement) -> list[str]:
    """The operators with which the command writes to a file that the step names."""
    commands = parse_line(moment.value).commands if moment.kind == "command" else ()
    writes = [each for command in commands for each in command.redirects if each.writes_a_file]
    return [each.operator for each in writes if each.target and phrase(each.target.text).terms <= statement.said.terms]
