"""Terminal and file steps, alone and among a browser's."""

import pytest

from tests.skills.replay.pages import NAME, SAVE, fill, form, opened, save, skill_with, step


def run(command, effect="write", **more):
    return step("run", value=command, effect=effect, surface="terminal", **more)


@pytest.fixture
def play(cli, written, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def played(steps, *options, stdin="", **values):
        inputs = [f"--input={name}={value}" for name, value in values.items()]
        return cli("replay", written(skill_with(steps)), *inputs, *options, stdin=stdin)

    return played


def test_a_value_is_data_whatever_it_holds(play, tmp_path):
    value = "1; touch x $(touch y) 'z"
    assert play([run("echo 'order {{id}}' > out")], "-y", id=value).code == 0
    assert (tmp_path / "out").read_text(encoding="utf-8") == f"order {value}\n"
    assert not {"x", "y"} & {path.name for path in tmp_path.iterdir()}
    assert play([run("touch {{id}}")], "-y", id="--help").code == 2


def test_a_command_that_writes_needs_a_yes_and_a_dry_run_runs_none(play, tmp_path):
    steps = [run("touch one"), run("touch two")]
    assert (play(steps, "--dry-run", "-y").code, (tmp_path / "one").exists()) == (3, False)
    done = play(steps, stdin="y\nn\n")
    assert (done.code, (tmp_path / "one").exists(), (tmp_path / "two").exists()) == (1, True, False)
    assert "Already sent: step 1 (" in done.out


def test_a_failed_command_stops_the_rest(play, tmp_path):
    done = play([run("echo no such branch >&2; exit 3"), run("touch after")], "-y")
    assert (done.code, "exit code 3: no such branch" in done.out, (tmp_path / "after").exists()) == (1, True, False)


def test_the_shell_s_state_and_a_printed_value_reach_later_commands(play, tmp_path):
    (tmp_path / "work").mkdir()
    made = run('echo noise; echo "Made $KIND T-77 in 3 s"', "read", output="id", pattern="Made bug {{id}} in 12 s")
    steps = [run("cd work", "read"), run("export KIND={{kind}}", "read"), made, run("touch {{id}}")]
    assert (play(steps, "-y", kind="bug").code, (tmp_path / "work/T-77").exists()) == (0, True)
    assert "printed 0 different lines" in play(steps, "-y", kind="task").out


def test_a_file_manager_s_steps_run_as_their_command(play, tmp_path):
    (tmp_path / "a.txt").touch()
    command = "test ! -e {{new}} && mv -n -- {{old}} {{new}}"
    rename = step("click", "{{old}}", surface="files", command=command, covers=2, cwd=str(tmp_path))
    steps = [rename, step("fill", "Name", "{{new}}", "write", surface="files")]
    assert (play(steps, "-y", old="a.txt", new="b c.txt").code, (tmp_path / "b c.txt").exists()) == (0, True)
    (tmp_path / "a.txt").touch()
    assert "may exist already" in play(steps, "-y", old="a.txt", new="b c.txt").out


def test_a_value_passes_from_a_command_to_the_browser(replay, site):
    steps = [opened(), run("echo Bo", "read", output="who"), fill(value="{{who}}"), save()]
    assert (replay(form(NAME, SAVE), steps).code, site.posts) == (0, ["name=Bo"])


def test_the_suites_masking_rules_apply_to_the_replays_recording(cli, written, tmp_path, monkeypatch):
    (tmp_path / "evals").mkdir()
    (tmp_path / "evals/suite.toml").write_text("[masking.patterns]\nPROJECT = 'Kestrel-[0-9]+'\n")
    monkeypatch.chdir(tmp_path)
    folder = written(skill_with([step("run", value="echo {{name}}", surface="terminal")]))
    assert cli("replay", folder, "--input=name=Kestrel-77", "--out=again").code == 0
    events = (tmp_path / "again/events.jsonl").read_text(encoding="utf-8")
    assert "[PROJECT_1]" in events and "Kestrel" not in events
