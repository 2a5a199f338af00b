import pytest
from hypothesis import given
from hypothesis import strategies as st

from recreplay_core.recording import Element, Event, Kind
from recreplay_core.recording.edits import Edits, change_between
from recreplay_core.recording.labels import is_file_input, label_of, name_of
from recreplay_core.recording.urls import host_of, query_of


def on(kind, label, value=None, **more):
    return Event(0, kind, target=Element("AXTextField", title=label, value=value), **more)


def edits(*events):
    for number, event in enumerate(events, 1):
        event.number = number
    follower = Edits()
    return [edit for event in events if (edit := follower.follow(event)) and len(edit.events) == 1]


def test_keys_in_one_field_are_one_edit_with_its_drafts():
    name, city = edits(
        on(Kind.CLICK, "Name", "Old"),
        *(on(Kind.TEXT, "Name", value) for value in ("A", "Adq", "Ad", "Ada")),
        on(Kind.TEXT, "City", "Rye"),
    )
    assert (name.before, name.value, name.drafts, name.events) == ("Old", "Ada", ["Adq"], [2, 3, 4, 5])
    assert (city.before, city.value) == (None, "Rye")


def test_tab_parts_two_fields_that_look_alike():
    found = edits(on(Kind.TEXT, "", text="1"), on(Kind.SHORTCUT, "", key="tab"), on(Kind.TEXT, "", text="2"))
    assert [edit.value for edit in found] == ["1", "2"]


def test_return_may_complete_a_value_but_does_not_empty_it():
    assert edits(on(Kind.TEXT, "To", "Ry"), on(Kind.SUBMIT, "To", "Rye"))[0].value == "Rye"
    assert edits(on(Kind.TEXT, "To", "Rye"), on(Kind.SUBMIT, "To", ""))[0].value == "Rye"


def test_a_picked_value_is_an_edit():
    (edit,) = edits(on(Kind.FIELD, "Due", "2027-02-18", before=""))
    assert (edit.before, edit.value) == ("", "2027-02-18")


@pytest.mark.parametrize(
    ("before", "after", "removed", "added"),
    [
        ("Week 1\n", "Week 1\nWeek 2", "", "Week 2"),
        ("port = 8080\nx", "port = 8090\nx", "8080", "8090"),
        ("a b c", "a c", "b ", ""),
        ("東京に行く", "大阪に行く", "東京", "大阪"),
    ],
)
def test_a_change_is_whole_words(before, after, removed, added):
    change = change_between(before, after)
    assert (change.removed, change.added) == (removed, added)


@given(st.text("ab \n", max_size=12), st.text("ab \n", max_size=12))
def test_a_change_rebuilds_both_texts(before, after):
    change = change_between(before, after)
    assert change.head + change.removed + change.tail == before
    assert change.head + change.added + change.tail == after


@pytest.mark.parametrize(
    ("title", "label"),
    [("👍", "👍"), ("🗑️", "🗑️"), ("→", "→"), ("Status ❌", "Status ❌"), ("💾 Save", "Save"), ("\ue872", "")],
)
def test_an_emoji_is_a_label(title, label):
    assert label_of(Element(title=title)) == label


def test_an_id_is_a_name_but_no_label():
    assert (label_of(Element(identifier="wiki__text")), name_of(Element(identifier="wiki__text"))) == ("", "wiki__text")
    assert name_of(Element(identifier=":r7:")) == ""
    assert label_of(Element(identifier="x", nearby="Title:")) == "Title"


def test_a_file_input_is_named_without_its_state():
    scan = Element("AXButton", title="Scan:: No file chosen")
    assert (label_of(scan), is_file_input(scan)) == ("Scan", True)


@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("https://me:[PASSWORD_1]@WWW.Shop.example:81/a?b=/c", "shop.example:81"),
        ("shop.example/a", "shop.example"),
        ("http://[::1]:80/", "[::1]:80"),
        ("file:///tmp/a.html", ""),
        ("http://[broken/", ""),
    ],
)
def test_hosts(url, host):
    assert host_of(url) == host


def test_a_query_is_decoded():
    assert query_of("https://a.example/?q=two+words&empty=#x") == {"q": "two words"}
