"""`recreplay score`."""

from pathlib import Path
from typing import Annotated

import typer

from recreplay_core.cli.output import show, tell


def register(app: typer.Typer) -> None:
    app.command()(score)


def score(
    scenario: Annotated[Path, typer.Argument(help="A scenario's .toml file.")],
    file: Annotated[Path, typer.Argument(help="One analysis as JSON, or one on each line.")],
    json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each analysis.")] = False,
) -> None:
    """Score saved analyses against a scenario."""
    from collections import Counter

    from recreplay_core.errors import InputError
    from recreplay_core.harness.saved import load_scorer, score_file
    from recreplay_core.report.score import score_as_json, score_as_text

    exits: Counter[int] = Counter()
    for scored in score_file(load_scorer(scenario), file):
        show(score_as_json(scored) if json else score_as_text(scored))
        if isinstance(scored.score, InputError):
            tell(f"error: {scored.score}")
            exits[scored.score.exit_code] += 1
        else:
            exits[0 if scored.score.passed else 1] += 1
    if not json:
        show(f"{exits[0]:,}/{exits.total():,} passed")
    raise typer.Exit(max(exits))
