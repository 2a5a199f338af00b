"""Baselines: the accepted result of each scenario, in `baselines/<profile>/<id>.json`."""

from contextlib import suppress
from pathlib import Path

from recreplay_core.errors import InputError
from recreplay_core.harness.options import eval_command
from recreplay_core.harness.results import Accepted, AcceptedTrial, Outcome, ProfileResult, Trial
from recreplay_core.harness.suite import BASELINES, Suite
from recreplay_core.stored import decode, discard, restore, store, stored_files, stored_path

VERSION = 1


def baseline_files(suite: Suite, profile: str) -> dict[str, Path]:
    return stored_files(suite.folder / BASELINES / profile)


def read_accepted(suite: Suite, profile: str, path: Path) -> Accepted:
    remedy = f"Restore it, or store it anew with: {eval_command(str(suite.folder), profile, '--accept')}"
    accepted = restore(path, Accepted, VERSION, remedy)
    if not accepted.trials:
        raise InputError(f"{path}: holds no trial. {remedy}")
    return accepted


def decode_accepted(text: str, where: str) -> Accepted:
    return decode(text, where, Accepted, VERSION, "Restore it.")


def orphaned_profiles(suite: Suite) -> list[str]:
    """Those that have a baseline but are no longer in suite.toml."""
    names = sorted(path.name for path in (suite.folder / BASELINES).glob("*") if path.is_dir())
    return [name for name in names if name not in suite.profiles and baseline_files(suite, name)]


def accept(suite: Suite, profile: ProfileResult) -> None:
    """Stores the profile's results as the baseline of what ran, and makes them compare with it."""
    profile.accepted = [_accepted_line(outcome) for outcome in profile.outcomes if _is_let_through(outcome)]
    _store_profile(suite.folder / BASELINES / profile.name, profile)
    profile.outcomes = [outcome for outcome in profile.outcomes if outcome.trials or outcome.draft]
    profile.has_baseline = True


def passes_elsewhere(suite: Suite, profile: ProfileResult) -> bool:
    """Whether a scenario that the run left out passes in the baseline."""
    left_out = suite.scenarios.keys() - {outcome.id for outcome in profile.outcomes}
    for id, path in baseline_files(suite, profile.name).items():
        with suppress(InputError):
            if id in left_out and profile.is_passed_by(read_accepted(suite, profile.name, path).trials):
                return True
    return False


def as_accepted(outcome: Outcome) -> Accepted:
    trials = list(map(_accepted_trial, outcome.trials))
    return Accepted(VERSION, bool(outcome.expected_failure), outcome.fingerprint, trials)


def _accepted_trial(trial: Trial) -> AcceptedTrial:
    checks: dict[str, str] = {check.name: check.status for check in trial.checks}
    verified = trial.claims.verified if trial.claims else None
    return AcceptedTrial(trial.passed, round(trial.fraction, 4), checks, trial.analysis, verified, trial.unchecked)


def _store_profile(folder: Path, profile: ProfileResult) -> None:
    # Removals go first: where file names ignore case, a renamed scenario's old file is also its new one.
    for outcome in sorted(profile.outcomes, key=lambda outcome: bool(outcome.trials)):
        path = stored_path(folder, outcome.id)
        outcome.baseline = as_accepted(outcome) if outcome.trials and not outcome.draft else None
        outcome.further_trials = []
        if outcome.baseline:
            store(path, outcome.baseline)
        else:
            discard(path)


def _is_let_through(outcome: Outcome) -> bool:
    return outcome.blocks and outcome.status != "unexpected pass"


def _accepted_line(outcome: Outcome) -> str:
    return f"{outcome.id} ({outcome.status})"
