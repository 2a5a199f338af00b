"""The Python API: the commands' jobs as typed functions. Nothing outside this module is promised to stay."""

from pathlib import Path

from recreplay_core.analysis import Analysis, Step
from recreplay_core.describe.base import DescriberSettings
from recreplay_core.describe.describers import make_describer
from recreplay_core.errors import EvaluationError, InputError, RecreplayError
from recreplay_core.garbage import collector_paused
from recreplay_core.harness.options import RunOptions
from recreplay_core.harness.results import Results
from recreplay_core.harness.run import run_suite
from recreplay_core.harness.saved import load_scorer
from recreplay_core.loading import load_recording, native_writer
from recreplay_core.privacy import Masker
from recreplay_core.privacy.rules import MaskingRules
from recreplay_core.recording import Event, Kind, Recording
from recreplay_core.report.folder import write_reports
from recreplay_core.scoring import Check, Score
from recreplay_core.skills import build_skill
from recreplay_core.skills.model import Skill
from recreplay_core.validation import validate

__all__ = [
    "Analysis",
    "Check",
    "EvaluationError",
    "Event",
    "InputError",
    "Kind",
    "Masker",
    "MaskingRules",
    "Recording",
    "RecreplayError",
    "Results",
    "RunOptions",
    "Score",
    "Skill",
    "Step",
    "build_skill",
    "describe",
    "load_recording",
    "load_scorer",
    "run_suite",
    "score",
    "write_reports",
]


@collector_paused()
def describe(recording: Recording | Path | str, describer: str = "rules", **settings: object) -> Analysis:
    """Takes a path, or a recording from `load_recording`. `settings` are a profile's, such as `model` or `timeout`."""
    chosen = validate(DescriberSettings, {"describer": describer, **settings}, "describe")
    with make_describer(chosen, Path()) as describing:
        if isinstance(recording, Recording):
            return describing.describe(recording)
        masker = Masker()
        loaded = load_recording(recording, masker=masker, trees=chosen.kind == "outside")
        return describing.describe_and_discard(loaded, native_writer(recording, loaded, masker))


def score(scenario: Path | str, analysis: Analysis | dict[str, object]) -> Score:
    """To score many analyses of one scenario, call `load_scorer(scenario).score` instead: it reads the fixture once."""
    return load_scorer(scenario).score(validate(Analysis, analysis, "analysis"))
