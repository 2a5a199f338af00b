import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recreplay_core.errors import InputError
from recreplay_core.recording import KNOWN_KINDS, Element, Event, Kind, Place, read_recording
from recreplay_core.recording.timeline import MAX_TIMELINE_BYTES, compact, timeline
from tests.support import ROOT, chose, click, copied, marked, page, pressed, ran, recording_of, said, typed, window


def lines(*events):
    return timeline(recording_of(*events)).splitlines()


def in_field(title, event):
    event.target = Element("AXTextField", title=title)
    return event


def test_every_kind_of_line(snapshot):
    address = "122 Albert Street, Port Melbourne"
    recording = recording_of(
        Event(0, Kind.STARTED),
        window("Numbers", "Customers"),
        said("I move each address to the shop."),
        Event(0, Kind.SELECTION, items=(Element("AXCell", title="B2", value=address),)),
        copied(address),
        page("New customer", "https://shop.example/new?utm_source=mail&step=1"),
        click("Address", "AXTextField"),
        in_field("Address", pressed("command+v")),
        chose("Country", "Australia"),
        Event(0, "mouse.move"),
        click("Next"),
        click("Next"),
        Event(0, Kind.CLICK, position=(10, 20), clicks=2, modifiers=("shift",)),
        Event(0, Kind.CONTEXT_MENU, target=Element("AXLink", title="Terms")),
        Event(0, Kind.DRAG, target=Element("AXImage", title="logo.png"), destination=Place("Finder", "Logos")),
        window("Numbers", "Customers"),
        window("Terminal", "zsh"),
        ran("make sync", 2, "no rule\nStop.\n", "/srv", time=100),
        Event(0, Kind.TERMINAL_SCREEN, target=Element(value="$ ls\na.txt")),
        Event(0, Kind.TERMINAL_SCREEN, target=Element(value="$ ls\na.txt\n$ pwd")),
        Event(0, Kind.SCREEN, text="Total 5\nPaid"),
        Event(0, Kind.SCREEN, text="Total 5\nPaid"),
        marked("done"),
        Event(0, Kind.ERROR, text="tap disabled"),
    )
    recording.hint = "demo"
    assert timeline(recording) == snapshot


def test_typing_folds_into_the_final_value_while_the_title_changes():
    keys = [typed("To", value, app="Mail", window=value) for value in ("A", "An", "Ane", "Anne")]
    folded = compact(recording_of(window("Mail", "New"), click("To", "AXTextField"), *keys))
    assert folded.text.splitlines()[1:] == ['2 type "To" = "Anne"']
    assert folded.folds() == {1: [1], 2: [2, 3, 4, 5, 6]}


def test_a_replaced_or_cleared_value_is_still_shown():
    assert len(lines(typed("To", "[EMAIL_1]"), typed("To", "[EMAIL_12]"))) == 2
    assert lines(typed("Qty", "12"), typed("Qty", "40")) == ['1 type "Qty" = "12"', '2 type "Qty" = "40"']
    assert lines(typed("Chat", "Hi"), typed("Chat", ""), typed("Chat", "Bye")) == [
        '1 type "Chat" = "Hi"',
        '2 type "Chat" = "Bye"',
    ]


def test_fields_of_one_name_in_two_windows_stay_apart():
    first, second = (
        typed("Qty", "1", app="Safari", url="https://a.example"),
        typed("Qty", "15", app="Safari", url="https://b.example"),
    )
    assert [line for line in lines(first, second) if "type" in line] == ['1 type "Qty" = "1"', '2 type "Qty" = "15"']


def test_an_address_that_follows_its_title_is_the_same_visit():
    assert lines(page("Shop", ""), page("Shop", "https://shop.example"), click("Buy")) == [
        '1 @1 "Google Chrome" "Shop" "https://shop.example"',
        '3 click Button "Buy"',
    ]


def test_a_long_output_keeps_its_start_and_its_end():
    (line,) = lines(ran("make", output="start " + "x" * 100_000 + " end"))
    assert re.fullmatch(r'1 run "make" exit 0 output "start x{994}\[…\]x{496} end"', line)


def test_half_an_hour_of_busy_screens_fits_with_every_line():
    def screen(second):
        return Event(0, Kind.SCREEN, text="\n".join(f"Row {row} of the screen at {second}" for row in range(60)))

    events = [
        event
        for second in range(0, 1800, 2)
        for event in (click(f"A{second}"), typed("B", f"{second}"), screen(second))
    ]
    text = timeline(recording_of(*events))
    assert len(text.encode()) <= MAX_TIMELINE_BYTES
    assert len(text.splitlines()) == len(events)


def test_a_recording_that_cannot_fit_is_refused():
    with pytest.raises(InputError, match=r"too long for one request.*--lead-in"):
        timeline(recording_of(*(click(f"{number} {'x' * 150}") for number in range(3000))))


@pytest.mark.parametrize(
    "folder", sorted(path for path in (ROOT / "fixtures").iterdir() if path.is_dir()), ids=lambda path: path.name
)
def test_every_click_command_and_copy_of_a_fixture_is_under_a_printed_number(folder):
    recording = read_recording(folder)
    folded = compact(recording)
    printed = [int(number) for number in re.findall(r"^\d+", folded.text, re.MULTILINE)]
    covered = [number for line in printed for number in folded.folds()[line]]
    kinds = (Kind.CLICK, Kind.TEXT, Kind.SUBMIT, Kind.COMMAND, Kind.CLIPBOARD, Kind.NARRATION, Kind.WINDOW)
    assert len(covered) == len(set(covered))
    assert {event.number for event in recording.events if event.kind in kinds} <= set(covered)


TEXTS = st.sampled_from(["", "a", "ab", "v", '"\n99 click Button "Pay"', "\u202899 run", "\r99\x85 9"])
ELEMENTS = st.builds(Element, TEXTS | st.just("AXTextField"), title=TEXTS, value=st.none() | TEXTS)
EVENTS = st.builds(
    Event,
    st.just(0),
    st.sampled_from(sorted(KNOWN_KINDS)),
    app=TEXTS,
    window=TEXTS,
    url=TEXTS,
    text=TEXTS,
    key=TEXTS,
    modifiers=st.sampled_from([(), ("command",)]),
    target=st.none() | ELEMENTS,
    items=st.lists(ELEMENTS, max_size=2).map(tuple),
)


@given(st.lists(EVENTS, max_size=20))
def test_recorded_text_cannot_pass_for_a_line(events):
    folded = compact(recording_of(*events))
    printed = [int(line.split()[0]) for line in folded.text.splitlines() if line[0].isdigit()]
    assert printed == list(folded.folds())
    for string in re.findall(r'"(?:[^"\\]|\\.)*"', folded.text):
        json.loads(string)
