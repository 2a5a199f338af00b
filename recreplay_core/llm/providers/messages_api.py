"""Anthropic's Messages API, direct or through Bedrock or Vertex, and its batches."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

import anthropic
from pydantic import ValidationError

from recreplay_core.errors import MissingExtraError
from recreplay_core.llm.exchange import Request, UnavailableError
from recreplay_core.llm.providers.door import CONNECT_SECONDS, Completion, Ending, HttpError, Wire, named_key
from recreplay_core.llm.settings import ModelSettings
from recreplay_core.text import one_line

Client = anthropic.Anthropic | anthropic.AnthropicBedrock | anthropic.AnthropicVertex
_CREDENTIALS = {
    "claude": "ANTHROPIC_API_KEY",
    "bedrock": "AWS_REGION and your AWS credentials",
    "vertex": "CLOUD_ML_REGION, ANTHROPIC_VERTEX_PROJECT_ID and your Google credentials",
}
_ENDINGS = {
    "end_turn": Ending.FINISHED,
    "schema_enforcement_failed": Ending.FINISHED,
    "refusal": Ending.REFUSED,
    "max_tokens": Ending.TOKEN_LIMIT,
    "model_context_window_exceeded": Ending.CONTEXT_FULL,
}


class _Block(Wire):
    type: str
    text: str = ""


class _Tokens(Wire):
    input_tokens: int
    output_tokens: int
    cache_read_input_tokens: int | None = None
    cache_creation_input_tokens: int | None = None


class _StopDetails(Wire):
    category: str | None = None


class _Message(Wire):
    model: str
    content: list[_Block]
    stop_reason: str | None = None
    stop_details: _StopDetails | None = None
    usage: _Tokens


class MessagesDoor:
    def __init__(self, settings: ModelSettings) -> None:
        self.credentials = settings.api_key_env or _CREDENTIALS[settings.provider]
        key = named_key(settings)
        if settings.provider != "claude":
            _check_extra(settings.provider, has_key=bool(key or os.environ.get("AWS_BEARER_TOKEN_BEDROCK")))
        try:
            self._client = _connect(settings, key)
        except Exception as error:  # Bad variables raise errors of the SDK, its HTTP client and ssl.
            raise UnavailableError(f"cannot set up the client: {error} Check {self.credentials}.") from None

    def send(self, request: Request, seconds: float) -> Completion:
        client = self._client.with_options(timeout=anthropic.Timeout(seconds, connect=CONNECT_SECONDS))
        with self._explaining():
            response = client.messages.with_raw_response.create(**request.sent())
            return _completion(_Message.model_validate_json(response.http_response.content))

    def start_batch(self, requests: Mapping[str, Request]) -> str:
        items: Any = [{"custom_id": name, "params": request.sent()} for name, request in requests.items()]
        with self._explaining():
            return self._batches.create(requests=items).id

    def unfinished(self, batch: str) -> int | None:
        """How many of its requests are still to be answered; None once it has ended."""
        with self._explaining():
            state = self._batches.retrieve(batch)
        return None if state.processing_status == "ended" else state.request_counts.processing

    def results(self, batch: str) -> dict[str, Completion | str]:
        """By name: each answer, or why there is none."""
        results: dict[str, Completion | str] = {}
        with self._explaining():
            for item in self._batches.results(batch):
                if item.result.type == "succeeded":
                    results[item.custom_id] = _completion(_Message.model_validate(item.result.message.to_dict()))
                elif item.result.type == "errored":
                    results[item.custom_id] = f"errored: {one_line(item.result.error.error.message, 300)}"
                else:
                    results[item.custom_id] = item.result.type
        return results

    @property
    def _batches(self) -> anthropic.resources.messages.Batches:
        assert isinstance(self._client, anthropic.Anthropic), "Bedrock and Vertex take no batches"
        return self._client.messages.batches

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except anthropic.APIStatusError as error:
            said = str(error.api_message or "")
            raise HttpError(error.request.url.host, error.status_code, said, error.response.headers) from None
        except anthropic.APIConnectionError as error:
            raise HttpError(error.request.url.host, None, type(error.__cause__ or error).__name__) from None
        except ValidationError:
            raise UnavailableError("the server's answer is not a message. Check its address.") from None
        except UnicodeEncodeError:
            raise UnavailableError(f"the key holds a character that no key has. Check {self.credentials}.") from None
        except TypeError:
            # This is how the SDK says that it has no credentials.
            client = self._client
            if not isinstance(client, anthropic.Anthropic) or client.api_key or client.auth_token or client.credentials:
                raise
            raise UnavailableError("no API key was found. Set ANTHROPIC_API_KEY.") from None
        except Exception as error:
            # Each cloud's library has errors of its own for credentials that it cannot find.
            is_of_a_cloud = type(error).__module__.startswith(("botocore", "google"))
            if not (is_of_a_cloud or isinstance(error, anthropic.CredentialsError | RuntimeError)):
                raise
            raise UnavailableError(f"cannot sign in: {one_line(str(error), 300)} Check {self.credentials}.") from None


def _check_extra(provider: str, *, has_key: bool) -> None:
    """A token needs no library to sign requests with."""
    library = "botocore" if provider == "bedrock" else "google.auth"
    if not has_key and not (find_spec(library.partition(".")[0]) and find_spec(library)):
        raise MissingExtraError.of(provider, f"Claude on {provider.title()}")


def _connect(settings: ModelSettings, key: str | None) -> Client:
    # The SDK would obey a retry-after of any length, so the retries are ours.
    options: dict[str, Any] = {"max_retries": 0, "base_url": settings.base_url}
    if settings.provider == "vertex":
        return anthropic.AnthropicVertex(access_token=key, **options)
    if settings.provider == "bedrock":
        return anthropic.AnthropicBedrock(api_key=key, **options)
    return anthropic.Anthropic(api_key=key, **options)


def _completion(message: _Message) -> Completion:
    ending, tokens = _ENDINGS.get(message.stop_reason or "", Ending.OTHER), message.usage
    category = message.stop_details.category if message.stop_details else None
    # Such a reply is to be discarded. With no text it is invalid, and so gets its repair round.
    blocks = [] if message.stop_reason == "schema_enforcement_failed" else message.content
    return Completion(
        "".join(block.text for block in blocks if block.type == "text"),
        message.model,
        ending,
        (category if ending == Ending.REFUSED else message.stop_reason) or "",
        tokens.input_tokens,
        tokens.output_tokens,
        tokens.cache_read_input_tokens or 0,
        tokens.cache_creation_input_tokens or 0,
    )
