"""Checks of an analysis against the recording itself. Each is a veto, and needs nothing from the rubric."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from recreplay_core.analysis import Analysis
from recreplay_core.recording import Recording
from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.checks import Check, Claims, Status
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import Finding, shortened
from recreplay_core.scoring.story.citations import Citations
from recreplay_core.scoring.story.complete import Complete
from recreplay_core.scoring.story.intent import Intent
from recreplay_core.scoring.story.order import Order
from recreplay_core.scoring.story.padding import Padding
from recreplay_core.scoring.verifier import Verifier

GROUNDING_CHECKS = {
    "grounding:values": "every amount, date, id, address and quotation to be in the recording",
    "grounding:fields": "every kept value to be on its own field and row",
    "grounding:actions": "every fact and every action to be shown by its events",
    "grounding:order": "the steps to be in the recorded order",
    "grounding:complete": "every save, changing command and kept value to be in a step",
    "grounding:padding": "each step to be a sentence about something that was done, told as often as it was done",
    "grounding:intent": "the intent to be about the recorded task",
    "grounding:citations": "every cited event to exist and support its step",
}
"""By name, what each expects. Baselines and `[waive]` tables store the names."""


class Grounded(NamedTuple):
    checks: list[Check]
    claims: Claims


class Grounding:
    def __init__(self, recording: Recording) -> None:
        self.world = world = World(recording)
        self._verifier = Verifier(world)
        self._read: list[Statement] = []
        self._story = {
            "grounding:order": Order(world).findings,
            "grounding:complete": Complete(world).findings,
            "grounding:padding": Padding(world).findings,
            "grounding:intent": Intent(world).findings,
            "grounding:citations": Citations(world).findings,
        }

    @contextmanager
    def variants_of(self, analysis: Analysis) -> Iterator[None]:
        """For analyses that share steps with this one, run one at a time. Each is read once, and checked every time."""
        self._read = Account(analysis, self.world).steps
        try:
            yield
        finally:
            self._read = []

    def run(self, analysis: Analysis, hide: Callable[[str], str] = str) -> Grounded:
        """`hide` takes secrets out of the recorded text that a finding quotes."""
        account, claims = Account(analysis, self.world, self._read), Claims()
        worst: dict[str, Finding] = {}
        for name, verdict in self._verifier.verdicts(account):
            if verdict is None:
                claims.verified += 1
                continue
            _note(worst, name, [verdict])
            if not verdict.sure:
                claims.unchecked.append(shortened(hide(verdict.text)))
        for name, findings in self._story.items():
            _note(worst, name, findings(account))
        return Grounded([_check(name, worst.get(name), hide) for name in GROUNDING_CHECKS], claims)


def _note(worst: dict[str, Finding], name: str, findings: Iterable[Finding]) -> None:
    """Keeps a check's first sure finding, or else its first."""
    for finding in findings:
        if name not in worst or finding.sure > worst[name].sure:
            worst[name] = finding
        if finding.sure:
            return


def _check(name: str, finding: Finding | None, hide: Callable[[str], str]) -> Check:
    if finding is None:
        return Check(name, "held", True, GROUNDING_CHECKS[name], "nothing against it")
    status: Status = "failed" if finding.sure else "undecided"
    return Check(name, status, True, GROUNDING_CHECKS[name], shortened(hide(finding.text)))
