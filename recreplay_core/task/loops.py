"""Finds repeated work, and folds its rounds into one body.

A loop is found from an anchor: a shape that comes once a round. Two actions have one shape if they are the same move in
different rounds. The shapes between most pairs of anchors are the body. No order is asked of them, so rounds may
differ in order, skip a move or hold a stray one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from recreplay_core.patterns import regex
from recreplay_core.recording.labels import given_name
from recreplay_core.task.model import FIELDS, Action, Loop, Move, Outcome, Verb
from recreplay_core.task.places import Spot

_ANCHORS_TRIED = 5
_ROUNDS_SAMPLED = 60
_DEEPEST_SPLIT = 10
_LEAST_FOLDED = 0.6
"""The share of a loop's actions that must belong to its body."""
_OF_A_CONTROL = frozenset({*FIELDS, Verb.CLICK})
_CARRIES_A_VALUE = frozenset({*FIELDS, Verb.PASTE})
_DIGITS = regex(r"\d+")
_ITEM_ROLES = frozenset({"AXLink", "AXRow", "AXCell", "AXStaticText", "AXImage"})
_LEADING_WORDS = regex(r"\S*(?: [a-z-]+(?!\S)){0,2}")
_CELL = regex(r"([A-Z]{1,3})\d+")
_KNOWN_BY_VALUE = {Verb.SEE, Verb.KEYS}
_ANY_IN_ITS_APP = {Verb.VISIT, Verb.COPY}
_OF_AN_ITEM = {Verb.SELECT, Verb.DRAG}
_CLICKED = {Verb.CLICK, Verb.TOGGLE}
Shape = tuple[object, ...]


class _Found(NamedTuple):
    starts: list[int]
    """Where each round starts, and where the last one ends."""
    body: Counter[int]
    """How often each shape comes in a usual round."""
    merit: float


def fold_loops(actions: list[Action]) -> list[Move]:
    """What happened in only one round of a loop follows the loop's body."""
    return _Folder(actions).moves(0, len(actions), _DEEPEST_SPLIT)


class _Folder:
    def __init__(self, actions: list[Action]) -> None:
        self._actions = actions
        numbers: dict[Shape, int] = {}
        self._shapes = [numbers.setdefault(_exact(action), len(numbers)) for action in actions]
        self._loose: set[int] = set()
        """An action like no other gets a loose shape, such as "some link": each round may open another."""
        counts = Counter(self._shapes)
        for index, shape in enumerate(self._shapes):
            if counts[shape] == 1 and (wider := _loose(actions[index])):
                self._shapes[index] = numbers.setdefault(wider, len(numbers))
                self._loose.add(self._shapes[index])

    def moves(self, start: int, end: int, depth: int) -> list[Move]:
        tried = self._anchors(start, end) if depth else ()
        candidates = filter(None, (self._loop_around(anchors, start, end) for anchors in tried))
        if found := max(candidates, key=lambda found: found.merit, default=None):
            before = self.moves(start, found.starts[0], depth - 1)
            return [*before, *self._fold(found), *self.moves(found.starts[-1], end, depth - 1)]
        return [Move({0: action}) for action in self._actions[start:end]]

    def _anchors(self, start: int, end: int) -> Iterator[list[int]]:
        """The positions of a few likely anchors, each with a different count."""
        places: dict[int, list[int]] = defaultdict(list)
        for index in range(start, end):
            places[self._shapes[index]].append(index)
        by_count: dict[int, list[list[int]]] = defaultdict(list)
        for shape, found in places.items():
            if len(found) > 1 and (shape not in self._loose or (len(found) > 3 and self._actions[found[0]].writes)):
                by_count[len(found)].append(found)
        for count in sorted(by_count, key=lambda count: -count * len(by_count[count]))[:_ANCHORS_TRIED]:
            yield max(by_count[count], key=lambda found: (self._actions[found[0]].writes, found[0]))

    def _loop_around(self, anchors: list[int], start: int, end: int) -> _Found | None:
        body = self._body_between(anchors)
        anchors = self._longest_run(anchors, body)
        if len(anchors) < 2:
            return None
        first = self._edge_of_round(range(anchors[0], start - 1, -1), body)
        head = set(self._shapes[first : anchors[0] + 1])
        last = self._edge_of_round(range(anchors[-1], end), Counter({s: n for s, n in body.items() if s not in head}))
        if len(anchors) == 2:
            # With one gap to judge by, the body is what the first or last round's other half confirms.
            confirmed = head | set(self._shapes[anchors[-1] : last + 1])
            body = Counter({shape: count for shape, count in body.items() if shape in confirmed})
        starts = [first, *(self._next_round(*pair, head, body) for pair in pairwise(anchors)), last + 1]
        folded = sum(map(body.__contains__, self._shapes[first : last + 1]))
        if not self._is_work(starts, body, folded):
            return None
        return _Found(starts, body, folded - body.total() + self._actions[anchors[0]].writes / 2)

    def _body_between(self, anchors: list[int]) -> Counter[int]:
        """The shapes in at least half of the gaps between anchors, each with its median count."""
        pairs = list(pairwise(anchors))
        gaps = [Counter(self._shapes[one:other]) for one, other in pairs[:: len(pairs) // _ROUNDS_SAMPLED + 1]]
        seen = Counter(shape for gap in gaps for shape in gap)
        common = [shape for shape, count in seen.items() if count * 2 >= len(gaps) and (count > 1 or len(gaps) < 3)]
        return Counter({shape: max(1, sorted(gap[shape] for gap in gaps)[(len(gaps) - 1) // 2]) for shape in common})

    def _longest_run(self, anchors: list[int], body: Counter[int]) -> list[int]:
        """Other work ends a loop. An anchor with little before it is a second try at the same round."""
        usual = body.total()
        runs = [[anchors[0]]]
        for anchor in anchors[1:]:
            gap = anchor - runs[-1][-1]
            if gap > usual * 3 + 6:
                runs.append([anchor])
            elif gap * 3 > usual:
                runs[-1].append(anchor)
        return max(runs, key=len)

    def _edge_of_round(self, indexes: range, body: Counter[int]) -> int:
        """How far the round at a loop's edge goes: until a shape comes too often, or two in a row are strange."""
        left, reached = body.copy(), indexes[0]
        left[self._shapes[reached]] -= 1
        for index in indexes[1:]:
            shape = self._shapes[index]
            if left[shape] > 0:
                left[shape] -= 1
                reached = index
            elif shape in body or abs(index - reached) > 1 + len(body) // 4:
                break
        return reached

    def _next_round(self, anchor: int, next_anchor: int, head: set[int], body: Counter[int]) -> int:
        start = anchor + 1
        for index in range(start, next_anchor):
            if (shape := self._shapes[index]) in body:
                if shape in head:
                    break
                start = index + 1
        return start

    def _is_work(self, starts: list[int], body: Counter[int], folded: int) -> bool:
        """Two alike stretches can be chance, unless each enters a value and keeps it."""
        usual = [self._actions[index] for index in range(*starts[:2]) if self._shapes[index] in body]
        if not usual or folded < (starts[-1] - starts[0]) * _LEAST_FOLDED:
            return False
        if all(action.verb is Verb.RUN for action in usual):
            # Unlike fields, commands are the same work only in the same order.
            orders = Counter(tuple(self._shapes[start:end]) for start, end in pairwise(starts))
            if max(orders.values()) < (len(starts) - 1) * _LEAST_FOLDED:
                return False
        if len(starts) > 3:
            # Controls without names look alike, whether or not they are the same.
            return any(action.label or action.verb not in _OF_A_CONTROL for action in usual)
        valued = any(action.verb in _CARRIES_A_VALUE for action in usual)
        saved = any(action.writes and action.verb not in FIELDS for action in usual)
        return len(body) > 1 and valued and saved and self._loose.isdisjoint(body)

    def _fold(self, found: _Found) -> Iterator[Move]:
        moves: dict[tuple[int, int], dict[int, Action]] = {}
        order: dict[tuple[int, int], tuple[float, ...]] = {}
        bounds = list(self._rounds(found))
        for number, (start, end) in enumerate(bounds):
            place: tuple[float, ...] = ()
            for index in range(start, end):
                key = (self._shapes[index], 0)
                while (rounds := moves.get(key)) and number in rounds:
                    key = (key[0], key[1] + 1)
                if rounds is None:
                    moves[key] = rounds = {}
                    # A move that the first round lacks goes after the one that it follows here.
                    order[key] = (index,) if number == 0 else (*place[:1], index) if place else (-1, index)
                rounds[number], place = self._actions[index], order[key]
        loop = Loop(len(bounds))
        # A move that came seldom reads better as what happened in those rounds.
        body = [key for key, rounds in moves.items() if len(rounds) >= (2 if key[0] in found.body else 3)]
        yield from [Move(moves.pop(key), loop) for key in sorted(body, key=order.__getitem__)]
        for number, action in sorted(chain(*map(dict.items, moves.values())), key=lambda one: one[1].time):
            yield Move({number: action}, loop, self._actions[bounds[number][0]])

    def _rounds(self, found: _Found) -> Iterator[tuple[int, int]]:
        """An item that was opened and then handled another way, without the anchor, is a round too."""
        opener, first = self._shapes[found.starts[0]], self._actions[found.starts[0]]
        splits = found.body[opener] == 1 and first.arrival is not None
        for start, end in pairwise(found.starts):
            again = [index for index in range(start, end) if self._shapes[index] == opener][1:] if splits else []
            yield from pairwise([start, *again, end])


def _exact(action: Action) -> Shape:
    verb, spot = action.verb, action.spot
    if verb is Verb.VISIT:
        return verb, spot.site, _page_shape(spot)
    if verb is Verb.RUN:
        leading = _LEADING_WORDS.match(action.value)
        return verb, leading and leading[0], action.outcome
    if verb in _KNOWN_BY_VALUE and (verb is Verb.KEYS or not action.label):
        return verb, spot.site, action.value
    if action.is_retry:
        return verb, action.time
    # "Save and add another" in every round but the last is the same move as the last one's "Save".
    label = action.label.partition(" and ")[0] if action.writes else action.label
    if _DIGITS.search(label) and (verb in (Verb.CLICK, Verb.DRAG) or _CELL.fullmatch(label)):
        # A loop in a sheet goes down a column. A formula is of another kind than a value.
        return verb, spot.site, _DIGITS.sub("#", label), action.value.startswith("=")
    return Verb.ENTER if verb is Verb.CHOOSE else verb, spot.site, label or given_name(action.target)


def _loose(action: Action) -> Shape | None:
    verb, spot = action.verb, action.spot
    if action.is_retry or action.outcome is not Outcome.DONE:
        return None
    if verb in _ANY_IN_ITS_APP:
        return "any", verb, spot.app
    if verb in _OF_AN_ITEM or action.role in _ITEM_ROLES:
        return "any", verb, spot.site, action.role, action.arrival and _page_shape(action.arrival)
    if verb in _CLICKED and " " in action.label:
        return "any", verb, spot.site, action.role, action.label.partition(" ")[0]
    return ("any", verb, action.value.partition(" ")[0], action.value.count(" ")) if verb is Verb.RUN else None


def _page_shape(spot: Spot) -> object:
    path = spot.url.partition("?")[0].rstrip("/").split("/", 4)
    return (_DIGITS.sub("#", path[3]), len(path)) if len(path) > 3 else ""
