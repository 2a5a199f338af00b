"""Runs every detector over a text."""

from collections.abc import Iterable, Iterator
from functools import cache

import re2

from recreplay_core.privacy import contacts, numbers, syntax, tokens
from recreplay_core.privacy.context import find_labelled
from recreplay_core.privacy.decoding import DISGUISE_CUE, Decoded, encodable
from recreplay_core.privacy.findings import PLACEHOLDER, Finding, merged
from recreplay_core.privacy.labels import has_terms
from recreplay_core.privacy.shapes import Shape

# Where two findings cover the same stretch, the earlier shape names it.
_SHAPES = (*tokens.SHAPES, *syntax.SHAPES, *numbers.SHAPES, *contacts.SHAPES)


class Detector:
    """Holds no recorded text, so one serves every recording."""

    def __init__(self, shapes: Iterable[Shape]) -> None:
        self._shapes = tuple(shapes)
        options = re2.Options()
        options.max_mem = 64 << 20
        self._cues = re2.Set.SearchSet(options)
        for shape in self._shapes:
            self._cues.Add(shape.cue)
        self._disguised, self._may_hold_token = self._cues.Add(DISGUISE_CUE), self._cues.Add(tokens.UNKNOWN_TOKEN_CUE)
        # RE2 reports a failure as no match, so one cue is there to match always.
        self._cues.Add("")
        self._cues.Compile()

    def find(self, text: str) -> list[Finding]:
        """The sensitive stretches, in order and apart."""
        text = encodable(text)
        cues = self._cues.Match(text)
        if len(cues) == 1 and not has_terms(text):
            return []
        if self._disguised not in cues or (plain := Decoded(text)).text == text:
            return self._find(text, cues)
        found = map(plain.in_raw, self._find(plain.text, self._cues.Match(plain.text)))
        # Decoding can cut a value short: the "%26" in a password becomes the "&" that ends it.
        whole = self._by_shape(text, cues, among=syntax.SHAPES)
        return merged([*found, *_outside_placeholders(text, [*whole, *find_labelled(text)])])

    def _find(self, text: str, cues: list[int]) -> list[Finding]:
        found = merged(_outside_placeholders(text, [*self._by_shape(text, cues), *find_labelled(text)]))
        if self._may_hold_token in cues:
            return merged([*found, *tokens.find_vendor_tokens(text, found)])
        return found

    def _by_shape(self, text: str, cues: list[int], among: tuple[Shape, ...] | None = None) -> Iterator[Finding]:
        for index in sorted(cues):
            if index < len(self._shapes) and (among is None or self._shapes[index] in among):
                yield from self._shapes[index].find(text)


@cache
def detector_with(patterns: tuple[tuple[str, str], ...]) -> Detector:
    """The built-in detectors, after a suite's own patterns by kind."""
    return Detector((*(Shape(kind, pattern) for kind, pattern in patterns), *_SHAPES))


def _outside_placeholders(text: str, findings: list[Finding]) -> list[Finding]:
    if not findings or "[" not in text:
        return findings
    masked = {offset for found in PLACEHOLDER.finditer(text) for offset in range(*found.span())}
    return [finding for finding in findings if finding.start not in masked]
