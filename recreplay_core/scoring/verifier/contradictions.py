"""An act that the events contradict: they show its opposite, another argument or the other direction."""

from recreplay_core.patterns import regex
from recreplay_core.recording.labels import declines_to_save
from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.evidence.writes import only_looks
from recreplay_core.scoring.findings import Finding, says, shown
from recreplay_core.scoring.language.clauses import Clause
from recreplay_core.scoring.language.phrases import NEGATIONS, phrase
from recreplay_core.scoring.language.verbs import ACTS, Weight
from recreplay_core.scoring.verifier.direction import goes_the_other_way, mistakes_new_for_old
from recreplay_core.scoring.verifier.editing import misplaces_text
from recreplay_core.scoring.verifier.names import gives_another_name
from recreplay_core.scoring.verifier.objects import (
    has_another_argument,
    moves_what_was_copied,
    removes_another_item,
)
from recreplay_core.scoring.verifier.replacements import mistakes_old_for_new

_SENDING = frozenset({"send", "notify", "email"})
_NAME_OR_QUERY = regex(r'(?i)\b(?:sign|log)\w* in as (?P<name>\S+)|\bsearch\w* (?:\w+ )?for ["“](?P<query>[^"”]+)')
_PASSIVE = frozenset({"was", "were", "been", "is", "are", "by"})
_TRANSFERS = frozenset({"import", "export", "attach", "download"})
"""A page's title or a file input is enough to show which way these went."""
_ADMITS = frozenset({"back out", "dismiss", "cancel loosely", "failure", "doubt", "reject", "start"})
_CHANGES = frozenset({"create", "update", "increase", "decrease"})
_MOSTLY = 5


def contradiction(clause: Clause, statement: Statement, account: Account) -> Finding | None:
    world = account.world
    but = (
        has_another_argument(clause, statement, world)
        or removes_another_item(clause, statement, world)
        or moves_what_was_copied(clause, statement, world)
        or mistakes_new_for_old(clause, statement, world)
        or misplaces_text(clause, statement, world)
        or mistakes_old_for_new(clause, statement, world)
        or goes_the_other_way(clause, statement, account)
        or _was_called_off(clause, statement, world)
        or _only_follows_links(clause, statement, account)
        or _drags_nothing(clause, statement, world)
        or _sends_nothing(clause, statement, account)
        or _has_another_name_or_query(clause, statement, account)
        or gives_another_name(clause, statement, world)
        or _fills_an_untouched_field(clause, statement, account)
        or next(filter(None, (_opposite(kind, clause, statement, account) for kind in clause.kinds)), "")
    )
    return says(clause, but) if but else None


def _opposite(kind: str, clause: Clause, statement: Statement, account: Account) -> str:
    world, scene = account.world, statement.scene
    opposed = scene.opposites_of(kind) if ACTS[kind].opposite else set()
    if kind == "dismiss":
        opposed = {at for at in opposed if not world.moments[at].may_close_a_notice or at in world.commit_at}
    if kind in _TRANSFERS and not opposed and not scene.among(world.signs.shown[kind]):
        signs = scene.among(world.signs.shown[ACTS[kind].opposite]) if scene.is_cited else set()
        # A program such as scp copies either way.
        opposed = {at for at in signs if world.moments[at].kind != "command"}
    if not opposed or not _senses_beside(clause, statement).isdisjoint(ACTS[kind].opposites):
        return ""
    moment = world.moments[min(opposed)]
    if statement.step is None and len(opposed) > _MOSTLY * len(world.signs.done[kind]) > 0:
        return f"most rounds end in {shown(moment.label)}"
    names_the_button = f" with {moment.label}" in clause.said.text and bool(moment.label)
    if scene.among(world.signs.done[kind]) or scene.holds_any(clause.verb.terms) or names_the_button:
        return ""
    # A command such as rm does the act without its verb.
    if any(
        at in world.writes and world.moments[at].kind == "command"
        for at in scene.among(world.signs.shown[kind]) - opposed
    ):
        return ""
    # A loose verb may stand for something else, if that has a sign and another step tells the opposite act.
    is_excused = (
        ACTS[kind].weight <= Weight.LOOSE and scene.among(world.signs.shown[kind]) and _is_told(moment, account)
    )
    return "" if is_excused else f"event {moment.event.number} is {shown(moment.label or moment.value)}"


def _was_called_off(clause: Clause, statement: Statement, world: World) -> str:
    """For an act that was begun and then cancelled, in a step with no word of that."""
    if not statement.cited or clause.clicked or clause.may_be_a_noun or clause.is_routine:
        return ""
    if not statement.said.senses.isdisjoint(_ADMITS) or not NEGATIONS.isdisjoint(statement.said.tokens):
        return ""
    cited = [world.moments[at] for at in statement.cited]
    for moment in (each for each in cited if each.position in world.called_off):
        named = phrase(moment.value if moment.kind == "chosen" else moment.label).senses
        kinds = [kind for kind in clause.kinds if ACTS[kind].weight and f"{kind} in any language" in named]
        kinds += ["confirm"] if "confirm" in clause.kinds else []
        if kinds and not statement.scene.among(world.signs.done[kinds[0]]):
            return f"{shown(moment.value or moment.label)} was cancelled"
    return _ends_in_cancel(clause, statement, world)


def _ends_in_cancel(clause: Clause, statement: Statement, world: World) -> str:
    """For any change, where the step saves nothing and its last click is a bare Cancel."""
    labels = [each.label for at in statement.cited if (each := world.moments[at]).kind in ("click", "key")]
    if "save" in clause.kinds and any(map(declines_to_save, labels[-1:])) and world.writes.isdisjoint(statement.cited):
        return f"it ends with {shown(labels[-1])}"
    is_a_change = any(ACTS[kind].weight or kind in _CHANGES for kind in clause.kinds)
    # "Deleted" may tell of a slip, unless Delete is what was cancelled.
    is_its_command = "delete" in clause.kinds and statement.scene.among(world.signs.shown["delete"])
    tells_of_leaving = not (is_its_command or statement.said.senses.isdisjoint({"resolve", "correction"}))
    if not (is_a_change or "save loosely" in clause.verb.senses) or tells_of_leaving:
        return ""
    is_cancel = bool(labels) and "back out" in phrase(labels[-1]).senses and " " not in labels[-1]
    return f"it ends with {shown(labels[-1])}" if is_cancel and world.writes.isdisjoint(statement.cited) else ""


def _sends_nothing(clause: Clause, statement: Statement, account: Account) -> str:
    """For sending, where a recorder that sees clicks and keys saw none."""
    sends = not _SENDING.isdisjoint(clause.kinds) and not (clause.may_be_a_noun or clause.clicked)
    # In the passive, it may be another person who sent it.
    if not (sends and statement.cited) or not _PASSIVE.isdisjoint(clause.said.tokens):
        return ""
    world = account.world
    return (
        "its events only look" if all(only_looks(world.moments[at], world) for at in statement.scene.positions) else ""
    )


def _drags_nothing(clause: Clause, statement: Statement, world: World) -> str:
    """A slider or a selection may be dragged unseen, but not a thing into another."""
    drags = clause.verb.text == "dragged" and not {"into", "onto"}.isdisjoint(clause.said.tokens)
    if not (drags and statement.cited and world.sees_clicks):
        return ""
    moves = statement.scene.among(world.signs.shown["move"]) or statement.scene.among(world.signs.shown["attach"])
    return "" if moves else "its events have no drag"


def _only_follows_links(clause: Clause, statement: Statement, account: Account) -> str:
    """For "opened it and edited its text", where nothing is entered and only links are clicked."""
    is_added_on = clause.said.tokens[:1] in (("and",), ("then",)) and not (clause.may_be_a_noun or clause.clicked)
    if not (is_added_on and statement.cited and account.comparable) or {"create", "update"}.isdisjoint(clause.kinds):
        return ""
    if not NEGATIONS.isdisjoint(clause.said.tokens):
        return ""
    world = account.world
    moments = [world.moments[at] for at in statement.scene.positions]
    only_links = all(each.kind == "window" or (each.role == "AXLink" and each.label) for each in moments)
    is_shown = any(statement.scene.among(world.signs.shown[kind]) for kind in clause.kinds)
    is_a_read = statement.step is not None and statement.step.effect != "write" and world.sees_clicks
    return "its events only follow links" if only_links and is_a_read and not is_shown else ""


def _fills_an_untouched_field(clause: Clause, statement: Statement, account: Account) -> str:
    """For "set Site to", "in the Site field" and "entered its site", where the events change only other fields."""
    world = account.world
    enters = not {"enter", "update"}.isdisjoint(clause.kinds) or " set to " in clause.said.text
    if not (statement.cited and enters and world.untouched):
        return ""
    # A picker or a suggestion may have filled it unseen.
    if any(world.moments[at].kind in ("click", "selected", "key", "drag") for at in statement.scene.positions):
        return ""
    said = " ".join(("", *clause.said.tokens, ""))
    for tokens, label in world.untouched.items():
        before, found, after = said.partition(f" {' '.join(tokens)} ")
        if found and (before.endswith((" as the", " its", " s")) or after.startswith(("to ", "set to ", "field "))):
            return f"{shown(label)} was not changed"
    return ""


def _has_another_name_or_query(clause: Clause, statement: Statement, account: Account) -> str:
    """For "signed in as X" and "searched for “X”", where the events type something else."""
    if not (found := _NAME_OR_QUERY.search(clause.said.text)):
        return ""
    world, said = account.world, phrase(found["name"] or found["query"]).terms
    sense = "sign in sign" if found["name"] else "search sign"
    entries = [entry for at in statement.cited if (entry := world.entry_at.get(at))]
    typed = [entry for entry in entries if sense in phrase(entry.moment.label).senses and "[" not in entry.value]
    if not (said and typed) or any(not said.isdisjoint(each.marks | world.terms[each.moment.view]) for each in typed):
        return ""
    is_told = found["name"] and any(each.marks <= account.terms for each in typed)
    return "" if is_told or world.lacks(said) else f"event {typed[0].moment.event.number} has {shown(typed[0].value)}"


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
