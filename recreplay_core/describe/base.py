"""What the harness and the command line ask of every describer."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Self

from recreplay_core.analysis import Analysis
from recreplay_core.llm import Ask, Reply, Request
from recreplay_core.recording import Recording

Tape = Callable[[Request, Ask], Reply]
"""Answers a request from a cassette, or by calling the live source that comes with it."""


def untaped(request: Request, live: Ask) -> Reply:
    return live(request)


class Describer(ABC):
    """Safe to call from several threads. Use it in a `with` block, which stops whatever it started."""

    @abstractmethod
    def describe(self, recording: Recording, tape: Tape = untaped, keep: Path | None = None) -> Analysis:
        """Takes a masked recording. Working files, if there are any, are left in `keep`."""

    def describe_and_discard(self, recording: Recording) -> Analysis:
        """For a recording that is not needed afterwards, so that its memory can be reused."""
        return self.describe(recording)

    def close(self) -> None:  # noqa: B027 (most describers start nothing)
        pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
