"""Each row has a result, and no row is sent twice."""

import json
import signal
import subprocess
import sys
import threading

import psutil
import pytest

from tests.skills.replay.pages import NAME, PATIENT, POST, SAVE, SAVED, Reply, fill, form, opened, save, skill_with

FORM = form(NAME, SAVE)
STEPS = [fill(), save()]


@pytest.fixture
def rows(tmp_path):
    def write(*names):
        (tmp_path / "rows.csv").write_text("\n".join(["name", *names]), encoding="utf-8")
        return tmp_path / "rows.csv"

    return write


def statuses(folder):
    return [row["status"] for row in json.loads((folder / "result.json").read_text(encoding="utf-8"))["rows"]]


def names(site):
    return [body.removeprefix("name=") for body in site.posts]


def test_one_answer_can_cover_a_batch(replay, site, rows, tmp_path):
    done = replay(FORM, STEPS, "--out", tmp_path / "run", stdin="y\na\n", rows=rows("Al", "Bo", "Bo", "Cy"))
    assert (done.code, names(site), done.err.count("Go on?")) == (0, ["Al", "Bo", "Bo", "Cy"], 2)
    assert statuses(tmp_path / "run") == ["done"] * 4
    assert done.out.splitlines()[2].split() == ["1", "Al", "done"]
    assert replay(FORM, STEPS, rows=rows("Al")).code == 0, "a finished batch is no bar to a new one"


def test_a_refused_row_is_corrected_and_the_batch_resumed(replay, site, rows, tmp_path):
    site.answer = lambda body: Reply("<p role=alert>That name is taken</p>") if body == "name=Bo" else SAVED
    done = replay(FORM, STEPS, "--out", tmp_path / "run", rows=rows("Al", "Bo", "Cy"))
    assert (done.code, statuses(tmp_path / "run")) == (1, ["done", "refused", "not sent"])
    again = replay(FORM, STEPS, rows=rows("Cy", "Bob", "Al"))
    assert (again.code, "--resume" in again.err, names(site)) == (2, True, ["Al", "Bo"])
    resumed = replay(FORM, STEPS, "--resume", rows=rows("Cy", "Bob", "Al"))
    assert (resumed.code, names(site), "done earlier" in resumed.out) == (0, ["Al", "Bo", "Cy", "Bob"], True)


@pytest.mark.parametrize("ending", ["kill", "interrupt"])
def test_a_row_that_was_in_flight_at_the_end_is_named_and_not_sent_again(replay, site, rows, written, ending):
    arrived, released = threading.Event(), threading.Event()

    def hang_on_bo(body):
        if body == "name=Bo":
            arrived.set()
            released.wait(90)
        return SAVED

    site.pages["/"], site.answer, file = FORM, hang_on_bo, rows("Al", "Bo", "Cy")
    folder = written(skill_with([opened(), *STEPS], site.url))
    command = [sys.executable, "-m", "recreplay_core", "replay", folder, "-y", "--timeout=90", f"--input=rows={file}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as run:
        assert arrived.wait(90)
        assert "is running" in replay(FORM, STEPS, rows=file).err
        children = psutil.Process(run.pid).children(recursive=True)
        run.kill() if ending == "kill" else run.send_signal(signal.SIGINT)
        assert ending == "kill" or "Row 2 was sent, but its outcome is unknown" in run.stdout.read()
    released.set()
    psutil.wait_procs(children, timeout=5)
    resumed = replay(FORM, STEPS, "--resume", rows=file)
    assert (resumed.code, names(site)) == (1, ["Al", "Bo", "Cy"])
    assert "Row 2 was sent, but its outcome is unknown" in resumed.out
    assert (replay(FORM, STEPS, "--restart", rows=rows("Al")).code, names(site)[-1]) == (0, "Al")


def test_the_lines_of_one_form_share_the_fate_of_its_save(replay, site, rows, tmp_path):
    line = "<p><input aria-label=Name name=name></p>"
    page = form(
        f"""<div id=lines>{line}</div>
        <button type=button onclick="lines.insertAdjacentHTML('beforeend', '{line}')">Add</button>""",
        SAVE,
    )
    steps = [fill(for_each="rows"), save("Add", for_each="rows", between_rows=True), save()]
    done = replay(page, steps, "--out", tmp_path / "no", stdin="y\ny\nn\n", rows=rows("Al", "Bo", "Cy"))
    assert statuses(tmp_path / "no") == ["not sent"] * 3
    done = replay(page, steps, "--out", tmp_path / "yes", rows=rows("Al", "Bo", "Cy"))
    assert (done.code, site.posts, statuses(tmp_path / "yes")) == (0, ["name=Al&name=Bo&name=Cy"], ["done"] * 3)


def test_a_batch_is_not_resumed_if_a_write_before_its_rows_would_be_repeated(replay, site, rows):
    site.answer = lambda body: Reply(status=500) if body == "name=Bo" else Reply(f"<p>Saved</p>{FORM}")
    steps = [save(), fill(for_each="rows"), save(for_each="rows")]
    assert replay(FORM, steps, rows=rows("Al", "Bo", "Cy")).code == 1
    done = replay(FORM, steps, "--resume", rows=rows("Al", "Bo", "Cy"))
    assert (done.code, "cannot be resumed" in done.err, names(site)) == (2, True, ["", "Al", "Bo"])


@pytest.mark.parametrize(("after", "posts"), [("", ["Al/urgent"]), ("note.value = ''", ["Al/urgent", "Bo/"])])
def test_a_value_that_a_row_leaves_out_is_not_taken_from_the_row_before(cli, site, written, tmp_path, after, posts):
    sends = f"""<button onclick="post(document.all.name.value + '/' + note.value); {after}">Save</button>"""
    site.pages["/"] = f"{NAME}<label>Note <input id=note></label>{sends}{POST}"
    each = [fill(for_each="rows"), fill("Note", "{{note}}", for_each="rows"), save(for_each="rows")]
    skill = skill_with([opened(), *each], site.url)
    skill.inputs[1].required = False
    (tmp_path / "rows.csv").write_text("name,note\nAl,urgent\nBo,\n", encoding="utf-8")
    done = cli("replay", written(skill), *PATIENT, "--yes", f"--input=rows={tmp_path / 'rows.csv'}")
    assert (site.posts, done.code) == (posts, 0 if after else 1), done.out
