"""A scripted Messages API on the loopback address, for the real SDK to talk to."""

import json
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from recreplay_core.llm import api

_ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    403: "permission_error",
    404: "not_found_error",
    429: "rate_limit_error",
    529: "overloaded_error",
}


@dataclass
class Response:
    status: int
    body: dict | str
    headers: dict = field(default_factory=dict)


def says(answer, stop_reason="end_turn", *, usage=None, **more):
    """A message whose text is `answer`, or its JSON. Like a current model's, it starts with a thinking block."""
    text = answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False)
    content = [{"type": "thinking", "thinking": "", "signature": "s"}, {"type": "text", "text": text}]
    usage = usage or {"input_tokens": 1000, "output_tokens": 200}
    message = {"id": "msg_scripted", "type": "message", "role": "assistant", "content": content}
    return Response(200, message | {"stop_reason": stop_reason, "usage": usage} | more)


def fails(status, message="scripted failure", headers=None):
    error = {"type": _ERROR_TYPES.get(status, "api_error"), "message": message}
    return Response(status, {"type": "error", "error": error}, headers or {})


def text_of(body):
    """All the text in a request."""
    turns = [body.get("system", []), *(message["content"] for message in body["messages"])]
    return "\n".join(block.get("text", "") for blocks in turns for block in blocks)


class ScriptedServer:
    """Gives the scripted responses in order, and then `otherwise(body)`. `requests` holds each body received."""

    def __init__(self):
        self.requests = []
        self.otherwise = lambda body: fails(400, "the script has no response left")
        self._script = deque()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.respond = self._respond
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def script(self, *responses):
        self._script.extend(responses)

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def _respond(self, body):
        self.requests.append(body)
        try:
            return self._script.popleft()
        except IndexError:
            return self.otherwise(body)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        response = self.server.respond(request)
        body = response.body
        if isinstance(body, dict):
            body = json.dumps({"model": request["model"]} | body if response.status == 200 else body)
        content = body.encode()
        headers = {"Content-Type": "application/json", "Content-Length": len(content)} | response.headers
        # A client that has passed its deadline is gone.
        with suppress(ConnectionError):
            self.send_response(response.status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def model_server(monkeypatch):
    """A ScriptedServer that live calls go to, also from subprocesses. In this process, retries do not wait."""
    with ScriptedServer() as server:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
        monkeypatch.setattr(api, "FIRST_WAIT", 0)
        yield server
