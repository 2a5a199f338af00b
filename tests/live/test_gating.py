"""Recording a real model's answers, and gating on them."""

import json

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.live

SUITE = """
[profiles.small]
describer = "claude"
model = "smollm2"
prompt = "prompt.j2"

[profiles.small.judge]
model = "smollm2"
"""
SCENARIO = f"""
title = "Enter a vendor bill"
truth = "The person entered a bill from Harbor Paper Co and saved it."
fixture = {json.dumps(str(ROOT / "fixtures/vendor-bill"))}

[rubric]
intent = [["bill"]]
"""


def test_record_accept_replay_and_go_stale(cli, llama_with_schemas, tmp_path, monkeypatch):
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios/bill.toml").write_text(SCENARIO)
    (tmp_path / "suite.toml").write_text(SUITE)
    (tmp_path / "prompt.j2").write_text("Say what the person did.")

    def run(*flags):
        """The outcome, and how many calls reached the model."""
        llama_with_schemas.requests.clear()
        finished = cli("eval", tmp_path, "--profile", "small", "--judge", "--out", tmp_path / "reports", *flags)
        return finished, len(llama_with_schemas.requests)

    # Whether so small a model passes is chance, so 0 and 1 are both right until its answers are accepted.
    recorded, calls = run("--record")
    assert recorded.code in (0, 1), recorded.out + recorded.err
    assert calls >= 2
    assert run("--accept")[0].code == 0

    with monkeypatch.context() as fork:
        fork.delenv("ANTHROPIC_API_KEY")
        replayed, calls = run()
        assert (replayed.code, calls) == (0, 0)

        (tmp_path / "prompt.j2").write_text("Give the person's goal and steps.")
        stale, calls = run()
        assert (stale.code, calls) == (3, 0)
        assert "the prompt changed" in " ".join(stale.out.split())

    again, calls = run("--record")
    assert again.code in (0, 1)
    assert calls >= 1
    replayed, calls = run()
    assert (replayed.code, calls) == (again.code, 0)
