import pytest
from hypothesis import given
from hypothesis import strategies as st

from recreplay_core.describe.rules import describe_by_rules
from recreplay_core.loading import load_recording
from recreplay_core.recording import KNOWN_KINDS, Element, Event, Kind, Place, Terminal
from recreplay_core.report.analysis import analysis_as_text
from tests.describe.rules.cases import CASES, VENDOR, VENDORS, over
from tests.support import ROOT, chose, click, page, pressed, recording_of, typed

SHOP = page("Shop", "https://shop.example/")


@pytest.mark.parametrize(
    ("events", "intent"),
    [
        ([typed("From", "Chicago"), typed("To", "London"), click("Search")], "Find “Chicago” and “London” on Shop"),
        (
            [typed("Search", "kettle"), pressed("return"), chose("Sort by", "Lowest price")],
            "Find “kettle” on Shop, with “Lowest price”",
        ),
        ([typed("Search", "kettle"), click("Search"), click("Add to basket")], "Add to basket on Shop, with “kettle”"),
        (
            [click("Open menu"), click("View all Garden", "AXLink"), click("Hoses (12)", "AXLink")],
            "Browse “View all Garden” and “Hoses (12)” on Shop",
        ),
        (
            [click("New ticket"), typed("Subject", "Broken lid"), click("Save")],
            "Create the ticket “Broken lid” on Shop",
        ),
        (
            [typed("Subject", "Budget review"), chose("Room", "Harbour"), click("Book room")],
            "Book a room on Shop, setting “Subject” to “Budget review” and “Room” to “Harbour”",
        ),
        (
            [click("New bill"), typed("Vendor", "Acme"), click("Save")],
            "Create a bill on Shop, setting “Vendor” to “Acme”",
        ),
        ([click("Star Wars", "AXLink"), click("Make")], "Choose “Star Wars” and “Make” on Shop"),
    ],
)
def test_intents_read_as_sentences(described, events, intent):
    assert described(SHOP, *events).intent == intent


@pytest.mark.parametrize(
    "events",
    [
        [],
        [Event(0, Kind.STARTED), Event(0, Kind.ENDED)],
        [SHOP],
        [Event(0, Kind.CLICK, position=(10 * number, 20), target=Element("AXButton")) for number in range(5)],
    ],
)
def test_with_too_little_evidence_it_asks(events):
    analysis = describe_by_rules(recording_of(*events))
    assert (analysis.intent, analysis.steps, analysis.confidence) == ("", [], "low")
    assert analysis.questions


def test_a_tab_named_like_a_command_changes_nothing(described):
    steps = described(SHOP, typed("Quantity", "2"), click("Order summary", "AXRadioButton")).analysis.steps
    assert steps[-1].effect == "read"


def test_browsing_with_no_sign_of_purpose_has_low_confidence_and_a_question(described):
    result = described(SHOP, page("About – Shop", "https://shop.example/about", time=20))
    assert result.analysis.confidence == "low"
    assert result.analysis.questions


@pytest.mark.parametrize("name", CASES)
def test_the_scorer_finds_nothing_false_in_an_awkward_task(described, name):
    assert described(*CASES[name]).steps


def test_the_intents_of_awkward_tasks(snapshot):
    analyses = {name: describe_by_rules(recording_of(*events)) for name, events in CASES.items()}
    assert "\n".join(f"{name}: {one.intent} ({one.confidence})" for name, one in analyses.items()) == snapshot


def test_tries_around_a_clicked_error_are_one_save(described):
    steps = described(*CASES["a click on an error that starts with a verb"]).steps
    assert [(step.detail, step.effect, step.repeats) for step in steps[1:]] == [
        ("Chose “Damaged” for “Reason”. Entered “24.50” in “Refund”.", "read", 1),
        ("Clicked “Refund”. An earlier try was refused: “Refund cannot be more than $86.00.”", "write", 1),
    ]


@pytest.mark.parametrize("text", ["Retry failed jobs", "Delete this repository.", "Yes, delete it!"])
def test_text_that_may_be_a_buttons_own_stays_a_write(described, text):
    assert described(SHOP, click(text, "AXStaticText")).steps[-1].effect == "write"


def test_a_record_saved_as_a_new_one_is_created():
    events = [VENDOR, *over("Name:", "Elm Press", "Elm East"), click("Save as new"), VENDORS]
    assert describe_by_rules(recording_of(*events)).intent == "Create the vendor “Elm East” on Back office"


def test_a_write_of_no_known_record_is_told_as_recorded_with_a_question(described):
    order = page("Order 12 – Shop", "https://shop.example/orders/12")
    analysis = described(order, click("Approve"), order).analysis
    assert (analysis.intent, analysis.confidence) == ("Click “Approve” on “Order 12” in Shop", "medium")
    assert ["which record" in question for question in analysis.questions] == [True]


def test_a_record_whose_name_says_login_is_no_sign_in(described):
    bug = page("Login fails – Shop", "https://shop.example/issues/12")
    result = described(bug, typed("Notes", "Please retest"), click("Submit"))
    assert (result.intent.split()[0], result.steps[-1].effect) == ("Update", "write")


def test_find_is_said_only_of_a_search_that_changed_nothing(described):
    search = [SHOP, typed("Search", "kettle"), pressed("return")]
    assert described(*search).intent.startswith("Find")
    unsure = described(*search, click("Frobnicate")).analysis
    assert (unsure.intent.split()[0], unsure.confidence, len(unsure.questions)) == ("Search", "low", 1)
    assert not described(SHOP, click("Kettles", "AXLink")).intent.startswith("Find")


def test_a_click_with_no_name_stays_a_step_and_lowers_the_confidence(described):
    form = [page("New bill – Shop", "https://shop.example/new"), typed("Vendor", "Acme")]
    assert described(*form, click("Save"), SHOP).analysis.confidence == "high"
    result = described(*form, click("", "AXGroup"), click("Save"), SHOP)
    assert (result.analysis.confidence, result.titles[2]) == ("medium", "Clicked an unnamed control")
    assert result.analysis.questions


@pytest.mark.parametrize("name", ["vendor-bill", "lead-import", "migration-retry"])
def test_how_an_analysis_reads(name, snapshot):
    assert analysis_as_text(describe_by_rules(load_recording(ROOT / "fixtures" / name))) == snapshot


WORDS = ["", " ", "Save", "Cancel", "Search", "Add to cart", "New bill", "May 5", "12", "保存", "From", "a - b", "cd x"]
texts = st.sampled_from(WORDS) | st.text(max_size=12) | st.just("word " * 40)
ROLES = "AXButton AXLink AXTextField AXCheckBox AXMenuItem AXPopUpButton AXComboBox AXRow AXStaticText".split()
elements = st.builds(Element, role=st.sampled_from(ROLES), title=texts, value=st.none() | texts)
events = st.builds(
    Event,
    st.just(0),
    st.sampled_from([*sorted(KNOWN_KINDS), *[Kind.CLICK, Kind.TEXT] * 3]),
    time=st.none() | st.floats(0, 60),
    app=st.sampled_from(["", "", "", "Safari", "Numbers", "Terminal", "Codex"]),
    window=texts,
    url=st.sampled_from(["", "https://a.example/x?q=1", "https://b.example/new?gclid=2", "http://[bad"]),
    text=texts,
    target=st.none() | elements,
    items=st.lists(elements, max_size=1).map(tuple),
    key=st.sampled_from(["", "c", "v", "z", "y", "s", "escape", "space", "delete", "tab", "down"]),
    modifiers=st.sampled_from([(), ("command",), ("control",)]),
    destination=st.none() | st.builds(Place, app=texts, target=elements),
    before=st.none() | texts,
    files=st.lists(texts, max_size=1).map(tuple),
    accepted=st.none() | st.booleans(),
    terminal=st.none() | st.builds(Terminal, texts, st.none() | st.integers(0, 2), texts),
)


@given(st.lists(events, max_size=12), st.integers(1, 4))
def test_any_recording_gives_a_short_intent_and_accounts_for_every_event(some, times):
    recording = recording_of(*some * times)
    analysis = describe_by_rules(recording)
    assert analysis == describe_by_rules(recording)
    assert len(analysis.intent.split()) <= 25
    assert bool(analysis.intent) == bool(analysis.steps)
    assert all(step.title and step.events for step in analysis.steps)
    assert all(set(fact.events) <= set(step.events) for step in analysis.steps for fact in step.facts)
    cited = {number for step in analysis.steps for number in step.events}
    dropped = {number for left in analysis.dropped for number in left.events}
    assert cited | dropped == {event.number for event in recording.events}
    assert not cited & dropped
