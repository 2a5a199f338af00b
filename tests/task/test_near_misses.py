"""Ordinary work that looks like a slip, a refusal or a record, and is none."""

import pytest

from recreplay_core.describe.rules import describe_by_rules
from recreplay_core.recording import Element, Event, Kind, Tone
from recreplay_core.scoring import Rubric, Scorer
from recreplay_core.skills import build_skill
from recreplay_core.task import build_task
from recreplay_core.task.model import Outcome
from tests.describe.rules.cases import message, on
from tests.support import click, page, pressed, recording_of, typed, window

ORDER = page("Order 12 - Shop", "https://shop.example/orders/12")
HOME = page("Home - Shop", "https://shop.example/")
NOTE = typed("Note", "Call first")


def steps(*events):
    recording = recording_of(*events)
    assert Scorer(Rubric(steps={"min": 0}), recording).score(describe_by_rules(recording)).failures == []
    return [step for step in build_skill(recording).steps if step.kind != "open"]


def labels(*events):
    return [step.target.label or step.value for step in steps(*events)]


def listed(value, before):
    return Event(0, Kind.FIELD, target=Element("AXPopUpButton", title="Status", value=value), before=before)


def test_cancelling_a_dialog_on_another_subject_keeps_the_write_before_it():
    follow_up = [on(Kind.TEXT, "AXTextField", "Message", value="Thanks", dialog="Notify the customer")]
    follow_up.append(on(Kind.CLICK, "AXButton", "Cancel", dialog="Notify the customer"))
    task = build_task(recording_of(ORDER, click("Approve"), *follow_up))
    assert task.actions[-1].label == "Approve"
    question = on(Kind.CLICK, "AXButton", "No", dialog="Notify watchers?")
    assert build_task(recording_of(ORDER, NOTE, pressed("control+s"), question)).actions[-1].value == "control+s"


def test_cancel_does_not_reach_past_a_link_that_may_have_saved():
    assert "Note" in labels(ORDER, NOTE, click("OK", "AXLink"), typed("Memo", "x"), click("Cancel"), HOME)


def test_leave_after_save_takes_nothing_back():
    leave = on(Kind.CLICK, "AXButton", "Leave", dialog="Changes you made may not be saved.")
    assert labels(ORDER, NOTE, click("Save"), leave, HOME) == ["Note", "Save", "Leave"]


@pytest.mark.parametrize("chosen", ["Open", "Void"])
def test_a_list_that_showed_all_its_options_keeps_the_choice(chosen):
    options = "Open\nPaid\nVoid"
    task = build_task(recording_of(ORDER, listed(options, "Paid"), listed(chosen, options), click("Save")))
    assert [action.value for action in task.actions if action.label == "Status"] == [chosen]


@pytest.mark.parametrize(
    ("said", "tone", "outcome"),
    [
        ("0 created, 25 updated", Tone.STATUS, Outcome.DONE),
        ("No conflicts found, changes saved", Tone.STATUS, Outcome.DONE),
        ("Nothing else changed", Tone.STATUS, Outcome.DONE),
        ("No rows were updated.", Tone.STATUS, Outcome.FAILED),
        ("A settled payment cannot be reversed.", Tone.STATUS, Outcome.FAILED),
        ("Not found. Are you sure it exists?", Tone.ERROR, Outcome.FAILED),
    ],
)
def test_what_a_message_says_of_a_save(said, tone, outcome):
    assert build_task(recording_of(ORDER, NOTE, click("Save"), message(said, tone))).actions[-1].outcome is outcome


def test_quick_presses_of_a_button_that_steps_are_all_made():
    presses = [click("Move up", clicks=count) for count in (1, 2, 3)]
    assert [step.times for step in steps(ORDER, *presses, click("Save"))] == [3, 1]


def test_a_word_that_is_typed_to_confirm_is_no_record():
    events = [page("Account", "https://shop.example/account/delete"), typed("Type delete to confirm", "delete")]
    assert build_skill(recording_of(*events, click("Delete account"))).steps[0].value.endswith("/account/delete")


def test_autocorrection_starts_no_new_paragraph():
    def text(value, before):
        return typed("", value, "AXTextArea", before=before)

    task = build_task(recording_of(window("TextEdit", "a.txt"), text("hi teh", ""), text("hi the cat", "hi the ")))
    assert [action.value for action in task.actions[1:]] == ["hi the cat"]


def test_a_folder_that_is_typed_in_order_to_go_there_is_no_new_name():
    events = [window("Nemo", "Documents"), typed("Location", "Downloads", before="Documents"), pressed("return")]
    assert "Rename" not in describe_by_rules(recording_of(*events)).intent


def test_a_chooser_of_folders_attaches_nothing():
    chooser = [window("xdg-desktop-portal-gtk", "Open Folder"), click("Select"), ORDER]
    assert all(step.kind != "attach" for step in build_skill(recording_of(ORDER, click("Export"), *chooser)).steps)


def test_save_and_approve_tells_the_values_too():
    intent = describe_by_rules(recording_of(ORDER, NOTE, click("Save and approve"))).intent
    assert intent == "Approve “Order 12” on Shop, setting “Note” to “Call first”"
