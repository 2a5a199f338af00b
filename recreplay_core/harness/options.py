"""What one run is asked to do."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from recreplay_core.errors import InputError


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """The flags of `recreplay eval`. The defaults run everything, offline, and change no file."""

    profiles: Sequence[str] = ()
    only: Sequence[str] = ()
    shard: tuple[int, int] | None = None
    """This part, counted from 1, of so many."""
    judge: bool = False
    record: bool = False
    fresh: bool = False
    accept: bool = False
    against: str | None = None
    model: str | None = None
    prompt: Path | None = None
    max_cost: float | None = None
    keep: Path | None = None
    """The folder in which to leave each scenario's working files."""
    workers: int = 1
    """How many processes may share a large suite that starts no describer."""

    def __post_init__(self) -> None:
        if self.shard and not 1 <= self.shard[0] <= self.shard[1]:
            raise InputError("--shard i/n counts from 1 to n. Write, for example, --shard 1/4.")
        if self.accept and (self.model or self.prompt):
            raise InputError("--accept stores what suite.toml describes. Set the model or prompt there instead.")

    @property
    def is_recording(self) -> bool:
        return self.record or self.fresh

    @property
    def is_partial(self) -> bool:
        return bool(self.only or self.shard)


def parse_shard(text: str) -> tuple[int, int]:
    if not (parts := re.fullmatch(r"(\d{1,4})/(\d{1,4})", text.strip())):
        raise InputError(f'--shard takes i/n, not "{text}". Write, for example, --shard 1/4.')
    return int(parts[1]), int(parts[2])


def eval_command(suite: str, profile: str, *flags: str) -> str:
    """A command that a message can tell the user to run."""
    folder = [] if suite == "evals" else [suite]
    return shlex.join(["recreplay", "eval", *folder, *(["--profile", profile] if profile else []), *flags])
