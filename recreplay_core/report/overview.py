"""What all reports say of a profile and of the run as a whole."""

from collections import Counter
from typing import get_args

from recreplay_core.harness.gate.permutation import ALPHA, DEEP_CHECK_FALL
from recreplay_core.harness.options import eval_command
from recreplay_core.harness.results import SKIPPED, AnswerUsed, Outcome, ProfileResult, Results, Status
from recreplay_core.report.measures import Measures, answers_by_role, by_tag, total_usage
from recreplay_core.text import one_line, plural

STATUSES: tuple[Status, ...] = get_args(Status)
_HEADLINES = {0: "Passed", 1: "Failed", 2: "Failed: bad input", 3: "Failed: not everything could be evaluated"}
_LET_THROUGH: tuple[Status, ...] = ("accepted failure", "unreliable")
_ACCEPTABLE = {"regressed", "changed", "removed"}
_MOST_TAGS = 30
_MOST_NAMED = 6


def headline(results: Results) -> str:
    words = "Nothing was scored" if _scored_nothing(results) else _HEADLINES[results.exit_code]
    counts = sum((profile.counts for profile in results.profiles), Counter[Status]())
    if results.passed and (let_through := [_counted(counts[one], one) for one in _LET_THROUGH if counts[one]]):
        words += f", with {' and '.join(let_through)}"
    if shard := results.shard:
        return f"{words} (shard {shard.index}/{shard.count}; `recreplay merge` gives the run's verdict)"
    ran = len(results.scenarios)
    return words if ran == results.suite_size else f"{words} (only {ran:,} of {plural(results.suite_size, 'scenario')})"


def tone(results: Results) -> str:
    """A page's colour for the headline. A run that lets a failure through is not green."""
    if not results.passed:
        return "bad"
    return "warn" if any(profile.counts.keys() & _LET_THROUGH for profile in results.profiles) else "good"


def suite_blockers(results: Results) -> list[str]:
    """What blocks the run, other than single scenarios."""
    lines = list(results.problems)
    for profile in results.profiles:
        if (test := profile.fall_test) and test.blocks:
            fallen = [one.id for one in sorted(profile.outcomes, key=_rank) if one.status == "regressed"]
            lines.append(
                f"{profile.name} regressed as a whole: its falls are more than chance ({_p(test.p)}). "
                f"{plural(len(fallen), 'scenario')} fell: {_first_few(fallen)}."
            )
        elif test and (collapsed := [one.id for one in profile.outcomes if _has_collapsed(one)]):
            lines.append(f"{profile.name}: a check or a verdict fell deep in {_first_few(collapsed)}.")
        if not (profile.counted or profile.is_reference or results.shard):
            lines.append(f"{profile.name}: nothing was scored, as every scenario is a draft or an expected failure.")
    return lines


def worst_first(results: Results) -> list[tuple[ProfileResult, Outcome]]:
    pairs = [(profile, outcome) for profile in results.profiles for outcome in profile.outcomes]
    return sorted(pairs, key=lambda pair: _rank(pair[1]))


def totals(profile: ProfileResult) -> str:
    counts = profile.counts
    parts = [f"{counts['passed']:,}/{profile.counted:,} passed"]
    parts += [_counted(counts[status], status) for status in STATUSES if counts[status] and status != "passed"]
    skipped = sum(counts[status] for status in SKIPPED)
    return ", ".join(parts) + (f" ({skipped:,} skipped in the total)" if skipped else "")


def profile_facts(profile: ProfileResult) -> list[str]:
    """How the profile was judged, and where its answers came from."""
    lines = [_baseline_line(profile), *test_lines(profile)]
    measures = Measures(profile.outcomes)
    if claims := _claims_line(profile, measures):
        lines.append(claims)
    for role, answers in answers_by_role(profile.outcomes).items():
        for verb, replayed in (("Replayed", True), ("Fetched", False)):
            group = [one for one in answers if one.replayed == replayed and (one.recorded_at or one.usage.calls)]
            if group:
                lines.append(f"{role.capitalize()}: {verb} {_provenance(group)}")
    if measures.judge is not None:
        lines.append(f"Judge: {measures.judge:.1f} of 5 over {plural(len(measures.verdicts), 'verdict')}.")
    return lines


def test_lines(profile: ProfileResult) -> list[str]:
    lines = []
    if profile.trials > 1:
        needed = next(count for count in range(profile.trials + 1) if count / profile.trials >= profile.min_pass_rate)
        lines.append(f"{profile.trials} trials a scenario, of which {needed} must pass.")
    if test := profile.fall_test:
        rates = f"{test.before:.1%} before and {test.after:.1%} now, over {plural(test.scenarios, 'scenario')}"
        verdict = "Nothing fell"
        if any(outcome.fall > 0 for outcome in profile.outcomes):
            extent = "more than" if test.blocks else "within"
            verdict = f"The falls are {extent} chance ({_p(test.p)}; {ALPHA:g} or less blocks)"
            if not test.blocks and any(map(_has_collapsed, profile.outcomes)):
                verdict += ", but a deep fall is judged by itself"
        lines.append(f"Trials passed: {rates}. {verdict}.")
        if test.has_few_trials:
            lines.append("So few trials cannot rule out chance, so whatever went from always to never blocks.")
    return lines


def tag_totals(results: Results, profile: ProfileResult) -> list[str]:
    """Lowest first, such as "forms 3/5"."""
    rows = [(tag, Measures(outcomes)) for tag, outcomes in by_tag(results, profile.outcomes).items()]
    rows = sorted((row for row in rows if row[1].counted), key=lambda row: row[1].passed / row[1].counted)
    shown = [f"{one_line(tag, 40)} {measures.passed}/{measures.counted}" for tag, measures in rows[:_MOST_TAGS]]
    return shown if len(rows) == len(shown) else [*shown, f"and {len(rows) - len(shown)} more, none worse"]


def tag_lines(results: Results, profile: ProfileResult) -> list[str]:
    return [f"Passed by tag: {', '.join(tags)}."] if (tags := tag_totals(results, profile)) else []


def closing_lines(results: Results) -> list[str]:
    lines = [*results.notices, *([f"This run paid for {results.paid}."] if results.paid else [])]
    if results.overrides:
        lines.append(f"A trial run ({' '.join(results.overrides)}), which adds nothing to the suite's cassettes.")
    elif not results.has_errors:
        # Only where --accept would not be refused.
        names = [one.name for one in results.profiles if one.counts.keys() & _ACCEPTABLE and not one.passes_nothing]
        if names:
            lines.append(f"If the changes are meant, run: {eval_command(results.suite, ','.join(names), '--accept')}")
    return lines


def against_title(results: Results) -> str:
    if results.loosened:
        return f"This branch changed the gate since {results.against}"
    return f"This branch accepted, removed, waived and loosened nothing since {results.against}"


def _has_collapsed(outcome: Outcome) -> bool:
    return outcome.fall > DEEP_CHECK_FALL and outcome.status in ("regressed", "undecided")


def _rank(outcome: Outcome) -> tuple[int, float, bool]:
    return STATUSES.index(outcome.status), -outcome.fall, not outcome.notes


def _baseline_line(profile: ProfileResult) -> str:
    if profile.accepted is not None:
        return "Baseline stored." + (f" Accepted: {', '.join(profile.accepted)}." if profile.accepted else "")
    if profile.is_reference:
        scope = "Only a change from its baseline blocks" if profile.has_baseline else "Its failures do not block"
        return f"For reference. {scope}; to gate it fully, add [profiles.{profile.name}] to suite.toml."
    return "Compared with its baseline." if profile.has_baseline else "No baseline, so every scenario must pass."


def _claims_line(profile: ProfileResult, measures: Measures) -> str:
    if not (measures.verified or measures.unchecked):
        return ""
    each = " a trial" if profile.trials > 1 else ""
    line = f"{plural(round(measures.verified), 'claim')} verified, {round(measures.unchecked, 1):,g} unchecked{each}."
    were, are = measures.unchecked_then_and_now
    return f"{line} Unchecked claims rose from {were:,g} to {are:,g} against the baseline." if are > were else line


def _scored_nothing(results: Results) -> bool:
    return not results.shard and not any(profile.counted for profile in results.profiles)


def _counted(count: int, status: Status) -> str:
    is_noun = status == "error" or status == "draft" or status.endswith("failure")
    return plural(count, status) if is_noun else f"{count:,} {status}"


def _first_few(ids: list[str]) -> str:
    named = one_line(", ".join(ids[:_MOST_NAMED]))
    return f"{named} and {len(ids) - _MOST_NAMED:,} more" if len(ids) > _MOST_NAMED else named


def _p(p: float) -> str:
    return "p ≤ 0.001" if p <= 0.001 else f"p = {p:.3f}"


def _provenance(answers: list[AnswerUsed]) -> str:
    models = dict.fromkeys(answer.model for answer in answers)
    days = sorted({answer.recorded_at[:10] for answer in answers if answer.recorded_at})
    when = "not recorded"
    if days:
        when = f"recorded on {days[0]}" if len(days) == 1 else f"recorded from {days[0]} to {days[-1]}"
    usage = total_usage(answers)
    took = f" ({usage})" if usage.calls else ""
    return f"{plural(len(answers), 'answer')} of {', '.join(models)}, {when}{took}."
