"""The scoring benchmark's work, done with pydantic-evals. Usage: peer.py SCENARIO OUTPUTS RESULTS"""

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
    word: str

    def evaluate(self, ctx: EvaluatorContext) -> dict[str, bool]:
        return {self.word: self.word.lower() in ctx.output}


def main(scenario: Path, outputs: Path, results: Path) -> None:
    rubric = tomllib.loads(scenario.read_text())["rubric"]
    words = [*rubric["apps"], *(group[0] for group in rubric["intent"] + rubric["mentions"])]
    saved = [json.loads(line) for line in outputs.read_text().splitlines()]

    async def saved_text(index: int) -> str:
        steps = (" ".join([step["title"], step["detail"], *step["apps"]]) for step in saved[index]["steps"])
        return " ".join([saved[index]["intent"], *steps]).lower()

    cases = [Case(name=str(index), inputs=index) for index in range(len(saved))]
    dataset = Dataset(name="saved", cases=cases, evaluators=[Mentions(word) for word in words])
    report = dataset.evaluate_sync(saved_text, progress=False)
    results.write_bytes(EvaluationReportAdapter.dump_json(report))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
