"""An intent accounts for every write, or says that there is more and asks."""

import pytest

from recreplay_core.describe.rules import describe_by_rules
from recreplay_core.loading import load_recording
from recreplay_core.recording import Element, Event, Kind
from recreplay_core.skills import build_skill
from tests.describe.rules.cases import (
    ADD_VENDOR,
    APP,
    FOLDER,
    SHELL,
    VENDOR,
    VENDORS,
    admin,
    link,
    message,
    on,
    over,
    tick,
)
from tests.support import ROOT, chose, click, copied, page, pressed, ran, recording_of, typed, window

SAVED = [*over("City:", "Rye", "Hull"), click("Save"), message("Saved")]
UPDATE = "Update the vendor “Elm Press” on Back office, setting “City” to “Hull”"


def in_row(label, row):
    return on(Kind.CLICK, "AXButton", label, row=row)


def analysis_of(*events):
    return describe_by_rules(recording_of(*events))


@pytest.mark.parametrize(
    ("before", "after", "ending", "question"),
    [
        ([], [], "", ""),
        ([], [click("Frobnicate")], "", "may have changed"),
        ([click("Frobnicate"), click("Edit")], [], "", "may have changed"),
        ([], [SHELL, ran("./sync.sh")], ", among other steps", "changed more"),
        (
            [],
            [click("Watch"), message("Watching")],
            ", then click “Watch” for the vendor “Elm Press” (“Watching”)",
            "which record",
        ),
        ([], [chose("Owner", "Ada"), message("Set")], " and “Owner” to “Ada”", ""),
    ],
)
def test_a_write_beside_the_main_one_is_told_or_asked_about(described, before, after, ending, question):
    analysis = described(VENDOR, *before, *SAVED, *after).analysis
    assert analysis.intent == UPDATE + ending
    assert [question in one for one in analysis.questions] == ([True] if question else [])
    assert analysis.confidence == ("medium" if question else "high")


def test_ok_confirms_only_the_press_before_it():
    form = [click("Edit"), *over("City:", "Rye", "Hull"), click("OK"), message("Saved")]
    assert analysis_of(VENDOR, *form).confidence == "high"
    assert analysis_of(VENDOR, click("Flag"), *form).confidence == "medium"
    assert analysis_of(VENDOR, click("Frobnicate", "AXMenuItem"), *form).confidence == "medium"


def test_changes_that_do_not_fit_lower_the_confidence():
    verbs = "Delete", "Archive", "Approve", "Reject", "Publish"
    analysis = analysis_of(APP, *(in_row(verb, f"The leave of {verb[::-1]} in May") for verb in verbs))
    assert analysis.intent.endswith(", among other changes")
    assert (analysis.confidence, len(analysis.questions)) == ("medium", 1)


def test_a_button_that_the_app_answers_writes_whatever_its_label(described):
    assert described(VENDOR, click("Hide"), message("Hidden from the shop")).steps[-1].effect == "write"
    assert described(VENDOR, click("Copy link"), message("Copied"), copied("/v/4")).steps[1].effect == "read"


def test_a_choice_that_the_app_answers_has_saved_itself(described):
    result = described(APP, chose("Owner", "Ada"), message("Assigned to Ada"))
    assert result.intent == "Change one value on “Leave requests” (“Assigned to Ada”), setting “Owner” to “Ada”"


@pytest.mark.parametrize(
    ("events", "intent"),
    [
        (
            [VENDORS, tick("Only mine"), tick("Select Elm"), click("Edit"), chose("Owner", "Ada"), click("Update")],
            "Update “Elm” on Back office, setting “Owner” to “Ada”",
        ),
        (
            [APP, in_row("Reject", "Tom Okoro"), typed("Reason", "Busy"), click("Reject"), message("Rejected")],
            "Reject “Tom Okoro” on “Leave requests”, setting “Reason” to “Busy”",
        ),
        (
            [ADD_VENDOR, typed("Name:", "Ash"), click("Apply"), typed("City:", "Ely"), click("Save"), message("Done")],
            "Add the vendor “Ash” on Back office, setting “City” to “Ely”",
        ),
        (
            [VENDOR, typed("Reply", "Dear", "AXTextArea"), click("Delete draft"), click("Discard"), *SAVED],
            UPDATE,
        ),
        (
            [FOLDER, pressed("shift+delete"), window("Thunar", "Attention"), click("Cancel"), FOLDER, click("Home")],
            "Browse “Home” in Thunar",
        ),
        (
            [APP, in_row("Approve", "Lee"), in_row("Approve", "Lee, Ann"), in_row("Approve", "Lee\tBo")],
            "Approve “Lee”, “Lee, Ann” and “Lee, Bo” on “Leave requests”",
        ),
        (
            [window("Code", "main.py"), pressed("control+,"), window("Code", "Settings"), tick("Auto save")],
            "Update settings on “Settings” in Code, ticking “Auto save”",
        ),
        (
            [
                *(FOLDER, on(Kind.CONTEXT_MENU, "AXCell", "a.sh"), click("Properties...", "AXMenuItem")),
                *(window("Thunar", "a.sh - Properties"), click("Permissions", "AXRadioButton"), tick("Runs")),
            ],
            "Update “a.sh” in Thunar, ticking “Runs”",
        ),
        (
            [SHELL, ran("echo 2 > VERSION"), ran("git tag v2")],
            "Tag a version with “echo 2 > VERSION” and “git tag v2”",
        ),
        ([SHELL, ran("rabbitmqctl add_vhost a"), ran("rabbitmqctl list_vhosts")], "Run “rabbitmqctl add_vhost a”"),
    ],
    ids=[
        "a filter is no value",
        "a row's button opens its form",
        "a press with no answer inside a form that gets one",
        "a discarded draft",
        "a key whose dialog was cancelled",
        "records whose names start alike",
        "an editor's settings are not its document",
        "a tab of a file's dialog",
        "output sent to a file",
        "a subcommand with an underscore",
    ],
)
def test_only_what_was_seen_is_part_of_a_change(events, intent):
    assert analysis_of(*events).intent == intent


def test_a_new_record_of_no_known_kind_or_name_is_not_high():
    analysis = analysis_of(admin("Neuer Kunde", "neu"), typed("Firma", "Brandt"), click("Speichern"), VENDORS)
    assert (analysis.intent.split()[:3], analysis.confidence) == (["Create", "an", "item"], "medium")


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("zendesk-tracking", "setting “Public reply” to “Hi Imogen, your parcel…”"),
        ("personio-de-antraege", "then reject “Malte Kowalczyk, Bezahlter Urlaub, 30.03.2027 – 02.04.2027”"),
        ("hubspot-reassign-contacts", "All contacts, setting “Contact owner” to “Sunniva Rourke”, then clear all"),
    ],
)
def test_untidy_recordings_lose_no_change(name, ending):
    assert describe_by_rules(load_recording(ROOT / "tests/suite/other-apps/fixtures" / name)).intent.endswith(ending)


def test_a_paste_that_looks_something_up_is_a_read(described):
    source = [window("Mail", "Order"), copied("SW4821")]
    paste = pressed("command+v", target=Element("AXTextField", title="Search"))
    seen = described(*source, APP, paste, pressed("return"))
    track, found = page("Track", "https://post.example/"), page("Parcel", "https://post.example/p/SW4821", time=30)
    inferred = described(*source, track, found)
    assert "Pasted" in inferred.text
    assert {step.effect for step in (*seen.steps, *inferred.steps)} == {"read"}


def test_a_try_that_got_no_answer_is_asked_about_and_is_not_replayed():
    recording = recording_of(
        ADD_VENDOR, typed("Name:", "Elm"), click("Save"), typed("Name:", "Ash"), click("Save"), VENDORS
    )
    analysis, skill = describe_by_rules(recording), build_skill(recording)
    assert (analysis.confidence, ["accepted" in one for one in analysis.questions]) == ("medium", [True])
    assert [step.kind for step in skill.steps] == ["open", "fill", "click"]
    assert [one.examples for one in skill.inputs] == [["Ash"]]


def test_a_try_that_may_have_been_needed_stays_in_the_skill_with_a_note():
    tries = [*over("Name:", "", "Elm"), click("Save"), *over("City:", "", "Rye"), click("Save")]
    steps = build_skill(recording_of(ADD_VENDOR, *tries, VENDORS)).steps
    assert [bool(step.note) for step in steps if step.kind == "click"] == [True, False]


def test_a_copy_in_only_some_rounds_is_no_step_of_the_skill():
    def round_of(number):
        slip = [copied(f"stray {number}")] if number % 2 else []
        return [typed("Name:", f"Mill {number}"), *slip, chose("Kind", "Paper"), click("Save"), message("Added")]

    skill = build_skill(recording_of(ADD_VENDOR, *(event for number in range(8) for event in round_of(number))))
    assert [step.kind for step in skill.steps] == ["open", "fill", "choose", "click"]


def test_a_label_that_only_goes_on_from_another_names_no_input():
    field = Event(0, Kind.TEXT, target=Element("AXTextField", title="as", value="fixed", name="resolution"))
    skill = build_skill(recording_of(VENDOR, field, click("Save"), link("Home")))
    assert skill.inputs[-1].name == "resolution"
