"""The scoring benchmark's work, done with pydantic-evals. It checks the keywords, and has no grounding or masking.

Usage: peer.py SCENARIO OUTPUTS RESULTS each|all. With `each`, every keyword has its own evaluator, as in the library's
own `Contains`. With `all`, one evaluator checks them all, which is the library at its fastest.
"""

import json
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path

from pydantic_evals import Case, Dataset
from pydantic_evals.evaluators import Evaluator, EvaluatorContext
from pydantic_evals.reporting import EvaluationReportAdapter


@dataclass
class Mentions(Evaluator):
    words: list[str]

    def evaluate(self, ctx: EvaluatorContext) -> dict[str, bool]:
        return {word: word.lower() in ctx.output for word in self.words}


def main(scenario: Path, outputs: Path, results: Path, grouping: str) -> None:
    rubric = tomllib.loads(scenario.read_text(encoding="utf-8"))["rubric"]
    words = [*rubric["apps"], *(group[0] for group in rubric["intent"] + rubric["mentions"])]
    saved = [json.loads(line) for line in outputs.read_text(encoding="utf-8").splitlines()]

    async def saved_text(index: int) -> str:
        steps = (" ".join([step["title"], step["detail"], *step["apps"]]) for step in saved[index]["steps"])
        return " ".join([saved[index]["intent"], *steps]).lower()

    cases = [Case(name=str(index), inputs=index) for index in range(len(saved))]
    evaluators = [Mentions(words)] if grouping == "all" else [Mentions([word]) for word in words]
    dataset = Dataset(name="saved", cases=cases, evaluators=evaluators)
    report = dataset.evaluate_sync(saved_text, progress=False)
    results.write_bytes(EvaluationReportAdapter.dump_json(report))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:4]), sys.argv[4])
