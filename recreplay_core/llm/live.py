"""Live calls to any provider, and which answers count."""

import json
import threading
import time
from functools import partial

from recreplay_core.errors import InputError
from recreplay_core.llm.budget import Budget
from recreplay_core.llm.exchange import ModelError, Reply, Request, UnavailableError, Usage
from recreplay_core.llm.prices import cost_of
from recreplay_core.llm.providers import open_door
from recreplay_core.llm.providers.door import Completion, Door, Ending
from recreplay_core.llm.retries import Caller
from recreplay_core.llm.settings import ModelSettings

TIMEOUT = 300
_FAILURES_IN_A_ROW = 5


class LiveModel:
    """An `Ask` that calls the API. Make one for a run, and share it between threads. `max_cost` is in US dollars."""

    def __init__(self, *, max_cost: float | None = None, concurrency: int = 4) -> None:
        self.budget = Budget(max_cost, concurrency)
        self._caller = Caller()
        self._lock = threading.Lock()
        self._doors: dict[object, Door] = {}
        self._failures: dict[object, list[ModelError]] = {}
        """By service and model, since its last answer."""

    @property
    def usage(self) -> Usage:
        return self.budget.usage

    def stop(self) -> None:
        """Every call that is waiting for an answer, and any later one, fails at once."""
        self._caller.stop()

    def __call__(self, request: Request) -> Reply:
        settings = request.settings
        with self.budget.turn(self._most_cost(request)):
            failures = self._failures.setdefault((_service(settings), settings.model), [])
            if len(failures) >= _FAILURES_IN_A_ROW:
                raise ModelError(f"not asked, as {len(failures)} calls in a row had failed: {failures[-1]}")
            door = self._door(settings)
            started, send = time.monotonic(), partial(door.send, request)
            try:
                completion = self._caller.call(send, settings.timeout or TIMEOUT, settings.model, door.credentials)
            except UnavailableError as error:
                failures.append(error)
                raise
            failures.clear()
            usage = usage_of(completion, settings, seconds=time.monotonic() - started)
            if not completion.is_counted and self.budget.is_limited:
                # This answer is paid for and is used, but no further call is made.
                failures += [_uncounted(settings)] * _FAILURES_IN_A_ROW
            self.budget.charge(usage)
        return reply_of(completion, request, usage)

    def _door(self, settings: ModelSettings) -> Door:
        with self._lock:
            if _service(settings) not in self._doors:
                self._doors[_service(settings)] = open_door(settings)
            return self._doors[_service(settings)]

    def _most_cost(self, request: Request, *, batch: bool = False) -> float:
        if not self.budget.is_limited:
            return 0
        settings = request.settings
        # No token is shorter than a byte.
        cost = cost_of(settings, 0, settings.max_tokens, cache_write=len(json.dumps(request.body)), batch=batch)
        if cost is None:
            raise InputError(
                f'--max-cost needs a price, and none is known for "{settings.model}". Check the name, or give its '
                "profile price = { input = …, output = … } in US dollars for a million tokens."
            )
        return cost


def _service(settings: ModelSettings) -> object:
    return settings.provider, settings.base_url, settings.api_key_env


def _uncounted(settings: ModelSettings) -> ModelError:
    return ModelError(f"the server of {settings.model} counts no tokens, so --max-cost cannot be kept. Leave it out.")


def usage_of(completion: Completion, settings: ModelSettings, *, seconds: float = 0, batch: bool = False) -> Usage:
    fresh, output = completion.input_tokens, completion.output_tokens
    read, written = completion.cache_read_tokens, completion.cache_write_tokens
    return Usage(
        calls=1,
        input_tokens=fresh,
        output_tokens=output,
        cache_read_tokens=read,
        cache_write_tokens=written,
        seconds=round(seconds, 2),
        cost=cost_of(settings, fresh, output, read, written, batch=batch) if completion.is_counted else None,
    )


def reply_of(completion: Completion, request: Request, usage: Usage) -> Reply:
    """Only a finished answer is a reply."""
    model, why = request.settings.model, f" ({completion.cause})" if completion.cause else ""
    match completion.ending:
        case Ending.FINISHED:
            return Reply(text=completion.text, model=completion.model, usage=usage)
        case Ending.REFUSED:
            raise ModelError(f"{model} refused to answer{why}. Read what it was sent, or try another model.")
        case Ending.TOKEN_LIMIT:
            limit = request.body.get("max_tokens") or completion.output_tokens
            remedy = "Raise max_tokens or the server's context size, or lower effort."
            raise ModelError(f"the reply of {model} was cut off at {limit:,} tokens. {remedy}")
        case Ending.CONTEXT_FULL:
            raise ModelError(f"the reply was cut off as the context window of {model} was full. Trim the recording.")
        case Ending.PROMPT_CUT:
            raise ModelError(
                f"the server cut the request to {completion.input_tokens + completion.cache_read_tokens:,} tokens, so "
                f"{model} did not see all of it. Raise the server's context size (Ollama: OLLAMA_CONTEXT_LENGTH)."
            )
    raise ModelError(f"{model} stopped before the end of its reply{why}. Run the command again.")
