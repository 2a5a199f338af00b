"""Replaces sensitive values with placeholders that are stable within a recording."""

import re
from collections import Counter

from msgspec.structs import replace

from recreplay_core.recording import Recording
from recreplay_core.validation import Settings

PLACEHOLDER = re.compile(r"\[([A-Z][A-Z_]*)_(\d+)\]")
_EMAIL = re.compile(r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")


class MaskingRules(Settings):
    patterns: dict[str, str] = {}  # noqa: RUF012
    allow: tuple[str, ...] = ()


class Masker:
    def __init__(self, rules: MaskingRules | None = None) -> None:
        self.counts: Counter[str] = Counter()
        self._placeholders: dict[str, str] = {}

    def mask(self, text: str) -> str:
        return _EMAIL.sub(lambda found: self._placeholder("EMAIL", found[0]), text) if "@" in text else text

    def mask_recording(self, recording: Recording) -> None:
        for event in recording.events:
            event.text, event.window, event.url = map(self.mask, (event.text, event.window, event.url))
            if (target := event.target) and target.value:
                secure = "AXSecureTextField" in (target.role, target.subrole)
                value = self._placeholder("PASSWORD", target.value) if secure else self.mask(target.value)
                event.target = replace(target, value=value)

    def _placeholder(self, kind: str, value: str) -> str:
        if value not in self._placeholders:
            self.counts[kind] += 1
            self._placeholders[value] = f"[{kind}_{self.counts[kind]}]"
        return self._placeholders[value]
