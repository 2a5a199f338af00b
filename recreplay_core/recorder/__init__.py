"""Records the desktop. All logic is shared; a back end only reports input and answers questions about the screen."""

from recreplay_core.recorder.control import cancel, mark, start, status, stop
from recreplay_core.recorder.state import Status

__all__ = ["Status", "cancel", "mark", "start", "status", "stop"]
