"""While the passes run, each action is linked to its neighbours.

Whatever does not stand as an action of its own leaves this trail in one of two ways: it is dropped
for a reason, or joined to another. Most of that is done by rules that look at two neighbours.
"""

from collections.abc import Callable, Collection, Iterator
from itertools import compress, filterfalse, pairwise, product
from operator import attrgetter

from recreplay_core.task.model import Action, Omission, Verb
from recreplay_core.task.places import Spot

Rewrite = Callable[[Action, Action], None]
Rule = tuple[Collection[Verb], Collection[Verb], Rewrite]


def link(actions: list[Action]) -> None:
    edge = Action(Verb.EDGE, Spot(), [], float("inf"))
    for earlier, later in pairwise([edge, *actions, edge]):
        earlier.next, later.previous = later, earlier


def drop(reason: Omission, *actions: Action) -> None:
    for action in actions:
        if action.omission is None:
            action.previous.next, action.next.previous = action.next, action.previous
            action.omission = reason


def join(whole: Action, *parts: Action) -> None:
    for part in parts:
        whole.events += part.events
        whole.messages += part.messages
        whole.arrival = whole.arrival or part.arrival
    drop(Omission.JOINED, *parts)


def standing(actions: list[Action]) -> list[Action]:
    """Those that were neither dropped nor joined to another."""
    return list(filterfalse(attrgetter("omission"), actions))


def before(action: Action) -> Iterator[Action]:
    """The nearest first."""
    while (action := action.previous).verb is not Verb.EDGE:
        yield action


def after(action: Action) -> Iterator[Action]:
    while (action := action.next).verb is not Verb.EDGE:
        yield action


def having(verbs: Collection[Verb], actions: list[Action]) -> list[Action]:
    """Several times as fast as a comprehension, which counts in every pass."""
    return list(compress(actions, map(verbs.__contains__, map(attrgetter("verb"), actions))))


def rule(earlier: Collection[Verb], later: Collection[Verb]) -> Callable[[Rewrite], Rule]:
    """The function is called wherever one of the `later` verbs follows one of the `earlier`."""
    return lambda rewrite: (earlier, later, rewrite)


def pass_of(*rules: Rule) -> Callable[[list[Action]], None]:
    """Each action is offered to the rules in turn, until one of them drops or joins something."""
    table: dict[Verb, dict[Verb, list[Rewrite]]] = {}
    for earlier, later, rewrite in rules:
        for first, second in product(earlier, later):
            table.setdefault(second, {}).setdefault(first, []).append(rewrite)

    def run(actions: list[Action]) -> None:
        for action in having(table, actions):
            last = action.previous
            for rewrite in table[action.verb].get(last.verb, ()):
                if not (action.omission or last.omission):
                    rewrite(last, action)

    return run
