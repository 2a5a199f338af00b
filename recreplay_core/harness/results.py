"""What a run found. This is results.json, and every report is drawn from it."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Literal

from msgspec import Struct, field

from recreplay_core import __version__
from recreplay_core.analysis import Analysis
from recreplay_core.errors import EvaluationError
from recreplay_core.llm import Usage
from recreplay_core.scoring import Check, Claims
from recreplay_core.scoring.judge import Verdict
from recreplay_core.stored import restore

VERSION = 1
RESULTS_FILE = "results.json"

Status = Literal[
    "regressed",
    "failed",
    "unexpected pass",
    "changed",
    "removed",
    "error",
    "undecided",
    "unreliable",
    "accepted failure",
    "not gated",
    "expected failure",
    "draft",
    "passed",
]
"""In the order in which reports show them."""
BLOCKING: frozenset[Status] = frozenset(
    {"regressed", "failed", "unexpected pass", "changed", "removed", "error", "undecided"}
)
SKIPPED: frozenset[Status] = frozenset({"expected failure", "draft"})


class Exchange(Struct):
    """A request of one trial, and its reply as masked text."""

    purpose: str
    request: str
    """A key of the outcome's `requests`, since the trials send the same one."""
    reply: str


class Trial(Struct):
    passed: bool
    fraction: float
    checks: list[Check]
    analysis: Analysis
    judgement: Verdict | None = None
    claims: Claims | None = None
    exchanges: list[Exchange] = field(default_factory=list)

    @property
    def unchecked(self) -> int | None:
        return len(self.claims.unchecked) if self.claims else None


class Crash(Struct):
    """A trial that ended in an error."""

    number: int
    error: str
    exchanges: list[Exchange] = field(default_factory=list)


class Fingerprint(Struct, frozen=True):
    """Digests of all that a result depends on, so that a change can be put down to its cause."""

    describer: str = ""
    rubric: str = ""
    fixture: str = ""
    gate: str = ""
    """The profile's settings that decide what passes."""
    recreplay: str = __version__


class AcceptedTrial(Struct, omit_defaults=True):
    passed: bool
    fraction: float
    checks: dict[str, str]
    analysis: Analysis
    verified: int | None = None
    unchecked: int | None = None
    """Counts of claims, which early baselines lack."""


class Accepted(Struct):
    """One scenario's file in a baseline."""

    version: int
    expected_failure: bool
    fingerprint: Fingerprint
    trials: list[AcceptedTrial]

    @property
    def passes(self) -> int:
        return sum(trial.passed for trial in self.trials)


def pass_rate(trials: Sequence[Trial | AcceptedTrial]) -> float:
    return fmean(trial.passed for trial in trials)


def mean_unchecked(trials: Sequence[Trial | AcceptedTrial]) -> float | None:
    """Unchecked claims a trial, or None if they were not counted."""
    counts = [trial.unchecked for trial in trials if trial.unchecked is not None]
    return fmean(counts) if counts else None


class AnswerUsed(Struct):
    replayed: bool
    model: str
    recorded_at: str
    """Empty if it is not stored."""
    usage: Usage
    purpose: str = "describe"


class Outcome(Struct):
    """One scenario under one profile."""

    id: str
    status: Status = "error"
    reasons: list[str] = field(default_factory=list)
    """Why it has that status."""
    notes: list[str] = field(default_factory=list)
    """Worth knowing, but they decide nothing."""
    causes: list[str] = field(default_factory=list)
    error: str = ""
    error_code: int = 0
    expected_failure: str = ""
    draft: bool = False
    seconds: float = 0
    fingerprint: Fingerprint = Fingerprint()
    trials: list[Trial] = field(default_factory=list)
    answers: list[AnswerUsed] = field(default_factory=list)
    baseline: Accepted | None = None
    fall: float = 0
    """The deepest fall against the baseline in its pass rate or in a check's, from 0 to 1."""
    crashes: list[Crash] = field(default_factory=list)
    requests: dict[str, str] = field(default_factory=dict)
    """What was sent, as masked text."""
    further_trials: list[Trial] = field(default_factory=list)
    """Run after a deep fall, to tell that from chance. They count in no rate."""

    @property
    def is_scored(self) -> bool:
        """An outcome with an error may hold the trials that did end, but they decide nothing."""
        return bool(self.trials) and not self.error_code

    @property
    def blocks(self) -> bool:
        return self.status in BLOCKING

    @property
    def passes(self) -> int:
        return sum(trial.passed for trial in self.trials)

    @property
    def exit_code(self) -> int:
        if self.status == "undecided":
            return EvaluationError.exit_code
        return self.error_code or int(self.blocks)


class Row(Struct, array_like=True):
    """One event on a timeline."""

    number: int
    seconds: float | None
    app: str
    window: str
    text: str
    frame: str = ""


class ScenarioView(Struct):
    """What a report shows of a scenario. All of it is masked."""

    title: str = ""
    truth: str = ""
    tags: list[str] = field(default_factory=list)
    has_skill_rubric: bool = False
    warnings: list[str] = field(default_factory=list)
    timeline: list[Row] = field(default_factory=list)
    rows_left_out: int = 0
    images: dict[str, bytes] = field(default_factory=dict)
    digest: str = ""
    """Of the scenario's file. Unlike a fingerprint, it is the same under every profile."""


class FallTest(Struct, frozen=True):
    """The permutation test of a profile against its baseline."""

    scenarios: int
    before: float
    after: float
    """Pass rates, from 0 to 1."""
    p: float
    blocks: bool
    has_few_trials: bool


class ProfileResult(Struct):
    name: str
    describer: str
    trials: int
    min_pass_rate: float
    has_baseline: bool
    outcomes: list[Outcome] = field(default_factory=list)
    fall_test: FallTest | None = None
    is_reference: bool = False
    """It runs only beside the user's own profiles, so it need not pass what it has no baseline for."""
    passes_elsewhere: bool = False
    """A scenario that this run left out passes in the baseline."""
    accepted: list[str] | None = None
    """What --accept let through, if this run stored the baseline."""

    @property
    def counts(self) -> Counter[Status]:
        return Counter(outcome.status for outcome in self.outcomes)

    @property
    def counted(self) -> int:
        return sum(outcome.status not in SKIPPED for outcome in self.outcomes)

    @property
    def passes_nothing(self) -> bool:
        """A baseline of it could never get worse, so it would guard nothing."""
        scored = [outcome.trials for outcome in self.outcomes if outcome.is_scored and not outcome.draft]
        return not (self.passes_elsewhere or any(map(self.is_passed_by, scored)))

    def is_passed_by(self, trials: Sequence[Trial | AcceptedTrial]) -> bool:
        return sum(trial.passed for trial in trials) / len(trials) >= self.min_pass_rate


class Shard(Struct, frozen=True):
    index: int
    count: int
    plan: str
    """A digest of the suite and the options, equal for the shards of one run."""


class Results(Struct, kw_only=True):
    version: int = VERSION
    recreplay: str = __version__
    exit_code: int = 2
    suite: str
    suite_size: int
    """How many scenarios the suite has, whether or not they all ran."""
    shard: Shard | None = None
    problems: list[str] = field(default_factory=list)
    """What blocks the run as a whole."""
    notices: list[str] = field(default_factory=list)
    against: str | None = None
    loosened: list[str] = field(default_factory=list)
    """What the branch itself changed in the gate since `against`."""
    paid: Usage | None = None
    overrides: list[str] = field(default_factory=list)
    """The flags by which the run differs from suite.toml. With any, it cannot be accepted."""
    profiles: list[ProfileResult]
    scenarios: dict[str, ScenarioView]

    @property
    def passed(self) -> bool:
        return self.exit_code == 0

    @property
    def has_errors(self) -> bool:
        return self.exit_code in (2, 3)


def load_results(path: Path | str) -> Results:
    """Reads a results.json, or the one in a folder of reports."""
    file = Path(path) / RESULTS_FILE if Path(path).is_dir() else Path(path)
    return restore(file, Results, VERSION, f"Give the {RESULTS_FILE} that `recreplay eval` wrote.")
