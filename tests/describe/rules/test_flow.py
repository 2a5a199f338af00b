from recreplay_core.recording import Element, Event, Kind
from tests.support import click, copied, marked, page, pressed, ran, said, typed, window

MAIL = window("Mail", "Enquiry from Corvid Labs")
TERMINAL = window("Terminal", "shop — zsh")


def test_a_copy_and_a_switch_is_a_paste(described):
    result = described(MAIL, copied("PO-4471"), window("Microsoft Excel", "Orders.xlsx"))
    assert result.titles[-1] == "Pasted “PO-4471” into “Orders.xlsx” in Microsoft Excel"
    assert result.intent.startswith("Copy “PO-4471” from “Enquiry from Corvid Labs” in Mail into the spreadsheet")


def test_the_paste_skips_windows_that_take_no_text(described):
    result = described(
        MAIL,
        copied("Corvid Labs"),
        window("Preview", "corvid-brochure.pdf"),
        page("Corvid Labs – Directory", "https://directory.example/corvid"),
        page("New lead – Sales", "https://sales.example/leads/new"),
    )
    assert [title for title in result.titles if "Pasted" in title] == ["Pasted “Corvid Labs” into “New lead” on Sales"]


def test_no_paste_is_inferred_where_something_else_was_typed(described):
    form = page("New lead – Sales", "https://sales.example/leads/new")
    assert "Pasted" not in described(MAIL, copied("PO-4471"), form, typed("Name", "Ada"), click("Save")).text


def test_without_clipboard_events_the_selection_says_what_was_copied(described):
    highlight = Event(0, Kind.SELECTION, text="PO-4471", target=Element("AXStaticText"))
    result = described(MAIL, highlight, pressed("command+c"), window("Notes", "Orders"), pressed("command+v"))
    assert result.titles[-1] == "Pasted “PO-4471” into “Orders” in Notes"


def test_a_failed_command_is_told_from_its_retry(described):
    noise = "".join(f"step {number}\n" for number in range(50))
    result = described(
        TERMINAL,
        ran("make deploy", 2, f"{noise}error: no credentials\n{noise}"),
        ran("clear"),
        ran("cloud login"),
        ran("make deploy", 0, f"{noise}Deployed version 12"),
    )
    assert result.titles == ["Ran “make deploy”, which failed", "Ran “cloud login”", "Ran “make deploy”"]
    assert "This time it succeeded" in result.steps[2].detail
    assert "no credentials" in result.steps[0].detail
    assert "Deployed version 12" in result.steps[2].detail
    assert "step 3" not in result.text
    assert [step.effect for step in result.steps] == ["write", "write", "write"]
    assert result.intent == "Run “cloud login” and “make deploy”"


def test_a_goal_that_was_never_reached_is_only_tried(described):
    assert described(TERMINAL, ran("make deploy", 1)).intent == "Try to run “make deploy”"


def test_narration_leads_the_intent_and_a_reason_stays_with_its_step(described):
    result = described(
        said("Okay, so I'm going to close the March accounts."),
        page("Periods – Ledger", "https://ledger.example/periods"),
        typed("Cut-off", "31 March"),
        said("I use that cut-off because later rows belong to April."),
        click("Close period", time=30),
        said("That's it."),
    )
    assert result.intent == "Close the March accounts on Ledger"
    assert "because later rows" in result.steps[1].detail
    assert result.dropped["small talk"] == [6]


def test_a_closing_marker_becomes_the_intent(described):
    result = described(MAIL, copied("PO-4471"), window("Slack", "sales"), marked("Order number sent to sales"))
    assert result.intent.startswith("Send the order number to sales")


def screen(*rows):
    return Event(0, Kind.SCREEN, text="\n".join(rows))


def test_the_screen_tells_what_silent_events_do_not(described):
    result = described(
        page("New order – Shop", "https://shop.example/orders/new"),
        screen("New order", "Customer"),
        screen("New order", "Customer", "Alder Mills", "Birch Foods"),
        screen("New order", "Customer: Birch Foods"),
        page("Order 88 – Shop", "https://shop.example/orders/88"),
    )
    assert "“Birch Foods” for “Customer”" in result.text
    assert "Alder" not in result.text
    assert result.intent == "Fill in a form on “New order” in Shop, setting “Customer” to “Birch Foods”"


def test_rows_that_the_screen_came_to_show_are_no_loop(described):
    shown = screen("Report", "Alder paid", "Birch paid", "Cedar owes", "Elm owes")
    result = described(window("Ledger", "Report"), click("Refresh"), screen("Report"), shown)
    assert {step.repeats for step in result.steps} == {1}
