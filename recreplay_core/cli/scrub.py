"""`recreplay scrub`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from recreplay_core.cli.output import tell, warn
from recreplay_core.cli.suite_option import SuiteOption, masking_rules
from recreplay_core.errors import InputError

if TYPE_CHECKING:
    from recreplay_core.privacy import Masker


def scrub(
    path: Annotated[Path | None, typer.Argument(help="A recording. Without one, standard input is masked.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="A new folder for the masked recording.")] = None,
    frames: Annotated[bool, typer.Option("--frames", help="Also copy its screen frames, painted over.")] = False,
    suite: SuiteOption = None,
) -> None:
    """Mask a recording, or standard input to standard output."""
    from recreplay_core.privacy import Masker

    masker = Masker(masking_rules(suite))
    if path and out:
        _scrub_recording(masker, path, out, frames)
    elif path:
        raise InputError(f"{path}: give --out DIR for the masked copy. For a text file, run: recreplay scrub < FILE")
    elif out or frames:
        raise InputError("--out and --frames go with a recording. Run: recreplay scrub PATH --out DIR")
    else:
        _scrub_input(masker)
    counts = ", ".join(f"{count:,} {kind}" for kind, count in sorted(masker.counts.items()))
    tell(f"Masked {counts}." if counts else "Found nothing to mask.")


def _scrub_recording(masker: "Masker", path: Path, out: Path, frames: bool) -> None:
    from recreplay_core.files import new_folder
    from recreplay_core.loading import load_recording
    from recreplay_core.recording import write_recording

    if path.is_dir() and out.resolve().is_relative_to(path.resolve()):
        raise InputError(f"{out}: inside the recording, which is never changed. Choose a folder elsewhere.")
    recording = load_recording(path, masker=masker, frames=frames)
    for warning in recording.warnings:
        warn(warning)
    with new_folder(out) as folder:
        write_recording(recording, folder)


def _scrub_input(masker: "Masker") -> None:
    from recreplay_core.files import MEGABYTE

    limit = 64 * MEGABYTE
    data = sys.stdin.buffer.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"standard input: larger than the limit of {limit // MEGABYTE} MB. Split it into parts.")
    if b"\0" in data:
        raise InputError("standard input: binary or UTF-16, where no value would be found. Convert it to UTF-8 text.")
    # All that is not masked comes out byte for byte, line ends and stray bytes included.
    sys.stdout.buffer.write(masker.mask(data.decode(errors="surrogateescape")).encode(errors="surrogateescape"))
    sys.stdout.flush()
