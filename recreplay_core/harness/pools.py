"""Spreads scenarios over threads when they wait, and over processes when they are many and only compute."""

from collections.abc import Iterator

from recreplay_core.errors import EvaluationError
from recreplay_core.harness.options import RunOptions
from recreplay_core.harness.suite import Profile, Suite
from recreplay_core.harness.trials import Evaluated, Evaluator

_SCENARIOS_WORTH_A_PROCESS = 60
_CHUNK = 16
_evaluator: Evaluator
"""Set in each worker process."""


def evaluate_all(evaluator: Evaluator, ids: list[str]) -> Iterator[Evaluated]:
    """In the order of `ids`."""
    if any(map(evaluator.is_live, evaluator.profiles.values())):
        return _in_threads(evaluator, ids)
    workers = min(evaluator.options.workers, len(ids) // _SCENARIOS_WORTH_A_PROCESS)
    if workers > 1 and not (evaluator.options.is_recording or evaluator.options.accept):
        return _in_processes(evaluator, ids, workers)
    return map(evaluator.evaluate, ids)


def _in_threads(evaluator: Evaluator, ids: list[str]) -> Iterator[Evaluated]:
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(evaluator.concurrency)
    try:
        yield from pool.map(evaluator.evaluate, ids)
    finally:
        # After Ctrl-C, the describers that are still running are stopped by the evaluator, not waited for.
        pool.shutdown(wait=False, cancel_futures=True)


def _in_processes(evaluator: Evaluator, ids: list[str], workers: int) -> Iterator[Evaluated]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    plan = evaluator.suite, evaluator.profiles, evaluator.options
    try:
        with ProcessPoolExecutor(workers, initializer=_start_worker, initargs=plan) as pool:
            yield from pool.map(_evaluate_in_worker, ids, chunksize=_CHUNK)
    except BrokenExecutor:
        raise EvaluationError(
            "a worker process was killed, perhaps for lack of memory. Split the run with --shard."
        ) from None


def _start_worker(suite: Suite, profiles: dict[str, Profile], options: RunOptions) -> None:
    global _evaluator
    _evaluator = Evaluator(suite, profiles, options)


def _evaluate_in_worker(id: str) -> Evaluated:
    return _evaluator.evaluate(id)
