"""`recreplay diff`."""

from pathlib import Path
from typing import Annotated

import typer

from recreplay_core.cli.output import show, warn
from recreplay_core.cli.suite_option import SuiteOption, masking_rules


def diff(
    a: Annotated[Path, typer.Argument(help="A recording.")],
    b: Annotated[Path, typer.Argument(help="Another recording of the task, or a replay.")],
    suite: SuiteOption = None,
) -> None:
    """Show where two recordings of one task part ways. Exits with 1 if they do."""
    from recreplay_core.loading import load_recording
    from recreplay_core.privacy import Masker
    from recreplay_core.skills.diff import compare
    from recreplay_core.skills.replay import trajectory

    # One masker, so that two masked values are alike only if the values were.
    masker = Masker(masking_rules(suite))
    first, second = load_recording(a, masker=masker), load_recording(b, masker=masker)
    # Again, for the secrets that only the second shows to be secrets.
    masker.mask_recording(first)
    for warning in first.warnings + second.warnings:
        warn(warning)
    difference = compare(first, second)
    show(str(difference))
    code = 1 if difference.paths else 0
    if trajectory.is_trajectory(a) and trajectory.is_trajectory(b):
        states = trajectory.compare_states(a, b, masker)
        show(states.text)
        raise typer.Exit(states.exit_code or code)
    raise typer.Exit(code)
