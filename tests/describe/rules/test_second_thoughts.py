"""What the person declined, undid or corrected is never told as done."""

import pytest
from msgspec.structs import replace

from recreplay_core.describe.rules import describe_by_rules
from recreplay_core.loading import load_recording
from recreplay_core.recording import Event, Kind, Tone
from recreplay_core.skills import build_skill
from tests.describe.rules.cases import ADD_VENDOR, SHELL, VENDOR, admin, link, message, on, over
from tests.support import ROOT, chose, click, copied, page, pressed, ran, recording_of, typed, window

SHEET = window("Microsoft Excel", "Hours.xlsx")
SAVED = [*over("City:", "Rye", "Hull"), click("Save"), message("Saved")]


def cell(name, value):
    return [
        on(Kind.TEXT, "AXCell", value=value, cell=name),
        replace(on(Kind.SUBMIT, "AXCell", cell=name), key="return"),
    ]


def asked(label, question):
    return on(Kind.CLICK, "AXButton", label, dialog=question)


def told(analysis):
    return " ".join([analysis.intent, *(step.detail for step in analysis.steps)])


@pytest.mark.parametrize(
    "declined",
    [
        [chose("More", "Delete"), Event(0, Kind.DIALOG, text="Are you sure?", accepted=False)],
        [link("Löschen"), admin("Sind Sie sicher?", "vendor/5/delete/"), link("Nein, bitte abbrechen"), VENDOR],
        [click("Cancel contract"), asked("Keep contract", "Cancel this contract?")],
    ],
)
def test_a_declined_command_leaves_no_step(described, declined):
    analysis = described(VENDOR, *declined, *SAVED).analysis
    assert [step.title for step in analysis.steps if step.effect == "write"] == ["Clicked “Save”"]


def test_keep_is_a_choice_after_any_other_command(described):
    assert "Keep both" in told(described(VENDOR, click("Upload"), asked("Keep both", "It exists")).analysis)


def test_a_confirmation_names_the_act_and_not_the_record(described):
    question = "Cancel your booking?"
    reason = on(Kind.TEXT, "AXTextField", "Reason", "Ill", dialog=question)
    events = [click("Cancel booking"), reason, asked("Confirm cancellation", question), message("Done")]
    assert described(VENDOR, *events).analysis.intent.startswith("Cancel a booking")


@pytest.mark.parametrize("second_thought", [[pressed("command+z"), *cell("B3", "7")], cell("B2", "7")])
def test_a_cell_that_was_undone_or_typed_over_is_not_told(described, second_thought):
    text = told(described(SHEET, *cell("B2", "65"), *second_thought, pressed("command+s")).analysis)
    assert "65" not in text
    assert text.count("Return") == 1


def test_a_cell_stays_if_something_was_copied_before_it_was_typed_over(described):
    text = told(described(SHEET, *cell("B2", "65"), copied("130"), *cell("B2", "7")).analysis)
    assert "“65”" in text


def test_the_cells_of_one_row_are_no_loop(described):
    row = [event for column in "ABCDE" for event in cell(f"{column}9", f"value {column}")]
    assert {step.repeats for step in described(SHEET, *row).analysis.steps} == {1}


def test_going_back_from_a_review_page_corrects_the_form(described):
    amount, review = (page(f"{name} - Bank", f"https://bank.example/{name}") for name in ("Amount", "Review"))
    first_try = [typed("Sum", "4520"), click("Continue"), review, click("Edit"), amount]
    text = told(described(amount, *first_try, typed("Sum", "4250"), click("Continue"), review, click("Pay")).analysis)
    assert "4520" not in text
    assert "4250" in text


@pytest.mark.parametrize(
    ("sends", "closes", "sends_again"),
    [
        ([click("Test")], [click("OK")], [click("Test")]),
        ([click("Apply")], [click("Close")], [click("OK")]),
        ([click("Add"), click("Save")], [], [click("OK"), click("Save")]),
    ],
)
def test_a_refused_value_is_replaced_whichever_buttons_lie_between(described, sends, closes, sends_again):
    refused = [*over("Port", "", "5423"), *sends, message("No", Tone.ERROR), *closes]
    analysis = described(ADD_VENDOR, *refused, *over("Port", "5423", "5432"), *sends_again, message("Saved")).analysis
    assert "5423" not in told(analysis)
    assert "An earlier try was refused" in analysis.steps[-1].detail


@pytest.mark.parametrize(("answer", "is_refused"), [("Request denied", False), ("Access denied", True)])
def test_denied_is_good_news_after_deny(described, answer, is_refused):
    assert ("refused" in told(described(VENDOR, click("Deny"), message(answer)).analysis)) is is_refused


def test_a_picker_that_was_empty_again_keeps_both_picks(described):
    def pick(name):
        return [*over("People", "", name[:3]), click(name, "AXMenuItem")]

    text = told(described(VENDOR, *pick("Priya Rao"), *pick("Owen Hale"), click("Add")).analysis)
    assert "Priya Rao" in text
    assert "Owen Hale" in text


def test_different_jobs_of_one_program_are_no_loop_and_no_retry(described):
    options = ["-GPSPosition a.jpg", "-gps:all= press", "-Artist=Ada press", "-Artist press/a.jpg"]
    assert {step.repeats for step in described(SHELL, *(ran(f"exiftool {one}") for one in options)).analysis.steps} == {
        1
    }
    queries = [ran("sqlite3 a.db 'UPDATE fine SET paid=1'", 1), ran("sqlite3 a.db .tables")]
    assert "This time" not in told(described(SHELL, *queries).analysis)


def test_a_record_whose_name_starts_with_a_verb_is_only_opened(described):
    issue = page("Task #881: Import staff photos", "https://tracker.example/issues/881")
    assert {step.effect for step in described(VENDOR, link("Import staff photos"), issue).analysis.steps} == {"read"}


def test_a_name_that_ends_only_one_title_is_not_the_sites(described):
    pages = [page(f"Ticket {n} - {who}", f"https://help.example/t/{n}") for n, who in enumerate(["Ada", "Ben", "Cy"])]
    assert described(*pages, *SAVED).analysis.intent.endswith("on help.example, setting “City” to “Hull”")


@pytest.mark.parametrize(
    ("name", "has", "lacks"),
    [
        ("koha-renew-loans", "Renew “The Salt Orchard” and “Beekeeping in Towns”", "09/10"),
        ("koha-renew-loans-2", "Renew “The Salt Orchard” and “Bees of the Uplands”", "Try"),
        ("filezilla-es-subir-tarifa", "upload “tarifa-junio.pdf”", "pdate “Bodega"),
        ("photos-album-captions", "create the album “Harbour Survey”", "close"),
        ("openproject-log-time", "Log time twice", "two time"),
        ("discord-timeout-member", "“grindlow”", "pdate “#mod-log”"),
        ("notepadpp-delimiter", "as “tariffs-pipe.csv”", "UTF-8"),
        ("maersk-track-container", "in Microsoft Teams", "in Tomas Berg"),
        ("obs-recording-output", "“/srv/media/lectures”", "recorder"),
    ],
)
def test_the_intent_of_a_recording_that_once_got_a_false_one(name, has, lacks):
    intent = describe_by_rules(load_recording(ROOT / "tests/suite/other-apps/fixtures" / name)).intent
    assert has in intent
    assert lacks not in intent


def test_a_file_that_was_removed_for_another_is_not_told():
    recording = load_recording(ROOT / "tests/suite/other-apps/fixtures/listmonk-import-subscribers")
    text = told(describe_by_rules(recording))
    assert "market-signups-june.csv" in text
    assert "market-signups-may.csv" not in text


NOTES, CONFIG = window("Mousepad", "notes.txt - Mousepad"), window("Mousepad", "app.ini - Mousepad")
NOTE = over("", "call Sam\n", "call Sam\nbuy ink", "AXTextArea")
PORT = [CONFIG, *over("", "[web]\nport=80", "[web]\nport=90", "AXTextArea"), pressed("control+s")]


@pytest.mark.parametrize("answer", ["Don’t Save", "Close without Saving", "Nicht speichern", "Ne pas enregistrer"])
@pytest.mark.parametrize("closing", [[pressed("control+w"), window("Mousepad", "Question")], [click("Close")], []])
def test_edits_that_were_not_saved_leave_no_step(described, closing, answer):
    analysis = described(NOTES, *NOTE, *closing, asked(answer, "Save changes?"), *PORT).analysis
    assert analysis.intent == "Edit “app.ini” and save it in Mousepad, changing “80” to “90”"
    assert "buy ink" not in told(analysis)


def test_not_saving_takes_back_no_earlier_save(described):
    later = over("", "call Sam\nbuy ink", "call Sam\nbuy ink\nand tea", "AXTextArea")
    analysis = described(NOTES, *NOTE, pressed("control+s"), *later, asked("Don’t Save", "Save changes?")).analysis
    assert analysis.intent == "Edit “notes.txt” and save it in Mousepad, adding “buy ink”"


def test_an_edit_belongs_to_its_own_document(described):
    analysis = described(NOTES, *NOTE, *PORT).analysis
    assert "buy ink" not in analysis.intent
    assert analysis.confidence == "medium"


def test_a_refused_save_does_not_hide_the_edit_that_save_as_kept(described):
    refused = [pressed("control+s"), message("Permission denied", Tone.ERROR)]
    save_as = [click("Save As...", "AXMenuItem"), window("Mousepad", "Save As"), typed("Name", "b.txt"), click("Save")]
    assert (
        described(NOTES, *NOTE, *refused, *save_as, window("Mousepad", "b.txt - Mousepad")).intent
        == "Save “notes.txt” as “b.txt” in Mousepad, adding “buy ink”"
    )


def test_a_discarded_sheet_keeps_no_cell(described):
    closing = [pressed("control+q"), asked("Discard", "Save changes before closing?")]
    assert "0.055" not in told(described(SHEET, *cell("B2", "0.055"), *closing).analysis)


NOT_SAVING = asked("Don’t Save", "Save changes?")


@pytest.mark.parametrize(
    "then",
    [
        [CONFIG, pressed("control+w"), NOT_SAVING, NOTES, pressed("control+s")],
        [pressed("control+q"), asked("Don’t Save", "Save “Untitled 1”?"), asked("Save", "Save “notes.txt”?")],
        [click("PDF"), message("Exported notes.pdf"), pressed("control+w"), NOT_SAVING],
    ],
)
def test_not_saving_takes_back_no_edit_that_was_kept_or_used(described, then):
    assert "buy ink" in told(described(NOTES, *NOTE, *then).analysis)


@pytest.mark.parametrize("leave", ["Close without saving", "Cancel"])
def test_leaving_a_form_takes_back_no_apply(described, leave):
    assert described(VENDOR, typed("City", "Hull"), click("Apply"), click(leave)).titles[-1] == "Clicked “Apply”"


def test_a_refused_save_is_not_retried_by_another_documents(described):
    refused = [pressed("control+s"), message("Permission denied", Tone.ERROR)]
    assert described(NOTES, *NOTE, *refused, *PORT).intent.startswith("Edit “app.ini” and save it")


def test_the_titles_mark_of_a_discarded_edit_is_no_write(described):
    marked = window("Mousepad", "*notes.txt - Mousepad")
    result = described(NOTES, marked, *NOTE, pressed("control+q"), NOT_SAVING)
    assert [step.title for step in result.steps if step.effect == "write"] == []


QUITTING = [SHEET, *cell("B2", "77"), pressed("control+q"), window("Microsoft Excel", "Unsaved documents")]


def test_discarding_all_documents_keeps_no_cell(described):
    assert "77" not in told(described(*QUITTING, asked("Discard All", "Unsaved documents")).analysis)


def test_return_in_a_cell_is_no_save_though_a_dialog_follows(described):
    analysis = described(*QUITTING).analysis
    assert analysis.confidence == "medium"
    assert "Nothing was seen to save" in analysis.questions[0]


@pytest.mark.parametrize("closes", [True, False])
def test_cancel_gives_up_the_fields_before_a_tab_too_or_else_stays_a_step(described, closes):
    form = [window("Remote", "Profile"), typed("Server", "scale2"), click("Advanced", "AXTab"), typed("Port", "3390")]
    analysis = described(*form, click("Cancel"), *([window("Remote", "Servers")] if closes else [])).analysis
    assert not analysis.intent.startswith("Change")
    assert ("scale2" in told(analysis), "Cancel" in told(analysis)) == (not closes, not closes)


def test_a_command_whose_dialog_was_filled_in_and_cancelled_was_not_done(described):
    reason = on(Kind.TEXT, "AXTextField", "Reason", value="Late", dialog="Reject Ada")
    analysis = described(VENDOR, click("Reject"), reason, asked("Cancel", "Reject Ada"), *SAVED).analysis
    assert "Reject" not in told(analysis)


def test_a_look_at_another_window_does_not_part_a_question_from_its_answer(described):
    declined = [click("Delete"), window("Mail", "Elm Press stays"), VENDOR, asked("Cancel", "Delete this vendor?")]
    analysis = described(VENDOR, *declined, *SAVED).analysis
    assert "Delete" not in told(analysis)
    assert "Elm Press stays" in told(analysis)


def test_a_double_click_that_is_recorded_as_two_clicks_is_one_press(described):
    events = [VENDOR, *over("City:", "Rye", "Hull"), click("Save"), click("Save", clicks=2), message("Saved")]
    assert [step.repeats for step in described(*events).steps if step.effect == "write"] == [1]
    assert [step.value for step in build_skill(recording_of(*events)).steps if step.effect == "write"] == [""]
