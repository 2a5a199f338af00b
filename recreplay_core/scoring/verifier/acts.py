"""Whether what a clause says was done is shown by the events of its step."""

from itertools import islice

from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.claims.model import Did
from recreplay_core.scoring.evidence.index import MOST_LOOKED_AT
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.writes import only_looks
from recreplay_core.scoring.findings import NO_CLAIM, Finding, Verdict, says, shown
from recreplay_core.scoring.language.clauses import Clause, Mood
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.language.verbs import ACTS, Weight
from recreplay_core.scoring.verifier.denials import denied_act
from recreplay_core.scoring.verifier.direction import (
    goes_the_other_way,
    has_another_argument,
    mistakes_new_for_old,
)
from recreplay_core.scoring.verifier.editing import misplaces_text

_ENOUGH_WORDS = 2
_SENDING = frozenset({"send", "notify", "email"})
_MOSTLY = 5
_MOST_WEIGHED = 200
_CLICKS_IN_A_FILE_CHOOSER = 3
_SENT_BY_RETURN = frozenset({"email", "pay"})
_CORRECTIONS = frozenset({"delete", "cancel", "overwrite", "revert"})
_ENTERING = frozenset({"enter", "update", "create", "tick", "enable", "assign", "move", "book"})


def did(claim: Did, statement: Statement, account: Account) -> Verdict:
    clause, scene = claim.clause, statement.scene
    kinds = clause.kinds
    if clause.mood is Mood.NEGATED:
        return denied_act(clause, statement, account)
    if not account.english:
        return says(clause, "only acts told in English can be checked", sure=False)
    if clause.mood is not Mood.DONE and all(ACTS[kind].weight is Weight.PLAIN for kind in kinds):
        return NO_CLAIM
    if clause.mood is Mood.DONE and (against := _contradiction(clause, statement, account)):
        return against
    if _is_shown(clause, statement, account) or (not kinds and scene.holds_any(clause.verb.terms)):
        about = clause.about
        is_a_key = "click" in kinds and not account.world.lacks(about)
        if not about or is_a_key or scene.holds_any(about) or (scene.is_cited and not account.comparable):
            return _doubt(clause, statement, account)
        sure = _is_one_too_many(clause, statement, account) or _is_a_second_one(clause, statement, account)
        return says(clause, "the recording does not show what it was done to", sure)
    sure = clause.mood is Mood.DONE and _is_invented(clause, statement, account)
    return says(clause, "its events do not show that" if scene.is_cited else "nothing recorded shows that", sure)


def _doubt(clause: Clause, statement: Statement, account: Account) -> Verdict:
    """A sign of the act does not verify it if it was only spoken of, or went to someone else."""
    world, kinds = account.world, [kind for kind in clause.kinds if ACTS[kind].weight]
    positions = (islice(statement.scene.among(world.signs.shown[kind]), MOST_LOOKED_AT) for kind in kinds)
    signs = [world.moments[at] for each in positions for at in each]
    if signs and all(each.kind in ("speech", "screen") for each in signs):
        return says(clause, "that was only spoken of or on screen", sure=False)
    said = _recipient(clause.said.text) if signs else None
    named = [_recipient(each.value if each.kind == "marker" else each.label) for each in signs if said]
    if said and any(named) and all(said.isdisjoint(each) for each in named):
        # "The customer" may be another name for the same person.
        return says(clause, "the recording names another recipient", sure=False)
    return None


def _recipient(text: str) -> frozenset[str]:
    return phrase(text.partition(" to ")[2].partition(" with ")[0]).specific


def _is_shown(clause: Clause, statement: Statement, account: Account) -> bool:
    world, scene = account.world, statement.scene
    if (clause.clicked or clause.may_be_a_noun) and scene.is_cited and scene.holds_any(clause.verb.terms):
        return True
    for kind in clause.kinds:
        positions = scene.among(world.signs.shown[kind])
        if statement.step is None:
            # Backing out of a slip is never the goal.
            positions = (
                {at for at in positions if not _takes_back(world.moments[at])} if kind in _CORRECTIONS else positions
            )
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


def _contradiction(clause: Clause, statement: Statement, account: Account) -> Finding | None:
    """The events show the opposite act, another argument or the other direction."""
    world, scene = account.world, statement.scene
    if but := (
        has_another_argument(clause, statement, world)
        or mistakes_new_for_old(clause, statement, world)
        or misplaces_text(clause, statement, world)
        or goes_the_other_way(clause, statement, account)
    ):
        return says(clause, but)
    if _only_looked(clause, statement, account):
        return says(clause, "its events only look")
    for kind in clause.kinds:
        if not ACTS[kind].opposite and ACTS[kind].weight is Weight.PLAIN:
            continue
        opposed = scene.opposites_of(kind)
        told_too = not _senses_beside(clause, statement).isdisjoint(ACTS[kind].opposites)
        if statement.step is None and not told_too and len(opposed) > _MOSTLY * len(world.signs.done[kind]) > 0:
            return says(clause, f"most rounds end in {shown(world.moments[min(opposed)].label)}")
        if opposed and not (told_too or scene.among(world.signs.done[kind]) or scene.holds_any(clause.verb.terms)):
            moment = world.moments[min(opposed)]
            if (
                ACTS[kind].weight > Weight.LOOSE
                or not scene.among(world.signs.shown[kind])
                or not _is_told(moment, account)
            ):
                return says(clause, f"event {moment.event.number} is {shown(moment.label or moment.value)}")
    return None


def _only_looked(clause: Clause, statement: Statement, account: Account) -> bool:
    """Whether it tells of sending, where a recorder that sees clicks and keys saw none."""
    world = account.world
    sends = not _SENDING.isdisjoint(clause.kinds) and not (clause.may_be_a_noun or clause.clicked)
    is_the_persons = sends and clause.said.tokens[: len(clause.verb.tokens)] == clause.verb.tokens
    return (
        is_the_persons
        and bool(statement.cited)
        and all(only_looks(world.moments[at], world) for at in statement.scene.positions)
    )


def _senses_beside(clause: Clause, statement: Statement) -> frozenset[str]:
    """What else its sentence tells, as in "Resolve the case by escalating it"."""
    sentence = next(each for each in statement.wording.sentences if clause in each.clauses)
    return (
        frozenset().union(*[other.verb.senses for other in sentence.clauses])
        if statement.step
        else statement.said.senses
    )


def _is_told(moment: Moment, account: Account) -> bool:
    """Whether some step has a verb for what this control or command does."""
    kinds = phrase(moment.label or moment.value).senses & ACTS.keys()
    return any(account.verb_uses[f"{kind} loosely"] for kind in kinds)


def _is_invented(clause: Clause, statement: Statement, account: Account) -> bool:
    """For an act with no sign among the step's events: whether nothing else can be meant."""
    world, kinds = account.world, clause.kinds
    weight = min((ACTS[kind].weight for kind in kinds), default=Weight.PLAIN)
    if weight is Weight.PLAIN:
        return _would_have_been_seen(clause, statement, account) or _is_one_too_many(clause, statement, account)
    if (statement.step is None and weight is Weight.LOOSE) or _is_a_name(clause, statement, account):
        return False
    if _may_be_a_mute_act(clause, statement, account):
        return False
    if world.foreign and not _would_show_abroad(kinds, account):
        return False
    shown_at = [at for kind in kinds for at in islice(world.signs.shown[kind], MOST_LOOKED_AT) if statement.step]
    if elsewhere := [at for at in shown_at if world.moments[at].kind != "speech"]:
        around = world.terms_at(at for position in elsewhere for at in world.episode(position))
        unrelated = bool(clause.about) and clause.about.isdisjoint(around)
        return _is_adrift(clause, account) or (weight is Weight.GRAVE and unrelated)
    return weight is Weight.GRAVE or not _may_be_loosely_put(clause, weight, statement, account)


def _would_have_been_seen(clause: Clause, statement: Statement, account: Account) -> bool:
    """Whether it is a tick or a paste, which a recorder that names its clicks does not miss."""
    world, cited = account.world, [account.world.moments[at] for at in statement.cited]
    is_an_act = not (clause.may_be_a_noun or clause.clicked) and bool(cited) and world.sees_clicks
    if not is_an_act or any(map(_is_mute, cited)):
        return False
    if "tick" in clause.kinds:
        return not statement.scene.holds_any(clause.about)
    return "paste" in clause.kinds and bool(world.signs.shown["paste"])


def _is_a_name(clause: Clause, statement: Statement, account: Account) -> bool:
    """Whether the verb begins a recorded name, as in "Shared Reports", "merged PRs" and "Refund amount"."""
    if statement.step is None and clause is statement.wording.clauses[0]:
        return False
    is_quoted_loosely = clause.verb.text.endswith("ing") or not clause.rest.strip(" ,;.)")
    if (clause.clicked or clause.may_be_a_noun or is_quoted_loosely) and any(
        map(account.world.holds, clause.verb.terms)
    ):
        return True
    following = clause.rest.partition(" ")[0]
    return bool(following) and account.world.spells(f"{clause.verb.text} {following}")


def _may_be_a_mute_act(clause: Clause, statement: Statement, account: Account) -> bool:
    world = account.world
    mute = [world.moments[at] for at in statement.cited if _is_mute(world.moments[at])]
    if "attach" in clause.kinds:
        return len(mute) >= _CLICKS_IN_A_FILE_CHOOSER
    # Return after typing confirms what was typed. It deletes nothing.
    if any(ACTS[kind].weight is Weight.GRAVE for kind in clause.kinds if kind not in _SENT_BY_RETURN):
        mute = [each for each in mute if each.kind != "key" or each.position - 1 not in world.entry_at]
    return bool(mute) and not _is_adrift(clause, account)


def _is_mute(moment: Moment) -> bool:
    """An unnamed control or a bare key could do anything."""
    return (moment.kind == "key" and moment.label == "return") or (
        moment.kind in ("click", "drag") and not moment.label
    )


def _is_adrift(clause: Clause, account: Account) -> bool:
    """Whether it names several things, of which the recording has none."""
    about = clause.about
    return account.comparable and len(about) >= _ENOUGH_WORDS and not any(map(account.world.holds, about))


def _would_show_abroad(kinds: list[str], account: Account) -> bool:
    """Only if the table has the acts in other languages, and is seen to fit this one."""
    understood = bool(account.world.commits) or not account.world.sees_clicks
    return understood and all(ACTS[kind].abroad for kind in kinds)


def _may_be_loosely_put(clause: Clause, weight: Weight, statement: Statement, account: Account) -> bool:
    """Whether the verb could stand for something that did happen, as "authorised" can for choosing an access."""
    world = account.world
    recorded = [term for term in clause.about if world.holds(term)]
    if weight is Weight.LOOSE and not world.sees_clicks:
        # Nothing hints at closing a ticket, as a paste into a chat hints at sending.
        is_an_extra = "resolve" in clause.kinds and bool(recorded) and clause is not statement.wording.clauses[0]
        return not is_an_extra and (bool(recorded) or not _is_adrift(clause, account))
    if (weight is Weight.LOOSE or not clause.about) and _may_tell_the_button(clause, statement, account):
        return True
    if "confirm" in phrase(clause.rest).senses and world.signs.done["confirm"]:
        return True
    if weight is Weight.LOOSE and not clause.about and "resolve" in clause.kinds:
        return True
    # Only a title sums up what its step entered.
    entries = [at for at in statement.cited or world.entry_at if at in world.entry_at] if recorded else []
    entered = world.terms_at(entries[:_MOST_WEIGHED]).intersection(recorded)
    leads = statement.step is not None and clause is statement.wording.clauses[0]
    names_only_entries = weight is Weight.LOOSE and entered >= clause.about and bool(entered)
    return names_only_entries or (leads and any(account.uses[term] == 1 for term in entered))


def _may_tell_the_button(clause: Clause, statement: Statement, account: Account) -> bool:
    """Whether the step has a save, and no other verb for it. A title may put it in other words than its detail."""
    saves = statement.scene.among(account.world.writes)
    clauses = statement.wording.clauses
    others = [
        other for other in clauses if other is not clause and ("save loosely" in other.verb.senses or other.clicked)
    ]
    return bool(saves) and (clause is clauses[0] or not others) and not _is_adrift(clause, account)


def _is_a_second_one(clause: Clause, statement: Statement, account: Account) -> bool:
    """Whether the step has nothing recorded in it, and the sign of its act is taken by another step."""
    kinds = [kind for kind in clause.kinds if ACTS[kind].weight is not Weight.PLAIN]
    named = statement.said.specific - clause.verb.terms
    if not kinds or clause.mood is not Mood.DONE or statement.step is None or len(named) < _ENOUGH_WORDS:
        return False
    if any(map(account.world.holds, clause.about)) or sum(map(account.world.holds, named)) * 4 > len(named):
        return False
    if statement.cited:
        return all(len(account.cited[at]) > 1 for at in statement.cited)
    only_hinted = account.comparable and not account.world.signs.done[kinds[0]]
    return ACTS[kinds[0]].weight is Weight.GRAVE and (account.verb_uses[kinds[0]] > 1 or only_hinted)


def _is_one_too_many(clause: Clause, statement: Statement, account: Account) -> bool:
    """Whether it tells of entering what was never recorded, where every recorded entry is told otherwise."""
    world = account.world
    is_a_claim = clause.mood is Mood.DONE and not (clause.may_be_a_noun or clause.clicked)
    changes = any(kind in _ENTERING or ACTS[kind].weight for kind in clause.kinds)
    if not (is_a_claim and changes and statement.step and world.sees_clicks and _is_adrift(clause, account)):
        return False
    # A title may put the step's detail in other words.
    sums_up = clause is statement.wording.clauses[0] and any(
        map(world.holds, statement.said.specific - clause.said.terms)
    )
    if sums_up or not clause.said.senses.isdisjoint({"correction", "slip"}):
        return False
    positions = statement.cited or range(min(len(world.moments), _MOST_WEIGHED))
    if any(_is_mute(world.moments[at]) for at in positions):
        return False
    entries = [entry for at in positions if (entry := world.entry_at.get(at)) and entry.fate != "abandoned"]
    return all(not (entry.marks | phrase(entry.moment.label).specific).isdisjoint(account.terms) for entry in entries)
