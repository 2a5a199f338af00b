import threading
import time
from dataclasses import replace

import pytest

from recreplay_core.recorder import lookups
from recreplay_core.recorder.backend import UNKNOWN_CHARACTER, Button, Key, Press, Window
from recreplay_core.recorder.tree import number_text
from recreplay_core.recording import Kind
from tests.recorder.fakes import BROWSER, Control, Person, button


@pytest.fixture
def person():
    return Person()


def test_a_field_gives_its_final_value_before_the_click_that_leaves_it(person):
    person.click(Control("Order"))
    person.type("PO-41")
    person.press("backspace")
    person.type("2", shows="PO-42")
    person.click(button("Save"))
    assert person.finish() == [
        "click TextField “Order” = “”",
        "type in TextField “Order” = “PO-42”",
        "click Button “Save”",
    ]
    assert {(event.app, event.window, event.url) for event in person.events} == {("Browser", "Orders", BROWSER.url)}


def test_a_pause_puts_the_typing_on_disk(person):
    person.click(Control("Order"))
    person.type("PO-42")
    person.wait(2.5)
    assert person.events[-1].target.value == "PO-42"
    assert len(person.finish()) == 2


def test_passing_through_a_filled_field_types_nothing(person):
    person.click(Control("Name"))
    person.type("Ada")
    person.press("tab")
    person.screen.focused = Control("City", value="Leeds")
    person.wait()
    person.press("left")
    assert person.finish()[1:] == ["type in TextField “Name” = “Ada”", "press tab in TextField “Name”"]


def test_text_that_is_pasted_with_shift_insert_is_recorded(person):
    person.click(field := Control("Note"))
    person.press("shift+insert")
    field.value = "PO-42"
    person.wait()
    assert person.finish()[-1] == "type in TextField “Note” = “PO-42”"


@pytest.mark.parametrize("role", ["AXRadioButton", "AXCheckBox"])
def test_letters_are_not_lost_while_a_tab_or_box_seems_to_have_the_focus(person, role):
    person.screen.focused = Control("notes.txt", role, "1")
    person.wait()
    person.type("hello", shows="1")
    assert person.finish() == ["type “[TYPED_1]”"]


def test_an_emptied_field_is_recorded(person):
    person.click(field := Control("Note", value="x"))
    person.press("backspace")
    field.value = ""
    person.wait()
    assert person.finish()[-1] == "type in TextField “Note” = “”"


def test_keys_right_after_tab_go_to_the_next_field(person):
    person.click(Control("Name"))
    person.press("tab")
    person.screen.focused = Control("Size", value="7")
    # With the real time, the key is fresh enough to wait for the focus.
    person.interpreter.handle(Key("7", time=time.time() + 60), person.now)
    assert person.finish()[-1] == "type in TextField “Size” = “7”"


@pytest.mark.parametrize("after", [{"is_gone": True}, {"value": ""}])
def test_a_submit_that_ends_the_field_keeps_letters_that_never_showed(person, after):
    person.click(field := Control("Search"))
    person.type("VPN", shows="VP")
    person.press("return")
    vars(field).update(after)
    person.wait()
    assert person.finish()[1:] == ["type in TextField “Search” = “VPN”", "press return in TextField “Search”"]


def test_letters_that_a_field_refuses_are_not_added(person):
    person.click(Control("Code"))
    person.type("12345", shows="1234")
    person.press("return")
    assert "“1234”" in person.finish()[1]


def test_an_input_method_gives_its_text_and_only_the_second_return_submits(person):
    person.click(Control("Station"))
    person.type("toukyou ", shows="東京")
    person.press("return")
    person.wait()
    assert Kind.SUBMIT not in [event.kind for event in person.events]
    person.press("return")
    assert person.finish()[1:] == ["type in TextField “Station” = “東京”", "press return in TextField “Station”"]
    assert "toukyou" not in person.stored


def test_dead_keys_give_the_composed_letter(person):
    person.click(Control("Name"))
    person.type(f"{UNKNOWN_CHARACTER}n", shows="ñ")
    assert person.finish()[-1] == "type in TextField “Name” = “ñ”"


@pytest.mark.parametrize(("after", "submits"), [("hello\n", False), ("", True)])
def test_return_in_a_text_area_submits_only_if_it_sends_the_text(person, after, submits):
    person.click(area := Control("Message", "AXTextArea"))
    person.type("hello")
    person.press("return")
    area.value = after
    person.wait()
    assert ("press return in TextArea “Message”" in person.finish()) == submits


def test_a_message_is_kept_when_the_next_is_begun_at_once(person):
    person.click(Control("Message", "AXTextArea"))
    person.type("hello")
    person.press("return")
    person.type("bye", shows="bye")
    person.wait()
    assert person.finish()[1:] == [
        "type in TextArea “Message” = “hello”",
        "press return in TextArea “Message”",
        "type in TextArea “Message” = “bye”",
    ]


def test_a_click_keeps_the_name_of_a_control_that_it_destroys(person):
    person.point(link := Control("Next", "AXLink", None))
    link.is_gone = True
    person.tap()
    assert person.finish() == ["click Link “Next”"]


def test_a_checkbox_carries_the_state_after_the_click(person):
    person.point(box := Control("Urgent", "AXCheckBox", "0"))
    person.tap()
    person.wait(0.2)
    box.value = "1"
    person.wait()
    assert person.finish() == ["click CheckBox “Urgent” = “1”"]


def test_a_choice_belongs_to_its_pop_up_even_if_the_focus_skips_it(person):
    person.point(popup := Control("Size", "AXPopUpButton", "Small"))
    person.tap()
    person.screen.focused = item = Control("Large", "AXMenuItem", None)
    person.wait()
    person.point(item)
    person.tap()
    popup.value = "Large"
    person.wait()
    assert person.finish()[1:] == ["click MenuItem “Large”", "select MenuItem “Large” in PopUpButton “Size”"]


def test_right_clicks_double_clicks_drags_and_selections(person):
    cell = Control("Total", "AXCell", None)
    person.click(cell, button=Button.RIGHT)
    person.drag(cell, Control("Bin", "AXImage", None))
    person.drag(cell, cell, selects="Tot")
    person.point(cell)
    person.tap()
    person.tap()
    person.screen.selected = "Total"
    assert person.finish() == [
        "right-click Cell “Total”",
        "drag Cell “Total” to Image “Bin”",
        "select “Tot” in Cell “Total”",
        "click Cell “Total”",
        "double-click Cell “Total”",
        "select “Total” in Cell “Total”",
    ]


def test_text_that_was_selected_earlier_does_not_make_a_drag_a_selection(person):
    person.click(Control("Title", value="Fix roof"))
    person.press("command+a")
    person.screen.selected = "Fix roof"
    person.wait()
    person.drag(Control("Card 7", "AXGroup", None), Control("Done", "AXGroup", None))
    assert person.finish()[-1] == "drag Group “Card 7” to Group “Done”"


@pytest.mark.parametrize(("distance", "kind"), [(14, Kind.CLICK), (60, Kind.DRAG)])
def test_a_button_is_clicked_by_a_hand_that_slips_but_can_still_be_dragged(person, distance, kind):
    person.drag(save := button("Save"), save, distance=distance)
    assert person.events[-1].kind == kind


@pytest.mark.parametrize(
    ("role", "pressed", "opening"),
    [("AXMenuBarItem", Button.LEFT, "click MenuBarItem “A”"), ("AXCell", Button.RIGHT, "right-click Cell “A”")],
)
def test_a_menu_item_can_be_chosen_without_letting_go(person, role, pressed, opening):
    person.drag(Control("A", role, None), Control("Delete", "AXMenuItem", None), button=pressed)
    assert person.finish() == [opening, "click MenuItem “Delete”"]


def test_a_middle_click_opens_a_link_and_presses_no_button(person):
    person.click(button("Delete"), button=Button.MIDDLE)
    person.click(Control("Help", "AXLink", None), button=Button.MIDDLE)
    assert person.finish() == ["click Link “Help”"]


@pytest.mark.parametrize(
    ("number", "text"),
    [(1234567.0, "1234567"), (0.30000001192092896, "0.3"), (12345.678, "12345.678"), (100, "100"), (1e40, "1e+40")],
)
def test_a_number_keeps_its_digits_and_gains_none(number, text):
    assert number_text(number) == text


def test_a_window_counts_once_it_holds_still(person):
    for title, seconds in (("Orders", 0.5), ("Loading", 0.1), ("Invoice", 0.5)):
        person.screen.window = replace(BROWSER, title=title)
        person.wait(seconds)
    assert [event.window for event in person.events] == ["Orders", "Invoice"]


def test_a_terminal_gives_its_screen(person):
    person.click(Control("", "AXTextArea", "$ ", window=Window("Terminal", "zsh")))
    person.type("ls")
    person.press("return")
    person.finish()
    assert [(event.kind, event.target.value) for event in person.events[1:]] == [
        (Kind.CLICK, None),
        (Kind.TERMINAL_SCREEN, "$ ls"),
        (Kind.SUBMIT, None),
    ]


def test_a_failing_lookup_keeps_the_click(person):
    person.screen.failure = lambda: 1 / 0
    person.click(button("Save"))
    assert person.finish() == ["click at (50, 0)"]


def test_a_mistake_in_the_back_end_is_noted_without_its_message(person):
    person.screen.failure = lambda: int("typed text")
    person.click(button("Save"))
    assert person.finish()[1].startswith("recorder error “a lookup failed with ValueError at test_interpreter.py:")
    assert "typed text" not in person.stored


def test_a_hung_lookup_is_waited_for_once(person, monkeypatch):
    monkeypatch.setattr(lookups, "TIMEOUT_SECONDS", 0)
    asked, released = [], threading.Event()
    person.screen.failure = lambda: (asked.append(1), released.wait())
    for x in range(100):
        person.do(Press((x * 20, 0)))
    assert len(person.finish()) == 100
    assert len(asked) <= 1
    released.set()


@pytest.mark.parametrize(("key", "choices"), [("return", ["Large"]), ("escape", [])])
def test_a_list_that_hides_its_value_gives_the_item_that_was_accepted(person, key, choices):
    person.click(popup := Control("Size", "AXPopUpButton", None))
    person.screen.focused = Control("Large", "AXMenuItem", None)
    person.wait()
    person.press(key)
    person.screen.focused = popup
    person.wait()
    person.finish()
    assert [event.target.value for event in person.events if event.kind == Kind.SELECTION] == choices


def test_the_recorder_has_not_caught_up_while_an_app_is_too_slow_to_answer(person):
    def time_out():
        raise TimeoutError

    person.screen.failure = time_out
    person.wait()
    assert person.interpreter.caught_up_at == 0
