"""What a suite adds to masking: the `[masking]` table of suite.toml."""

import re

import re2
from pydantic import Field, field_validator

from recreplay_core.validation import Settings


class MaskingRules(Settings):
    patterns: dict[str, str] = Field(default_factory=dict)
    """RE2 patterns by the name of their placeholder. Where a pattern has groups, the last to match is masked."""
    allow: tuple[str, ...] = ()
    """Values that are left as they are."""

    @field_validator("patterns")
    @classmethod
    def _check_patterns(cls, patterns: dict[str, str]) -> dict[str, str]:
        options = re2.Options()
        options.log_errors = False
        for name, pattern in patterns.items():
            if not re.fullmatch("[A-Za-z][A-Za-z_]{0,39}", name):
                raise ValueError(f'"{name}" cannot name a placeholder. Use up to 40 letters and underscores.')
            try:
                re2.compile(pattern, options)
            except re2.error:
                raise ValueError(
                    f'the pattern "{name}" is not valid RE2, which has no lookaround or backreferences. Correct it.'
                ) from None
        return patterns
