"""OpenAI's Chat Completions API, which Azure, Ollama, vLLM and llama.cpp serve too."""

import os
from typing import Any

from pydantic import Field, ValidationError

from recreplay_core.errors import MissingExtraError
from recreplay_core.llm.chat_format import is_openai_or_azure
from recreplay_core.llm.exchange import Request, UnavailableError
from recreplay_core.llm.providers.door import CONNECT_SECONDS, Completion, Ending, HttpError, Wire, named_key
from recreplay_core.llm.settings import ModelSettings
from recreplay_core.text import one_line

try:
    import openai
except ImportError:
    raise MissingExtraError.of("openai", "An OpenAI-compatible server") from None

_KEY_VARIABLE = "OPENAI_API_KEY"
_ENDINGS = {"stop": Ending.FINISHED, "length": Ending.TOKEN_LIMIT, "content_filter": Ending.REFUSED}
_OLLAMA_FINGERPRINT = "fp_ollama"
_USUAL_CUTS = [2**power for power in range(11, 19)]
"""From 2,048 to 262,144 tokens."""
_TOKENS_OFF_A_SIZE = 8
_PADDING = " and so on" * 20


class _Message(Wire):
    content: str | None = None
    refusal: str | None = None


class _Choice(Wire):
    message: _Message
    finish_reason: str | None = None


class _PromptTokens(Wire):
    cached_tokens: int | None = None


class _Tokens(Wire):
    prompt_tokens: int = 0
    completion_tokens: int = 0
    prompt_tokens_details: _PromptTokens | None = None


class _Chat(Wire):
    model: str | None = None
    choices: list[_Choice] = Field(min_length=1)
    usage: _Tokens | None = None
    system_fingerprint: str | None = None


class ChatDoor:
    def __init__(self, settings: ModelSettings) -> None:
        self.credentials = settings.api_key_env or _KEY_VARIABLE
        key = named_key(settings) or os.environ.get(_KEY_VARIABLE)
        if not key and not (settings.base_url or os.environ.get("OPENAI_BASE_URL")):
            raise UnavailableError(f"no API key was found. Set {_KEY_VARIABLE}, or base_url for a local server.")
        try:
            # A local server needs no key, but the SDK does. The retries are ours, as they keep to a deadline.
            self._client = openai.OpenAI(api_key=key or "none", base_url=settings.base_url, max_retries=0)
        except Exception as error:  # Bad variables raise errors of the SDK, its HTTP client and ssl.
            raise UnavailableError(f"cannot set up the client: {error} Check the OPENAI_ variables.") from None

    def send(self, request: Request, seconds: float) -> Completion:
        client = self._client.with_options(timeout=openai.Timeout(seconds, connect=CONNECT_SECONDS))
        try:
            chat = _ask(client, request.sent())
            return _completion(chat, request, was_cut=_was_cut(client, request, chat))
        except openai.APIStatusError as error:
            said = str((error.body.get("message") if isinstance(error.body, dict) else error.body) or "")
            # An empty account is told with the status of a rate limit.
            status = 402 if error.code == "insufficient_quota" else error.status_code
            raise HttpError(error.request.url.host, status, said, error.response.headers) from None
        except openai.APIConnectionError as error:
            raise HttpError(error.request.url.host, None, type(error.__cause__ or error).__name__) from None
        except ValidationError:
            raise UnavailableError("the server's answer is not a chat completion. Check base_url.") from None
        except UnicodeEncodeError:
            raise UnavailableError(f"the key holds a character that no key has. Check {self.credentials}.") from None


def _ask(client: openai.OpenAI, body: dict[str, Any]) -> _Chat:
    response = client.chat.completions.with_raw_response.create(**body)
    return _Chat.model_validate_json(response.http_response.content)


def _completion(chat: _Chat, request: Request, *, was_cut: bool) -> Completion:
    choice, tokens = chat.choices[0], chat.usage or _Tokens()
    ending = Ending.REFUSED if choice.message.refusal else _ENDINGS.get(choice.finish_reason or "", Ending.OTHER)
    cached = (tokens.prompt_tokens_details and tokens.prompt_tokens_details.cached_tokens) or 0
    return Completion(
        choice.message.content or "",
        chat.model or request.settings.model,
        Ending.PROMPT_CUT if was_cut else ending,
        one_line(choice.message.refusal or choice.finish_reason or "", 200),
        max(tokens.prompt_tokens - cached, 0),
        tokens.completion_tokens,
        cached,
        is_counted=chat.usage is not None,
    )


def _was_cut(client: openai.OpenAI, request: Request, chat: _Chat) -> bool:
    """Ollama cuts a prompt that is too long in silence. A longer one, asked for a single token, then counts no more.

    A proxy may hide that the server is Ollama, so a count of a usual context's size, or of half one, is checked too.
    """
    if chat.usage is None or is_openai_or_azure(request.settings):
        return False
    counted = chat.usage.prompt_tokens
    is_usual_cut = any(abs(counted - size) <= _TOKENS_OFF_A_SIZE for size in _USUAL_CUTS)
    if not is_usual_cut and chat.system_fingerprint != _OLLAMA_FINGERPRINT:
        return False
    body = request.sent()
    # Ollama first drops whole turns, from the oldest that is not the system's.
    system, oldest, *later = body["messages"]
    longer = [system, oldest | {"content": _padded(oldest["content"])}, *later]
    recount = _ask(client, body | {"messages": longer, "max_tokens": 1}).usage or _Tokens()
    return recount.prompt_tokens <= counted + _TOKENS_OFF_A_SIZE


def _padded(content: str | list[dict[str, Any]]) -> str | list[dict[str, Any]]:
    """A text is padded at its end, so that the server can reuse its work. Ollama makes a turn of each part."""
    return content + _PADDING if isinstance(content, str) else [{"type": "text", "text": _PADDING}, *content]
