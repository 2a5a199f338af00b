import pytest

from tests.support import click, copied, page, ran, typed, window

BILL = page("New bill – Ledger", "https://ledger.example/bills/new")


@pytest.mark.parametrize(
    ("stray", "reason"),
    [
        (window("Skill Recorder", "Skill Recorder"), "recorder window"),
        (window("Claude", "Claude"), "the agent's own chat window"),
        (window("SecurityAgent"), "permission dialog"),
        (window("Ledger Helper", "“Ledger” would like to access your photos"), "permission dialog"),
        (window("FrameRate Overlay"), "system overlay"),
    ],
)
def test_foreign_windows_are_dropped_with_a_reason(described, stray, reason):
    result = described(BILL, typed("Vendor", "Acme"), stray, click("Allow"), BILL, click("Save"))
    assert result.dropped[reason] == [3, 4]
    assert "Allow" not in result.text


def test_telling_the_agent_done_is_not_a_step(described):
    result = described(BILL, typed("Vendor", "Acme"), click("Save"), window("Codex"), typed("Ask", "done"))
    assert "done" not in result.text


def test_an_assistant_that_was_copied_from_is_part_of_the_task(described):
    result = described(window("ChatGPT", "Draft"), copied("Dear team, the launch moves"), window("Pages", "Memo"))
    assert "ChatGPT" in result.text


def test_a_flicker_of_focus_is_dropped(described):
    flicker, back = window("Slack", "general", time=5), page(BILL.window, BILL.url, time=5.4)
    result = described(BILL, typed("Vendor", "Acme"), flicker, back, click("Save"))
    assert result.dropped["focus flicker"] == [3]


def test_redirects_and_tracking_parameters_are_left_out(described):
    result = described(
        page("", "https://go.example/out?to=shop", time=0),
        page("Prices – Shop", "https://shop.example/prices?utm_source=mail&gclid=1", time=0.5),
        copied("$20 / month"),
        window("Numbers", "Budget"),
    )
    assert result.dropped["redirect"] == [1]
    assert not any(noise in result.text for noise in ("go.example", "utm_", "gclid"))


def test_a_detour_is_dropped_but_a_lookup_that_feeds_a_step_is_kept(described):
    result = described(
        BILL,
        page("Lasagne for six – Cookbook", "https://cookbook.example/lasagne"),
        page("Cost centre CC-410 – Handbook", "https://wiki.example/centres"),
        BILL,
        typed("Cost centre", "CC-410"),
        click("Save"),
    )
    assert result.dropped["off-task detour"] == [2]
    assert "Handbook" in result.text


def test_a_title_that_only_gains_an_edited_mark_is_the_same_window(described):
    result = described(
        page("Rates – Bank", "https://bank.example/rates"),
        copied("EUR 1.0841"),
        window("Numbers", "Rates 2026"),
        window("Numbers", "Rates 2026 — Edited"),
    )
    assert result.titles[-1] == "Pasted “EUR 1.0841” into “Rates 2026” in Numbers"


def test_commands_in_the_recorders_own_terminal_count(described):
    result = described(window("Skill Recorder", "Skill Recorder"), ran("make deploy"))
    assert result.steps[0].apps == ["Terminal"]


def test_a_page_with_no_title_that_was_stayed_at_is_no_redirect(described):
    result = described(page("", "https://ledger.example/start", time=0), page("", BILL.url, time=3), click("Save"))
    assert "redirect" not in result.dropped
