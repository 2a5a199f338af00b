"""Live calls: how many run at once, what they may cost, and which answers count."""

import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from recreplay_core.errors import InputError, suggestion
from recreplay_core.llm.api import Api, Message, UnavailableError
from recreplay_core.llm.exchange import CostLimitError, ModelError, Reply, Request, Usage
from recreplay_core.llm.prices import PRICES, cost_of

_TIMEOUT = 300
_FAILURES_IN_A_ROW = 5


class LiveModel:
    """An `Ask` that calls the API. Make one for a run, and share it between threads.

    `max_cost` is in US dollars. No call starts once it is spent, and near it calls go one at a time, so that a run
    overshoots by one call at most.
    """

    def __init__(self, *, max_cost: float | None = None, concurrency: int = 4) -> None:
        if max_cost is not None and not max_cost >= 0:
            raise InputError("--max-cost is in US dollars, and cannot be negative.")
        self.usage = Usage()
        """What this run has paid for, with the replies that were refused or cut off."""
        self._api = Api()
        self._max_cost = inf if max_cost is None else max_cost
        self._concurrency = concurrency
        self._changed = threading.Condition()
        self._running: list[float] = []
        """The most that each running call can cost."""
        self._failures: dict[str, list[UnavailableError]] = {}
        """By model, since its last answer."""

    def __call__(self, request: Request) -> Reply:
        model = request.body["model"]
        with self._turn(request):
            self._api.connect()
            started = time.monotonic()
            try:
                message = self._api.send(request.body, request.timeout or _TIMEOUT)
            except UnavailableError as error:
                self._failures.setdefault(model, []).append(error)
                raise
            usage = _usage_of(message, model, time.monotonic() - started)
            with self._changed:
                self._failures.pop(model, None)
                self.usage += usage
        _check_finished(message, request)
        text = "".join(block.text for block in message.content if block.type == "text")
        return Reply(text=text, model=message.model, usage=usage)

    @contextmanager
    def _turn(self, request: Request) -> Iterator[None]:
        most = 0 if self._max_cost == inf else _most_cost(request)
        with self._changed:
            self._changed.wait_for(self._has_room)
            self._check_may_start(request.body["model"])
            self._running.append(most)
        try:
            yield
        finally:
            with self._changed:
                self._running.remove(most)
                self._changed.notify_all()

    def _has_room(self) -> bool:
        affordable = (self.usage.cost or 0) + sum(self._running) < self._max_cost
        return not self._running or (affordable and len(self._running) < self._concurrency)

    def _check_may_start(self, model: str) -> None:
        if (spent := self.usage.cost or 0) >= self._max_cost:
            raise CostLimitError(
                f"stopped at --max-cost {self._max_cost:g}, with ${spent:.4f} spent. Raise it to go on."
            )
        if len(failures := self._failures.get(model, [])) >= _FAILURES_IN_A_ROW:
            raise ModelError(f"not asked, as {len(failures)} calls in a row had failed: {failures[-1]}")


def _most_cost(request: Request) -> float:
    model = request.body["model"]
    # No token is shorter than a byte.
    cost = cost_of(model, 0, request.body["max_tokens"], cache_write=len(json.dumps(request.body)))
    if cost is None:
        raise InputError(f'--max-cost needs a price, and none is known for "{model}". {suggestion(model, PRICES)}')
    return cost


def _usage_of(message: Message, model: str, seconds: float) -> Usage:
    tokens = message.usage
    read, written = tokens.cache_read_input_tokens or 0, tokens.cache_creation_input_tokens or 0
    return Usage(
        calls=1,
        input_tokens=tokens.input_tokens,
        output_tokens=tokens.output_tokens,
        cache_read_tokens=read,
        cache_write_tokens=written,
        seconds=round(seconds, 2),
        cost=cost_of(model, tokens.input_tokens, tokens.output_tokens, read, written),
    )


def _check_finished(message: Message, request: Request) -> None:
    model, limit = request.body["model"], request.body["max_tokens"]
    match message.stop_reason:
        case "end_turn":
            return
        case "refusal":
            category = message.stop_details.category if message.stop_details else None
            why = f" ({category})" if category else ""
            raise ModelError(f"{model} refused to answer{why}. Read what it was sent, or try another model.")
        case "max_tokens":
            raise ModelError(f"the reply of {model} was cut off at {limit:,} tokens. Raise max_tokens or lower effort.")
        case "model_context_window_exceeded":
            raise ModelError(f"the reply was cut off as the context window of {model} was full. Trim the recording.")
    raise ModelError(f"{model} stopped before the end of its reply ({message.stop_reason}). Run the command again.")
