"""Spreads work over threads when it waits, and over processes when there is much of it and it only computes."""

import gc
import signal
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from recreplay_core.errors import EvaluationError

Item = TypeVar("Item")
Done = TypeVar("Done")
_CHUNKS_A_WORKER = 24
_work: Callable[[Any], Any]
"""Set in each worker process."""


def collect_garbage_rarely() -> None:
    """Results pile up and hold no cycles. At Python's usual pace, looking for some takes a quarter of a large run."""
    gc.set_threshold(100_000)


def in_threads(work: Callable[[Item], Done], items: Sequence[Item], threads: int) -> Iterator[Done]:
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    try:
        yield from pool.map(work, items)
    finally:
        # After Ctrl-C, work that is still running is stopped by its owner, not waited for.
        pool.shutdown(wait=False, cancel_futures=True)


def in_processes(
    make_work: Callable[[], Callable[[Item], Done]], items: Sequence[Item], workers: int
) -> Iterator[Done]:
    """Each process calls `make_work` once, so only that has to be picklable. Results come in order."""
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
    _work = make_work()


def _do_work(item: Any) -> Any:
    return _work(item)
