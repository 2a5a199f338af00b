"""Decides what blocks. It reads only results, so merged shards are judged exactly as one run is."""

from recreplay_core.harness.results import (
    Accepted,
    Outcome,
    ProfileResult,
    Results,
    Status,
    mean_score,
    pass_rate,
    worst_exit_code,
)
from recreplay_core.harness.statistics import paired_test
from recreplay_core.text import plural

_CAUSES = {
    "describer": "the describer",
    "rubric": "the rubric",
    "fixture": "the fixture",
    "gate": "the profile's gate settings",
}
_SECRET_CHECKS = ("secrets", "skill:secrets")
Ruling = tuple[Status, list[str]]


def gate(results: Results) -> None:
    """Sets every status, and the exit code."""
    codes = {2} if results.problems else set()
    for profile in results.profiles:
        for outcome in profile.outcomes:
            judge_outcome(outcome, profile)
            codes.add(outcome.exit_code)
        # Testing each shard as well as the whole would multiply the false alarms.
        if not results.shard:
            _test_as_a_whole(profile)
            codes.add(2 if not profile.counted else int(profile.dropped))
    results.exit_code = worst_exit_code(codes)


def judge_outcome(outcome: Outcome, profile: ProfileResult) -> None:
    outcome.status, outcome.reasons = _ruling(outcome, profile)
    before = outcome.baseline if outcome.trials else None
    outcome.causes = _causes(outcome, before) if before and outcome.status in ("regressed", "changed") else []
    outcome.notes = _notes(outcome, before) if before else []
    if outcome.status == "passed" and outcome.passes <= len(outcome.trials) / 2:
        outcome.notes.insert(0, f"It passed only {outcome.passes} of {len(outcome.trials)} trials.")


def _test_as_a_whole(profile: ProfileResult) -> None:
    counted = [one for one in profile.outcomes if profile.trials > 1 and not (one.draft or one.expected_failure)]
    pairs = [(outcome.baseline, outcome) for outcome in counted if outcome.baseline and outcome.trials]
    profile.test, profile.score_test = (
        paired_test([mean(old.trials) for old, _ in pairs], [mean(new.trials) for _, new in pairs], profile.trials)
        for mean in (pass_rate, mean_score)
    )
    fallen = [(before, outcome) for before, outcome in pairs if profile.dropped and outcome.fell]
    for before, outcome in fallen:
        outcome.causes = _causes(outcome, before)
    profile.causes = list(dict.fromkeys(cause for _, outcome in fallen for cause in outcome.causes))


def _ruling(outcome: Outcome, profile: ProfileResult) -> Ruling:
    before = outcome.baseline
    if outcome.error_code:
        return "error", [outcome.error]
    if not outcome.trials:
        return "removed", ["It is in the baseline, but no longer in the suite."]
    if outcome.expected_failure and not outcome.draft and outcome.passes == len(outcome.trials):
        return "unexpected pass", ["It passes, but is marked as an expected failure. Remove expected_failure."]
    if before and (worse := _regressions(outcome, before, profile)):
        return "regressed", worse
    if before and (changes := _rule_changes(outcome, before)):
        return "changed", changes
    if outcome.draft:
        return "draft", ["A draft is not counted. Review it, then remove draft = true."]
    if outcome.expected_failure:
        return "expected failure", [outcome.expected_failure]
    if _passes_enough(outcome.passes, len(outcome.trials), profile) and not _leaks(outcome):
        return "passed", []
    return _failure(outcome, profile)


def _failure(outcome: Outcome, profile: ProfileResult) -> Ruling:
    before = outcome.baseline
    reasons = [f"It passed {outcome.passes} of {plural(len(outcome.trials), 'trial')}."] * (profile.trials > 1)
    if not before:
        reasons += ["A secret is in an analysis, which no pass rate makes up for."] * (
            _leaks(outcome) and bool(reasons)
        )
        return "failed", reasons + ["It is new, and a new scenario must pass."] * profile.has_baseline
    if before.passes < len(before.trials) and _passes_enough(before.passes, len(before.trials), profile):
        odds = f"The baseline passed only {before.passes} of {len(before.trials)}, so this alone may be chance."
        return "unreliable", [*reasons, odds]
    return "accepted failure", reasons


def _passes_enough(passes: int, trials: int, profile: ProfileResult) -> bool:
    return passes / trials >= profile.min_pass_rate


def _leaks(outcome: Outcome) -> bool:
    return any(check.name in _SECRET_CHECKS and check.failed for trial in outcome.trials for check in trial.checks)


def _regressions(outcome: Outcome, before: Accepted, profile: ProfileResult) -> list[str]:
    if len(outcome.trials) == len(before.trials) == 1:
        return _checks_lost(outcome, before)
    reasons = []
    if before.passes == len(before.trials) and not _passes_enough(outcome.passes, len(outcome.trials), profile):
        reasons.append(f"It passed every baseline trial, and now passes {outcome.passes} of {len(outcome.trials)}.")
    if _leaks(outcome) and all(
        trial.checks.get(name) != "failed" for trial in before.trials for name in _SECRET_CHECKS
    ):
        reasons.append("A secret is in an analysis, and none was in the baseline's.")
    return reasons


def _checks_lost(outcome: Outcome, before: Accepted) -> list[str]:
    (now,), (then,) = outcome.trials, before.trials
    # Under a new rubric, a check that the baseline never had has lost nothing.
    absent = "held" if outcome.fingerprint.rubric == before.fingerprint.rubric else "failed"
    lost = [c.name for c in now.checks if c.failed and then.checks.get(c.name, absent) not in ("failed", "waived")]
    if lost:
        return [f"{plural(len(lost), 'check')} newly failed: {', '.join(lost)}."]
    return ["It passed in the baseline and now fails."] if then.passed and not now.passed else []


def _rule_changes(outcome: Outcome, before: Accepted) -> list[str]:
    now, then = outcome.fingerprint, before.fingerprint
    reasons = []
    if now.rubric != then.rubric:
        what = "It became a draft" if outcome.draft else "Its rubric, waivers or expected_failure changed"
        reasons.append(f"{what} since the baseline.")
    if now.gate != then.gate:
        reasons.append(f"The profile's gate settings changed from “{then.gate}” to “{now.gate}”.")
    return reasons


def _causes(outcome: Outcome, before: Accepted) -> list[str]:
    now, then = outcome.fingerprint, before.fingerprint
    causes = [cause for part, cause in _CAUSES.items() if getattr(now, part) != getattr(then, part)]
    if now.recreplay != then.recreplay:
        causes.append(f"a new recreplay version ({then.recreplay} to {now.recreplay})")
    # Nothing that has a digest changed, so it was the describer's code or its model.
    return causes or [_CAUSES["describer"]]


def _notes(outcome: Outcome, before: Accepted) -> list[str]:
    now: dict[str, set[str]] = {}
    for trial in outcome.trials:
        for check in trial.checks:
            now.setdefault(check.name, set()).add(check.status)

    def always(old: str, new: str) -> str:
        names = [name for name, statuses in now.items() if statuses == {new}]
        return ", ".join(name for name in names if all(trial.checks.get(name) == old for trial in before.trials))

    notes = []
    if outcome.status != "regressed" and (lost := always("held", "failed")):
        notes.append(f"Held in every baseline trial, and now in none: {lost}.")
    if undecided := always("held", "undecided"):
        notes.append(f"Held in the baseline, and can no longer be decided: {undecided}.")
    if not outcome.blocks and outcome.fingerprint.fixture != before.fingerprint.fixture:
        notes.append("Its fixture changed since the baseline.")
    if not outcome.blocks and (gained := always("failed", "held")):
        notes.append(f"Better than the baseline: {gained}. Accept it to protect that.")
    return notes
