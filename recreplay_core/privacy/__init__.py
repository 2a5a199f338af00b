"""Finds and masks sensitive text."""

from recreplay_core.privacy.findings import PLACEHOLDER
from recreplay_core.privacy.labels import kind_of_field, kind_of_label
from recreplay_core.privacy.masker import Masker
from recreplay_core.privacy.rules import MaskingRules

__all__ = ["PLACEHOLDER", "Masker", "MaskingRules", "kind_of_field", "kind_of_label"]
