"""Finds and masks sensitive text."""

from recreplay_core.privacy.masker import PLACEHOLDER, Masker, MaskingRules

__all__ = ["PLACEHOLDER", "Masker", "MaskingRules"]
