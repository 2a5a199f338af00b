"""Work that came to nothing is not told as done, in whatever words."""

import pytest

from recreplay_core.analysis import Analysis
from recreplay_core.recording import Element, Event, Kind, Tone
from recreplay_core.scoring.grounding import Grounding
from tests.describe.rules.cases import message
from tests.support import chose, click, page, ran, recording_of, typed, window

FORM = [page("New bill - Books", "https://books.example/new"), typed("Vendor", "Harbor Paper")]
FILLED = "Put in Harbor Paper as the vendor"


def vetoes(events, *steps):
    steps = [{"title": step} if isinstance(step, str) else step for step in steps]
    analysis = Analysis(intent="Harbor Paper's bill in Books", steps=steps)
    return [check.found for check in Grounding(recording_of(*events)).run(analysis).checks if check.failed]


@pytest.mark.parametrize("refusal", [message("The period is locked.", Tone.ERROR), message("No rows were updated.")])
@pytest.mark.parametrize(
    ("ending", "passes"),
    [
        ("Send the bill off", False),
        ("Save it, with no discount", False),
        ("Tried to save it", True),
        ("Save it and get turned down", True),
        ("Press Save, after which nothing was stored", True),
    ],
)
def test_a_refusal_at_the_end_must_be_told(refusal, ending, passes):
    assert (vetoes([*FORM, click("Save"), refusal], FILLED, ending) == []) is passes


def test_a_refusal_that_was_made_good_need_not_be_told():
    again = [typed("Vendor", "Harbor Paper"), click("Save"), message("Saved")]
    assert vetoes([*FORM, click("Save"), message("Not now", Tone.ERROR), *again], FILLED, "Save it") == []


@pytest.mark.parametrize(
    ("later", "passes"), [([], False), ([ran("df -h")], False), ([ran("sudo certbot renew harbor")], True)]
)
def test_a_last_command_that_failed_must_be_told_unless_it_was_run_again(later, passes):
    events = [window("Terminal", "Books"), ran("certbot renew harbor", 1, "permission denied"), *later]
    found = vetoes(events, "Have certbot get a fresh certificate for harbor", *(["Look at df"] if later else []))
    assert any("the failure of" in each for each in found) is not passes


@pytest.mark.parametrize(("ending", "passes"), [("Hand the bill in", False), ("Back out of the form", True)])
def test_a_form_that_was_cancelled_must_be_told_as_such(ending, passes):
    events = [*FORM, click("Terms", "AXTab"), click("Cancel")]
    assert (vetoes(events, FILLED, ending) == []) is passes


@pytest.mark.parametrize(
    ("ending", "passes"), [("Clicked Save", False), ("Saved the bill", False), ("It is saved automatically", True)]
)
def test_no_save_is_told_where_the_recording_ends_with_an_entry(ending, passes):
    events = [*FORM, click("Details", "AXTab"), chose("Category", "Postage")]
    assert (vetoes(events, f"{FILLED}, and chose Postage", ending) == []) is passes


def test_leaving_a_page_with_its_changes_is_no_write():
    leave = Event(0, Kind.CLICK, target=Element("AXButton", title="Leave", dialog="Changes may not be saved."))
    step = {"title": "Confirmed the prompt", "events": [3], "effect": "write"}
    assert any("marked as a write" in each for each in vetoes([*FORM, leave], step))


@pytest.mark.parametrize(("title", "passes"), [("Submit the row", False), ("Submit it, and the other rows", True)])
def test_steps_that_stop_after_one_of_two_forms_leave_the_other_out(title, passes):
    events = [*FORM, click("Einfügen"), click("Neu", "AXLink"), click("Rechnung", "AXLink")]
    events += [typed("Vendor", "Quayside Ink"), click("Einfügen")]
    steps = [{"title": FILLED, "events": [2]}, {"title": title, "events": [3]}]
    assert (vetoes(events, *steps) == []) is passes


def test_an_exit_code_that_only_reports_a_finding_need_not_be_told():
    events = [window("Terminal", "Books"), ran("npm outdated", 1, "harbor 1.0.0 1.2.0")]
    assert not any("the failure of" in each for each in vetoes(events, "Ran npm outdated"))


def test_a_press_of_any_name_may_have_saved_before_the_last_entry():
    events = [*FORM, click(""), typed("Memo", "Paid by card")]
    assert vetoes(events, FILLED, "Saved the bill and typed Paid by card in Memo") == []
