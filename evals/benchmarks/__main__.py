"""Usage: python -m evals.benchmarks [GROUP...]. Prints the best wall time of each case, and its peak memory."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tabulate import tabulate

from evals.benchmarks.cases import GROUPS, OUT, Case

# macOS counts peak memory in bytes, and Linux in kilobytes.
_PER_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


def measure(command: list[str | Path], scratch: Path) -> tuple[float, float]:
    with tempfile.TemporaryDirectory(dir=scratch) as folder, Path(folder, "output").open("w+") as output:
        arguments = [str(part).replace(OUT, f"{folder}/out") for part in command]
        began = time.perf_counter()
        process = subprocess.Popen(arguments, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        # Two recordings with different values rightly differ.
        if process.returncode > (arguments[1] == "diff"):
            output.seek(0)
            sys.exit(f"{' '.join(arguments)} exited {process.returncode}:\n{output.read()[-2000:]}")
    return seconds, usage.ru_maxrss / _PER_MEGABYTE


def row(case: Case, scratch: Path) -> list[str]:
    seconds, megabytes = min(measure(case.command, scratch) for _ in range(case.runs))
    cells = [case.name, f"{seconds:.2f}", f"{megabytes:,.0f}"]
    if case.beside:
        name, command = case.beside
        theirs, _ = min(measure(command, scratch) for _ in range(case.runs))
        cells += [f"{name}, {theirs:.2f} s", f"{seconds / theirs:.2f}"]
    print(*cells, sep="  ", file=sys.stderr)
    return cells


def main(names: list[str]) -> None:
    if unknown := set(names) - set(GROUPS):
        sys.exit(f"No benchmark group is named {unknown.pop()}. Choose from: {', '.join(GROUPS)}.")
    with tempfile.TemporaryDirectory() as folder:
        rows = [row(case, Path(folder)) for name in names or GROUPS for case in GROUPS[name](Path(folder))]
    headers = ["Work", "Seconds", "Peak MB", "Beside", "Ours / theirs"]
    print(tabulate(rows, headers, tablefmt="github", disable_numparse=True))


main(sys.argv[1:])
