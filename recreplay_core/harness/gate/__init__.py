"""Decides what blocks. It reads only results, so merged shards are judged exactly as one run is."""

from collections.abc import Callable
from statistics import fmean

from recreplay_core.errors import InputError, worst_exit_code
from recreplay_core.harness.gate.collapses import Collapse, Unproven, confirmed_among, failures_in
from recreplay_core.harness.gate.falls import Falls
from recreplay_core.harness.gate.permutation import ALPHA, DEEP_CHECK_FALL, can_tell_from_chance, permutation_test
from recreplay_core.harness.gate.rulings import confirm_collapse, judge_collapse, judge_outcome, mark_as_fallen
from recreplay_core.harness.options import eval_command
from recreplay_core.harness.results import Accepted, FallTest, Outcome, ProfileResult, Results, pass_rate

_ENOUGH_CONFIRMED = 3
"""One blocks the run. The trials of a shard in which everything broke would cost several times the run."""
_LARGE_SUITE = 30
"""In a smaller one, chance seldom takes a check from always to never."""
Compared = list[tuple[Outcome, Accepted, Falls]]


def gate(results: Results, *, can_try_again: bool = True) -> None:
    """Sets every status, and the exit code. Two finished runs that are compared cannot get further trials."""
    codes = {InputError.exit_code} if results.problems else set()
    for profile in results.profiles:
        for outcome in profile.outcomes:
            judge_outcome(outcome, profile)
        # Testing each shard as well as the whole would multiply the false alarms.
        if not results.shard:
            judge_together(profile)
            _judge_collapses(profile, results, can_try_again)
            if not profile.counted and not profile.is_reference:
                codes.add(InputError.exit_code)
        codes.update(outcome.exit_code for outcome in profile.outcomes)
    results.exit_code = worst_exit_code(codes)


def try_collapses_again(
    profile: ProfileResult,
    suite_size: int,
    run_further_trials: Callable[[Collapse | Unproven], None],
    *,
    is_shard: bool = False,
) -> None:
    """Gets the further trials that `gate` will need. A shard cannot know whether the whole blocks without them."""
    if profile.trials == 1 or any(outcome.error_code for outcome in profile.outcomes):
        return
    compared = _compared(profile)
    collapses = _collapses(compared, suite_size)
    if collapses and not is_shard and permutation_test([falls.trials for _, _, falls in compared]).p <= ALPHA:
        return
    confirmed = 0
    for collapse in collapses:
        run_further_trials(collapse)
        confirmed += collapse.is_confirmed
        if confirmed == _ENOUGH_CONFIRMED:
            return
    if suite_size >= _LARGE_SUITE and _is_live_and_varies(profile):
        for outcome in profile.outcomes:
            if outcome.is_scored and (unproven := Unproven(outcome)).trials_wanted:
                run_further_trials(unproven)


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


def _judge_collapses(profile: ProfileResult, results: Results, can_try_again: bool) -> None:
    if profile.fall_test is None or profile.fall_test.blocks:
        return
    compared = _compared(profile)
    collapses = _collapses(compared, results.suite_size)
    confirmed = {one.outcome.id for one in confirmed_among(collapses, [falls for _, _, falls in compared])}
    command = eval_command(results.suite, profile.name, *results.overrides, "--record")
    for collapse in collapses:
        if collapse.outcome.id in confirmed:
            confirm_collapse(collapse)
        elif not collapse.outcome.blocks:
            judge_collapse(collapse, command if can_try_again else "")


def _is_live_and_varies(profile: ProfileResult) -> bool:
    return any(
        any(not answer.recorded_at for answer in outcome.answers)
        and any(failures_in(one) != failures_in(outcome.trials[0]) for one in outcome.trials)
        for outcome in profile.outcomes
    )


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
    """Deepest first. With fewer trials than can tell it from chance, a collapse has regressed already."""
    return [
        Collapse(outcome, before, falls, suite_size)
        for outcome, before, falls in sorted(compared, key=lambda one: -one[2].depth)
        if falls.depth > DEEP_CHECK_FALL and can_tell_from_chance(falls.trials.old, falls.trials.new)
    ]
