"""What an app asks or says after a file's name is given is part of that save."""

import pytest

from recreplay_core.describe.rules import describe_by_rules
from recreplay_core.recording import Element, Kind
from recreplay_core.scoring import Rubric, Scorer
from recreplay_core.skills import build_skill
from recreplay_core.skills.planning import NoSkillError
from tests.describe.rules.cases import on
from tests.support import click, page, pressed, recording_of, typed, window

LETTER, COPY = window("Scribe", "letter.odt - Scribe"), window("Scribe", "okafor.docx - Scribe")
EDIT = typed("", "Dear Ms Okafor", "AXTextArea", before="Dear NAME")
SAVED = "Save “letter.odt” as “okafor.docx” in Scribe, changing “NAME” to “Ms Okafor”"
TRIED = f"Try to s{SAVED[1:]}"
ONLY_EDITED = "Edit “letter.odt” in Scribe, changing “NAME” to “Ms Okafor”"


def button(label, dialog):
    return on(Kind.CLICK, "AXButton", label, dialog=dialog)


def asked(title, label, dialog=""):
    return window("Scribe", title), button(label, dialog or title)


@pytest.fixture(params=["button", "return"])
def named(request):
    """Gives a file its name, in a dialog that is sent by its button or by Return."""

    def events(name="okafor.docx", title="Save"):
        by_key = pressed("return", target=Element("AXTextField", title="Name", dialog=title))
        sent = by_key if request.param == "return" else button(title, title)
        return window("Scribe", title), on(Kind.TEXT, "AXTextField", "Name", name, dialog=title), sent

    return events


def described(*events, command="Save As..."):
    recording = recording_of(LETTER, EDIT, click("File", "AXMenu"), click(command, "AXMenuItem"), *events)
    analysis = describe_by_rules(recording)
    assert Scorer(Rubric(steps={"min": 0}), recording).score(analysis).failures == []
    return analysis.intent, analysis.confidence


REPLACE = asked("Question", "Replace", "okafor.docx already exists. Replace it?")
FORMAT = asked("Confirm File Format", "Use Word 97–2003 Format")


@pytest.mark.parametrize(
    ("then", "told"),
    [
        ([COPY], (SAVED, "high")),
        ([*REPLACE, COPY], (SAVED, "high")),
        ([*asked("Confirm Save As", "Yes"), COPY], (SAVED, "high")),
        ([*REPLACE, *FORMAT, COPY], (SAVED, "high")),
        ([window("Scribe", "Confirm File Format")], (TRIED, "medium")),
        ([*REPLACE, window("Scribe", "Confirm File Format")], (TRIED, "medium")),
        ([*asked("Confirm File Format", "Cancel"), LETTER], (ONLY_EDITED, "medium")),
        ([*asked("Confirm Save As", "No"), *asked("Save", "Cancel"), LETTER], (ONLY_EDITED, "medium")),
        ([*asked("Error", "OK", "No write access"), LETTER], (TRIED, "high")),
        ([*asked("Scribe 7", "OK", "Failed to save the document."), LETTER], (TRIED, "medium")),
        ([*asked("Scribe 7", "OK", "Das Dokument wurde nicht gespeichert"), LETTER], (TRIED, "medium")),
    ],
)
def test_a_save_as_is_told_by_how_its_dialogs_ended(named, then, told):
    assert described(*named(), *then) == told


def test_a_dialog_that_never_closed_saved_nothing_for_sure(named):
    assert described(*named()) in ((TRIED, "medium"), (ONLY_EDITED, "medium"))


def test_a_name_that_was_taken_is_replaced_by_the_next(named):
    assert described(*named("old.docx"), *asked("Confirm Save As", "No"), *named(), COPY) == (SAVED, "high")


def test_a_second_save_as_is_of_the_document_too(named):
    again = click("File", "AXMenu"), click("Save As...", "AXMenuItem"), *named("b.odt")
    intent, _ = described(*named(), COPY, *again, window("Scribe", "b.odt - Scribe"))
    assert intent == f"{SAVED}, then save “okafor.docx” as “b.odt”"


@pytest.mark.parametrize(("answer", "verb"), [("Export", "Export"), ("OK", "Export"), ("Cancel", "Edit")])
def test_an_export_ends_with_its_options(named, answer, verb):
    intent, _ = described(*named("a.pdf", "Export"), *asked("PDF Options", answer), LETTER, command="Export...")
    assert (intent.split()[0], "then" in intent) == (verb, False)


def test_a_question_after_the_save_key_is_no_second_change():
    analysis = describe_by_rules(recording_of(LETTER, EDIT, pressed("control+s"), *FORMAT, LETTER))
    assert (analysis.intent, analysis.confidence) == (ONLY_EDITED.replace("” in", "” and save it in"), "high")


def test_the_numbers_on_a_dialogs_button_are_no_inputs():
    skill = build_skill(recording_of(LETTER, EDIT, pressed("control+s"), *FORMAT, LETTER))
    assert skill.steps[-1].target.label == "Use Word 97–2003 Format"


def test_a_refused_save_gives_no_skill(named):
    with pytest.raises(NoSkillError, match="nothing that worked"):
        build_skill(recording_of(LETTER, EDIT, pressed("control+shift+s"), *named(), *asked("Error", "OK"), LETTER))


@pytest.mark.parametrize("said", ["Delete 3 failed jobs", "It cannot be restored later.", "Error log"])
def test_a_word_of_failure_in_a_dialog_is_no_refusal(said):
    events = page("Jobs - Queue", "https://queue.example/jobs"), click("Delete"), button("OK", said)
    assert describe_by_rules(recording_of(*events)).intent.startswith("Delete")


def test_a_later_question_does_not_take_back_a_dialog_that_return_sent():
    name = on(Kind.TEXT, "AXTextField", "Name", "Birch", dialog="New Customer")
    events = window("Books", "New Customer"), name, pressed("return"), button("No", "Add another customer?")
    assert build_skill(recording_of(*events)).steps[-1].value == "return"


def test_work_in_the_dialog_behind_a_saved_one_is_a_change_of_its_own():
    customers, name = window("Books", "Customers"), on(Kind.TEXT, "AXTextField", "Name", "Birch", dialog="New Customer")
    made = button("New", "Customers"), window("Books", "New Customer"), name, button("Save", "New Customer")
    events = customers, *made, customers, button("Delete", "Customers")
    assert "then delete" in describe_by_rules(recording_of(*events)).intent
