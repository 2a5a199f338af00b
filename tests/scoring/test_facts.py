"""Facts are checked exactly, whatever a describer calls things."""

import pytest
from msgspec.structs import replace

from recreplay_core.analysis import Analysis
from recreplay_core.recording import Element, Event, Kind, Tone
from recreplay_core.scoring.grounding import Grounding
from tests.support import click, page, pressed, ran, recording_of, typed, window

RECORDING = recording_of(
    page("Parts – Depot", "https://depot.example/parts"),
    Event(0, Kind.CLICK, target=Element("AXButton", title="Edit", row="Hinge\tA-114")),
    typed("Unit price (EUR)", "1910.20"),
    Event(0, Kind.CLICK, target=Element("AXCheckBox", title="Fragile", value="1")),
    Event(0, Kind.ATTACH, target=Element("AXButton", title="Photo"), files=("photos/hinge.png",)),
    click("Save part"),
    Event(0, Kind.MESSAGE, text="The price is too high", tone=Tone.ERROR),
    typed("Unit price (EUR)", "19"),
    click("Save part"),
    ran("depot sync", 1),
)
TRUE = [
    {"action": "open", "target": "Parts", "value": "depot.example/parts", "events": [1]},
    {"action": "click", "target": "Edit button", "record": "Hinge", "events": [2]},
    {"action": "set", "target": "Unit price", "value": "1,910.2", "outcome": "undone", "events": [3]},
    {"action": "set", "target": "Fragile", "value": True, "events": [4]},
    {"action": "attach", "target": "Photo", "value": "hinge.png", "events": [5]},
    {"action": "click", "target": "Save part", "outcome": "failed", "events": [6]},
    {"action": "set", "target": "Unit price (EUR)", "value": 19, "events": [8]},
    {"action": "click", "target": "Save", "events": [9]},
    {"action": "run", "value": "depot sync", "outcome": "failed", "events": [10]},
]


def vetoes(facts, recording=RECORDING, title="Edited the part"):
    analysis = Analysis(intent="", steps=[{"title": title, "facts": facts}])
    return [check.name for check in Grounding(recording).run(analysis).checks if check.failed]


def test_true_facts_pass():
    assert vetoes(TRUE) == []


@pytest.mark.parametrize(
    ("index", "change"),
    [
        (0, {"value": "depot.example/orders"}),
        (1, {"record": "Bracket"}),
        (2, {"outcome": "done"}),
        (3, {"value": False}),
        (4, {"value": "bracket.png"}),
        (5, {"outcome": "done"}),
        (6, {"value": "-19"}),
        (6, {"value": None}),
        (6, {"target": "Fragile"}),
        (6, {"events": [3]}),
        (7, {"action": "run"}),
        (7, {"action": "set", "target": "Fragile", "value": "Save part"}),
        (7, {"events": [99]}),
        (8, {"outcome": "done"}),
    ],
)
def test_a_false_fact_is_vetoed(index, change):
    assert "grounding:actions" in vetoes([*TRUE[:index], TRUE[index] | change, *TRUE[index + 1 :]])


@pytest.mark.parametrize("index", [3, 4, 6, 7])
def test_every_kept_value_and_write_needs_a_fact(index):
    assert vetoes(TRUE[:index] + TRUE[index + 1 :]) == ["grounding:complete"]


ORDERS = recording_of(
    page("Order: Ann Lee – Depot", "https://depot.example/#/orders/17"),
    click("Approve"),
    page("Order: Bo Ray – Depot", "https://depot.example/#/orders/18"),
    click("Reject"),
    page("Order: Cy Fox – Depot", "https://depot.example/#/orders/19"),
)


@pytest.mark.parametrize(
    ("fact", "is_false"),
    [
        ({"action": "click", "target": "Reject", "record": "Bo Ray", "events": [4]}, False),
        ({"action": "click", "target": "Reject", "record": "Ann Lee", "events": [4]}, True),
        ({"action": "click", "target": "Reject", "record": "Cy Fox", "events": [4]}, True),
        ({"action": "open", "value": "depot.example/#/orders/18", "events": [3]}, False),
        ({"action": "open", "value": "depot.example/#/orders/17", "events": [3]}, True),
    ],
)
def test_a_neighbouring_record_is_another_record(fact, is_false):
    assert ("grounding:actions" in vetoes([fact], ORDERS, "Went through the orders")) is is_false


NOTES = recording_of(
    window("Pad", "notes.txt - Pad"),
    typed("Text", "Team meeting at noon"),
    pressed("control+s"),
    click("Share"),
    Event(0, Kind.MESSAGE, text="Notes shared"),
)


@pytest.mark.parametrize(
    ("fact", "is_false"),
    [
        ({"action": "press", "value": "control+s", "record": "notes.txt", "events": [3]}, False),
        ({"action": "press", "value": "control+s", "record": "meeting.txt", "events": [3]}, True),
        ({"action": "click", "target": "Share", "events": [4, 5]}, False),
        ({"action": "click", "target": "Share", "events": [5]}, True),
    ],
)
def test_words_that_occur_nearby_make_no_file_name_and_no_click(fact, is_false):
    assert ("grounding:actions" in vetoes([fact], NOTES, "Worked on the notes")) is is_false


SUPPLIERS = recording_of(
    page("Suppliers – Depot", "https://depot.example/suppliers"),
    Event(0, Kind.CLICK, target=Element("AXLink", title="Edit", row="Moor Timber\tLeeds")),
    page("Edit – Depot", "https://depot.example/edit"),
    typed("City", "Derby", before="Leeds"),
    pressed("return", target=Element("AXTextField", title="City")),
    Event(0, Kind.MESSAGE, text="The record was saved"),
    Event(0, Kind.CLICK, target=Element("AXStaticText", title="Weekly")),
    Event(0, Kind.FIELD, target=Element("AXRadioButton", title="Weekly", value="1"), before="0"),
)
CITY = {"action": "set", "target": "City", "value": "Derby", "events": [4]}
RETURN = {"action": "press", "target": "City", "value": "return", "events": [5]}


def vetoes_for_suppliers(*facts):
    return vetoes(facts, SUPPLIERS, "Moved a supplier")


@pytest.mark.parametrize(
    ("fact", "is_false"),
    [
        (CITY | {"record": "Moor Timber"}, False),
        (CITY | {"record": "Moor Timber, Derby"}, False),
        (CITY | {"record": "Derby Timber"}, True),
        (CITY | {"record": "Leeds"}, True),
        (CITY | {"record": "Weekly Timber"}, True),
        (CITY | {"outcome": "failed"}, True),
        (CITY | {"outcome": "undone"}, True),
        (RETURN | {"target": "Weekly"}, True),
        ({"action": "open", "target": "Edit", "outcome": "undone", "events": [3]}, True),
        ({"action": "set", "target": "Weekly", "value": True, "events": [7, 8]}, False),
        # The click saw no state, but the event after it did.
        ({"action": "set", "target": "Weekly", "value": False, "events": [7, 8]}, True),
    ],
    ids=str,
)
def test_what_the_recording_does_not_tie_to_the_event_is_false(fact, is_false):
    assert vetoes_for_suppliers(CITY, RETURN, fact) == (["grounding:actions"] if is_false else [])


def test_a_value_that_the_app_says_it_saved_needs_a_fact():
    assert vetoes_for_suppliers(RETURN) == ["grounding:complete"]


def test_a_deletion_that_was_declined_on_its_page_needs_no_fact():
    recording = recording_of(
        page("Parts – Depot", "https://depot.example/parts"),
        Event(0, Kind.CLICK, target=Element("AXCheckBox", title="Hinge", value="1")),
        click("Delete selected"),
        page("Are you sure? – Depot", "https://depot.example/parts/delete"),
        click("No, take me back", "AXLink"),
    )
    facts = [{"action": "open", "target": "Parts", "events": [1]}]
    analysis = Analysis(intent="", steps=[{"title": "Looked at the parts", "facts": facts}])
    assert [check.found for check in Grounding(recording).run(analysis).checks if check.failed] == []


def test_a_key_in_a_sheet_is_no_round_of_the_other_keys():
    cell = Element("AXCell", title="B2")
    recording = recording_of(
        window("Calc", "order.ods"),
        *[each for name in ("A1", "A2") for each in (typed(name, "7", "AXCell"), pressed("return", target=cell))],
        pressed("control+s", target=cell),
    )
    analysis = Analysis(intent="", steps=[{"title": "Saved the file", "events": [6], "repeats": 1}])
    assert "grounding:padding" not in [
        check.name for check in Grounding(recording).run(analysis).checks if check.failed
    ]


@pytest.mark.parametrize(
    ("events", "step"),
    [
        ([ran("python3 -m venv .venv")], {"title": "Made one with “python3 -m venv .venv”", "events": [1]}),
        (
            [typed("Name", "Guest"), click("Save"), click("Save & Apply")],
            {"title": "Clicked “Save”", "events": [2], "repeats": 1},
        ),
        ([ran("id deploy")], {"title": "Ran “id deploy”", "events": [1], "effect": "read"}),
        ([typed("VLAN ID", "120"), click("Add"), typed("VLAN ID", "121"), click("Add")], {"title": "Added two VLANs"}),
    ],
)
def test_a_true_step_is_not_vetoed_for_a_word_that_it_shares(events, step):
    checks = Grounding(recording_of(*events)).run(Analysis(intent="", steps=[step])).checks
    assert [check.found for check in checks if check.failed and check.name != "grounding:complete"] == []


def test_facts_are_found_among_events_that_are_numbered_with_gaps():
    events = [replace(event, number=event.number * 3) for event in RECORDING.events]
    recording = replace(RECORDING, events=events)
    assert not vetoes([fact | {"events": [fact["events"][0] * 3]} for fact in TRUE], recording)
    assert "grounding:actions" in vetoes(TRUE, recording)


def test_a_fact_is_verified_again_after_another_with_its_events():
    grounding, verdicts = Grounding(RECORDING), []
    for value in ("19", "91", "19"):
        facts = [*TRUE[:6], TRUE[6] | {"value": value}, *TRUE[7:]]
        checks = grounding.run(Analysis(intent="", steps=[{"title": "Edited the part", "facts": facts}])).checks
        verdicts.append(any(check.failed for check in checks))
    assert verdicts == [False, True, False]


@pytest.mark.parametrize(("outcome", "found"), [("done", ["grounding:actions"]), ("undone", [])])
def test_a_dismissed_question_calls_off_its_button_in_any_language(outcome, found):
    recording = recording_of(click("Törlés"), Event(0, Kind.DIALOG, text="Biztosan?", accepted=False))
    fact = {"action": "click", "target": "Törlés", "outcome": outcome, "events": [1]}
    assert vetoes([fact], recording, "Clicked “Törlés”") == found
