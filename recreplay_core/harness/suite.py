"""A suite: a folder of scenarios, and the profiles that are run against them."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from recreplay_core.describe.base import DescriberSettings
from recreplay_core.errors import InputError, suggestion
from recreplay_core.files import explaining_os_errors
from recreplay_core.harness.own_checks import CheckNames
from recreplay_core.privacy.rules import MaskingRules
from recreplay_core.scoring.judge import JudgeSettings
from recreplay_core.stored import portable_name
from recreplay_core.validation import Settings, load_toml

SUITE_FILE = "suite.toml"
SCENARIOS = "scenarios"
BASELINES = "baselines"
CASSETTES = "cassettes"
SCRATCH = ".scratch"
"""Holds the answers of trial runs. It tells git to ignore it."""
MOST_TRIALS = 100


class Profile(DescriberSettings):
    """A describer with its settings. Each has its own baseline and cassettes."""

    enabled: bool = True
    trials: int = Field(1, ge=1, le=MOST_TRIALS, description="Above 1, the describer is taken to vary between runs")
    min_pass_rate: float | None = Field(
        None, gt=0, le=1, description="The share of trials that must pass. Default: most of them"
    )
    concurrency: int = Field(4, ge=1, le=64, description="How many scenarios are described at once")
    judge: JudgeSettings = Field(default_factory=lambda: JudgeSettings.model_validate({}))
    skills: bool | None = Field(None, description="Whether to check each [skill] table. Default: only for rules")
    skill_prompt: str | None = Field(None, description="The model's prompt file for building skills")

    @property
    def required_pass_rate(self) -> float:
        return self.min_pass_rate or (self.trials // 2 + 1) / self.trials

    @property
    def checks_skills(self) -> bool:
        return self.kind == "rules" if self.skills is None else self.skills

    @model_validator(mode="after")
    def _uses_its_skill_prompt(self) -> Self:
        if self.skill_prompt and not (self.skills and self.kind == "model"):
            raise ValueError('"skill_prompt" needs a model as describer, and skills = true. Set them, or remove it.')
        return self


class SuiteSettings(Settings):
    """The file `suite.toml`."""

    version: Literal[1] = 1
    checks: CheckNames = Field(default_factory=list, description="Checks of your own, for every scenario")
    profiles: dict[str, Profile] = Field(default_factory=dict)
    masking: MaskingRules = Field(default_factory=MaskingRules)

    @field_validator("profiles")
    @classmethod
    def _are_well_named(cls, profiles: dict[str, Profile]) -> dict[str, Profile]:
        for name, profile in profiles.items():
            if not re.fullmatch(r"\w[\w.-]{0,63}", name):
                raise ValueError(f'"{name}" also names a folder. Use only letters, digits, ".", "-" and "_".')
            if name != "rules" and "describer" not in profile.model_fields_set:
                raise ValueError(f'"{name}" has no describer. Add one, such as describer = "claude".')
        if len({name.casefold() for name in {"rules", *profiles}}) < len({"rules", *profiles}):
            raise ValueError("two names differ only in case, and would share a folder on a Mac. Rename one.")
        return profiles

    @property
    def all_profiles(self) -> dict[str, Profile]:
        return {"rules": Profile.model_validate({}), **self.profiles}

    @property
    def has_own_profile(self) -> bool:
        """The user gates another describer, and does not ask for `rules`, which then runs only for reference."""
        return "rules" not in self.profiles and any(profile.enabled for profile in self.profiles.values())


@dataclass(frozen=True)
class Suite:
    folder: Path
    profiles: dict[str, Profile]
    """Disabled ones too. `rules` comes first."""
    masking: MaskingRules
    scenarios: dict[str, Path]
    """Files by id, in order. They are loaded one at a time, so that a bad one stops no other."""
    checks: list[str]
    has_own_profile: bool

    def choose_profiles(self, names: Collection[str] = ()) -> dict[str, Profile]:
        """The enabled profiles, or else those named, whether enabled or not."""
        _check_known(names, self.profiles, f"{self.folder / SUITE_FILE}: no profile is named")
        chosen = {name: one for name, one in self.profiles.items() if (name in names if names else one.enabled)}
        if not chosen:
            raise InputError(
                f"{self.folder / SUITE_FILE}: every profile is disabled, so nothing would run. Enable one."
            )
        return chosen

    def choose_scenarios(self, patterns: Collection[str] = ()) -> list[str]:
        """Those that match an id or a glob, or all of them."""
        chosen: set[str] = set()
        for pattern in map(portable_name, patterns):
            ids = [pattern] if pattern in self.scenarios else [id for id in self.scenarios if fnmatchcase(id, pattern)]
            _check_known(ids or [pattern], self.scenarios, f"{self.folder / SCENARIOS}: no scenario is named")
            chosen.update(ids)
        return [id for id in self.scenarios if not patterns or id in chosen]


def load_suite(folder: Path | str = "evals") -> Suite:
    folder = Path(folder)
    if folder.name == SUITE_FILE and folder.is_file():
        folder = folder.parent
    if not (folder / SCENARIOS).is_dir():
        remedy = "Give the folder that holds it, or start a suite with: recreplay init ."
        raise InputError(f"{folder}: not a suite, as it has no {SCENARIOS} folder. {remedy}")
    settings = load_settings(folder)
    scenarios = _find_scenarios(folder / SCENARIOS)
    return Suite(folder, settings.all_profiles, settings.masking, scenarios, settings.checks, settings.has_own_profile)


def load_settings(folder: Path) -> SuiteSettings:
    path = folder / SUITE_FILE
    return load_toml(SuiteSettings, path) if path.exists() or path.is_symlink() else SuiteSettings()


def suite_folder_of(scenario_file: Path) -> Path | None:
    return next((folder.parent for folder in scenario_file.absolute().parents if folder.name == SCENARIOS), None)


def masking_for(scenario_file: Path) -> MaskingRules | None:
    """The rules of the suite that the file belongs to, so that it scores alone as it does in a run."""
    folder = suite_folder_of(scenario_file)
    return load_settings(folder).masking if folder else None


def _find_scenarios(folder: Path) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for path in _toml_files(folder):
        if (other := files.setdefault(portable_name(path.stem).casefold(), path)) is not path:
            raise InputError(f'{path}: has the same id as {other}, "{path.stem}". Rename one of them.')
    if not files:
        raise InputError(f"{folder}: holds no .toml file, so nothing was scored. Add one with: recreplay fixture add")
    return dict(sorted((portable_name(path.stem), path) for path in files.values()))


def _toml_files(folder: Path) -> Iterable[Path]:
    """Unlike a glob, it follows linked folders and fails on one that it cannot read."""
    with explaining_os_errors(folder, "read"):
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    for path in paths:
        if path.suffix.lower() == ".toml":
            yield path
        elif path.is_dir():
            yield from _toml_files(path)


def _check_known(names: Iterable[str], known: Collection[str], problem: str) -> None:
    for name in names:
        if name not in known:
            raise InputError(f'{problem} "{name}". {suggestion(name, known)}')
