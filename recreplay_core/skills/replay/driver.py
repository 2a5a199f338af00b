"""What the player asks of each surface: the browser, the desktop and commands."""

from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from recreplay_core.skills.replay.script import Move


class StopError(Exception):
    """The replay cannot go on without a guess. The message completes "Stopped at step 3: ..."."""


class RefusedError(StopError):
    """The app said that it did not take the change."""


class Place(NamedTuple):
    app: str
    title: str = ""
    url: str = ""


class Found(NamedTuple):
    """What the person should know of a move's control."""

    guess: str = ""
    """How it was found, if only its position says that it is the recorded one."""


class Driver(Protocol):
    """For each move the player calls `find`, perhaps `read_back`, then `act` and `verify`.

    A driver lets no change out until `Gate.admit` has allowed it. Each method raises `StopError` where it is unsure.
    """

    async def offers(self, move: "Move") -> bool:
        """Whether the move's control is there now. Does not wait for it."""

    async def find(self, move: "Move") -> Found:
        """Waits for the move's one control, and changes nothing."""

    async def read_back(self, move: "Move") -> str:
        """Reads every field that was entered and not yet sent. Returns the first difference in words, if any."""

    async def act(self, move: "Move") -> str:
        """Does the move on what `find` found, and waits for the app. Returns what was copied or printed."""

    async def verify(self, move: "Move") -> None:
        """Requires what the recording showed after the move, and looks for signs of a refusal."""

    async def place(self) -> Place:
        """The window that is in front, for the replay's own recording."""

    async def finish(self) -> None:
        """Called after the last move, to wait for what the app sends late."""
