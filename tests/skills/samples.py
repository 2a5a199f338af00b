"""Recordings and skills that several test files use."""

from recreplay_core.privacy import Masker
from recreplay_core.skills import build_skill
from tests.support import chose, click, page, recording_of, typed

SITE = "https://books.example"


def bill(*more, vendor="Harbor Paper", title="New bill – Books", label="Vendor"):
    return recording_of(
        page(title, f"{SITE}/bills/new"),
        typed(label, vendor),
        typed("Amount", "84.20"),
        *more,
        chose("Category", "Postage"),
        click("Save bill"),
    )


def skill_of(*events):
    recording = recording_of(*events)
    Masker().mask_recording(recording)
    return build_skill(recording)
