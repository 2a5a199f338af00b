"""Plans of recordings of real apps, each of which once went wrong when replayed."""

import pytest

from recreplay_core.loading import load_recording
from recreplay_core.skills import NoSkillError, build_skill
from tests.support import ROOT


def plan(name):
    return build_skill(load_recording(ROOT / f"tests/suite/other-apps/fixtures/recorded-{name}"))


def test_two_rows_that_share_a_date_are_two_inputs():
    rows = {step.target.label: step.target.row for step in plan("ihatemoney-edit-one-delete-one").steps}
    assert rows["edit"] != rows["delete"] == rows["Are you sure?"]


def test_only_the_boxes_that_were_clicked_are_ticked_and_each_names_its_record():
    boxes = [step.target.label for step in plan("gitea-bulk-close").steps if step.kind == "check"]
    assert boxes == [f'Check/Uncheck "{{{{{name}}}}}"' for name in ("item", "item_2", "item_3")]


def test_the_link_to_a_refused_form_is_no_write_that_worked():
    with pytest.raises(NoSkillError, match="nothing that worked"):
        plan("sqliteweb-insert-refused")


@pytest.mark.parametrize(("name", "record"), [("mediawiki-move-page", "Parking"), ("gitea-delete-repository", "old-")])
def test_the_record_that_the_first_address_names_is_an_input(name, record):
    assert not any(record in step.value for step in plan(name).steps)


def test_text_typed_at_the_end_is_appended_and_edit_is_no_search_result():
    steps = plan("mediawiki-preview-then-save").steps
    assert (steps[3].target.label, steps[4].edit) == ("Edit", "append")


def test_no_group_holds_the_number_of_the_recorded_record():
    assert not any("#" in step.target.group for step in plan("gitea-triage-four-issues").steps)


def test_a_fields_hint_is_no_row():
    skill = plan("wagtail-new-user-refused-then-saved")
    assert not any(step.target.row for step in skill.steps if step.kind == "fill")


def test_a_refused_value_is_left_out_though_a_tab_lies_before_the_save():
    steps = plan("wagtail-new-user-refused-then-saved").steps
    assert [step.target.label for step in steps].count("Username") == 1
    assert all(step.target.is_named for step in steps if step.kind == "click")


def test_records_that_were_each_handled_in_another_way_are_no_loop_and_each_is_asked_for():
    steps = plan("gitea-triage-four-issues").steps
    assert not any(step.for_each or "toner" in step.target.label for step in steps)


def test_return_keeps_its_modifier():
    assert [step.value for step in plan("sqlitebrowser-sql-then-revert").steps if step.kind == "press"] == [
        "control+return"
    ]
