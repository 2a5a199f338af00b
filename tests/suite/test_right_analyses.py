"""A right analysis passes however it is worded. These are model-written, in several styles for each scenario."""

import json
from itertools import count
from pathlib import Path

import pytest

from evals.scoring import judged
from recreplay_core.analysis import Analysis, edited
from recreplay_core.describe.rules import describe_by_rules
from recreplay_core.harness.audit import Audit, audit_analysis
from recreplay_core.harness.saved import load_scorer
from recreplay_core.harness.scenario import load_scenario, prepare
from tests.support import ROOT

FILES = sorted((ROOT / "tests/suite/right").glob("*.jsonl"))


def prepared_for(file):
    return prepare(load_scenario(ROOT / f"evals/scenarios/{file.stem}.toml"))


def right_analyses(file):
    cases = map(json.loads, file.read_text(encoding="utf-8").splitlines())
    return [(case["style"], Analysis(**case["analysis"])) for case in cases]


def vetoes_of_a_step(grounding, title, events):
    checks = grounding.run(Analysis(intent="", steps=[{"title": title, "events": events}])).checks
    return {check.name for check in checks if check.failed} - {"grounding:complete", "grounding:intent"}


def uncited(analysis):
    steps = [edited(step, events=[]) for step in analysis.steps]
    return analysis.model_copy(update={"steps": steps})


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_every_style_passes_with_and_without_its_citations(file):
    scorer = prepared_for(file).scorer
    for style, analysis in right_analyses(file):
        for score in (scorer.score(analysis), scorer.score(uncited(analysis))):
            assert score.passed, (style, score.failures)


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_the_rules_describer_is_grounded(file):
    prepared = prepared_for(file)
    analysis = describe_by_rules(prepared.recording)
    for each in (analysis, uncited(analysis)):
        assert [check for check in prepared.scorer.grounding.run(each).checks if check.failed] == []


@pytest.mark.parametrize(
    "line",
    (ROOT / "tests/suite/paraphrased.jsonl").read_text(encoding="utf-8").splitlines(),
    ids=lambda line: json.loads(line)["scenario"],
)
def test_a_paraphrase_that_ignores_the_rubrics_words_is_grounded(line):
    case = json.loads(line)
    grounding = prepared_for(Path(case["scenario"])).scorer.grounding
    assert [check for check in grounding.run(Analysis(**case["analysis"])).checks if check.failed] == []


def test_damage_to_freely_worded_analyses_is_caught_too():
    audits = []
    for file in FILES:
        prepared = prepared_for(file)
        audits += [audit_analysis(prepared, analysis) for _, analysis in right_analyses(file)[1:3]]
    audit = Audit(audits)
    assert audit.caught >= 0.9 * audit.tried > 0


VETOED = {
    "labelled-19.jsonl:67 testbed-roundup-set-status",
    "labelled-21.jsonl:211 testbed-trac-close-ticket",
    "labelled-35.jsonl:52 gnucash-reconcile",
    "labelled-35.jsonl:60 hubspot-reassign-contacts",
    "labelled-35.jsonl:148 sh-pg-restore",
    "labelled-36.jsonl:1 zendesk-tracking",
    "labelled-36.jsonl:66 outlook-auto-reply",
    "labelled-37.jsonl:66 outlook-auto-reply",
    "labelled-37.jsonl:72 sh-restic-restore",
    "labelled-37.jsonl:97 mail-cloudflare-dns",
    "labelled-38.jsonl:111 freshdesk-merge-tickets",
    "labelled-39.jsonl:104 sh-zfs-prune",
    "labelled-40.jsonl:90 moodle-grant-extension",
    "labelled-43.jsonl:117 easytag-choir-titles",
    "labelled-43.jsonl:118 easytag-choir-titles",
    "labelled-45.jsonl:160 wheniwork-swap-requests",
    "labelled-46.jsonl:110 shipstation-create-label",
    "labelled-46.jsonl:181 accela-inspection-refused",
    "labelled-47.jsonl:26 aufgabenplanung-de-wochenlauf",
    "labelled-47.jsonl:124 hyperv-resize-vm",
    "labelled-49.jsonl:31 civicrm-record-cheques",
    "labelled-49.jsonl:116 usps-hold-mail",
    "labelled-49.jsonl:117 usps-hold-mail",
    "labelled-49.jsonl:118 usps-hold-mail",
    "labelled-49.jsonl:123 civicrm-record-cheques",
    "labelled-49.jsonl:166 openproject-log-time",
    "labelled-50.jsonl:138 sh-slurm-resubmit",
    "labelled-53.jsonl:20 recorded-gitea-bulk-close",
    "labelled-53.jsonl:85 recorded-mediawiki-edit-abandoned",
    "labelled-53.jsonl:111 recorded-nemo-delete-cancel-then-delete",
    "labelled-53.jsonl:133 recorded-sqliteweb-edit-row",
    "labelled-53.jsonl:165 recorded-wagtail-bulk-unpublish",
    "labelled-53.jsonl:181 recorded-wagtail-upload-document",
    "labelled-54.jsonl:16 recorded-abiword-replace-stuck-unsaved",
    "labelled-54.jsonl:48 recorded-fava-fr-add-transaction",
    "labelled-54.jsonl:56 recorded-fava-fr-look-up-rent",
    "labelled-54.jsonl:74 recorded-jupyterlab-new-notebook",
    "labelled-54.jsonl:100 recorded-nodered-edit-node-deploy",
    "labelled-54.jsonl:146 recorded-phpliteadmin-de-update-three-stocks",
    "labelled-54.jsonl:154 recorded-radicale-delete-address-book",
    "labelled-54.jsonl:182 recorded-sqlitebrowser-sql-then-revert",
    "labelled-54.jsonl:187 recorded-sqlitebrowser-sql-then-revert",
}
MOST_MISSED = [
    1, 7, 14, 1, 8, 25, 30, 16, 24, 26, 17, 21, 31, 1, 14, 0, 2, 12, 18, 4,
    5, 25, 1, 10, 25, 20, 12, 20, 1, 20, 24, 0, 28, 7, 59, 0, 29, 25, 22, 24,
    21, 29, 38, 28, 28, 28, 29, 10, 24, 35, 35, 37, 25, 31,
]  # fmt: skip
MOST_FAILED = [
    1, 1, 7, 9, 15, 1, 4, 3, 2, 1, 2, 0, 3, 1, 3, 0, 0, 5, 7, 0,
    3, 7, 0, 0, 1, 2, 1, 5, 0, 11, 2, 0, 0, 0, 3, 2, 3, 1, 1, 1,
    0, 0, 2, 0, 1, 2, 2, 3, 6, 1, 0, 0, 6, 9,
]  # fmt: skip


@pytest.mark.parametrize(("number", "most_missed", "most_failed"), [*zip(count(1), MOST_MISSED, MOST_FAILED)])
def test_model_labelled_analyses_written_without_sight_of_the_scorer(number, most_missed, most_failed):
    """The scorer has since been tuned on these sets, so these bounds only guard against getting worse."""
    misjudged = [case for case in judged(ROOT / f"tests/suite/labelled-{number}.jsonl") if case.is_misjudged]
    assert sum(not case.right for case in misjudged) <= most_missed
    failed = [case for case in misjudged if case.right]
    assert len(failed) <= most_failed
    assert {case.place for case in failed if any(check.veto for check in case.score.failures)} <= VETOED


@pytest.mark.parametrize(
    ("scenario", "events", "right", "wrong"),
    [
        ("real-signin-edit", [19], "Increased Credit limit by 5500", "Increased Credit limit by 7500"),
        ("real-bulk-delete", [3], "Selected the row", "Selected every row"),
        ("real-invoice-inline", [12], "Changed Status to Approved", "Changed Status from Approved to Paid"),
        ("real-doku-append", [6], 'Kept "Week 1: Ada Quill"', 'Replaced the line "Week 1: Ada Quill"'),
        (
            "real-invoice-inline",
            [14, 16, 18, 20],
            "Entered Drill bits and Saw blades, for 42.50 and 118.00",
            "Entered Saw blades for 42.50, Drill bits for 118.00",
        ),
        ("real-signin-edit", [20], "Marked the vendor as not active", "Marked the vendor as active"),
        ("testbed-flask-edit-by-icon", [5], "Picked Priya as the Holder", "Picked Head office as the Site"),
        ("damaged-order-refund", [21, 31], "Issue the refund", "Go back to HelpHarbor and issue the refund"),
        ("warranty-claim", [26], "Do not forget to tick Send a loan unit", "Do not tick Send a loan unit"),
    ],
)
def test_a_step_is_checked_against_the_events_that_it_cites(scenario, events, right, wrong):
    grounding = prepared_for(Path(scenario)).scorer.grounding
    assert not vetoes_of_a_step(grounding, right, events)
    assert vetoes_of_a_step(grounding, wrong, events)


@pytest.mark.parametrize(
    ("scenario", "check", "step", "holds"),
    [
        ("sync-log-triage", "apps:terminal", {"title": "Search with logctl"}, True),
        ("sync-log-triage", "apps:terminal", {"title": "Search with logctl", "apps": ["Excel"]}, False),
        ("sync-log-triage", "apps:terminal", {"title": "Search in HelpHarbor"}, False),
    ],
)
def test_a_step_may_name_an_app_by_what_ran_in_it(scenario, check, step, holds):
    score = prepared_for(Path(scenario)).scorer.score(Analysis(intent="", steps=[step]))
    assert (check not in [each.name for each in score.failures]) is holds


@pytest.mark.parametrize(("apps", "holds"), [([], True), (["Excel"], False)])
def test_the_intent_may_name_the_site_if_no_step_has_apps(apps, holds):
    analysis = Analysis(intent="Post the accruals in Ledgerly", steps=[{"title": "Imported them", "apps": apps}])
    score = prepared_for(Path("month-end-accruals")).scorer.score(analysis)
    assert ("apps:edge" not in [each.name for each in score.failures]) is holds


@pytest.mark.parametrize(
    ("scenario", "events", "right", "wrong"),
    [
        ("bugzilla-search", [5, 6], "Switched Status from Open to All", "Switched Status from All to Open"),
        ("jenkins-build", [9, 10], "Chose staging instead of dev", "Chose dev instead of staging"),
        ("kanboard-drag", [3], "Dragged it from Work in progress to Done", "Dragged it from Done to Work in progress"),
        ("shell-nginx-2", [4], "Used sed to replace 1m with 50m", "Used sed to replace 50m with 1m"),
        ("gedit-replace", [5, 7, 9], "Replaced staging with prod", "Replaced prod with staging"),
        ("moodle-delete-cancel", [5, 6, 7], "Backed out of deleting the course", "Deleted the course"),
        ("editor-discard", [3, 8], "Closed notes.txt without saving", "Saved notes.txt"),
        ("mousepad-discard", [13], "Saved todo.txt", "Saved hosts.txt"),
        ("adminer-delete", [12, 13], "Ticked 901 and 944", "Ticked 901 but not 944"),
        ("bugzilla-search", [13, 14], "Opened the bug and read it", "Opened the bug and added a comment"),
        ("thunderbird-forward", [6], "Entered [EMAIL_2] in To", "Entered [EMAIL_1] in To"),
    ],
)
def test_a_step_in_another_app_is_checked_against_its_events(scenario, events, right, wrong):
    grounding = load_scorer(ROOT / f"tests/suite/other-apps/scenarios/{scenario}.toml").grounding
    assert not vetoes_of_a_step(grounding, right, events)
    assert vetoes_of_a_step(grounding, wrong, events)
