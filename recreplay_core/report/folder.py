"""Writes reports into a folder, and never over a file that recreplay did not write."""

import re
from collections.abc import Iterable
from pathlib import Path

from recreplay_core.errors import InputError
from recreplay_core.files import explaining_os_errors, write_atomically
from recreplay_core.harness.results import RESULTS_FILE, Results
from recreplay_core.report.job_summary import render_markdown
from recreplay_core.report.junit import render_junit
from recreplay_core.report.page import render_page
from recreplay_core.stored import discard, store

PAGE_FILE = "index.html"
SUMMARY_FILE = "summary.md"
JUNIT_FILE = "junit.xml"
_RENDERERS = {JUNIT_FILE: render_junit, SUMMARY_FILE: render_markdown, PAGE_FILE: render_page}
# How each file begins, in every release.
_OPENINGS = {
    RESULTS_FILE: r'\{\s*"version": ?\d+,\s*"recreplay":',
    JUNIT_FILE: r'<\?xml[^>]*>\s*<testsuites name="recreplay"',
    SUMMARY_FILE: "## (✅|⚠️|❌) recreplay: ",
    PAGE_FILE: r"(?s)<!doctype html>.*default-src 'none'.*<title>recreplay: ",
}
_OPENING_BYTES = 1024


def write_reports(results: Results, folder: Path | str) -> None:
    """Writes results.json, junit.xml, summary.md and index.html."""
    _check_ours(Path(folder), _OPENINGS)
    for name, render in _RENDERERS.items():
        write_atomically(Path(folder, name), render(results))
    store(Path(folder, RESULTS_FILE), results)


def remove_reports(folder: Path) -> None:
    """Called before a run, so that one that breaks off leaves no earlier, green report to be read in its place."""
    _check_ours(folder, _OPENINGS)
    for name in _OPENINGS:
        discard(folder / name)


def remove_comparison(folder: Path) -> None:
    _check_ours(folder, [PAGE_FILE])
    if (folder / RESULTS_FILE).exists():
        raise InputError(f"{folder}: holds the reports of a run, so nothing was written. Give --out another folder.")
    discard(folder / PAGE_FILE)


def append_summary(folder: Path, job_summary: Path) -> None:
    with explaining_os_errors(job_summary, "write"), job_summary.open("ab") as file:
        file.write((folder / SUMMARY_FILE).read_bytes() + b"\n")


def _check_ours(folder: Path, names: Iterable[str]) -> None:
    for name in names:
        path = folder / name
        with explaining_os_errors(path, "read"):
            if not path.exists():
                continue
            with path.open("rb") as file:
                opening = file.read(_OPENING_BYTES).decode("utf-8-sig", errors="replace")
        if opening and not re.match(_OPENINGS[name], opening):
            raise InputError(f"{path}: recreplay did not write it, and will not replace it. Give --out another folder.")
