"""The report for a terminal: what blocks, then a table with failures first, then the totals."""

from textwrap import indent

from tabulate import tabulate

from recreplay_core.harness.results import Outcome, ProfileResult, Results
from recreplay_core.report import wording
from recreplay_core.text import one_line

_MOST_DETAILS = 15
_MOST_DIFF_LINES = 30
_MOST_ROWS = 80
_REMARK = 90


def render_terminal(results: Results) -> str:
    pairs = wording.worst_first(results)
    sections = [_against(results), "\n".join(wording.suite_blockers(results)), *_details(pairs), _table(pairs)]
    for profile in results.profiles:
        facts = indent("\n".join(map(one_line, wording.profile_facts(profile))), "  ")
        sections.append(f"{profile.name}: {wording.totals(profile)}\n{facts}")
    sections += ["\n".join(wording.closing_lines(results)), wording.headline(results)]
    return "\n\n".join(filter(None, sections))


def error_lines(results: Results) -> list[str]:
    """Each different error once, after the scenarios that it stopped."""
    stopped: dict[str, dict[str, None]] = {}
    for _, outcome in wording.worst_first(results):
        if outcome.error:
            stopped.setdefault(outcome.error, {})[outcome.id] = None
    return [f"{one_line(', '.join(ids), 200)}: {one_line(error)}" for error, ids in stopped.items()]


def _against(results: Results) -> str:
    lines = [f"  {one_line(line)}" for line in results.loosened]
    return "\n".join([wording.against_title(results) + (":" if lines else "."), *lines]) if results.against else ""


def _details(pairs: list[tuple[ProfileResult, Outcome]]) -> list[str]:
    # A stale prompt gives every scenario the same error, which is worth reading once.
    subjects: dict[tuple[str, str, str], list[str]] = {}
    for profile, outcome in pairs:
        if wording.needs_reading(profile, outcome):
            body = "\n".join([*wording.details(outcome), *_steps(outcome)])
            label = outcome.status.upper() if outcome.blocks else "FELL"
            subjects.setdefault((label, profile.name, body), []).append(one_line(outcome.id))
    blocks = [
        f"{label} {one_line(', '.join(ids), 200)} ({profile})\n{indent(body, '  ')}"
        for (label, profile, body), ids in subjects.items()
    ]
    more = len(blocks) - _MOST_DETAILS
    return blocks[:_MOST_DETAILS] + [f"... and {more:,} more, in the HTML report."] * (more > 0)


def _steps(outcome: Outcome) -> list[str]:
    lines = wording.steps_diff(outcome) if outcome.status != "unexpected pass" else []
    title = "Steps (- before, + after):" if outcome.baseline else "Steps:"
    return [title] * bool(lines) + lines[:_MOST_DIFF_LINES] + ["  ..."] * (len(lines) > _MOST_DIFF_LINES)


def _table(pairs: list[tuple[ProfileResult, Outcome]]) -> str:
    rows = [
        [
            outcome.status.upper() if outcome.blocks else outcome.status,
            one_line(outcome.id),
            profile.name,
            wording.score_cell(outcome),
            one_line(wording.remark(outcome), _REMARK),
        ]
        for profile, outcome in pairs[:_MOST_ROWS]
    ]
    table = tabulate(rows, ["Result", "Scenario", "Profile", "Score", "Remark"], disable_numparse=True)
    more = len(pairs) - len(rows)
    return table + f"\n... and {more:,} more, none worse than the last." * (more > 0)
