import pytest
from hypothesis import given
from hypothesis import strategies as st

from recreplay_core.describe.rules import describe_by_rules
from recreplay_core.loading import load_recording
from recreplay_core.recording import KNOWN_KINDS, Element, Event, Kind, Place, Terminal
from recreplay_core.report.analysis import analysis_as_text
from tests.support import ROOT, chose, click, page, pressed, recording_of, typed

SHOP = page("Shop", "https://shop.example/")


@pytest.mark.parametrize(
    ("events", "intent"),
    [
        (
            [typed("Flying from", "Chicago"), typed("To", "London"), click("Search")],
            "Find flights from Chicago to London on Shop",
        ),
        (
            [typed("Search", "kettle"), pressed("return"), typed("Max price", "40"), chose("Sort by", "Lowest price")],
            "Find the cheapest “kettle” under 40 on Shop",
        ),
        ([typed("Search", "kettle"), click("Search"), click("Add to basket")], "Add “kettle” to the basket on Shop"),
        (
            [
                click("Main menu"),
                click("Garden", "AXLink"),
                click("Hoses", "AXLink"),
                click("In stock (12)", "AXCheckBox"),
            ],
            "Find “Hoses” in “Garden” on Shop, filtered by In stock",
        ),
        (
            [click("New ticket"), typed("Subject", "Broken lid"), click("Save")],
            "Create the ticket “Broken lid” on Shop",
        ),
        (
            [typed("Search", "kettle"), click("Add to basket"), typed("Search", "toaster"), click("Add to basket")],
            "Add “kettle” and “toaster” to the basket on Shop",
        ),
        (
            [click("Rovers", "AXLink"), click("Scores", "AXLink"), click("Cup final", "AXLink")],
            "Find the scores for Rovers on Shop, and open “Cup final”",
        ),
        (
            [click("Find a branch", "AXLink"), click("Kent", "AXLink"), click("Dover", "AXLink")],
            "Find a branch in Dover, Kent on Shop",
        ),
        (
            [typed("Order number", "A-4471"), typed("Last name", "Okafor"), click("Search")],
            "Find order number A-4471 for “Okafor” on Shop",
        ),
        (
            [typed("Destination", "Porto"), click("3 May"), click("7 May"), click("Show hotels")],
            "Find a hotel in Porto from 3 May to 7 May on Shop",
        ),
        (
            [typed("Subject", "Budget review"), chose("Room", "Harbour"), click("Book room")],
            "Book the room “Harbour” on Shop",
        ),
        (
            [typed("Password", "[PASSWORD_1]", "AXSecureTextField"), click("Save")],
            "Fill in “Password” and save it on Shop",
        ),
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
    key=st.sampled_from(["", "c", "v", "z", "y", "s", "escape", "space", "delete"]),
    modifiers=st.sampled_from([(), ("command",), ("control",)]),
    destination=st.none() | st.builds(Place, app=texts, target=elements),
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
    cited = {number for step in analysis.steps for number in step.events}
    dropped = {number for left in analysis.dropped for number in left.events}
    assert cited | dropped == {event.number for event in recording.events}
    assert not cited & dropped
