"""The recorder as an agent sees it: Codex's reply fields, with paths that lead to a masked copy."""

import json
import os
import sys
from pathlib import Path

from recreplay_core import recorder
from recreplay_core.errors import InputError
from recreplay_core.files import HOME_VARIABLE, home
from recreplay_core.loading import load_recording
from recreplay_core.privacy import Masker
from recreplay_core.privacy.rules import MaskingRules
from recreplay_core.recorder.session import LIMIT_SECONDS
from recreplay_core.recorder.state import EndReason
from recreplay_core.recording import Recording, write_recording
from recreplay_core.recording.times import format_time
from recreplay_core.recording.wire import EVENTS_FILE, SESSION_FILE

Reply = dict[str, object]

_END_REASONS = {
    EndReason.STOPPED: "tool_stopped",
    EndReason.CANCELLED: "recording_controls_cancelled",
    EndReason.TIMEOUT: "max_duration",
}
_DESKTOP_VARIABLES = ("DISPLAY", "DBUS_SESSION_BUS_ADDRESS")
_PASSED_VARIABLES = (
    *_DESKTOP_VARIABLES,
    "XAUTHORITY",
    "XDG_RUNTIME_DIR",
    "XDG_SESSION_TYPE",
    "XDG_DATA_HOME",
    HOME_VARIABLE,
)
# Codex gives a server only a handful of variables, and none of these.
_PASS_THEM_ON = (
    "The client may not have passed its environment on. For Codex, add this line under "
    f"[mcp_servers.recreplay] in ~/.codex/config.toml and restart it: env_vars = {json.dumps(_PASSED_VARIABLES)}"
)


def is_recording() -> bool:
    current = recorder.status()
    return current is not None and current.recording


class Sessions:
    def __init__(self, rules: MaskingRules | None) -> None:
        self._rules = rules

    def mask(self, text: str) -> str:
        return Masker(self._rules).mask(text)

    def start(self) -> Reply:
        try:
            if not is_recording():
                recorder.start()
        except InputError as error:
            if sys.platform == "linux" and not all(map(os.environ.get, _DESKTOP_VARIABLES)):
                raise InputError(f"{error} {_PASS_THEM_ON}") from None
            raise
        return self.status()

    def stop(self) -> Reply:
        if is_recording():
            recorder.stop()
        return self.status()

    def status(self) -> Reply:
        current = recorder.status()
        reply: Reply = {"isRecording": bool(current and current.recording), "maxDurationSeconds": LIMIT_SECONDS}
        if current is None:
            return reply
        reply |= {"sessionID": self.mask(current.folder.name), "startedAt": format_time(current.started_at)}
        if not current.recording:
            ending = _END_REASONS.get(current.end_reason, current.end_reason)
            reply |= {"endedAt": format_time(current.caught_up_at), "endReason": ending}
        if current.end_reason is not EndReason.CANCELLED and current.folder.is_dir():
            copy = self._masked_copy(current)
            reply |= {
                "sessionDirectoryPath": str(copy),
                "eventsPath": str(copy / EVENTS_FILE),
                "metadataPath": str(copy / SESSION_FILE),
                "eventCount": current.events,
            }
        return self.with_warnings(reply, current.warnings)

    def finished(self, path: str) -> Recording:
        """The masked recording at `path`. With no path, or that of its masked copy, the latest one."""
        current, given = recorder.status(), Path(path).expanduser()
        if path and not (current and _is_part_of(given, current)):
            return self._load(given)
        if current is None:
            raise InputError(
                "nothing has been recorded. Call event_stream_start, or give a recording's path. "
                f"If the person recorded with {HOME_VARIABLE} set, this server needs it too. {_PASS_THEM_ON}"
            )
        if current.recording:
            raise InputError("the recording is still running. Call event_stream_stop when the person is done.")
        if current.end_reason is EndReason.CANCELLED:
            raise InputError("the person cancelled the recording, and it was discarded. Offer to record again.")
        # Read from the copy, since a warning names its folder, and the agent is never led to the raw one.
        recording = self._load(self._masked_copy(current))
        recording.warnings += current.warnings
        return recording

    def with_warnings(self, reply: Reply, warnings: list[str]) -> Reply:
        return {**reply, "warnings": list(map(self.mask, warnings))} if warnings else reply

    def _load(self, path: Path) -> Recording:
        return load_recording(path, masker=Masker(self._rules))

    def _masked_copy(self, current: recorder.Status) -> Path:
        """It has no events until the recording ends: half a card number is not yet known to be one."""
        if current.recording:
            recording = Recording(self.mask(current.folder.name), [], started_at=current.started_at)
        else:
            recording = self._load(current.folder)
        write_recording(recording, _copy_folder(current), private=True)
        return _copy_folder(current)


def _is_part_of(path: Path, current: recorder.Status) -> bool:
    return any(path.resolve().is_relative_to(folder.resolve()) for folder in (current.folder, _copy_folder(current)))


def _copy_folder(current: recorder.Status) -> Path:
    return home() / "masked" / f"{current.started_at:.0f}-{current.pid}"
