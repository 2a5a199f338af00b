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
    judge: Annotated[bool, typer.Option("--judge", help="Measure the judge too. Calls its model, live.")] = False,
    max_cost: Annotated[float | None, typer.Option(min=0, metavar="USD", help="Stop the judge at this cost.")] = None,
) -> None:
    """Test the rubrics with wrong analyses."""
    from recreplay_core.harness.audit import Audit, audit_suite
    from recreplay_core.harness.audit.printing import judge_summary, scenario_lines

    done = Audit([])
    ids = [id.strip() for id in only.split(",") if id.strip()]
    for scenario in audit_suite(suite, profile or (), ids, judge=judge, max_cost=max_cost):
        done.scenarios.append(scenario)
        if scenario.error:
            tell(f"error: {scenario.error}")
        for line in scenario_lines(scenario):
            show(line)
    if judge and done.tried:
        show(judge_summary(done))
    if not (done.tried or any(scenario.error for scenario in done.scenarios)):
        tell("error: nothing was audited. Get a scenario to pass first: recreplay eval")
    show(f"{done.caught}/{done.tried} caught")
    raise typer.Exit(done.exit_code)
