"""A scenario: one recording, what really happened in it, and the rubric that an analysis must meet."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, PrivateAttr, StringConstraints

from recreplay_core.errors import InputError
from recreplay_core.loading import load_recording
from recreplay_core.privacy import Masker, MaskingRules
from recreplay_core.recording import Recording
from recreplay_core.scoring import Rubric, Scorer
from recreplay_core.skills.rubric import SkillRubric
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
    skill: SkillRubric | None = Field(None, description="What the skill built from the recording must hold")
    waive: dict[str, Text] = Field(default_factory=dict, description="Checks that do not apply, each with its reason")

    _path: Path = PrivateAttr(Path("scenario.toml"))

    @property
    def path(self) -> Path:
        return self._path

    @property
    def id(self) -> str:
        return self._path.stem

    @property
    def fixture_path(self) -> Path:
        return self._path.parent / self.fixture

    def failure_expected_of(self, profile: str) -> str:
        """The reason, or nothing if the profile should pass."""
        reasons = self.expected_failure
        return reasons.get(profile, "") if isinstance(reasons, dict) else reasons or ""


@dataclass(frozen=True)
class Prepared:
    scenario: Scenario
    recording: Recording
    """Masked."""
    scorer: Scorer


def load_scenario(path: Path | str) -> Scenario:
    scenario = load_toml(Scenario, Path(path))
    scenario._path = Path(path)
    return scenario


def prepare(scenario: Scenario, masking: MaskingRules | None = None) -> Prepared:
    """Reads and masks the scenario's recording, and makes its scorer."""
    masker = Masker(masking)
    waive = {
        name: why for name, why in scenario.waive.items() if not (scenario.skill and name.startswith(SKILL_PREFIX))
    }
    try:
        recording = load_recording(
            scenario.fixture_path,
            masker=masker,
            lead_in=scenario.lead_in,
            trim_end=scenario.trim_end,
            frames=scenario.frames,
        )
        scorer = Scorer(scenario.rubric, recording, truth=scenario.truth, masker=masker, waive=waive)
    except InputError as error:
        raise InputError(f"{scenario.path}: {error}") from None
    return Prepared(scenario, recording, scorer)
