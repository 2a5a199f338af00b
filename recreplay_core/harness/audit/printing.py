"""An audit in the terminal. A scenario with nothing to mend prints nothing."""

from recreplay_core.harness.audit import Audit, ScenarioAudit


def scenario_lines(audit: ScenarioAudit) -> list[str]:
    lines = [f"not audited: {audit.skipped}"] if audit.skipped else []
    lines += ["not audited: see the error"] if audit.error else []
    for damage, advice in audit.survivors:
        remedy = f"Add to [rubric]: {advice}" if advice else "No keyword tells it from the right analysis."
        lines.append(f"survived: {damage}. {remedy}")
    if judged := audit.judged:
        lines += [] if judged.accepts_the_right_one else ["the judge failed the right analysis"]
        lines += [f"the judge passed: {', '.join(judged.missed)}"] if judged.missed else []
    lines += audit.flaws
    return [audit.id, *(f"  {line}" for line in lines)] if lines else []


def judge_summary(audit: Audit) -> str:
    scenarios = [(scenario, scenario.judged) for scenario in audit.scenarios if scenario.judged]
    passed = sum(judged.accepts_the_right_one for _, judged in scenarios)
    caught = sum(len(judged.caught) for _, judged in scenarios)
    tried = caught + sum(len(judged.missed) for _, judged in scenarios)
    left = [survivor.damage in judged.caught for scenario, judged in scenarios for survivor in scenario.survivors]
    return (
        f"The judge passed {passed}/{len(scenarios)} right analyses and caught {caught}/{tried} damaged ones, "
        f"including {sum(left)}/{len(left)} of those that the scorer missed."
    )
