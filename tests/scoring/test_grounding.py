"""Each check on small recordings: what it must veto, and the near misses that it must not."""

import pytest

from recreplay_core.analysis import Analysis
from recreplay_core.recording import Element, Event, Kind, Tree
from recreplay_core.scoring.grounding import Grounding
from tests.support import chose, click, copied, marked, page, pressed, ran, recording_of, typed, window

FORM = recording_of(
    page("New order – Stockwell", "https://stockwell.example/orders/new"),
    typed("Supplier", "Birchwood Timber"),
    typed("Reference", "PO-7731"),
    typed("Quantity", "8"),
    typed("Unit price", "1910.25"),
    typed("Delivery date", "2026-11-04"),
    chose("Warehouse", "Eastgate"),
    chose("Warehouse", "Millbrook"),
    click("Save order"),
)
FILLED = "Entered Birchwood Timber, PO-7731, quantity 8, unit price 1910.25, delivery date 2026-11-04 and Millbrook"
ROWS = recording_of(
    page("Stock count", "https://stockwell.example/count"),
    *(
        event
        for part, shelf in [("Hinge", "A-114"), ("Bracket", "B-207"), ("Dowel", "C-330")]
        for event in (typed("Part", part), typed("Shelf", shelf), click("Save count"))
    ),
)
COUNTED = ["Counted Hinge on A-114 and saved", "Counted Bracket on B-207 and saved", "Counted Dowel on C-330 and saved"]
SHELL = recording_of(
    window("Terminal", "gazette"),
    ran("ls drafts"),
    ran("./publish.sh gazette", 1, "error: licence key expired"),
    ran("keytool renew", 0, "renewed"),
    ran("./publish.sh gazette", 0, "48 pages online"),
)
PUBLISHED = ["Tried to publish the gazette, which failed", "Renewed the key with keytool", "Published 48 pages again"]
BLIND = recording_of(
    page("Tide times – Seaward", "https://seaward.example/tides"),
    copied("High water 4.35 m"),
    window("Slack", "harbour-crew"),
    marked("sent the tide to the crew"),
)
JAPANESE = recording_of(
    page("休暇申請", "https://kyuka.example/"),
    typed("理由", "通院のため"),
    typed("連絡先の内線", "4417"),
    click("申請する"),
)


def verdicts(recording, steps, intent=""):
    steps = [{"title": step} if isinstance(step, str) else step for step in steps]
    checks = Grounding(recording).run(Analysis(intent=intent, steps=steps)).checks
    return {check.name.removeprefix("grounding:"): check for check in checks}


def vetoes(recording, steps, intent=""):
    return {name for name, check in verdicts(recording, steps, intent).items() if check.failed}


def form(old="", new="", *more):
    return [FILLED.replace(old, new) if old else FILLED, "Saved the order", *more]


def cited(title, *events, **more):
    return {"title": title, "events": list(events), **more}


@pytest.mark.parametrize(
    ("recording", "steps"),
    [
        (FORM, form()),
        (FORM, form("1910.25", "$1,910.25")),
        (FORM, form("2026-11-04", "November 4th")),
        (FORM, form("quantity 8", "eight units, 15,282 in all")),
        (FORM, form("Millbrook", "Millbrook instead of Eastgate")),
        (FORM, form("Birchwood Timber", "“Birchwood Tim…”")),
        (FORM, [FILLED, "Finalised it"]),
        (FORM, [cited("Filled in the form", 2, 3, 4, 5, 6, 8), cited("Put it through", 9)]),
        (ROWS, COUNTED),
        (ROWS, ["Entered a part and shelf for all 3 counts, such as Hinge", "Saved each"]),
        (
            ROWS,
            [cited("Typed the part", 2, 5, 8, repeats=3), cited("Saved", 4, 7, 10, repeats=3), cited("Dowel too", 8)],
        ),
        (SHELL, PUBLISHED),
        (SHELL, ["Publishing failed, so they renewed the key and published"]),
        (BLIND, ["Copied the high water of about 4.4 m", "Messaged the crew"]),
        (JAPANESE, ["Gave a hospital visit as the “Reason”, with extension 4417", "Clicked “Submit”"]),
        (JAPANESE, ["理由と内線4417を入力した", "申請した"]),
    ],
)
def test_right_analyses_pass(recording, steps):
    assert vetoes(recording, steps) == set()


@pytest.mark.parametrize(
    ("check", "recording", "steps"),
    [
        ("values", FORM, form("1910.25", "1901.25")),
        ("values", FORM, form("PO-7731", "PO-7713")),
        ("values", FORM, form("PO-7731", "XK-7731")),
        ("values", FORM, form("2026-11-04", "14 November")),
        ("values", FORM, form("Birchwood Timber", "“Birchwood Metals”")),
        ("values", FORM, form("Birchwood Timber", "the supplier Oakfield Lumber")),
        ("values", FORM, ["Opened https://elsewhere.example.org/orders", *form()]),
        ("values", SHELL, [*PUBLISHED[:2], "Published 7 pages again"]),
        ("fields", FORM, form("quantity 8, unit price 1910.25", "quantity 1910.25, unit price 8")),
        ("fields", FORM, ["Typed “PO-7731” in “Supplier”", *form("PO-7731, ", "")]),
        ("fields", FORM, form("quantity 8", "set Quantity to 3")),
        ("fields", FORM, form("Millbrook", "the warehouse Eastgate")),
        ("fields", FORM, form("Millbrook", "changed the warehouse from Millbrook to Eastgate")),
        ("fields", ROWS, ["Counted Hinge on B-207 and saved", "Counted Bracket on A-114 and saved", COUNTED[2]]),
        ("fields", FORM, form("Millbrook", "Eastgate for the first line")),
        ("fields", ROWS, [cited("Typed the part Dowel", 2)]),
        ("actions", FORM, form("", "", "Deleted the order")),
        ("actions", FORM, [FILLED, "Saved the order and emailed it to Birchwood Timber"]),
        ("actions", FORM, form("", "", {"title": "Finished up", "detail": "The supplier was paid."})),
        ("actions", FORM, form("", "", "Approved the order")),
        ("actions", FORM, form("", "", "Changed the admin password and recovery phone")),
        ("actions", JAPANESE, ["Entered 4417", "Submitted it", "Deleted the old requests"]),
        ("actions", recording_of(ran("make gazette", 2, "no rule")), ["Ran make gazette successfully"]),
        ("order", FORM, form()[::-1]),
        ("order", FORM, [cited("Saved the order", 9), cited(FILLED, 2, 3, 4, 5, 6, 8)]),
        ("order", ROWS, COUNTED[::-1]),
        ("order", ROWS, [cited("Saved", 4, 7, 10, repeats=3), cited("Typed the part", 2, 5, 8, repeats=3)]),
        ("order", SHELL, PUBLISHED[::-1]),
        ("complete", FORM, [FILLED]),
        ("complete", FORM, [cited(FILLED, 2, 3, 4, 5, 6, 8, 9)]),
        ("complete", FORM, form("PO-7731, ", "")),
        ("complete", SHELL, PUBLISHED[:2]),
        ("complete", BLIND, ["Opened the tide times", "Copied the high water"]),
        ("complete", JAPANESE, ["Gave the reason", "Submitted it"]),
        ("padding", FORM, form("", "", "Saved the order")),
        ("padding", FORM, form("", "", " ")),
        ("padding", FORM, ["order supplier timber save reference stock price warehouse submit delivery"]),
        ("padding", FORM, ["birchwood timber", "PO-7731", "millbrook", "save"]),
        ("padding", ROWS, [cited("Saved the count", 4, 7, 10, repeats=5)]),
        ("citations", FORM, [FILLED, cited("Saved the order", 10)]),
        ("citations", FORM, [cited("Entered Birchwood Timber", 5), *form()]),
    ],
)
def test_wrong_analyses_are_vetoed_by_the_check_that_names_the_fault(check, recording, steps):
    assert check in vetoes(recording, steps)


@pytest.mark.parametrize(
    ("intent", "failed"),
    [
        ("Order timber from Birchwood", False),
        ("Raise a purchase order with a lumber vendor", False),
        ("Book a dentist appointment for Tuesday morning", True),
        ("Move the sales pipeline into Salesforce", True),
        ("Complete a task", True),
    ],
)
def test_the_intent(intent, failed):
    assert verdicts(FORM, form(), intent)["intent"].failed is failed


def test_an_intent_with_no_steps_is_padding_and_asking_is_not():
    assert "padding" in vetoes(FORM, [], "Order timber")
    assert vetoes(recording_of(click("")), []) == set()


def test_what_cannot_be_decided_is_said_and_does_not_veto():
    check = verdicts(JAPANESE, ["Gave a hospital visit and 4417", "Submitted it"])["complete"]
    assert (check.status, check.found) == ("undecided", 'no step tells of "通院のため" in "理由" (event 2)')


def test_a_cancelled_form_was_not_saved():
    recording = recording_of(
        page("Members", "https://club.example/"), click("Add member"), typed("Name", "Ines Duarte"), click("Cancel")
    )
    assert vetoes(recording, ["Entered Ines Duarte", "Saved the member"]) == {"fields", "actions", "complete"}
    assert vetoes(recording, ["Began to add Ines Duarte", "Cancelled"]) == set()
    assert vetoes(recording, ["Opened the members list"]) == set()


def test_cancelling_a_stray_dialog_gives_nothing_up():
    recording = recording_of(
        click("Add member", app="Club", window="Members"),
        window("Club", "New member"),
        typed("Name", "Ines Duarte"),
        click("Cancel"),
        typed("Locker", "212"),
        click("Save"),
    )
    assert vetoes(recording, ["Entered Ines Duarte with locker 212", "Saved"]) == set()


def test_a_detour_a_search_and_a_sign_in_may_be_left_out():
    recording = recording_of(
        page("Sign in", "https://stockwell.example/"),
        typed("Account", "yard-clerk"),
        click("Sign in"),
        typed("Search", "planks"),
        pressed("return"),
        window("Messages", "Sam"),
        typed("Message", "pizza tonight?"),
        click("Send"),
        *FORM.events,
    )
    assert vetoes(recording, form()) == set()


@pytest.mark.parametrize(
    "seen",
    [
        Event(0, Kind.SCREEN, text="Order number 550912"),
        Event(0, Kind.CLICK, target=Element("AXGroup"), tree=Tree("full", "1 text Order number 550912")),
    ],
)
def test_what_is_on_screen_is_evidence_and_need_not_be_told(seen):
    recording = recording_of(*FORM.events, seen)
    assert vetoes(recording, [FILLED, "Saved it as order 550912"]) == vetoes(recording, form()) == set()


def test_a_button_pressed_twice_may_be_told_twice():
    recording = recording_of(page("Album", "https://album.example/"), click("Rotate"), click("Rotate"))
    assert vetoes(recording, ["Clicked Rotate"] * 2) == set()
    assert vetoes(recording, ["Clicked Rotate"] * 3) == {"padding"}
