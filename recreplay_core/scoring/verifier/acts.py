"""Whether what a clause says was done is shown by the events of its step."""

from itertools import islice

from recreplay_core.patterns import regex
from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.claims.model import Did
from recreplay_core.scoring.evidence.index import MOST_LOOKED_AT
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.findings import NO_CLAIM, Verdict, says
from recreplay_core.scoring.language.clauses import Clause
from recreplay_core.scoring.language.heads import Mood
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.language.verbs import ACTS, Weight
from recreplay_core.scoring.verifier.contradictions import contradiction
from recreplay_core.scoring.verifier.denials import denied_act
from recreplay_core.scoring.verifier.inventions import has_an_invented_object, is_invented, is_shown_only_by_a_title

_CORRECTIONS = frozenset({"delete", "cancel", "overwrite", "revert"})
_GROUPS = phrase("team panel group committee everyone").terms
_BY_ITSELF = regex(r"(?i)\b(?:auto|itself|themselves|at once|immediately|instantly|as (?:it|they|you))")
_TO_A_PERSON = regex(r" to [A-Z][a-z]+ [A-Z][a-z]+(?:[,.;]|$| only| instead| alone)")


def did(claim: Did, statement: Statement, account: Account) -> Verdict:
    clause, scene = claim.clause, statement.scene
    kinds = clause.kinds
    if clause.mood is Mood.NEGATED:
        return denied_act(clause, statement, account)
    if not account.english:
        return says(clause, "only acts told in English can be checked", sure=False)
    if clause.mood is not Mood.DONE and all(ACTS[kind].weight is Weight.PLAIN for kind in kinds):
        return NO_CLAIM
    if clause.mood is Mood.DONE and (against := contradiction(clause, statement, account)):
        return against
    if account.world.ends_unsent and _tells_a_last_save(clause, statement, account):
        return says(clause, "nothing was pressed after the last entry")
    if _is_shown(clause, statement, account) or (not kinds and scene.holds_any(clause.verb.terms)):
        if is_shown_only_by_a_title(clause, statement, account):
            return says(clause, "only a window's title has that word")
        about = clause.about
        is_a_key = "click" in kinds and not account.world.lacks(about)
        if not about or is_a_key or scene.holds_any(about) or (scene.is_cited and not account.comparable):
            return _doubt(clause, statement, account)
        sure = has_an_invented_object(clause, statement, account)
        return says(clause, "the recording does not show what it was done to", sure)
    sure = clause.mood is Mood.DONE and is_invented(clause, statement, account)
    return says(clause, "its events do not show that" if scene.is_cited else "nothing recorded shows that", sure)


def _tells_a_last_save(clause: Clause, statement: Statement, account: Account) -> bool:
    """In the last step, and not of an app that saves by itself."""
    if clause.mood is not Mood.DONE or statement.step is None or account.following(statement):
        return False
    presses_it = "click" in clause.kinds and "save sign" in phrase(clause.rest).senses
    return ("save" in clause.kinds or presses_it) and not (
        clause.may_be_a_noun or _BY_ITSELF.search(statement.said.text)
    )


def _doubt(clause: Clause, statement: Statement, account: Account) -> Verdict:
    """A sign of the act does not verify it if it was only spoken of, or went to someone else."""
    world, kinds = account.world, [kind for kind in clause.kinds if ACTS[kind].weight]
    positions = (islice(statement.scene.among(world.signs.shown[kind]), MOST_LOOKED_AT) for kind in kinds)
    signs = [world.moments[at] for each in positions for at in each]
    if signs and all(each.kind in ("speech", "screen") for each in signs):
        return says(clause, "that was only spoken of or on screen", sure=False)
    said = _recipient(clause.said.text) if signs else None
    notes = [each.value if each.kind == "marker" else each.label for each in signs if said]
    if said and any(map(_recipient, notes)) and all(said.isdisjoint(_recipient(note)) for note in notes):
        # "The customer" may be another name for the same person, but what was sent is none, and a panel is not one.
        was_sent = any(said & phrase(note.partition(" with ")[2]).terms for note in notes if _recipient(note))
        is_one_of_many = any(_recipient(note) & _GROUPS for note in notes) and _TO_A_PERSON.search(clause.said.text)
        return says(clause, "the recording names another recipient", was_sent or bool(is_one_of_many))
    return None


def _recipient(text: str) -> frozenset[str]:
    named = phrase(text.partition(" to ")[2].partition(" with ")[0])
    return named.specific | (named.terms & _GROUPS)


def _is_shown(clause: Clause, statement: Statement, account: Account) -> bool:
    world, scene = account.world, statement.scene
    if (clause.clicked or clause.may_be_a_noun) and scene.is_cited and scene.holds_any(clause.verb.terms):
        return True
    for kind in clause.kinds:
        positions = scene.among(world.signs.shown[kind])
        if statement.step is None and kind in _CORRECTIONS:
            # Backing out of a slip is never the goal.
            positions = {at for at in positions if not _takes_back(world.moments[at])}
        if positions:
            return True
    return statement.step is not None and _corrects_a_slip(clause, statement, account)


def _takes_back(moment: Moment) -> bool:
    label = phrase(moment.label)
    return moment.label in ("undo", "escape", "close") or ("back out" in label.senses and len(label.terms) == 1)


def _corrects_a_slip(clause: Clause, statement: Statement, account: Account) -> bool:
    signs = account.world.signs
    if _CORRECTIONS.isdisjoint(clause.kinds) or not (signs.given_up_terms or signs.erases):
        return False
    return "slip" in statement.said.senses or not signs.given_up_terms.isdisjoint(statement.said.terms)
