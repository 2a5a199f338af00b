"""`recreplay replay`."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from recreplay_core.cli.output import show, tell, warn
from recreplay_core.cli.skill import SkillArgument, confirmed
from recreplay_core.errors import InputError

if TYPE_CHECKING:
    from recreplay_core.skills.model import Input


def replay(
    skill: SkillArgument,
    inputs: Annotated[
        list[str] | None,
        typer.Option("--input", "-i", metavar="NAME=VALUE", help="A value. A list takes a CSV or JSON file."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Look for the controls, and change nothing.")] = False,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Do not ask before each step that changes something.")
    ] = False,
    pace: Annotated[float, typer.Option(min=0, max=3600, metavar="SECONDS", help="The pause between steps.")] = 0,
    timeout: Annotated[float, typer.Option(min=0.1, max=3600, metavar="SECONDS", help="The wait for a control.")] = 15,
    visible: Annotated[bool, typer.Option("--show", help="Show the browser's window.")] = False,
    browser: Annotated[str, typer.Option(metavar="PATH", help="The Chrome or Chromium program.")] = "",
    profile: Annotated[Path | None, typer.Option(metavar="DIR", help="A browser profile that is signed in.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Where to save the replay's recording.")] = None,
) -> None:
    """Run a browser skill with new values and no model. Exits with 1 if it had to stop."""
    from recreplay_core.skills import replay as replaying
    from recreplay_core.skills import store

    plan = store.load(store.find(skill))
    replaying.check_runnable(plan)
    given = replaying.read_inputs(plan, inputs or [], _secret)
    for rule in plan.rules:
        warn(f"replay cannot apply the rule “{rule.text}”. Check your inputs against it.")
    options = replaying.ReplayOptions(
        confirm=lambda step: yes or confirmed(f"{step}. This changes something. Go on?"),
        report=show if dry_run else tell,
        dry_run=dry_run,
        pace=pace,
        timeout=timeout,
        browser=browser,
        profile=profile,
        show=visible,
        out=out,
    )
    outcome = replaying.replay(plan, given, options)
    show(outcome.describe())
    raise typer.Exit(bool(outcome.stopped))


def _secret(item: "Input") -> str:
    variable = f"RECREPLAY_INPUT_{item.name.upper()}"
    if variable in os.environ:
        return os.environ[variable]
    if not sys.stdin.isatty():
        raise InputError(f'the secret "{item.name}" is missing. Set {variable}, or run this in a terminal to be asked.')
    return str(typer.prompt(item.name, hide_input=True, err=True))
