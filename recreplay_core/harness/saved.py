"""Scores analyses that were saved to a file: one JSON document, or one on each line."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from recreplay_core.analysis import Analysis
from recreplay_core.errors import InputError
from recreplay_core.files import read_text
from recreplay_core.harness.scenario import load_scenario, prepare
from recreplay_core.harness.suite import masking_for
from recreplay_core.scoring import Score, Scorer
from recreplay_core.validation import parse_json, validate


@dataclass(frozen=True, slots=True)
class Scored:
    line: int
    score: Score | InputError
    """The error, if the line holds no analysis. It stops no other line."""


def load_scorer(scenario_file: Path | str) -> Scorer:
    """The scorer of one scenario, with its suite's masking rules. It scores any number of analyses."""
    return prepare(load_scenario(scenario_file), masking_for(Path(scenario_file))).scorer


def score_file(scorer: Scorer, file: Path) -> Iterator[Scored]:
    for line, text in _documents(read_text(file), file):
        where = f"{file}:{line}"
        try:
            yield Scored(line, scorer.score(validate(Analysis, parse_json(text, where), where)))
        except InputError as error:
            yield Scored(line, error)


def _documents(text: str, file: Path) -> list[tuple[int, str]]:
    lines = [(number, line) for number, raw in enumerate(text.split("\n"), 1) if (line := raw.strip(" \t\ufeff"))]
    if not lines:
        raise InputError(f"{file}: holds no analysis, so nothing was scored. Write one with: recreplay describe --json")
    # The first line of an indented document is a lone brace, even when the rest is damaged.
    is_one_document = lines[0][1] in ("{", "[") or (not _is_json(lines[0][1]) and _is_json(text))
    return [(lines[0][0], text)] if is_one_document else lines


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
