"""Writes a run's reports into a folder."""

from pathlib import Path

from recreplay_core.files import explaining_os_errors, write_atomically
from recreplay_core.harness.results import RESULTS_FILE, Results
from recreplay_core.report.junit import render_junit
from recreplay_core.report.markdown import render_markdown
from recreplay_core.report.page import render_page
from recreplay_core.stored import discard, store

PAGE_FILE = "index.html"
SUMMARY_FILE = "summary.md"
_RENDERERS = {"junit.xml": render_junit, SUMMARY_FILE: render_markdown, PAGE_FILE: render_page}


def write_reports(results: Results, folder: Path | str) -> None:
    """Writes results.json, junit.xml, summary.md and index.html."""
    for name, render in _RENDERERS.items():
        write_atomically(Path(folder, name), render(results))
    store(Path(folder, RESULTS_FILE), results)


def remove_reports(folder: Path) -> None:
    """Called before a run, so that one that breaks off leaves no earlier, green report to be read in its place."""
    for name in (RESULTS_FILE, *_RENDERERS):
        discard(folder / name)


def append_summary(folder: Path, job_summary: Path) -> None:
    with explaining_os_errors(job_summary, "write"), job_summary.open("ab") as file:
        file.write((folder / SUMMARY_FILE).read_bytes() + b"\n")
