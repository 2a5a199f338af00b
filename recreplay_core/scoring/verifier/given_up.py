"""A value that was entered and then replaced or cancelled, told as if it had been kept."""

from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.claims.model import Handled
from recreplay_core.scoring.evidence.entries import Entry
from recreplay_core.scoring.evidence.index import MOST_LOOKED_AT
from recreplay_core.scoring.evidence.things import Thing, tokens_of_value
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import NO_CLAIM, Finding, Verdict, shown
from recreplay_core.scoring.language.clauses import Clause
from recreplay_core.scoring.language.heads import Mood
from recreplay_core.scoring.language.phrases import NEGATIONS, phrase

_AS_WELL_AS = ("and", "follow by", ", follow by", "and follow it with", "and add", "and continu with")


def slip_told_as_saved(things: list[Thing], claim: Handled, world: World) -> Thing | None:
    """A value that was kept in another field, and only passed through the one that it is said to be saved in."""
    if "save" not in claim.clause.kinds or claim.clause.mood is not Mood.DONE:
        return None
    in_it = [each for each in things if each.entry and each.moment.label == world.things.labels[claim.label]]
    return in_it[0] if in_it and not any(each.was_kept for each in in_it) else None


def given_up(entry: Entry, claim: Handled, statement: Statement, account: Account) -> Verdict:
    if entry.is_a_past_search or not _is_telling(entry, claim.clause, account.world):
        return NO_CLAIM
    final = entry.final
    replaced = final is not entry and bool(tokens_of_value(final.value))
    if replaced and _is_told_as_the_last(entry, claim, statement):
        return Finding(f"changes to {shown(entry.value)}, but {shown(final.value)} was kept")
    if replaced and _is_told_as_one_of_two(entry, statement) and "correction" not in statement.said.senses:
        return Finding(f"has both {shown(entry.value)} and {shown(final.value)}, but only the second was kept")
    if replaced and final.moment.position in statement.cited and _has_no_replacement(entry, account):
        return Finding(f"reports {shown(entry.value)}, which was replaced by {shown(final.value)}")
    # "The first row" must not excuse a replaced value.
    excuses = {"correction"} if replaced else {"correction", "doubt"}
    # An item that the pointer only passed in a menu was no first choice.
    was_first = replaced and (final.fate != "unsure" or entry.moment.kind != "chosen")
    replacement = phrase(final.value).terms - phrase(entry.value).terms if was_first else frozenset()
    told = any(excuses & each.said.senses for each in (statement, *account.following(statement)))
    denied = not NEGATIONS.isdisjoint(claim.clause.said.tokens)
    # A slip may be told before its correction, but not after it.
    onwards = account.steps[statement.index :][:MOST_LOOKED_AT] if statement.step else [statement]
    if told or denied or any(replacement & each.said.terms for each in onwards):
        return None
    instead = f"replaced by {shown(final.value)}" if replaced else "given up"
    return Finding(f"reports {shown(entry.value)}, which was {instead}")


def _is_told_as_the_last(entry: Entry, claim: Handled, statement: Statement) -> bool:
    """Whether the step has the final value first, and then changes to this one."""
    tokens, final = statement.said.tokens, tokens_of_value(entry.final.value)
    last = {token: at for at, token in enumerate(tokens)}
    at = last.get(claim.value[-1], 0) - len(claim.value)
    changes_to_it = "update" in claim.clause.kinds and claim.clause.mood is Mood.DONE and tokens[at] == "to"
    return changes_to_it and last.get(final[-1], len(tokens)) < at


def _has_no_replacement(entry: Entry, account: Account) -> bool:
    """Whether no step has anything of the value that replaced it."""
    replacement = entry.final.marks - phrase(entry.value).terms
    return bool(replacement) and replacement.isdisjoint(account.terms)


def _is_told_as_one_of_two(entry: Entry, statement: Statement) -> bool:
    old, new = (" ".join(tokens_of_value(each.value)) for each in (entry, entry.final))
    said = " ".join(statement.said.tokens)
    return any(f"{old} {link} {new}" in said for link in _AS_WELL_AS)


def _is_telling(entry: Entry, clause: Clause, world: World) -> bool:
    """Whether the clause can only mean this value, and not the final one or something else on screen."""
    said = phrase(entry.value)
    common_word = len(said.tokens) == 1 and (entry.value.isalpha() or len(entry.value) < 3)
    labelled = (
        not phrase(entry.moment.label).specific.isdisjoint(clause.said.terms) and entry.moment.label != entry.value
    )
    if (common_word and entry.value not in clause.said.text and not labelled) or len(entry.value) < 2:
        return False
    if entry.final is not entry and said.terms <= phrase(entry.final.value).terms:
        return False
    entered = ("typed", "chosen", "toggle", "selected", "focus")
    return any(all(moment.kind in entered for moment in world.moments_with(term)) for term in said.terms)
