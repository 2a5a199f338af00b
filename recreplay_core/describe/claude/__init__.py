"""The describer that asks Claude."""

from recreplay_core.describe.claude.describer import DEFAULT_PROMPT, ClaudeDescriber

__all__ = ["DEFAULT_PROMPT", "ClaudeDescriber"]
