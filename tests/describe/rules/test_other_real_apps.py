"""Recordings of real apps, each of which once showed a fault of a wider kind."""

import pytest

from recreplay_core.describe.rules import describe_by_rules
from recreplay_core.loading import load_recording
from tests.support import ROOT


def analysis_of(name):
    return describe_by_rules(load_recording(ROOT / f"tests/suite/other-apps/fixtures/recorded-{name}"))


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("ihatemoney-add-three-bills", "Add three bills"),
        ("jupyterlab-upload", "Upload one file on “JupyterLab”, attaching “visitors-december.csv”"),
        ("nemo-delete-cancel-then-delete", "Delete “draft-old.txt” in Nemo"),
        ("nemo-rename-and-move", "Rename “scan0001.txt” to “lease-2027.txt”"),
        ("phpliteadmin-de-bulk-delete", "Delete “A-102” and “A-103”"),
        ("sqliteweb-edit-row", "Try to update"),
        ("wagtail-bulk-unpublish", "Unpublish “Spring sale 2025” and “Summer sale 2025”"),
        ("wagtail-new-user-refused-then-saved", "Create “paulnair”"),
    ],
)
def test_the_intent_says_what_was_done(name, start):
    assert analysis_of(name).intent.startswith(start)


@pytest.mark.parametrize("name", ["gedit-replace-then-discard", "mediawiki-edit-abandoned"])
def test_an_edit_that_was_given_up_changes_nothing(name):
    analysis = analysis_of(name)
    assert (analysis.confidence, [step.title for step in analysis.steps if step.effect == "write"]) == ("low", [])


def test_close_after_ticks_is_a_write():
    last = analysis_of("gitea-bulk-close").steps[-1]
    assert (last.title, last.effect) == ("Clicked “Close”", "write")


def test_a_warning_is_no_refusal():
    assert not any("refused" in step.text for step in analysis_of("gitea-delete-repository").steps)


def test_a_message_on_the_page_that_a_link_opened_makes_that_link_no_change():
    assert "click “Move”" not in analysis_of("mediawiki-move-page").intent


def test_a_list_that_only_opened_is_no_choice():
    assert "Labels" not in analysis_of("gitea-sign-in-new-issue").intent


def test_each_paragraph_of_a_word_processor_keeps_its_edit():
    told = " ".join(step.text for step in analysis_of("writer-save-as-docx").steps)
    assert "Ms Okafor" in told and "Please bring your passport." in told


def test_a_save_key_in_a_dialog_saves_nothing_of_that_name():
    analysis = analysis_of("abiword-replace-stuck-unsaved")
    assert ("save" in analysis.intent, analysis.confidence) == (False, "medium")
