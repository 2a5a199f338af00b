"""Every error that recreplay raises on purpose. A message says what, where and what to do."""

from collections.abc import Iterable
from difflib import get_close_matches


class RecreplayError(Exception):
    exit_code = 2


class InputError(RecreplayError):
    """A file or an argument is wrong, and the user can mend it."""


class MissingExtraError(RecreplayError):
    """A feature needs packages that the core does not install."""

    @classmethod
    def of(cls, extra: str, feature: str) -> "MissingExtraError":
        return cls(
            f'{feature} needs the extra recreplay[{extra}]. In the checkout, run: pip install ".[{extra}]" '
            f'(or, if you installed it with uv: uv tool install ".[{extra}]", listing the extras that you have too)'
        )


class EvaluationError(RecreplayError):
    """No verdict was reached: a describer or a detector failed, or a recorded answer is stale."""

    exit_code = 3


def worst_exit_code(codes: Iterable[int]) -> int:
    """Bad input comes first, as the user must mend it; then no verdict; then a failure."""
    seen = set(codes)
    return next((code for code in (InputError.exit_code, EvaluationError.exit_code, 1) if code in seen), 0)


def suggestion(typed: str, choices: Iterable[str]) -> str:
    """The sentence that follows an unknown name: the nearest choice, or all of them."""
    known = sorted(choices)
    if nearest := get_close_matches(typed, known, n=1):
        return f'Did you mean "{nearest[0]}"?'
    return f"Choose from: {', '.join(known)}."
