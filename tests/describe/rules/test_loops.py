from tests.support import chose, click, copied, page, pressed, ran, typed, window

FORM = page("Members – Club", "https://club.example/members")
NAMES = "Ada Bo Cyd Dov Eli Fay Gil Hal Ira Jo".split()


def member(name, town="Leeds"):
    return [click("New member"), typed("Name", name), typed("Town", town), click("Save member")]


def repeats(result):
    return {step.title: step.repeats for step in result.steps}


def test_rounds_fold_into_one_body_that_keeps_the_first_values(described):
    result = described(FORM, *(event for name in NAMES for event in member(name)))
    assert [step.repeats for step in result.steps] == [1, 10, 10, 10]
    assert all(name in result.text for name in NAMES[:3])
    assert result.intent == "Create ten members on Club, setting “Town” to “Leeds”"


def test_rounds_may_differ_in_order_skip_a_field_or_hold_a_slip(described):
    rounds = [member(name) for name in NAMES]
    rounds[2][1:3] = reversed(rounds[2][1:3])
    del rounds[4][2]
    rounds[6].insert(1, typed("Name", "Gill"))
    rounds[7].insert(2, click("", "AXGroup"))
    result = described(FORM, *(event for events in rounds for event in events))
    assert repeats(result)["Clicked “Save member”"] == 10
    assert repeats(result)["Entered “Leeds” in “Town”"] == 9


def test_what_happened_once_is_still_reported(described):
    rounds = [member(name) for name in NAMES]
    rounds[5].insert(3, chose("Rate", "Student"))
    result = described(FORM, *(event for events in rounds for event in events), click("Export list"))
    assert "Only in round 6: Chose “Student” for “Rate”." in result.text
    assert result.titles[-1] == "Clicked “Export list”"


def test_a_second_try_at_saving_is_not_another_round(described):
    rounds = [member(name) for name in NAMES]
    rounds[3].append(click("Save member"))
    result = described(FORM, *(event for events in rounds for event in events))
    assert max(step.repeats for step in result.steps) == 10


def test_a_loop_says_where_its_values_come_from(described):
    sheet = window("Numbers", "Sign-ups")
    rounds = [
        [sheet, copied(name * 2), FORM, pressed("command+v"), typed("Name", name * 2), click("Save")] for name in NAMES
    ]
    result = described(*(event for events in rounds for event in events))
    assert "Entered “AdaAda” in “Name”, copied from “Sign-ups” in Numbers" in result.text


def test_two_loops_in_one_recording_are_both_folded(described):
    commands = [ran(f"./badge.sh --id {number}") for number in range(6)]
    result = described(FORM, *(event for name in NAMES for event in member(name)), window("Terminal"), *commands)
    assert sorted({step.repeats for step in result.steps}) == [1, 6, 10]


def test_fields_without_labels_are_no_loop(described):
    fields = [event for name in NAMES[:5] for event in (typed("", name), pressed("tab"))]
    result = described(FORM, *fields, click("Save"))
    assert {step.repeats for step in result.steps} == {1}
    assert all(name in result.text for name in NAMES[:5])


def test_save_and_add_another_is_the_same_move_as_save(described):
    saves = ["Save and add another"] * 3 + ["Save"]
    events = [event for name, save in zip(NAMES, saves, strict=False) for event in (typed("Name", name), click(save))]
    assert [(step.repeats, step.effect) for step in described(FORM, *events).steps[1:]] == [(4, "read"), (4, "write")]


def test_a_command_run_before_and_after_the_work_is_no_loop(described):
    result = described(window("Terminal"), ran("git status"), ran("git commit -am fix"), ran("git status"))
    assert {step.repeats for step in result.steps} == {1}


def test_a_few_commands_in_no_steady_order_are_no_loop(described):
    lines = {"g": "git commit -m '{}'", "c": "cat {}.log", "m": "mv {}.txt done/", "r": "rg {}.py | head"}
    commands = [ran(lines[kind].format(number)) for number, kind in enumerate("gmcrrcmgmmmmrgcgrmmcccgrrmgcgcm")]
    result = described(window("Terminal"), *commands)
    assert [step.events for step in result.steps] == sorted(step.events for step in result.steps)
    assert max(step.repeats for step in result.steps) <= 4


def test_rounds_beyond_those_that_are_read_are_still_counted(described):
    result = described(FORM, *(event for number in range(230) for event in member(f"Member {number}")))
    assert result.intent.startswith("Create 230 members")


def claim(number):
    return page(f"Claim of {'ABCDEFG'[number]}ssen - Books", f"https://books.example/claims/{number + 11}")


def test_the_same_button_on_the_next_record_is_no_confirmation(described):
    result = described(*(event for number in range(3) for event in (claim(number), click("Approve"))))
    assert (result.steps[-1].repeats, "3 times" in result.intent) == (3, True)


def test_what_follows_save_and_says_what_became_of_each_record(described):
    buttons = ["Save and approve", "Save and reject", "Save and approve"]
    rounds = [(claim(at), typed("Note", f"Seen {at}"), click(button)) for at, button in enumerate(buttons)]
    intent = described(*(event for one in rounds for event in one)).intent.lower()
    assert "approve" in intent and "update" not in intent


def test_a_long_loop_over_records_with_titles_of_their_own_is_grounded(described):
    rounds = [(claim(at), typed("Note", f"Seen {at}"), click("Save")) for at in range(7)]
    assert described(*(event for one in rounds for event in one)).steps[-1].repeats == 7


def test_a_form_that_was_cancelled_is_not_counted(described):
    events, listing = [], page("Claims - Books", "https://books.example/claims")
    for name, button in zip(["Ada", "Bo", "Cyd", "Dee"], ["Cancel", "Save", "Save", "Save"], strict=True):
        form = page("Add claim - Books", "https://books.example/claims/new")
        events += [listing, click("Add claim", "AXLink"), form, typed("Name", name), click(button)]
    assert described(*events, listing).intent.startswith("Add three claims")
