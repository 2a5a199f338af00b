from dataclasses import replace

import pytest

from recreplay_core.recorder.backend import Clip, Window
from recreplay_core.recorder.tree import Shape
from recreplay_core.recording import Kind, Tone
from recreplay_core.recording.roles import FILE_INPUT
from tests.recorder.fake_tree import Part, control, field, person_at, recorded, row
from tests.recorder.fakes import BROWSER


def values(elements):
    return [(element.title, element.value) for element in elements]


def test_a_value_from_a_picker_is_recorded_and_a_typed_one_only_once():
    due, note, day = field("Due", "2027-03-01"), field("Note"), control("18", "AXLink")
    person = person_at(due, note, day)
    person.click(note)
    person.type("Paid")
    person.click(day)
    due.value = "2027-03-18"
    person.wait(1)
    (picked,) = recorded(person, Kind.FIELD)
    assert (picked.target.title, picked.before, picked.target.value) == ("Due", "2027-03-01", "2027-03-18")


def test_a_date_in_pieces_is_one_field():
    month, day, year = (field(name, role="AXIncrementor") for name in ("Month", "Day", "Year"))
    person = person_at(Part(Shape.GROUP, month, "/", day, "/", year, title="First day"), pick := control("18"))
    person.click(pick)
    month.value, day.value, year.value = "2", "18", "2027"
    person.wait(1)
    assert values(event.target for event in recorded(person, Kind.FIELD)) == [("First day", "02/18/2027")]


def test_values_that_the_app_loads_are_not_entries():
    fields = [field(name) for name in ("Name", "City", "Phone")]
    person = person_at(*fields, other := control("Ben", "AXLink"))
    fields[0].value = "Ana"
    person.point(other)
    person.wait()
    person.click(other)
    for each in fields:
        each.value = "Ben's"
    person.wait(1)
    assert recorded(person, Kind.FIELD) == []


def test_a_button_carries_its_own_forms_final_values_even_if_sending_empties_it():
    name, save = field("Name"), control("Save")
    radios = field("Low", "0", "AXRadioButton"), field("High", "1", "AXRadioButton")
    person = person_at(field("Search"), Part(Shape.FORM, name, field("City", "York"), *radios, save))
    person.click(name)
    person.type("Ada")
    person.point(save)
    person.tap()
    name.value = ""
    person.wait(1)
    assert values(recorded(person, Kind.CLICK)[-1].form) == [("Name", "Ada"), ("City", "York"), ("High", "1")]
    assert Kind.FIELD not in [event.kind for event in person.events]


def test_no_secret_is_stored_with_a_form():
    pasted, save = field("Note"), control("Save")
    person = person_at(Part(Shape.FORM, field("API key", "sk-live-4471"), pasted, save))
    person.screen.clip = Clip("plum-Otter", concealed=True)
    person.click(pasted)
    person.paste("plum-Otter")
    person.click(save)
    assert recorded(person, Kind.CLICK)[-1].form
    assert "4471" not in person.stored
    assert "Otter" not in person.stored


def test_an_attached_file_gets_the_path_that_was_given_in_the_chooser():
    upload = field("Scan", role="AXButton", subrole=FILE_INPUT)
    person = person_at(upload)
    person.click(upload)
    person.screen.window = Window("Browser", "Open File", handle="w2")
    Part(Shape.DIALOG, location := field("Location"), accept := control("Open"), title="Open File")
    person.click(location)
    person.type("/home/sam/scan.pdf")
    person.click(accept)
    person.screen.window, person.screen.focused, upload.value = BROWSER, upload, "scan.pdf"
    person.wait(1)
    assert [event.files for event in recorded(person, Kind.ATTACH)] == [("/home/sam/scan.pdf",)]


@pytest.mark.parametrize(
    ("shown", "said"),
    [
        (Part(Shape.ALERT, "Saved", control("Close")), [("Saved", Tone.ALERT)]),
        (Part(Shape.STATUS, "Saved"), [("Saved", Tone.STATUS)]),
        (Part(Shape.OTHER, "Name is taken", classes="errorlist"), [("Name is taken", Tone.ERROR)]),
        (Part(Shape.OTHER, Part(Shape.ROW, "No", classes="error"), classes="flash"), [("No", Tone.ERROR)]),
        (Part(Shape.OTHER, "Name", field("Name"), classes="has-error"), []),
        (Part(Shape.OTHER, "Hello Ana", classes="message"), []),
        (row(Part(Shape.OTHER, "Overdue", classes="text-danger"), columns=["State"]), []),
    ],
)
def test_a_message_is_what_the_app_marks_as_one(shown, said):
    person = person_at(save := control("Save"))
    person.click(save)
    person.wait(2)
    person.page.add(shown)
    person.wait(4)
    assert [(event.text, event.tone) for event in recorded(person, Kind.MESSAGE)] == said


@pytest.mark.parametrize(("name", "said"), [("Error", [("The disk is full.", Tone.ERROR)]), ("Error log", [])])
def test_an_error_box_is_the_apps_answer(name, said):
    person = person_at(save := control("Save"))
    person.click(save)
    Part(Shape.DIALOG, "The disk is full.", ok := control("OK"), title=name)
    person.screen.window, person.screen.focused = Window("Editor", "", handle="w2"), ok
    person.wait(2)
    assert [(event.text, event.tone) for event in recorded(person, Kind.MESSAGE)] == said


def test_a_banner_is_no_answer_but_the_same_refusal_twice_is_two():
    def page(*more):
        return [Part(Shape.OTHER, "Licence has expired", classes="error"), *more, control("Save")]

    person = person_at(*page())
    for attempt in (1, 2):
        person.click(person.page.children[-1])
        person.page = person.screen.focused = Part(Shape.PAGE, *page(Part(Shape.ALERT, "Name is taken")))
        person.screen.window = replace(BROWSER, title=f"Error {attempt}")
        person.wait(1)
    assert [event.text for event in recorded(person, Kind.MESSAGE)] == ["Name is taken"] * 2


def test_an_arrow_key_records_the_radio_button_that_it_reaches():
    low, high = field("Low", "1", "AXRadioButton"), field("High", "0", "AXRadioButton")
    person = person_at(low, high)
    person.screen.focused = low
    person.wait()
    person.press("down")
    low.value, high.value, person.screen.focused = "0", "1", high
    person.wait(1)
    assert person.finish() == ["click RadioButton “High” = “1”"]


def test_a_link_that_shows_the_chosen_option_is_a_list():
    opener, option = control("None", "AXLink"), control("South", "AXMenuItem")
    person = person_at("Site", Part(Shape.OTHER, opener, field()), option)
    person.click(opener)
    person.point(option)
    person.tap()
    opener.attributes["title"] = "South"
    person.wait()
    assert [(event.target.nearby, event.target.value) for event in recorded(person, Kind.SELECTION)] == [
        ("Site", "South")
    ]


def test_escape_declines_a_question():
    person = person_at(Part(Shape.DIALOG, "Delete it?", ok := control("OK")))
    person.screen.focused = ok
    person.wait()
    person.press("escape")
    assert [(event.text, event.accepted) for event in recorded(person, Kind.DIALOG)] == [("Delete it?", False)]


def test_a_cell_is_typed_into_and_moving_over_one_enters_nothing():
    first, second = (Part(Shape.CELL, role="AXCell", cell=address, value="10") for address in ("B2", "B3"))
    person = person_at(first, second, shape=Shape.WINDOW)
    person.click(first)
    person.type("25", shows="25")
    person.press("down")
    person.screen.focused = second
    person.wait()
    assert [(e.target.cell, e.before, e.target.value) for e in recorded(person, Kind.TEXT)] == [("B2", "10", "25")]


def test_an_edit_at_the_start_of_a_long_text_is_kept_whole():
    text = "A line of the handbook.\n" * 1000
    person = person_at(area := field("Text", text, "AXTextArea"))
    person.click(area)
    person.type("New", shows=f"New{text}")
    assert [(event.before, event.target.value) for event in recorded(person, Kind.TEXT)] == [(text, f"New{text}")]


def test_a_message_counts_even_if_the_first_look_at_it_comes_late():
    person = person_at(save := control("Save"))
    person.point(save)
    person.tap()
    person.page.add(Part(Shape.ALERT, "Saved"))
    person.now += 60
    person.wait()
    assert [event.text for event in recorded(person, Kind.MESSAGE)] == ["Saved"]


def test_a_node_that_becomes_another_field_is_no_entry_and_is_sent_under_its_new_name():
    reused, following = field("Name", "Ada"), control("Next")
    person = person_at(Part(Shape.FORM, reused, following))
    person.click(following)
    reused.attributes["title"], reused.value = "Country", "Wales"
    person.wait(1)
    person.click(following)
    assert values(recorded(person, Kind.CLICK)[-1].form) == [("Country", "Wales")]
    assert Kind.FIELD not in [event.kind for event in person.events]
