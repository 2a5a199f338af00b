"""The status of one scenario, as far as its own trials decide it."""

from recreplay_core.harness.gate.collapses import Collapse
from recreplay_core.harness.gate.falls import Falls
from recreplay_core.harness.gate.permutation import can_tell_from_chance
from recreplay_core.harness.results import Accepted, Outcome, ProfileResult, Status, mean_unchecked
from recreplay_core.patterns import regex
from recreplay_core.text import plural

_CAUSES = {
    "describer": "the describer",
    "rubric": "the rubric",
    "fixture": "the fixture",
    "gate": "the profile's gate settings",
}
_SECRET_CHECKS = ("secrets", "skill:secrets")
_MOST_CHECKS_NAMED = 6
_TRIALS_TO_COMPARE = 20
# Release 0.1.0 wrote its default into baselines. Today's default is stricter, so it needs no review.
_EARLIER_DEFAULT = regex(r", min_pass_rate = 0\.2(?!\d)")
Ruling = tuple[Status, list[str]]


def judge_outcome(outcome: Outcome, profile: ProfileResult) -> None:
    before = outcome.baseline if outcome.is_scored else None
    falls = Falls(outcome, before) if before else None
    outcome.status, outcome.reasons = _ruling(outcome, profile, falls)
    outcome.causes = _causes(outcome, before) if before and outcome.status in ("regressed", "changed") else []
    outcome.notes = _notes(outcome, before, falls) if before and falls else []
    outcome.fall = falls.depth if falls else 0


def mark_as_fallen(outcome: Outcome, before: Accepted, falls: Falls) -> None:
    """For one of the falls that together are more than chance. Its other reasons to block still hold."""
    if outcome.status != "regressed":
        outcome.reasons = [*_what_fell(falls), *(outcome.reasons if outcome.blocks else [])]
    outcome.status, outcome.causes = "regressed", _causes(outcome, before)
    outcome.notes = _notes(outcome, before, falls)


def confirm_collapse(collapse: Collapse) -> None:
    mark_as_fallen(collapse.outcome, collapse.before, collapse.falls)
    if further := len(collapse.outcome.further_trials):
        collapse.outcome.reasons.append(f"It did not recover in {plural(further, 'further trial')}.")


def judge_collapse(collapse: Collapse, command: str) -> None:
    """For one that is not confirmed. It never counts as passed. `command`, if any, gets the further trials."""
    outcome, further = collapse.outcome, plural(len(collapse.outcome.further_trials), "further trial")
    fell = _what_fell(collapse.falls)
    outcome.notes = [note for note in outcome.notes if note not in fell]
    outcome.status = "unreliable"
    if collapse.has_recovered:
        why = f"It recovered within {further}, so that may be chance."
    elif not collapse.trials_wanted:
        why = f"It did not recover in {further}. Others in this suite fail as often, so its baseline may be luck."
    elif collapse.is_known_chance:
        why = "The requests are the same, so that is chance or a model that drifted."
    else:
        again = f"Make both runs again with --only {outcome.id} --trials {_TRIALS_TO_COMPARE}."
        remedy = f"Run: {command}" if command else again
        why = f"In a suite of this size, only further trials can tell that from chance. {remedy}"
        if command or collapse.is_total:
            outcome.status, outcome.causes = "undecided", _causes(outcome, collapse.before)
    outcome.reasons = [*fell, why]


def _ruling(outcome: Outcome, profile: ProfileResult, falls: Falls | None) -> Ruling:
    before = outcome.baseline
    if outcome.error_code:
        return "error", [outcome.error]
    if not outcome.trials and not outcome.draft:
        return "removed", ["It is in the baseline, but no longer in the suite."]
    always_passes = outcome.passes == len(outcome.trials)
    if outcome.expected_failure and always_passes and not (outcome.draft or profile.is_reference):
        return "unexpected pass", ["It passes, but is marked as an expected failure. Remove expected_failure."]
    if before and falls and (worse := _regressions(outcome, before, falls)):
        return "regressed", worse
    if before and (changes := _rule_changes(outcome, before)):
        return "changed", changes
    if outcome.draft:
        unrecorded = [] if outcome.trials else ["Its answers are not recorded yet, so it was not run."]
        return "draft", ["A draft is not counted. Review it, then remove draft = true.", *unrecorded]
    if outcome.expected_failure:
        return "expected failure", [outcome.expected_failure]
    if profile.is_passed_by(outcome.trials) and not _leaks(outcome):
        return "passed", []
    return _failure(outcome, profile)


def _failure(outcome: Outcome, profile: ProfileResult) -> Ruling:
    before, trials = outcome.baseline, len(outcome.trials)
    reasons = [f"It passed {outcome.passes} of {trials} trials."] if trials > 1 else []
    if before:
        # With one trial on each side, a fall is a regression and does not get here.
        if not (before.passes or outcome.passes):
            return "accepted failure", reasons
        odds = f"The baseline passed {before.passes} of {len(before.trials)}."
        return ("accepted failure" if _leaks(outcome) else "unreliable"), [*reasons, odds]
    if _leaks(outcome):
        if trials > 1:
            reasons.append("A secret is in an analysis, which no pass rate makes up for.")
    elif profile.is_reference:
        return "not gated", [f"{profile.name} runs only for reference, so this does not block."]
    if profile.has_baseline:
        reasons.append("It is new, and a new scenario must pass.")
    return "failed", reasons


def _leaks(outcome: Outcome) -> bool:
    trials = [*outcome.trials, *outcome.further_trials]
    return any(check.name in _SECRET_CHECKS and check.failed for trial in trials for check in trial.checks)


def _regressions(outcome: Outcome, before: Accepted, falls: Falls) -> list[str]:
    reasons = []
    # With too few trials to tell a break from chance, it is taken for a break.
    if not can_tell_from_chance(len(before.trials), len(outcome.trials)):
        if lost := falls.lost_checks:
            reasons.append(f"{plural(len(lost), 'check')} newly failed: {', '.join(lost)}.")
        elif falls.passes.fall == 1:
            reasons.append("It passed in the baseline and now fails.")
    leaked_before = any(trial.checks.get(name) == "failed" for trial in before.trials for name in _SECRET_CHECKS)
    if _leaks(outcome) and not leaked_before:
        reasons.append("A secret is in an analysis, and none was in the baseline's.")
    return reasons


def _what_fell(falls: Falls) -> list[str]:
    lines = [f"Trials passed fell {falls.passes}."] if falls.passes.fall > 0 else []
    if fallen := [f"{name} {tally}" for name, tally in falls.fallen_checks.items()]:
        rest = len(fallen) - _MOST_CHECKS_NAMED
        more = f", and {rest} more" if rest > 0 else ""
        lines.append(f"Checks that fell: {', '.join(fallen[:_MOST_CHECKS_NAMED])}{more}.")
    return lines


def _rule_changes(outcome: Outcome, before: Accepted) -> list[str]:
    reasons = []
    changed = _changed_parts(outcome, before)
    if "rubric" in changed:
        what = "It became a draft" if outcome.draft else "Its rubric, checks, waivers or expected_failure changed"
        reasons.append(f"{what} since the baseline.")
    if "gate" in changed:
        then, now = before.fingerprint.gate, outcome.fingerprint.gate
        reasons.append(f"The profile's gate settings changed from “{then}” to “{now}”.")
    return reasons


def _changed_parts(outcome: Outcome, before: Accepted) -> list[str]:
    now, then = outcome.fingerprint, before.fingerprint
    parts = [part for part in _CAUSES if getattr(now, part) != getattr(then, part)]
    return [part for part in parts if part != "gate" or now.gate != _EARLIER_DEFAULT.sub("", then.gate)]


def _causes(outcome: Outcome, before: Accepted) -> list[str]:
    causes = [_CAUSES[part] for part in _changed_parts(outcome, before)]
    now, then = outcome.fingerprint.recreplay, before.fingerprint.recreplay
    if now != then:
        causes.append(f"a new recreplay version ({then} to {now})")
    # Nothing that has a digest changed, so it was the describer's code or its model.
    return causes or [_CAUSES["describer"]]


def _notes(outcome: Outcome, before: Accepted, falls: Falls) -> list[str]:
    now: dict[str, set[str]] = {}
    for trial in outcome.trials:
        for check in trial.checks:
            now.setdefault(check.name, set()).add(check.status)

    def always(old: str, new: str) -> str:
        names = [name for name, statuses in now.items() if statuses == {new}]
        return ", ".join(name for name in names if all(trial.checks.get(name) == old for trial in before.trials))

    notes = _what_fell(falls) if outcome.status != "regressed" and falls.is_deep else []
    if undecided := always("held", "undecided"):
        notes.append(f"Held in the baseline, and can no longer be decided: {undecided}.")
    were, are = mean_unchecked(before.trials), mean_unchecked(outcome.trials)
    # Sampled answers differ a little every time, so less than a whole claim a trial is no rise.
    if were is not None and are is not None and round(are - were, 6) >= 1:
        notes.append(f"Unchecked claims rose from {round(were, 1):g} to {round(are, 1):g}.")
    if not outcome.blocks and outcome.fingerprint.fixture != before.fingerprint.fixture:
        notes.append("Its fixture changed since the baseline.")
    if not outcome.blocks and (gained := always("failed", "held")):
        notes.append(f"Better than the baseline: {gained}. Accept it to protect that.")
    return notes
