from recreplay_core.recording import Element, Event, Kind
from tests.support import chose, click, page, pressed, typed, window

FORM = page("New trip – Travel", "https://travel.example/trips/new")


def keys(label, text, value=None):
    return Event(0, Kind.TEXT, text=text, target=Element("AXTextField", title=label, value=value))


def item(name):
    return Event(0, Kind.SELECTION, target=Element("AXMenu"), items=(Element("AXMenuItem", title=name),))


def test_typing_is_merged_into_the_final_value(described):
    result = described(FORM, click("City", "AXTextField"), typed("City", "Os"), typed("City", "Oslo"), click("Save"))
    assert result.steps[1].detail == "Entered “Oslo” in “City”."
    assert result.steps[1].events == [2, 3, 4]


def test_single_keys_become_text_with_backspace_applied(described):
    erase = pressed("delete", target=Element("AXTextField", title="City"))
    result = described(FORM, *(keys("City", key) for key in "Osx"), erase, keys("City", "lo"), click("Save"))
    assert "Entered “Oslo”" in result.text


def test_the_last_value_wins(described):
    result = described(FORM, typed("Cost", "120"), typed("City", "Oslo"), typed("Cost", "210"), click("Save"))
    assert "“120”" not in result.text
    assert result.dropped["replaced by a later value"] == [2]


def test_a_field_used_again_after_a_save_keeps_both_values(described):
    result = described(FORM, typed("City", "Oslo"), click("Save"), typed("City", "Bern"), click("Save"))
    assert "Oslo" in result.text
    assert "Bern" in result.text


def test_undone_input_is_dropped_and_redone_input_is_not(described):
    undo, redo = pressed("command+z"), pressed("command+shift+z")
    result = described(FORM, typed("Note", "oops"), undo, typed("City", "Oslo"), undo, redo, click("Save"))
    assert result.dropped["undone"] == [2, 3, 5, 6]
    assert "oops" not in result.text
    assert "Oslo" in result.text


def test_cancel_takes_back_only_its_own_dialog(described):
    result = described(
        FORM, typed("City", "Oslo"), click("Add stop"), typed("Stop", "Bergen"), click("Cancel"), click("Save")
    )
    assert result.dropped["abandoned without saving"] == [3, 4, 5]
    assert "Oslo" in result.text


def test_cancel_after_a_save_does_not_take_the_save_back(described):
    result = described(FORM, typed("City", "Oslo"), click("Save"), typed("City", "Bern"), click("Cancel"))
    assert result.steps[-1].effect == "write"
    assert "Save" in result.text
    assert "Bern" not in result.text


def test_a_deletion_that_was_cancelled_is_not_reported(described):
    result = described(FORM, click("Delete trip"), click("Cancel"), typed("City", "Oslo"), click("Save"))
    assert "Delete" not in result.text


def test_a_box_clicked_twice_is_as_it_was(described):
    box = click("Insured", "AXCheckBox")
    result = described(FORM, typed("City", "Oslo"), box, box, click("Save"))
    assert result.dropped["undone"] == [3, 4]


def test_input_method_keys_give_the_composed_text_and_no_submit(described):
    field = Element("AXTextField", title="行き先", value="東京")
    result = described(FORM, keys("行き先", "toukyou"), pressed("space", target=field), pressed("return", target=field))
    assert result.steps[-1].detail == "Entered “東京” in “行き先”."
    assert result.dropped["input-method composition"] == [4]


def test_a_second_return_after_composing_does_submit(described):
    enter = pressed("return", target=Element("AXTextField", title="検索", value="東京"))
    result = described(FORM, keys("検索", "toukyou", "東京"), enter, enter)
    assert result.text.count("Pressed Return") == 1


def test_typing_and_picking_a_suggestion_is_one_choice(described):
    result = described(FORM, typed("City", "osl", "AXComboBox"), click("Oslo, Norway", "AXMenuItem"), click("Save"))
    assert result.steps[1].detail == "Chose “Oslo, Norway” for “City”."


def test_what_was_typed_is_kept_where_the_suggestion_does_not_hold_it(described):
    result = described(FORM, typed("City", "Bombay", "AXComboBox"), click("Mumbai", "AXMenuItem"), click("Save"))
    assert result.steps[1].detail == "Chose “Mumbai” for “City” after typing “Bombay”."


def test_a_list_takes_its_name_from_the_click_that_opened_it(described):
    result = described(FORM, click("Class", "AXPopUpButton"), item("First"), item("Economy"), click("Save"))
    assert result.steps[1].detail == "Chose “Economy” for “Class”."


def test_opening_a_menu_and_choosing_is_one_step(described):
    result = described(
        window("Pages", "Memo"),
        click("File", "AXMenuBarItem"),
        item("Close"),
        item("Print"),
        click("Print", "AXMenuItem"),
    )
    assert result.titles[1:] == ["Chose “Print”"]


def test_a_list_with_no_name_is_given_none(described):
    assert described(FORM, item("Economy"), click("Save")).steps[1].detail == "Chose “Economy”."


def test_a_wrong_link_followed_by_back_is_a_misclick(described):
    reports = page("Reports – Travel", "https://travel.example/reports", time=3)
    wrong = [click("Reports", "AXLink"), reports, pressed("command+[", time=4), FORM]
    result = described(FORM, *wrong, chose("Class", "Economy"), click("Save"))
    assert "Reports" not in result.text


def test_a_clock_that_runs_backwards_does_not_scramble_the_steps(described):
    result = described(FORM, typed("City", "Oslo", time=90), click("Save", time=10), click("Print ticket", time=10))
    assert [step.events for step in result.steps] == [[1], [2], [3], [4]]


def test_a_radio_button_is_one_of_its_forms_fields(described):
    radio = Event(0, Kind.CLICK, target=Element("AXRadioButton", title="Window seat", value="1"))
    result = described(FORM, typed("City", "Olso"), radio, typed("City", "Oslo"), typed("Cost", "90"), click("Save"))
    assert "Chose “Window seat”." in result.text
    assert "Olso" not in result.text


def test_space_on_a_button_is_a_click(described):
    result = described(FORM, typed("City", "Oslo"), pressed("space", target=Element("AXButton", title="Save trip")))
    assert result.titles[-1] == "Clicked “Save trip”"


def test_keys_that_the_recorder_did_not_keep_are_not_given_as_a_value(described):
    result = described(FORM, typed("City", "Oslo"), click("Map"), keys("Canvas", "[TYPED_1]"))
    assert result.titles[-1] == "Typed something in “Canvas” that the recording does not show"


def test_return_in_a_text_area_only_starts_a_line(described):
    lines = [typed("Note", "One", "AXTextArea"), pressed("return"), typed("Note", "One\nTwo", "AXTextArea")]
    assert described(FORM, *lines, click("Save")).titles[1:] == ["Entered “One Two” in “Note”", "Clicked “Save”"]


def test_escape_takes_back_a_dialogs_fields_unless_the_form_goes_on(described):
    typing = [FORM, click("Add stop"), typed("Stop", "Bergen"), pressed("escape")]
    assert "Bergen" not in described(*typing, click("Map"), click("Print")).text
    assert "Bergen" in described(*typing, click("Save")).text


def test_undo_does_not_reach_into_another_window(described):
    notes = [window("Notes", "Trips"), typed("Body", "Oslo in May", "AXTextArea")]
    assert "Oslo in May" in described(FORM, typed("City", "Oslo"), *notes, FORM, pressed("command+z")).text
