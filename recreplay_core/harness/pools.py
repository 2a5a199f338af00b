"""Spreads work over threads when it waits, and over processes when there is much of it and it only computes."""

import gc
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from recreplay_core.errors import EvaluationError
from recreplay_core.garbage import collect_garbage_rarely

if TYPE_CHECKING:
    from multiprocessing.pool import IMapIterator

Item = TypeVar("Item")
Done = TypeVar("Done")
_CHUNKS_A_WORKER = 24
_SECONDS_BETWEEN_LOOKS = 0.25
_MOST_WORKERS = 61
"""Windows allows no more."""
_FRESH_START_COST = 6
"""How many times more work it takes to repay a worker that must import everything, as on macOS and Windows."""
_work: Callable[[Any], Any]
"""Set in each worker process."""


def in_threads(work: Callable[[Item], Done], items: Sequence[Item], threads: int) -> Iterator[Done]:
    # Unlike an executor's, its threads are daemons, so after Ctrl-C nothing waits for a call in flight.
    from multiprocessing.pool import ThreadPool

    with ThreadPool(threads) as pool:
        results = pool.imap(work, items)
        for _ in items:
            yield _next_result(results)


def _next_result(results: "IMapIterator[Done]") -> Done:
    from multiprocessing import TimeoutError

    # On Windows, Ctrl-C cannot interrupt a wait that has no time limit.
    while True:
        with suppress(TimeoutError):
            return results.next(_SECONDS_BETWEEN_LOOKS)


def over_cores(
    work: Callable[[Item], Done],
    make_work: Callable[[], Callable[[Item], Done]],
    items: Sequence[Item],
    most_workers: int,
    worth_a_process: int,
) -> Iterator[Done]:
    """Results come in order. Each worker calls `make_work` for its own `work`, so only that has to be picklable."""
    # The first items compile patterns and fill caches, which workers that are forked after them inherit.
    first = worth_a_process // 2
    yield from map(work, items[:first])
    rest = items[first:]
    workers = min(most_workers, _MOST_WORKERS, len(rest) // worth_a_process)
    if workers > 1 and not _forks():
        workers = min(workers, len(rest) // (worth_a_process * _FRESH_START_COST))
    yield from _in_processes(make_work, rest, workers) if workers > 1 else map(work, rest)


def _forks() -> bool:
    from multiprocessing import get_all_start_methods, get_start_method

    return (get_start_method(allow_none=True) or get_all_start_methods()[0]) == "fork"


def _in_processes(
    make_work: Callable[[], Callable[[Item], Done]], items: Sequence[Item], workers: int
) -> Iterator[Done]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    try:
        with ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(make_work,)) as pool:
            yield from pool.map(_do_work, items, chunksize=len(items) // (workers * _CHUNKS_A_WORKER) + 1)
    except BrokenExecutor:
        raise EvaluationError("a worker process was killed, perhaps for lack of memory. Run it in parts.") from None


def _start_worker(make_work: Callable[[], Callable[[Any], Any]]) -> None:
    global _work
    # The parent hears Ctrl-C too, and a worker would answer it with a traceback.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    collect_garbage_rarely()
    # A collection writes to every object, so a forked worker would copy all that it inherited.
    gc.freeze()
    _work = make_work()


def _do_work(item: Any) -> Any:
    return _work(item)
