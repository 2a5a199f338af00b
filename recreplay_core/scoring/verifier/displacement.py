"""A name that a step's events lack, told where the step leaves out one that they have."""

from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.verifier.records import is_about_one_record, page_of_another


def displaced_name(terms: frozenset[str], statement: Statement, account: Account) -> str:
    """The page, row or value whose place the name with these terms has taken, if any."""
    if not (terms and statement.cited) or statement.scene.holds_any(terms) or not is_about_one_record(statement.said):
        return ""
    world = account.world
    if world.places.named_by(terms) or not terms.isdisjoint(account.apps):
        return ""
    cited = [world.moments[at] for at in statement.cited]
    own = _own_page(terms, cited, statement, world)
    if not own and statement.repeats == 1:
        own = _own_row(terms, cited, statement, world)
    return own


def _own_page(terms: frozenset[str], cited: list[Moment], statement: Statement, world: World) -> str:
    """Where the name is that of another page of the same kind."""
    for own in (world.moments[at] for at in dict.fromkeys(moment.view for moment in cited)):
        if other := page_of_another(terms, own, world):
            subject = phrase(own.label).specific - phrase(other.label).terms
            return own.label if subject and subject.isdisjoint(statement.said.terms) else ""
    return ""


def _own_row(terms: frozenset[str], cited: list[Moment], statement: Statement, world: World) -> str:
    """Where the name is in another row, the same column of the step's own."""
    rows = [cells for moment in cited if (cells := _cells(moment))]
    for other in map(_cells, world.moments_with(world.rarest(terms)) if rows else ()):
        column = next((at for at, cell in enumerate(other) if terms <= phrase(cell).terms), None)
        own = [phrase(cells[column]) for cells in rows if column is not None and len(cells) == len(other)]
        if own and all(cell.specific and cell.specific.isdisjoint(statement.said.terms) for cell in own):
            return own[0].text
    return ""


def _cells(moment: Moment) -> list[str]:
    return moment.event.target.row.split("\t") if moment.event.target and moment.event.target.row else []
