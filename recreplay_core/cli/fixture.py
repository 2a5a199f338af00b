"""`recreplay fixture add`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from recreplay_core.cli.output import show, warn
from recreplay_core.cli.transcribe import refuse_while_recording, transcribe_folder
from recreplay_core.errors import InputError
from recreplay_core.text import plural


def add(
    name: Annotated[str, typer.Option(metavar="ID", help="Names the fixture and its scenario.")],
    path: Annotated[Path | None, typer.Argument(help="A recording in any format. Default: the last one made.")] = None,
    suite: Annotated[Path, typer.Option(metavar="DIR", help="The fixture goes in fixtures/ beside it.")] = Path(
        "evals"
    ),
    frames: Annotated[
        bool | None, typer.Option(help="Store masked frames and their text. Default: if recorded with --frames.")
    ] = None,
    lead_in: Annotated[float, typer.Option(metavar="SECONDS", help="Leave out the start.")] = 0,
    trim_end: Annotated[float, typer.Option(metavar="SECONDS", help="Leave out the end.")] = 0,
) -> None:
    """Mask a recording into fixtures/ and draft its scenario."""
    from recreplay_core.harness.fixtures import add_fixture, check_name, folder_of
    from recreplay_core.media.speech import awaits_transcript

    path = path or _last_recording()
    check_name(name, suite)
    refuse_while_recording(folder_of(path))
    if awaits_transcript(folder_of(path)):
        transcribe_folder(folder_of(path))
    added = add_fixture(path, name, suite, frames=frames, lead_in=lead_in, trim_end=trim_end)
    for warning in added.recording.warnings:
        warn(warning)
    left_out = f"; left out {added.left_out:,} that no describer reads" if added.left_out else ""
    masked = ", ".join(f"{count} {kind}" for kind, count in added.masked.items())
    elsewhere = "" if suite == Path("evals") else f" {shlex.quote(str(suite))}"
    show(f"Wrote {added.fixture} ({plural(len(added.recording.events), 'event')}{left_out})")
    show(f"Masked: {masked or 'nothing'}. Masking can miss things, so read the fixture before you commit it.")
    show(f"Drafted {added.scenario}. Review it, delete its draft line, then run:")
    show(f"  recreplay eval{elsewhere} --only {name}")


def _last_recording() -> Path:
    from recreplay_core import recorder

    if (last := recorder.status()) is None:
        raise InputError("nothing has been recorded yet. Give a recording's path, or run: recreplay record")
    return last.folder
