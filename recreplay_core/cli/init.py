"""`recreplay init`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from recreplay_core.cli.output import show


def init(folder: Annotated[Path, typer.Argument(help="The root of your repository.")] = Path()) -> None:
    """Write a starter suite, fixtures and a CI workflow."""
    from recreplay_core.harness.starter import write_starter

    for path in write_starter(folder):
        show(f"Wrote {path}")
    move = "" if folder.resolve() == Path.cwd() else f"cd {shlex.quote(str(folder))} && "
    show(f"Next, run: {move}recreplay eval")
