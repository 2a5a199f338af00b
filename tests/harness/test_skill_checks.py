"""A scenario's `[skill]` table is run and gated."""

import pytest

from recreplay_core.loading import load_recording
from recreplay_core.skills import build_skill
from recreplay_core.skills.model import Plan
from tests.harness.project import RIGHT, RUBRIC
from tests.llm.server import says
from tests.support import typed


@pytest.fixture(autouse=True)
def rules_only(project):
    project.write("evals/suite.toml", "")


def failed_checks(project):
    return [check.name for check in project.results.profiles[0].outcomes[0].trials[0].checks if check.failed]


def test_one_failed_skill_check_vetoes_the_scenario(project):
    project.add("a", rubric=RUBRIC + '[skill]\ninputs = [["vendor"]]')
    assert project.eval("--accept").code == 0
    project.add("a", rubric=RUBRIC + '[skill]\ninputs = [["vendor"], ["currency"]]')
    assert (project.eval().code, failed_checks(project)) == (1, ["skill:inputs:currency"])


@pytest.mark.parametrize(("name", "code"), [("skill:loop", 0), ("skill:lop", 2)])
def test_a_skill_check_can_be_waived_by_its_name(project, name, code):
    project.add("a", rubric=RUBRIC + f'[skill]\nloop = true\n[waive]\n"{name}" = "one row is no loop"')
    assert project.eval().code == code


def test_a_secret_in_the_skill_is_a_veto(project):
    project.add("a", rubric=RUBRIC + 'secrets = ["acme"]\n[skill]', events=[typed("Note", "x")])
    project.eval()
    assert "skill:secrets" in failed_checks(project)


def test_claude_s_skill_goes_through_the_cassette(project, model_server):
    project.add("a", rubric=RUBRIC + '[skill]\ninputs = [["vendor"]]')
    project.profile('describer = "claude"', "claude")
    model_server.otherwise = lambda body: says(RIGHT)
    assert project.eval("--record").code == 0
    project.profile('describer = "claude"\nskills = true', "claude")
    assert (project.eval().code, project.statuses) == (3, {"a": "error", "b": "passed"})
    draft = build_skill(load_recording("fixtures/a"))
    model_server.script(says(draft.model_dump(include=set(Plan.model_fields))))
    assert (project.eval("--record").code, project.eval().code, len(model_server.requests)) == (0, 0, 3)


def test_an_outside_describer_is_not_held_to_it_and_the_run_says_so(project):
    project.add("a", rubric=RUBRIC + "[skill]\nloop = true")
    project.scripted()
    run = project.eval()
    assert run.code == 0 and "checks [skill] tables" in run.out
    project.scripted("skills = true")
    assert project.eval().code == 1
