"""Decides what blocks. It reads only results, so merged shards are judged exactly as one run is."""

from collections.abc import Callable
from statistics import fmean

from recreplay_core.errors import InputError, worst_exit_code
from recreplay_core.harness.gate.collapses import Collapse
from recreplay_core.harness.gate.falls import Falls
from recreplay_core.harness.gate.permutation import ALPHA, can_tell_from_chance, permutation_test
from recreplay_core.harness.gate.rulings import judge_collapse, judge_outcome, mark_as_fallen
from recreplay_core.harness.options import eval_command
from recreplay_core.harness.results import Accepted, FallTest, Outcome, ProfileResult, Results, pass_rate

_ENOUGH_CONFIRMED = 3
"""One blocks the run. The trials of a shard in which everything broke would cost several times the run."""
Compared = list[tuple[Outcome, Accepted, Falls]]


def gate(results: Results) -> None:
    """Sets every status, and the exit code."""
    codes = {InputError.exit_code} if results.problems else set()
    for profile in results.profiles:
        for outcome in profile.outcomes:
            judge_outcome(outcome, profile)
        # Testing each shard as well as the whole would multiply the false alarms.
        if not results.shard:
            judge_together(profile)
            _judge_collapses(profile, results)
            if not profile.counted and not profile.is_reference:
                codes.add(InputError.exit_code)
        codes.update(outcome.exit_code for outcome in profile.outcomes)
    results.exit_code = worst_exit_code(codes)


def try_collapses_again(
    profile: ProfileResult, suite_size: int, run_further_trials: Callable[[Collapse], None], *, is_shard: bool = False
) -> None:
    """Gets the further trials that `gate` will need. A shard cannot know whether the whole blocks without them."""
    if profile.trials == 1 or any(outcome.error_code for outcome in profile.outcomes):
        return
    compared = _compared(profile)
    collapses = _collapses(compared, suite_size)
    if collapses and (is_shard or permutation_test([falls.trials for _, _, falls in compared]).p > ALPHA):
        confirmed = 0
        for collapse in collapses:
            if confirmed < _ENOUGH_CONFIRMED:
                run_further_trials(collapse)
                confirmed += collapse.is_confirmed


def judge_together(profile: ProfileResult) -> None:
    """Tests the scenarios' falls as one. If they are more than chance, those that fell have regressed."""
    profile.fall_test = None
    if not (compared := _compared(profile)):
        return
    evidence = permutation_test([falls.trials for _, _, falls in compared])
    profile.fall_test = FallTest(
        scenarios=len(compared),
        before=fmean(pass_rate(before.trials) for _, before, _ in compared),
        after=fmean(pass_rate(outcome.trials) for outcome, _, _ in compared),
        p=evidence.p,
        blocks=evidence.p <= ALPHA,
        has_few_trials=not all(can_tell_from_chance(falls.trials.old, falls.trials.new) for _, _, falls in compared),
    )
    if profile.fall_test.blocks:
        for outcome, before, falls in compared:
            if falls.is_deep or (evidence.is_broad and falls.is_net_fall):
                mark_as_fallen(outcome, before, falls)


def _judge_collapses(profile: ProfileResult, results: Results) -> None:
    if profile.fall_test is None or profile.fall_test.blocks:
        return
    collapses = _collapses(_compared(profile), results.suite_size)
    is_any_confirmed = any(collapse.is_confirmed for collapse in collapses)
    command = eval_command(results.suite, profile.name, *results.overrides, "--record")
    for collapse in collapses:
        judge_collapse(collapse, command, is_any_confirmed=is_any_confirmed)


def _compared(profile: ProfileResult) -> Compared:
    return [
        (outcome, before, Falls(outcome, before))
        for outcome in sorted(profile.outcomes, key=lambda outcome: outcome.id)
        if (before := outcome.baseline)
        and outcome.is_scored
        and not (outcome.draft or outcome.expected_failure)
        and outcome.fingerprint.rubric == before.fingerprint.rubric
        and len(outcome.trials) + len(before.trials) > 2
    ]


def _collapses(compared: Compared, suite_size: int) -> list[Collapse]:
    """With fewer trials than can tell it from chance, a collapse has regressed already."""
    return [
        Collapse(outcome, before, falls, suite_size)
        for outcome, before, falls in compared
        if falls.depth == 1 and can_tell_from_chance(falls.trials.old, falls.trials.new)
    ]
