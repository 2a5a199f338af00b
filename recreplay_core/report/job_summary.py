"""The report for a pull request or a job summary."""

import re

from recreplay_core.harness.results import Results
from recreplay_core.patterns import regex
from recreplay_core.report import overview, wording
from recreplay_core.report.templating import template
from recreplay_core.text import one_line, printable

# GitHub takes 65,536 characters in a comment.
_MOST_DETAILS = 10
_MOST_BLOCK_CHARACTERS = 2500
_MOST_ROWS = 60
_MOST_LOOSENED = 60
_MARKUP = regex(r"[\\`*_\[\]<>|~&$!]")
_LINKED = regex(r"(@|#(?=\d)|:(?=//)|www(?=\.))", re.IGNORECASE)


def render_markdown(results: Results) -> str:
    pairs = overview.worst_first(results)
    to_read = [(profile, outcome) for profile, outcome in pairs if outcome.blocks]
    text = template("summary.md.j2").render(
        results=results,
        overview=overview,
        wording=wording,
        to_read=to_read,
        rows=pairs,
        most={"details": _MOST_DETAILS, "rows": _MOST_ROWS, "loosened": _MOST_LOOSENED},
        text=_text,
        block=_block,
    )
    return printable(text)


def _text(text: str, limit: int = 300) -> str:
    """A joiner stops GitHub from making a mention or a link, which a backslash does not."""
    return _LINKED.sub("\\1&#8288;", _MARKUP.sub(r"\\\g<0>", one_line(text, limit)))


def _block(lines: list[str], language: str) -> str:
    body = "\n".join(lines)
    if len(body) > _MOST_BLOCK_CHARACTERS:
        body = body[:_MOST_BLOCK_CHARACTERS] + "…"
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
    return f"{fence}{language}\n{body}\n{fence}"
