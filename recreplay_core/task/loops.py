"""Finds repeated work, and folds its rounds into one body.

A round ends with a closer, which is a shape that comes once in each, and with the writes that follow
it. The shapes that most rounds have are the body. No order is asked of them, so rounds may differ in
order, skip a move or hold a stray one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate, chain, pairwise
from operator import eq
from typing import NamedTuple

from recreplay_core.task.changes import confirms
from recreplay_core.task.model import FIELDS, RUN, VISIT, Action, Loop, Move, Outcome, Verb
from recreplay_core.task.outcomes import are_two_records
from recreplay_core.task.shapes import Shape, loose_shape_of, page_shape_of, shape_of

_COUNTS_TRIED = 5
_ROUNDS_SAMPLED = 60
_DEEPEST_SPLIT = 10
_LEAST_BODY_SHARE = 0.6


class _Found(NamedTuple):
    merit: int
    starts: list[int]
    """Where each round starts, and where the last one ends."""
    body: Counter[int]
    """How often each shape comes in a usual round."""


class Folder:
    def __init__(self, actions: list[Action]) -> None:
        self._actions = actions
        numbers: dict[Shape, int] = {}
        self._shapes = [numbers.setdefault(shape_of(action), len(numbers)) for action in actions]
        self._first_loose, counts = len(numbers), Counter(self._shapes)
        for index, shape in enumerate(self._shapes):
            if counts[shape] == 1 and (loose := loose_shape_of(actions[index])):
                self._shapes[index] = numbers.setdefault(loose, len(numbers))

    def moves(self, start: int, end: int, depth: int = _DEEPEST_SPLIT) -> list[Move]:
        """The best loop is folded first, and then what lies on either side of it."""
        loops = (self._loop(closers, start, end) for closers in self._closers(start, end))
        if depth and (found := max(filter(None, loops), key=lambda one: one.merit, default=None)):
            before = self.moves(start, found.starts[0], depth - 1)
            return [*before, *self._fold(found), *self.moves(found.starts[-1], end, depth - 1)]
        return [Move({0: action}) for action in self._actions[start:end]]

    def _closers(self, start: int, end: int) -> list[list[int]]:
        """Shapes that come equally often may be one body. The last of them to appear closes it."""
        places: dict[int, list[int]] = defaultdict(list)
        for index in range(start, end):
            places[self._shapes[index]].append(index)
        by_count: dict[int, list[list[int]]] = defaultdict(list)
        for shape, found in places.items():
            is_loose = shape >= self._first_loose
            if len(found) > 1 and (not is_loose or (len(found) > 3 and self._actions[found[0]].writes)):
                by_count[len(found)].append(found)
        counts = sorted(by_count, key=lambda count: -count * len(by_count[count]))
        return [by_count[count][-1] for count in counts[:_COUNTS_TRIED]]

    def _loop(self, closers: list[int], start: int, end: int) -> _Found | None:
        pairs = list(pairwise(closers))
        sample = [Counter(self._shapes[one:other]) for one, other in pairs[:: len(pairs) // _ROUNDS_SAMPLED + 1]]
        least = max(len(sample) / 2, 1 if len(sample) < 3 else 2)
        usual = [shape for shape, count in Counter(chain(*sample)).items() if count >= least]
        body = Counter({shape: sorted(one[shape] for one in sample)[(len(sample) - 1) // 2] or 1 for shape in usual})
        # Other work ends a loop. A closer with little before it is a second try at the same round.
        runs, length = [[closers[0] + 1]], body.total()
        for closer in closers[1:]:
            if (gap := closer + 1 - runs[-1][-1]) > length * 3 + 6:
                runs.append([closer + 1])
            elif gap * 3 > length:
                runs[-1].append(closer + 1)
        ends = max(runs, key=len)
        starts = [self._start_of_round(ends[0], start, body), *ends]
        first = [at for at in range(*starts[:2]) if self._shapes[at] in body]
        if len(ends) == 2:
            body = Counter(self._shapes[at] for at in first)
        starts = self._with_endings(starts, end)
        folded = sum(map(body.__contains__, self._shapes[starts[0] : starts[-1]]))
        is_regular = len(starts) > 2 and folded >= (min(starts[-1], ends[-1]) - starts[0]) * _LEAST_BODY_SHARE
        return _Found(folded - body.total(), starts, body) if is_regular and self._is_work(first, starts) else None

    def _start_of_round(self, end: int, limit: int, body: Counter[int]) -> int:
        """It goes back until a shape comes too often, or several in a row are strange."""
        left, start = body.copy(), end
        for index in reversed(range(limit, end)):
            if left[shape := self._shapes[index]] > 0:
                left[shape] -= 1
                start = index
            elif shape in body or start - index > 1 + len(body) // 4:
                break
        # A form's fields go with the press that sends them.
        while start > limit and self._shapes[start - 1] in body and self._actions[start - 1].verb in FIELDS:
            start -= 1
        return start

    def _with_endings(self, starts: list[int], limit: int) -> list[int]:
        """Rounds may end in different ways, as with Approve or Reject. Such a write is not the next record's."""
        opening = set(self._shapes[starts[0] : starts[1]])
        *closed, last = starts[1:]
        first, *ends = accumulate(starts[:-1], lambda start, end: self._past_writes(start, end, limit, opening))
        endings = {shape for one, other in zip(closed, ends, strict=True) for shape in self._shapes[one:other]}
        if not endings:
            return starts
        if self._actions[last - 1].verb in FIELDS and any(map(eq, closed, ends)):
            # The write sent the fields of several rounds at once, so it ends their loop.
            return starts[: 2 + list(map(eq, closed, ends)).index(False)]
        # Other work may follow the last round, so it goes on only until a write is answered.
        for at in range(last, self._past_writes(ends[-1], last, limit, opening)):
            before, action = self._actions[at - 1 : at + 1]
            is_over = before.presses_to_write and (at == starts[-1] or before.messages or before.arrival)
            if is_over and self._shapes[at] not in endings and not confirms(action, before):
                break
            last = at + 1 if action.presses_to_write else last
        return [first, *ends, last]

    def _past_writes(self, start: int, end: int, limit: int, opening: set[int]) -> int:
        """Goes on from a closer to the last write before the next record is opened."""
        site = self._actions[end - 1].spot.site
        for at in range(end, limit):
            action, shape = self._actions[at], self._shapes[at]
            last = self._actions[end - 1]
            is_unsent = action.verb in FIELDS and not last.presses_to_write
            sends = action.presses_to_write and last.verb in FIELDS
            opens = not sends and shape in (self._shapes[start:at] if is_unsent else opening)
            if opens or action.spot.site != site or action.verb is VISIT:
                break
            if action.presses_to_write:
                end = at + 1
            elif action.arrival:
                break
        return end

    def _is_work(self, first: list[int], starts: list[int]) -> bool:
        usual = [self._actions[at] for at in first]
        if all(action.verb is RUN for action in usual):
            # Unlike fields, commands are the same work only in the same order.
            orders = Counter(tuple(self._shapes[start:end]) for start, end in pairwise(starts))
            if max(orders.values()) < max(3, (len(starts) - 1) * _LEAST_BODY_SHARE):
                return False
        if len(starts) > 3:
            # Controls without names look alike, whether or not they are the same.
            return any(one.label or one.verb not in (*FIELDS, Verb.CLICK) for one in usual)
        # Two alike stretches can be chance, unless each enters a value and keeps it.
        entered = [one.verb in FIELDS or one.verb is Verb.PASTE for one in usual]
        saved = any(one.writes and one.verb not in FIELDS and one.outcome is Outcome.DONE for one in usual)
        one, other = (Counter(self._shapes[start:end]) for start, end in pairwise(starts))
        shapes = [self._shapes[at] for at in first]
        is_exact = all(shape < self._first_loose and other[shape] in (0, one[shape]) for shape in shapes)
        return len(usual) > 1 and any(entered) and saved and is_exact

    def _fold(self, found: _Found) -> Iterator[Move]:
        """What happened in only one round follows the body."""
        bounds, shapes = self._rounds(found), self._shapes
        moves: dict[tuple[int, int], dict[int, Action]] = defaultdict(dict)
        order: dict[tuple[int, int], tuple[int, ...]] = {}
        for number, (start, end) in enumerate(bounds):
            place: tuple[int, ...] = (-1,)
            for index in range(start, end):
                key = shapes[index], 0
                while number in moves[key]:
                    key = key[0], key[1] + 1
                moves[key][number] = self._actions[index]
                if key not in order:
                    # A move that the first round lacks goes after the one that it follows here, and an ending last.
                    rest = ((self._actions[at], (shapes[at], 0)) for at in range(index, end))
                    is_an_ending = number and all(one.presses_to_write and known not in order for one, known in rest)
                    order[key] = (bounds[0][1] if is_an_ending else place[0] if number else index, index)
                place = order[key]
        loop = Loop(len(bounds))
        body = [key for key, rounds in moves.items() if len(rounds) > 1]
        yield from [Move(moves.pop(key), loop) for key in sorted(body, key=order.__getitem__)]
        strays = chain(*map(dict.items, moves.values()))
        for number, action in sorted(strays, key=lambda stray: stray[1].time):
            yield Move({number: action}, loop, self._actions[bounds[number][0]])

    def _rounds(self, found: _Found) -> list[tuple[int, int]]:
        """An item that was opened and then handled another way, without the closer, is a round too."""
        actions, shapes, cuts = self._actions, self._shapes, set(found.starts)
        first, last = found.starts[0], found.starts[-1]
        opener, opens_an_item = shapes[first], bool(actions[first].arrival)
        is_single = found.body[opener] == 1
        for start, end in pairwise(found.starts) if opens_an_item or is_single else ():
            if shapes[start:end].count(opener) > 1:
                again = [at for at in range(start, end) if shapes[at] == opener][1:]
                cuts.update(at for at in again if (opens_an_item and is_single) or actions[at - 1].presses_to_write)
        cuts.update(at + 1 for at in range(first, last) if actions[at].arrival and _leads_to_the_next(actions[at]))
        return list(pairwise(sorted(cuts)))


def _leads_to_the_next(press: Action) -> bool:
    """Whether it saved one record and opened another of the same kind."""
    here, there = press.spot, press.landing
    return press.presses_to_write and page_shape_of(here) == page_shape_of(there) and are_two_records(here, there)
