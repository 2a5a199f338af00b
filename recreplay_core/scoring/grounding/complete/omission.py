"""What the searches for a missing action share."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from recreplay_core.scoring.grounding.account import Account, Claim
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.moments import Moment


class Omission(NamedTuple):
    moment: Moment
    what: str
    sure: bool


class Search(Protocol):
    def __init__(self, evidence: Evidence) -> None: ...

    def omissions(self, account: Account) -> Iterator[Omission]: ...


def might_tell(claim: Claim, start: int, end: int) -> bool:
    """Whether it is a freely worded, uncited step that nothing ties to a position outside these."""
    if claim.cited or claim.wording.is_routine:
        return False
    return not claim.placing.firm or any(start <= at <= end + 1 for at in claim.placing.best)
