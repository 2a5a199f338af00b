"""An audit in the terminal. A scenario with nothing to mend prints nothing."""

from recreplay_core.harness.audit import ScenarioAudit


def scenario_lines(audit: ScenarioAudit) -> list[str]:
    lines = [f"not audited: {audit.skipped}"] if audit.skipped else []
    lines += ["not audited: see the error"] if audit.error else []
    for damage, advice in audit.survivors:
        remedy = f"Add to [rubric]: {advice}" if advice else "No keyword tells it from the right analysis."
        lines.append(f"survived: {damage}. {remedy}")
    lines += audit.flaws
    return [audit.id, *(f"  {line}" for line in lines)] if lines else []
