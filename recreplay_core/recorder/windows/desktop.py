"""Top-level windows, their programs and the clipboard."""

import ctypes
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import pywintypes
import win32api
import win32clipboard
import win32con
import win32gui
import win32process

from recreplay_core.recorder.backend import Clip, Point, Window

_DLLS = ctypes.windll  # type: ignore[attr-defined]
_PER_MONITOR_DPI = 2
_CLOAKED = 14
_LONGEST_PATH = 32_768
# Password managers add one of these formats to what they copy.
_CONCEALING_FORMATS = ("ExcludeClipboardContentFromMonitorProcessing", "Clipboard Viewer Ignore")


def use_real_pixels() -> None:
    """The hooks always do, but on a scaled screen everything else would not."""
    _DLLS.shcore.SetProcessDpiAwareness(_PER_MONITOR_DPI)


def front_window() -> Window:
    return _described(win32gui.GetForegroundWindow())


def window_at(position: Point) -> Window:
    window = _described(_DLLS.user32.GetAncestor(win32gui.WindowFromPoint(position), win32con.GA_ROOT))
    # A menu or a list of options is a window with no title.
    front = front_window()
    return front if not window.title and window.pid == front.pid else window


def windows() -> list[Window]:
    """From front to back."""
    handles: list[int] = []
    win32gui.EnumWindows(lambda handle, _: handles.append(handle), None)
    shown = [each for each in handles if win32gui.IsWindowVisible(each) and not _is_cloaked(each)]
    return [_described(each) for each in shown if not _is_overlay(each)]


def starters(parent_pids: set[int]) -> set[int]:
    # Windows Terminal may show a console that it did not start.
    terminal = _described(_DLLS.user32.GetAncestor(_DLLS.kernel32.GetConsoleWindow(), win32con.GA_ROOTOWNER))
    # Explorer starts nearly everything, and its windows are the person's folders.
    return {pid for pid in (terminal.pid, *parent_pids) if _program(pid)[1] != "explorer.exe"}


def _is_overlay(handle: int) -> bool:
    """Graphics drivers keep one over the whole screen. It is see-through, and lets clicks pass."""
    style = win32con.WS_EX_LAYERED | win32con.WS_EX_TRANSPARENT
    return bool(_DLLS.user32.GetWindowLongW(handle, win32con.GWL_EXSTYLE) & style == style)


def _is_cloaked(handle: int) -> bool:
    """Such as a closed Start menu, which still counts as visible."""
    cloaked = ctypes.c_int()
    _DLLS.dwmapi.DwmGetWindowAttribute(handle, _CLOAKED, ctypes.byref(cloaked), ctypes.sizeof(cloaked))
    return bool(cloaked.value)


def _described(handle: int) -> Window:
    try:
        left, top, right, bottom = win32gui.GetWindowRect(handle)
        pid = win32process.GetWindowThreadProcessId(handle)[1]
        name, file = _program(pid)
    except pywintypes.error:
        return Window()
    return Window(name, win32gui.GetWindowText(handle), "", file, pid, handle, (left, top, right - left, bottom - top))


@lru_cache(64)
def _program(pid: int) -> tuple[str, str]:
    """The name that Task Manager shows, and that of its file."""
    path, name = _program_path(pid), ""
    # Not every program describes itself.
    with suppress(pywintypes.error, TypeError):
        language, code_page = win32api.GetFileVersionInfo(path, r"\VarFileInfo\Translation")[0]
        name = win32api.GetFileVersionInfo(path, rf"\StringFileInfo\{language:04x}{code_page:04x}\FileDescription")
    return name or Path(path).stem, Path(path).name.lower()


def _program_path(pid: int) -> str:
    path = ctypes.create_unicode_buffer(_LONGEST_PATH)
    # Limited access is granted even to a program that runs as administrator.
    with suppress(pywintypes.error):
        process = win32api.OpenProcess(win32con.PROCESS_QUERY_LIMITED_INFORMATION, False, pid)
        _DLLS.kernel32.QueryFullProcessImageNameW(int(process), 0, path, ctypes.byref(ctypes.c_ulong(len(path))))
    return path.value


class Clipboard:
    def __init__(self) -> None:
        self._seen: int | None = None
        self._concealing = list(map(win32clipboard.RegisterClipboardFormat, _CONCEALING_FORMATS))

    def changed(self) -> Clip | None:
        if win32clipboard.GetClipboardSequenceNumber() == self._seen:
            return None
        try:
            win32clipboard.OpenClipboard()
        except pywintypes.error:
            # The app that is copying still has it open. The next look tries again.
            return None
        try:
            has = win32clipboard.IsClipboardFormatAvailable
            if not has(win32con.CF_UNICODETEXT):
                return None
            text = win32clipboard.GetClipboardData(win32con.CF_UNICODETEXT)
            return Clip(text.replace("\r\n", "\n"), any(map(has, self._concealing)))
        finally:
            # Read last, because an app that supplies its text only when asked changes it again.
            self._seen = win32clipboard.GetClipboardSequenceNumber()
            win32clipboard.CloseClipboard()
