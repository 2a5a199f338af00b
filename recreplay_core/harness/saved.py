"""Scores analyses that were saved to a file: one JSON document, or one on each line."""

import gc
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

import msgspec
from pydantic import TypeAdapter

from recreplay_core.analysis import Analysis, Step
from recreplay_core.errors import InputError
from recreplay_core.files import MEGABYTE, read_text
from recreplay_core.garbage import collector_paused
from recreplay_core.harness.pools import over_cores
from recreplay_core.harness.scenario import load_scenario, prepare
from recreplay_core.harness.suite import masking_for
from recreplay_core.scoring import Score, Scorer
from recreplay_core.validation import validate_json

Shown = TypeVar("Shown")
_Document = tuple[int, bytearray]
"""A line number and its text, which is emptied once it is parsed."""
_ANALYSES_WORTH_A_PROCESS = 400
_STEPS_AT_ONCE = 200


@dataclass(frozen=True, slots=True)
class Scored:
    line: int
    score: Score | InputError
    """The error, if the line holds no analysis. It stops no other line."""


def load_scorer(scenario_file: Path | str) -> Scorer:
    """The scorer of one scenario, with its suite's masking rules. It scores any number of analyses."""
    return prepare(load_scenario(scenario_file), masking_for(Path(scenario_file))).scorer


def score_file(scenario_file: Path, file: Path, render: Callable[[Scored], Shown], workers: int = 1) -> Iterator[Shown]:
    """`render` runs where the scoring does, because a line of text passes between processes faster than a score."""
    make_work = partial(_work, scenario_file, file, render)
    work = make_work()
    # Held as bytes: one curly quote doubles the size of a str, and parsing it would add a copy.
    documents = [(line, bytearray(text, "utf-8")) for line, text in _documents(read_text(file), file)]
    try:
        yield from over_cores(work, make_work, documents, workers, _ANALYSES_WORTH_A_PROCESS)
    finally:
        gc.unfreeze()


def _work(scenario_file: Path, file: Path, render: Callable[[Scored], Shown]) -> Callable[[_Document], Shown]:
    scorer, is_first = load_scorer(scenario_file), True

    @collector_paused()
    def score(document: _Document) -> Shown:
        nonlocal is_first
        line, text = document
        try:
            analysis = _analysis_in(text, f"{file}:{line}")
            text.clear()
            shown = render(Scored(line, scorer.score(analysis)))
        except InputError as error:
            return render(Scored(line, error))
        if is_first:
            # The scorer has now indexed its recording, which lasts to the end, so the collector need not search it.
            gc.freeze()
            is_first = False
        return shown

    return score


def _analysis_in(text: bytearray, where: str) -> Analysis:
    if len(text) > MEGABYTE:
        # Whatever is untidy or wrong is left to the usual reading, which mends or explains it.
        with suppress(ValueError, KeyError, RecursionError, msgspec.DecodeError):
            return _step_by_step(text)
    return validate_json(Analysis, text, where)


def _step_by_step(text: bytearray) -> Analysis:
    """Parsed whole, a long analysis's JSON takes as much memory again as the analysis."""
    parts = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
    unparsed = msgspec.json.decode(parts.pop("steps"), type=list[msgspec.Raw])
    adapter, steps = TypeAdapter(list[Step]), []
    for start in range(0, len(unparsed), _STEPS_AT_ONCE):
        steps += adapter.validate_json(msgspec.json.encode(unparsed[start : start + _STEPS_AT_ONCE]))
    return Analysis.model_validate({key: msgspec.json.decode(part) for key, part in parts.items()} | {"steps": steps})


def _documents(text: str, file: Path) -> list[tuple[int, str]]:
    lines = [(number, line) for number, raw in enumerate(text.split("\n"), 1) if (line := raw.strip(" \t\ufeff"))]
    if not lines:
        raise InputError(f"{file}: holds no analysis, so nothing was scored. Write one with: recreplay describe --json")
    start, first = lines[0]
    if first.startswith("```"):
        raise InputError(f"{file}:{start}: the analysis is inside a Markdown fence. Remove the lines with ```.")
    # The first line of an indented document is a lone brace, even when the rest is damaged.
    is_one_document = first in ("{", "[") or (len(lines) > 1 and not _is_json(first) and _is_json(text))
    return [(start, text)] if is_one_document else lines


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
