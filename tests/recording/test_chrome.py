import pytest

from recreplay_core.errors import InputError
from recreplay_core.recording import Expectation, Kind, Pane, read_recording
from recreplay_core.recording.fields import FieldValues
from recreplay_core.recording.roles import FILE_INPUT
from recreplay_core.recording.trim import trim
from tests.recording.samples import story, write


def chrome(folder, *steps):
    write(folder / "flow.json", {"title": "Order", "steps": steps})
    return read_recording(folder / "flow.json")


@pytest.mark.parametrize(
    ("selectors", "control"),
    [
        ([['aria/Pay now[role="button"]'], ["#pay"]], "Button “Pay now”"),
        ([["aria/Basket", 'aria/[role="image"]']], "“Basket”"),
        ([["div > a"], ["text/Next page"]], "Link “Next page”"),
        (["app-payment-form button"], "Button"),
        ([["div > div:nth-child(2) > button"]], "Button"),
    ],
)
def test_chrome_labels_come_from_the_best_selector(tmp_path, selectors, control):
    assert story(chrome(tmp_path, {"type": "click", "selectors": selectors})) == [f"click {control}"]


def test_a_step_that_only_a_script_can_do_is_left_out_with_a_warning(tmp_path):
    recording = chrome(tmp_path, {"type": "click", "selectors": ["a"]}, {"type": "customStep", "name": "pay"})
    assert "step 2, a customStep, is left out" in recording.warnings[0]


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


@pytest.mark.parametrize(
    ("selectors", "known"),
    [
        (
            [["aria/Billing", "aria/Town"], ["#bill_town"]],
            {"title": "Town", "group": "Billing", "identifier": "bill_town"},
        ),
        (
            [['aria/Tom Okoro[role="row"]', 'aria/[role="checkbox"]']],
            {"role": "AXCheckBox", "title": "", "row": "Tom Okoro"},
        ),
        ([['aria/Sure?[role="dialog"]', "aria/Yes"]], {"title": "Yes", "dialog": "Sure?"}),
        (["form [data-testid='ship now']"], {"title": "", "identifier": "ship now"}),
        (["input[name='to'][placeholder='a > b #c']"], {"name": "to", "placeholder": "a > b #c", "identifier": ""}),
        ([["aria/Depot"], ["#depot"], ["xpath//html/body/form/select"]], {"role": "AXPopUpButton"}),
        ([["my-app", "#save"]], {"identifier": "save", "selectors": ("my-app >>> #save",)}),
    ],
)
def test_a_control_keeps_its_context_id_and_selectors(tmp_path, selectors, known):
    (event,) = chrome(tmp_path, {"type": "click", "selectors": selectors}).events
    assert {key: getattr(event.target, key) for key in known} == known


def test_what_a_field_held_is_never_its_label_or_selector(tmp_path):
    selectors = [["#f2"], ["text/old secret"]]
    steps = [{"type": "click", "selectors": selectors}, {"type": "change", "selectors": selectors, "value": "new"}]
    assert "old secret" not in repr(chrome(tmp_path, *steps))


def test_a_chosen_file_is_an_attachment(tmp_path):
    click, attach = chrome(
        tmp_path,
        {"type": "click", "selectors": [["aria/Receipt: No file chosen"], ["#receipt"]]},
        {"type": "change", "value": "C:\\fakepath\\taxi.txt", "selectors": [["aria/Receipt: taxi.txt"], ["#receipt"]]},
    ).events
    assert (attach.kind, attach.files) == (Kind.ATTACH, ("taxi.txt",))
    assert click.target == attach.target
    assert (attach.target.title, attach.target.subrole) == ("Receipt", FILE_INPUT)


def test_steps_keep_their_tab_and_frame(tmp_path):
    click = {"type": "click", "selectors": ["a"]}
    events = chrome(
        tmp_path,
        {"type": "navigate", "url": "https://a.example/"},
        click | {"frame": [0, 1], "assertedEvents": [{"url": "https://frame.example/"}]},
        click | {"target": "https://b.example/", "assertedEvents": [{"url": "https://b.example/2"}]},
        click | {"target": "https://b.example/2"},
        click | {"target": "main"},
    ).events
    assert [(event.url[8:], event.pane) for event in events[1:]] == [
        ("a.example/", Pane(frame=(0, 1))),
        ("b.example/", Pane(tab=1)),
        ("b.example/2", Pane(tab=1)),
        ("a.example/", None),
    ]


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ({}, (Expectation.VISIBLE, "")),
        ({"visible": False}, (Expectation.ABSENT, "")),
        ({"operator": "==", "count": 0}, (Expectation.ABSENT, "")),
        ({"properties": {"checked": False}}, (Expectation.UNCHECKED, "")),
        ({"properties": {"value": 5}}, (Expectation.VALUE, "5")),
        ({"properties": {"innerText": "Saved"}}, (Expectation.TEXT, "Saved")),
    ],
)
def test_a_wait_is_an_assertion(tmp_path, condition, expected):
    (event,) = chrome(tmp_path, {"type": "waitForElement", "selectors": ["#ok"]} | condition).events
    assert (event.expectation, event.text) == expected


def test_the_page_that_the_last_step_reached_is_kept(tmp_path):
    save = {"type": "click", "selectors": ["a"], "assertedEvents": [{"url": "https://a.example/", "title": "Error"}]}
    events = chrome(tmp_path, {"type": "hover", "selectors": ["nav"]}, save).events
    assert [(event.kind, event.window) for event in events] == [
        (Kind.HOVER, ""),
        (Kind.CLICK, ""),
        (Kind.WINDOW, "Error"),
    ]


@pytest.mark.parametrize("step", [{"type": "input", "cssSelector": "#a"}, {"type": "click"}])
def test_a_step_that_chrome_would_not_write_is_refused(tmp_path, step):
    with pytest.raises(InputError, match=r"flow\.json: step 2 has"):
        chrome(tmp_path, {"type": "setViewport"}, step)
