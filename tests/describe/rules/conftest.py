import pytest

from recreplay_core.describe.rules import describe_by_rules
from recreplay_core.scoring import Rubric, Scorer
from tests.support import recording_of


class Described:
    def __init__(self, analysis):
        self.analysis, self.intent, self.steps = analysis, analysis.intent, analysis.steps
        self.titles = [step.title for step in analysis.steps]
        self.text = "\n".join(step.text for step in analysis.steps)
        self.dropped = {left.reason: left.events for left in analysis.dropped}


@pytest.fixture
def described():
    """Describes the events, and holds the result to the scorer's grounding checks."""

    def describe(*events):
        recording = recording_of(*events)
        analysis = describe_by_rules(recording)
        score = Scorer(Rubric(steps={"min": 0}), recording).score(analysis)
        assert [(check.name, check.found) for check in score.failures] == []
        return Described(analysis)

    return describe
