"""Prints the best CPU and wall time of each case, and its memory."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from tabulate import tabulate

from evals.benchmarks import live, offline
from evals.benchmarks.timing import Case, FailedError, Skipped

GROUPS = {
    "targets": offline.targets,
    "start": offline.start,
    "describe": offline.describe,
    "recordings": offline.recordings,
    "skills": offline.skills,
    "score": offline.score,
    "eval": offline.evaluate,
    "record": live.record,
    "transcribe": live.transcribe,
    "replay": live.replay,
    "schedule": live.schedule,
}
_ONLY_BY_NAME = {"million": offline.million}
_MOST_RUNS = 5
_SECONDS_A_CASE, _SECONDS_A_TARGET = 0.8, 10
"""A case is run again until it has taken this long."""
_HEADERS = ["Work", "CPU s", "Wall s", "Peak MB", "Runs", "Our CPU time over theirs"]


def row(case: Case, seconds: float) -> list[str]:
    # In turns, so that a busy spell of the machine slows both sides.
    rounds, spent = [], 0.0
    while len(rounds) < _MOST_RUNS and spent < seconds:
        rounds.append([run() for run in (case.run, *case.rivals.values())])
        spent += sum(cost.wall_seconds for cost in rounds[-1])
    ours, *theirs = zip(*rounds, strict=True)
    cpu, wall, megabytes = map(min, zip(*ours, strict=True))
    rivals = zip(case.rivals, (min(costs).cpu_seconds for costs in theirs), strict=True)
    ratios = "; ".join(f"{cpu / their_cpu:.2f}x {name} ({their_cpu:.2f} s)" for name, their_cpu in rivals)
    return [case.name, f"{cpu:.2f}", f"{wall:.2f}", f"{megabytes:,.0f}", str(len(rounds)), ratios]


def main() -> int:
    known = GROUPS | _ONLY_BY_NAME
    parser = argparse.ArgumentParser(prog="python -m evals.benchmarks", description=__doc__)
    choices = ", ".join(known)
    default = f"all but {', '.join(_ONLY_BY_NAME)}"
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {choices}; by default, {default}")
    groups = parser.parse_args().groups
    if unknown := set(groups) - set(known):
        parser.error(f"no benchmark group is named {unknown.pop()}. Choose from: {choices}.")
    rows, failures = [], 0
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RECREPLAY_HOME"] = f"{folder}/home"
        for group in groups or GROUPS:
            for case in known[group](Path(folder)):
                if isinstance(case, Skipped):
                    print(f"{case.name}: skipped, as it needs {case.needs}", file=sys.stderr)
                    continue
                try:
                    rows.append(row(case, _SECONDS_A_TARGET if group == "targets" else _SECONDS_A_CASE))
                    print(*rows[-1], sep="  ", file=sys.stderr)
                except FailedError as error:
                    failures += 1
                    print(f"{case.name}: FAILED with {error}", file=sys.stderr)
    print(tabulate(rows, _HEADERS, tablefmt="github", disable_numparse=True))
    return 1 if failures else 0


sys.exit(main())
