"""A skill's rows do what the recorded rounds did, however each round ended."""

from hypothesis import given
from hypothesis import strategies as st

from recreplay_core.describe.rules import describe_by_rules
from recreplay_core.recording import Element, Event, Kind, Tone
from recreplay_core.scoring import Rubric, Scorer
from tests.describe.rules.cases import message
from tests.skills.samples import SITE, skill_of
from tests.support import click, page, recording_of, typed

LIST = page("Claims - Books", f"{SITE}/claims")
NAMES = "Ada Bo Cyd Dee Eli Fay Gus".split()
ENDINGS = {"Approve": ["Approve"], "Reject": ["Reject"], "Delete": ["Delete", "Yes, I'm sure"]}


def in_row(row, title, role="AXButton", kind=Kind.CLICK, **more):
    return Event(0, kind, target=Element(role, title=title, row=row, **more))


def claims(endings, opener):
    events = [LIST]
    for number, (name, ending) in enumerate(zip(NAMES, endings, strict=False), 11):
        events += {"link": [click(name, "AXLink")], "row": [in_row(name, "Edit", "AXLink")], "next": []}[opener]
        events += [page(f"Claim of {name} - Books", f"{SITE}/claims/{number}"), typed("Note", f"Seen {name}")]
        events += [*map(click, ENDINGS[ending]), message("Done"), *([] if opener == "next" else [LIST])]
    return events


def plan(skill):
    return [(step.target.label, step.when) for step in skill.steps if step.kind != "open"]


@given(st.lists(st.sampled_from(list(ENDINGS)), min_size=2, max_size=7), st.sampled_from(["link", "row", "next"]))
def test_each_row_fills_in_its_record_and_then_ends_in_one_way(endings, opener):
    steps = [step for step in skill_of(*claims(endings, opener)).steps if step.target.label in ("Note", *ENDINGS)]
    assert {step.target.label for step in steps} == {"Note", *endings}
    for rows in {step.for_each for step in steps} - {""}:
        note, *presses = [step for step in steps if step.for_each == rows]
        assert (note.target.label, note.when) == ("Note", "")
        assert all(step.target.label in ENDINGS for step in presses)
        assert len({step.when for step in presses} - {""}) == len(presses) or len(presses) == 1
    fixed = [step.target.label == "Note" for step in steps if not step.for_each]
    assert fixed == [True, False] * (len(fixed) // 2)


def test_each_ending_has_its_own_switch_and_keeps_its_confirmation():
    skill = skill_of(*claims(["Approve", "Delete", "Approve", "Approve", "Delete"], "next"))
    assert sorted(plan(skill)[1:]) == [("Approve", "approve"), ("Delete", "delete"), ("Yes, I'm sure", "delete")]


def test_a_save_of_several_ticks_is_no_round_of_their_loop():
    def ticks(*names):
        return [in_row(name, "Renew", "AXCheckBox", value="1") for name in names]

    events = [*ticks("Ada", "Bo", "Cyd"), click("Renew selected"), *ticks("Dee"), click("Renew selected")]
    saves = [step for step in skill_of(LIST, *events).steps if step.target.label == "Renew selected"]
    assert [(step.for_each, step.when) for step in saves] == [("", "")] * 2


def test_a_round_that_was_refused_is_told_and_leaves_the_save_in_every_row():
    answers = [message("Over the limit", Tone.ERROR) if name == "Fay" else message("Saved") for name in NAMES]
    events = [LIST]
    for number, (name, answer) in enumerate(zip(NAMES, answers, strict=True), 11):
        events += [click(name, "AXLink"), page(f"Claim of {name} - Books", f"{SITE}/claims/{number}")]
        events += [typed("Note", f"Seen {name}"), click("Save"), answer, click("Claims", "AXLink"), LIST]
    assert ("Save", "") in plan(skill_of(*events))
    step = next(step for step in describe_by_rules(recording_of(*events)).steps if "Save" in step.title)
    assert "Round 6: Clicked “Save”. It was refused: “Over the limit”" in step.detail
    assert [fact.outcome for fact in step.facts].count("failed") == 1


def test_the_same_field_in_another_row_is_another_record_and_no_second_try():
    events = [LIST]
    for name, count in zip(NAMES, ("412", "96", "150"), strict=False):
        field = in_row(name, "Quantity", "AXTextField", value="1")
        events += [in_row(name, "Row actions"), field, in_row(name, "Quantity", "AXTextField", Kind.TEXT, value=count)]
        events.append(click("Submit"))
    assert plan(skill_of(*events))[-1] == ("Submit", "")


def test_a_dialog_that_is_opened_again_after_a_refusal_is_one_save():
    refused = [click("Post..."), click("OK"), message("The date is not allowed.", Tone.ERROR)]
    again = [typed("Date", "3/1/2027"), click("Post..."), click("OK"), message("Receipt 7 was posted.")]
    skill = skill_of(LIST, typed("Quantity", "18"), *refused, *again)
    assert [label for label, _ in plan(skill)] == ["Quantity", "Date", "Post...", "OK"]
    assert not any(step.for_each for step in skill.steps)


@given(st.lists(st.sampled_from(list(ENDINGS)), min_size=2, max_size=7), st.sampled_from(["link", "row", "next"]))
def test_the_scorer_passes_the_description_of_such_a_loop(endings, opener):
    recording = recording_of(*claims(endings, opener))
    score = Scorer(Rubric(steps={"min": 0}), recording).score(describe_by_rules(recording))
    assert [check.found for check in score.failures] == []


def saved_twice(names, second_field):
    events = [LIST]
    for number, name in enumerate(NAMES[:4], 11):
        form = page("New claim - Books", f"{SITE}/claims/new")
        events += [
            click("New claim", "AXLink"),
            form,
            typed("Name", name),
            typed("Town", f"{name}ton"),
            click("Create"),
        ]
        if name in names:
            events += [typed(second_field, f"{name} again"), click("Create")]
        events += [page(f"Claim of {name} - Books", f"{SITE}/claims/{number}"), click("Claims", "AXLink"), LIST]
    return [label for label, _ in plan(skill_of(*events)) if label not in ("New claim", "Claims")]


def test_a_second_save_is_kept_if_it_sends_another_field_and_left_out_if_it_only_corrects_one():
    assert saved_twice(NAMES, "Subject") == ["Name", "Town", "Create", "Subject", "Create"]
    assert saved_twice(["Cyd"], "Subject") == ["Name", "Town", "Create", "Subject", "Create"]
    assert saved_twice(["Cyd"], "Town") == ["Name", "Town", "Create"]
