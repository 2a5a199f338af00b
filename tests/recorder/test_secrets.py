import os
import platform
from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest

from recreplay_core.recorder.backend import Button, Clip, Sight, Window
from recreplay_core.recorder.guard import Guard
from recreplay_core.recorder.interpreter import Interpreter
from recreplay_core.recorder.journal import Journal
from recreplay_core.recorder.platforms import starter_pids
from recreplay_core.recorder.state import EndReason
from recreplay_core.recording import Element, Kind, read_recording
from tests.desktop import Desktop, until
from tests.recorder.fakes import Control, FakeBackend, Person, button

SECRET = "quartz-Meadow-88"


@pytest.fixture
def person():
    person = Person(own_pids={0, 77})
    yield person
    assert "Meadow" not in person.stored


def test_a_password_field_keeps_its_label_and_gets_a_placeholder(person):
    person.click(Control("Key", subrole="AXSecureTextField"))
    person.type(SECRET)
    person.press("return")
    assert person.finish()[1:] == ["type in TextField “Key” = “[PASSWORD_1]”", "press return in TextField “Key”"]


def test_show_password_reveals_nothing(person):
    person.click(Control("Key", subrole="AXSecureTextField"))
    person.click(Control("Key", value=SECRET[:-1]))
    person.type(SECRET[-1])
    assert person.finish()[-1] == "type in TextField “Key” = “[PASSWORD_1]”"


def test_a_plain_field_that_asks_for_a_password_is_secret(person):
    person.click(Control("Mot de passe"))
    person.type(SECRET)
    assert "[PASSWORD_1]" in person.finish()[-1]


@pytest.mark.parametrize("focus", [None, Control("", "AXGroup", None)])
def test_keys_in_an_unknown_element_are_not_stored(person, focus):
    person.screen.focused = focus
    person.wait()
    person.type(SECRET)
    [typing] = person.finish()
    assert typing.startswith("type “[TYPED_1]”")


def test_keys_for_a_password_field_that_was_never_seen_complete_no_other_field(person):
    person.click(name := Control("User"))
    person.type("ada.q")
    person.press("tab")
    person.type(SECRET, shows="ada.q")
    person.press("return")
    name.is_gone = True
    person.wait()
    assert "type “[TYPED_1]”" in person.finish()


def test_concealed_clipboard_text_stays_hidden_wherever_it_is_pasted(person):
    person.copy(SECRET, concealed=True)
    person.click(field := Control("Token"))
    person.paste(SECRET)
    person.press("backspace")
    field.value = SECRET[:-1]
    person.click(Control("Note", value="use "))
    person.paste(SECRET)
    person.click(button("Go", window=Window("Browser", f"Results for {SECRET}")))
    recorded = person.finish()
    assert recorded[0] == "copy “[SECRET_2]”"
    assert "type in TextField “Note” = “use [SECRET_2]”" in recorded


def test_what_was_copied_before_the_start_is_no_event_but_stays_concealed():
    screen = FakeBackend()
    screen.clip = Clip(SECRET, concealed=True)
    person = Person(screen)
    person.click(Control("Token"))
    person.paste(SECRET)
    assert not any(line.startswith("copy") for line in person.finish())
    assert SECRET not in person.stored


@pytest.mark.parametrize(
    "window",
    [
        Window("1Password", "Vault"),
        Window("Trousseaux d’accès", bundle="com.apple.keychainaccess"),
        Window("Browser", url="https://vault.bitwarden.com/#/vault"),
        Window("Browser", url="chrome://password-manager/passwords"),
    ],
)
def test_a_password_manager_gives_only_the_names_of_its_controls(person, window):
    shown = Control(SECRET, "AXStaticText", SECRET, window=window)
    person.click(Control("Notes", value=SECRET, window=window))
    person.type("x")
    person.drag(shown, shown, selects=SECRET)
    person.click(button(SECRET, window=window))
    person.click(button("Copy", window=window))
    person.screen.focused = None
    person.copy(SECRET)
    assert person.finish()[-2:] == ["click Button “Copy”", "copy “[SECRET_2]”"]


def test_the_window_that_started_the_recorder_is_left_out_but_not_its_siblings(person):
    own, other = Window("Agent", "Chat", pid=77, handle=1), Window("Agent", "Notes", pid=77, handle=2)
    person.click(Control("Prompt", window=own))
    person.click(button("Save", window=other))
    person.click(Control("Prompt", window=own))
    person.type("done")
    person.press("return")
    assert person.finish() == ["click Button “Save”"]
    assert "Chat" not in person.stored


def test_an_unknown_window_is_not_the_recorders_own(person):
    person.screen.window = Window()
    person.click(None)
    assert person.finish() == ["click at (50, 0)"]


def test_a_private_screen_is_never_offered_to_the_camera(person):
    person.click(Control("Name"))
    assert person.interpreter.visible
    person.click(Control("Key", subrole="AXSecureTextField"))
    assert person.interpreter.visible is None


def test_an_unlabelled_user_name_is_not_taken_for_the_unlabelled_password(person):
    name, password = Control(""), Control("", subrole="AXSecureTextField")
    person.click(password)
    person.type(SECRET)
    person.click(name)
    person.type("ada")
    assert person.finish()[-1] == "type in TextField = “ada”"


def test_an_unlabelled_password_that_is_shown_in_a_new_field_stays_hidden(person):
    person.click(Control("", subrole="AXSecureTextField"))
    person.click(Control("", value=SECRET))
    person.type("x")
    assert "[PASSWORD_" in person.finish()[-1]


def test_a_terminal_is_secret_only_while_it_asks_for_a_password():
    guard, screen = Guard(), Sight(Window("Terminal"), Element("AXTextArea", description="shell", value="$ ls"))
    assert guard.screen(replace(screen, secure=True)).element.value == "[PASSWORD_1]"
    assert guard.screen(screen) == screen


SHEET = Window("Numbers", "Starters")


@pytest.fixture
def on_disk(tmp_path):
    """A person whose events go to a real journal, and who has copied the secret from a sheet."""
    person = Person()
    person.journal = Journal(tmp_path / "recording")
    person.now = person.journal.started_at
    person.interpreter = Interpreter(person.screen, person.journal.write, Guard(on_late_secret=person.journal.redact))
    person.click(Control("B2", "AXCell", SECRET, window=SHEET))
    person.copy(SECRET)
    person.file = tmp_path / "recording/events.jsonl"
    assert SECRET in person.file.read_text(encoding="utf-8")
    return person


def paste_by_key(person):
    person.paste(SECRET)


def paste_from_the_menu(person):
    person.click(person.screen.focused, button=Button.RIGHT)
    person.click(Control("Paste", "AXMenuItem", None))


@pytest.mark.parametrize("paste", [paste_by_key, paste_from_the_menu])
@pytest.mark.parametrize("field", [("Key", "AXTextField", "", "AXSecureTextField"), ("Password",)])
def test_a_copied_password_leaves_the_disk_as_soon_as_it_is_pasted(on_disk, field, paste):
    on_disk.click(Control(*field))
    paste(on_disk)
    on_disk.wait(1)
    assert "Meadow" not in on_disk.file.read_text(encoding="utf-8")

    on_disk.click(button("Save"))
    on_disk.finish()
    on_disk.journal.close(EndReason.STOPPED)
    events = read_recording(on_disk.file).events
    assert [event.text for event in events if event.kind == Kind.CLIPBOARD] == ["[PASSWORD_1]"]
    assert [event.number for event in events] == list(range(1, len(events) + 1))
    assert events[-2].target.title == "Save"
    assert os.name != "posix" or on_disk.file.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("way", ["middle click", "drag"])
def test_selected_text_that_is_put_into_a_password_field_leaves_the_disk(on_disk, way):
    text, field = Control(SECRET, "AXStaticText", None), Control("Key", subrole="AXSecureTextField")
    on_disk.drag(text, text, selects=SECRET)
    if way == "drag":
        on_disk.drag(text, field)
    else:
        on_disk.click(field, button=Button.MIDDLE)
    on_disk.finish()
    assert "Meadow" not in on_disk.file.read_text(encoding="utf-8")


def test_what_is_pasted_at_a_terminals_password_prompt_leaves_the_disk_at_once(on_disk):
    on_disk.click(Control("", "AXTextArea", "$ sudo ls\n[sudo] password for ada: ", window=Window("Terminal", "bash")))
    on_disk.press("control+shift+v")
    assert "Meadow" not in on_disk.file.read_text(encoding="utf-8")


@pytest.mark.parametrize("way", ["control+shift+v", "shift+insert", "middle click"])
@pytest.mark.parametrize(
    ("before", "after", "stays"),
    [
        ("$ grep ", f"$ grep {SECRET[:5]}\n{SECRET[5:]}", True),
        ("Open sesame? ", "Open sesame? ", False),
        ("Password:\n[0] 0:ssh*", "Password:\n[0] 0:ssh*", False),
        (None, None, False),
    ],
    ids=["shown", "unknown prompt", "above tmux's status line", "xterm"],
)
def test_a_line_that_is_pasted_into_a_terminal_stays_only_if_it_shows(on_disk, way, before, after, stays):
    terminal, text = Control("", "AXTextArea", before, window=Window("XTerm", "bash")), Control("", "AXStaticText")
    terminal.is_gone, on_disk.screen.window = before is None, terminal.window
    if way != "control+shift+v":
        on_disk.drag(text, text, selects=SECRET)
        on_disk.copy("something else")
    on_disk.click(terminal, button=Button.MIDDLE if way == "middle click" else Button.LEFT)
    if way != "middle click":
        on_disk.press(way)
    terminal.value = after
    on_disk.wait(3)
    assert ("Meadow" in on_disk.file.read_text(encoding="utf-8")) == stays


@pytest.mark.parametrize(
    ("before", "after", "pause", "stays"),
    [(True, True, 0, True), (False, True, 0, False), (True, False, 0, False), (True, True, 1, False)],
    ids=["at a shell's prompt", "at a prompt that it ends", "at a prompt that just came", "while nothing was seen"],
)
def test_a_paste_into_an_unreadable_terminal_stays_if_it_echoed_all_along(on_disk, before, after, pause, stays):
    screen = on_disk.screen
    screen.focused, screen.window, screen.echoes = None, Window("XTerm", "bash", pid=40), before
    on_disk.wait()
    on_disk.now += pause
    on_disk.press("control+shift+v")
    screen.echoes = after
    on_disk.wait(3)
    assert ("Meadow" in on_disk.file.read_text(encoding="utf-8")) == stays


def test_a_password_that_is_retyped_into_a_plain_field_leaves_the_disk_too(on_disk):
    on_disk.click(Control("Password"))
    on_disk.type(SECRET)
    on_disk.click(button("Save"))
    on_disk.finish()
    assert "Meadow" not in on_disk.file.read_text(encoding="utf-8")


def test_what_is_pasted_into_an_ordinary_field_stays(on_disk):
    on_disk.click(Control("Key", subrole="AXSecureTextField"))
    on_disk.click(Control("Note"))
    on_disk.paste(SECRET)
    on_disk.finish()
    assert "[PASSWORD_1]" not in [event.text for event in read_recording(on_disk.file).events]


def test_frames_of_the_window_that_showed_a_pasted_password_are_deleted(on_disk):
    frames = on_disk.journal.folder / "frames"
    frames.mkdir()

    def picture():
        (frame := frames / f"{round(on_disk.now * 1000)}.png").touch()
        return frame

    picture()
    on_disk.click(Control("Key", subrole="AXSecureTextField"))
    on_disk.paste(SECRET)
    of_the_form = picture()
    on_disk.click(button("Save"))
    on_disk.click(Control("A3", "AXCell", "omar", window=SHEET))
    picture()
    on_disk.finish()
    on_disk.journal.close(EndReason.STOPPED)
    assert list(frames.iterdir()) == [of_the_form]


def test_a_password_pasted_in_a_real_browser_is_nowhere_in_the_raw_recording(tmp_path):
    form = tmp_path / "form.html"
    form.write_text(
        f'<title>Add user</title><label>Note <input value="{SECRET}"></label><label>Key <input type=password></label>',
        encoding="utf-8",
    )
    with Desktop() as desktop:
        desktop.browse(form.as_uri())
        with desktop.recording(folder := tmp_path / "task"):
            desktop.click(desktop.field("Note"))
            desktop.xdotool("key", "ctrl+a", "ctrl+c")
            desktop.await_clipboard(SECRET)
            desktop.click(desktop.field("Key"))
            desktop.xdotool("key", "ctrl+v")
            until(lambda: desktop.field("Key").input_value() == SECRET, "the paste")
    assert [file for file in folder.iterdir() if b"Meadow" in file.read_bytes()] == []
    assert [event.text for event in read_recording(folder).events if event.kind == Kind.CLIPBOARD] == ["[PASSWORD_1]"]


@pytest.mark.parametrize(
    ("parents", "own"),
    [("bash xterm thunar systemd", 2), ("zsh iTermServer-3.5 iTerm2 launchd", 3), ("pwsh code init", 3)],
)
def test_the_program_that_opened_the_recorders_terminal_is_recorded(monkeypatch, parents, own):
    chain = [SimpleNamespace(pid=pid, name=name.strip) for pid, name in enumerate(parents.split(), 1)]
    monkeypatch.setattr(psutil.Process, "parents", lambda process: chain)
    monkeypatch.setattr(platform, "system", lambda: "Linux")
    assert starter_pids() == set(range(1, own + 1))
