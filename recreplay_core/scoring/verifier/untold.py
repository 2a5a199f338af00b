"""The deeds that no other words account for. A verb that the recording lacks may be a free way of telling one."""

from collections.abc import Iterator, Sequence

from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.evidence.deeds import is_a_deed, is_opaque
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.language.clauses import Clause
from recreplay_core.scoring.language.heads import Mood
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.language.verbs import ACTS, Weight

_MOST_WEIGHED = 200


def may_tell_a_deed(clause: Clause, statement: Statement, account: Account, is_loose: bool) -> bool:
    """A loose verb may tell any deed. Another may tell only one whose own words say nothing that we know."""
    world = account.world
    if _names_an_opaque_deed(clause, statement, world):
        return True
    if statement.step is None:
        return _is_a_steps_verb(clause, account)
    untold = untold_deeds(clause, statement, account)
    if not is_loose:
        return any(is_opaque(deed, world.writes) for deed in untold)
    if not statement.cited and any(map(world.holds, clause.about)):
        return True
    # Only a title, or a clause with the value, sums up what was entered.
    leads = clause is statement.wording.clauses[0]
    return any(leads or deed.position not in world.entry_at or _shares_a_word(clause, deed) for deed in untold)


def untold_deeds(clause: Clause, statement: Statement, account: Account) -> Iterator[Moment]:
    """A step's first clause may sum up what its others tell."""
    world, clauses = account.world, statement.wording.clauses
    others = [] if clause is clauses[0] else [each.said.terms for each in clauses if each is not clause]
    for deed in _deeds(statement, world):
        name = phrase(deed.value or deed.label).terms
        if all(map(name.isdisjoint, others)) and not _is_another_steps(deed, statement, account):
            yield deed


def within_reach(statement: Statement, world: World) -> Sequence[int]:
    """Its cited positions, or else the start of the recording."""
    return statement.cited or range(min(len(world.moments), _MOST_WEIGHED))


def _deeds(statement: Statement, world: World) -> Iterator[Moment]:
    return (moment for at in within_reach(statement, world) if is_a_deed(moment := world.moments[at], world))


def _names_an_opaque_deed(clause: Clause, statement: Statement, world: World) -> bool:
    # An intent that undoes the task has the words of its commands too.
    undoes = any(ACTS[kind].weight is Weight.GRAVE or kind == "revert" for kind in clause.kinds)
    if undoes and statement.step is None:
        return False
    return any(is_opaque(deed, world.writes) and _shares_a_word(clause, deed) for deed in _deeds(statement, world))


def _shares_a_word(clause: Clause, deed: Moment) -> bool:
    return not clause.about.isdisjoint(phrase(deed.value).specific)


def _is_a_steps_verb(clause: Clause, account: Account) -> bool:
    """Then that step answers for it."""
    theirs = (each for step in account.steps[:_MOST_WEIGHED] for each in step.wording.clauses if not each.clicked)
    return any(each.mood is Mood.DONE and not set(each.kinds).isdisjoint(clause.kinds) for each in theirs)


def _is_another_steps(deed: Moment, statement: Statement, account: Account) -> bool:
    if statement.cited:
        return len(account.cited[deed.position]) > 1
    others = (step for step in account.steps[:_MOST_WEIGHED] if step is not statement)
    return any(deed.position in (step.cited or step.placing.best) for step in others)
