from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recreplay_core.loading import load_recording
from recreplay_core.recording import Element, Event, Kind
from recreplay_core.skills import NoSkillError, Skill, build_skill
from recreplay_core.skills.model import MAX_STEPS
from recreplay_core.skills.placeholders import fill, literal
from recreplay_core.skills.problems import problems_of
from recreplay_core.skills.render import render
from recreplay_core.task import build_task
from recreplay_core.task.model import Outcome, Verb
from tests.skills.samples import SITE, bill, skill_of
from tests.support import ROOT, chose, click, copied, marked, page, pressed, ran, recording_of, said, typed, window

FORM = page("New bill – Books", f"{SITE}/bills/new")
TERMINAL = window("Terminal", "zsh")


def types(skill):
    return {item.name: item.type for item in skill.inputs}


def test_recorded_values_become_typed_inputs_and_the_site_is_named_once():
    skill = build_skill(bill(typed("Due date *", "2026-10-15"), typed("Order number", "4471")))
    assert types(skill) == {
        "vendor": "text", "amount": "number", "due_date": "date", "order_number": "text", "category": "choice",
    }  # fmt: skip
    assert skill.inputs[0].examples == ["Harbor Paper"]
    assert skill.to_json().count(SITE) == 1
    assert [step.effect for step in skill.steps] == ["read"] * 6 + ["write"]
    assert not any("Harbor" in template for step in skill.steps for template in step.templates)


@pytest.mark.parametrize(
    ("opener", "item", "role", "name"), [("Due", "15", "AXButton", "day"), ("Choose…", "Blue", "", "option")]
)
def test_what_was_clicked_in_a_picker_is_an_input(opener, item, role, name):
    skill = skill_of(FORM, click(opener, ""), click(item, role), click("Save"))
    assert [(one.name, one.examples) for one in skill.inputs] == [(name, [item])]


def test_masked_values_are_asked_for_with_no_example():
    skill = skill_of(
        FORM,
        typed("Contact", "ana@corp.example"),
        typed("Password", "Tulip-orbit-7291", "AXSecureTextField"),
        typed("Repeat it", "Tulip-orbit-7291", "AXSecureTextField"),
        click("Save"),
    )
    assert types(skill) == {"contact": "email", "password": "secret"}
    assert [step.value for step in skill.steps[2:4]] == ["{{password}}"] * 2
    assert not any(item.examples for item in skill.inputs)
    assert "_1]" not in skill.to_json()


def rounds(*rows, between=()):
    events = []
    for row in rows:
        events += [*(between if events else ()), *(typed(*pair) for pair in row.items()), click("Save row")]
    return events


def test_a_loop_becomes_rows_with_steady_values_asked_once_and_missing_ones_optional():
    rows = [{"Item": f"Part {letter}", "Depot": "Leeds", "Note": f"see {letter}"} for letter in "ABCD"]
    del rows[2]["Note"]
    skill = skill_of(FORM, *rounds(*rows))
    assert [(item.name, item.column_of, item.required) for item in skill.inputs] == [
        ("item", "rows", True), ("depot", "", True), ("note", "rows", False),
    ]  # fmt: skip
    assert [step.for_each for step in skill.steps] == ["", *["rows"] * 4]


@pytest.mark.parametrize("count", [2, 3, 5])
def test_a_click_between_rounds_is_done_between_rows(count):
    rows = [{"Item": f"Part {number}", "Count": str(number)} for number in range(1, count + 1)]
    skill = skill_of(FORM, *rounds(*rows, between=[click("Add another")]))
    assert [(step.target.label, step.between_rows) for step in skill.steps[1:]] == [
        ("Item", False), ("Count", False), ("Save row", False), ("Add another", True),
    ]  # fmt: skip


def test_a_round_handled_another_way_becomes_a_condition():
    skill = build_skill(load_recording(ROOT / "fixtures/timesheet-approvals"))
    conditions = {step.target.label: step.when for step in skill.steps if step.for_each}
    assert conditions["Approve"] == conditions["Confirm approval"] == "approve"
    assert conditions["Reason"] == conditions["Send back"] == "send_back"


def test_a_date_in_a_label_and_fields_in_another_script_get_plain_names():
    entries = [
        event
        for kind, text, hours in (("会議", "定例", "1"), ("開発", "修正", "6"))
        for event in (chose("区分", kind), typed("業務内容", text), typed("時間", hours), click("保存"))
    ]
    skill = skill_of(page("日報", "https://nippo.example/"), click("7/3(金)を編集"), *entries)
    assert types(skill) == {"date": "date", "category": "choice", "description": "text", "hours": "number"}
    assert skill.steps[1].target.label == "{{date}}を編集"


@pytest.mark.parametrize(
    ("path", "template"),
    [
        ("/tickets/30418", "/tickets/{{ticket}}"),
        ("/companies/acme/contacts", "/companies/{{company}}/contacts"),
        ("/settings/billing", "/settings/billing"),
        ("/v2/orders/new?tab=main&utm_source=mail", "/v2/orders/new?tab=main"),
        ("/view?order=KC-60418", "/view?order={{order}}"),
    ],
)
def test_what_picks_a_record_in_an_address_is_asked_for(path, template):
    skill = skill_of(page("Page – Books", SITE + path), typed("Note", "ok then"), click("Save"))
    assert skill.steps[0].value == "{{books_url}}" + template


@pytest.mark.parametrize(
    ("label", "title", "path", "template"),
    [
        ("Femi Adeyo", "Femi Adeyo", "/people/femi", "{{person}}"),
        ("Printer jams again", "Case 5102", "/cases/5102", "{{case}}"),
        ("ada9", "ada9", "/users/412/ada9", "{{user}}"),
        ("View details", "Case 5102", "/cases/5102", "View details"),
        ("Monthly report", "Monthly report", "/reports/monthly", "Monthly report"),
        ("Cart (3)", "Cart", "/cart", "Cart"),
    ],
)
def test_a_link_that_names_a_record_is_an_input(label, title, path, template):
    arrival = page(f"{title} – Books", SITE + path)
    skill = skill_of(page("Home – Books", SITE), click(label, "AXLink"), arrival, typed("Note", "ok"), click("Save"))
    assert skill.steps[1].target.label == template


def test_a_button_that_may_change_something_is_marked_so():
    assert skill_of(FORM, typed("Colour", "teal"), click("Make it so")).steps[-1].effect == "write"


@pytest.mark.parametrize(
    ("command", "template"),
    [
        ('git commit -m "Fix the export"', "git commit -m {{message}}"),
        ("deploy --env staging --force web", "deploy --env {{env}} --force web"),
        ("make release VERSION=2.4.1", "make release VERSION={{version}}"),
        ("convert scan.png | lpr", "convert {{file}} | lpr"),
        ("grep -r 'order 48213' logs", "grep -r 'order '{{id}} logs"),
        ("wc -l *.log > ~/sizes.txt", "wc -l *.log > ~/{{file}}"),
        ('tar cf "$HOME/backup 2026-05-01" src', 'tar cf "$HOME/backup "{{date}} src'),
        ("git push origin main", "git push origin main"),
        ("docker ps --format '{{end}}'", "docker ps --format '{{!end}}'"),
    ],
)
def test_a_command_keeps_its_shape_and_asks_for_its_values(command, template):
    skill = skill_of(TERMINAL, ran(command))
    assert (skill.surface, [step.value for step in skill.steps]) == ("terminal", [template])
    assert not problems_of(skill)


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("I'm going to enter the bill for Harbor Paper.", "Enter the bill"),
        ("I'm going to post the September accruals.", "Post the accruals"),
    ],
)
def test_a_title_in_the_persons_words_leaves_out_this_runs_names(words, title):
    assert skill_of(FORM, said(words), typed("Vendor", "Harbor Paper"), click("Save")).title == title


@pytest.mark.parametrize(
    ("hint", "button", "name"),
    [
        ("order_a-coffee", "Submit", "order-coffee-books"),
        ("Recording 1", "Submit", "fill-in-form-books"),
        ("woot", "Create bill", "create-bill-books"),
    ],
)
def test_an_export_that_shows_no_purpose_is_named_as_it_was_saved(hint, button, name):
    recording = recording_of(page("Books", SITE), typed("Name", "Ada"), click(button))
    recording.format, recording.hint = "chrome-recorder", hint
    assert build_skill(recording).name == name


def test_commands_in_a_loop_share_a_template_only_if_their_words_line_up():
    skill = skill_of(TERMINAL, *(ran(f"touch 'note {name}'") for name in ("ana", "ben", "cy")))
    assert [(step.value, step.for_each) for step in skill.steps] == [("touch 'note '{{argument}}", "rows")]
    lines = ["touch a", "touch b c", "touch d e f"]
    assert [step.value for step in skill_of(TERMINAL, *map(ran, lines)).steps] == lines


@pytest.mark.parametrize(
    ("line", "template"), [("gzip /var/{}", "gzip {{argument}}"), ('gzip "$HOME/{}"', 'gzip "$HOME/"{{argument}}')]
)
def test_a_path_that_varies_is_never_split_within_a_name(line, template):
    skill = skill_of(TERMINAL, *(ran(line.format(name)) for name in ("ana", "ben", "cy")))
    assert [step.value for step in skill.steps] == [template]


@pytest.mark.parametrize(
    ("command", "output", "template"),
    [
        ("git switch -c fix-export", "Switched to a new branch 'fix-export'", "git switch -c {{branch}}"),
        ("git push origin main:hotfix", " * [new branch]  main -> hotfix", "git push origin main:{{branch}}"),
        ("git fetch origin", " * [new tag]  stable -> stable", "git fetch origin"),
    ],
)
def test_what_a_command_says_that_it_made_is_asked_for(command, output, template):
    assert skill_of(TERMINAL, ran(command, output=output)).steps[0].value == template


def test_each_command_names_its_folder():
    commands = [
        ran("mkdir notes-2291", cwd="/srv"),
        ran("cd notes-2291", cwd="/srv"),
        ran("git init", cwd="/srv/notes-2291"),
    ]
    assert [(step.value, step.cwd) for step in skill_of(TERMINAL, *commands).steps] == [
        ("mkdir {{id}}", "{{working_folder}}"), ("git init", "{{working_folder}}/{{id}}"),
    ]  # fmt: skip


def test_failed_commands_are_left_out_and_a_printed_id_is_carried_forward():
    skill = skill_of(
        TERMINAL, ran("jobz submit", 127), ran("jobs2 submit", output="queued JOB-7741"), ran("jobs2 wait JOB-7741")
    )
    assert [(step.value, step.output) for step in skill.steps] == [("jobs2 submit", "id"), ("jobs2 wait {{id}}", "")]
    assert (skill.inputs, skill.tools, skill.steps[0].pattern) == ([], ["jobs2"], "queued {{id}}")


def test_a_copied_value_flows_to_its_field_and_is_not_asked_for():
    skill = skill_of(
        page("Ticket – Desk", "https://desk.example/inbox"),
        copied("KC-60418"),
        FORM,
        typed("Order", "KC-60418"),
        click("Save"),
    )
    assert [(step.kind, step.output or step.value) for step in skill.steps][1:4] == [
        ("copy", "copied"), ("open", "{{books_url}}/bills/new"), ("fill", "{{copied}}"),
    ]  # fmt: skip
    assert not skill.inputs


def test_a_command_line_is_preferred_where_it_plainly_does_the_job():
    filing = build_skill(load_recording(ROOT / "fixtures/statement-filing"))
    assert "test ! -e {{new_name}} && mv -n -- {{file}} {{new_name}}" in [step.command for step in filing.steps]


def test_a_spoken_reason_becomes_a_decision_rule():
    skill = build_skill(bill(said("Um, skip last quarter's rows."), said("This is the amount.")))
    assert [rule.text for rule in skill.rules] == ["skip last quarter's rows."]
    assert f"At step {skill.rules[0].step}: “skip last quarter's rows.”" in render(skill)


def test_an_obligation_is_a_rule_and_a_field_is_typed_by_its_label_or_value():
    skill = build_skill(
        bill(said("The total must match."), typed("API key", "abc"), typed("Link", "https://a.example/"))
    )
    assert [rule.text for rule in skill.rules] == ["The total must match."]
    assert (types(skill)["api_key"], types(skill)["link"]) == ("secret", "url")


def test_a_box_is_asked_about_unless_the_person_said_always():
    tick = Event(0, Kind.CLICK, target=Element("AXCheckBox", title="Notify payroll"))
    assert types(build_skill(bill(tick)))["notify_payroll"] == "boolean"
    assert "notify_payroll" not in types(build_skill(bill(marked("Always tick notify payroll"), tick)))


@pytest.mark.parametrize(
    "events",
    [[], [FORM], [window("Paint"), click(""), click("")], [TERMINAL, ran("make deploy", 2)]],
    ids=["empty", "one window", "bare clicks", "only a failure"],
)
def test_too_little_evidence_gives_questions(events):
    with pytest.raises(NoSkillError) as raised:
        skill_of(*events)
    assert all("?" in question for question in raised.value.questions) and raised.value.questions


def test_a_recording_of_many_tasks_is_refused():
    names = [f"{a}{b}" for a in "abcdefghijklmnop" for b in "abcdefghijklmnop"][: MAX_STEPS + 1]
    with pytest.raises(NoSkillError, match="Which one task"):
        skill_of(FORM, *(typed(f"Field {name}", name) for name in names), click("Save"))


@pytest.mark.parametrize("fixture", sorted(path.name for path in ROOT.glob("fixtures/*/")))
def test_every_fixture_gives_a_sound_plan_or_questions(fixture):
    try:
        skill = build_skill(load_recording(ROOT / "fixtures" / fixture))
    except NoSkillError as error:
        assert error.questions
    else:
        assert not problems_of(skill)
        assert Skill.model_validate_json(skill.to_json()) == skill


@pytest.mark.parametrize("fixture", sorted(path.name for path in ROOT.glob("fixtures/*/")))
def test_a_skill_has_a_write_for_each_one_that_worked_in_the_task(fixture):
    recording = load_recording(ROOT / "fixtures" / fixture)
    moves = [
        [one for one in move.rounds.values() if one.outcome is Outcome.DONE] for move in build_task(recording).moves
    ]
    writes = sum(any(one.writes and one.verb is not Verb.VISIT for one in rounds) for rounds in moves)
    with suppress(NoSkillError):
        assert sum(step.effect == "write" for step in build_skill(recording).steps) == writes


PIECES = [
    "{{",
    "}}",
    "x",
    "!",
    " ",
    "Save",
    "Search",
    "[EMAIL_1]",
    "KC-60418",
    "'",
    "|",
    "--a ",
    "/",
    "日付",
    "6/15",
    "\n",
    "=",
]
TEXT = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
EVENTS = st.one_of(
    st.builds(click, TEXT, st.sampled_from(["AXButton", "AXLink", "AXRow", "AXCheckBox", "AXRadioButton"])),
    st.builds(typed, TEXT, TEXT),
    st.builds(chose, TEXT, TEXT),
    st.builds(page, TEXT, TEXT.map(f"{SITE}/".__add__)),
    st.builds(window, st.sampled_from(["Finder", "Terminal", "Microsoft Excel"]), TEXT),
    *(st.builds(make, TEXT) for make in (ran, copied, said)),
    st.sampled_from(["return", "command+v", "command+c"]).map(pressed),
)


@given(st.lists(EVENTS, max_size=8), st.lists(EVENTS, max_size=4), st.integers(0, 4))
def test_any_recording_gives_a_sound_plan_or_questions(start, body, repeats):
    try:
        skill = skill_of(*start, *body * repeats)
    except NoSkillError:
        return
    assert not problems_of(skill)
    assert Skill.model_validate_json(skill.to_json()) == skill


@given(TEXT)
def test_recorded_braces_are_never_a_placeholder(text):
    assert fill(literal(text), {"x": "filled"}) == text
