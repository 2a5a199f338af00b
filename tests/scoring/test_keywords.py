import pytest
from pydantic import ValidationError

from recreplay_core.analysis import Analysis
from recreplay_core.scoring import Rubric
from recreplay_core.scoring.keywords import KeywordChecks
from recreplay_core.scoring.matching import Keyword, Searchable


def checks(rubric, *steps, intent=""):
    steps = [{"title": step} if isinstance(step, str) else step for step in steps]
    return {c.name: c for c in KeywordChecks(Rubric(**rubric), str).run(Analysis(intent=intent, steps=steps))}


@pytest.mark.parametrize(
    ("keyword", "text", "found"),
    [
        ("summar", "Summarise it", True),
        ("log", "Closed the dialog", False),
        ("log", "A dialog, then the log", True),
        ("412", "$412.30", True),
        ("49", "490", False),
        ("90", "490", False),
        ("ＡＢＣ１", "abc1", True),
        ("STRASSE", "Straße", True),
        ("見積", "御見積書", True),
        ("slack", "結果をSlackで", True),
        ("don't save", "Don’t\n  Save", True),
        ("c++", "C++ (.*)", True),
        ("email", "The e-mail address", True),
        ("oncall", "The on-call rota", True),
        ("time sheet", "Two timesheets", True),
        ("INV-1003", "inv1003", True),
        ("oncall", "The salon called", False),
        ("bay 12", "Bay 1 2", False),
        ("act:delete", "Got rid of the row", True),
        ("act:delete", "Got the row", False),
        ("act:fail", "Tried the old name", True),
        ("bay 2", "Bay no. 2", True),
        ("bay 2", "Bay has no 2", False),
        ("door locked", "The door is locked", True),
        ("door locked", "The door is not locked", False),
        ("12,500", "$12.5k", True),
        ("3000", "three thousand", True),
        ("act:fail", "The server would not take it", True),
    ],
)
def test_matching(keyword, text, found):
    assert Keyword(keyword).is_in(Searchable(text)) is found


def test_merged_steps_count_only_if_they_tell_every_stage():
    rubric = {"steps": {"min": 3}, "order": [["open"], ["copy"], ["save"]]}
    assert not checks(rubric, "Open and copy", "Save")["steps"].failed
    assert checks(rubric, "Open", "Copy")["steps"].failed
    assert checks(rubric, "Open, copy and save")["steps"].failed


def test_only_a_first_stage_that_is_a_value_may_be_in_the_intent():
    done = checks({"order": [["4471"], ["A-9"]]}, "Open the order", intent="Add A-9 to order 4471")
    assert [check.failed for check in done.values()] == [False, True]
    assert checks({"order": [["open"]]}, "Save", intent="Open it")["order:open"].failed


@pytest.mark.parametrize(("outcome", "failed"), [("done", False), ("undone", True)])
def test_a_fact_mentions_the_value_that_took_effect(outcome, failed):
    step = {"title": "Filled it in", "facts": [{"action": "set", "value": "Hinge", "outcome": outcome}]}
    assert checks({"mentions": [["hinge"]]}, step)["mentions:hinge"].failed is failed


def test_a_phrase_does_not_run_from_the_title_into_the_detail():
    assert checks({"mentions": [["save bill"]]}, {"title": "Save", "detail": "bill"})["mentions:save bill"].failed


def test_order_groups_may_share_a_step_and_a_miss_keeps_the_position():
    done = checks({"order": [["copy"], ["paste"], ["open"], ["save"]]}, "Open", "Copy and paste", "Save")
    assert [check.failed for check in done.values()] == [False, False, True, False]
    assert done["order:open"].found == '"open" in step 1, but not from step 2 on'


@pytest.mark.parametrize(
    ("intent", "step", "failed"),
    [
        ("Use Slack", {"title": "x"}, True),
        ("", {"title": "Slack"}, True),
        ("", {"title": "x", "apps": ["Slack"]}, True),
        ("", {"title": "x", "detail": "Ignored Slack"}, False),
    ],
)
def test_a_forbidden_word_may_be_in_a_detail_only(intent, step, failed):
    check = checks({"steps": {}, "forbidden": ["slack"]}, step, intent=intent)["forbidden:slack"]
    assert (check.failed, check.veto) == (failed, True)


def test_a_failure_says_what_was_expected_and_found():
    done = checks({"intent": [["bill", "invoice"]], "steps": {"min": 2, "max": 3}}, "One", intent="Do it")
    assert (done["intent:bill"].expected, done["intent:bill"].found) == ('"bill" or "invoice" in the intent', '"Do it"')
    assert (done["steps"].expected, done["steps"].found) == ("2 to 3 steps", "1 step")


def test_groups_with_one_first_word_get_different_names():
    assert list(checks({"order": [["save"], ["save"]]})) == ["order:save", "order:save:2"]


@pytest.mark.parametrize(
    "rubric",
    [{}, {"forbidden": ["x"]}, {"intent": [[]]}, {"apps": [" "]}, {"steps": {"min": 3, "max": 2}}],
)
def test_a_rubric_that_cannot_work_is_refused(rubric):
    with pytest.raises(ValidationError):
        Rubric(**rubric)


@pytest.mark.parametrize(
    ("keyword", "text", "found"),
    [
        ("notify", "Had the requester notified", True),
        ("issue refund", "Issued the refund", True),
        ("send", "Sent it", True),
        ("1284.50", "It cost 1.284,50", True),
        ("6 years", "A six-year life", True),
        ("2026-10-05", "From 5 October", True),
        ("2026-10-05", "From 10 May", False),
        ("act:create", "Log two expenses", True),
        ("act:save", "Clicked “Submit claim”", True),
        ("act:create", "Get the invoice into the ledger", True),
        ("act:create", "Get the invoice from the ledger", False),
        ("act:update", "Hand the forklift over to Stores", True),
        ("act:save", "Read the record", False),
        ("act:save", "Filed it, and it became number 640", True),
        ("act:save", "Filled the amount, and ticked a box", False),
        ("act:save", "Filed it under office supplies, and ticked a box", False),
        ("act:delete", "Left without removing it", False),
    ],
)
def test_matching_by_lemma_and_kind_of_act(keyword, text, found):
    assert Keyword(keyword).is_in(Searchable(text)) is found


def test_a_kind_of_act_keeps_the_name_of_its_word_and_must_exist():
    assert list(checks({"order": [["act:save"]]})) == ["order:save"]
    with pytest.raises(ValidationError, match='Did you mean "act:delete"'):
        Rubric(order=[["act:delet"]])
