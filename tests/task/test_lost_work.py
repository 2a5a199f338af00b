"""What was entered or begun, and never sent, is no part of the intent."""

import pytest

from recreplay_core.describe.rules import describe_by_rules
from recreplay_core.recording import Element, Event, Kind, Place
from recreplay_core.scoring import Rubric, Scorer
from tests.describe.rules.cases import message, on, tick
from tests.support import click, page, pressed, ran, recording_of, said, typed, window


def shop(title, path):
    return page(f"{title} - Shop", f"https://shop.example/{path}")


ORDER, NEXT_ORDER, ORDERS = shop("Order 12", "orders/12"), shop("Order 13", "orders/13"), shop("Orders", "orders")
NOTE, CITY = typed("Note", "Call first"), typed("City", "Hull")
SAVED = click("Save"), message("Saved")


def intent_of(*events):
    recording = recording_of(*events)
    analysis = describe_by_rules(recording)
    assert Scorer(Rubric(steps={"min": 0}), recording).score(analysis).failures == []
    return analysis.intent


def answer(label, question="Delete order 12?"):
    return on(Kind.CLICK, "AXButton", label, dialog=question)


@pytest.mark.parametrize(
    ("loss", "order"), [(pressed("f5"), 12), (pressed("command+r"), 12), (click("Clear form"), 12), (NEXT_ORDER, 13)]
)
def test_a_value_that_the_page_forgot_is_not_saved(loss, order):
    assert intent_of(ORDER, NOTE, loss, CITY, *SAVED) == f"Update “Order {order}” on Shop, setting “City” to “Hull”"


def test_a_look_at_another_tab_loses_nothing():
    assert "Call first" in intent_of(ORDER, NOTE, NEXT_ORDER, ORDER, *SAVED)


@pytest.mark.parametrize("label", ["Close", "×", "Go back", "Not now", "Never mind", "Keep it"])
def test_a_question_that_is_shut_deletes_nothing(label):
    assert intent_of(ORDER, click("Delete"), answer(label)) == ""


def test_close_is_a_yes_to_a_question_about_closing():
    assert "Close ticket" in intent_of(ORDER, click("Close ticket"), answer("Close", "Close this ticket?"), ORDERS)


def test_another_act_in_place_of_a_deletion_is_the_only_change():
    intent = intent_of(ORDER, click("Delete"), answer("Archive instead"), message("Order archived"))
    assert (intent.split()[0], "elete" in intent) == ("Archive", False)


DANA, ELI = tick("Select", row="A-1\tDana"), tick("Select", row="A-2\tEli")


@pytest.mark.parametrize(
    ("events", "deleted"),
    [
        ([DANA, ELI, click("Delete selected")], "“A-1” and “A-2”"),
        ([DANA, ELI, on(Kind.CLICK, "AXButton", "Delete", row="A-3\tFay")], "“A-3, Fay”"),
    ],
)
def test_which_rows_a_deletion_is_of(events, deleted):
    assert intent_of(ORDERS, *events, message("Deleted")) == f"Delete {deleted} on Shop"


def test_a_record_that_is_made_for_a_form_does_not_name_that_forms_own():
    new_order = shop("New order", "orders/new")
    vendor = click("Add another vendor", "AXLink"), shop("New vendor", "vendors/new"), typed("Name", "Birch")
    intent = intent_of(new_order, NOTE, *vendor, click("Save"), new_order, click("Save"), shop("Order 15", "orders/15"))
    assert "order “Birch”" not in intent


@pytest.mark.parametrize(
    ("run", "verb"),
    [
        (ran("git push"), "Push"),
        (ran("git push --dry-run"), "Run"),
        (ran("rsync -n -av a/ b/"), "Run"),
        (ran("rm --help"), "Run"),
        (ran("rm -v error.log", 0, "removed 'error.log'"), "Delete"),
        (ran("rm a.log | tee out", 0, "rm: cannot remove 'a.log': Permission denied"), "Run"),
        (ran("git push", None, "error: failed to push some refs"), "Run"),
    ],
)
def test_a_command_is_told_by_its_act_only_if_it_did_that(run, verb):
    assert intent_of(window("Terminal", "site"), run).split()[0] == verb


FOLDER = window("Thunar", "Documents - Thunar")


def selected(*names):
    return Event(0, Kind.SELECTION, items=tuple(Element("AXCell", title=name) for name in names))


@pytest.mark.parametrize("key", ["control+a", "down", "shift+down"])
def test_a_file_is_not_named_once_a_key_has_moved_the_selection(key):
    assert intent_of(FOLDER, selected("a.txt"), pressed(key), pressed("delete")).startswith("Delete an item")


def test_the_menu_of_one_selected_file_is_that_of_them_all():
    menu = on(Kind.CONTEXT_MENU, "AXCell", "b.txt"), click("Move to Trash", "AXMenuItem")
    assert intent_of(FOLDER, selected("a.txt", "b.txt"), *menu).startswith("Move “a.txt, b.txt”")


def test_emptying_the_trash_is_not_of_the_selected_file():
    assert "a.txt" not in intent_of(FOLDER, selected("a.txt"), click("Empty Trash", "AXMenuItem"))


def test_a_drag_whose_question_is_cancelled_moves_nothing():
    folder = Place(target=Element("AXCell", title="Old"))
    drag = Event(0, Kind.DRAG, target=Element("AXCell", title="a.txt"), destination=folder)
    assert intent_of(FOLDER, drag, answer("Cancel", "Replace a.txt?")) == ""


def test_escape_in_a_cell_takes_its_typing_back():
    given_up = on(Kind.TEXT, "AXCell", "", "9", cell="B2"), pressed("escape", target=Element("AXCell", cell="B2"))
    kept = on(Kind.TEXT, "AXCell", "", "7", cell="B3"), pressed("return"), pressed("control+s")
    assert intent_of(window("Gnumeric", "s.xlsx - Gnumeric"), *given_up, *kept).endswith(
        "Gnumeric, setting “B3” to “7”"
    )


EDITED = window("Mousepad", "a.txt - Mousepad"), typed("", "one two", "AXTextArea", before="one")


def test_cancel_in_the_question_about_saving_keeps_the_edit():
    assert "adding “two”" in intent_of(*EDITED, pressed("control+q"), answer("Cancel", "Save changes before closing?"))


def test_a_document_that_is_reverted_is_not_told_as_edited():
    assert not intent_of(*EDITED, click("Revert", "AXMenuItem"), answer("Revert", "Revert it?")).startswith("Edit")


@pytest.mark.parametrize(
    "events",
    [
        [click("Select all 240 orders", "AXLink"), click("Delete selected")],
        [click("Invert selection"), click("Delete selected")],
        [click("Clear selection"), ELI, click("Delete selected")],
        [click("Delete selected"), message("3 orders deleted")],
        [click("Delete selected"), message("Successfully deleted 3 orders.")],
    ],
)
def test_the_ticked_rows_are_not_named_if_there_were_more(events):
    assert intent_of(ORDERS, DANA, *events).startswith("Delete selected")


@pytest.mark.parametrize(
    "events",
    [
        [answer("Close", "Edit order"), click("Delete"), message("Deleted")],
        [shop("Edit", "orders/1/edit"), click("Next order", "AXLink"), shop("Edit", "orders/2/edit"), NOTE, *SAVED],
    ],
)
def test_a_row_that_was_left_is_not_the_record(events):
    assert "A-1" not in intent_of(ORDERS, on(Kind.CLICK, "AXButton", "Edit", row="A-1\tDana"), *events)


def test_a_link_with_a_records_name_leads_to_that_record_even_at_one_address():
    events = shop("Order 12", "app"), click("Order 13", "AXLink"), shop("Order 13", "app"), CITY, *SAVED
    assert intent_of(*events).startswith("Update “Order 13”")


@pytest.mark.parametrize("label", ["Save as template", "Save a copy"])
def test_saving_something_else_is_not_what_the_form_is_for(label):
    assert intent_of(shop("New invoice", "invoices/new"), typed("Title", "Rent"), click(label), ORDERS).startswith(
        label
    )


def test_a_line_that_was_removed_from_a_cancelled_form_may_still_be_there():
    removed = on(Kind.CLICK, "AXButton", "Remove", row="Kettle\t2")
    assert intent_of(shop("Edit order", "orders/12/edit"), removed, NOTE, click("Cancel"), ORDER).startswith("Try to")


def test_a_spoken_goal_that_is_taken_back_is_not_the_intent():
    speech = said("I'm going to delete this order"), said("Actually no, let me add a note instead")
    assert intent_of(ORDER, *speech, NOTE, *SAVED).startswith("Update “Order 12”")


@pytest.mark.parametrize(("focus", "start"), [(Element("AXButton", title="Cancel"), ""), (None, "Try to")])
def test_escape_after_delete_may_shut_its_question(focus, start):
    assert intent_of(ORDER, click("Delete"), pressed("escape", target=focus))[:6] == start


def test_a_cell_is_the_same_cell_once_the_title_shows_edits():
    first = window("Gnumeric", "s.xlsx - Gnumeric"), on(Kind.TEXT, "AXCell", "", "99", cell="B2"), pressed("return")
    cleared = Event(0, Kind.TEXT, target=Element("AXCell", value="", cell="B2"), before="99")
    assert "99" not in intent_of(*first, window("Gnumeric", "*s.xlsx - Gnumeric"), cleared, pressed("control+s"))
