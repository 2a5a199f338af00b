"""Checks of an analysis against the recording itself. Each is a veto, and needs nothing from the rubric."""

from collections.abc import Callable
from typing import Protocol

from recreplay_core.analysis import Analysis
from recreplay_core.recording import Recording
from recreplay_core.scoring.checks import Check, Status
from recreplay_core.scoring.grounding.account import Account
from recreplay_core.scoring.grounding.actions import Actions
from recreplay_core.scoring.grounding.citations import Citations
from recreplay_core.scoring.grounding.complete import Complete
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.fields import Fields
from recreplay_core.scoring.grounding.findings import Findings, shortened
from recreplay_core.scoring.grounding.intent import Intent
from recreplay_core.scoring.grounding.order import Order
from recreplay_core.scoring.grounding.padding import Padding
from recreplay_core.scoring.grounding.values import Values


class GroundingCheck(Protocol):
    expected: str

    def __init__(self, evidence: Evidence) -> None: ...

    def findings(self, account: Account) -> Findings: ...


GROUNDING_CHECKS: dict[str, type[GroundingCheck]] = {
    "grounding:values": Values,
    "grounding:fields": Fields,
    "grounding:actions": Actions,
    "grounding:order": Order,
    "grounding:complete": Complete,
    "grounding:padding": Padding,
    "grounding:intent": Intent,
    "grounding:citations": Citations,
}


class Grounding:
    def __init__(self, recording: Recording) -> None:
        self.evidence = Evidence(recording)
        self._checks = {name: check(self.evidence) for name, check in GROUNDING_CHECKS.items()}

    def run(self, analysis: Analysis, hide: Callable[[str], str] = str) -> list[Check]:
        """`hide` takes secrets out of the recorded text that a finding quotes."""
        account = Account(analysis, self.evidence)
        checks = []
        for name, check in self._checks.items():
            status, found = _verdict(check.findings(account))
            found = shortened(hide(found)) if found else "nothing against it"
            checks.append(Check(name, status, True, check.expected, found))
        return checks


def _verdict(findings: Findings) -> tuple[Status, str]:
    doubt = ""
    for finding in findings:
        if finding.sure:
            return "failed", finding.text
        doubt = doubt or finding.text
    return ("undecided" if doubt else "held"), doubt
