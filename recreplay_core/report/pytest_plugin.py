"""Collects scenarios as pytest tests. Every pytest run imports this file, so it imports recreplay only on a find."""

from functools import cache
from pathlib import Path

import pytest


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() != ".toml" or file_path.name.startswith("."):
        return None
    scenarios = next((folder for folder in file_path.parents if folder.name == "scenarios"), None)
    if scenarios is None or not _is_ours(scenarios):
        return None
    from recreplay_core.report.pytest_items import ScenarioFile

    return ScenarioFile.from_parent(parent, path=file_path, suite_folder=scenarios.parent)


@cache
def _is_ours(scenarios: Path) -> bool:
    """Judged by the whole folder, so that one broken scenario fails instead of being passed over."""
    texts = (path.read_bytes() for path in scenarios.rglob("*.toml") if path.is_file())
    return any(b"fixture" in text and b"rubric" in text for text in texts)
