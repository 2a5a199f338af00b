"""Steps out of the recorded order. Loops and retries are in order."""

from itertools import pairwise

from recreplay_core.scoring.grounding.account import Account, Claim, Finding, Findings
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.placing import Placing

Placed = list[tuple[Claim, Placing]]


class Order:
    expected = "the steps are in the recorded order"

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    def findings(self, account: Account) -> Findings:
        placed = [(claim, placing) for claim in account.claims if (placing := self._placing(claim)).fits]
        firm = [(claim, placing) for claim, placing in placed if placing.firm]
        if problem := _first_problem(firm) or _turned_loop(account.claims):
            yield Finding(problem)
        elif problem := _first_problem(placed):
            # One loosely worded step can match the wrong moment by chance. Two are no chance.
            yield Finding(problem, not _fits_without_one(placed))
        elif len(placed) < 2 <= len(account.claims):
            yield Finding("too few steps could be found in the recording", sure=False)

    def _placing(self, claim: Claim) -> Placing:
        # People speak before and after what they do.
        cited = [at for at in claim.cited if self._evidence.moments[at].kind not in ("speech", "screen")]
        return Placing(cited, [cited], True) if cited else claim.placing


def _first_problem(placed: Placed) -> str:
    position, leader = 0, ""
    for claim, placing in placed:
        if (found := placing.first_from(position)) is None:
            return f"{claim.name} happened before {leader}"
        if found > position:
            position, leader = found, claim.name
    return ""


def _fits_without_one(placed: Placed) -> bool:
    whole: int | None = 0
    less_one: int | None = None
    for _, placing in placed:
        options = [whole, None if less_one is None else placing.first_from(less_one)]
        less_one = min((option for option in options if option is not None), default=None)
        whole = None if whole is None else placing.first_from(whole)
    return less_one is not None


def _turned_loop(claims: list[Claim]) -> str:
    """Any order of a loop's steps occurs somewhere in it, so their first and last rounds decide."""
    for earlier, later in pairwise(claims):
        looped = earlier.step.repeats == later.step.repeats > 1 and earlier.cited and later.cited
        if looped and later.cited[0] < earlier.cited[0] and later.cited[-1] < earlier.cited[-1]:
            return f"in each round, {later.name} happened before {earlier.name}"
    return ""
