"""Puts a group of moves into words."""

from itertools import islice

from recreplay_core.analysis import Fact, Step
from recreplay_core.describe.rules.sentences import SHORT, clause, control, facts_of, place, sentence, value
from recreplay_core.english import listed, quoted
from recreplay_core.task.commands import operation
from recreplay_core.task.controls import reading_of
from recreplay_core.task.effects import SAVE_KEYS
from recreplay_core.task.model import CLICKS, FIELDS, Action, Move, Note, Outcome, Purpose, Verb
from recreplay_core.text import plural

_ALL_ROUNDS_SHOWN = 5
_FIRST_ROUNDS_SHOWN = 3
_NOTES_SHOWN = 4
_ENDINGS = {Outcome.FAILED: ", which failed", Outcome.INTERRUPTED: " and stopped it"}
_EACH = {
    Verb.VISIT: "Opened each page in",
    Verb.COPY: "Copied each item from",
    Verb.PASTE: "Pasted each item into",
    Verb.DRAG: "Dragged each item in",
    Verb.SELECT: "Selected each item in",
}


def step_of(moves: list[Move], firsts: list[Action]) -> Step:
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
    writes = False
    for action in actions:
        writes = writes or action.writes
        notes += action.notes
        for attempt in (*action.refused, action):
            events += attempt.events
    for note in islice({note.text: note for note in notes}.values(), _NOTES_SHOWN) if notes else ():
        detail += f" {'Said' if note.spoken else 'Noted'}: {quoted(note.text, 240)}"
    facts: list[Fact] = []
    apps: list[str] = []
    for action in shown:
        facts += facts_of(action)
        for one in (action, action.source) if action.source and action.verb in FIELDS else (action,):
            if one.spot.app and one.spot.app not in apps:
                apps.append(one.spot.app)
    return Step(
        title=title,
        detail=detail,
        apps=apps,
        events=sorted(events),
        effect="write" if writes else "read",
        repeats=repeats,
        facts=facts,
    )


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
    match first.verb:
        case Verb.VISIT if last.verb is first.verb and not first.spot.query:
            return clause(last, SHORT)
        case Verb.RUN if last.is_retry:
            return f"Reran {value(last, 60)} successfully"
        case Verb.RUN:
            return clause(last, 60) + _ENDINGS.get(last.outcome, "")
        case Verb.SEE if first.label:
            return f"Filled in {_fields(actions)}, as the screen shows"
        case Verb.SEE:
            return f"Looked at {place(first.spot)}"
        case Verb.KEYS if first.value in SAVE_KEYS and first.spot.app:
            return f"Saved {place(first.spot)}"
    return clause(first, SHORT)


def _form_title(actions: list[Action]) -> str:
    first, last = actions[0], actions[-1]
    if last.purpose is Purpose.SIGN_IN:
        signed = "Signed" if last.outcome is Outcome.DONE else "Tried to sign"
        return f"{signed} in to {first.spot.site_name or 'the app'}"
    if len(actions) > 1 and actions[1].verb in FIELDS:
        return f"Filled in {_fields(actions)}"
    if first.purpose is not Purpose.WORK and first.value and (first.typed or first.verb is Verb.ENTER):
        return f"{'Searched for' if first.purpose is Purpose.SEARCH else 'Went to'} {value(first, SHORT)}"
    return clause(first, SHORT)


def _fields(actions: list[Action]) -> str:
    labels = [action.label for action in actions if action.verb in FIELDS or action.verb is Verb.SEE]
    named = [quoted(label, SHORT) for label in dict.fromkeys(labels) if label]
    return listed([*named, plural(labels.count(""), "unlabelled field")] if "" in labels else named)


def _click_title(actions: list[Action]) -> str:
    first = actions[0]
    names = dict.fromkeys([control(action, SHORT) for action in actions if action.verb in CLICKS])
    title = f"{'Chose' if first.verb is Verb.MENU else 'Clicked'} {listed(list(names))}"
    if actions[-1].outcome is Outcome.FAILED:
        return f"{title}, which was refused"
    # A label in another language gets its meaning.
    verb = reading_of(first.label).verb if first.writes else ""
    return title if verb.partition(" ")[0] in first.label.casefold() else f"{title} to {verb}"


def _varying_title(firsts: list[Action], sample: list[Action]) -> str:
    """A title that holds for every round, so it names no round's value."""
    first = firsts[0]
    site = listed(list(dict.fromkeys(action.spot.site_name for action in sample))) or "a window"
    is_one_control = len({action.label.partition(" and ")[0] for action in sample}) == 1
    if first.verb in FIELDS:
        source = f" from {first.source.spot.site_name}" if first.source else ""
        return f"Filled in {_fields(firsts) if is_one_control else 'each field'}{source}"
    if first.verb is Verb.RUN:
        names = {operation(action.value) for action in sample}
        return f"Ran {quoted(min(names) if len(names) == 1 else first.value.partition(' ')[0])} for each item"
    if first.spot.query and first.verb is Verb.VISIT:
        return f"Searched {site} for each item"
    if first.verb in _EACH:
        return f"{_EACH[first.verb]} {site}"
    if not is_one_control:
        return f"{'Opened' if first.arrival else 'Clicked'} each item in {site}"
    return _click_title(firsts) if first.verb in CLICKS else _title(firsts)
