"""Scripts in the shapes that Playwright's own generators write."""

from textwrap import indent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recreplay_core.errors import InputError
from recreplay_core.recording import read_recording
from recreplay_core.recording.readers import recordings_in
from recreplay_core.recording.selectors import LocatorCall, Pattern, locator_calls, split_selector
from tests.recording.samples import story

JAVASCRIPT = r"""
await page.goto('https://shop.example/');
await page.getByLabel('Vendor').click();
await page.getByLabel('Vendor').fill('O\'Hare \u00e9');
await page.getByLabel('Vendor').press('ControlOrMeta+a');
await page.getByRole('row', { name: 'Tom Okoro' }).getByRole('checkbox').uncheck();
await page.locator('#depot').selectOption('20');
await page.getByLabel('Scan').setInputFiles(['a.pdf', 'b.pdf']);
page.once('dialog', dialog => {
  console.log(`Dialog message: ${dialog.message()}`);
  dialog.dismiss().catch(() => {});
});
await page.locator('div').filter({ hasText: /^Delete\?$/ }).first().click({ button: 'right' });
const page1Promise = page.waitForEvent('popup');
await page.getByRole('link', { name: 'Terms' }).dblclick();
const page1 = await page1Promise;
await page1.locator('iframe[name="a"]').contentFrame().getByPlaceholder('Code').press('Enter');
await expect(page.getByRole('alert')).toContainText('Saved');
await expect(page.getByLabel('Urgent')).not.toBeChecked();
"""
PYTHON = r"""
page.goto("https://shop.example/")
page.get_by_label("Vendor").click()
page.get_by_label("Vendor").fill("O'Hare é")
page.get_by_label("Vendor").press("ControlOrMeta+a")
page.get_by_role("row", name="Tom Okoro").get_by_role("checkbox").uncheck()
page.locator("#depot").select_option("20")
page.get_by_label("Scan").set_input_files(["a.pdf", "b.pdf"])
page.once("dialog", lambda dialog: dialog.dismiss())
page.locator("div").filter(has_text=re.compile(r"^Delete\?$")).first.click(button="right")
with page.expect_popup() as page1_info:
    page.get_by_role("link", name="Terms").dblclick()
page1 = page1_info.value
page1.locator("iframe[name=\"a\"]").content_frame.get_by_placeholder("Code").press("Enter")
expect(page.get_by_role("alert")).to_contain_text("Saved")
expect(page.get_by_label("Urgent")).not_to_be_checked()
"""
TEST = "import { test, expect } from '@playwright/test';\n\ntest('test', async ({ page }) => {%s});\n"
PYTEST = "import re\nfrom playwright.sync_api import Page, expect\n\ndef test_example(page: Page) -> None:%s"
SCRIPTS = {
    "flow.spec.ts": TEST % JAVASCRIPT,
    "flow.js": f"""const {{ chromium, devices }} = require('playwright');
(async () => {{
  const browser = await chromium.launch({{ headless: false }});
  const context = await browser.newContext({{ ...devices['iPhone 11'] }});
  const page = await context.newPage();
  {JAVASCRIPT.replace("await expect", "// await expect")}
  await page.close();
  // ---------------------
  await context.close();
  await browser.close();
}})();""",
    "test_flow.py": PYTEST % indent(PYTHON, "    "),
    "flow.py": f"""import asyncio
from playwright.async_api import Playwright, async_playwright, expect
async def run(playwright: Playwright) -> None:
    browser = await playwright.chromium.launch(headless=False)
    context = await browser.new_context(**playwright.devices["iPhone 11"])
    page = await context.new_page()
{indent(PYTHON.replace("with ", "async with ").replace("= page1_", "= await page1_"), "    ")}
    await browser.close()
async def main() -> None:
    async with async_playwright() as playwright:
        await run(playwright)
asyncio.run(main())""",
}


def read(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return read_recording(folder / name)


@pytest.mark.parametrize("name", SCRIPTS)
def test_each_language_gives_the_same_events(tmp_path, name):
    recording = read(tmp_path, name, SCRIPTS[name])
    assert story(recording) == [
        "switch window",
        "click TextField “Vendor”",
        "type in TextField “Vendor” = “O'Hare é”",
        "press control+a in TextField “Vendor”",
        "click CheckBox in “Tom Okoro” = “0”",
        "select MenuItem “20” in PopUpButton",
        "attach “a.pdf”, “b.pdf” to Button “Scan”",
        "right-click “Delete?”",
        "answer dialog",
        "double-click Link “Terms”",
        "press return in TextField “Code”",
        "expect text “Saved”",
        "expect “Urgent” unchecked",
    ]
    assert recording.events == read(tmp_path, "other.ts", TEST % JAVASCRIPT).events
    assert "change it to accept()" in recording.warnings[0]


def test_a_locator_is_kept_whole_with_its_tab_and_frame(tmp_path):
    events = read(tmp_path, "a.ts", TEST % JAVASCRIPT).events

    def calls(selector):
        return locator_calls(split_selector(selector)[1][0])

    assert calls(events[7].target.selectors[0]) == [
        LocatorCall("locator", "div"),
        LocatorCall("filter", options={"has_text": Pattern(r"^Delete\?$")}),
        LocatorCall("nth", 0),
    ]
    assert events[10].pane.tab == 1
    assert calls(events[10].pane.frame_selectors[0]) == [LocatorCall("locator", 'iframe[name="a"]')]
    assert locator_calls('[{"method": "evaluate", "argument": "1"}]') == []


def test_what_older_versions_wrote(tmp_path):
    steps = """
    await page.fill('input[name="q"]', 'ink');
    await Promise.all([page.waitForNavigation(/*{ url: 'x' }*/), page.click('button:has-text("Find")')]);
    await expect(page).toHaveURL('https://shop.example/found');
    const [page1] = await Promise.all([page.waitForEvent('popup'), page.locator('text=Terms').click()]);
    await page1.frameLocator('#pay').locator('[placeholder="Name"]').fill('Ada');"""
    assert story(read(tmp_path, "a.js", TEST % steps)) == [
        "type in TextField = “ink”",
        "click Button “Find”",
        "expect url “https://shop.example/found”",
        "click “Terms”",
        "type in TextField “Name” = “Ada”",
    ]


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("a.ts", "for (const a of [1]) { await page.getByText('a').click(); }"),
        ("a.ts", "await page.getByLabel('Key').fill(process.env.KEY);"),
        ("a.ts", "await page.getByLabel('Key').fill(`a${b}`);"),
        ("a.ts", "const save = page.getByText('Save');"),
        ("a.ts", "await page.evaluate(() => document.forms[0].submit());"),
        ("a.ts", "await signIn(page);"),
        ("a.ts", "await page.getByText('a').click(;"),
        ("a.ts", "await page.getByRole('button', { name }).click();"),
        ("a.ts", "await page.getByText('a').click({ ...options });"),
        ("a.ts", "await page.getByText('Delete').click({ trial: true });"),
        ("a.ts", "await expect(page.getByLabel('Urgent')).toBeChecked({ checked: false });"),
        ("a.py", "    expect(page.get_by_text('Error')).to_be_visible(visible=False)"),
        ("a.py", "    page.get_by_text('a').click(button=which)"),
        ("a.py", "    if page: page.get_by_text('a').click()"),
        ("a.py", "    page.get_by_label('Key').fill(f'{key}')"),
        ("a.py", "    page.get_by_text(name).click()"),
        ("a.py", "    open('ran', 'w')"),
        ("a.py", "    page.click(("),
    ],
)
def test_code_that_codegen_would_not_write_is_refused_with_its_line(tmp_path, name, line):
    script = (PYTEST if name == "a.py" else TEST.replace("\n\n", "\n\n\n")) % f"\n{line}\n"
    with pytest.raises(InputError, match=rf"{name}:5: holds .*, which codegen does not write"):
        read(tmp_path, name, script)


def test_steps_in_main_are_not_passed_over(tmp_path):
    script = SCRIPTS["flow.py"].replace("await run(playwright)", "await page.get_by_text('Pay').click()")
    with pytest.raises(InputError, match="a step outside a test"):
        read(tmp_path, "a.py", script)


def test_no_break_spaces_are_named(tmp_path):
    with pytest.raises(InputError, match=r"a\.py:1: holds a no-break space.*Replace them"):
        read(tmp_path, "a.py", SCRIPTS["test_flow.py"].replace(" ", "\xa0"))


def test_a_click_before_another_control_is_not_taken_for_a_later_field(tmp_path):
    steps = "await page.locator('#a').click(); await page.locator('#b').click(); await page.locator('#a').fill('x');"
    assert read(tmp_path, "a.ts", TEST % steps).events[0].target.role == ""


def test_each_test_of_a_file_is_a_recording(tmp_path):
    second = "test('Sign in/out', async ({ page }) => { await page.getByText('Out').click(); });"
    with pytest.raises(InputError, match=r"holds 2 tests\. Name one"):
        read(tmp_path, "a.ts", TEST % JAVASCRIPT + second)
    _, last = recordings_in(tmp_path / "a.ts")
    assert (read_recording(last).hint, story(read_recording(last))) == ("Sign in-out", ["click “Out”"])


@given(st.sampled_from(sorted(SCRIPTS)), st.integers(0, 1200), st.integers(1, 40))
def test_a_damaged_script_is_read_or_refused_and_never_crashes(tmp_path_factory, name, start, length):
    try:
        events = read(
            tmp_path_factory.mktemp("cut"), name, SCRIPTS[name][:start] + SCRIPTS[name][start + length :]
        ).events
    except InputError as error:
        assert name in str(error)
    else:
        assert [event.number for event in events] == list(range(1, len(events) + 1))
