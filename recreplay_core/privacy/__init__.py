"""Finds and masks sensitive text."""

from recreplay_core.privacy.field_kinds import kind_of_field
from recreplay_core.privacy.findings import CREDENTIALS, PLACEHOLDER
from recreplay_core.privacy.managers import is_password_manager
from recreplay_core.privacy.masker import Masker
from recreplay_core.privacy.redactor import Redactor
from recreplay_core.privacy.secret_entries import is_paste
from recreplay_core.privacy.terms import kind_of_label

__all__ = [
    "CREDENTIALS",
    "PLACEHOLDER",
    "Masker",
    "Redactor",
    "is_password_manager",
    "is_paste",
    "kind_of_field",
    "kind_of_label",
]
