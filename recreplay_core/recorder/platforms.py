"""Chooses the back end for this machine, and says what stands in its way."""

import os
import platform
from importlib.util import find_spec

import psutil

from recreplay_core.errors import InputError, MissingExtraError
from recreplay_core.recorder import apps, bounds
from recreplay_core.recorder.backend import Backend, Bounds, Requirement, Window
from recreplay_core.recorder.indicator import Bar

SHELL_WORKS = "`recreplay record --shell` records a terminal here, and every other command works."


def requirements(*, ask: bool = False) -> list[Requirement]:
    """What recording the desktop needs. With `ask`, the system offers to grant a missing permission."""
    system = platform.system()
    if system == "Darwin":
        from recreplay_core.recorder.macos import permissions

        return permissions.for_recording(ask=ask)
    if system == "Windows":
        from recreplay_core.recorder.windows import uia

        return [uia.requirement()]
    if system != "Linux":
        remedy = f"Recording does not work on {system}, though every other command works here."
        return [Requirement("macOS, Windows or Linux", remedy)]
    if os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
        remedy = f"Wayland lets no program watch input. Log in to an X11 (Xorg) session. {SHELL_WORKS}"
        return [Requirement("X11 display", remedy)]
    if not os.environ.get("DISPLAY"):
        return [Requirement("X11 display", f"There is no display: DISPLAY is not set. {SHELL_WORKS}")]
    if not (extra := _packages("linux", "Recording on Linux", "Xlib", "jeepney")).remedy:
        from recreplay_core.recorder.linux import services

        return services()
    return [extra]


def hindrances() -> list[Requirement]:
    """What a recording can start in spite of, but loses input to."""
    if platform.system() != "Darwin":
        return []
    from recreplay_core.recorder.macos import permissions

    return [permissions.for_keys()]


def frame_requirements(*, ask: bool = False) -> list[Requirement]:
    needed = [_packages("frames", "--frames", "mss", "PIL")]
    if platform.system() == "Darwin":
        from recreplay_core.recorder.macos import permissions

        needed.append(permissions.for_frames(ask=ask))
    return needed


def narration_requirement() -> Requirement:
    return _packages("narration", "--narrate", "sounddevice", "faster_whisper")


def _packages(extra: str, feature: str, *modules: str) -> Requirement:
    missing = not all(map(find_spec, modules))
    return Requirement(f"recreplay[{extra}]", str(MissingExtraError.of(extra, feature)) if missing else "")


def open_backend() -> Backend:
    if remedies := [requirement.remedy for requirement in requirements(ask=True) if requirement.remedy]:
        raise InputError(f"cannot record the desktop. {' '.join(remedies)}")
    if platform.system() == "Darwin":
        from recreplay_core.recorder.macos import MacBackend

        return MacBackend()
    if platform.system() == "Windows":
        from recreplay_core.recorder.windows import WindowsBackend

        return WindowsBackend()
    from recreplay_core.recorder.linux import LinuxBackend

    return LinuxBackend()


def starter_pids() -> set[int]:
    """The programs that started this one. One of their windows is the recorder's own."""
    chain = psutil.Process().parents()
    # What started the terminal, such as a file manager, has windows in which the task may be done.
    terminals = [place for place, parent in enumerate(chain, 1) if _is_a_terminal(parent)]
    parents = {parent.pid for parent in chain[: max(terminals, default=None)]}
    if platform.system() != "Windows":
        return parents
    from recreplay_core.recorder.windows.desktop import starters

    return starters(parents)


def _is_a_terminal(process: psutil.Process) -> bool:
    try:
        name = process.name()
    except (psutil.Error, OSError):
        return False
    # PowerShell names a window on Windows. As a process it is a shell, within some terminal or editor.
    return apps.is_terminal(Window(name)) and not name.lower().startswith(("pwsh", "powershell"))


def open_bar() -> Bar:
    if platform.system() == "Darwin":
        from recreplay_core.recorder.indicator.cocoa_bar import CocoaBar

        return CocoaBar()
    if platform.system() == "Windows":
        from recreplay_core.recorder.indicator.win32_bar import Win32Bar

        return Win32Bar()
    from recreplay_core.recorder.indicator.x11_bar import X11Bar

    return X11Bar()


def covering(window: Window) -> list[Bounds]:
    """The parts of the screen where another program's window is in front of this one."""
    if platform.system() == "Darwin":
        from recreplay_core.recorder.macos.stacking import windows
    elif platform.system() == "Windows":
        from recreplay_core.recorder.windows.desktop import windows
    else:
        from recreplay_core.recorder.linux.stacking import windows
    return bounds.covering(window, windows())
