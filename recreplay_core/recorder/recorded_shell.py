"""A recorded terminal: the user's shell on a pseudo-terminal, with hooks that mark each command."""

import os
import select
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

import psutil

from recreplay_core.errors import InputError
from recreplay_core.recorder.backend import HiddenLine
from recreplay_core.recorder.shell_marks import Commands
from recreplay_core.recording import Event

_HOOKS = Path(__file__).parent / "hooks"
_STDIN, _STDOUT = 0, 1
_POLL_SECONDS = 0.05
_GRACE_SECONDS = 0.3
# Opening a terminal makes it the controlling one on Linux only, so the child asks for it before it becomes the shell.
_TAKE_TERMINAL = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
_NO_HOOKS = (
    "the shell never showed the (rec) prompt, so no command was recorded. If its start-up file starts another "
    "program, such as tmux or fish, skip that line while $RECREPLAY_SHELL is set."
)
_READ_BYTES = 65536
_ERASING_KEYS = ("\x7f", "\b")


class Shell:
    def __init__(
        self, report: Callable[[Event | HiddenLine], None], on_exit: Callable[[], None], warn: Callable[[str], None]
    ) -> None:
        wanted = os.environ.get("SHELL", "")
        program = shutil.which(wanted if Path(wanted).name in ("bash", "zsh") else "bash")
        if program is None:
            raise InputError("--shell needs bash or zsh. Install one, and set SHELL to its path.")
        self._program, self._on_exit, self._warn = program, on_exit, warn
        self._commands, self._report = Commands(report), report
        self._hidden = ""
        """The line so far at a password prompt. In memory only."""
        self._stopped = threading.Event()
        self._open = ExitStack()

    def __enter__(self) -> Self:
        import termios
        import tty

        self._terminal, inner = os.openpty()
        self._open.callback(os.close, self._terminal)
        if os.isatty(_STDIN):
            settings = termios.tcgetattr(_STDIN)
            termios.tcsetattr(inner, termios.TCSANOW, settings)
            self._resize()
            self._open.callback(signal.signal, signal.SIGWINCH, signal.signal(signal.SIGWINCH, self._resize))
            self._open.callback(_restore, settings)
            tty.setraw(_STDIN, termios.TCSANOW)
        self._process = self._spawn(inner)
        os.close(inner)
        os.set_blocking(self._terminal, False)
        self._thread = threading.Thread(target=self._relay, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        self._thread.join()
        self._commands.finish()
        if not self._commands.has_prompted:
            self._warn(_NO_HOOKS)
        self._end_processes()
        self._open.close()

    def _spawn(self, terminal: int) -> "subprocess.Popen[bytes]":
        environment = {**os.environ, "RECREPLAY_SHELL": "1", "RECREPLAY_MARK": self._commands.mark}
        arguments = ["--rcfile", str(_HOOKS / "bashrc"), "-i"]
        if Path(self._program).name == "zsh":
            folder = self._open.enter_context(tempfile.TemporaryDirectory())
            shutil.copy(_HOOKS / "zshenv", Path(folder, ".zshenv"))
            environment |= {"ZDOTDIR": folder, "RECREPLAY_ZDOTDIR": os.environ.get("ZDOTDIR", str(Path.home()))}
            arguments = ["-i"]
        command = [sys.executable, "-I", "-S", "-c", _TAKE_TERMINAL, self._program, *arguments]
        return subprocess.Popen(command, stdin=terminal, env=environment)

    def _resize(self, *_: object) -> None:
        import termios

        termios.tcsetwinsize(self._terminal, termios.tcgetwinsize(_STDIN))

    def _relay(self) -> None:
        import termios

        sources, unsent = [self._terminal, _STDIN], b""
        # Reading a pseudo-terminal fails once the shell has closed it.
        with suppress(OSError, termios.error):
            while not self._stopped.is_set():
                readable, writable, _ = select.select(sources, [self._terminal] if unsent else [], [], _POLL_SECONDS)
                if self._terminal in readable:
                    if not (output := os.read(self._terminal, _READ_BYTES)):
                        break
                    _show(self._commands.feed(output))
                elif self._process.poll() is not None:
                    break
                if writable:
                    unsent = unsent[os.write(self._terminal, unsent) :]
                if _STDIN in readable:
                    if not (typed := os.read(_STDIN, _READ_BYTES)):
                        sources.remove(_STDIN)
                    self._watch_for_password(typed)
                    unsent += typed or b"\nexit\n"
        self._on_exit()

    def _watch_for_password(self, typed: bytes) -> None:
        """A password prompt reads whole lines with no echo. Editors and the shell's own prompt read single keys."""
        import termios

        _, _, _, modes, *_ = termios.tcgetattr(self._terminal)
        if modes & (termios.ECHO | termios.ICANON) != termios.ICANON:
            self._hidden = ""
            return
        for character in typed.decode(errors="replace"):
            if character in "\r\n":
                self._report(HiddenLine(self._hidden))
                self._hidden = ""
            elif character in _ERASING_KEYS:
                self._hidden = self._hidden[:-1]
            else:
                self._hidden = self._hidden + character if character.isprintable() else ""

    def _end_processes(self) -> None:
        """Hangs up on all that the shell started, as closing a terminal does, and kills what ignores that."""
        started = []
        for process in psutil.process_iter():
            with suppress(OSError, psutil.Error):
                if os.getsid(process.pid) == self._process.pid:
                    process.send_signal(signal.SIGHUP)
                    started.append(process)
        for process in psutil.wait_procs(started, _GRACE_SECONDS)[1]:
            with suppress(psutil.Error):
                process.kill()
        self._process.kill()
        self._process.wait()


def _show(output: bytes) -> None:
    while output:
        output = output[os.write(_STDOUT, output) :]


def _restore(settings: list[object]) -> None:
    import termios

    # The terminal may be gone.
    with suppress(termios.error):
        termios.tcsetattr(_STDIN, termios.TCSADRAIN, settings)  # type: ignore[arg-type]
