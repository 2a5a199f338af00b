"""Digests of a scenario's rubric and fixture, and of a profile's settings."""

import json
from pathlib import Path

from recreplay_core.describe.outside.sources import digest_of_file
from recreplay_core.harness.scenario import Prepared, Scenario
from recreplay_core.harness.suite import Profile
from recreplay_core.llm.exchange import digest
from recreplay_core.privacy.rules import MaskingRules
from recreplay_core.recording.source import split_part
from recreplay_core.stored import portable_name


def rubric_digest(prepared: Prepared, name: str, profile: Profile) -> str:
    """Of all in the scenario that decides a verdict. Comments, titles and the wording of reasons do not."""
    scenario = prepared.scenario
    # Without defaults, so that a release that adds a key changes no digest.
    keys = {"rubric", "draft", "skill"} if profile.checks_skills else {"rubric", "draft"}
    rules = scenario.model_dump(mode="json", include=keys, exclude_defaults=True)
    rules |= {"waive": sorted(scenario.waive), "expected_failure": bool(scenario.failure_expected_of(name))}
    if prepared.own_checks:
        rules["checks"] = {check.name: check.digest for check in prepared.own_checks}
    if profile.judge.minimum is not None:
        rules["truth"] = scenario.truth.split()
    return digest(json.dumps(rules, sort_keys=True))


def fixture_digest(scenario: Scenario, masking: MaskingRules) -> str:
    """Of the files rather than of what was read, so that a new reader or masker does not look like a new fixture."""
    settings = scenario.model_dump(include={"frames", "lead_in", "trim_end"}, exclude_defaults=True)
    files = [digest_of_file(path) for path in _event_files(scenario.fixture_path)]
    return digest([files, settings, masking.model_dump(mode="json", exclude_defaults=True)])


def gate_settings(profile: Profile, folder: Path) -> str:
    """In words, because a report shows them when they change."""
    settings = [f"trials = {profile.trials}"]
    if profile.trials > 1 and profile.min_pass_rate is not None:
        settings.append(f"min_pass_rate = {profile.min_pass_rate:g}")
    if profile.judge.minimum is not None:
        settings.append(f"judge.minimum = {profile.judge.minimum}")
        if profile.judge.prompt:
            settings.append(f"judge.prompt = {digest_of_file(folder / profile.judge.prompt)}")
    return ", ".join(settings)


def _event_files(fixture: Path) -> list[Path]:
    if not fixture.is_dir():
        return [split_part(fixture)[0]]
    files = [path for path in fixture.rglob("[!.]*") if ".json" in path.name and path.is_file()]
    # Paths themselves sort without regard to case on Windows.
    return sorted(files, key=lambda path: [portable_name(part) for part in path.parts])
