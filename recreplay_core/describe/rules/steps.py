"""Groups neighbouring moves into the steps that a person would write, and words each."""

from collections.abc import Iterator, Sequence
from itertools import islice

from recreplay_core.analysis import Effect, Step
from recreplay_core.describe.rules.sentences import SHORT, clause, control, facts_of, meaning, sentence
from recreplay_core.english import listed, quoted
from recreplay_core.task.changes import confirms
from recreplay_core.task.model import CLICKS, FIELDS, PRESSES, VISIT, Action, Move, Note, Outcome, Purpose, Verb
from recreplay_core.text import plural

_MOST_IN_A_STEP = 6
_ALL_ROUNDS_SHOWN = 5
_FIRST_ROUNDS_SHOWN = 3
_NOTES_SHOWN = 4
_ENDINGS = {Outcome.DONE: "", Outcome.FAILED: ", which failed", Outcome.INTERRUPTED: " and stopped it"}


def steps_of(moves: list[Move]) -> Iterator[Step]:
    group: list[Move] = []
    firsts: list[Action] = []
    for move in moves:
        action = move.first
        if group and not (_belongs(firsts, action) and _in_the_same_rounds(move, group[0])):
            yield _step(group, firsts)
            group, firsts = [], []
        group.append(move)
        firsts.append(action)
    if group:
        yield _step(group, firsts)


def _in_the_same_rounds(move: Move, other: Move) -> bool:
    return move.loop is other.loop and move.during is other.during and move.rounds.keys() == other.rounds.keys()


def _belongs(group: list[Action], action: Action) -> bool:
    """A step is a form's fields, a write and its confirmation, or a run of actions that only look."""
    last, verb = group[-1], action.verb
    if last.spot.site != action.spot.site or last.times + action.times > 2 or last.arrival:
        return verb in PRESSES and confirms(action, last)
    if last.verb in FIELDS:
        alike = action.purpose is last.purpose
        if verb in FIELDS:
            return alike and action.source is last.source and action.spot == last.spot and len(group) < _MOST_IN_A_STEP
        # A search or a sign-in is one step with what sends it. A save is a step of its own.
        return (alike and last.purpose is not Purpose.WORK) or (len(group) == 1 and verb is Verb.SUBMIT)
    if len(group) >= _MOST_IN_A_STEP or group[0].verb in FIELDS:
        return False
    if verb in PRESSES and last.verb in PRESSES:
        are_unnamed = verb is last.verb is Verb.CLICK and not (last.label or action.label)
        return are_unnamed or confirms(action, last) or not (last.writes or action.writes)
    return verb is last.verb and verb in (VISIT, Verb.SEE)


def _step(moves: list[Move], firsts: list[Action]) -> Step:
    lead = moves[0]
    if len(lead.rounds) == 1:
        actions = shown = firsts
        clauses, repeats = list(map(clause, firsts)), firsts[0].times
        title, detail = _title(firsts, clauses), " ".join(map(sentence, firsts, clauses))
        title = f"{title} {repeats} times" if repeats > 1 else title
    else:
        actions, repeats = [action for move in moves for action in move.actions], len(lead.rounds)
        numbers = islice(lead.rounds, repeats if repeats <= _ALL_ROUNDS_SHOWN else _FIRST_ROUNDS_SHOWN)
        failed = (number for number, one in moves[-1].rounds.items() if one.outcome is not Outcome.DONE)
        told = sorted({*numbers, *islice(failed, _ALL_ROUNDS_SHOWN)})
        rounds = {number: [move.rounds[number] for move in moves] for number in told}
        shown = [action for done in rounds.values() for action in done]
        title, detail = _loop_wording(moves, rounds)
    if opener := lead.during:
        which = f" ({quoted(opener.label)})" if opener.label and opener.arrival else ""
        detail = f"Only in round {min(lead.rounds) + 1}{which}: {detail}"
    events: list[int] = []
    notes: list[Note] = []
    effect: Effect = "read"
    for action in actions:
        events += action.events
        for tried in action.refused:
            events += tried.events
        notes += action.notes
        if action.writes:
            effect = "write"
    for note in islice({note.text: note for note in notes}.values(), _NOTES_SHOWN) if notes else ():
        detail += f" {'Said' if note.spoken else 'Noted'}: {quoted(note.text, 240)}"
    apps = {}
    for action in shown:
        apps[action.spot.app] = True
        if action.source and action.verb in FIELDS:
            apps[action.source.spot.app] = True
    # Pydantic takes twice as long over keywords.
    return Step(title, detail, list(filter(None, apps)), sorted(events), effect, repeats, facts_of(shown))


def _loop_wording(moves: list[Move], rounds: dict[int, list[Action]]) -> tuple[str, str]:
    """The title and the first rounds; only one if all read alike."""
    lead, repeats = moves[0], len(moves[0].rounds)
    title = _title(rounds[min(rounds)])
    told = [" ".join(map(sentence, actions)) for actions in rounds.values()]
    varies = any(len({action.value for action in move.actions}) > 1 for move in moves)
    if lead.loop and len(set(told)) == 1 and not varies:
        share = "each" if lead.in_every_round else f"{repeats:,}"
        return title, f"{told[0]} Done in {share} of {lead.loop.rounds:,} rounds."
    detail = " ".join(f"Round {number + 1}: {text}" for number, text in zip(rounds, told, strict=True))
    if repeats > len(told):
        detail += f" And so on for {plural(repeats - len(told), 'more round')}."
    return f"{title}, and so on", detail


def _title(actions: list[Action], clauses: Sequence[str] = ()) -> str:
    first, last = actions[0], actions[-1]
    if first.verb in FIELDS:
        if last.purpose is Purpose.SIGN_IN:
            signed = "Signed" if last.outcome is Outcome.DONE else "Tried to sign"
            return f"{signed} in to {first.spot.site_name or 'the app'}"
        if first is not last and actions[1].verb in FIELDS:
            return f"Filled in {_fields(actions)}"
    if first.verb in CLICKS:
        names = listed(list(dict.fromkeys([control(one) for one in actions if one.verb in CLICKS])))
        title = f"{'Chose' if first.path else 'Clicked'} {names}"
        if first.writes:
            title += meaning(first.label)
        return title + _ENDINGS[last.outcome]
    main = -1 if last.verb is VISIT else 0
    fits = clauses and len(actions[main].value) <= SHORT
    return (clauses[main] if fits else clause(actions[main], SHORT)) + _ENDINGS[last.outcome]


def _fields(actions: list[Action]) -> str:
    labels = [action.label for action in actions if action.verb not in PRESSES]
    named = [quoted(label, SHORT) for label in dict.fromkeys(labels) if label]
    return listed([*named, plural(labels.count(""), "unlabelled field")] if "" in labels else named)
