"""The --suite option, which gives a command the masking rules of a suite."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from recreplay_core.errors import InputError

if TYPE_CHECKING:
    from recreplay_core.privacy.rules import MaskingRules

SuiteOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The suite whose [masking] rules apply. Default: evals, if it is here."),
]


def masking_rules(suite: Path | None) -> "MaskingRules | None":
    """What a suite declares sensitive stays masked in every command run beside it."""
    folder = suite or Path("evals")
    if not (folder / "suite.toml").exists():
        if suite and not (suite / "scenarios").is_dir():
            problem = "holds no suite" if suite.is_dir() else "not a folder"
            raise InputError(f"{suite}: {problem}. Give the folder that holds suite.toml.")
        return None
    from recreplay_core.validation import read_toml

    # Most suites have no rules of their own, and the harness takes a twentieth of a second to import.
    if read_toml(folder / "suite.toml").keys() <= {"version", "profiles"}:
        return None
    from recreplay_core.harness.suite import load_settings

    return load_settings(folder).masking
