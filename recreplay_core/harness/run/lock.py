"""Makes the runs that write to one suite take turns, so that a baseline is never a mixture of two."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import gettempdir

from recreplay_core.files import explaining_os_errors, home
from recreplay_core.harness.suite import BASELINES, CASSETTES
from recreplay_core.llm.exchange import digest
from recreplay_core.stored import discard


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    from filelock import FileLock

    # Not in the suite, where it would be committed. Each user has their own, as one cannot open another's.
    path = Path(gettempdir(), f"recreplay-{digest([str(home()), str(folder.resolve())])}.lock")
    with explaining_os_errors(path, "lock"):
        held = FileLock(path).acquire()
    with held:
        try:
            # What a killed run left half written would otherwise be committed with the rest.
            for name in (BASELINES, CASSETTES):
                for draft in list(folder.glob(f"{name}/*/.recreplay-*.tmp")):
                    discard(draft)
            yield
        finally:
            # Safe only on POSIX and while it is held: a run that waited finds its file gone, and locks a new one.
            if os.name == "posix":
                with suppress(OSError):
                    path.unlink()
