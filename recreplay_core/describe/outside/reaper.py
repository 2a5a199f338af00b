"""A process that ends the describers if the harness dies, as no handler of its own could after `kill -9`.

Each line on standard input lists, as JSON, the processes that are running and their temporary folders. The input ends
when the harness does.
"""

import json
import os
import shutil
import signal
import sys
from contextlib import suppress


def kill_tree(pid: int) -> None:
    if sys.platform != "win32":
        # The group also holds what has lost its parent. macOS calls a group of finished processes not ours.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)
        return
    import psutil

    with suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in [*root.children(recursive=True), root]:
            with suppress(psutil.Error):
                process.kill()


def main() -> None:
    running, folders = [], []
    for line in sys.stdin:
        with suppress(ValueError):  # The harness may have died within a line.
            running, folders = json.loads(line)
    for pid in running:
        kill_tree(pid)
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    main()
