"""A value on the wrong field or record, and changes told backwards."""

from itertools import islice

from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.claims.model import Given, Handled, InCell, Together, Turned
from recreplay_core.scoring.evidence.index import MOST_LOOKED_AT
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.things import Thing
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import NO_CLAIM, Finding, Verdict, excerpt, shown
from recreplay_core.scoring.language.clauses import Clause
from recreplay_core.scoring.language.heads import Mood
from recreplay_core.scoring.language.phrases import GENERIC, phrase
from recreplay_core.scoring.language.verbs import ACTS
from recreplay_core.scoring.verifier.denials import denied_value
from recreplay_core.scoring.verifier.given_up import given_up, slip_told_as_saved
from recreplay_core.scoring.verifier.records import (
    displaced_by,
    is_about_one_record,
    sentence_with,
    swapped_with,
    told_with_another_page,
)
from recreplay_core.scoring.verifier.roles import has_another_role

_EVERY_ROUND = [" ".join(phrase(each).tokens) for each in ("each time", "every time", "for all", "throughout")]
_FEW = 5
_MOST_ACTS = 60
_BROAD_ACTS = frozenset(
    {"open", "search", "enter", "click", "tick", "copy", "paste", "run", "create", "update", "save"}
)


def handled(claim: Handled, statement: Statement, account: Account) -> Verdict:
    world, clause = account.world, claim.clause
    things = world.things.named[claim.value]
    first = things[0]
    if clause.mood is Mood.NEGATED:
        return denied_value(claim, statement, account)
    is_misplaced = claim.label and not _was_held(claim, world)
    if is_misplaced and (field := next((each.moment.label for each in things if each.slot[0] == "field"), "")):
        put = f"puts {shown(first.text)} in {shown(world.things.labels[claim.label])}"
        return Finding(f"{put}, but it was in {shown(field)}", claim.label_is_sure)
    if not any(thing.was_kept for thing in things if thing.entry) and first.entry and not first.was_kept:
        return given_up(first.entry, claim, statement, account)
    if claim.label and (slip := slip_told_as_saved(things, claim, world)):
        return Finding(f"saves {shown(slip.text)} in {shown(slip.moment.label)}, but it was taken out again")
    if has_another_role(first, claim, world):
        return Finding(f"says {excerpt(claim.clause.said)}, but {shown(first.text)} was in {shown(first.moment.label)}")
    if other := _other_rounds(first, claim, world):
        return Finding(
            f"has {shown(first.text)} every time, but event {other.moment.event.number} has {shown(other.text)}"
        )
    if len(things) == 1 and (page := told_with_another_page(first, sentence_with(clause, statement), world)):
        return Finding(f"has {shown(first.text)} with {shown(page.label)}, but it was not copied there")
    # A short number or a common word may be the sentence's own.
    if not claim.label and len(claim.value) == 1 and not _is_written_out(first, clause):
        return NO_CLAIM
    if (
        clause.mood is Mood.DONE
        and is_about_one_record(clause.said)
        and (rival := _rival(things, claim, statement, account))
    ):
        number = rival.moment.event.number
        return Finding(f"has {shown(first.text)}, but that was {shown(rival.text)} (event {number})")
    return None


def _was_held(claim: Handled, world: World) -> bool:
    """A text may be told by its start, which another field may have held whole."""
    held = world.things.held[claim.label]
    return claim.value in held or any(each[: len(claim.value)] == claim.value for each in islice(held, MOST_LOOKED_AT))


def _other_rounds(thing: Thing, claim: Handled, world: World) -> Thing | None:
    """Another value of its field, if this one is said to be that of every round."""
    said, value = " ".join(claim.clause.said.tokens), " ".join(claim.value)
    if thing.slot[0] != "field" or not any(f"{value} {always}" in said for always in _EVERY_ROUND):
        return None
    others = (other for each in world.entries[:_MOST_ACTS] for other in world.things.at.get(each.moment.position, ()))
    return next(
        (each for each in others if each.slot == thing.slot and each.was_kept and each.tokens != claim.value), None
    )


def _is_written_out(thing: Thing, clause: Clause) -> bool:
    is_the_new_value = thing.text.isdecimal() and clause.said.text.rstrip(".").endswith(f" with {thing.text}")
    return is_the_new_value or (len(thing.text) > 2 and (thing.text in clause.said.text or not thing.text.isalpha()))


def _rival(things: list[Thing], claim: Handled, statement: Statement, account: Account) -> Thing | None:
    """What the step's events, or the clause's act, were really about."""
    world, scene = account.world, statement.scene
    is_one_round = scene.is_cited and statement.repeats == 1 and is_about_one_record(statement.said)
    if is_one_round and (rival := displaced_by(things, scene.positions, statement.said, account)):
        return rival
    if is_one_round and (rival := swapped_with(things, statement, account)):
        return rival
    # In "clicked export.pdf" the verb is only part of a name.
    if claim.clause.clicked and claim.clause.verb.terms <= set(claim.value):
        return None
    for kind in claim.clause.kinds:
        if kind not in _BROAD_ACTS and 0 < len(acts := _acts(kind, world)) <= _MOST_ACTS:
            positions = {at for position in acts for at in world.episode(position)}
            if rival := displaced_by(things, positions, claim.clause.said, account):
                return rival
    return None


def _acts(kind: str, world: World) -> set[int]:
    """The clicks and drags that did it."""
    positions = world.signs.done[kind] or world.signs.shown[kind]
    return {at for at in positions if world.moments[at].kind in ("click", "drag")} if kind in ACTS else set()


def given(claim: Given, statement: Statement, account: Account) -> Verdict:
    world, held = account.world, account.world.things.held[claim.label]
    if len(held) > _FEW or claim.clause.mood is not Mood.DONE or any(claim.word in value for value in held):
        return NO_CLAIM
    # An intent is read by itself, but one step may lean on another.
    told = statement.said.terms if claim.set_to or statement.step is None else account.terms
    kept = [value for value in held if any(thing.was_kept for thing in world.things.named[value])]
    if not kept or any(not told.isdisjoint(value) for value in kept):
        return NO_CLAIM
    if claim.word[0].isdecimal():
        sure = all(len(value) <= 2 and value[0][0].isdecimal() for value in kept)
    elif not claim.word.isalpha():
        sure = all(not "".join(value).isalpha() for value in kept)
    else:
        strange = not world.holds(claim.word) and claim.word not in GENERIC
        sure = strange and account.comparable and all(value[0].isalpha() for value in kept)
    was = world.things.named[kept[0]][0].text
    return (
        Finding(f"says {excerpt(claim.clause.said)}, but {shown(world.things.labels[claim.label])} was {shown(was)}")
        if sure
        else NO_CLAIM
    )


def in_cell(claim: InCell, statement: Statement, account: Account) -> Verdict:
    things = account.world.things
    if claim.cell in (cells := things.cells[claim.value]):
        return None
    return Finding(f"has {shown(things.named[claim.value][0].text)} in {claim.cell}, but it was in {min(cells)}")


def together(claim: Together, statement: Statement, account: Account) -> Verdict:
    # Examples may come from several rows, but hardly just one value from each of two fields.
    first, *_, last = (" ".join(value) for value in claim.values)
    between = " ".join(claim.clause.said.tokens).partition(first)[2].partition(last)[0].split()
    if "examples" in claim.clause.said.senses and (len(claim.values) > 2 or "and" in between):
        return NO_CLAIM
    named = [account.world.things.named[value] for value in claim.values]
    rows = set.intersection(*[{thing.row for thing in things} - {None} for things in named])
    lines = [{thing.line for thing in things} for things in named]
    if rows and (any(None in each for each in lines) or set.intersection(*lines)):
        return None
    return Finding(f"has {' with '.join(shown(things[0].text) for things in named[:3])}, which were never in one row")


def turned(claim: Turned, statement: Statement, account: Account) -> Verdict:
    changes = account.world.changes
    if (
        "move" in claim.clause.kinds
        and claim.clause.mood is Mood.DONE
        and (drag := _dragged_from(claim.new, statement, account.world))
    ):
        return Finding(f"says {excerpt(claim.clause.said)}, but it went from there to {shown(drag.value)}")
    for old, new in ((claim.old, claim.new), (claim.new, claim.old)):
        for term in sorted(new - old):
            for change in changes.get(term, [])[:MOST_LOOKED_AT]:
                if not (phrase(change.old).terms - phrase(change.new).terms).isdisjoint(old - new):
                    but = f"it went from {shown(change.old)} to {shown(change.new)}"
                    return None if new is claim.new else Finding(f"says {excerpt(claim.clause.said)}, but {but}")
    if last := _told_as_the_old_value(claim, account.world):
        return Finding(f"says {excerpt(claim.clause.said)}, but {shown(last.label)} was set to {shown(last.value)}")
    return NO_CLAIM


def _told_as_the_old_value(claim: Turned, world: World) -> Moment | None:
    """The entry that a field is said to have changed from, where nothing was changed to what is said."""
    clause = claim.clause
    changes_from = "update" in clause.kinds and clause.mood is Mood.DONE and "from" in clause.said.tokens
    if not changes_from or not claim.new or not claim.new.isdisjoint(world.changes):
        return None
    entered = (change.moment for term in sorted(claim.old) for change in world.changes.get(term, [])[:MOST_LOOKED_AT])
    for moment in entered:
        label = phrase(moment.label).terms
        if label and label <= clause.said.terms and phrase(moment.value).terms == claim.old:
            return moment
    return None


def _dragged_from(place: frozenset[str], statement: Statement, world: World) -> Moment | None:
    """The step's drag, if this is the window that it left and no drag ended there."""
    drags = [world.moments[at] for at in sorted(statement.scene.among(world.signs.done["move"]))[:MOST_LOOKED_AT]]
    drags = [each for each in drags if each.kind == "drag" and each.value]
    if any(not place.isdisjoint(phrase(each.value).terms) for each in drags):
        return None
    return next((each for each in drags if (window := phrase(each.window).specific) and window <= place), None)
