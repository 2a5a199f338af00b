"""The `recreplay` command."""

import atexit
import gc
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from io import TextIOWrapper
from typing import Annotated, NamedTuple, NoReturn

import typer

from recreplay_core import __version__
from recreplay_core.cli.output import show, tell
from recreplay_core.errors import RecreplayError
from recreplay_core.garbage import collect_garbage_rarely


class _Group(NamedTuple):
    help: str
    commands: dict[str, str]


# Each command's module in this package, and its function there.
_COMMANDS: dict[str, str | _Group] = {
    "init": "init:init",
    "describe": "describe:describe",
    "eval": "eval:evaluate",
    "score": "score:score",
    "audit": "audit:audit",
    "compare": "eval:compare",
    "merge": "eval:merge",
    "scrub": "scrub:scrub",
    "record": "record:record",
    "doctor": "doctor:doctor",
    "transcribe": "transcribe:transcribe",
    "replay": "replay:replay",
    "sign-in": "replay:sign_in",
    "diff": "diff:diff",
    "mcp": "mcp:mcp",
    "fixture": _Group("Turn recordings into scenarios.", {"add": "fixture:add"}),
    "skill": _Group(
        "Build, review and install skills.",
        {
            "build": "skill:build",
            "show": "skill:show_plan",
            "list": "skill:list_skills",
            "install": "skill:install",
            "schedule": "schedule:schedule",
        },
    ),
}


def _app_for(arguments: list[str]) -> typer.Typer:
    """Holds only the command that the arguments name, if any, so that a run does not pay to load the others."""
    app = typer.Typer(
        help="Turn desktop recordings into intents, steps and skills, and gate the describer in CI.",
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        # Plain help starts in half the time, and a rich traceback could print recorded text.
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    named = {name: _COMMANDS[name] for name in arguments[:1] if name in _COMMANDS}
    _add_commands(app, named or _COMMANDS)
    return app


def _add_commands(app: typer.Typer, commands: Mapping[str, str | _Group]) -> None:
    for name, command in commands.items():
        if isinstance(command, _Group):
            group = typer.Typer(help=command.help, no_args_is_help=True, rich_markup_mode=None)
            _add_commands(group, command.commands)
            app.add_typer(group, name=name)
        else:
            module, function = command.split(":")
            app.command(name)(getattr(import_module(f"{__package__}.{module}"), function))


def _show_version(asked: bool) -> None:
    if asked:
        show(f"recreplay {__version__}")
        raise typer.Exit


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
            _app_for(sys.argv[1:] if arguments is None else arguments)(arguments, prog_name="recreplay")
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
