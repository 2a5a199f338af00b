"""Measures the scorer on labelled analyses.

    python -m evals.scoring FILE... [--scenarios FOLDER]... [--verbose]

A line of a file is {"scenario": ID, "right": true or false, "kind": NAME, "analysis": {...}}, with an optional "why".
Without --verbose only totals are printed, so that a set can be measured without being seen.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from recreplay_core.analysis import Analysis
from recreplay_core.harness.saved import load_scorer
from recreplay_core.scoring import Score, Scorer

ROOT = Path(__file__).parent.parent
SCENARIOS = (
    ROOT / "evals/scenarios",
    ROOT / "recreplay_core/harness/starter_files/evals/scenarios",
    ROOT / "tests/suite/other-apps/scenarios",
)


class Judged(NamedTuple):
    place: str
    kind: str
    why: str
    right: bool
    score: Score

    @property
    def group(self) -> str:
        has_facts = any(step.facts for step in self.score.analysis.steps)
        return f"{'right' if self.right else 'wrong'} analyses {'with facts' if has_facts else 'in prose'}"

    @property
    def is_misjudged(self) -> bool:
        return self.score.passed != self.right


def judged(file: Path, folders: tuple[Path, ...] = SCENARIOS) -> Iterator[Judged]:
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
        case = json.loads(line)
        score = _scorer(case["scenario"], folders).score(Analysis.model_validate(case["analysis"]))
        place = f"{file.name}:{number} {case['scenario']}"
        yield Judged(place, case.get("kind", ""), case.get("why", ""), case["right"], score)


@cache
def _scorer(scenario: str, folders: tuple[Path, ...]) -> Scorer:
    for folder in folders:
        if (file := folder / f"{scenario}.toml").exists():
            return load_scorer(file)
    raise SystemExit(f'No scenario is named "{scenario}". Give its folder with --scenarios.')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--scenarios", type=Path, action="append", default=[], help="A further folder of scenarios")
    parser.add_argument("--verbose", action="store_true", help="Show each misjudged analysis")
    options = parser.parse_args()
    cases = [case for file in options.files for case in judged(file, (*SCENARIOS, *options.scenarios))]
    for case in cases:
        if options.verbose and case.is_misjudged:
            print(f"{'failed' if case.right else 'missed'}: {case.place} ({case.kind}) {case.why}")
            for check in case.score.failures:
                print(f"    {check.name}: {check.found}")
    totals = Counter(case.group for case in cases)
    misjudged = Counter(case.group for case in cases if case.is_misjudged)
    for group, total in sorted(totals.items()):
        print(f"{group}: {total - misjudged[group]}/{total} {'pass' if group.startswith('right') else 'caught'}")


if __name__ == "__main__":
    main()
