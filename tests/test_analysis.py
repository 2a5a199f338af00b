import pickle

import pytest

from recreplay_core.analysis import Act, Analysis, Fact, Step
from recreplay_core.errors import InputError
from recreplay_core.validation import validate_json


def test_a_step_is_validated_when_it_is_made():
    step = Step(title="Saved", events=["3"], facts=[{"action": "click"}], unknown=1)
    assert (step.events, step.facts) == ([3], [Fact(action=Act.CLICK)])
    with pytest.raises(ValueError, match="repeats"):
        Step(title="Saved", repeats=0)


def test_a_count_that_was_left_out_stays_so_in_every_copy():
    text = '{"intent": "", "steps": [{"title": "a"}, {"title": "b", "repeats": 1}]}'
    analysis = validate_json(Analysis, text, "saved.json")
    copied = pickle.loads(pickle.dumps(analysis)).model_copy(deep=True).with_texts(str.upper)
    assert [(step.repeats, step.states_repeats) for step in copied.steps] == [(1, False), (1, True)]
    assert copied.to_json().count('"repeats":1') == 2


def test_a_step_that_is_no_object_is_named():
    with pytest.raises(InputError, match=r"saved.json: steps\[0\]: expected keys and values"):
        validate_json(Analysis, b'{"intent": "", "steps": ["Saved"]}', "saved.json")
