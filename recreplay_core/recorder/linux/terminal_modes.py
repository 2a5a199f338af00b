"""Whether a terminal would show what is entered, for one whose screen cannot be read, such as xterm."""

import os
from pathlib import Path

import psutil

from recreplay_core.recorder import apps
from recreplay_core.recorder.backend import Window

_FOREGROUND_GROUP = 5
"""Its place in /proc/PID/stat, after the program's name."""


def shows_input(window: Window) -> bool:
    """False if it cannot be told, as under ssh or tmux. One process may serve several windows, so all must."""
    try:
        terminal = psutil.Process(window.pid)
        # The window of another machine's terminal gives that machine's process id.
        if not apps.is_terminal(Window(terminal.name())):
            return False
        programs = [child for child in terminal.children() if child.status() != psutil.STATUS_ZOMBIE]
        return bool(programs) and all(map(_echoes, programs))
    except (psutil.Error, OSError):
        return False


def _echoes(program: psutil.Process) -> bool:
    import termios

    device = os.open(f"/proc/{program.pid}/fd/0", os.O_RDONLY | os.O_NOCTTY | os.O_NONBLOCK)
    try:
        translations, _, _, modes, *_ = termios.tcgetattr(device)
    except termios.error:
        return False
    finally:
        os.close(device)
    if modes & (termios.ECHO | termios.ICANON):
        return bool(modes & termios.ECHO)
    # A shell's line editor does its own echoing. Unlike `read -s`, it also changes how Return arrives.
    returns = translations & (termios.ICRNL | termios.INLCR)
    # Bash's `read -s -e` uses that editor too, but first turns off every kind of echo.
    return returns != termios.ICRNL and bool(modes & termios.ECHOK) and _is_a_shell_at_its_prompt(program)


def _is_a_shell_at_its_prompt(program: psutil.Process) -> bool:
    facts = Path(f"/proc/{program.pid}/stat").read_bytes().rpartition(b")")[2].split()
    runs_a_script = any(not word.startswith("-") for word in program.cmdline()[1:])
    return program.name() in ("bash", "zsh") and not runs_a_script and int(facts[_FOREGROUND_GROUP]) == program.pid
