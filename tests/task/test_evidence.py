"""What the Task makes of outcomes, sign-ins and the context that a recorder may add."""

import pytest
from msgspec.structs import replace

from recreplay_core.english import counted, singular, with_article
from recreplay_core.recording import Element, Event, Expectation, Kind, Pane
from recreplay_core.recording.titles import steady_title
from recreplay_core.task import build_task
from recreplay_core.task.model import Doubt, Omission, Outcome, Purpose, Verb
from recreplay_core.task.places import spot_at
from tests.describe.rules.cases import ADD_VENDOR, APP, CASES, NOTHING, VENDORS, admin, message, on, over
from tests.support import click, page, pressed, recording_of, typed


def task_of(*events):
    return build_task(recording_of(*events))


def actions(*events):
    return [move.first for move in task_of(*events).moves]


def test_a_refused_save_and_its_retry_are_one_save_with_the_corrected_values():
    task = task_of(*CASES["refused by a message, then corrected"])
    (change,) = task.goal.changes
    assert [field.value for field in change.fields] == ["Skiing", "4"]
    assert (change.count, change.commit.outcome) == (1, Outcome.DONE)
    assert [refused.outcome for refused in change.commit.refused] == [Outcome.FAILED]
    assert task.omitted[Omission.REPLACED] == [3]


@pytest.mark.parametrize(
    ("after", "outcome"),
    [
        (admin("Error: Add vendor", "vendor/add/"), Outcome.FAILED),
        (admin("Error budgets", "vendor/5/"), Outcome.DONE),
        (message("This name is already taken"), Outcome.FAILED),
        (message("Fehler beim Speichern"), Outcome.FAILED),
        (message("The vendor “Invalid Co” was added."), Outcome.DONE),
        (message("Imported with 0 errors"), Outcome.DONE),
    ],
)
def test_what_followed_a_save_gives_its_outcome(after, outcome):
    assert actions(ADD_VENDOR, typed("Name", "Elm"), click("Save"), after)[-1].outcome is outcome


def test_a_complaint_on_a_field_shows_that_the_save_was_refused():
    again = on(Kind.TEXT, "AXTextField", "Name", "Elm 2", description="It already exists.")
    found = actions(ADD_VENDOR, *over("Name", "", "Elm"), click("Save"), replace(again, before="Elm"), click("Save"))
    assert [action.value or len(action.refused) for action in found[1:]] == ["Elm 2", 1]


def test_undo_does_not_take_back_a_save():
    assert [one.label or one.value for one in actions(*CASES["save, then undo"])[-2:]] == ["Save", "control+z"]


@pytest.mark.parametrize(
    ("place", "button", "purpose"),
    [
        (APP, "Log in", Purpose.SIGN_IN),
        (APP, "Continue", Purpose.SIGN_IN),
        (page("Welcome", "https://a.example/login"), "Submit", Purpose.SIGN_IN),
        (admin("Add user", "user/add/"), "Submit", Purpose.WORK),
        (APP, "Save", Purpose.WORK),
    ],
)
def test_a_sign_in_is_apart_from_the_task(place, button, purpose):
    found = actions(place, typed("Name", "ada"), typed("Password", "[PASSWORD_1]"), click(button))
    assert {action.purpose for action in found[1:]} == {purpose}


def test_a_stray_click_does_not_part_a_name_from_its_password():
    found = actions(APP, typed("Name", "ada"), click("", ""), typed("Password", "[PASSWORD_1]"), click("Log in"))
    assert found[1].purpose is Purpose.SIGN_IN


def test_an_edit_to_a_long_text_is_the_part_that_changed():
    change = actions(*CASES["one word of a text"])[1].change
    assert (change.removed, change.added) == ("eggs", "flour")


def test_a_calendar_is_part_of_its_date():
    picked = actions(*CASES["a picked date and an attached file"])[2]
    assert (picked.verb, picked.label, picked.value, sorted(picked.events)) == (
        Verb.CHOOSE,
        "Since",
        "2027-02-18",
        [3, 4, 5, 6],
    )


def test_a_day_whose_date_was_not_seen_is_a_choice_and_a_doubt():
    task = task_of(APP, click("Choose date"), click("Next month"), click("18", "AXStaticText"), click("Submit"))
    assert [move.first.verb for move in task.moves] == [Verb.VISIT, Verb.CHOOSE, Verb.CLICK]
    assert Doubt.UNSEEN_VALUE in task.doubts


def test_a_file_chooser_is_part_of_attaching():
    opened = click("Scan: No file chosen")
    (unseen,) = actions(APP, opened, NOTHING, NOTHING)[1:]
    assert (unseen.verb, unseen.label, unseen.files, unseen.events) == (Verb.ATTACH, "Scan", (), [2, 3, 4])
    (seen,) = actions(APP, opened, NOTHING, Event(0, Kind.ATTACH, files=("a.pdf",)))[1:]
    assert (seen.label, seen.files) == ("Scan", ("a.pdf",))


def test_the_form_that_was_sent_outranks_the_keys():
    save = click("Save", form=(Element("AXTextField", title="Phone", value="(555) 12"),))
    assert actions(APP, typed("Phone", "55512"), save)[1].value == "(555) 12"


def test_a_field_that_was_not_touched_names_no_record():
    save = click("Save", form=(Element("AXTextField", title="Name *", value="Forklift"),))
    task = task_of(admin("Asset", "asset/edit/"), typed("Holder", "Ada"), save)
    assert [(one.verb, one.noun, one.subjects) for one in task.goal.changes] == [("update", "asset", ())]


def test_a_dismissed_confirmation_takes_back_its_click():
    task = task_of(APP, click("Delete"), Event(0, Kind.DIALOG, text="Sure?", accepted=False))
    assert sorted(task.omitted[Omission.ABANDONED]) == [2, 3]


def test_the_same_field_in_another_row_keeps_its_own_value():
    rows = [
        on(Kind.TEXT, "AXTextField", "Count", count, row=f"{name}\t") for name, count in (("Tea", "1"), ("Ink", "2"))
    ]
    assert [action.value for action in actions(VENDORS, rows[0], pressed("tab"), rows[1], click("Save"))[1:3]] == [
        "1",
        "2",
    ]


def test_hovers_assertions_and_panes_stay_with_their_action():
    hover, check = on(Kind.HOVER, "AXButton", "More"), Event(0, Kind.ASSERTION, expectation=Expectation.VISIBLE)
    export = actions(APP, hover, click("Export", pane=Pane(tab=1)), check)[-1]
    assert ([event.number for event in export.hovers + export.assertions], export.pane.tab) == ([2, 4], 1)


def test_keys_are_kept_only_where_their_result_was_not_seen():
    keys = [APP, typed("Subject", "Jam"), pressed("tab"), pressed("arrowdown")]
    assert [action.value for action in actions(*keys, click("Save"))[2:4]] == ["tab", "down"]
    seen = actions(*keys, on(Kind.FIELD, "AXRadioButton", "High", "1"), click("Save"))
    assert [action.verb for action in seen[2:]] == [Verb.PICK, Verb.CLICK]


def test_a_button_pressed_several_times_is_one_action():
    assert [action.times for action in actions(APP, *[click("Add one")] * 3)[1:]] == [3]
    _, presses = actions(APP, click("+"), click("+"), click("+", clicks=2))
    assert (presses.times, presses.clicks) == (3, 1)


@pytest.mark.parametrize(
    ("title", "parts", "site"),
    [
        ("Elm | Change vendor | Back office", ("Elm", "Change vendor"), "Back office"),
        ("plans [Team wiki]", ("plans",), "Team wiki"),
        ("Mail to [EMAIL_1]", ("Mail to [EMAIL_1]",), "shop.example"),
        ("Shop", (), "Shop"),
        ("WorkDesk - Timesheets", ("WorkDesk", "Timesheets"), "shop.example"),
    ],
)
def test_a_title_names_its_page_and_its_site(title, parts, site):
    spot = spot_at("Safari", title, "https://shop.example/")
    assert (spot.parts, spot.site_name) == (parts, site)


@pytest.mark.parametrize("title", ["*Plans", "✎ Plans", "Plans ●", "Plans — Edited", "(3) Plans"])
def test_marks_that_come_and_go_are_no_part_of_a_title(title):
    assert steady_title(title) == "Plans"


def test_nouns_are_inflected():
    assert [with_article(noun) for noun in ("update", "user", "hour", "status", "leave")] == [
        "an update", "a user", "an hour", "a status", "leave",
    ]  # fmt: skip
    assert (singular("statuses"), counted(2, "status"), counted(12, "entry")) == (
        "status",
        "two statuses",
        "12 entries",
    )


def test_a_combo_box_that_reports_its_choice_as_text_is_set_once():
    chosen = [click("Reason", "AXComboBox"), click("Training", "AXMenuItem"), typed("Reason", "Training", "AXComboBox")]
    done = actions(page("Leave", "https://hr.example/"), *chosen, click("Submit"))
    assert [(action.verb, sorted(action.events)) for action in done if action.label == "Reason"] == [
        (Verb.CHOOSE, [2, 3, 4])
    ]
