"""How many things were worked on, and how often."""

from collections import Counter

from recreplay_core.patterns import regex
from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.claims.model import Number
from recreplay_core.scoring.evidence.index import MOST_LOOKED_AT
from recreplay_core.scoring.evidence.rounds import gesture
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import Finding, Verdict, shown
from recreplay_core.scoring.language.clauses import Clause
from recreplay_core.scoring.language.heads import Mood
from recreplay_core.scoring.language.phrases import GENERIC, phrase
from recreplay_core.scoring.language.tokens import stem
from recreplay_core.scoring.language.verbs import ACTS

_LOOP = 3
_OF_A_WHOLE = regex(r"\bof (?:the |all )?$")
_CARRIES = frozenset({"copy loosely", "paste loosely"})


def counted(claim: Number, statement: Statement, account: Account) -> Verdict:
    """For a number of things, such as "24 timesheets"."""
    quantity, clause, world = claim.quantity, claim.clause, account.world
    count, noun = int(quantity.numbers[0][:15]), stem(quantity.counted)
    text = f"has {shown(f'{quantity.text} {quantity.counted}')}"
    is_a_part = "part" in phrase(f"{quantity.before} {quantity.unit}").senses
    exact = (
        _exact_counts(noun, clause, statement, account)
        if quantity.before not in ("of", "the") or not _is_a_whole(claim)
        else set()
    )
    sizes = exact or world.rounds.sizes
    if count in sizes or _was_entered(quantity.numbers[0], world):
        return None
    if is_a_part or clause.mood is not Mood.DONE:
        return Finding(f"{text}, which could not be counted", sure=False)
    if exact:
        return Finding(f"{text}, but the recording has {max(exact)}")
    # Where a loop is seen, a large number of some named thing can only be its rounds.
    named = noun not in GENERIC and quantity.before != "by" and not world.holds(quantity.numbers[0])
    sure = named and count > _LOOP and bool(world.loops) and not world.arithmetic.gives(quantity)
    return Finding(f"{text}, but nothing was done that often", sure)


def _was_entered(number: str, world: World) -> bool:
    """As a quantity or a distance is."""
    things = world.things.named.get((number,), [])[:MOST_LOOKED_AT]
    return any(each.was_kept and (len(number) > 1 or "count" in phrase(each.moment.label).senses) for each in things)


def presses(clause: Clause, world: World) -> set[int]:
    """How often the buttons that do the clause's act were pressed, if more than once."""
    kinds = [kind for kind in clause.kinds if kind not in ("open", "enter", "click", "search")]
    moments = (world.moments[at] for kind in kinds for at in world.signs.done[kind])
    clicks = [moment for moment in moments if moment.kind == "click"]
    # The links of one page count as one gesture, whatever they do.
    links = Counter(each.label for each in clicks if each.role == "AXLink")
    counts = {world.rounds.tally[gesture(each)] for each in clicks if each.role != "AXLink"} | set(links.values())
    if max(counts, default=0) < 2:
        return set()
    # "Add" or "Edit" also opened each form that was given up, or that ended in another way.
    opens_forms = world.writes.isdisjoint(each.position for each in clicks)
    return counts | world.rounds.forms_sent if opens_forms else counts


def _exact_counts(noun: str, clause: Clause, statement: Statement, account: Account) -> set[int]:
    """The numbers that it can be, where the recording ties the act or the thing to a button or to copies."""
    world = account.world
    others = {f"{other} loosely" for kind in clause.kinds for other in ACTS[kind].opposites}
    # "Review and approve 25, sending one back" counts those that were looked at.
    if "comparison" in clause.said.senses or not others.isdisjoint(statement.said.senses) or noun in GENERIC:
        return set()
    if statement.step is None and "open" in statement.wording.verbs:
        return set()
    if pressed := presses(clause, world):
        return pressed
    if not {"create loosely", "save loosely"}.isdisjoint(clause.verb.senses) and (
        saves := world.rounds.saves_of.get(noun)
    ):
        return {*saves.values(), saves.total(), *(world.rounds.tally[each] for each in saves)}
    if not world.sees_clicks and max(world.rounds.copies) > 1 and not _CARRIES.isdisjoint(clause.verb.senses):
        return world.rounds.copies | {sum(world.moments[at].kind == "copy" for at in statement.cited)}
    return set()


def _is_a_whole(claim: Number) -> bool:
    """Whether it is the 25 of "24 of the 25"."""
    head, found, _ = claim.clause.said.text.lower().rpartition(claim.quantity.text)
    return not found or bool(_OF_A_WHOLE.search(head))
