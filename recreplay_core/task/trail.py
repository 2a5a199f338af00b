"""Most tidying is done by small rules, each of which looks at two neighbouring actions."""

from collections.abc import Callable, Collection, Iterator
from itertools import product, zip_longest
from operator import attrgetter
from typing import NamedTuple, TypeVar

from recreplay_core.task.model import Action, Omission, Omitted, Verb

VERB_OF = attrgetter("verb")
T = TypeVar("T")
Pass = Callable[[list[Action], Omitted], list[Action]]


class Trail(list[Action]):
    """The actions kept so far. A rule is given the last two, and may rewrite the end."""

    omitted: Omitted
    upcoming: Action | None

    def drop(self, reason: Omission, count: int = 1) -> None:
        self.omitted.add(reason, *self[-count:])
        del self[-count:]

    def drop_earlier(self, reason: Omission) -> None:
        self.omitted.add(reason, self.pop(-2))

    def join_to_earlier(self) -> None:
        self[-2].absorb(self.pop())

    def join_to_later(self) -> None:
        self[-1].absorb(self.pop(-2))


Rewrite = Callable[[Trail, Action, Action], None]


class Rule(NamedTuple):
    earlier: Collection[Verb]
    later: Collection[Verb]
    rewrite: Rewrite


def rule(earlier: Collection[Verb], later: Collection[Verb]) -> Callable[[Rewrite], Rule]:
    """The function is called wherever one of the `later` verbs follows one of the `earlier`."""
    return lambda rewrite: Rule(earlier, later, rewrite)


def pass_of(*rules: Rule) -> Pass:
    """Each action is offered to the rules in turn, until one of them rewrites the trail."""
    table: dict[Verb, dict[Verb, list[Rewrite]]] = {verb: {} for verb in Verb}
    for earlier, later, rewrite in rules:
        for first, second in product(earlier, later):
            table[second].setdefault(first, []).append(rewrite)
    awaited = {verb for verb in Verb if table[verb]}

    def run(actions: list[Action], omitted: Omitted) -> list[Action]:
        if awaited.isdisjoint(map(VERB_OF, actions)):
            return actions
        trail = Trail()
        trail.omitted = omitted
        for action, upcoming in with_next(actions):
            rewrites = table[action.verb].get(trail[-1].verb) if trail else None
            trail.append(action)
            if rewrites:
                last, trail.upcoming = trail[-2], upcoming
                for rewrite in rewrites:
                    rewrite(trail, last, action)
                    if len(trail) < 2 or trail[-2] is not last or trail[-1] is not action:
                        break
        return trail

    return run


def with_next(items: list[T]) -> Iterator[tuple[T, T | None]]:
    return zip_longest(items, items[1:])
