"""The ways in which a scenario, a profile or a baseline asks less than an earlier version of it did."""

from collections.abc import Iterator
from math import inf

from recreplay_core.harness.gate.permutation import can_tell_from_chance
from recreplay_core.harness.results import Accepted
from recreplay_core.harness.scenario import Scenario
from recreplay_core.harness.suite import Profile
from recreplay_core.scoring import Rubric
from recreplay_core.text import plural


def loosened_scenario(old: Scenario | None, new: Scenario) -> Iterator[str]:
    if new.draft and not (old and old.draft):
        yield "marked as a draft"
    if new.expected_failure and not (old and _excuses_no_more(old, new)):
        reasons = new.expected_failure
        yield f"marked as an expected failure ({reasons if isinstance(reasons, str) else '; '.join(reasons.values())})"
    for name, reason in new.waive.items():
        if not (old and name in old.waive):
            yield f"waived {name} ({reason})"
    if old:
        yield from _loosened_rubric(old.rubric, new.rubric)
        yield from removed_checks(old.checks, new.checks)
        before, after = old.model_dump(), new.model_dump()
        for key in ("truth", "fixture", "frames", "lead_in", "trim_end", "skill"):
            if before.get(key) is not None and before[key] != after[key]:
                yield f"changed its {key}"


def removed_checks(old: list[str], new: list[str]) -> Iterator[str]:
    if gone := [name for name in old if name not in new]:
        yield f"removed {_quoted(gone)} from checks"


def loosened_profile(old: Profile, new: Profile | None) -> Iterator[str]:
    if new is None:
        yield "removed the profile"
        return
    if old.enabled and not new.enabled:
        yield "disabled the profile"
    if old.checks_skills and not new.checks_skills:
        yield "stopped checking skills"
    if old.describer != new.describer:
        yield f'changed its describer from "{old.describer}" to "{new.describer}"'
    # The default depends on the number of trials, and a change of those is listed by itself.
    old_rate = old.model_copy(update={"trials": new.trials}).required_pass_rate
    for key, before, after in [
        ("trials", old.trials, new.trials),
        ("min_pass_rate", old_rate, new.required_pass_rate),
        ("judge.minimum", old.judge.minimum or 0, new.judge.minimum or 0),
    ]:
        if after < before:
            yield f"lowered {key} from {before:g} to {after:g}"
    if can_tell_from_chance(new.trials, new.trials) and not can_tell_from_chance(old.trials, old.trials):
        yield f"raised trials from {old.trials} to {new.trials}, so that a lost check blocks only beyond chance"
    if old.judge.minimum and old.judge.prompt != new.judge.prompt:
        yield "changed the judge's prompt"
    if new.sources and (dropped := [pattern for pattern in old.sources if pattern not in new.sources]):
        yield f"stopped tracking the sources {_quoted(dropped)}"
    if new.sources and not old.sources:
        yield "added sources, so that its answers are now replayed"


def loosened_baseline(old: Accepted | None, new: Accepted) -> Iterator[str]:
    now = f"{new.passes} of {plural(len(new.trials), 'trial')}"
    if old is None:
        if new.passes < len(new.trials) and not new.expected_failure:
            yield "accepted a failure" if len(new.trials) == 1 else f"accepted with {now} passing"
        return
    if new.passes / len(new.trials) < old.passes / len(old.trials):
        yield "accepted a failure" if len(new.trials) == 1 else f"accepted a fall from {old.passes} to {now} passing"
    if lost := [name for name in new.trials[0].checks if _always(new, name, "failed") and _never_failed(old, name)]:
        yield f"accepted newly failing checks: {', '.join(lost)}"


def _always(accepted: Accepted, name: str, status: str) -> bool:
    return all(trial.checks.get(name) == status for trial in accepted.trials)


def _never_failed(accepted: Accepted, name: str) -> bool:
    return all(trial.checks.get(name) != "failed" for trial in accepted.trials)


def _excuses_no_more(old: Scenario, new: Scenario) -> bool:
    """One reason excuses every profile, and a table of reasons those that it names."""
    before, after = old.expected_failure or {}, new.expected_failure or {}
    return isinstance(before, str) or (isinstance(after, dict) and after.keys() <= before.keys())


def _loosened_rubric(old: Rubric, new: Rubric) -> Iterator[str]:
    if new.threshold < old.threshold:
        yield f"lowered the threshold from {old.threshold:g} to {new.threshold:g}"
    (old_least, old_most), (least, most) = _step_range(old), _step_range(new)
    if least < old_least or most > old_most:
        yield "widened the step range" if new.steps else "removed the step range"
    for key in ("intent", "mentions", "order"):
        for group in _lost_groups(getattr(old, key), getattr(new, key), in_order=key == "order"):
            yield f"removed or widened the {key} check {_quoted(group)}"
    for key in ("apps", "forbidden"):
        if gone := [word for word in getattr(old, key) if word not in getattr(new, key)]:
            yield f"removed {_quoted(gone)} from {key}"
    if gone_secrets := set(old.secrets) - set(new.secrets):
        yield f"removed {plural(len(gone_secrets), 'secret')}"
    # More checks that hold can lift a failing analysis over the threshold.
    if (spare := _may_fail(new)) > _may_fail(old) and new.threshold >= old.threshold:
        yield f"added checks, so that {spare} may now fail, up from {_may_fail(old)}"


def _may_fail(rubric: Rubric) -> int:
    count = len([*rubric.intent, *rubric.order, *rubric.mentions, *rubric.apps]) + (1 if rubric.steps else 0)
    return sum((count - failed) / count >= rubric.threshold for failed in range(1, count))


def _step_range(rubric: Rubric) -> tuple[int, float]:
    steps = rubric.steps
    return (steps.min, inf if steps.max is None else steps.max) if steps else (0, inf)


def _lost_groups(old: list[list[str]], new: list[list[str]], *, in_order: bool) -> Iterator[list[str]]:
    start = 0
    for group in old:
        kept = next((index for index in range(start, len(new)) if set(new[index]) <= set(group)), None)
        if kept is None:
            yield group
        elif in_order:
            start = kept + 1


def _quoted(words: list[str]) -> str:
    return ", ".join(f'"{word}"' for word in words)
