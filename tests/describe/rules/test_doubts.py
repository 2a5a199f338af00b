"""Where the recording does not show what a click did, the describer says so and takes the safe side."""

import pytest
from msgspec.structs import replace

from recreplay_core.describe.rules import describe_by_rules
from recreplay_core.recording import Element, Event, Kind, Tone
from tests.describe.rules.cases import link, message, on, tick
from tests.support import chose, click, marked, page, pressed, recording_of, said, typed, window

CATALOGUE = page("Catalogue – Library", "https://library.example/")
RESULTS = page("Results – Library", "https://library.example/s?q=dune")
BOOK = page("Dune – Library", "https://library.example/b/7")
FOUND = [CATALOGUE, typed("Search", "dune"), click("Search"), RESULTS, link("Dune"), BOOK]
NEW_PATRON = page("Add patron – Library", "https://library.example/patron/new")
PATRON = page("Okafor – Library", "https://library.example/patron/9")


@pytest.mark.parametrize(
    "ending",
    [
        [link("Weed this item")],
        [link("Weed this item"), page("Done – Library", "https://library.example/done")],
        [link("Deaccession")],
        [link("Deaccession"), RESULTS],
        [link("Deaccession"), page("Shelf – Library", "https://library.example/shelf"), message("1 item")],
    ],
    ids=["stays", "worded as an order", "one word", "returns", "is answered"],
)
def test_a_link_with_an_unknown_verb_may_write(described, ending):
    result = described(*FOUND, *ending)
    assert result.intent == f"Search for “dune” on Library, then click “{ending[0].target.title}”"
    assert (result.steps[-1].effect, result.analysis.confidence) == ("write", "low")


@pytest.mark.parametrize(
    "ending",
    [
        [link("Frank Herbert"), page("Author 4 – Library", "https://library.example/a/4")],
        [link("Results"), RESULTS],
        [link("Show holdings")],
    ],
)
def test_a_link_that_only_led_somewhere_leaves_a_search_a_search(described, ending):
    result = described(*FOUND, *ending)
    assert result.intent.startswith("Find “dune”")
    assert {step.effect for step in result.steps} == {"read"}


def test_a_link_that_names_a_change_and_leads_nowhere_made_it(described):
    result = described(*FOUND, link("Withdraw copy"), BOOK)
    assert (result.intent, result.steps[-1].effect) == ("Withdraw copy on “Dune” in Library", "write")


@pytest.mark.parametrize(
    ("after", "confidence"),
    [([], "medium"), ([NEW_PATRON], "medium"), ([PATRON], "high"), ([message("Patron saved")], "high")],
)
def test_a_save_with_no_sign_of_success_is_asked_about(described, after, confidence):
    analysis = described(NEW_PATRON, typed("Surname", "Okafor"), click("Save"), *after).analysis
    assert analysis.confidence == confidence
    assert any("accepted" in question for question in analysis.questions) == (confidence == "medium")


def test_a_jump_within_the_page_does_not_leave_its_form(described):
    jump = [link("Modify"), replace(BOOK, url=f"{BOOK.url}#modify")]
    result = described(BOOK, typed("Comment", "Torn"), *jump, chose("State", "Lost"), click("Submit"), RESULTS)
    assert [step.effect for step in result.steps] == ["read"] * 4 + ["write"]
    assert not result.analysis.questions


def test_a_setting_that_needs_no_button_is_a_change(described):
    settings = page("Settings – Library", "https://library.example/settings")
    intent = "Update settings on “Settings” in Library, ticking “Email me”"
    assert described(settings, tick("Email me")).intent == intent
    menu = [on(Kind.CONTEXT_MENU, "AXRow", "scan.txt"), click("Properties", "AXMenuItem")]
    result = described(window("Thunar", "Inbox - Thunar"), *menu, tick("Executable"), click("Close"))
    assert result.intent == "Update “scan.txt” in Thunar, ticking “Executable”"


def test_a_list_chosen_by_keys_is_one_choice(described):
    row = Element("AXRow", title="Read only")
    keys = [click("Owner", "AXPopUpButton"), pressed("down", target=row), pressed("return", target=row)]
    result = described(BOOK, *keys, on(Kind.FIELD, "AXPopUpButton", "Owner", "Read only"), click("Save"))
    assert result.titles[1:] == ["Chose “Read only” for “Owner”", "Clicked “Save”"]


def test_shift_and_insert_is_a_paste(described):
    copy = Event(0, Kind.CLIPBOARD, text="Okafor")
    paste = pressed("shift+insert", target=Element("AXTextField", title="Surname"))
    result = described(window("Mail", "Hello"), copy, NEW_PATRON, paste, typed("Surname", "Okafor"), click("Save"))
    assert "Insert" not in result.text
    assert "copied from “Hello”" in result.text


@pytest.mark.parametrize(
    ("note", "intent"),
    [
        (said("I'm cancelling the loan."), "Cancel the loan"),
        (marked("Copied the record and sent it"), "Copy the record and send it"),
        (marked("Fine paid"), "Pay the fine"),
    ],
)
def test_a_verb_in_a_note_is_put_in_its_plain_form(described, note, intent):
    assert described(BOOK, note, click("Frobnicate")).intent == f"{intent} on Library"


@pytest.mark.parametrize(
    ("label", "title", "path", "effect"),
    [
        ("Deaccession", "Shelf", "shelf", "write"),
        ("Deaccession", "Deaccessioned", "b/7/deaccession", "write"),
        ("Poista hyllystä", "Dune", "b/7?done=yes", "write"),
        ("Branches", "Our branches", "where", "read"),
        ("Overdue", "Loans", "loans?state=overdue", "read"),
        ("Holdings", "Dune", "b/7#holdings", "read"),
        ("Frank Herbert", "Author", "a/4", "read"),
    ],
)
def test_an_unknown_link_reads_only_if_its_page_has_its_name_or_is_a_record(described, label, title, path, effect):
    arrival = page(f"{title} – Library", f"https://library.example/{path}")
    assert described(BOOK, link(label), arrival).steps[-1].effect == effect


def test_a_dialog_whose_answer_was_not_seen_does_not_take_back_the_save(described):
    result = described(NEW_PATRON, typed("Surname", "Okafor"), click("Save"), Event(0, Kind.DIALOG), PATRON)
    assert result.steps[-1].detail.startswith("Clicked “Save”. Answered a dialog")
    assert (result.steps[-1].effect, result.analysis.confidence) == ("write", "medium")
    assert ["accept it" in question for question in result.analysis.questions] == [True]


@pytest.mark.parametrize(
    ("then", "intent"),
    [
        ([], "Delete “Dune” on Library"),
        ([tick("Select Emma")], "Delete selected on “Catalogue” in Library"),
        ([tick("Select Emma"), tick("Select Dune")], "Delete “Emma” and “Dune” on Library"),
    ],
    ids=["kept", "not known", "lost"],
)
def test_rows_ticked_before_a_declined_confirmation_are_named_only_if_their_fate_is_seen(then, intent):
    asks = [click("Delete selected"), page("Are you sure? – Library", "https://library.example/sure")]
    declined = [tick("Select Dune"), *asks, link("No, take me back"), CATALOGUE]
    recording = recording_of(CATALOGUE, *declined, *then, *asks, click("Yes"), CATALOGUE)
    assert describe_by_rules(recording).intent == intent


@pytest.mark.parametrize(
    ("title", "path"),
    [
        ("Patrons", "patrons/page/2"),
        ("Patrons, page 2", "patrons"),
        ("Patrons (42)", "patrons"),
        ("Patrons 26-50 of 90", "patrons/2"),
    ],
)
def test_a_page_of_a_list_is_no_record(described, title, path):
    listing = page(f"{title} – Library", f"https://library.example/{path}")
    assert described(listing, link("Delete"), click("OK"), CATALOGUE).intent.startswith("Delete an item on “Patrons")


def test_a_last_change_that_was_refused_is_asked_about_whatever_the_person_said(described):
    work = [NEW_PATRON, typed("Name", "Okafor"), click("Save"), message("Not allowed", Tone.ERROR)]
    analysis = described(said("I am going to add the new patron"), *work).analysis
    assert analysis.confidence == "medium"
    assert any("failed" in question for question in analysis.questions)


def test_a_recording_that_ends_on_a_page_that_may_ask_is_not_sure_of_the_change(described):
    asking = page("Archive 1 book – Library", "https://library.example/archive?id=7")
    analysis = described(CATALOGUE, tick("Select Dune"), link("Archive selected books"), asking).analysis
    assert analysis.confidence != "high"
