"""Describes and scores one scenario under each profile. Whatever goes wrong stays with that scenario."""

import shutil
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import Self

from recreplay_core.analysis import Analysis
from recreplay_core.describe.base import Describer, Tape
from recreplay_core.describe.describers import make_describer
from recreplay_core.errors import EvaluationError, InputError, RecreplayError
from recreplay_core.files import home, write_atomically
from recreplay_core.harness.gate.baseline import baseline_files, read_accepted
from recreplay_core.harness.gate.collapses import Collapse, Unproven
from recreplay_core.harness.gate.fingerprint import fixture_digest, gate_settings, rubric_digest
from recreplay_core.harness.options import RunOptions
from recreplay_core.harness.own_checks import CheckLoader
from recreplay_core.harness.playback import NotRecordedError, Playback
from recreplay_core.harness.results import Crash, Fingerprint, Outcome, ScenarioView, Trial
from recreplay_core.harness.run.transcript import Transcript
from recreplay_core.harness.run.view import view_of
from recreplay_core.harness.scenario import Prepared, load_scenario, prepare
from recreplay_core.harness.skill_checks import SkillChecker
from recreplay_core.harness.suite import SUITE_FILE, Profile, Suite
from recreplay_core.llm import LiveModel
from recreplay_core.llm.batch import BatchModel, NotYetAnsweredError
from recreplay_core.llm.exchange import digest
from recreplay_core.recording import write_recording
from recreplay_core.scoring import Check, Status
from recreplay_core.scoring.judge import Judge, Verdict
from recreplay_core.stored import find_spelling
from recreplay_core.text import printable

Attempt = Callable[[], AbstractContextManager[Tape]]
Evaluated = tuple[ScenarioView, dict[str, Outcome]]
_MOST_CRASHES = 2
"""One crash leaves the other trials worth seeing. After a second, the rest would fail alike."""
_SECONDS_TO_TIDY_UP = 1


class Evaluator:
    """Safe to share between threads that work on different scenarios."""

    def __init__(self, suite: Suite, profiles: dict[str, Profile], options: RunOptions) -> None:
        self.suite, self.profiles, self.options = suite, profiles, options
        self.live = self._live_model()
        self.baselines = {name: baseline_files(suite, name) for name in profiles}
        self._describers: dict[str, Describer] = {}
        self._skill_checkers: dict[str, SkillChecker] = {}
        self._judges: dict[str, Judge] = {}
        self._gate_settings: dict[str, str] = {}
        for name, profile in profiles.items():
            self._set_up(name, profile)
        self._checks = CheckLoader(suite.folder, suite.checks)
        try:
            self._checks.load([])
        except InputError as error:
            raise InputError(f"{suite.folder / SUITE_FILE}: {error}") from None
        self._stopped = False
        self._running = 0
        self._activity = threading.Condition()
        self.playbacks: dict[tuple[str, str], Playback] = {}
        """By profile and scenario. Kept only while recording, to prune with and for a batch's rounds."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped = True
        self.live.stop()
        for describer in self._describers.values():
            describer.close()
        # A trial whose program was just killed has files to remove.
        with self._activity:
            self._activity.wait_for(lambda: not self._running, _SECONDS_TO_TIDY_UP)

    @property
    def concurrency(self) -> int:
        """How many scenarios may wait on a model or a program at once. 1 if none will."""
        return min((profile.concurrency for profile in self.profiles.values() if self.is_live(profile)), default=1)

    def is_live(self, profile: Profile) -> bool:
        if self.options.is_recording:
            return profile.kind != "rules" or self.options.judges(profile)
        return profile.kind == "outside" and not profile.sources

    def evaluate(self, id: str) -> Evaluated:
        outcomes = {name: Outcome(id) for name in self.profiles}
        with self._counted_as_running(), _failing(*outcomes.values()):
            prepared = prepare(load_scenario(self.suite.scenarios[id]), self.suite.masking, self._checks)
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

    def run_further_trials(self, name: str, collapse: Collapse | Unproven) -> None:
        """Until the collapse is decided. It stays undecided if their answers are not recorded."""
        outcome = collapse.outcome
        with self._counted_as_running(), _failing(outcome):
            prepared = prepare(load_scenario(self.suite.scenarios[outcome.id]), self.suite.masking, self._checks)
            playback = self._playback(name, prepared)
            playback.used = outcome.answers
            transcript, number, awaited = Transcript(prepared), len(outcome.trials) + len(outcome.further_trials), 0
            while collapse.trials_wanted > awaited:
                number += 1
                try:
                    trial = self._trial(name, prepared, partial(_attempt, playback, transcript, number), None)
                except NotYetAnsweredError:
                    # Every trial's request must get into the same batch.
                    awaited += 1
                    continue
                except NotRecordedError:
                    break
                except RecreplayError as error:
                    raise EvaluationError(prepared.scorer.conceal(str(error))) from None
                outcome.further_trials.append(trial)

    def _playback(self, name: str, prepared: Prepared) -> Playback:
        scenario = prepared.scenario
        return self.playbacks.get((name, scenario.id)) or Playback(self.suite, name, scenario, self.options)

    def _live_model(self) -> LiveModel:
        if not self.options.batch:
            return LiveModel(max_cost=self.options.max_cost, concurrency=self.concurrency)
        journal = home() / "batches" / f"{digest(str(self.suite.folder.resolve()))}.json"
        return BatchModel(journal, self.options.tell, max_cost=self.options.max_cost, concurrency=self.concurrency)

    @contextmanager
    def _counted_as_running(self) -> Iterator[None]:
        with self._activity:
            self._running += 1
        try:
            yield
        finally:
            with self._activity:
                self._running -= 1
                self._activity.notify_all()

    def _set_up(self, name: str, profile: Profile) -> None:
        try:
            self._describers[name] = make_describer(profile, self.suite.folder, self.live)
            if profile.checks_skills:
                self._skill_checkers[name] = SkillChecker(profile, self.suite.folder)
            if self.options.judges(profile):
                self._judges[name] = Judge(profile.judge.served_like(profile), self.suite.folder)
            # Those of suite.toml: --trials changes the run, and not the gate.
            self._gate_settings[name] = gate_settings(self.suite.profiles[name], self.suite.folder)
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
        playback = self._playback(name, prepared)
        playback.rewind()
        outcome.answers = playback.used
        if self.options.is_recording:
            self.playbacks[name, scenario.id] = playback
        transcript = Transcript(prepared)
        errors = self._run_trials(outcome, name, prepared, playback, transcript)
        outcome.requests = transcript.requests
        describer = digest([profile.describer, sorted(playback.describer_parts.items())])
        rubric = rubric_digest(prepared, name, profile)
        outcome.fingerprint = Fingerprint(describer, rubric, fixture, self._gate_settings[name])
        if errors and scenario.draft and all(isinstance(error, NotRecordedError) for error in errors):
            outcome.trials, outcome.crashes, outcome.requests = [], [], {}
        elif errors:
            raise errors[0]

    def _run_trials(
        self, outcome: Outcome, name: str, prepared: Prepared, playback: Playback, transcript: Transcript
    ) -> list[RecreplayError]:
        kept = self.options.keep and find_spelling(self.options.keep / name, outcome.id)
        for earlier in list(kept.glob("trial-[0-9]*")) if kept else ():
            shutil.rmtree(earlier, ignore_errors=True)
        errors: list[RecreplayError] = []
        for number in range(1, self.profiles[name].trials + 1):
            keep = kept and kept / f"trial-{number}"
            try:
                trial = self._trial(name, prepared, partial(_attempt, playback, transcript, number), keep)
            except RecreplayError as error:
                errors.append(error)
                message = prepared.scorer.conceal(printable(str(error)))
                outcome.crashes.append(Crash(number, message, transcript.end_trial(keep)))
                if _ends_the_scenario(errors):
                    break
            else:
                trial.exchanges = transcript.end_trial(keep)
                outcome.trials.append(trial)
        return errors

    def _read_baseline(self, outcome: Outcome, name: str) -> None:
        if path := self.baselines[name].get(outcome.id):
            try:
                outcome.baseline = read_accepted(self.suite, name, path)
            except InputError:
                # Accepting is how a damaged file is mended.
                if not self.options.accept:
                    raise

    def _trial(self, name: str, prepared: Prepared, attempt: Attempt, keep: Path | None) -> Trial:
        if self._stopped:
            raise EvaluationError("the run was stopped.")
        if keep:
            write_recording(prepared.recording, keep / "recording")
        with attempt() as tape:
            analysis = self._describers[name].describe(prepared.recording, tape, keep, prepared.write_native)
        score = prepared.scorer.score(analysis)
        trial = Trial(score.passed, score.fraction, score.checks, score.analysis, claims=score.claims)
        if keep:
            write_atomically(keep / "analysis.json", score.analysis.to_json(indent=2) + "\n")
        if checker := self._skill_checkers.get(name):
            with attempt() as tape:
                _add_vetoes(trial, checker.check(prepared, lambda request: tape(request, self.live)))
        if judge := self._judges.get(name):
            with attempt() as tape:
                verdict = judge.grade_score(prepared.scorer, score, lambda request: tape(request, self.live))
            _add_verdict(trial, verdict, self.profiles[name])
        return trial


def _ends_the_scenario(errors: list[RecreplayError]) -> bool:
    # Every trial's request must get into the same batch.
    crashes = sum(not isinstance(error, NotYetAnsweredError) for error in errors)
    return crashes >= _MOST_CRASHES or isinstance(errors[-1], InputError | NotRecordedError)


@contextmanager
def _attempt(playback: Playback, transcript: Transcript, number: int) -> Iterator[Tape]:
    with playback.attempt(number) as tape:
        yield transcript.listening(tape)


def replayed_analysis(suite: Suite, profile: str, prepared: Prepared) -> Analysis:
    """The profile's first trial of a scenario, as `eval` would get it."""
    playback = Playback(suite, profile, prepared.scenario, RunOptions())
    with (
        make_describer(suite.choose_profiles([profile])[profile], suite.folder) as describer,
        playback.attempt(1) as tape,
    ):
        return describer.describe(prepared.recording, tape, native=prepared.write_native)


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
