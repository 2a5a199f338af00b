"""The only use of the Anthropic SDK: one message, retried within a deadline, with a cause for each failure."""

import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ConfigDict, ValidationError

from recreplay_core.llm.exchange import ModelError
from recreplay_core.text import one_line

if TYPE_CHECKING:
    import anthropic

ATTEMPTS = 5
FIRST_WAIT = 0.5
_CONNECT_SECONDS = 10
_RETRIED = frozenset({408, 409, 429})
_FAULTS_OF_ONE_REQUEST = frozenset({400, 413, 422})
_CAUSES = {
    400: ("the API rejected the request", "Check the model and its settings."),
    401: ("the API key was rejected", "Check ANTHROPIC_API_KEY."),
    402: ("the account cannot pay for the call", "Check its billing."),
    403: ("the API key may not use {model}", "Check the key's permissions."),
    404: ('the model "{model}" was not found', "It may be retired: name a current one."),
    413: ("the request is too large", "Trim the recording."),
    429: ("the rate limit was reached", "Wait, then run the command again."),
    529: ("the API is overloaded", "Wait, then run the command again."),
}
_OTHER_CAUSE = ("the API failed", "Run the command again later.")
_NO_KEY = "no API key was found. Set ANTHROPIC_API_KEY."


class UnavailableError(ModelError):
    """The fault is not in this request, so the next would probably fail too."""


class _Wire(BaseModel):
    """The SDK does not validate what comes back, and a gateway may send anything."""

    model_config = ConfigDict(defer_build=True)


class _Block(_Wire):
    type: str
    text: str = ""


class _Tokens(_Wire):
    input_tokens: int
    output_tokens: int
    cache_read_input_tokens: int | None = None
    cache_creation_input_tokens: int | None = None


class _StopDetails(_Wire):
    category: str | None = None


class Message(_Wire):
    model: str
    content: list[_Block]
    stop_reason: str | None = None
    stop_details: _StopDetails | None = None
    usage: _Tokens


class Api:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._client: anthropic.Anthropic | None = None

    def connect(self) -> "anthropic.Anthropic":
        """Takes a second the first time, for the import."""
        import anthropic

        with self._lock:
            if self._client is None:
                try:
                    # The SDK would obey a retry-after of any length.
                    self._client = anthropic.Anthropic(max_retries=0)
                except Exception as error:  # Bad variables raise errors of the SDK, its HTTP client and ssl.
                    raise UnavailableError(f"cannot set up the client from the ANTHROPIC_ variables: {error}") from None
            return self._client

    def send(self, body: dict[str, Any], timeout: float) -> Message:
        import anthropic

        # The SDK's own timeout only ends a thread that was left behind.
        client = self.connect().with_options(timeout=anthropic.Timeout(timeout + 1, connect=_CONNECT_SECONDS))
        attempt, end = 0, time.monotonic() + timeout
        while True:
            attempt += 1
            try:
                return self._send_once(client, body, end - time.monotonic())
            except TimeoutError:
                late = f"{body['model']} did not answer within {timeout:g} s."
                raise UnavailableError(f"{late} Run the command again, or raise timeout.") from None
            except (anthropic.APIStatusError, anthropic.APIConnectionError) as error:
                wait = _wait_after(error, attempt)
                if wait is None or attempt == ATTEMPTS or time.monotonic() + wait >= end:
                    raise _explained(error, body["model"], attempt) from None
                time.sleep(wait)

    def _send_once(self, client: "anthropic.Anthropic", body: dict[str, Any], seconds: float) -> Message:
        import anthropic

        try:
            return Message.model_validate_json(
                _within(seconds, lambda: client.messages.with_raw_response.create(**body).http_response.content)
            )
        except ValidationError:
            raise UnavailableError("the server's answer is not a message. Check ANTHROPIC_BASE_URL.") from None
        except anthropic.CredentialsError as error:
            raise UnavailableError(f"cannot sign in: {error}. Set ANTHROPIC_API_KEY.") from None
        except UnicodeEncodeError:
            raise UnavailableError("the API key holds a character that no key has. Check ANTHROPIC_API_KEY.") from None
        except TypeError:
            # This is how the SDK says that it has no credentials.
            if client.api_key or client.auth_token or client.credentials:
                raise
            raise UnavailableError(_NO_KEY) from None


def _within(seconds: float, call: Callable[[], bytes]) -> bytes:
    """An HTTP timeout bounds each read and not their sum, so the call runs in a thread that can be left behind."""
    result: Future[bytes] = Future()

    def run() -> None:
        try:
            result.set_result(call())
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return result.result(seconds)


def _wait_after(error: "anthropic.APIError", attempt: int) -> float | None:
    """Seconds until the next attempt, or None if another would fail the same way."""
    import anthropic

    backoff = FIRST_WAIT * 2.0 ** (attempt - 1) * random.uniform(0.75, 1)
    if not isinstance(error, anthropic.APIStatusError):
        return backoff
    headers, status = error.response.headers, error.status_code
    if headers.get("x-should-retry") == "false" or not (status in _RETRIED or status >= 500):
        return None
    try:
        return max(backoff, float(headers.get("retry-after", 0)))
    except ValueError:
        return backoff


def _explained(error: "anthropic.APIError", model: str, attempts: int) -> ModelError:
    import anthropic

    tries = f", {attempts} attempts" if attempts > 1 else ""
    if not isinstance(error, anthropic.APIStatusError):
        # Only the cause's type: its text may quote a header, and so the key.
        cause = type(error.__cause__ or error).__name__
        return UnavailableError(
            f"cannot reach {error.request.url.host} ({cause}{tries}). Check the network and the ANTHROPIC_ variables."
        )
    cause, remedy = _CAUSES.get(error.status_code, _OTHER_CAUSE)
    # A gateway may echo a key that it rejects.
    said = f": “{one_line(str(error.api_message), 300)}”" if error.api_message and error.status_code != 401 else ""
    kind = ModelError if error.status_code in _FAULTS_OF_ONE_REQUEST else UnavailableError
    return kind(f"{cause.format(model=model)} (HTTP {error.status_code}{tries}){said}. {remedy}")
