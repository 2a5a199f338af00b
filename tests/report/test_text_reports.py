"""The terminal, Markdown and JUnit reports."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from recreplay_core.report.job_summary import render_markdown
from recreplay_core.report.junit import render_junit
from recreplay_core.report.terminal import render_terminal
from tests.report.samples import MARKUP, many, mixed_run, run_with_markup


@pytest.mark.parametrize("render", [render_terminal, render_markdown, render_junit])
def test_a_run_with_every_status(render, snapshot):
    assert render(mixed_run()) == snapshot


def test_junit_has_a_case_for_each_scenario_and_true_counts():
    root = ElementTree.fromstring(render_junit(mixed_run()))
    assert len(root.findall(".//testcase")) == 8
    assert [root.get(count) for count in ("tests", "failures", "errors", "skipped")] == ["8", "3", "1", "3"]


def test_markup_and_control_characters_stay_text(project):
    run = run_with_markup(project)
    summary, junit = Path("reports/summary.md").read_text(), Path("reports/junit.xml").read_text()
    assert run.code == 1
    assert not re.search("[\x00\x1b\u202e]", run.out + run.err + summary + junit)
    assert not re.search("^::", run.out, re.MULTILINE)
    assert "<img src=x" in ElementTree.fromstring(junit).find(".//failure").text
    prose = re.sub(r"^(`{3,})\w+\n.*?^\1$", "", summary, flags=re.DOTALL | re.MULTILINE)
    assert "\\<img" in prose
    assert not re.search(r"(?<!\\)<img|@team|(?<!\\)\]\(|https://", prose)
    assert len({len(re.findall(r"(?<!\\)\|", line)) for line in prose.splitlines() if line.startswith("|")}) == 1


def test_a_thousand_failures_fit_a_pull_request_comment_and_a_screen():
    results = many(1000, MARKUP * 20)
    assert len(render_markdown(results)) < 65_536
    assert len(render_terminal(results).splitlines()) < 300
