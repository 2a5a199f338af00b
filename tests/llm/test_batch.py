import shutil
from dataclasses import replace
from itertools import count

import pytest
from pydantic import BaseModel

from recreplay_core.llm import ModelError, ModelSettings, Prompt, ask_for, plain
from recreplay_core.llm.batch import BatchModel
from tests.llm.server import chats, fails, says
from tests.support import ROOT


class Greeting(BaseModel):
    word: str


def answers(model, /, trials=3, **settings):
    """Works in rounds, as a run does."""
    request = Prompt("Greet.", "").request("test", ModelSettings(**settings), Greeting, {"data": [plain("Hi")]})

    def attempt(trial):
        try:
            return ask_for(model, replace(request, sample=str(trial)), Greeting).word
        except ModelError as error:
            return str(error)

    while True:
        results = [attempt(trial) for trial in range(trials)]
        if not model.run_round():
            return results


@pytest.fixture
def journal(tmp_path, model_server):
    numbers = count(1)
    model_server.otherwise = lambda body: says({"word": str(next(numbers))})
    return tmp_path / "batches.json"


def test_each_trial_gets_its_own_answer_at_half_price_and_a_repair_comes_a_round_later(model_server, journal):
    model_server.script(says("not JSON"), fails(400, "too long"))
    model = BatchModel(journal, print)
    assert answers(model) == ["2", "the batch gave no answer (errored: too long). Run the command again.", "1"]
    assert [len(batch) for batch in model_server.batches.values()] == [3, 1]
    assert model.usage.cost == pytest.approx(3 * 0.004 / 2)
    assert not journal.exists()


def test_an_interrupted_batch_is_resumed_and_not_sent_again(model_server, journal):
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        answers(BatchModel(journal, interrupt))
    assert answers(BatchModel(journal, print), trials=4) == ["1", "2", "3", "4"]
    assert [len(batch) for batch in model_server.batches.values()] == [3, 1]


def test_a_batch_that_is_gone_says_how_to_start_afresh(model_server, journal):
    with pytest.raises(ModelError, match=r"cannot fetch batch msgbatch_1.*delete .*batches\.json"):
        answers(BatchModel(journal, lambda _: model_server.batches.clear()))


def test_batches_keep_to_max_cost(model_server, journal):
    model = BatchModel(journal, print, max_cost=0.005)
    results = answers(model, trials=10, max_tokens=200)
    assert results[:3] == ["1", "2", "3"]
    assert all("stopped at --max-cost" in result for result in results[3:])


def test_another_provider_is_asked_directly_and_once(model_server, journal):
    model_server.otherwise = lambda body: chats({"word": "Hello"})
    model = BatchModel(journal, print)
    assert answers(model, provider="openai", model="m") == answers(model, provider="openai", model="m") == ["Hello"] * 3
    assert (len(model_server.requests), model_server.batches) == (3, {})


def test_a_journal_of_the_first_format_is_resumed(model_server, journal):
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        answers(BatchModel(journal, interrupt))
    shutil.copy(ROOT / "tests/stored/batches/v1.json", journal)
    assert answers(BatchModel(journal, print)) == ["1", "2", "3"]
    assert len(model_server.batches) == 1
