"""How to replay, and how it went."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from recreplay_core.recording import Event
from recreplay_core.text import plural


@dataclass(frozen=True)
class ReplayOptions:
    confirm: Callable[[str], bool]
    """Asked before each step that changes something."""
    report: Callable[[str], None] = lambda line: None
    dry_run: bool = False
    pace: float = 0
    """Seconds between steps."""
    timeout: float = 15
    """Seconds to wait for a control or a page."""
    browser: str = ""
    profile: Path | None = None
    show: bool = False
    out: Path | None = None
    """The folder for the replay's recording and downloads."""


@dataclass
class Outcome:
    stopped: str = ""
    """Where and why it stopped. Empty if it reached its end."""
    done: int = 0
    changes: list[str] = field(default_factory=list)
    """The changing steps that were sent, whether or not the app took them."""
    events: list[Event] = field(default_factory=list)
    folder: Path | None = None
    """None after a dry run."""

    def describe(self) -> str:
        if not self.stopped:
            ending = f"Done: {plural(self.done, 'step')}, with {plural(len(self.changes), 'change')}."
            return f"{ending}\nSaved as {self.folder}" if self.folder else "Dry run: nothing was changed."
        sent = f"Already sent: {', '.join(self.changes)}. Check the app before you run those again."
        lines = [f"Stopped at {self.stopped}.", sent if self.changes else "No step that changes anything was sent."]
        return "\n".join([*lines, f"Saved as {self.folder}"] if self.folder else lines)
