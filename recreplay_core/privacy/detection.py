"""Runs every detector over a text."""

from collections.abc import Iterable, Iterator
from functools import cache

import re2

from recreplay_core.privacy import (
    contacts,
    numbers,
    recovery,
    secret_commands,
    secret_urls,
    streets,
    syntax,
    vendor_keys,
)
from recreplay_core.privacy.context import find_labelled
from recreplay_core.privacy.decoding import DISGUISE_CUE, Decoded, encodable
from recreplay_core.privacy.findings import Finding, merged, placeholder_offsets
from recreplay_core.privacy.shapes import Search, Shape
from recreplay_core.privacy.sieve import Sieve
from recreplay_core.privacy.terms import terms_in

# Where two findings cover the same stretch, the earlier shape names it.
_SHAPES: tuple[Shape | Search, ...] = (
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

    def __init__(self, shapes: Iterable[Shape | Search]) -> None:
        self._shapes = tuple(shapes)
        self._syntax = {index for index, shape in enumerate(self._shapes) if shape in syntax.SHAPES}
        self._searches = {index for index, shape in enumerate(self._shapes) if isinstance(shape, Search)}
        options = re2.Options()
        options.max_mem = 64 << 20
        self._cues = re2.Set.SearchSet(options)
        for shape in self._shapes:
            self._cues.Add(shape.cue)
        self._disguised = self._cues.Add(DISGUISE_CUE)
        self._may_hold_token = self._cues.Add(vendor_keys.UNKNOWN_TOKEN_CUE)
        # RE2 reports a failure as no match, so one cue is there to match always.
        self._always = self._cues.Add("")
        self._harmless_cues = {self._always, self._disguised}
        self._cues.Compile()

    def suspects(self, sieve: Sieve) -> set[str]:
        """The texts in which `find` may find something."""
        labelled = sieve.holding(lambda text: (start for start, _, _ in terms_in(text)))
        return labelled | sieve.passing(self._has_cue)

    def _has_cue(self, text: str) -> bool:
        """A sieve holds the plain form of each text too, so a disguise alone is no cue."""
        return not self._harmless_cues.issuperset(self._cues.Match(text))

    def find(self, text: str) -> list[Finding]:
        """The sensitive stretches, in order and apart."""
        text = encodable(text)
        cues = self._cues.Match(text)
        if cues == [self._always] and not any(terms_in(text)):
            return []
        if self._disguised not in cues or (plain := Decoded(text)).text == text:
            return self._find(text, cues)
        # A shell and a secret store have escapes of their own, which their rules read.
        plain_cues = [cue for cue in self._cues.Match(plain.text) if cue not in self._searches]
        found = map(plain.in_raw, self._find(plain.text, plain_cues))
        # Decoding can cut a value short: the "%26" in a password becomes the "&" that ends it.
        whole = self._by_shape(text, [cue for cue in cues if cue in self._searches or cue in self._syntax])
        return merged([*found, *_outside_placeholders(text, [*whole, *find_labelled(text)])])

    def _find(self, text: str, cues: list[int]) -> list[Finding]:
        found = merged(_outside_placeholders(text, [*self._by_shape(text, cues), *find_labelled(text)]))
        if self._may_hold_token in cues:
            return merged([*found, *vendor_keys.find_vendor_tokens(text, found)])
        return found

    def _by_shape(self, text: str, cues: list[int]) -> Iterator[Finding]:
        for index in sorted(cues):
            if index < len(self._shapes):
                yield from self._shapes[index].find(text)


@cache
def detector_with(patterns: tuple[tuple[str, str], ...]) -> Detector:
    """The built-in detectors, after a suite's own patterns by kind."""
    return Detector((*(Shape(kind, pattern) for kind, pattern in patterns), *_SHAPES))


def _outside_placeholders(text: str, findings: list[Finding]) -> list[Finding]:
    if not findings or "[" not in text:
        return findings
    masked = placeholder_offsets(text)
    return [finding for finding in findings if finding.start not in masked]
