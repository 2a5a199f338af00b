"""Whether a step that is marked as a read or a write is one."""

from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.claims.model import HasEffect
from recreplay_core.scoring.evidence.index import MOST_LOOKED_AT
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.evidence.writes import may_change, only_looks
from recreplay_core.scoring.findings import NO_CLAIM, Finding, Verdict, shown
from recreplay_core.scoring.language.heads import Mood
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.language.verbs import GRAVE_KINDS

_MAKES_IT_COUNT = frozenset({"handed in", "confirm"})
_CHANGES = _MAKES_IT_COUNT | {"create", "delete", "rename"}
_ALTERS = frozenset({"create", "update", "enable", "revoke", "delete", "rename", "move", "install", "grant", "archive"})
_LOOKS = frozenset({"open", "search"})
_HANDS_OVER = frozenset({"save", "send", "notify", "email", "publish", "delete", "pay"})


def has_effect(claim: HasEffect, statement: Statement, account: Account) -> Verdict:
    world = account.world
    cited = [world.moments[at] for at in statement.cited]
    writes = [each for each in cited if each.position in world.writes] or _reported_writes(statement, world)
    if claim.effect == "write":
        if cited and all(only_looks(each, world) for each in cited) and _needs_no_write(statement, account):
            return Finding("is marked as a write, but its events only look", "paste" not in statement.said.senses)
        if not writes and (refusal := _refusal_to_save(cited)) and not world.commits:
            return Finding(f"is marked as a write, but it ends with {shown(refusal.label)} and nothing was saved")
        if not writes and _is_told_as_a_look(statement, account):
            return Finding("is marked as a write, but tells only of looking")
        return None if writes else NO_CLAIM
    for write in writes or _confirmed_changes(statement, account):
        # Two steps may share an event, and then it is enough that one of them owns up to it.
        if not any(other.step and other.step.effect == "write" for other in account.citing([write])):
            what = shown(write.label or write.value)
            return Finding(f"is marked as a read, but {what} changed something (event {write.event.number})")
    if made := _change_that_it_tells(statement, account):
        return Finding(f"is marked as a read, but tells of a change, which {shown(made.label or made.value)} made")
    if _tells_the_last_change(statement, account):
        return Finding("is marked as a read, but tells of a change that no step from here on is marked with")
    return None if cited else NO_CLAIM


def _refusal_to_save(cited: list[Moment]) -> Moment | None:
    """The step's last act, if it gives up edits. "Discard" may also delete a draft that was stored."""
    acts = [each for each in cited if each.kind not in ("window", "message")]
    only_leaves = all(each.kind in ("click", "key") for each in acts)
    is_a_refusal = bool(acts) and acts[-1].discards_edits and not acts[-1].label.lower().startswith("discard")
    return acts[-1] if only_leaves and is_a_refusal else None


def _is_told_as_a_look(statement: Statement, account: Account) -> bool:
    """Whether it says of its own clicks that they only opened or searched."""
    clicks_only = all(account.world.moments[at].kind in ("click", "window") for at in statement.cited)
    if not (statement.cited and clicks_only and account.english) or statement.restated:
        return False
    # Its verb may then be free wording for what that button did.
    if any(_is_a_grave_button(account.world.moments[at]) for at in statement.cited):
        return False
    kinds = [set(clause.kinds) for clause in statement.wording.clauses]
    return bool(kinds) and all(each & _LOOKS and "start" not in each for each in kinds)


def _is_a_grave_button(click: Moment) -> bool:
    senses = phrase(click.label).senses
    return click.role == "AXButton" and any(f"{kind} sign" in senses for kind in GRAVE_KINDS)


def _change_that_it_tells(statement: Statement, account: Account) -> Moment | None:
    """A command or a setting that made the change that the step leads with, where no later save could."""
    world, clauses = account.world, statement.prose[0].clauses if statement.prose else []
    if not clauses or clauses[0].mood is not Mood.DONE or _ALTERS.isdisjoint(clauses[0].kinds):
        return None
    for moment in (world.moments[at] for at in statement.cited):
        saves_itself = moment.kind == "toggle" and not world.commits and moment.position not in world.signs.given_up
        is_the_last = saves_itself and not any(
            each.effect == "write" for each in account.analysis.steps[statement.index :]
        )
        if is_the_last or may_change(moment, world):
            return moment
    return None


def _confirmed_changes(statement: Statement, account: Account) -> list[Moment]:
    """Its confirmations of a grave command, such as Disable, unless the step with that command is the write."""
    world = account.world
    found = []
    for answer in (each for each in world.confirmations[:MOST_LOOKED_AT] if each.position in statement.cited):
        asked = world.moments[answer.position - 1]
        is_grave = not (answer.failed or GRAVE_KINDS.isdisjoint(phrase(asked.label).senses))
        if is_grave and not any(other.step and other.step.effect == "write" for other in account.citing([asked])):
            found.append(answer)
    return found


def _needs_no_write(statement: Statement, account: Account) -> bool:
    """Whether it only looks and enters, or tells of an act with no sign in the whole recording."""
    kinds = [kind for clause in statement.wording.clauses[:1] for kind in clause.kinds]
    is_unseen = bool(kinds) and not any(account.world.signs.shown[kind] for kind in kinds)
    return statement.wording.is_routine or (is_unseen and account.world.sees_clicks)


def _tells_the_last_change(statement: Statement, account: Account) -> bool:
    """Whether the last step hands something in or confirms it, as a recorded button or page says too."""
    if account.following(statement) or not statement.prose or "failure" in statement.said.senses:
        return False
    lead, world = statement.prose[0].clauses[0], account.world
    # Where no step writes, any change that is told is one too many.
    counts = _MAKES_IT_COUNT if any(each.effect != "read" for each in account.analysis.steps) else _CHANGES
    named = lead.mood is Mood.DONE and statement.scene.is_cited and not counts.isdisjoint(lead.verb.senses)
    confirms = any("confirm" in phrase(world.moments[at].label).senses for at in statement.cited)
    follows_a_write = any(step.step and step.step.effect == "write" for step in account.steps[-2:-1])
    return named and (statement.scene.holds_any(lead.verb.terms) or confirms) and not (confirms and follows_a_write)


def _reported_writes(statement: Statement, world: World) -> list[Moment]:
    """The buttons and markers that show a save or the like, where the step's title says that it did one."""
    if not (statement.prose and statement.prose[0].is_title):
        return []
    clauses = statement.wording.clauses[:1]
    kinds = [kind for each in clauses if each.mood is Mood.DONE and not each.may_be_a_noun for kind in each.kinds]
    positions = {at for kind in _HANDS_OVER.intersection(kinds) for at in statement.scene.among(world.signs.done[kind])}
    if not statement.scene.is_cited:
        positions.intersection_update(statement.placing.best if positions and statement.placing.firm else ())
    return [world.moments[at] for at in sorted(positions) if at in world.writes or world.moments[at].kind == "marker"]
