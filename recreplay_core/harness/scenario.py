"""A scenario: one recording, what really happened in it, and the rubric that an analysis must meet."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, PrivateAttr, StringConstraints

from recreplay_core.analysis import Analysis
from recreplay_core.errors import InputError
from recreplay_core.garbage import collector_paused
from recreplay_core.harness.own_checks import CheckLoader, CheckNames, OwnCheck
from recreplay_core.harness.suite import load_settings, suite_folder_of
from recreplay_core.loading import load_recording, native_writer
from recreplay_core.privacy import Masker
from recreplay_core.privacy.rules import MaskingRules
from recreplay_core.recording import Recording
from recreplay_core.scoring import Rubric, Score, Scorer
from recreplay_core.skills.rubric import SkillRubric
from recreplay_core.stored import find_spelling, portable_name
from recreplay_core.validation import Settings, load_toml

SKILL_PREFIX = "skill:"
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Scenario(Settings):
    """The file `scenarios/<id>.toml`."""

    version: Literal[1] = 1
    title: str = ""
    truth: str = Field("", description="What the person did, in plain words. The judge grades against this")
    fixture: Text = Field(pattern=r"^[^\x00]*$", description="The recording, relative to this file")
    tags: list[str] = Field(default_factory=list)
    expected_failure: Text | dict[str, Text] | None = Field(
        None, description="Why it fails today: one reason for every profile, or a table of reasons by profile"
    )
    draft: bool = Field(False, description="Not reviewed yet: run and shown, but never counted")
    frames: bool = Field(False, description="Read the recording's screen frames too")
    lead_in: float = Field(0, ge=0, allow_inf_nan=False, description="Seconds to leave out at the start")
    trim_end: float = Field(0, ge=0, allow_inf_nan=False, description="Seconds to leave out at the end")
    rubric: Rubric
    checks: CheckNames = Field(default_factory=list, description="Checks of your own, besides the suite's")
    skill: SkillRubric | None = Field(None, description="What the skill built from the recording must hold")
    waive: dict[str, Text] = Field(default_factory=dict, description="Checks that do not apply, each with its reason")

    _path: Path = PrivateAttr(Path("scenario.toml"))

    @property
    def path(self) -> Path:
        return self._path

    @property
    def id(self) -> str:
        return portable_name(self._path.stem)

    @property
    def fixture_path(self) -> Path:
        return find_spelling(self._path.parent, self.fixture)

    def failure_expected_of(self, profile: str) -> str:
        """The reason, or nothing if the profile should pass."""
        reasons = self.expected_failure
        return reasons.get(profile, "") if isinstance(reasons, dict) else reasons or ""


class _ScorerWithOwnChecks(Scorer):
    own_checks: list[OwnCheck]
    scenario: Scenario

    @collector_paused()
    def score(self, analysis: Analysis) -> Score:
        score = super().score(analysis)
        for own in self.own_checks:
            check = own.run(score.analysis, self.recording, self.conceal)
            if reason := self.scenario.waive.get(own.name):
                check.status, check.reason = "waived", self.conceal(reason)
            score.checks.append(check)
            score.passed = score.passed and not check.failed
        return score


@dataclass(frozen=True)
class Prepared:
    scenario: Scenario
    recording: Recording
    """Masked."""
    scorer: Scorer
    masker: Masker
    own_checks: Sequence[OwnCheck] = ()

    def write_native(self, folder: Path) -> Path:
        """Writes the masked recording in its recorder's own format, and gives what to open."""
        return native_writer(self.scenario.fixture_path, self.recording, self.masker)(folder)


def load_scenario(path: Path | str) -> Scenario:
    scenario = load_toml(Scenario, Path(path))
    scenario._path = Path(path)
    return scenario


@collector_paused()
def prepare(scenario: Scenario, masking: MaskingRules | None = None, loader: CheckLoader | None = None) -> Prepared:
    """Reads and masks the scenario's recording, and makes its scorer. Share a `loader` to import checks only once."""
    masker = Masker(masking)
    try:
        own_checks = (loader or _loader_for(scenario)).load(scenario.checks)
        recording = load_recording(
            scenario.fixture_path,
            masker=masker,
            lead_in=scenario.lead_in,
            trim_end=scenario.trim_end,
            frames=scenario.frames,
        )
        waive = _scorer_waivers(scenario, own_checks)
        scorer = _ScorerWithOwnChecks(scenario.rubric, recording, truth=scenario.truth, masker=masker, waive=waive)
    except InputError as error:
        raise InputError(f"{scenario.path}: {error}") from None
    scorer.own_checks, scorer.scenario = own_checks, scenario
    return Prepared(scenario, recording, scorer, masker, own_checks)


def _loader_for(scenario: Scenario) -> CheckLoader:
    folder = suite_folder_of(scenario.path)
    return CheckLoader(folder, load_settings(folder).checks) if folder else CheckLoader(scenario.path.parent, [])


def _scorer_waivers(scenario: Scenario, own_checks: list[OwnCheck]) -> dict[str, str]:
    """The scorer refuses a name that it does not know, and others make the skill's checks and the user's."""
    own = {check.name for check in own_checks}
    return {
        name: reason
        for name, reason in scenario.waive.items()
        if name not in own and not (scenario.skill and name.startswith(SKILL_PREFIX))
    }
