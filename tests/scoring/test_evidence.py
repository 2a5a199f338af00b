"""What the scorer takes to have been kept, pasted or written, shown by the facts that it needs and refuses."""

import pytest

from recreplay_core.analysis import Analysis, Step
from recreplay_core.recording import Element, Event, Kind
from recreplay_core.scoring.account import Statement
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.grounding import Grounding
from recreplay_core.scoring.language.wording import sentence
from tests.support import click, copied, pressed, ran, recording_of, typed, window

FORM = window("Depot", "Count")
SAVE = {"action": "click", "target": "Save"}


def vetoes(events, facts, intent="", effect=None):
    step = {"title": "Did it", "facts": facts, "effect": effect, "events": list(range(1, len(events) + 1))}
    checks = Grounding(recording_of(*events)).run(Analysis(intent=intent, steps=[step])).checks
    return [check.name for check in checks if check.failed]


@pytest.mark.parametrize(
    ("between", "label"),
    [([pressed("return")], "Quantity"), ([click("", "AXGroup")], "Quantity"), ([], "Location")],
    ids=["Return", "a stray click", "a label like a verb for searching"],
)
def test_a_saved_value_needs_its_fact(between, label):
    events = [FORM, typed(label, "28"), *between, click("Save")]
    assert vetoes(events, [{"action": "set", "target": label, "value": "28"}, SAVE]) == []
    assert vetoes(events, [SAVE]) == ["grounding:complete"]


def test_a_chosen_radio_button_needs_its_fact():
    events = [FORM, Event(0, Kind.CLICK, target=Element("AXRadioButton", title="South", value="1")), click("Save")]
    assert vetoes(events, [{"action": "set", "target": "South", "value": True}, SAVE]) == []
    assert vetoes(events, [SAVE]) == ["grounding:complete"]


def test_a_step_that_writes_needs_a_fact_for_how():
    events = [ran("git status"), ran("./close-month.sh")]
    status, script = ({"action": "run", "value": event.text} for event in events)
    assert vetoes(events, [script], effect="write") == []
    assert vetoes(events, [status], effect="write") == ["grounding:complete"]


def test_the_click_into_a_field_stands_for_its_typing():
    events = [FORM, click("Note", "AXTextField"), typed("Note", "Late")]
    assert vetoes(events, [{"action": "set", "target": "Note", "value": "Late", "events": [2]}]) == []


def test_a_selection_is_a_copy_only_if_one_follows():
    events = [FORM, Event(0, Kind.SELECTION, text="A-114")]
    copy = [{"action": "copy", "value": "A-114", "events": [2]}]
    assert vetoes([*events, pressed("command+c")], copy) == []
    assert vetoes(events, copy) == ["grounding:actions"]


@pytest.mark.parametrize(("left_at", "is_false"), [(4.5, True), (9, False)])
def test_nothing_is_pasted_into_a_window_that_flickered_past(left_at, is_false):
    events = [FORM, copied("A-114"), window("Chat", "Team", time=4), window("Notes", "Shelves", time=left_at)]
    found = vetoes(events, [{"action": "paste", "target": "Team", "value": "A-114", "events": [3]}])
    assert ("grounding:actions" in found) is is_false


@pytest.mark.parametrize(("label", "is_false"), [("🗑️", False), ("👍", True)])
def test_a_wastebasket_shows_a_deletion(label, is_false):
    found = vetoes([FORM, click(label)], [{"action": "click", "target": label}], intent="Delete the count")
    assert ("grounding:actions" in found) is is_false


@pytest.mark.parametrize(("label", "is_false"), [("Save as new", False), ("Save", True)])
def test_only_a_copy_of_an_existing_record_is_created(label, is_false):
    events = [window("Depot", "Change vendor"), click(label)]
    found = vetoes(events, [{"action": "click", "target": label}], intent="Create the vendor")
    assert ("grounding:actions" in found) is is_false


def test_a_step_keeps_the_sentences_that_it_read_though_the_cache_does_not():
    step = Step("Entered the guest", "Clicked “Save”. Left.", facts=[{"action": "click", "target": "Save"}])
    statement = Statement(step.title, World(recording_of(click("Save"))), step, 0)
    sentence.cache_clear()
    first, restated, last = statement.wording.sentences
    assert (first, last) == statement.prose and restated.said.text == "Clicked “Save”."
