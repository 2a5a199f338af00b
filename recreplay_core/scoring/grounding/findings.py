"""What a check has against an analysis."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from recreplay_core.text import one_line

_OPEN, _CLOSE = "\ue000", "\ue001"
_MARKED = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_SHOWN = 60


class Finding(NamedTuple):
    text: str
    sure: bool = True
    """Otherwise the check cannot decide."""


Findings = Iterator[Finding]


def shown(text: str) -> str:
    """Marks quoted text for `shortened`, which runs after secrets are hidden so that none is cut in two."""
    return f"{_OPEN}{text.replace(_OPEN, '').replace(_CLOSE, '')}{_CLOSE}"


def shortened(finding: str) -> str:
    return _MARKED.sub(lambda marked: f'"{one_line(marked[1], _SHOWN)}"', finding)
