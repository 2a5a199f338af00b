"""The `recreplay` command."""

import pkgutil
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Annotated

import typer

from recreplay_core import __version__, cli
from recreplay_core.cli.output import show, tell
from recreplay_core.errors import RecreplayError

app = typer.Typer(
    help="Turn desktop recordings into intents, steps and skills, and gate the describer in CI.",
    no_args_is_help=True,
    add_completion=False,
    # Plain help starts in half the time, and a rich traceback could print recorded text.
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in pkgutil.iter_modules(cli.__path__):
    if module.name != "app" and hasattr(commands := import_module(f"{cli.__name__}.{module.name}"), "register"):
        commands.register(app)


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
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(arguments, prog_name="recreplay")
    except RecreplayError as error:
        tell(f"error: {error}")
        sys.exit(error.exit_code)
