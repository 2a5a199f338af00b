"""JUnit XML: a test suite for each profile, and a test case for each scenario."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from recreplay_core.harness.results import Outcome, ProfileResult, Results
from recreplay_core.report import overview, wording
from recreplay_core.text import printable

_COUNTS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def render_junit(results: Results) -> str:
    root = Element("testsuites", name="recreplay")
    # Without these, a tool that reads only this file would show green for a run that is blocked.
    if blockers := overview.suite_blockers(results):
        suite = SubElement(root, "testsuite", name="gate")
        for number, line in enumerate(blockers, 1):
            case = SubElement(suite, "testcase", classname="gate", name=f"whole run {number}", time="0")
            SubElement(case, "failure", message=line)
    root.extend([_suite(results, profile) for profile in results.profiles])
    for element in (root, *root):
        element.attrib |= {name: str(len(element.findall(f".//{tag}"))) for name, tag in _COUNTS.items()}
        element.set("time", f"{sum(float(case.attrib['time']) for case in element.iter('testcase')):.3f}")
    indent(root)
    return printable(f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n')


def _suite(results: Results, profile: ProfileResult) -> Element:
    suite = Element("testsuite", name=profile.name)
    outcomes = sorted(profile.outcomes, key=lambda outcome: overview.STATUSES.index(outcome.status))
    suite.extend([_case(profile, outcome) for outcome in outcomes])
    against = [overview.against_title(results), *results.loosened] if results.against else []
    SubElement(suite, "system-out").text = "\n".join(
        [*against, overview.totals(profile), *overview.profile_facts(profile), *overview.tag_lines(results, profile)]
    )
    return suite


def _case(profile: ProfileResult, outcome: Outcome) -> Element:
    case = Element("testcase", classname=profile.name, name=outcome.id, time=f"{outcome.seconds:.3f}")
    if outcome.status != "passed":
        tag = "error" if outcome.status in ("error", "undecided") else "failure" if outcome.blocks else "skipped"
        mark = SubElement(case, tag, message=f"{outcome.status}: {wording.remark(outcome)}")
        mark.text = "\n".join([*wording.details(outcome), *wording.steps_diff(outcome)])
    return case
