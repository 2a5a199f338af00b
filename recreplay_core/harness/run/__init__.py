"""Runs a suite and gates it."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from recreplay_core.describe.outside.sources import digest_of_file
from recreplay_core.harness.gate import gate, try_collapses_again
from recreplay_core.harness.gate.baseline import accept, baseline_files, orphaned_profiles, passes_elsewhere
from recreplay_core.harness.gate.fingerprint import gate_settings
from recreplay_core.harness.options import RunOptions, eval_command
from recreplay_core.harness.pools import in_threads, over_cores
from recreplay_core.harness.results import Outcome, ProfileResult, Results, Shard
from recreplay_core.harness.run.choosing import choose_profiles, choose_scenarios
from recreplay_core.harness.run.lock import alone_in
from recreplay_core.harness.run.trials import Evaluated, Evaluator
from recreplay_core.harness.suite import BASELINES, CASSETTES, SUITE_FILE, Profile, Suite, load_suite
from recreplay_core.llm.batch import BatchModel
from recreplay_core.llm.exchange import digest
from recreplay_core.stored import discard, stored_files

_SCENARIOS_WORTH_A_PROCESS = 24
Progress = Callable[[int, int], None]
"""Told how many scenarios are done, and of how many."""


def run_suite(
    folder: Path | str = "evals", options: RunOptions | None = None, progress: Progress | None = None
) -> Results:
    """What `recreplay eval` does, short of writing reports. A bad scenario is in the results; a bad suite raises."""
    suite, options = load_suite(folder), options or RunOptions()
    profiles, ids = choose_profiles(suite, options), choose_scenarios(suite, options)
    results = Results(suite=str(suite.folder), suite_size=len(suite.scenarios), profiles=[], scenarios={})
    changes = _changes_since(suite, options.against)
    writes = options.accept or options.is_recording
    with alone_in(suite.folder) if writes else nullcontext(), Evaluator(suite, profiles, options) as evaluator:
        _evaluate_into(results, evaluator, ids, progress)
        # A batch answers only after a round has asked, and what it answers may lead to further requests.
        while isinstance(evaluator.live, BatchModel) and evaluator.live.run_round():
            _evaluate_into(results, evaluator, ids, progress)
        _add_suite_facts(results, evaluator)
        gate(results)
        # Trying another model or prompt must not cost the profile's own answers.
        if options.is_recording and not (options.is_partial or options.overrides):
            _prune(evaluator, results)
        if options.accept:
            _accept(suite, results)
    results.against, results.loosened = options.against, changes()
    return results


def profile_result(evaluator: Evaluator, name: str) -> ProfileResult:
    profile = evaluator.profiles[name]
    result = ProfileResult(
        name, profile.describer, profile.trials, profile.required_pass_rate, bool(evaluator.baselines[name])
    )
    result.is_reference = name == "rules" and evaluator.suite.has_own_profile and not evaluator.options.profiles
    return result


def removed_scenarios(suite: Suite, profile: str) -> list[Outcome]:
    return [Outcome(id) for id in baseline_files(suite, profile) if id not in suite.scenarios]


def suite_problems(suite: Suite) -> list[str]:
    return [
        f'{suite.folder / BASELINES / name}: {SUITE_FILE} has no profile "{name}", so this baseline guards nothing. '
        "Restore the profile, or delete the folder."
        for name in orphaned_profiles(suite)
    ]


def _evaluate_into(results: Results, evaluator: Evaluator, ids: list[str], progress: Progress | None) -> None:
    results.profiles = [profile_result(evaluator, name) for name in evaluator.profiles]
    for done, (id, (view, outcomes)) in enumerate(zip(ids, _evaluate_all(evaluator, ids), strict=True), 1):
        results.scenarios[id] = view
        for profile in results.profiles:
            profile.outcomes.append(outcomes[profile.name])
        if progress:
            progress(done, len(ids))
    for profile in results.profiles:
        run_further_trials = partial(evaluator.run_further_trials, profile.name)
        try_collapses_again(profile, results.suite_size, run_further_trials, is_shard=bool(evaluator.options.shard))


def _evaluate_all(evaluator: Evaluator, ids: list[str]) -> Iterator[Evaluated]:
    options = evaluator.options
    if any(map(evaluator.is_live, evaluator.profiles.values())):
        return in_threads(evaluator.evaluate, ids, evaluator.concurrency)
    # A worker would inherit the suite's lock, and hold it for ever if this process were killed.
    workers = 1 if options.is_recording or options.accept else options.workers
    make_work = partial(_worker, evaluator.suite, evaluator.profiles, options)
    return over_cores(evaluator.evaluate, make_work, ids, workers, _SCENARIOS_WORTH_A_PROCESS)


def _worker(suite: Suite, profiles: dict[str, Profile], options: RunOptions) -> Callable[[str], Evaluated]:
    return Evaluator(suite, profiles, options).evaluate


def _changes_since(suite: Suite, ref: str | None) -> Callable[[], list[str]]:
    """A bad ref is refused before the run, but the changes are read after it, to include what it accepted."""
    if ref is None:
        return list
    from recreplay_core.harness.against import changes_since
    from recreplay_core.harness.against.history import History

    history = History(suite.folder, ref)
    return lambda: changes_since(suite, history)


def _add_suite_facts(results: Results, evaluator: Evaluator) -> None:
    suite, options = evaluator.suite, evaluator.options
    # One shard reports removals for all. It may not accept them: a partial run changes only its own scenarios.
    is_first_shard = options.shard is not None and options.shard[0] == 1
    if not options.is_partial or (is_first_shard and not (options.is_filtered or options.accept)):
        for profile in results.profiles:
            profile.outcomes += removed_scenarios(suite, profile.name)
    results.problems, results.overrides = suite_problems(suite), options.overrides
    for profile in results.profiles:
        profile.passes_elsewhere = options.is_partial and profile.passes_nothing and passes_elsewhere(suite, profile)
    if not options.profiles:
        results.notices = [_disabled(suite, name) for name, profile in suite.profiles.items() if not profile.enabled]
        unchecked = not any(profile.checks_skills for profile in evaluator.profiles.values())
        if unchecked and any(view.has_skill_rubric for view in results.scenarios.values()):
            results.notices.append(
                "No profile of this run checks [skill] tables. Set skills = true in one that should."
            )
    if options.last_failed and len(results.scenarios) == len(suite.scenarios):
        results.notices.append("--last-failed left nothing out, so the whole suite ran.")
    if options.shard:
        results.shard = Shard(*options.shard, _plan_digest(evaluator))
    if evaluator.live.usage.calls:
        results.paid = evaluator.live.usage


def _disabled(suite: Suite, name: str) -> str:
    profile = suite.profiles[name]
    flags = ["--record"] if profile.kind == "model" or profile.sources else []
    state = "and its baseline was not checked" if baseline_files(suite, name) else "and has no score"
    return f"The {name} profile is disabled {state}. To start it, run: {eval_command(str(suite.folder), name, *flags)}"


def _plan_digest(evaluator: Evaluator) -> str:
    suite, options = evaluator.suite, evaluator.options
    files = {id: suite.scenarios[id].is_file() and digest_of_file(suite.scenarios[id]) for id in suite.scenarios}
    profiles = {
        name: [one.describer, one.model, gate_settings(one, suite.folder)] for name, one in evaluator.profiles.items()
    }
    flags = [sorted(options.only), sorted(options.tags), options.judge, options.overrides]
    return digest([files, profiles, suite.checks, flags])


def _prune(evaluator: Evaluator, results: Results) -> None:
    for result in results.profiles:
        if result.counts["error"]:
            continue
        profile = evaluator.profiles[result.name]
        trials = profile.trials + max((len(outcome.further_trials) for outcome in result.outcomes), default=0)
        for id, path in stored_files(evaluator.suite.folder / CASSETTES / result.name).items():
            if playback := evaluator.playbacks.get((result.name, id)):
                playback.prune(trials, judged=evaluator.options.judges(profile))
            else:
                discard(path)


def _accept(suite: Suite, results: Results) -> None:
    if results.has_errors:
        results.notices.append("Nothing was accepted, because the run has errors or scored nothing.")
        return
    refused = [profile for profile in results.profiles if profile.passes_nothing]
    for profile in results.profiles:
        if profile.passes_nothing:
            results.notices.append(
                f"Nothing was accepted for {profile.name}: no scenario passes, so its baseline would guard nothing."
            )
        else:
            accept(suite, profile)
    gate(results)
    if not all(profile.is_reference for profile in refused):
        results.exit_code = results.exit_code or 1
