"""How to replay."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from recreplay_core.privacy.rules import MaskingRules


class Answer(Enum):
    NO = auto()
    YES = auto()
    ALL = auto()
    """Yes to this change, and to every later one of the run."""


class Unfinished(Enum):
    """What to do about rows that an earlier, unfinished run of the batch sent."""

    REFUSE = auto()
    RESUME = auto()
    RESTART = auto()


@dataclass(frozen=True)
class ReplayOptions:
    ask: Callable[[str], Answer] = lambda question: Answer.NO
    """Asked before each change, unless `agreed`."""
    agreed: bool = False
    """Every change was agreed to beforehand."""
    report: Callable[[str], None] = lambda line: None
    progress: Callable[[int, int], None] = lambda done, total: None
    """Told how many of a batch's rows are finished."""
    dry_run: bool = False
    unfinished: Unfinished = Unfinished.REFUSE
    pace: float = 0
    """Seconds between steps."""
    timeout: float = 15
    """Seconds to wait for a control or a page."""
    browser: str = ""
    profile: Path | None = None
    show: bool = False
    out: Path | None = None
    """The folder for the replay's recording, results and downloads."""
    sent_rows: Path | None = None
    """A schedule's note of the rows that its last run sent."""
    masking: MaskingRules | None = None
    """A suite's own rules, for the replay's recording."""
