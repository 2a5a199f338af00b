"""Puts a stage into words."""

import re
from itertools import islice

from msgspec.structs import replace

from recreplay_core.analysis import Step
from recreplay_core.describe.rules import sentences, words
from recreplay_core.describe.rules.commands import operation
from recreplay_core.describe.rules.contents import kind_of_record, kind_of_text
from recreplay_core.describe.rules.controls import commit_verb, is_search, is_secret, is_unseen
from recreplay_core.describe.rules.effects import SAVE_KEYS
from recreplay_core.describe.rules.english import capitalised, listed, past, quoted
from recreplay_core.describe.rules.places import page_name, search_query, site_name
from recreplay_core.describe.rules.sentences import control, place, value
from recreplay_core.describe.rules.task import FIELDS, Action, Stage, Status, Verb
from recreplay_core.text import plural

_ALL_ROUNDS_SHOWN = 5
_FIRST_ROUNDS_SHOWN = 3
_NOTES_SHOWN = 4
_SHORT = 48
_PLAIN_NOUN = re.compile(r"(?!(?:and|to|as|for|now|all|back|it|this|the|an?|my|in|up|changes)\b)[a-z]+(?: [a-z]+)?")


def step_of(stage: Stage) -> Step:
    actions = [action for move in stage.moves for action in move.rounds.values()]
    first = [move.first for move in stage.moves]
    events = {number for action in actions for number in action.events}
    notes = [note for action in actions for note in action.notes]
    events.update([note.number for note in notes])
    remarks = list({note.text: note for note in notes}.values())[:_NOTES_SHOWN]
    rounds = _rounds(stage)
    apps = [action.spot.app for action in first] + [a.source.spot.app for a in first if a.source and a.verb in FIELDS]
    return Step(
        title=_title(first) if len(rounds) == 1 else _varying_title(stage),
        detail=" ".join([_detail(stage, rounds), *map(sentences.remark, remarks)]),
        apps=list(dict.fromkeys(filter(None, apps))),
        events=sorted(events),
        effect="write" if any(action.writes for action in first) or _enters_data(first) else "read",
        repeats=len(stage.moves[0].rounds),
    )


def _enters_data(actions: list[Action]) -> bool:
    if actions[0].verb == Verb.SEE:
        return actions[0].status == Status.EDITED
    return actions[0].verb in FIELDS and not any(is_search(action) or is_secret(action) for action in actions)


def _rounds(stage: Stage) -> dict[int, str]:
    """The first rounds in words; only one if they read alike."""
    numbers = list(stage.moves[0].rounds)
    shown = numbers if len(numbers) <= _ALL_ROUNDS_SHOWN else numbers[:_FIRST_ROUNDS_SHOWN]
    told = {number: " ".join(sentences.sentence(move.rounds[number]) for move in stage.moves) for number in shown}
    return told if len(set(told.values())) > 1 else {numbers[0]: told[numbers[0]]}


def _detail(stage: Stage, rounds: dict[int, str]) -> str:
    repeats = len(stage.moves[0].rounds)
    if len(rounds) == 1:
        (text,) = rounds.values()
        if stage.during:
            return f"Only in round {stage.during.number + 1}{_which_round(stage.during.first)}: {text}"
        if stage.loop is None:
            return text
        share = "each" if repeats == stage.loop.rounds else f"{repeats:,}"
        return f"{text} Done in {share} of {stage.loop.rounds:,} rounds."
    more = f" And so on for {plural(repeats - len(rounds), 'more round')}." if repeats > len(rounds) else ""
    return " ".join(f"Round {number + 1}: {text}" for number, text in rounds.items()) + more


def _which_round(first: Action) -> str:
    name = first.label if first.verb == Verb.CLICK and first.arrival else ""
    return f" ({quoted(name)})" if name else ""


def _title(actions: list[Action]) -> str:
    first, last = actions[0], actions[-1]
    if first.verb in FIELDS:
        return _form_title(actions)
    match first.verb:
        case Verb.VISIT if query := search_query(first.spot):
            return f"Searched {site_name(first.spot)} for {quoted(query, _SHORT)}"
        case Verb.VISIT:
            return f"{sentences.coming(last)} {place(last.spot)}"
        case Verb.RUN:
            ending = {
                Status.FAILED: ", which failed",
                Status.RETRY: " successfully",
                Status.INTERRUPTED: " and stopped it",
            }
            return f"{'Reran' if last.status == Status.RETRY else 'Ran'} {value(last, 60)}{ending.get(last.status, '')}"
        case Verb.COPY:
            return f"Copied {value(first, _SHORT)}"
        case Verb.PASTE:
            return f"Pasted {value(first, _SHORT)} into {place(first.spot)}"
        case Verb.SEE:
            if first.status == Status.EDITED:
                return f"Filled in {listed([control(action, _SHORT) for action in actions])}, as the screen shows"
            return f"Looked at {place(first.spot)}"
        case Verb.KEYS if first.value in SAVE_KEYS:
            return f"Saved {place(first.spot)}"
        case Verb.SUBMIT if first.writes:
            return "Submitted the form"
        case Verb.CLICK | Verb.MENU:
            return _click_title([action for action in actions if action.verb != Verb.SELECT])
    return sentences.sentence(first).removesuffix(".")


def _form_title(actions: list[Action]) -> str:
    fields = [action for action in actions if action.verb in FIELDS]
    first = fields[0]
    if any(map(is_secret, fields)) and words.SIGN_IN.search(f"{actions[-1].label} {first.spot.title}"):
        return f"Signed in to {site_name(first.spot)}"
    if len(fields) > 1:
        labels = [control(field, _SHORT) for field in fields if field.label]
        others = [plural(len(fields) - len(labels), "unnamed field")] * (len(labels) < len(fields))
        return f"Filled in {listed(labels + others)}"
    if first.verb == Verb.TOGGLE or not first.value or is_unseen(first):
        return sentences.sentence(first).removesuffix(".")
    if words.ADDRESS_BAR.search(first.label):
        return f"Went to {value(first, _SHORT)}"
    if is_search(first):
        return f"Searched for {value(first, _SHORT)}"
    verb, link = ("Chose", "for") if first.verb == Verb.CHOOSE else ("Entered", "in")
    return f"{verb} {value(first, _SHORT)}" + f" {link} {control(first, _SHORT)}" * bool(first.label)


def _click_title(actions: list[Action]) -> str:
    first, last = actions[0], actions[-1]
    if first.writes and (verb := commit_verb(first.label)):
        said, _, noun = first.label.partition(" ")
        if said.casefold() == verb and _PLAIN_NOUN.fullmatch(noun):
            return f"{capitalised(past(verb))} the {noun}"
        if not first.label.casefold().startswith(verb):
            return f"Clicked {control(first, _SHORT)} to {verb}"
    if not first.writes and last.arrival and page_name(last.arrival):
        return f"Opened {quoted(page_name(last.arrival), 80)}"
    names = [sentences.keys(action) if action.verb == Verb.KEYS else control(action, _SHORT) for action in actions]
    return f"{'Chose' if first.verb == Verb.MENU else 'Clicked'} {listed(list(dict.fromkeys(names)))}"


def _varying_title(stage: Stage) -> str:
    """A title that holds for every round, so it names no round's value."""
    actions = [move.first for move in stage.moves]
    first, sample = actions[0], list(islice(stage.moves[0].rounds.values(), _ALL_ROUNDS_SHOWN))
    site = listed(list(dict.fromkeys(site_name(action.spot) for action in sample)))
    if first.verb == Verb.SEE:
        return _title(actions)
    if first.verb in FIELDS:
        labels = [control(action, _SHORT) for action in actions if action.verb in FIELDS and action.label]
        unnamed = any(action.verb in FIELDS and not action.label for action in actions)
        source = f" from {site_name(first.source.spot)}" if first.source else ""
        return f"Filled in {listed(labels + ['an unnamed field'] * unnamed)}{source}"
    if first.verb in (Verb.CLICK, Verb.MENU) and len({action.label for action in sample}) == 1:
        return _click_title([replace(action, arrival=None) for action in actions])
    match first.verb:
        case Verb.VISIT if search_query(first.spot):
            return f"Searched {site} for each item"
        case Verb.COPY:
            return f"Copied each {kind_of_text(sample) or 'item'} from {site}"
        case Verb.PASTE:
            return f"Pasted each {kind_of_text(sample) or 'item'} into {place(first.spot)}"
        case Verb.RUN:
            return f"Ran {quoted(operation(first.value))} for each item"
        case Verb.DRAG | Verb.SELECT:
            return f"{'Dragged' if first.verb == Verb.DRAG else 'Selected'} each item in {site}"
    if first.writes and (verb := commit_verb(first.label)):
        return f"{capitalised(past(verb))} each item in {site}"
    if first.verb == Verb.VISIT or first.arrival:
        spot = first.arrival or first.spot
        return f"Opened each {kind_of_record(spot) or ('page' if spot.url else 'window')} in {site}"
    return f"Clicked each item in {site}"
