"""What the planner makes of a control's context, and of what followed an action."""

import pytest

from recreplay_core.recording import Element, Event, Kind, Pane
from recreplay_core.recording.model import Expectation, Place, Tone
from recreplay_core.recording.roles import FILE_INPUT
from recreplay_core.skills import NoSkillError
from recreplay_core.skills.model import Shown
from recreplay_core.skills.render import render
from tests.skills.samples import SITE, skill_of
from tests.support import chose, click, copied, page, pressed, typed, window

STAFF = page("Staff – Books", f"{SITE}/staff")
SAVE = click("Save")


def on(kind, role, title="", *, event=None, **element):
    return Event(0, kind, target=Element(role, title=title, **element), **(event or {}))


def examples(skill):
    return {item.name: item.examples for item in skill.inputs}


def test_the_row_that_holds_a_control_is_an_input_and_its_selectors_are_dropped():
    edit = on(Kind.CLICK, "AXButton", "Edit", row="3\tTom Okoro\tEdit", identifier="edit-3", selectors=("#edit-3",))
    skill = skill_of(STAFF, edit, typed("Desk", "B4"), SAVE)
    target = skill.steps[1].target
    assert (target.label, target.identifier, target.selectors) == ("Edit", "", [])
    assert examples(skill)[target.row.strip("{}")] == ["Tom Okoro"]
    assert f"Click the button `Edit` in the row of `{target.row}`" in render(skill)


def test_a_box_with_no_label_is_known_by_its_row():
    tick = on(Kind.CLICK, "AXCheckBox", value="1", row="\tINV-3\tBirch Tools")
    skill = skill_of(STAFF, tick, click("Delete"))
    assert (skill.steps[1].kind, skill.steps[1].value, [*examples(skill).values()]) == ("check", "on", [["INV-3"]])


def test_fields_with_one_label_keep_their_groups_ids_and_frame():
    pane = {"pane": Pane(frame=(0,), frame_url="https://forms.example/new")}
    towns = [
        on(Kind.TEXT, "AXTextField", "Town", value=town, group=group, identifier=group.lower(), event=pane)
        for town, group in (("Porto", "Billing"), ("Lyon", "Delivery"))
    ]
    skill = skill_of(STAFF, *towns, SAVE)
    assert [(step.target.group, step.target.identifier, step.target.frame) for step in skill.steps[1:3]] == [
        ("Billing", "billing", [0]), ("Delivery", "delivery", [0]),
    ]  # fmt: skip
    assert examples(skill) == {"billing_town": ["Porto"], "delivery_town": ["Lyon"]}
    assert "in the group `Billing` in the frame from `{{frame_url}}`" in render(skill)


def test_the_numbered_lines_of_one_form_stay_apart():
    lines = [
        on(Kind.TEXT, "AXTextField", label, value=value, identifier=f"line-{number}-{label}")
        for number, line in enumerate([("Bits", "42"), ("Blades", "118"), ("Saws", "9")])
        for label, value in zip(("Item", "Price"), line, strict=True)
    ]
    skill = skill_of(STAFF, *lines, SAVE)
    assert [step.target.identifier for step in skill.steps[1:7]] == [line.target.identifier for line in lines]
    assert not skill.lists


def test_an_upload_is_a_path_input():
    upload = on(Kind.ATTACH, "AXButton", "Receipt", subrole=FILE_INPUT, event={"files": ("/home/u/taxi.txt",)})
    skill = skill_of(STAFF, upload, SAVE)
    assert (skill.steps[1].kind, skill.inputs[0].type, examples(skill)) == ("attach", "path", {"receipt": ["taxi.txt"]})


def test_a_picked_date_is_an_input_and_the_calendar_is_left_out():
    picked = on(Kind.FIELD, "AXTextField", "Start", value="02/18/2027")
    skill = skill_of(STAFF, click("Start", "AXTextField"), click("Next month"), click("18", "AXCell"), picked, SAVE)
    assert [(step.kind, step.target.label) for step in skill.steps[1:]] == [("fill", "Start"), ("click", "Save")]
    assert (skill.inputs[0].type, skill.inputs[0].examples) == ("date", ["02/18/2027"])


LONG = "Rota for the spring quarter\n\ndebug = true\nWeek 1: Ana Silva"


@pytest.mark.parametrize(
    ("after", "edit", "old", "value"),
    [
        (f"{LONG}\nWeek 2: Ben", "append", "", "\n{{notes}}"),
        (f"Draft\n{LONG}", "prepend", "", "{{notes}}\n"),
        (f"Draft one{LONG}", "prepend", "", "{{notes}}"),
        (LONG.replace("true", "false"), "swap", "debug = {{old_notes}}", "debug = {{notes}}"),
    ],
)
def test_only_the_changed_part_of_a_long_text_is_entered(after, edit, old, value):
    skill = skill_of(STAFF, typed("Notes", after, "AXTextArea", before=LONG), SAVE)
    assert (skill.steps[1].edit, skill.steps[1].old, skill.steps[1].value) == (edit, old, value)
    assert "spring" not in skill.to_json()


def test_typing_in_a_document_never_overwrites_it():
    skill = skill_of(window("Mousepad", "todo.txt - Mousepad"), typed("", "milk", "AXTextArea"), pressed("control+s"))
    assert skill.steps[1].edit == "append"


def test_hovers_dialogs_and_repeated_presses_are_steps():
    confirm = Event(0, Kind.DIALOG, text="Delete draft 12?", accepted=True)
    skill = skill_of(STAFF, on(Kind.HOVER, "AXLink", "More"), *[click("Add one")] * 3, click("Delete"), confirm)
    assert [(step.kind, step.target.label, step.times) for step in skill.steps[1:]] == [
        ("hover", "More", 1), ("click", "Add one", 3), ("click", "Delete", 1), ("answer", "Delete draft …?", 1),
    ]  # fmt: skip


def test_a_context_menu_is_two_clicks_in_a_page_and_a_menu_is_one_step_in_an_app():
    skill = skill_of(STAFF, on(Kind.CONTEXT_MENU, "AXRow", "Tom Okoro"), click("Archive", "AXMenuItem"))
    assert [(step.kind, step.value, step.effect) for step in skill.steps[1:]] == [
        ("click", "right", "read"), ("click", "", "write"),
    ]  # fmt: skip
    skill = skill_of(window("Mousepad", "a.txt"), click("File", "AXMenuBarItem"), click("Save", "AXMenuItem"))
    assert (skill.steps[1].kind, skill.steps[1].target.label) == ("menu", "File > Save")


def test_a_write_expects_what_followed_it_without_this_runs_values():
    said = Event(0, Kind.MESSAGE, text="Added Fir Ltd as number 7.", tone=Tone.STATUS)
    own_page = page("Fir Ltd, Exeter – Books", f"{SITE}/vendors/7/edit")
    skill = skill_of(STAFF, typed("Name", "Fir Ltd"), SAVE, own_page, said)
    assert skill.steps[-1].shows == Shown(path="/vendors/…/edit", message="Added … as number ….")
    assert "Expect the message `Added … as number ….`" in render(skill)
    skill = skill_of(STAFF, typed("Name", "Fir Ltd"), SAVE, page("Vendors – Books", f"{SITE}/vendors"))
    assert skill.steps[-1].shows == Shown(title="Vendors", path="/vendors")


def test_an_assertion_is_kept_and_follows_the_inputs():
    asserted = Event(
        0, Kind.ASSERTION, text="Saved Fir Ltd", expectation=Expectation.TEXT, target=Element(selectors=("#ok",))
    )
    step = skill_of(STAFF, typed("Name", "Fir Ltd"), SAVE, asserted).steps[-1]
    assert (step.kind, step.value, step.target.selectors) == ("expect", "Saved {{name}}", ["#ok"])


def test_an_asserted_control_that_is_named_by_a_value_follows_its_input():
    shown = Element(title="Fir Ltd", identifier="vendor-7", selectors=("aria/Fir Ltd",))
    skill = skill_of(STAFF, typed("Name", "Fir Ltd"), SAVE, Event(0, Kind.ASSERTION, target=shown))
    target = skill.steps[-1].target
    assert (target.label, target.identifier, target.selectors) == ("{{name}}", "", [])


def test_the_steps_of_a_sign_in_are_marked():
    signing_in = [typed("Username", "ana"), typed("Password", "Tulip-7291", "AXSecureTextField"), click("Sign in")]
    skill = skill_of(page("Sign in", f"{SITE}/login"), *signing_in, STAFF, typed("Desk", "B4"), SAVE)
    assert [step.sign_in for step in skill.steps] == [False, True, True, True, False, False]


def test_a_cell_is_found_by_its_address():
    edit = on(Kind.TEXT, "AXCell", cell="B2", value="25")
    skill = skill_of(window("LibreOffice Calc", "order.ods"), edit, pressed("control+s"))
    assert (skill.steps[1].target.cell, skill.steps[1].effect, examples(skill)) == ("B2", "write", {"b2": ["25"]})


def test_a_document_whose_path_was_seen_is_an_input():
    editor = window("Mousepad", "/home/u/todo.txt - Mousepad")
    skill = skill_of(editor, typed("", "milk", "AXTextArea"), pressed("control+s"))
    assert (skill.steps[0].value, skill.inputs[0].type) == ("{{file}}", "path")
    assert not any(step.target.page for step in skill.steps)


def test_a_date_seen_only_as_clicks_in_a_calendar_is_asked_for():
    skill = skill_of(STAFF, click("Choose date"), click("Next month"), click("18", "AXStaticText"), SAVE)
    assert [(item.name, item.type, item.examples) for item in skill.inputs] == [("date", "date", [])]
    assert [step.kind for step in skill.steps] == ["open", "choose", "click"]


def test_rows_from_a_sheet_are_asked_for_and_one_button_saves_each():
    events = []
    for name, button in (("Fir Ltd", "Save and add another"), ("Oak Co", "Save and add another"), ("Yew plc", "Save")):
        events += [window("Gnumeric", "vendors.csv"), click("", "AXGroup"), copied(name)]
        events += [page("Add vendor", f"{SITE}/vendors/add"), typed("Name", name), click(button)]
    skill = skill_of(*events)
    assert [(step.kind, step.target.label, step.effect) for step in skill.steps] == [
        ("open", "", "read"), ("fill", "Name", "read"), ("click", "Save and add another", "write"),
    ]  # fmt: skip
    assert examples(skill) == {"name": ["Fir Ltd", "Oak Co", "Yew plc"]}


def test_a_bulk_action_is_fixed_and_its_record_is_an_input():
    tick = on(Kind.CLICK, "AXCheckBox", "Select this invoice - INV-1003", value="1")
    skill = skill_of(STAFF, tick, chose("Action", "Delete selected invoices"), click("Go"), click("Yes, delete"))
    assert (examples(skill), skill.steps[2].value) == ({"invoice": ["INV-1003"]}, "Delete selected invoices")


def test_a_tab_that_the_page_opened_is_not_opened_again():
    pane, elsewhere = Pane(tab=1), {"app": "Google Chrome", "url": "https://pay.example/new"}
    skill = skill_of(
        STAFF, click("Payment", "AXLink"), typed("Sum", "12", pane=pane, **elsewhere), click("Pay", pane=pane)
    )
    assert [(step.kind, step.target.tab) for step in skill.steps] == [
        ("open", 0),
        ("click", 0),
        ("fill", 1),
        ("click", 1),
    ]
    assert "3. (read) In the tab, pop-up or frame that the page opened" in render(skill)


def test_a_typed_address_is_opened():
    bar = "Address and search bar"
    address = [typed(bar, "books.example/staff"), on(Kind.SUBMIT, "AXTextField", bar, event={"key": "return"})]
    skill = skill_of(window("Google Chrome", "New Tab"), *address, STAFF, typed("Desk", "B4"), SAVE)
    assert [step.value for step in skill.steps] == ["{{books_url}}/staff", "{{desk}}", ""]


def test_a_new_folder_and_a_move_are_commands_in_a_folder_that_is_asked_for():
    drag = on(Kind.DRAG, "AXRow", "scan.pdf", event={"destination": Place(target=Element("AXRow", title="Taxes"))})
    making = [click("New Folder"), typed("Name", "Taxes"), pressed("return")]
    skill = skill_of(window("Finder", "Inbox"), *making, drag)
    assert [(step.command, step.covers, step.cwd) for step in skill.steps if step.command] == [
        ("mkdir -- {{name}}", 4, "{{folder}}"),
        ("test -d {{name}} && test ! -e {{name}}/{{file}} && mv -n -- {{file}} {{name}}/", 1, "{{folder}}"),
    ]


@pytest.mark.parametrize(
    ("event", "found_by", "asked"),
    [
        (on(Kind.CLICK, "AXLink", "Vendors", row="Vendors\tAdd\tChange"), {"label": "Vendors"}, []),
        (
            on(Kind.TEXT, "AXTextField", value="Bits", row="\t\tRemove", column="ITEM", identifier="line-0"),
            {"column": "ITEM", "identifier": "line-0"},
            [["Bits"]],
        ),
        (
            on(Kind.TEXT, "AXTextField", value="47", row="\tTape\t", nearby="Tape", column="STOCK", identifier="f-2"),
            {"column": "STOCK", "row": "{{item}}"},
            [["Tape"], ["47"]],
        ),
    ],
    ids=["a link that names its row", "a blank line of a form", "a field beside its record"],
)
def test_a_row_is_an_input_only_where_it_names_a_record(event, found_by, asked):
    skill = skill_of(page("Books", SITE), event, SAVE)
    target = skill.steps[1].target.model_dump(exclude_defaults=True, exclude={"app", "site", "page", "role"})
    assert (target, [*examples(skill).values()]) == (found_by, asked)


def test_what_a_message_quotes_is_not_expected_again():
    said = Event(0, Kind.MESSAGE, text="The vendor “ ” was changed.", tone=Tone.STATUS)
    assert skill_of(STAFF, typed("City", "Bath"), SAVE, said).steps[-1].shows.message == "The vendor “…” was changed."


def test_a_task_whose_only_save_was_refused_gives_no_skill():
    refusal = Event(0, Kind.MESSAGE, text="That name is taken.", tone=Tone.ERROR)
    with pytest.raises(NoSkillError, match="nothing that worked"):
        skill_of(STAFF, typed("Name", "Fir Ltd"), SAVE, refusal)


def test_a_link_in_a_table_is_the_record_whichever_column_holds_it():
    link = on(Kind.CLICK, "AXLink", "VPN drops", row="1\tjust now\tVPN drops", column="Title")
    skill = skill_of(STAFF, link, page("Books", f"{SITE}/issue1"), chose("Status", "resolved"), SAVE)
    assert (skill.steps[1].target.row, skill.inputs[0].examples) == ("", ["VPN drops"])


def test_an_unlabelled_secret_field_gets_an_input_of_its_own():
    fields = [on(Kind.TEXT, "AXSecureTextField", name=name, value="[PASSWORD_1]") for name in ("old", "new")]
    assert [step.value for step in skill_of(STAFF, *fields, SAVE).steps[1:3]] == ["{{old}}", "{{new}}"]


def test_a_formula_is_fixed_and_unlike_cells_are_no_loop():
    edits = []
    for cell, value in (("A4", "Toner"), ("B4", "26"), ("B5", "=SUM(B2:B4)")):
        edits += [on(Kind.TEXT, "AXCell", cell=cell, value=value), on(Kind.SUBMIT, "AXCell", cell=cell)]
    skill = skill_of(window("LibreOffice Calc", "order.ods"), *edits, pressed("control+s"))
    assert [(step.target.cell, step.value) for step in skill.steps if step.kind == "fill"] == [
        ("A4", "{{a4}}"), ("B4", "{{b4}}"), ("B5", "=SUM(B2:B4)"),
    ]  # fmt: skip


@pytest.mark.parametrize("title", ["Edit", "\uf040"], ids=["a word", "an icon"])
def test_a_control_in_the_first_cell_keeps_its_row_and_the_cell_that_the_app_names(title):
    edit = on(Kind.CLICK, "AXLink", title, description="Edit", row=f"{title}\tHead office\tForklift")
    skill = skill_of(STAFF, edit, page("Forklift – Books", f"{SITE}/edit"), typed("Holder", "Priya"), SAVE)
    assert examples(skill)[skill.steps[1].target.row.strip("{}")] == ["Forklift"]


def test_a_dialog_whose_answer_was_not_seen_is_dismissed_and_its_click_is_kept():
    *_, delete, answer = skill_of(STAFF, click("Delete"), Event(0, Kind.DIALOG)).steps
    assert (delete.effect, answer.value, bool(answer.note)) == ("write", "dismiss", True)
