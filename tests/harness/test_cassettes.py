"""Recording and replaying, from the first answer to a blocked regression and back."""

import json
import shutil
from pathlib import Path

import pytest

from tests.harness.project import ONE_MISS, RIGHT, RUBRIC, WRONG
from tests.llm.server import fails, says, text_of
from tests.support import click, typed

CLAUDE = 'describer = "claude"\nprompt = "prompt.md.j2"\nconcurrency = 1\n'
FAITHFUL = {"missing": [], "invented": [], "explanation": "It fits.", "score": 5}


@pytest.fixture
def claude(project, model_server):
    project.write("evals/prompt.md.j2", "Describe it with care.")
    project.profile(CLAUDE, "claude")
    model_server.otherwise = lambda body: says(WRONG if "hastily" in text_of(body) else RIGHT)
    return model_server


def test_the_whole_story_with_claude(project, claude, monkeypatch):
    project.profile(CLAUDE + "trials = 3", "claude")
    missing = project.eval()
    assert (missing.code, claude.requests) == (3, [])
    assert "no answer is recorded. Run: recreplay eval --profile claude --record" in missing.err

    assert "This run paid for 6 model calls" in project.eval("--record").out
    assert project.eval("--accept").code == 0
    with monkeypatch.context() as fork:
        fork.delenv("ANTHROPIC_API_KEY")
        replayed = project.eval()
    assert (replayed.code, len(claude.requests)) == (0, 6)
    for summary in (replayed.out, *(Path("reports", name).read_text() for name in ("summary.md", "index.html"))):
        assert "Replayed 6 answers of claude-sonnet-5-6, recorded on 20" in summary

    project.edit("evals/prompt.md.j2", "with care", "hastily")
    stale = project.eval()
    assert (stale.code, len(claude.requests)) == (3, 6)
    assert "stale because the prompt changed. Run: recreplay eval --profile claude --record" in stale.err

    assert project.eval("--record").code == 1
    blocked = project.eval()
    assert (blocked.code, project.statuses) == (1, {"a": "regressed", "b": "regressed"})
    assert "Cause: the describer." in blocked.out

    project.edit("evals/prompt.md.j2", "hastily", "with more care")
    assert (project.eval("--record").code, project.eval().code, len(claude.requests)) == (0, 0, 18)


def test_the_whole_story_with_a_command(project):
    project.scripted('sources = ["answers.json"]')
    assert (project.eval().code, project.calls) == (3, [])
    assert (project.eval("--record").code, project.eval("--accept").code, project.eval().code) == (0, 0, 0)
    assert project.calls == ["a", "b"]

    project.answer(b=ONE_MISS)
    stale = project.eval()
    assert (stale.code, project.calls) == (3, ["a", "b"])
    assert "stale because the sources changed. Run: recreplay eval --profile mine --record" in stale.err

    assert (project.eval("--record").code, project.eval().code, project.statuses["b"]) == (1, 1, "regressed")
    project.answer()
    assert (project.eval("--record").code, project.eval().code) == (0, 0)


def test_the_script_is_a_source_even_if_it_is_not_listed(project):
    project.scripted('sources = ["answers.json"]')
    project.eval("--record")
    project.edit("evals/describe.py", "out of luck", "no luck")
    assert project.eval().code == 3


def test_a_wide_pattern_takes_in_new_files_but_not_line_endings_or_what_a_run_writes(project):
    project.write("evals/prompts/one.txt", "one\n")
    project.scripted('sources = ["**"]')
    project.eval("--record", "--accept")
    Path("evals/prompts/one.txt").write_bytes(b"one\r\n")
    project.write("evals/prompts/.DS_Store", "")
    project.write("evals/prompts/__pycache__/x.pyc", "")
    assert project.eval().code == 0
    project.write("evals/prompts/deep/two.txt", "two")
    assert project.eval().code == 3


def test_a_stale_answer_names_the_recording_or_the_settings(project, claude):
    project.eval("--record")
    project.add("b", events=[click("Close")])
    assert "b: the recorded answer is stale because the recording changed" in project.eval().err
    assert project.statuses == {"a": "passed", "b": "error"}
    other = project.eval("--only", "a", "--model", "claude-haiku-5-5")
    assert "settings changed. Run: recreplay eval --profile claude --model claude-haiku-5-5 --record" in other.err


@pytest.mark.parametrize("flags", [["--model", "claude-haiku-5-5"], ["--prompt", "other.j2"], ["--trials", "2"]])
def test_a_trial_run_adds_nothing_to_the_cassettes_and_pays_once(project, claude, flags):
    project.write("other.j2", "Describe it briefly.")
    project.eval("--record")
    before = project.files("evals/cassettes")
    run = project.eval("--record", *flags)
    assert run.code == 0 and "A trial run" in run.out
    assert (project.eval().code, project.eval(*flags).code, project.eval("--record", *flags).code) == (0, 0, 0)
    assert (project.files("evals/cassettes"), len(claude.requests)) == (before, 4)
    assert Path("evals/.scratch/.gitignore").read_text() == "*\n"


def test_a_prompt_that_was_tried_is_adopted_without_paying_again(project, claude):
    project.write("other.j2", "Describe it briefly.")
    project.eval("--record", "--prompt", "other.j2")
    project.write("evals/prompt.md.j2", "Describe it briefly.")
    assert project.eval().code == 3
    assert (project.eval("--record").code, len(claude.requests)) == (0, 2)
    shutil.rmtree("evals/.scratch")
    assert project.eval().code == 0


def test_a_draft_with_no_recorded_answer_does_not_block(project, claude):
    project.eval("--record")
    project.add("sketch", "draft = true")
    assert (project.eval().code, project.statuses["sketch"]) == (0, "draft")
    assert project.eval("--accept").code == 0
    assert sorted(project.files("evals/baselines")) == ["claude/a.json", "claude/b.json"]


def test_a_batch_records_every_trial_and_then_the_verdicts(project, claude, monkeypatch):
    monkeypatch.setenv("RECREPLAY_HOME", "home")
    monkeypatch.setattr("recreplay_core.llm.batch.FIRST_POLL_SECONDS", 0.01)
    project.profile(CLAUDE + "trials = 3", "claude")
    claude.otherwise = lambda body: says(FAITHFUL if "<truth" in text_of(body) else RIGHT)
    run = project.eval("--fresh", "--batch", "--judge")
    assert (run.code, [len(batch) for batch in claude.batches.values()]) == (0, [6, 6])
    assert "Describer: Fetched 6 answers" in run.out and "Judge: Fetched 6 answers" in run.out
    assert "Waiting for batch" in run.err
    assert (project.eval("--judge").code, len(claude.batches)) == (0, 2)


def test_keep_holds_what_was_sent_and_what_came_back_even_if_it_was_useless(project, claude):
    claude.script(says("no"), says("still no"))
    project.eval("--record", "--keep")
    kept = project.files("reports/work/claude")
    assert b"Describe it with care." in kept["b/trial-1/1-describe-request.txt"]
    assert json.loads(kept["b/trial-1/1-describe-reply.txt"]) == RIGHT
    assert kept["a/trial-1/2-describe-repair-reply.txt"] == b"still no\n"


def test_no_request_or_reply_in_a_report_holds_a_secret(project, claude):
    project.add("a", rubric=RUBRIC + "secrets = ['sword\"fish']", events=[typed("Note", 'sword"fish')])
    claude.otherwise = lambda body: says(RIGHT | {"title": 'sword"fish of ada@acme.example'})
    project.eval("--record", "--only", "a")
    written = b"".join(project.files("reports").values())
    assert b"sword" not in written and b"ada@" not in written


@pytest.mark.parametrize(
    ("secret", "leak"),
    [
        ('sword"fish', {"title": 'The SWORD"fish bill'}),
        ("plum otter", {"questions": ["Was it plum\notter, or plum%20otter?"]}),
        ("735912", {"steps": [RIGHT["steps"][0] | {"facts": [{"action": "set", "target": "PIN", "value": 735912}]}]}),
    ],
)
def test_a_leaked_secret_is_not_stored_and_still_fails_on_replay(project, secret, leak):
    project.scripted('sources = ["describe.py"]')
    project.add("a", rubric=f"{RUBRIC}secrets = ['{secret}']")
    project.answer(a=RIGHT | leak)
    for flags in (["--record"], []):
        assert project.eval(*flags).code == 1
        assert "secrets" in [
            one.name for one in project.results.profiles[-1].outcomes[0].trials[0].checks if one.failed
        ]
    assert secret[:4].encode() not in project.files("evals/cassettes/mine")["a.json"].lower()
    assert project.calls == ["a", "b"]


def test_a_secret_in_a_reply_that_had_to_be_repaired_is_not_stored(project, claude):
    project.add("a", rubric=RUBRIC + "secrets = ['sword\"fish']")
    claude.script(says("Here it is: " + json.dumps(RIGHT | {"title": 'sword"fish'})), says(RIGHT))
    assert project.eval("--record", "--only", "a").code == project.eval("--only", "a").code == 0
    assert b"sword" not in project.files("evals/cassettes/claude")["a.json"]


def test_a_cassette_follows_the_secrets_that_its_rubric_gains_and_loses(project, claude):
    claude.otherwise = lambda body: says(RIGHT | {"title": "swordfish"})
    project.eval("--record")
    project.add("a", rubric=RUBRIC + "secrets = ['swordfish']")
    assert (project.eval("--record").code, len(claude.requests)) == (1, 2)
    assert b"sword" not in project.files("evals/cassettes/claude")["a.json"]
    project.add("a")
    assert "leaked a secret that the rubric no longer lists" in project.eval().out
    assert (project.eval("--record").code, project.eval().code, len(claude.requests)) == (0, 0, 3)


def test_each_trial_has_its_own_readable_answer(project, claude):
    project.profile(CLAUDE + "trials = 2", "claude")
    claude.script(says(RIGHT), says(WRONG))
    project.eval("--record", "--only", "a")
    answers = json.loads(Path("evals/cassettes/claude/a.json").read_text())["answers"]
    assert [answer["reply"] for answer in answers] == [RIGHT, WRONG]
    assert "1/2 trials" in project.eval("--only", "a").out


def test_recording_resumes_and_pays_only_for_what_is_missing(project, claude):
    project.profile(CLAUDE + "trials = 2", "claude")
    claude.script(says(RIGHT), says(RIGHT), says(RIGHT), fails(401))
    assert (project.eval("--record").code, len(claude.requests)) == (3, 4)
    assert (project.eval("--record").code, len(claude.requests)) == (0, 5)
    assert (project.eval("--fresh").code, len(claude.requests)) == (0, 9)


def test_max_cost_stops_a_run_and_keeps_what_was_paid_for(project, claude):
    run = project.eval("--record", "--max-cost", "0.001")
    assert (run.code, list(project.files("evals/cassettes"))) == (3, ["claude/a.json"])
    assert "--max-cost" in run.err


def test_a_repaired_answer_replays_and_a_useless_one_is_not_stored(project, claude):
    claude.script(says('{ "intent":   1 }'), says(RIGHT), says("no"), says("still no"))
    assert project.eval("--record").code == 3
    assert list(project.files("evals/cassettes")) == ["claude/a.json"]
    assert project.eval("--only", "a").code == 0


def test_a_failed_fresh_run_is_an_error_and_loses_no_answer(project, claude):
    project.eval("--record")
    before = project.files("evals/cassettes")
    claude.otherwise = lambda body: fails(404)
    assert (project.eval("--fresh").code, project.files("evals/cassettes")) == (3, before)


def test_only_a_complete_run_prunes_and_only_its_own_profile(project):
    project.add("c")
    project.scripted('sources = ["answers.json"]\ntrials = 2')
    project.eval("--record")
    project.write("evals/cassettes/other/c.json", "{}")
    Path("evals/scenarios/c.toml").unlink()
    project.scripted('sources = ["answers.json"]')
    before = project.files("evals/cassettes")
    project.eval()
    project.eval("--record", "--only", "a")
    project.eval("--record", "--shard", "1/2")
    project.write("evals/scenarios/bad.toml", "[")
    project.eval("--record")
    assert project.files("evals/cassettes") == before
    Path("evals/scenarios/bad.toml").unlink()
    project.eval("--record")
    after = project.files("evals/cassettes")
    assert sorted(after) == ["mine/a.json", "mine/b.json", "other/c.json"]
    assert len(json.loads(after["mine/a.json"])["answers"]) == 1


def test_a_cassette_in_conflict_is_refused_with_a_command_that_mends_it(project):
    project.scripted('sources = ["answers.json"]')
    project.eval("--record")
    project.edit("evals/cassettes/mine/b.json", ' "answers"', '<<<<<<< HEAD\n "answers"')
    run = project.eval()
    assert run.code == 2
    assert "b.json:3: holds a merge conflict" in run.err
    assert project.cli(*run.err.splitlines()[0].partition(": recreplay ")[2].split()).code == 0
    assert project.eval().code == 0


def test_the_judge_changes_no_verdict_and_its_answers_outlive_a_run_without_it(project, model_server):
    model_server.otherwise = lambda body: says(FAITHFUL | {"score": 1, "missing": ["the total"]})
    assert "no verdict of the judge is recorded" in project.eval("--judge").err
    assert project.eval("--judge", "--record").code == 0
    project.eval("--record")
    run = project.eval("--judge")
    assert (run.code, len(model_server.requests)) == (0, 2)
    assert "Judge: 1.0 of 5 over 2 verdicts." in run.out


def test_a_judge_with_a_minimum_runs_without_the_flag(project, model_server):
    project.scripted("concurrency = 1\njudge = { minimum = 4 }")
    assert project.eval().code == 3
    model_server.script(says(FAITHFUL), says(FAITHFUL | {"score": 3, "invented": ["a refund"]}))
    project.eval("--record")
    run = project.eval()
    assert (run.code, project.statuses) == (1, {"a": "passed", "b": "failed"})
    assert "Invented: a refund" in run.out
