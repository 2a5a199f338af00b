"""A save is told as done, with high confidence, only if what followed shows that it was accepted."""

from itertools import pairwise

import pytest

from recreplay_core.analysis import Analysis, Step
from recreplay_core.describe.rules import describe_by_rules
from recreplay_core.recording import Element, Event, Kind, Tone
from recreplay_core.scoring import Rubric, Scorer
from recreplay_core.skills import build_skill
from tests.describe.rules.cases import message, on
from tests.support import click, page, pressed, recording_of, typed

ORDER = page("Order 12 - Shop", "https://shop.example/orders/12")
ORDERS = page("Orders - Shop", "https://shop.example/orders")
NOTE, SAVE = typed("Note", "Call first"), click("Save")
DONE, ASKED, TRIED, REFUSED = ("Update", "high"), ("Update", "medium"), ("Try", "medium"), ("Try", "high")


def failures(recording, analysis):
    return [check.found for check in Scorer(Rubric(steps={"min": 0}), recording).score(analysis).failures]


def told(*events):
    recording = recording_of(ORDER, *events)
    analysis = describe_by_rules(recording)
    assert failures(recording, analysis) == []
    return analysis.intent.split()[0], analysis.confidence


def in_dialog(label, dialog):
    return on(Kind.CLICK, "AXButton", label, dialog=dialog)


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("Saved", DONE),
        ("Bestellung gespeichert", DONE),
        ("The order “Not for sale” was updated", DONE),
        ("Saved. Don't forget the invoice", DONE),
        ("Quota exceeded", ASKED),
        ("This record is locked by Dana", ASKED),
        ("Brak uprawnień", ASKED),
        ("Saving…", ASKED),
        ("Something went wrong", TRIED),
        ("Your session has expired", TRIED),
        ("Changes were not applied", TRIED),
        ("Sorry, the order wasn't saved", TRIED),
    ],
)
def test_what_an_unmarked_message_makes_of_a_save(said, expected):
    assert told(NOTE, SAVE, message(said, Tone.ALERT)) == expected


@pytest.mark.parametrize(
    ("title", "path", "expected"),
    [
        ("Orders - Shop", "orders", DONE),
        ("Order 502 - Shop", "orders/502", DONE),
        ("502 Bad Gateway", "orders/12", REFUSED),
        ("Server Error (500)", "orders/12", REFUSED),
        ("404 Not Found", "orders/12", ASKED),
        ("IntegrityError at /orders/12", "orders/12", ASKED),
        ("Edit conflict - Shop", "orders/12/edit", ASKED),
        ("Review changes - Shop", "orders/12/review", ASKED),
        ("Sign in - Shop", "login", ASKED),
        ("Sign in - Shop", "login?next=%2Forders%2F12", REFUSED),
    ],
)
def test_what_the_next_page_makes_of_a_save(title, path, expected):
    assert told(NOTE, SAVE, page(title, f"https://shop.example/{path}")) == expected


def test_a_skill_does_not_expect_the_bad_news_that_was_recorded():
    step = build_skill(recording_of(ORDER, NOTE, SAVE, message("Something went wrong", Tone.ALERT))).steps[-1]
    assert (step.shows.message, "does not prove" in step.note) == ("", True)


def test_a_save_told_as_done_fails_after_a_servers_error_page():
    recording = recording_of(ORDER, NOTE, SAVE, page("502 Bad Gateway", ORDER.url))
    steps = [Step("Entered “Call first” as the note", events=[2]), Step("Saved the order", events=[3], effect="write")]
    assert "failed" in " ".join(failures(recording, Analysis(intent="Add a note to order 12", steps=steps)))


@pytest.mark.parametrize(
    "events",
    [
        [NOTE, SAVE, message("Saved"), in_dialog("Cancel", "Print")],
        [NOTE, SAVE, ORDERS, in_dialog("Cancel", "Take our survey?")],
        [NOTE, pressed("control+s"), in_dialog("No", "Notify watchers?")],
    ],
)
def test_cancel_in_a_dialog_on_another_subject_leaves_the_save_done(events):
    assert told(*events)[0] == "Update"


@pytest.mark.parametrize(("said", "confidence"), [("Note is too long", "high"), ("Notatka jest za długa", "medium")])
def test_a_form_that_is_sent_again_after_an_unmarked_refusal_is_sent_once(said, confidence):
    events = [NOTE, SAVE, message(said, Tone.ALERT), typed("Note", "Call", before="Call first"), SAVE, message("Saved")]
    assert told(*events) == ("Update", confidence)
    assert [step.kind for step in build_skill(recording_of(ORDER, *events)).steps] == ["open", "fill", "click"]


def test_a_file_that_the_app_turned_down_is_not_told_as_attached():
    attached = Event(0, Kind.ATTACH, target=Element("AXButton", title="Scan"), files=("a.exe",))
    events = [attached, message("File type not allowed", Tone.ERROR), NOTE, SAVE, message("Saved")]
    analysis = describe_by_rules(recording_of(ORDER, *events))
    assert (analysis.intent, analysis.confidence) == (
        "Update “Order 12” on Shop, setting “Note” to “Call first”",
        "medium",
    )


@pytest.mark.parametrize(
    ("ending", "start", "confidence"),
    [
        (page("502 Bad Gateway", ORDER.url), "Update “Order 11”, “Order 13” and “Order 14”", "high"),
        (message("Something went wrong", Tone.ALERT), "Update “Order 11”, “Order 13” and “Order 14”", "medium"),
        (message("Quota exceeded", Tone.ALERT), "Update four items", "medium"),
    ],
)
def test_one_round_of_a_loop_may_end_badly(ending, start, confidence):
    events = [ORDERS]
    for number in range(11, 15):
        opened = click(f"Order {number}", "AXLink"), page(f"Order {number} - Shop", f"{ORDERS.url}/{number}")
        after = [ending, click("Orders", "AXLink"), ORDERS] if number == 12 else [ORDERS, message("Saved")]
        events += [*opened, typed("Note", f"Call {number}"), SAVE, *after]
    analysis = describe_by_rules(recording := recording_of(*events))
    assert (analysis.intent[: len(start)], analysis.confidence, failures(recording, analysis)) == (
        start,
        confidence,
        [],
    )


SIGN_IN = page("Sign in - Shop", "https://shop.example/login?next=/orders/12")


@pytest.mark.parametrize(
    "events",
    [
        [NOTE, SAVE, in_dialog("Close", "Order saved. What next?")],
        [NOTE, SAVE, in_dialog("No", "Notify the customer?")],
        [NOTE, SAVE, ORDERS, in_dialog("Close", "How was your experience?")],
        [NOTE, SAVE, ORDERS, in_dialog("Close", "Unable to load recommendations")],
        [NOTE, SAVE, message("Saved"), in_dialog("OK", "Failed to send the notification")],
        [NOTE, SAVE, SIGN_IN, message("Saved. Please sign in again.")],
        [typed("New password", "[PASSWORD_1]"), SAVE, SIGN_IN],
        [NOTE, SAVE, page("502 Bad Gateway - Shop", "https://shop.example/orders/13")],
        [NOTE, SAVE, message("Marked as not spam")],
        [NOTE, SAVE, message("Expired coupons removed")],
    ],
)
def test_a_save_that_only_looks_refused_stays_in_the_skill(events):
    assert told(*events)[0] != "Try"
    assert "Save" in [step.target.label for step in build_skill(recording_of(ORDER, *events)).steps]


def test_forms_that_all_get_the_same_unknown_answer_are_all_sent():
    events = [page("Transfer - Shop", "https://shop.example/transfer")]
    for before, name in pairwise(["", "Ada", "Bob", "Cy"]):
        events += [typed("To", name, before=before), click("Submit"), message("Payment scheduled", Tone.ALERT)]
    assert "3 times" in describe_by_rules(recording_of(*events)).intent


def test_a_sign_in_is_also_known_by_its_address():
    assert told(NOTE, SAVE, page("Order 12 - Shop", "https://shop.example/authenticate")) == ASKED
