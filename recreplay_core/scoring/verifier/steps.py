"""Where a step happened, and how often it was done."""

from collections.abc import Collection
from itertools import pairwise

from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.claims.model import InApps, Repeats, Route
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.rounds import gesture
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import NO_CLAIM, Finding, Verdict, excerpt, shown
from recreplay_core.scoring.language import contrasts, words
from recreplay_core.scoring.language.heads import Mood
from recreplay_core.scoring.language.phrases import phrase, stems
from recreplay_core.scoring.verifier.counts import presses

_ANY_APP = stems(words.ANY_APP)
_CARRY = stems("transfer carry")
_LOOP = 3


def in_apps(claim: InApps, statement: Statement, account: Account) -> Verdict:
    """One of its apps must be that of its events. Others may be where its values came from."""
    world = account.world
    for at in statement.cited:
        if world.moments[at].event.app in claim.apps:
            return None
    cited = [world.moments[at] for at in statement.cited]
    named = phrase(" ".join(claim.apps)).specific
    named = named.union(*[contrasts.APPS[term].alike for term in named & contrasts.APPS.keys()])
    here = _words_for_its_apps(cited, statement, world)
    if any(term in here for term in named) or (not cited and not set(claim.apps).isdisjoint(world.apps)):
        return None
    is_any_app = not named or not _ANY_APP.isdisjoint(named)
    if is_any_app and any(each.kind == "command" for each in cited):
        return None
    is_another_of_its_apps = bool(world.places.named_by(named)) or not set(claim.apps).isdisjoint(world.apps)
    # An app has another name in another language, and a describer may know a site's maker.
    is_well_known = not is_any_app and (
        not named.isdisjoint(contrasts.APPS) or not contrasts.PRODUCTS.isdisjoint(" ".join(claim.apps).lower().split())
    )
    has_a_rival = any(rival in here for term in named & contrasts.APPS.keys() for rival in contrasts.APPS[term].rivals)
    is_strange = not (is_any_app or world.foreign or any(each.kind == "command" for each in cited))
    is_seen = any(each.event.app or each.kind == "command" for each in cited) and bool(here)
    sure = (is_seen and (is_another_of_its_apps or is_strange)) or (is_well_known and (has_a_rival or bool(cited)))
    return Finding(f"is in {shown(claim.apps[0])}, but its events are not", sure)


def _words_for_its_apps(cited: list[Moment], statement: Statement, world: World) -> Collection[str]:
    if not cited:
        return world.positions
    # A step that pastes may cite only the copy.
    verbs = statement.wording.verbs
    pastes = "paste" in verbs or ("paste loosely" in verbs and "copy loosely" not in verbs)
    moments = [world.moments[at] for at in statement.scene.positions] if pastes else cited
    windows = [*moments, *[world.moments[each.view] for each in moments]]
    texts = {text for each in windows for text in (each.event.app, each.window, each.place)}
    # A dialog's title lacks the app's name, which its other windows may have.
    texts.update(*[world.places.names_of_app.get(each.event.app, ()) for each in windows])
    return frozenset().union(*[phrase(text).terms for text in texts])


def route(claim: Route, statement: Statement, account: Account) -> Verdict:
    world, clause, scene = account.world, claim.clause, statement.scene
    if clause.mood is not Mood.DONE:
        return NO_CLAIM
    senses = clause.verb.senses
    carries = not {"copy", "paste", "import", "move"}.isdisjoint(senses) or not _CARRY.isdisjoint(clause.verb.terms)
    copies = {world.moments[at].place for at in statement.cited if world.moments[at].kind == "copy"}
    takes = "copy loosely" in senses and bool(copies)
    place, said = shown(min(claim.places)), excerpt(clause.said)
    # In "issue the refund from the ticket in X", X is where it is done.
    is_where = not (carries or takes or "open loosely" in senses or "to" in clause.said.tokens)
    if claim.is_source and not is_where:
        sources = world.places.sources
        if not ((carries or takes) and sources):
            return NO_CLAIM
        if claim.places.isdisjoint(sources):
            return Finding(f"says {said}, but nothing was copied in {place}")
        if takes and copies.isdisjoint(claim.places):
            return Finding(f"says {said}, but its events copy from {shown(min(copies))}")
        return None
    fills = "paste" in senses or "enter" in senses or (carries and "from" in clause.said.tokens)
    if fills and world.places.destinations and claim.places.isdisjoint(world.places.destinations):
        return Finding(f"says {said}, but nothing was entered in {place}", "paste" in senses or carries)
    if not scene.is_cited or any(world.moments[at].place in claim.places for at in scene.positions):
        return None
    named = world.places.named_by(statement.said.terms)
    # With no verb, it is the "In Excel," that opens a sentence.
    is_where_it_acts = "open" in clause.kinds or ("to" not in clause.said.tokens and "copy" not in senses)
    leads = not clause.verb.text or (clause is statement.wording.clauses[0] and is_where_it_acts)
    none_is_right = all(world.moments[at].place not in named for at in scene.positions)
    return Finding(f"says {said}, but its events are not in {place}", leads and none_is_right)


def repeats(claim: Repeats, statement: Statement, account: Account) -> Verdict:
    world, count = account.world, claim.count
    if count == 1:
        return _done_once(statement, account)
    rounds = world.rounds
    # Where it saves, the saves count its rounds.
    saves = [at for at in statement.cited if at in world.writes and world.moments[at].kind != "command"]
    saves = saves or [at for at in statement.cited if world.moments[at].kind == "drag"]
    sizes = set(rounds.sizes_at(saves or statement.cited) if statement.cited else rounds.sizes)
    if len(saves) > 1 and len({world.moments[at].window for at in saves}) == len(saves):
        # Each record has a title of its own.
        sizes.add(len(saves))
    clauses = statement.wording.clauses
    if clauses and "comparison" not in statement.said.senses and (pressed := presses(clauses[0], world)):
        sizes = pressed
    elif world.writes.isdisjoint(statement.cited):
        # A step may be skipped in a round or two, and still be told as part of every round.
        sizes |= world.loops
    # A step that tells of a refused round may count it.
    refused = len(world.failures.intersection(statement.cited)) if "failure" in statement.said.senses else 0
    if count in sizes or count - refused in sizes:
        return None
    if statement.cited:
        # Other steps may tell the other rounds.
        own = {gesture(world.moments[at]) for at in statement.cited if world.moments[at].kind != "window"}
        if any(count < account.rounds_told[each] == rounds.tally[each] for each in own):
            return None
    elif "part" in account.senses and count + 1 in sizes:
        return None
    tokens = statement.said.tokens
    if any(token == str(count) and "part" in phrase(before).senses for before, token in pairwise(tokens)):
        return Finding(f"repeats {count} times, which is a part of a loop", count > max(sizes, default=0))
    nearest = min(sizes, key=lambda size: abs(size - count), default=0)
    # Rounds that end in a save, a command or a copy can be counted. A run of other clicks can be cut up many ways.
    ends_a_round = any(at in world.writes or world.moments[at].kind in ("copy", "command") for at in statement.cited)
    in_a_loop = bool(world.loops) and (not statement.cited or count > max(world.loops))
    too_many = count > (max(sizes) if statement.cited and world.sees_clicks else len(world.moments))
    cites_each = len(sizes) == 1 and len(statement.cited) in sizes
    sure = ends_a_round or in_a_loop or too_many or (cites_each and nearest > _LOOP)
    return Finding(f"repeats {count} times, but the recording has {nearest}", sure)


def _done_once(statement: Statement, account: Account) -> Verdict:
    """A step that cites one round of a loop, or all of them, and is said to be done once."""
    world = account.world
    if not world.loops:
        return NO_CLAIM
    for moment in [world.moments[at] for at in statement.cited]:
        if moment.position not in world.writes and (moment.kind != "copy" or world.sees_clicks):
            continue
        total = world.rounds.tally[gesture(moment)]
        if total > account.rounds_told[gesture(moment)] and not _tells_of_more(moment, total, statement, account):
            return Finding(
                f"is said to be done once, but {shown(moment.label or moment.value)} is one of {total} rounds"
            )
    return NO_CLAIM


def _tells_of_more(moment: Moment, total: int, statement: Statement, account: Account) -> bool:
    """Whether the words make up for `repeats`. "Each" does not, where `repeats` is given as 1 for a real loop."""
    world, said = account.world, statement.said
    if str(total) in said.terms or account.tells_the_rest or _lists_each(moment, statement, world):
        return True
    alike = sum(gesture(world.moments[at]) == gesture(moment) for at in statement.cited)
    is_plural = "several" in said.senses or any(word.endswith("s") for word in said.text.split()[1:])
    if total >= _LOOP and total - account.rounds_told[gesture(moment)] > 1:
        return is_plural and not (statement.step and statement.step.states_repeats)
    # Two presses or copies may be a coincidence, unless the step cites both and speaks of one.
    return is_plural or alike < 2 or moment.kind != "click"


def _lists_each(moment: Moment, statement: Statement, world: World) -> bool:
    """Whether the step gives a value from each of the rounds that it cites."""
    alike = [at for at in statement.cited if gesture(world.moments[at]) == gesture(moment)]
    if len(alike) < _LOOP:
        return False
    rounds = [world.terms[at] if moment.kind == "copy" else world.terms_at(world.episode(at)) for at in alike]
    shared = frozenset.intersection(*rounds)
    return all(not (terms - shared).isdisjoint(statement.said.specific) for terms in rounds)
