"""Results go to standard output and everything else to standard error, always as plain text."""

import sys

from recreplay_core.text import printable


def show(text: str) -> None:
    print(printable(text))


def tell(text: str) -> None:
    print(printable(text), file=sys.stderr)


def warn(text: str) -> None:
    tell(f"warning: {text}")
