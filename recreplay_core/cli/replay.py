"""`recreplay replay` and `recreplay sign-in`."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from recreplay_core.cli.output import show, tell, warn
from recreplay_core.cli.skill import SkillArgument
from recreplay_core.cli.suite_option import SuiteOption, masking_rules
from recreplay_core.errors import InputError

if TYPE_CHECKING:
    from rich.progress import Progress

    from recreplay_core.skills.model import Input
    from recreplay_core.skills.replay import Answer, ReplayOptions

Browser = Annotated[str, typer.Option(metavar="PATH", help="The Chrome or Chromium program.")]


def replay(
    skill: SkillArgument,
    inputs: Annotated[
        list[str] | None,
        typer.Option("--input", "-i", metavar="NAME=VALUE", help="A value. rows=FILE gives a batch."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Look for the controls, and change nothing.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Agree to every change beforehand.")] = False,
    resume: Annotated[bool, typer.Option("--resume", help="Leave out the rows that a stopped batch sent.")] = False,
    restart: Annotated[bool, typer.Option("--restart", help="Send those rows again.")] = False,
    keep_going: Annotated[bool, typer.Option("--keep-going", help="Go past a trajectory's failed turns.")] = False,
    pace: Annotated[
        float | None, typer.Option(min=0, max=3600, metavar="SECONDS", help="The pause between steps or turns.")
    ] = None,
    timeout: Annotated[float, typer.Option(min=0.1, max=3600, metavar="SECONDS", help="The wait for a control.")] = 15,
    visible: Annotated[bool, typer.Option("--show", help="Show the browser's window.")] = False,
    browser: Browser = "",
    profile: Annotated[Path | None, typer.Option(metavar="DIR", help="A profile made by `recreplay sign-in`.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Where to save the replay's results.")] = None,
    suite: SuiteOption = None,
    sent_rows: Annotated[Path | None, typer.Option(hidden=True)] = None,
) -> None:
    """Run a skill with new values and no model, or repeat a cua-driver trajectory. Exits with 1 if it had to stop."""
    from recreplay_core.skills.replay import ReplayOptions, Unfinished, trajectory

    if resume and restart:
        raise InputError("--resume and --restart are opposites. Keep one.")
    console = _Console()
    options = ReplayOptions(
        ask=console.ask,
        agreed=yes,
        report=show if dry_run else tell,
        progress=console.progress,
        dry_run=dry_run,
        unfinished=Unfinished.RESUME if resume else Unfinished.RESTART if restart else Unfinished.REFUSE,
        pace=pace or 0,
        timeout=timeout,
        browser=browser,
        profile=profile,
        show=visible,
        out=out,
        sent_rows=sent_rows,
        masking=masking_rules(suite),
    )
    if trajectory.is_trajectory(Path(skill)):
        if inputs:
            raise InputError(
                f"{skill}: a trajectory is repeated exactly. To give it new values, build a skill from it."
            )
        options = replace(options, pace=trajectory.DELAY_SECONDS if pace is None else pace)
        text, exit_code = trajectory.repeat(Path(skill), options, keep_going=keep_going)
    elif keep_going:
        raise InputError("--keep-going is for a trajectory. A skill stops at the first step that it is unsure of.")
    else:
        try:
            text, exit_code = _replay_skill(skill, inputs or [], options)
        finally:
            console.hide_bar()
    show(text)
    raise typer.Exit(exit_code)


def _replay_skill(skill: str, inputs: list[str], options: "ReplayOptions") -> tuple[str, int]:
    from recreplay_core.skills import replay as replaying
    from recreplay_core.skills import store

    plan = store.load(store.find(skill))
    replaying.check_runnable(plan)
    given = replaying.read_inputs(plan, inputs, ask_secret, warn=warn, options=options)
    for rule in plan.rules:
        warn(f"replay cannot apply the rule “{rule.text}”. Check your inputs against it.")
    outcome, folder = replaying.replay(given, options)
    return outcome.describe(folder), outcome.exit_code


def sign_in(
    address: Annotated[str, typer.Argument(metavar="URL", help="The page to sign in to.")],
    profile: Annotated[Path, typer.Option(metavar="DIR", help="The folder that keeps the sign-in.")],
    browser: Browser = "",
) -> None:
    """Open a browser window in which to sign in, for `replay --profile`."""
    from recreplay_core.skills.replay.surfaces import require_browser_extra

    require_browser_extra()
    from recreplay_core.skills.replay.browser.sign_in import sign_in_by_hand

    sign_in_by_hand(address, profile, browser, lambda: tell("Sign in, then close the window."))
    show(f"Saved. Replay with: --profile {profile}")


class _Console:
    """Steps and questions on standard error, above a batch's progress bar."""

    def __init__(self) -> None:
        self._bar: Progress | None = None

    def progress(self, done: int, total: int) -> None:
        if not sys.stderr.isatty():
            return
        if self._bar is None:
            from rich.console import Console
            from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

            columns = ("Rows", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
            self._bar = Progress(*columns, console=Console(stderr=True), transient=True)
            self._bar.add_task("")
        self._bar.update(self._bar.task_ids[0], completed=done, total=total)
        self._bar.start()

    def hide_bar(self) -> None:
        if self._bar:
            self._bar.stop()

    def ask(self, question: str) -> "Answer":
        """No answer, as in a script, is a no."""
        from recreplay_core.skills.replay import Answer

        self.hide_bar()
        tell(f"{question} Go on? [y/N, or a for all]")
        typed = sys.stdin.readline().strip().lower()
        return {"y": Answer.YES, "yes": Answer.YES, "a": Answer.ALL, "all": Answer.ALL}.get(typed, Answer.NO)


def ask_secret(item: "Input") -> str:
    variable = f"RECREPLAY_INPUT_{item.name.upper()}"
    if variable in os.environ:
        return os.environ[variable]
    if not sys.stdin.isatty():
        raise InputError(f'the secret "{item.name}" is missing. Set {variable}, or run this in a terminal to be asked.')
    return str(typer.prompt(item.name, hide_input=True, err=True))
