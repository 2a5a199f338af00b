"""The `recreplay` command."""

import atexit
import gc
import os
import sys
from contextlib import suppress
from io import TextIOWrapper
from typing import Annotated, NoReturn

import typer

from recreplay_core import __version__
from recreplay_core.cli import (
    audit,
    describe,
    diff,
    doctor,
    fixture,
    init,
    mcp,
    record,
    replay,
    schedule,
    score,
    scrub,
    skill,
    transcribe,
)
from recreplay_core.cli.eval import compare, evaluate, merge
from recreplay_core.cli.output import show, tell
from recreplay_core.errors import RecreplayError
from recreplay_core.garbage import collect_garbage_rarely

app = typer.Typer(
    help="Turn desktop recordings into intents, steps and skills, and gate the describer in CI.",
    no_args_is_help=True,
    add_completion=False,
    # Plain help starts in half the time, and a rich traceback could print recorded text.
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(init.init)
app.command()(describe.describe)
app.command("eval")(evaluate)
app.command()(score.score)
app.command()(audit.audit)
app.command()(compare)
app.command()(merge)
app.command()(scrub.scrub)
app.command()(record.record)
app.command()(doctor.doctor)
app.command()(transcribe.transcribe)
app.command()(replay.replay)
app.command("sign-in")(replay.sign_in)
app.command()(diff.diff)
app.command()(mcp.mcp)

fixtures = typer.Typer(help="Turn recordings into scenarios.", no_args_is_help=True, rich_markup_mode=None)
fixtures.command()(fixture.add)
app.add_typer(fixtures, name="fixture")

skills = typer.Typer(help="Build, review and install skills.", no_args_is_help=True, rich_markup_mode=None)
skills.command()(skill.build)
skills.command("show")(skill.show_plan)
skills.command("list")(skill.list_skills)
skills.command()(skill.install)
skills.command()(schedule.schedule)
app.add_typer(skills, name="skill")


def _show_version(asked: bool) -> None:
    if asked:
        show(f"recreplay {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    pass


def main(arguments: list[str] | None = None) -> None:
    collect_garbage_rarely()
    # Python would otherwise search every module for cycles as it shuts down.
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            app(arguments, prog_name="recreplay")
        finally:
            # Output that cannot be written must fail the command, not the interpreter's shutdown.
            sys.stdout.flush()
    except RecreplayError as error:
        _fail(str(error), error.exit_code)
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        _fail(f"{error.filename or 'the output'}: {cause}. Check the path, its permissions and the free space.", 2)


def _fail(message: str, exit_code: int) -> NoReturn:
    with suppress(OSError):
        tell(f"error: {message}")
    # Python would try again to write what is left in a buffer, and end with a traceback.
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(exit_code)
