"""Decides what blocks. It reads only results, so merged shards are judged exactly as one run is."""

from statistics import fmean

from recreplay_core.errors import InputError, worst_exit_code
from recreplay_core.harness.gate.falls import Falls
from recreplay_core.harness.gate.permutation import ALPHA, can_tell_from_chance, permutation_test
from recreplay_core.harness.gate.rulings import judge_outcome, mark_as_fallen
from recreplay_core.harness.results import FallTest, ProfileResult, Results, pass_rate


def gate(results: Results) -> None:
    """Sets every status, and the exit code."""
    codes = {InputError.exit_code} if results.problems else set()
    for profile in results.profiles:
        for outcome in profile.outcomes:
            judge_outcome(outcome, profile)
        # Testing each shard as well as the whole would multiply the false alarms.
        if not results.shard:
            judge_together(profile)
            if not profile.counted and not profile.is_reference:
                codes.add(InputError.exit_code)
        codes.update(outcome.exit_code for outcome in profile.outcomes)
    results.exit_code = worst_exit_code(codes)


def judge_together(profile: ProfileResult) -> None:
    """Tests the scenarios' falls as one. If they are more than chance, those that fell have regressed."""
    compared = [
        (outcome, before, Falls(outcome, before))
        for outcome in sorted(profile.outcomes, key=lambda outcome: outcome.id)
        if (before := outcome.baseline)
        and outcome.is_scored
        and not (outcome.draft or outcome.expected_failure)
        and outcome.fingerprint.rubric == before.fingerprint.rubric
        and len(outcome.trials) + len(before.trials) > 2
    ]
    profile.fall_test = None
    if not compared:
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
