"""What this machine lacks for recording, and a short recording that proves the rest."""

import tempfile
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path

from recreplay_core.errors import InputError
from recreplay_core.recorder import platforms
from recreplay_core.recorder.backend import Requirement
from recreplay_core.recorder.session import Options, Session
from recreplay_core.recorder.state import EndReason, Status
from recreplay_core.recording import Event, Kind, read_recording
from recreplay_core.recording.labels import label_of
from recreplay_core.recording.wire import EVENTS_FILE

SELF_TEST_PAGE = Path(__file__).parent / "self-test.html"
_SELF_TEST_SECONDS = 120
# The page asks for these.
_WORD, _PASSWORD, _LAST_BUTTON = "maple", "open-sesame", "Finish the test"


def optional_requirements() -> list[Requirement]:
    return [platforms.narration_requirement(), *platforms.frame_requirements()]


def self_test(tell: Callable[[str], None]) -> list[Requirement]:
    """Records the actions that a page asks for and checks each. The recording is then deleted."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, "self-test")
        session = Session(Options(folder, is_rehearsal=True))
        opener = threading.Thread(target=webbrowser.open, args=[SELF_TEST_PAGE.as_uri()], daemon=True)

        def watch(status: Status) -> None:
            if opener.ident is None:
                tell(f"Follow the four steps in your browser, or give up with Ctrl-C.\n{SELF_TEST_PAGE.as_uri()}")
                opener.start()
            if status.seconds > _SELF_TEST_SECONDS or any(map(_is_last_click, read_recording(folder).events)):
                session.end()

        ended = session.run(watch)
        if ended.end_reason is EndReason.CANCELLED:
            raise InputError("the self-test was cancelled.")
        stored = (folder / EVENTS_FILE).read_text(encoding="utf-8")
        return _verdicts(read_recording(folder).events, stored, ended.warnings)


def _is_last_click(event: Event) -> bool:
    return event.kind == Kind.CLICK and label_of(event.target) == _LAST_BUTTON


def _verdicts(events: list[Event], stored: str, warnings: list[str]) -> list[Requirement]:
    def saw(kind: str, text: str = "") -> bool:
        texts = (f"{each.text} {each.target and each.target.value} {each.url}" for each in events if each.kind == kind)
        return any(text in each.lower() for each in texts)

    hidden_page = "The browser does not show its pages to accessibility tools. See Browsers in docs/platforms.md."
    checks = [
        ("Clicks", saw(Kind.CLICK), "No click arrived. On a Mac, check Input Monitoring and reopen the terminal."),
        ("Names of controls", any(map(_is_last_click, events)), hidden_page),
        ("Page address", saw(Kind.WINDOW, SELF_TEST_PAGE.name), hidden_page),
        ("Field values", saw(Kind.TEXT, _WORD), f"The word “{_WORD}” was not read from its field."),
        ("Shortcuts", saw(Kind.SHORTCUT), "No shortcut arrived. On a Mac, turn off Secure Keyboard Entry."),
        ("Clipboard", saw(Kind.CLIPBOARD, _WORD), "The copied word was not read. Allow the terminal to paste."),
        ("Password kept out", _PASSWORD not in stored, "It was stored. If it was typed in its field, report this."),
        ("No recorder errors", not warnings, " ".join(warnings)),
    ]
    return [Requirement(name, "" if holds else remedy) for name, holds, remedy in checks]
