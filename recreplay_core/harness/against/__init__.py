"""What a branch did to the gate itself. Accepting makes any run green, so a reviewer must see what was accepted."""

import tomllib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from recreplay_core.cassettes import decode_answers
from recreplay_core.errors import InputError
from recreplay_core.files import read_text
from recreplay_core.harness.against.history import History
from recreplay_core.harness.against.loosening import (
    loosened_baseline,
    loosened_profile,
    loosened_scenario,
    removed_checks,
)
from recreplay_core.harness.gate.baseline import decode_accepted
from recreplay_core.harness.own_checks import CheckLoader
from recreplay_core.harness.scenario import Scenario, load_scenario, prepare
from recreplay_core.harness.suite import BASELINES, CASSETTES, SCENARIOS, SUITE_FILE, Suite, SuiteSettings
from recreplay_core.recording.source import split_part
from recreplay_core.scoring.secrets import Concealer
from recreplay_core.stored import portable_name
from recreplay_core.validation import Model, validate

Change = tuple[str, Iterable[str]]
"""What was changed, and each way in which it was."""


def changes_since(suite: Suite, history: History) -> list[str]:
    folder, files = suite.folder.resolve(), history.changed_files()

    def under(name: str, suffix: str) -> list[Path]:
        return [path for path in files if path.suffix.lower() == suffix and path.is_relative_to(folder / name)]

    changes: list[Change] = [(SUITE_FILE, _settings(suite, history))] if folder / SUITE_FILE in files else []
    # By id, so that moving a scenario to a subfolder is no change.
    scenarios = under(SCENARIOS, ".toml")
    earlier = {_id(path): path for path in scenarios if history.existed(path)}
    for id in sorted({_id(path) for path in scenarios}):
        changes.append((id, _scenario(suite, id, history, earlier.get(id))))
    changes += [(id, ["edited its fixture"]) for id in _with_edited_fixtures(suite, history, files)]
    changes += [(name, ["edited this check"]) for name in _edited_checks(suite, history, files)]
    for name, compare in [(BASELINES, _baseline), (CASSETTES, _cassette)]:
        paths = [path for path in under(name, ".json") if _id(path) in suite.scenarios]
        changes += [(f"{_id(path)} ({path.parent.name})", compare(path, history)) for path in paths]
    return [f"{subject}: {way}" for subject, ways in changes for way in _readable(ways)]


def _id(path: Path) -> str:
    return portable_name(path.stem)


def _readable(ways: Iterable[str]) -> list[str]:
    try:
        return list(ways)
    except (InputError, tomllib.TOMLDecodeError):
        return ["changed, and one of the two versions cannot be read. Review its diff."]


def _toml_before(model: type[Model], path: Path, history: History) -> Model:
    return validate(model, tomllib.loads(history.text_before(path)) if history.existed(path) else {}, str(path))


def _settings(suite: Suite, history: History) -> Iterator[str]:
    old = _toml_before(SuiteSettings, suite.folder.resolve() / SUITE_FILE, history)
    for name, profile in old.all_profiles.items():
        yield from (f"{name}: {way}" for way in loosened_profile(profile, suite.profiles.get(name)))
    yield from removed_checks(old.checks, suite.checks)
    if suite.has_own_profile and not old.has_own_profile:
        yield "rules: now runs only for reference"
    if old.masking.model_dump() != suite.masking.model_dump():
        yield "changed [masking]"


def _scenario(suite: Suite, id: str, history: History, earlier: Path | None) -> Iterator[str]:
    if id not in suite.scenarios:
        if earlier:
            yield "removed the scenario"
        return
    old = _toml_before(Scenario, earlier, history) if earlier else None
    new = load_scenario(suite.scenarios[id])
    if ways := list(loosened_scenario(old, new)):
        # A rubric may quote what the recording masks, or what used to be a secret.
        concealer = Concealer(old.rubric.secrets if old else [], prepare(new, suite.masking).scorer.conceal)
        yield from map(concealer.text, ways)


def _with_edited_fixtures(suite: Suite, history: History, files: list[Path]) -> Iterator[str]:
    outside = [path for path in files if path.suffix != ".toml" and history.existed(path)]
    edited = {place for path in outside for place in (path, *path.parents)}
    for id, path in suite.scenarios.items() if edited else ():
        # The run itself reports a scenario that cannot be read.
        with suppress(InputError):
            fixture, _ = split_part(load_scenario(path).fixture_path)
            if fixture.resolve() in edited:
                yield id


def _edited_checks(suite: Suite, history: History, files: list[Path]) -> list[str]:
    edited = {path for path in files if path.suffix == ".py" and history.existed(path)}
    loader, names = CheckLoader(suite.folder, suite.checks), set()
    for path in suite.scenarios.values() if edited else ():
        with suppress(InputError):
            names |= {own.name for own in loader.load(load_scenario(path).checks) if edited & set(own.files)}
    return sorted(names)


def _baseline(path: Path, history: History) -> Iterator[str]:
    if not path.exists():
        yield "removed its baseline"
        return
    old = decode_accepted(history.text_before(path), str(path)) if history.existed(path) else None
    yield from loosened_baseline(old, decode_accepted(read_text(path), str(path)))


def _cassette(path: Path, history: History) -> Iterator[str]:
    if not (path.exists() and history.existed(path)):
        return
    old = {answer.slot: answer.reply for answer in decode_answers(history.text_before(path), str(path))}
    answers = decode_answers(read_text(path), str(path))
    if any(old.get(answer.slot, answer.reply) != answer.reply for answer in answers):
        yield "replaced a recorded answer although its request is the same"
