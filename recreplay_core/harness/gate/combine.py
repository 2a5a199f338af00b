"""Joins the shards of a run, and compares two runs."""

from collections.abc import Sequence
from functools import reduce
from operator import add

from msgspec.structs import replace

from recreplay_core.errors import InputError
from recreplay_core.harness.gate import gate
from recreplay_core.harness.gate.baseline import as_accepted
from recreplay_core.harness.results import Outcome, ProfileResult, Results


def merge_results(shards: Sequence[Results]) -> Results:
    """The verdict of the whole run. Every shard must be there, once."""
    _check_complete(shards)
    profiles = []
    for parts in zip(*(shard.profiles for shard in shards), strict=True):
        outcomes = sorted((replace(outcome) for part in parts for outcome in part.outcomes), key=lambda one: one.id)
        accepted, elsewhere = _joined_acceptances(parts), all(part.passes_elsewhere for part in parts)
        profiles.append(replace(parts[0], outcomes=outcomes, accepted=accepted, passes_elsewhere=elsewhere))
    paid = [shard.paid for shard in shards if shard.paid]
    merged = replace(
        shards[0],
        shard=None,
        profiles=profiles,
        scenarios={id: view for shard in shards for id, view in shard.scenarios.items()},
        problems=list(dict.fromkeys(line for shard in shards for line in shard.problems)),
        notices=list(dict.fromkeys(line for shard in shards for line in shard.notices)),
        against=next((shard.against for shard in shards if shard.against), None),
        loosened=list(dict.fromkeys(line for shard in shards for line in shard.loosened)),
        paid=reduce(add, paid) if paid else None,
    )
    gate(merged)
    return merged


def paired_profiles(before: Results, after: Results) -> dict[str, ProfileResult]:
    """The first run's profiles, by the name of their partner in the second."""
    if len(before.profiles) == len(after.profiles) == 1:
        return {after.profiles[0].name: before.profiles[0]}
    return {profile.name: profile for profile in before.profiles}


def compare_results(before: Results, after: Results) -> Results:
    """`after`, gated as if `before` were its baseline."""
    earlier = paired_profiles(before, after)
    digests = {(id, view.digest) for id, view in before.scenarios.items() if view.digest}
    unedited = {id for id, view in after.scenarios.items() if (id, view.digest) in digests}
    profiles = [_rebased(one, earlier[one.name], unedited) for one in after.profiles if one.name in earlier]
    if not profiles:
        raise InputError("the two runs share no profile, so nothing was compared. Run each with one --profile.")
    names = {profile.name for profile in after.profiles}
    compared = replace(after, profiles=profiles, shard=None, against=None, loosened=[], paid=None)
    compared.problems = [f'The second run lacks the profile "{name}".' for name in earlier if name not in names]
    compared.notices = [f'The first run lacks the profile "{name}".' for name in sorted(names - earlier.keys())]
    gate(compared, can_try_again=False)
    return compared


def _joined_acceptances(parts: Sequence[ProfileResult]) -> list[str] | None:
    stored = [part.accepted for part in parts if part.accepted is not None]
    return [line for lines in stored for line in lines] if stored else None


def _check_complete(shards: Sequence[Results]) -> None:
    marks = [results.shard for results in shards if results.shard]
    if not marks or len(marks) < len(shards):
        raise InputError("only shards can be merged. Give the results of runs made with --shard i/n.")
    if len({(mark.count, mark.plan) for mark in marks}) > 1 or len({results.recreplay for results in shards}) > 1:
        raise InputError("the shards are not of one run: their suite or options differ. Run them all from one commit.")
    indexes, count = [mark.index for mark in marks], marks[0].count
    for index in range(1, count + 1):
        if indexes.count(index) != 1:
            fault = (
                "is given twice. Give it once" if index in indexes else "is missing. Run it, and give its results too"
            )
            raise InputError(f"shard {index}/{count} {fault}.")


def _rebased(profile: ProfileResult, earlier: ProfileResult, unedited: set[str]) -> ProfileResult:
    before = {outcome.id: outcome for outcome in earlier.outcomes if not (outcome.status == "removed" or outcome.draft)}
    outcomes = [_against(one, before.pop(one.id, None)) for one in profile.outcomes if one.status != "removed"]
    for outcome in outcomes:
        # Two profiles may ask different things of one scenario, such as its [skill] table. That is no change to it.
        if outcome.baseline and profile.name != earlier.name and outcome.id in unedited:
            outcome.baseline.fingerprint = replace(outcome.baseline.fingerprint, rubric=outcome.fingerprint.rubric)
    return replace(profile, outcomes=[*outcomes, *map(Outcome, before)], has_baseline=True, accepted=None)


def _against(outcome: Outcome, earlier: Outcome | None) -> Outcome:
    if earlier is None or outcome.error_code:
        return replace(outcome, baseline=None)
    if earlier.error_code:
        error = f"the first run has no result for it: {earlier.error}"
        return replace(outcome, baseline=None, error=error, error_code=earlier.error_code)
    baseline = as_accepted(earlier)
    # Two profiles may be compared, and they are free to differ in their trials.
    baseline.fingerprint = replace(baseline.fingerprint, gate=outcome.fingerprint.gate)
    return replace(outcome, baseline=baseline)
