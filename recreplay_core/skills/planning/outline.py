"""Lays a task's moves out as a skill does them, with a loop's odd rounds as conditions."""

from collections import Counter
from itertools import groupby

from msgspec.structs import replace

from recreplay_core.recording.selectors import steady_selector
from recreplay_core.recording.shell import parse_line
from recreplay_core.skills.planning.arguments import share_a_template
from recreplay_core.task.controls import first_command
from recreplay_core.task.forms import is_secret
from recreplay_core.task.model import FIELDS, Action, Loop, Move, Outcome, Purpose, Task, Verb
from recreplay_core.task.places import AppKind, Spot

_ONLY_LOOKS = {Verb.VISIT, Verb.COPY, Verb.SELECT, Verb.SEE}


class Part(Move):
    tried: frozenset[int] = frozenset()
    """The rounds that had it, with those in which it failed."""
    branch: "Part | None" = None
    """The first of the parts that were done in the same few rounds."""
    between_rows: bool = False
    shares_label: bool = False


def is_given(move: Move) -> bool:
    """Whether what it pastes is better asked for than copied: a secret, or a sheet's value."""
    copy, is_field = move.first.source, move.first.verb in FIELDS
    if copy and copy.spot.kind is AppKind.SPREADSHEET and (move.loop or (is_field and not copy.label)):
        return True
    return is_field and is_secret(move.first)


def outline(task: Task) -> list[Part]:
    sheets = {move.first.source.spot for move in task.moves if move.first.source and is_given(move)}
    parts: list[Part] = []
    for loop, moves in groupby(task.moves, lambda move: move.loop):
        needed = [
            Part(rounds, loop, move.during, frozenset(move.rounds))
            for move in moves
            if (rounds := {n: _visit_for(one) for n, one in move.rounds.items() if _is_needed(one, sheets)})
        ]
        parts += _loop(loop, needed) if loop else needed
    labels = Counter(part.first.label for part in parts if part.first.verb in FIELDS)
    for part in parts:
        part.shares_label = part.first.label != "" and labels[part.first.label] > 1
    return _straight_to_pages(parts)


def _is_needed(action: Action, sheets: set[Spot]) -> bool:
    if action.terminal and action.terminal.cwd:
        # Each command's step names its folder.
        if [command.program for command in parse_line(action.value).commands] == ["cd"]:
            return False
    elif action.spot in sheets and not action.writes and action.verb not in FIELDS:
        return False  # Its values are asked for, so the sheet need not be opened.
    if action.purpose is Purpose.ADDRESS:
        return action.arrival is not None
    # A test may be of a refusal, and then its assertion says so.
    is_wanted = (action.outcome is Outcome.DONE and not action.is_superseded) or bool(action.assertions)
    return is_wanted and bool(action.value or action.verb is not Verb.KEYS)


def _visit_for(action: Action) -> Action:
    """Typing an address is a visit to the page that it led to."""
    is_typed = action.purpose is Purpose.ADDRESS
    return Action(Verb.VISIT, action.landing, [], action.time) if is_typed else action


def _loop(loop: Loop, parts: list[Part]) -> list[Part]:
    # A field that needs a copy brings it along, so one that some rounds lack is a slip.
    parts = [part for part in parts if part.in_every_round or part.first.verb is not Verb.COPY]
    body = [part for part in parts if not part.during]
    actions = [action for part in parts for action in part.actions]
    # Records that were each handled in a way of their own share only the way to them.
    only_opens = not any(one.writes for part in body for one in part.actions)
    if not all(map(_is_one_step, body)) or (only_opens and sum(one.presses_to_write for one in actions) > 1):
        return _unrolled(actions)
    before: list[Part] = []
    for odd in _exceptions([part for part in parts if part.during], body):
        ((number, action),) = odd.rounds.items()
        earlier = [at for at, one in enumerate(body, 1) if one.rounds.get(number, action).time < action.time]
        if number or earlier:
            body.insert(max(earlier, default=0), odd)
        else:
            before.append(Part({0: action}))
    if not all(_keeps_order(body, number) for number in range(loop.rounds)):
        return _unrolled(actions)
    for part in body:
        # Each round's "Save and add another" is "Save" in the last. The first serves for all.
        command = first_command(part.first.label)
        if part.first.writes and part.first.label != command == first_command(part.actions[-1].label):
            part.rounds[max(part.rounds)] = part.first
    _mark_conditions(body, loop)
    return before + sorted(body, key=lambda part: part.between_rows)


def _exceptions(odd: list[Part], body: list[Part]) -> list[Part]:
    """What one round did besides. A second save that only corrected the body's fields was a slip."""
    usual = {part.first.label for part in body if part.first.verb in FIELDS}
    fields = [part for part in odd if part.first.verb in FIELDS]
    retries = [part for part in odd if part.first.is_retry and part.first.verb is not Verb.RUN]
    slips = {part.during for part in retries} - {part.during for part in fields if part.first.label not in usual}
    corrections = {part for part in (*fields, *retries) if part.during in slips}
    return [part for part in odd if part not in corrections and part.first.verb not in _ONLY_LOOKS]


def _unrolled(actions: list[Action]) -> list[Part]:
    return [Part({0: action}) for action in sorted(actions, key=lambda action: action.time)]


def _keeps_order(body: list[Part], number: int) -> bool:
    """Whether each of a round's saves would still send what it sent. Only fields may change places."""
    planned = [one for part in body if (one := part.rounds.get(number)) and one.verb not in _ONLY_LOOKS]
    recorded = sorted(planned, key=lambda action: action.time)
    return planned == recorded or _sent_together(planned) == _sent_together(recorded)


def _sent_together(actions: list[Action]) -> list[set[Action]]:
    runs = groupby(actions, lambda action: action if action.presses_to_write else None)
    return [set(run) for _, run in runs]


def _is_one_step(part: Part) -> bool:
    """False where no input could tell the rounds apart, as for the numbered lines of one form."""
    if part.first.verb is Verb.RUN:
        return share_a_template(part.actions)
    looks = {(one.spot, one.label, one.target.row) for one in part.actions}
    handles = {one.target.name or one.target.identifier or steady_selector(one.target) for one in part.actions}
    # Frameworks make up a new id, such as ":r7:", each time that they draw the same field.
    handles = {handle for handle in handles if ":r" not in handle}
    return len(looks) > 1 or len(handles) < 2 or any(one.writes for one in part.actions)


def _mark_conditions(body: list[Part], loop: Loop) -> None:
    branches: dict[frozenset[int], Part] = {}
    for part in body:
        missed = set(range(loop.rounds)) - part.tried
        if not missed or part.first.verb in FIELDS | _ONLY_LOOKS:
            continue
        at_an_edge = (part, missed) in ((body[0], {0}), (body[-1], {loop.rounds - 1}))
        if at_an_edge and (not part.first.writes or part.first.label_verb == "add"):
            part.between_rows = True
        else:
            branches.setdefault(part.tried, part)
    for part in body:
        part.branch = None if part.between_rows else branches.get(part.tried)


def _straight_to_pages(parts: list[Part]) -> list[Part]:
    """Leaves out pages passed on the way to another, or seen after the last change."""
    if all(part.first.verb is Verb.VISIT for part in parts):
        return parts
    kept: list[Part] = []
    for part in parts:
        spot = part.first.spot
        if kept and _is_passed(last := kept[-1]) and last.first.spot.site in (spot.site, spot.app):
            if part.first.verb is not Verb.VISIT:
                kept[-1] = Part({0: replace(last.first, spot=spot)})
            elif not part.loop:
                kept.pop()
        kept.append(part)
    while _is_passed(kept[-1]) and any(part.first.writes for part in kept):
        kept.pop()
    return kept


def _is_passed(part: Part) -> bool:
    action = part.first
    return action.verb is Verb.VISIT and not (part.loop or action.assertions or action.writes)
