import pytest
from hypothesis import given
from hypothesis import strategies as st

from recreplay_core.errors import InputError
from recreplay_core.recording import Event, Kind, chronological
from recreplay_core.recording.fields import FieldValues
from recreplay_core.recording.trim import trim
from tests.support import click, copied, pressed, recording_of, typed, window


def order(*events):
    return [event.number for event in chronological(recording_of(*events).events)]


def test_what_one_app_logged_late_goes_where_it_happened():
    assert order(window("A", time=0), window("A", time=9), window("B", time=5), window("A", time=10)) == [1, 3, 2, 4]


@pytest.mark.parametrize("times", [[5, 5, 5, 5], [3600, 3602, 4, 6], [0, 9999, 4, 6], [10, 12, 9, 13], [9, 7, 5, 3]])
def test_a_wrong_clock_does_not_scramble_events(times):
    assert order(*(window(app, time=time) for app, time in zip("ABBA", times, strict=True))) == [1, 2, 3, 4]


@given(st.lists(st.tuples(st.sampled_from("AB"), st.integers(0, 20))))
def test_ordering_loses_nothing_and_keeps_each_app_in_file_order(stream):
    events = recording_of(*(window(app, time=time) for app, time in stream)).events
    for app in "AB":
        assert [e for e in chronological(events) if e.app == app] == [e for e in events if e.app == app]


def keys(text):
    return Event(0, Kind.TEXT, text=text)


@pytest.mark.parametrize(
    ("events", "value"),
    [
        ([keys("ca"), keys("r"), pressed("delete"), keys("t")], "cat"),
        ([keys("cax\bt")], "cat"),
        ([keys("dog"), pressed("command+a"), keys("cat")], "cat"),
        ([keys("a dog"), pressed("option+delete"), keys("cat")], "a cat"),
        ([copied("cat"), keys("a "), pressed("control+v")], "a cat"),
        ([keys("dog"), pressed("tab"), keys("cat")], "cat"),
        ([keys("dog"), click("Next"), keys("cat")], "cat"),
        ([typed("City", "toukyou"), typed("City", "東京", text="u")], "東京"),
    ],
)
def test_keys_are_played_out_into_a_value(events, value):
    assert list(map(FieldValues().after, events))[-1] == value


def test_trimming_counts_seconds_from_each_end():
    recording = recording_of(*(click(str(n)) for n in range(6)))
    trim(recording, lead_in=3, trim_end=2)
    assert [event.number for event in recording.events] == [3, 4, 5]
    with pytest.raises(InputError, match="negative"):
        trim(recording, -1, 0)
