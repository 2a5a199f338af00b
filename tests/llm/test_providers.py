"""Each provider, through its real SDK, against a scripted server."""

import pytest
from pydantic import BaseModel

from recreplay_core.errors import InputError
from recreplay_core.llm import LiveModel, ModelError, ModelSettings, Prompt, ask_for, image, plain
from recreplay_core.validation import validate
from tests.llm.server import Response, chats, fails, says, text_of

PROVIDERS = ["claude", "bedrock", "vertex", "openai"]


class Greeting(BaseModel):
    word: str


@pytest.fixture(autouse=True)
def clouds(monkeypatch):
    for name in ("AWS_REGION", "CLOUD_ML_REGION", "ANTHROPIC_VERTEX_PROJECT_ID"):
        monkeypatch.setenv(name, "somewhere-1")
    monkeypatch.setenv("VERTEX_TOKEN", "dummy")


def request(provider, *blocks, **settings):
    settings = {"model": "some-model", "api_key_env": "VERTEX_TOKEN" if provider == "vertex" else None} | settings
    data = {"data": blocks or [plain("Hi")]}
    return Prompt("Be brief.", "").request("test", ModelSettings(provider=provider, **settings), Greeting, data)


def answer(provider, text):
    return (chats if provider == "openai" else says)(text)


@pytest.mark.parametrize(
    ("provider", "path", "signature"),
    [
        ("claude", "/v1/messages", "Bearer dummy"),
        ("bedrock", "/model/some-model/invoke", "AWS4-HMAC-SHA256 Credential=dummy/"),
        ("vertex", "/publishers/anthropic/models/some-model:rawPredict", "Bearer dummy"),
        ("openai", "/chat/completions", "Bearer dummy"),
    ],
)
def test_each_is_retried_repaired_and_counted_alike(model_server, provider, path, signature):
    model_server.script(fails(429, headers={"retry-after-ms": "1"}), fails(503), answer(provider, "Hello"))
    model_server.script(answer(provider, '```json\n{"word": "Hello"}\n```'))
    live = LiveModel()
    assert ask_for(live, request(provider, price={"input": 1, "output": 10}), Greeting).word == "Hello"
    assert [called.endswith(path) for called, _ in model_server.calls] == [True] * 4
    assert model_server.calls[0][1]["Authorization"].startswith(signature)
    assert (live.usage.calls, live.usage.cost) == (2, pytest.approx(0.006))


@pytest.mark.parametrize("provider", PROVIDERS)
@pytest.mark.parametrize(
    ("status", "cause"), [(400, "“scripted failure”"), (401, "key was rejected"), (404, "not found")]
)
def test_a_lasting_fault_is_not_retried(model_server, provider, status, cause):
    model_server.script(fails(status))
    with pytest.raises(ModelError, match=cause):
        LiveModel()(request(provider))
    assert len(model_server.calls) == 1


@pytest.mark.parametrize("provider", ["bedrock", "vertex"])
@pytest.mark.parametrize(("stop_reason", "cause"), [("refusal", "refused"), ("max_tokens", "cut off")])
def test_an_unfinished_reply_from_a_cloud(model_server, provider, stop_reason, cause):
    model_server.script(says("{}", stop_reason))
    with pytest.raises(ModelError, match=cause):
        LiveModel()(request(provider))


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (chats("{", "length"), "cut off at 200 tokens"),
        (chats(None, refusal="I cannot."), r"refused to answer \(I cannot.\)"),
        (chats("", "content_filter"), "refused to answer"),
        (chats("", "tool_calls"), "stopped before the end"),
        (Response(200, {"choices": []}), "not a chat completion"),
        (Response(429, {"error": {"message": "No funds", "code": "insufficient_quota"}}), "cannot pay"),
    ],
)
def test_what_a_chat_server_gives_in_place_of_an_answer(model_server, response, cause):
    model_server.script(response)
    with pytest.raises(ModelError, match=cause):
        LiveModel()(request("openai"))
    assert len(model_server.calls) == 1


def serve_with_context(server, size):
    """A word is a token, and what does not fit is cut in silence."""

    def answer(body):
        return chats("{}", usage={"prompt_tokens": min(len(text_of(body).split()), size), "completion_tokens": 2})

    server.otherwise = answer


def test_a_prompt_that_the_server_cut_in_silence_is_an_error(model_server):
    serve_with_context(model_server, 4096)
    with pytest.raises(ModelError, match="cut the request to 4,096 tokens"):
        LiveModel()(request("openai", plain("word " * 4200)))


def serve_as_ollama(server, size):
    """It drops the oldest turns but the system's and the last, and then cuts what is too long to half its context."""

    def answer(body):
        system, *turns = (len(message["content"].split()) for message in body["messages"])
        while len(turns) > 1 and system + sum(turns) >= size:
            del turns[0]
        counted = system + sum(turns) if system + sum(turns) < size else size // 2 + 2
        response = chats("{}", usage={"prompt_tokens": counted, "completion_tokens": 2})
        response.body["system_fingerprint"] = "fp_ollama"
        return response

    server.otherwise = answer


def test_ollamas_cut_is_seen_at_any_context_size(model_server):
    serve_as_ollama(model_server, 5000)
    assert LiveModel()(request("openai", plain("word " * 2500))).text == "{}"
    with pytest.raises(ModelError, match="cut the request to 2,502 tokens"):
        LiveModel()(request("openai", plain("word " * 5100)))


def test_a_turn_that_ollama_dropped_is_a_cut(model_server):
    serve_as_ollama(model_server, 5000)
    asked = request("openai", plain("word " * 4000))
    for role, text in [("assistant", "word " * 2000), ("user", "Mend it.")]:
        asked.body["messages"].append({"role": role, "content": [plain(text)]})
    with pytest.raises(ModelError, match="cut the request"):
        LiveModel()(asked)


def test_a_prompt_that_has_the_size_of_a_context_by_chance_is_answered(model_server):
    serve_with_context(model_server, 32_768)
    frame = LiveModel()(request("openai", plain("word"))).usage.input_tokens - 1
    assert LiveModel()(request("openai", plain("word " * (4096 - frame)))).usage.input_tokens == 4096


def test_a_chat_request_is_sent_as_it_is_shown(model_server, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:9")
    asked = request("openai", plain("Hi"), image(b"jpg"), base_url=model_server.url, effort="low", temperature=0)
    model_server.script(chats("{}"))
    LiveModel()(asked)
    (sent,) = model_server.requests
    assert sent == asked.sent()
    assert sent.keys() == {"model", "messages", "response_format", "reasoning_effort", "temperature"}
    assert sent["messages"][0]["content"].startswith("Be brief.\n\nReply with JSON on one line, to this schema: ")
    assert sent["messages"][1]["content"][1]["image_url"] == {"url": "data:image/jpeg;base64,anBn"}


@pytest.mark.parametrize(
    ("address", "key"),
    [
        ("https://api.openai.com/v1", "max_completion_tokens"),
        ("https://team.openai.azure.com/openai/v1", "max_completion_tokens"),
        ("http://127.0.0.1:11434/v1", "max_tokens"),
    ],
)
def test_the_token_limit_has_the_name_that_the_server_knows(address, key):
    asked = request("openai", base_url=address, max_tokens=9)
    assert asked.sent()[key] == 9
    assert asked.key == request("openai", max_tokens=9).key != request("claude", max_tokens=9).key


def test_max_cost_stops_at_a_server_that_counts_no_tokens(model_server):
    model_server.otherwise = lambda body: Response(200, chats("{}").body | {"usage": None})
    live, asked = LiveModel(max_cost=1), request("openai", price={"input": 1, "output": 1})
    assert live(asked).usage.cost is None
    with pytest.raises(ModelError, match="counts no tokens"):
        live(asked)


@pytest.mark.parametrize(
    ("provider", "unset", "settings", "remedy"),
    [
        ("openai", [], {"api_key_env": "OUR_KEY"}, "Set OUR_KEY"),
        ("bedrock", ["AWS_REGION"], {}, "AWS_REGION"),
        ("bedrock", ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"], {}, "AWS credentials"),
        ("vertex", [], {"api_key_env": None}, "Google credentials"),
    ],
)
def test_missing_credentials_are_named(model_server, monkeypatch, provider, unset, settings, remedy):
    # The SDK keeps the credentials that it found for a region.
    monkeypatch.setenv("AWS_REGION", "elsewhere-1")
    for name in unset:
        monkeypatch.delenv(name)
    with pytest.raises(ModelError, match=remedy):
        LiveModel()(request(provider, **settings))
    assert not model_server.calls


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"provider": "openai"}, "no default model"),
        ({"temperature": 0}, "no .temperature"),
        ({"base_url": "localhost:8080"}, "needs the form"),
        ({"base_url": "https://me:key@host.example"}, "no key in it"),
    ],
)
def test_settings_that_cannot_work_are_refused(settings, problem):
    with pytest.raises(InputError, match=problem):
        validate(ModelSettings, settings, "suite.toml")


def test_a_judge_uses_its_profiles_service_unless_it_names_its_own():
    local = ModelSettings(provider="openai", model="small", base_url="http://127.0.0.1:8080/v1", effort="low")
    judge = ModelSettings().served_like(local)
    assert (judge.provider, judge.model, judge.base_url, judge.effort) == ("openai", "small", local.base_url, None)
    assert ModelSettings(model="large").served_like(local).model == "large"
    assert ModelSettings(provider="claude").served_like(local).base_url is None
    assert ModelSettings().served_like(ModelSettings(model="claude-haiku-5-5")).model == "claude-sonnet-5-6"
