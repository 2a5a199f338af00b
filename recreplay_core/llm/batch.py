"""Answers through Anthropic's Message Batches: half the price, within a day.

The work is done in rounds. A round notes each request that has no answer yet, and the next finds it answered. A repair
or a verdict depends on an earlier answer, so it comes a round later.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from msgspec import Struct

from recreplay_core.files import MEGABYTE
from recreplay_core.llm.exchange import ModelError, Reply, Request, digest
from recreplay_core.llm.live import TIMEOUT, LiveModel, reply_of, usage_of
from recreplay_core.llm.providers.door import Completion, HttpError
from recreplay_core.llm.retries import explained
from recreplay_core.llm.settings import ModelSettings
from recreplay_core.stored import discard, restore, store
from recreplay_core.text import plural

if TYPE_CHECKING:
    from recreplay_core.llm.providers.messages_api import MessagesDoor

T = TypeVar("T")
VERSION = 1
FIRST_POLL_SECONDS = 1.0
_LONGEST_POLL_SECONDS = 60
# The API takes 100,000 requests or 256 MB.
_MOST_REQUESTS = 100_000
_MOST_BYTES = 200 * MEGABYTE


class NotYetAnsweredError(ModelError):
    """The request will be in the next batch."""


class _Sent(Struct):
    id: str
    service: str
    """A digest of where it went."""
    requests: list[str]


class _Journal(Struct):
    version: int
    batches: list[_Sent]


class BatchModel(LiveModel):
    """Batches that were sent are listed in `journal`, so that a run that was interrupted pays for none again."""

    def __init__(
        self, journal: Path, tell: Callable[[str], None], *, max_cost: float | None = None, concurrency: int = 4
    ) -> None:
        super().__init__(max_cost=max_cost, concurrency=concurrency)
        self._journal, self._tell = journal, tell
        self._sent = restore(journal, _Journal, VERSION, "Delete it.").batches if journal.exists() else []
        self._wanted: dict[str, Request] = {}
        self._settled: dict[str, Reply | ModelError] = {}

    def __call__(self, request: Request) -> Reply:
        name = digest([request.sample, request.key])
        if name not in self._settled and request.settings.provider != "claude":
            self._settle(name, lambda: LiveModel.__call__(self, request))
        if name not in self._settled:
            self._most_cost(request)  # Refuses a model with no price.
            self.budget.check_left()
            self._wanted[name] = request
            raise NotYetAnsweredError("its answer is still to come from a batch.")
        if isinstance(result := self._settled[name], ModelError):
            raise result
        return result

    def run_round(self) -> bool:
        """Fetches answers to what was asked since the last round. False if nothing was: the work is then done."""
        wanted, self._wanted = self._wanted, {}
        if not wanted:
            discard(self._journal)
            return False
        first = next(iter(wanted.values())).settings
        wanted = {name: one for name, one in wanted.items() if _address(one.settings) == _address(first)}
        door = cast("MessagesDoor", self._door(first))
        earlier = (one for one in self._sent if one.service == _address(first) and wanted.keys() & one.requests)
        batch = next(earlier, None) or self._send(door, self._affordable(wanted))
        results = self._await(door, batch, first)
        for name in wanted.keys() & batch.requests:
            self._take(name, wanted[name], results.get(name, "missing"))
        return True

    def _affordable(self, wanted: dict[str, Request]) -> dict[str, Request]:
        """A batch cannot be stopped at a cost, so it holds only what the budget surely covers, or else one request."""
        chosen: dict[str, Request] = {}
        cost, size = 0.0, 0
        for name, request in wanted.items():
            cost, size = cost + self._most_cost(request, batch=True), size + len(json.dumps(request.body))
            if chosen and (cost > self.budget.left or size > _MOST_BYTES or len(chosen) == _MOST_REQUESTS):
                break
            chosen[name] = request
        return chosen

    def _send(self, door: "MessagesDoor", requests: dict[str, Request]) -> _Sent:
        settings = next(iter(requests.values())).settings
        try:
            # Never retried: the first attempt may have arrived, and would be paid for.
            batch = _Sent(door.start_batch(requests), _address(settings), list(requests))
        except HttpError as error:
            raise explained(error, settings.model, door.credentials) from None
        self._sent.append(batch)
        store(self._journal, _Journal(VERSION, self._sent))
        return batch

    def _await(self, door: "MessagesDoor", batch: _Sent, settings: ModelSettings) -> dict[str, Completion | str]:
        def fetch(call: Callable[[str], T]) -> T:
            try:
                return self._caller.call(lambda _: call(batch.id), TIMEOUT, settings.model, door.credentials)
            except ModelError as error:
                remedy = f"To give up on this batch, delete {self._journal}."
                raise ModelError(f"cannot fetch batch {batch.id}: {error} {remedy}") from None

        size = plural(len(batch.requests), "request")
        self._tell(f"Waiting for batch {batch.id} of {size}. If you stop this, the same command resumes it.")
        pause, told = FIRST_POLL_SECONDS, len(batch.requests)
        while (unfinished := fetch(door.unfinished)) is not None:
            if unfinished != told:
                told = unfinished
                self._tell(f"{unfinished:,} to go.")
            self._caller.sleep(pause)
            pause = min(pause * 1.5, _LONGEST_POLL_SECONDS)
        return fetch(door.results)

    def _take(self, name: str, request: Request, result: Completion | str) -> None:
        if isinstance(result, str):
            self._settled[name] = ModelError(f"the batch gave no answer ({result}). Run the command again.")
            return
        usage = usage_of(result, request.settings, batch=True)
        self.budget.charge(usage)
        self._settle(name, lambda: reply_of(result, request, usage))

    def _settle(self, name: str, answer: Callable[[], Reply]) -> None:
        try:
            self._settled[name] = answer()
        except ModelError as error:
            self._settled[name] = error


def _address(settings: ModelSettings) -> str:
    return digest([settings.base_url, settings.api_key_env])
