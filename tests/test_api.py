import re

import pytest

from recreplay_core import api
from tests.support import ROOT

FIXTURE, SCENARIO = ROOT / "fixtures/vendor-bill", ROOT / "evals/scenarios/vendor-bill.toml"


def test_a_path_and_a_loaded_recording_are_described_alike():
    assert api.describe(FIXTURE) == api.describe(api.load_recording(FIXTURE))


def test_an_analysis_may_be_scored_as_a_model_or_a_dict():
    analysis = api.describe(FIXTURE)
    assert api.score(SCENARIO, analysis).passed
    assert not api.score(SCENARIO, {"intent": "Book a flight", "steps": []}).passed


def test_mistakes_raise_our_own_errors():
    with pytest.raises(api.InputError, match='Did you mean "model"'):
        api.describe(FIXTURE, "claude", modle="x")
    with pytest.raises(api.InputError, match='"steps" is missing'):
        api.score(SCENARIO, {"intent": "Pay"})


def test_the_documented_example_runs(monkeypatch, tmp_path, capsys):
    for folder in ("evals", "fixtures"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    monkeypatch.chdir(tmp_path)
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)[1]
    exec(example, {})
    assert "Harbor Paper Co" in capsys.readouterr().out
    assert (tmp_path / "reports/index.html").exists()
