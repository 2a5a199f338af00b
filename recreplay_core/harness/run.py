"""Runs a suite and gates it."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path

from recreplay_core.describe.sources import digest_of_file
from recreplay_core.errors import InputError
from recreplay_core.files import explaining_os_errors
from recreplay_core.harness.baseline import accept, baseline_files, orphaned_profiles
from recreplay_core.harness.fingerprint import gate_settings
from recreplay_core.harness.gate import gate
from recreplay_core.harness.options import RunOptions, eval_command
from recreplay_core.harness.pools import in_processes, in_threads
from recreplay_core.harness.results import Outcome, ProfileResult, Results, Shard
from recreplay_core.harness.suite import BASELINES, CASSETTES, SUITE_FILE, Profile, Suite, load_suite
from recreplay_core.harness.trials import Evaluated, Evaluator
from recreplay_core.llm.exchange import digest
from recreplay_core.stored import discard, stored_files

_SCENARIOS_WORTH_A_PROCESS = 60
Progress = Callable[[int, int], None]
"""Told how many scenarios are done, and of how many."""


def run_suite(
    folder: Path | str = "evals", options: RunOptions | None = None, progress: Progress | None = None
) -> Results:
    """What `recreplay eval` does, short of writing reports. A bad scenario is in the results; a bad suite raises."""
    suite, options = load_suite(folder), options or RunOptions()
    profiles = _with_overrides(suite.choose_profiles(options.profiles), options)
    ids = _choose(suite, options)
    results = Results(suite=str(suite.folder), suite_size=len(suite.scenarios), profiles=[], scenarios={})
    changes = _changes_since(suite, options.against)
    writes = options.accept or options.is_recording
    with _alone_in(suite.folder) if writes else nullcontext(), Evaluator(suite, profiles, options) as evaluator:
        results.profiles = [profile_result(evaluator, name) for name in profiles]
        for done, (id, (view, outcomes)) in enumerate(zip(ids, _evaluate_all(evaluator, ids), strict=True), 1):
            results.scenarios[id] = view
            for profile in results.profiles:
                profile.outcomes.append(outcomes[profile.name])
            if progress:
                progress(done, len(ids))
        _add_suite_facts(results, evaluator)
        gate(results)
        # Trying another model or prompt must not cost the profile's own answers.
        if options.is_recording and not (options.is_partial or options.model or options.prompt):
            _prune(evaluator, results)
        if options.accept:
            _accept(suite, results)
    results.against, results.loosened = options.against, changes()
    return results


def profile_result(evaluator: Evaluator, name: str) -> ProfileResult:
    profile = evaluator.profiles[name]
    return ProfileResult(
        name, profile.describer, profile.trials, profile.min_pass_rate, bool(evaluator.baselines[name])
    )


def removed_scenarios(suite: Suite, profile: str) -> list[Outcome]:
    return [Outcome(id) for id in baseline_files(suite, profile) if id not in suite.scenarios]


def suite_problems(suite: Suite) -> list[str]:
    return [
        f'{suite.folder / BASELINES / name}: {SUITE_FILE} has no profile "{name}", so this baseline guards nothing. '
        "Restore the profile, or delete the folder."
        for name in orphaned_profiles(suite)
    ]


def _with_overrides(profiles: dict[str, Profile], options: RunOptions) -> dict[str, Profile]:
    prompt = options.prompt and str(options.prompt.absolute())
    overrides = {key: value for key, value in [("model", options.model), ("prompt", prompt)] if value}
    if overrides and all(profile.kind != "claude" for profile in profiles.values()):
        raise InputError(
            f"--{next(iter(overrides))} applies to no profile of this run. Name a claude one with --profile."
        )
    return {name: one.model_copy(update=overrides) if one.kind == "claude" else one for name, one in profiles.items()}


def _choose(suite: Suite, options: RunOptions) -> list[str]:
    ids = suite.choose_scenarios(options.only)
    index, count = options.shard or (1, 1)
    if count > len(ids):
        raise InputError(f"--shard {index}/{count}: some shards would have no scenario. Use at most {len(ids)}.")
    return ids[index - 1 :: count]


def _evaluate_all(evaluator: Evaluator, ids: list[str]) -> Iterator[Evaluated]:
    options = evaluator.options
    if any(map(evaluator.is_live, evaluator.profiles.values())):
        return in_threads(evaluator.evaluate, ids, evaluator.concurrency)
    workers = min(options.workers, len(ids) // _SCENARIOS_WORTH_A_PROCESS)
    # A worker would inherit the suite's lock, and hold it for ever if this process were killed.
    if workers > 1 and not (options.is_recording or options.accept):
        return in_processes(partial(_worker, evaluator.suite, evaluator.profiles, options), ids, workers)
    return map(evaluator.evaluate, ids)


def _worker(suite: Suite, profiles: dict[str, Profile], options: RunOptions) -> Callable[[str], Evaluated]:
    return Evaluator(suite, profiles, options).evaluate


def _changes_since(suite: Suite, ref: str | None) -> Callable[[], list[str]]:
    """A bad ref is refused before the run, but the changes are read after it, to include what it accepted."""
    if ref is None:
        return list
    from recreplay_core.harness.against import changes_since
    from recreplay_core.harness.history import History

    history = History(suite.folder, ref)
    return lambda: changes_since(suite, history)


def _add_suite_facts(results: Results, evaluator: Evaluator) -> None:
    suite, options = evaluator.suite, evaluator.options
    # One shard reports removals for all. It may not accept them: a partial run changes only its own scenarios.
    if not options.is_partial or (options.shard and options.shard[0] == 1 and not options.only and not options.accept):
        for profile in results.profiles:
            profile.outcomes += removed_scenarios(suite, profile.name)
    results.problems = suite_problems(suite)
    if not options.profiles:
        results.notices = [_disabled(suite, name) for name, profile in suite.profiles.items() if not profile.enabled]
        unchecked = not any(profile.checks_skills for profile in evaluator.profiles.values())
        if unchecked and any(view.has_skill_rubric for view in results.scenarios.values()):
            results.notices.append(
                "No profile of this run checks [skill] tables. Set skills = true in one that should."
            )
    if options.shard:
        results.shard = Shard(*options.shard, _plan_digest(evaluator))
    if evaluator.live.usage.calls:
        results.paid = evaluator.live.usage


def _disabled(suite: Suite, name: str) -> str:
    profile = suite.profiles[name]
    flags = ["--record"] if profile.kind == "claude" or profile.sources else []
    state = "and its baseline was not checked" if baseline_files(suite, name) else "and has no score"
    return f"The {name} profile is disabled {state}. To start it, run: {eval_command(str(suite.folder), name, *flags)}"


def _plan_digest(evaluator: Evaluator) -> str:
    suite, options = evaluator.suite, evaluator.options
    files = {id: suite.scenarios[id].is_file() and digest_of_file(suite.scenarios[id]) for id in suite.scenarios}
    profiles = {name: [one.describer, one.model, gate_settings(one)] for name, one in evaluator.profiles.items()}
    return digest([files, profiles, sorted(options.only), options.judge])


def _prune(evaluator: Evaluator, results: Results) -> None:
    for result in results.profiles:
        if result.counts["error"]:
            continue
        profile = evaluator.profiles[result.name]
        for id, path in stored_files(evaluator.suite.folder / CASSETTES / result.name).items():
            if playback := evaluator.playbacks.get((result.name, id)):
                playback.prune(profile.trials, judged=evaluator.is_judged(profile))
            else:
                discard(path)


def _accept(suite: Suite, results: Results) -> None:
    if results.exit_code in (2, 3):
        results.notices.append("Nothing was accepted, because the run has errors or scored nothing.")
    else:
        accept(suite, results)
        gate(results)


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Waits for any other run that writes to the suite, so that a baseline is never a mixture of two."""
    import fcntl

    # The lock is on the folder itself: a lock file would be left in the user's repository.
    with explaining_os_errors(folder, "lock"):
        handle = os.open(folder, os.O_RDONLY)
        fcntl.flock(handle, fcntl.LOCK_EX)
    try:
        # What a killed run left half written would otherwise be committed with the rest.
        for name in (BASELINES, CASSETTES):
            for draft in list(folder.glob(f"{name}/*/.recreplay-*.tmp")):
                discard(draft)
        yield
    finally:
        os.close(handle)
