"""`--against`: what a branch did to the gate itself."""

import subprocess
from pathlib import Path

import pytest

from recreplay_core.harness.against.loosening import loosened_scenario
from recreplay_core.harness.scenario import Scenario
from tests.harness.project import ONE_MISS, RUBRIC, WRONG
from tests.support import click, program


@pytest.fixture
def git(project, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", "/dev/null")

    def run(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        subprocess.run([program("git"), *identity, *arguments], check=True, capture_output=True)

    project.write(".gitignore", "reports\ncalls.txt\n")
    project.add("b", rubric=RUBRIC + 'forbidden = ["gclid"]\nsecrets = ["swordfish"]')
    project.scripted('sources = ["describe.py"]')
    project.eval("--record", "--accept")
    run("init", "-b", "main")
    run("add", ".")
    run("commit", "-m", "Start")
    run("checkout", "-b", "branch")
    return run


def loosened(project):
    project.eval("--against", "main")
    return project.results.loosened


def test_a_green_branch_leads_with_what_it_accepted_and_removed(project, git):
    project.add("c")
    project.answer(a=ONE_MISS, c=WRONG)
    Path("evals/scenarios/b.toml").unlink()
    project.eval("--fresh", "--accept")
    run = project.eval("--against", "main")
    assert run.code == 0
    assert run.out.startswith(
        "This branch changed the gate since main:\n"
        "  b: removed the scenario\n"
        "  a (mine): accepted newly failing checks: intent:bill\n"
        "  c (mine): accepted a failure\n"
        "  a (mine): replaced a recorded answer although its request is the same\n"
    )
    for report in ("summary.md", "index.html", "junit.xml"):
        assert "b: removed the scenario" in Path("reports", report).read_text()


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("[rubric]", "[rubric]\nthreshold = 0.5", "lowered the threshold from 0.8 to 0.5"),
        ("max = 6", "max = 60", "widened the step range"),
        ('["bill"]', '["bill", "swordfish"]', 'removed or widened the intent check "bill"'),
        ('["acme"], ["save"]', '["save"], ["acme"]', 'removed or widened the order check "save"'),
        ('"gclid"', "", 'removed "gclid" from forbidden'),
        ('"swordfish"', "", "removed 1 secret"),
        ("[rubric]", '[waive]\nsteps = "ask ada@acme.example"\n[rubric]', "waived steps (ask [EMAIL_1])"),
        ("[rubric]", "draft = true\n[rubric]", "marked as a draft"),
        ("[rubric]", 'expected_failure = "swordfish"\n[rubric]', "marked as an expected failure ([SECRET])"),
        ("fixtures/b", "fixtures/a", "changed its fixture"),
        ("[rubric]", "[", "changed, and one of the two versions cannot be read. Review its diff."),
    ],
)
def test_each_way_to_loosen_a_scenario_is_listed(project, git, old, new, line):
    project.edit("evals/scenarios/b.toml", old, new)
    assert loosened(project) == [f"b: {line}"]


def test_excusing_fewer_profiles_is_no_loosening():
    def excusing(reasons):
        return Scenario(fixture="a", rubric={"apps": ["Safari"]}, expected_failure=reasons)

    every, one = excusing("too hard"), excusing({"mine": "too hard"})
    assert list(loosened_scenario(every, one)) == []
    assert list(loosened_scenario(one, every)) == ["marked as an expected failure (too hard)"]


def test_profiles_fixtures_and_deleted_baselines_are_listed(project, git):
    project.scripted('sources = ["answers.json"]\nmin_pass_rate = 0.1')
    project.add("a", events=[click("Close")])
    Path("evals/baselines/mine/b.json").unlink()
    git("commit", "-am", "Loosen")
    assert loosened(project) == [
        "suite.toml: mine: lowered min_pass_rate from 1 to 0.1",
        'suite.toml: mine: stopped tracking the sources "describe.py"',
        "a: edited its fixture",
        "b (mine): removed its baseline",
    ]


def test_an_edited_script_is_listed_for_a_scenario_that_names_one_of_its_tests(project, git):
    script = "test('pay', async ({{ page }}) => {{\n  await page.goto('https://books.example/{}');\n}});\n"
    project.write("fixtures/books.spec.js", script.format("bills"))
    project.write("evals/scenarios/c.toml", f'fixture = "../../fixtures/books.spec.js#pay"\n{RUBRIC}')
    git("add", ".")
    git("commit", "-m", "Add a script")
    git("branch", "-f", "main")
    project.write("fixtures/books.spec.js", script.format("other"))
    assert loosened(project) == ["c: edited its fixture"]


def test_an_edited_or_removed_check_is_listed(project, git):
    project.write("evals/ours.py", "def one(a, r): pass\ndef two(a, r): pass")
    project.edit("evals/suite.toml", "[profiles.rules]", 'checks = ["ours:one", "ours:two"]\n[profiles.rules]')
    git("add", ".")
    git("commit", "-m", "Check")
    git("branch", "-f", "main")
    project.edit("evals/suite.toml", ', "ours:two"', "")
    project.edit("evals/ours.py", "pass", "return None")
    assert loosened(project) == ['suite.toml: removed "ours:two" from checks', "ours:one: edited this check"]


def test_tightening_and_what_main_did_meanwhile_are_not_listed(project, git):
    git("checkout", "main")
    project.add("c")
    git("add", ".")
    git("commit", "-m", "Add a scenario")
    git("checkout", "branch")
    project.edit("evals/scenarios/a.toml", "max = 6", "max = 5")
    assert loosened(project) == []


def test_an_unknown_ref_is_refused_before_anything_runs(project, git):
    run = project.eval("--against", "origin/main", "--fresh")
    assert (run.code, project.calls) == (2, ["a", "b"])
    assert "fetch-depth: 0" in run.err


def test_two_branches_that_both_record_merge_cleanly(project, git):
    for id, branch in [("c", "branch"), ("d", "main")]:
        git("checkout", branch)
        project.add(id)
        project.eval("--record", "--accept")
        git("add", ".")
        git("commit", "-m", f"Add {id}")
    git("merge", "branch")
    assert (project.eval().code, list(project.statuses)) == (0, ["a", "b", "c", "d"])
