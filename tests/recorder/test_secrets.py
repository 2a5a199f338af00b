import pytest

from recreplay_core.recorder.backend import Clip, Window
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
    person.screen.selected = SECRET
    person.drag(shown, shown)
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
