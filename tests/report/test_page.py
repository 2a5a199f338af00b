"""The HTML report, in a real browser."""

import io
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from recreplay_core.recording import Event, Kind
from recreplay_core.report.folder import write_reports
from tests.harness.project import RIGHT, RUBRIC, WRONG
from tests.report.samples import many, mixed_run, run_with_markup
from tests.support import program


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium", "chromium-browser", "google-chrome"))


@pytest.fixture
def open_report(browser):
    """Also checks that the page raises no error and asks for nothing but itself."""
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))

    def visit(folder="reports", anchor=""):
        page.goto(Path(folder, "index.html").resolve().as_uri() + anchor)
        return page

    yield visit
    page.close()
    assert faults == []


def test_a_step_lights_up_its_events_and_noise_is_greyed_with_its_reason(project, open_report):
    project.eval()
    page = open_report()
    page.get_by_role("button", name="Saved the bill").click()
    expect(page.locator(".event.lit")).to_contain_text(["click Button “Save”"])
    page.get_by_role("button", name="step 1").click()
    expect(page.locator(".step[aria-pressed=true]")).to_contain_text("Entered Acme")
    expect(page.locator(".event.lit")).to_have_count(1)
    expect(page.locator(".event.dropped")).to_contain_text("only a page load")
    colour = "row => getComputedStyle(row).color"
    assert page.locator(".event.dropped").evaluate(colour) != page.locator(".event.lit").evaluate(colour)


def test_it_opens_on_the_regression_and_can_show_every_other_status(tmp_path, open_report):
    write_reports(mixed_run(), tmp_path)
    page = open_report(tmp_path)
    expect(page.locator("h2")).to_have_text("Title of worse")
    expect(page.locator(".diff.bad")).to_have_text("- • Saved the bill")
    expect(page.locator(".check").first).to_contain_text("Found: not in 2 steps")
    for entry in page.locator(".entry").all():
        entry.click()
        expect(page.locator(".badge")).to_have_text(entry.get_attribute("data-status"))


def test_the_worst_trial_shows_first(project, open_report):
    project.scripted("trials = 2")
    project.answer([RIGHT, WRONG])
    project.eval()
    page = open_report()
    expect(page.locator(".intent")).to_have_text(WRONG["intent"])
    page.get_by_role("button", name="Trial 1").click()
    expect(page.locator(".intent")).to_have_text(RIGHT["intent"])


def add_frame(project, rubric):
    project.add("a", rubric=rubric, events=[Event(0, Kind.SCREEN, text="Bill 12 saved")])
    project.edit("fixtures/a/events.jsonl", '"Bill 12 saved"', '"Bill 12 saved","frame":"masked-frames/1.jpg"')
    jpeg = io.BytesIO()
    Image.new("RGB", (640, 400), "teal").save(jpeg, "JPEG")
    Path("fixtures/a/masked-frames").mkdir()
    Path("fixtures/a/masked-frames/1.jpg").write_bytes(jpeg.getvalue())


def test_frames_are_on_the_timeline_and_enlarge(project, open_report):
    add_frame(project, RUBRIC)
    project.eval()
    page = open_report(anchor="#mine/a")
    expect(page.locator(".event img")).to_have_js_property("naturalWidth", 640)
    page.locator(".frame").click()
    expect(page.locator("dialog img")).to_be_visible()


def test_frames_are_withheld_if_one_shows_a_secret_of_the_rubric(project):
    add_frame(project, RUBRIC + 'secrets = ["bill 12"]')
    project.eval()
    assert project.results.scenarios["a"].images == {}


def test_recorded_markup_stays_text(project, open_report):
    run_with_markup(project)
    page = open_report()
    for part in ("h2", ".intent", ".step", ".reason", ".place >> nth=1"):
        expect(page.locator(part)).to_contain_text("</script><img src=x")
    page.get_by_role("link", name="<img src=x>").click()
    expect(page.locator(".badge")).to_have_text("expected failure")
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_a_thousand_scenarios_can_be_searched_and_only_one_is_drawn(tmp_path, open_report):
    write_reports(many(1000), tmp_path)
    page = open_report(tmp_path)
    expect(page.locator(".event")).to_have_count(40)
    page.get_by_label("Filter scenarios").fill("case-0987")
    page.locator(".entry:not([hidden])").click()
    expect(page.locator("h2")).to_have_text("Title of case-0987")
    page.get_by_label("Filter scenarios").fill("no such thing")
    expect(page.get_by_text("No scenario matches.")).to_be_visible()
