"""One recorded word in the place of another, as "notify Femi" is for "Notify payroll"."""

from itertools import pairwise

from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.claims.model import Called, CommandLine, Paired
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.naming import named_ids
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import NO_CLAIM, Finding, Verdict, excerpt, says, shown
from recreplay_core.scoring.language.phrases import GENERIC, phrase, word_pairs
from recreplay_core.scoring.language.tokens import DATE, TIME

_MOST_COMPARED = 200
_BY_CHANCE = 2
"""How many words a sentence may share with an output that it is not about."""


def paired(claim: Paired, statement: Statement, account: Account) -> Verdict:
    """False if the cited events go on from the first word with another, which the step leaves out."""
    world = account.world
    if not statement.cited or claim.words[1] in world.terms_at(statement.cited):
        return NO_CLAIM
    cited = [world.moments[at] for at in statement.cited]
    theirs = [(word, moment) for moment in cited for word in _rivals(claim, moment)]
    if not theirs or any(word in statement.said.terms or word in GENERIC for word, _ in theirs):
        return NO_CLAIM
    moment = theirs[0][1]
    return says(claim.clause, f"event {moment.event.number} has {shown(moment.label or moment.value)}")


def _rivals(claim: Paired, moment: Moment) -> list[str]:
    """The word after a program, after the verb of a box, or a number after its noun. Others are retold too freely."""
    first, second = claim.words
    pairs = [pair for pair, _ in word_pairs(phrase(moment.label or moment.value))]
    if second.isdecimal():
        return [word for before, word in pairs if before == first and word.isdecimal()]
    is_adjacent = claim.words in pairwise(claim.clause.said.tokens)
    is_exact = moment.kind == "toggle" or (moment.kind == "command" and is_adjacent)
    return [word for before, word in pairs[:1] if is_exact and before == first]


def called(claim: Called, statement: Statement, account: Account) -> Verdict:
    """False if the recording gives that word to another id, which the clause leaves out."""
    world, theirs = account.world, account.world.naming.ids_of(claim.noun)
    said = claim.clause.said.text.lower()
    # The right id is no excuse where the clause gives it to another word.
    swapped = {name for noun, name in named_ids(claim.clause.said.text) if noun != claim.noun} & theirs.keys()
    if not theirs or any(
        (name in said and name not in swapped) or claim.name in text.lower() for name, text in theirs.items()
    ):
        return NO_CLAIM
    # The step's own page or field may have the bare number, while another record's message has the noun.
    own = (text for at in statement.cited for text in (world.moments[at].window, f"#{world.moments[at].value}"))
    if claim.name.isdecimal() and any(f"#{claim.name}" in text for text in own):
        return NO_CLAIM
    # Only an id can take an id's place, and one that the recording lacks is judged by itself.
    is_alike = any(name.isdecimal() == claim.name.isdecimal() or "_" not in name for name in theirs)
    is_an_id = any(token[0] not in (DATE, TIME) for token in phrase(claim.name).tokens[:1])
    if not (is_alike and is_an_id and world.spells(claim.name)) or world.spells(f"{claim.noun} {claim.name}"):
        return NO_CLAIM
    return says(claim.clause, f"the recording has {shown(next(iter(theirs.values())))}")


def command_line(claim: CommandLine, statement: Statement, account: Account) -> Verdict:
    lines = account.world.naming.command_lines[claim.words[0]]
    needs_no_search = len(lines) > _MOST_COMPARED or list(claim.words) in lines
    if needs_no_search or any(_is_within(claim.words, line) for line in lines):
        return _has_anothers_output(claim, statement, account.world) or NO_CLAIM
    return Finding(f"has the command {shown(' '.join(claim.words))}, which was never run")


def _has_anothers_output(claim: CommandLine, statement: Statement, world: World) -> Finding | None:
    """A command that failed or was given up, told with what only another one printed."""
    runs = [moment for at in statement.cited if (moment := world.moments[at]).event.terminal]
    named = [run for run in runs if _is_within(claim.words, run.value.split())]
    if not named or any(run.event.terminal and run.event.terminal.exit_code == 0 for run in named):
        return None
    unexplained = claim.said.specific - world.terms_at(run.position for run in named)
    written = set(claim.said.text.replace("`", " ").split()) - set(claim.words)
    for other in runs:
        printed = unexplained & world.terms[other.position] - phrase(other.value).terms
        if len(printed) > _BY_CHANCE and written.isdisjoint(other.value.split()):
            return Finding(f"says {excerpt(claim.said)}, but that came from {shown(other.value)}")
    return None


def _is_within(words: tuple[str, ...], line: list[str]) -> bool:
    rest = (word.strip('"') for word in line)
    # A file may be told without its folder.
    return all(any(word in (each, each.rpartition("/")[2]) for each in rest) for word in words if word[0] != "-")
