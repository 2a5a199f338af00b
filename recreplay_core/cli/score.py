"""`recreplay score`."""

import os
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from recreplay_core.cli.output import show, tell
from recreplay_core.errors import worst_exit_code


def score(
    scenario: Annotated[Path, typer.Argument(help="A scenario's .toml file.")],
    file: Annotated[Path, typer.Argument(help="One analysis as JSON, or one on each line.")],
    json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each analysis.")] = False,
) -> None:
    """Score saved analyses against a scenario."""
    from recreplay_core.harness.saved import score_file
    from recreplay_core.report.score import render_score

    exits: Counter[int] = Counter()
    for line in score_file(scenario, file, partial(render_score, json=json), os.cpu_count() or 1):
        show(line.text)
        if line.error:
            tell(f"error: {line.error}")
        exits[line.exit_code] += 1
    if not json:
        show(f"{exits[0]:,}/{exits.total():,} passed")
    raise typer.Exit(worst_exit_code(exits))
