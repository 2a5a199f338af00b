"""Runs every detector over a text."""

from collections.abc import Iterator, Sequence
from functools import cache

from recreplay_core.privacy import (
    contacts,
    numbers,
    private_keys,
    recovery,
    secret_commands,
    secret_urls,
    streets,
    syntax,
    vendor_keys,
)
from recreplay_core.privacy.context import find_labelled
from recreplay_core.privacy.cues import Cues
from recreplay_core.privacy.decoding import Decoded, encodable, is_disguised
from recreplay_core.privacy.findings import Finding, merged, placeholder_offsets
from recreplay_core.privacy.shapes import Search, Shape
from recreplay_core.privacy.sieve import Sieve
from recreplay_core.privacy.terms import terms_in

# Where two findings cover the same stretch, the earlier shape names it.
_SHAPES: tuple[Shape | Search, ...] = (
    *private_keys.SHAPES,
    *vendor_keys.SHAPES,
    *syntax.SHAPES,
    *secret_urls.SHAPES,
    *recovery.SHAPES,
    *numbers.SHAPES,
    *contacts.SHAPES,
    *streets.SHAPES,
    *secret_commands.SEARCHES,
)


class Detector:
    """Holds no recorded text, so one serves every recording."""

    def __init__(self, own_shapes: Sequence[Shape]) -> None:
        """`own_shapes` are a suite's, and come before the built-in ones."""
        self._shapes = (*own_shapes, *_SHAPES)
        # Decoding can cut a value short: the "%26" in a password becomes the "&" that ends it. And a suite's pattern
        # is written for the text as it stands, as in CORP\tsmith.
        also_raw = (*own_shapes, *syntax.SHAPES)
        self._also_raw = {index for index, shape in enumerate(self._shapes) if shape in also_raw}
        # A shell and a secret store have escapes of their own, which their rules read.
        self._only_raw = {index for index, shape in enumerate(self._shapes) if shape in secret_commands.SEARCHES}
        self._cues = Cues([*(shape.cue for shape in self._shapes), vendor_keys.UNKNOWN_TOKEN_CUE])
        self._may_hold_token = len(self._shapes)

    def suspects(self, sieve: Sieve) -> set[str]:
        """The texts in which `find` may find something."""
        labelled = sieve.holding(lambda text: ((start, end) for start, end, _ in terms_in(text)))
        return labelled | self._cues.holders(sieve)

    def find(self, text: str) -> list[Finding]:
        """The sensitive stretches, in order and apart."""
        text = encodable(text)
        cues = self._cues.held_by(text)
        if not is_disguised(text) or (plain := Decoded(text)).text == text:
            return self._find(text, cues) if cues or any(terms_in(text)) else []
        plain_cues = [cue for cue in self._cues.held_by(plain.text) if cue not in self._only_raw]
        found = map(plain.in_raw, self._find(plain.text, plain_cues))
        whole = self._by_shape(text, [cue for cue in cues if cue in self._only_raw or cue in self._also_raw])
        return merged([*found, *_outside_placeholders(text, [*whole, *find_labelled(text)])])

    def _find(self, text: str, cues: list[int]) -> list[Finding]:
        found = merged(_outside_placeholders(text, [*self._by_shape(text, cues), *find_labelled(text)]))
        if self._may_hold_token in cues:
            return merged([*found, *vendor_keys.find_vendor_tokens(text, found)])
        return found

    def _by_shape(self, text: str, cues: list[int]) -> Iterator[Finding]:
        for index in cues:
            if index < len(self._shapes):
                yield from self._shapes[index].find(text)


@cache
def detector_with(patterns: tuple[tuple[str, str], ...]) -> Detector:
    """The built-in detectors, after a suite's own patterns by kind."""
    return Detector([Shape(kind, pattern) for kind, pattern in patterns])


def _outside_placeholders(text: str, findings: list[Finding]) -> list[Finding]:
    if not findings or "[" not in text:
        return findings
    masked = placeholder_offsets(text)
    return [finding for finding in findings if finding.start not in masked]
