"""Keeps Python's cycle collector out of work that makes many objects and no cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_garbage_rarely() -> None:
    """For our own processes. At Python's usual pace, looking for cycles takes a quarter of a large run."""
    gc.set_threshold(300_000, 100)


@contextmanager
def collector_paused() -> Iterator[None]:
    """For one recording's work, also inside a user's program, whose settings are left as they were."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
