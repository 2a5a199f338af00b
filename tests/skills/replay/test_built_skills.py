"""Skills that the planner built from recordings, replayed in real Chromium."""

import socket

import pytest

from evals.apps.site import Redirect, Site
from recreplay_core.loading import load_recording
from recreplay_core.recording import Element, Event, Kind
from recreplay_core.skills import store
from tests.skills.replay.pages import PATIENT
from tests.skills.samples import skill_of
from tests.support import chose, click, page, program, typed

NAME = '<label>Name <input name="name"></label>'
SAVE = "<button>Save</button>"
FILL, CLICK_SAVE = typed("Name", "Ana"), click("Save")


class Pages(Site):
    def __init__(self):
        super().__init__()
        self.pages, self.after_saving = {}, Redirect("/done")

    def respond(self, request):
        if request.is_post:
            self.saved.append(request.values)
            return self.after_saving
        body = {"/done": "Saved", **self.pages}.get(request.path)
        return body and self.page("Form", body)


@pytest.fixture
def site():
    program("chromium", "chromium-browser", "google-chrome")
    with Pages() as served:
        yield served


@pytest.fixture
def replay(cli, site):
    """Builds a skill from the events, and replays it on a page."""

    def run(body, events, *options, stdin="", **values):
        site.pages["/"] = body
        folder, _ = store.save(skill_of(page("Form – Site", site.url + "/"), *events), store.library())
        inputs = [f"--input={name}={value}" for name, value in values.items()]
        return cli("replay", folder, *PATIENT, *inputs, *options, stdin=stdin)

    return run


def form(*parts):
    return f'<form method="post">{"".join(parts)}</form>'


def test_it_finds_controls_of_many_builds_by_label_alone(replay, site):
    site.pages["/inner"] = form(
        '<label>Name (required) * <input name="name"></label><label>Name of pet <input></label>',
        '<input hidden aria-label="Name"><input type="date" name="day" aria-label="Day:">',
        '<input name="cost" placeholder="Cost ($/kg)">',
        '<select name="unnamed"><option>Red<option>Red wine<option>Blue</select>',
        '<input type="hidden" name="city" id="city">',
        '<div role="combobox" aria-label="City" onclick="menu.hidden = false">-</div>',
        """<div id="menu" hidden><p role="option" onclick="city.value = 'Leeds'">Leeds</p>""",
        '<p role="option">York</p></div>',
        '<label><input type="checkbox" name="urgent" checked> Urgent</label>',
        """<button type="button" onclick="alert('wrong')">Save draft</button><input type="submit" value="✓ Save">""",
    )
    add_frame = """document.body.insertAdjacentHTML("beforeend", '<iframe src="/inner">')"""
    late = f"<script>setTimeout(() => {add_frame}, 300)</script>"
    events = [FILL, typed("Day", "2026-01-02"), typed("Cost ($/kg)", "3"), chose("", "Blue"), chose("City", "York")]
    values = {"name": "Bo", "day": "2027-03-04", "cost": "9", "category": "red wine", "city": "Leeds", "urgent": "no"}
    done = replay(late, [*events, click("Urgent", "AXCheckBox"), CLICK_SAVE], "--yes", **values)
    assert done.code == 0, done.out + done.err
    assert site.saved == [{"name": "Bo", "day": "2027-03-04", "cost": "9", "unnamed": "Red wine", "city": "Leeds"}]


def test_a_change_waits_for_a_yes(replay, site):
    for answer, saved in (("", []), ("y\n", [{"name": "Bo"}])):
        done = replay(form(NAME, SAVE), [FILL, CLICK_SAVE], stdin=answer, name="Bo")
        assert "Step 3: Click the button “Save”. This changes something." in done.err
        assert (done.code, site.saved) == (0 if saved else 1, saved)


def test_a_dry_run_changes_nothing_even_on_a_page_that_saves_itself(replay, site):
    eager = """<script>fetch("/", {method: "POST", body: "seen=1"}); oninput = () => location = "/typed"</script>"""
    done = replay(form(NAME, SAVE) + eager, [FILL, CLICK_SAVE, click("Send")], "--dry-run", "--yes", name="Bo")
    assert (done.code, site.saved) == (3, [])
    assert done.out.splitlines()[1:] == [
        "step 2: Fill the field “Name” with “Bo” (found, not done)",
        "step 3: Click the button “Save” (found, not done)",
        "step 4: Click the button “Send” (not checked)",
        "Dry run: nothing was changed. 1 step could not be checked.",
    ]
    assert not (store.library().parent / "replays").exists()


def test_a_confirmation_is_accepted_only_if_it_was_recorded(replay, site):
    body = form(NAME, """<button onclick="return confirm('Sure?')">Save</button>""")
    done = replay(body, [FILL, CLICK_SAVE], "--yes", name="Bo")
    assert (done.code, site.saved, "the page said “Sure?”" in done.out) == (1, [], True)
    assert replay(body, [FILL, CLICK_SAVE, click("OK")], "--yes", name="Bo").code == 0
    assert site.saved == [{"name": "Bo"}]


def test_it_follows_a_new_tab_and_keeps_a_download(replay, site, tmp_path):
    site.pages["/tab"] = (
        """<a id="file" href="/done" download="report.html"></a><button onclick="file.click()">Download</button>"""
    )
    events = [click("Reports", "AXLink"), page("Reports – Site", site.url + "/tab"), click("Download")]
    done = replay('<a href="/tab" target="_blank">Reports</a>', events, "--yes", "--out", tmp_path / "run")
    assert done.code == 0, done.out
    assert "Saved" in (tmp_path / "run/downloads/3-report.html").read_text()


def test_it_types_nothing_on_another_site(replay, site):
    with Pages() as other:
        other.pages["/"] = form(NAME, SAVE)
        done = replay(f'<script>location = "{other.url}"</script>', [FILL, CLICK_SAVE], "-y", "--timeout", 4, name="Bo")
    assert (done.code, other.saved) == (1, [])
    assert f"the browser is at {other.url}" in done.out


def test_a_secret_is_neither_shown_nor_kept(replay, site, tmp_path, monkeypatch):
    monkeypatch.setenv("RECREPLAY_INPUT_PASSWORD", "Plum-harbour-5512")
    events = [typed("Password", "Tulip-orbit-7291", "AXSecureTextField"), CLICK_SAVE]
    body = form('<label>Password <input type="password" name="word"></label>', SAVE)
    done = replay(body, events, "--yes", "--out", tmp_path / "run")
    assert site.saved == [{"word": "Plum-harbour-5512"}]
    assert "Plum" not in done.out + done.err + (tmp_path / "run/events.jsonl").read_text()
    assert load_recording(tmp_path / "run").end_reason == "replay_finished"


def test_a_site_that_is_down_is_a_stop(replay):
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        done = replay(
            "", [FILL, CLICK_SAVE], "-y", name="Bo", site_url=f"http://127.0.0.1:{unlistening.getsockname()[1]}"
        )
    assert (done.code, "Stopped at step 1" in done.out, "CONNECTION_REFUSED" in done.out) == (1, True, True)


def test_a_link_is_found_whatever_the_count_on_its_badge(replay, site):
    site.pages["/issues"] = form(NAME, SAVE)
    events = [click("Issues 7", "AXLink"), page("Issues – Site", site.url + "/issues"), FILL, CLICK_SAVE]
    assert replay('<a href="/issues">Issues <b>12</b></a>', events, "--yes", name="Bo").code == 0
    assert len(site.saved) == 1


@pytest.mark.parametrize("link", ['<a href="/invoice/7">Invoice 1042</a>', '<a href="/invoice/7">Invoice <b>7</b></a>'])
def test_the_number_of_a_record_is_not_taken_for_a_badge(replay, site, link):
    site.pages["/invoice/7"] = form(NAME, SAVE)
    done = replay(link, [click("Invoice", "AXLink"), FILL, CLICK_SAVE], "--yes", "--timeout", 3, name="Bo")
    assert (done.code, site.saved) == (1, [])


def test_a_dry_run_leaves_unchecked_what_only_a_tick_would_show(replay, site):
    box = """<label><input type="checkbox" onclick="document.querySelector('button').hidden = false"> Urgent</label>"""
    tick = Event(0, Kind.CLICK, target=Element("AXCheckBox", title="Urgent", value="1"))
    done = replay(form(box, "<button hidden>Save</button>"), [tick, CLICK_SAVE], "--dry-run", urgent="true")
    assert (done.code, "Click the button “Save” (not checked)" in done.out, site.saved) == (3, True, [])
