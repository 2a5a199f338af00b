"""An intent names a record or a command only by what names it."""

import pytest
from msgspec.structs import replace

from recreplay_core.recording import Element, Event, Kind, Place
from recreplay_core.skills.planning import build_skill
from recreplay_core.task.controls import first_command, thing_named
from tests.describe.rules.cases import FOLDER, SHEET, link, message, on, over, tick
from tests.support import chose, click, page, pressed, recording_of, typed, window

BOARD = page("Website", "https://plan.example/board/3")
ISSUES = page("Issues - Tracker", "https://tracker.example/issues")
ROWS = "301\tBug\tResolved\tCart total wrong", "305\tBug\tResolved\tLogin loop"


def menu_of(row):
    return [on(Kind.CONTEXT_MENU, "AXCell", "Resolved", row=row), click("Archive", "AXMenuItem"), message("Done")]


def test_a_link_to_a_record_may_only_bear_its_name(described):
    task = page("Website", "https://plan.example/task/12")
    result = described(BOARD, link("Update footer"), task, typed("Comment", "Later"), click("Add comment"))
    assert "footer" not in result.intent
    assert result.steps[1].effect == "write"
    assert result.analysis.confidence == "medium"


@pytest.mark.parametrize(
    ("label", "thing"),
    [("Save manually", ""), ("Export Directly as PDF", ""), ("Delete file permanently", "file"),
     ("Create weekly report", "weekly report"), ("Add a reply", "reply")],
)  # fmt: skip
def test_an_adverb_is_no_kind_of_record(label, thing):
    assert thing_named(label) == thing


def test_confirming_a_stored_record_is_a_change_of_its_own(described):
    form, stored = page("New order", "https://shop.example/orders/new"), page("S31", "https://shop.example/orders/31")
    result = described(form, typed("Customer", "Elm"), click("Save"), stored, click("Confirm"))
    assert result.intent.startswith("Create an order")
    assert result.intent.endswith("then click “Confirm”")


def test_a_right_clicked_status_names_no_record(described):
    assert described(ISSUES, *menu_of(ROWS[0])).intent == "Archive “301, Resolved” on Tracker"


def test_the_menu_of_a_ticked_row_is_of_all_that_are_ticked(described):
    ticks = [tick("", row=row) for row in ROWS]
    assert described(ISSUES, *ticks, *menu_of(ROWS[1])).intent == "Archive “301” and “305” on Tracker"


def test_a_row_that_its_button_names_needs_no_other_cell(described):
    button = on(Kind.CLICK, "AXButton", "Delete tmp", row="tmp\tRows kept for a day")
    assert described(ISSUES, button).intent == "Delete “tmp” on Tracker"


def test_a_command_from_a_list_is_no_value_of_the_form_that_it_opens(described):
    opening = [click("Create…", "AXPopUpButton"), click("New project", "AXMenuItem")]
    form = page("New project - Tracker", "https://tracker.example/projects/new")
    result = described(ISSUES, *opening, form, typed("Name", "Fair"), click("Save"))
    assert result.intent == "Create the project “Fair” on Tracker"


def test_a_card_is_moved_to_the_column_that_it_was_dropped_in(described):
    card, end = Element("AXGroup", title="Renew lease", column="Doing"), Element("AXCell", column="Done")
    drag = Event(0, Kind.DRAG, target=card, destination=Place(window=BOARD.window, target=end))
    assert described(BOARD, drag).intent.startswith("Move “Renew lease” to “Done”")


def test_a_key_that_may_edit_a_document_stays_a_step(described):
    assert described(SHEET, pressed("control+t")).titles[-1] == "Pressed Control+T"
    assert "Pressed Control+T" not in described(ISSUES, pressed("control+t"), link("Help")).titles


def test_saving_and_going_on_to_the_next_record_is_no_second_try(described):
    events = []
    for number, button in [(41, "Save & next"), (42, "Save & next"), (43, "Save & close")]:
        scan = page(f"scan {number} - Paper", f"https://paper.example/documents/{number}/details")
        events += [scan, *over("Sender", "", "City Water"), click(button)]
    result = described(*events, page("Inbox - Paper", "https://paper.example/inbox"))
    assert result.intent.startswith("Update “scan 41”, “scan 42” and “scan 43” on Paper")
    assert [step.repeats for step in result.steps if step.effect == "write"] == [3]
    assert build_skill(recording_of(*events)).steps[-1].target.label == "Save & next"


def test_a_field_that_is_sent_twice_with_other_texts_has_both_told(described):
    query, change = "SELECT total FROM orders", "TRUNCATE carts"
    blank, result = (page("SQL - Tables", f"https://tables.example/?sql={tail}") for tail in ("", "total"))
    first = [*over("", "", query, "AXTextArea"), click("Execute")]
    told = described(blank, *first, result, *over("", query, change, "AXTextArea"), click("Execute"))
    assert "twice" in told.intent and "SELECT" not in told.intent
    assert query in told.text and change in told.text


def test_return_between_two_fields_of_an_app_sends_nothing(described):
    draft = [window("Post", "Write: Invoice"), typed("To", "Accounts"), pressed("return"), typed("Body", "Please pay")]
    assert described(*draft, pressed("control+return")).intent.startswith("Fill in a form and press Control+Return")


@pytest.mark.parametrize(("label", "effect"), [("Hide", "write"), ("Ausblenden", "write"), ("Hide details", "read")])
def test_hiding_may_be_of_a_record(described, label, effect):
    assert described(ISSUES, click(label)).steps[-1].effect == effect


def test_a_cut_is_not_told_as_a_copy(described):
    assert described(FOLDER, pressed("control+x")).titles[-1].startswith("Cut ")


def test_an_end_that_two_titles_do_not_share_names_no_site(described):
    first, second = (page(title, f"https://bugs.example/{title[0]}") for title in ("1 – It flickers", "2 – Old typo"))
    assert described(first, link("Next"), second).titles[0] == "Opened “1 – It flickers” on bugs.example"


def test_a_bare_save_as_only_opens_its_choices(described):
    exporting = [click("Save as"), chose("Format", "CSV"), click("Export"), message("Export complete")]
    assert "save" not in described(page("Order 12 - Shop", "https://shop.example/12"), *exporting).intent.lower()


def test_a_row_may_be_named_by_what_was_just_entered_in_it(described):
    item = "Tall oak office chair"
    count = on(Kind.TEXT, "AXTextField", "Count", "4", row=f"{item}\t4\t70.00")
    assert f"“{item}, 70.00”" in described(ISSUES, typed("Product", item), count, click("Save")).text


@pytest.mark.parametrize(
    ("label", "row", "name"),
    [("Delete user", "Ada Quill\tuser", "Ada Quill, user"), ("Delete", "Bug\tOpen\tNo total", "Bug, Open, No total")],
)
def test_a_kind_or_a_status_does_not_stand_for_its_row(described, label, row, name):
    assert f"“{name}”" in described(ISSUES, on(Kind.CLICK, "AXButton", label, row=row)).intent


def test_two_fields_with_no_labels_may_swap_values(described):
    first, second = (
        replace(on(Kind.TEXT, "AXTextField", value=new, identifier=name), before=old)
        for name, old, new in [("qty1", "1", "2"), ("qty2", "2", "1")]
    )
    intent = described(page("Order 4 - Shop", "https://shop.example/4"), first, second, click("Save")).intent
    assert intent.endswith("entering “2”, entering “1”")


def test_a_choice_that_sorts_is_no_command(described):
    sorting = [click("Sort by", "AXPopUpButton"), click("Update date", "AXMenuItem")]
    result = described(ISSUES, *sorting, page(ISSUES.window, f"{ISSUES.url}?sort=updated"))
    assert {step.effect for step in result.steps} == {"read"}


def test_a_link_that_names_its_pages_kind_is_a_command(described):
    result = described(ISSUES, link("Delete issue"), page("Gone - Tracker", f"{ISSUES.url}/12"))
    assert result.intent.startswith("Delete issue")


@pytest.mark.parametrize(
    ("label", "command"),
    [("Save & next", "Save"), ("Save and add another", "Save"), ("Save & reject", "Save & reject"),
     ("Mettre en ligne", "Mettre en ligne")],
)  # fmt: skip
def test_only_going_on_is_left_out_of_a_command(label, command):
    assert first_command(label) == command


def test_closing_a_dialog_is_no_second_edit(described):
    text, dialog = window("gedit", "app.yml - gedit"), window("gedit", "Find and Replace")
    replacing = [pressed("control+h"), dialog, typed("Replace with", "prod"), click("Replace All")]
    assert described(text, *replacing, click("Close"), text, message("Replaced 6")).intent.lower().count("edit ") == 1


def test_the_desktop_portals_chooser_is_part_of_an_attachment(described):
    control = Element("AXButton", subrole="AXFileUploadButton", title="File")
    choosing = [window("Xdg-desktop-portal-gtk", "Open File"), typed("Location", "/srv/a.txt"), click("Select")]
    attached = Event(0, Kind.ATTACH, target=control, files=("/srv/a.txt",))
    result = described(ISSUES, Event(0, Kind.CLICK, target=control), *choosing, ISSUES, attached, click("Save"))
    assert result.titles[1:] == ["Attached “/srv/a.txt” to “File”", "Clicked “Save”"]
