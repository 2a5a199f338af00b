"""What a check has against a claim or an analysis."""

from collections.abc import Iterator
from typing import NamedTuple

from recreplay_core.patterns import regex
from recreplay_core.scoring.language.clauses import Clause
from recreplay_core.scoring.language.phrases import Phrase
from recreplay_core.text import one_line

_OPEN, _CLOSE = "\ue000", "\ue001"
_MARKED = regex(f"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_LINK = regex(r"^(?:[ ,;:]|(?:and|then|but) )+")
_SHOWN = 60


class Finding(NamedTuple):
    text: str
    sure: bool = True
    """Otherwise the check cannot decide."""


Findings = Iterator[Finding]
Verdict = Finding | None
"""None if the claim is verified. The finding's text continues the name of the statement, as in "step 2 …"."""


def shown(text: str) -> str:
    """Marks quoted text for `shortened`, which runs after secrets are hidden so that none is cut in two."""
    return f"{_OPEN}{text.replace(_OPEN, '').replace(_CLOSE, '')}{_CLOSE}"


def excerpt(clause: Phrase) -> str:
    """A clause as a finding quotes it, without what joins it to its neighbours."""
    return shown(_LINK.sub("", clause.text).rstrip(" ,;."))


def says(clause: Clause, but: str, sure: bool = True) -> Finding:
    return Finding(f"says {excerpt(clause.said)}, but {but}", sure)


def shortened(finding: str) -> str:
    return _MARKED.sub(lambda marked: f'"{one_line(marked[1], _SHOWN)}"', finding)


def unrecorded(value: str, sure: bool = True) -> Finding:
    return Finding(f"has {shown(value)}, which the recording does not show", sure)


NO_CLAIM = Finding("", sure=False)
"""The words turned out to claim nothing about this recording. They count as neither verified nor unchecked."""
