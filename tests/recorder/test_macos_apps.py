"""How real Mac apps differ from a plain web page, as their bug trackers and sources describe it."""

from datetime import datetime
from types import SimpleNamespace

import pytest

from recreplay_core.recorder import platforms
from recreplay_core.recorder.tree import Shape
from recreplay_core.recording import Kind
from tests.recorder import on_a_mac
from tests.recorder.fake_macos import Endless, Node, Url
from tests.recorder.on_a_mac import KEY

mac, person = on_a_mac.mac, on_a_mac.person
RANGE = 4


@pytest.mark.parametrize(
    ("app", "opens", "document"),
    [
        ("TextEdit", [], "file:///Users/dana/notes.txt"),
        ("Microsoft Excel", ["ms-excel"], "https://corp.sharepoint.example/budget.xlsx"),
        ("Terminal", ["ssh"], "file:///Users/dana/"),
        ("iTerm2", ["ssh", "https"], "file:///Users/dana/"),
    ],
)
def test_a_document_is_no_web_page(person, app, opens, document):
    window = person.switch_to(app, opens=opens)
    window.attributes["AXDocument"] = document
    person.click_on(Node("AXTextArea", window, Value=""))
    person.finish()
    assert (person.events[-1].app, person.events[-1].url) == (app, "")


@pytest.mark.parametrize(
    ("opens", "address", "is_kept"),
    [
        (["vscode"], "vscode-file://vscode-app/workbench.html", False),
        ([], "file:///Applications/Notes.app/index.html", False),
        ([], "https://mail.example/inbox", True),
        (["https"], "file:///tmp/self-test.html", True),
        (["https"], "chrome://password-manager/passwords", True),
    ],
)
def test_only_a_browser_or_a_site_has_an_address(person, opens, address, is_kept):
    page = Node("AXWebArea", person.switch_to("Other", opens=opens), URL=Url(address))
    person.focus_on(Node("AXButton", page, Title="Run"))
    assert person.screen.focus().window.url == (address if is_kept else "")


def test_return_in_spotlight_is_not_a_submit_in_the_browser(mac, person):
    person.click_on(Node("AXTextField", person.frame, Title="Order", Value="PO-42"))
    mac.key_app = mac.launch("Spotlight", policy=1)
    search = Node("AXTextField", Node("AXWindow", mac.key_app), Title="Spotlight Search", Value="")
    mac.key_app.attributes["AXFocusedUIElement"] = search
    person.wait()
    person.enter(search, "calc")
    person.post(KEY, text="\r", code=36)
    person.finish()
    submit = next(event for event in person.events if event.kind == Kind.SUBMIT)
    assert (submit.app, submit.url, submit.target.title) == ("Spotlight", "", "Spotlight Search")


def test_a_page_drawn_by_a_helper_process_is_still_the_browsers(mac, person):
    helper = mac.launch("Safari Web Content", policy=2)
    person.click_on(Node("AXButton", person.frame, pid=helper.pid, Title="Save"))
    assert person.finish() == ["click Button “Save”"]
    assert (person.events[-1].app, person.events[-1].url) == ("Google Chrome", "https://shop.example/orders")


def test_chromium_is_woken_before_the_first_click(mac, person):
    assert mac.asleep == {person.container: []}


def test_a_browser_that_starts_later_is_woken_when_it_gets_the_focus(mac, person):
    container = Node("AXScrollArea", Node("AXGroup", window := person.switch_to("Edge", opens=["https"])))
    mac.put_to_sleep(person.app, container)
    person.focus_on(Node("AXTextField", Node("AXToolbar", window), Value=""))
    person.wait(0.1)
    assert not mac.asleep[container]


@pytest.mark.parametrize(("title", "seconds"), [("New Tab", 0.1), ("Orders", 1.2)])
def test_a_new_tab_does_not_keep_the_old_tabs_address(person, title, seconds):
    person.click_on(Node("AXButton", person.frame, Title="Save"))
    person.focus_on(Node("AXTextField", Node("AXToolbar", person.window), Title="Address", Value=""))
    assert person.screen.focus().window.url == "https://shop.example/orders"
    person.mac.hits = []
    person.container.attributes["AXChildren"].clear()
    Node("AXWebArea", person.container, URL=Url("chrome://new-tab-page/"))
    person.window.attributes["AXTitle"] = title
    person.wait(seconds)
    assert person.screen.focus().window.url == "chrome://new-tab-page/"


@pytest.mark.parametrize("was_on", [False, True])
def test_electron_is_left_as_it_was_found(person, was_on):
    window = person.switch_to("Code", is_electron=True)
    person.app.attributes["AXManualAccessibility"] = was_on
    person.focus_on(Node("AXTextArea", window, Title="Editor", Value=""))
    assert person.screen.focus().element.title == "Editor"
    assert person.app.attributes["AXManualAccessibility"]
    person.screen.detach()
    person.screen.focus()
    assert person.app.attributes["AXManualAccessibility"] == was_on


def test_other_programs_windows_above_are_known_so_that_frames_leave_them_out(mac, person):
    mac.show(mac.launch("Mail"), (-800, 100, 300, 300))
    mac.show(person.app, (-900, 25, 800, 600))
    mac.show(mac.launch("1Password"), (-700, 100, 400, 200))
    mac.show(mac.launch("Unseen"), (-700, 400, 50, 50), alpha=0.0)
    mac.show(mac.launch("Dock"), (-1440, 0, 1440, 900), layer=20)
    mac.show(person.app, (-850, 50, 100, 200))
    assert platforms.covering(person.screen.focus().window) == [(-700, 100, 400, 200)]
    mac.show(mac.launch("Messages"), (-1440, 0, 1440, 900), layer=3)
    assert (-1440, 0, 1440, 900) in platforms.covering(person.screen.focus().window)


@pytest.mark.parametrize(
    ("bundle", "said", "address"),
    [
        ("com.apple.iWork.Numbers", {"RowIndexRange": (RANGE, (1, 1)), "ColumnIndexRange": (RANGE, (27, 1))}, "AB2"),
        ("com.microsoft.Excel", {"Description": "B7", "RowIndexRange": (RANGE, (1, 1))}, "B7"),
        ("com.microsoft.Excel", {"Description": "Q1 total"}, ""),
    ],
)
def test_a_sheet_gives_its_active_cell_and_is_never_listed(person, bundle, said, address):
    table = Node("AXTable", person.switch_to("Sheets", bundle=bundle))
    cell = Node("AXCell", Node("AXRow", table), Value="Q1 total", **said)
    table.attributes |= {"AXChildren": Endless(), "AXRows": Endless(), "AXSelectedCells": [cell]}
    person.focus_on(table)
    element = person.screen.focus().element
    assert (element.role, element.cell, element.value) == ("AXCell", address, "Q1 total")
    assert person.screen.tree.children(table) == []
    table.attributes["AXSelectedCells"] = Endless()
    assert person.screen.focus().element.role == "AXTable"


def test_an_app_that_answers_each_call_just_in_time_ends_the_question(mac, person):
    node = person.frame
    for _ in range(70):
        node = Node("AXGroup", node)
    person.focus_on(node)
    mac.seconds_a_call, began = 0.39, mac.now
    with pytest.raises(TimeoutError):
        person.screen.focus()
    assert mac.now - began < 2


@pytest.mark.parametrize(
    ("role", "said", "value"),
    [
        ("AXIncrementor", {"Value": 1234567.25}, "1234567.25"),
        ("AXButton", {"Subrole": "AXFileUploadButton", "Value": "scan 1.pdf"}, "scan 1.pdf"),
        ("AXButton", {"Subrole": "AXFileUploadButton", "Value": "No file chosen"}, ""),
        ("AXTextArea", {"Value": "long", "NumberOfCharacters": 10**7}, None),
        ("AXTextField", {"Value": "sesame", "Subrole": "AXSecureTextField"}, None),
    ],
)
def test_values(person, role, said, value):
    node = Node(role, person.frame, **said)
    assert (person.screen.tree.element(node).value, person.screen.tree.shape(node)) == (value, Shape.FIELD)
    assert "sesame" not in person.screen.tree.text(node)


def test_a_native_date_is_read_in_local_time(person):
    noon = SimpleNamespace(timeIntervalSince1970=datetime(2026, 3, 4, 12).timestamp)
    assert person.screen.value(Node("AXDateField", person.window, Value=noon)) == "2026-03-04 12:00"


def test_a_control_has_its_row_and_its_dialog(person):
    row = Node("AXRow", Node("AXTable", person.frame))
    Node("AXStaticText", Node("AXCell", row), Value="Dana Reyes")
    person.click_on(Node("AXLink", Node("AXCell", row), Title="Delete"))
    Node("AXStaticText", sheet := Node("AXSheet", person.window), Value="Delete this person?")
    person.click_on(Node("AXButton", sheet, Title="OK"))
    person.finish()
    first, second = (event.target for event in person.events if event.kind == Kind.CLICK)
    assert first.row == "Dana Reyes\tDelete" and second.dialog.startswith("Delete this person?")


def test_a_picked_date_a_file_the_form_and_the_apps_answer_are_recorded(person):
    form = Node("AXGroup", person.frame, Subrole="AXLandmarkForm")
    due = Node("AXTextField", form, Title="Due", Value="")
    scan = Node("AXButton", form, Subrole="AXFileUploadButton", Title="Scan: None", Value="None")
    day, save = Node("AXButton", form, Title="4"), Node("AXButton", form, Title="Save")
    person.click_on(due)
    person.wait(2)
    for control, changed, now in (
        (day, due, {"AXValue": "2026-03-04"}),
        (scan, scan, {"AXTitle": "Scan: bill.pdf", "AXValue": "bill.pdf"}),
    ):
        person.click_on(control)
        changed.attributes |= now
        person.wait(3)
    person.click_on(save)
    Node("AXStaticText", Node("AXGroup", form, DOMClassList=["note", "errorlist"]), Value="Too late.")
    person.wait(3)
    person.finish()
    last = {event.kind: event for event in person.events}
    assert (last[Kind.FIELD].target.value, last[Kind.ATTACH].files) == ("2026-03-04", ("bill.pdf",))
    assert [(each.title, each.value) for each in last[Kind.CLICK].form] == [("Due", "2026-03-04"), ("Scan", "bill.pdf")]
    assert (last[Kind.MESSAGE].text, last[Kind.MESSAGE].tone) == ("Too late.", "error")


def test_an_app_with_a_malformed_description_does_not_stop_a_recording(mac):
    mac.front = mac.launch("Odd", opens=7)
    platforms.open_backend().attach(print)
    assert mac.is_on
