"""An old value told as kept, or the new one as given up."""

from collections.abc import Iterator

from recreplay_core.patterns import regex
from recreplay_core.recording.edits import change_between
from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.claims.model import Directed
from recreplay_core.scoring.evidence.index import MOST_LOOKED_AT
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.things import tokens_of_value
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import NO_CLAIM, Finding, Verdict, excerpt, shown
from recreplay_core.scoring.language.clauses import Clause
from recreplay_core.scoring.language.phrases import PUNCTUATION, Phrase, phrase

_KEEPS = regex(r"(?i)\b(?:keep\w*|kept|leav\w+|left|stuck with|went with|settled on) ([^,;]+)")
_LEAVES = regex(r"(?i)\b(?:(?:away|down|up) from|rather than|instead of|in place of|deselect\w*)(?: the)? (.+)")
_REPLACES_IT = regex(r"(?i)\b(?:replac|overwr[io]t)\w+ (?:it|this|that) with\b")
_ENDS_THE_OBJECT = frozenset({"for", "and", "to", "instead", "over", "rather", "with", "in"})
_ASIDES = PUNCTUATION.union(phrase("the default suggested previous original").tokens)
_SUBSTITUTION = regex(r"\bsed .{0,60}?\bs/([^/]+)/([^/]+)/")
_WORDINGS = ("from {old} to {new}", "to {new} from {old}", "{new} instead of {old}", "{new} rather than {old}",
             "replaced {old} with {new}", "changed {old} to {new}", "renamed {old} to {new}")  # fmt: skip


def directed(claim: Directed, statement: Statement, account: Account) -> Verdict:
    """By the values as they are spelled, since one may be as common a word as "All" or "On"."""
    changes = [change for at in statement.cited[:MOST_LOOKED_AT] for change in _changes(account.world.moments[at])]
    said = _bare(claim.said) if changes else ""
    for old, new in changes:
        is_one_way = tokens_of_value(old) != tokens_of_value(new) and (new, old) not in changes
        if is_one_way and any(_bare(phrase(wording.format(old=new, new=old))) in said for wording in _WORDINGS):
            return Finding(f"says {excerpt(claim.said)}, but it went from {shown(old)} to {shown(new)}")
    return NO_CLAIM


def _bare(said: Phrase) -> str:
    return f" {' '.join(token for token in said.tokens if token not in _ASIDES)} "


def _changes(moment: Moment) -> Iterator[tuple[str, str]]:
    """The old and new value of a field, a dragged card's column, or a text that sed replaced."""
    start, end = moment.event.target, moment.event.destination
    if moment.before and moment.value:
        yield moment.before, moment.value
    elif start and start.column and end and end.target and end.target.column:
        yield start.column, end.target.column
    elif moment.kind == "command" and (found := _SUBSTITUTION.search(moment.value)):
        change = change_between(found[1], found[2])
        if change.removed and change.added:
            yield change.removed, change.added


def mistakes_old_for_new(clause: Clause, statement: Statement, world: World) -> str:
    if not statement.cited or statement.repeats > 1:
        return ""
    text = clause.said.text
    if found := _KEEPS.search(text):
        return _was_replaced(found[1], clause, statement, world)
    if (found := _LEAVES.search(text)) and "to" not in clause.said.tokens:
        return _was_chosen(found[1], statement, world)
    return _replaced_nothing(statement, world) if _REPLACES_IT.search(text) else ""


def _was_replaced(kept: str, clause: Clause, statement: Statement, world: World) -> str:
    tokens = phrase(kept).tokens
    end = next((at for at, token in enumerate(tokens) if token in _ENDS_THE_OBJECT), None)
    for old, new in _replacements(statement, world):
        is_told_as_new = not (phrase(new).terms - phrase(old).terms).isdisjoint(clause.said.terms)
        if _has(tokens[:end], old) and not is_told_as_new:
            return f"{shown(old)} was replaced by {shown(new)}"
    return ""


def _replacements(statement: Statement, world: World) -> Iterator[tuple[str, str]]:
    """The old and new values of the step's fields. Text that was only added to is still there."""
    for entry in filter(None, map(world.entry_at.get, statement.cited)):
        old, new = entry.value if entry.successor else entry.moment.before, entry.final.value
        if entry.final.fate == "kept" and old not in new:
            yield old, new


def _was_chosen(left: str, statement: Statement, world: World) -> str:
    choices = [moment for at in statement.cited if (moment := world.moments[at]).role == "AXRadioButton"]
    values = [moment.label for moment in choices[-1:] if _is_the_last_choice(moment, world)]
    values += [entry.value for at in statement.cited if (entry := world.entry_at.get(at)) and entry.fate == "kept"]
    tokens = phrase(left).tokens
    value = next((each for each in values if _has(tokens[: len(tokens_of_value(each))], each)), None)
    return f"{shown(value)} is what was chosen" if value else ""


def _is_the_last_choice(radio: Moment, world: World) -> bool:
    later = (world.moments[at] for at in world.episode(radio.position) if at > radio.position)
    return radio.state is not False and all(each.role != "AXRadioButton" for each in later)


def _replaced_nothing(statement: Statement, world: World) -> str:
    typed = [moment for at in statement.cited if (moment := world.moments[at]).kind in ("typed", "chosen")]
    were_empty = all(moment.edit and moment.edit.before == "" and not moment.drafts for moment in typed)
    # In a dialog that finds and replaces, "it" is the text that is looked for.
    is_of_the_field = bool(typed) and "replac" not in typed[0].window.lower()
    return f"{shown(typed[0].label)} was empty" if is_of_the_field and were_empty else ""


def _has(tokens: tuple[str, ...], value: str) -> bool:
    wanted = " ".join(tokens_of_value(value))
    return bool(wanted) and f" {wanted} " in f" {' '.join(tokens)} "
