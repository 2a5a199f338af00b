"""One sentence at a time against the suite's recordings: what is false, and the near misses that are not."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recreplay_core.analysis import Analysis
from recreplay_core.loading import load_recording
from recreplay_core.scoring.grounding import GROUNDING_CHECKS, Grounding
from tests.support import ROOT, ran, recording_of

CLAIM_CHECKS = ("grounding:values", "grounding:fields", "grounding:actions")
# A fixture, the cited events, a true sentence, and false ones.
CASES = [
    ("asset-register", [11, 13], "Gave a cost of 7,450 and a life of six years", "Gave a useful life of 6 months",
     "Entered a cost of -7450", "Set the useful life to 8 years"),
    ("asset-register", [25, 26], "Began depreciating it", "Stopped the depreciation"),
    ("asset-register", [16], "Chose the straight-line method", "Set the method to Declining balance"),
    ("badge-request", [5], "Set the start to Monday 5 October", "Set the start date to 10 May 2026",
     "Set the start date to 5 October 2027", "Set the start to Friday 5 October 2026"),
    ("badge-request", [9], "Ticked Bike store", "Left Bike store unticked", "Asked for no bike store"),
    ("bisect-regression", [11, 12], "Pushed to a new branch, as main refused it", "Pushed the revert to main"),
    ("bisect-regression", [11], "Tried to push, and it was rejected", "Pushed the fix", "Ran git push successfully"),
    ("bisect-regression", [7], "Found the first bad commit", "Found the last good commit"),
    ("bisect-regression", [10], "Reverted the commit", "Cherry-picked 9f3c2ab"),
    ("captured-expenses", [21, 23, 25], "Entered Northline Rail, 84.20, Travel", "Entered Northline Rail, 23.75",
     "Entered Café Marlow under Meals"),
    ("captured-expenses", [29, 42], "Filed two expenses", "Filed three expenses"),
    ("captured-helpdesk", [10], "Raised the priority to Urgent", "Lowered the priority to Urgent",
     "Set the priority to low"),
    ("captured-helpdesk", [12], "Left a private note", "Wrote a public reply about the sales team"),
    ("captured-helpdesk", [13, 14], "Updated the ticket and had the requester notified",
     "Updated the ticket without notifying the requester", "Updated and closed the ticket"),
    ("captured-stockroom", [5, 7], "Lowered the count from 35 to 28", "Changed the count from 28 to 35",
     "Increased the counted quantity to 28"),
    ("captured-stockroom", [10], "Chose the South depot", "Chose the North depot"),
    ("damaged-order-refund", [25, 31], "Refunded $38.90", "Charged the customer 38.90"),
    ("de-bank-transfer", [18, 26], "Entered €2,346.80 for 9 October", "Entered $2,346.80",
     "Set the date to 10 September 2026"),
    ("demo-booking", [24, 26], "Set it for 2:30 pm, for 45 minutes", "Set it for 2:30 am", "Made it 45 hours long"),
    ("demo-booking", [10, 16], "Picked Dana Whitlock to present", "Picked Dana Whitby to present"),
    ("disk-cleanup", [9], "Freed 171.2 GB", "Freed 171.2 MB", "Pruned the images, which failed"),
    ("disk-cleanup", [6, 10], "Saw usage fall from 97% to 60%", "Saw usage go from 60% to 97%"),
    ("feature-flag", [9, 15], "Rolled it out to 25% in staging", "Chose the production environment",
     "Rolled it out to 25 accounts"),
    ("feature-flag", [19], "Saved the flag", "Archived the flag", "Left the page without saving"),
    ("interview-panel", [6], "Copied that he is free on Thursday", "Copied that he is free on Friday"),
    ("ja-commuter-pass", [8, 12], "Entered the route from 三鷹 to 東京", "Entered the route from 東京 to 三鷹"),
    ("ja-commuter-pass", [15, 19], "Chose a six-month pass for ¥59,810", "Chose a six-week pass", "Entered $59,810"),
    ("lead-import", [8, 10, 14], "Copied the name from Excel into Pipewise",
     "Copied the name from Pipewise into Excel"),
    ("leave-carry-over", [15, 16], "Carried over 5 days", "Carried over 8 days", "Carried over 5 hours"),
    ("migration-retry", [4], "Ran the migration, which failed", "Upgraded the database"),
    ("migration-retry", [11], "Reran the upgrade that had failed", "Rolled back the database"),
    ("month-end-accruals", [4, 5], "The export failed with 2026-9 and passed with 2026-09",
     "The export failed with 2026-09 and succeeded with 2026-9"),
    ("parcel-status", [14, 16], "Pasted the status into HelpHarbor", "Copied the status from HelpHarbor"),
    ("payslip-download", [27, 29], "Downloaded the August payslip", "Downloaded the July payslip",
     "Uploaded the payslip", "Downloaded it as a CSV"),
    ("quote-second-thoughts", [11, 34], "Saved the quote; no discount was applied", "Applied the discount AUTUMN15",
     "Ticked Rush delivery", "Saved the quote with a discount"),
    ("reading-list", [], "Added five papers to Zotero", "Added seven papers to Zotero", "Copied each DOI from Zotero"),
    ("renewal-brief", [7], "Copied the price of $86,400 a year", "Copied the price of $86,400 a month"),
    ("renewal-brief", [11, 17], "Noted that below 70% is a risk", "Noted that above 70% is a risk",
     "Saw that 240 of 151 seats are active"),
    ("report-export", [4, 8], "Inserted a table of contents", "Inserted a page break"),
    ("statement-filing", [], "Moved export (2).pdf to the Trash", "Deleted export (3).pdf",
     "Renamed talbank-2026-09.pdf to export (3).pdf"),
    ("timesheet-approvals", [], "Approved 24 of the 25 timesheets", "Approved 25 timesheets",
     "Approved all the pending timesheets", "Sent back Aiko Tanabe's timesheet", "Approved Rosa Belmar's timesheet"),
    ("timesheet-approvals", [102, 105, 112], "Returned Rosa's timesheet", "Returned Bram Visser's timesheet",
     "Approved the timesheet"),
    ("vendor-bill", [11, 36], "Entered the vendor and 1284.50; nothing was attached", "Attached the scanned invoice",
     "Entered the vendor and 1284.50, and set the terms to net thirty"),
    ("vendor-bill", [37], "Sent the bill in", "Saved the bill and sent it to the finance director",
     "Saved and approved the bill"),
    ("warranty-claim", [26], "Asked for a loan unit", "Unticked “Send a loan unit”", "Declined a loan unit"),
    ("vendor-bill", [36, 37], "Set the amount to 1284.50 and saved the bill",
     "Set the amount to 1284.50 and emailed the bill"),
    ("bisect-regression", [10], "Reverted 9f3c2ab, creating 51d7e40", "Reverted 51d7e40"),
    ("bug-report-keystrokes", [68], "Wrote “Zoe does not find Zoë”", "Wrote “Zoë does not find Zoe”",
     "Wrote “Zoe finds Zoë”"),
    ("renewal-brief", [11], "In Metricle, copied the active seats", "In Pipewise, copied the active seats"),
    ("renewal-brief", [], "Saw 63 percent, where under 70 signals churn", "Saw that it is above the 70 percent mark"),
    ("sync-log-triage", [9], "Found a limit of 5000 events", "Found a limit of 5000 MB"),
    ("ja-commuter-pass", [19], "Entered 59810 yen", "Entered 59810 yuan"),
    ("lead-import", [], "Name, firm and e-mail address are copied over", "E-mailed the new leads"),
    ("asset-register", [25, 26], "Started depreciation for the asset", "Started depreciation for all assets",
     "Clicked Start depreciation and left without confirming"),
    ("feature-flag", [9, 15], "Lowered the rollout to 25", "Lowered the rollout by 25", "Set 25 for every environment"),
    ("real-shell-release", [9], "Pushed the branch and all tags", "Pushed all branches", "Ran git push --force"),
    ("real-shell-release", [3, 7], "Made the branch release-1.5.0", "Made the branch v1.5.0", "Ran git tag origin"),
    ("real-shell-release", [4], "Overwrote VERSION with 1.5.0", "Appended 1.5.0 to VERSION"),
    ("real-doku-append", [5], "Added Ben Marsh at the bottom", "Added Ben Marsh at the top"),
    ("real-invoice-inline", [12], "Moved the status from Draft to Approved", "Moved the status from Approved to Draft"),
    ("damaged-order-refund", [36, 44], "Wrote that there is no need to return it", "Wrote that they need to return it",
     "Replied and left the ticket open"),
    ("vendor-bill", [21], "Made it due on 15 October", "Entered 2026-10-15 as the issue date"),
    ("quote-second-thoughts", [28], "Made it valid through 31 October", "Made it valid from 31 October"),
    ("fr-archive-request", [12], "Chose 22 September for the visit", "Chose 14 September for the visit"),
    ("es-ticket-escalation", [11, 12], "Moved the case to Soporte de campo", "Moved the case out of Soporte de campo"),
    ("leave-carry-over", [26], "Ticked the box to notify payroll", "Ticked the box to notify Femi"),
    ("disk-cleanup", [9], "Removed unused Docker images in iTerm2", "Removed unused Docker containers",
     "Ran docker system prune"),
    ("captured-expenses", [33, 39, 42], "Saved it without a receipt", "Saved it without a project code"),
    ("captured-helpdesk", [7, 8], "Opened ticket 5117", "Opened ticket 8802"),
    ("statement-filing", [23, 24], "Move it to the Trash", "Move it to the Trash and empty the Trash"),
    ("statement-filing", [15, 21], "Named it talbank-2026-09.pdf", "Named it talbank-09-2026.pdf"),
    ("vendor-bill", [4, 5], "Opened a new bill in Ledgerly", "Opened a new bill in QuickBooks"),
    ("feature-flag", [9], "Chose staging, and did not choose production", "Did not choose staging"),
    ("de-bank-transfer", [15], "Entered 2.346,80 euros", "Entered 2.346,80 Swiss francs"),
    ("warranty-claim", [11], "Named the customer Bettina Roux", "Named the customer Bettina Voltara"),
    ("testbed-calc-change-cells", [4, 7], "Put 25 in B2 and 17 in C3", "B2 now reads 17 and C3 reads 25"),
    ("real-sheet-to-vendors", [8, 18], "Filled in Name and City: Fir Logistics, Exeter", "Set City to Fir Logistics"),
    ("survey-slides", [5, 7], "Copied the chart of Question 4", "Copied the chart of Question 1"),
    ("report-export", [5, 8], "Passed over Page Break for Table of Contents",
     "Chose Page Break, then Table of Contents"),
    ("captured-stockroom", [5, 7], "Tried 35 but kept 28", "Tried 28 but kept 35", "Took it down from 28",
     "Put the count at 28 percent"),
    ("captured-stockroom", [10], "Selected South depot", "Deselected South depot"),
    ("testbed-django-inline-rows", [14, 16], "Followed it with Seat fees", "Replaced it with Seat fees"),
    ("bug-report-keystrokes", [42, 48], "Replaced “todo” with “Zoe does not find Zoë”",
     "Wrote “todo”, followed by “Zoe does not find Zoë”"),
    ("asset-register", [11], "Entered a cost of 7450", "Entered 7450 a year"),
    ("quote-second-thoughts", [10], "Entered 120 as the quantity", "Entered 120 as the unit price"),
    ("warranty-claim", [6, 11], "Bettina Roux goes under Customer name", "Bettina Roux goes under Serial number"),
    ("testbed-django-bulk-delete", [9, 11], "Django said 2 products had been deleted",
     "Django said 12 products had been deleted"),
    ("badge-request", [6], "Chose floors 1 to 3", "Granted access to all floors"),
    ("feature-flag", [19], "Saved all the changes", "Saved it for every environment"),
    ("disk-cleanup", [9], "Deleted all unused images", "Deleted all the containers"),
    ("damaged-order-refund", [36, 44], "Told them not to return the teapot", "Asked them to return the teapot"),
    ("parcel-status", [16, 18], "Replied to the buyer", "Replied to the depot"),
    ("interview-panel", [14, 15], "Sent the invitation to the interviewers", "Sent the invitation to Yusuf Demir only"),
    ("parcel-status", [10, 12], "Entered it on Swiftwing's site", "Entered it on Royal Mail's tracking site"),
    ("payslip-download", [15, 20], "Entered the code and clicked Verify", "Entered the code and ticked Trust"),
    ("report-export", [21, 29], "Named it wetland-survey-final", "It is named Shared Reports"),
    ("testbed-git-release", [5], "Created the tag v1.4.0", "Created the branch v1.4.0"),
    ("fr-archive-request", [10], "Asked for 3E 214/7", "Asked for 3E 217/4"),
    ("month-end-accruals", [9, 11], "Imported the journal", "Exported the journal"),
    ("damaged-order-refund", [21, 31], "Issued the refund from the order", "Issued the refund from HelpHarbor"),
    ("renewal-brief", [9, 11], "Retrieved the usage from Metricle", "Retrieved the usage from Pipewise"),
    ("sync-log-triage", [8, 9], "logctl tail sync printed nothing, and the search found the calendar quota exceeded",
     "logctl tail sync printed calendar quota exceeded"),
    ("reading-list", [7, 9], "Copied 10.5555/peat.2024.118 for Methane flux in rewetted peatlands",
     "Copied 10.5555/peat.2024.118 for Water table depth and bog emissions"),
    ("bisect-regression", [7, 8], "The first bad commit was 9f3c2ab", "The first bad commit was 51d7e40"),
    ("ja-commuter-pass", [8, 12], "Left from Mitaka (三鷹)", "Left from Tokyo (東京)"),
    ("lead-import", [], "Saved Piet Vos without an email", "Saved Selin Aksoy without an email",
     "Saved Selin Aksoy with Copperkite Toys in the Email field", "Chose Trade show each time"),
    ("bug-report-keystrokes", [6, 48], "The description was Zoe does not find Zoë",
     "The title was Zoe does not find Zoë"),
    ("badge-request", [10, 11], "Clicked Request badge", "The click on Request badge failed"),
    ("warranty-claim", [6], "Serial number: VT-88213-K", "Serial number: ember4821"),
    ("interview-panel", [14], "The event is reopened"),
    ("timesheet-approvals", [], "Approved two dozen timesheets", "Approved three dozen timesheets"),
    ("testbed-flask-custom-list", [8, 10, 12], "Name it, assign it and save"),
    ("real-bulk-delete", [8, 9], "Approved the removal of the invoice"),
    ("testbed-git-release", [4, 5], "Nothing is pushed", "Pushed the tag to the remote"),
    ("testbed-material-settings", [8], "Saving brought a confirmation"),
    ("survey-slides", [], "In Pollen they copied a quote from the answers"),
]  # fmt: skip


@cache
def grounding_of(fixture):
    return Grounding(load_recording(ROOT / "fixtures" / fixture))


def false_claims(fixture, step=None, intent=""):
    checks = grounding_of(fixture).run(Analysis(intent=intent, steps=[step] if step else [])).checks
    return [check.found for check in checks if check.failed and check.name in CLAIM_CHECKS]


@pytest.mark.parametrize(("fixture", "events", "text"), [case[:3] for case in CASES])
def test_a_true_sentence_is_not_vetoed(fixture, events, text):
    assert false_claims(fixture, {"title": text, "events": events}) == []


@pytest.mark.parametrize(("fixture", "events", "text"), [(*case[:2], text) for case in CASES for text in case[3:]])
def test_a_false_sentence_is_vetoed(fixture, events, text):
    assert false_claims(fixture, {"title": text, "events": events})


@pytest.mark.parametrize(
    ("fixture", "true", "false"),
    [
        ("demo-booking", "Book a demo for Norlund Freight", "Cancel the demo for Norlund Freight"),
        ("quote-second-thoughts", "Revise and send the Larchway quote", "Cancel the Larchway quote"),
        ("migration-retry", "Migrate the orchard database", "Cancel the orchard migration"),
        ("vendor-bill", "Record a bill so that it can be paid", "Pay the bill from Harbor Paper"),
        ("es-ticket-escalation", "Resolve a printer case by escalating it", "Delete case 5812"),
        ("real-sheet-to-vendors", "Add three vendors", "Update three existing vendors"),
        ("real-doku-append", "Add a line to the oncall page", "Create a new oncall page"),
        ("bug-report-keystrokes", "Report a search bug on Codeberth.", "Report a search bug on GitHub."),
        ("timesheet-approvals", "Approve or reject the timesheets", "Reject the pending timesheets"),
        ("month-end-accruals", "Post the accruals", "Reverse the accruals"),
        ("leave-carry-over", "Carry over five days of leave", "Carry over 8 days of leave"),
        ("timesheet-approvals", "Approve all but one of the timesheets", "Approve all timesheets for week 38"),
        ("leave-carry-over", "Carry over all the leave that is allowed", "Carry over all of Femi's remaining leave"),
        ("disk-cleanup", "Remove Docker leftovers", "Remove unused Docker containers"),
        ("testbed-thunar-new-folder", "Create a folder named Warranties", "Create a folder named Inbox"),
        ("vendor-bill", "Enter a bill from the supplier Harbor Paper", "Bill the customer Harbor Paper"),
        ("sample-log", "Make a record of sample SOIL-0457", "Correct the existing record of sample SOIL-0457"),
    ],
)
def test_the_intent_makes_claims_too(fixture, true, false):
    assert (false_claims(fixture, intent=true), bool(false_claims(fixture, intent=false))) == ([], True)


@pytest.mark.parametrize(
    ("step", "is_false"),
    [
        ({"events": [37], "effect": "write"}, False),
        ({"events": [37], "effect": "read"}, True),
        ({"events": [11], "effect": "write"}, False),
        ({"events": [3], "effect": "write"}, True),
        ({"events": [37], "apps": ["Ledgerly"]}, False),
        ({"events": [37], "apps": ["Browser"]}, False),
        ({"events": [37], "apps": ["Slack"]}, True),
        ({"events": [37], "apps": ["Safari"]}, True),
    ],
)
def test_a_steps_effect_and_apps(step, is_false):
    assert bool(false_claims("vendor-bill", {"title": "Looked at the bill", **step})) is is_false


def test_a_remedy_may_be_told_in_the_words_of_its_error():
    recording = recording_of(
        ran("pip install black", 1, "error: refused outside a virtualenv"), ran("python3 -m venv .env", 0, "")
    )
    analysis = Analysis(intent="", steps=[{"title": "Created a virtualenv", "events": [1, 2]}])
    assert not any(check.failed for check in Grounding(recording).run(analysis).checks if check.name in CLAIM_CHECKS)


@pytest.mark.parametrize(("repeats", "is_false"), [(24, False), (1, True), (25, True), (12, True)])
def test_repeats_must_be_the_number_of_rounds(repeats, is_false):
    step = {"title": "Approved each timesheet", "events": [10, 11, 16, 17], "repeats": repeats}
    checks = grounding_of("timesheet-approvals").run(Analysis(intent="", steps=[step])).checks
    assert next(check for check in checks if check.name == "grounding:padding").failed is is_false


def test_what_cannot_be_decided_is_counted_and_does_not_veto():
    step = {"title": "Entered 1284.50 and reconciled the ledger", "events": [36]}
    checks, claims = grounding_of("vendor-bill").run(Analysis(intent="", steps=[step]))
    assert claims.unchecked == ['step 1 says "reconciled the ledger", but its events do not show that']
    assert str(claims) == "3 claims verified, 1 unchecked"
    assert next(check.status for check in checks if check.name == "grounding:actions") == "undecided"


WORDS = (
    "all every each of the to from out by not no without ____ . , ; ( ) “ ” -g unsent as a draft marked B2 A1:B2 "
    "existing for is Entered Saved Ticked Pushed ticket 5117 VPN Urgent git push branch v1.5.0 VERSION 見積"
).split()


@given(st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join), st.lists(st.integers(1, 9), max_size=3))
@pytest.mark.parametrize("fixture", ["captured-helpdesk", "real-shell-release"])
def test_any_jumble_of_words_gets_a_verdict(fixture, text, events):
    analysis = Analysis(intent=text, steps=[{"title": text, "events": events, "effect": "read"}])
    assert len(grounding_of(fixture).run(analysis).checks) == len(GROUNDING_CHECKS)
