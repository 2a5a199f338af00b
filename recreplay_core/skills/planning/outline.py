"""Lays a task's moves out in the order in which a skill does them, with a loop's odd rounds as conditions."""

from dataclasses import dataclass
from itertools import groupby

from msgspec.structs import replace

from recreplay_core.describe.rules import words
from recreplay_core.describe.rules.places import kind_of
from recreplay_core.describe.rules.task import FIELDS, Action, Loop, Stage, Status, Task, Verb

_ONLY_LOOKS = frozenset({Verb.VISIT, Verb.COPY, Verb.SELECT, Verb.SEE})


@dataclass(eq=False)
class Part:
    rounds: dict[int, Action]
    loop: Loop | None = None
    branch: "Part | None" = None
    """The first of the parts that were done in the same few rounds."""
    between_rows: bool = False

    @property
    def first(self) -> Action:
        return next(iter(self.rounds.values()))

    @property
    def in_every_round(self) -> bool:
        return self.loop is None or len(self.rounds) == self.loop.rounds


def outline(task: Task) -> list[Part]:
    parts: list[Part] = []
    for loop, group in groupby(_with_loops(task.stages), lambda pair: pair[0]):
        stages = [stage for _, stage in group]
        parts += _loop(loop, stages) if loop else [Part(move.rounds) for stage in stages for move in stage.moves]
    worked = [part for part in parts if _did_something(part.first)]
    return _straight_to_pages(_without_address_bar(_without_row_data(_without_selecting(worked))))


def _did_something(action: Action) -> bool:
    needs_a_value = action.verb in (Verb.CHOOSE, Verb.KEYS)
    return action.status not in (Status.FAILED, Status.INTERRUPTED) and bool(action.value or not needs_a_value)


def _with_loops(stages: list[Stage]) -> list[tuple[Loop | None, Stage]]:
    """What happened in a single round belongs to the loop before it."""
    paired, loop = [], None
    for stage in stages:
        loop = loop if stage.during else stage.loop
        paired.append((loop, stage))
    return paired


def _loop(loop: Loop, stages: list[Stage]) -> list[Part]:
    body = [Part(move.rounds, loop) for stage in stages if not stage.during for move in stage.moves]
    before: list[Part] = []
    for number, action in ((s.during.number, move.first) for s in stages if s.during for move in s.moves):
        if action.verb in _ONLY_LOOKS:
            continue
        earlier = [index for index, part in enumerate(body, 1) if _precedes(part.rounds.get(number), action)]
        if number == 0 and not earlier:
            before.append(Part({0: action}))
        else:
            body.insert(max(earlier, default=0), Part({number: action}, loop))
    _mark_conditions(body, loop)
    return before + sorted(body, key=lambda part: part.between_rows)


def _precedes(one: Action | None, other: Action) -> bool:
    return one is not None and one.when < other.when


def _mark_conditions(body: list[Part], loop: Loop) -> None:
    branches: dict[frozenset[int], Part] = {}
    for part in body:
        if part.in_every_round or part.first.verb in FIELDS | _ONLY_LOOKS:
            continue
        missed = set(range(loop.rounds)) - part.rounds.keys()
        at_an_edge = (part is body[0] and missed == {0}) or (part is body[-1] and missed == {loop.rounds - 1})
        if at_an_edge and (not part.first.writes or words.NEW.search(part.first.label)):
            part.between_rows = True
        else:
            branches.setdefault(frozenset(part.rounds), part)
    for part in body:
        if not part.between_rows:
            part.branch = branches.get(frozenset(part.rounds))


def _without_selecting(parts: list[Part]) -> list[Part]:
    """Clicks on the very text that is then copied only selected it."""
    kept: list[Part] = []
    for part in parts:
        copy = part.first if part.first.verb == Verb.COPY else part.first.source
        while copy and kept and _selects(kept[-1].first, copy):
            kept.pop()
        kept.append(part)
    return kept


def _selects(click: Action, copy: Action) -> bool:
    on_text = click.verb == Verb.CLICK and click.role in ("AXStaticText", "AXCell") and not click.arrival
    return on_text and click.spot == copy.spot and (click.label in copy.value or copy.value.strip() in click.label)


def _without_row_data(parts: list[Part]) -> list[Part]:
    """Cells copied round after round are the rows that the skill asks for, so it need not open their sheet."""
    sheets = {source.spot for part in parts if (source := part.first.source) and is_row_data(part, source)}
    return [part for part in parts if not (part.first.spot in sheets and part.first.verb in _ONLY_LOOKS)]


def is_row_data(part: Part, copy: Action) -> bool:
    return part.loop is not None and kind_of(copy.spot) == "spreadsheet"


def _without_address_bar(parts: list[Part]) -> list[Part]:
    """Typing an address is a visit to the page that it led to."""
    kept = []
    for part in parts:
        if not words.ADDRESS_BAR.search(part.first.label):
            kept.append(part)
        elif arrivals := {number: a for number, a in part.rounds.items() if a.arrival}:
            visits = {n: Action(Verb.VISIT, a.arrival or a.spot, a.events, a.time) for n, a in arrivals.items()}
            kept.append(Part(visits, part.loop))
    return kept


def _straight_to_pages(parts: list[Part]) -> list[Part]:
    """Pages passed on the way to another on the same site are left out, and so are those seen after the last change."""
    works = any(part.first.verb != Verb.VISIT for part in parts)
    kept: list[Part] = []
    for part in parts:
        last = kept[-1] if kept else None
        if works and last and last.first.verb == Verb.VISIT and last.first.spot.site == part.first.spot.site:
            if part.first.verb == Verb.VISIT and last.loop is None and part.loop is None:
                kept.pop()
            elif last.loop is None and part.first.verb != Verb.VISIT:
                kept[-1] = Part({0: replace(last.first, spot=part.first.spot)})
        kept.append(part)
    if any(part.first.writes for part in kept):
        while kept[-1].first.verb == Verb.VISIT and not kept[-1].loop:
            kept.pop()
    return kept
