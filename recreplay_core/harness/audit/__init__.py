"""Mutation testing for rubrics: damages a passing analysis of each scenario, and sees what still passes."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from recreplay_core.analysis import Analysis
from recreplay_core.errors import EvaluationError, InputError, RecreplayError, worst_exit_code
from recreplay_core.harness.audit.advice import advice
from recreplay_core.harness.audit.damage import damaged
from recreplay_core.harness.audit.flaws import flaws
from recreplay_core.harness.audit.judging import JudgeAudit, Judged
from recreplay_core.harness.audit.original import Original
from recreplay_core.harness.audit.structure import KEYWORD_BLOB
from recreplay_core.harness.run.trials import replayed_analysis
from recreplay_core.harness.scenario import Prepared, load_scenario, prepare
from recreplay_core.harness.suite import Suite, load_suite
from recreplay_core.llm import ModelError
from recreplay_core.scoring import Score

TARGET = 0.95


class Survivor(NamedTuple):
    damage: str
    advice: str
    """The rubric line that would catch it. Empty if there is none."""


@dataclass
class ScenarioAudit:
    id: str
    tried: int = 0
    survivors: list[Survivor] = field(default_factory=list)
    flaws: list[str] = field(default_factory=list)
    skipped: str = ""
    error: RecreplayError | None = None
    judged: Judged | None = None


@dataclass
class Audit:
    scenarios: list[ScenarioAudit]

    @property
    def tried(self) -> int:
        return sum(scenario.tried for scenario in self.scenarios)

    @property
    def caught(self) -> int:
        return self.tried - sum(len(scenario.survivors) for scenario in self.scenarios)

    @property
    def exit_code(self) -> int:
        if errors := [scenario.error.exit_code for scenario in self.scenarios if scenario.error]:
            return worst_exit_code(errors)
        return int(self.caught < TARGET * self.tried) if self.tried else InputError.exit_code


def audit_suite(
    folder: Path,
    profiles: Collection[str] = (),
    only: Collection[str] = (),
    *,
    judge: bool = False,
    max_cost: float | None = None,
) -> Iterator[ScenarioAudit]:
    suite = load_suite(folder)
    chosen = list(suite.choose_profiles(profiles))
    judging = JudgeAudit(suite, max_cost) if judge else None
    for id in suite.choose_scenarios(only):
        try:
            yield _audit_scenario(suite, chosen, prepare(load_scenario(suite.scenarios[id]), suite.masking), judging)
        except RecreplayError as error:
            yield ScenarioAudit(id, error=error)
            if isinstance(error, ModelError):
                # The judge would fail in the same way on every scenario that follows.
                return


def audit_analysis(prepared: Prepared, right: Analysis, scores: dict[str, Score] | None = None) -> ScenarioAudit:
    """`scores` is filled with the score of each damaged analysis, by the damage's name."""
    scorer = prepared.scorer
    audit = ScenarioAudit(prepared.scenario.id)
    with scorer.grounding.variants_of(right):
        for name, wrong in damaged(Original(right, scorer.grounding.world, scorer.rubric)):
            audit.tried += 1
            if (score := scorer.score(wrong)).passed:
                # A blob would hold any keyword that was added.
                line = "" if name == KEYWORD_BLOB else advice(scorer, right, score.analysis)
                audit.survivors.append(Survivor(name, line))
            if scores is not None:
                scores[name] = score
    return audit


def _audit_scenario(suite: Suite, profiles: list[str], prepared: Prepared, judging: JudgeAudit | None) -> ScenarioAudit:
    scenario = prepared.scenario
    if scenario.draft:
        audit = ScenarioAudit(scenario.id, skipped="it is a draft")
    elif passing := _passing_score(suite, profiles, prepared):
        profile, right = passing
        scores: dict[str, Score] = {}
        audit = audit_analysis(prepared, right.analysis, scores if judging else None)
        audit.judged = judging.measure(profile, prepared.scorer, right, scores) if judging else None
    else:
        audit = ScenarioAudit(scenario.id, skipped="no profile passes it, so there is no right analysis to damage")
    audit.flaws = list(flaws(prepared.scorer))
    return audit


def _passing_score(suite: Suite, profiles: list[str], prepared: Prepared) -> tuple[str, Score] | None:
    """The first profile that passes the scenario, with its score."""
    unanswered: EvaluationError | None = None
    for profile in profiles:
        try:
            if (score := prepared.scorer.score(replayed_analysis(suite, profile, prepared))).passed:
                return profile, score
        except EvaluationError as error:
            unanswered = error
    if unanswered:
        raise unanswered
    return None
