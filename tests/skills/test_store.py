import json
import signal
import subprocess
import sys
from itertools import count

import pytest
from skills_ref import validate

from recreplay_core.skills import build_skill, store
from tests.skills.samples import bill
from tests.support import page, recording_of, typed

NAME = "bill"
# Ends the process just before its nth rename, the only moments at which a file in the folder changes.
KILLED_INSTALL = """
import os, signal, sys
from recreplay_core.cli.app import main
left = int(sys.argv[1])
def watch(event, arguments):
    global left
    if event == "os.rename" and ".recreplay-" in str(arguments[0]):
        left -= 1
        if left < 0:
            os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(watch)
main(sys.argv[2:])
"""


@pytest.fixture
def built(cli, recorded):
    assert cli("skill", "build", recorded(), "--name", NAME).code == 0
    return store.library() / NAME


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def files_in(folder):
    return {name: (folder / name).read_text() for name in ("SKILL.json", "SKILL.md") if (folder / name).exists()}


def test_a_skill_that_an_edit_renamed_is_found_by_the_name_that_is_listed(cli, built):
    edit(built / "SKILL.json", f'"name": "{NAME}"', '"name": "supplier-bill"')
    assert "supplier-bill" in cli("skill", "list").out
    assert store.find("supplier-bill") == store.find(NAME) == built


@pytest.mark.parametrize(("old", "new"), [("\n", "  \n"), ('"', "'")])
def test_a_formatter_may_respell_the_front_matter(cli, built, recorded, old, new):
    shown = cli("skill", "show", NAME).out
    front_matter = "---" + (built / "SKILL.md").read_text().split("---")[1]
    edit(built / "SKILL.md", front_matter, front_matter.replace(old, new))
    assert cli("skill", "show", NAME).out == shown
    assert cli("skill", "build", recorded(), "--name", NAME).code == 0


def test_a_build_says_when_it_replaces_a_skill(cli, built, recorded):
    assert f"kept in {built / 'archive'}" in cli("skill", "build", recorded(), "--name", NAME).err


def test_build_shows_the_plan_and_installs_nothing(cli, recorded, tmp_path):
    done = cli("skill", "build", recorded(), "--out", tmp_path / "out")
    (folder,) = (tmp_path / "out").iterdir()
    assert "5.* Click the button “Save bill”" in done.out
    assert validate(folder) == []
    assert not any((tmp_path / "home").iterdir())
    assert folder.name in cli("skill", "list", tmp_path / "out").out
    assert store.find(str(tmp_path / "out")) == store.find(str(folder / "SKILL.md")) == folder


def test_too_little_evidence_writes_nothing(cli, recorded, tmp_path):
    done = cli("skill", "build", recorded(recording_of(page("Home", "https://a.example"))), "--out", tmp_path / "out")
    assert (done.code, "What were you trying to do?" in done.err) == (2, True)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ["../up", "Two Words", "a--b", "x" * 65, "recreplay", "a\n"])
def test_a_bad_name_is_refused(cli, recorded, name):
    assert "cannot name a skill" in cli("skill", "build", recorded(), "--name", name).err


def test_a_rebuild_raises_the_version_and_keeps_even_a_broken_edit(cli, recorded, built):
    edit(built / "SKILL.json", '"title":', '"title" my edit')
    before = files_in(built)
    assert "version 2" in cli("skill", "build", recorded(bill(typed("Memo", "paper"))), "--name", NAME).out
    assert [(built / "archive" / name).read_text() for name in ("v1.json", "v1.md")] == list(before.values())
    assert 'version: "2"' in (built / "SKILL.md").read_text()


@pytest.mark.parametrize(
    ("options", "place"),
    [
        (["--to", "claude"], "home/.claude/skills"),
        (["--to", "codex"], "home/.agents/skills"),
        (["--to", "copilot"], "home/.copilot/skills"),
        (["--to", "copilot", "--project"], ".github/skills"),
        (["--dir", "mine"], "mine"),
    ],
)
def test_install_shows_the_text_and_asks(cli, built, tmp_path, monkeypatch, options, place):
    monkeypatch.chdir(tmp_path)
    assert cli("skill", "install", NAME, *options).code == 2
    assert not (tmp_path / place).exists()
    done = cli("skill", "install", NAME, *options, stdin="y\n")
    fitted_to = options[1] if options[0] == "--to" else ""
    assert files_in(tmp_path / place / NAME) == store.read_draft(built, fitted_to).files
    assert files_in(tmp_path / place / NAME)["SKILL.md"] in done.out


@pytest.mark.parametrize("files", [["SKILL.md"], ["notes.txt"], ["SKILL.json"]])
def test_a_skill_that_is_not_ours_is_left_alone(cli, recorded, built, tmp_path, files):
    theirs = tmp_path / "skills" / NAME
    theirs.mkdir(parents=True)
    for name in files:
        (theirs / name).write_text("---\nname: bill\ndescription: Mine\n---\n")
    for command in (["install", NAME, "--yes", "--dir"], ["build", recorded(), "--name", NAME, "--out"]):
        done = cli("skill", *command, theirs.parent)
        assert (done.code, "did not write" in done.err) == (2, True)
    assert [path.name for path in theirs.iterdir()] == files


def test_edits_to_the_plan_or_the_text_are_installed(cli, built, tmp_path):
    original, installed = files_in(built), tmp_path / "skills" / NAME / "SKILL.md"
    edit(built / "SKILL.json", '"label": "Save bill"', '"label": "Post bill"')
    cli("skill", "install", NAME, "--yes", "--dir", tmp_path / "skills")
    assert "Post bill" in installed.read_text()

    edit(built / "SKILL.md", "## Verify", "Tell Ana afterwards.\n\n## Verify")
    assert "both it and SKILL.json were edited" in cli("skill", "show", NAME).err

    (built / "SKILL.json").write_text(original["SKILL.json"])
    cli("skill", "install", NAME, "--yes", "--dir", tmp_path / "skills")
    assert "Tell Ana" in installed.read_text()
    assert "Post bill" in (installed.parent / "archive/v1.md").read_text()


def test_a_skill_saved_by_a_windows_editor_is_the_same_skill(built):
    before = store.read_draft(built)
    for name, text in files_in(built).items():
        (built / name).write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    assert store.read_draft(built) == before


def test_an_edit_cannot_widen_the_front_matter(cli, built, tmp_path):
    edit(built / "SKILL.md", "metadata:", "allowed-tools: Bash\nmetadata:")
    done = cli("skill", "install", NAME, "--yes", "--dir", tmp_path / "skills")
    assert (done.code, "front matter was edited" in done.err) == (2, True)
    assert not (tmp_path / "skills").exists()


def test_what_was_reviewed_is_what_is_installed(cli, built, tmp_path, monkeypatch):
    reviewed = files_in(built)

    def change_it_then_agree(question):
        edit(built / "SKILL.md", "## Steps", "## Other steps")
        return True

    monkeypatch.setattr("recreplay_core.cli.skill.confirmed", change_it_then_agree)
    cli("skill", "install", NAME, "--dir", tmp_path / "skills")
    assert files_in(tmp_path / "skills" / NAME) == reviewed


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{{vendor}}", "{{vendr}}", 'Step 2 uses "vendr", which nothing gives it. Did you mean "vendor"?'),
        ("{{vendor}}", "[EMAIL_1]", "holds the masked value"),
        ('"examples"', '"default"', 'unknown key "default"'),
        ('"version": 2', '"version": 9', "Upgrade recreplay"),
        ('"name": "bill"', '"name": "../bill"', "name:"),
    ],
)
def test_a_faulty_edit_is_named(cli, built, old, new, message):
    edit(built / "SKILL.json", old, new)
    done = cli("skill", "show", NAME)
    assert (done.code, message in done.err, str(built) in done.err) == (2, True, True)
    assert "warning" in cli("skill", "list").err


def test_an_unknown_skill_or_agent_gets_a_suggestion(cli, built):
    assert 'Did you mean "bill"?' in cli("skill", "show", "bil").err
    assert 'Did you mean "claude"?' in cli("skill", "install", NAME, "--to", "cluade").err


def test_our_own_skill_installs(cli, tmp_path):
    assert cli("skill", "install", "recreplay", "--to", "codex", "--yes").code == 0
    assert validate(tmp_path / "home/.agents/skills/recreplay") == []


def versions(tmp_path, how_many):
    skills = [build_skill(bill(typed(f"Field {letter}", "text"))) for letter in "bcde"[:how_many]]
    named = [skill.model_copy(update={"name": NAME}) for skill in skills]
    return [store.save(skill, tmp_path / f"source-{index}")[0] for index, skill in enumerate(named)]


@pytest.mark.parametrize("first_install", [True, False])
def test_a_killed_install_leaves_each_file_old_or_new_and_can_be_run_again(cli, tmp_path, first_install):
    old, new = versions(tmp_path, 2)
    for renames in count():
        parent = tmp_path / f"skills-{renames}"
        before = {} if first_install else files_in(store.place(store.read_draft(old), parent))
        install = ["skill", "install", str(new), "--yes", "--dir", str(parent)]
        code = subprocess.run([sys.executable, "-c", KILLED_INSTALL, str(renames), *install]).returncode
        left = files_in(parent / NAME)
        assert all(left.get(name) in (before.get(name), text) for name, text in files_in(new).items())
        assert cli(*install).code == 0
        assert files_in(parent / NAME) == files_in(new)
        if code != -signal.SIGKILL:
            break
    assert (code, renames) == (0, 2 if first_install else 4)


def test_installs_at_once_leave_one_whole_skill_and_archive_the_others(tmp_path):
    sources, folder = versions(tmp_path, 4), tmp_path / "skills" / NAME
    command = [sys.executable, "-m", "recreplay_core", "skill", "install", "--yes", "--dir", folder.parent]
    processes = [subprocess.Popen([*command, source]) for source in sources]
    assert [process.wait() for process in processes] == [0] * 4
    assert files_in(folder) in map(files_in, sources)
    kept = [json.loads(path.read_text())["inputs"][2]["name"] for path in folder.rglob("*.json")]
    assert sorted(kept) == ["field_b", "field_c", "field_d", "field_e"]


def test_three_dashes_in_a_description_are_no_edit(built, tmp_path):
    skill = store.load(built).model_copy(update={"description": "Bills --- and more."})
    folder, _ = store.save(skill, tmp_path / "other")
    assert "Bills --- and more." in store.read_draft(folder).files["SKILL.md"]
