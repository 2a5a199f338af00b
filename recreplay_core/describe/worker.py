"""The process in which a `module:function` describer runs. It reads working folders, one a line."""

import os
import pkgutil
import sys
import traceback
from pathlib import Path

from pydantic_core import to_json

from recreplay_core.recording import read_recording


def serve(name: str, caller_folder: str) -> None:
    # The function may read or print as it likes, so the harness is heard and answered on copies.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.path[:0] = [str(Path.cwd()), caller_folder]
    for line in requests:
        work = Path(os.fsdecode(line.removesuffix(b"\n")))
        with (work / "stderr.txt").open("wb") as log:
            os.dup2(log.fileno(), 1)
            os.dup2(log.fileno(), 2)
        try:
            answer = to_json(pkgutil.resolve_name(name)(read_recording(work / "recording")))
        except Exception:
            sys.stdout.flush()
            sys.exit(traceback.format_exc())
        sys.stdout.flush()
        (work / "stdout.txt").write_bytes(answer)
        replies.write(b"done\n")


if __name__ == "__main__":
    serve(*sys.argv[1:])
