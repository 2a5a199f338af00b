"""A value is masked for where it comes from and where it goes."""

import json

import pytest

from recreplay_core.loading import load_recording
from recreplay_core.recording import Element, Event, Kind
from tests.privacy.support import masked, values
from tests.support import click, copied, page, pressed, ran, said, typed, window

SECURE = Element("AXTextField", "AXSecureTextField")


def test_a_short_value_from_a_secret_field_is_secret_everywhere_but_not_inside_other_numbers():
    others = "73912 7391.50 2027-7391 a7391f"
    events = masked(
        copied("7391"), window("Notes", "7391 – Edited"), said("it is 7391."), typed("PIN", "7391"), copied(others)
    )
    assert (events[0].text, events[1].window, events[2].text) == ("[CODE_1]", "[CODE_1] – Edited", "it is [CODE_1].")
    assert events[4].text == others


def test_two_characters_are_masked_where_they_are_a_whole_value():
    events = masked(copied("42"), typed("PIN", "42"), said("room 42"))
    assert [events[0].text, events[2].text] == ["[CODE_1]", "room 42"]


def test_a_code_in_boxes_is_known_as_a_whole():
    events = masked(copied("4821"), *(typed(f"Digit {box}", digit) for box, digit in enumerate("4821", 1)), copied("4"))
    assert {events[0].text, *values(events)} == {"[CODE_1]"}
    assert events[-1].text == "4"


def test_a_password_that_is_also_a_name_leaves_the_names():
    lines = ["docker run -d --name db shopdb:16", "psql -U shopdb -h localhost", "systemctl restart shopdb"]
    events = masked(ran("export DB_PASSWORD=shopdb"), *map(ran, lines), copied("shopdb"), copied("dana\tshopdb"))
    expected = ["export DB_PASSWORD=[PASSWORD_1]", *lines, "[PASSWORD_1]", "dana\t[PASSWORD_1]"]
    assert [event.text for event in events] == expected


def test_a_password_that_is_in_labels_and_titles_leaves_them():
    field = Element("AXTextField", title="Password", identifier="password", value="password")
    events = masked(
        Event(0, Kind.TEXT, target=field),
        page("Change password", "https://a.example/password"),
        click("Change password"),
    )
    assert (events[0].target.value, events[0].target.identifier) == ("[PASSWORD_1]", "password")
    assert (events[2].window, events[2].url) == ("Change password", "https://a.example/password")
    assert events[2].target.title == "Change password"


@pytest.mark.parametrize(
    ("text", "is_secret"),
    [
        ("./login.sh dana dragon", True),
        ("dana / dragon", True),
        ("now I type dragon here", True),
        ("dana dragon", True),
        ("Two crates of dragon fruit", False),
        ("snapdragon", False),
    ],
)
def test_a_word_that_names_nothing_is_left_only_in_prose(text, is_secret):
    expected = text.replace("dragon", "[PASSWORD_1]") if is_secret else text
    assert masked(typed("Password", "dragon"), copied(text))[1].text == expected


def test_what_a_store_printed_is_masked_where_it_is_used():
    events = masked(ran("op read op://team/db/dsn", output="lazy otter 9\n"), ran("deploy --with 'lazy otter 9'"))
    assert (events[0].terminal.output, events[1].text) == ("[SECRET_1]\n", "deploy --with '[SECRET_1]'")


def test_a_cluster_secret_is_known_once_decoded():
    events = masked(ran("kubectl get secret db -o yaml", output="data:\n  dsn: b3R0ZXItOTE="), copied("use otter-91"))
    assert events[1].text == "use [SECRET_1]"


def test_the_error_of_a_store_is_left():
    error = "No value found at secret/shop"
    assert masked(ran("vault read secret/shop", exit_code=2, output=error))[0].terminal.output == error


@pytest.mark.parametrize(
    ("before", "text", "expected"),
    [
        ([window("1Password", "Vault")], "lazy otter", "[SECRET_1]"),
        ([window("1Password", "Vault"), click("Copy username")], "dana", "dana"),
        ([page("Admin", ""), click("Copy password")], "lazy otter", "[PASSWORD_1]"),
        ([page("Admin", ""), click("Copy link")], "lazy otter", "lazy otter"),
        ([page("API keys – Acme", "")], "k7-4471-ab", "[SECRET_1]"),
        ([page("API keys – Acme", "")], "Nightly export", "Nightly export"),
        ([page("Orders – Acme", "")], "k7-4471-ab", "k7-4471-ab"),
        ([ran("pass show mail | pbcopy")], "lazy otter", "[SECRET_1]"),
        ([ran("date | pbcopy")], "lazy otter", "lazy otter"),
    ],
)
def test_a_copy_is_judged_by_where_it_was_made(before, text, expected):
    assert masked(*before, copied(text))[-1].text == expected


def test_a_paste_from_a_menu_into_a_password_field_is_a_password():
    events = masked(copied("lazy otter"), Event(0, Kind.CONTEXT_MENU, target=SECURE), click("Paste", "AXMenuItem"))
    assert events[0].text == "[PASSWORD_1]"


def test_keys_after_a_prompt_with_a_default_are_its_answer():
    screen = Element("AXTextArea", value="$ aws configure\nAWS Secret Access Key [None]: ")
    events = masked(Event(0, Kind.TERMINAL_SCREEN, target=screen), Event(0, Kind.TEXT, text="walnut", target=screen))
    assert events[1].text == "[SECRET_1]"


def test_the_value_of_a_variable_is_labelled_by_its_name():
    events = masked(
        typed("Name", "SMTP_PASSWORD"), typed("Value", "walnut"), typed("Name", "REGION"), typed("Value", "eu")
    )
    assert values(events) == ["SMTP_PASSWORD", "[PASSWORD_1]", "REGION", "eu"]


def test_an_unlabelled_user_name_is_told_from_the_secure_field_after_it():
    password = Event(0, Kind.TEXT, target=Element("AXTextField", "AXSecureTextField", value="walnut"))
    events = masked(page("Sign in", ""), typed("", "acme"), pressed("tab"), typed("", "dana"), password)
    assert values(events) == ["acme", "dana", "[PASSWORD_1]"]


def test_a_revealed_password_field_stays_secret():
    hidden = Event(0, Kind.TEXT, target=Element("AXTextField", "AXSecureTextField", "Key", value="•••"))
    assert values(masked(hidden, click("Show"), typed("Key", "walnut")))[1].startswith("[PASSWORD_")


def test_a_copy_after_typing_a_password_is_not_that_password():
    assert masked(page("Orders", ""), typed("Password", "walnut"), copied("Order 7"))[-1].text == "Order 7"


def test_a_prompt_in_a_terminal_does_not_label_a_field_in_another_app():
    events = masked(window("Terminal"), ran("ssh web", output="Password:"), page("Orders", ""), typed("Note", "soon"))
    assert values(events) == ["soon"]


@pytest.mark.parametrize(
    ("label", "value"),
    [
        ("Birthday message", "Many happy returns"),
        ("Insurance premium", "1200.50"),
        ("Your name, which we print above the address", "Dana Reyes"),
    ],
)
def test_a_field_that_only_mentions_something_personal_is_left(label, value):
    assert values(masked(typed(label, value))) == [value]


def test_half_a_character_in_a_label_or_a_command_does_not_stop_masking():
    events = masked(typed("\ud800 Password", "walnut"), ran("cat \ud800 token", output="otter"))
    assert (values(events), events[1].terminal.output) == (["[PASSWORD_1]"], "[SECRET_1]")


def test_the_answer_to_a_prompt_that_was_recorded_as_a_command_is_masked():
    asked = ran("aws configure", None, "AWS Secret Access Key [None]: ")
    assert masked(asked, ran("otter-91x", None))[1].text == "[SECRET_1]"
    assert masked(asked, ran("python3", 0))[1].text == "python3"


@pytest.mark.parametrize(
    ("title", "label", "is_secret"),
    [
        ("Vault", "Unlock", True),
        ("Account recovery", "Your favourite colour?", True),
        ("Customer survey", "Your favourite colour?", False),
        ("Doors", "Unlock reason", False),
    ],
)
def test_a_field_whose_label_names_no_secret_may_still_ask_for_one(title, label, is_secret):
    events = masked(page(title, "https://app.example/"), typed(label, "burnt sienna"))
    assert values(events) == ["[PASSWORD_1]" if is_secret else "burnt sienna"]


def test_a_password_typed_in_a_recorders_own_lead_in_is_known_later(tmp_path):
    def entered(second, label, value):
        target = {"role": "AXTextField", "label": label}
        return json.dumps({"event": "action", "ts": second * 1000, "action": "type", "target": target, "value": value})

    lines = [entered(1, "Password", "Heron-77"), entered(9, "Note", "kept Heron-77 for now")]
    (tmp_path / "events.jsonl").write_text("\n".join(lines), encoding="utf-8")
    (tmp_path / "metadata.json").write_text('{"effective_recording_start_epoch_ms": 5000}', encoding="utf-8")
    recording = load_recording(tmp_path)
    assert values(recording.events) == ["kept [PASSWORD_1] for now"]
    assert "Heron" not in repr(recording)
