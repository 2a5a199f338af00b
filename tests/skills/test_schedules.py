"""The scheduler's commands are noted and never run. The files written for it are checked by its own tools."""

import configparser
import json
import os
import plistlib
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import keyring
import pytest
from filelock import FileLock
from keyring.backend import KeyringBackend

from recreplay_core.errors import InputError
from recreplay_core.skills import store
from recreplay_core.skills.model import Input, Skill, Step
from recreplay_core.skills.render import plan_digest
from recreplay_core.skills.replay import Given
from recreplay_core.skills.replay.sent_rows import refuse_rows_sent_before
from recreplay_core.skills.scheduling import read_timetable, runs, schedules, systems
from tests.support import program

SECRET = "Plum-Otter-4471"
SKILL = Skill(
    name="visit",
    title="Visit a page",
    description="Visit a page.",
    surface="browser",
    inputs=[Input(name="page", label="Page"), Input(name="key", label="Key", type="secret")],
    steps=[Step(kind="open", surface="browser", effect="write", value="http://127.0.0.1:9/{{page}}?k={{key}}")],
)
ADD = ["skill", "schedule", "visit", "--at", "9:00", "-i", "page=news", "-i", f"key={SECRET}"]
STAND_IN = """
import os, sys
print(sys.argv[3:], os.environ["RECREPLAY_INPUT_KEY"][::-1])
sys.exit("--input=page=gone" in sys.argv)
"""

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="schedules need macOS or Linux")


class Keychain(KeyringBackend):
    priority = 5

    def __init__(self):
        self.kept = {}

    def get_password(self, service, name):
        return self.kept.get((service, name))

    def set_password(self, service, name, secret):
        self.kept[service, name] = secret

    def delete_password(self, service, name):
        del self.kept[service, name]


@pytest.fixture(autouse=True)
def keychain(monkeypatch):
    monkeypatch.setattr(keyring.core, "_keyring_backend", Keychain())
    return keyring.get_keyring()


@pytest.fixture(autouse=True)
def calls(monkeypatch, own_home):
    made = []
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    monkeypatch.setattr(systems, "_call", lambda *command: made.append(command))
    store.save(SKILL, store.library())
    return made


@pytest.fixture
def stand_in(monkeypatch):
    """In place of replay: prints what it was given."""
    monkeypatch.setattr(runs, "RECREPLAY", (sys.executable, "-c", STAND_IN))


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("times", "days", "read"),
    [
        (["9:00"], [], "every day at 09:00"),
        (["08:30, 17:00"], ["Weekdays"], "Mon, Tue, Wed, Thu, Fri at 08:30, 17:00"),
        (["*:15"], ["saturday-mon"], "Mon, Sat, Sun at *:15"),
        (["00:00"], ["15,1"], "day 1, 15 of each month at 00:00"),
    ],
)
def test_times_and_days_are_read(times, days, read):
    assert str(read_timetable(times, days)) == read


@pytest.mark.parametrize(
    ("at", "on"), [("", ""), ("9", ""), ("24:00", ""), ("9:00", "t"), ("9:00", "31"), ("9:00", "1,mon")]
)
def test_an_unclear_time_is_refused(at, on):
    with pytest.raises(InputError, match=r"--(at|on)"):
        read_timetable([at], [on])


@pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")
@pytest.mark.parametrize("days", ["", "mon,fri", "1,15"])
def test_systemd_accepts_the_units(tmp_path, days):
    python = tmp_path / "100% $odd folder" / "python"
    python.parent.mkdir()
    python.symlink_to(sys.executable)
    timer = systems.Systemd("visit")
    timer.add(systems.Job([str(python), "-V"], {"A": 'b "c" 5%\\'}, read_timetable(["9:00", "*:15"], [days])))
    checked = subprocess.run([program("systemd-analyze"), "verify", *timer.paths], capture_output=True, text=True)
    assert (checked.returncode, [line for line in checked.stderr.splitlines() if "recreplay" in line]) == (0, [])


def test_launchd_gets_an_entry_for_each_day_and_time(calls):
    agent = systems.Launchd("visit")
    agent.add(systems.Job(["/a & b/python", "-V"], {"A": "<b>"}, read_timetable(["9:05", "*:15"], ["sun"])))
    assert plistlib.loads(agent.paths[0].read_bytes()) == {
        "Label": "local.recreplay-visit",
        "ProgramArguments": ["/a & b/python", "-V"],
        "EnvironmentVariables": {"A": "<b>"},
        "StartCalendarInterval": [{"Weekday": 7, "Hour": 9, "Minute": 5}, {"Weekday": 7, "Minute": 15}],
    }
    assert calls[0][:2] == ("launchctl", "bootstrap")


def test_a_schedule_is_added_run_listed_and_removed(cli, tmp_path, keychain, stand_in):
    before = files(tmp_path)
    assert cli(*ADD, stdin="y\n").code == 0
    assert not any(SECRET.encode() in content for content in files(tmp_path).values())
    assert "every day at 09:00  not yet" in cli("skill", "schedule", "--list").out
    ran = cli("skill", "schedule", "visit", "--run")
    assert ran.code == 0 and f"['--yes', '--input=page=news'] {SECRET[::-1]}" in ran.out
    assert ", done" in cli("skill", "list").out
    assert cli("skill", "schedule", "visit", "--remove").code == 0
    assert (files(tmp_path), keychain.kept) == (before, {})


def test_a_run_that_stopped_shows_why(cli, stand_in):
    cli(*[part.replace("news", "gone") for part in ADD], "--yes")
    assert cli("skill", "schedule", "visit", "--run").code == 1
    listed = cli("skill", "list").out
    assert ", stopped" in listed and "page=gone" in listed


def test_nothing_is_scheduled_without_consent_or_inputs(cli, calls):
    assert "nothing was scheduled" in cli(*ADD).err
    assert "page" in cli(*ADD[:5], *ADD[7:], "--yes").err
    assert (calls, schedules.schedule_names()) == ([], [])


def test_a_secret_is_not_kept_where_there_is_no_real_keychain(cli, keychain):
    keychain.priority = 0.5
    assert "no keychain" in cli(*ADD, "--yes").err
    assert (keychain.kept, schedules.schedule_names()) == ({}, [])


def test_a_signed_in_profile_needs_no_secret(cli, keychain, tmp_path):
    opening = Step(kind="open", surface="browser", effect="read", value="http://127.0.0.1:9/{{page}}")
    signing_in = Step(kind="fill", surface="browser", effect="read", value="{{key}}", sign_in=True)
    store.save(SKILL.model_copy(update={"steps": [opening, signing_in]}), store.library())
    assert cli(*ADD[:7], "--profile", tmp_path, "--yes").code == 0
    assert keychain.kept == {}


def test_nothing_is_left_if_the_scheduler_refuses(cli, tmp_path, monkeypatch, keychain):
    def refuse(*_):
        raise InputError("refused")

    monkeypatch.setattr(systems, "_call", refuse)
    before = files(tmp_path)
    assert cli(*ADD, "--yes").code == 2
    assert (files(tmp_path), keychain.kept) == (before, {})


def test_consent_does_not_pass_to_a_changed_skill(cli, stand_in):
    cli(*ADD, "--yes")
    store.save(SKILL.model_copy(update={"steps": SKILL.steps * 2}), store.library())
    assert cli("skill", "schedule", "visit", "--run").code == 1
    assert "has changed since you agreed" in cli("skill", "list").out


def test_a_run_never_overlaps_another_and_a_killed_one_is_named(cli, stand_in):
    cli(*ADD, "--yes")
    folder = schedules.folder_of("visit")
    (folder / "last-run.json").write_text(json.dumps({"version": 1, "started": "today", "ending": "running"}))
    with FileLock(folder / "run.lock"):
        assert "has not ended" in cli("skill", "schedule", "visit", "--run").out
        assert "today, running" in cli("skill", "list").out
    assert "was killed" in cli("skill", "list").out


def test_a_secret_that_each_row_would_need_is_refused_now_and_not_at_each_run(cli, tmp_path):
    (tmp_path / "rows.csv").write_text("page\nnews\n", encoding="utf-8")
    refused = cli(*ADD[:5], "-i", f"rows={tmp_path / 'rows.csv'}", "-i", f"key={SECRET}", "--yes")
    assert (refused.code, "a secret in each row" in refused.err) == (2, True)


@pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")
def test_the_units_own_command_runs_the_skill_in_the_bare_environment_that_systemd_gives(cli, tmp_path, monkeypatch):
    """A user's systemd does not start on a system that was booted without it, as CI's often is."""
    (tools := tmp_path / "tools").mkdir()
    (tools / "my-echo").symlink_to(program("echo"))
    monkeypatch.setenv("PATH", f"{tools}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.chdir(tools)
    (tools / "rows.csv").write_text("page\nZoë 100%\n", encoding="utf-8")
    noting = Step(kind="run", surface="terminal", effect="write", value="my-echo {{page}} >> seen.txt")
    store.save(SKILL.model_copy(update={"steps": [noting], "inputs": SKILL.inputs[:1]}), store.library())
    assert cli(*ADD[:5], "-i", "rows=rows.csv", "--yes").code == 0
    unit = configparser.ConfigParser()
    unit.read(systems.Systemd("visit").paths[0], encoding="utf-8")
    python, *arguments = shlex.split(unit["Service"]["ExecStart"])
    variable, _, value = shlex.split(unit["Service"]["Environment"])[0].partition("=")
    bare = {"HOME": str(Path.home()), "PATH": "/usr/local/bin:/usr/bin:/bin", variable: value}
    done = subprocess.run([python.removeprefix(":"), *arguments], env=bare, cwd=Path.home(), stdin=subprocess.DEVNULL)
    assert (done.returncode, (tools / "seen.txt").read_text(encoding="utf-8")) == (0, "Zoë 100%\n")
    assert ", done" in cli("skill", "list").out
    assert "has not changed since its rows were sent" in cli("skill", "schedule", "visit", "--run").out
    (tools / "rows.csv").write_text("page\nBo\nZoë 100%\n", encoding="utf-8")
    assert "still holds rows that the last run sent (2)" in cli("skill", "schedule", "visit", "--run").out
    (tools / "rows.csv").write_text("page\nBo\n", encoding="utf-8")
    assert cli("skill", "schedule", "visit", "--run").code == 0
    assert (tools / "seen.txt").read_text(encoding="utf-8") == "Zoë 100%\nBo\n"
    os.utime(tools / "rows.csv", (1, 1))
    assert cli("skill", "schedule", "visit", "--run").code == 0
    assert (tools / "seen.txt").read_text(encoding="utf-8") == "Zoë 100%\nBo\nBo\n"


def test_a_stored_schedule_its_result_and_its_skill_still_open_and_agree(cli):
    sample = Path(__file__).parents[1] / "stored"
    shutil.copytree(sample / "schedule/add-vendors", schedules.folder_of("add-vendors"))
    listed = cli("skill", "schedule", "--list").out
    assert "Mon, Fri at 09:00, *:15  2027-01-02 09:00, stopped" in listed and "the app refused it" in listed
    schedule, skill = schedules.load_schedule("add-vendors"), store.load(sample / "skill/add-vendors")
    assert (schedule.arguments, schedule.cwd) == (["--input=rows=vendors.ods", "--profile=profile"], "/home/sam")
    assert (skill.version, skill.sheet.cells) == (2, {"name": "A2", "city": "B2"})
    # Another digest for the same plan would stop every schedule that people have.
    assert plan_digest(skill) == schedule.agreed_plan


def test_a_stored_note_of_sent_rows_still_holds_them_back(monkeypatch):
    sample = Path(__file__).parents[1] / "stored"
    shutil.copytree(sample / "schedule/add-vendors", schedules.folder_of("add-vendors"))
    skill = store.load(sample / "skill/add-vendors")
    monkeypatch.setattr(store, "load", lambda path: skill)
    monkeypatch.setattr(runs, "_rows_files", lambda *_: {"/home/sam/vendors.ods": 1798880400000000000})
    assert "has not changed since its rows were sent" in runs.run_schedule("add-vendors").report


def test_a_stored_list_of_sent_rows_still_knows_them():
    sample = Path(__file__).parents[1] / "stored"
    rows = [{"name": "Birch", "city": "York"}, {"name": "Acme", "city": "Leeds"}]
    given = Given(store.load(sample / "skill/add-vendors"), {}, {"rows": rows})
    with pytest.raises(InputError, match=r"the last run sent \(2\)"):
        refuse_rows_sent_before(sample / "schedule/add-vendors/sent-rows.json", given)
