"""Groups neighbouring moves into the steps that a person would write, and words each."""

from collections.abc import Iterator
from itertools import islice

from recreplay_core.analysis import Effect, Step
from recreplay_core.describe.rules.sentences import SHORT, clause, control, facts_of, place, sentence, value
from recreplay_core.english import listed, quoted
from recreplay_core.task.changes import confirms
from recreplay_core.task.commands import operation
from recreplay_core.task.effects import SAVE_KEYS
from recreplay_core.task.model import CLICKS, FIELDS, PRESSES, Action, Move, Note, Outcome, Purpose, Verb
from recreplay_core.text import plural

_MOST_FIELDS = 6
_MOST_CLICKS = 4
_ALL_ROUNDS_SHOWN = 5
_FIRST_ROUNDS_SHOWN = 3
_NOTES_SHOWN = 4
_GOING = PRESSES - {Verb.SUBMIT} | {Verb.CONTEXT}
_LOOKING_AROUND = set("cd ls ll dir pwd pushd popd".split())
_ENDINGS = {Outcome.FAILED: ", which failed", Outcome.INTERRUPTED: " and stopped it"}
_EACH = {
    Verb.VISIT: "Opened each page in",
    Verb.COPY: "Copied each item from",
    Verb.PASTE: "Pasted each item into",
    Verb.DRAG: "Dragged each item in",
    Verb.SELECT: "Selected each item in",
}


def steps_of(moves: list[Move]) -> Iterator[Step]:
    group: list[Move] = []
    firsts: list[Action] = []
    for move in moves:
        action = move.first
        if group and not (_belongs(firsts, action) and group[0].is_in_step_with(move)):
            yield _step(group, firsts)
            group, firsts = [], []
        group.append(move)
        firsts.append(action)
    if group:
        yield _step(group, firsts)


def _belongs(group: list[Action], action: Action) -> bool:
    last, size, verb = group[-1], len(group), action.verb
    if last.landing.site != action.spot.site or last.times + action.times > 2:
        return False
    if last.verb in FIELDS:
        alike = action.purpose is last.purpose
        if verb in FIELDS:
            return alike and action.source is last.source and action.spot == last.spot and size < _MOST_FIELDS
        # A search or a sign-in is one step with what sends it. A save is a step of its own.
        return (alike and last.purpose is not Purpose.WORK) or (size == 1 and verb is Verb.SUBMIT)
    if size >= _MOST_CLICKS and verb is not Verb.SEE:
        return False
    if verb is Verb.SELECT and not action.label:
        return last.verb in (Verb.VISIT, Verb.CLICK) and not last.writes
    if last.verb in _GOING and verb in _GOING and group[0].verb not in FIELDS:
        if last.writes:
            return confirms(action, last) or (not last.label and not action.label and verb is last.verb)
        return not action.writes and not last.arrival
    if verb is Verb.RUN:
        return last.value.partition(" ")[0] in _LOOKING_AROUND and not last.writes
    return verb is last.verb and verb in (Verb.VISIT, Verb.SEE) and not group[0].notes


def _step(moves: list[Move], firsts: list[Action]) -> Step:
    lead = moves[0]
    if len(lead.rounds) == 1:
        actions = shown = firsts
        title, detail, repeats = _title(firsts), " ".join(map(sentence, firsts)), firsts[0].times
        title = f"{title} {repeats} times" if repeats > 1 else title
    else:
        actions, repeats = [action for move in moves for action in move.actions], len(lead.rounds)
        numbers = list(islice(lead.rounds, repeats if repeats <= _ALL_ROUNDS_SHOWN else _FIRST_ROUNDS_SHOWN))
        shown = [move.rounds[number] for number in numbers for move in moves]
        title, detail = _loop_wording(moves, firsts, numbers)
    if opener := lead.during:
        which = f" ({quoted(opener.label)})" if opener.label and opener.arrival else ""
        detail = f"Only in round {min(lead.rounds) + 1}{which}: {detail}"
    events: list[int] = []
    notes: list[Note] = []
    effect: Effect = "read"
    for action in actions:
        events += action.all_events if action.refused else action.events
        notes += action.notes
        effect = "write" if action.writes else effect
    for note in islice({note.text: note for note in notes}.values(), _NOTES_SHOWN) if notes else ():
        detail += f" {'Said' if note.spoken else 'Noted'}: {quoted(note.text, 240)}"
    apps = {}
    for action in shown:
        apps[action.spot.app] = True
        if action.source and action.verb in FIELDS:
            apps[action.source.spot.app] = True
    # Pydantic takes twice as long over keywords.
    return Step(title, detail, list(filter(None, apps)), sorted(events), effect, repeats, facts_of(shown))


def _loop_wording(moves: list[Move], firsts: list[Action], numbers: list[int]) -> tuple[str, str]:
    """The title and the first rounds; only one round if they read alike."""
    lead, repeats = moves[0], len(moves[0].rounds)
    told = {n: " ".join(sentence(move.rounds[n]) for move in moves) for n in numbers}
    varies = any(len({action.value for action in move.actions}) > 1 for move in moves)
    if lead.loop and len(set(told.values())) == 1 and not varies:
        share = "each" if lead.in_every_round else f"{repeats:,}"
        return _title(firsts), f"{told[numbers[0]]} Done in {share} of {lead.loop.rounds:,} rounds."
    rounds = [f"Round {number + 1}: {text}" for number, text in told.items()]
    if repeats > len(told):
        rounds.append(f"And so on for {plural(repeats - len(told), 'more round')}.")
    return _varying_title(firsts, lead.actions[:_ALL_ROUNDS_SHOWN]), " ".join(rounds)


def _title(actions: list[Action]) -> str:
    first, last = actions[0], actions[-1]
    if first.verb in FIELDS:
        return _form_title(actions)
    if first.verb in CLICKS:
        pages = [one.arrival.page for one in actions if one.arrival and not first.writes]
        return f"Opened {quoted(pages[0], 80)}" if any(pages) else _click_title(actions)
    if first.verb is Verb.RUN:
        rerun = last.is_retry and f"Reran {value(last, 60)} successfully"
        return rerun or clause(last, 60) + _ENDINGS.get(last.outcome, "")
    if first.verb is Verb.SEE:
        return f"Filled in {_fields(actions)}, as the screen shows" if first.label else f"Looked at {place(first.spot)}"
    if first.verb is Verb.KEYS and first.value in SAVE_KEYS and first.spot.app:
        return f"Saved {place(first.spot)}"
    return clause(last if last.verb is first.verb is Verb.VISIT else first, SHORT)


def _form_title(actions: list[Action]) -> str:
    first, last = actions[0], actions[-1]
    if last.purpose is Purpose.SIGN_IN:
        signed = "Signed" if last.outcome is Outcome.DONE else "Tried to sign"
        return f"{signed} in to {first.spot.site_name or 'the app'}"
    if len(actions) > 1 and actions[1].verb in FIELDS:
        return f"Filled in {_fields(actions)}"
    if first.purpose is not Purpose.WORK and (first.typed or first.verb is Verb.ENTER):
        return f"{'Searched for' if first.purpose is Purpose.SEARCH else 'Went to'} {value(first, SHORT)}"
    return clause(first, SHORT)


def _fields(actions: list[Action]) -> str:
    labels = [action.label for action in actions if action.verb not in PRESSES]
    named = [quoted(label, SHORT) for label in dict.fromkeys(labels) if label]
    return listed([*named, plural(labels.count(""), "unlabelled field")] if "" in labels else named)


def _click_title(actions: list[Action]) -> str:
    first = actions[0]
    names = dict.fromkeys([control(action, SHORT) for action in actions if action.verb in CLICKS])
    title = f"{'Chose' if first.verb is Verb.MENU else 'Clicked'} {listed(list(names))}"
    if actions[-1].outcome is Outcome.FAILED:
        return f"{title}, which was refused"
    # A label in another language gets its meaning.
    verb = first.label_verb if first.writes else ""
    return title if verb.partition(" ")[0] in first.label.casefold() else f"{title} to {verb}"


def _varying_title(firsts: list[Action], sample: list[Action]) -> str:
    """A title that holds for every round, so it names no round's value."""
    first = firsts[0]
    is_one_control = len({action.label.partition(" and ")[0] for action in sample}) == 1
    if first.verb in FIELDS:
        source = f" from {first.source.spot.site_name}" if first.source else ""
        return f"Filled in {_fields(firsts) if is_one_control else 'each field'}{source}"
    if first.verb is Verb.RUN:
        names = sorted({quoted(operation(action.value)) for action in sample})
        return f"Ran {listed(names, 'or')} for each item"
    if first.verb in _EACH or not is_one_control:
        did = _EACH.get(first.verb, "Opened each item in" if first.arrival else "Clicked each item in")
        return f"{did} {first.spot.site_name or 'a window'}"
    return _click_title(firsts) if first.verb in CLICKS else _title(firsts)
