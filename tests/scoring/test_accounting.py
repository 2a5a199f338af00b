"""What the app answered, what the steps leave untold, and what a free verb may therefore stand for."""

import pytest

from recreplay_core.recording import Element, Event, Kind, Tone
from tests.scoring.test_grounding import cited, vetoes
from tests.support import chose, click, page, pressed, ran, recording_of, typed, window


def answered(text, tone=Tone.STATUS):
    return Event(0, Kind.MESSAGE, text=text, tone=tone)


def box(title, value):
    return Event(0, Kind.CLICK, target=Element("AXCheckBox", title=title, value=value))


def cell(address, value):
    return Event(0, Kind.TEXT, target=Element("AXCell", title=address, cell=address, value=value))


def stating(action, target, *events, **fact):
    return cited("Did it", *events, facts=[{"action": action, "target": target, "events": list(events), **fact}])


PLOT = page("Plot 14 – Allotments", "https://allotments.example/plots/14")
SNOOZED = recording_of(PLOT, click("Snooze"), answered("Snoozed until spring"))
KEPT = recording_of(PLOT, click("Delete plot"), click("No"))
OPAQUE = recording_of(window("Terminal", "scans"), ran("metatool --gps= harvest"), ran("ls"))
KNOWN = recording_of(window("Terminal", "scans"), ran("cp harvest.jpg album/"), ran("ls"))
STEWARD = recording_of(PLOT, chose("Steward", "Mirela Oprea"), click("Save"))
TWO_PLOTS = recording_of(
    page("Willow Bank – Allotments", "https://allotments.example/plots/3"),
    page("Quince Row – Allotments", "https://allotments.example/plots/4"),
    typed("Rent", "64"),
    click("Save"),
)
SHED = recording_of(PLOT, box("Shared water tap", "0"), click("Save"))
GROWN = recording_of(
    window("Terminal", "host"),
    ran("lvs", 0, "media 100G\nphotos 80G"),
    ran("lvextend -L +40G media"),
    ran("resize2fs media"),
)
PRINTED = recording_of(
    window("Viewer", "Rota"), click("Print…", "AXMenuItem"), window("Viewer", "Print"), click("Cancel")
)


@pytest.mark.parametrize(
    ("recording", "right", "wrong"),
    [
        (SNOOZED, [cited("Snoozed it", 2, effect="write")], [cited("Snoozed it", 2, effect="read")]),
        (SNOOZED, [stating("click", "Snooze", 2)], [stating("click", "Snooze", 2, outcome="failed")]),
        (KEPT, [cited("Began to delete the plot and declined", 2, 3)], [cited("Deleted the plot", 2, 3)]),
        (KEPT, [stating("click", "Delete plot", 2, outcome="undone")], [stating("click", "Delete plot", 2)]),
        (PRINTED, [cited("Opened Print and cancelled", 2, 3, 4)], [cited("Printed the rota", 2, 3, 4)]),
        (KNOWN, [cited("Copied harvest.jpg to the album", 2)], [cited("Moved harvest.jpg to the album", 2)]),
        (STEWARD, [cited("Set Steward to Mirela Oprea", 2), cited("Saved", 3)],
         [cited("Set Steward to Dorin Lupu", 2), cited("Saved", 3)]),
        (TWO_PLOTS, [cited("Set the rent of Quince Row to 64 and saved", 3, 4)],
         [cited("Set the rent of Willow Bank to 64 and saved", 3, 4)]),
        (SHED, [cited("Ended the shared water tap by unticking it, and saved", 2, 3)],
         [cited("Kept the shared water tap and saved", 2, 3)]),
        (SHED, [cited("Unticked the option", 2), cited("Saved", 3)],
         [cited("Ticked the option", 2), cited("Saved", 3)]),
        (GROWN, [cited("Listed volumes", 2), cited("Grew media by 40G", 3), cited("Ran resize2fs", 4)],
         [cited("Listed volumes", 2), cited("Ran resize2fs", 4)]),
        (GROWN, [cited("Listed volumes", 2), cited("Grew media by 40G", 3), cited("Ran resize2fs", 4)],
         [cited("Listed volumes", 2), cited("Grew photos by 40G", 3), cited("Ran resize2fs", 4)]),
    ],
)  # fmt: skip
def test_the_right_telling_passes_and_the_wrong_one_is_vetoed(recording, right, wrong):
    assert vetoes(recording, right) == set()
    assert vetoes(recording, wrong)


def test_any_verb_may_tell_a_command_that_is_not_known_but_not_one_that_is():
    assert vetoes(OPAQUE, [cited("Erased the location from the photos", 2)]) == set()
    assert "actions" in vetoes(KNOWN, [cited("Erased the location from the photos", 2)])


def test_a_loose_verb_may_sum_up_a_field_and_a_grave_one_may_not():
    assert vetoes(STEWARD, [cited("Reassigned it to Mirela Oprea", 2), cited("Saved", 3)]) == set()
    assert "actions" in vetoes(STEWARD, [cited("Banned Mirela Oprea", 2), cited("Saved", 3)])


def test_an_intent_is_about_the_page_that_was_worked_on():
    steps = ["Set the rent to 64", "Saved"]
    assert vetoes(TWO_PLOTS, steps, "Set the rent of Quince Row") == set()
    assert vetoes(TWO_PLOTS, steps, "Set the rent of Willow Bank") == {"intent"}


@pytest.mark.parametrize("refusal", ["A name is required", "Falta el nombre"])
def test_a_plain_status_is_no_acceptance_if_the_person_goes_back_to_the_form(refusal):
    recording = recording_of(PLOT, typed("Rent", "64"), click("Go"), answered(refusal), typed("Name", "Quince"))
    steps = [stating("set", "Rent", 2, value="64"), stating("click", "Go", 3, outcome="failed")]
    assert vetoes(recording, [*steps, stating("set", "Name", 5, value="Quince")]) == set()


@pytest.mark.parametrize("role", ["AXRadioButton", "AXButton"])
def test_no_as_an_answer_in_a_form_gives_nothing_up(role):
    recording = recording_of(PLOT, click("Edit"), typed("Steward", "Mirela Oprea"), click("No", role), click("Save"))
    assert vetoes(recording, ["Entered Mirela Oprea as the steward", "Saved"]) == set()


def test_a_fact_keeps_the_sign_of_a_number_that_was_edited():
    edit = Event(0, Kind.TEXT, target=Element("AXTextField", title="Balance", value="-46.80"), before="-64.80")
    recording = recording_of(PLOT, edit)
    assert vetoes(recording, [stating("set", "Balance", 2, value="-46.80")]) == set()
    assert "actions" in vetoes(recording, [stating("set", "Balance", 2, value="46.80")])


def test_undo_takes_back_a_cell_and_a_cancelled_dialog_does_not():
    sheet = window("Calc", "rents.ods")
    recording = recording_of(
        sheet, cell("B2", "70"), pressed("return"), pressed("control+z"), cell("B3", "64"), pressed("return"),
        window("Calc", "Print"), click("Cancel"), sheet,
    )  # fmt: skip
    kept = stating("set", "B3", 5, value="64")
    assert vetoes(recording, [stating("set", "B2", 2, value="70", outcome="undone"), kept]) == set()
    assert "actions" in vetoes(recording, [stating("set", "B2", 2, value="70"), kept])
