"""Describes and scores one scenario under each profile. Whatever goes wrong stays with that scenario."""

import shutil
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from recreplay_core.analysis import Analysis
from recreplay_core.describe.base import Describer
from recreplay_core.describe.describers import make_describer
from recreplay_core.errors import EvaluationError, InputError, RecreplayError
from recreplay_core.files import write_atomically
from recreplay_core.harness.baseline import baseline_files, read_accepted
from recreplay_core.harness.fingerprint import fixture_digest, gate_settings, rubric_digest
from recreplay_core.harness.options import RunOptions
from recreplay_core.harness.playback import Playback
from recreplay_core.harness.results import Fingerprint, Outcome, ScenarioView, Trial
from recreplay_core.harness.scenario import Prepared, load_scenario, prepare
from recreplay_core.harness.skill_checks import SkillChecker
from recreplay_core.harness.suite import SUITE_FILE, Profile, Suite
from recreplay_core.harness.view import view_of
from recreplay_core.llm import LiveModel
from recreplay_core.llm.exchange import digest
from recreplay_core.recording import write_recording
from recreplay_core.scoring import Check, Status
from recreplay_core.scoring.judge import Judge, Verdict
from recreplay_core.text import printable

Evaluated = tuple[ScenarioView, dict[str, Outcome]]


class Evaluator:
    """Safe to share between threads that work on different scenarios."""

    def __init__(self, suite: Suite, profiles: dict[str, Profile], options: RunOptions) -> None:
        self.suite, self.profiles, self.options = suite, profiles, options
        self.live = LiveModel(max_cost=options.max_cost, concurrency=self.concurrency)
        self.baselines = {name: baseline_files(suite, name) for name in profiles}
        self._describers: dict[str, Describer] = {}
        self._skill_checkers: dict[str, SkillChecker] = {}
        for name, profile in profiles.items():
            self._set_up(name, profile)
        self._judges = {name: Judge(one.judge) for name, one in profiles.items() if self.is_judged(one)}
        self._stopped = False
        self.playbacks: dict[tuple[str, str], Playback] = {}
        """By profile and scenario. Kept only while recording, to prune with."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped = True
        for describer in self._describers.values():
            describer.close()

    def is_judged(self, profile: Profile) -> bool:
        # A minimum is part of the gate, so leaving out --judge must not switch it off.
        return self.options.judge or profile.judge.minimum is not None

    @property
    def concurrency(self) -> int:
        """How many scenarios may wait on a model or a program at once. 1 if none will."""
        return min((profile.concurrency for profile in self.profiles.values() if self.is_live(profile)), default=1)

    def is_live(self, profile: Profile) -> bool:
        if self.options.is_recording:
            return profile.kind != "rules" or self.is_judged(profile)
        return profile.kind == "outside" and not profile.sources

    def evaluate(self, id: str) -> Evaluated:
        outcomes = {name: Outcome(id) for name in self.profiles}
        with _failing(*outcomes.values()):
            prepared = prepare(load_scenario(self.suite.scenarios[id]), self.suite.masking)
            self._check_profile_names(prepared)
            view, fixture = view_of(prepared), fixture_digest(prepared.scenario, self.suite.masking)
            for name, outcome in outcomes.items():
                began = time.perf_counter()
                with _failing(outcome):
                    self._fill(outcome, name, prepared, fixture)
                outcome.error = prepared.scorer.conceal(outcome.error)
                outcome.seconds = round(time.perf_counter() - began, 3)
            return view, outcomes
        return ScenarioView(), outcomes

    def _set_up(self, name: str, profile: Profile) -> None:
        try:
            self._describers[name] = make_describer(profile, self.suite.folder, self.live)
            if profile.checks_skills:
                self._skill_checkers[name] = SkillChecker(profile, self.suite.folder)
        except InputError as error:
            raise InputError(f"{self.suite.folder / SUITE_FILE}: [profiles.{name}]: {error}") from None

    def _check_profile_names(self, prepared: Prepared) -> None:
        scenario = prepared.scenario
        if isinstance(reasons := scenario.expected_failure, dict) and (unknown := reasons.keys() - self.suite.profiles):
            known = ", ".join(self.suite.profiles)
            raise InputError(
                f'{scenario.path}: expected_failure names no profile "{min(unknown)}". Choose from: {known}.'
            )

    def _fill(self, outcome: Outcome, name: str, prepared: Prepared, fixture: str) -> None:
        scenario, profile = prepared.scenario, self.profiles[name]
        outcome.draft = scenario.draft
        outcome.expected_failure = prepared.scorer.conceal(scenario.failure_expected_of(name))
        self._read_baseline(outcome, name)
        playback = Playback(self.suite, name, scenario.id, self.options)
        outcome.answers = playback.used
        if self.options.is_recording:
            self.playbacks[name, scenario.id] = playback
        if self.options.keep:
            shutil.rmtree(self.options.keep / name / scenario.id, ignore_errors=True)
        outcome.trials = [self._trial(name, prepared, playback, number) for number in range(1, profile.trials + 1)]
        describer = digest([profile.describer, sorted(playback.describer_parts.items())])
        rubric = rubric_digest(scenario, name, profile)
        outcome.fingerprint = Fingerprint(describer, rubric, fixture, gate_settings(profile))

    def _read_baseline(self, outcome: Outcome, name: str) -> None:
        if path := self.baselines[name].get(outcome.id):
            try:
                outcome.baseline = read_accepted(self.suite, name, path)
            except InputError:
                # Accepting is how a damaged file is mended.
                if not self.options.accept:
                    raise

    def _trial(self, name: str, prepared: Prepared, playback: Playback, number: int) -> Trial:
        if self._stopped:
            raise EvaluationError("the run was stopped.")
        keep = self._kept_folder(name, prepared, number)
        with playback.attempt(number) as tape:
            analysis = self._describers[name].describe(prepared.recording, tape, keep)
        score = prepared.scorer.score(analysis)
        trial = Trial(score.passed, score.fraction, score.checks, score.analysis)
        if keep:
            write_atomically(keep / "analysis.json", score.analysis.to_json(indent=2) + "\n")
        if checker := self._skill_checkers.get(name):
            with playback.attempt(number) as tape:
                _add_vetoes(trial, checker.check(prepared, lambda request: tape(request, self.live)))
        if judge := self._judges.get(name):
            with playback.attempt(number) as tape:
                verdict = judge.grade(prepared.scorer.truth, score.analysis, lambda request: tape(request, self.live))
            _add_verdict(trial, verdict, self.profiles[name])
        return trial

    def _kept_folder(self, name: str, prepared: Prepared, number: int) -> Path | None:
        if not self.options.keep:
            return None
        folder = self.options.keep / name / prepared.scenario.id / f"trial-{number}"
        write_recording(prepared.recording, folder / "recording")
        return folder


def replayed_analysis(suite: Suite, profile: str, prepared: Prepared) -> Analysis:
    """The profile's first trial of a scenario, as `eval` would get it."""
    playback = Playback(suite, profile, prepared.scenario.id, RunOptions())
    with (
        make_describer(suite.choose_profiles([profile])[profile], suite.folder) as describer,
        playback.attempt(1) as tape,
    ):
        return describer.describe(prepared.recording, tape)


def _add_verdict(trial: Trial, verdict: Verdict, profile: Profile) -> None:
    trial.judgement = verdict
    if (minimum := profile.judge.minimum) is not None:
        status: Status = "held" if profile.judge.accepts(verdict) else "failed"
        _add_vetoes(
            trial, [Check("judge", status, True, f"faithfulness of {minimum} or more", f"{verdict.score} of 5")]
        )


def _add_vetoes(trial: Trial, checks: list[Check]) -> None:
    trial.checks += checks
    trial.passed = trial.passed and not any(check.failed for check in checks)


@contextmanager
def _failing(*outcomes: Outcome) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # A fault of ours is reported by its type alone, because its message could quote unmasked text.
        place = traceback.extract_tb(error.__traceback__)[-1]
        fault = f"recreplay failed with {type(error).__name__} at {Path(place.filename).name}:{place.lineno}."
        known = error if isinstance(error, RecreplayError) else EvaluationError(f"{fault} Please report it.")
        for outcome in outcomes:
            outcome.error, outcome.error_code = printable(str(known)), known.exit_code
