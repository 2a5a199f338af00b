"""The self-contained HTML report. A script draws one scenario at a time, so a large suite stays quick."""

import base64
import hashlib

from markupsafe import Markup

from recreplay_core.harness.results import Results
from recreplay_core.report import wording
from recreplay_core.report.templating import FOLDER, template
from recreplay_core.stored import encode


def render_page(results: Results) -> str:
    entries = [
        {
            "profile": profile.name,
            "outcome": outcome,
            "blocks": outcome.blocks,
            "score": wording.score_cell(outcome),
            "diff": wording.steps_diff(outcome) if outcome.baseline else [],
        }
        for profile, outcome in wording.worst_first(results)
    ]
    # With no "<" in it, recorded text cannot end the element that holds it.
    data = encode({"entries": entries, "scenarios": results.scenarios}).replace(b"<", b"\\u003c").decode()
    script, style = ((FOLDER / name).read_text(encoding="utf-8") for name in ("page.js", "page.css"))
    return template("index.html.j2").render(
        results=results,
        wording=wording,
        data=Markup(data),
        style=Markup(style),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
