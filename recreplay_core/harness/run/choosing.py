"""Which scenarios and profiles a run covers, and with which settings."""

from recreplay_core.errors import InputError, suggestion
from recreplay_core.harness.options import RunOptions
from recreplay_core.harness.results import BLOCKING, Status
from recreplay_core.harness.scenario import load_scenario
from recreplay_core.harness.suite import SCENARIOS, Profile, Suite
from recreplay_core.stored import portable_name

_WORTH_ANOTHER_RUN: frozenset[Status] = BLOCKING - {"removed"} | {"unreliable"}


def choose_profiles(suite: Suite, options: RunOptions) -> dict[str, Profile]:
    profiles = suite.choose_profiles(options.profiles)
    prompt = options.prompt and str(options.prompt.absolute())
    overrides = {key: value for key, value in [("model", options.model), ("prompt", prompt)] if value}
    if overrides and not any(profile.kind == "model" for profile in profiles.values()):
        raise InputError(
            f"--{next(iter(overrides))} applies to no profile of this run. Name one that asks a model with --profile."
        )
    providers = {one.provider for one in profiles.values() if one.kind == "model"}
    providers |= {one.judge.served_like(one).provider for one in profiles.values() if options.judges(one)}
    if options.batch and "claude" not in providers:
        raise InputError("--batch works only through Anthropic's own API, which no profile of this run asks.")
    trials = {"trials": options.trials} if options.trials else {}
    return {
        name: profile.model_copy(update={**overrides, **trials} if profile.kind == "model" else trials)
        for name, profile in profiles.items()
    }


def choose_scenarios(suite: Suite, options: RunOptions) -> list[str]:
    """Those that meet every filter."""
    ids = suite.choose_scenarios(options.only)
    if options.tags:
        ids = _tagged(suite, ids, set(map(portable_name, options.tags)))
    if (failed := _last_failed(suite, options)) is not None:
        ids = [id for id in ids if id in failed]
    if not ids:
        raise InputError("no scenario meets all of --only, --tag and --last-failed. Leave one out.")
    index, count = options.shard or (1, 1)
    if count > len(ids):
        raise InputError(f"--shard {index}/{count}: some shards would have no scenario. Use at most {len(ids)}.")
    return ids[index - 1 :: count]


def _tagged(suite: Suite, ids: list[str], wanted: set[str]) -> list[str]:
    tags: dict[str, set[str]] = {}
    for id, path in suite.scenarios.items():
        try:
            tags[id] = set(map(portable_name, load_scenario(path).tags))
        except InputError:
            continue
    known = set().union(*tags.values())
    if unknown := wanted - known:
        hint = suggestion(min(unknown), known) if known else 'Give some a line such as: tags = ["forms"]'
        raise InputError(f'{suite.folder / SCENARIOS}: no scenario has the tag "{min(unknown)}". {hint}')
    # One that cannot be read may have the tag, so it is run and its error is reported.
    return [id for id in ids if id not in tags or tags[id] & wanted]


def _last_failed(suite: Suite, options: RunOptions) -> set[str] | None:
    """None if there is nothing to run again, so that everything is."""
    if options.last_failed is None:
        return None
    profiles = [one for one in options.last_failed.profiles if not options.profiles or one.name in options.profiles]
    failed = {one.id for profile in profiles for one in profile.outcomes if one.status in _WORTH_ANOTHER_RUN}
    return failed & suite.scenarios.keys() or None
