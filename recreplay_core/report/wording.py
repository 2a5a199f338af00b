"""The sentences that all reports share, so that no two can disagree."""

from collections import Counter
from difflib import SequenceMatcher
from functools import reduce
from operator import add
from typing import get_args

from recreplay_core.analysis import Analysis
from recreplay_core.harness.options import eval_command
from recreplay_core.harness.results import (
    SKIPPED,
    AnswerUsed,
    Outcome,
    ProfileResult,
    Results,
    Status,
    Trial,
    mean_score,
)
from recreplay_core.harness.statistics import PairedTest
from recreplay_core.scoring import Check
from recreplay_core.text import one_line, plural

STATUSES: tuple[Status, ...] = get_args(Status)
_HEADLINES = {0: "Passed", 1: "Failed", 2: "Failed: bad input", 3: "Failed: not everything could be evaluated"}
_LET_THROUGH: tuple[Status, ...] = ("accepted failure", "unreliable")
_ACCEPTABLE = {"regressed", "changed", "removed"}
_FEW_SCENARIOS = 30
_STEP_TEXT = 200


def headline(results: Results) -> str:
    words = "Nothing was scored" if _scored_nothing(results) else _HEADLINES[results.exit_code]
    counts = sum((profile.counts for profile in results.profiles), Counter[Status]())
    if results.passed and (let_through := [_counted(counts[one], one) for one in _LET_THROUGH if counts[one]]):
        words += f", with {' and '.join(let_through)}"
    if shard := results.shard:
        return f"{words} (shard {shard.index}/{shard.count}; `recreplay merge` gives the run's verdict)"
    ran = len(results.scenarios)
    return words if ran == results.suite_size else f"{words} (only {ran:,} of {plural(results.suite_size, 'scenario')})"


def suite_blockers(results: Results) -> list[str]:
    """What blocks the run, other than single scenarios."""
    lines = list(results.problems)
    for profile in results.profiles:
        if profile.test and profile.score_test and profile.dropped:
            what, test = ("pass rate", profile.test) if profile.test.is_drop else ("checks held", profile.score_test)
            causes = " and ".join(profile.causes)
            lines.append(f"{profile.name} regressed as a whole: {what} {_difference(test)} Cause: {causes}.")
        if not profile.counted and not results.shard:
            lines.append(f"{profile.name}: nothing was scored, as every scenario is a draft or an expected failure.")
    return lines


def worst_first(results: Results) -> list[tuple[ProfileResult, Outcome]]:
    pairs = [(profile, outcome) for profile in results.profiles for outcome in profile.outcomes]
    return sorted(pairs, key=lambda pair: (not needs_reading(*pair), STATUSES.index(pair[1].status), not pair[1].notes))


def needs_reading(profile: ProfileResult, outcome: Outcome) -> bool:
    """It blocks, or it is one of the falls that together block."""
    return outcome.blocks or (profile.dropped and outcome.fell)


def totals(profile: ProfileResult) -> str:
    counts = profile.counts
    parts = [f"{counts['passed']:,}/{profile.counted:,} passed"]
    parts += [_counted(counts[status], status) for status in STATUSES if counts[status] and status != "passed"]
    skipped = sum(counts[status] for status in SKIPPED)
    return ", ".join(parts) + (f" ({skipped:,} skipped in the total)" if skipped else "")


def profile_facts(profile: ProfileResult) -> list[str]:
    """How the profile was judged, and where its answers came from."""
    lines = ["Compared with its baseline." if profile.has_baseline else "No baseline, so every scenario must pass."]
    if profile.accepted is not None:
        lines = ["Baseline stored." + (f" Accepted: {', '.join(profile.accepted)}." if profile.accepted else "")]
    if profile.trials > 1:
        lines.append(f"{profile.trials} trials a scenario, of which {profile.min_pass_rate:.0%} must pass.")
        lines += _test_lines(profile)
    answers = [answer for outcome in profile.outcomes for answer in outcome.answers]
    for verb, replayed in (("Replayed", True), ("Fetched", False)):
        if group := [answer for answer in answers if answer.replayed == replayed]:
            lines.append(f"{verb} {_provenance(group)}")
    trials = [trial for outcome in profile.outcomes for trial in outcome.trials]
    if scores := [trial.judgement.score for trial in trials if trial.judgement]:
        lines.append(f"Judge: {sum(scores) / len(scores):.1f} of 5 over {plural(len(scores), 'verdict')}.")
    return lines


def closing_lines(results: Results) -> list[str]:
    lines = [*results.notices, *([f"This run paid for {results.paid}."] if results.paid else [])]
    if names := [
        profile.name for profile in results.profiles if profile.dropped or profile.counts.keys() & _ACCEPTABLE
    ]:
        lines.append(f"If the changes are meant, run: {eval_command(results.suite, ','.join(names), '--accept')}")
    return lines


def against_title(results: Results) -> str:
    if results.loosened:
        return f"This branch changed the gate since {results.against}"
    return f"This branch accepted, removed, waived and loosened nothing since {results.against}"


def score_cell(outcome: Outcome) -> str:
    if len(outcome.trials) > 1:
        return f"{outcome.passes}/{len(outcome.trials)} trials"
    if not outcome.trials:
        return ""
    scored = [check for check in outcome.trials[0].checks if not check.veto and check.status != "waived"]
    return f"{sum(check.status == 'held' for check in scored)}/{len(scored)} checks"


def remark(outcome: Outcome) -> str:
    """The one thing to say of it in a table."""
    trial = worst_trial(outcome)
    checks = trial.checks if trial else []
    failed = ", ".join(check.name for check in checks if check.failed)
    waived = [explain(check) for check in checks if check.status == "waived"]
    judged = [f"Judge: {trial.judgement.score} of 5."] if trial and trial.judgement else []
    missed = [f"Missed {failed}."] * bool(failed and outcome.status != "regressed")
    return one_line(" ".join([*outcome.reasons, *outcome.notes, *missed, *judged, "; ".join(waived)]))


def worst_trial(outcome: Outcome) -> Trial | None:
    return min(outcome.trials, key=lambda trial: (trial.passed, trial.fraction), default=None)


def details(outcome: Outcome) -> list[str]:
    """Why it has its status, and each failed check."""
    lines = [*outcome.reasons, *outcome.notes]
    if (before := outcome.baseline) and outcome.fell and len(outcome.trials) > 1:
        held = f"{mean_score(before.trials):.0%} to {mean_score(outcome.trials):.0%}"
        lines.append(f"Trials passed: {before.passes} to {outcome.passes}. Checks held: {held}.")
    if outcome.causes:
        lines.append(f"Cause: {' and '.join(outcome.causes)}.")
    if trial := worst_trial(outcome):
        lines += [explain(check) for check in trial.checks if check.status in ("failed", "waived")]
        if verdict := trial.judgement:
            lines.append(f"Judge: {verdict.score} of 5. {verdict.explanation}")
            lines += [f"Missing: {step}" for step in verdict.missing] + [
                f"Invented: {step}" for step in verdict.invented
            ]
    return list(map(one_line, lines))


def explain(check: Check) -> str:
    if check.status == "waived":
        return one_line(f"{check.name} is waived: {check.reason}")
    return one_line(f"{check.name}{' (veto)' if check.veto else ''}: expected {check.expected}; found: {check.found}")


def steps_diff(outcome: Outcome) -> list[str]:
    """The intent and steps, marked "-" if only the baseline has them and "+" if only this run does."""
    if not (trial := worst_trial(outcome)):
        return []
    after = _outline(trial.analysis)
    best = max(outcome.baseline.trials, key=lambda trial: (trial.passed, trial.fraction)) if outcome.baseline else None
    before = _outline(best.analysis) if best else after
    lines = []
    for kind, old, old_end, new, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if kind != "equal":
            lines += [f"- {one_line(line, _STEP_TEXT)}" for line in before[old:old_end]]
        lines += [f"{' ' if kind == 'equal' else '+'} {one_line(line, _STEP_TEXT)}" for line in after[new:new_end]]
    return lines


def _outline(analysis: Analysis) -> list[str]:
    # No line starts with recorded text, which a CI runner could take for a command.
    steps = [
        f"• {step.title}" + f" (×{step.repeats})" * (step.repeats > 1) + f" | {step.detail}" * bool(step.detail)
        for step in analysis.steps
    ]
    return [f"Intent: {analysis.intent or '(none)'}", *steps, *(f"Asks: {question}" for question in analysis.questions)]


def _scored_nothing(results: Results) -> bool:
    return not results.shard and not any(profile.counted for profile in results.profiles)


def _counted(count: int, status: Status) -> str:
    is_noun = status == "error" or status == "draft" or status.endswith("failure")
    return plural(count, status) if is_noun else f"{count:,} {status}"


def _difference(test: PairedTest) -> str:
    interval = f"95% interval {test.low * 100:+.1f} to {test.high * 100:+.1f}"
    return (
        f"{test.before:.1%} to {test.after:.1%} over {plural(test.scenarios, 'scenario')}, "
        f"{test.difference * 100:+.1f} points ({interval}; one-sided p = {test.p:.3f})."
    )


def _test_lines(profile: ProfileResult) -> list[str]:
    if not (test := profile.test):
        untested = "The pass rate as a whole was not tested: that takes a whole run, and two scenarios in the baseline."
        return [untested] * profile.has_baseline
    lines = [f"Against the baseline: pass rate {_difference(test)}"]
    if test.scenarios < _FEW_SCENARIOS:
        reach = f"only a drop of about {test.detectable * 100:.0f} points or more" if test.detectable else "no drop"
        lines.append(f"With so few scenarios, that test reliably detects {reach}.")
    return lines


def _provenance(answers: list[AnswerUsed]) -> str:
    models = Counter(answer.model for answer in answers)
    days = sorted({answer.recorded_at[:10] for answer in answers})
    when = f"on {days[0]}" if len(days) == 1 else f"from {days[0]} to {days[-1]}"
    usage = reduce(add, (answer.usage for answer in answers))
    took = f" ({usage})" if usage.calls else ""
    return f"{plural(len(answers), 'answer')} of {', '.join(models)}, recorded {when}{took}."
