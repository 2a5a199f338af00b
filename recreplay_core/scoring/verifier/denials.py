"""A denial, such as "no discount was applied", claims only that something was not done."""

from itertools import pairwise

from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.claims.model import Denied, Handled
from recreplay_core.scoring.evidence.entries import Entry
from recreplay_core.scoring.evidence.index import MOST_LOOKED_AT
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import NO_CLAIM, Finding, Verdict, excerpt, says, shown
from recreplay_core.scoring.language.clauses import Clause
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.language.verbs import ACTS, Weight

_SOON = 2
_DRAFT = phrase("draft entwurf brouillon borrador bozza rascunho").terms


def denied_act(clause: Clause, statement: Statement, account: Account) -> Verdict:
    world, scene = account.world, statement.scene
    covers_the_end = not account.following(statement)
    if not (scene.is_cited or covers_the_end) or (clause.rest and not statement.wording.verbs.isdisjoint(clause.kinds)):
        return NO_CLAIM
    for kind in clause.kinds:
        if (ACTS[kind].weight is Weight.PLAIN and kind not in ("run", "confirm")) or scene.opposites_of(kind):
            continue
        done = world.signs.done[kind] | world.writes if kind in ("save", "confirm") else world.signs.done[kind]
        if "draft" in clause.said.terms and any(map(world.holds, _DRAFT)):
            continue
        for at in sorted(done.intersection(statement.cited) if scene.is_cited else done)[-MOST_LOOKED_AT:]:
            moment = world.moments[at]
            if _may_have_been_declined(moment, world) or ("draft" in clause.said.terms and _only_saves(moment)):
                continue
            if clause.about <= world.terms[at] | world.terms[moment.view] and (scene.is_cited or kind != "run"):
                return says(clause, f"event {moment.event.number} does just that")
    return NO_CLAIM


def _only_saves(button: Moment) -> bool:
    """What it keeps may well be a draft."""
    senses = phrase(button.label).senses
    return " " not in button.label and "save in any language" in senses and "send sign" not in senses


def _may_have_been_declined(act: Moment, world: World) -> bool:
    """Whether a Cancel soon followed it, or some other save was declined with "Don't Save"."""
    later = (world.moments[at] for at in world.signs.take_backs if at > act.position)
    soon = range(act.position, act.position + _SOON + 1)
    return any(each.position in soon or phrase(each.label).terms & phrase(act.label).terms for each in later)


def denied_value(claim: Handled, statement: Statement, account: Account) -> Verdict:
    """For "did not choose staging", in a step whose events choose and keep it."""
    things, clause = account.world.things.named[claim.value], claim.clause
    cited = [each for each in things if each.moment.position in statement.cited and each.entry]
    is_kept = bool(cited) and all(each.entry and each.entry.fate == "kept" for each in cited)
    denies_entering = "enter" in clause.kinds or "appl" in clause.verb.terms
    is_told_too = statement.said.tokens.count(claim.value[0]) > clause.said.tokens.count(claim.value[0])
    if is_kept and denies_entering and not is_told_too and len(things) == len(cited):
        return says(clause, f"event {cited[0].moment.event.number} enters {shown(cited[0].text)}")
    return NO_CLAIM


def denied_field(claim: Denied, statement: Statement, account: Account) -> Verdict:
    """For "without a project code", in a step that cites the entry of that very field."""
    world = account.world
    entries = [entry for at in statement.scene.positions if (entry := world.entry_at.get(at))]
    named = [entry for entry in entries if claim.terms <= phrase(entry.moment.label).terms]
    is_one_round = statement.scene.is_cited and statement.repeats == 1 and len(named) == 1
    if of_the_record := _entries_of_the_named_record(claim, world):
        named, is_one_round = of_the_record[-1:], True
    if not is_one_round or named[0].fate == "abandoned" or named[0].moment.state is False:
        return NO_CLAIM
    said = claim.said if of_the_record else statement.said
    if not named[0].value.strip() or not named[0].marks.isdisjoint(said.terms - claim.terms):
        return NO_CLAIM
    moment = named[0].moment
    return Finding(f"says {excerpt(claim.said)}, but event {moment.event.number} fills in {shown(moment.label)}")


def _entries_of_the_named_record(claim: Denied, world: World) -> list[Entry]:
    """Those of the denied field, if the sentence names one of several records by a person's name."""
    people = [world.things.named[name] for name in pairwise(claim.said.tokens) if name in world.things.named]
    rows = {thing.row for things in people for thing in things if thing.entry and thing.shape == "name"}
    if len(rows) != 1 or len(world.commits) <= 1 or (row := rows.pop()) is None or row >= len(world.commits):
        return []
    return [entry for entry in world.commits[row].entries if claim.terms <= phrase(entry.moment.label).terms]
