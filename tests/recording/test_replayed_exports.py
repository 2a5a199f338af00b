"""Exports are described, built into skills and replayed with new values. The app's own data is the judge."""

import json
from contextlib import closing
from inspect import signature

from playwright.sync_api import sync_playwright

from evals.testbed.apps.base import changes_between
from evals.testbed.apps.web import Django
from tests.recording.test_selenium import command, project
from tests.skills.replay.pages import PATIENT, Reply, Site
from tests.support import program

CHROMIUM = ("chromium", "chromium-browser", "google-chrome")
POLL_MS, MOST_POLLS = 100, 600
ORDER_FORM = """
<form method=post action=/save>
  <input id=item name=item> <textarea name=note></textarea>
  <select id=depot name=depot><option>North<option>South<option>Bora Bora</select>
  <button class=primary>Save order</button>
</form>
"""


async def _show_recorder(channel, options):
    await channel.showRecorder(**dict.fromkeys(signature(channel.showRecorder).parameters) | options)


def generate_adding_a_vendor(url, script):
    """Gives the page real input while Playwright's own recorder writes the script."""

    def written(text):
        for _ in range(MOST_POLLS):
            if script.exists() and text in script.read_text(encoding="utf-8"):
                return
            page.wait_for_timeout(POLL_MS)
        raise AssertionError(f"codegen never wrote {text}:\n{script.read_text(encoding='utf-8')}")

    with sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=program(*CHROMIUM)).new_context()
        context.set_default_timeout(POLL_MS * MOST_POLLS)
        # What `playwright codegen` calls. That command leaves no way to give its browser input.
        options = {"language": "playwright-test", "mode": "recording", "outputFile": str(script), "timeout": 0}
        context._sync(_show_recorder(context._impl_obj._channel, options))
        page = context.new_page()
        page.goto(f"{url}/admin/office/vendor/add/")
        page.wait_for_selector("x-pw-glass", state="attached")
        for field, value in (("#id_name", "Birch Paper"), ("#id_city", "Derby")):
            page.click(field)
            page.keyboard.insert_text(value)
            written(value)
        page.click("[name=priority][value=High]")
        written("'High'")
        page.click("#id_approved")
        written("'Approved'")
        page.click("[name=_save]")
        written("'Save'")
        page.wait_for_selector(".success")


def test_a_flow_that_playwright_generated_on_djangos_admin(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("PWTEST_CLI_HEADLESS", "1")
    script = tmp_path / "vendor.spec.ts"
    with closing(Django(tmp_path / "django")) as app:
        generate_adding_a_vendor(app.url, script)
        intent = json.loads(cli("describe", script, "--json").out)["intent"]
        assert intent.startswith("Add “Birch Paper”")
        built = cli("skill", "build", script, "--out", tmp_path / "skills")

        before = app.data()
        values = ("name=Alder & Sons", "city=Ely", "option=Medium", "approved=false")
        done = cli("replay", tmp_path / "skills", "--yes", *PATIENT, *(f"--input={each}" for each in values))
        assert (done.code, changes_between(before, app.data())) == (
            0,
            {"vendor Alder & Sons": {"city": "Ely", "priority": "Medium", "approved": "0"}},
        ), built.out + done.out + done.err


def test_a_selenium_projects_locators_and_assertions(cli, tmp_path):
    program(*CHROMIUM)
    with Site() as site:
        site.pages = {"/": "<a href=/new>New order</a>", "/new": ORDER_FORM}
        order = [
            command("open", f"{site.url}/"),
            command("click", "linkText=New order"),
            command("type", "id=item", "Ink", "name=item", "xpath=//input"),
            command("type", "name=note", "By noon", "xpath=//textarea"),
            command("select", "id=depot", "label=South"),
            command("click", "css=.primary", "", "xpath=//button[contains(.,'Save order')]"),
            command("assertText", "xpath=//div[@id='result']", "Thank you\\nWe have it"),
        ]
        cli("skill", "build", project(tmp_path, order=order), "--out", tmp_path / "skills")
        replay = ["replay", tmp_path / "skills", "--yes", "-i", "item=Tape", "-i", "note=Soon", "-i", "depot=Bora Bora"]

        site.answer = lambda _: Reply("<div id=result>Thank you<br>We have it</div>")
        done = cli(*replay, *PATIENT)
        assert (done.code, site.posts) == (0, ["item=Tape&note=Soon&depot=Bora+Bora"]), done.out + done.err

        site.answer = lambda _: Reply("<div id=result>Come back later</div>")
        stopped = cli(*replay, "--timeout", 8)
        assert (stopped.code, len(site.posts)) == (1, 2), stopped.out + stopped.err
