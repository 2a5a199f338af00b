import json

import pytest

from recreplay_core.errors import InputError
from recreplay_core.recording import KNOWN_KINDS, Kind, Terminal, chronological, read_recording
from recreplay_core.recording.fields import FieldValues
from recreplay_core.recording.summary import summarise
from recreplay_core.recording.trim import trim
from tests.support import ROOT

START = 1_782_000_000_000


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(line) + "\n" for line in (content if path.suffix != ".json" else [content])))


def story(recording):
    return [summarise(event) for event in chronological(recording.events) if event.kind in KNOWN_KINDS]


@pytest.fixture
def skill_recorder(tmp_path):
    lines = [
        (0, "app.activate", {"app": "Terminal", "title": "shop"}),
        (2000.5, "terminal.command", {"commandId": "a", "command": "make ship", "cwd": "~/shop"}),
        (3000, "video.stop", {"title": ["odd"]}),
        (4000, "clipboard.change", {"textPreview": "PO-42"}),
    ]
    write(tmp_path / "events.jsonl", [{"t": t, "epoch": START + t, "type": k, "payload": p} for t, k, p in lines])
    write(
        tmp_path / "terminal/commands.jsonl",
        [
            {"id": "a", "command": "make ship", "startAtMs": 1000, "endAtMs": 2000, "exitCode": 2},
            {"id": "b", "command": "ls", "startAtMs": 5000, "endAtMs": 5100, "exitCode": None},
        ],
    )
    cast = [{"version": 2}, [0.5, "o", "$ "], [1, "o", "\x1b[31mno ru"], [1.5, "r", "80x24"], [2, "o", "le\x1b[0m\r\n"]]
    write(tmp_path / "terminal/output.cast", cast)
    write(tmp_path / "narration.json", {"segments": [{"atMs": 500, "endMs": 900, "text": " Shipping now"}]})
    return read_recording(tmp_path)


def test_skill_recorder_output_is_joined_cleaned_and_tied_to_its_command(skill_recorder):
    assert skill_recorder.events[1].terminal == Terminal("~/shop", 2, "no rule\n")


def test_skill_recorder_side_files_are_numbered_last_and_placed_by_time(skill_recorder):
    in_order = [(event.number, event.text) for event in chronological(skill_recorder.events) if event.text]
    assert in_order == [(6, "Shipping now"), (2, "make ship"), (4, "PO-42"), (5, "ls")]


def videodb(folder, *actions, **metadata):
    lines = [
        {"event": "action", "ts": START + 1000 * at, "action": action, "target": {"role": role, "label": label}}
        | {"value": value, "position": {"x": 3, "y": 4} if action == "click" else None}
        for at, (action, role, label, value) in enumerate(actions)
    ]
    write(folder / "events.jsonl", lines)
    write(folder / "metadata.json", metadata)
    return read_recording(folder)


def test_videodb_keeps_only_its_effective_range_and_does_not_renumber(tmp_path):
    clicks = [("click", "AXButton", label, None) for label in ("Start", "Save", "element_at_3_4", "Stop")]
    for metadata in (
        {"effective_recording_start_epoch_ms": START + 500, "effective_recording_end_epoch_ms": START + 2500},
        {"recording_start_epoch_ms": START, "recording_end_epoch_ms": START + 3000}
        | {"lead_in_seconds": 1, "trim_end_seconds": 1},
    ):
        recording = videodb(tmp_path, *clicks, **metadata)
        assert [event.number for event in recording.events] == [2, 3]
        assert story(recording) == ["click Button “Save”", "click Button"]


def test_videodb_typing_goes_to_the_field_it_was_meant_for(tmp_path):
    typing = [("Order", "PO-41"), ("Order", "PO-42"), ("Order", "Globex"), ("PO-42", "PO-43")]
    assert story(videodb(tmp_path, *[("type", "AXTextField", *entry) for entry in typing])) == [
        "type in TextField “Order” = “PO-41”",
        "type in TextField “Order” = “PO-42”",
        "type in TextField = “Globex”",
        "type in TextField “Order” = “PO-43”",
    ]


TREE = """- AXApplication "Ledger"
  - [0] AXWindow "New order"
    - [7] AXTextField "Order "no."" = "old" (the order) [id=order help="x" actions=[confirm]]
    - [8] AXPopUpButton "Terms" = "Cash"
    - [9] AXButton (Save) [actions=[press]]"""


def test_cua_turns(tmp_path):
    turns = [
        {"tool": "click", "arguments": {"pid": 5, "element_token": "s0000abcd:7"}, "timestamp": "1782000000.250"},
        {"tool": "type_text", "arguments": {"pid": 5, "text": "PO-42"}, "timestamp": "2026-06-21T00:00:02Z"},
        {"tool": "set_value", "arguments": {"element_index": 8, "value": "Net 30"}},
        {"tool": "click", "arguments": {"element_index": 9}, "result_error": True},
        None,
        {"tool": "end_session", "arguments": {"text": []}},
        {"tool": "hotkey", "arguments": {"keys": ["cmd", "s"]}},
        {"tool": "invoke_menu", "arguments": {"path": ["File", "Export"]}},
        {"tool": "double_click", "arguments": {"x": 10.2, "y": 20}},
        {"tool": "click", "arguments": {"element_index": 9}, "timestamp": "1781000000.000"},
    ]
    for number, action in enumerate(turns, 1):
        write(tmp_path / f"turn-{number:05}/before_state.json", {"tree_markdown": TREE})
        if action:
            write(tmp_path / f"turn-{number:05}/action.json", action)
    write(tmp_path / "session.json", {"schema_version": 1})
    recording = read_recording(tmp_path)
    assert [event.time for event in recording.events[:2]] == [1782000000.25, 1782000002]
    assert (recording.events[0].app, recording.events[0].window) == ("Ledger", "New order")
    assert story(recording) == [
        'click TextField “Order "no."”',
        'type “PO-42” in TextField “Order "no."”',
        "select MenuItem “Net 30” in PopUpButton “Terms”",
        "recorder error “failed turn: click”",
        "recorder error “interrupted turn: no action was saved”",
        "press command+s",
        "select MenuItem “Export” in Menu “File”",
        "double-click at (10, 20)",
        "recorder error “turn left over from an earlier recording in this folder”",
    ]


def chrome(folder, *steps):
    write(folder / "flow.json", {"title": "Order", "steps": steps})
    return read_recording(folder / "flow.json")


@pytest.mark.parametrize(
    ("selectors", "control"),
    [
        ([['aria/Pay now[role="button"]'], ["#pay"]], "Button “Pay now”"),
        ([["aria/Basket", 'aria/[role="image"]']], "“Basket”"),
        ([["div > a"], ["text/Next page"]], "Link “Next page”"),
        (["form [data-testid='ship-now']"], "“ship now”"),
        (["app-payment-form button"], "Button “payment form”"),
        ([["div > div:nth-child(2) > button"]], "Button"),
    ],
)
def test_chrome_labels_come_from_the_best_selector(tmp_path, selectors, control):
    assert story(chrome(tmp_path, {"type": "click", "selectors": selectors})) == [f"click {control}"]


def test_chrome_keys_become_text_and_shortcuts(tmp_path):
    keys = "+Shift +p -Shift +x +Backspace +o +Meta +s -Meta +Enter".split()
    presses = [{"type": "keyDown" if key[0] == "+" else "keyUp", "key": key[1:]} for key in keys]
    events = chrome(tmp_path, {"type": "click", "selectors": ["#note"]}, *presses).events
    values = FieldValues()
    assert [value for value in map(values.after, events) if value] == ["P", "Px", "P", "Po"]
    assert (events[8].key, events[8].modifiers, events[-1].kind) == ("s", ("command",), Kind.SUBMIT)


def test_chrome_steps_happen_on_the_page_last_reached(tmp_path):
    recording = chrome(
        tmp_path,
        {"type": "navigate", "url": "https://shop.example/"},
        {"type": "click", "selectors": ["a"], "assertedEvents": [{"url": "https://shop.example/pay", "title": "Pay"}]},
        {"type": "change", "selectors": ["input[type=password]"], "value": "x"},
    )
    assert [event.url[20:] for event in recording.events] == ["/", "/", "/pay"]
    assert (recording.hint, recording.events[2].target.subrole) == ("Order", "AXSecureTextField")
    assert read_recording(tmp_path) == recording
    trim(recording, lead_in=1, trim_end=1)
    assert [event.number for event in recording.events] == [2]


def test_an_analysis_is_not_mistaken_for_a_chrome_export(tmp_path):
    write(tmp_path / "analysis.json", {"intent": "x", "steps": []})
    with pytest.raises(InputError, match="known format"):
        read_recording(tmp_path / "analysis.json")


def test_a_cua_click_on_a_checkbox_carries_the_state_that_it_led_to():
    events = read_recording(ROOT / "fixtures/badge-request").events
    assert [event.target.value for event in events if event.target and event.target.role == "AXCheckBox"] == ["1"]
