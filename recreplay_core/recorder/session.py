"""The life of one recording, in the process that makes it."""

import os
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Final

from recreplay_core.errors import InputError, RecreplayError
from recreplay_core.files import home
from recreplay_core.privacy import Redactor
from recreplay_core.recorder import state
from recreplay_core.recorder.backend import Backend, NoDesktop
from recreplay_core.recorder.camera import Camera
from recreplay_core.recorder.guard import Guard
from recreplay_core.recorder.indicator import Indicator
from recreplay_core.recorder.interpreter import Interpreter
from recreplay_core.recorder.journal import Journal
from recreplay_core.recorder.microphone import Microphone
from recreplay_core.recorder.platforms import SHELL_WORKS, open_backend, open_bar, starter_pids
from recreplay_core.recorder.recorded_shell import Shell
from recreplay_core.recorder.state import EndReason, Status
from recreplay_core.recording import Event, Kind

LIMIT_SECONDS: Final = 30 * 60
_SLICE_SECONDS = 0.05
_SAVE_SECONDS = 0.15
_MOST_BLIND_CLICKS = 3
# By name, since no system has them all.
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


@dataclass(frozen=True)
class Options:
    folder: Path | None = None
    shell: bool = False
    narrate: bool = False
    frames: bool = False
    is_rehearsal: bool = False
    """Afterwards, the recording before it counts as the last one again."""


class Session:
    """Run it on the main thread, where signals and macOS's events arrive."""

    def __init__(self, options: Options, backend: Backend | None = None) -> None:
        self._options = options
        self._warnings: list[str] = []
        self._reason = EndReason.NONE
        self._backend = backend or self._open_backend()
        self._has_desktop = backend is None and not isinstance(self._backend, NoDesktop)
        self._blind_clicks: Counter[str] = Counter()
        self._camera: Camera | None = None
        self._microphone: Microphone | None = None

    def run(self, on_progress: Callable[[Status], None]) -> Status:
        """Records until it is stopped. `on_progress` is first called once capture is attached."""
        with state.only_recording(keep_last=self._options.is_rehearsal), self._stopping_on_signals():
            guard = Guard(starter_pids(), self._redact)
            self._interpreter = Interpreter(self._backend, self._write, guard)
            bar = open_bar if self._has_desktop else None
            self._indicator = Indicator(bar, self._interpreter.report, self.end, self.warn)
            with ExitStack() as running:
                self._start(running, on_progress)
                self._watch(on_progress)
            self._journal.close(self._reason)
            self._interpreter.caught_up_at = time.time()
            return self._save_status(self._reason)

    def end(self, reason: EndReason = EndReason.STOPPED) -> None:
        self._reason = self._reason or reason

    def warn(self, warning: str) -> None:
        if warning not in self._warnings:
            self._warnings.append(warning)

    def _open_backend(self) -> Backend:
        if self._options.shell and os.name != "posix":
            raise InputError("--shell needs macOS or Linux. Leave it out, or run it inside WSL.")
        try:
            return open_backend()
        except InputError as error:
            if not self._options.shell:
                raise
            self.warn(f"only the shell is recorded: {str(error).removesuffix(SHELL_WORKS).strip()}")
            return NoDesktop()

    def _start(self, running: ExitStack, on_progress: Callable[[Status], None]) -> None:
        """Each part that can refuse does so before the folder is made. They end in reverse, the worker last."""
        options, interpreter = self._options, self._interpreter
        worker = threading.Thread(target=self._interpret, daemon=True)

        def stop_worker() -> None:
            if worker.is_alive():
                interpreter.stop()
                worker.join()

        running.callback(stop_worker)
        folder = (options.folder or _new_folder()).absolute()
        parts = self._parts(folder)
        self._backend.attach(self._indicator.report)
        running.callback(self._backend.detach)
        self._journal = Journal(folder)
        worker.start()
        running.enter_context(self._indicator)
        on_progress(self._status())
        for part in parts:
            running.enter_context(part)

    def _parts(self, folder: Path) -> list[AbstractContextManager[object]]:
        parts: list[AbstractContextManager[object]] = []
        if self._options.frames:
            self._camera = Camera(folder, self._interpreter, self.warn)
            parts.append(self._camera)
        if self._options.narrate:
            self._microphone = Microphone(folder, self.warn)
            parts.append(self._microphone)
        if self._options.shell:
            parts.append(Shell(self._interpreter.report, self.end, self.warn))
        return parts

    def _watch(self, on_progress: Callable[[Status], None]) -> None:
        deadline, saved_at = time.monotonic() + LIMIT_SECONDS, 0.0
        while not self._reason:
            if time.monotonic() - saved_at > _SAVE_SECONDS:
                saved_at = time.monotonic()
                self._indicator.show(self._status().elapsed)
                on_progress(self._save_status())
            try:
                self._backend.pump(_SLICE_SECONDS)
            except RecreplayError as error:
                self._fail(str(error))
            self._obey_requests()
            if time.monotonic() > deadline:
                self.end(EndReason.TIMEOUT)

    def _obey_requests(self) -> None:
        for request in state.take_requests():
            if request.action == "mark":
                self._interpreter.report(Event(0, Kind.MARKER, time.time(), text=request.note))
            elif request.action == "cancel":
                self._reason = EndReason.CANCELLED
            else:
                self.end()

    def _interpret(self) -> None:
        try:
            self._interpreter.run()
        except RecreplayError as error:
            self._fail(str(error))
        except Exception as error:  # Its message could quote what was typed.
            self._fail(f"the recorder failed ({type(error).__name__}).")

    def _fail(self, cause: str) -> None:
        self.warn(f"{cause} What was recorded until then is kept.")
        if self._reason is not EndReason.CANCELLED:
            self._reason = EndReason.ERROR

    def _write(self, event: Event) -> None:
        self._journal.write(event)
        if event.kind == Kind.ERROR:
            self.warn(event.text)
        if event.kind == Kind.CLICK and event.app:
            self._blind_clicks[event.app] = 0 if event.target else self._blind_clicks[event.app] + 1
            if self._blind_clicks[event.app] == _MOST_BLIND_CLICKS:
                self.warn(
                    f"{event.app} does not name its controls. See Browsers in docs/platforms.md, or add --frames."
                )
        if self._camera:
            self._camera.notice(event)

    def _redact(self, redactor: Redactor) -> None:
        # The clipboard is first read before there is a journal, and nothing is written by then.
        if hasattr(self, "_journal"):
            self._journal.redact(redactor)

    def _status(self, reason: EndReason = EndReason.NONE) -> Status:
        return Status(
            folder=self._journal.folder,
            pid=os.getpid(),
            started_at=self._journal.started_at,
            caught_up_at=self._interpreter.caught_up_at,
            events=self._journal.count,
            end_reason=reason,
            narrated=bool(self._microphone and self._microphone.heard) and reason is not EndReason.CANCELLED,
            warnings=self._warnings,
        )

    def _save_status(self, reason: EndReason = EndReason.NONE) -> Status:
        status = self._status(reason)
        # A full disk must not end a recording that is on another.
        with suppress(InputError):
            state.save_status(status)
        return status

    @contextmanager
    def _stopping_on_signals(self) -> Iterator[None]:
        with ExitStack() as handlers:
            for number in (each for each in signal.Signals if each.name in _STOP_SIGNALS):
                handlers.callback(signal.signal, number, signal.signal(number, lambda *_: self.end()))
            yield


def _new_folder() -> Path:
    return home() / "recordings" / f"{datetime.now():%Y%m%d-%H%M%S}-{os.urandom(2).hex()}"
