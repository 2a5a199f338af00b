"""`recreplay audit`."""

from pathlib import Path
from typing import Annotated

import typer

from recreplay_core.cli.output import show, tell


def audit(
    suite: Annotated[Path, typer.Argument(help="The suite's folder.")] = Path("evals"),
    profile: Annotated[
        list[str] | None, typer.Option(help="Whose analyses to damage. Default: the first profile that passes.")
    ] = None,
    only: Annotated[str, typer.Option(help="Scenario ids, separated by commas.")] = "",
) -> None:
    """Test the rubrics with wrong analyses."""
    from recreplay_core.harness.audit import Audit, audit_suite
    from recreplay_core.harness.audit.text import scenario_lines

    done = Audit([])
    for scenario in audit_suite(suite, profile or (), [id.strip() for id in only.split(",") if id.strip()]):
        done.scenarios.append(scenario)
        if scenario.error:
            tell(f"error: {scenario.error}")
        for line in scenario_lines(scenario):
            show(line)
    if not done.tried:
        tell("error: nothing was audited. Get a scenario to pass first: recreplay eval")
    show(f"{done.caught}/{done.tried} caught")
    raise typer.Exit(done.exit_code)
