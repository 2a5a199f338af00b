import json

import pytest

from recreplay_core.errors import InputError
from recreplay_core.recording import Element, Kind, jsonfiles, read_recording

PLACE = {"app": {"name": "Safari"}, "window": {"title": "Orders", "url": "https://shop.example/orders"}}
EVENTS = [
    {"id": 7, "kind": "window.changed", "timestamp": "2026-03-02T09:00:00Z", **PLACE, "ax": {"text": "a tree"}},
    {
        "id": 3,
        "kind": "keyboard.text_input",
        "timestamp": "2026-03-02T09:00:08Z",
        **PLACE,
        "keyboard": {"text": "42", "target": {"role": "AXTextField", "title": "注文", "value": "PO-42"}},
    },
    {"kind": "mouse.click", "timestamp": "2026-03-02T09:00:09Z", **PLACE, "mouse": {"target": {"title": "Save"}}},
]
LINES = [json.dumps(event, ensure_ascii=False) for event in EVENTS]
CLEAN = "\n".join(LINES) + "\n"


@pytest.fixture
def read(tmp_path):
    def read(content, session=None):
        (tmp_path / "events.jsonl").write_bytes(content.encode() if isinstance(content, str) else content)
        if session is not None:
            (tmp_path / "session.json").write_text(session if isinstance(session, str) else json.dumps(session))
        return read_recording(tmp_path)

    return read


def test_events_are_numbered_in_file_order_whatever_their_ids(read):
    window, typing, click = read(CLEAN).events
    assert [window.number, typing.number, click.number] == [1, 2, 3]
    assert (typing.app, typing.window, typing.text, typing.time) == ("Safari", "Orders", "42", 1772442008)
    assert typing.target == Element("AXTextField", title="注文", value="PO-42")


@pytest.mark.parametrize(
    "untidy",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        "\n \n" + CLEAN.replace("\n", "\n\n"),
        CLEAN.rstrip(),
        CLEAN + "\0" * 50,
        CLEAN.replace("09:00:08Z", "18:00:08+09:00"),
        CLEAN.replace("T09:00:08Z", " 09:00:08.000"),
        CLEAN.replace("2026-03-02T09:00:08Z", "20260302t090008z"),
        CLEAN.replace('"kind"', '"future": {"a": [1]}, "kind"'),
        CLEAN.replace('"title": "Save"', '"title": "Save", "role": null'),
    ],
)
def test_how_the_file_was_saved_changes_nothing(read, untidy):
    assert read(untidy).events == read(CLEAN).events
    assert read(untidy).warnings == []


def test_an_unknown_kind_is_counted_whatever_its_payload(read):
    events = read('{"kind": "mouse.move", "app": "Safari", "mouse": [1, 2]}\n' + CLEAN).events
    assert [(event.number, event.kind) for event in events[:2]] == [(1, "mouse.move"), (2, Kind.WINDOW)]


def test_a_line_cut_off_at_any_byte_is_dropped_with_a_warning(read):
    last = LINES[1].encode()
    for length in range(1, len(last)):
        recording = read(LINES[0].encode() + b"\n\n" + last[:length])
        assert len(recording.events) == 1
        assert "events.jsonl:3: the last line is cut off" in recording.warnings[0]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"kind": "mouse.click", "hunter2', "not valid JSON"),
        (b"hunter2", "not valid JSON"),
        (b'["hunter2"]', "expected `object`"),
        (b'{"note": "hunter2"}', "`kind`"),
        (b'{"kind": "mouse.click", "mouse": "hunter2"}', "`mouse`"),
        (b'{"kind": "terminal.command"}', "terminal.command"),
        (b'{"kind": "mouse.click", "timestamp": "hunter2"}', "ISO 8601"),
        (b'{"kind": "mouse.click", "number": 1}', "used by an earlier line"),
        (b'{"kind": "caf\xe9 hunter2"}', "Save the file as UTF-8"),
        (b'{"kind": "x", "y": ' + b"[" * 200_000 + b"]" * 200_000 + b"}", "nested too deeply"),
    ],
    ids=range(10),
)
def test_damage_names_the_physical_line_and_does_not_quote_it(read, line, cause):
    with pytest.raises(InputError, match=r"events\.jsonl:3: ") as refusal:
        read(LINES[0].encode() + b"\n\n" + line + b"\n" + CLEAN.encode())
    assert cause in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("limit", ["MAX_LINE_LENGTH", "MAX_FILE_BYTES"])
def test_input_past_a_limit_is_refused(read, monkeypatch, limit):
    monkeypatch.setattr(jsonfiles, limit, 100)
    with pytest.raises(InputError, match="than the limit"):
        read(CLEAN)


def test_half_an_emoji_does_not_lose_the_line(read):
    line = r'{"kind": "clipboard.changed", "clipboard": {"text": "\ud83d\ude00 \\ud83d \ud83d"}}'
    assert read(line).events[0].text == "😀 \\ud83d \ufffd"


def test_stored_numbers_win(read):
    events = read('{"kind": "a", "number": 4}\n{"kind": "b", "number": 9}\n{"kind": "c"}').events
    assert [event.number for event in events] == [4, 9, 10]


@pytest.mark.parametrize(("spelt", "key", "held"), [("command+shift+S", "s", 2), ("command++", "+", 1), ("+", "+", 0)])
def test_a_shortcut_in_one_string_is_split(read, spelt, key, held):
    (event,) = read(json.dumps({"kind": "keyboard.shortcut", "keyboard": {"keyEquivalent": spelt}})).events
    assert (event.key, event.modifiers) == (key, ("command", "shift")[:held])


@pytest.mark.parametrize(
    ("session", "message"),
    [
        ({"endReason": "recording_controls_cancelled"}, "was cancelled"),
        ({"version": 2}, "Upgrade recreplay"),
        ({"startedAt": "noon"}, "ISO 8601"),
        ('{\n"id": oops}', r"session\.json:2: not valid JSON"),
    ],
)
def test_a_session_file_can_refuse_the_recording(read, session, message):
    with pytest.raises(InputError, match=message):
        read(CLEAN, session)


@pytest.mark.parametrize(
    ("session", "last", "is_warned"),
    [
        ({"version": 1, "endReason": "max_duration"}, "session.ended", True),
        ({"version": 1}, "mouse.click", True),
        ({"version": 1, "endReason": "stopped"}, "session.ended", False),
        ({}, "mouse.click", False),
    ],
)
def test_a_recording_that_nobody_stopped_says_so(read, session, last, is_warned):
    recording = read(f'{{"kind": "session.started"}}\n{{"kind": "{last}"}}\n', session)
    assert any("did not stop" in warning for warning in recording.warnings) == is_warned


def test_any_file_of_a_recording_stands_for_it(read, tmp_path):
    recording = read(CLEAN, {"id": "orders", "eventsPath": "/stale/events.jsonl"})
    assert read_recording(tmp_path / "events.jsonl") == read_recording(tmp_path / "session.json") == recording


def test_trees_can_be_left_unread(read, tmp_path):
    assert read(CLEAN).events[0].tree.text == "a tree"
    assert read_recording(tmp_path, trees=False).events[0].tree is None


def test_an_empty_file_is_an_empty_recording(read):
    assert read("").events == []


def test_an_unknown_format_lists_the_known_ones(read):
    with pytest.raises(InputError, match=r"Profy.*Chrome.*Skill Recorder.*VideoDB.*cua-driver.*Codex"):
        read('{"type": "mouse_click", "timestamp": "2026-03-02T09:00:08Z"}\n')
