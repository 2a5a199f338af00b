"""Lays a task's moves out as a skill does them, with a loop's odd rounds as conditions."""

from itertools import groupby

from msgspec.structs import replace

from recreplay_core.recording.selectors import steady_selector
from recreplay_core.recording.shell import parse_line
from recreplay_core.skills.planning.arguments import share_a_template
from recreplay_core.task.forms import is_secret
from recreplay_core.task.model import FIELDS, Action, Loop, Move, Outcome, Purpose, Task, Verb
from recreplay_core.task.places import AppKind, Spot
from recreplay_core.task.trail import with_next

_ONLY_LOOKS = {Verb.VISIT, Verb.COPY, Verb.SELECT, Verb.SEE}


class Part(Move):
    branch: "Part | None" = None
    """The first of the parts that were done in the same few rounds."""
    between_rows: bool = False


def is_given(move: Move) -> bool:
    """Whether what it pastes is better asked for than copied: a secret, or a value from a sheet."""
    copy, is_field = move.first.source, move.first.verb in FIELDS
    if copy and copy.spot.kind is AppKind.SPREADSHEET and (move.loop or (is_field and not copy.label)):
        return True
    return copy is not None and is_field and is_secret(move.first)


def outline(task: Task) -> list[Part]:
    # The skill asks for the values that were copied from a sheet, so it need not open it.
    sheets = {move.first.source.spot for move in task.moves if move.first.source and is_given(move)}
    parts: list[Part] = []
    for loop, moves in groupby(task.moves, lambda move: move.loop):
        needed = [
            Part(rounds, loop, move.during)
            for move in moves
            if (rounds := {n: one for n, one in move.rounds.items() if _is_needed(one, sheets)})
        ]
        parts += _loop(loop, needed) if loop else needed
    return _straight_to_pages(_without_address_bar(parts))


def _is_needed(action: Action, sheets: set[Spot]) -> bool:
    if action.terminal and action.terminal.cwd:
        # Each command's step names its folder.
        if [command.program for command in parse_line(action.value).commands] == ["cd"]:
            return False
    elif action.spot in sheets and not action.writes and action.verb not in FIELDS:
        return False
    # A test may be of a refusal, and then its assertion says so.
    is_wanted = action.outcome is Outcome.DONE or bool(action.assertions)
    return is_wanted and bool(action.value or action.verb is not Verb.KEYS)


def _loop(loop: Loop, parts: list[Part]) -> list[Part]:
    body = [_with_one_button(part) for part in parts if not part.during]
    if not all(map(_is_one_step, body)):
        actions = [action for part in parts for action in part.actions]
        return [Part({0: action}) for action in sorted(actions, key=lambda action: action.time)]
    before: list[Part] = []
    for odd in (part for part in parts if part.during and _is_work(part.first)):
        ((number, action),) = odd.rounds.items()
        earlier = [at for at, part in enumerate(body, 1) if part.rounds.get(number, action).time < action.time]
        if number == 0 and not earlier:
            before.append(Part({0: action}))
        else:
            body.insert(max(earlier, default=0), odd)
    _mark_conditions(body, loop)
    return before + sorted(body, key=lambda part: part.between_rows)


def _is_work(action: Action) -> bool:
    return action.verb not in _ONLY_LOOKS and not (action.is_retry and action.verb is not Verb.RUN)


def _with_one_button(part: Part) -> Part:
    """Each round's "Save and add another" is "Save" in the last. The first serves for every row."""
    first, last = part.first, max(part.rounds)
    if first.writes and first.label.startswith(f"{part.rounds[last].label} and "):
        return replace(part, rounds=part.rounds | {last: first})
    return part


def _is_one_step(part: Part) -> bool:
    """False where no input could tell the rounds apart, as for the numbered lines of one form."""
    if part.first.verb is Verb.RUN:
        return share_a_template(part.actions)
    controls = [action.target for action in part.actions]
    looks = {(one.spot, one.label, one.target.row) for one in part.actions}
    handles = {one.name or one.identifier or steady_selector(one) for one in controls}
    # Frameworks make up a new id, such as ":r7:", each time that they draw the same field.
    handles = {handle for handle in handles if ":r" not in handle}
    return len(looks) > 1 or len(handles) < 2 or any(action.writes for action in part.actions)


def _mark_conditions(body: list[Part], loop: Loop) -> None:
    branches: dict[frozenset[int], Part] = {}
    for part in body:
        if part.in_every_round or part.first.verb in FIELDS | _ONLY_LOOKS:
            continue
        missed = set(range(loop.rounds)) - part.rounds.keys()
        at_an_edge = (part, missed) in ((body[0], {0}), (body[-1], {loop.rounds - 1}))
        if at_an_edge and (not part.first.writes or part.first.label_verb == "add"):
            part.between_rows = True
        else:
            branches.setdefault(frozenset(part.rounds), part)
    for part in body:
        part.branch = None if part.between_rows else branches.get(frozenset(part.rounds))


def _without_address_bar(parts: list[Part]) -> list[Part]:
    """Typing an address is a visit to the page that it led to."""
    kept: list[Part] = []
    for part in parts:
        typed = part.rounds.items() if part.first.purpose is Purpose.ADDRESS else ()
        if visits := {n: Action(Verb.VISIT, one.arrival, [], one.time) for n, one in typed if one.arrival}:
            if kept and _is_passed_through(kept[-1]) and not kept[-1].first.spot.url:
                kept.pop()  # The empty tab in which it was typed.
            kept.append(Part(visits, part.loop))
        elif not typed:
            kept.append(part)
    return kept


def _straight_to_pages(parts: list[Part]) -> list[Part]:
    """Leaves out pages passed on the way to another on their site, or seen after the last change."""
    if all(part.first.verb is Verb.VISIT for part in parts):
        return parts
    kept = []
    for part, after in with_next(parts):
        if not (after and _is_passed_through(part) and part.first.spot.site == after.first.spot.site):
            kept.append(part)
        elif after.first.verb is not Verb.VISIT:
            kept.append(Part({0: replace(part.first, spot=after.first.spot)}))
        elif after.loop:
            kept.append(part)
    if any(part.first.writes for part in kept):
        while _is_passed_through(kept[-1]) and not kept[-1].first.writes:
            kept.pop()
    return kept


def _is_passed_through(part: Part) -> bool:
    return part.first.verb is Verb.VISIT and part.loop is None and not part.first.assertions
