"""Steps out of the recorded order. Loops and retries are in order."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise

from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.evidence.placing import Placing, place
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import Finding, Findings
from recreplay_core.scoring.language.heads import Mood
from recreplay_core.scoring.language.phrases import NEGATIONS, joined

Placed = Iterable[tuple[Statement, Placing]]
_MOST_ALIGNED = 40
_BACKWARDS_GAIN = 0.3
_ROTATED_GAIN = 0.7


class Order:
    def __init__(self, world: World) -> None:
        self._world = world
        # People speak before and after what they do.
        self._untimed = {moment.position for moment in world.moments if moment.kind in ("speech", "screen")}

    def findings(self, account: Account) -> Findings:
        by_words = {step: self._by_words(step) for step in account.steps if self._untimed.issuperset(step.cited)}
        firm = ((step, placing) for step, placing in self._placed(account, by_words) if placing.firm)
        if problem := _first_problem(firm) or _turned_loop(account.steps) or self._entered_too_late(account):
            yield Finding(problem)
        elif by_words:
            yield from self._loose_findings(list(self._placed(account, by_words)), account)

    def _loose_findings(self, placed: list[tuple[Statement, Placing]], account: Account) -> Findings:
        if _reads_better_turned([placing for step, placing in placed if not step.cited and placing.scores]):
            firm = sum(placing.firm for _, placing in placed)
            yield Finding("the steps match the recording far better in another order", firm * 2 > len(account.steps))
        elif problem := _first_problem(placed):
            # One loosely worded step can match the wrong moment by chance. Two are no chance.
            yield Finding(problem, not _fits_without_one(placed))
        elif len(placed) < 2 <= len(account.steps):
            yield Finding("too few steps could be found in the recording", sure=False)

    def _entered_too_late(self, account: Account) -> str:
        """A step that only enters what the step before it has already saved."""
        world = self._world
        for earlier, later in pairwise(account.steps):
            if later.cited and earlier.cited and later.cited[-1] < earlier.cited[-1] and later.repeats == 1:
                save = earlier.cited[-1]
                is_its_entry = all(at in world.entry_at and at in world.episode(save) for at in later.cited)
                if is_its_entry and save in world.writes and earlier.repeats == 1:
                    return f"{later.name} happened before the save of {earlier.name}"
        return ""

    def _placed(self, account: Account, by_words: dict[Statement, Placing]) -> Iterator[tuple[Statement, Placing]]:
        for step in account.steps:
            if step not in by_words:
                cited = [at for at in step.cited if at not in self._untimed] if self._untimed else step.cited
                # A step is placed by what it did, and not by a window that was returned to much later.
                cited = cited[:-1] if self._ends_in_a_later_window(cited) else cited
                yield step, Placing(cited, [cited], True)
            elif by_words[step].fits:
                yield step, by_words[step]

    def _ends_in_a_later_window(self, cited: list[int]) -> bool:
        moments = self._world.moments
        is_a_return = len(cited) > 1 and cited[-1] - cited[-2] > 1 and moments[cited[-1]].kind == "window"
        return is_a_return and moments[cited[-2]].kind in ("click", "chosen")

    def _by_words(self, step: Statement) -> Placing:
        # What a step denies, such as a discount that was given up earlier, does not say when the step happened.
        clauses = [clause for each in step.wording.sentences for clause in each.clauses]
        affirmed = [clause.said for clause in clauses if clause.mood is not Mood.NEGATED]
        told = [said for said in affirmed if NEGATIONS.isdisjoint(said.tokens)]
        if 0 < len(told) < len(clauses) and (rest := place(joined("", told), self._world)).fits:
            return rest._replace(fits=[*rest.fits, *step.placing.fits])
        return step.placing if len(told) in (0, len(clauses)) else Placing([], [], False)


def _first_problem(placed: Placed) -> str:
    position, leader = 0, ""
    loop_start: int | None = None
    rounds = leaders_rounds = 0
    for step, placing in placed:
        found = placing.first_from(position)
        if step.repeats > 1 and loop_start is None:
            loop_start = found
        elif step.repeats > 1 and loop_start and step.cited:
            # The loop's first step may have been skipped in its first round.
            loop_start = min(loop_start, step.cited[0])
        # What happened in some rounds only may be told after what happened in the others.
        is_a_branch = step.repeats == 1 or _may_be_branches(step.repeats, leaders_rounds, rounds)
        if found is None and (loop_start is None or placing.first_from(loop_start) is None or not is_a_branch):
            return f"{step.name} happened before {leader}"
        if found is not None and found > position:
            position, leader, leaders_rounds = found, step.name, step.repeats
        rounds = max(rounds, step.repeats)
    return ""


def _may_be_branches(one: int, other: int, rounds: int) -> bool:
    """Two steps that need share no round of their loop, as Approve and Reject, have no order."""
    return one + other <= rounds


def _fits_without_one(placed: Placed) -> bool:
    whole: int | None = 0
    less_one: int | None = None
    for _, placing in placed:
        options = [whole, None if less_one is None else placing.first_from(less_one)]
        less_one = min((option for option in options if option is not None), default=None)
        whole = None if whole is None else placing.first_from(whole)
    return less_one is not None


def _reads_better_turned(placings: list[Placing]) -> bool:
    """Loose words fit somewhere in any order, but much better in the right one."""
    if not 1 < len(placings) <= _MOST_ALIGNED:
        return False
    as_told = _alignment(placings)
    if sum(max(placing.scores.values()) for placing in placings) - as_told < _BACKWARDS_GAIN:
        return False
    rotated = max(map(_alignment, (placings[1:] + placings[:1], placings[-1:] + placings[:-1])))
    backwards = _alignment(placings[::-1]) if len(placings) > 2 else 0
    return backwards - as_told >= _BACKWARDS_GAIN or rotated - as_told >= _ROTATED_GAIN


def _alignment(placings: list[Placing]) -> float:
    """The highest sum of scores with each step at or after the one before, or left out."""
    positions = sorted({position for placing in placings for position in placing.scores})
    best = [0.0] * len(positions)
    for placing in placings:
        best = list(
            accumulate((sum_ + placing.scores.get(at, 0) for at, sum_ in zip(positions, best, strict=True)), max)
        )
    return best[-1]


def _turned_loop(steps: list[Statement]) -> str:
    """Any order of a loop's steps occurs somewhere in it, so their first and last rounds decide."""
    rounds = 0
    for earlier, later in pairwise(steps):
        rounds = max(rounds, earlier.repeats)
        if _may_be_branches(earlier.repeats, later.repeats, rounds):
            continue
        looped = earlier.repeats == later.repeats > 1 and earlier.cited and later.cited
        if looped and later.cited[0] < earlier.cited[0] and later.cited[-1] < earlier.cited[-1]:
            return f"in each round, {later.name} happened before {earlier.name}"
    return ""
