"""Whether an act that the events do not show is invented, or may be a free way of telling one that they do."""

from itertools import islice

from msgspec.structs import replace

from recreplay_core.patterns import regex
from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.evidence.index import MOST_LOOKED_AT
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.language.clauses import Clause
from recreplay_core.scoring.language.heads import Mood
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.language.verb_forms import is_inflected
from recreplay_core.scoring.language.verbs import ACTS, Weight
from recreplay_core.scoring.verifier.untold import may_tell_a_deed, untold_deeds, within_reach

_AFTER_THE_OBJECT = regex(r", (?:and|which) | (?:is|was|are|were) |^(?:as|in|by|with) ")
_ONE_OF = regex(r"(?:one|another|the \w+) of ")
_ENOUGH_WORDS = 2
_MOST_WEIGHED = 200
_CLICKS_IN_A_FILE_CHOOSER = 3
_SENT_BY_RETURN = frozenset({"email", "pay"})
_CHANGING = frozenset({"create", "update", "move"})
_NO_ACTS = ("window", "focus", "message", "speech")
_ENTERING = frozenset({"enter", "update", "create", "tick", "enable", "assign", "move", "book"})


def is_invented(clause: Clause, statement: Statement, account: Account) -> bool:
    """For an act with no sign among the step's events: whether nothing else can be meant."""
    world, kinds = account.world, clause.kinds
    weight = min((ACTS[kind].weight for kind in kinds), default=Weight.PLAIN)
    if weight is Weight.PLAIN:
        return _would_have_been_seen(clause, statement, account) or _is_an_extra_entry(clause, statement, account)
    if (statement.step is None and weight is Weight.LOOSE) or _is_a_name(clause, statement, account):
        return False
    is_loose = weight is Weight.LOOSE and "save" not in kinds and not _names_nothing_recorded(clause, account)
    if _may_be_an_unnamed_act(clause, statement, account) or may_tell_a_deed(clause, statement, account, is_loose):
        return False
    if world.foreign and not _would_show_abroad(kinds, account):
        return False
    shown_at = [at for kind in kinds for at in islice(world.signs.shown[kind], MOST_LOOKED_AT) if statement.step]
    if elsewhere := [at for at in shown_at if world.moments[at].kind != "speech"]:
        around = world.terms_at(at for position in elsewhere for at in world.episode(position))
        unrelated = bool(clause.about) and clause.about.isdisjoint(around)
        return _names_nothing_recorded(clause, account) or (weight is Weight.GRAVE and unrelated)
    return weight is Weight.GRAVE or not _may_be_loosely_put(clause, weight, statement, account)


def has_an_invented_object(clause: Clause, statement: Statement, account: Account) -> bool:
    """For an act that has a sign, but is said to be done to something that the events do not show."""
    # In "Saving brought a confirmation" the verb is the subject, and what follows is no object of it.
    if clause.verb.text.endswith("ing") and is_inflected(clause.rest.partition(" ")[0]):
        return False
    # A control of its own does the act, and the words for the thing may be the describer's.
    done = (at for kind in clause.kinds if ACTS[kind].weight for at in account.world.signs.done[kind])
    if any(account.cited.get(at) == [statement.index] for at in islice(done, _MOST_WEIGHED)):
        return False
    before = clause.said.text.partition(f" {clause.verb.text} ")[0].rpartition(" ")[2]
    # It may end a recorded text, as in "a Request sent message".
    if before.istitle() and account.world.spells(f"{before} {clause.verb.text}"):
        return False
    return _is_an_extra_entry(clause, statement, account) or _borrows_its_sign(clause, statement, account)


def is_shown_only_by_a_title(clause: Clause, statement: Statement, account: Account) -> bool:
    """As a reply is in a mail app, where the recorder sees clicks and none that is left could have done it."""
    world, kinds = account.world, clause.kinds
    is_an_act = clause.mood is Mood.DONE and not (clause.may_be_a_noun or clause.clicked) and "save" not in kinds
    if not (is_an_act and kinds and all(ACTS[kind].weight for kind in kinds)):
        return False
    if not (statement.cited and world.sees_clicks and account.comparable) or clause is statement.wording.clauses[0]:
        return False
    signs = [world.moments[at] for kind in kinds for at in statement.scene.among(world.signs.shown[kind])]
    # A page that follows a click may be the app's word that it was done.
    is_a_result = "is" in clause.said.tokens or "was" in clause.said.tokens
    only_titles = bool(signs) and all(each.kind == "window" for each in signs)
    return only_titles and not is_a_result and not any(untold_deeds(clause, statement, account))


def _would_have_been_seen(clause: Clause, statement: Statement, account: Account) -> bool:
    """Whether it is a tick or a paste, which a recorder that names its clicks does not miss."""
    world, cited = account.world, [account.world.moments[at] for at in statement.cited]
    is_an_act = not (clause.may_be_a_noun or clause.clicked) and bool(cited) and world.sees_clicks
    if not is_an_act or any(map(_is_unnamed, cited)):
        return False
    if "tick" in clause.kinds:
        return not statement.scene.holds_any(clause.about)
    return "paste" in clause.kinds and bool(world.signs.shown["paste"])


def _is_a_name(clause: Clause, statement: Statement, account: Account) -> bool:
    """Whether the verb begins a recorded name, as in "Shared Reports", "merged PRs" and "Refund amount"."""
    if statement.step is None and clause is statement.wording.clauses[0]:
        return False
    leads = clause is statement.wording.clauses[0]
    is_quoted_loosely = (clause.verb.text.endswith("ing") and not leads) or not clause.rest.strip(" ,;.)")
    if (clause.clicked or clause.may_be_a_noun or is_quoted_loosely) and any(
        map(account.world.holds, clause.verb.terms)
    ):
        return True
    following = clause.rest.partition(" ")[0]
    return bool(following) and account.world.spells(f"{clause.verb.text} {following}")


def _may_be_an_unnamed_act(clause: Clause, statement: Statement, account: Account) -> bool:
    world = account.world
    unnamed = [world.moments[at] for at in statement.cited if _is_unnamed(world.moments[at])]
    if "attach" in clause.kinds:
        return len(unnamed) >= _CLICKS_IN_A_FILE_CHOOSER
    # Return after typing confirms what was typed. It deletes nothing.
    if any(ACTS[kind].weight is Weight.GRAVE for kind in clause.kinds if kind not in _SENT_BY_RETURN):
        unnamed = [each for each in unnamed if each.kind != "key" or each.position - 1 not in world.entry_at]
    return bool(unnamed) and not _names_nothing_recorded(clause, account)


def _is_unnamed(moment: Moment) -> bool:
    """An unnamed control or a bare key could do anything."""
    return (moment.kind == "key" and moment.label == "return") or (
        moment.kind in ("click", "drag") and not moment.label
    )


def _names_nothing_recorded(clause: Clause, account: Account) -> bool:
    """Whether it names several things, of which the recording has none."""
    about = clause.about
    things = [term for term in about if not term.isdecimal()]
    return account.comparable and len(things) >= _ENOUGH_WORDS and not any(map(account.world.holds, about))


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
        return not is_an_extra and (bool(recorded) or not _names_nothing_recorded(clause, account))
    if (weight is Weight.LOOSE or not clause.about) and _may_tell_the_button(clause, statement, account):
        return True
    confirms = "confirm" in phrase(clause.rest).senses or "confirm loosely" in clause.verb.senses
    if confirms and statement.scene.among(world.signs.done["confirm"]):
        return True
    if weight is Weight.LOOSE and not clause.about and "resolve" in clause.kinds:
        return True
    # "Assigned it" may be any field that the step fills.
    fills_a_field = any(at in world.entry_at for at in statement.cited)
    if clause.rest.strip(" ,.") == "it" and fills_a_field and not _ENTERING.isdisjoint(clause.kinds):
        return True
    # Only a title sums up what its step entered.
    entries = [at for at in statement.cited or world.entry_at if at in world.entry_at] if recorded else []
    entered = world.terms_at(entries[:_MOST_WEIGHED]).intersection(recorded)
    leads = statement.step is not None and clause is statement.wording.clauses[0]
    # A message may be "signed Rafe".
    if "sign" in clause.kinds and entered:
        return True
    names_only_entries = weight is Weight.LOOSE and entered >= clause.about and bool(entered)
    return names_only_entries or (leads and any(account.uses[term] == 1 for term in entered))


def _may_tell_the_button(clause: Clause, statement: Statement, account: Account) -> bool:
    """Whether the step has a save, and no other verb for it. A title may put it in other words than its detail."""
    saves = statement.scene.among(account.world.writes)
    clauses = statement.wording.clauses
    others = [
        other for other in clauses if other is not clause and ("save loosely" in other.verb.senses or other.clicked)
    ]
    return bool(saves) and (clause is clauses[0] or not others) and not _names_nothing_recorded(clause, account)


def _borrows_its_sign(clause: Clause, statement: Statement, account: Account) -> bool:
    """Whether the step has nothing recorded in it, and the sign of its act is taken by another step."""
    kinds = clause.kinds if all(ACTS[kind].weight for kind in clause.kinds) else []
    named = statement.said.specific - clause.verb.terms
    if not kinds or clause.mood is not Mood.DONE or statement.step is None or len(named) < _ENOUGH_WORDS:
        return False
    if any(map(account.world.holds, clause.about)) or sum(map(account.world.holds, named)) * 4 > len(named):
        return False
    if statement.cited:
        return all(len(account.cited[at]) > 1 for at in statement.cited)
    signs = (account.world.moments[at] for at in islice(account.world.signs.shown[kinds[0]], MOST_LOOKED_AT))
    only_hinted = account.comparable and not any(each.kind in ("command", "click", "marker") for each in signs)
    return ACTS[kinds[0]].weight is Weight.GRAVE and (account.verb_uses[kinds[0]] > 1 or only_hinted)


def _is_an_extra_entry(clause: Clause, statement: Statement, account: Account) -> bool:
    """Whether it tells of entering what was never recorded, where every recorded entry is told otherwise."""
    world = account.world
    is_a_claim = clause.mood is Mood.DONE and not (clause.may_be_a_noun or clause.clicked)
    changes = any(kind in _ENTERING or ACTS[kind].weight for kind in clause.kinds)
    # What follows the object, as in "saved it, and the site agreed", is no thing that was entered.
    told = replace(clause, rest=_AFTER_THE_OBJECT.split(clause.rest)[0])
    tells_a_refusal = "fail loosely" in clause.verb.senses and statement.scene.among(world.failures)
    if not (is_a_claim and changes and statement.step and world.sees_clicks) or tells_a_refusal:
        return False
    # With no citations, it may tell of a recorded save, or of any click in a list.
    if not statement.cited and ((clause.kinds == ["save"] and world.signs.done["save"]) or _ONE_OF.match(clause.rest)):
        return False
    if not _names_nothing_recorded(told, account):
        return _is_one_too_many(told, clause, statement, account)
    # A title may put the step's detail in other words.
    sums_up = clause is statement.wording.clauses[0] and any(
        map(world.holds, statement.said.specific - clause.said.terms)
    )
    if sums_up or "correction" in statement.said.senses or "slip" in clause.said.senses:
        return False
    positions = within_reach(statement, world)
    if any(_is_unnamed(world.moments[at]) for at in positions):
        return False
    entries = [entry for at in positions if (entry := world.entry_at.get(at)) and entry.fate != "abandoned"]
    return all(not (entry.marks | phrase(entry.moment.label).specific).isdisjoint(account.terms) for entry in entries)


def _is_one_too_many(told: Clause, clause: Clause, statement: Statement, account: Account) -> bool:
    """As "and added a reminder" is, after clauses that give the value of every field that the step fills."""
    world = account.world
    is_added_on = clause.said.tokens[:1] in (("and",), ("then",), (",",)) and not _CHANGING.isdisjoint(clause.kinds)
    if not (is_added_on and account.comparable and told.about) or any(map(world.holds, told.about)):
        return False
    acts = [moment for at in statement.cited if (moment := world.moments[at]).kind not in _NO_ACTS]
    # After a button, the clause may tell what that button did.
    if any(each.kind == "click" and each.role == "AXButton" for each in acts):
        return False
    others = phrase(statement.said.text.replace(clause.said.text.rstrip("."), "")).terms
    return bool(acts) and all(not phrase(each.value or each.label).terms.isdisjoint(others) for each in acts)
