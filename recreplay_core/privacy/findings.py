"""What a detector returns, and how overlapping answers become one."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from recreplay_core.patterns import regex

PLACEHOLDER: Final = regex(r"\[([A-Z][A-Z_]{0,39})_(\d{1,9})\]")

PRIVATE_KEY: Final = "PRIVATE_KEY"
TOKEN: Final = "TOKEN"
PASSWORD: Final = "PASSWORD"
SECRET: Final = "SECRET"
CODE: Final = "CODE"
CARD: Final = "CARD"
ACCOUNT: Final = "BANK_ACCOUNT"
NATIONAL_ID: Final = "NATIONAL_ID"
PASSPORT: Final = "PASSPORT"
EMAIL: Final = "EMAIL"
PHONE: Final = "PHONE"
BIRTH_DATE: Final = "BIRTH_DATE"
ADDRESS: Final = "ADDRESS"
MEDICAL_ID: Final = "MEDICAL_ID"
INSURANCE_ID: Final = "INSURANCE_ID"

CREDENTIALS: Final = frozenset({PASSWORD, SECRET, CODE})
"""Kinds that let someone in. Any text can be one."""
NUMBERS: Final = frozenset({CARD, ACCOUNT, NATIONAL_ID, PASSPORT, PHONE, MEDICAL_ID, INSURANCE_ID})
"""Kinds whose spaces and dashes are only layout."""

Span = tuple[int, int]


class Finding(NamedTuple):
    start: int
    end: int
    kind: str
    value: str = ""
    """What the stretch stands for, where that is not its own text: a part or another spelling of a value."""


def placeholder_offsets(text: str) -> set[int]:
    return {offset for found in PLACEHOLDER.finditer(text) for offset in range(*found.span())}


def merged(findings: Iterable[Finding]) -> list[Finding]:
    """In order and apart. Overlapping findings become one, named by the earliest and longest."""
    apart: list[Finding] = []
    for finding in sorted(findings, key=lambda each: (each.start, -each.end)):
        if not apart or finding.start >= apart[-1].end:
            apart.append(finding)
        elif finding.end > apart[-1].end:
            apart[-1] = apart[-1]._replace(end=finding.end)
    return apart
