"""llama.cpp's server with a small real model, on the loopback address."""

import http.client
import json
import os
import socket
import subprocess
import time
from contextlib import closing, suppress

import pytest

from tests.llm.server import ScriptedServer, fails, says

KEY = "dummy"
START_SECONDS = 120
# A model this small rambles and miscounts, so the grammar keeps it short, and to numbers that every fixture has.
BOUNDS = {
    "array": {"minItems": 1, "maxItems": 2},
    "string": {"minLength": 1, "maxLength": 30},
    "integer": {"minimum": 1, "maximum": 5},
}


@pytest.fixture(scope="session")
def llama_port(tmp_path_factory):
    model = os.environ.get("RECREPLAY_LIVE_MODEL") or pytest.fail("Run these tests with: make test-live")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = tmp_path_factory.mktemp("llama") / "server.log"
    options = f"--host 127.0.0.1 --port {port} --api-key {KEY} --offline --ctx-size 4096"
    options += " --threads 1 --parallel 1"
    with log.open("w") as output:
        server = subprocess.Popen(["llama-server", "--model", model, *options.split()], stdout=output, stderr=output)
    try:
        _wait_until_healthy(server, port, log)
        yield port
    finally:
        server.kill()
        server.wait()


@pytest.fixture
def llama(llama_port, monkeypatch):
    """Live calls go straight to the server's own Messages API, which ignores schemas."""
    monkeypatch.setenv("ANTHROPIC_BASE_URL", f"http://127.0.0.1:{llama_port}")


@pytest.fixture
def llama_with_schemas(llama_port, monkeypatch):
    """Live calls are passed on to the server's chat API, which enforces a schema as Anthropic's does."""
    with ScriptedServer() as bridge:
        bridge.otherwise = lambda body: _complete(llama_port, body)
        monkeypatch.setenv("ANTHROPIC_BASE_URL", bridge.url)
        yield bridge


def _wait_until_healthy(server, port, log):
    end = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < end:
        with suppress(ConnectionError):
            if _call(port, "GET", "/health")[0] == 200:
                return
        time.sleep(0.2)
    pytest.fail(f"llama-server did not start:\n{log.read_text()[-2000:]}")


def _complete(port, body):
    turns = [("system", body["system"]), *((turn["role"], turn["content"]) for turn in body["messages"])]
    chat = {
        "messages": [{"role": role, "content": "\n\n".join(b["text"] for b in blocks)} for role, blocks in turns],
        "json_schema": _bounded(body["output_config"]["format"]["schema"]),
        "max_tokens": body["max_tokens"],
        "temperature": 0,
    }
    status, answer = _call(port, "POST", "/v1/chat/completions", json.dumps(chat))
    if status != 200:
        return fails(status, answer["error"]["message"])
    (choice,), timings = answer["choices"], answer["timings"]
    usage = {
        "input_tokens": timings["prompt_n"],
        "cache_read_input_tokens": timings["cache_n"],
        "output_tokens": timings["predicted_n"],
    }
    stop_reason = {"stop": "end_turn", "length": "max_tokens"}[choice["finish_reason"]]
    return says(choice["message"]["content"], stop_reason, usage=usage, model=answer["model"])


def _bounded(schema):
    if isinstance(schema, list):
        return [_bounded(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    bounds = {} if "enum" in schema else BOUNDS.get(schema.get("type"), {})
    return {key: _bounded(value) for key, value in schema.items()} | bounds


def _call(port, method, path, body=None):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=300)) as connection:
        connection.request(method, path, body, {"Authorization": f"Bearer {KEY}"})
        response = connection.getresponse()
        return response.status, json.load(response)
